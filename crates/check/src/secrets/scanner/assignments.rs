//! Values that a name inside the text stands before: `password=x`, `"token": "x"`, `--secret-key x`.

use super::{
    Meaning, QUOTES, Slots, is_name_character,
    names::{self, is_among},
    runs,
    site::{Site, blanks_off, cut},
};

/// How lines of a program begin, in which only a value in quotes is a literal.
const SOURCE_LINES: [&str; 10] = [
    "import ",
    "from ",
    "def ",
    "class ",
    "const ",
    "<?php",
    "package ",
    "require(",
    "require '",
    "module.",
];
/// The words before a credential in an `Authorization` header.
const SCHEMES: &str = "bearer basic token apikey api-key bot splunk";

pub(super) fn find<'t>(text: &'t str, slots: &mut Slots<'t>) {
    let is_file = text.contains('\n');
    let is_source = is_file
        && !text.starts_with("#!/bin/")
        && !text.starts_with("#!/usr/bin/env bash")
        && text.lines().any(|line| {
            SOURCE_LINES.iter().any(|start| {
                line.trim_start().starts_with(start)
                    && (*start == "def " || line.starts_with(start))
            })
        });
    let lists_users = text.contains("LoginModule");
    let (mut done, mut sites, mut last_site, mut in_word) = (0, 0, 0, 0);
    for (start, name) in runs(text, is_name_character) {
        let (before, after) = (text.get(..start), text.get(start + name.len()..));
        let (Some(before), Some(after)) = (before, after) else { continue };
        if start < done
            || !after.starts_with(['=', ':', ' ', '\t', '"', '\'', '<', '>', '\\', '\n', '\r'])
        {
            continue;
        }
        let meaning = match name {
            // A shell's default, as the whole value of a secret.
            _ if before == "${" && after.starts_with(":-") && slots.meaning >= Meaning::Likely => {
                Meaning::Secret
            }
            // Kafka's users.
            _ if name.starts_with("user_") && lists_users => Meaning::Secret,
            // InfluxDB's password, beside `u`.
            "p" if before.ends_with('&') => Meaning::Maybe,
            // A public JSON web key's numbers.
            "x" | "y" | "n" if before.ends_with('"') => Meaning::Public,
            _ => names::meaning(name.strip_prefix("-D").unwrap_or(name)),
        };
        let value = if matches!(meaning, Meaning::Neutral | Meaning::Setting) {
            ordinary_value(before, after).filter(|_| slots.meaning != Meaning::Public)
        } else if meaning != Meaning::Public {
            // A word of a megabyte may hold a name every few letters, and each would read to its end.
            let is_new_word = text
                .get(last_site..start)
                .is_none_or(|gap| gap.contains([' ', '\n', '"', '&', ';', ',']));
            in_word = if is_new_word { 0 } else { in_word + 1 };
            last_site = start;
            if in_word > MOST_IN_A_WORD {
                continue;
            }
            sites += 1;
            let reach = if sites < MANY_SITES { LONGEST_VALUE } else { 256 };
            let after = (reach..reach + 4).find_map(|end| after.get(..end)).unwrap_or(after);
            Site { before, name, after, is_source, is_file }.value(meaning)
        } else {
            None
        };
        let Some(value) = value else { continue };
        // A YAML list has one to a line.
        let items = value.split(|c| c == '\n' && value.starts_with("- "));
        for item in items.map(|item| item.trim().trim_start_matches("- ")) {
            let item = if item.len() < value.len() { item.trim_matches(QUOTES) } else { item };
            if slots.named(without_scheme(item), meaning, name) {
                done = super::span_of(item, text).end;
            }
        }
    }
}

/// The word after a name that says nothing of it. It counts only if it is random.
fn ordinary_value<'t>(before: &str, after: &'t str) -> Option<&'t str> {
    let is_gap = |c: char| c.is_whitespace() || QUOTES.contains(&c) || "&?;,{}()".contains(c);
    let after = blanks_off(after.strip_prefix(QUOTES).unwrap_or(after));
    let rest = after
        .strip_prefix('=')
        .or_else(|| after.strip_prefix(": "))
        .or_else(|| after.strip_prefix(":\""))?;
    let rest = blanks_off(rest).trim_start_matches(QUOTES);
    // Many a hash is written in hex, under any name.
    let is_hex = |word: &str| word.bytes().all(|byte| byte.is_ascii_hexdigit());
    let is_alone = before.is_empty() || before.ends_with(is_gap);
    is_alone.then(|| cut(rest, is_gap)).filter(|word| !is_hex(word))
}

/// `x` of `Bearer x`.
pub(super) fn without_scheme(value: &str) -> &str {
    match value.split_once(' ') {
        Some((scheme, rest)) if is_among(SCHEMES, scheme) && !rest.contains(' ') => rest,
        _ => value,
    }
}

/// How far a value is looked for, until a text has had so many secrets' names that it would take long.
const LONGEST_VALUE: usize = 16_384;
const MOST_IN_A_WORD: usize = 8;
const MANY_SITES: usize = 10_000;

/// What a flag says of the word after it. `--secret` names one more often than it gives one.
pub(crate) fn flag_meaning(flag: &str) -> Option<Meaning> {
    let is_flag = flag.starts_with('-') && flag.len() > 2 && flag.chars().all(is_name_character);
    let takes_value = flag != "--secret" && !flag.ends_with("-stdin") && !flag.starts_with("--no-");
    (is_flag && takes_value).then(|| names::meaning(flag))
}
