//! What string and number literals have in common across the languages.

/// The inside of a double-quoted literal. `special` has the first say on each character. Whatever
/// would be unseen or end the line becomes `\uXXXX`, which every language reads alike.
pub fn escape(text: &str, special: impl Fn(char) -> Option<&'static str>) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match (special(character), character) {
            (Some(replacement), _) => escaped.push_str(replacement),
            (None, '\\') => escaped.push_str("\\\\"),
            (None, '"') => escaped.push_str("\\\""),
            (None, '\n') => escaped.push_str("\\n"),
            (None, '\r') => escaped.push_str("\\r"),
            (None, '\t') => escaped.push_str("\\t"),
            (None, _) if is_unseen(character) => {
                escaped.push_str(&format!("\\u{:04x}", u32::from(character)))
            }
            (None, _) => escaped.push(character),
        }
    }
    escaped
}

pub(crate) fn quote(text: &str) -> String {
    format!("\"{}\"", escape(text, |_| None))
}

/// Controls, line separators, the byte order mark, and the marks that reorder text on screen.
pub(crate) fn is_unseen(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{200b}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// Whether a text, such as a script, reads better on lines of its own, and has nothing that an
/// editor would strip from them.
pub(crate) fn reads_as_lines(text: &str) -> bool {
    text.trim().lines().nth(1).is_some()
        && text.split('\n').all(|line| !line.ends_with(' ') && !line.contains(is_unseen))
}

/// The shortest digits that read back as the same number. A whole one has no fraction.
pub(crate) fn number(value: f64) -> String {
    let is_ordinary = value == 0.0 || (1e-7..1e16).contains(&value.abs());
    if is_ordinary { value.to_string() } else { format!("{value:e}") }
}
