//! Secrets inside addresses: a user's password, a key in the user's place, a webhook's path.

use super::{Meaning, QUOTES, Slots, UNKNOWN, randomness, runs, values};

/// Addresses whose path is the credential, from after this text on.
const WEBHOOKS: [&str; 12] = [
    "hooks.slack.com/services/",
    "hooks.slack.com/workflows/",
    "hooks.slack.com/triggers/",
    "discord.com/api/webhooks/",
    "discordapp.com/api/webhooks/",
    ".webhook.office.com/webhookb2/",
    "outlook.office.com/webhook/",
    "api.telegram.org/bot",
    "hooks.zapier.com/hooks/catch/",
    "hc-ping.com/",
    ".infura.io/v3/",
    ".alchemy.com/v2/",
];

fn is_url_character(c: char) -> bool {
    !c.is_whitespace() && !QUOTES.contains(&c) && !matches!(c, '<' | '>' | '`')
}

pub(super) fn find<'t>(text: &'t str, slots: &mut Slots<'t>) {
    for (_, word) in runs(text, is_url_character) {
        let mut pieces = word.split("://");
        let mut before = pieces.next().unwrap_or_default();
        if word.contains('@') {
            without_scheme(before, slots);
        } else if word.len() == text.len() && before.len() == word.len() {
            logins(word, slots);
        }
        for rest in pieces {
            user_information(before, rest, slots);
            path(rest, slots);
            before = rest;
        }
    }
}

/// `rest` follows `://`. People leave `@`, `/` and `#` unescaped in a password.
fn user_information<'t>(scheme: &str, rest: &'t str, slots: &mut Slots<'t>) {
    let Some(first) = rest.find('@') else { return };
    let end = rest.get(first..).and_then(|tail| tail.find(['/', '?', ',', ';']));
    let authority = rest.get(..end.map_or(rest.len(), |end| first + end)).unwrap_or(rest);
    let Some((login, host)) = authority.rsplit_once('@') else { return };
    let (user, password) = login.split_once(':').unwrap_or((login, ""));
    let after_port = password.trim_start_matches(|c: char| c.is_ascii_digit() || c == UNKNOWN);
    let is_port = after_port.len() < password.len() && after_port.starts_with(['/', '?', ';', ',']);
    if user.contains(['/', '?', ';']) || is_port && !randomness::is_random(password, 12) {
        return;
    }
    // Sentry's and its like: the user is the key, and the path a project's number.
    let path = rest.get(authority.len()..).unwrap_or_default();
    let is_project = path.len() > 1 && path.bytes().skip(1).all(|byte| byte.is_ascii_digit());
    let is_dsn = is_project && (scheme.ends_with("http") || scheme.ends_with("https"));
    let has_digit = |chunk: &str| chunk.contains(|c: char| c.is_ascii_digit());
    let is_key = values::chunks(user).any(|chunk| chunk.len() >= 16 && has_digit(chunk))
        || randomness::is_random(user, 20)
        || randomness::is_uuid(user);
    if is_key || is_dsn {
        slots.announced(user, "key");
    }
    if password != "x-oauth-basic" {
        slots.password_of(host, password);
    }
}

/// Go's `user:password@tcp(host)`, Oracle's `user/password@host`, and a bare `user:password@host:1`.
fn without_scheme<'t>(word: &'t str, slots: &mut Slots<'t>) {
    let Some((login, address)) = word.rsplit_once('@') else { return };
    let oracle = ["oracle:thin:", "oracle:oci:"].iter().find_map(|one| login.split_once(one));
    if let Some((_, password)) = oracle.and_then(|(_, login)| login.split_once('/')) {
        return slots.password_of(address.trim_start_matches('/'), password);
    }
    let Some((user, password)) = login.split_once(':').or(login.split_once('/')) else { return };
    let in_brackets = ["tcp(", "unix(", "("].iter().find_map(|start| address.strip_prefix(start));
    let port = address.split_once(':').map_or("", |(_, port)| port);
    let has_port = port.starts_with(|c: char| c.is_ascii_digit() || c == UNKNOWN);
    // Not `image:tag@sha256:1f`, `mailto:a@b` or `serviceAccount:a@b`.
    let is_oracle =
        !login.contains(':') && randomness::is_mixed(password) && !address.contains(['.', '/']);
    let is_address = in_brackets.is_some()
        || is_oracle
        || (has_port || address.contains('/'))
            && !address.starts_with("sha")
            && !user.contains('/');
    let is_login = login.contains(':') || (has_port || is_oracle) && !password.contains('/');
    if is_address
        && is_login
        && !password.is_empty()
        && !password.starts_with('@')
        && !user.ends_with("jdbc")
        && !user.contains('@')
        && !matches!(user, "npm" | "sip" | "sips")
    {
        slots.password_of(in_brackets.unwrap_or(address), password);
    }
}

/// A whole value such as `alice:s3cretpw:1001`. Only the look of the second part tells.
fn logins<'t>(text: &'t str, slots: &mut Slots<'t>) {
    for login in text.split([',', ';']) {
        let mut parts = login.split(':');
        let (Some(user), Some(password)) = (parts.next(), parts.next()) else { continue };
        // An image's tag is a version or a commit.
        let is_tag = password.contains(['.', '-', '_', '/', '=', '$', '{', UNKNOWN])
            || password.bytes().all(|byte| byte.is_ascii_hexdigit());
        let is_user = user.chars().all(|c| c.is_ascii_lowercase()) && !user.is_empty();
        let has_digit = password.contains(|c: char| c.is_ascii_digit());
        if is_user && !is_tag && has_digit && password.len() >= 8 && slots.meaning > Meaning::Public
        {
            slots.named(password, Meaning::Label, "password");
        }
    }
}

fn path<'t>(rest: &'t str, slots: &mut Slots<'t>) {
    let address = rest.split(['?', '#', ',']).next().unwrap_or(rest);
    if let Some((_, secret)) = WEBHOOKS.iter().find_map(|start| address.split_once(start)) {
        return slots.announced(secret, "webhook");
    }
    let is_hook = ["hook", "/key/", "/token/", "/trigger", "/push/", "/ping/", "/heartbeat"]
        .iter()
        .any(|one| address.contains(one));
    let last = address.trim_end_matches('/').rsplit_once('/').map_or("", |(_, last)| last);
    if is_hook && (randomness::is_random(last, 10) || randomness::is_uuid(last)) {
        slots.announced(last, "webhook");
    }
}
