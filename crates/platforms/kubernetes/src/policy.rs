//! What a NetworkPolicy restricts and allows, and how that reads in words.

use stackform_insight::reach::{chain::Traffic, editing::list_of};
use stackform_model::{
    known::{items, unsettled},
    network::{Ports, Protocol},
    program::Field,
    words,
};
use stackform_yaml::{Edit, Value};

use super::{
    labels,
    places::{identity, is_blank, key_above, texts},
};

/// Whether the policy restricts the direction of a list of rules, `spec.ingress` or `spec.egress`.
pub(super) fn restricts(rules: &Field) -> Option<bool> {
    let direction = words::capitalised(key_above(rules, 0));
    let types = texts(&rules.field("/spec.policyTypes"), "")?;
    match types.is_empty() {
        true => Some(direction == "Ingress" || rules.count()? > 0),
        false => Some(types.contains(&direction)),
    }
}

/// Whether it is certain that no egress rule lets port 53 out.
pub(super) fn blocks_dns(policy: &Field) -> bool {
    let is_other = |port: &Field| {
        let (first, last) = (port.key("port").int(), port.key("endPort"));
        let last = if last.is_absent() { first } else { last.int() };
        let is_other_name = port.key("port").text().is_some_and(|name| !name.contains("dns"));
        is_other_name || first.zip(last).is_some_and(|(first, last)| !(first..=last).contains(&53))
    };
    let blocks = |rule: &Field| {
        let ports = rule.key("ports").children();
        !ports.is_empty() && ports.iter().all(is_other)
    };
    let rules = policy.field("spec.egress");
    rules.count().is_some() && rules.children().iter().all(blocks)
}

/// An egress rule for the cluster's DNS, wherever that runs.
pub(super) fn dns_rule() -> Value {
    "{ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]}".parse().unwrap_or_default()
}

/// `every pod`, or `pods with app=web and tier In [a, b]`.
pub(super) fn selector_in_words(selector: &Field, noun: &str) -> String {
    if labels::is_empty(selector) {
        return format!("every {noun}");
    }
    let equal = |entry: &Field| format!("{}={}", key_above(entry, 0), identity(entry));
    let test = |test: &Field| {
        let parts = ["key", "operator", "values"].map(|part| identity(&test.key(part)));
        parts.join(" ").trim_end().to_owned()
    };
    let mut terms: Vec<_> = labels::wanted(selector).children().iter().map(equal).collect();
    terms.extend(labels::expressions(selector).iter().map(test));
    match terms.is_empty() {
        true => format!("{noun}s chosen at deploy time"),
        false => format!("{noun}s with {}", words::join_and(terms)),
    }
}

pub(super) fn peer_in_words(peer: &Field) -> String {
    let (block, namespaces) = (peer.key("ipBlock"), peer.key("namespaceSelector"));
    if block.is_set() {
        let exceptions: Vec<_> = block.key("except").children().iter().map(identity).collect();
        let but = if exceptions.is_empty() { "" } else { " except " };
        return format!(
            "the addresses {}{but}{}",
            identity(&block.key("cidr")),
            words::join_and(exceptions)
        );
    }
    let place = match namespaces.is_absent() {
        true => "this namespace".into(),
        false => selector_in_words(&namespaces, "namespace"),
    };
    format!("{} in {place}", selector_in_words(&peer.key("podSelector"), "pod"))
}

pub(super) fn ports_in_words(ports: &Field) -> String {
    let one = |port: &Field| {
        let (protocol, first) = (identity(&port.key("protocol")), identity(&port.key("port")));
        match (first.is_empty(), identity(&port.key("endPort")).as_str()) {
            (true, _) => format!("any {protocol} port"),
            (_, "") => format!("{protocol} {first}"),
            (_, last) => format!("{protocol} {first} to {last}"),
        }
    };
    match ports.children() {
        _ if is_blank(ports) => "any port".into(),
        items if items.is_empty() => identity(ports),
        items => words::join_or(items.iter().map(one)),
    }
}

pub(super) fn protocol(entry: &Field) -> Option<Protocol> {
    let protocol = entry.key("protocol");
    if is_blank(&protocol) { Some(Protocol::TCP) } else { Protocol::parse(protocol.text()?) }
}

/// What a rule's list of ports is about.
pub(super) fn traffic(ports: &Field) -> Traffic {
    let mut traffic = Traffic::from(if is_blank(ports) { Ports::all() } else { Ports::default() });
    items(ports).iter().for_each(|port| add_port(port, &mut traffic));
    traffic
}

fn add_port(entry: &Field, traffic: &mut Traffic) {
    let (port, end) = (entry.key("port"), entry.key("endPort"));
    let Some(protocol) = protocol(entry) else {
        return traffic.merge(&Traffic::unsettled(&entry.key("protocol")));
    };
    match (port.int(), port.text()) {
        _ if port.is_absent() => traffic.add(&Ports::every(protocol)),
        (_, Some(name)) => traffic.named.push((protocol, name.into())),
        (Some(first), _) => {
            traffic.add(&Ports::span(protocol, first, end.int().unwrap_or(first)));
            if end.is_unknown() {
                traffic.add_uncertain(&Ports::span(protocol, first, i64::MAX), unsettled(&end));
            }
        }
        _ => traffic.merge(&Traffic::read(protocol, &port)),
    }
}

/// The list of peers that an entry belongs to. A rule without peers is its own entry.
pub(super) fn peers_of<'a>(entry: &Field<'a>) -> Field<'a> {
    match key_above(&list_of(entry), 0) {
        "ingress" => entry.key("from"),
        "egress" => entry.key("to"),
        _ => list_of(entry),
    }
}

/// Takes away a peer, or a rule without peers, and opens nothing by it.
pub(super) fn removal(entry: &Field) -> Vec<Edit> {
    let peers = peers_of(entry);
    if peers.count() > Some(1) {
        return vec![entry.unset()];
    }
    // A rule with no peers would allow everyone, so it goes with its last.
    let is_whole_list = matches!(key_above(entry, 0), "ingress" | "egress");
    let rule = if is_whole_list { entry.clone() } else { peers.parent() };
    let (rules, types) = (list_of(&rule), entry.field("/spec.policyTypes"));
    if rules.count() > Some(1) {
        return vec![rule.unset()];
    }
    // With no egress rule left, only the types keep egress restricted.
    let must_say = key_above(&rules, 0) == "egress" && is_blank(&types);
    let both = must_say.then(|| types.set(Value::list(["Ingress", "Egress"])));
    both.into_iter().chain([rules.unset()]).collect()
}
