//! Adding and removing rules on the picture, as edits of the design.

use std::sync::Arc;

use stackform_model::{
    Severity,
    known::{Truth, source},
    network::{Addresses, Cidr, Ports, Range},
    program::{Field, Scope},
    words,
};
use stackform_yaml::{Edit, IndexMap, Path, Segment, Value};

use super::{
    Answer, Change, Direction, Network, Node, Party, PastedRow,
    chain::{PeerMatcher, Rule, RuleChain},
    changes::as_written,
    pasting::{self, MAX_ROWS},
};

/// The edits, or why there can be none.
pub type Edits = Result<Vec<Edit>, String>;

/// How a platform's rules are written.
#[derive(Debug)]
pub struct Editor {
    /// Why a rule has no ports of its own, inbound and outbound, if it has none.
    pub fixed_ports: Option<[&'static str; 2]>,
    pub can_block: bool,
    /// A destination may be a hostname.
    pub takes_hosts: bool,
    /// The caption of the box for labels, if a rule can choose its peers by them.
    pub labels_caption: Option<&'static str>,
    /// A rule's address ranges also admit the platform's own nodes in them.
    pub ranges_admit_nodes: bool,
    /// Whether a rule of the first node can name all of the second's group.
    pub names_group: fn(&Node, &Node, Direction) -> bool,
    /// Writes a new rule, or new entries of one.
    pub add: for<'a> fn(&'a Scope<'a>, &Addition) -> Edits,
    /// Is given an entry for every address, and puts blocks in its place.
    pub narrow: fn(&Field, &[Cidr]) -> Edits,
    /// Takes an entry away, and with it whatever would then mean more than it did.
    pub remove: fn(&Field) -> Edits,
}

/// A peer inside the platform, which a rule names in place of an address.
#[derive(Clone, Copy)]
pub enum Peer<'a> {
    Node(&'a Node),
    /// Every node of this one's group.
    Group(&'a Node),
    /// Every node of the organization or cluster.
    All,
}

/// A rule request that has been read, for an editor to write.
pub struct Addition<'a> {
    pub network: &'a Network,
    pub node: &'a Node,
    pub direction: Direction,
    pub allows: bool,
    pub blocks: Vec<Cidr>,
    pub hosts: Vec<String>,
    pub named_peer: Option<Peer<'a>>,
    /// What the nodes of a named group must have.
    pub labels: Vec<(String, String)>,
    pub ports: Ports,
}

/// What a new rule on one side of a node can say.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RuleOptions {
    /// Why there are no ports to give, if there are none.
    pub fixed_ports: Option<&'static str>,
    pub can_block: bool,
    pub takes_hosts: bool,
    pub labels_caption: Option<&'static str>,
    /// The peers inside the platform that it can name.
    pub named_peers: Vec<String>,
    /// The labels of the entries that allow every address, one of which new ones can replace.
    pub wide: Vec<String>,
}

/// A new rule, as it is typed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RuleRequest {
    pub blocks_traffic: bool,
    /// Addresses, blocks, ranges and hostnames.
    pub peers: String,
    /// One of `RuleOptions::named_peers`, or empty.
    pub named_peer: String,
    /// Such as `app=web, tier=front`. They narrow a group, or else the node's own.
    pub labels: String,
    /// Such as `443, 8000-8100, udp 53`. Empty for all.
    pub ports: String,
    pub replaces_wide: bool,
    /// Which of `RuleOptions::wide` is replaced.
    pub wide: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RulePlan {
    pub rows: Vec<PastedRow>,
    /// Empty while the request names nobody.
    pub edits: Result<Vec<Edit>, String>,
    pub changes: Vec<Change>,
    /// The messages of the errors that the edits would bring.
    pub errors: Vec<String>,
}

/// Whether a rule surely allows every address of a family.
fn is_wide(rule: &Rule) -> bool {
    let is_all = |(matcher, matches): &(PeerMatcher, Truth)| match matcher {
        PeerMatcher::Addresses(addresses) => {
            matches.is_true() && addresses.ranges().any(Range::is_everything)
        }
        _ => matches.is_true() && *matcher == PeerMatcher::Everyone,
    };
    rule.allows && !rule.is_default && rule.label.is_some() && rule.matcher.iter().any(is_all)
}

/// One rule for each list that allows every address. Its entries for IPv4 and IPv6 are narrowed together.
fn wide_rules(chain: &RuleChain) -> Vec<&Rule> {
    let list = |rule: &Rule| match rule.reason.path.last() {
        Some(Segment::Index(_)) => rule.reason.path.parent(),
        _ => Some(rule.reason.path.clone()),
    };
    let mut rules: Vec<&Rule> =
        chain.rules.iter().map(|rule| &**rule).filter(|rule| is_wide(rule)).collect();
    rules.dedup_by(|a, b| list(a) == list(b) && a.traffic == b.traffic);
    rules
}

/// The addresses that a rule names, whatever else it is about.
pub fn addresses_of(rule: &Rule) -> Option<&Addresses> {
    match rule.matcher.first() {
        Some((PeerMatcher::Addresses(addresses), Truth::Is(true))) if !addresses.is_empty() => {
            Some(addresses)
        }
        _ => None,
    }
}

/// Whether an earlier rule lets through some of what this one denies.
fn is_overruled(denial: &Rule, earlier: &[Arc<Rule>], ports: &Ports) -> bool {
    let Some(denied) = addresses_of(denial) else { return false };
    earlier.iter().filter(|rule| rule.allows && !rule.is_default).any(|rule| {
        rule.traffic.possible().overlaps(ports)
            && addresses_of(rule).is_none_or(|allowed| allowed.overlaps(denied))
    })
}

impl Network {
    pub fn options(&self, node: &Node, direction: Direction) -> RuleOptions {
        let Some(editor) = node.kind.editor else { return RuleOptions::default() };
        let is_outbound = direction == Direction::Outbound;
        let describe = |rule: &Rule| {
            let peers = rule.label.as_deref().and_then(|label| label.split(',').next());
            let peers = peers.unwrap_or_default();
            let ports = rule.traffic.at(Some(node)).possible();
            let resource = &self.design.program().owner(&rule.reason.path).name;
            match editor.fixed_ports {
                Some(_) => peers.to_owned(),
                None => format!("{peers} on {ports}, in {resource}"),
            }
        };
        RuleOptions {
            fixed_ports: editor
                .fixed_ports
                .map(|[inbound, outbound]| if is_outbound { outbound } else { inbound }),
            can_block: editor.can_block,
            takes_hosts: editor.takes_hosts && is_outbound,
            named_peers: self
                .named_peers(node, direction)
                .into_iter()
                .map(|(label, _)| label)
                .collect(),
            labels_caption: editor.labels_caption,
            wide: wide_rules(node.chain(direction)).into_iter().map(describe).collect(),
        }
    }

    fn named_peers(&self, node: &Node, direction: Direction) -> Vec<(String, Peer<'_>)> {
        let Some(Editor { names_group, .. }) = node.kind.editor else { return Vec::new() };
        let noun = node.kind.noun;
        let beside = || self.nodes.iter().filter(|other| other.is_subject && other.is_beside(node));
        let mut named_peers: Vec<(String, Peer)> = Vec::new();
        for other in beside().filter(|other| names_group(node, other, direction)) {
            let label = format!("Every {noun} in {}", words::lowered(&other.group));
            if named_peers.iter().all(|(known, _)| *known != label) {
                named_peers.push((label, Peer::Group(other)));
            }
        }
        if !named_peers.is_empty() {
            named_peers.push((format!("Every {noun}, anywhere"), Peer::All));
        }
        named_peers.extend(beside().map(|other| (other.title.clone(), Peer::Node(other))));
        named_peers
    }

    pub fn plan(&self, node: &Node, direction: Direction, request: &RuleRequest) -> RulePlan {
        let mut rows = Vec::new();
        let mut edits = self.edits(node, direction, request, &mut rows);
        let (mut found, mut errors) = (Vec::new(), Vec::new());
        if let Some(wanted) = edits.as_ref().ok().filter(|wanted| !wanted.is_empty()) {
            match self.design.apply(wanted) {
                Ok(edited) => {
                    found = as_written(&self.design, &edited, self.platforms);
                    let known = self.design.diagnostics();
                    let new = edited.diagnostics().iter().filter(|one| {
                        let is_it = |old: &stackform_model::Diagnostic| old.message == one.message;
                        one.severity == Severity::Error && !known.iter().any(is_it)
                    });
                    errors = new.map(|one| one.message.clone()).collect();
                    errors.dedup();
                    if let Some(reason) = self.unasked_opening(node, direction, request, &found) {
                        edits = Err(reason);
                    }
                }
                Err(error) => edits = Err(error.to_string()),
            }
        }
        RulePlan { rows, edits, changes: found, errors }
    }

    /// Why the changes must not be made, if they let a workload send or receive that was not named.
    fn unasked_opening(
        &self,
        node: &Node,
        direction: Direction,
        request: &RuleRequest,
        changes: &[Change],
    ) -> Option<String> {
        let named_peer = self
            .named_peers(node, direction)
            .into_iter()
            .find(|(label, _)| *label == request.named_peer);
        let has_ranges = node.kind.editor?.ranges_admit_nodes && !request.peers.trim().is_empty();
        // A stand-in stands for many.
        let is_asked = |peer: &Node| match named_peer {
            Some((_, Peer::Node(one))) => has_ranges || one.is_stand_in || one.key == peer.key,
            Some((_, Peer::Group(one))) => one.group == peer.group,
            _ => true,
        };
        let by_title: IndexMap<_, _> =
            self.nodes.iter().map(|one| (one.title.as_str(), one)).collect();
        let other = |party: &Party| {
            let Party::Node(title) = party else { return None };
            by_title.get(title.as_str()).filter(|one| !one.is_stand_in && one.key != node.key)
        };
        let is_unasked = |change: &&Change| {
            let (own, peer) = match direction {
                Direction::Inbound => (&change.to, &change.from),
                Direction::Outbound => (&change.from, &change.to),
            };
            let opens_other = other(own).is_some() && !node.is_stand_in;
            change.after == Answer::Allowed
                && (opens_other || other(peer).is_some_and(|one| !is_asked(one)))
        };
        let Change { from, to, ports, .. } = changes.iter().find(is_unasked)?;
        Some(format!(
            "This would also let {from} reach {to} on {ports}, through a label, rule or list that is \
             already there. Change that in the form first."
        ))
    }

    fn edits(
        &self,
        node: &Node,
        direction: Direction,
        request: &RuleRequest,
        rows: &mut Vec<PastedRow>,
    ) -> Edits {
        let editor = editor_of(node)?;
        let chain = node.chain(direction);
        let words = pasting::words(&request.peers);
        if words.len() > MAX_ROWS {
            return Err(format!(
                "This has {} entries. Add up to {MAX_ROWS} at a time.",
                words.len()
            ));
        }
        let allows = !request.blocks_traffic;
        let wide = wide_rules(chain)
            .get(request.wide)
            .copied()
            .filter(|_| request.replaces_wide && allows);
        let has_ports = editor.fixed_ports.is_none() && wide.is_none();
        let ports = if has_ports { pasting::ports(&request.ports)? } else { Ports::default() };
        let mut present: Vec<Range> = Vec::new();
        for (position, rule) in chain.rules.iter().enumerate() {
            let wanted = wide.map_or(&ports, |wide| &wide.traffic.ports);
            let earlier = chain.rules.get(..position).unwrap_or_default();
            let counts = rule.allows == allows
                && !rule.is_default
                && rule.label.is_some()
                && rule.applies.is_true()
                && rule.traffic.ports.covers(wanted)
                && !(wide.is_some() && is_wide(rule))
                && (allows || !is_overruled(rule, earlier, wanted));
            if counts {
                present.extend(addresses_of(rule).into_iter().flat_map(Addresses::ranges));
            }
        }
        let names: Vec<_> = chain.names().collect();
        let takes_hosts = editor.takes_hosts && allows && direction == Direction::Outbound;
        let pasted = pasting::read(words, &present, takes_hosts.then_some(&names));
        *rows = pasted.rows;
        let mut named_peers = self.named_peers(node, direction).into_iter();
        let named_peer = named_peers
            .find(|(label, _)| *label == request.named_peer)
            .map(|(_, named_peer)| named_peer);
        let labels = pasting::labels(&request.labels)?;
        let named_peer = match named_peer {
            _ if labels.is_empty() => named_peer,
            Some(Peer::Node(_)) => {
                return Err("Choose a workload or give labels, not both.".into());
            }
            _ => named_peer.or(Some(Peer::Group(node))),
        };
        let (blocks, hosts) = (pasted.blocks, pasted.hosts);
        let mut addition = Addition {
            network: self,
            node,
            direction,
            allows,
            blocks,
            hosts,
            named_peer,
            labels,
            ports,
        };
        let is_empty = |one: &Addition| {
            one.blocks.is_empty() && one.hosts.is_empty() && one.named_peer.is_none()
        };
        let (scope, mut edits) = (Scope::new(self.design.program()), Vec::new());
        let narrowed = match wide.filter(|_| !is_empty(&addition)) {
            Some(wide) => {
                addition.ports = wide.traffic.at(Some(node)).possible();
                (editor.narrow)(
                    &scope.field(&wide.reason.path),
                    &std::mem::take(&mut addition.blocks),
                )?
            }
            None => Vec::new(),
        };
        // First, since what narrows may remove items and so move the rest.
        if !is_empty(&addition) {
            edits = (editor.add)(&scope, &addition)?;
        }
        edits.extend(narrowed);
        Ok(edits)
    }

    /// Takes away the entry of a node's picture that is at a path.
    pub fn removal(&self, node: &Node, path: &Path) -> Result<Vec<Edit>, String> {
        let scope = Scope::new(self.design.program());
        let entry = scope.field(path);
        if entry.is_computed()
            && entry.count().is_some()
            && entry.path().last().is_some_and(|last| last.as_index().is_none())
        {
            return Err(by_reference(&entry));
        }
        unlocked(&entry).and(unlocked(&list_of(&entry)))?;
        (editor_of(node)?.remove)(&entry)
    }
}

fn editor_of(node: &Node) -> Result<&'static Editor, String> {
    let refusal = || format!("The rules of {} can be changed only in the form.", node.title);
    node.kind.editor.ok_or_else(refusal)
}

fn by_reference(field: &Field) -> String {
    let source = match source(field) {
        Some(reference) => format!("the reference {reference}"),
        None => "a reference".into(),
    };
    format!("{} comes from {source}. Change it where that is declared.", field.label())
}

/// Refuses a field that no edit can reach, or that one would cut off from its reference.
pub fn editable(field: &Field) -> Result<(), String> {
    let is_out_of_reach = !field.is_editable() || field.is_unknown();
    if is_out_of_reach { Err(by_reference(field)) } else { unlocked(field) }
}

/// Refuses a field that the host's policy keeps from the form too.
fn unlocked(field: &Field) -> Result<(), String> {
    if field.policy().lets_edit() {
        return Ok(());
    }
    Err(format!("The policy does not let {} be changed.", words::lowered(&field.label())))
}

/// Adds items to a list, which may be absent.
pub fn appended(list: &Field, values: Vec<Value>) -> Edits {
    if values.is_empty() {
        return Ok(Vec::new());
    }
    editable(list)?;
    Ok(match list.count().unwrap_or(0) {
        0 => vec![list.set(Value::list(values))],
        count => (count..).zip(values).map(|(at, value)| list.item(at).set(value)).collect(),
    })
}

/// Adds items to a list, and takes away those that `is_replaced` picks.
pub fn replaced(list: &Field, values: Vec<Value>, is_replaced: fn(&Field) -> bool) -> Edits {
    editable(list)?;
    let gone = list.children().into_iter().rev().filter(is_replaced).map(|item| item.unset());
    Ok(appended(list, values)?.into_iter().chain(gone).collect())
}

pub fn is_everywhere(range: &Field) -> bool {
    range.text().and_then(Range::lenient).is_some_and(Range::is_everything)
}

pub fn texts(blocks: &[Cidr]) -> Vec<Value> {
    blocks.iter().map(|block| block.to_string().into()).collect()
}

/// The list that an entry is in, or the entry itself where it stands for a whole list.
pub fn list_of<'a>(entry: &Field<'a>) -> Field<'a> {
    let is_item = entry.path().last().is_some_and(|last| last.as_index().is_some());
    if is_item { entry.parent() } else { entry.clone() }
}

/// Declares a resource that goes to the same provider as another.
pub fn declared(beside: &Field, name: &str, token: &str, properties: Value) -> Edit {
    let mut parts = vec![("type", Value::from(token)), ("properties", properties)];
    let provider = beside.same_provider();
    parts.extend(provider.map(|options| ("options", options)));
    stackform_model::actions::declare(
        beside.scope().program(),
        "resources",
        name,
        Value::map(parts),
    )
}
