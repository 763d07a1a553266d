//! Config entries. The CLI reads `config` by one set of rules and the engine by another, and a
//! project file must satisfy both (pulumi, sdk/go/common/workspace/project.go).

use stackform_model::{
    Fix, Severity,
    catalog::Class,
    config_keys, json,
    program::{Declaration, Field, Program, Role, Scope},
    spelling, words,
};
use stackform_yaml::Value;

use super::secrets::SECRET_LITERAL;
use crate::rules::fixes::use_value;
use crate::rules::{Report, Rule, declared};

pub(in crate::rules) const CONFIG: Rule = Rule {
    code: "pulumi/config",
    severity: Severity::Error,
    applies_to: &[],
    explanation: "In a project file a config entry has the type string, integer, boolean, array or \
        object, and a default of that type. Another package's key takes only a value.",
    failing: "config:\n  replicas: {type: integer, default: many}",
    passing: "config:\n  replicas: {type: integer, default: 3}",
    check: declared,
};

const PROJECT_TYPES: [&str; 5] = ["string", "integer", "boolean", "array", "object"];

pub(super) fn check(entry: &Field, report: &mut Report) {
    let declaration = entry.owner();
    let Some(config) = declaration.config() else { return };
    let program = entry.scope().program();
    let is_project_config = program.is_project_config(declaration);
    let (declared_type, default) = (entry.key("type"), entry.key("default"));

    if other_namespace(program, declaration).is_some() {
        return;
    }
    if program.own_key(&declaration.name).is_some() && config_keys::lacks_type(&declaration.value) {
        let message = "With the project's name before its key, an entry needs a type or a default.";
        let fix = config_keys::add_type(program, declaration)
            .map(|edit| Fix::choice("Give it a type", [edit]));
        report.under(&CONFIG, entry, message.to_owned()).fixes(fix);
    }
    if is_project_config {
        project_entry(entry, report);
    } else if declaration.path.starts_with(&program.section_path("configuration"))
        && declared_type.is_absent()
        && declaration.part("default").is_none()
    {
        let message =
            "Under configuration, an entry needs a type or a default, as in {type: String}.";
        report.under(&CONFIG, entry, message.to_owned());
    }
    if let Some(name) = config.declared_type {
        if config.declared_class().is_none() || is_project_config && !PROJECT_TYPES.contains(&name)
        {
            let message = format!(
                "Type must be {}, not {}.",
                words::join_or(PROJECT_TYPES),
                words::quoted(name)
            );
            let meant = spelling::closest(name, PROJECT_TYPES).or(match config.declared_class() {
                Some(Class::Number) => Some("integer"),
                Some(Class::Bool) => Some("boolean"),
                Some(Class::List) => Some("array"),
                _ => None,
            });
            let finding = report.under(&CONFIG, &declared_type, message);
            if let Some(meant) = meant {
                finding.fixes(use_value(&declared_type, meant));
            }
        } else if is_project_config && name == "array" && entry.key("items").is_absent() {
            let items = entry.key("items");
            report
                .under(&CONFIG, &items, "An array needs the type of its items.".to_owned())
                .choice(
                    "Make it an array of strings",
                    [items.set(Value::map([("type", "string")]))],
                );
        }
    }
    if let (Some(wanted), Some(value)) = (config.declared_class(), default.written())
        && !default.is_computed()
        && let Some(class) = Class::of(value)
    {
        let is_fraction = value.as_f64().is_some_and(|number| json::whole(number).is_none());
        if class != wanted {
            let message = format!(
                "Default must be {}, as the type says, not {}.",
                wanted.noun(),
                class.noun()
            );
            let fix = super::shapes::conversion(&default, value, wanted);
            // The CLI reads "3" and "true" as the type that is declared.
            let is_read = is_project_config
                && value.as_str().is_some()
                && fix.as_ref().is_some_and(|fix| fix.safe);
            let severity = if is_read { Severity::Warning } else { Severity::Error };
            report.under(&CONFIG, &default, message).fixes(fix).at_most(severity);
        } else if is_fraction && config.declared_type == Some("integer") {
            report.under(&CONFIG, &default, "Default must be a whole number.".to_owned());
        }
    }
    if config.secret && default.is_set() && !default.is_computed() {
        let message = "The default of a secret is plain text in this file. Remove it, and set \
            the value with pulumi config set --secret.";
        report
            .under(&SECRET_LITERAL, &default, message.to_owned())
            .choice("Remove the default", [default.unset()]);
    }
}

/// The namespace and the key, unless the entry is the project's own.
fn other_namespace<'a>(program: &Program, entry: &'a Declaration) -> Option<(&'a str, &'a str)> {
    entry.name.split_once(':').filter(|(namespace, _)| Some(*namespace) != program.name())
}

/// It runs on the whole document, since a fix rewrites references in any declaration.
pub(super) fn check_other_packages<'a>(scope: &'a Scope<'a>, report: &mut Report) {
    /// Each such fix takes a search of the design.
    const MAX_MOVES: usize = 100;
    let program = scope.program();
    let mut moves = 0;
    for entry in program.with_role(Role::Config).filter(|entry| !entry.is_inherited) {
        let Some((namespace, key)) = other_namespace(program, entry) else { continue };
        let is_declared = entry.part("type").is_some() || entry.part("default").is_some();
        if !is_declared || !program.is_project_config(entry) {
            continue;
        }
        let field = scope.whole(entry);
        let message = "Another package's key takes only a value, with no type or default.";
        let mut finding = report.under(&CONFIG, &field, message.to_owned());
        // A project that was renamed leaves its own keys behind like this.
        if let Some(project) = program.name()
            && moves < MAX_MOVES
            && program.catalog().platform_of(namespace).is_none()
            && program.named(key).is_none()
        {
            moves += 1;
            let name = format!("{project}:{key}");
            let mentions: Vec<_> = program.mentions_of(entry).collect();
            let edits = config_keys::rename(program, entry, &mentions, &name);
            finding = finding.choice(format!("Make it this project's, as {name}"), edits);
        }
        if let Some(value) = entry.config().and_then(|config| config.default) {
            let only_value = Value::map([("value", value.clone())]);
            finding.choice("Keep only the value", [field.set(only_value)]);
        }
    }
}

/// What the CLI's schema of a project file refuses.
fn project_entry(entry: &Field, report: &mut Report) {
    const KEYS: [&str; 6] = ["type", "items", "description", "secret", "default", "value"];
    let written = &entry.owner().value;
    if written.as_f64().is_some_and(|number| json::whole(number).is_none()) {
        let message = "A project file takes no fraction as a config value. Put it in quotes.";
        report
            .under(&CONFIG, entry, message.to_owned())
            .choice("Add quotes", [entry.set(words::plain(written))]);
    }
    for key in
        written.as_map().into_iter().flat_map(|map| map.keys()).filter(|key| !KEYS.contains(key))
    {
        let closest = spelling::suggestion(spelling::closest(key, KEYS));
        let message = format!(
            "A config entry has no {}.{closest} A value that is a map goes under default.",
            words::quoted(key)
        );
        report.at_path(&CONFIG, entry.path().key(key), message).on_key();
    }
    if entry.key("default").is_set() && entry.key("value").is_set() {
        let message = "A config entry takes a default or a value, not both. Remove one.";
        report.under(&CONFIG, &entry.key("value"), message.to_owned());
    }
}
