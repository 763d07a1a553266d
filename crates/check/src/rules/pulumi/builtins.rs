//! The syntax of interpolations and of `fn::` calls.

use stackform_model::{
    Severity,
    program::{Builtin, Call, Expr, builtin_name, text},
    spelling, words,
};
use stackform_yaml::{Edit, Path, Value};

use super::document;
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
            if invoke.arguments().is_some_and(|given| given.as_map().is_none() && !given.is_null())
            {
                let message = "Arguments must be written out, each by its name.".to_owned();
                report.at_path(&BUILTIN, invoke.arguments_path(&path()), message);
            }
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

fn argument(call: Call, path: Path, report: &mut Report) {
    use Builtin::*;
    let may_be =
        |value: &Value, fits: fn(&Value) -> bool| Expr::of(value).is_computed() || fits(value);
    let text: fn(&Value) -> bool = |value| value.as_str().is_some();
    let list: fn(&Value) -> bool = |value| value.as_list().is_some();
    let pair = |first, second| matches!(call.argument.as_list(), Some([a, b]) if may_be(a, first) && may_be(b, second));
    let items = |position: usize| {
        call.argument.as_list().and_then(|pair| pair.get(position)?.as_list()).unwrap_or_default()
    };
    let (is_right, form) = match call.builtin {
        Join => (
            pair(text, list) && items(1).iter().all(|item| may_be(item, text)),
            "a delimiter and a list of texts, as in [\",\", [a, b]]",
        ),
        Split => (pair(text, text), "a delimiter and a text, as in [\",\", \"a,b\"]"),
        Select => (
            pair(|value| position(value).is_some(), list) && !selects_past_the_end(call.argument),
            "a position in a list, counted from 0, and that list, as in [0, [a, b]]",
        ),
        FromBase64 => (may_be(call.argument, is_base64), "a text in base64"),
        Length => (
            !matches!(call.argument, Value::Null | Value::Bool(_) | Value::Number(_)),
            "a list, a map or a text",
        ),
        StackReference => (pair(text, text), "a stack and the name of one of its outputs"),
        ToBase64 | Sha1 | ReadFile | FileBase64 | FileBase64Sha256 | StringAsset | FileAsset
        | RemoteAsset | FileArchive | RemoteArchive => (may_be(call.argument, text), "a text"),
        AssetArchive => (
            call.argument
                .as_map()
                .is_some_and(|map| map.entries().iter().all(|(_, entry)| may_be(entry, |_| false))),
            "assets and archives by name",
        ),
        SingleOrNone => (
            may_be(call.argument, |value| value.as_list().is_some_and(|items| items.len() <= 1)),
            "a list of at most one item",
        ),
        ResourceName | ResourceType => {
            (may_be(call.argument, |_| false), "a resource, as in ${name}")
        }
        ToJson | Secret | Unsecret => return,
    };
    if !is_right {
        report.at_path(&BUILTIN, path, format!("fn::{} takes {form}.", call.builtin.name()));
    }
}

fn position(value: &Value) -> Option<usize> {
    usize::try_from(stackform_model::json::whole(value.as_f64()?)?).ok()
}

fn selects_past_the_end(argument: &Value) -> bool {
    matches!(argument.as_list(), Some([index, Value::List(items)]) if position(index) >= Some(items.len()))
}

fn is_base64(value: &Value) -> bool {
    value.as_str().map(|text| text.replace(['\r', '\n'], "")).is_some_and(|text| {
        let is_digit = |c: char| c.is_ascii_alphanumeric() || c == '+' || c == '/';
        text.len() % 4 == 0 && text.trim_end_matches('=').chars().all(is_digit)
    })
}
