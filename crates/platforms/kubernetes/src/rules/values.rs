//! Values that Pulumi's type check lets through and the server cannot decode.

use stackform_check::rules::{Report, Rule};
use stackform_model::{
    Fix,
    catalog::{Class, Shape},
    program::Field,
    words,
};
use stackform_yaml::Value;

use super::{EVERY_KIND, error_on};
use crate::{
    places::{key_above, walk_to},
    quantity,
};

pub(super) const RULES: &[Rule] = &[
    Rule {
        code: "k8s/string-type",
        explanation: "Pulumi hands a number or a boolean on as it is, and the server refuses one \
            where text belongs. Amounts such as a CPU request may be numbers.",
        failing: in_container!("env: [{name: PORT, value: 8080}]"),
        passing: in_container!("env: [{name: PORT, value: \"8080\"}]"),
        check: |inputs, report| walk_to(inputs, &is_number_or_flag, &mut |it| text(it, report)),
        ..error_on(EVERY_KIND)
    },
    Rule {
        code: "k8s/integer",
        explanation: "The server refuses a fraction where a whole number belongs, and keeps most \
            numbers in 32 bits.",
        failing: "spec.replicas: 2.5",
        passing: "spec.replicas: 2",
        check: |inputs, report| walk_to(inputs, &is_number_or_flag, &mut |it| integer(it, report)),
        ..error_on(EVERY_KIND)
    },
];

fn is_number_or_flag(_: &str, value: &Value) -> bool {
    matches!(value, Value::Number(_) | Value::Bool(_))
}

/// The schema calls these text.
pub(super) fn is_quantity(field: &Field) -> bool {
    let (key, holder) = (key_above(field, 0), key_above(field, 1));
    matches!(field.shape(), Shape::String)
        && match field.property() {
            Some(_) => {
                ["sizeLimit", "divisor", "averageValue", "tolerance"].contains(&key)
                    || (holder, key) == ("target", "value")
            }
            None => [
                "requests",
                "limits",
                "overhead",
                "capacity",
                "allocatedResources",
                "hard",
                "min",
                "max",
                "default",
                "defaultRequest",
                "maxLimitRequestRatio",
            ]
            .contains(&holder),
        }
}

fn takes(field: &Field, class: Class) -> bool {
    match field.shape() {
        union @ Shape::Union(..) => union.members().iter().any(|one| one.class() == Some(class)),
        shape => shape.class() == Some(class),
    }
}

pub(super) fn text(field: &Field, report: &mut Report) {
    // Pulumi overwrites a constant, such as an object's kind.
    if !takes(field, Class::Text) || field.property().is_some_and(|own| own.constant.is_some()) {
        return;
    }
    let Some(written) = field.expression() else { return };
    let class = match field.scope().class_of(written) {
        Some(Class::Number) if !takes(field, Class::Number) && !is_quantity(field) => Class::Number,
        Some(Class::Bool) => Class::Bool,
        _ => return,
    };
    let (label, noun) = (field.label(), class.noun());
    if field.is_computed() {
        let advice = "Make it text there, or wrap it in fn::toJSON";
        report.at(field, format!("{label} must be text, but this gives {noun}. {advice}."));
    } else {
        report
            .at(field, format!("{label} must be text, not {noun}. Put it in quotes."))
            .safe("Add quotes", [field.set(words::plain(written))]);
    }
}

/// The fields of 64 bits. All others have 32.
const WIDE: [&str; 12] = [
    "activeDeadlineSeconds",
    "deletionGracePeriodSeconds",
    "expirationSeconds",
    "fsGroup",
    "generation",
    "runAsGroup",
    "runAsUser",
    "seconds",
    "startingDeadlineSeconds",
    "supplementalGroups",
    "terminationGracePeriodSeconds",
    "tolerationSeconds",
];

fn integer(field: &Field, report: &mut Report) {
    let Some(number) = field.number().filter(|_| takes(field, Class::Number)) else { return };
    let name = key_above(field, usize::from(field.property().is_none()));
    let bound = if WIDE.contains(&name) { 2_f64.powi(63) } else { 2_f64.powi(31) };
    if !(-bound..bound).contains(&number) {
        report.at(field, format!("{} is too large a number for Kubernetes.", field.label()));
    } else if number.fract() != 0.0 {
        let whole = number.round();
        report
            .at(field, format!("{} must be a whole number.", field.label()))
            .choice(format!("Use {whole}"), [field.set(whole)]);
    }
}

/// Reads an amount, and reports text that is none.
pub(super) fn amount(field: &Field, report: &mut Report) -> Option<f64> {
    let parsed = quantity::of(field);
    if let (None, Some(Value::String(text))) = (parsed, field.value()) {
        let is_cpu = key_above(field, 0) == "cpu";
        let meant = if is_cpu { quantity::respelled_cpu(text) } else { quantity::respelled(text) };
        let fix = meant.map(|meant| Fix::choice(format!("Use {meant}"), [field.set(meant)]));
        let form = "a number, alone or with a unit such as m, k, M, G, Mi or Gi";
        report.at(field, format!("{} must be {form}.", field.label())).fixes(fix);
    }
    parsed.map(quantity::Quantity::number)
}
