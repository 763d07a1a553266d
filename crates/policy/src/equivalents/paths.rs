//! A policy's paths, as text and as fields.

use stackform_model::program::Field;
use stackform_yaml::{Path, Segment};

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
