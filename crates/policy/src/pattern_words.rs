//! What a regular expression asks, for someone who does not read them.

use stackform_model::words;

/// More than this are not named.
const MAX_TEXTS: usize = 8;

/// To follow a field's label. Only a pattern that comes to a few plain texts can be spelled out.
pub(crate) fn wanted(pattern: &str) -> String {
    spelled_out(pattern)
        .unwrap_or_else(|| "must be in the form that the policy asks for".to_owned())
}

fn spelled_out(pattern: &str) -> Option<String> {
    let (starts, body) = pattern.strip_prefix('^').map_or((false, pattern), |rest| (true, rest));
    let is_escaped = |before: &str| before.ends_with('\\');
    let without = |text: &'_ str, ending: &str| {
        text.strip_suffix(ending).filter(|rest| !is_escaped(rest)).map(str::to_owned)
    };
    let (ends, body) = match without(body, ".*$").or_else(|| without(body, ".*")) {
        Some(body) => (false, body),
        None => without(body, "$").map_or((false, body.to_owned()), |body| (true, body)),
    };
    let texts = texts(&body).filter(|texts| texts.iter().all(|text| !text.is_empty()))?;
    let verb = match (starts, ends) {
        (true, true) => "be",
        (true, false) => "start with",
        (false, true) => "end with",
        (false, false) => "contain",
    };
    Some(format!("must {verb} {}", words::join_or(texts.iter().map(|text| words::quoted(text)))))
}

/// Every text that it matches, if it has only plain characters and unnested groups of choices.
fn texts(body: &str) -> Option<Vec<String>> {
    let mut texts = vec![String::new()];
    let mut group: Option<Vec<String>> = None;
    let mut characters = body.chars();
    while let Some(character) = characters.next() {
        let plain = match character {
            '\\' => characters
                .next()
                .filter(|next| next.is_ascii_punctuation() && !"<>".contains(*next))?,
            '(' if group.is_none() => {
                characters = characters.as_str().trim_start_matches("?:").chars();
                group = Some(vec![String::new()]);
                continue;
            }
            '|' => {
                group.as_mut()?.push(String::new());
                continue;
            }
            ')' => {
                let choices = group.take().filter(|all| all.len() * texts.len() <= MAX_TEXTS)?;
                let after =
                    |text: &String| Vec::from_iter(choices.iter().map(|it| format!("{text}{it}")));
                texts = texts.iter().flat_map(after).collect();
                continue;
            }
            _ if "(.*+?[]{}^$".contains(character) => return None,
            _ => character,
        };
        match &mut group {
            Some(choices) => choices.last_mut()?.push(plain),
            None => texts.iter_mut().for_each(|text| text.push(plain)),
        }
    }
    group.is_none().then_some(texts)
}

#[cfg(test)]
mod tests {
    use super::{spelled_out, wanted};

    #[test]
    fn plain_texts_are_spelled_out() {
        for (pattern, expected) in [
            (r"^registry\.example\.com/", r#"must start with "registry.example.com/""#),
            (r"^team-.*$", r#"must start with "team-""#),
            (r"^(?:a|b)\.io/", r#"must start with "a.io/" or "b.io/""#),
            (r"-(dev|prod)$", r#"must end with "-dev" or "-prod""#),
            (r"^(on|off)$", r#"must be "on" or "off""#),
            (r"@sha256:", r#"must contain "@sha256:""#),
            (r"^a\$", r#"must start with "a$""#),
        ] {
            assert_eq!(wanted(pattern), expected);
        }
    }

    #[test]
    fn nothing_is_claimed_of_any_other_pattern() {
        for pattern in
            ["^a|b$", "^a.b", "^ab?", "^(a)?b", r"^\d", "(?i)a", "^((a))", r"^a\.*", "", "^(a|)"]
        {
            assert_eq!(spelled_out(pattern), None, "{pattern}");
        }
    }
}
