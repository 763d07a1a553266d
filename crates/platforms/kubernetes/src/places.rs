//! Where a field is in an object, and how the API server reads what is there.

use stackform_model::{catalog::Shape, program::Field, words};
use stackform_yaml::{Segment, Value};

use crate::read::Cursor;

/// Visits everything written that the schema knows. The schema bounds the depth.
pub(super) fn walk<'a>(field: &Field<'a>, visit: &mut dyn FnMut(&Field<'a>)) {
    walk_to(field, &|_, _| true, visit);
}

/// Passes over what holds no entry or item that passes the test.
pub(super) fn walk_to<'a>(field: &Field<'a>, test: Test, visit: &mut dyn FnMut(&Field<'a>)) {
    visit(field);
    if matches!(field.shape(), Shape::Object(..) | Shape::List(..) | Shape::Map(..)) {
        field.children_holding(test).iter().for_each(|child| walk_to(child, test, visit));
    }
}

type Test<'t> = &'t dyn Fn(&str, &Value) -> bool;

/// The key that a field is under, or with `up` that of a field above it. An item has none.
pub(super) fn key_above<'f>(field: &'f Field, up: usize) -> &'f str {
    field.last_segment(up).and_then(Segment::as_key).unwrap_or_default()
}

pub(super) fn is_under(field: &Field, key: &str) -> bool {
    // The first segments name the declaration, which may be called anything.
    field.path().segments().iter().skip(3).any(|segment| segment.as_key() == Some(key))
}

/// Known, and not empty.
pub(super) fn is_given(field: &Field) -> bool {
    field.value().is_some() && !field.is_unset()
}

/// The text that the server goes on with. `None` if it is known only at deploy time.
pub(super) fn defaulted(field: &Field) -> Option<String> {
    if field.is_unset() {
        return Some(field.default().map(words::plain).unwrap_or_default());
    }
    field.coerced_text()
}

/// The text at a path of each item. `None` unless all of them are known.
pub(super) fn texts(list: &Field, path: &str) -> Option<Vec<String>> {
    list.count()?;
    list.children().iter().map(|item| defaulted(&item.field(path))).collect()
}

/// A value, or the expression for one known only at deploy time: the same expression gives the
/// same value.
pub(super) fn identity(field: &Field) -> String {
    let written = || field.expression().map(words::plain);
    defaulted(field).or_else(|| namespace_by_id(field)).or_else(written).unwrap_or_default()
}

/// A Namespace's ID is its name.
fn namespace_by_id(field: &Field) -> Option<String> {
    let inside = field.expression()?.as_str()?.strip_prefix("${")?.strip_suffix('}')?;
    let target = field.scope().named(inside.strip_suffix(".id").unwrap_or(inside))?;
    let name = field.scope().inputs(target).field_if_declared("metadata.name");
    let made_up = || format!("${{{}.metadata.name}}", target.name);
    target.has_type(crate::NAMESPACE).then(|| name.coerced_text().unwrap_or_else(made_up))
}
