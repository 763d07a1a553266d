//! Writing NetworkPolicies from the picture.

use stackform_insight::reach::{
    Direction, Network, Node,
    chain::Endpoint,
    editing::{
        Addition, Editor, Edits, Peer, appended, declared, editable, is_everywhere, replaced,
    },
};
use stackform_model::{
    actions, casing,
    known::Truth,
    network::{Cidr, Ports, Protocol},
    program::{Field, Scope, text},
};
use stackform_yaml::Value;

use super::{Policy, policy_direction};
use crate::{
    NETWORK_POLICY,
    policy::{dns_rule, peers_of, removal},
    read::{self, Clause, Cursor, NAMESPACE_NAME, NetworkPolicy, Workload},
    settings,
};

pub(super) static EDITOR: Editor = Editor {
    ranges_admit_nodes: false,
    fixed_ports: None,
    can_block: false,
    takes_hosts: false,
    labels_caption: Some("Pods with the labels"),
    names_group: |_, _, _| true,
    add,
    narrow,
    remove: |entry| Ok(removal(entry)),
};

fn ip_blocks(blocks: &[Cidr]) -> Vec<Value> {
    let peer = |block: &Cidr| Value::map([("ipBlock", Value::map([("cidr", block.to_string())]))]);
    blocks.iter().map(peer).collect()
}

fn inputs<'a>(scope: &'a Scope<'a>, node: &Node) -> Field<'a> {
    scope.field(&node.path).inputs()
}

fn add<'a>(scope: &'a Scope<'a>, addition: &Addition) -> Edits {
    let Addition { node, direction, .. } = *addition;
    let mut peers = ip_blocks(&addition.blocks);
    peers.extend(
        addition
            .named_peer
            .map(|named_peer| peer(scope, addition.network, node, named_peer, &addition.labels))
            .transpose()?,
    );
    let mut edits = allow(scope, addition, node, direction, peers)?;
    // A connection needs both ends.
    let opposite =
        if direction == Direction::Inbound { Direction::Outbound } else { Direction::Inbound };
    if let Some(Peer::Node(other)) = addition.named_peer
        && !other.open(opposite, Endpoint::Node(node)).certain.covers(&addition.ports)
    {
        let back = peer(scope, addition.network, other, Peer::Node(node), &[])?;
        edits.extend(allow(scope, addition, other, opposite, vec![back])?);
    }
    Ok(edits)
}

/// The selector for a workload's pods, less those of other workloads that have its labels too.
fn selector<'a>(scope: &'a Scope<'a>, network: &Network, node: &Node) -> Result<Value, String> {
    let workload = |node: &Node| Workload::owning(inputs(scope, node));
    let no_labels =
        || format!("The pods of {} have no labels to select them by. Give them one.", node.key);
    let own = workload(node).ok_or_else(no_labels)?;
    let wanted = own.identifying_labels().ok_or_else(no_labels)?;
    let written = wanted.expression().ok_or_else(no_labels)?;
    let requirements: Vec<_> =
        Clause::of_labels(&wanted).iter().map(|clause| clause.requirement("")).collect();
    let own = own.pod().labels();
    let mut exclusions = Vec::new();
    for other in network.nodes().iter().filter(|other| !other.is_stand_in && other.key != node.key)
    {
        if !other.is_beside(node) || other.group != node.group {
            continue;
        }
        let Some(theirs) = workload(other).map(|other| other.pod().labels()) else { continue };
        if !read::labels(&theirs).meet(&requirements).is_true() {
            continue;
        }
        let exclusion = theirs.children().into_iter().find_map(|label| {
            let key = label.key_text().filter(|key| own.key(key).value() != label.value())?;
            let values = Value::list([label.expression()?.clone()]);
            Some(Value::map([
                ("key", Value::from(key)),
                ("operator", "NotIn".into()),
                ("values", values),
            ]))
        });
        exclusions.extend(exclusion.filter(|one| !exclusions.contains(one)));
    }
    let expressions =
        (!exclusions.is_empty()).then(|| ("matchExpressions", Value::list(exclusions)));
    Ok(Value::map([("matchLabels", written.clone())].into_iter().chain(expressions)))
}

fn namespace(workload: &Field) -> Option<Value> {
    let own = settings::namespace(workload);
    own.expression().filter(|_| !own.is_unset()).cloned()
}

fn peer<'a>(
    scope: &'a Scope<'a>,
    network: &Network,
    own: &Node,
    named_peer: Peer,
    labels: &[(String, String)],
) -> Result<Value, String> {
    let literal = |text: &str| text::escape(text).into_owned();
    let wanted = Value::map(labels.iter().map(|(key, value)| (literal(key), literal(value))));
    let chosen = Value::map((!labels.is_empty()).then_some(("matchLabels", wanted)));
    let (other, pods) = match named_peer {
        Peer::All => {
            return Ok(Value::map([
                ("namespaceSelector", Value::empty_map()),
                ("podSelector", chosen),
            ]));
        }
        Peer::Group(other) => (other, chosen),
        Peer::Node(other) => (other, selector(scope, network, other)?),
    };
    let mut parts = vec![("podSelector", pods)];
    if other.group != own.group {
        let name = namespace(&inputs(scope, other)).unwrap_or("default".into());
        let labels = Value::map([(NAMESPACE_NAME, name)]);
        parts.insert(0, ("namespaceSelector", Value::map([("matchLabels", labels)])));
    }
    Ok(Value::map(parts))
}

fn port_list(ports: &Ports) -> Result<Value, String> {
    let entry = |(protocol, first, last): (Protocol, u32, u32)| {
        let mut parts = Vec::new();
        if ports.covers(&Ports::every(protocol)) {
            parts.push(("protocol", Value::from(protocol.to_string())));
        } else {
            parts.push(("port", i64::from(first).into()));
            parts.extend((first != last).then(|| ("endPort", i64::from(last).into())));
            parts.push(("protocol", protocol.to_string().into()));
        }
        protocol.has_ports().then(|| Value::map(parts))
    };
    let entries: Option<Vec<_>> = ports.runs().into_iter().map(entry).collect();
    // An empty list would mean every port.
    entries
        .filter(|entries| !entries.is_empty())
        .map(Value::list)
        .ok_or("A NetworkPolicy takes only TCP, UDP and SCTP.".into())
}

/// Adds a rule to a policy that is for this node alone, or else makes such a policy.
fn allow<'a>(
    scope: &'a Scope<'a>,
    addition: &Addition,
    node: &Node,
    direction: Direction,
    peers: Vec<Value>,
) -> Edits {
    let side = policy_direction(direction);
    let list = side.key();
    let mut rule = vec![(side.peers_key(), Value::list(peers))];
    if addition.ports != Ports::all() {
        rule.push(("ports", port_list(&addition.ports)?));
    }
    let mut rules = vec![Value::map(rule)];
    let is_for_it_alone = |inputs: &Field| {
        let read = Policy::read(inputs);
        let policy = NetworkPolicy::new(inputs);
        let matches = |one: &Node| {
            one.labels.meet(&read.selects).and((one.network_scope == read.network_scope).into())
        };
        let mut others =
            addition.network.nodes().iter().filter(|one| one.is_subject && one.key != node.key);
        matches(node).is_true()
            && others.all(|other| matches(other) == Truth::Is(false))
            && !policy.pod_selector().is_empty()
            && policy.restricts(side).is_true()
            && editable(&policy.rule_list(side)).is_ok()
    };
    if let Some(policy) = scope.every(NETWORK_POLICY).into_iter().find(is_for_it_alone) {
        return appended(&NetworkPolicy::new(&policy).rule_list(side), rules);
    }
    let is_open = node
        .chain(direction)
        .rules
        .iter()
        .all(|rule| rule.allows || rule.applies != Truth::Is(true));
    if is_open && direction == Direction::Outbound {
        rules.push(dns_rule());
    }
    let workload = inputs(scope, node);
    let name = actions::free_name(scope.program(), &casing::slug(&format!("{}-{list}", node.key)));
    let mut metadata = vec![("name", Value::from(name.as_str()))];
    metadata.extend(namespace(&workload).map(|own| ("namespace", own)));
    let spec = Value::map([
        ("podSelector", selector(scope, addition.network, node)?),
        ("policyTypes", Value::list([side.name()])),
        (list, Value::list(rules)),
    ]);
    let properties = Value::map([("metadata", Value::map(metadata)), ("spec", spec)]);
    Ok(vec![declared(&workload, &name, NETWORK_POLICY, properties)])
}

fn narrow(entry: &Field, blocks: &[Cidr]) -> Edits {
    let peers = peers_of(entry);
    if blocks.is_empty() && peers.count() <= Some(1) {
        return Ok(removal(entry));
    }
    if blocks.is_empty() {
        return Ok(vec![entry.unset()]);
    }
    replaced(&peers, ip_blocks(blocks), |peer| {
        let block = read::Peer::new(peer.clone()).block();
        is_everywhere(&block.cidr()) && block.exception_list().is_unset()
    })
}
