//! `.env` and `env_file` files, as compose-go's `dotenv` package reads them.

use std::str::Chars;

use stackform_model::pasted::with_line_feeds;
use stackform_yaml::IndexMap;

use super::{
    files::Budget,
    interpolation::{Lookup, interpolate},
    text::Text,
};

pub(crate) struct Assignment {
    pub line: usize,
    pub name: String,
    /// A bare name takes its value from outside.
    pub value: Option<Text>,
}

/// Fails with a line and what is wrong there, which never quotes a value. `remember` gives
/// what later lines see of a variable.
pub fn read(
    text: &str,
    outer: Lookup,
    budget: &Budget,
    remember: fn(&str, &Text) -> Text,
) -> Result<Vec<Assignment>, (usize, String)> {
    let text = with_line_feeds(text);
    let (mut assignments, mut earlier) = (Vec::new(), IndexMap::<String, Text>::default());
    let (mut rest, mut line) = (text.as_str(), 1);
    while !rest.is_empty() {
        let lookup = |name: &str| outer(name).or_else(|| budget.copy(earlier.get(name)?));
        let (found, after) = statement(rest).map_err(|cause| (line, cause.to_owned()))?;
        if let Some((name, written)) = found {
            let fail = |cause| (line, format!("Compose cannot read {name}: {cause}."));
            let value = match written {
                Written::Absent => None,
                Written::Literal(value) => Some(value.as_str().into()),
                Written::Template(value) => Some(interpolate(&value, &lookup).map_err(fail)?.text),
            };
            if let Some(value) = &value {
                earlier.insert(name.to_owned(), remember(name, value));
            }
            assignments.push(Assignment { line, name: name.to_owned(), value });
        }
        line += rest.get(..rest.len() - after.len()).unwrap_or_default().matches('\n').count();
        rest = after;
    }
    Ok(assignments)
}

pub(crate) fn read_raw(text: &str) -> Vec<Assignment> {
    let text = with_line_feeds(text);
    let lines = text.lines().map(str::trim_start).zip(1..);
    let assignment = |(text, line): (&str, usize)| {
        let (name, value) =
            text.split_once('=').map_or((text, None), |(name, one)| (name, Some(one)));
        Assignment { line, name: name.to_owned(), value: value.map(Text::from) }
    };
    lines.filter(|(text, _)| !text.is_empty() && !text.starts_with('#')).map(assignment).collect()
}

enum Written {
    Absent,
    Literal(String),
    Template(String),
}

type Statement<'a> = Option<(&'a str, Written)>;

/// One statement, blank line or comment, and the text after it.
fn statement(text: &str) -> Result<(Statement<'_>, &str), &'static str> {
    let text = text.trim_start_matches([' ', '\t']);
    let (line, next_line) = text.split_once('\n').unwrap_or((text, ""));
    if line.trim().is_empty() || line.starts_with('#') {
        return Ok((None, next_line));
    }
    let (head, tail) = text.split_at(line.find(['=', ':']).unwrap_or(line.len()));
    let exported = head.strip_prefix("export").filter(|name| name.starts_with([' ', '\t']));
    let name = exported.unwrap_or(head).trim();
    if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || "_.-[]".contains(c)) {
        return Err("A line of an environment file must be NAME=value, or a comment.");
    }
    let Some(value) = tail.strip_prefix(['=', ':']) else {
        return Ok((Some((name, Written::Absent)), next_line));
    };
    let value = value.trim_start_matches([' ', '\t']);
    let (written, rest) = match value.split_at_checked(1) {
        Some(("'", body)) => {
            quoted(body, '\'').map(|(text, rest)| (Written::Literal(text), rest))?
        }
        Some(("\"", body)) => {
            quoted(body, '"').map(|(text, rest)| (Written::Template(text), rest))?
        }
        _ => {
            let value = value.split('\n').next().unwrap_or_default();
            let value = value.split(" #").next().unwrap_or_default().trim_end();
            (Written::Template(value.to_owned()), next_line)
        }
    };
    Ok((Some((name, written)), rest))
}

fn quoted(body: &str, quote: char) -> Result<(String, &str), &'static str> {
    const UNCLOSED: &str = "The quote that opens this value is never closed.";
    let (mut value, mut chars) = (String::new(), body.chars());
    loop {
        match chars.next().ok_or(UNCLOSED)? {
            found if found == quote => return Ok((value, chars.as_str())),
            '\\' => match chars.next().ok_or(UNCLOSED)? {
                escaped if escaped == quote => value.push(quote),
                escaped if quote == '\'' => value.extend(['\\', escaped]),
                'a' => value.push('\x07'),
                'b' => value.push('\x08'),
                'f' => value.push('\x0c'),
                'n' => value.push('\n'),
                'r' => value.push('\r'),
                't' => value.push('\t'),
                'v' => value.push('\x0b'),
                '0' => value.push_str(&octal(&mut chars)),
                '$' => value.push_str("$$"),
                '\\' => value.push('\\'),
                escaped => value.extend(['\\', escaped]),
            },
            other => value.push(other),
        }
    }
}

/// What follows `\0`: three digits are a character's code. With fewer, Compose drops only the zero.
fn octal(chars: &mut Chars) -> String {
    let rest = chars.as_str();
    let digits = rest.get(..3).filter(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()));
    let Some(code) = digits.and_then(|digits| u8::from_str_radix(digits, 8).ok()) else {
        return "\\".to_owned();
    };
    chars.nth(2);
    char::from(code).into()
}
