//! Secrets that show by their format alone: vendors' tokens, password hashes and private keys.

use super::{Slots, randomness, runs, values};

/// How a token begins, and the least number of characters that follow. The facts are those of the
/// default rules of gitleaks 8.30 (config/gitleaks.toml). Lengths are rounded down, since vendors
/// change them and people cut them short in examples.
const PREFIXES: [(usize, &str); 3] = [
    (
        10,
        "sk_live_ sk_test_ sk_prod_ rk_live_ rk_test_ rk_prod_ xoxb- xoxp- xoxa- xoxr- xoxs- xoxo- \
         xoxe- xoxe. xapp- FLWSECK_TEST- AGE-SECRET-KEY-1 github_pat_ glpat- ghp_ gho_ ghs_ ghu_ ghr_",
    ),
    (
        16,
        "AKIA ASIA ABIA ACCA LTAI AIza gldt- glft- glrt- glptt- gloas- glcbt- glimt- glffct- glsoat- \
         glagent- GR1348941 glc_ glsa_ eyJrIjoi sk-ant- sk-proj- sk-svcacct- sk-admin- ops_eyJ \
         doo_v1_ dop_v1_ dor_v1_ dp.pt. duffel_test_ duffel_live_ dt0c01. fio-u- HRKU- lin_api_ \
         pscale_tkn_ pscale_oauth_ pscale_pw_ PMAK- pypi-AgE rubygems_ xkeysib- sntrys_ sntryu_ \
         sm_aat_ sm_pat_ sm_sat_ shippo_live_ shippo_test_ shpat_ shpca_ shppa_ shpss_ sq0atp- hvs. \
         hvb. sha256~ pplx- bedrock-api-key- CLOJARS_ s-s4t2",
    ),
    (
        30,
        "sk- SG. SK hf_ api_org_ npm_ ntn_ pnu_ pul- rdme_ sgp_ dapi p8e- ico- fo1_ fm1a_ fm1r_ fm2_ \
         tk-us- ABSK AKCp cmVmd EZAK EZTK EAAA EAAM EAAC A3-",
    ),
];
/// What stands inside a token, from the same rules: Terraform Cloud's, Entra ID's and OpenAI's.
const MARKS: [&str; 3] = [".atlasv1.", "Q~", "T3BlbkFJ"];
/// Password hashes, as crypt(5), Apache, Django and LDAP write them.
const HASHES: &str = "$2a$ $2b$ $2y$ $apr1$ $argon2 $scrypt$ $pbkdf2 $1$ $5$ $6$ $7$ $P$ $H$ $S$ $y$ scrypt: pbkdf2: pbkdf2_sha256$ \
    {SHA} {SSHA} SCRAM-SHA-256$";

pub(super) const SHORTEST: usize = 18;

fn is_token_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '-' | '.' | '~')
}

fn is_token(word: &str) -> bool {
    let follows = |least: usize, prefix: &str| {
        let Some(rest) = word.strip_prefix(prefix).filter(|rest| rest.len() >= least) else {
            return false;
        };
        // A long prefix is proof enough, and a short one begins ordinary names too.
        least < 30 && rest.contains(|c: char| c.is_ascii_digit())
            || randomness::is_random(rest, least)
    };
    let has_prefix =
        |(least, list): &(usize, &str)| list.split(' ').any(|one| follows(*least, one));
    let is_jwt = word.starts_with("eyJ") && word.split('.').count() >= 3;
    let has_mark = word.len() >= 30 && MARKS.iter().any(|mark| word.contains(mark));
    is_jwt || has_mark || PREFIXES.iter().any(has_prefix)
}

pub(super) fn find<'t>(text: &'t str, slots: &mut Slots<'t>) {
    for (start, word) in runs(text, is_token_character) {
        if word.len() >= SHORTEST && is_token(word) {
            // Some go on in base64.
            let rest = text.get(start..).unwrap_or(word);
            let is_end = |c: char| !is_token_character(c) && !matches!(c, '+' | '/' | '=');
            let in_url = text.get(..start).is_some_and(|before| before.ends_with('/'));
            let end = rest.char_indices().take(1024).find(|(_, c)| is_end(*c));
            let whole = rest.get(..end.map_or(rest.len(), |(end, _)| end));
            let token = whole.filter(|whole| !in_url && whole.len() < 1024).unwrap_or(word);
            slots.certain(token.trim_end_matches('.'), "token");
        }
    }
    if text.contains(['$', '{']) {
        hashes(text, slots);
    }
    private_keys(text, slots);
}

fn hashes<'t>(text: &'t str, slots: &mut Slots<'t>) {
    let is_part = |c: char| c.is_ascii_alphanumeric() || "$./+=_-{},:".contains(c);
    for (_, word) in runs(text, is_part).filter(|(_, word)| word.len() >= SHORTEST) {
        let start = HASHES.split(' ').filter_map(|prefix| word.find(prefix)).min();
        let hash = start.and_then(|start| word.get(start..));
        if let Some(hash) = hash.filter(|hash| values::chunks(hash).any(|one| one.len() >= 12)) {
            slots.certain(hash.trim_end_matches([',', '}', ':']), "hash");
        }
    }
}

fn private_keys<'t>(text: &'t str, slots: &mut Slots<'t>) {
    let mut rest = text;
    while let Some(block) = rest.find("-----BEGIN ").and_then(|start| rest.get(start..)) {
        let after_dashes = |from: usize| Some(from + block.get(from..)?.find("-----")? + 5);
        let Some(header) = after_dashes(5) else { return };
        let is_private = block.get(..header).is_some_and(|one| one.contains("PRIVATE KEY"));
        let end = match is_private {
            true => block.find("-----END ").and_then(|footer| after_dashes(footer + 5)),
            false => Some(header),
        };
        let key;
        (key, rest) = block.split_at(end.unwrap_or(block.len()));
        // A script may only look for the header.
        let body = key.get(header..).unwrap_or_default();
        if is_private && (end.is_some() || values::chunks(body).take(8).any(|one| one.len() > 20)) {
            slots.certain(key.trim_end(), "key");
        }
    }
}
