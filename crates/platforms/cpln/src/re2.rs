//! What RE2, the API's dialect of regular expressions, certainly refuses. Compiling the pattern
//! with our own engine would refuse more than RE2 does, such as `\pL` and `\Q..\E`.

use stackform_check::rules::Report;
use stackform_model::program::Field;

const MAX_REPEAT: u64 = 1000;

pub(super) fn check(field: &Field, report: &mut Report) {
    if let Some(Err(fault)) = field.text().map(scan) {
        report.at(field, format!("{} must be an RE2 regular expression. {fault}", field.label()));
    }
}

#[derive(PartialEq)]
enum Last {
    Nothing,
    Atom,
    Repeat,
}

fn scan(pattern: &str) -> Result<(), &'static str> {
    let (mut rest, mut depth, mut last) = (pattern, 0_usize, Last::Nothing);
    while let Some((next, after)) = first(rest) {
        rest = after;
        let counted = if next == '{' { count(rest)? } else { None };
        if matches!(next, '*' | '+' | '?') || counted.is_some() {
            match last {
                Last::Nothing => {
                    return Err("A repeat has nothing before it: for any text, write .*");
                }
                Last::Repeat => return Err("One repeat follows another: remove the second."),
                Last::Atom => {}
            }
            rest = counted.unwrap_or(rest);
            (rest, last) = (rest.strip_prefix('?').unwrap_or(rest), Last::Repeat);
            continue;
        }
        last = if matches!(next, '(' | '|') { Last::Nothing } else { Last::Atom };
        match next {
            '\\' => rest = escape(rest)?,
            '[' => rest = class(rest)?,
            '(' => (rest, depth) = (group(rest)?, depth + 1),
            ')' => depth = depth.checked_sub(1).ok_or("A ) has no ( before it.")?,
            _ => {}
        }
    }
    if depth == 0 { Ok(()) } else { Err("A ( is never closed.") }
}

fn first(text: &str) -> Option<(char, &str)> {
    let mut chars = text.chars();
    Some((chars.next()?, chars.as_str()))
}

/// What follows `{2}`, `{2,}` or `{2,5}`. Any other brace is plain text.
fn count(rest: &str) -> Result<Option<&str>, &'static str> {
    let after = rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == ',');
    let (Some(inside), Some(after)) = (rest.strip_suffix(after), after.strip_prefix('}')) else {
        return Ok(None);
    };
    let (least, most) = inside.split_once(',').unwrap_or((inside, ""));
    let most = if most.is_empty() { least } else { most };
    match (least.parse::<u64>(), most.parse::<u64>()) {
        (Ok(least), Ok(most)) if least > most => Err("A count's end is below its start."),
        (Ok(_), Ok(most)) if most > MAX_REPEAT => Err("A count must be 1000 or less."),
        (Ok(_), Ok(_)) => Ok(Some(after)),
        _ => Ok(None),
    }
}

fn escape(rest: &str) -> Result<&str, &'static str> {
    let (escaped, after) = first(rest).ok_or("It ends in a lone backslash.")?;
    let is_octal = escaped < '8' && after.starts_with(|c| ('0'..='7').contains(&c));
    match escaped {
        'Q' => Ok(after.split_once("\\E").map_or("", |(_, after)| after)),
        'k' => Err("RE2 has no back-references."),
        '1'..='9' if !is_octal => Err("RE2 has no back-references."),
        'p' | 'P' | 'x' if after.starts_with('{') => {
            after.split_once('}').map(|(_, after)| after).ok_or("A { is never closed.")
        }
        _ => Ok(after),
    }
}

fn class(rest: &str) -> Result<&str, &'static str> {
    let rest = rest.strip_prefix('^').unwrap_or(rest);
    let mut rest = rest.strip_prefix(']').unwrap_or(rest);
    loop {
        rest = match first(rest).ok_or("A [ is never closed.")? {
            (']', after) => return Ok(after),
            ('\\', after) => first(after).map_or("", |(_, after)| after),
            ('[', after) => {
                let name = after.strip_prefix(':').unwrap_or_default();
                let end = name.trim_start_matches(|c: char| c.is_ascii_lowercase() || c == '^');
                end.strip_prefix(":]").unwrap_or(after)
            }
            (_, after) => after,
        };
    }
}

fn group(rest: &str) -> Result<&str, &'static str> {
    let Some(options) = rest.strip_prefix('?') else { return Ok(rest) };
    if ["=", "!", "<=", "<!"].iter().any(|start| options.starts_with(start)) {
        return Err("RE2 cannot look ahead or behind.");
    }
    if options.starts_with("P=") {
        return Err("RE2 has no back-references.");
    }
    Ok(options)
}
