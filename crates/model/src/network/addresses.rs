//! Sets of addresses, as lists of ranges. Cutting the address space wherever a rule starts or
//! stops gives cells that every rule treats alike, so one answer holds for a whole cell.

use std::{
    cmp::Reverse,
    net::{IpAddr, Ipv4Addr, Ipv6Addr},
};

use crate::network::{Cidr, Range};

pub fn parse(blocks: &[&str]) -> Vec<Range> {
    blocks.iter().filter_map(|block| Range::lenient(block)).collect()
}

pub fn everything() -> Vec<Range> {
    parse(&["0.0.0.0/0", "::/0"])
}

/// What the internet does not route: RFC 1918, loopback, link-local, RFC 6598 and RFC 4193.
pub fn unrouted() -> Vec<Range> {
    parse(&[
        "10.0.0.0/8",
        "172.16.0.0/12",
        "192.168.0.0/16",
        "127.0.0.0/8",
        "169.254.0.0/16",
        "100.64.0.0/10",
        "fc00::/7",
    ])
}

pub fn holds(ranges: &[Range], cell: Range) -> bool {
    ranges.iter().any(|range| range.contains(cell))
}

fn step(address: IpAddr, by: i8) -> Option<IpAddr> {
    Some(match address {
        IpAddr::V4(own) => Ipv4Addr::from_bits(own.to_bits().checked_add_signed(by.into())?).into(),
        IpAddr::V6(own) => Ipv6Addr::from_bits(own.to_bits().checked_add_signed(by.into())?).into(),
    })
}

/// `whole` in pieces, each of which lies inside or outside each of `cuts`.
pub fn cells(whole: &[Range], cuts: &[Range]) -> Vec<Range> {
    let edges = cuts.iter().flat_map(|cut| [Some(cut.first()), step(cut.last(), 1)]);
    let starts: Vec<_> = edges.flatten().map(Range::from).collect();
    let mut starts: Vec<_> = ordered(&starts).into_iter().map(|(one, _)| one.first()).collect();
    starts.dedup();
    let mut cells = Vec::new();
    for range in whole {
        let mut first = range.first();
        for &start in starts.iter().filter(|start| range.contains(**start)) {
            cells.extend(step(start, -1).and_then(|last| Range::between(first, last)));
            first = start;
        }
        cells.extend(Range::between(first, range.last()));
    }
    cells
}

pub fn without(whole: &[Range], holes: &[Range]) -> Vec<Range> {
    merged(cells(whole, holes).into_iter().filter(|cell| !holds(holes, *cell)).collect())
}

/// By first address and then the widest first, each with its position in the list.
pub fn ordered(ranges: &[Range]) -> Vec<(Range, usize)> {
    let mut ordered: Vec<_> = ranges.iter().copied().zip(0..).collect();
    ordered.sort_by_cached_key(|(range, _)| (range.first(), Reverse(range.size())));
    ordered
}

/// In order, with those that touch made one.
pub fn merged(ranges: Vec<Range>) -> Vec<Range> {
    let mut runs: Vec<Range> = Vec::new();
    for (range, _) in ordered(&ranges) {
        match runs.last_mut() {
            Some(run) if run.overlaps(range) || step(run.last(), 1) == Some(range.first()) => {
                *run = Range::between(run.first(), run.last().max(range.last())).unwrap_or(*run);
            }
            _ => runs.push(range),
        }
    }
    runs
}

/// The fewest CIDR blocks that make up the ranges.
pub fn blocks(ranges: &[Range]) -> Vec<Cidr> {
    let mut blocks = Vec::new();
    for range in ranges {
        let mut next = Some(range.first());
        while let Some(first) = next.filter(|first| range.contains(*first)) {
            let mut widest_first = (0..=128).filter_map(|prefix| Cidr::new(first, prefix));
            let block = widest_first.find(|block| !block.has_host_bits() && range.contains(*block));
            next = block.and_then(|block| step(block.range().last(), 1));
            blocks.extend(block);
        }
    }
    blocks
}

pub fn listed(ranges: &[Range]) -> Vec<String> {
    let written = |block: Cidr| match block.range().size() {
        1 => block.address().to_string(),
        _ => block.to_string(),
    };
    blocks(ranges).into_iter().map(written).collect()
}

/// Exactly these addresses, by what they hold or by what they lack, whichever is shorter.
pub fn in_words(ranges: &[Range]) -> String {
    let mut parts = Vec::new();
    for family in everything() {
        let own: Vec<_> = ranges.iter().copied().filter(|one| family.contains(*one)).collect();
        let (held, lacked) = (listed(&own), listed(&without(&[family], &own)));
        let any = if family.is_ipv6() { "any IPv6 address" } else { "any IPv4 address" };
        let public = without(&[family], &unrouted());
        let public_lacked = listed(&without(&public, &own));
        let but = |lacked: &[String]| match lacked {
            [] => String::new(),
            _ => format!(" except {}", lacked.join(", ")),
        };
        if public_lacked.len() < held.len() && without(&own, &public).is_empty() {
            parts.push(any.replace("any", "any public") + &but(&public_lacked));
        } else if lacked.len() < held.len() {
            parts.push(format!("{any}{}", but(&lacked)));
        } else if !held.is_empty() {
            parts.push(held.join(", "));
        }
    }
    match parts.join("; ").as_str() {
        "any IPv4 address; any IPv6 address" => "any address".into(),
        "any public IPv4 address; any public IPv6 address" => "any public address".into(),
        text => text.into(),
    }
}
