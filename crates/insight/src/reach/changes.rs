//! The traffic whose answer differs between two designs.

use std::fmt;

use stackform_model::{
    Design,
    network::{Addresses, Ports, Range},
};
use stackform_yaml::{IndexMap, Path};

use super::{
    Answer, Direction, Network, Node, Open, callers::Callers, chain::Endpoint, model::EntryPoint,
};
use crate::{Platforms, changes::as_deployed};

#[derive(Clone, Debug, PartialEq)]
pub enum Party {
    /// A resource's key, or the words for a stand-in.
    Node(String),
    Addresses(Addresses),
    Host(String),
}

impl fmt::Display for Party {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Node(name) | Self::Host(name) => out.write_str(name),
            Self::Addresses(addresses) => write!(out, "{addresses}"),
        }
    }
}

/// Traffic to or from something that a design lacks counts as denied there.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub from: Party,
    pub to: Party,
    pub ports: Ports,
    pub before: Answer,
    pub after: Answer,
    /// The field of the new design that decides the first of this traffic.
    pub path: Option<Path>,
    /// One end is new, and this is what it has inside its own network, or on the way out.
    pub is_arrival: bool,
}

impl Change {
    /// Traffic gets through, or may, that did not or might not before.
    pub fn opens(&self) -> bool {
        self.after == Answer::Allowed || self.before == Answer::Denied
    }

    /// It opens something to the outside, or opens what was there before.
    pub fn exposes(&self) -> bool {
        self.opens() && !self.is_arrival
    }

    pub fn title(&self) -> &'static str {
        match (self.before, self.after) {
            (_, Answer::Allowed) => "newly allowed",
            (_, Answer::Denied) => "newly denied",
            (Answer::Denied, _) => "may now be allowed",
            _ => "may now be denied",
        }
    }
}

/// Thousands of workloads that are open to each other make millions of pairs.
const MAX_BETWEEN_NODES: usize = 10_000;

/// The same thing in the old design and in the new.
type Pair<'a, T> = [Option<&'a T>; 2];

/// Of deploying one design over another. What is newly allowed comes first.
pub fn changes(old: &Design, new: &Design, platforms: Platforms) -> Vec<Change> {
    as_written(old, &as_deployed(old, new), platforms)
}

pub(super) fn as_written(old: &Design, new: &Design, platforms: Platforms) -> Vec<Change> {
    let networks = [
        Network::read(old, platforms, true, Some(new)),
        Network::read(new, platforms, true, Some(old)),
    ];
    let [before, after] = &networks;
    let mut nodes = paired(&before.nodes, &after.nodes, |node| &node.key, label_texts, is_renamed);
    // Both have the same stand-ins, but for those that a real node plays in one of them.
    nodes.retain(|pair| !matches!(pair, [Some(one), None] | [None, Some(one)] if one.is_stand_in));
    let kept: Vec<_> =
        nodes.iter().map(|pair @ [old, new]| (old == new).then_some(*pair)).collect();
    let edited: Vec<_> = nodes.iter().enumerate().filter(|(_, [old, new])| old != new).collect();
    let mut changes = Vec::new();
    for (_, pair) in &edited {
        for direction in [Direction::Inbound, Direction::Outbound] {
            with_outside(**pair, direction, &mut changes);
        }
    }
    let limit = changes.len() + MAX_BETWEEN_NODES;
    let callers = Callers::among(&nodes);
    for &(position, pair) in &edited {
        if changes.len() > limit {
            changes.push(unlisted());
            break;
        }
        for other in callers.receivers_of(position).into_iter().filter_map(|at| nodes.get(at)) {
            between(*pair, *other, &mut changes);
        }
        for other in callers.senders_to(position).into_iter().filter_map(|at| *kept.get(at)?) {
            between(other, *pair, &mut changes);
        }
    }
    let is_same_door = |a: &EntryPoint, b: &EntryPoint| !a.hosts.is_empty() && a.hosts == b.hosts;
    for pair in paired(
        &before.entry_points,
        &after.entry_points,
        |entry_point| &entry_point.key,
        |entry_point| entry_point.hosts.iter().map(String::as_str).collect(),
        is_same_door,
    ) {
        at_entry_point(&networks, pair.map(|one| one.filter(|it| !it.is_part)), &mut changes);
    }
    [Answer::Allowed, Answer::Unknown, Answer::Denied]
        .iter()
        .flat_map(|answer| changes.iter().filter(|change| change.after == *answer).cloned())
        .collect()
}

/// Stands for the pairs that were not compared.
fn unlisted() -> Change {
    let [from, to] =
        ["more workloads than can be listed", "each other"].map(|text| Party::Node(text.into()));
    Change {
        from,
        to,
        ports: Ports::all(),
        before: Answer::Denied,
        after: Answer::Unknown,
        path: None,
        is_arrival: false,
    }
}

fn label_texts(node: &Node) -> Vec<&str> {
    node.labels.known.iter().map(|(_, value)| value.text()).collect()
}

fn is_renamed(old: &Node, new: &Node) -> bool {
    old.kind == new.kind
        && !old.is_stand_in
        && !new.is_stand_in
        && old.is_beside(new)
        && old.labels == new.labels
}

/// By key, and what is then left over by likeness. Those that are alike have the same `traits`.
fn paired<'a, T>(
    old: &'a [T],
    new: &'a [T],
    key: fn(&T) -> &String,
    traits: fn(&T) -> Vec<&str>,
    is_like: fn(&T, &T) -> bool,
) -> Vec<Pair<'a, T>> {
    let mut unmatched: IndexMap<_, _> = old.iter().map(|one| (key(one), one)).collect();
    let mut pairs: Vec<_> =
        new.iter().map(|one| [unmatched.swap_remove(key(one)), Some(one)]).collect();
    let mut arrivals: IndexMap<_, Vec<_>> = IndexMap::default();
    for (position, pair) in pairs.iter().enumerate() {
        if let [None, Some(one)] = *pair {
            arrivals.entry(traits(one)).or_default().push((position, one));
        }
    }
    for gone in old.iter().filter(|one| unmatched.contains_key(key(one))) {
        let heir = arrivals.get_mut(&traits(gone)).and_then(|alike| {
            let found = alike.iter().position(|(_, new)| is_like(gone, new))?;
            Some(alike.remove(found).0)
        });
        match heir.and_then(|position| pairs.get_mut(position)) {
            Some([old, _]) => *old = Some(gone),
            None => pairs.push([Some(gone), None]),
        }
    }
    pairs
}

/// The ports of each change of answer.
fn differences([old, new]: [Option<Open>; 2]) -> Vec<(Answer, Answer, Ports)> {
    const ANSWERS: [Answer; 3] = [Answer::Denied, Answer::Unknown, Answer::Allowed];
    let (old, new) = (old.unwrap_or_default(), new.unwrap_or_default());
    let mut found = Vec::new();
    for before in ANSWERS.into_iter().filter(|_| old != new) {
        for after in ANSWERS.into_iter().filter(|after| *after != before) {
            let ports = old.ports(before).within(&new.ports(after));
            found.extend((!ports.is_empty()).then_some((before, after, ports)));
        }
    }
    found
}

fn between(senders: Pair<Node>, receivers: Pair<Node>, changes: &mut Vec<Change>) {
    let ([old_sender, new_sender], [old_receiver, new_receiver]) = (senders, receivers);
    let Some((from, to)) = new_sender.or(old_sender).zip(new_receiver.or(old_receiver)) else {
        return;
    };
    if to.is_source_only || from.is_destination_only || !from.is_subject && !to.is_subject {
        return;
    }
    let ends = [old_sender.zip(old_receiver), new_sender.zip(new_receiver)];
    let [old, new] = ends.map(|ends| ends.filter(|(from, to)| from.is_beside(to)));
    let opens = [old, new].map(|ends| ends.map(|(from, to)| from.open_to(to)));
    for (before, after, ports) in differences(opens) {
        let reason = new.and_then(|(from, to)| from.verdict_to(to, &ports).reasons.pop());
        let (from, to) = (Party::Node(from.title.clone()), Party::Node(to.title.clone()));
        let path = reason.map(|one| one.path);
        let is_arrival = old_sender.is_none() || old_receiver.is_none();
        changes.push(Change { from, to, ports, before, after, path, is_arrival });
    }
}

fn with_outside(pair: Pair<Node>, direction: Direction, changes: &mut Vec<Change>) {
    let present = || pair.into_iter().flatten();
    let Some(node) = present().next_back().filter(|node| node.is_subject) else { return };
    if node.is_destination_only && direction == Direction::Outbound {
        return;
    }
    let cuts: Vec<_> = present().flat_map(|node| node.chain(direction).cuts()).collect();
    let mut peers = cells(&cuts);
    let mut names: Vec<_> = present().flat_map(|node| node.chain(direction).names()).collect();
    names.sort_unstable();
    names.dedup();
    peers.extend(names.into_iter().map(Endpoint::Host));
    let [old, new] = pair;
    let opens = |peer| pair.map(|node| node.map(|node| node.open(direction, peer)));
    let why = |peer, ports: &Ports| Some(new?.chain(direction).decide(peer, new, ports).1?.path);
    let is_arrival =
        old.is_none() && (direction == Direction::Outbound || node.why_private.is_some());
    let found = over(&peers, &node.title, direction, &opens, &why);
    changes.extend(found.into_iter().map(|change| Change { is_arrival, ..change }));
}

fn at_entry_point(
    [before, after]: &[Network; 2],
    [old, new]: Pair<EntryPoint>,
    changes: &mut Vec<Change>,
) {
    let sides =
        [old.map(|entry_point| (before, entry_point)), new.map(|entry_point| (after, entry_point))];
    let Some(entry_point) = new.or(old) else { return };
    let cuts =
        sides.iter().flatten().flat_map(|(network, entry_point)| network.cuts_at(entry_point));
    let peers = cells(&cuts.collect::<Vec<_>>());
    let opens = |peer| {
        sides.map(|side| side.map(|(own, entry_point)| own.through(entry_point, peer, None)))
    };
    let why =
        |peer, ports: &Ports| Some(after.verdict_through(new?, peer, ports).reasons.pop()?.path);
    changes.extend(over(&peers, &entry_point.key, Direction::Inbound, &opens, &why));
}

fn cells<'a>(cuts: &[Range]) -> Vec<Endpoint<'a>> {
    Addresses::all().cells(cuts).into_iter().map(Endpoint::Cell).collect()
}

/// The changes between something and the outside, with addresses that change alike put together.
fn over<'a>(
    peers: &[Endpoint<'a>],
    key: &str,
    direction: Direction,
    opens: &dyn Fn(Endpoint<'a>) -> [Option<Open>; 2],
    why: &dyn Fn(Endpoint<'a>, &Ports) -> Option<Path>,
) -> Vec<Change> {
    let mut changes: Vec<Change> = Vec::new();
    // For each change, the cells that it is about. They are joined once, at the end.
    let mut cells: Vec<Vec<Range>> = Vec::new();
    let mut by_outcome: IndexMap<_, usize> = IndexMap::default();
    for &peer in peers {
        for (before, after, ports) in differences(opens(peer)) {
            let outcome = (before, after, ports.clone());
            let alike = by_outcome.get(&outcome).and_then(|position| cells.get_mut(*position));
            let (from, own) = match (peer, alike) {
                (Endpoint::Cell(cell), Some(own)) => {
                    own.push(cell);
                    continue;
                }
                (Endpoint::Cell(cell), None) => {
                    by_outcome.insert(outcome, changes.len());
                    (Party::Addresses(cell.into()), vec![cell])
                }
                (Endpoint::Host(name), _) => (Party::Host(name.into()), Vec::new()),
                _ => continue,
            };
            let (to, path) = (Party::Node(key.into()), why(peer, &ports));
            changes.push(Change { from, to, ports, before, after, path, is_arrival: false });
            cells.push(own);
        }
    }
    for (change, own) in changes.iter_mut().zip(cells) {
        if !own.is_empty() {
            change.from = Party::Addresses(Addresses::of(&own));
        }
        if direction == Direction::Outbound {
            std::mem::swap(&mut change.from, &mut change.to);
        }
    }
    changes
}
