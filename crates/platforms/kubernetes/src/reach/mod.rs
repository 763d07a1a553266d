//! NetworkPolicies as rules in order, after kubernetes.io, "Network Policies".

pub(crate) mod charts;
mod editing;
mod entrance;
mod entry_points;
mod gateways;
mod selectors;
pub(crate) mod unread;

use std::sync::Arc;

use charts::Charts;
use selectors::{NAME, Namespaces, namespace_of};
use stackform_insight::reach::{
    Direction, Network, Node, NodeKind, Reason,
    chain::{PeerMatcher, Rule, RuleChain, Traffic},
    model::{Resources, provider_of},
};
use stackform_model::{
    known::{Known, Truth, shown, unknown_reason, unsettled},
    label_index::LabelIndex,
    network::{Addresses, Protocol},
    program::Field,
    selector::{Requirement, Term},
};
use stackform_yaml::IndexMap;
use unread::Unread;

use crate::{
    NETWORK_POLICY,
    policy::{self, peer_in_words, ports_in_words},
    read::{self, IpBlock, NetworkPolicy, Peer, PeerKind, Pod, PolicyRule, Workload, kinds},
};

/// A label that is unknown for a pod on its node's network, and absent for any other.
const ON_HOST: &str = "host";

fn on_host(is_on: bool) -> Requirement {
    Requirement::Has { key: ON_HOST.into(), among: None, is_negated: !is_on }
}

fn policy_direction(direction: Direction) -> read::Direction {
    match direction {
        Direction::Inbound => read::Direction::Ingress,
        Direction::Outbound => read::Direction::Egress,
    }
}

static KIND: NodeKind =
    NodeKind { platform: &crate::PLATFORM, noun: "pod", editor: Some(&editing::EDITOR) };

pub fn read<'a>(own: &'a Resources<'a>, all: &[&'a Resources<'a>], network: &mut Network) {
    let (namespaces, start) = (Namespaces::of(own), network.nodes.len());
    let workloads: Vec<_> =
        own.every(kinds::ALL).into_iter().filter_map(Workload::owning).collect();
    network.nodes.extend(workloads.iter().map(|workload| pods(workload, &namespaces)));
    entry_points::read(own, &workloads, start, &namespaces, network);
    let charts = Charts::of(own);
    network.entry_points.extend(charts.entry_points(&workloads, start, &network.nodes));
    let mut index: LabelIndex = network.nodes.iter().map(|node| &node.labels).collect();
    for design in all {
        for inputs in design.every(kinds::ALL).iter().chain(&design.every(&[NETWORK_POLICY])) {
            stand_ins(inputs, &namespaces, network, &mut index);
        }
    }
    let policies: Vec<_> = own.every(&[NETWORK_POLICY]).iter().map(Policy::read).collect();
    let may_be_on_host = |node: &Node| !node.labels.meets(&on_host(true)).is_false();
    let has_host_pods = network.nodes.iter().any(may_be_on_host);
    let unread = Unread::of(own, network.platforms);
    let mut by_node = vec![Vec::new(); network.nodes.len()];
    for policy in &policies {
        for position in index.candidates(&policy.selects) {
            by_node.get_mut(position).into_iter().for_each(|own| own.push(policy));
        }
    }
    for (node, policies) in network.nodes.iter_mut().zip(by_node).skip(start) {
        [node.inbound, node.outbound] = [Direction::Inbound, Direction::Outbound]
            .map(|direction| chain(node, &policies, &unread, &charts, direction, has_host_pods));
    }
    add_ways_out(&workloads, start, network);
}

/// What a policy lets out must still leave the cluster's network.
fn add_ways_out(workloads: &[Workload<Field>], start: usize, network: &mut Network) {
    let mut by_cluster = IndexMap::default();
    for (workload, node) in workloads.iter().zip(network.nodes.iter_mut().skip(start)) {
        let Some(key) = crate::cluster::key_of(workload) else { continue };
        let way_out = by_cluster.entry(key.clone()).or_insert_with(|| {
            let cluster = workload.scope().inputs(workload.scope().named(&key)?);
            network.platforms.iter().find_map(|views| (views.way_out)(&cluster))
        });
        way_out.iter().for_each(|first| node.outbound.begin_with(first));
    }
}

fn node(inputs: &Field, namespace: Term, namespaces: &Namespaces) -> Node {
    let group = format!("Namespace {}", namespace.text());
    let mut node = Node::new(&KIND, inputs, group, provider_of(inputs));
    node.labels = namespaces.labels(inputs, namespace);
    node
}

fn pods(workload: &Workload<Field>, namespaces: &Namespaces) -> Node {
    let mut node = node(workload, namespace_of(workload), namespaces);
    let pod = workload.pod();
    read::add_labels(&pod.labels(), selectors::POD, &mut node.labels);
    if is_on_host(&pod) {
        let text = "What a policy does to a pod on its node's network is up to the network plugin.";
        node.labels.open.push((ON_HOST, unknown_reason(&pod.key("hostNetwork"), text)));
    }
    for port in pod.ports() {
        let name = port.name();
        let name = if name.is_absent() { "".into() } else { Term::of(&name) };
        node.listens.push((name, traffic(&port, port.protocol(), &port.number())));
    }
    let text = format!(
        "No Service, Ingress or Gateway of this design leads to {} from outside on this port.",
        node.key
    );
    node.why_private = Some(Reason::new(node.path.clone(), text));
    node
}

/// Whether a pod asks for its node's network, or may. One that is unknown as a whole does not.
fn is_on_host(pod: &Pod<Field>) -> bool {
    pod.key("hostNetwork").is_set() && !pod.uses_host_network().is_false()
}

/// A number, with the protocol of the entry that it is for.
fn traffic(entry: &Field, protocol: Known<Protocol>, number: &Field) -> Traffic {
    match protocol {
        Known::Is(protocol) => Traffic::read(protocol, number),
        Known::Unknown(_) => Traffic::unsettled(&entry.key("protocol")),
    }
}

/// Pods that the design does not hold: those with no labels, and for each selector that matches
/// none of its own, one that it does match.
fn stand_ins(
    inputs: &Field,
    namespaces: &Namespaces,
    network: &mut Network,
    index: &mut LabelIndex,
) {
    let (own, elsewhere) = (namespace_of(inputs), || Term::Made(String::new()));
    let title = format!("other pods in {}", own.text());
    add_once(node(inputs, own.clone(), namespaces).standing_in(title), network, index);
    let mut far =
        node(inputs, elsewhere(), namespaces).standing_in("pods in other namespaces".into());
    far.group = "Other namespaces".into();
    add_once(far.clone(), network, index);
    if !inputs.owner().is(NETWORK_POLICY) {
        return;
    }
    for peer in &NetworkPolicy::new(inputs).all_peers() {
        if !matches!(peer.kind(), PeerKind::Pods { .. }) {
            continue;
        }
        let wanted = peer_requirements(peer);
        let is_met = |node: &Node| node.is_beside(&far) && node.labels.meet(&wanted).is_true();
        if index.candidates(&wanted).iter().filter_map(|at| network.nodes.get(*at)).any(is_met) {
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
        add_once(node.standing_in(title), network, index);
    }
}

fn add_once(node: Node, network: &mut Network, index: &mut LabelIndex) {
    let count = network.nodes.len();
    network.add_once(node);
    network.nodes.iter().skip(count).for_each(|added| index.push(&added.labels));
}

struct Policy {
    name: String,
    network_scope: Term,
    selects: Vec<Requirement>,
    /// For ingress and for egress: whether it restricts that, its rules, and the rule for the rest.
    sides: [(Truth, Vec<Arc<Rule>>, Rule); 2],
}

impl Policy {
    fn read(inputs: &Field) -> Self {
        let name = inputs.owner().name.to_string();
        let policy = NetworkPolicy::new(inputs);
        let mut selects = policy.pod_selector().requirements(selectors::POD);
        selects.push(Requirement::is(NAME, namespace_of(inputs)));
        let sides = read::Direction::BOTH.map(|direction| {
            let rules = policy.rules(direction).iter().flat_map(rules).collect();
            let rest = Rule::new(false, &policy.rule_list(direction), "").of(PeerMatcher::Everyone);
            (policy.restricts(direction), rules, rest)
        });
        Self { name, network_scope: provider_of(inputs), selects, sides }
    }
}

fn chain(
    node: &Node,
    policies: &[&Policy],
    unread: &Unread,
    charts: &Charts,
    direction: Direction,
    has_host_pods: bool,
) -> RuleChain {
    let noun = policy_direction(direction).key();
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
        charts.allowance(node).into_iter().for_each(|rule| chain.push(rule));
        chain.push(rest);
        chain.notes.push(unread.note());
    }
    if certain.is_none() {
        let text = format!("No NetworkPolicy restricts the {noun} of {title}, so it is open.");
        let reason = Reason::new(node.path.clone(), text);
        let rest = if chain.rules.is_empty() { "everything" } else { "everything else" };
        chain.push(Rule::because(true, reason).of(PeerMatcher::Everyone).by_default(rest));
        chain.notes.extend(charts.note(node));
    }
    chain
}

/// One for each peer of an ingress or egress rule.
fn rules(rule: &PolicyRule<Field>) -> Vec<Arc<Rule>> {
    let name = &rule.owner().name;
    let key = rule.direction.peers_key();
    let traffic = policy::traffic(rule);
    let allow = |field: &Field, label: String| {
        let text = format!("{name} allows traffic {key} {label}, on {}.", ports_in_words(rule));
        Rule::new(true, field, text).labelled(label).on(traffic.clone())
    };
    let peers = rule.peers();
    if peers.is_empty() {
        return vec![Arc::new(allow(rule, "anywhere".into()).of(PeerMatcher::Everyone))];
    }
    let of_peer = |peer: &Peer<Field>| match peer.kind() {
        PeerKind::Unknown => {
            allow(peer, shown(peer)).perhaps(PeerMatcher::Everyone, Truth::Unknown(unsettled(peer)))
        }
        PeerKind::Pods { .. } => {
            allow(peer, peer_in_words(peer)).of(PeerMatcher::Nodes(peer_requirements(peer)))
        }
        PeerKind::Block(block) => {
            of_block(allow(peer, peer_in_words(peer).replace("the addresses ", "")), &block)
        }
    };
    peers.iter().map(of_peer).map(Arc::new).collect()
}

fn peer_requirements(peer: &Peer<Field>) -> Vec<Requirement> {
    let mut wanted = peer.pod_selector().requirements(selectors::POD);
    wanted.push(on_host(false));
    let namespaces = peer.namespace_selector();
    if namespaces.is_absent() {
        wanted.push(Requirement::is(NAME, namespace_of(&peer.inputs())));
    } else {
        wanted.extend(namespaces.requirements(selectors::NAMESPACE));
    }
    wanted
}

fn of_block(rule: Rule, block: &IpBlock<Field>) -> Rule {
    let whole = match block.range() {
        Known::Is(range) => range,
        Known::Unknown(reason) => return rule.of_outsiders(Truth::Unknown(reason)),
    };
    let mut holes = Vec::new();
    let mut matches = Truth::Is(true);
    for exception in block.exceptions() {
        match exception {
            Known::Is(hole) => holes.push(hole),
            Known::Unknown(reason) => matches = matches.and(Truth::Unknown(reason)),
        }
    }
    let ranges = Addresses::from(whole).without(&Addresses::of(&holes));
    // A block is meant for addresses outside the cluster, but one this wide may well hold the pods'.
    let holds_pods = Addresses::unrouted()
        .ranges()
        .any(|private| private.is_private() && ranges.contains(private));
    let text =
        "This block may hold the pod's address, and network plugins differ on whether that counts.";
    let pods = if holds_pods {
        Truth::Unknown(unknown_reason(&block.cidr(), text))
    } else {
        Truth::Is(false)
    };
    rule.of_addresses(ranges).perhaps(PeerMatcher::any_node(), pods).when(matches)
}
