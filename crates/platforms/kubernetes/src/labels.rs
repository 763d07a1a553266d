//! The form of labels, and whether a selector matches them.

use stackform_model::{catalog::Shape, program::Field};

use super::places::{defaulted, texts};

pub(super) fn is_value(text: &str) -> bool {
    text.is_empty() || text.len() <= 63 && is_word(text, "-_.")
}

/// A name, with or without a DNS name and a slash before it.
pub(crate) fn is_key(text: &str) -> bool {
    let (prefix, name) = text.split_once('/').unwrap_or(("a", text));
    is_subdomain(prefix) && !name.is_empty() && is_value(name)
}

pub(super) fn is_subdomain(text: &str) -> bool {
    text.len() <= 253
        && !text.contains(|c: char| c.is_ascii_uppercase())
        && text.split('.').all(|part| is_word(part, "-"))
}

/// Letters and digits, with some punctuation allowed between them.
fn is_word(text: &str, between: &str) -> bool {
    let is_plain = |c: char| c.is_ascii_alphanumeric();
    text.starts_with(is_plain)
        && text.ends_with(is_plain)
        && text.chars().all(|c| is_plain(c) || between.contains(c))
}

/// The labels that the server gives a job's pods: the job's name twice, and its UID twice.
pub(super) const OF_JOBS: [&str; 4] = [
    "job-name",
    "batch.kubernetes.io/job-name",
    "controller-uid",
    "batch.kubernetes.io/controller-uid",
];

/// The labels that a selector asks for outright. A Service's selector is nothing else.
pub(super) fn wanted<'a>(selector: &Field<'a>) -> Field<'a> {
    match selector.shape() {
        Shape::Map(..) => selector.clone(),
        _ => selector.key("matchLabels"),
    }
}

pub(super) fn expressions<'a>(selector: &Field<'a>) -> Vec<Field<'a>> {
    match selector.shape() {
        Shape::Map(..) => Vec::new(),
        _ => selector.key("matchExpressions").children(),
    }
}

/// Certainly asks for nothing.
pub(super) fn is_empty(selector: &Field) -> bool {
    wanted(selector).count() == Some(0) && selector.key("matchExpressions").count() == Some(0)
}

/// Whether it is certain that a selector passes over something with these labels.
pub(super) fn misses(selector: &Field, labels: &Field) -> bool {
    wanted(selector).children().iter().any(|entry| lacks(labels, entry))
        || expressions(selector).iter().any(|test| holds(test, labels) == Some(false))
}

pub(super) fn lacks(labels: &Field, entry: &Field) -> bool {
    let Some(label) = entry.key_text().map(|key| labels.key(&key)) else { return false };
    let values = entry.coerced_text().zip(label.coerced_text());
    entry.is_set() && label.is_absent() || values.is_some_and(|(wanted, found)| wanted != found)
}

pub(super) fn holds(test: &Field, labels: &Field) -> Option<bool> {
    let label = labels.key(test.key("key").text()?);
    let exists = || (label.is_set() || label.is_absent()).then(|| label.is_set());
    let is_among = || match exists()? {
        true => Some(texts(&test.key("values"), "")?.contains(&defaulted(&label)?)),
        false => Some(false),
    };
    match test.key("operator").text()? {
        "In" => is_among(),
        "NotIn" => is_among().map(|is| !is),
        "Exists" => exists(),
        "DoesNotExist" => exists().map(|is| !is),
        _ => None,
    }
}

/// `app=web` for each entry whose key and value are known, sorted.
pub(super) fn pairs(labels: &Field) -> Vec<String> {
    let pair = |entry: &Field| Some(format!("{}={}", entry.key_text()?, entry.coerced_text()?));
    let mut pairs: Vec<_> = labels.children().iter().filter_map(pair).collect();
    pairs.sort();
    pairs
}
