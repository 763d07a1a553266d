//! Finds where services name one another, and puts in the address that each has on the platform.

use std::{
    collections::{HashMap, HashSet},
    ops::Range,
};

use stackform_check::secrets::scanner::{is_name_character, runs};
use stackform_model::casing::slug;

use super::{
    amounts::{Amount, Unit},
    phrase::Phrase,
    ports::Port,
    project::Project,
    text::{Piece, Text, UNKNOWN},
};
use crate::tools;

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

/// One service's name in a text that another is given.
struct Call {
    range: Range<usize>,
    callee: usize,
    port: Option<Amount>,
}

/// The names that Docker's DNS answers to, in lower case.
pub(crate) struct Directory {
    services: HashMap<String, Vec<usize>>,
    owners: Vec<usize>,
    networks: Vec<Vec<usize>>,
}

/// `still_answers` tells whether a service can be called by a name on the platform too. Returns
/// the services that call themselves.
pub fn rewrite(
    project: &mut Project,
    still_answers: &dyn Fn(usize, &str) -> bool,
) -> HashSet<usize> {
    let directory = Directory::of(project);
    let keys: Vec<&str> = project.services.iter().map(|service| service.key).collect();
    let mut listed_ports = HashMap::new();
    for (position, service) in project.services.iter().enumerate() {
        for variable in &service.environment {
            let stem = slug(&variable.name).strip_suffix("port").map(str::to_owned);
            listed_ports.extend(
                stem.zip(variable.words.first().and_then(port_in))
                    .map(|(stem, port)| ((position, stem), port)),
            );
        }
    }
    let (mut ports, mut self_callers) = (Vec::new(), HashSet::new());
    for (caller, phrase) in project.phrases_mut() {
        let name = slug(&phrase.name);
        let beside = name.strip_suffix("host").or(name.strip_suffix("hostname"));
        let beside = beside.and_then(|stem| listed_ports.get(&(caller, stem.to_owned())));
        let mut words = std::mem::take(&mut phrase.words);
        let mut previous = String::new();
        for word in &mut words {
            let sketch = word.sketch();
            let calls = directory.calls(caller, &name, word, &previous);
            if calls.is_empty() {
                doubt(phrase, &name, &sketch, |name| {
                    directory
                        .find(caller, name)
                        .is_some_and(|callee| callee != caller && !still_answers(callee, name))
                });
            }
            let mut replacements = Vec::new();
            for Call { range, callee, port } in calls {
                ports.extend(port.or(beside.cloned()).map(|port| (callee, caller, port)));
                self_callers
                    .extend((directory.owners.get(caller) == Some(&callee)).then_some(callee));
                let host = sketch.get(range.clone()).unwrap_or_default();
                if !still_answers(callee, host) {
                    phrase.warn(format!(
                        "The host name {host} is changed to that service's new address."
                    ));
                    replacements.push((range, Piece::Host(callee)));
                }
            }
            for name in word.replace(replacements) {
                phrase
                    .remark(format!("The value of {name} holds that name, so it is written out."));
            }
            previous = sketch;
        }
        phrase.words = words;
    }
    for (callee, caller, number) in ports {
        let Some(service) = project.services.get_mut(callee) else { continue };
        let caller = keys.get(caller).unwrap_or(&"");
        let why =
            format!("The file does not list this port, and {caller} calls the service on it.");
        let port = Port::inferred(&service.field.at.key("expose"), number, why);
        if service.ports.iter().all(|listed| listed.key() != port.key()) {
            service.ports.push(port);
        }
    }
    self_callers
}

/// A value that is a service's name, under a name that does not tell what it is.
fn doubt(phrase: &mut Phrase, name: &str, value: &str, has_moved: impl Fn(&str) -> bool) {
    if !name.is_empty() && !OTHER_WORDS.iter().any(|end| name.ends_with(end)) && has_moved(value) {
        phrase.warn(format!(
            "If {value} is meant as a host here, change it to that service's new address."
        ));
    }
}

pub fn names_host(slug: &str) -> bool {
    let slug = slug.trim_end_matches(|c: char| c.is_ascii_digit() || c == '-');
    HOST_WORDS.iter().any(|end| slug.ends_with(end))
}

fn port_in(text: &Text) -> Option<Amount> {
    let value = Unit::Count.parse(&text.known()?).filter(|port| (1..=65535).contains(port));
    value.map(Amount::fixed)
}

impl Directory {
    pub fn of(project: &Project) -> Self {
        let mut services = HashMap::<String, Vec<usize>>::new();
        for service in &project.services {
            // One with dots is more often the site's public name.
            let own =
                ["container_name", "hostname"].map(|key| service.field.get(key)?.text()?.known());
            let own =
                own.into_iter().flatten().filter(|name| !name.contains('.') && name != "localhost");
            let aliases = service.attachment.aliases.iter().cloned();
            for name in own.chain(aliases).chain([service.key.to_owned()]) {
                services.entry(name.to_lowercase()).or_default().push(service.owner);
            }
        }
        let owners: Vec<usize> = project.services.iter().map(|service| service.owner).collect();
        let networks = project.services.iter().map(|one| one.attachment.networks.clone()).collect();
        Self { services, owners, networks }
    }

    /// A name means a service only to those that share a network with it.
    pub fn find(&self, caller: usize, name: &str) -> Option<usize> {
        let own = self.networks.get(*self.owners.get(caller)?)?;
        let is_near = |callee: &usize| {
            self.networks
                .get(*callee)
                .is_some_and(|theirs| theirs.iter().any(|one| own.contains(one)))
        };
        self.services.get(&name.to_lowercase())?.iter().copied().find(is_near)
    }

    /// `name` is that of the variable, and `previous` the argument before this one.
    fn calls(&self, caller: usize, name: &str, word: &Text, previous: &str) -> Vec<Call> {
        let text = word.sketch();
        let is_list = names_host(name) || is_host_flag(previous);
        let call = |(start, host): (usize, &str)| {
            let callee = self.find(caller, host)?;
            let (before, after) = (text.get(..start)?, text.get(start + host.len()..)?);
            // The second is `nc -z HOST` as a list of arguments.
            let is_awaited = tools::awaits_host(before)
                || host == text && matches!(previous, "-z" | "-zv" | "-vz");
            if is_awaited && !after.starts_with([':', UNKNOWN]) {
                let port = tools::port_after(after).map(|(port, _)| Amount::fixed(port));
                return Some(Call { range: start..start + host.len(), callee, port });
            }
            let digits = after.strip_prefix(':').map(|rest| {
                rest.split(|c| !is_name_character(c) && c != UNKNOWN).next().unwrap_or_default()
            });
            let port = digits.and_then(|digits| port_in(&digits.into()));
            let has_port =
                port.as_ref().is_some_and(|port| port.value > Some(20)) || digits == Some("\u{1}");
            let mut authority =
                after.chars().take(256).take_while(|c| !c.is_whitespace() && !"/,;".contains(*c));
            let is_user = authority.any(|c| c == '@');
            let is_free = !before.ends_with(['/', ':', '$', '{', UNKNOWN])
                && !after.starts_with([UNKNOWN, '=']);
            let is_host = before.ends_with("://") && !after.starts_with(UNKNOWN)
                || before.ends_with('@')
                    && (has_port
                        || after.starts_with('/')
                        || text
                            .get(..text.len().min(40))
                            .is_some_and(|start| start.contains("://")))
                || is_free && has_port && !name.contains("image")
                || is_free
                    && (digits.is_none() || has_port)
                    && (is_list && stands_in_list(before, after) || follows_host_name(before));
            let usual = [("http://", 80), ("ws://", 80), ("https://", 443)];
            let usual =
                usual.iter().find(|(scheme, _)| digits.is_none() && before.ends_with(scheme));
            let port = port.or(usual.map(|(_, port)| Amount::fixed(*port)));
            (is_host && !is_user).then_some(Call { range: start..start + host.len(), callee, port })
        };
        runs(&text, is_name_character).filter_map(call).collect()
    }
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
