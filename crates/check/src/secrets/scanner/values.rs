//! Whether a whole value is a secret, by what its name means and by how much it is plain words.

use super::{
    names::{Meaning, words_of},
    randomness::{PUBLIC_BLOBS, is_generated, noise_in},
    stand_ins::{is_literal, is_variables},
    vocabulary,
};

/// How values begin that vendors mean to be public.
const PUBLIC_STARTS: &str = "pk_live_ pk_test_ price_ prod_ acct_ phc_ age1 pk.ey sha256: sha256- \
    sha384- sha512- sha512: SHA256: ssh- ecdsa- sha256/ asst_ cus_ sub_ prj_ proj_ team_ org_ plan_ bafy subnet- sg- vpc- vpce- ami- vol- rtb- eipalloc- fs- dpl_ npub1 12D3KooW ca-app-pub- 00- pk- ocid1. urn: org-";

pub(super) fn starts_with_one(list: &str, text: &str) -> bool {
    list.as_bytes().split(|byte| *byte == b' ').any(|start| text.as_bytes().starts_with(start))
}

/// A digest, or a key that its vendor means to be public.
pub(super) fn is_public(value: &str) -> bool {
    let is_wallet = value.len() == 42 && value.starts_with("0x");
    let is_content_id = value.len() == 46 && value.starts_with("Qm");
    starts_with_one(PUBLIC_STARTS, value)
        || starts_with_one(PUBLIC_BLOBS, value)
        || value.contains("@sha256:")
        || is_wallet
        || is_content_id
}

/// Whether a value is a literal secret as a whole, given what its name means.
pub(super) fn is_secret(meaning: Meaning, value: &str) -> bool {
    let value = value.trim();
    match meaning {
        Meaning::Declared => !value.is_empty(),
        Meaning::Public => false,
        Meaning::Setting | Meaning::Neutral => is_generated(value),
        _ if !is_literal(value) => false,
        _ if meaning < Meaning::Secret && (is_public(value) || is_variables(value)) => false,
        Meaning::Label | Meaning::Maybe if value.parse::<f64>().is_ok() => value.len() > 30,
        Meaning::Label => value.len() > 5 && !is_plain(value),
        Meaning::Maybe => value.len() > 5 && !is_identifier(value),
        Meaning::Likely => !is_setting(value),
        Meaning::Secret => true,
    }
}

/// A number with or without its unit, a version, a time or an address: `8080`, `1h30m`, `v1.2.3`.
pub(super) fn is_figure(value: &str) -> bool {
    let digits = value.trim_start_matches(['v', '-', '+', '^', '~', ':']);
    let is_short = |run: &str| run.len() <= 5 || run.len() <= 13 && is_round(run);
    digits.starts_with(|c: char| c.is_ascii_digit())
        && digits.chars().all(|c| c.is_ascii_alphanumeric() || ".:/,%-+ ".contains(c))
        && digits.split(|c: char| !c.is_ascii_digit()).all(is_short)
        && words_of(digits).all(vocabulary::is_unit)
}

/// As sizes and lifetimes are, and passwords are not.
fn is_round(digits: &str) -> bool {
    digits.parse::<u64>().is_ok_and(|number| number % 100 == 0 || number % 1024 == 0)
}

fn is_setting(value: &str) -> bool {
    let is_dotted = value.contains('.')
        && !value.contains(|c: char| c.is_numeric() || ":_".contains(c))
        && is_plain(value);
    let is_known = chunks(value).all(|chunk| vocabulary::is_setting(chunk) || is_figure(chunk));
    is_figure(value) || is_dotted || is_known && is_plain(value)
}

/// The runs of letters and digits.
pub(super) fn chunks(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|chunk| !chunk.is_empty())
}

/// Words and small numbers, as in `user-profile:v2`. Not `hunter2`, `s3cr3t` or `Summer!`.
pub(super) fn is_plain(value: &str) -> bool {
    !value.contains(['!', '&', '^', '$', '#']) && has_plain_chunks(value)
}

pub(super) fn has_plain_chunks(value: &str) -> bool {
    let is_plain_chunk = |chunk: &str| {
        let is_letters = chunk.chars().all(char::is_alphabetic);
        chunk.len() <= 4
            || is_figure(chunk)
            || is_letters && noise_in(chunk) * 2 < chunk.len()
            || vocabulary::is_harmless(chunk)
    };
    chunks(value).all(is_plain_chunk)
}

/// Words with a number after them, as people choose passwords: `Summer-2024`, `blue-river-2291`.
pub(super) fn is_chosen(value: &str) -> bool {
    value.split([':', '/', '=']).any(|part| {
        let digits = part.bytes().rev().take_while(u8::is_ascii_digit).count();
        let is_capitalised =
            part.starts_with(char::is_uppercase) && part.contains(char::is_lowercase);
        let own_words = || {
            words_of(part).filter(|word| word.len() > 4 && !vocabulary::is_harmless(word)).count()
        };
        (digits > 0 && is_capitalised || digits > 2 || digits == 2 && own_words() > 1)
            && own_words() > 0
    })
}

/// Plain, and not as a password is chosen.
pub(super) fn is_words(text: &str) -> bool {
    is_plain(text) && !is_chosen(text)
}

/// Plain words that name something. Not a passphrase, and not `changeme` or `my-secret`.
pub(super) fn is_identifier(value: &str) -> bool {
    let lower = value.to_ascii_lowercase();
    let is_structured = value.contains(['.', ':', '/', ',', '=']);
    let is_weak = ["secret", "changeme", "change-me", "change_me", "insecure"]
        .iter()
        .any(|word| lower.contains(word) && !lower.contains("secrets"));
    let unknown =
        || words_of(value).filter(|word| word.len() > 3 && !vocabulary::is_harmless(word));
    // A name in code has capitals or underscores, and a passphrase has dashes or blanks.
    let is_code = value.contains(|c: char| c.is_uppercase() || c == '_');
    let is_phrase = words_of(value).count() > 3 || unknown().count() > 2;
    let is_long = is_phrase && !is_code || unknown().any(|word| word.len() > 13);
    let is_sentence = value.starts_with(char::is_uppercase) && value.contains(' ');
    is_words(value) && (is_structured || is_sentence || !is_weak && !is_long)
}
