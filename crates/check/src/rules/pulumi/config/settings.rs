//! Config that belongs to another package, or to Pulumi itself.

use stackform_model::{
    Severity,
    catalog::package_of,
    command_line, config_keys,
    program::{Declaration, Field, Program, Provider, Role, Scope},
    words,
};
use stackform_yaml::{Edit, Path, Value};

use super::CONFIG;
use crate::rules::{
    Report,
    pulumi::project::Form::{self, *},
};

/// From pulumi 3.277.0, pkg/cmd/pulumi/autonaming/config.go.
const MODE: (&str, Form) = ("mode", Optional(&OneOf(&["default", "verbatim", "disabled"])));
const PATTERN: (&str, Form) = ("pattern", Optional(&Text));
const ENFORCE: (&str, Form) = ("enforce", Optional(&Bool));
const NAMING: Form = Closed(&[MODE, PATTERN, ENFORCE]);
const PROVIDER_NAMING: Form =
    Closed(&[MODE, PATTERN, ENFORCE, ("resources", Optional(&Map(&NAMING)))]);
const AUTONAMING: Form =
    Closed(&[MODE, PATTERN, ENFORCE, ("providers", Optional(&Map(&PROVIDER_NAMING)))]);

/// The namespace and the key, unless the entry is the project's own.
pub(super) fn other_namespace<'a>(
    program: &Program,
    entry: &'a Declaration,
) -> Option<(&'a str, &'a str)> {
    entry.name.split_once(':').filter(|(namespace, _)| Some(*namespace) != program.name())
}

/// It runs on the whole document, since a fix rewrites references in any declaration.
pub(in crate::rules) fn check<'a>(scope: &'a Scope<'a>, report: &mut Report) {
    /// Each such fix takes a search of the design.
    const MAX_MOVES: usize = 100;
    let program = scope.program();
    let mut moves = 0;
    pulumi_settings(scope, report);
    for entry in program.with_role(Role::Config).filter(|entry| !entry.is_inherited) {
        let Some((namespace, key)) = other_namespace(program, entry) else { continue };
        if !entry.is_project_config {
            continue;
        }
        let field = scope.whole(entry);
        if entry.part("type").is_none() && entry.part("default").is_none() {
            needs_value(&field, report);
            continue;
        }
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

fn needs_value(field: &Field, report: &mut Report) {
    let entry = field.owner();
    // A map that is the value itself is reported by its keys.
    let is_declaration =
        entry.value.as_map().is_some_and(|map| map.keys().all(super::cli::is_part));
    if is_declaration && entry.part("value").is_none() {
        let is_secret = entry.config().is_some_and(|config| config.secret);
        let message = format!(
            "Another package's key needs a value here. To leave it to each stack, remove it and run: {}",
            command_line::config_command(&entry.name, is_secret)
        );
        report.under(&CONFIG, field, message).choice("Remove it", [remove(field)]);
    }
}

/// An empty `config` is refused too.
fn remove(entry: &Field) -> Edit {
    let section = entry.path().parent().unwrap_or_default();
    let entries = entry.scope().program().root().at(&section).and_then(Value::as_map);
    Edit::unset(if entries.is_some_and(|all| all.len() == 1) { &section } else { entry.path() })
}

fn pulumi_settings<'a>(scope: &'a Scope<'a>, report: &mut Report) {
    let setting = |key| {
        let entry = scope.program().named(key).filter(|entry| entry.is_project_config)?;
        Some((entry, entry.config()?.default?))
    };
    let own = |key| setting(key).filter(|(entry, _)| !entry.is_inherited);
    if let Some((entry, naming)) = own("pulumi:autonaming") {
        AUTONAMING.check(naming, &entry.value_path(), &CONFIG, report);
        naming_level(naming, &entry.value_path(), report);
    }
    if let Some((entry, tags)) = own("pulumi:tags") {
        let is_text = |(_, tag): &(_, Value)| tag.as_str().is_some();
        if !tags.as_map().is_some_and(|tags| tags.entries().iter().all(is_text)) {
            let message = "Pulumi sets the stack's tags only from a map of text.".to_owned();
            report.at_path(&CONFIG, entry.value_path(), message).at_most(Severity::Warning);
        }
    }
    if let Some((entry, packages)) = setting("pulumi:disable-default-providers") {
        disabled_providers(scope, entry, packages, report);
    }
}

fn naming_level(naming: &Value, path: &Path, report: &mut Report) {
    let has = |level: &Value, key| level.get(key).is_some_and(|value| !value.is_null());
    let holder = path.segments().iter().nth_back(1).and_then(|segment| segment.as_key());
    let message = match (has(naming, "mode"), has(naming, "pattern"), has(naming, "enforce")) {
        (true, true, _) | (true, _, true) => "Give either a mode or a pattern, not both.",
        (false, false, true) => "Give the pattern that is to be enforced.",
        (false, false, false) if holder == Some("resources") => "Give it a mode or a pattern.",
        _ => "",
    };
    if !message.is_empty() {
        report.at_path(&CONFIG, path.clone(), message.to_owned());
    }
    for key in ["providers", "resources"] {
        let levels = naming.get(key).and_then(Value::as_map).map(|map| map.entries());
        for (name, level) in levels.unwrap_or_default() {
            naming_level(level, &path.key(key).key(name.clone()), report);
        }
    }
}

/// From pulumi 3.277.0, `shouldDenyRequest` in pkg/resource/deploy/default_providers.go.
fn disabled_providers<'a>(
    scope: &'a Scope<'a>,
    entry: &Declaration,
    packages: &Value,
    report: &mut Report,
) {
    let names = packages.as_list().unwrap_or_default().iter().filter_map(Value::as_str);
    let disabled: stackform_yaml::IndexSet<_> = names.map(str::trim).collect();
    for resource in scope.program().with_role(Role::Resource) {
        let Some(package) = resource.token.as_deref().map(package_of) else { continue };
        let is_disabled =
            package != "pulumi" && (disabled.contains(package) || disabled.contains("*"));
        // A parent may hand down a provider that the design does not settle.
        let has_parent = resource.part("options").is_some_and(|all| all.get("parent").is_some());
        if is_disabled
            && !has_parent
            && matches!(scope.inputs(resource).provider(), Provider::Implicit)
        {
            let message = format!(
                "{} turns off the default provider of {package}. Give {} a provider in its options.",
                entry.name,
                words::quoted(&resource.name)
            );
            report.at_path(&CONFIG, resource.path.clone(), message).on_key();
        }
    }
}
