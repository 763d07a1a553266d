//! Edits as splices: plan the new value, write the splices, then read the result back.

mod changes;
mod habits;
mod plan;
mod reread;
mod rows;
mod writer;

use std::borrow::Cow;

use crate::{
    Edit, MAX_BYTES, MAX_NODES, Oddity, OddityKind, ParseError, Span, Value,
    layout::{Place, Style},
    limits::{Limit, count_nodes},
    parse::{self, Tree},
    print::Printer,
    text::{BREAKS, Text},
};
pub(crate) use changes::Changes;
use plan::{Change, Kind};
use reread::Patch;
use writer::Writer;

/// Text in place of a span.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Splice {
    pub span: Span,
    pub text: String,
}

impl Splice {
    fn new(span: Span, text: String) -> Self {
        Self { span, text }
    }
}

/// The text of `region` with splices, which are in order and inside it, made.
fn spliced(text: &str, region: Span, splices: &[Splice]) -> String {
    let mut out = String::new();
    let mut done = region.start;
    for splice in splices {
        out.extend([text.between(done, splice.span.start), &splice.text]);
        done = splice.span.end;
    }
    out + text.between(done, region.end)
}

/// A document in the middle of a batch of edits. It is copied once and then changed in place.
pub(crate) struct Draft<'a> {
    text: Cow<'a, str>,
    tree: Tree,
    printer: Printer,
    /// How many bytes at the start, and at the end, are as they were.
    untouched: (usize, usize),
}

pub(crate) struct Edited {
    pub text: String,
    pub tree: Tree,
    pub untouched: (usize, usize),
}

enum Outcome {
    Patched(Patch),
    Reparsed(String, Tree),
}

impl<'a> Draft<'a> {
    pub(crate) fn new(text: &'a str, tree: &Tree) -> Self {
        Self {
            text: text.into(),
            tree: tree.clone(),
            printer: habits::printer(text, tree.root()),
            untouched: (text.len(), text.len()),
        }
    }

    pub(crate) fn finish(self) -> Option<Edited> {
        let Cow::Owned(text) = self.text else { return None };
        Some(Edited { text, tree: self.tree, untouched: self.untouched })
    }

    /// Gives the splices that it made, in order, of the text as it was before this edit.
    pub(crate) fn apply(&mut self, edit: &Edit) -> Result<Vec<Splice>, String> {
        if self.tree.has_gaps {
            return Err("The text has a syntax error. Mend that first.".to_owned());
        }
        let Some(mut change) = plan::plan(self.tree.root(), edit)? else { return Ok(Vec::new()) };
        let mut trail = vec![self.tree.root()];
        for &position in &change.positions {
            trail.extend(trail.last().and_then(|parent| parent.row(position)));
        }
        let Some(&target) = trail.last() else { return Ok(Vec::new()) };
        if self.printer.json {
            change.value = respelled_for_json(target.value, &change.value)?;
        }
        if matches!(change.kind, Kind::Value) {
            change.value = plan::share(target.value, &change.value);
        }
        let count = |value| count_nodes(value, target.depth).map_err(Limit::message);
        let nodes = (self.tree.nodes + count(&change.value)?).saturating_sub(count(target.value)?);
        if nodes > MAX_NODES {
            return Err(Limit::Nodes.message());
        }
        if self.changes_nothing(edit, &change, target) {
            return Ok(Vec::new());
        }

        let (outcome, splices) = self.write(&trail, &change)?;
        match outcome {
            Outcome::Reparsed(text, tree) => {
                (self.text, self.tree, self.untouched) = (text.into(), tree, (0, 0));
            }
            Outcome::Patched(Patch { region, text, slot, depth, oddities }) => {
                let growth = text.len() as isize - (region.end - region.start) as isize;
                self.tree.slot.graft(
                    change.positions.get(..depth).unwrap_or_default(),
                    slot,
                    growth,
                );
                self.tree.value.overwrite(&change.positions, change.value);
                self.tree.nodes = nodes;
                self.tree.oddities = oddities;
                let (head, tail) = self.untouched;
                self.untouched = (head.min(region.start), tail.min(self.text.len() - region.end));
                self.text.to_mut().replace_range(region.start..region.end, &text);
            }
        }
        Ok(splices)
    }

    /// Writing an alias out, or quoting a key such as `80`, changes the text though not the value.
    fn changes_nothing(&self, edit: &Edit, change: &Change, target: Place) -> bool {
        *target.value == change.value
            && match &change.kind {
                Kind::Value => target.slot.style != Style::Alias,
                Kind::Key(_) => self.tree.oddities.iter().all(|oddity| oddity.path != *edit.path()),
                Kind::Rows(origins) => origins.is_sorted(),
            }
    }

    /// Tries the natural spelling first. Where a block scalar would then read differently, because
    /// of the lines that follow it or the lack of a final line break, tries safer ones.
    fn write(&self, trail: &[Place], change: &Change) -> Result<(Outcome, Vec<Splice>), String> {
        let (text, target) = (&*self.text, trail.last().copied().unwrap_or(self.tree.root()));
        let splices = |literal_blocks| {
            let printer = Printer { literal_blocks, ..self.printer };
            let writer = Writer { text, root: self.tree.root(), printer };
            match &change.kind {
                Kind::Value if target.slot.style == Style::Alias => {
                    vec![writer.replace(target, &change.value)]
                }
                Kind::Value => writer.update(target, &change.value),
                Kind::Rows(origins) => writer.update_rows(target, &change.value, origins),
                Kind::Key(position) => {
                    let key = change.value.row(*position).and_then(|(key, _)| key);
                    let row = target.row(*position).zip(key);
                    row.and_then(|(row, key)| writer.rename(row, key)).into_iter().collect()
                }
            }
        };
        let mut natural = splices(true);
        if let Ok(outcome) = self.verify(trail, change, &natural) {
            return Ok((outcome, natural));
        }
        if let Some(last) = natural.last_mut()
            && last.span.end == text.len()
            && !text.ends_with(BREAKS)
        {
            last.text += self.printer.line_break;
            if let Ok(outcome) = self.verify(trail, change, &natural) {
                return Ok((outcome, natural));
            }
        }
        let quoted = splices(false);
        Ok((self.verify(trail, change, &quoted)?, quoted))
    }

    fn verify(
        &self,
        trail: &[Place],
        change: &Change,
        splices: &[Splice],
    ) -> Result<Outcome, String> {
        let removed: usize = splices.iter().map(|splice| self.text.at(splice.span).len()).sum();
        let added: usize = splices.iter().map(|splice| splice.text.len()).sum();
        if self.text.len() + added > MAX_BYTES + removed {
            return Err(Limit::Bytes.message());
        }
        if let Some(patch) = reread::entry(&self.text, &self.tree, trail, change, splices) {
            return Ok(Outcome::Patched(patch));
        }
        let text = spliced(&self.text, Span::new(0, self.text.len()), splices);
        let mut value = self.tree.value.clone();
        value.overwrite(&change.positions, change.value.clone());
        match parse::first(&text) {
            Ok(tree) if tree.value == value && tree.next_from_end == self.tree.next_from_end => {
                Ok(Outcome::Reparsed(text, Tree { value, ..tree }))
            }
            outcome => Err(self.misreading(&value, outcome)),
        }
    }

    fn misreading(&self, intended: &Value, outcome: Result<Tree, ParseError>) -> String {
        let is_alias = |oddity: &&Oddity| oddity.kind == OddityKind::Alias;
        let remedy = "Replace the alias with its value first.";
        match outcome {
            Ok(tree) => {
                let mut aliases = tree.oddities.iter().filter(is_alias);
                match aliases.find(|alias| tree.value.at(&alias.path) != intended.at(&alias.path)) {
                    Some(alias) => format!("The alias at {} repeats it and would change too. {remedy}", alias.path),
                    None => "Written there, it would read as something else. Make this change in the text.".to_owned(),
                }
            }
            Err(error) if error.is_unknown_anchor() => {
                format!("An alias would be left without its anchor. {remedy}")
            }
            Err(error) => format!("The result would not be readable: {}", error.message),
        }
    }
}

/// `new` with numbers such as `0x1F` in decimal, apart from those that `old` already holds.
fn respelled_for_json(old: &Value, new: &Value) -> Result<Value, String> {
    let inside = |old: Option<&Value>, new| respelled_for_json(old.unwrap_or(&Value::Null), new);
    Ok(match new {
        _ if old == new => new.clone(),
        Value::Number(number) if !number.value().is_finite() => {
            return Err(format!("JSON has no way to write {}.", number.spelling()));
        }
        Value::Number(number) if !crate::scalar::is_json_number(number.spelling()) => {
            number.value().into()
        }
        Value::List(items) => {
            let items = items
                .iter()
                .enumerate()
                .map(|(position, item)| inside(old.row(position).map(|row| row.1), item));
            Value::List(items.collect::<Result<_, _>>()?)
        }
        Value::Map(map) => {
            let entries = map
                .entries()
                .iter()
                .map(|(key, value)| Ok((key.clone(), inside(old.get(key), value)?)));
            Value::Map(entries.collect::<Result<_, String>>()?)
        }
        _ => new.clone(),
    })
}
