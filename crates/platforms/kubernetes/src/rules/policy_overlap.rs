//! Parts of a NetworkPolicy that allow nothing new. Policies only add up, so none is shadowed.

use stackform_check::rules::{Report, Rule};
use stackform_insight::reach::chain::Traffic;
use stackform_model::{
    Fix,
    network::{Ports, Range},
    program::{Field, Index},
    words,
};

use super::warning_on;
use crate::{
    NETWORK_POLICY, labels,
    policy::{self, restricts},
    workloads,
};

pub(super) const RULES: &[Rule] = &[Rule {
    code: "k8s/policy-redundant",
    explanation: "Policies add up, so a source or destination changes nothing where a wider rule \
        for the same pods allows it too. The policy then looks narrower than it is.",
    failing: "spec.ingress: [{from: [{ipBlock: {cidr: 10.0.0.0/8}}, {ipBlock: {cidr: 10.1.0.0/16}}]}]",
    passing: "spec.ingress: [{from: [{ipBlock: {cidr: 10.0.0.0/16}}, {ipBlock: {cidr: 10.1.0.0/16}}]}]",
    check,
    ..warning_on(&[NETWORK_POLICY])
}];

/// The most allowances that each is compared with, since this runs on every key.
const COMPARED: usize = 256;

/// By namespace and by each label that it selects, or by none.
static BY_LABEL: Index = Index {
    types: &[NETWORK_POLICY],
    keys: |policy| {
        let terms = terms(&policy.field("spec.podSelector"));
        terms.map(|terms| key(policy, terms.first())).into_iter().collect()
    },
};

fn key(policy: &Field, term: Option<&String>) -> String {
    format!("{} {}", workloads::home(policy), term.map_or("", |term| term))
}

/// What a selector asks for, if all of it is known. One with fewer terms selects no less.
fn terms(selector: &Field) -> Option<Vec<String>> {
    let (wanted, tests) = (labels::wanted(selector), selector.key("matchExpressions"));
    let mut terms = labels::pairs(&wanted);
    let is_known = wanted.count()? == terms.len() && tests.count().is_some();
    terms.extend(tests.children().iter().filter_map(Field::expression).map(words::plain));
    is_known.then_some(terms)
}

fn is_wider(wide: &[String], narrow: &[String]) -> bool {
    wide.iter().all(|term| narrow.contains(term))
}

enum Peers {
    Everyone,
    /// A block, and its exceptions.
    Block(Range, Vec<Range>),
    /// The terms for the namespace, if it is not the policy's own, and for the pods.
    Pods(Option<Vec<String>>, Vec<String>),
}

impl Peers {
    fn read(peer: &Field) -> Option<Self> {
        let (block, namespaces) = (peer.key("ipBlock"), peer.key("namespaceSelector"));
        if !block.is_absent() {
            let range = |field: &Field| Range::lenient(field.text()?);
            let exceptions = block.key("except");
            let holes: Option<_> =
                exceptions.count().and(exceptions.children().iter().map(range).collect());
            return Some(Self::Block(range(&block.key("cidr"))?, holes?));
        }
        let place = if namespaces.is_absent() { None } else { Some(terms(&namespaces)?) };
        peer.count().filter(|count| *count > 0)?;
        Some(Self::Pods(place, terms(&peer.key("podSelector"))?))
    }

    fn covers(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Everyone, _) => true,
            (Self::Block(wide, holes), Self::Block(narrow, own)) => {
                let is_shared = |hole: &Range| {
                    !hole.overlaps(*narrow) || own.iter().any(|one| one.contains(*hole))
                };
                wide.contains(*narrow) && holes.iter().all(is_shared)
            }
            (Self::Pods(place, pods), Self::Pods(own_place, own_pods)) => {
                let is_there = match (place, own_place) {
                    (Some(place), Some(own)) => is_wider(place, own),
                    (Some(place), None) => place.is_empty(),
                    (None, own) => own.is_none(),
                };
                is_there && is_wider(pods, own_pods)
            }
            _ => false,
        }
    }
}

/// One peer of one rule, or a rule without peers.
struct Allowance<'a> {
    field: Field<'a>,
    selects: Vec<String>,
    peers: Peers,
    traffic: Traffic,
}

impl Allowance<'_> {
    fn covers(&self, other: &Self) -> bool {
        let has_named = |named: &(_, String)| {
            self.traffic.named.contains(named) || self.traffic.ports.covers(&Ports::every(named.0))
        };
        self.peers.covers(&other.peers)
            && is_wider(&self.selects, &other.selects)
            && self.traffic.ports.covers(&other.traffic.possible())
            && other.traffic.named.iter().all(has_named)
    }
}

fn allowances<'a>(policy: &Field<'a>, direction: &str, key: &str) -> Vec<Allowance<'a>> {
    let (rules, mut found) = (policy.key("spec").key(direction), Vec::new());
    let selects =
        terms(&policy.field("spec.podSelector")).filter(|_| restricts(&rules) == Some(true));
    let Some(selects) = selects else { return found };
    for rule in rules.children() {
        let (peers, traffic) = (rule.key(key), policy::traffic(&rule.key("ports")));
        let everyone = (peers.count() == Some(0)).then_some((Peers::Everyone, rule));
        let each =
            peers.children().into_iter().filter_map(|peer| Some((Peers::read(&peer)?, peer)));
        found.extend(each.chain(everyone).map(|(peers, field)| Allowance {
            field,
            selects: selects.clone(),
            peers,
            traffic: traffic.clone(),
        }));
    }
    found
}

fn check(policy: &Field, report: &mut Report) {
    let Some(own_terms) = terms(&policy.field("spec.podSelector")) else { return };
    let keys = [None].into_iter().chain(own_terms.iter().map(Some)).map(|term| key(policy, term));
    let policies: Vec<_> = keys.flat_map(|key| policy.scope().lookup(&BY_LABEL, &key)).collect();
    for (direction, key) in [("ingress", "from"), ("egress", "to")] {
        let own = allowances(policy, direction, key);
        let all = policies
            .iter()
            .filter(|_| !own.is_empty())
            .flat_map(|one| allowances(one, direction, key));
        let all: Vec<_> = all.take(COMPARED).collect();
        for allowance in &own {
            // Of two that are alike, the later is the one too many.
            let position = all.iter().position(|one| one.field.path() == allowance.field.path());
            let is_wider = |(at, other): &(usize, &Allowance)| {
                other.covers(allowance)
                    && (position.is_none_or(|own| *at < own) || !allowance.covers(other))
            };
            let Some((_, wider)) = all.iter().enumerate().find(is_wider) else { continue };
            let whom = match wider.peers {
                Peers::Everyone => "everyone".into(),
                _ => policy::peer_in_words(&wider.field),
            };
            let (name, field) = (&wider.field.owner().name, &allowance.field);
            let place = if *name == policy.owner().name { "Another entry" } else { name };
            let fix = field.written().map(|_| Fix::choice("Remove it", policy::removal(field)));
            report
                .at(field, format!("{place} already allows this traffic, {key} {whom}."))
                .fixes(fix);
        }
    }
}
