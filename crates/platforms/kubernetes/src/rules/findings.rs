//! Findings that many rules make in the same way.

use std::net::IpAddr;

use stackform_check::rules::Report;
use stackform_model::{
    Fix,
    network::{self, Cidr},
    program::Field,
    spelling, words,
};
use stackform_yaml::IndexSet;

use crate::places::{defaulted, is_given};

/// Reports each item that has the values of an earlier one at all of these paths. An item that
/// has nothing at the first path repeats nothing.
pub(super) fn repeats(items: &[Field], paths: &[&str], report: &mut Report) {
    let mut seen = IndexSet::default();
    for item in items {
        let fields: Vec<_> = paths.iter().map(|path| item.field(path)).collect();
        let Some(first) = fields.first().filter(|first| is_given(first)) else { continue };
        let values: Option<Vec<_>> = fields.iter().map(defaulted).collect();
        if values.is_some_and(|values| !seen.insert(values)) {
            let value = words::quoted(&first.coerced_text().unwrap_or_default());
            let message = format!("{} {value} is used twice. Change or remove one.", first.label());
            let removal = format!("Remove this {}", words::lowered(&item.label()));
            report.at(first, message).choice(removal, [item.unset()]);
        }
    }
}

/// Reports a field that must go.
pub(super) fn unwanted(field: &Field, message: impl Into<String>, report: &mut Report) {
    report.at(field, message).choice("Remove it", [field.clear()]);
}

/// Reports a name that is none of those known, and offers the closest, or the only one.
pub(super) fn unknown_name(field: &Field, known: &[String], noun: &str, report: &mut Report) {
    let Some(name) = field.text().filter(|name| !known.iter().any(|one| one == name)) else {
        return;
    };
    let known: Vec<_> = known.iter().map(String::as_str).filter(|one| !one.is_empty()).collect();
    let meant = spelling::closest(name, known.iter().copied());
    let meant = meant.or(known.first().copied().filter(|_| known.len() == 1));
    let fix = meant.map(|name| Fix::choice(format!("Use {name}"), [field.set_text(name)]));
    let message =
        format!("No {noun} is named {}.{}", words::quoted(name), spelling::suggestion(meant));
    report.at(field, message).fixes(fix);
}

/// The server takes leading zeros, but no blanks.
pub(super) fn parse_address(text: &str) -> Option<IpAddr> {
    network::lenient_address(text).filter(|_| text.trim() == text)
}

/// Reads an address, and reports text that is none.
pub(super) fn address(field: &Field, report: &mut Report) -> Option<IpAddr> {
    let parsed = parse_address(field.text()?);
    if parsed.is_none() {
        report.at(field, format!("{} must be an IP address such as 10.0.0.10.", field.label()));
    }
    parsed
}

/// Reads a CIDR block from a field's text, and reports text that is none. Host bits pass.
pub(super) fn block(field: &Field, text: &str, report: &mut Report) -> Option<Cidr> {
    let meant = Cidr::lenient(text);
    let is_exact = text.contains('/') && !text.contains(|c: char| c.is_whitespace() || c == '+');
    if meant.is_some() && is_exact {
        return meant;
    }
    let fix =
        meant.map(|block| Fix::choice(format!("Use {block}"), [field.set(block.to_string())]));
    let message = format!("{} must be a CIDR block such as 203.0.113.0/24.", field.label());
    report.at(field, message).fixes(fix);
    None
}
