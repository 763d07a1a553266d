//! Numbers with units.

/// The digits and points that a text begins with, and the rest: `1.5Gi` gives `1.5` and `Gi`.
pub fn split_number(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len()))
}
