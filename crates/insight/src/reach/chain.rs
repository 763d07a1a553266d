//! One side of a node: rules in order, of which the first that matches decides.
//!
//! A rule that may or may not match is tried both ways: once with every unknown in favour of the
//! traffic, and once against it. The answer is known where the two agree.

use std::sync::Arc;

use stackform_model::{
    known::{Reason, Truth, UnknownReason},
    network::{Addresses, Ports, Range},
    program::Field,
    selector::Requirement,
};

use super::{Node, by_address::ByAddress};

pub use super::traffic::Traffic;

/// In this order, so that two chains in a row give the lesser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Answer {
    Denied,
    Unknown,
    Allowed,
}

impl Answer {
    pub fn name(self) -> &'static str {
        match self {
            Self::Denied => "denied",
            Self::Unknown => "unknown",
            Self::Allowed => "allowed",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Inbound,
    Outbound,
}

/// The ports that are open between two ends.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Open {
    pub certain: Ports,
    /// The certain ones, and those that a deploy-time value may open.
    pub possible: Ports,
}

impl Open {
    /// On the best of its ports.
    pub fn answer(&self) -> Answer {
        match (self.certain.is_empty(), self.possible.is_empty()) {
            (false, _) => Answer::Allowed,
            (_, false) => Answer::Unknown,
            _ => Answer::Denied,
        }
    }

    /// The ports that have an answer.
    pub fn ports(&self, answer: Answer) -> Ports {
        match answer {
            Answer::Allowed => self.certain.clone(),
            Answer::Unknown => self.possible.without(&self.certain),
            Answer::Denied => Ports::all().without(&self.possible),
        }
    }

    pub(super) fn on(ports: &Ports, answer: Answer) -> Self {
        let from = |least| if answer >= least { ports.clone() } else { Ports::default() };
        Self { certain: from(Answer::Allowed), possible: from(Answer::Unknown) }
    }

    /// The ports that are closed.
    pub(super) fn inverse(&self) -> Self {
        Self {
            certain: Ports::all().without(&self.possible),
            possible: Ports::all().without(&self.certain),
        }
    }

    pub(super) fn and(&self, other: &Self) -> Self {
        let certain = self.certain.within(&other.certain);
        Self { certain, possible: self.possible.within(&other.possible) }
    }

    pub(super) fn or(&self, other: &Self) -> Self {
        let certain = self.certain.with(&other.certain);
        Self { certain, possible: self.possible.with(&other.possible) }
    }
}

/// What any of them leaves open.
impl<'o> FromIterator<&'o Open> for Open {
    fn from_iter<I: IntoIterator<Item = &'o Open>>(all: I) -> Self {
        let all = Vec::from_iter(all);
        Self {
            certain: all.iter().map(|open| open.certain.clone()).collect(),
            possible: all.iter().map(|open| open.possible.clone()).collect(),
        }
    }
}

/// The other end of a connection.
#[derive(Clone, Copy)]
pub enum Endpoint<'a> {
    Node(&'a Node),
    /// Addresses that no rule tells apart.
    Cell(Range),
    Host(&'a str),
    /// Something outside, of which neither name nor address is known.
    Remote(&'a UnknownReason),
    /// Something that may be anywhere, such as an ingress controller.
    Stranger(&'a UnknownReason),
}

/// The peers that a rule is about.
#[derive(Clone, Debug, PartialEq)]
pub enum PeerMatcher {
    Everyone,
    Addresses(Addresses),
    /// One name, or after a `*` the end of many.
    Names(String),
    /// Every name but those with these endings.
    NamesExcept(&'static [&'static str]),
    /// The nodes beside this one whose labels meet all of these.
    Nodes(Vec<Requirement>),
    /// The nodes whose own address is in a range.
    Within(Range, UnknownReason),
}

impl PeerMatcher {
    pub fn any_name() -> Self {
        Self::Names("*".into())
    }

    pub fn any_node() -> Self {
        Self::Nodes(Vec::new())
    }

    pub(super) fn matches(&self, peer: Endpoint) -> Truth {
        match (self, peer) {
            (Self::Everyone, _) => Truth::Is(true),
            (_, Endpoint::Stranger(unknown_reason)) => Truth::Unknown(unknown_reason.clone()),
            (Self::Addresses(addresses), Endpoint::Cell(cell)) => addresses.contains(cell).into(),
            (Self::Names(pattern), Endpoint::Host(name)) => match pattern.strip_prefix('*') {
                Some(end) => name.ends_with(end).into(),
                None => (pattern == name).into(),
            },
            (Self::Names(pattern), Endpoint::Remote(_)) if pattern == "*" => Truth::Is(true),
            (Self::Names(_), Endpoint::Remote(unknown_reason)) => {
                Truth::Unknown(unknown_reason.clone())
            }
            (Self::NamesExcept(endings), Endpoint::Host(name)) => {
                endings.iter().all(|ending| !format!(".{name}").ends_with(ending)).into()
            }
            (Self::NamesExcept(_), Endpoint::Remote(_)) => Truth::Is(true),
            (Self::Nodes(tests), Endpoint::Node(node)) => node.labels.meet(tests),
            (Self::Within(range, unknown_reason), Endpoint::Node(node)) => {
                within(*range, node.address, unknown_reason)
            }
            _ => Truth::Is(false),
        }
    }
}

/// Whether a node's address is in a range. One that the design does not give is taken to be a
/// private IPv4 address.
pub fn within(range: Range, address: Option<Range>, unknown_reason: &UnknownReason) -> Truth {
    let candidates = match address {
        Some(own) => own.into(),
        None => Addresses::unrouted().within(&Range::ALL_IPV4.into()),
    };
    if Addresses::from(range).covers(&candidates) {
        Truth::Is(true)
    } else if candidates.meets(range) {
        Truth::Unknown(unknown_reason.clone())
    } else {
        Truth::Is(false)
    }
}

/// Allows or denies some peers on some ports:
/// `Rule::new(true, &entry, "web admits it.").labelled("10.0.0.0/8").of_addresses(block).on(ports)`.
#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    pub allows: bool,
    /// It matches a peer that is any of these, as surely as each says.
    pub matcher: Vec<(PeerMatcher, Truth)>,
    pub traffic: Traffic,
    /// Whether it applies to this node at all.
    pub applies: Truth,
    pub reason: Reason,
    /// What the picture calls its peers. A rule that only explains a refusal has none.
    pub label: Option<String>,
    /// It is the platform's doing, and no entry of the design.
    pub is_default: bool,
}

impl Rule {
    /// A rule on every port, for nobody yet. An answer that it decides shows `text`, and links to
    /// `field`.
    pub fn new(allows: bool, field: &Field, text: impl Into<String>) -> Self {
        Self::because(allows, Reason::at(field, text))
    }

    /// As `new`, for a rule that has no field at hand.
    pub fn because(allows: bool, reason: Reason) -> Self {
        Self {
            allows,
            matcher: Vec::new(),
            traffic: Ports::all().into(),
            applies: Truth::Is(true),
            reason,
            label: None,
            is_default: false,
        }
    }

    /// For these peers too.
    pub fn of(self, matcher: PeerMatcher) -> Self {
        self.perhaps(matcher, Truth::Is(true))
    }

    /// For these peers too, as surely as `matches` says.
    pub fn perhaps(mut self, matcher: PeerMatcher, matches: Truth) -> Self {
        self.matcher.push((matcher, matches));
        self
    }

    /// For every address and every name.
    pub fn of_outsiders(self, matches: Truth) -> Self {
        self.perhaps(PeerMatcher::Addresses(Addresses::all()), matches.clone())
            .perhaps(PeerMatcher::any_name(), matches)
    }

    /// For these addresses, and so for a name that may resolve to one of them.
    pub fn of_addresses(self, addresses: Addresses) -> Self {
        let is_whole = addresses.contains(Range::ALL_IPV4);
        let these = self.label.as_deref().unwrap_or("this range");
        let text = format!(
            "It depends on whether the address is in {these}, which the design does not say."
        );
        let unknown_reason = Arc::new(Reason::unknown(self.reason.path.clone(), text));
        let names = if is_whole { Truth::Is(true) } else { Truth::Unknown(unknown_reason) };
        self.of(PeerMatcher::Addresses(addresses)).perhaps(PeerMatcher::any_name(), names)
    }

    /// On these ports only.
    pub fn on(self, traffic: impl Into<Traffic>) -> Self {
        Self { traffic: traffic.into(), ..self }
    }

    /// Only where a condition holds.
    pub fn when(self, matches: Truth) -> Self {
        Self { applies: self.applies.and(matches), ..self }
    }

    /// Gives it an entry in the picture.
    pub fn labelled(self, label: impl Into<String>) -> Self {
        Self { label: Some(label.into()), ..self }
    }

    /// Gives it an entry among the platform's defaults, which cannot be removed.
    pub fn by_default(self, label: &str) -> Self {
        Self { is_default: true, ..self.labelled(label) }
    }

    pub(super) fn matches(&self, peer: Endpoint) -> Truth {
        let matches = self
            .matcher
            .iter()
            .map(|(matcher, matches)| matcher.matches(peer).and(matches.clone()));
        matches.fold(Truth::Is(false), Truth::or).and(self.applies.clone())
    }

    /// The ports that it decides, with every unknown in favour of the traffic or against it.
    fn decided(&self, peer: Endpoint, receiver: Option<&Node>, is_hopeful: bool) -> Option<Ports> {
        match (self.matches(peer), self.allows == is_hopeful) {
            (Truth::Is(false), _) | (Truth::Unknown(_), false) => None,
            (_, true) => Some(self.traffic.at(receiver).possible()),
            (_, false) => Some(self.traffic.at(receiver).ports),
        }
    }
}

/// Traffic that no rule matches passes. A platform that denies it ends the chain with
/// `Rule::new(false, ..).of(PeerMatcher::Everyone).by_default(..)`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RuleChain {
    pub rules: Vec<Arc<Rule>>,
    /// What to add to an answer about some peers.
    pub notes: Vec<(PeerMatcher, Answer, String)>,
    by_address: ByAddress,
}

impl RuleChain {
    /// Adds a rule after the others.
    pub fn push(&mut self, rule: Rule) {
        if rule.applies != Truth::Is(false) {
            self.rules.push(Arc::new(rule));
        }
    }

    /// Puts another chain's rules before these, and takes its notes.
    pub fn begin_with(&mut self, first: &Self) {
        self.rules.splice(0..0, first.rules.iter().cloned());
        self.notes.extend(first.notes.iter().cloned());
    }

    /// Whether it is plain, without looking at ports, that nothing of a peer's passes.
    pub(super) fn refuses(&self, peer: Endpoint) -> bool {
        let is_final =
            |rule: &Arc<Rule>| rule.is_default && !rule.allows && rule.matches(peer).is_true();
        self.rules.last().is_some_and(is_final)
            && self.rules.iter().all(|rule| !rule.allows || rule.matches(peer) == Truth::Is(false))
    }

    /// In order, the positions of the rules that match a peer or may, and perhaps of others.
    pub(super) fn candidates(&self, peer: Endpoint) -> Vec<usize> {
        match peer {
            Endpoint::Cell(cell) => self.by_address.candidates(&self.rules, cell),
            _ => (0..self.rules.len()).collect(),
        }
    }

    fn rules_for(&self, peer: Endpoint) -> Vec<&Rule> {
        self.candidates(peer).into_iter().filter_map(|at| Some(&**self.rules.get(at)?)).collect()
    }

    pub(super) fn open(&self, peer: Endpoint, receiver: Option<&Node>) -> Open {
        let rules = self.rules_for(peer);
        let open = |is_hopeful| {
            let (mut allowed, mut undecided) = (Ports::default(), Ports::all());
            for rule in &rules {
                let Some(ports) = rule.decided(peer, receiver, is_hopeful) else { continue };
                if rule.allows {
                    allowed = allowed.with(&ports.within(&undecided));
                }
                undecided = undecided.without(&ports);
                if undecided.is_empty() {
                    break;
                }
            }
            allowed.with(&undecided)
        };
        Open { certain: open(false), possible: open(true) }
    }

    /// The answer on the first of some ports, and why.
    pub(super) fn decide(
        &self,
        peer: Endpoint,
        receiver: Option<&Node>,
        ports: &Ports,
    ) -> (Answer, Option<Reason>) {
        let (port, rules) = (ports.first(), self.rules_for(peer));
        let first = |is_hopeful| {
            rules.iter().find(|rule| {
                rule.decided(peer, receiver, is_hopeful).is_some_and(|own| own.covers(&port))
            })
        };
        let (worst, best) = (first(false), first(true));
        if worst.is_none_or(|rule| rule.allows) {
            return (Answer::Allowed, worst.map(|rule| rule.reason.clone()));
        }
        if let Some(rule) = best.filter(|rule| !rule.allows) {
            return (Answer::Denied, Some(rule.reason.clone()));
        }
        let unknown_reason = best.into_iter().chain(worst).find_map(|rule| {
            let traffic = rule.traffic.at(receiver);
            match rule.matches(peer) {
                Truth::Unknown(unknown_reason) => Some(unknown_reason),
                _ => Some(traffic.uncertain.filter(|_| !traffic.ports.covers(&port))?.1),
            }
        });
        (Answer::Unknown, unknown_reason.as_deref().cloned())
    }

    fn peers(&self) -> impl Iterator<Item = &PeerMatcher> {
        self.rules.iter().flat_map(|rule| &rule.matcher).map(|(matcher, _)| matcher)
    }

    /// Every range that its rules tell from the rest.
    pub(super) fn cuts(&self) -> Vec<Range> {
        let mut cuts = Vec::new();
        for matcher in self.peers() {
            if let PeerMatcher::Addresses(addresses) = matcher {
                cuts.extend(addresses.ranges());
            }
        }
        cuts
    }

    /// Those of its names that an entry gives. One that the platform routes itself is private.
    pub(super) fn public_names(&self) -> impl Iterator<Item = &str> {
        let is_in = |rule: &Rule, name: &str| {
            rule.matcher
                .iter()
                .any(|(matcher, _)| matches!(matcher, PeerMatcher::Names(own) if own == name))
        };
        let routed: Vec<_> = self.rules.iter().filter(|rule| rule.is_default).collect();
        self.names().filter(move |name| !routed.iter().any(|rule| is_in(rule, name)))
    }

    /// Every name and pattern that its rules tell from the rest.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.peers().filter_map(|matcher| match matcher {
            PeerMatcher::Names(pattern) if pattern != "*" => Some(pattern.as_str()),
            _ => None,
        })
    }
}
