//! Phrases that messages and labels share.

use stackform_yaml::Value;

/// `a, b or c`.
pub fn join_or(items: impl IntoIterator<Item = impl Into<String>>) -> String {
    series(items.into_iter().map(Into::into).collect(), "or")
}

/// `a, b and c`.
pub fn join_and(items: impl IntoIterator<Item = impl Into<String>>) -> String {
    series(items.into_iter().map(Into::into).collect(), "and")
}

fn series(items: Vec<String>, conjunction: &str) -> String {
    match items.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, rest)) => format!("{} {conjunction} {last}", rest.join(", ")),
        None => String::new(),
    }
}

/// `1 item`, `2 items`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(chars).collect()
}

/// A label as it reads in the middle of a sentence: `Port` gives `port`, and `CPU` stays.
pub fn lowered(label: &str) -> String {
    let mut chars = label.chars();
    match (chars.next(), chars.clone().next()) {
        (Some(first), Some(second)) if !second.is_uppercase() => {
            format!("{}{}", first.to_ascii_lowercase(), chars.as_str())
        }
        _ => label.to_owned(),
    }
}

/// A scalar as a text box shows it; anything else on one line.
pub fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.to_string(),
        Value::Number(number) => number.spelling().to_owned(),
        Value::Bool(flag) => flag.to_string(),
        Value::Null => String::new(),
        collection => collection.to_flow(),
    }
}

/// A user's text in quotes, cut to a length that a message can carry.
pub fn quoted(text: &str) -> String {
    let mut chars = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let start: String = chars.by_ref().take(60).collect();
    format!("\"{start}{}\"", if chars.next().is_some() { "…" } else { "" })
}
