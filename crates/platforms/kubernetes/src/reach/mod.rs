//! NetworkPolicies as rules in order, after kubernetes.io, "Network Policies".

mod editing;
mod entrance;
mod entry_points;
mod selectors;
mod unread;

use std::sync::Arc;

use selectors::{NAME, Namespaces, namespace_of, tests};
use stackform_insight::reach::{
    Direction, Network, Node, NodeKind, Reason,
    chain::{PeerMatcher, Rule, RuleChain, Traffic},
    model::{Resources, provider_of},
};
use stackform_model::{
    known::{Truth, items, shown, unknown_reason, unsettled},
    network::{Addresses, Range},
    program::Field,
    selector::{Requirement, Term},
};
use unread::Unread;

use super::{
    CRON_JOB, DEPLOYMENT, JOB, NETWORK_POLICY, STATEFUL_SET,
    places::template,
    policy::{self, peer_in_words, ports_in_words, protocol, restricts},
};

const POD: &str = "kubernetes:core/v1:Pod";

/// A fact that is in doubt for a pod on its node's network, and false for any other.
const ON_HOST: &str = "host";

fn on_host(is_on: bool) -> Requirement {
    Requirement::Has { key: ON_HOST.into(), among: None, is_negated: !is_on }
}

/// The kinds that run pods, with or without a bundled schema.
const RUNNERS: &[&str] = &[
    DEPLOYMENT,
    STATEFUL_SET,
    CRON_JOB,
    POD,
    "kubernetes:apps/v1:DaemonSet",
    "kubernetes:apps/v1:ReplicaSet",
    JOB,
];

static KIND: NodeKind =
    NodeKind { platform: &crate::PLATFORM, noun: "pod", editor: Some(&editing::EDITOR) };

pub fn read<'a>(own: &'a Resources<'a>, all: &[&'a Resources<'a>], network: &mut Network) {
    let (namespaces, start) = (Namespaces::of(own), network.nodes.len());
    let workloads = own.every(RUNNERS);
    network.nodes.extend(workloads.iter().map(|workload| pods(workload, &namespaces)));
    entry_points::read(own, &workloads, start, network);
    for design in all {
        for inputs in design.every(RUNNERS).iter().chain(&design.every(&[NETWORK_POLICY])) {
            stand_ins(inputs, &namespaces, network);
        }
    }
    let policies: Vec<_> = own.every(&[NETWORK_POLICY]).iter().map(Policy::read).collect();
    let is_on_host = |node: &Node| node.labels.meet(&[on_host(true)]) != Truth::Is(false);
    let has_host_pods = network.nodes.iter().any(is_on_host);
    let unread = Unread::of(own, network.platforms);
    for node in network.nodes.iter_mut().skip(start) {
        [node.inbound, node.outbound] = [Direction::Inbound, Direction::Outbound]
            .map(|direction| chain(node, &policies, &unread, direction, has_host_pods));
    }
}

fn node(inputs: &Field, namespace: Term, namespaces: &Namespaces) -> Node {
    let group = format!("Namespace {}", namespace.text());
    let mut node = Node::new(&KIND, inputs, group, provider_of(inputs));
    node.labels = namespaces.labels(inputs, namespace);
    node
}

fn pod_template<'a>(workload: &Field<'a>) -> Field<'a> {
    let is_pod = workload.owner().token.as_deref().is_some_and(|token| token.ends_with(":Pod"));
    if is_pod { workload.clone() } else { template(workload) }
}

fn pods(workload: &Field, namespaces: &Namespaces) -> Node {
    let (mut node, pod) =
        (node(workload, namespace_of(workload), namespaces), pod_template(workload));
    selectors::add_labels(&pod.field("metadata.labels"), selectors::POD, &mut node.labels);
    let host = pod.field("spec.hostNetwork");
    if host.is_set() && host.bool() != Some(false) {
        let text = "What a policy does to a pod on its node's network is up to the network plugin.";
        node.labels.open.push((ON_HOST, unknown_reason(&host, text)));
    }
    for container in items(&pod.field("spec.containers")) {
        for port in items(&container.key("ports")) {
            let name = port.key("name");
            let name = if name.is_absent() { "".into() } else { Term::of(&name) };
            node.listens.push((name, traffic(&port, &port.key("containerPort"))));
        }
    }
    let text = format!(
        "No Service or Ingress of this design leads to {} from outside on this port.",
        node.key
    );
    node.why_private = Some(Reason::new(node.path.clone(), text));
    node
}

/// A number, with the protocol that stands beside it.
fn traffic(entry: &Field, number: &Field) -> Traffic {
    match protocol(entry) {
        Some(protocol) => Traffic::read(protocol, number),
        None => Traffic::unsettled(&entry.key("protocol")),
    }
}

/// Pods that the design does not hold: those with no labels, and for each selector that matches
/// none of its own, one that it does match.
fn stand_ins(inputs: &Field, namespaces: &Namespaces, network: &mut Network) {
    let (own, elsewhere) = (namespace_of(inputs), || Term::Made(String::new()));
    let title = format!("other pods in {}", own.text());
    network.add_once(node(inputs, own.clone(), namespaces).standing_in(title));
    let mut far =
        node(inputs, elsewhere(), namespaces).standing_in("pods in other namespaces".into());
    far.group = "Other namespaces".into();
    network.add_once(far.clone());
    let peers = inputs.each("spec.{ingress[].from,egress[].to}[]");
    for peer in
        peers.iter().filter(|peer| peer.value().is_some() && peer.key("ipBlock").is_absent())
    {
        let wanted = peer_tests(peer);
        let is_met = |node: &Node| node.is_beside(&far) && node.labels.meet(&wanted).is_true();
        if network.nodes.iter().any(is_met) {
            continue;
        }
        let example = selectors::example(&wanted);
        let mut node = match example.get(NAME) {
            Some(name) => node(inputs, name.clone(), namespaces),
            None => far.clone(),
        };
        let more = example.known.into_iter().filter(|(key, _)| key != NAME);
        node.labels.known.extend(more);
        node.path = peer.written_path();
        let title = peer_in_words(peer).replace("this namespace", own.text());
        network.add_once(node.standing_in(title));
    }
}

struct Policy {
    name: String,
    network_scope: Term,
    selects: Vec<Requirement>,
    /// For ingress and for egress: whether it restricts that, its rules, and the rule for the rest.
    sides: [(Truth, Vec<Arc<Rule>>, Rule); 2],
}

impl Policy {
    fn read(policy: &Field) -> Self {
        let name = policy.owner().name.to_string();
        let mut selects = tests(&policy.field("spec.podSelector"), selectors::POD);
        selects.push(Requirement::is(NAME, namespace_of(policy)));
        let sides = [("ingress", "from"), ("egress", "to")].map(|(direction, peers)| {
            let list = policy.key("spec").key(direction);
            let types = Some(policy.field("spec.policyTypes")).filter(|types| !types.is_absent());
            let restricts = Truth::read(types.as_ref().unwrap_or(&list), restricts(&list));
            let rules = items(&list).iter().flat_map(|rule| rules(rule, peers)).collect();
            (restricts, rules, Rule::new(false, &list, "").of(PeerMatcher::Everyone))
        });
        Self { name, network_scope: provider_of(policy), selects, sides }
    }
}

fn chain(
    node: &Node,
    policies: &[Policy],
    unread: &Unread,
    direction: Direction,
    has_host_pods: bool,
) -> RuleChain {
    let noun = if direction == Direction::Inbound { "ingress" } else { "egress" };
    let mut applying = Vec::new();
    for policy in policies.iter().filter(|policy| policy.network_scope == node.network_scope) {
        let [ingress, egress] = &policy.sides;
        let (restricts, rules, rest) =
            if direction == Direction::Inbound { ingress } else { egress };
        let matches = node.labels.meet(&policy.selects).and(restricts.clone());
        applying.extend((matches != Truth::Is(false)).then_some((policy, matches, rules, rest)));
    }
    let mut chain = unread.chain(node);
    for (_, matches, rules, _) in &applying {
        // What a lone policy allows passes whether or not it selects the pod.
        if matches.is_true() || applying.len() == 1 {
            chain.rules.extend(rules.iter().cloned());
        } else {
            rules.iter().for_each(|rule| chain.push(Rule::clone(rule).when(matches.clone())));
        }
    }
    let (title, certain) =
        (&node.title, applying.iter().find(|(_, matches, ..)| matches.is_true()));
    if let Some((policy, matches, _, rest)) = certain.or(applying.first()) {
        let mut rest = Rule::clone(rest).when(matches.clone()).by_default("everything else");
        rest.reason.text =
            format!("{} restricts the {noun} of {title}, and no rule allows this.", policy.name);
        let unpoliced = Rule::because(true, rest.reason.clone());
        let own = node.labels.meet(&[on_host(true)]);
        let unpoliced = unpoliced
            .of(PeerMatcher::Nodes(vec![on_host(true)]))
            .perhaps(PeerMatcher::Everyone, own);
        chain.push(unpoliced.when(has_host_pods.into()));
        chain.push(rest);
        chain.notes.push(unread.note());
    }
    if certain.is_none() {
        let text = format!("No NetworkPolicy restricts the {noun} of {title}, so it is open.");
        let reason = Reason::new(node.path.clone(), text);
        let rest = if chain.rules.is_empty() { "everything" } else { "everything else" };
        chain.push(Rule::because(true, reason).of(PeerMatcher::Everyone).by_default(rest));
    }
    chain
}

/// One for each peer of an ingress or egress rule.
fn rules(rule: &Field, key: &str) -> Vec<Arc<Rule>> {
    let (peers, ports, name) = (rule.key(key), rule.key("ports"), &rule.owner().name);
    let traffic = policy::traffic(&ports);
    let allow = |field: &Field, label: String| {
        let text = format!("{name} allows traffic {key} {label}, on {}.", ports_in_words(&ports));
        Rule::new(true, field, text).labelled(label).on(traffic.clone())
    };
    if peers.count() == Some(0) {
        return vec![Arc::new(allow(rule, "anywhere".into()).of(PeerMatcher::Everyone))];
    }
    let of_peer = |peer: &Field| match peer.key("ipBlock") {
        _ if peer.value().is_none() => {
            allow(peer, shown(peer)).perhaps(PeerMatcher::Everyone, Truth::Unknown(unsettled(peer)))
        }
        block if block.is_absent() => {
            allow(peer, peer_in_words(peer)).of(PeerMatcher::Nodes(peer_tests(peer)))
        }
        block => of_block(allow(peer, peer_in_words(peer).replace("the addresses ", "")), &block),
    };
    items(&peers).iter().map(of_peer).map(Arc::new).collect()
}

fn peer_tests(peer: &Field) -> Vec<Requirement> {
    let mut wanted = tests(&peer.key("podSelector"), selectors::POD);
    wanted.push(on_host(false));
    match peer.key("namespaceSelector") {
        selector if selector.is_absent() => {
            wanted.push(Requirement::is(NAME, namespace_of(&peer.inputs())))
        }
        selector => wanted.extend(tests(&selector, selectors::NAMESPACE)),
    }
    wanted
}

fn of_block(rule: Rule, block: &Field) -> Rule {
    let range = |field: &Field| field.text().and_then(Range::lenient);
    let (cidr, exceptions) = (block.key("cidr"), items(&block.key("except")));
    let Some(whole) = range(&cidr) else {
        return rule.of_outsiders(Truth::Unknown(unsettled(&cidr)));
    };
    let holes: Vec<_> = exceptions.iter().filter_map(range).collect();
    let ranges = Addresses::from(whole).without(&Addresses::of(&holes));
    // A block is meant for addresses outside the cluster, but one this wide may well hold the pods'.
    let holds_pods = Addresses::unrouted()
        .ranges()
        .any(|private| private.is_private() && ranges.contains(private));
    let text =
        "This block may hold the pod's address, and network plugins differ on whether that counts.";
    let pods =
        if holds_pods { Truth::Unknown(unknown_reason(&cidr, text)) } else { Truth::Is(false) };
    let unread = exceptions.iter().find(|exception| range(exception).is_none());
    let matches = unread.map_or(Truth::Is(true), |exception| Truth::Unknown(unsettled(exception)));
    rule.of_addresses(ranges).perhaps(PeerMatcher::any_node(), pods).when(matches)
}
