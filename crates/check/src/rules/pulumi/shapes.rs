//! The walk of a value against its schema: Pulumi's type check (pulumi-yaml, analyser.go), and on
//! the way each field's limits.

use stackform_model::{
    Diagnostic, Fix, Severity,
    catalog::{Class, ControlName, Limit, Object, Property, Shape},
    program::{Expr, Field, Reference, Role},
    spelling, words,
};
use stackform_yaml::{Edit, Segment, Value};

use super::{assignable, document, options};
use crate::rules::fixes::use_value;
use crate::rules::{Report, Rule, declared, limits};

pub(super) const UNKNOWN_PROPERTY: Rule = Rule {
    code: "pulumi/unknown-property",
    severity: Severity::Error,
    applies_to: &[],
    explanation: "Pulumi refuses a key that the schema does not have, at any depth. An unknown \
        argument of a lookup is only a warning.",
    failing: "resources:\n  shop:\n    type: cpln:Gvc\n    properties: {name: shop, location: [aws-eu-central-1]}",
    passing: "resources:\n  shop:\n    type: cpln:Gvc\n    properties: {name: shop, locations: [aws-eu-central-1]}",
    check: declared,
};

pub(super) const REQUIRED: Rule = Rule {
    code: "pulumi/required",
    severity: Severity::Error,
    applies_to: &[],
    explanation: "Pulumi refuses a resource that lacks an input which the schema requires.",
    failing: "resources:\n  app: {type: cpln:Identity, properties: {name: app}}",
    passing: "resources:\n  app: {type: cpln:Identity, properties: {name: app, gvc: shop}}",
    check: declared,
};

pub(super) const TYPE: Rule = Rule {
    code: "pulumi/type",
    severity: Severity::Error,
    applies_to: &[],
    explanation: "Pulumi refuses a value of another type than the schema gives. A number or a \
        boolean in quotes is text.",
    failing: "resources:\n  shop: {type: cpln:Gvc, get: {id: shop}, options: {protect: \"true\"}}",
    passing: "resources:\n  shop: {type: cpln:Gvc, get: {id: shop}, options: {protect: true}}",
    check: declared,
};

pub(super) const NUMBER_AS_TEXT: Rule = Rule {
    code: "pulumi/number-as-text",
    severity: Severity::Warning,
    applies_to: &[],
    explanation: "Without quotes, 1.10 and 0755 are numbers. Where text belongs, the provider gets \
        the number's value, 1.1 or 493, and not what was written.",
    failing: "resources:\n  app: {type: cpln:Identity, properties: {name: app, gvc: shop, tags: {version: 1.10}}}",
    passing: "resources:\n  app: {type: cpln:Identity, properties: {name: app, gvc: shop, tags: {version: \"1.10\"}}}",
    check: declared,
};

pub(super) const FRACTION: Rule = Rule {
    code: "pulumi/fraction",
    severity: Severity::Warning,
    applies_to: &[],
    explanation: "The schema asks for a whole number. Pulumi YAML lets a fraction through, for the \
        provider to refuse or to cut short.",
    failing: "resources:\n  shop:\n    type: cpln:Gvc\n    properties: {locations: [aws-eu-central-1], loadBalancer: {trustedProxies: 1.5}}",
    passing: "resources:\n  shop:\n    type: cpln:Gvc\n    properties: {locations: [aws-eu-central-1], loadBalancer: {trustedProxies: 1}}",
    check: declared,
};

pub(super) fn check(field: &Field, report: &mut Report) {
    match crate::rules::steps::step_at(field) {
        Some(step) => report.step(field.scope(), &step, &|report| walk(field, report)),
        None => walk(field, report),
    }
}

fn walk(field: &Field, report: &mut Report) {
    if field.is_absent() {
        return;
    }
    let reported = report.diagnostics.len();
    if !is_only_typed(field) && fits(field, report) {
        contents(field, report);
    }
    let is_error = |one: &Diagnostic| one.severity == Severity::Error;
    if field.is_computed() && !report.diagnostics.iter().skip(reported).any(is_error) {
        type_check(field, report);
    }
}

/// Whether a step of the path to a resource's field is this key of the language.
fn is_in(field: &Field, position: usize, name: &str) -> bool {
    let key = field.segment(position).and_then(Segment::as_key);
    field.owner().role == Role::Resource && key.is_some_and(|key| key.eq_ignore_ascii_case(name))
}

/// Pulumi checks the type of a computed alias, or list of them, and reads nothing inside it.
fn is_only_typed(field: &Field) -> bool {
    field.is_computed()
        && !field.is_input()
        && is_in(field, 3, "aliases")
        && field.path().len() <= 5
}

fn type_check(field: &Field, report: &mut Report) {
    let is_typed = is_in(field, 2, "properties")
        || ["id", "aliases", "envVarMappings"].iter().any(|name| is_in(field, 3, name));
    let Some(written) = field.written().filter(|_| is_typed && !field.is_typed_by_value()) else {
        return;
    };
    let Some(refusal) = assignable::refusal(field.scope(), written, field.shape()) else { return };
    // With a key that is a reference, Pulumi gives up on all that the map holds.
    let mut above = field.clone();
    while above.path().len() > 3 {
        above = above.parent();
        if above.has_computed_keys() {
            return;
        }
    }
    let message = format!(
        "Pulumi's type check refuses this for {}, as it {refusal}. The check allows for each item \
        of a list, and each property of a type.",
        field.label()
    );
    report.under(&TYPE, field, message);
}

fn contents(field: &Field, report: &mut Report) {
    limits::check(field, report);
    match (field.shape(), field.value()) {
        (Shape::Object(_, object), Some(Value::Map(_))) => properties(field, object, report),
        (Shape::List(..) | Shape::Map(..), _) => {
            let limits: Vec<_> = field.hint().item().limits.values().collect();
            let is_plain = is_of_plain_texts(field);
            let is_sound = |item: &Value| is_plain && is_plainly_sound(field, item, &limits);
            report.each_child(field, &mut |position, report| {
                let item = field.value().and_then(|all| match all {
                    Value::Map(map) => map.entries().get(position).map(|(_, value)| value),
                    _ => all.as_list()?.get(position),
                });
                if item.is_some_and(is_sound) {
                    return;
                }
                let Some(child) = field.child_at(position) else { return };
                limits::check_key(&child, field.hint().keys(), report);
                walk(&child, report);
            });
        }
        (Shape::String, Some(Value::Number(number)))
            if number.spelling() != number.value().to_string() =>
        {
            let (written, read) = (number.spelling(), number.value());
            let message = format!("Without quotes, {written} is read as the number {read}.");
            report
                .under(&NUMBER_AS_TEXT, field, message)
                .choice("Add quotes", [field.set(written)]);
        }
        (Shape::Integer, Some(Value::Number(number))) if field.int().is_none() => {
            let rounded = number.value().round();
            let finding = report.under(
                &FRACTION,
                field,
                format!("{} must be a whole number.", field.label()),
            );
            if rounded.abs() < 1e15 {
                finding.fixes(use_value(field, rounded));
            }
        }
        (Shape::Enum(choices), Some(value))
            if field.property().is_none_or(|own| own.constant.is_none()) =>
        {
            let is_same =
                |choice: &Value| words::plain(choice) == field.coerced_text().unwrap_or_default();
            if !choices.values.iter().any(is_same) {
                let names: Vec<_> = choices.values.iter().map(words::plain).collect();
                let typed = words::plain(value);
                let closest = spelling::closest(&typed, names.iter().map(String::as_str));
                let message = format!(
                    "{} must be {}, not {}.",
                    field.label(),
                    words::join_or(names.clone()),
                    words::quoted(&typed)
                );
                let fix = closest.and_then(|name| use_value(field, name));
                report.under(&TYPE, field, message).fixes(fix.filter(|_| value.as_str().is_some()));
            }
        }
        _ => {}
    }
}

/// Most items are literal text within their limits, and a design may hold thousands.
fn is_plainly_sound(collection: &Field, item: &Value, limits: &[&Limit]) -> bool {
    let hint = collection.hint().item();
    let is_within = |limit: &&Limit| {
        !limit.forbidden && limits::breach(item, &String::new, hint, limit).is_none()
    };
    item.as_str().is_some() && Expr::is_data(item) && limits.iter().all(is_within)
}

/// Whether its items are texts, and all held to the same limits whatever their keys.
fn is_of_plain_texts(collection: &Field) -> bool {
    let hint = collection.hint();
    matches!(collection.shape().element(), Shape::String)
        && hint.entries.is_empty()
        && hint.keys().limits.is_empty()
}

/// Pulumi does not check a lookup's arguments, and a provider may put up with them. Nor does it
/// read every timeout.
fn ceiling(field: &Field) -> Severity {
    let owner = field.owner();
    let is_argument =
        owner.role == Role::Lookup && field.is_input() && *field.path() != owner.inputs_path();
    let is_skipped = is_in(field, 3, "customTimeouts")
        && field.path().len() > 4
        && !options::is_run(owner, field.path());
    if is_argument || is_skipped { Severity::Warning } else { Severity::Error }
}

fn fits(field: &Field, report: &mut Report) -> bool {
    let Some(written) = field.expression() else { return true };
    let is_language =
        matches!(field.owner().role, Role::Resource | Role::Lookup) && !field.is_input();
    if is_language && must_be_written_out(field, written) {
        let message =
            format!("{} must be written out. Pulumi takes no reference here.", field.label());
        // Pulumi takes a call for an unknown key, which it passes over in some places.
        let is_skipped =
            written.as_map().is_some() && field.shape().object().is_some_and(skips_unknown_keys);
        let severity = if is_skipped { Severity::Warning } else { Severity::Error };
        report.under(&TYPE, field, message).at_most(severity);
        return false;
    }
    // A provider turns a number into text. Pulumi itself does not.
    let is_unconverted = |class: &Class| {
        let is_parent = field.property().is_some_and(|property| &*property.name == "parent");
        let is_taken = *class == Class::Text || *class == Class::Resource && is_parent;
        (is_language || field.owner().has_type("pulumi:pulumi:StackReference"))
            && matches!(field.shape(), Shape::String)
            && !is_taken
    };
    let is_wrong = |class: &Class| !field.shape().accepts(*class) || is_unconverted(class);
    let Some(class) = field.scope().class_of(written).filter(is_wrong) else {
        return true;
    };
    let wanted: Vec<_> =
        field.shape().members().iter().filter_map(|member| member.class()).collect();
    let nouns = words::join_or(wanted.iter().map(|class| class.noun()));
    let fix = wanted.iter().find_map(|wanted| conversion(field, written, *wanted));
    let message = match (&fix, class) {
        (Some(fix), Class::Text) if fix.title == REMOVE_QUOTES => {
            format!("{} must be {nouns}. In quotes, it is text.", field.label())
        }
        _ if wanted == [Class::Resource] => {
            format!("{} must be a reference, as in ${{name}}.", field.label())
        }
        _ if field.is_computed() => {
            format!("{} must be {nouns}, but this gives {}.", field.label(), class.noun())
        }
        _ => format!("{} must be {nouns}, not {}.", field.label(), class.noun()),
    };
    match fix {
        // Wrapping keeps a reference, so it is offered where other fixes are not.
        Some(fix) if field.written().is_some() => {
            report.at_path(&TYPE, field.path().clone(), message).fix(fix)
        }
        _ => report.under(&TYPE, field, message),
    }
    .at_most(ceiling(field));
    false
}

fn must_be_written_out(field: &Field, written: &Value) -> bool {
    let is_timeout = is_in(field, 3, "customTimeouts") && field.path().len() > 4;
    let is_plain = field.property().is_some_and(|property| property.plain) && !is_timeout;
    let is_record = field.shape().object().is_some();
    (is_plain || is_record) && holds_computed(written)
}

fn skips_unknown_keys(object: &Object) -> bool {
    let part = object.token.strip_prefix("pulumi:yaml:");
    part.is_some_and(|part| !["Resource", "Options", "Alias"].contains(&part))
}

fn holds_computed(written: &Value) -> bool {
    let is_computed = |value: &Value| Expr::of(value).is_computed();
    is_computed(written) || written.as_list().is_some_and(|items| items.iter().any(is_computed))
}

const REMOVE_QUOTES: &str = "Remove the quotes";

/// The fix that turns a value into the class that was plainly meant.
pub(super) fn conversion(field: &Field, written: &Value, wanted: Class) -> Option<Fix> {
    let safe = |title: &str, value: Value| {
        Some(Fix { safe: true, ..Fix::choice(title, [field.set(value)]) })
    };
    let class = field.scope().class_of(written)?;
    match (wanted, written) {
        (Class::Number | Class::Bool, Value::String(text)) => {
            let read = text.parse::<Value>().ok().filter(|read| Class::of(read) == Some(wanted));
            // "010" would turn into eight.
            let is_same =
                |read: &Value| read.as_f64().is_none_or(|number| text.parse() == Ok(number));
            match (read.filter(is_same), text.to_ascii_lowercase().as_str()) {
                (Some(read), _) => safe(REMOVE_QUOTES, read),
                (None, word @ ("yes" | "on" | "no" | "off")) if wanted == Class::Bool => {
                    let flag = matches!(word, "yes" | "on");
                    use_value(field, flag)
                }
                _ => None,
            }
        }
        (Class::Text, Value::Number(_)) if is_in(field, 3, "customTimeouts") => {
            use_value(field, format!("{}s", words::plain(written)))
        }
        (Class::Text, Value::Number(_) | Value::Bool(_)) => {
            safe("Add quotes", words::plain(written).into())
        }
        (Class::Resource, Value::String(name)) if field.scope().named(name).is_some() => {
            let reference = Reference::to(name).to_string();
            use_value(field, reference)
        }
        (Class::List, Value::String(text))
            if text.contains(' ') && field.hint().control == Some(ControlName::Lines) =>
        {
            crate::rules::fixes::split_into_words(field, text)
        }
        (Class::List, _) if field.shape().element().accepts(class) => {
            Some(Fix::choice("Make it a list of one", [field.set(Value::list([written.clone()]))]))
        }
        (Class::Map, Value::List(items)) => match &items[..] {
            [only @ Value::Map(_)] if field.shape().object().is_some() => {
                Some(Fix::choice("Take it out of the list", [field.set(only.clone())]))
            }
            _ => None,
        },
        _ => None,
    }
}

fn properties(field: &Field, object: &Object, report: &mut Report) {
    // With a key that is a reference, Pulumi gives up on the whole object.
    if field.has_computed_keys() {
        return;
    }
    let mut misspelt = Vec::new();
    report.each_child(field, &mut |position, report| {
        let Some(child) = field.child_at(position) else { return };
        match child.property() {
            Some(property) => {
                let is_as_named =
                    child.last_segment(0).and_then(Segment::as_key) == Some(&property.name);
                if let Some(parent) = field.value().filter(|_| !is_as_named) {
                    document::casing(parent, child.path(), &property.name, report);
                }
                walk(&child, report);
            }
            None => {
                // This far down, the map is something else, and each guess costs time.
                let guesses = position < object.properties.len() + 100;
                misspelt.extend(unknown(field, object, &child, guesses, report));
            }
        }
    });
    for property in &object.properties {
        let is_limited = property.hint.limits.values().any(|limit| limit.required);
        let is_required = is_required(property);
        if !(is_required || is_limited) || misspelt.contains(&&*property.name) {
            continue;
        }
        let written = field.value().and_then(|all| all.get(&property.name));
        if written.is_some_and(|value| !value.is_null()) {
            continue;
        }
        let child = field.key(&property.name);
        if child.is_absent() && is_required {
            required(&child, report);
        } else if child.is_absent() {
            limits::check(&child, report);
        }
    }
}

pub(super) fn is_required(property: &Property) -> bool {
    property.required && property.constant.is_none() && property.default.is_none()
}

/// Returns the property that was probably meant.
fn unknown<'a>(
    parent: &Field,
    object: &'a Object,
    child: &Field,
    guesses: bool,
    report: &mut Report,
) -> Option<&'a str> {
    let key = child.key_text().unwrap_or_default();
    let unused = object.names().filter(|name| guesses && parent.key(name).expression().is_none());
    let closest = spelling::closest(&key, unused);
    let mut message = format!(
        "{} has no property {}.{}",
        parent.label(),
        words::quoted(&key),
        spelling::suggestion(closest)
    );
    let mut fixes: Vec<_> = (closest.iter())
        .map(|name| Fix::choice(format!("Use {name}"), [Edit::rename(child.path(), *name)]))
        .collect();
    // A key one level too high is the commonest slip of indentation.
    let is_resource = parent.path() == &parent.owner().path;
    let places = match is_resource {
        _ if !guesses => Vec::new(),
        true => vec![parent.inputs(), parent.key("options")],
        false => object.names().map(|name| parent.key(name)).collect(),
    };
    let mut places = places.into_iter().map(|place| place.key(&key));
    if closest.is_none()
        && let Some(place) = places.find(|place| place.property().is_some() && place.is_absent())
        && let (Some(value), Some(inside)) =
            (child.written(), place.path().strip_prefix(parent.path()))
        && let Some(holder) = inside.first().and_then(|segment| segment.as_key())
        && place.parent().value().is_none_or(|holder| holder.as_map().is_some())
        && !place.is_below_reference()
    {
        message += &format!(" It belongs under \"{holder}\".");
        fixes.push(Fix::choice(
            format!("Move it under {holder}"),
            [place.set(value.clone()), child.unset()],
        ));
    }
    fixes.push(Fix::choice("Remove it", [child.unset()]));
    let is_tolerated = skips_unknown_keys(object)
        || object.token == "pulumi:yaml:Resource"
            && matches!(key.as_str(), "condition" | "metadata");
    // The one that was meant is not reported as missing, so this stands for that.
    let is_needed = closest.and_then(|name| object.property(name)).is_some_and(is_required);
    let severity = match () {
        () if is_tolerated => Severity::Warning,
        () if is_needed && child.is_input() => Severity::Error,
        () => ceiling(child),
    };
    report.under(&UNKNOWN_PROPERTY, child, message).on_key().fixes(fixes).at_most(severity);
    closest
}

fn required(field: &Field, report: &mut Report) {
    let mut fixes = Vec::new();
    if field.keeps_empty() {
        fixes.push(Fix::choice("Leave it empty", [field.set(Value::empty_map())]));
    }
    if let Some(value) = field.default() {
        fixes.push(Fix::choice(format!("Use {}", words::plain(value)), [field.set(value.clone())]));
    }
    let is_skipped = is_in(field, 2, "get") && !field.owner().is_read();
    let severity = if is_skipped { Severity::Warning } else { Severity::Error };
    let message = format!("{} is needed.", field.label());
    report.under(&REQUIRED, field, message).fixes(fixes).at_most(severity);
}
