//! `$NAME` and `${NAME:-default}`, as compose-go's `template` package reads them. Values come only
//! from the files that were supplied.

use super::text::Text;

const MAX_NESTING: usize = 32;

/// Gives the text that a name stands for, if it is set.
pub(crate) type Lookup<'a> = &'a dyn Fn(&str) -> Option<Text>;

#[derive(Debug, Default)]
pub(crate) struct Interpolated {
    pub text: Text,
    /// Variables that only chose between two texts, which Pulumi config cannot do.
    pub settled: Vec<String>,
}

/// Fails with the cause, as the end of a sentence.
pub(crate) fn interpolate(written: &str, lookup: Lookup) -> Result<Interpolated, &'static str> {
    let mut settled = Vec::new();
    let text = expand(written, lookup, &mut settled, 0)?;
    Ok(Interpolated { text, settled })
}

fn expand(
    mut rest: &str,
    lookup: Lookup,
    settled: &mut Vec<String>,
    depth: usize,
) -> Result<Text, &'static str> {
    if depth > MAX_NESTING {
        return Err("its variables are nested more than 32 deep");
    }
    let mut text = Text::default();
    while let Some((before, after)) = rest.split_once('$') {
        text.push_str(before);
        let (name, tail) = leading_name(after);
        if after.starts_with('{') {
            let inside;
            (inside, rest) = braced(after).ok_or("a ${ has no }")?;
            text.append(substitute(inside, lookup, settled, depth)?);
        } else if name.is_empty() {
            text.push_char('$');
            rest = after.strip_prefix('$').unwrap_or(after);
        } else {
            text.append(lookup(name).unwrap_or_else(|| Text::variable(name, None)));
            rest = tail;
        }
    }
    text.push_str(rest);
    Ok(text)
}

fn leading_name(text: &str) -> (&str, &str) {
    if text.starts_with(|c: char| c.is_ascii_digit()) {
        return ("", text);
    }
    let end = text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    text.split_at(end.unwrap_or(text.len()))
}

/// What stands between the opening brace and its partner, and what follows.
fn braced(text: &str) -> Option<(&str, &str)> {
    let close = partner(text).or_else(|| text.rfind('}'))?;
    Some((text.get(1..close)?, text.get(close + 1..)?))
}

fn partner(text: &str) -> Option<usize> {
    let mut depth = 0_usize;
    let mut bytes = text.bytes().enumerate();
    while let Some((position, byte)) = bytes.next() {
        if byte == b'{' {
            depth += 1;
            // Compose does not look at what follows an opening brace, so `{{` counts once.
            bytes.next();
        } else if byte == b'}' {
            depth = depth.saturating_sub(1);
            if depth == 0 {
                return Some(position);
            }
        }
    }
    None
}

fn substitute(
    inside: &str,
    lookup: Lookup,
    settled: &mut Vec<String>,
    depth: usize,
) -> Result<Text, &'static str> {
    const FORM: &str = "a ${ must hold a variable's name, and then } or one of :- - :? ? :+ +";
    let (name, modifier) = leading_name(inside);
    let without_colon = modifier.strip_prefix(':');
    let is_blank = |value: &Text| value.known().is_some_and(|value| value.is_empty());
    let value = lookup(name).filter(|value| without_colon.is_none() || !is_blank(value));
    let unset = || Text::variable(name, None);
    match without_colon.unwrap_or(modifier).split_at_checked(1) {
        _ if name.is_empty() => Err(FORM),
        None if modifier.is_empty() => Ok(value.unwrap_or_else(unset)),
        Some(("?", _)) => Ok(value.unwrap_or_else(unset)),
        Some(("-", fallback)) => {
            if let Some(value) = value {
                return Ok(value);
            }
            let fallback = expand(fallback, lookup, settled, depth + 1)?;
            if fallback.variables().next().is_none() {
                return Ok(Text::variable(name, Some(&fallback.blanked())));
            }
            settled.push(name.to_owned());
            Ok(fallback)
        }
        Some(("+", alternative)) => {
            settled.push(name.to_owned());
            value.map_or(Ok(Text::default()), |_| expand(alternative, lookup, settled, depth + 1))
        }
        _ => Err(FORM),
    }
}
