//! A workload's firewall as rules in order. The semantics are those of docs.controlplane.com,
//! reference/workload/firewall, and controlplane-com/ai-plugin, skills/firewall-networking.

mod editing;
mod listeners;
mod tunnels;

use listeners::Listeners;
use stackform_insight::reach::{
    Answer, Network, Node, NodeKind,
    chain::{PeerMatcher, Rule, RuleChain, Traffic},
    model::{Resources, provider_of},
};
use stackform_model::{
    known::{Truth, items, shown, unknown_reason, unsettled},
    names::last_step,
    network::{Addresses, Ports, Protocol, Range},
    program::Field,
    selector::{Labels, Requirement, Term, referent},
};

use super::{
    link::{self, GVC, Link, WORKLOAD},
    rules::firewall::block,
    workload::Type,
};

const EXTERNAL: &str = "firewallSpec.external";
const INTERNAL: &str = "firewallSpec.internal";

static KIND: NodeKind =
    NodeKind { platform: &crate::PLATFORM, noun: "workload", editor: Some(&editing::EDITOR) };

pub(crate) fn read<'a>(own: &'a Resources<'a>, all: &[&'a Resources<'a>], network: &mut Network) {
    let (workloads, start) = (own.every(&[WORKLOAD]), network.nodes.len());
    let routes = listeners::routes(own);
    for workload in &workloads {
        let listeners = Listeners::of(workload, &routes);
        let mut node = node(workload, gvc(workload), Term::name(&workload.key("name")));
        if let (Some(name), Some(gvc)) = (workload.key("name").text(), workload.key("gvc").text()) {
            node.aliases.push(format!("{name}.{gvc}.cpln.local"));
        }
        node.listens.push(("".into(), listeners.public.clone()));
        node.inbound = inbound(workload, &listeners);
        node.outbound = outbound(workload);
        network.nodes.push(node);
    }
    network.entry_points.extend(listeners::domains(own, &routes, &workloads, start));
    let workloads: Vec<_> = all.iter().flat_map(|design| design.every(&[WORKLOAD])).collect();
    stand_ins(&workloads, network);
}

fn gvc(workload: &Field) -> Term {
    Term::naming(&workload.key("gvc"), "Gvc", "name")
}

fn node(workload: &Field, gvc: Term, name: Term) -> Node {
    let group = format!("GVC {}", gvc.text());
    let mut node = Node::new(&KIND, workload, group, provider_of(workload));
    node.labels.add("gvc", gvc);
    node.labels.add("name", name);
    node
}

/// The callers that the design does not hold.
fn stand_ins(workloads: &[Field], network: &mut Network) {
    let mut add = |workload: &Field, title: String, gvc: Term, name: Term| {
        let mut node = node(workload, gvc, name).standing_in(title);
        let text = "That workload is not in this design, so its firewall is unknown.";
        let unknown = Truth::Unknown(unknown_reason(workload, text));
        node.inbound.push(Rule::new(false, workload, text).perhaps(PeerMatcher::Everyone, unknown));
        node.is_source_only = true;
        network.add_once(node);
    };
    let other = || Term::Made(String::new());
    for workload in workloads {
        let own = gvc(workload);
        add(workload, format!("other workloads in {}", own.text()), own, other());
        for entry in workload.field(INTERNAL).key("inboundAllowWorkloads").children() {
            if let (Some(text), None) = (entry.text(), link::linked(&entry, WORKLOAD)) {
                let Labels { known, .. } = caller(&entry);
                if let Ok([(_, gvc), (_, name)]) = <[_; 2]>::try_from(known) {
                    add(workload, text.into(), gvc, name);
                }
            }
        }
    }
    if let Some(workload) = workloads.first() {
        add(workload, "workloads in other GVCs".into(), other(), other());
    }
}

/// The GVC and name that a listed caller has. Nothing, if that cannot be read.
fn caller(entry: &Field) -> Labels {
    let named = |workload: Field| (gvc(&workload), Term::name(&workload.key("name")));
    let pair = match entry.text() {
        Some(text) => Some(match Link::parse(text).filter(|link| link.kind == "workload") {
            Some(link) => {
                (link.gvc.map_or_else(|| gvc(&entry.inputs()), Term::from), link.name.into())
            }
            None => (Term::Made(text.into()), text.into()),
        }),
        None => referent(entry, "Workload").map(named).or_else(|| interpolated(entry)),
    };
    let known = pair.map(|(gvc, name)| vec![("gvc".into(), gvc), ("name".into(), name)]);
    Labels { known: known.unwrap_or_default(), open: Vec::new() }
}

/// A link with references in it, such as `//gvc/${gvc}/workload/web`.
fn interpolated(entry: &Field) -> Option<(Term, Term)> {
    let (_, rest) = entry.expression()?.as_str()?.split_once("/gvc/")?;
    let (gvc, name) = rest.split_once("/workload/")?;
    Some((Term::part(entry, gvc, "Gvc"), Term::part(entry, name, "Workload")))
}

/// A rule for the addresses of one entry of a list.
fn listed(allows: bool, entry: &Field, verb: &str) -> Rule {
    let (name, label) = (&entry.owner().name, shown(entry));
    let rule = Rule::new(allows, entry, format!("{name} {verb} {label}.")).labelled(label);
    match entry.text().and_then(block) {
        Some(range) => rule.of_addresses(range.into()),
        None => rule.of_outsiders(Truth::Unknown(unsettled(entry))),
    }
}

fn inbound(workload: &Field, listeners: &Listeners) -> RuleChain {
    let (external, name) = (workload.field(EXTERNAL), &workload.owner().name);
    let (mut chain, kind) = (RuleChain::default(), workload.key("type"));
    if Type::of(workload) == Some(Type::Cron) {
        let text = format!("{name} is a cron job, which takes no connections.");
        chain.push(Rule::new(false, &kind, text).of(PeerMatcher::Everyone).by_default("everyone"));
        return chain;
    }
    if workload.field("options.suspend").bool() == Some(true) {
        let note = format!("{name} is suspended, so it answers only where an override runs it.");
        chain.notes.push((PeerMatcher::Everyone, Answer::Allowed, note));
    }
    for entry in items(&external.key("inboundBlockedCidrs")) {
        chain.push(listed(false, &entry, "blocks traffic from"));
    }
    header_filters(&external.field("http.inboundHeaderFilters"), &listeners.http, &mut chain);
    let allowed = external.key("inboundAllowCidrs");
    for entry in items(&allowed) {
        chain.push(listed(true, &entry, "admits traffic from").on(listeners.public.clone()));
    }
    let closed = callers(workload, &listeners.all, &mut chain);
    listeners.explain(workload, &mut chain);
    let text = match allowed.count() {
        Some(0) => format!("{name} allows no source, and nothing comes in by default."),
        _ => format!("None of the sources that {name} allows holds this address."),
    };
    let rest = Rule::new(false, &allowed, text).of_outsiders(Truth::Is(true));
    chain.push(rest.by_default("any other address"));
    chain.push(closed.of(PeerMatcher::Everyone).by_default("any other workload"));
    chain
}

/// A question has no headers, so a filter that asks for one leaves the answer open.
fn header_filters(filters: &Field, http: &Ports, chain: &mut RuleChain) {
    let outside = Addresses::all().without(&Addresses::from_iter(Range::lenient("10.0.0.0/8")));
    let everyone = [PeerMatcher::Addresses(outside), PeerMatcher::any_name()];
    for filter in items(filters) {
        let header = shown(&filter.key("key"));
        if filter.key("allowedValues").count() == Some(0) {
            let note =
                format!("An HTTP request is still refused if its {header} header is blocked.");
            chain
                .notes
                .extend(everyone.clone().map(|matcher| (matcher, Answer::Allowed, note.clone())));
            continue;
        }
        let text = format!("It depends on the request: a filter asks for the header {header}.");
        let rule = Rule::new(false, &filter, &text).on(http.clone());
        let rule = rule.labelled(format!("requests without the header {header}"));
        chain.push(
            everyone
                .clone()
                .into_iter()
                .fold(rule, Rule::of)
                .when(Truth::Unknown(unknown_reason(&filter, text))),
        );
    }
}

/// Adds the workloads that may call it, and gives the rule for the rest.
fn callers(workload: &Field, ports: &Traffic, chain: &mut RuleChain) -> Rule {
    let (internal, name) = (workload.field(INTERNAL), &workload.owner().name);
    let (kind, list) = (internal.key("inboundAllowType"), internal.key("inboundAllowWorkloads"));
    let written = if kind.is_absent() { Some("none") } else { kind.text() };
    let is = |wanted: &[&str]| Truth::read(&kind, written.map(|own| wanted.contains(&own)));
    let mut admit = |field: &Field, label: String, tests: Vec<Requirement>, matches: Truth| {
        let rule = Rule::new(true, field, format!("{name} admits {label}.")).labelled(label);
        chain.push(rule.of(PeerMatcher::Nodes(tests)).on(ports.clone()).when(matches));
    };
    let own = gvc(workload);
    admit(&kind, "every workload of the organization".into(), Vec::new(), is(&["same-org"]));
    let label = format!("every workload in {}", own.text());
    admit(&kind, label, vec![Requirement::is("gvc", own)], is(&["same-gvc"]));
    for entry in items(&list) {
        let mut tests: Vec<_> = caller(&entry)
            .known
            .into_iter()
            .map(|(key, value)| Requirement::is(key, value))
            .collect();
        if tests.is_empty() {
            tests.push(Requirement::Unreadable(unsettled(&entry)));
        }
        let label = link::linked(&entry, WORKLOAD).map(|caller| caller.owner().name.to_string());
        let label = label.unwrap_or_else(|| shown(&entry));
        admit(&entry, label, tests, is(&["same-gvc", "workload-list"]));
    }
    match written {
        Some("workload-list") => {
            Rule::new(false, &list, format!("{name} does not list this caller."))
        }
        Some("same-gvc") => Rule::new(
            false,
            &kind,
            format!("The caller is neither in the GVC of {name} nor listed."),
        ),
        _ => Rule::new(false, &kind, format!("{name} admits no other workload.")),
    }
}

/// Where an allowed hostname is open, until ports are listed.
pub(super) const PORTS_OF_HOSTNAMES: [i64; 3] = [80, 443, 445];

fn outbound(workload: &Field) -> RuleChain {
    let (external, name) = (workload.field(EXTERNAL), &workload.owner().name);
    let mut chain = RuleChain::default();
    tunnels::add(workload, &mut chain);
    let blocked = items(&external.key("outboundBlockedCidrs"));
    for entry in &blocked {
        let mut rule = listed(false, entry, "blocks traffic to");
        // A name is taken to lie outside the blocked ranges, and the answer says so.
        let is_range = entry.text().and_then(block).is_some();
        rule.matcher.retain(|(matcher, matches)| {
            !is_range || matches.is_true() || *matcher != PeerMatcher::any_name()
        });
        chain.push(rule);
    }
    if !blocked.is_empty() {
        let note = "The name must not resolve into a blocked range.";
        chain.notes.push((PeerMatcher::any_name(), Answer::Allowed, note.into()));
    }
    let (ranges, hosts) =
        (external.key("outboundAllowCidrs"), external.key("outboundAllowHostnames"));
    let port_list = external.key("outboundAllowPorts");
    let listed_ports = (port_list.count() != Some(0))
        .then(|| listeners::tcp(items(&port_list).iter().map(|port| port.key("number"))));
    if ranges.count() != Some(0) {
        let text = "Managed locations drop traffic to private addresses, allowed or not.";
        let rule = Rule::new(false, &ranges, text)
            .of(PeerMatcher::Addresses(Addresses::unrouted().clone()));
        chain.push(rule.when(is_managed(workload)).by_default("private addresses"));
    }
    let mut allowed = Vec::new();
    for entry in items(&ranges) {
        let mut rule = listed(true, &entry, "may connect to");
        let range = entry.text().and_then(block);
        if range.is_some_and(|range| Addresses::unrouted().contains(range)) {
            rule.matcher.retain(|(matcher, _)| *matcher != PeerMatcher::any_name());
        }
        allowed.push(rule.on(listed_ports.clone().unwrap_or(Ports::all().into())));
    }
    let usual: Ports =
        PORTS_OF_HOSTNAMES.map(|port| Ports::one(Protocol::TCP, port)).into_iter().collect();
    for entry in items(&hosts) {
        let label = shown(&entry);
        let rule =
            Rule::new(true, &entry, format!("{name} may connect to {label}.")).labelled(label);
        let rule = match entry.text() {
            Some(host) => rule.of(PeerMatcher::Names(host.to_ascii_lowercase())),
            None => rule.perhaps(PeerMatcher::any_name(), Truth::Unknown(unsettled(&entry))),
        };
        allowed.push(rule.on(listed_ports.clone().unwrap_or(usual.clone().into())));
    }
    let text = match &listed_ports {
        Some(traffic) => format!("{name} may connect only on {}.", traffic.ports),
        None => format!("An allowed hostname is open only on {usual}, until ports are listed."),
    };
    let matcher = allowed.iter().flat_map(|rule| rule.matcher.clone()).collect();
    let other_port = Rule { matcher, ..Rule::new(false, &port_list, text) };
    let text = match allowed.is_empty() {
        true => format!("{name} allows no destination, and nothing goes out by default."),
        false => format!("This is none of the destinations that {name} allows."),
    };
    allowed.into_iter().chain([other_port]).for_each(|rule| chain.push(rule));
    let rest = Rule::new(false, &ranges, text).of_outsiders(Truth::Is(true));
    chain.push(rest.by_default("any other address or name"));
    chain
}

/// Managed locations are named after their cloud. Any other is a cluster of the user's own.
fn is_managed(workload: &Field) -> Truth {
    let gvc = link::linked(&workload.key("gvc"), GVC);
    let is_own = |location: &Field| {
        let name = location.text().map(last_step);
        name.is_some_and(|name| {
            !["aws-", "gcp-", "azure-"].iter().any(|cloud| name.starts_with(cloud))
        })
    };
    match gvc.and_then(|gvc| gvc.each("locations[]").into_iter().find(is_own)) {
        Some(location) => Truth::Unknown(unknown_reason(
            &location,
            "Private addresses can be reached only from a location that is a cluster of your own.",
        )),
        None => Truth::Is(true),
    }
}
