//! Command-line tools that take a host as a bare word, as start-up scripts use them to wait.

const TOOLS: [&str; 11] = [
    "nc",
    "ncat",
    "netcat",
    "telnet",
    "ping",
    "nslookup",
    "dig",
    "wait-for",
    "wait-for.sh",
    "wait-for-it",
    "wait-for-it.sh",
];

/// Whether a script ends in such a tool and its flags, or in bash's `/dev/tcp/`.
pub(super) fn awaits_host(script: &str) -> bool {
    let is_option = |word: &&str| word.starts_with('-') || word.parse::<u32>().is_ok();
    let program = || script.rsplit([' ', '\n']).skip(1).take(8).find(|word| !is_option(word));
    let name = |word: &str| {
        word.rsplit(['/', '(', '"', '\'']).next().is_some_and(|name| TOOLS.contains(&name))
    };
    script.ends_with("/dev/tcp/") || script.ends_with(' ') && program().is_some_and(name)
}

/// The port that follows such a host, and the text after that.
pub(super) fn port_after(rest: &str) -> Option<(i64, &str)> {
    let rest = rest.strip_prefix([' ', '/'])?;
    let end = rest.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(rest.len());
    let (digits, after) = rest.split_at(end);
    Some((digits.parse::<u16>().ok()?.into(), after))
}
