//! The syntax of interpolations and of `fn::` calls.

use stackform_yaml::{Edit, Path, Value};

use super::document;
use crate::{
    program::{Builtin, Call, Expr, builtin_name, text},
    rules::{Report, Rule, Severity, declared},
    words,
};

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
pub(super) fn check(value: &Value, path: &dyn Fn() -> Path, report: &mut Report) {
    match Expr::of(value) {
        Expr::Malformed(cause) => {
            let literal = text::escape(value.as_str().unwrap_or_default());
            report
                .at_path(&INTERPOLATION, path(), format!("Pulumi cannot read this: {cause}."))
                .choice("Make it plain text", [Edit::set(&path(), &*literal)]);
        }
        Expr::Call(call) => {
            let path = path().key(call.key.clone());
            document::casing(value, &path, &format!("fn::{}", call.builtin.name()), report);
            argument(call, path, report);
        }
        Expr::Invoke(invoke) if !invoke.is_short => {
            document::casing(value, &path().key(invoke.key.clone()), "fn::invoke", report);
        }
        Expr::Map(map) if map.len() == 1 => {
            if let Some((key, name)) = map.keys().find_map(|key| Some((key, builtin_name(key)?))) {
                unknown(name, path().key(key), report);
            }
        }
        _ => {}
    }
    for (index, item) in value.as_list().unwrap_or_default().iter().enumerate() {
        check(item, &|| path().index(index), report);
    }
    for (key, child) in value.as_map().map(|map| map.entries()).unwrap_or_default() {
        let path = || path().key(key.clone());
        if let Expr::Malformed(cause) = Expr::of_string(key) {
            report
                .at_path(&INTERPOLATION, path(), format!("Pulumi cannot read this key: {cause}."))
                .on_key();
        }
        check(child, &path, report);
    }
}

fn unknown(name: &str, path: Path, report: &mut Report) {
    let closest =
        words::closest(name, Builtin::ALL.iter().map(|known| known.name()).chain(["invoke"]));
    let message = format!(
        "Pulumi has no builtin {}, and passes this on as data.{}",
        words::quoted(name),
        words::suggestion(closest)
    );
    let finding = report.at_path(&UNKNOWN_BUILTIN, path.clone(), message).on_key();
    if let Some(closest) = closest {
        finding
            .choice(format!("Use fn::{closest}"), [Edit::rename(&path, format!("fn::{closest}"))]);
    }
}

fn argument(call: Call, path: Path, report: &mut Report) {
    use Builtin::*;
    let may_be =
        |value: &Value, fits: fn(&Value) -> bool| Expr::of(value).is_computed() || fits(value);
    let text: fn(&Value) -> bool = |value| value.as_str().is_some();
    let list: fn(&Value) -> bool = |value| value.as_list().is_some();
    let pair = |first, second| matches!(call.argument.as_list(), Some([a, b]) if may_be(a, first) && may_be(b, second));
    let (is_right, form) = match call.builtin {
        Join => (pair(text, list), "a delimiter and a list, as in [\",\", [a, b]]"),
        Split => (pair(text, text), "a delimiter and a text, as in [\",\", \"a,b\"]"),
        Select => (
            pair(|value| value.as_f64().is_some(), list),
            "a position and a list, as in [0, [a, b]]",
        ),
        StackReference => (pair(text, text), "a stack and the name of one of its outputs"),
        ToBase64 | FromBase64 | Sha1 | ReadFile | FileBase64 | FileBase64Sha256 | StringAsset
        | FileAsset | RemoteAsset | FileArchive | RemoteArchive => {
            (may_be(call.argument, text), "a text")
        }
        AssetArchive => (call.argument.as_map().is_some(), "assets and archives by name"),
        SingleOrNone => (may_be(call.argument, list), "a list"),
        ResourceName | ResourceType => {
            (may_be(call.argument, |_| false), "a resource, as in ${name}")
        }
        ToJson | Secret | Unsecret | Length => return,
    };
    if !is_right {
        report.at_path(&BUILTIN, path, format!("fn::{} takes {form}.", call.builtin.name()));
    }
}
