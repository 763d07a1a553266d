//! What may stand in a secret's place and is none: a switch, a path, an address, a placeholder.

use super::{
    UNKNOWN,
    names::is_among,
    randomness::noise,
    values::{has_plain_chunks, is_chosen, is_plain, starts_with_one},
    vocabulary,
};

const SWITCHES: &str = "true false yes no on off none null nil undefined 0 1 -1 enabled disabled required optional ~ | > |- >- |+ [] {}";

/// How references into secret stores, and to files, begin.
const LINKS: &str = "vault: op:// ref+ arn: file: env: classpath: sm:// ssm: secretref: \
    projects/ @Microsoft.KeyVault( keyring: os.environ/ $env: unix: alias/";

/// What a link names after its scheme, where an address has a host.
const LINKED_KINDS: &str = "secret/ secrets/ reference/";

/// What stands between these is filled in, whatever it is.
const TEMPLATES: [(&str, &str); 7] =
    [("${", "}"), ("$(", ")"), ("{{", "}}"), ("={{", "}}"), ("#{", "}"), ("%{", "}"), ("$__", "}")];

/// A password may begin and end so too, so what stands between must be words.
const BRACKETS: [(&str, &str); 12] = [
    ("<", ">"),
    ("`", "`"),
    ("{", "}"),
    ("[", "]"),
    ("(", ")"),
    ("%", "%"),
    ("%(", ")s"),
    ("__", "__"),
    ("@", "@"),
    ("!", "!"),
    ("!Ref ", ""),
    ("!secret ", ""),
];

const ROOTS: &str = "run etc nix var tmp opt srv mnt home root usr app data dev config secret secrets \
    certs keys vault";

const EXTENSIONS: &str = "pem key crt cer pub p8 p12 pfx jks json yaml yml csv gz txt env conf cfg ini toml \
    properties xml gpg asc keytab htpasswd sh py js rb jar sql html log sock";

/// Not a switch, a path, an address, or a stand-in for something else.
pub(super) fn is_literal(value: &str) -> bool {
    let is_punctuation = value.len() < 6 && !value.contains(char::is_alphanumeric);
    let is_mask = value.bytes().all(|byte| byte == b'*');
    let is_other = is_switch(value)
        || is_endpoint(value)
        || is_placeholder(value)
        || is_path(value)
        || is_url(value);
    !(is_punctuation || is_mask || is_other)
}

/// A host and a port.
fn is_endpoint(value: &str) -> bool {
    let is_endpoint = |(host, port): (&str, &str)| {
        let is_host = host.contains(['.', '-']) || vocabulary::is_harmless(host);
        is_host && is_plain(host) && port.len() > 1 && port.parse::<u16>().is_ok()
    };
    value.split_once(':').is_some_and(is_endpoint)
}

/// One or more variables of a shell or of nginx.
pub(super) fn is_variables(value: &str) -> bool {
    let is_name =
        |name: &str| !name.is_empty() && is_plain(name) && !name.contains(char::is_numeric);
    value.strip_prefix('$').is_some_and(|rest| rest.split('$').all(is_name))
}

pub(super) fn is_switch(value: &str) -> bool {
    value.is_empty() || value.len() < 10 && is_among(SWITCHES, value)
}

pub(super) fn is_url(value: &str) -> bool {
    let scheme = value.split_once("://").map_or("", |(scheme, _)| scheme);
    !scheme.is_empty() && scheme.chars().all(|c| c.is_ascii_alphanumeric() || "+-.:_".contains(c))
}

/// What a shell, a template engine or a secret store fills in, or a mask where a secret was.
pub(super) fn is_placeholder(value: &str) -> bool {
    let is_variable = |name: &str| {
        let is_upper = |c: char| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_';
        name.starts_with(|c: char| c.is_ascii_uppercase() || c == '_') && name.chars().all(is_upper)
            || name.len() == 1
    };
    let once = value.strip_prefix("$$").map_or(value, |_| value.get(1..).unwrap_or(value));
    let within = |(open, close): &(&str, &str)| once.strip_prefix(open)?.strip_suffix(close);
    let is_words = |inside: &str| {
        !inside.contains("</")
            && !inside.contains(|c: char| c.is_ascii_digit() || "\",!#^&*+".contains(c))
            && has_plain_chunks(inside)
            && !is_chosen(inside)
    };
    let is_mask = value.ends_with("...") || value.to_ascii_lowercase().ends_with("xxxxxxxx");
    TEMPLATES.iter().any(|brackets| within(brackets).is_some())
        || BRACKETS.iter().filter_map(within).any(is_words)
        || once.strip_prefix('$').is_some_and(is_variable)
        || is_mask && value.len() < 80 && !value.contains(' ') && !value.contains(char::is_numeric)
        || is_link(value)
        || is_call(value)
}

/// `getenv("X")` or `process.env.X`.
fn is_call(value: &str) -> bool {
    let (name, argument) = value.split_once('(').unwrap_or_default();
    let is_name = name.len() > 2 && name.chars().all(|c| super::is_name_character(c) || c == '!');
    // Not `Summer(2024)`.
    let names_variable = argument.starts_with(super::QUOTES) || argument.contains('_');
    let is_call = is_name && names_variable && value.ends_with(')');
    let is_member = value.contains("env.") && !value.contains(' ');
    (is_call || is_member) && has_plain_chunks(value) && !is_chosen(value)
}

pub(super) fn is_link(value: &str) -> bool {
    starts_with_one(LINKS, value) || is_platform_link(value)
}

/// A platform's link to something that it keeps, whatever its scheme: `cpln://secret/db`.
fn is_platform_link(value: &str) -> bool {
    let Some((scheme, rest)) = value.split_once("://") else { return false };
    scheme.bytes().all(|byte| byte.is_ascii_alphabetic()) && starts_with_one(LINKED_KINDS, rest)
}

pub(super) fn is_path(value: &str) -> bool {
    let is_drive = value.get(1..3).is_some_and(|sign| sign == ":\\" || sign == ":/");
    let body = if is_drive { value.get(2..).unwrap_or(value) } else { value };
    let is_templated = body.starts_with(['%', '$', '{']) && body.contains('/');
    let is_part = |c: char| {
        c.is_alphanumeric()
            || "/\\._-~@* ".contains(c)
            || c == UNKNOWN
            || is_templated && "%${}".contains(c)
    };
    let mut folders = body.split(['/', '\\']).filter(|folder| !folder.is_empty());
    let is_anchored = is_drive || starts_with_one("/ ./ ../ ~/", body);
    let extension = body.rsplit_once('.').map_or("", |(_, extension)| extension);
    let has_extension = is_among(EXTENSIONS, extension);
    if !is_anchored && !has_extension || !body.chars().all(is_part) {
        return false;
    }
    let first = folders.next().unwrap_or_default();
    // Base64 may begin with a slash too.
    has_extension
        || first.starts_with(['.', '~'])
        || is_among(ROOTS, first)
        || first.is_empty()
        || folders.next().is_some() && noise(body) * 3 < body.len()
}
