//! Keeps values that are not plainly harmless out of messages, whichever rule wrote them.

use std::{borrow::Cow, collections::BTreeSet};

use stackform_model::{
    Diagnostic, Refusal,
    program::{Declaration, Role, Scope},
    ranking::ordered_set,
    splice::spliced,
};
use stackform_yaml::{ParseError, Path, Position, Segment, Value};

use super::{
    findings::{Findings, target},
    place::{Place, Zone},
    scanner::{self, Meaning, UNKNOWN},
    sketch::Sketch,
    walk::{Level, Literal, Walk, in_key},
};

pub const HIDDEN: &str = "(hidden)";

/// A message quotes the value that it is about, or one near it. These bound the search for those.
const MOST_STEPS: usize = 400;
const MOST_SOURCES: usize = 16;
const LONGEST_COMPARED: usize = 4096;

/// The values that a message about a path must not hold.
#[derive(Default)]
pub struct Hidden(Vec<String>);

impl Hidden {
    /// Those at and below the path, and those that its references bring.
    pub fn near<'a>(scope: &'a Scope<'a>, owner: &'a Declaration, path: &Path) -> Self {
        let mut walk = Walk::new(Level::Doubtful);
        walk.steps = MOST_STEPS;
        let (mut pending, mut seen) = (vec![(owner, path.clone())], BTreeSet::new());
        while let Some((source, path)) = pending.pop().filter(|_| seen.len() < MOST_SOURCES) {
            if !seen.insert(path.clone()) {
                continue;
            }
            let known = walk.feeds.len();
            walk.only = Some(path);
            walk.declaration(scope.program().catalog(), source);
            for feed in walk.feeds.iter().skip(known) {
                let source = scope.named(&feed.reference.root);
                pending.extend(source.map(|source| (source, target(source, &feed.reference).0)));
            }
        }
        // Nothing here tells what a variable or a default is used for.
        let inside = path.strip_prefix(&owner.value_path()).map(<[Segment]>::to_vec);
        if let Some(inside) = inside.filter(|_| matches!(owner.role, Role::Variable | Role::Config))
        {
            let start = owner.config().map_or(Some(&owner.value), |config| config.default);
            let value = start.and_then(|start| inside.iter().try_fold(start, Value::child));
            let name = inside.iter().rev().find_map(Segment::as_key).unwrap_or(&owner.name);
            let place = Place::untyped(scanner::meaning(name), Zone::Open);
            value.inspect(|value| walk.value_at(path, value, place));
        }
        walk.only = None;
        Self::of(Findings::following(scope, walk).iter().filter(|one| !one.in_key))
    }

    fn of<'l>(literals: impl Iterator<Item = &'l Literal>) -> Self {
        let mut texts = Vec::new();
        for literal in literals {
            texts.push(literal.sketch().text.chars().take(LONGEST_COMPARED).collect());
            texts.extend(literal.value.as_f64().map(|number| number.to_string()));
        }
        Self(texts)
    }

    pub fn mask(&self, message: &mut String) {
        for value in &self.0 {
            *message = without(message, value);
        }
    }

    fn mask_all(&self, diagnostic: &mut Diagnostic) {
        self.mask(&mut diagnostic.message);
        diagnostic.fixes.iter_mut().for_each(|fix| self.mask(&mut fix.title));
    }
}

/// Whether a rule is about a secret in plain text. Its message names the place alone.
pub(crate) fn is_about_a_secret(diagnostic: &Diagnostic) -> bool {
    diagnostic.code.ends_with("secret-literal") || diagnostic.code.ends_with("plain-secret")
}

/// For the diagnostics of one declaration. What this reads is recorded in the scope.
pub(crate) fn mask_near<'a>(scope: &'a Scope<'a>, owner: &'a Declaration, all: &mut [Diagnostic]) {
    for group in all.chunk_by_mut(|one, next| one.path == next.path) {
        let Some(first) = group.first() else { continue };
        let hidden = Hidden::near(scope, owner, &first.path);
        let key = first.path.last().and_then(Segment::as_key).unwrap_or_default().to_owned();
        for range in in_key(&key).map(|(_, ranges)| ranges).unwrap_or_default() {
            let sketch = Sketch::of_string(&key);
            let in_key = Hidden(Vec::from_iter(sketch.text.get(range).map(str::to_owned)));
            group.iter_mut().for_each(|one| in_key.mask_all(one));
        }
        let quoting = group.iter_mut().filter(|one| !one.on_key && !is_about_a_secret(one));
        quoting.for_each(|one| hidden.mask_all(one));
    }
}

/// For what is a secret only by its use in another declaration, and for a secret that a message
/// about some other place quotes.
pub(crate) fn mask_known(findings: &Findings, all: &mut [Diagnostic]) {
    if findings.iter().next().is_none() {
        return;
    }
    let distinctive = findings.distinctive();
    let quoted = ordered_set(findings.iter().flat_map(Literal::texts));
    for diagnostic in all {
        if !is_about_a_secret(diagnostic) {
            let own = findings.at(&diagnostic.path).filter(|one| !one.in_key && !diagnostic.on_key);
            Hidden::of(own).mask_all(diagnostic);
        }
        mask_texts(diagnostic, &quoted, &distinctive);
    }
}

/// Hides each of `quoted` where it is in quotes, and each of `distinctive` anywhere.
pub(super) fn mask_texts(
    diagnostic: &mut Diagnostic,
    quoted: &BTreeSet<String>,
    distinctive: &[String],
) {
    let titles = diagnostic.fixes.iter_mut().map(|fix| &mut fix.title);
    for message in titles.chain([&mut diagnostic.message]) {
        *message = masked_quotes(message, &|inside| quoted.contains(inside));
        for secret in distinctive {
            if message.contains(secret) {
                *message = message.replace(secret, HIDDEN);
            }
        }
    }
}

/// A text with the secrets that show in it hidden: a key, a label, a parser's message.
pub fn masked(text: &str) -> String {
    spliced(text, &scanner::spans(Meaning::Public, text), HIDDEN)
}

/// A parser's complaint, with the secrets that it quotes hidden.
pub fn syntax_refusal(error: &ParseError) -> Refusal {
    let Position { line, column, .. } = error.position;
    Refusal { line, column, message: masked(&error.message) }
}

/// A path to print. A mistyped entry, such as `PASSWORD=x`, has its secret in its key.
pub fn shown_path(path: &Path) -> String {
    let shown = |segment: &Segment| match segment.as_key() {
        Some(key) => Segment::Key(shown_key(key).into()),
        None => segment.clone(),
    };
    path.segments().iter().map(shown).collect::<Path>().to_string()
}

pub fn shown_key(key: &str) -> Cow<'_, str> {
    let Some((_, ranges)) = in_key(key) else { return key.into() };
    spliced(&Sketch::of_string(key).text, &ranges, HIDDEN).into()
}

fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Rules quote a value whole, cut short, in parts, and mended in the title of a fix.
fn without(message: &str, value: &str) -> String {
    let own = letters(value);
    let is_part = |text: &str| {
        let part = letters(text);
        match part.len() {
            0 => text.len() > 3 && value.contains(text),
            1..4 => part == own,
            _ => own.contains(&part) || own.len() > 3 && part.contains(&own),
        }
    };
    let mut masked = masked_quotes(message, &is_part);
    for piece in value.split([UNKNOWN, '\n']).map(str::trim).filter(|one| one.contains(' ')) {
        if piece.len() > 5 && masked.contains(piece) {
            masked = masked.replace(piece, HIDDEN);
        }
    }
    let word = |word: &str| {
        let bare = word.trim_end_matches(['.', ',', ':', ';', '?']);
        // A message's own words may stand in a long value too.
        let is_english = bare.len() < 12 && bare.chars().skip(1).all(char::is_lowercase);
        match is_part(bare) && bare != HIDDEN && (!is_english || letters(bare) == own) {
            true => word.replacen(bare, HIDDEN, 1),
            false => word.to_owned(),
        }
    };
    masked.split(' ').map(word).collect::<Vec<_>>().join(" ")
}

fn masked_quotes(message: &str, is_hidden: &dyn Fn(&str) -> bool) -> String {
    let (mut masked, mut rest) = (String::new(), message);
    while let Some((before, after)) = rest.split_once('"') {
        // The value may hold quotes itself, so the farthest partner is tried first.
        let mut ends = after.rmatch_indices('"').map(|(end, _)| end).take(8);
        let found = ends.find(|end| after.get(..*end).is_some_and(is_hidden));
        masked += before;
        match found.and_then(|end| after.get(end + 1..)) {
            Some(tail) => {
                masked += HIDDEN;
                rest = tail;
            }
            None => {
                masked.push('"');
                rest = after;
            }
        }
    }
    masked + rest
}
