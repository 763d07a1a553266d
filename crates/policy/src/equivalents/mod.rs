//! Where a provider has several ways to say one thing. A policy that limits one must see them all.
//!
//! A `path` here is a policy's: it starts below a resource's inputs, and `[*]` is every item.

mod equivalent_path;
mod meaning;
mod paths;
mod stand_in;
mod types;

use stackform_model::{
    Platform,
    catalog::{Catalog, Hint, Kind},
    program::Field,
};
use stackform_yaml::{Edit, Segment, Value};

pub use self::meaning::{Meaning, Set, host_includes, seconds};
pub(crate) use self::types::{can_make, has_variants, is_version_of, made_by};
pub use self::{
    equivalent_path::{EquivalentPath, Guard, aliases},
    paths::{around, at_path, keys_of, path_of, replaced},
    stand_in::{StandIn, stand_ins},
};

/// One of the types in a group.
#[derive(Clone)]
pub struct Member {
    pub token: &'static str,
    /// The path of the part that the group's types have in common. Empty if that is the whole.
    pub prefix: String,
}

/// A resource that certainly serves another.
pub struct Tie<'a> {
    /// Its inputs.
    pub companion: Field<'a>,
    /// The fields, of either resource, that make it so.
    pub by: Vec<Field<'a>>,
}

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

    /// The types that a name stands for, such as all those that run pods. `key` is in lower case.
    fn group(&self, _key: &str) -> Vec<Member> {
        Vec::new()
    }

    /// Whether a type has this field only because it shares a schema with others.
    fn ignores(&self, _token: &str, _path: &str) -> bool {
        false
    }

    /// The types that `companions` can find for this one, each with a sentence on how to add one.
    fn companion_types(&self, _token: &str) -> Vec<(&'static str, &'static str)> {
        Vec::new()
    }

    /// The resources that serve this one without referring to it, as one that selects it does.
    fn companions<'a>(&self, _inputs: &Field<'a>) -> Vec<Tie<'a>> {
        Vec::new()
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

pub struct NoEquivalents;

impl Equivalents for NoEquivalents {}

pub fn of_kind(kind: &Kind, catalog: &Catalog) -> &'static dyn Equivalents {
    of_type(&kind.package.name, catalog)
}

/// `token` is a type's, or a package's name.
pub(crate) fn of_type(token: &str, catalog: &Catalog) -> &'static dyn Equivalents {
    let platform = catalog.platform_of(token);
    platform.and_then(|platform| of_platform(platform, catalog)).unwrap_or(&NoEquivalents)
}

pub(crate) fn of_platform(
    platform: &Platform,
    catalog: &Catalog,
) -> Option<&'static dyn Equivalents> {
    let mut tables = catalog.policy_reader()?.platforms.iter();
    let (_, table) = tables.find(|(owner, _)| owner.name == platform.name)?;
    table.downcast_ref().copied()
}

/// An option means the same on every platform.
pub fn of(field: &Field) -> &'static dyn Equivalents {
    field
        .kind()
        .filter(|_| field.is_input())
        .map_or(&NoEquivalents, |kind| of_kind(kind, field.catalog()))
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
