//! Sets of ports, over every IP protocol.

use std::{fmt, ops::Range};

/// An IP protocol, by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Protocol(u8);

/// IANA's Assigned Internet Protocol Numbers, for the names that the platforms take.
const NAMES: [(&str, u8); 7] =
    [("ICMP", 1), ("IPIP", 4), ("TCP", 6), ("UDP", 17), ("ESP", 50), ("AH", 51), ("SCTP", 132)];

impl Protocol {
    pub const TCP: Self = Self(6);
    pub const UDP: Self = Self(17);

    /// A name in any case, or a number.
    pub fn parse(text: &str) -> Option<Self> {
        let named = NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        named.map(|(_, number)| *number).or_else(|| text.parse().ok()).map(Self)
    }

    pub fn has_ports(self) -> bool {
        matches!(self.0, 6 | 17 | 132)
    }
}

impl fmt::Display for Protocol {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match NAMES.iter().find(|(_, number)| *number == self.0) {
            Some((name, _)) => out.write_str(name),
            None => write!(out, "protocol {}", self.0),
        }
    }
}

/// Ports 1 to 65535 of each protocol lie end to end on one line. This holds the rising positions
/// at which the set starts and stops.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ports(Vec<u32>);

const WIDTH: u32 = 65535;

impl Ports {
    pub fn all() -> Self {
        Self(vec![0, 256 * WIDTH])
    }

    pub fn every(protocol: Protocol) -> Self {
        Self::span(protocol, 1, WIDTH.into())
    }

    pub fn one(protocol: Protocol, port: i64) -> Self {
        Self::span(protocol, port, port)
    }

    /// What lies outside 1 to 65535 is left out.
    pub fn span(protocol: Protocol, first: i64, last: i64) -> Self {
        let at = |port: i64| u32::from(protocol.0) * WIDTH + port.clamp(0, WIDTH.into()) as u32;
        let (start, end) = (at(first.saturating_sub(1)), at(last));
        Self(if start < end { vec![start, end] } else { Vec::new() })
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Its lowest port, in TCP if it has one there.
    pub fn first(&self) -> Self {
        let tcp = self.within(&Self::every(Protocol::TCP));
        Self(tcp.0.first().or(self.0.first()).map(|&at| vec![at, at + 1]).unwrap_or_default())
    }

    pub fn covers(&self, other: &Self) -> bool {
        other.without(self).is_empty()
    }

    pub fn with(&self, other: &Self) -> Self {
        self.combine(other, |a, b| a || b)
    }

    pub fn within(&self, other: &Self) -> Self {
        self.combine(other, |a, b| a && b)
    }

    pub fn without(&self, other: &Self) -> Self {
        self.combine(other, |a, b| a && !b)
    }

    fn combine(&self, other: &Self, keeps: fn(bool, bool) -> bool) -> Self {
        let (mut mine, mut theirs, mut edges) = (0, 0, Vec::new());
        while let Some(&at) = self.0.get(mine).into_iter().chain(other.0.get(theirs)).min() {
            mine += usize::from(self.0.get(mine) == Some(&at));
            theirs += usize::from(other.0.get(theirs) == Some(&at));
            if keeps(mine % 2 == 1, theirs % 2 == 1) != (edges.len() % 2 == 1) {
                edges.push(at);
            }
        }
        Self(edges)
    }

    /// Each run of ports, as its protocol and its first and last port.
    pub fn runs(&self) -> Vec<(Protocol, u32, u32)> {
        let mut runs = Vec::new();
        for pair in self.0.chunks(2) {
            let &[start, end] = pair else { continue };
            let mut rest: Range<u32> = start..end;
            while !rest.is_empty() {
                let protocol = rest.start / WIDTH;
                let stop = rest.end.min((protocol + 1) * WIDTH);
                let base = protocol * WIDTH;
                runs.push((Protocol(protocol as u8), rest.start - base + 1, stop - base));
                rest.start = stop;
            }
        }
        runs
    }

    fn listed(&self) -> String {
        let (mut text, mut previous) = (String::new(), None);
        for (protocol, first, last) in self.runs() {
            let numbers = if first == last { first.to_string() } else { format!("{first}-{last}") };
            text += if previous.is_some() { ", " } else { "" };
            text += &match (first, last) {
                (1, WIDTH) if protocol.has_ports() => format!("all {protocol} ports"),
                (1, WIDTH) => protocol.to_string(),
                _ if previous == Some(protocol) => numbers,
                _ => format!("{protocol} {numbers}"),
            };
            previous = Some(protocol);
        }
        text
    }
}

impl FromIterator<Ports> for Ports {
    fn from_iter<I: IntoIterator<Item = Ports>>(parts: I) -> Self {
        parts.into_iter().fold(Self::default(), |whole, part| whole.with(&part))
    }
}

impl fmt::Display for Ports {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let rest = Self::all().without(self);
        // No rule lists the reserved protocol 255, so a set that has it began as everything.
        match self.covers(&Self::every(Protocol(255))) {
            _ if self.is_empty() => out.write_str("no port"),
            _ if rest.is_empty() => out.write_str("all ports"),
            true => write!(out, "all ports except {}", rest.listed()),
            false => out.write_str(&self.listed()),
        }
    }
}
