//! Where a provider has several ways to say one thing. A policy that limits one must see them all.
//!
//! A `path` here is a policy's: it starts below a resource's inputs, and `[*]` is every item.

mod meaning;
mod types;

use stackform_model::{
    catalog::{Catalog, Hint, Kind},
    program::Field,
};
use stackform_yaml::{Edit, Path, Segment, Value};

use crate::Rules;

pub use self::meaning::{Meaning, Set, host_includes, seconds};
pub(crate) use self::types::{can_make, is_version_of};

/// What a provider knows of its settings. Each method's default is "nothing special".
pub trait Equivalents: Sync {
    /// Whether resources of this type apply manifests, and so can make any type of their package.
    /// `key` is its token in lower case.
    fn applies_manifests(&self, _key: &str) -> bool {
        false
    }

    /// Where each kind comes in several versions or variants: what they have in common, from the
    /// last part of a token in lower case.
    fn kind_of_variant<'n>(&self, _name: &'n str) -> Option<&'n str> {
        None
    }

    /// How values are compared at a place, which is given by its property names: `allows.ports`.
    fn meaning(&self, _names: &str, _hint: &Hint) -> Meaning {
        Meaning::Plain
    }

    /// Pairs of path endings that are two names for one setting: the usual one, and the rare one.
    fn aliases(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }

    /// The places in other types that make the same thing, such as a cluster's inline pools.
    fn paths_in_other_types(
        &self,
        _token: &str,
        _path: &str,
    ) -> Vec<(&'static str, EquivalentPath)> {
        Vec::new()
    }

    /// The places in the same type that could undo a limit on this one.
    fn equivalent_paths(&self, _path: &str) -> Vec<EquivalentPath> {
        Vec::new()
    }

    /// Pairs of a part of a path, and the neighbour that helps to decide what it means.
    fn deciders(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }

    /// What counts for a field, where that is not simply its value or its default.
    fn stand_ins<'a>(&self, _field: &Field<'a>) -> Option<Vec<StandIn<'a>>> {
        None
    }

    /// What the API takes this field to be while it is empty, where the fields around it decide.
    fn implied(&self, _field: &Field) -> Option<Value> {
        None
    }

    /// The list of blocks that are taken out of this field's addresses.
    fn exceptions<'a>(&self, _field: &Field<'a>) -> Option<Field<'a>> {
        None
    }

    /// Whether the addresses at this path are only ever refused, so that listing one opens nothing.
    fn only_denies(&self, _inputs: &Field, _path: &str) -> bool {
        false
    }

    /// Equal for the resources of one type whose ports and addresses add up, such as the firewall
    /// rules of one network.
    fn sum_key(&self, _inputs: &Field) -> Option<String> {
        None
    }

    /// The field that adds items to this list which the design does not name, such as a query.
    fn widened_by<'a>(&self, _list: &Field<'a>) -> Option<Field<'a>> {
        None
    }

    /// The field that brings this absent one with it, as a machine type may bring GPUs.
    fn brought_by<'a>(&self, _field: &Field<'a>) -> Option<Field<'a>> {
        None
    }

    /// Whether writing this absent field would change more than the field itself.
    fn has_side_effect(&self, _field: &Field) -> bool {
        false
    }

    /// What must be written with this absent field for it to have an effect.
    fn companion(&self, _field: &Field) -> Option<Edit> {
        None
    }
}

pub(crate) struct NoEquivalents;

impl Equivalents for NoEquivalents {}

pub fn of_kind(kind: &Kind, catalog: &Catalog) -> &'static dyn Equivalents {
    catalog.table_for::<Rules>(&kind.package.name).map_or(&NoEquivalents, |rules| rules.equivalents)
}

pub fn of(field: &Field) -> &'static dyn Equivalents {
    field.kind().map_or(&NoEquivalents, |kind| of_kind(kind, field.catalog()))
}

/// Another place that a policy's entry binds.
pub struct EquivalentPath {
    pub path: String,
    /// It may be left out, and a policy's values are not written into it.
    pub is_optional: bool,
    /// A policy may limit it differently, with an entry of its own.
    pub is_separate: bool,
    /// It is the usual spelling of a rare one, which a policy may hide or forbid in its favour.
    pub is_usual: bool,
    /// The type has no such property, so only stand-ins are found there.
    pub is_virtual: bool,
    pub guard: Option<Guard>,
}

/// Says where a twin is in force.
#[derive(Clone, Copy, Debug)]
pub struct Guard {
    /// How many steps of the twin's path lead to the field that is tested.
    pub depth: usize,
    pub holds: fn(&Field) -> bool,
}

impl EquivalentPath {
    pub fn at(path: impl Into<String>) -> Self {
        let path = path.into();
        Self {
            path,
            is_optional: false,
            is_separate: false,
            is_usual: false,
            is_virtual: false,
            guard: None,
        }
    }

    pub fn optional(self) -> Self {
        Self { is_optional: true, ..self }
    }

    pub fn separate(self) -> Self {
        Self { is_separate: true, ..self }
    }

    pub fn usual(self) -> Self {
        Self { is_usual: true, ..self }
    }

    pub fn only_if(self, depth: usize, holds: fn(&Field) -> bool) -> Self {
        Self { guard: Some(Guard { depth, holds }), ..self }
    }
}

/// Something that is judged in the place of a field.
pub enum StandIn<'a> {
    /// The field as it is written, or left out.
    Itself,
    /// What the field comes to, and the field that makes it so.
    Value(Field<'a>, Value),
    /// The same for a size to start with, which counts only against a maximum.
    Start(Field<'a>, Value),
    /// The field has this value, which means that there is no limit.
    Unlimited(Value),
    /// The field names a port. These are its numbers, or none if the design does not give them.
    NamedPort(Vec<Value>),
    /// The switch that lets the platform choose the value.
    Chosen(Field<'a>),
    /// The field that decides, which the document does not settle.
    Unknown(Field<'a>),
}

impl<'a> StandIn<'a> {
    /// The value of `source`, or its default, in the place of `field`.
    pub fn copy(source: &Field<'a>, field: &Field) -> Self {
        match source.value().or(source.default().filter(|_| source.is_absent())) {
            _ if source.path() == field.path() => Self::Itself,
            Some(value) => Self::Value(source.clone(), value.clone()),
            None if source.is_absent() => Self::Itself,
            None => Self::Unknown(source.clone()),
        }
    }

    pub fn at_start(self) -> Self {
        match self {
            Self::Value(source, value) => Self::Start(source, value),
            other => other,
        }
    }
}

/// None are left where the setting is written under its other name, which has a twin entry.
pub fn stand_ins<'a>(field: &Field<'a>) -> Option<Vec<StandIn<'a>>> {
    let equivalents = of(field);
    if field.is_absent() {
        let others = aliases(equivalents, &path_of(field));
        if others
            .iter()
            .filter_map(|equivalent| at_path(field, &equivalent.path))
            .any(|one| !one.is_absent())
        {
            return Some(Vec::new());
        }
    }
    equivalents.stand_ins(field)
}

/// The other names of the setting at a path.
pub fn aliases(equivalents: &dyn Equivalents, path: &str) -> Vec<EquivalentPath> {
    let mut equivalent_paths = Vec::new();
    for (usual, rare) in equivalents.aliases() {
        equivalent_paths
            .extend(replaced(path, usual, rare).map(|path| EquivalentPath::at(path).optional()));
        equivalent_paths.extend(
            replaced(path, rare, usual).map(|path| EquivalentPath::at(path).optional().usual()),
        );
    }
    equivalent_paths
}

/// How to compare the values at these steps below a kind's inputs.
pub fn meaning(kind: &Kind, steps: &[Segment], catalog: &Catalog) -> Meaning {
    let (mut shape, mut hint) = (kind.input_shape(), &kind.hint);
    let mut names = Vec::new();
    for key in steps.iter().map(|step| step.as_key().unwrap_or_default()) {
        (shape, hint) = match shape.property(key) {
            Some((property, shape)) => {
                names.push(key);
                (shape, &property.hint)
            }
            None => (shape.element(), hint.entries.get(key).unwrap_or(hint.item())),
        };
    }
    if hint.units.iter().any(|unit| matches!(&*unit.suffix, "h" | "s")) {
        return Meaning::Amount(seconds);
    }
    of_kind(kind, catalog).meaning(&names.join("."), hint)
}

/// What stands before and after some whole steps of a path.
pub fn around<'p>(path: &'p str, steps: &str) -> Option<(&'p str, &'p str)> {
    path.match_indices(steps).find_map(|(start, _)| {
        let (before, after) = (path.get(..start)?, path.get(start + steps.len()..)?);
        let starts_a_step = before.is_empty() || before.ends_with('.');
        let ends_a_step = after.is_empty() || after.starts_with(['.', '[']);
        (starts_a_step && ends_a_step).then_some((before, after))
    })
}

/// A path with some whole steps replaced.
pub fn replaced(path: &str, from: &str, to: &str) -> Option<String> {
    around(path, from).map(|(before, after)| format!("{before}{to}{after}"))
}

/// From the inputs of the field's resource.
pub fn path_of(field: &Field) -> String {
    Path::root().join(steps_of(field)).to_string()
}

/// The keys on the way from the inputs to a field, without the positions in lists.
pub fn keys_of<'f>(field: &'f Field) -> Vec<&'f str> {
    steps_of(field).iter().filter_map(Segment::as_key).collect()
}

fn steps_of<'f>(field: &'f Field) -> &'f [Segment] {
    field.path().strip_prefix(&field.owner().inputs_path()).unwrap_or_default()
}

/// The field at a path in the same resource as another.
pub fn at_path<'a>(other: &Field<'a>, path: &str) -> Option<Field<'a>> {
    let path: Path = path.parse().ok()?;
    Some(path.segments().iter().fold(other.inputs(), |field, step| field.child(step)))
}
