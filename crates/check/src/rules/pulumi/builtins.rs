//! The syntax of interpolations and of `fn::` calls.

use stackform_model::{
    Severity,
    catalog::Class,
    program::{Builtin, Declaration, Expr, Role, Scope, builtin_name, text},
    spelling, words,
};
use stackform_yaml::{Edit, Path, Value};

use super::{arguments, document, options, resource, shapes};
use crate::rules::{Report, Rule, declared};

pub(super) const INTERPOLATION: Rule = Rule {
    code: "pulumi/interpolation",
    severity: Severity::Error,
    applies_to: &[],
    explanation: "In any string ${ opens a reference, and Pulumi refuses one that is not closed \
        or not well formed. Write $${ for the two characters themselves.",
    failing: "variables:\n  script: echo ${HOME",
    passing: "variables:\n  script: echo $${HOME}",
    check: declared,
};

pub(super) const BUILTIN: Rule = Rule {
    code: "pulumi/builtin",
    severity: Severity::Error,
    applies_to: &[],
    explanation: "Pulumi refuses a builtin whose argument does not have the form that it takes.",
    failing: "variables:\n  zones: {fn::join: [a, b, c]}",
    passing: "variables:\n  zones: {fn::join: [\",\", [a, b, c]]}",
    check: declared,
};

pub(super) const UNKNOWN_BUILTIN: Rule = Rule {
    code: "pulumi/unknown-builtin",
    severity: Severity::Warning,
    applies_to: &[],
    explanation: "Pulumi passes an fn:: key that it does not know on to the provider as data.",
    failing: "variables:\n  encoded: {fn::toBase46: hello}",
    passing: "variables:\n  encoded: {fn::toBase64: hello}",
    check: declared,
};

/// The path is made only where there is something to report.
pub(super) fn check<'a>(
    scope: &'a Scope<'a>,
    owner: &Declaration,
    value: &Value,
    path: &dyn Fn() -> Path,
    report: &mut Report,
) {
    match value {
        Value::List(_) | Value::Map(_) => {
            let work = |report: &mut Report| {
                if !Expr::is_data(value) {
                    walk(scope, owner, value, path, report);
                }
            };
            report.step(scope, &|| (0, path()), &work);
        }
        _ if Expr::is_data(value) => {}
        _ => walk(scope, owner, value, path, report),
    }
}

fn walk<'a>(
    scope: &'a Scope<'a>,
    owner: &Declaration,
    value: &Value,
    path: &dyn Fn() -> Path,
    report: &mut Report,
) {
    match Expr::of(value) {
        Expr::Malformed(cause) => {
            let literal = text::escape(value.as_str().unwrap_or_default());
            report
                .at_path(&INTERPOLATION, path(), format!("Pulumi cannot read this: {cause}."))
                .choice("Make it plain text", [Edit::set(&path(), &*literal)]);
        }
        Expr::Call(call) => {
            let path = || path().key(call.key.clone());
            if call.key.strip_prefix("fn::") != Some(call.builtin.name()) {
                document::casing(value, &path(), &format!("fn::{}", call.builtin.name()), report);
            }
            arguments::check(scope, owner, call, &path, report);
        }
        Expr::Invoke(invoke) => {
            let path = path();
            if !invoke.is_short {
                document::casing(value, &path.key(invoke.key.clone()), "fn::invoke", report);
                let is_written_out = |given| match Expr::of(given) {
                    Expr::Map(map) => map.keys().all(|key| !Expr::of_string(key).is_computed()),
                    _ => false,
                };
                if invoke.body.is_null() {
                    let message = "fn::invoke needs a map with its function.".to_owned();
                    report.at_path(&BUILTIN, path.key(invoke.key.clone()), message).on_key();
                }
                if invoke.arguments().is_some_and(|given| !is_written_out(given)) {
                    let message = "Arguments must be written out, each by its name.".to_owned();
                    report.at_path(&BUILTIN, invoke.arguments_path(&path), message);
                }
            }
            if owner.role != Role::Lookup || path != owner.path {
                let lookup = owner.nested_lookup(path, value, scope.program().catalog());
                resource::check_lookup(scope, &lookup, report);
            }
        }
        Expr::Map(map) if map.len() == 1 => {
            if let Some((key, name)) = map.keys().find_map(|key| Some((key, builtin_name(key)?))) {
                unknown(name, path().key(key), report);
            }
        }
        Expr::Map(map) => {
            if let Some(key) = map.keys().find(|key| needs_own_map(key)) {
                let message = format!("{key} must be the only key of its map.");
                report.at_path(&BUILTIN, path().key(key), message).on_key();
            }
        }
        _ => {}
    }
    for (index, item) in value.as_list().unwrap_or_default().iter().enumerate() {
        check(scope, owner, item, &|| path().index(index), report);
    }
    for (key, child) in value.as_map().map(|map| map.entries()).unwrap_or_default() {
        let path = || path().key(key.clone());
        match Expr::of_string(key) {
            Expr::Malformed(cause) => {
                let message = format!("Pulumi cannot read this key: {cause}.");
                report.at_path(&INTERPOLATION, path(), message).on_key();
            }
            Expr::Reference(_) => computed_key(scope, owner, key, path(), report),
            _ => {}
        }
        check(scope, owner, child, &path, report);
    }
}

fn computed_key(scope: &Scope, owner: &Declaration, key: &str, path: Path, report: &mut Report) {
    let found = arguments::other_than(scope, &key.into(), &[Class::Text]);
    if let Some(noun) = found.filter(|_| options::is_run(owner, &path)) {
        let message = format!("A key must be text, but this gives {noun}.");
        report.at_path(&shapes::TYPE, path, message).on_key();
    }
}

/// Beside other keys, the other builtins are plain data.
fn needs_own_map(key: &str) -> bool {
    let Some(name) = builtin_name(key) else { return false };
    let mut assets =
        Builtin::ALL.iter().filter(|one| one.is_asset() && **one != Builtin::AssetArchive);
    assets.any(|asset| asset.name().eq_ignore_ascii_case(name))
}

fn unknown(name: &str, path: Path, report: &mut Report) {
    let closest =
        spelling::closest(name, Builtin::ALL.iter().map(|known| known.name()).chain(["invoke"]));
    let message = format!(
        "Pulumi has no builtin {}, and passes this on as data.{}",
        words::quoted(name),
        spelling::suggestion(closest)
    );
    let finding = report.at_path(&UNKNOWN_BUILTIN, path.clone(), message).on_key();
    if let Some(closest) = closest {
        finding
            .choice(format!("Use fn::{closest}"), [Edit::rename(&path, format!("fn::{closest}"))]);
    }
}
