//! Writing firewall rules from the picture.

use stackform_insight::reach::{
    Direction, Network, Node,
    chain::RuleChain,
    editing::{
        Addition, Editor, Edits, Peer, addresses_of, appended, declared, editable, is_everywhere,
        list_of, replaced, texts,
    },
};
use stackform_model::{
    actions, casing,
    names::first_free,
    network::{Cidr, Ports, Protocol, Range},
    program::{Field, Scope},
    selector::{Requirement, Term},
};
use stackform_yaml::{Edit, Value};

use super::{ACCOUNT, TAG, vms};
use crate::{
    FIREWALL,
    firewall::{SOURCES, is_ingress},
};

pub(super) static EDITOR: Editor = Editor {
    ranges_admit_nodes: true,
    fixed_ports: None,
    can_block: true,
    takes_hosts: false,
    labels_caption: None,
    names_group: |_, _, _| false,
    add,
    narrow,
    remove,
};

fn add<'a>(scope: &'a Scope<'a>, addition: &Addition) -> Edits {
    let (node, mut edits) = (addition.node, Vec::new());
    let is_inbound = addition.direction == Direction::Inbound;
    let own = handle(scope, addition.network, node, &mut edits)?;
    let declare = |target: &Node,
                   handle: &Option<Handle>,
                   suffix: &str,
                   peers: Vec<(String, Value)>,
                   priority: i64| {
        let (verb, list) = if addition.allows { ("allow", "allows") } else { ("deny", "denies") };
        let name = casing::slug(&format!("{verb}-{}-{suffix}", target.key));
        let name = actions::free_name(scope.program(), &name);
        let place = scope.field(&target.path);
        let network = vms::network_field(&place)
            .ok_or(format!("The network of {} is not in this design.", target.title))?;
        let mut parts = vec![
            ("name".into(), Value::from(name.as_str())),
            ("network".into(), network.expression().cloned().unwrap_or("default".into())),
        ];
        parts.extend(
            network.field("/project").expression().map(|own| ("project".into(), own.clone())),
        );
        parts.extend((priority != DEFAULT_PRIORITY).then(|| ("priority".into(), priority.into())));
        parts.extend(peers);
        parts.extend(handle.as_ref().map(|handle| handle.entry("target")));
        parts.push((list.into(), traffic(&addition.ports)));
        Ok::<Edit, String>(declared(&place, &name, FIREWALL, Value::map(parts)))
    };
    let mut rules = Vec::new();
    // One rule holds IPv4 ranges or IPv6 ones, never both.
    for (is_ipv6, family) in [(false, ""), (true, "-v6")] {
        let blocks = addition.blocks.iter().filter(|block| block.address().is_ipv6() == is_ipv6);
        let blocks: Vec<Cidr> = blocks.copied().collect();
        let ranges = texts(&blocks);
        let (way, peers) = match is_inbound {
            _ if ranges.is_empty() => continue,
            true => ("in", vec![("sourceRanges".into(), Value::list(ranges))]),
            false => (
                "out",
                vec![
                    ("direction".into(), "EGRESS".into()),
                    ("destinationRanges".into(), Value::list(ranges)),
                ],
            ),
        };
        let peer_ranges: Vec<Range> = blocks.iter().map(|block| block.range()).collect();
        let priority = priority(scope, addition, node.chain(addition.direction), &peer_ranges);
        rules.push(declare(node, &own, &format!("{way}{family}"), peers, priority)?);
    }
    // Only an ingress rule can name VMs, so the receiver gets it.
    if let Some(Peer::Node(other)) = addition.named_peer {
        let theirs = if other.key == node.key {
            own.clone()
        } else {
            handle(scope, addition.network, other, &mut edits)?
        };
        let [(sender, source), (receiver, target)] = if is_inbound {
            [(other, &theirs), (node, &own)]
        } else {
            [(node, &own), (other, &theirs)]
        };
        let source = source
            .as_ref()
            .ok_or("A rule cannot name every VM as its source. Give their range.")?;
        if target.as_ref().is_some_and(|target| target.kind != source.kind) {
            return Err("One rule cannot have both a tag and a service account.".into());
        }
        rules.push(declare(
            receiver,
            target,
            &format!("from-{}", sender.key),
            vec![source.entry("source")],
            priority(
                scope,
                addition,
                &receiver.inbound,
                &[sender.address.unwrap_or(Range::ALL_IPV4)],
            ),
        )?);
    }
    edits.extend(rules);
    Ok(edits)
}

/// The provider's. The lowest number wins, and on a tie a denial does.
const DEFAULT_PRIORITY: i64 = 1000;

/// The priority at which a new rule for these peers takes effect. A denial outranks every rule that
/// would allow its traffic. An allowance outranks a denial of all its traffic, such as a closing
/// "deny all", but never an exception that was made for a part of it.
fn priority<'a>(
    scope: &'a Scope<'a>,
    addition: &Addition,
    chain: &RuleChain,
    peers: &[Range],
) -> i64 {
    let (mut whole, mut partial) = (i64::MAX, i64::MAX);
    for rule in chain.rules.iter().filter(|rule| rule.allows != addition.allows) {
        let place = scope.field(&rule.reason.path);
        let addresses = addresses_of(rule);
        let competes = place.owner().is(FIREWALL)
            && !rule.is_default
            && rule.traffic.possible().overlaps(&addition.ports)
            && addresses.is_none_or(|own| peers.iter().any(|peer| own.meets(*peer)));
        if !competes {
            continue;
        }
        // A stack can set config to anything.
        let field = place.inputs().key("priority");
        let rank = field.effective_int().filter(|_| !field.is_computed()).unwrap_or(0);
        let is_whole = rule.traffic.ports.covers(&addition.ports)
            && peers.iter().all(|peer| addresses.is_some_and(|own| own.contains(*peer)));
        let lowest = if is_whole { &mut whole } else { &mut partial };
        *lowest = rank.min(*lowest);
    }
    match addition.allows {
        false => whole.min(partial).clamp(0, DEFAULT_PRIORITY),
        true if whole > 0 && (partial < whole || partial > DEFAULT_PRIORITY) => {
            (whole - 1).min(DEFAULT_PRIORITY)
        }
        true => DEFAULT_PRIORITY,
    }
}

/// What a rule calls some VMs by.
#[derive(Clone)]
struct Handle {
    /// The end of the rule's key: `Tags` or `ServiceAccounts`.
    kind: &'static str,
    value: Value,
}

impl Handle {
    fn entry(&self, side: &str) -> (String, Value) {
        (format!("{side}{}", self.kind), Value::list([self.value.clone()]))
    }
}

/// None for every VM of a network. VMs with no tag that is theirs alone are given one.
fn handle<'a>(
    scope: &'a Scope<'a>,
    network: &Network,
    node: &Node,
    edits: &mut Vec<Edit>,
) -> Result<Option<Handle>, String> {
    let place = scope.field(&node.path);
    if place.owner().is(FIREWALL) {
        let rule = place.inputs();
        let named = vms::named(&rule, "target").into_iter().chain(vms::named(&rule, "source"));
        let is_own = |(_, key, value): &(Field, &str, Term)| node.labels.get(key) == Some(value);
        return Ok(named.into_iter().find(is_own).and_then(|(field, key, _)| {
            let kind = if key == ACCOUNT { "ServiceAccounts" } else { "Tags" };
            Some(Handle { kind, value: field.expression()?.clone() })
        }));
    }
    let tags = vms::tags(&vms::settings(&place));
    // A tag that only a rule speaks of has a stand-in, so a new tag brings no rule with it.
    let is_taken = |tag: Term| {
        let test = [Requirement::is(TAG, tag)];
        let mut others = network.nodes().iter().filter(|other| other.key != node.key);
        others.any(|other| other.is_beside(node) && other.labels.meet(&test).is_true())
    };
    let wanted = casing::slug(&node.key);
    let mut own = tags.children();
    own.retain(|tag| !is_taken(Term::of(tag)));
    // Of `[gke-node, web]`, the first may be on VMs that are outside the design.
    let named_alike = own
        .iter()
        .find(|tag| tag.text().is_some_and(|text| text.contains(&wanted) || wanted.contains(text)));
    let value = match named_alike.or(own.last()).and_then(Field::expression) {
        Some(tag) => tag.clone(),
        None => {
            let start = if wanted.starts_with(char::is_alphabetic) {
                wanted
            } else {
                format!("vm-{wanted}")
            };
            let tag = Value::from(first_free(&start, "-", &|tag| !is_taken(tag.into())));
            edits.extend(appended(&tags, vec![tag.clone()])?);
            tag
        }
    };
    Ok(Some(Handle { kind: "Tags", value }))
}

fn traffic(ports: &Ports) -> Value {
    if *ports == Ports::all() {
        return Value::list([Value::map([("protocol", "all")])]);
    }
    let entry = |runs: &[(Protocol, u32, u32)]| {
        let (protocol, ..) = runs.first()?;
        let written = |(_, first, last): &(_, u32, u32)| match first == last {
            true => first.to_string(),
            false => format!("{first}-{last}"),
        };
        let mut parts = vec![("protocol", Value::from(protocol.to_string().to_lowercase()))];
        if !ports.covers(&Ports::every(*protocol)) {
            parts.push(("ports", Value::list(runs.iter().map(written))));
        }
        Some(Value::map(parts))
    };
    Value::list(ports.runs().chunk_by(|a, b| a.0 == b.0).filter_map(entry))
}

fn narrow(entry: &Field, blocks: &[Cidr]) -> Edits {
    if blocks.is_empty() {
        return remove(entry);
    }
    if blocks.chunk_by(|a, b| a.address().is_ipv6() == b.address().is_ipv6()).count() > 1 {
        return Err(
            "One rule holds IPv4 ranges or IPv6 ones. Add the other kind afterwards.".into()
        );
    }
    replaced(&list_of(entry), texts(blocks), is_everywhere)
}

fn remove(entry: &Field) -> Edits {
    let (rule, list) = (entry.inputs(), list_of(entry));
    let peers: &[&str] =
        if is_ingress(&rule).is_false() { &["destinationRanges"] } else { &SOURCES };
    let others = peers.iter().map(|key| rule.key(key)).filter(|other| other.path() != list.path());
    if list.count() > Some(1) || others.into_iter().any(|other| other.count() != Some(0)) {
        return Ok(vec![entry.clear()]);
    }
    // With no peer left it would be about everyone, so the rule goes too.
    let (program, disabled) = (rule.scope().program(), rule.key("disabled"));
    if program.mentions_of(rule.owner()).next().is_none() {
        return Ok(actions::delete(program, rule.owner()));
    }
    editable(&disabled).map(|()| vec![disabled.set(true)])
}
