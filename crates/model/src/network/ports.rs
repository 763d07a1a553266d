//! Sets of ports, over every IP protocol.

use std::fmt;

use super::intervals::IntervalSet;

/// An IP protocol, by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Protocol(u8);

/// IANA's Assigned Internet Protocol Numbers, for the names that the platforms take.
const NAMES: [(&str, u8); 7] =
    [("ICMP", 1), ("IPIP", 4), ("TCP", 6), ("UDP", 17), ("ESP", 50), ("AH", 51), ("SCTP", 132)];

impl Protocol {
    pub const TCP: Self = Self(6);
    pub const UDP: Self = Self(17);
    pub const SCTP: Self = Self(132);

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

/// Ports 1 to 65535 of each protocol lie end to end on one line.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ports(IntervalSet);

const WIDTH: u32 = 65535;

impl Ports {
    pub fn all() -> Self {
        Self(IntervalSet::between(0, (256 * WIDTH - 1).into()))
    }

    pub fn every(protocol: Protocol) -> Self {
        Self::span(protocol, 1, WIDTH.into())
    }

    pub fn one(protocol: Protocol, port: i64) -> Self {
        Self::span(protocol, port, port)
    }

    /// What lies outside 1 to 65535 is left out.
    pub fn span(protocol: Protocol, first: i64, last: i64) -> Self {
        let first = first.max(1);
        let last = last.min(WIDTH.into());
        if last < first {
            return Self::default();
        }
        let position = |port: i64| u32::from(protocol.0) * WIDTH + port as u32 - 1;
        Self(IntervalSet::between(position(first).into(), position(last).into()))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Its lowest port, in TCP if it has one there.
    pub fn first(&self) -> Self {
        let tcp = self.within(&Self::every(Protocol::TCP));
        match tcp.0.intervals().chain(self.0.intervals()).next() {
            Some((first, _)) => Self(IntervalSet::between(first, first)),
            None => Self::default(),
        }
    }

    pub fn covers(&self, other: &Self) -> bool {
        self.0.covers(&other.0)
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.0.overlaps(&other.0)
    }

    pub fn with(&self, other: &Self) -> Self {
        Self(self.0.with(&other.0))
    }

    pub fn within(&self, other: &Self) -> Self {
        Self(self.0.within(&other.0))
    }

    pub fn without(&self, other: &Self) -> Self {
        Self(self.0.without(&other.0))
    }

    /// Each run of ports, as its protocol and its first and last port.
    pub fn runs(&self) -> Vec<(Protocol, u32, u32)> {
        let mut runs = Vec::new();
        for (first, last) in self.0.intervals() {
            let (first, last) = (first as u32, last as u32);
            for protocol in first / WIDTH..=last / WIDTH {
                let base = protocol * WIDTH;
                let first_port = first.saturating_sub(base) + 1;
                let last_port = (last - base + 1).min(WIDTH);
                runs.push((Protocol(protocol as u8), first_port, last_port));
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
        let mut intervals = Vec::new();
        for part in parts {
            intervals.extend(part.0.intervals());
        }
        Self(IntervalSet::of(intervals))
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
