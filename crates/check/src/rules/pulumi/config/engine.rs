//! What the YAML engine refuses in config (pulumi-yaml 1.36.0: `ConfigParamDecl` in ast/template.go,
//! config/config.go, and `registerConfig` in run.go).

use stackform_model::{
    Fix, Severity,
    catalog::Class,
    config_keys, json,
    program::{Builtin, Declaration, Expr, Field, Role, Scope, is_path, part, part_path},
    spelling, words,
};
use stackform_yaml::{Edit, Path, Value};

use super::CONFIG;
use crate::rules::{
    Report,
    fixes::use_value,
    pulumi::{
        builtins,
        project::{Form, plain_text},
        shapes::conversion,
    },
};

const TYPES: [&str; 5] = ["String", "Number", "Integer", "Boolean", "Object"];

#[derive(Clone, Copy, PartialEq)]
struct Type {
    /// How many lists are around it.
    lists: usize,
    class: Class,
    is_whole: bool,
}

impl Type {
    fn named(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        let (mut inner, mut lists) = (name.as_str(), 0);
        while let Some(item) = inner.strip_prefix("list<").and_then(|rest| rest.strip_suffix('>')) {
            (inner, lists) = (item.trim(), lists + 1);
        }
        let class = match inner {
            "string" => Class::Text,
            "number" | "int" | "integer" => Class::Number,
            "bool" | "boolean" => Class::Bool,
            "object" => Class::Map,
            _ => return None,
        };
        Some(Self { lists, class, is_whole: inner.starts_with("int") })
    }
}

/// The engine parses every entry, even one whose value the CLI hands it.
pub(super) fn check_syntax(entry: &Field, report: &mut Report) {
    let declaration = entry.owner();
    let reported = report.diagnostics.len();
    match &declaration.value {
        Value::Map(_) => parts(entry, &declaration.value, entry.path(), report),
        bare => builtins::check(entry.scope(), declaration, bare, &|| entry.path().clone(), report),
    }
    if declaration.is_verbatim() {
        let found = report.diagnostics.split_off(reported);
        for mut refusal in found.into_iter().filter(|one| one.severity == Severity::Error) {
            // An escape would be deployed as it is written.
            refusal.fixes.clear();
            refusal.message += " Such a value can only be set in a stack, with pulumi config set.";
            report.diagnostics.push(refusal);
        }
    }
}

fn parts(whole: &Field, entry: &Value, path: &Path, report: &mut Report) {
    Form::Open(&[]).check(entry, path, &CONFIG, report);
    for key in ["type", "name", "secret", "default", "value", "items"] {
        let Some(value) = part(entry, key) else { continue };
        let path = part_path(entry, path, key);
        match key {
            "type" | "name" => plain_text(value, &path, &CONFIG, report),
            "secret" => Form::Bool.check(value, &path, &CONFIG, report),
            "items" => parts(whole, value, &path, report),
            _ => builtins::check(whole.scope(), whole.owner(), value, &|| path.clone(), report),
        }
    }
}

/// The engine reads an entry itself unless it is handed a value under that very key.
pub(super) fn check_reading(entry: &Field, report: &mut Report) {
    let (declaration, program) = (entry.owner(), entry.scope().program());
    let name = &*declaration.name;
    let is_always_read = program.own_key(name).is_some()
        || name.matches(':').count() > 1
        || declaration.is_project_config && is_path(name);
    let is_hidden = entry.scope().named(name).is_some_and(|first| first.path != declaration.path);
    if is_hidden || declaration.is_project_config && !is_always_read {
        return;
    }
    // With nothing to fall back on, each stack sets it, and the engine then skips the entry.
    let has_value = declaration.config().is_some_and(|config| config.default.is_some());
    let severity = if is_always_read || has_value { Severity::Error } else { Severity::Warning };
    let reported = report.diagnostics.len();
    reading(entry, is_always_read, report);
    for found in report.diagnostics.iter_mut().skip(reported) {
        found.severity = found.severity.max(severity);
    }
}

fn reading(entry: &Field, is_always_read: bool, report: &mut Report) {
    let declaration = entry.owner();
    let (type_field, default) = (entry.key("type"), entry.key("default"));
    if config_keys::lacks_type(&declaration.value) {
        return lacks_type(entry, report);
    }
    let name = declaration.part("type").and_then(Value::as_str);
    let ty = name.and_then(Type::named);
    if let (Some(name), None) = (name, ty) {
        return unknown_type(entry, name, report);
    }
    if let Some(written) = part(&declaration.value, "default") {
        references(entry, written, report);
        return default_of_type(&default, written, ty, report);
    }
    if declaration.part("value").is_some() && !declaration.is_verbatim() {
        let value = entry.key("value");
        let message = "Pulumi reads \"value\" only in a project file's config. Use \"default\".";
        let fix = Edit::rename(value.path(), "default");
        report.under(&CONFIG, &value, message.to_owned()).on_key().choice("Use default", [fix]);
    } else if is_always_read && ty.is_some_and(|ty| ty.lists > 1 || ty.lists == 1 && ty.is_whole) {
        let message = "Pulumi YAML fails on this type. Use List<Number>, or Object.".to_owned();
        report.under(&CONFIG, &type_field, message);
    }
}

fn lacks_type(entry: &Field, report: &mut Report) {
    let (declaration, program) = (entry.owner(), entry.scope().program());
    let (message, fix) = if program.own_key(&declaration.name).is_some() {
        let fix = config_keys::add_type(program, declaration);
        let message = "With the project's name before its key, an entry needs a type or a default.";
        (message, fix.map(|edit| Fix::choice("Give it a type", [edit])))
    } else if declaration.is_project_config {
        (
            "Pulumi YAML does not find a value under a key with a dot, a bracket or two colons. Rename it.",
            None,
        )
    } else {
        let value = declaration.config().and_then(|config| config.default);
        let edit = value.map(|value| match declaration.value.as_map() {
            Some(_) => Edit::rename(&declaration.value_path(), "default"),
            None => entry.set(Value::map([("default", value.clone())])),
        });
        let message = "Outside a project file's config, an entry needs a type or a default, as in \
            {type: String}.";
        (message, edit.map(|edit| Fix::choice("Make it the default", [edit])))
    };
    report.under(&CONFIG, entry, message.to_owned()).fixes(fix);
}

fn unknown_type(entry: &Field, name: &str, report: &mut Report) {
    let ty = entry.key("type");
    if entry.owner().is_project_config {
        let message = "Pulumi YAML takes no array under such a key. Use a plain name for it.";
        report.under(&CONFIG, &ty, message.to_owned());
        return;
    }
    let message = format!(
        "Type must be {}, or a list such as List<String>, not {}.",
        words::join_or(TYPES),
        words::quoted(name)
    );
    let item = entry.owner().part("items").and_then(|items| part(items, "type")?.as_str());
    let meant = match (name, item) {
        ("array", Some("integer")) => Some("List<Number>".to_owned()),
        ("array", item) => Some(format!("List<{}>", item.unwrap_or("String"))),
        // Both readers take these in lower case.
        _ => spelling::closest(name, ["string", "integer", "boolean", "object"]).map(str::to_owned),
    };
    let meant = meant.filter(|meant| Type::named(meant).is_some());
    report.under(&CONFIG, &ty, message).fixes(meant.and_then(|meant| use_value(&ty, meant)));
}

/// Config is worked out first, in its order, so a default can use only config that is there by then.
fn references(entry: &Field, written: &Value, report: &mut Report) {
    let (declaration, scope) = (entry.owner(), entry.scope());
    let mut roots = Vec::new();
    collect_roots(written, &mut roots);
    let default = entry.key("default");
    for root in roots.iter().filter(|root| *root != "pulumi" && !scope.is_unread(root)) {
        let name = words::quoted(root);
        match scope.named(root) {
            Some(target) if is_ready(scope, target, declaration) => {}
            Some(target) if target.path == declaration.path => {}
            Some(_) => {
                let message =
                    format!("A default can use only config above it, and {name} is none.");
                report.at_path(&CONFIG, default.path().clone(), message);
            }
            None if declaration.is_verbatim() => {
                let message = format!("Under this key, Pulumi fails unless the stack sets {name}.");
                report.at_path(&CONFIG, default.path().clone(), message).at_most(Severity::Warning);
            }
            None => {}
        }
    }
}

fn collect_roots(value: &Value, roots: &mut Vec<String>) {
    match value {
        Value::List(items) => items.iter().for_each(|item| collect_roots(item, roots)),
        Value::Map(map) => map.entries().iter().for_each(|(_, one)| collect_roots(one, roots)),
        _ => roots.extend(Expr::of(value).references().into_iter().map(|one| one.root)),
    }
}

fn is_ready(scope: &Scope, target: &Declaration, user: &Declaration) -> bool {
    // All of `config` comes before `configuration`.
    let rank = |entry: &Declaration| {
        let section = entry.path.segments().first()?.as_key()?;
        let position = scope.names().root().get(section)?.as_map()?.position(&entry.name)?;
        Some((section.eq_ignore_ascii_case("configuration"), position))
    };
    let is_set_by_stack = target.config().is_some_and(|config| config.default.is_none());
    target.role == Role::Config
        && (target.is_verbatim() || is_set_by_stack || rank(target) < rank(user))
}

fn default_of_type(default: &Field, written: &Value, ty: Option<Type>, report: &mut Report) {
    let scope = default.scope();
    let items = written.as_list().unwrap_or_default();
    let classes: Vec<_> = items.iter().filter_map(|item| scope.class_of(item)).collect();
    let problem = match Expr::of(written) {
        Expr::Null => "Default cannot be empty. Remove it, or give it a value.",
        Expr::Call(call) if call.builtin == Builtin::Secret => {
            "A default cannot be a secret. Declare the entry with secret: true."
        }
        Expr::List([]) => "Pulumi YAML takes no empty list as this default. Remove it.",
        _ if items.iter().any(Value::is_null)
            || classes.iter().any(|class| Some(class) != classes.first())
            || matches!(classes.first(), Some(Class::List | Class::Map)) =>
        {
            "Here a list must hold only text, only numbers, or only true and false."
        }
        _ => "",
    };
    if !problem.is_empty() {
        report.at_path(&CONFIG, default.path().clone(), problem.to_owned());
        return;
    }
    // It compares the default with no type that it cannot read.
    let Some(ty) = ty.filter(|ty| ty.lists < 2) else { return };
    let Some(class) = scope.class_of(written) else { return };
    let wanted = if ty.lists == 1 { Class::List } else { ty.class };
    let is_fraction = written.as_f64().is_some_and(|number| json::whole(number).is_none());
    let (message, fix) = match classes.first() {
        _ if class != wanted => (
            format!("Default must be {}, as the type says, not {}.", wanted.noun(), class.noun()),
            conversion(default, written, wanted).filter(|_| !default.is_computed()),
        ),
        Some(item) if *item != ty.class => {
            let (wanted, found) = (ty.class.noun(), item.noun());
            (format!("Each item must be {wanted}, as the type says, not {found}."), None)
        }
        Some(_) if ty.is_whole => (
            "Pulumi YAML takes no default for a list of integers. Use List<Number>.".to_owned(),
            use_value(&default.parent().key("type"), "List<Number>"),
        ),
        _ if ty.is_whole && is_fraction => ("Default must be a whole number.".to_owned(), None),
        _ => return,
    };
    report.at_path(&CONFIG, default.path().clone(), message).fixes(fix);
}
