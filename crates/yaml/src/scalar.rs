//! What an unquoted scalar means. This follows `resolve.go` of Go's yaml.v3, Pulumi's reader.

use crate::{Number, Value};

/// The null, boolean or number that `text` spells, if it spells one.
pub(crate) fn resolve(text: &str) -> Option<Value> {
    match text {
        "" | "~" | "null" | "Null" | "NULL" => Some(Value::Null),
        "true" | "True" | "TRUE" => Some(Value::Bool(true)),
        "false" | "False" | "FALSE" => Some(Value::Bool(false)),
        _ => number(text).map(|value| Value::Number(Number::spelled(value, text))),
    }
}

fn number(text: &str) -> Option<f64> {
    if !text.starts_with(|c: char| c.is_ascii_digit() || matches!(c, '+' | '-' | '.')) {
        return None;
    }
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let magnitude = match unsigned {
        ".inf" | ".Inf" | ".INF" => f64::INFINITY,
        ".nan" | ".NaN" | ".NAN" if unsigned == text => f64::NAN,
        _ if text.starts_with("._") => return None,
        _ => {
            let digits = unsigned.replace('_', "");
            if !digits.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
                return None;
            }
            let decimal = || digits.parse().ok().filter(|value: &f64| value.is_finite());
            prefixed_integer(&digits).or_else(decimal)?
        }
    };
    Some(if text.starts_with('-') { -magnitude } else { magnitude })
}

fn prefixed_integer(text: &str) -> Option<f64> {
    let rest = text.strip_prefix('0')?;
    let (radix, digits) = match rest.split_at_checked(1)? {
        ("x" | "X", digits) => (16, digits),
        ("o" | "O", digits) => (8, digits),
        ("b" | "B", digits) => (2, digits),
        _ => (8, rest),
    };
    let value = u64::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))?;
    Some(value as f64)
}

/// Whether some YAML 1.1 or 1.2 reader could take `text`, unquoted, for anything but a string.
pub(crate) fn is_ambiguous(text: &str) -> bool {
    const WORDS: [&str; 13] =
        ["", "~", "null", "true", "false", "y", "n", "yes", "no", "on", "off", "<<", "="];
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    WORDS.iter().any(|word| text.eq_ignore_ascii_case(word))
        || [".inf", ".nan"].iter().any(|word| unsigned.eq_ignore_ascii_case(word))
        || resembles_number(unsigned)
        || resembles_date(text)
        || number(text).is_some()
}

fn resembles_number(text: &str) -> bool {
    let only =
        |text: &str, extra: &str| text.chars().all(|c| c.is_ascii_digit() || extra.contains(c));
    if let Some(("0x" | "0X" | "0o" | "0O" | "0b" | "0B", digits)) = text.split_at_checked(2) {
        return digits.chars().all(|c| c.is_ascii_hexdigit() || c == '_');
    }
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    // Colons make base 60 in YAML 1.1, and Ruby reads commas as separators.
    only(whole, "_:,") && only(fraction, "_") && !exponent.is_empty() && only(exponent, "+-")
}

fn resembles_date(text: &str) -> bool {
    let date = text.split(['T', 't', ' ', '\t']).next().unwrap_or_default();
    let mut lengths = date.split('-').map(str::len);
    date.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-')
        && matches!(
            [lengths.next(), lengths.next(), lengths.next(), lengths.next()],
            [Some(4), Some(1 | 2), Some(1 | 2), None]
        )
}

/// Whether JSON allows this spelling of a YAML number.
pub(crate) fn is_json_number(spelling: &str) -> bool {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let unsigned = spelling.strip_prefix('-').unwrap_or(spelling);
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, ""));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
    is_digits(whole)
        && (whole == "0" || !whole.starts_with('0'))
        && is_digits(fraction)
        && !exponent.contains('_')
}
