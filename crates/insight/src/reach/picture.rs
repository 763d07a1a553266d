//! One node's rules as entries to draw, each with what really comes of it.

use stackform_model::{
    known::Truth,
    network::{Addresses, Ports},
    words,
};
use stackform_yaml::{IndexMap, Path};

use super::{
    Answer, Direction, Exposure, Network, Node, Open,
    chain::{Endpoint, PeerMatcher, Rule},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub key: String,
    pub title: String,
    pub group: String,
    pub path: Path,
    /// Its platform can write rules from here.
    pub is_editable: bool,
    pub exposures: Vec<Exposure>,
    pub sources: Vec<PictureEntry>,
    pub destinations: Vec<PictureEntry>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zone {
    /// Addresses and hostnames.
    Outside,
    /// Nodes of the same platform.
    Inside,
    /// What the platform does with the rest.
    Default,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PictureEntry {
    pub zone: Zone,
    pub label: String,
    pub answer: Answer,
    pub ports: String,
    /// Why it is unknown or has no effect, or whom else it applies to.
    pub remark: Option<String>,
    /// The design's own nodes among its peers, with the answer of both ends together.
    pub members: Vec<(String, Answer)>,
    pub path: Path,
    /// `Network::removal` can take it away.
    pub is_removable: bool,
}

impl PictureEntry {
    /// Its label, with its members and what becomes of each.
    pub fn peers(&self) -> String {
        let group = |(answer, heading): (Answer, &str)| {
            let own = self.members.iter().filter(|(_, own)| *own == answer);
            let titles: Vec<_> = own.map(|(title, _)| title.as_str()).collect();
            (!titles.is_empty()).then(|| format!("{heading}{}", titles.join(", ")))
        };
        let groups = [
            (Answer::Allowed, ""),
            (Answer::Unknown, "unknown: "),
            (Answer::Denied, "denied by other rules: "),
        ];
        match groups.into_iter().filter_map(group).collect::<Vec<_>>().join("; ") {
            members if members.is_empty() || members == self.label => self.label.clone(),
            members => format!("{} ({members})", self.label),
        }
    }
}

impl Node {
    /// What both ends leave open between this and another, in one of its own directions.
    pub(crate) fn open_with(&self, other: &Self, direction: Direction) -> Open {
        if direction == Direction::Inbound { other.open_to(self) } else { self.open_to(other) }
    }
}

/// By the path of an entry, the other nodes that it applies to.
type Sharing<'n> = IndexMap<&'n Path, Vec<&'n Node>>;

fn in_words(sharing: &Sharing, path: &Path) -> Option<String> {
    match sharing.get(path)?.as_slice() {
        [other] => Some(other.title.clone()),
        others => Some(format!("{} others", others.len())),
    }
}

impl Network {
    pub fn picture(&self, node: &Node) -> Picture {
        let exposures = self.exposures(node);
        let mut sources: Vec<_> = exposures.iter().filter_map(through_entry_point).collect();
        sources.extend(self.entries(node, Direction::Inbound));
        Picture {
            key: node.key.clone(),
            title: node.title.clone(),
            group: node.group.clone(),
            path: node.path.clone(),
            is_editable: node.kind.editor.is_some(),
            exposures,
            sources,
            destinations: match node.is_destination_only {
                true => Vec::new(),
                false => self.entries(node, Direction::Outbound),
            },
        }
    }

    fn entries(&self, node: &Node, direction: Direction) -> Vec<PictureEntry> {
        let chain = node.chain(direction);
        let cells = Addresses::all().cells(&chain.cuts());
        let is_peer = |other: &&Node| {
            other.is_beside(node) && !(other.is_destination_only && direction == Direction::Inbound)
        };
        let peers = (cells.into_iter().map(Endpoint::Cell))
            .chain(chain.names().map(Endpoint::Host))
            .chain(self.nodes.iter().filter(is_peer).map(Endpoint::Node));
        let peers: Vec<_> = peers.map(|peer| (peer, node.open(direction, peer))).collect();
        let mut by_rule = vec![Vec::new(); chain.rules.len()];
        for peer in &peers {
            for position in chain.candidates(peer.0) {
                by_rule.get_mut(position).into_iter().for_each(|own| own.push(peer));
            }
        }
        let sharing = self.sharing(node, direction);
        let shown = chain.rules.iter().zip(&by_rule).filter(|(rule, _)| rule.label.is_some());
        let mut entries: Vec<_> = shown
            .map(|(rule, peers)| Self::entry(node, direction, rule, peers, &sharing))
            .collect();
        // Where its own rules say nothing of other nodes, theirs decide.
        for (peer, _) in &peers {
            if let Endpoint::Node(other) = peer
                && other.is_subject
                && other.key != node.key
                && chain.rules.iter().all(|rule| rule.matches(*peer) == Truth::Is(false))
            {
                entries.extend(self.admission(node, other));
            }
        }
        entries
    }

    fn entry(
        node: &Node,
        direction: Direction,
        rule: &Rule,
        peers: &[&(Endpoint, Open)],
        sharing: &Sharing,
    ) -> PictureEntry {
        let (chain, mut members) = (node.chain(direction), Vec::new());
        let (mut effect, mut sample, mut matches) = (Open::default(), None, Truth::Is(false));
        for (peer, open) in peers {
            let own_match = rule.matches(*peer);
            let is_named =
                |(matcher, _): &(PeerMatcher, Truth)| *matcher != PeerMatcher::any_name();
            let is_meant = !matches!(peer, Endpoint::Host(_))
                || rule.matcher.iter().any(|one| is_named(one) && one.0.matches(*peer).is_true());
            if own_match == Truth::Is(false) || !is_meant {
                continue;
            }
            let ports = rule.traffic.at(node.receiver(direction, *peer)).possible();
            let own = Open::on(&ports, Answer::Allowed);
            effect =
                effect.or(&if rule.allows { open.and(&own) } else { open.inverse().and(&own) });
            if let Endpoint::Node(other) = peer
                && (other.is_subject && other.key != node.key)
                && rule.allows
                && !rule.is_default
                && (own_match.is_true() || zone(rule) == Zone::Inside)
            {
                members.push((
                    other.title.clone(),
                    node.open_with(other, direction).and(&own).answer(),
                ));
            }
            sample = sample.or(Some((*peer, ports)).filter(|(_, ports)| !ports.is_empty()));
            matches = matches.or(own_match);
        }
        let why = |(peer, ports): (Endpoint, Ports)| {
            chain.decide(peer, node.receiver(direction, peer), &ports).1
        };
        let reason = || sample.clone().and_then(why).map(|reason| reason.text);
        let named = rule.traffic.named.iter().map(|(_, name)| format!("the port named {name}"));
        let written = Some(rule.traffic.possible()).filter(|ports| !ports.is_empty());
        let written = words::join_and(written.iter().map(Ports::to_string).chain(named));
        let own = if rule.allows { Answer::Allowed } else { Answer::Denied };
        let (answer, ports, remark) = match (effect.answer(), matches) {
            (_, Truth::Unknown(unknown_reason)) => {
                (Answer::Unknown, written, Some(unknown_reason.text.clone()))
            }
            (_, Truth::Is(false)) => (own, written, None),
            _ if rule.is_default => (own, written, None),
            (Answer::Allowed, _) => (own, effect.certain.to_string(), None),
            (Answer::Unknown, _) => (Answer::Unknown, effect.possible.to_string(), reason()),
            (Answer::Denied, _) => {
                let cause = reason().unwrap_or("No port of the receiver fits.".into());
                let answer = if rule.allows { Answer::Denied } else { Answer::Allowed };
                (answer, written, Some(format!("No effect. {cause}")))
            }
        };
        let (label, path) = (rule.label.clone().unwrap_or_default(), rule.reason.path.clone());
        let ports = if ports.is_empty() { Ports::default().to_string() } else { ports };
        let is_removable = !rule.is_default && node.kind.editor.is_some();
        let sharers = if rule.is_default { None } else { in_words(sharing, &path) };
        let remarks =
            remark.into_iter().chain(sharers.map(|them| format!("Also applies to {them}.")));
        let remark = remarks.reduce(|one, next| format!("{one} {next}"));
        PictureEntry { zone: zone(rule), label, answer, ports, remark, members, path, is_removable }
    }

    /// In words, the others that the entry at a path of a node's picture applies to.
    pub fn sharers(&self, node: &Node, direction: Direction, path: &Path) -> Option<String> {
        in_words(&self.sharing(node, direction), path)
    }

    fn sharing(&self, node: &Node, direction: Direction) -> Sharing<'_> {
        let mut sharing = Sharing::default();
        let is_own = |path: &Path| !node.is_stand_in && path.starts_with(&node.path);
        for other in self.nodes.iter().filter(|other| other.is_subject && other.key != node.key) {
            let shown = other.chain(direction).rules.iter().filter(|rule| rule.label.is_some());
            for path in shown.map(|rule| &rule.reason.path).filter(|path| !is_own(path)) {
                let sharers = sharing.entry(path).or_default();
                if !sharers.last().is_some_and(|last| std::ptr::eq(*last, other)) {
                    sharers.push(other);
                }
            }
        }
        sharing
    }

    /// The entry for a destination whose own rules let this node in.
    fn admission(&self, node: &Node, other: &Node) -> Option<PictureEntry> {
        let open = node.open_to(other);
        let answer = Some(open.answer()).filter(|answer| *answer != Answer::Denied)?;
        let ports = open.ports(answer);
        let reason = node.verdict_to(other, &ports).reasons.pop()?;
        // An item of a list is about this caller alone.
        let is_item = reason.path.last().is_some_and(|last| last.as_index().is_some());
        Some(PictureEntry {
            zone: Zone::Inside,
            label: other.title.clone(),
            answer,
            ports: ports.to_string(),
            remark: (answer == Answer::Unknown).then_some(reason.text),
            members: Vec::new(),
            is_removable: is_item && node.kind.editor.is_some(),
            path: reason.path,
        })
    }
}

fn zone(rule: &Rule) -> Zone {
    match rule.matcher.first() {
        _ if rule.is_default => Zone::Default,
        Some((PeerMatcher::Nodes(_), _)) => Zone::Inside,
        _ => Zone::Outside,
    }
}

fn through_entry_point(exposure: &Exposure) -> Option<PictureEntry> {
    let answer = exposure.open.answer();
    let is_listed = answer == Answer::Allowed && !exposure.is_to_most;
    let sources = if is_listed { "listed addresses" } else { "the internet" };
    Some(PictureEntry {
        zone: Zone::Outside,
        label: format!("{sources}, through {}", exposure.via.as_ref()?),
        answer,
        ports: exposure.open.ports(answer).to_string(),
        remark: match answer {
            Answer::Unknown => exposure.why_unknown.clone(),
            _ => (!exposure.is_to_everyone).then(|| format!("From {}.", exposure.sources)),
        },
        members: Vec::new(),
        path: exposure.path.clone(),
        is_removable: false,
    })
}
