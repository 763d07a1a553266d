//! Can this reach that?

use std::sync::Arc;

use stackform_model::{
    known::Truth,
    network::{Addresses, Ports, Protocol, Range},
    spelling, words,
};

use super::{
    Answer, Direction, Network, Node, Open, Reason,
    chain::{Endpoint, PeerMatcher, RuleChain},
    exposure::public_cells,
    model::EntryPoint,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub answer: Answer,
    /// What decided, in the order that the traffic meets it.
    pub reasons: Vec<Reason>,
    /// What the answer rests on, or leaves out.
    pub notes: Vec<String>,
    /// Of several that were asked, the ports on which the answer holds.
    ports: Option<Ports>,
}

impl Verdict {
    fn new(answer: Answer, reason: Option<Reason>) -> Self {
        Self { answer, reasons: Vec::from_iter(reason), notes: Vec::new(), ports: None }
    }

    fn at(chain: &RuleChain, peer: Endpoint, receiver: Option<&Node>, port: &Ports) -> Self {
        let (answer, reason) = chain.decide(peer, receiver, port);
        let notes = chain.notes.iter();
        let notes =
            notes.filter(|(matcher, on, _)| *on == answer && matcher.matches(peer).is_true());
        Self { notes: notes.map(|(.., text)| text.clone()).collect(), ..Self::new(answer, reason) }
    }

    fn of(matches: &Truth) -> Self {
        match matches {
            Truth::Unknown(unknown_reason) => {
                Self::new(Answer::Unknown, Some(Reason::clone(unknown_reason)))
            }
            _ => Self::new(Answer::Allowed, None),
        }
    }

    /// Of traffic that must pass both.
    fn then(mut self, next: Self) -> Self {
        if next.answer < self.answer {
            return next;
        }
        if next.answer == self.answer {
            self.reasons.extend(next.reasons);
            self.reasons.dedup();
            let notes = next.notes.into_iter().filter(|note| !self.notes.contains(note));
            self.notes.extend(notes.collect::<Vec<_>>());
        }
        self
    }
}

impl Node {
    fn verdict(&self, direction: Direction, peer: Endpoint, port: &Ports) -> Verdict {
        Verdict::at(self.chain(direction), peer, self.receiver(direction, peer), port)
    }

    pub(super) fn verdict_to(&self, other: &Self, port: &Ports) -> Verdict {
        (self.verdict(Direction::Outbound, Endpoint::Node(other), port))
            .then(other.verdict(Direction::Inbound, Endpoint::Node(self), port))
            .then(Verdict::of(&self.network_scope.same(&other.network_scope)))
    }
}

/// Of addresses that have an answer on the same ports, in one note.
const MAX_GROUPS: usize = 4;

/// What a question can name.
#[derive(Clone, Copy)]
enum End<'a> {
    Node(&'a Node),
    /// With the name that it was called by.
    EntryPoint(&'a EntryPoint, Option<&'a str>),
    Addresses(Range),
    Host(&'a str),
    Internet,
}

impl Network {
    /// The word for every public address, in a question.
    pub const INTERNET: &str = "internet";

    /// What a question can name, besides addresses and hostnames.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        let nodes = self.nodes.iter().map(|node| node.key.as_str());
        nodes.chain(self.entry_points.iter().map(|entry_point| entry_point.key.as_str()))
    }

    /// `from` and `to` are each a key, an address, a CIDR block, a hostname or `internet`. Over
    /// several addresses or ports the answer is the best, with a note of where it holds.
    pub fn ask(&self, from: &str, to: &str, ports: &Ports) -> Result<Verdict, String> {
        let mut verdict = self.answer(from.trim(), to.trim(), ports)?;
        verdict.notes.splice(0..0, verdict.ports.iter().map(|ports| format!("On {ports}.")));
        let cautious = self.cautious().map(|own| own.answer(from.trim(), to.trim(), ports));
        if cautious.and_then(Result::ok).is_some_and(|other| other.answer != verdict.answer) {
            verdict
                .notes
                .push("This rests on a config default, which a stack can override.".into());
        }
        Ok(verdict)
    }

    fn answer(&self, from: &str, to: &str, ports: &Ports) -> Result<Verdict, String> {
        let [from_host, to_host] = [from, to].map(|text| text.trim_end_matches('.').to_lowercase());
        let (from, to) = (self.end(from, &from_host)?, self.end(to, &to_host)?);
        let from = self.sender(from)?;
        let (from, to) = self.by_own_addresses(from, to);
        if let End::Node(Node { is_destination_only: true, title, .. }) = from {
            return Err(format!(
                "The design does not say what {title} sends. Ask what reaches it."
            ));
        }
        if let (End::Node(sender), End::Host(name)) = (from, to)
            && self.is_internal(name)
        {
            return Ok(self.to_stranger(sender, name));
        }
        let to = self.receiver(to);
        match (from, to) {
            (End::Node(sender), End::Node(node)) if sender.is_beside(node) => {
                Ok(on_best_port(&sender.open_to(node), ports, node, |port| {
                    sender.verdict_to(node, port)
                }))
            }
            (End::Node(sender), End::EntryPoint(entry_point, _))
                if self.is_local(entry_point, sender) =>
            {
                let direct =
                    entry_point.routes.iter().filter(|_| entry_point.is_direct).filter_map(
                        |route| {
                            let node = self.nodes.get(route.node?)?;
                            let judge = |port: &Ports| sender.verdict_to(node, port);
                            Some(
                                on_best_port(&sender.open_to(node), ports, node, judge)
                                    .then(Verdict::of(&route.matches)),
                            )
                        },
                    );
                let through = || self.at_entry_point(entry_point, Endpoint::Node(sender), ports);
                Ok(best(direct.collect()).unwrap_or_else(through))
            }
            (End::Node(sender), End::Node(_) | End::EntryPoint(..)) => {
                Ok(self.across(sender, to, ports))
            }
            (End::Node(sender), _) => Ok(outward(sender, to, ports)),
            (_, End::Node(node)) => {
                let entry_points = self.entry_points_of(node).into_iter();
                let mut cuts: Vec<_> =
                    entry_points.flat_map(|(entry_point, _)| entry_point.chain.cuts()).collect();
                cuts.extend(node.inbound.cuts().into_iter().chain(Addresses::unrouted().ranges()));
                let needs_route = matches!(from, End::Internet);
                Ok(over(from, &cuts, "from", |peer| self.inward(peer, node, ports, needs_route)))
            }
            (_, End::EntryPoint(entry_point, _)) => {
                Ok(over(from, &self.cuts_at(entry_point), "from", |peer| {
                    self.at_entry_point(entry_point, peer, ports)
                }))
            }
            _ => Err("One of the two must be a resource of the design.".into()),
        }
    }

    fn end<'a>(&'a self, text: &str, host: &'a str) -> Result<End<'a>, String> {
        let answers = |entry_point: &&EntryPoint| {
            let mut names = entry_point.hosts.iter().map(|name| PeerMatcher::Names(name.clone()));
            names.any(|name| name.matches(Endpoint::Host(host)) == Truth::Is(true))
        };
        let is_alias = |node: &&Node| node.aliases.iter().any(|one| one == text || one == host);
        let named = (self.node(text).map(End::Node))
            .or_else(|| {
                Some(End::EntryPoint(self.entry_points.iter().find(|one| one.key == text)?, None))
            })
            .or_else(|| self.nodes.iter().find(is_alias).map(End::Node))
            .or_else(|| Some(End::EntryPoint(self.entry_points.iter().find(answers)?, Some(host))))
            .or_else(|| Range::lenient(text.trim_matches(['[', ']'])).map(End::Addresses));
        let quoted = words::quoted(text);
        match named {
            Some(end) => Ok(end),
            None if self.design.program().named(text).is_some() => Err(format!(
                "{quoted} is nothing that sends or receives. Name {}.",
                self.reachable_in_words()
            )),
            None if host == Self::INTERNET => Ok(End::Internet),
            None if is_hostname(host) => Ok(End::Host(host)),
            None => Err(format!(
                "{quoted} is not a resource's key, an IP address or a hostname.{}",
                spelling::suggestion(spelling::closest(text, self.keys()))
            )),
        }
    }

    fn is_internal(&self, name: &str) -> bool {
        let mut domains = self.platforms.iter().flat_map(|views| views.internal_domains);
        domains.any(|domain| name.ends_with(domain))
    }

    fn reachable_in_words(&self) -> String {
        let mut nouns = Vec::new();
        for &noun in self.platforms.iter().flat_map(|views| views.reachable) {
            if !nouns.contains(&noun) {
                nouns.push(noun);
            }
        }
        words::join_or(nouns)
    }

    /// Inside a network, an address that the design gives to a node is that node.
    fn by_own_addresses<'a>(&'a self, from: End<'a>, to: End<'a>) -> (End<'a>, End<'a>) {
        let nodes = |end: End<'a>| match end {
            End::Node(node) => vec![node],
            End::Addresses(one) if one.size() == 1 => {
                self.nodes.iter().filter(|node| node.address == Some(one)).collect()
            }
            _ => Vec::new(),
        };
        let receivers = nodes(to);
        let pair = nodes(from).into_iter().find_map(|sender| {
            let receiver = receivers.iter().find(|node| node.is_beside(sender))?;
            Some((End::Node(sender), End::Node(receiver)))
        });
        pair.unwrap_or((from, to))
    }

    /// To an internal name that nothing in the design answers to.
    fn to_stranger(&self, sender: &Node, name: &str) -> Verdict {
        let aliases = self.nodes.iter().flat_map(|node| &node.aliases);
        let known =
            aliases.chain(self.entry_points.iter().flat_map(|entry_point| &entry_point.hosts));
        let text = format!(
            "Nothing in this design has the internal name {name}.{}",
            spelling::suggestion(spelling::closest(name, known.map(String::as_str)))
        );
        Verdict::new(Answer::Unknown, Some(Reason::unknown(sender.path.clone(), text)))
    }

    /// An entry point sends nothing itself, so as a source it means the one node behind it.
    fn sender<'a>(&'a self, end: End<'a>) -> Result<End<'a>, String> {
        let End::EntryPoint(entry_point, _) = end else { return Ok(end) };
        let mut behind = entry_point.routes.iter().map(|route| route.node);
        let only = behind.next().flatten().filter(|first| behind.all(|one| one == Some(*first)));
        only.and_then(|at| self.nodes.get(at)).map(End::Node).ok_or_else(|| {
            format!("{} only passes traffic on. Name the workload that sends it.", entry_point.key)
        })
    }

    fn receiver<'a>(&self, end: End<'a>) -> End<'a> {
        match end {
            End::EntryPoint(EntryPoint { forwards_to: Some(host), .. }, _) => End::Host(host),
            _ => end,
        }
    }

    fn is_local(&self, entry_point: &EntryPoint, sender: &Node) -> bool {
        let mut behind = entry_point.routes.iter().filter_map(|route| self.nodes.get(route.node?));
        entry_point.is_inside && behind.all(|node| node.is_beside(sender))
    }

    /// Out of one platform and into another, between addresses that the design does not give.
    fn across(&self, sender: &Node, to: End, ports: &Ports) -> Verdict {
        let text = "This traffic leaves its network, and the design does not give its addresses.";
        let unknown_reason = Arc::new(Reason::unknown(sender.path.clone(), text.into()));
        let remote = Endpoint::Remote(&unknown_reason);
        let (called, arrival) = match to {
            End::EntryPoint(entry_point, name) => {
                let name = name.or(entry_point.hosts.first().map(String::as_str));
                let name = name.filter(|_| !entry_point.is_inside);
                (name.map_or(remote, Endpoint::Host), self.through(entry_point, remote, None))
            }
            End::Node(node) => (remote, node.open(Direction::Inbound, remote)),
            _ => (remote, Open::default()),
        };
        let open = sender.open(Direction::Outbound, called).and(&arrival);
        on_best_port(&open, ports, sender, |port| {
            sender.verdict(Direction::Outbound, called, port).then(match to {
                End::EntryPoint(entry_point, _) => self.verdict_through(entry_point, remote, port),
                End::Node(node) if node.why_private.is_none() => {
                    node.verdict(Direction::Inbound, remote, port)
                }
                End::Node(node) => (node.verdict(Direction::Inbound, remote, port))
                    .then(Verdict::of(&Truth::Unknown(unknown_reason.clone()))),
                _ => Verdict::of(&Truth::Unknown(unknown_reason.clone())),
            })
        })
    }

    /// From outside to a node. Where the design has ways in for a public address, they decide.
    /// Where it has none, the node's own rules do, unless the question is about the internet.
    fn inward(&self, peer: Endpoint, node: &Node, ports: &Ports, needs_route: bool) -> Verdict {
        let mut own = on_best_port(&node.open(Direction::Inbound, peer), ports, node, |port| {
            node.verdict(Direction::Inbound, peer, port)
        });
        let is_public = match peer {
            Endpoint::Cell(cell) => !Addresses::unrouted().contains(cell),
            _ => true,
        };
        let Some(why_private) = node.why_private.as_ref().filter(|_| is_public) else { return own };
        let mut ways = Vec::new();
        for (entry_point, position) in self.entry_points_of(node) {
            let is_way_in = entry_point.chain.rules.iter().any(|rule| rule.allows);
            let routes =
                entry_point.routes.iter().filter(|route| is_way_in && route.node == position);
            for route in routes.filter(|route| route.inner.overlaps(ports)) {
                let entry = Verdict::at(&entry_point.chain, peer, None, &route.outer);
                ways.push(entry.then(self.verdict_along(entry_point, route, peer)));
            }
        }
        if let Some(best) = best(ways) {
            return best;
        }
        if own.answer != Answer::Denied && needs_route {
            return Verdict::new(Answer::Denied, Some(why_private.clone()));
        }
        if own.answer != Answer::Denied {
            own.notes.insert(0, format!("This is what its rules admit. {}", why_private.text));
        }
        own
    }

    fn at_entry_point(&self, entry_point: &EntryPoint, peer: Endpoint, ports: &Ports) -> Verdict {
        let served: Ports = entry_point.routes.iter().map(|route| route.outer.clone()).collect();
        let open = self.through(entry_point, peer, None);
        on_best_of(&open, ports, &served, |port| self.verdict_through(entry_point, peer, port))
    }

    pub(super) fn verdict_through(
        &self,
        entry_point: &EntryPoint,
        peer: Endpoint,
        port: &Ports,
    ) -> Verdict {
        let routes = entry_point.routes.iter().filter(|route| route.outer.covers(&port.first()));
        let verdicts: Vec<_> =
            routes.map(|route| self.verdict_along(entry_point, route, peer)).collect();
        let is_mixed = verdicts.iter().any(|verdict| verdict.answer == Answer::Denied);
        let (answer, reason) = entry_point.otherwise.clone();
        let mut verdict = best(verdicts).unwrap_or(Verdict::new(answer, Some(reason)));
        if is_mixed && verdict.answer != Answer::Denied {
            verdict.notes.push(format!("Some of what lies behind {} refuses it.", entry_point.key));
        }
        match peer {
            Endpoint::Node(_) => verdict,
            _ => Verdict::at(&entry_point.chain, peer, None, port).then(verdict),
        }
    }

    fn verdict_along(
        &self,
        entry_point: &EntryPoint,
        route: &super::model::Route,
        peer: Endpoint,
    ) -> Verdict {
        let answer = self.carries(entry_point, route, peer);
        let onward = route.node.and_then(|at| self.nodes.get(at)).map(|node| match peer {
            Endpoint::Node(sender) => sender.verdict_to(node, &route.inner),
            _ => {
                let peer = entry_point.proxy.as_ref().map_or(peer, Endpoint::Stranger);
                node.verdict(Direction::Inbound, peer, &route.inner)
            }
        });
        match onward.filter(|onward| onward.answer == answer) {
            Some(mut onward) => {
                onward.reasons.insert(0, route.reason.clone());
                onward
            }
            None if route.matches.is_true() => Verdict::new(answer, Some(route.reason.clone())),
            None => Verdict::of(&route.matches),
        }
    }
}

pub(crate) fn is_hostname(text: &str) -> bool {
    let is_label = |label: &str| {
        !label.is_empty() && label.bytes().all(|c| c.is_ascii_alphanumeric() || b"-_".contains(&c))
    };
    // A mistyped address has digits where a name has its top-level domain.
    let ends_in_word =
        text.rsplit_once('.').is_some_and(|(_, end)| end.contains(char::is_alphabetic));
    ends_in_word && text.split('.').all(is_label)
}

fn outward(sender: &Node, to: End, ports: &Ports) -> Verdict {
    let judge = |peer: Endpoint| {
        let open = sender.open(Direction::Outbound, peer);
        on_best_port(&open, ports, sender, |port| sender.verdict(Direction::Outbound, peer, port))
    };
    let by_address = over(to, &sender.outbound.cuts(), "to", judge);
    // An allowed hostname is part of the internet too.
    let names = sender.outbound.public_names().filter(|_| matches!(to, End::Internet));
    let by_name = best(names.map(|name| judge(Endpoint::Host(name))).collect());
    by_name.filter(|verdict| verdict.answer > by_address.answer).unwrap_or(by_address)
}

/// The first of those with the best answer.
fn best(verdicts: Vec<Verdict>) -> Option<Verdict> {
    verdicts.into_iter().rev().max_by_key(|verdict| verdict.answer)
}

/// The best verdict over the addresses that an end stands for.
fn over(end: End, cuts: &[Range], word: &str, judge: impl Fn(Endpoint) -> Verdict) -> Verdict {
    let cells = match end {
        End::Host(name) => return judge(Endpoint::Host(name)),
        End::Addresses(range) => Addresses::from(range).cells(cuts),
        _ => public_cells(cuts),
    };
    let verdicts: Vec<_> = cells.iter().map(|cell| judge(Endpoint::Cell(*cell))).collect();
    let outcomes: Vec<_> = verdicts.iter().map(|one| (one.answer, one.ports.clone())).collect();
    let mut verdict = best(verdicts).unwrap_or(Verdict::new(Answer::Denied, None));
    let mut groups: stackform_yaml::IndexMap<&Option<Ports>, Vec<Range>> = Default::default();
    for (cell, (_, ports)) in cells.iter().zip(&outcomes).filter(|(_, it)| it.0 == verdict.answer) {
        groups.entry(ports).or_default().push(*cell);
    }
    if groups.len() > 1 || outcomes.iter().any(|(answer, _)| *answer != verdict.answer) {
        let is_open = verdict.answer == Answer::Allowed
            && outcomes.iter().any(|(answer, _)| *answer == Answer::Unknown);
        let rest = match groups.len() {
            count if count > MAX_GROUPS => ", and for others",
            _ if is_open => ", and perhaps for others",
            _ => "",
        };
        let parts = groups.into_iter().take(MAX_GROUPS).map(|(ports, ranges)| {
            let ports = ports.as_ref().map(|ports| format!(" on {ports}")).unwrap_or_default();
            format!("{word} {}{ports}", Addresses::of(&ranges))
        });
        let parts = parts.collect::<Vec<_>>().join("; ");
        verdict.notes.insert(0, format!("That is for traffic {parts}{rest}."));
        verdict.ports = None;
    }
    verdict
}

fn on_best_port(
    open: &Open,
    asked: &Ports,
    node: &Node,
    judge: impl Fn(&Ports) -> Verdict,
) -> Verdict {
    let served = node.listens.iter().map(|(_, traffic)| traffic.ports.clone()).collect();
    on_best_of(open, asked, &served, judge)
}

/// Judges one of the asked ports that has the best answer, and if it can, one that is served.
fn on_best_of(
    open: &Open,
    asked: &Ports,
    served: &Ports,
    judge: impl Fn(&Ports) -> Verdict,
) -> Verdict {
    let open = open.and(&Open::on(asked, Answer::Allowed));
    let ports = open.ports(open.answer()).within(asked);
    let usual = [served.clone(), Ports::one(Protocol::TCP, 443)].map(|some| some.within(&ports));
    let mut verdict = judge(&usual.iter().find(|some| !some.is_empty()).unwrap_or(&ports).first());
    if *asked != asked.first() && verdict.answer != Answer::Denied {
        verdict.ports = Some(ports);
    }
    verdict
}
