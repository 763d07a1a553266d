//! The simple limits that a bundle declares: derived from a provider, or written in an overlay.

mod combinations;
mod formats;

use stackform_model::{
    Fix,
    catalog::{Hint, Limit, Limits, Pattern, Shape},
    program::Field,
    spelling, words,
};
use stackform_yaml::Value;

use super::Report;

/// What is wrong with a value, and the value to offer in its place.
pub struct Breach {
    pub message: String,
    pub instead: Option<Value>,
}

/// Checks a field that is set, or an absent one whose parent is.
pub(super) fn check(field: &Field, report: &mut Report) {
    for hint in field.hints() {
        for (code, limit) in applying(&hint.limits, field) {
            let Some((message, fixes)) = judge(field, hint, limit) else { continue };
            if let Some(rule) = crate::rules::find(field.catalog(), code) {
                report.under(rule, field, message).fixes(fixes);
            }
        }
    }
}

/// Checks the key of a map's entry.
pub(super) fn check_key(entry: &Field, hint: &Hint, report: &mut Report) {
    let Some(key) = (!hint.limits.is_empty()).then(|| entry.key_text()).flatten() else { return };
    let (label, key) = (hint.label.as_deref().unwrap_or("The key"), Value::from(key));
    for (code, limit) in applying(&hint.limits, entry) {
        if let Some(breach) = breach(&key, &|| label.to_owned(), hint, limit)
            && let Some(rule) = crate::rules::find(entry.catalog(), code)
        {
            report.under(rule, entry, breach.message).on_key();
        }
    }
}

fn applying<'l>(
    limits: &'l Limits,
    field: &Field,
) -> impl Iterator<Item = (&'l String, &'l Limit)> {
    let parent = std::cell::LazyCell::new(|| field.parent_object());
    limits
        .iter()
        .filter(move |(_, limit)| limit.when.is_empty() || parent.meets(&limit.when) == Some(true))
}

fn judge(field: &Field, hint: &Hint, limit: &Limit) -> Option<(String, Vec<Fix>)> {
    let label = || field.label().to_string();
    let offer = |value: Option<Value>| {
        let fix =
            |value: Value| Fix::choice(format!("Use {}", words::plain(&value)), [field.set(value)]);
        value.map(fix).into_iter().collect()
    };
    if field.is_absent() {
        let is_patch = field.kind().is_some_and(|kind| kind.overlay.partial);
        return (limit.required && !is_patch).then(|| {
            let message = own_message(limit, &label(), "", "{label} is needed.");
            (message, offer(limit.instead.clone().map(|json| json.0)))
        });
    }
    if limit.forbidden && field.is_set() {
        let message = own_message(limit, &label(), "", "{label} cannot be set here.");
        return Some((message, vec![Fix::choice("Remove it", [field.clear()])]));
    }
    if let Some(found) = combinations::of_field(field, limit) {
        return Some(found);
    }
    match field.value()? {
        Value::List(_) | Value::Map(_) => collection(field, limit),
        scalar => {
            // The provider turns a number or boolean into the text that belongs here.
            let text = matches!(field.shape(), Shape::String).then(|| field.coerced_text());
            let scalar = text.flatten().map_or_else(|| scalar.clone(), Value::from);
            let found = breach(&scalar, &label, hint, limit)?;
            // A provider may cut the fraction off a whole number before it looks.
            let cut = scalar.as_f64().filter(|_| matches!(field.shape(), Shape::Integer));
            if let Some(number) = cut.filter(|number| number.fract() != 0.0) {
                breach(&number.trunc().into(), &label, hint, limit)?;
            }
            Some((found.message, offer(found.instead)))
        }
    }
}

fn collection(field: &Field, limit: &Limit) -> Option<(String, Vec<Fix>)> {
    let count = field.count()?;
    let entries = |number| if number == 1 { "1 entry".into() } else { format!("{number} entries") };
    if let Some(most) = limit.max_items.filter(|most| count > *most) {
        let message = format!("{} can have at most {}, not {count}.", field.label(), entries(most));
        return Some((message, Vec::new()));
    }
    if let Some(least) = limit.min_items.filter(|least| count < *least) {
        let message = format!("{} must have at least {}.", field.label(), entries(least));
        return Some((message, Vec::new()));
    }
    combinations::of_object(field, limit)
}

/// Judges a scalar or a key.
pub fn breach(
    value: &Value,
    label: &dyn Fn() -> String,
    hint: &Hint,
    limit: &Limit,
) -> Option<Breach> {
    if limit.allow_empty && (value.as_str() == Some("") || value.as_f64() == Some(0.0)) {
        return None;
    }
    let offered = || limit.instead.clone().map(|json| json.0);
    let breach =
        |message, instead: Option<Value>| Some(Breach { message, instead: offered().or(instead) });
    let is = |other: &Value| {
        let texts = other.as_str().zip(value.as_str());
        other == value
            || other.as_f64().is_some() && other.as_f64() == value.as_f64()
            || limit.ignore_case && texts.is_some_and(|(one, two)| one.eq_ignore_ascii_case(two))
    };

    if let Some(number) = value.as_f64() {
        let nearest =
            limit.min.filter(|min| number < *min).or(limit.max.filter(|max| number > *max));
        if let Some(nearest) = nearest {
            let unit = hint.unit.as_ref().map(|unit| format!(" {unit}")).unwrap_or_default();
            let range = match (limit.min, limit.max) {
                (Some(min), Some(max)) if min == max => format!("{min}{unit}"),
                (Some(min), Some(max)) => format!("from {min} to {max}{unit}"),
                (Some(_), None) => format!("{nearest}{unit} or more"),
                _ => format!("{nearest}{unit} or less"),
            };
            return breach(format!("{} must be {range}.", label()), Some(nearest.into()));
        }
    }
    if !limit.choices.is_empty() && !limit.choices.iter().any(|choice| is(&choice.value)) {
        let names: Vec<_> =
            limit.choices.iter().map(|choice| words::plain(&choice.value)).collect();
        let typed = words::plain(value);
        let closest = spelling::closest(&typed, names.iter().map(String::as_str));
        let meant =
            limit.choices.iter().find(|choice| choice.value.as_str() == closest.or(Some(&typed)));
        let message = match names.len() {
            ..=12 => format!(
                "{} must be {}, not {}.",
                label(),
                words::join_or(names.clone()),
                words::quoted(&typed)
            ),
            _ => format!(
                "{} cannot be {}.{}",
                label(),
                words::quoted(&typed),
                spelling::suggestion(closest)
            ),
        };
        return breach(message, meant.map(|choice| choice.value.clone()));
    }
    if limit.except.iter().any(|refused| is(&refused.0)) {
        let message =
            own_message(limit, &label(), &words::plain(value), "{label} cannot be {value}.");
        return breach(message, None);
    }
    let text = value.as_str()?;
    let unit = if text.is_ascii() { "character" } else { "byte" };
    if let Some(most) = limit.max_length.filter(|most| text.len() > *most) {
        let most = words::count(most, unit);
        return breach(format!("{} must be {most} or fewer, not {}.", label(), text.len()), None);
    }
    match limit.min_length.filter(|least| text.len() < *least) {
        Some(1) => return breach(format!("{} cannot be empty.", label()), None),
        Some(least) => {
            return breach(
                format!("{} must be {} or more.", label(), words::count(least, unit)),
                None,
            );
        }
        None => {}
    }
    let fails = |pattern: &Option<Pattern>, refused| {
        pattern.as_ref().is_some_and(|pattern| pattern.matches(text) == Some(refused))
    };
    if fails(&limit.pattern, false) || fails(&limit.not_pattern, true) {
        let otherwise = match (&limit.pattern, &limit.not_pattern) {
            (Some(wanted), _) if fails(&limit.pattern, false) => {
                format!("{{label}} must match the pattern {}", wanted.source())
            }
            (_, refused) => {
                let source = refused.as_ref().map_or("", Pattern::source);
                format!("{{label}} must not match the pattern {source}")
            }
        };
        return breach(own_message(limit, &label(), &words::quoted(text), &otherwise), None);
    }
    let found = formats::breach(text, label, limit)?;
    breach(found.message, found.instead)
}

fn own_message(limit: &Limit, label: &str, value: &str, otherwise: &str) -> String {
    limit
        .message
        .as_deref()
        .unwrap_or(otherwise)
        .replace("{label}", label)
        .replace("{value}", value)
}
