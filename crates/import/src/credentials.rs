//! Secrets that a source does not mark as such. Whatever an importer has made is scanned as any
//! design is, so no format, kind or field is left out.

use std::{collections::BTreeMap, sync::Arc};

use stackform_check::secrets::{Findings, Level, Literal, name_of, scanner};
use stackform_model::program::{Program, Reference, Retyped, Role};
use stackform_yaml::{Path, Segment, Value};

use super::Builder;

/// The config and the resources that an import adds.
pub(super) type Section = Vec<(Arc<str>, Value)>;

/// Whether all of a variable's value is a password, a token or a key.
pub fn is_whole_credential(name: &str, value: &str) -> bool {
    let spans = scanner::spans(scanner::meaning(name), value);
    spans.iter().any(|span| span.len() >= value.trim().len())
}

/// Puts secret config in the place of each secret that is left. Returns what the report is to say
/// of each path that it changed.
pub(super) fn conceal(builder: &mut Builder) -> Vec<(Path, String)> {
    let sections = [("config", &builder.config), ("resources", &builder.resources)];
    let root = Value::map(sections.map(|(name, entries)| (name, Value::map(entries.clone()))));
    let program = Program::read(&root, builder.catalog, None);
    let findings = Findings::all(&program, Level::Secret);
    let (mut changes, mut reasons) = (Changes::new(), Vec::new());
    for literal in findings.iter() {
        let owner = program.owner(&literal.path);
        if owner.role == Role::Config {
            let entry = Value::map([("type", Value::from("string")), ("secret", true.into())]);
            builder.ask_for_secret(&owner.name);
            changes.insert((owner.path.clone(), false), entry);
            continue;
        }
        let (written, reason) = concealed(builder, &root, &owner.name, literal);
        changes.insert((literal.path.clone(), literal.in_key), written.into());
        reasons.push((literal.path.clone(), reason));
    }
    for (name, section) in [("config", &mut builder.config), ("resources", &mut builder.resources)]
    {
        for (key, value) in section.iter_mut().filter(|_| !changes.is_empty()) {
            *value = changed(value, &Path::root().key(name).key(key.clone()), &changes);
        }
    }
    reasons
}

/// New values by path, and whether it is the key that changes.
type Changes = BTreeMap<(Path, bool), Value>;

fn concealed(
    builder: &mut Builder,
    root: &Value,
    owner: &str,
    literal: &Literal,
) -> (String, String) {
    let sketch = literal.sketch();
    let mut reason = match literal.is_whole() {
        true => "It is a secret, so its value is not copied.".to_owned(),
        false => "A password in it is not copied.".to_owned(),
    };
    let is_item = literal.path.last().and_then(Segment::as_index).is_some();
    let name = name_of(root, &literal.path).filter(|_| !is_item && !literal.in_key);
    let mut replacements = Vec::new();
    for (part, secret) in literal.parts.iter().zip(literal.texts()) {
        let words = match (name.unwrap_or_default(), part.label.as_str()) {
            ("", "") => "password".to_owned(),
            (name, label) if scanner::subject_of(label).is_empty() => format!("{name} {label}"),
            (_, label) => label.to_owned(),
        };
        let (key, step) =
            builder.named_secret(&format!("{owner} {words}"), Retyped::of(&secret).is_some());
        replacements.push((part.range.clone(), Some(Reference::to(&key))));
        if replacements.len() <= 20 {
            reason += &format!(" {step}");
        }
    }
    (sketch.replaced(replacements), reason)
}

fn changed(value: &Value, path: &Path, changes: &Changes) -> Value {
    let next = changes.range((path.clone(), false)..).next();
    match (value, next.filter(|((next, _), _)| next.starts_with(path))) {
        (_, None) => value.clone(),
        (_, Some(((next, false), new))) if next == path => new.clone(),
        (Value::List(items), _) => {
            let item = |(index, item)| changed(item, &path.index(index), changes);
            Value::list(items.iter().enumerate().map(item))
        }
        (Value::Map(map), _) => Value::map(map.entries().iter().map(|(key, inner)| {
            let path = path.key(key.clone());
            let renamed = changes.get(&(path.clone(), true)).and_then(Value::as_str);
            (renamed.map_or_else(|| key.clone(), Arc::from), changed(inner, &path, changes))
        })),
        _ => value.clone(),
    }
}
