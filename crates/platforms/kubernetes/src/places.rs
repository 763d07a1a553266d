//! Where things are in an object, and how the API server reads what is there.

use stackform_model::{catalog::Shape, program::Field, words};
use stackform_yaml::{Segment, Value};

use super::CRON_JOB;

pub(super) fn template<'a>(workload: &Field<'a>) -> Field<'a> {
    let is_job = workload.owner().is(CRON_JOB);
    workload.field(if is_job { "spec.jobTemplate.spec.template" } else { "spec.template" })
}

pub(super) fn pod<'a>(workload: &Field<'a>) -> Field<'a> {
    template(workload).key("spec")
}

pub(super) fn pod_labels<'a>(workload: &Field<'a>) -> Field<'a> {
    template(workload).field("metadata.labels")
}

/// Init containers too.
pub(super) fn containers<'a>(workload: &Field<'a>) -> Vec<Field<'a>> {
    pod(workload).each("{containers,initContainers}[]")
}

/// An init container that keeps running.
pub(super) fn is_sidecar(container: &Field) -> bool {
    container.key("restartPolicy").text() == Some("Always")
}

/// A pod's containers and its sidecars.
pub(super) fn running_containers<'a>(pod: &Field<'a>) -> Vec<Field<'a>> {
    let sidecars = pod.each("initContainers[]").into_iter().filter(is_sidecar);
    pod.each("containers[]").into_iter().chain(sidecars).collect()
}

/// What a path reaches in every container.
pub(super) fn in_containers<'a>(workload: &Field<'a>, path: &str) -> Vec<Field<'a>> {
    containers(workload).iter().flat_map(|container| container.each(path)).collect()
}

/// Visits everything written that the schema knows. The schema bounds the depth.
pub(super) fn walk<'a>(field: &Field<'a>, visit: &mut dyn FnMut(&Field<'a>)) {
    visit(field);
    if matches!(field.shape(), Shape::Object(..) | Shape::List(..) | Shape::Map(..)) {
        field.children().iter().for_each(|child| walk(child, visit));
    }
}

/// The key that a field is under, or with `up` that of a field above it. An item has none.
pub(super) fn key_above<'f>(field: &'f Field, up: usize) -> &'f str {
    field.path().segments().iter().rev().nth(up).and_then(Segment::as_key).unwrap_or_default()
}

pub(super) fn is_under(field: &Field, key: &str) -> bool {
    // The first segments name the declaration, which may be called anything.
    field.path().segments().iter().skip(3).any(|segment| segment.as_key() == Some(key))
}

/// Absent, or the empty value that the server cannot tell from absence.
pub(super) fn is_blank(field: &Field) -> bool {
    match field.value() {
        Some(Value::String(text)) => text.is_empty(),
        Some(Value::Number(number)) => number.value() == 0.0,
        _ => field.count() == Some(0),
    }
}

/// Known, and not blank.
pub(super) fn is_given(field: &Field) -> bool {
    field.value().is_some() && !is_blank(field)
}

/// The text that the server goes on with. `None` if it is known only at deploy time.
pub(super) fn defaulted(field: &Field) -> Option<String> {
    match is_blank(field) {
        true => Some(field.default().map(words::plain).unwrap_or_default()),
        false => field.coerced_text(),
    }
}

/// The text at a path of each item. `None` unless all of them are known.
pub(super) fn texts(list: &Field, path: &str) -> Option<Vec<String>> {
    list.count()?;
    list.children().iter().map(|item| defaulted(&item.field(path))).collect()
}

/// A value, or the expression for one known only at deploy time: the same expression gives the
/// same value.
pub(super) fn identity(field: &Field) -> String {
    defaulted(field).or_else(|| field.expression().map(words::plain)).unwrap_or_default()
}
