//! A field's whole value, with no reference left in it.

use stackform_yaml::{Path, Value};

use super::Field;
use crate::catalog::Shape;

/// A document's own limit. References could otherwise nest values without end.
const MAX_DEPTH: usize = 128;

/// A part of a value that is known only at deploy time.
pub struct Unresolved {
    pub path: Path,
    /// What a sentence calls it.
    pub subject: String,
}

impl Field<'_> {
    /// With its references worked out, its escapes read, its nulls left out, and numbers and
    /// booleans as text where the schema has text. Config counts as its default.
    pub fn resolved(&self) -> Result<Value, Vec<Unresolved>> {
        let mut unresolved = Vec::new();
        let value = resolve(self, 0, &mut unresolved);
        if unresolved.is_empty() { Ok(value) } else { Err(unresolved) }
    }
}

fn resolve(field: &Field, depth: usize, unresolved: &mut Vec<Unresolved>) -> Value {
    let present = || field.children().into_iter().filter(|child| !child.is_absent());
    match field.value().filter(|_| depth < MAX_DEPTH) {
        None if field.is_absent() => Value::Null,
        None => {
            give_up(field, &field.expression().map(Value::to_flow).unwrap_or_default(), unresolved)
        }
        Some(Value::List(_)) => {
            Value::list(present().map(|item| resolve(&item, depth + 1, unresolved)))
        }
        Some(Value::Map(_)) => Value::map(present().map(|entry| match entry.key_text() {
            Some(key) => (key, resolve(&entry, depth + 1, unresolved)),
            None => (String::new(), give_up(&entry, "This key", unresolved)),
        })),
        Some(scalar) => match (field.shape(), field.coerced_text()) {
            (Shape::String, Some(text)) => text.into(),
            _ => scalar.as_f64().map_or_else(|| scalar.clone(), Value::from),
        },
    }
}

fn give_up(field: &Field, subject: &str, unresolved: &mut Vec<Unresolved>) -> Value {
    unresolved.push(Unresolved { path: field.written_path(), subject: subject.to_owned() });
    Value::Null
}
