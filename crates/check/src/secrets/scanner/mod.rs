//! The one scanner: where a text holds a literal secret, by the name that it stands under, the
//! names and commands inside it, vendors' formats and how random it is.

mod assignments;
mod bare_words;
mod commands;
mod cues;
mod harmless;
mod names;
mod phrases;
mod randomness;
mod site;
mod stand_ins;
mod tokens;
mod urls;
mod values;
mod vocabulary;

use std::ops::Range;

use stackform_model::ranking::sort_by_rank;

use self::commands::Command;

pub(crate) use self::{
    assignments::flag_meaning,
    harmless::{is_harmless, is_structure},
    names::is_for_a_login,
};
pub use self::{
    harmless::is_name,
    names::{Meaning, is_among, meaning, subject_of},
};

/// Stands in a text for a reference or a variable whose value is not known.
pub const UNKNOWN: char = '\u{1}';
pub const QUOTES: [char; 2] = ['"', '\''];

/// A part of a text where a secret stands, written out or not.
#[derive(Clone, Debug)]
pub struct Slot<'t> {
    pub range: Range<usize>,
    /// The name that it stands under inside the text, or a word for its kind. Empty if it is the
    /// text's whole value.
    pub label: &'t str,
    /// The host that it is the password for, where the text names one.
    pub host: &'t str,
    pub meaning: Meaning,
}

impl Slot<'_> {
    /// Whether a reference or a variable in it, of so many in the text, is the secret. Of several
    /// in a whole value, one that is named as a user or a host is not.
    pub fn is_filled_by(&self, own: Meaning, count: usize) -> bool {
        !self.label.is_empty() || count == 1 || own > Meaning::Setting
    }
}

/// The slot that a part of the text lies in. `slots` are in order.
pub fn slot_around<'s, 't>(slots: &'s [Slot<'t>], part: &Range<usize>) -> Option<&'s Slot<'t>> {
    let begun = slots.partition_point(|slot| slot.range.start <= part.start);
    // Finders may each have found the same one.
    slots.get(..begun)?.iter().rev().take(4).find(|slot| part.end <= slot.range.end)
}

/// What the words before an argument say of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Arguments {
    command: Command,
    announced: Option<Meaning>,
}

impl Arguments {
    pub fn pass(&mut self, argument: &str) {
        self.command.read(argument);
        self.announced = flag_meaning(argument);
    }

    /// The meaning of the next argument, which is `own` unless a flag comes before it.
    pub fn meaning_of(&self, argument: &str, own: Meaning) -> Meaning {
        let announced = self.announced.filter(|_| !argument.starts_with('-'));
        announced.filter(|_| own <= Meaning::Neutral).unwrap_or(own)
    }
}

/// The literal secrets in a value, in order and apart.
pub fn spans(meaning: Meaning, text: &str) -> Vec<Range<usize>> {
    let found = slots(meaning, text, Arguments::default());
    literals(&found, text).into_iter().map(|slot| slot.range).collect()
}

/// The places in a value where a secret is written out, or where something unknown stands for one.
pub fn slots(meaning: Meaning, text: &str, before: Arguments) -> Vec<Slot<'_>> {
    let mut slots = Slots { text, meaning, found: Vec::new() };
    let is_mixed = text.contains(UNKNOWN);
    let whole = match meaning {
        Meaning::Declared if !is_mixed => text,
        _ => assignments::without_scheme(text.trim()),
    };
    // Under a weak name, flags or a settings file are judged by their parts.
    let has_words = whole.contains([' ', '\n']);
    let is_phrase = meaning == Meaning::Maybe && !whole.contains(['\n', '=', ':', '-', '"']);
    let has_parts = meaning <= Meaning::Maybe && has_words && !is_phrase;
    if !is_mixed && !has_parts && values::is_secret(meaning, whole) {
        slots.add(whole, meaning, "");
        return slots.found;
    }
    if text.contains([' ', '\n', '\t', '=', ':', '>']) {
        urls::find(text, &mut slots);
        assignments::find(text, &mut slots);
        let lower = text.to_ascii_lowercase();
        phrases::find(text, &lower, &mut slots);
        cues::find(text, &lower, &mut slots);
    }
    if text.len() >= tokens::SHORTEST {
        tokens::find(text, &mut slots);
        bare_words::find(text, &mut slots);
    }
    let mut command = before.command;
    let may_be_command = !command.is_idle() || text.contains([' ', '\t']) || text.starts_with('-');
    for range in if may_be_command { command.read(text) } else { Vec::new() } {
        slots.announced(text.get(range).unwrap_or_default(), "password");
    }
    if slots.found.is_empty() && meaning >= Meaning::Maybe && is_mixed && !stand_ins::is_url(whole)
    {
        slots.add(whole, meaning, "");
    }
    sort_by_rank(&mut slots.found, |slot| slot.range.start);
    slots.found
}

/// What is written out in those slots, in order and apart.
pub fn literals<'t>(slots: &[Slot<'t>], text: &'t str) -> Vec<Slot<'t>> {
    let mut found = Vec::new();
    for slot in slots {
        let content = text.get(slot.range.clone()).unwrap_or_default();
        if !content.contains(UNKNOWN) {
            found.push(slot.clone());
            continue;
        }
        // Beside a reference, words are a prefix, a user's name or a key in a secret.
        let is_secret = |piece: &&str| {
            let is_name = piece.starts_with('.') || piece.ends_with([':', '/', '=']);
            !is_name
                && !piece.contains(char::is_whitespace)
                && values::is_secret(Meaning::Maybe, piece)
        };
        let pieces = content.split(UNKNOWN).filter(is_secret);
        found.extend(pieces.map(|piece| Slot { range: span_of(piece, text), ..slot.clone() }));
    }
    sort_by_rank(&mut found, |slot| slot.range.start);
    found.dedup_by(|next, kept| absorbs(&mut kept.range, &next.range));
    found
}

/// Whether a value would be a literal secret in a place with that meaning, as a whole.
pub fn is_secret(meaning: Meaning, value: &str) -> bool {
    values::is_secret(meaning, value)
}

/// Whether a value is a path or an address.
pub(crate) fn is_location(value: &str) -> bool {
    stand_ins::is_path(value) || stand_ins::is_url(value)
}

/// Whether a word of prose has the look of a password.
pub(crate) fn is_passwordlike(word: &str) -> bool {
    let has_mark = word.contains(|c: char| c.is_ascii_digit() || "!#".contains(c));
    let has_letters = word.contains(char::is_alphabetic);
    word.len() >= 6
        && has_mark
        && has_letters
        && !word.contains(['/', '=', '(', ')'])
        && !values::is_words(word)
        && !randomness::is_uuid(word)
}

/// Whether no other value would hold this secret by chance, as it might a plain word.
pub fn is_distinctive(secret: &str) -> bool {
    let has_letters = secret.contains(char::is_alphabetic);
    secret.len() >= 6 && has_letters && !values::is_plain(secret)
}

/// Where a text repeats any of these secrets, in order and apart.
pub fn repeats(text: &str, secrets: &[String]) -> Vec<Range<usize>> {
    let possible = secrets.iter().filter(|secret| (1..=text.len()).contains(&secret.len()));
    // Setting a search up takes as long as its needle is, so a short one goes first.
    let possible = possible.filter(|secret| secret.get(..8).is_none_or(|head| text.contains(head)));
    let found = possible.flat_map(|secret| text.match_indices(secret.as_str()));
    merged(found.map(|(start, secret)| start..start + secret.len()).collect())
}

/// In order, with those that overlap made one.
pub fn merged(mut ranges: Vec<Range<usize>>) -> Vec<Range<usize>> {
    sort_by_rank(&mut ranges, |range| range.start);
    ranges.dedup_by(|next, kept| absorbs(kept, next));
    ranges
}

/// Those of some ranges, which are in order and apart, that overlap another.
pub fn overlapping<'r>(ranges: &'r [Range<usize>], other: &Range<usize>) -> &'r [Range<usize>] {
    let first = ranges.partition_point(|range| range.end <= other.start);
    let end = ranges.partition_point(|range| range.start < other.end);
    ranges.get(first..end).unwrap_or_default()
}

/// Widens a range by a later one, if the two overlap.
fn absorbs(kept: &mut Range<usize>, next: &Range<usize>) -> bool {
    let overlaps = next.start < kept.end;
    if overlaps {
        kept.end = kept.end.max(next.end);
    }
    overlaps
}

/// Collects what the finders find. Each value is a slice of `text`.
struct Slots<'t> {
    text: &'t str,
    /// Of the text's own name.
    meaning: Meaning,
    found: Vec<Slot<'t>>,
}

impl<'t> Slots<'t> {
    fn add(&mut self, value: &'t str, meaning: Meaning, label: &'t str) {
        self.found.push(Slot { range: span_of(value, self.text), label, host: "", meaning });
    }

    fn certain(&mut self, value: &'t str, label: &'t str) {
        self.add(value, Meaning::Secret, label);
    }

    /// In a secret's place, where a script may have a variable or a command instead.
    fn announced(&mut self, value: &'t str, label: &'t str) {
        self.named(value, Meaning::Secret, label);
    }

    /// Whether it is a slot, under a name with that meaning.
    fn named(&mut self, value: &'t str, meaning: Meaning, label: &'t str) -> bool {
        let is_slot = match value.contains(UNKNOWN) {
            true => {
                meaning >= Meaning::Maybe && !stand_ins::is_url(value) && !stand_ins::is_path(value)
            }
            false => values::is_secret(meaning, value) && !is_filled_in(value),
        };
        if is_slot {
            self.add(value, meaning, label);
        }
        is_slot
    }

    /// `address` begins with the host.
    fn password_of(&mut self, address: &'t str, password: &'t str) {
        let count = self.found.len();
        // Here base64 that begins with a slash is no path.
        match stand_ins::is_path(password) {
            true => self.certain(password, "password"),
            false => self.announced(password, "password"),
        }
        if let Some(slot) = self.found.get_mut(count) {
            slot.host = address.split(|c| !is_name_character(c)).next().unwrap_or_default();
        }
    }
}

/// Whether a script or a template computes it.
fn is_filled_in(value: &str) -> bool {
    let variable = value.trim_start_matches('$');
    let is_name = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '$' | '.' | '-' | '/');
    let is_variable = value.starts_with('$')
        && (variable.len() == 1
            || variable.chars().all(is_name) && !randomness::is_random(variable, 8));
    let is_format = matches!(value, "%s" | "%v" | "%q" | "?");
    let starts_code =
        ["`", "<%", "<(", "<<", "%(", "#{"].iter().any(|start| value.starts_with(start));
    let holds_code = ["${", "$(", "{{"].iter().any(|sign| value.contains(sign));
    is_variable || is_format || holds_code || starts_code && !randomness::is_random(value, 8)
}

pub fn is_name_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '-' | '.')
}

/// The longest stretches of characters that pass a test, each with its start.
pub fn runs(text: &str, belongs: fn(char) -> bool) -> impl Iterator<Item = (usize, &str)> {
    let stretches = text.split(move |c| !belongs(c)).filter(|run| !run.is_empty());
    stretches.map(|run| (span_of(run, text).start, run))
}

/// `part` is a slice of `text`.
pub(crate) fn span_of(part: &str, text: &str) -> Range<usize> {
    let start = part.as_ptr().addr().saturating_sub(text.as_ptr().addr());
    start..start + part.len()
}

/// What stands between the quote that a text begins with and its partner on the same line.
fn in_quotes(text: &str) -> Option<&str> {
    let quote = text.chars().next().filter(|first| QUOTES.contains(first))?;
    let inside = text.strip_prefix(quote)?;
    let mut is_escaped = false;
    let end = inside.find(|c: char| {
        let closes = c == quote && !is_escaped || c == '\n';
        is_escaped = c == '\\' && !is_escaped && quote == '"';
        closes
    })?;
    inside.get(..end).filter(|_| inside.get(end..).is_some_and(|rest| rest.starts_with(quote)))
}
