//! Config keys that are written `project:key`, which is how text config keeps its text.

use stackform_yaml::{Edit, Value};

use crate::{
    actions,
    catalog::Class,
    program::{Declaration, Mention, Part, Program, Role, part, text},
};

/// Declares an entry as `name`, and has these mentions of it say so.
pub(crate) fn rename(
    program: &Program,
    entry: &Declaration,
    mentions: &[&Mention],
    name: &str,
) -> Vec<Edit> {
    let is_entry = |root: &str| program.named(root).is_some_and(|found| found.path == entry.path);
    let new_root = |root: &str| is_entry(root).then(|| name.to_owned());
    let mut edits = repoint(program, mentions, &new_root);
    if !program.is_written(entry) {
        edits.push(actions::declare(program, "config", name, Value::map([("type", "string")])));
    } else if *entry.name != *name {
        edits.extend(add_type(program, entry));
        edits.push(Edit::rename(&entry.path, name));
    }
    edits
}

/// The engine reads a `project:key` entry itself, and needs its `type` or its `default` for that.
pub(crate) fn lacks_type(written: &Value) -> bool {
    part(written, "type").is_none() && part(written, "default").is_none()
}

pub(crate) fn add_type(program: &Program, entry: &Declaration) -> Option<Edit> {
    let written = program.root().at(&entry.path).filter(|written| lacks_type(written))?;
    let name = match entry.config()?.class() {
        None | Some(Class::Text) => "string",
        Some(Class::Number) => "integer",
        Some(Class::Bool) => "boolean",
        Some(_) => return None,
    };
    if written.as_map().is_some() {
        return Some(Edit::set(&entry.path.key("type"), name));
    }
    let parts = [("type", Value::from(name)), ("default", written.clone())];
    Some(Edit::set(&entry.path, Value::map(parts.into_iter().filter(|(_, one)| !one.is_null()))))
}

/// Takes the project's own keys along when its name changes.
pub(crate) fn follow_project_name(before: &Program, after: &Program) -> Vec<Edit> {
    let Some(project) = after.name().filter(|name| before.name() != Some(name)) else {
        return Vec::new();
    };
    let moved = |written: &str| Some(format!("{project}:{}", before.own_key(written)?));
    let mentions = after.declarations().iter().flat_map(|declaration| &declaration.mentions);
    let mentions: Vec<_> = mentions.filter(|one| moved(&one.reference.root).is_some()).collect();
    let mut edits = repoint(after, &mentions, &moved);
    for entry in after.with_role(Role::Config) {
        edits.extend(moved(&entry.name).map(|name| Edit::rename(&entry.path, name)));
    }
    edits
}

/// Rewrites the strings and keys that hold these mentions. `new_root` says which of their
/// references change, and to what.
pub(crate) fn repoint(
    program: &Program,
    mentions: &[&Mention],
    new_root: &dyn Fn(&str) -> Option<String>,
) -> Vec<Edit> {
    let rewritten = |written: &str| {
        let mut parts = text::parts(written).unwrap_or_default();
        for part in &mut parts {
            if let Part::Reference(reference) = part
                && let Some(root) = new_root(&reference.root)
            {
                reference.root = root;
            }
        }
        text::join(&parts)
    };
    let (mut edits, mut key_edits) = (Vec::new(), Vec::new());
    let places = mentions.chunk_by(|a, b| a.path == b.path && a.in_key == b.in_key);
    for mention in places.filter_map(<[_]>::first) {
        let Some(written) = mention.written(program) else { continue };
        match mention.in_key {
            true => key_edits.push(Edit::rename(&mention.path, rewritten(written))),
            false => edits.push(Edit::set(&mention.path, rewritten(written))),
        }
    }
    // Inner keys first, while the paths through the outer ones still hold.
    edits.extend(key_edits.into_iter().rev());
    edits
}
