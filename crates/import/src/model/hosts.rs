//! Host names inside texts. A reader finds them, and a writer says what each becomes.

use std::ops::Range;

use stackform_check::secrets::scanner::{is_name_character, runs};
use stackform_model::casing::slug;
use stackform_yaml::IndexSet;

use super::{
    App, Phrase,
    text::{Piece, UNKNOWN},
    tools,
};

/// The ends of names whose value is a host, or a list of hosts.
const HOST_WORDS: [&str; 20] = [
    "host",
    "hosts",
    "hostname",
    "server",
    "servers",
    "addr",
    "address",
    "addresses",
    "endpoint",
    "endpoints",
    "url",
    "urls",
    "uri",
    "nodes",
    "broker",
    "brokers",
    "upstream",
    "seeds",
    "peers",
    "data-source",
];
/// The ends of names whose value is no host, even if a service is called the same.
const OTHER_WORDS: [&str; 17] = [
    "user",
    "username",
    "name",
    "db",
    "database",
    "type",
    "driver",
    "engine",
    "connection",
    "adapter",
    "client",
    "dialect",
    "vendor",
    "image",
    "provider",
    "id",
    "schema",
];

/// A workload's name in a phrase.
#[derive(Clone)]
pub struct HostUse {
    /// What the name stands for, as [`Finder::resolve`] gave it. In an [`App`], that is a workload.
    pub target: usize,
    /// The port that is called, where the text tells.
    pub port: Option<i64>,
    /// The text may mean something else by the name, so it is left as it is.
    pub is_doubtful: bool,
    name: String,
    word: usize,
    /// In the word's sketch.
    range: Range<usize>,
    /// What stands before the port, and where the port ends, if it is written.
    written_port: Option<(char, usize)>,
    /// What follows the new address, in the place of the rest of `range`.
    ending: String,
}

impl HostUse {
    /// Has the text call another port, once the name is rewritten.
    pub fn redirect(&mut self, port: i64) {
        let (separator, end) = self.written_port.unwrap_or((':', self.range.end));
        self.ending = format!("{separator}{port}");
        self.range.end = end;
    }
}

/// What a name stands for in the source.
pub struct Resolved {
    pub target: usize,
    /// It can be nothing but a host's name, wherever it stands.
    pub is_certain: bool,
}

pub struct Finder<'a> {
    pub resolve: &'a dyn Fn(&str) -> Option<Resolved>,
    /// What [`upstreams`] gives for the files that are read together with the text.
    pub upstreams: &'a IndexSet<String>,
}

/// The names of an nginx file's `upstream` blocks. In a URL, such a name means the block.
pub fn upstreams(file: &str) -> Vec<String> {
    let names = file.match_indices("upstream").filter_map(|(start, word)| {
        let rest = file.get(start + word.len()..)?.strip_prefix(char::is_whitespace)?.trim_start();
        let (name, after) = rest.split_at(rest.find(|c| !is_name_character(c))?);
        after.trim_start().starts_with('{').then(|| name.to_owned())
    });
    names.collect()
}

impl Finder<'_> {
    /// Fills in the phrase's `hosts`. `previous` is the argument before it, if it is one.
    pub fn find(&self, phrase: &mut Phrase, previous: &str) {
        let name = slug(&phrase.name);
        let mut previous = previous.to_owned();
        for (word, text) in phrase.words.iter().enumerate() {
            let text = text.sketch();
            let is_free_text = name.is_empty() || text.contains('\n');
            let place = Place { is_free_text, name: &name, previous: &previous, text: &text, word };
            let count = phrase.hosts.len();
            for (start, host) in runs(&text, is_name_character) {
                let Some(resolved) = (self.resolve)(host) else { continue };
                let target = resolved.target;
                let found = self.host_use(&place, start, host, resolved);
                phrase.hosts.extend(found.or_else(|| self.bare_word(&place, start, host, target)));
            }
            if phrase.hosts.len() == count {
                phrase.hosts.extend(self.doubtful_use(&place));
            }
            previous = text;
        }
    }

    /// A value that is a host's name, under a name that does not tell what it is.
    fn doubtful_use(&self, place: &Place) -> Option<HostUse> {
        if place.name.is_empty() || OTHER_WORDS.iter().any(|end| place.name.ends_with(end)) {
            return None;
        }
        let target = (self.resolve)(place.text)?.target;
        Some(HostUse { is_doubtful: true, ..place.host_use(target, 0, place.text) })
    }

    /// A host's name as a whole word of a command or a file, where nothing tells what it is.
    fn bare_word(&self, place: &Place, start: usize, host: &str, target: usize) -> Option<HostUse> {
        let before = place.text.get(..start)?;
        let is_in_path = before.ends_with('/') && !before.ends_with("://");
        let is_other = is_in_path || before.ends_with('$') || before.ends_with("balancer://");
        if !place.is_free_text || is_other || self.upstreams.contains(host) {
            return None;
        }
        Some(HostUse { is_doubtful: true, ..place.host_use(target, start, host) })
    }

    fn host_use(
        &self,
        place: &Place,
        start: usize,
        host: &str,
        resolved: Resolved,
    ) -> Option<HostUse> {
        let Resolved { target, is_certain } = resolved;
        let mut found = place.host_use(target, start, host);
        let before = place.text.get(..start)?;
        let after = place.text.get(found.range.end..)?;
        // The second is `nc -z HOST` as a list of arguments.
        let is_awaited = tools::awaits_host(before)
            || host == place.text && matches!(place.previous, "-z" | "-zv" | "-vz");
        if is_awaited && !after.starts_with([':', UNKNOWN]) {
            if let Some((port, rest)) = tools::port_after(after) {
                found.port = Some(port);
                found.written_port = Some((after.chars().next()?, place.text.len() - rest.len()));
            }
            return Some(found);
        }
        let digits = after
            .strip_prefix(':')
            .and_then(|rest| rest.split(|c| !is_name_character(c) && c != UNKNOWN).next());
        found.port = digits.and_then(port_number);
        if let Some(digits) = digits.filter(|_| found.port.is_some()) {
            found.written_port = Some((':', found.range.end + 1 + digits.len()));
        }
        if digits.is_none() {
            // Apache's balancer:// names a group of servers too.
            let is_group = before.ends_with("://") && self.upstreams.contains(host);
            if is_group || before.ends_with("balancer://") {
                return None;
            }
            let is_upstream_server = !self.upstreams.is_empty() && is_after_server_word(before);
            if is_upstream_server && after.starts_with([';', ' ']) {
                return Some(HostUse { port: Some(80), ..found });
            }
            if tools::is_web_target(before, after) {
                return Some(HostUse { port: Some(80), ..found });
            }
            if tools::is_haproxy_server(before, after) {
                return Some(found);
            }
        }
        let has_port = found.port.is_some_and(|port| port > 20) || digits == Some("\u{1}");
        if !is_certain && !place.is_host(before, after, digits.is_some(), has_port) {
            return None;
        }
        if digits.is_none() {
            found.port = port_of_scheme(before);
        }
        Some(found)
    }
}

/// One word of a phrase.
struct Place<'a> {
    /// The slug of the phrase's name.
    name: &'a str,
    previous: &'a str,
    text: &'a str,
    word: usize,
    /// It is part of a command or a file, and not one setting's value.
    is_free_text: bool,
}

impl Place<'_> {
    fn host_use(&self, target: usize, start: usize, host: &str) -> HostUse {
        HostUse {
            target,
            port: None,
            is_doubtful: false,
            name: host.to_owned(),
            word: self.word,
            range: start..start + host.len(),
            written_port: None,
            ending: String::new(),
        }
    }

    /// Whether a name that stands between two parts of the text is meant as a host's.
    fn is_host(&self, before: &str, after: &str, has_colon: bool, has_port: bool) -> bool {
        let mut authority =
            after.chars().take(256).take_while(|c| !c.is_whitespace() && !"/,;".contains(*c));
        // In a URL, a name before the `@` is a user's.
        if authority.any(|c| c == '@') {
            return false;
        }
        if before.ends_with("://") {
            return !after.starts_with(UNKNOWN);
        }
        if before.ends_with('@') {
            let start = self.text.get(..self.text.len().min(40));
            if has_port
                || after.starts_with('/')
                || start.is_some_and(|start| start.contains("://"))
            {
                return true;
            }
        }
        if before.ends_with(['/', ':', '$', '{', UNKNOWN]) || after.starts_with([UNKNOWN, '=']) {
            return false;
        }
        if has_port && !self.name.contains("image") {
            return true;
        }
        let is_list = names_host(self.name) || is_host_flag(self.previous);
        let is_announced = is_list && stands_in_list(before, after) || follows_host_name(before);
        is_announced && (has_port || !has_colon)
    }
}

/// The port that a URL implies, given what stands before its host.
fn port_of_scheme(before: &str) -> Option<i64> {
    let mut start = before;
    if before.ends_with('@') {
        // A user and a password have no slash in them.
        let (slash, _) = before.char_indices().rev().take(256).find(|(_, c)| *c == '/')?;
        start = before.get(..=slash)?;
    }
    let usual = [("http://", 80), ("ws://", 80), ("https://", 443)];
    usual.iter().find(|(scheme, _)| start.ends_with(scheme)).map(|(_, port)| *port)
}

pub fn port_number(text: &str) -> Option<i64> {
    text.trim().parse::<u16>().ok().filter(|port| *port > 0).map(i64::from)
}

/// For `DB_PORT`, the stem that it shares with `DB_HOST`.
pub fn port_stem(variable: &str) -> Option<String> {
    slug(variable).strip_suffix("port").map(str::to_owned)
}

pub fn host_stem(variable: &str) -> Option<String> {
    let name = slug(variable);
    let stem = ["host", "hostname", "server"].iter().find_map(|end| name.strip_suffix(end));
    stem.map(str::to_owned)
}

pub(crate) fn names_host(slug: &str) -> bool {
    let slug = slug.trim_end_matches(|c: char| c.is_ascii_digit() || c == '-');
    HOST_WORDS.iter().any(|end| slug.ends_with(end))
}

fn is_after_server_word(before: &str) -> bool {
    let Some(head) = before.trim_end().strip_suffix("server") else { return false };
    head.ends_with(|c: char| c.is_whitespace() || c == '{' || c == ';')
}

fn is_host_flag(word: &str) -> bool {
    word.len() < 100
        && (word == "-h" || word.starts_with('-') && !word.contains('=') && names_host(&slug(word)))
}

fn stands_in_list(before: &str, after: &str) -> bool {
    let separators = [',', ' ', ';', '"', '\'', '[', ']'];
    (before.is_empty() || before.ends_with(separators))
        && (after.is_empty() || after.starts_with(separators) || after.starts_with([':', '/']))
}

/// After `host=`, `host: `, `Data Source=` or `-h `.
fn follows_host_name(before: &str) -> bool {
    let before = before.trim_end_matches(['"', '\'']);
    let start = before.char_indices().rev().nth(60).map_or(0, |(start, _)| start);
    let near = before.get(start..).unwrap_or_default();
    let head = near.trim_end_matches(' ');
    match head.strip_suffix(['=', ':']) {
        Some(name) => names_host(&slug(name)),
        None => head.len() < near.len() && head.rsplit(' ').next().is_some_and(is_host_flag),
    }
}

/// How a workload is called on the platform.
pub struct Address {
    /// Its host name, as a Pulumi expression.
    pub expression: String,
    /// The source's names that still lead to it.
    pub kept_names: Vec<String>,
}

impl Address {
    fn keeps(&self, name: &str) -> bool {
        self.kept_names.iter().any(|kept| kept.eq_ignore_ascii_case(name))
    }
}

impl App {
    /// Rewrites the texts that name a workload, given each workload's address, and reports the move.
    pub fn move_hosts(&mut self, addresses: &[Address]) {
        for phrase in self.phrases_mut() {
            rewrite(phrase, addresses);
        }
        for (workload, address) in self.workloads.iter().zip(addresses) {
            let can_be_called = self.can_be_called(workload);
            for name in &workload.host_names {
                if address.keeps(&name.value) || !can_be_called {
                    name.origin.mark_used("Other workloads call it by this name.");
                    continue;
                }
                name.origin.warn(format!(
                    "The host name changed from {} to {}. Variables, commands and supplied files \
                     are rewritten; change it yourself in images and in other files.",
                    name.value, address.expression
                ));
            }
        }
    }
}

fn rewrite(phrase: &mut Phrase, addresses: &[Address]) {
    let hosts = std::mem::take(&mut phrase.hosts);
    for in_word in hosts.chunk_by(|a, b| a.word == b.word) {
        let mut replacements = Vec::new();
        for HostUse { target, name, range, ending, is_doubtful, .. } in in_word {
            let Some(address) = addresses.get(*target) else { continue };
            if address.keeps(name) && ending.is_empty() {
                continue;
            }
            if *is_doubtful {
                phrase.origin.remark_important(format!(
                    "If {name} is meant as a host here, change it to that service's new address."
                ));
                continue;
            }
            let parts = if ending.is_empty() { "address" } else { "address and port" };
            phrase.origin.remark_important(format!(
                "The host name {name} is changed to that service's new {parts}."
            ));
            let expression = format!("{}{ending}", address.expression);
            replacements.push((range.clone(), Piece::Expression(expression)));
        }
        let Some(word) = in_word.first().and_then(|first| phrase.words.get_mut(first.word)) else {
            continue;
        };
        for name in word.replace(replacements) {
            phrase
                .origin
                .remark(format!("The value of {name} holds that name, so it is written out."));
        }
    }
}
