//! What a name says of the value that a stack may give it, whatever its default is.

use super::scanner::{self, Meaning, is_among};

/// As a name's last word: its value is made of parts, one of which may be a password.
const COMPOSITE: &str = "url urls uri uris dsn connection conn string endpoint endpoints webhook \
    hook proxy broker args options opts flags params config settings command cmd header headers";

/// Whether a stack may well set it with `--secret`: `dbPassword`, `code` or `DATABASE_URL`.
pub fn may_hold_secret(name: &str) -> bool {
    let words = scanner::subject_of(name);
    let is_count = words.first().is_some_and(|first| is_among("max min num", first));
    let is_about_one_part = |word: &String| is_among("port timeout size count limit", word);
    match scanner::meaning(name) {
        Meaning::Label => !is_count,
        Meaning::Public | Meaning::Setting | Meaning::Neutral => {
            let has_address = words.iter().any(|word| is_among("url uri dsn", word));
            words.last().is_some_and(|last| {
                is_among(COMPOSITE, last) || has_address && !is_about_one_part(last)
            })
        }
        _ => true,
    }
}

/// Whether it is named as a setting, such as `tag` or `workers`.
pub(crate) fn names_a_setting(name: &str) -> bool {
    scanner::meaning(name) <= Meaning::Setting && !may_hold_secret(name)
}
