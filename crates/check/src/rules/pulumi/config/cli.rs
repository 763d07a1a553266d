//! What the Pulumi CLI refuses in a project file's config (pulumi 3.277.0: project.json and
//! project.go in sdk/go/common/workspace, and pkg/workspace/config.go).

use stackform_model::{
    Fix, Severity,
    catalog::Class,
    json,
    program::{Declaration, Field, coerced},
    spelling, words,
};
use stackform_yaml::{Document, Edit, Value};

use super::{CONFIG, label};
use crate::rules::{
    Report,
    fixes::use_value,
    pulumi::{project::Form, shapes::conversion},
};

const TYPES: [&str; 5] = ["string", "integer", "boolean", "array", "object"];
const PARTS: [&str; 6] = ["type", "items", "description", "secret", "default", "value"];
const TEXTS_AND_FLAGS: Form = Form::Open(&[("description", Form::Text), ("secret", Form::Bool)]);

pub(super) fn is_part(key: &str) -> bool {
    PARTS.contains(&key)
}

pub(super) fn check(entry: &Field, is_own: bool, report: &mut Report) {
    let declaration = entry.owner();
    if let Some(problem) = key_problem(&declaration.name) {
        report.under(&CONFIG, entry, problem.to_owned()).on_key();
    }
    if declaration.value.as_map().is_none() {
        return bare_value(entry, report);
    }
    if !known_parts(entry, is_own, report) {
        return;
    }
    TEXTS_AND_FLAGS.check(&declaration.value, entry.path(), &CONFIG, report);
    if entry.key("default").is_set() && entry.key("value").is_set() {
        let message = "A config entry takes a default or a value, not both. Remove one.";
        report.under(&CONFIG, &entry.key("value"), message.to_owned());
    }
    let default = entry.scope().field(&declaration.value_path());
    if default.written().is_some_and(is_infinite) {
        report.under(&CONFIG, &default, "Config takes only finite numbers.".to_owned());
    }
    if type_and_items(entry, report) && is_own {
        let is_value = declaration.part("value").is_some();
        value_of_type(&default, &declaration.value, is_value, report);
    }
}

/// `ParseKey`, and `ParsePropertyPathStrict` on the key's last part.
fn key_problem(written: &str) -> Option<&'static str> {
    let (namespace, key) = written.rsplit_once(':').unwrap_or(("", written));
    let has_extra_colon = namespace.split_once(':').is_some_and(|(_, module)| module != "config");
    let is_subscript = |rest: &str| {
        let inside = rest.split_once(']').map(|(inside, _)| inside);
        inside.is_some_and(|one| one.starts_with('"') || one == "*" || one.parse::<i64>().is_ok())
    };
    let starts_with_index = key.starts_with('[') && !key.starts_with("[\"");
    let has_stray_dot = key.starts_with('.') || key.ends_with('.') || key.contains(".[");
    if has_extra_colon {
        Some("A config key can have one colon, as in package:key.")
    } else if key.is_empty() {
        Some("A config key cannot be empty.")
    } else if starts_with_index || has_stray_dot || !key.split('[').skip(1).all(is_subscript) {
        Some(
            "Pulumi reads dots and brackets in a config key as a path, and this is none. Rename it.",
        )
    } else {
        None
    }
}

fn bare_value(entry: &Field, report: &mut Report) {
    match &entry.owner().value {
        Value::Null => {
            let message = "A config entry needs a value, or a type, as in {type: string}.";
            let fix = entry.set(Value::map([("type", "string")]));
            let is_own = !entry.owner().name.contains(':');
            let fix = is_own.then(|| Fix::choice("Leave it to each stack", [fix]));
            report.under(&CONFIG, entry, message.to_owned()).fixes(fix);
        }
        Value::Number(number) if !is_integer(number.value(), number.spelling()) => {
            let message = "A project file takes no fraction as a bare config value. Write it as \
                {value: ...}, or put it in quotes.";
            let spelled_out = Value::map([("value", entry.owner().value.clone())]);
            let fix = number.value().is_finite().then(|| entry.set(spelled_out));
            report
                .under(&CONFIG, entry, message.to_owned())
                .choice("Add quotes", [entry.set(number.spelling())])
                .fixes(fix.map(|edit| Fix::choice("Keep it a number", [edit])));
        }
        _ => {}
    }
}

/// To Go, `3.0` and `1e3` are floats.
fn is_integer(value: f64, spelling: &str) -> bool {
    let is_hex = spelling.contains(['x', 'X']);
    json::whole(value).is_some() && (is_hex || !spelling.contains(['.', 'e', 'E']))
}

fn is_infinite(value: &Value) -> bool {
    match value {
        Value::List(items) => items.iter().any(is_infinite),
        Value::Map(map) => map.entries().iter().any(|(_, value)| is_infinite(value)),
        _ => value.as_f64().is_some_and(|number| !number.is_finite()),
    }
}

/// Whether the entry has no other keys.
fn known_parts(entry: &Field, is_own: bool, report: &mut Report) -> bool {
    let written = &entry.owner().value;
    let keys = || written.as_map().into_iter().flat_map(|map| map.keys());
    let is_data = keys().all(|key| !is_part(key) && spelling::closest(key, PARTS).is_none());
    if is_data && keys().next().is_some() {
        let part = if is_own { "default" } else { "value" };
        let message = format!("Pulumi reads this map as a declaration. Put it under \"{part}\".");
        let fix = entry.set(Value::map([(part, written.clone())]));
        report.under(&CONFIG, entry, message).choice(format!("Put it under {part}"), [fix]);
        return false;
    }
    for key in keys().filter(|key| !is_part(key)) {
        let closest = spelling::closest(key, PARTS);
        let message = format!(
            "A config entry has no {}.{} A value that is a map goes under default.",
            words::quoted(key),
            spelling::suggestion(closest)
        );
        let path = entry.path().key(key);
        let fix = closest.filter(|part| written.get(part).is_none());
        let fix = fix.map(|part| Fix::choice(format!("Use {part}"), [Edit::rename(&path, part)]));
        report.at_path(&CONFIG, path, message).on_key().fixes(fix);
    }
    keys().all(is_part)
}

/// Whether an entry, or its `items`, has a sound type.
fn type_and_items(level: &Field, report: &mut Report) -> bool {
    let written = level.written().unwrap_or(&Value::Null);
    let (ty, items) = (level.key("type"), level.key("items"));
    let is_items = *level.path() != level.owner().path;
    let strings = || Value::map([("type", "string")]);
    if is_items && written.get("type").is_none() {
        let meant = written.as_str().filter(|name| TYPES.contains(name) && *name != "array");
        let fix = level.set(Value::map([("type", meant.unwrap_or("string"))]));
        let message = "Items must give their type, as in {type: string}.".to_owned();
        report.under(&CONFIG, level, message).choice("Give them a type", [fix]);
        return false;
    }
    let name = written.get("type").map(|name| name.as_str().unwrap_or_default());
    if let Some(name) = name.filter(|name| !TYPES.contains(name)) {
        let message =
            format!("Type must be {}, not {}.", words::join_or(TYPES), words::quoted(name));
        report.under(&CONFIG, &ty, message).fixes(respelled(level, name));
        return false;
    }
    if written.get("items").is_some() {
        return type_and_items(&items, report);
    }
    if name == Some("array") {
        let message = "An array needs the type of its items.".to_owned();
        let fix = items.set(strings());
        report.under(&CONFIG, &items, message).choice("Make it an array of strings", [fix]);
    }
    name != Some("array")
}

/// The fix that writes a type of the engine's, or a misspelt one, as the CLI has it.
fn respelled(level: &Field, name: &str) -> Option<Fix> {
    let has_fraction = ["default", "value"].iter().any(|key| {
        level.key(key).written().and_then(Value::as_f64).is_some_and(|it| it.fract() != 0.0)
    });
    let single = |name: &str| match name {
        "number" if has_fraction => None,
        "number" | "int" => Some("integer"),
        "bool" => Some("boolean"),
        "list" => Some("array"),
        "map" => Some("object"),
        _ => spelling::closest(name, TYPES),
    };
    let (name, ty) = (name.to_ascii_lowercase(), level.key("type"));
    let Some(item) = name.strip_prefix("list<").and_then(|rest| rest.strip_suffix('>')) else {
        return use_value(&ty, single(&name)?);
    };
    let items = Value::map([("type", single(item.trim())?)]);
    Some(Fix::choice("Use array", [ty.set("array"), level.key("items").set(items)]))
}

/// `ValidateConfigValue`. A scalar under `value` is judged only once it has become text.
fn value_of_type(value: &Field, level: &Value, is_text_by_now: bool, report: &mut Report) {
    let (Some(written), Some(ty)) = (value.written(), level.get("type").and_then(Value::as_str))
    else {
        return;
    };
    let is_top = *value.path() == value.owner().value_path();
    if is_top && written.is_null() {
        return;
    }
    let wanted = match ty {
        "string" => Class::Text,
        "integer" => Class::Number,
        "boolean" => Class::Bool,
        "object" => Class::Map,
        _ => Class::List,
    };
    let subject = if is_top { label(value) } else { "Each item" };
    let is_fraction = written.as_f64().is_some_and(|number| number.fract() != 0.0);
    let class = Class::of(written);
    if class != Some(wanted) {
        let is_read = match (wanted, written.as_str()) {
            (Class::Number, Some(text)) => text.parse::<i64>().is_ok(),
            (Class::Bool, Some(text)) => text.parse::<bool>().is_ok(),
            (Class::Text, _) => is_text_by_now && !is_fraction && coerced(written).is_some(),
            _ => false,
        };
        let found = class.map_or("empty", Class::noun);
        let message =
            format!("{subject} must be {}, as the type says, not {found}.", wanted.noun());
        let severity = if is_read { Severity::Warning } else { Severity::Error };
        let fix = conversion(value, written, wanted);
        report.under(&CONFIG, value, message).fixes(fix).at_most(severity);
    } else if is_fraction {
        report.under(&CONFIG, value, format!("{subject} must be a whole number."));
    } else if let (Class::List, Some(items)) = (wanted, level.get("items")) {
        value.children().iter().for_each(|item| value_of_type(item, items, false, report));
    }
}

/// Unlike the engine, the CLI reads `2026-01-31` with no quotes as a point in time.
pub(super) fn check_date(entry: &Declaration, document: &Document, report: &mut Report) {
    let Some(config) = entry.config() else { return };
    let Some(text) = config.default.and_then(Value::as_str) else { return };
    let path = entry.value_path();
    let spelling =
        || document.span(&path).and_then(|span| document.text().get(span.start..span.end));
    if !stackform_model::stack::is_date(text)
        || spelling() != Some(text)
        || document.tag(&path).is_some()
    {
        return;
    }
    let is_refused =
        path == entry.path || config.declared_type.is_some() && entry.part("value").is_none();
    let message =
        "With no quotes, Pulumi reads this as a point in time, not as text. Put it in quotes.";
    let severity = if is_refused { Severity::Error } else { Severity::Warning };
    report.at_path(&CONFIG, path, message.to_owned()).at_most(severity);
}
