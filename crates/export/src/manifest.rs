//! What the targets that write a platform's own manifests share. Such a file has no references,
//! so each value must be one that the design itself fixes.

use stackform_model::{
    platform::ManifestFormat,
    program::{Field, Unresolved},
};
use stackform_yaml::Value;

use super::{Project, Refusal};

/// A field's value as [`Field::resolved`] gives it. Each part known only at deploy time is refused.
pub fn plain(field: &Field) -> Result<Value, Vec<Refusal>> {
    let refusal = |Unresolved { path, subject }| {
        let reason = format!(
            "{subject} is known only at deploy time, and a manifest needs the value itself. Write it out, or export a Pulumi program."
        );
        Refusal { path, reason }
    };
    field.resolved().map_err(|parts| super::distinct(parts.into_iter().map(refusal).collect()))
}

/// One file with these documents. `command` applies it.
pub fn project(
    format: &ManifestFormat,
    documents: &[Value],
    command: String,
    warnings: Vec<String>,
) -> Project {
    let text = documents.iter().map(Value::to_yaml).collect::<Vec<_>>().join("---\n");
    let main_file = format.file.to_owned();
    Project {
        files: [(main_file.clone(), text)].into(),
        main_file,
        commands: vec![command],
        warnings,
    }
}
