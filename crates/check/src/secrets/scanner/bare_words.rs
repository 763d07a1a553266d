//! Generated tokens that stand as a directive's argument in a settings file, under no name of their own.

use super::{Meaning, QUOTES, Slots, names, randomness, runs};

const SHORTEST: usize = 20;
/// How many words before a token may say what it is.
const NEAR: usize = 3;

pub(super) fn find<'t>(text: &'t str, slots: &mut Slots<'t>) {
    if slots.meaning == Meaning::Public || !text.contains(['\n', '{']) {
        return;
    }
    for line in text.lines().filter(|line| line.len() > SHORTEST) {
        let mut before = [""; NEAR];
        for (_, word) in runs(line, is_word_character) {
            if word.len() >= SHORTEST && is_token(word, before) {
                slots.named(word, Meaning::Neutral, "token");
            }
            before.rotate_left(1);
            before[NEAR - 1] = word;
        }
    }
}

fn is_word_character(c: char) -> bool {
    !c.is_whitespace() && !QUOTES.contains(&c) && !";(){}".contains(c)
}

fn is_token(word: &str, before: [&str; NEAR]) -> bool {
    let [.., subject, last] = before;
    let body = word.trim_end_matches('=');
    let is_encoded = body.chars().all(|c| c.is_ascii_alphanumeric() || "+/_-".contains(c));
    // Alone on a line, it is part of a certificate. After a key or a flag, that name decides.
    let is_assigned = last == "=" && !subject.starts_with('$') || last.ends_with([':', ',', '[']);
    if !is_encoded || last.is_empty() || is_assigned || last.starts_with('-') {
        return false;
    }
    let meaning = |word: &str| names::meaning(word.trim_start_matches('$'));
    if before.iter().any(|word| meaning(word) == Meaning::Public) {
        return false;
    }
    // Hashes and commits are written in one case, so such a word needs a secret to be compared with.
    let is_compared = matches!(last, "=" | "==" | "!=") && meaning(subject) >= Meaning::Maybe;
    let is_hex = word.bytes().all(|byte| byte.is_ascii_hexdigit());
    is_compared || randomness::is_mixed(word) && !is_hex
}
