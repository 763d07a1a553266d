//! Passwords that stand by position in a line, which only the line's other words give away.

use super::{Meaning, QUOTES, Slots, is_passwordlike};

/// In lower case.
const CUES: [&str; 14] = [
    "stats auth ",
    "chpasswd",
    "htpasswd ",
    "--password-stdin",
    "auth-pass ",
    " on >",
    " secret 0 ",
    ".auth(",
    "pdo(",
    "connect(",
    "getconnection(",
    "login(",
    "basicauth(",
    "auth=(",
];
const LONGEST_LINE: usize = 500;

pub(super) fn find<'t>(text: &'t str, lower: &str, slots: &mut Slots<'t>) {
    let has_cue = |line: &str| CUES.iter().any(|cue| line.contains(cue));
    if !has_cue(lower) && !text.starts_with('"') {
        return;
    }
    for (line, lower) in text.lines().zip(lower.lines()) {
        // A line of PgBouncer's list of users.
        if let ["", _, " ", password, ""] = line.splitn(6, '"').collect::<Vec<_>>()[..] {
            slots.named(password, Meaning::Maybe, "password");
        } else if line.len() <= LONGEST_LINE && has_cue(lower) {
            let is_call = line.contains('(') && !line.contains('|');
            let is_gap = |c: char| c.is_whitespace() || QUOTES.contains(&c) || ":>".contains(c);
            let is_quoted = |word: &&str| {
                let start = super::span_of(word, line).start;
                !is_call || line.get(..start).is_some_and(|before| before.ends_with(QUOTES))
            };
            if let Some(password) = line
                .split(is_gap)
                .filter(is_quoted)
                .rfind(|word| !word.starts_with(['-', '~', '+']) && is_passwordlike(word))
            {
                slots.announced(password, "password");
            }
        }
    }
}
