//! Reads a service's `env_file` into its `environment`, and its `label_file` into its `labels`, as
//! compose-go's `WithServicesEnvironmentResolved` and `WithServicesLabelsResolved` do.

use std::sync::Arc;

use stackform_check::secrets::scanner::{self, Arguments};
use stackform_yaml::{IndexMap, IndexSet};

use super::{
    field::{Field, Shape},
    files::Files,
    interpolation::Lookup,
    merge::{last_of_each, set_values},
    text::{Piece, Text, Variable},
};
use crate::Refusal;

type Entries = Vec<(Arc<str>, Field)>;

/// A bare name under `environment` hands on the value that it has where Compose runs.
pub(super) fn fill_bare_names(service: &mut Field, lookup: Lookup) {
    let Some(environment) = service.entry_mut("environment") else { return };
    for (name, field) in environment.entries_mut() {
        if field.is_null()
            && let Some(value) = lookup(name)
        {
            field.shape = Shape::Scalar(value);
        }
    }
}

/// A file's values can use the project's variables, then the service's own, then earlier lines.
pub(super) fn read_env_files(
    service: &mut Field,
    files: &Files,
    project: Lookup,
) -> Result<(), Refusal> {
    let Some(list) = service.take("env_file") else { return Ok(()) };
    let own = values(service.entries_of("environment"));
    let mut earlier = IndexMap::default();
    let mut entries = Entries::new();
    for (item, path) in paths(&list) {
        let Some(file) = supplied(item, &path, "variables", files) else { continue };
        let inherited = |name: &str| project(name).or_else(|| files.budget.copy(own.get(name)?));
        let lookup = |name: &str| {
            let set = || files.budget.copy(own.get(name).or(earlier.get(name))?);
            project(name).or_else(|| Some(traceable(name, &set()?)))
        };
        let lines = if is_raw(item) {
            files.raw_environment(file)?
        } else {
            files.environment(file, &lookup, traceable)?
        };
        for (name, mut line) in lines {
            if line.is_null()
                && let Some(value) =
                    inherited(&name).or_else(|| files.budget.copy(earlier.get(&*name)?))
            {
                line.shape = Shape::Scalar(value);
            }
            if let Shape::Scalar(text) = &mut line.shape {
                let is_set_here = |name: &str| {
                    (own.contains_key(name) || earlier.contains_key(name))
                        && project(name).is_none()
                };
                *text = with_evident_secrets_written_out(&name, text, &is_set_here);
            }
            let name = Arc::<str>::from(name);
            earlier.extend(line.text().map(|value| (name.clone(), value.clone())));
            entries.push((name, line));
        }
    }
    put_beneath(service, "environment", entries);
    Ok(())
}

/// A file's values can use earlier labels, and no variable.
pub(super) fn read_label_files(service: &mut Field, files: &Files) -> Result<(), Refusal> {
    let Some(list) = service.take("label_file") else { return Ok(()) };
    let mut earlier = IndexMap::default();
    let mut entries = Entries::new();
    for (item, path) in paths(&list) {
        let Some(file) = supplied(item, &path, "labels", files) else { continue };
        let lookup = |name: &str| Some(traceable(name, &files.budget.copy(earlier.get(name)?)?));
        for (name, mut line) in files.environment(file, &lookup, traceable)? {
            let Some(value) = line.text() else {
                line.leave_out("Compose ignores a label with no = in this file.");
                continue;
            };
            let value = with_only_secrets_open(value);
            let name = Arc::<str>::from(name);
            earlier.insert(name.clone(), value.clone());
            line.shape = Shape::Scalar(value);
            entries.push((name, line));
        }
    }
    put_beneath(service, "labels", entries);
    Ok(())
}

/// A password stays a variable where another value uses it. Copied into `GREETING=$DB_PASSWORD` as
/// text, nothing would show that it is one.
fn traceable(name: &str, value: &Text) -> Text {
    let literal = value.known().filter(|_| value.variables().next().is_none());
    match literal {
        Some(literal) if is_secret(name, &literal) => Text::variable(name, Some(&literal)),
        _ => value.clone(),
    }
}

fn is_secret(name: &str, value: &str) -> bool {
    !value.is_empty() && scanner::is_secret(scanner::meaning(name), value)
}

/// Where its place shows a password, as in a URL, it is text like any other that the files hold.
/// That lets it become one secret with its server's.
fn with_evident_secrets_written_out(
    name: &str,
    text: &Text,
    is_set_here: &dyn Fn(&str) -> bool,
) -> Text {
    if text.variables().next().is_none() {
        return text.clone();
    }
    let sketch = text.sketch();
    let slots = scanner::slots(scanner::meaning(name), &sketch, Arguments::default());
    let evident: IndexSet<_> =
        scanner::literals(&slots, &sketch).into_iter().map(|slot| slot.range).collect();
    let mut written = Text::default();
    for (place, piece) in text.placed() {
        match piece {
            Piece::Variable(Variable { name, value: Some(value) })
                if evident.contains(&place) && is_set_here(name) =>
            {
                written.push_str(value);
            }
            other => written.push(other.clone()),
        }
    }
    written
}

fn with_only_secrets_open(text: &Text) -> Text {
    let mut written = Text::default();
    for piece in text.pieces() {
        match piece {
            Piece::Variable(Variable { value: None, .. }) => {}
            Piece::Variable(Variable { name, value: Some(value) }) if !is_secret(name, value) => {
                written.push_str(value);
            }
            other => written.push(other.clone()),
        }
    }
    written
}

fn is_raw(item: &Field) -> bool {
    let Some(format) = item.get("format") else { return false };
    let is_raw = format.fixed().as_deref() == Some("raw");
    if !is_raw {
        format.at.warn("Compose knows only the format raw. The file is read as a .env file is.");
    }
    is_raw
}

fn values(entries: &[(Arc<str>, Field)]) -> IndexMap<Arc<str>, Text> {
    let value = |(name, field): &(Arc<str>, Field)| Some((name.clone(), field.text()?.clone()));
    entries.iter().filter_map(value).collect()
}

/// A file that is named twice is read once, in its first place.
fn paths(list: &Field) -> Vec<(&Field, String)> {
    let mut paths = Vec::new();
    for item in list.items() {
        match item.get("path").unwrap_or(item).fixed() {
            Some(path) => paths.push((item, path)),
            None => item.drop_with_warning("Compose needs the path of a file here."),
        }
    }
    last_of_each(paths, |(_, path)| path.clone(), |(item, _)| item)
}

fn supplied(item: &Field, path: &str, content: &str, files: &Files) -> Option<usize> {
    if let Some(file) = files.find_in_project(path) {
        item.mark_used(format!("Its {content} are read from {}.", files.name(file)));
        return Some(file);
    }
    let reason = format!(
        "{path} was not supplied, so its {content} are missing. Import again with that file."
    );
    let is_optional = item.get("required").is_some_and(|required| !required.is_true());
    if is_optional {
        item.leave_out(reason);
    } else {
        item.drop_with_warning(reason);
    }
    None
}

/// Adds entries to one of the service's maps, whose own entries win.
fn put_beneath(service: &mut Field, key: &str, mut entries: Entries) {
    if entries.is_empty() {
        return;
    }
    entries.extend(service.entries_of(key).iter().cloned());
    let mut unique = Entries::new();
    set_values(&mut unique, entries);
    service.set_entries(key, unique);
}
