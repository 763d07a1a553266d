//! Secrets that a fixed phrase announces, in a header, a settings file or SQL.

use super::{Meaning, Slots, in_quotes};

#[derive(Clone, Copy, PartialEq)]
enum Follows {
    Word,
    Quoted,
    /// The phrase is also English, so the word must not be.
    Token,
}

/// In lower case.
const PHRASES: [(&str, Follows); 15] = [
    ("bearer ", Follows::Token),
    ("bearer%20", Follows::Token),
    ("basic%20", Follows::Token),
    (" pass:", Follows::Word),
    ("convertto-securestring ", Follows::Quoted),
    ("password is ", Follows::Token),
    ("password was ", Follows::Token),
    ("requirepass ", Follows::Word),
    ("masterauth ", Follows::Word),
    ("identified by ", Follows::Quoted),
    ("_password by ", Follows::Quoted),
    (" password ", Follows::Quoted),
    (" password(", Follows::Quoted),
    ("ngrok authtoken ", Follows::Word),
    ("add-authtoken ", Follows::Word),
];

pub(super) fn find<'t>(text: &'t str, lower: &str, slots: &mut Slots<'t>) {
    for (phrase, follows) in PHRASES {
        let mut done = 0;
        for (start, _) in lower.match_indices(phrase) {
            let start = start + phrase.len();
            let Some(rest) = text.get(start..).filter(|_| start >= done) else { continue };
            let is_end = |c: char| c.is_whitespace() || "\"';,\\".contains(c);
            let word = rest.split(is_end).next().filter(|_| follows != Follows::Quoted);
            let quoted = in_quotes(rest).filter(|value| !value.contains(' '));
            let Some(value) = quoted.or(word) else { continue };
            match follows {
                Follows::Token => slots.named(value, Meaning::Maybe, "token"),
                _ => slots.named(value, Meaning::Secret, "password"),
            };
            done = start + value.len();
        }
    }
}
