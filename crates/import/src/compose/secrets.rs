//! Puts secret config in the place of the passwords that the scanner finds.

use std::ops::Range;

use stackform_check::secrets::scanner::{self, Arguments, Meaning, QUOTES, Slot};
use stackform_model::program::Retyped;
use stackform_yaml::{IndexMap, IndexSet};

use super::{
    project::Project,
    text::{Piece, Text, UNKNOWN, Variable},
    ties::{self, Occurrence},
};
use crate::model::{Phrase, Secret, config_name};

/// Each text is searched for each of these, so their number is bounded.
const MOST_DISTINCTIVE: usize = 100;

#[derive(Default)]
pub struct Secrets {
    pub all: Vec<Secret>,
    by_variable: IndexMap<String, usize>,
    /// Variables that are secret by where they are used.
    marked: IndexSet<String>,
}

impl Secrets {
    /// A secret that is a whole file. `content` is empty if that was not supplied.
    pub fn declare(&mut self, name: &str, content: &str) -> Piece {
        Piece::Secret(self.add(name, content))
    }

    fn add(&mut self, name: &str, value: &str) -> usize {
        let is_retyped = Retyped::of(value.trim_end()).is_some();
        self.all.push(Secret { name: config_name(name), is_optional: false, is_retyped });
        self.all.len() - 1
    }

    pub fn mark(&mut self, text: &Text) {
        self.marked.extend(text.variables().map(|variable| variable.name.clone()));
    }

    fn mark_those_in_slots(&mut self, phrase: &Phrase) {
        let words: Vec<_> = phrase.words.iter().map(Text::with_blanks_unknown).collect();
        each_word(&phrase.name, &words, &mut |word, _, slots| {
            let count = word.variables().count();
            for (place, piece) in word.placed() {
                let Piece::Variable(variable) = piece else { continue };
                let slot = scanner::slot_around(slots, &place);
                if slot
                    .is_some_and(|slot| slot.is_filled_by(scanner::meaning(&variable.name), count))
                {
                    self.marked.insert(variable.name.clone());
                }
            }
        });
    }

    /// Returns each secret that it made of a variable, with the value that the files give that.
    fn conceal_variables(&mut self, text: &mut Text) -> Vec<(usize, String)> {
        let mut concealed = Vec::new();
        for piece in text.pieces_mut() {
            let Piece::Variable(variable) = piece else { continue };
            if !self.marked.contains(&variable.name) && !is_secret(&variable.name, &variable.value)
            {
                continue;
            }
            let is_retyped = variable.value.as_deref().and_then(Retyped::of).is_some();
            let is_blank = variable.value.as_deref() == Some("");
            let position = *self.by_variable.entry(variable.name.clone()).or_insert(self.all.len());
            match self.all.get_mut(position) {
                Some(secret) => {
                    secret.is_optional &= is_blank;
                    secret.is_retyped |= is_retyped;
                }
                None => self.all.push(Secret {
                    name: variable.name.clone(),
                    is_optional: is_blank,
                    is_retyped,
                }),
            }
            concealed
                .extend(variable.value.take().filter(|_| !is_blank).map(|one| (position, one)));
            *piece = Piece::Secret(position);
        }
        concealed
    }
}

/// Compose reads `Ab3$Xy9` as text and a variable that is not set, whose name is the password's tail.
fn keep_stray_dollars(phrase: &mut Phrase) {
    let is_named = scanner::meaning(&phrase.name) >= Meaning::Maybe;
    let mut is_changed = false;
    for word in &mut phrase.words {
        let mut text = Text::default();
        for piece in word.pieces() {
            let before = if let Some(Piece::Literal(text)) = text.pieces().last() {
                text.as_str()
            } else {
                ""
            };
            let may_be_secret = is_named && !before.is_empty() || before.starts_with("$2");
            match piece {
                Piece::Variable(Variable { name, value: None })
                    if may_be_secret && is_stray(name) =>
                {
                    text.push_str(&format!("${name}"));
                    is_changed = true;
                }
                other => text.push(other.clone()),
            }
        }
        *word = text;
    }
    if is_changed {
        phrase.origin.remark_important("Compose reads a $ in it as a variable that is not set. It is taken for part of the secret: set that whole.");
    }
}

/// People name variables in capitals, or in plain words.
fn is_stray(name: &str) -> bool {
    let is_mixed = name.contains(char::is_lowercase)
        && name.contains(|c: char| c.is_ascii_digit() || c.is_uppercase());
    is_mixed && !name.contains('_') && scanner::meaning(name) == Meaning::Neutral
}

/// Whether a variable is a secret by its own name and value.
pub fn is_secret(name: &str, value: &Option<String>) -> bool {
    let meaning = scanner::meaning(name);
    match value.as_deref().filter(|value| !value.is_empty()) {
        Some(value) => scanner::is_secret(meaning, value),
        None => meaning >= Meaning::Likely,
    }
}

/// Gives each word with its sketch and its slots. A flag names the word after it.
fn each_word(name: &str, words: &[Text], visit: &mut dyn FnMut(&Text, &str, &[Slot])) {
    let (own, mut before) = (scanner::meaning(name), Arguments::default());
    for word in words {
        let sketch = word.sketch();
        visit(word, &sketch, &scanner::slots(before.meaning_of(&sketch, own), &sketch, before));
        before.pass(&sketch);
    }
}

pub(crate) fn conceal(project: &mut Project) {
    let mut secrets = std::mem::take(&mut project.secrets);
    for (_, phrase) in project.phrases_mut() {
        keep_stray_dollars(phrase);
        secrets.mark_those_in_slots(phrase);
    }
    let mut found = Vec::new();
    for (number, (service, phrase)) in project.phrases_mut().enumerate() {
        let start = Occurrence::in_phrase(service, number, phrase);
        for word in &mut phrase.words {
            for (position, value) in secrets.conceal_variables(word) {
                found.push(Occurrence { value, variable: Some(position), ..start.clone() });
            }
        }
        found.extend(literals(phrase, &start));
    }
    add_repeats(project, &mut found);

    let keys: Vec<&str> = project.services.iter().map(|service| service.key).collect();
    let leaders = ties::leaders(project, &found);
    let (mut positions, mut first_of_value) = (IndexMap::default(), IndexMap::default());
    let mut replacements = IndexMap::<(usize, usize), Vec<(Range<usize>, Piece)>>::default();
    let mut remarks = IndexMap::default();
    for (one, leader) in found.iter().zip(leaders) {
        let Some(lead) = found.get(leader) else { continue };
        let key =
            |occurrence: &Occurrence| keys.get(occurrence.service).copied().unwrap_or_default();
        let new = || {
            lead.variable.unwrap_or_else(|| secrets.add(&lead.config_name(key(lead)), &lead.value))
        };
        let position = *positions.entry(leader).or_insert_with(new);
        let (first, other) = *first_of_value.entry(&one.value).or_insert((position, lead));
        if one.variable.is_some() {
            continue;
        }
        replacements
            .entry((one.phrase, one.word))
            .or_default()
            .push((one.range.clone(), Piece::Secret(position)));
        if first != position {
            let name = if other.name.is_empty() { "a password" } else { &other.name };
            let remark = format!(
                "Its value equals that of {name} in {}, and nothing says that they are one secret. \
                 If they are, give both the same value.",
                key(other)
            );
            remarks.insert(one.phrase, remark);
        }
    }
    for (number, (_, phrase)) in project.phrases_mut().enumerate() {
        let mut dissolved = Vec::new();
        for (index, word) in phrase.words.iter_mut().enumerate() {
            let mut own = replacements.swap_remove(&(number, index)).unwrap_or_default();
            own.sort_by_cached_key(|(range, _)| range.start);
            dissolved.extend(word.replace(own));
        }
        remarks.swap_remove(&number).into_iter().for_each(|remark| phrase.origin.remark(remark));
        for name in dissolved {
            phrase.origin.remark(format!(
                "The value of {name} holds a password, so it is written out around that."
            ));
        }
    }
    project.secrets = secrets;
}

fn literals(phrase: &Phrase, start: &Occurrence) -> Vec<Occurrence> {
    let (mut found, mut word, mut previous) = (Vec::new(), 0, String::new());
    each_word(&phrase.name, &phrase.words, &mut |_, sketch, slots| {
        for Slot { range, label, host, .. } in scanner::literals(slots, sketch) {
            let value = sketch.get(range.clone()).unwrap_or_default().to_owned();
            let is_announced = label.is_empty() && previous.starts_with('-');
            let label = if is_announced { previous.clone() } else { label.to_owned() };
            found.push(Occurrence {
                word,
                range,
                value,
                label,
                host: host.to_owned(),
                ..start.clone()
            });
        }
        word += 1;
        previous = sketch.chars().take(100).collect();
    });
    found
}

/// A known password that stands where nothing announces one. A plain word is taken for it only
/// after a flag that often gives a password.
fn add_repeats(project: &mut Project, found: &mut Vec<Occurrence>) {
    let mut known: IndexSet<String> = found.iter().map(|one| one.value.clone()).collect();
    let mut taken = IndexMap::<(usize, usize), Vec<Range<usize>>>::default();
    for one in found.iter().filter(|one| one.variable.is_none()) {
        taken.entry((one.phrase, one.word)).or_default().push(one.range.clone());
    }
    // A user or a database that is called as its password is stays what it is.
    let mut public: IndexSet<String> =
        project.services.iter().map(|one| one.key.to_owned()).collect();
    for (_, phrase) in project.phrases_mut() {
        let subject = scanner::subject_of(&phrase.name);
        if subject
            .last()
            .is_some_and(|word| scanner::is_among("user username db database name", word))
        {
            public.extend(phrase.words.iter().map(Text::sketch));
        }
    }
    let is_distinctive = |value: &str| scanner::is_distinctive(value) && !public.contains(value);
    let values = found.iter().map(|one| one.value.clone());
    let mut distinctive: Vec<_> = values.filter(|value| is_distinctive(value)).collect();
    distinctive.sort();
    distinctive.dedup();
    distinctive.truncate(MOST_DISTINCTIVE);
    known.retain(|value| !value.contains(UNKNOWN));
    for (number, (service, phrase)) in
        project.phrases_mut().enumerate().filter(|_| !known.is_empty())
    {
        let mut previous = String::new();
        for (word, sketch) in phrase.words.iter().map(Text::sketch).enumerate() {
            let mut ranges = scanner::repeats(&sketch, &distinctive);
            for (start, run) in
                scanner::runs(&sketch, |c| !c.is_whitespace() && !QUOTES.contains(&c))
            {
                let is_flagged = matches!(&*previous, "-p" | "-P" | "-a" | "-w");
                let joined = run.strip_prefix("-p").filter(|rest| known.contains(*rest));
                let whole = known.contains(run) && (is_flagged || is_distinctive(run));
                let value = joined.or(whole.then_some(run));
                ranges
                    .extend(value.map(|value| start + run.len() - value.len()..start + run.len()));
                previous = run.chars().take(3).collect();
            }
            let taken = taken.get(&(number, word)).map(Vec::as_slice).unwrap_or_default();
            for range in scanner::merged(ranges) {
                if scanner::overlapping(taken, &range).is_empty() {
                    let value = sketch.get(range.clone()).unwrap_or_default().to_owned();
                    let start = Occurrence::in_phrase(service, number, phrase);
                    let label = "password".to_owned();
                    found.push(Occurrence { word, range, value, label, is_repeat: true, ..start });
                }
            }
        }
    }
}
