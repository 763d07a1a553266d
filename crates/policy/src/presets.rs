//! Writes the policy's `equals` and `default` values into whatever is new.

use stackform_model::{
    Design,
    catalog::{Class, Kind, Shape},
    program::{Declaration, Field, Scope, text},
    words,
};
use stackform_yaml::{Edit, Path, Segment, Value};

use super::{FieldRule, Requirements, absence, fields, of_type::OfType, path_pattern::is_wildcard};
use crate::equivalents::{self, StandIn};

/// A policy's value as a design holds it. A policy has no references, so `${` is only text.
pub(super) fn literal(value: &Value, shape: Shape) -> Value {
    match value {
        Value::String(written) => Value::from(&*text::escape(written)),
        Value::List(items) => Value::list(items.iter().map(|item| literal(item, shape.element()))),
        Value::Map(map) => Value::map(map.entries().iter().map(|(key, value)| {
            let shape = shape.property(key).map_or(shape.element(), |(_, shape)| shape);
            (text::escape(key).into_owned(), literal(value, shape))
        })),
        _ if shape.class() == Some(Class::Text) => words::plain(value).into(),
        _ => value.clone(),
    }
}

/// The catalog's template for a resource or an item, with the policy's values in place of its own.
pub(crate) fn in_template(own: &OfType, kind: &Kind, at: &[Segment], template: &Value) -> Value {
    // Whether a guard holds shows only once the template is written.
    let entries = || {
        let of_inputs = own.entries.iter().map(|entry| &**entry).filter(|entry| !entry.is_option);
        of_inputs.filter(|entry| entry.guard.is_none() && entry.clause.stacks.is_empty())
    };
    let here = |entry: &&FieldRule| entry.place.below(at) == Some(&[]);
    let presets = entries().filter(here).filter_map(|entry| Some((entry, entry.preset()?)));
    if let Some((entry, preset)) = presets.min_by_key(|(entry, _)| entry.clause.severity) {
        return literal(preset, entry.place.shape(kind.input_shape(), "").unwrap_or_default());
    }
    let inside = |step: Segment, value| {
        let at = [at, &[step]].concat();
        let is_forbidden =
            entries().any(|entry| entry.forbidden && entry.place.below(&at) == Some(&[]));
        (!is_forbidden).then(|| in_template(own, kind, &at, value))
    };
    match template {
        Value::List(items) => Value::list(
            items
                .iter()
                .enumerate()
                .filter_map(|(index, item)| inside(Segment::Index(index), item)),
        ),
        Value::Map(map) => Value::map(map.entries().iter().filter_map(|(key, value)| {
            Some((key.clone(), inside(Segment::Key(key.clone()), value)?))
        })),
        scalar => scalar.clone(),
    }
}

/// Completes the resources, items and blocks which `edits` have just added.
pub(crate) fn after_edits(before: &Design, after: Design, edits: &[Edit]) -> Design {
    let is_new = |path: &Path| before.program().root().at(path).is_none();
    let addition = |edit: &Edit| match edit {
        Edit::Insert { path, key: Some(key), .. } => Some(path.key(key.clone())),
        Edit::Insert { path, position, .. } => Some(path.index(*position)),
        Edit::Set { path, value } => {
            let above = std::iter::successors(Some(path.clone()), Path::parent);
            let items =
                above.filter(|path| path.last().is_some_and(|last| last.as_index().is_some()));
            let is_whole = value.as_map().is_some() && is_new(path);
            items.filter(is_new).last().or_else(|| is_whole.then(|| path.clone()))
        }
        _ => None,
    };
    let mut added: Vec<Path> = edits.iter().filter_map(addition).collect();
    added.dedup();
    completed(after, &added)
}

pub(crate) fn in_starter(starter: &Design) -> Design {
    completed(starter.clone(), &[Path::root()])
}

/// Each round sees what the earlier ones wrote.
#[derive(Clone, Copy, PartialEq)]
enum Round {
    /// Such as a workload's type, which decides what its other values need beside them.
    TopLevel,
    /// Before any reference is replaced, so that a reference to one of these can stay.
    Literals,
    /// Also the defaults that had to wait for their block to be there.
    Rest,
}

fn completed(design: Design, added: &[Path]) -> Design {
    [Round::TopLevel, Round::Literals, Round::Rest].into_iter().fold(design, |design, round| {
        let edits: Vec<_> =
            added.iter().flat_map(|path| completing(&design, path, round)).collect();
        if edits.is_empty() { design } else { design.with_follow_ups(&edits).unwrap_or(design) }
    })
}

fn completing(design: &Design, added: &Path, round: Round) -> Vec<Edit> {
    let mut seeding = Seeding { added, round, edits: Vec::new() };
    let is_touched =
        |one: &Declaration| one.path.starts_with(added) || added.starts_with(&one.path);
    for resource in design.program().declarations().iter().filter(|one| is_touched(one)) {
        let policy = Requirements::of(design.program());
        let Some(own) = policy.and_then(|policy| policy.of_managed(resource)) else { continue };
        let scope = Scope::trusting(design.program(), false);
        let entries = own.entries.iter().filter(|entry| {
            entry.clause.stacks.is_empty()
                && !entry.clause.is_waived(design.program(), resource)
                && entry.preset().is_some()
                && (round != Round::TopLevel || entry.place.steps().len() == 1)
        });
        for entry in entries {
            let start = entry.start(&scope, resource);
            if !fields::is_patch(&start) {
                seeding.walk(entry, &start, entry.place.steps());
            }
        }
    }
    seeding.edits
}

struct Seeding<'s> {
    added: &'s Path,
    round: Round,
    edits: Vec<Edit>,
}

impl Seeding<'_> {
    fn walk(&mut self, entry: &FieldRule, field: &Field, steps: &[Segment]) {
        if !entry.is_in_force(field) {
            return;
        }
        let Some((next, rest)) = steps.split_first() else { return self.seed(entry, field) };
        if field.is_computed() || field.is_unknown() {
            return;
        }
        for child in fields::step(field, next) {
            // An item that a path names by its position is not made up.
            if is_wildcard(next) || next.as_index().is_none() || child.is_set() {
                self.walk(entry, &child, rest);
            }
        }
    }

    fn seed(&mut self, entry: &FieldRule, field: &Field) {
        let (Some(preset), equals) = (entry.preset(), entry.demand.equals.is_some()) else {
            return;
        };
        let is_due = match field.is_absent() {
            true if entry.required != Some(true) && is_said_elsewhere(field) => false,
            true if equals => entry.required != Some(false) && !absence::is_idle(field, false),
            true if entry.required == Some(true) => !absence::is_idle(field, false),
            true => {
                !absence::is_idle(field, true) && !equivalents::of(field).has_side_effect(field)
            }
            false => {
                let is_kept =
                    field.settled().is_some_and(|value| entry.demand.is_same(preset, &value));
                let is_enforced = entry.clause.is_enforced(field.scope().program(), field.owner());
                equals
                    && is_enforced
                    && !is_kept
                    && (self.round == Round::Rest || !field.is_computed())
            }
        };
        let is_taken = self.edits.iter().any(|edit| edit.path() == field.path());
        if is_due && !is_taken && field.path().starts_with(self.added) {
            self.edits.extend(writing(field, preset));
        }
    }
}

/// The edits that write a policy's value, with whatever it needs to have an effect.
pub(super) fn writing(field: &Field, value: &Value) -> Vec<Edit> {
    let mut edits = vec![field.set(literal(value, field.shape()))];
    edits.extend(equivalents::of(field).companion(field));
    edits
}

/// Whether the design gives this setting in another field, which a value here would override.
fn is_said_elsewhere(field: &Field) -> bool {
    let is_elsewhere = |stand_in: &StandIn| match stand_in {
        StandIn::Value(source, _) => source.is_set() && source.path() != field.path(),
        StandIn::Unknown(source) => source.owner().path == field.owner().path,
        _ => false,
    };
    let Some(stand_ins) = equivalents::stand_ins(field) else { return false };
    let counts_itself = stand_ins.iter().any(|one| matches!(one, StandIn::Itself));
    stand_ins.is_empty() || !counts_itself && stand_ins.iter().any(is_elsewhere)
}
