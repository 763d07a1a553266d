//! Whether a value was made by a generator, and not written by a person.

use base64::{Engine, prelude::BASE64_STANDARD};

use super::{
    Meaning,
    names::words_of,
    stand_ins::{is_link, is_path, is_url},
    values::{chunks, is_public},
};

/// For each letter from a to z, the letters that commonly follow it. These pairs make up 97% of
/// those in the words of this project's docs, and 42% of those in random letters.
const FOLLOWERS: [&str; 26] = [
    "bcdfgiklmnprstuvwxyz",
    "aeilorsu",
    "acehiklorstuy",
    "adegilorsu",
    "abcdefgilmnopqrstvwxy",
    "aefilorstu",
    "aeghinrsu",
    "aeimortu",
    "abcdefgklmnoprstvxz",
    "eos",
    "eiosu",
    "adeilostuy",
    "abeilmopsu",
    "acdefgiklnopstuvy",
    "abcdefgiklmnoprstuvwxy",
    "aeiloprstu",
    "u",
    "abcdegiklmnoprstuvy",
    "acehiklmoprstuwy",
    "acehiloprstuwy",
    "abcdegilmnoprst",
    "aeio",
    "aehinors",
    "eipt",
    "opst",
    "eio",
];

/// How a certificate and a public key begin in base64.
pub(super) const PUBLIC_BLOBS: &str = "LS0tLS1CRUdJTiBDRVJU LS0tLS1CRUdJTiBQVUJM MIIBIjAN MIGfMA0 MFkwEwYH AAAAB3Nza AAAAC3Nza AAAAE2Vj";

/// Past this, unreadable base64 is a picture or an archive sooner than a key.
const LONGEST_KEY: usize = 400;

/// Whether a word has few enough rare pairs of letters to be one that a person would write.
fn is_wordlike(word: &str) -> bool {
    let is_common = |first: u8, second: u8| {
        let followers = FOLLOWERS.get(usize::from(first.to_ascii_lowercase().wrapping_sub(b'a')));
        followers.is_some_and(|letters| letters.as_bytes().contains(&second.to_ascii_lowercase()))
    };
    let pairs = word.bytes().zip(word.bytes().skip(1));
    let rare = pairs.filter(|(first, second)| !is_common(*first, *second)).count();
    word.len() >= 3 && rare <= (word.len() + 1) / 6
}

/// How many characters of a chunk belong to no word.
pub(super) fn noise_in(chunk: &str) -> usize {
    let in_words: usize = words_of(chunk).filter(|word| is_wordlike(word)).map(str::len).sum();
    chunk.bytes().filter(u8::is_ascii).count() - in_words
}

/// Short chunks are left out: `eu-w1-db-01` is terse, and not random.
pub(super) fn noise(text: &str) -> usize {
    chunks(text).filter(|chunk| chunk.len() > 3).map(noise_in).sum()
}

pub(super) fn is_uuid(text: &str) -> bool {
    text.split('-').map(str::len).eq([8, 4, 4, 4, 12])
        && text.chars().all(|c| c.is_ascii_hexdigit() || c == '-')
}

/// Whether most of a text of at least `least` characters belongs to no word.
pub(super) fn is_random(text: &str, least: usize) -> bool {
    text.len() >= least && text.contains(char::is_alphabetic) && noise(text) * 5 >= text.len() * 2
}

/// Has a small letter, a capital and a digit.
pub(super) fn is_mixed(value: &str) -> bool {
    let classes = [char::is_ascii_lowercase, char::is_ascii_uppercase, char::is_ascii_digit];
    classes.iter().all(|class| value.chars().any(|c| class(&c)))
}

/// Random enough to be a secret under a name that does not say so.
pub(super) fn is_generated(value: &str) -> bool {
    // Most values end here, being short and without a capital.
    if value.len() < 20 && !value.contains(|c: char| c.is_ascii_uppercase()) {
        return false;
    }
    if value.len() < 8 || value.contains(|c: char| !c.is_ascii_graphic()) || is_url(value) {
        return false;
    }
    let is_encoded = |c: char| c.is_ascii_alphanumeric() || "+/=_-".contains(c);
    let is_mixed = is_mixed(value);
    let is_candidate = if value.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        value.len() >= 32 && value.contains(char::is_alphabetic)
    } else if value.chars().all(is_encoded) {
        let longest = chunks(value).map(str::len).max().unwrap_or(0);
        let ends_in_uuid = value.len() > 36 && value.get(value.len() - 36..).is_some_and(is_uuid);
        let is_long = longest >= 20 || is_mixed && value.len() >= 16 || ends_in_uuid;
        is_long && is_random(value, 16) && !is_path(value)
    } else if value.chars().all(|c| is_encoded(c) || ".:".contains(c)) {
        let last = value.rsplit(['.', ':']).next().unwrap_or(value);
        (is_mixed || value.contains(':'))
            && chunks(last).any(|chunk| is_random(chunk, 12))
            && is_random(last, 20)
    } else {
        // What a site's rules for a password ask for.
        let is_email = value.split_once('@').is_some_and(|(_, host)| host.contains('.'));
        let has_sign = value.contains(['!', '#', '%', '^', '&', '*', '$', '@']) && !is_email;
        let has_structure = value.contains(['/', '\\', '[', '{', '(', ',', '=', '"', '|', '<']);
        is_mixed && has_sign && !has_structure && !value.starts_with(['#', '$', '%', '^', '*', '@'])
    };
    // A certificate's file may hold its key too.
    let is_public = || is_public(value) && decoded(value).is_none();
    is_candidate && !is_public() && !is_link(value) && !is_blob(value)
}

/// Base64 of a file in which the scanner finds nothing, such as a certificate.
fn is_blob(value: &str) -> bool {
    match decoded(value) {
        Some(text) => {
            text.contains(['\n', ' ']) && super::spans(Meaning::Neutral, &text).is_empty()
        }
        None => value.len() > LONGEST_KEY,
    }
}

fn decoded(value: &str) -> Option<String> {
    String::from_utf8(BASE64_STANDARD.decode(value).ok()?).ok()
}
