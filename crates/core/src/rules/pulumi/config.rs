//! Config entries. The CLI reads `config` by one set of rules and the engine by another, and a
//! project file must satisfy both (pulumi, sdk/go/common/workspace/project.go).

use stackform_yaml::Value;

use super::secrets::SECRET_LITERAL;
use crate::{
    catalog::Class,
    json,
    program::{Field, part},
    rules::{Report, Rule, Severity, declared},
    words,
};

pub(super) const CONFIG: Rule = Rule {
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
    // Only a file with a runtime is read by the CLI too.
    let is_project_config = part(program.root(), "runtime").is_some()
        && declaration.path.starts_with(&program.section_path("config"));
    let namespace = declaration.name.split_once(':').map(|(namespace, _)| namespace);
    let (declared_type, default) = (entry.key("type"), entry.key("default"));

    if namespace.is_some() && namespace != program.name() {
        if is_project_config && (declared_type.is_set() || default.is_set()) {
            let message = "Another package's key takes only a value, with no type or default.";
            let finding = report.under(&CONFIG, entry, message.to_owned());
            if let Some(value) = config.default {
                finding.choice(
                    "Keep only the value",
                    [entry.set(Value::map([("value", value.clone())]))],
                );
            }
        }
        return;
    }
    if let Some(name) = config.declared_type {
        if config.declared_class().is_none() || is_project_config && !PROJECT_TYPES.contains(&name)
        {
            let message = format!(
                "Type must be {}, not {}.",
                words::either(PROJECT_TYPES),
                words::quoted(name)
            );
            let meant = words::closest(name, PROJECT_TYPES).or(match config.declared_class() {
                Some(Class::Number) => Some("integer"),
                Some(Class::Bool) => Some("boolean"),
                _ => None,
            });
            let finding = report.under(&CONFIG, &declared_type, message);
            if let Some(meant) = meant {
                finding.choice(format!("Use {meant}"), [declared_type.set(meant)]);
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
            report.under(&CONFIG, &default, message).fixes(fix);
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
