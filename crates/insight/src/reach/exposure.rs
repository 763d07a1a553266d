//! What is open to the internet.

use stackform_model::{
    Design,
    network::{Addresses, Range},
    ranking::sort_by_rank,
};
use stackform_yaml::Path;

use super::{Answer, Direction, Network, Node, Open, chain::Endpoint, model::EntryPoint};
use crate::Platforms;

/// A way from public addresses to a node.
#[derive(Clone, Debug, PartialEq)]
pub struct Exposure {
    /// The node's key. A resource's node has the resource's key.
    pub key: String,
    /// The node's resource.
    pub resource: Path,
    /// The key of the entry point that the traffic comes through.
    pub via: Option<String>,
    /// `open.answer()` is allowed or unknown. The ports are those that the internet connects to.
    pub open: Open,
    /// Every public IPv4 address is let in, or every IPv6 one.
    pub is_to_everyone: bool,
    /// Or at least most of them, as where a few are blocked and the rest let in.
    pub is_to_most: bool,
    /// In words.
    pub sources: String,
    /// What leaves the answer open, where the way in itself does.
    pub why_unknown: Option<String>,
    /// The field that decides it.
    pub path: Path,
}

pub fn exposures(design: &Design, platforms: Platforms) -> Vec<Exposure> {
    let network = Network::of(design, platforms);
    network.nodes.iter().flat_map(|node| network.exposures(node)).collect()
}

pub(super) fn public_cells(cuts: &[Range]) -> Vec<Range> {
    Addresses::public().cells(cuts)
}

impl Network {
    /// The entry points that lead to a node, and its position.
    pub(super) fn entry_points_of(&self, node: &Node) -> Vec<(&EntryPoint, Option<usize>)> {
        if self.entry_points.is_empty() {
            return Vec::new();
        }
        let position = self.nodes.iter().position(|other| std::ptr::eq(other, node));
        let leads = |entry_point: &&EntryPoint| {
            !entry_point.is_part && entry_point.routes.iter().any(|route| route.node == position)
        };
        self.entry_points.iter().filter(leads).map(|entry_point| (entry_point, position)).collect()
    }

    pub fn exposures(&self, node: &Node) -> Vec<Exposure> {
        if !node.is_subject {
            return Vec::new();
        }
        if node.why_private.is_none() {
            let open = |peer| node.open(Direction::Inbound, peer);
            let why = |peer, ports: &_| node.inbound.decide(peer, Some(node), ports).1;
            return Vec::from_iter(exposure(node, &node.inbound.cuts(), &open, &why));
        }
        let through = |(entry_point, position): (&EntryPoint, _)| {
            let open = |peer| self.through(entry_point, peer, position);
            let why = |peer, ports: &_| entry_point.chain.decide(peer, None, ports).1;
            let found = exposure(node, &self.cuts_at(entry_point), &open, &why)?;
            Some(Exposure { via: Some(entry_point.key.clone()), ..found })
        };
        self.entry_points_of(node).into_iter().filter_map(through).collect()
    }

    /// The widest way in to each node that has one, the most open first. What the design runs
    /// comes before what only serves it.
    pub fn public(&self) -> Vec<(&Node, Exposure)> {
        let widest =
            |node| Some((node, self.exposures(node).into_iter().min_by_key(Exposure::rank)?));
        let mut all: Vec<_> = self.nodes.iter().filter_map(widest).collect();
        sort_by_rank(&mut all, |(node, way)| {
            2 * way.rank() + usize::from(node.is_destination_only)
        });
        all
    }

    /// The ports on which a node reaches some of the internet, and whether it reaches only a part.
    pub(crate) fn open_to_internet(&self, node: &Node) -> (Open, bool) {
        let open = |peer| node.open(Direction::Outbound, peer);
        let cells = public_cells(&node.outbound.cuts()).into_iter();
        let cells: Vec<_> = cells.map(|cell| (cell, open(Endpoint::Cell(cell)))).collect();
        let named = node.outbound.public_names().map(|name| open(Endpoint::Host(name)));
        let by_name = named.fold(Open::default(), |all, open| all.or(&open));
        (by_name.or(&cells.iter().map(|(_, open)| open).collect()), !is_for_most(&cells))
    }
}

impl Exposure {
    /// 0 for everyone or nearly, 1 for listed addresses, and 2 where it is unknown.
    pub fn rank(&self) -> usize {
        usize::from(!self.is_to_most) + usize::from(self.open.answer() != Answer::Allowed)
    }
}

/// Whether the allowed addresses of one family pass a test against the others, by their number.
fn is_any_family(cells: &[(Range, Open)], test: fn(u128, u128) -> bool) -> bool {
    [false, true].into_iter().any(|is_ipv6| {
        let count = |is_allowed: bool| {
            let family = cells.iter().filter(|(cell, _)| cell.is_ipv6() == is_ipv6);
            let own = family.filter(|(_, open)| (open.answer() == Answer::Allowed) == is_allowed);
            own.fold(0, |sum: u128, (cell, _)| sum.saturating_add(cell.size()))
        };
        test(count(true), count(false))
    })
}

fn is_for_most(cells: &[(Range, Open)]) -> bool {
    is_any_family(cells, |allowed, others| allowed > others)
}

fn exposure(
    node: &Node,
    cuts: &[Range],
    open: &dyn Fn(Endpoint<'static>) -> Open,
    why: &dyn Fn(Endpoint<'static>, &super::Ports) -> Option<super::Reason>,
) -> Option<Exposure> {
    let cells: Vec<_> =
        public_cells(cuts).into_iter().map(|cell| (cell, open(Endpoint::Cell(cell)))).collect();
    let whole: Open = cells.iter().map(|(_, open)| open).collect();
    let answer = Some(whole.answer()).filter(|answer| *answer != Answer::Denied)?;
    let admitted = || cells.iter().filter(|(_, open)| open.answer() == answer);
    let (widest, ports) = admitted().max_by_key(|(cell, _)| (!cell.is_ipv6(), cell.size()))?;
    let reason = why(Endpoint::Cell(*widest), &ports.ports(answer));
    Some(Exposure {
        key: node.key.clone(),
        resource: node.path.clone(),
        via: None,
        is_to_everyone: is_any_family(&cells, |_, others| others == 0),
        is_to_most: is_for_most(&cells),
        sources: admitted().map(|(cell, _)| *cell).collect::<Addresses>().to_string(),
        why_unknown: reason.iter().find(|reason| reason.is_unknown).map(|it| it.text.clone()),
        path: reason.map_or_else(|| node.path.clone(), |reason| reason.path),
        open: whole,
    })
}
