//! Fixes of the commonest shapes. Each is `None` where it would have to overwrite a reference.

use stackform_yaml::{Edit, Value};

use crate::{
    program::{Field, text},
    rules::Fix,
    words,
};

pub(super) fn is_editable(field: &Field) -> bool {
    !field.is_computed() && !field.is_below_reference()
}

/// Writes values as they stand.
pub(super) fn change<'f, 'a: 'f>(
    title: impl Into<String>,
    values: impl IntoIterator<Item = (&'f Field<'a>, Value)>,
) -> Option<Fix> {
    let edits =
        values.into_iter().map(|(field, value)| is_editable(field).then(|| field.set(value)));
    Some(Fix::choice(title, edits.collect::<Option<Vec<Edit>>>()?))
}

pub(super) fn put(title: impl Into<String>, field: &Field, value: impl Into<Value>) -> Option<Fix> {
    change(title, [(field, value.into())])
}

pub(super) fn use_number(field: &Field, number: i64) -> Option<Fix> {
    put(format!("Use {number}"), field, number)
}

pub(super) fn use_text(field: &Field, literal: &str) -> Option<Fix> {
    put(format!("Use {literal}"), field, &*text::escape(literal))
}

pub(super) fn remove(field: &Field) -> Option<Fix> {
    field.written().map(|_| Fix::choice("Remove it", [field.clear()]))
}

/// Removes a field other than the one that the finding stands at, or one whose parent must stay.
pub(super) fn remove_only(field: &Field) -> Option<Fix> {
    let title = format!("Remove the {}", words::lowered(&field.label()));
    field.written().map(|_| Fix::choice(title, [field.unset()]))
}

/// For a fix that keeps the meaning.
pub(super) fn safely(fix: Option<Fix>) -> Option<Fix> {
    fix.map(|fix| Fix { safe: true, ..fix })
}
