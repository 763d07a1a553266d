//! Command-line tools and proxies that take a host as a bare word.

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

/// Whether a word between these texts is called on port 80, by Caddy, curl or wget.
pub(super) fn is_web_target(before: &str, after: &str) -> bool {
    let Some(words) = words_of_line(before) else { return false };
    if words.first() == Some(&"reverse_proxy") {
        return ends_word(after) && !words.contains(&"#");
    }
    let program = words.iter().rfind(|word| !word.starts_with('-'));
    let name = program.and_then(|word| word.rsplit(['/', '(', '"', '\'']).next());
    // Any other flag may take the word as its value.
    let is_switch =
        |flag: &str| flag.ends_with(['f', 's', 'S', 'L', 'q', 'v', '-']) && !flag.starts_with("--");
    let is_free = words.last().is_some_and(|last| !last.starts_with('-') || is_switch(last));
    matches!(name, Some("curl" | "wget"))
        && is_free
        && (ends_word(after) || after.starts_with(['/', ';']))
}

/// The same for the address in HAProxy's `server NAME ADDRESS`.
pub(super) fn is_haproxy_server(before: &str, after: &str) -> bool {
    let is_directive = matches!(words_of_line(before).as_deref(), Some(["server", _]));
    // On a first line, it is a command's arguments.
    is_directive && ends_word(after) && before.contains('\n')
}

/// The words so far of a short line that ends in a blank.
fn words_of_line(before: &str) -> Option<Vec<&str>> {
    const LONGEST: usize = 200;
    let length = before.bytes().rev().take(LONGEST).take_while(|byte| *byte != b'\n').count();
    let line = before.get(before.len() - length..).filter(|_| length < LONGEST)?;
    line.ends_with([' ', '\t']).then(|| line.split_whitespace().collect())
}

fn ends_word(after: &str) -> bool {
    after.is_empty() || after.starts_with(char::is_whitespace)
}
