//! What the targets that write a platform's own manifests share. Such a file has no references,
//! so each value must be one that the design itself fixes.

use stackform_yaml::Value;

use super::{Project, Refusal, Target};
use crate::{catalog::Shape, program::Field};

/// A document's own limit. References could otherwise nest values without end.
const MAX_DEPTH: usize = 128;

/// A field with its references worked out, its escapes read, its nulls left out, and numbers and
/// booleans as text where the schema has text. Config counts as its default. Each value that is
/// known only at deploy time is refused.
pub fn plain(field: &Field) -> Result<Value, Vec<Refusal>> {
    let mut refusals = Vec::new();
    let value = resolve(field, 0, &mut refusals);
    if refusals.is_empty() { Ok(value) } else { Err(super::distinct(refusals)) }
}

/// One file with these documents. `command` applies it.
pub fn project(
    target: Target,
    documents: &[Value],
    command: String,
    warnings: Vec<String>,
) -> Project {
    let text = documents.iter().map(Value::to_yaml).collect::<Vec<_>>().join("---\n");
    let main_file = target.main_file().to_owned();
    Project {
        files: [(main_file.clone(), text)].into(),
        main_file,
        commands: vec![command],
        warnings,
    }
}

fn resolve(field: &Field, depth: usize, refusals: &mut Vec<Refusal>) -> Value {
    let present = || field.children().into_iter().filter(|child| !child.is_absent());
    match field.value().filter(|_| depth < MAX_DEPTH) {
        None if field.is_absent() => Value::Null,
        None => {
            refuse(field, &field.expression().map(Value::to_flow).unwrap_or_default(), refusals)
        }
        Some(Value::List(_)) => {
            Value::list(present().map(|item| resolve(&item, depth + 1, refusals)))
        }
        Some(Value::Map(_)) => Value::map(present().map(|entry| match entry.key_text() {
            Some(key) => (key, resolve(&entry, depth + 1, refusals)),
            None => (String::new(), refuse(&entry, "This key", refusals)),
        })),
        Some(scalar) => match (field.shape(), field.coerced_text()) {
            (Shape::String, Some(text)) => text.into(),
            _ => scalar.as_f64().map_or_else(|| scalar.clone(), Value::from),
        },
    }
}

fn refuse(field: &Field, subject: &str, refusals: &mut Vec<Refusal>) -> Value {
    let reason = format!(
        "{subject} is known only at deploy time, and a manifest needs the value itself. Write it out, or export a Pulumi program."
    );
    refusals.push(Refusal::new(&field.written_path(), reason));
    Value::Null
}
