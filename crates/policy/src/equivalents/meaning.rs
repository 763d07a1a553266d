//! What a value stands for, beyond its spelling.

use stackform_model::{
    duration,
    network::{Addresses, Ports, Protocol, Range},
    program::coerced,
};
use stackform_yaml::Value;

/// Where a list `allows` traffic, a part of a permitted value is permitted too. Where it denies
/// traffic, a part would let more through.
#[derive(Clone, Copy, Debug, Default)]
pub enum Meaning {
    #[default]
    Plain,
    /// A quantity, and how its provider reads one.
    Amount(fn(&str) -> Option<f64>),
    /// `80` or `8000-8100`.
    Ports {
        allows: bool,
    },
    /// A name, a number or `all`.
    Protocols {
        allows: bool,
    },
    Addresses {
        allows: bool,
    },
    /// Says whether the first name takes in the second. Both are trimmed and in lower case.
    Name(fn(&str, &str) -> bool),
}

/// The ports or the addresses that a value stands for.
#[derive(Clone, Debug, PartialEq)]
pub enum Set {
    Ports(Ports),
    Addresses(Addresses),
}

impl Meaning {
    /// What a value, or a whole list, stands for. Addresses are known by their look in any field.
    pub fn set(self, value: &Value) -> Option<Set> {
        if let Some(items) = value.as_list() {
            let sets: Option<Vec<_>> = items.iter().map(|item| self.set(item)).collect();
            return Set::union(&sets?);
        }
        let text = coerced(value)?;
        match self {
            Self::Ports { .. } => ports(text.trim()).map(Set::Ports),
            Self::Protocols { .. } => protocols(text.trim()).map(Set::Ports),
            Self::Plain | Self::Addresses { .. } => Some(Set::Addresses(block(&text)?.into())),
            Self::Amount(_) | Self::Name(_) => None,
        }
    }

    /// Whether the provider is known to read the field as a set.
    pub fn is_set(self) -> bool {
        matches!(self, Self::Ports { .. } | Self::Protocols { .. } | Self::Addresses { .. })
    }

    pub(crate) fn allows_parts(self) -> bool {
        match self {
            Self::Ports { allows } | Self::Protocols { allows } | Self::Addresses { allows } => {
                allows
            }
            _ => false,
        }
    }
}

/// The protocol has a field of its own, so TCP stands for any.
fn ports(text: &str) -> Option<Ports> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let (first, last): (u16, u16) = (first.parse().ok()?, last.parse().ok()?);
    Some(Ports::span(Protocol::TCP, first.into(), last.into())).filter(|ports| !ports.is_empty())
}

fn protocols(text: &str) -> Option<Ports> {
    if text.eq_ignore_ascii_case("all") {
        return Some(Ports::all());
    }
    Protocol::parse(text).map(Ports::every)
}

/// Go, and so each of the platforms, reads `::ffff:10.0.0.0/104` as `10.0.0.0/8`.
fn block(text: &str) -> Option<Range> {
    let range = Range::lenient(text)?;
    Range::between(range.first().to_canonical(), range.last().to_canonical()).or(Some(range))
}

impl Set {
    /// `None` if there are no sets, or they are of different sorts.
    pub(crate) fn union(sets: &[Self]) -> Option<Self> {
        if let [] | [_] = sets {
            return sets.first().cloned();
        }
        // By halves, so that a long list is not copied once for each item.
        let (left, right) = sets.split_at_checked(sets.len() / 2)?;
        match (Self::union(left)?, Self::union(right)?) {
            (Self::Ports(left), Self::Ports(right)) => Some(Self::Ports(left.with(&right))),
            (Self::Addresses(left), Self::Addresses(right)) => {
                Some(Self::Addresses(left.with(&right)))
            }
            _ => None,
        }
    }

    pub fn covers(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Ports(own), Self::Ports(other)) => own.covers(other),
            (Self::Addresses(own), Self::Addresses(other)) => own.covers(other),
            _ => false,
        }
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Ports(own), Self::Ports(other)) => own.overlaps(other),
            (Self::Addresses(own), Self::Addresses(other)) => own.overlaps(other),
            _ => false,
        }
    }

    /// Whether this has what a policy refuses. A range of ports is refused port by port. A block,
    /// or the range of all ports, is refused as a whole: otherwise nothing would be left to use.
    pub fn includes(&self, refused: &Self) -> bool {
        match refused {
            Self::Ports(ports) if !ports.covers(&Ports::every(Protocol::TCP)) => {
                self.overlaps(refused)
            }
            _ => self.covers(refused),
        }
    }

    /// The lowest and the highest port.
    pub(crate) fn ends(&self) -> Option<(f64, f64)> {
        let Self::Ports(ports) = self else { return None };
        let runs = ports.runs();
        Some((runs.first()?.1.into(), runs.last()?.2.into()))
    }
}

/// A duration, however a policy or a provider spells it.
pub fn seconds(text: &str) -> Option<f64> {
    duration::Dialect { extra_units: &[duration::DAY], takes_sign: true }.seconds(text)
}

/// Either host name may start with a wildcard.
pub fn host_includes(host: &str, refused: &str) -> bool {
    let (host, refused) = (host.trim_end_matches('.'), refused.trim_end_matches('.'));
    let matches = |pattern: &str, name: &str| {
        pattern.strip_prefix('*').is_some_and(|ending| name.ends_with(ending))
    };
    host == refused || matches(host, refused) || refused != "*" && matches(refused, host)
}
