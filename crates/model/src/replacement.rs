//! Which fields replace their resource. The form asks here too, so that it agrees with the review.

use std::cmp::Ordering;

use stackform_yaml::{IndexSet, Path, Value};

use crate::{
    Guides,
    catalog::{ReplacesOn, Shape},
    identity,
    program::{Field, Program, Role, Scope},
    words,
};

/// Whether this very field is one that replaces its resource, and differs from that in `earlier`.
/// It is asked of every field that is drawn, so it follows no other resource's fate.
pub fn replaces(new: &Field, earlier: &Program) -> bool {
    let (owner, is_marked) = (new.owner(), is_marked(new));
    if !is_marked && new.hint().replaces_on.is_none()
        || owner.role != Role::Resource
        || owner.is_read()
    {
        return false;
    }
    let Some(former) = identity::former_self(new.scope().program(), owner, earlier) else {
        return false;
    };
    let scope = Scope::new(earlier);
    let old =
        scope.field(&former.path.join(new.path().strip_prefix(&owner.path).unwrap_or_default()));
    let differs = match old.is_unknown() || new.is_unknown() {
        true => old.expression() != new.expression(),
        false => !same(old.value(), new.value(), new.shape()) && !is_same_by_default(&old, new),
    };
    let is_ignored = || {
        let ignored = property_paths(&new.scope().whole(owner), "ignoreChanges");
        ignored.iter().any(|pattern| covers(pattern, new.path()))
    };
    differs && (is_marked || is_triggered(&old, new)) && !is_ignored()
}

/// Whether the provider takes a default that is written out for no change, and one of these is that.
pub fn is_same_by_default(old: &Field, new: &Field) -> bool {
    // Pulumi fills in a resource's own constants, and not those of the objects in it.
    let is_constant = new.property().is_some_and(|property| property.constant.is_some())
        && new.parent().path() == new.inputs().path();
    (is_constant || !is_compared_as_written(new))
        && same(old.effective(), new.effective(), new.shape())
}

pub fn is_compared_as_written(field: &Field) -> bool {
    field.is_input() && Guides::of(field).is_some_and(|guides| guides.compares_as_written)
}

/// Any change here, or below, replaces the resource.
pub fn is_marked(field: &Field) -> bool {
    let is_updated_in_place =
        || Guides::of(field).is_some_and(|guides| (guides.updates_in_place)(field));
    let mut listed = field.kind().into_iter().flat_map(|kind| &kind.overlay.removal.replaced_by);
    field.hint().replaces && !is_updated_in_place()
        || listed.any(|path| field.inputs().field(path).path() == field.path())
}

/// The field has had the one kind of change that replaces the resource.
pub fn is_triggered(old: &Field, new: &Field) -> bool {
    match new.hint().replaces_on {
        Some(ReplacesOn::Removal) => new.is_absent(),
        Some(ReplacesOn::Addition) => old.is_absent() && !new.is_absent(),
        Some(ReplacesOn::Presence) => old.is_absent() != new.is_absent(),
        Some(ReplacesOn::ItemRemoval) => {
            let items = |list: &Field| -> IndexSet<_> {
                list.children().iter().filter_map(Field::coerced_text).collect()
            };
            !new.is_unknown() && !items(old).is_subset(&items(new))
        }
        Some(ReplacesOn::Decrease) => trend(old, new) == Some(Ordering::Less),
        Some(ReplacesOn::Increase) => trend(old, new) == Some(Ordering::Greater),
        Some(ReplacesOn::Count) => {
            old.count().zip(new.count()).is_some_and(|(old, new)| old != new)
        }
        None => false,
    }
}

/// How a number or a switch compares with its former self. One that is left out is zero, or off.
fn trend(old: &Field, new: &Field) -> Option<Ordering> {
    let level = |field: &Field| match field.effective() {
        Some(value) => value.as_f64().or(value.as_bool().map(f64::from)),
        None => (field.is_absent() && !field.hint().computed).then_some(0.0),
    };
    level(new)?.partial_cmp(&level(old)?)
}

pub fn same(old: Option<&Value>, new: Option<&Value>, shape: Shape) -> bool {
    match (old, new) {
        (Some(Value::Number(old)), Some(Value::Number(new))) => {
            old == new || old.value() == new.value()
        }
        // Pulumi turns a number or a boolean into text where text is wanted.
        (Some(old), Some(new)) if matches!(shape, Shape::String) => {
            words::plain(old) == words::plain(new)
        }
        _ => old == new,
    }
}

/// The paths in an option, from the document's root.
pub fn property_paths(resource: &Field, option: &str) -> Vec<Path> {
    let items = resource.key("options").key(option).children();
    let paths = items.iter().filter_map(|item| item.text()?.replace("[*]", "[\"*\"]").parse().ok());
    paths.map(|path: Path| resource.owner().inputs_path().join(path.segments())).collect()
}

/// Whether a path of `ignoreChanges` or `replaceOnChanges`, where `*` is any step, reaches another.
pub fn covers(pattern: &Path, path: &Path) -> bool {
    let mut steps = pattern.segments().iter().zip(path.segments());
    pattern.len() <= path.len() && steps.all(|(own, step)| own == step || own.as_key() == Some("*"))
}
