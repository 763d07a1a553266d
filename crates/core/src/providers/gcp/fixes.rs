//! The two commonest fixes. Neither is offered where it would write over or into a reference.

use stackform_yaml::Value;

use crate::{program::Field, rules::Fix, words};

pub(super) fn set(field: &Field, value: Value) -> Option<Fix> {
    let title = format!("Set {} to {}", words::lowered(&field.label()), words::plain(&value));
    titled(title, field, value)
}

pub(super) fn titled(title: String, field: &Field, value: Value) -> Option<Fix> {
    let is_editable = !field.is_computed() && !field.is_below_reference();
    is_editable.then(|| Fix::choice(title, [field.set(value)]))
}

pub(super) fn remove(field: &Field) -> Option<Fix> {
    let title = format!("Remove {}", words::lowered(&field.label()));
    field.written().map(|_| Fix::choice(title, [field.clear()]))
}
