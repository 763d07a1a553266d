//! Sets of IPv4 addresses, as sorted runs of numbers.

use std::net::{IpAddr, Ipv4Addr};

use stackform_model::network::Range;

/// The first address, and the one after the last.
pub type Run = (u64, u64);

/// A list names this many runs, and counts the rest.
const MAX_NAMED: usize = 4;

pub fn of(range: Range) -> Option<Run> {
    match (range.first(), range.last()) {
        (IpAddr::V4(first), IpAddr::V4(last)) => {
            Some((first.to_bits().into(), u64::from(last.to_bits()) + 1))
        }
        _ => None,
    }
}

/// Sorted, with those that touch joined.
pub(super) fn merged(runs: impl Iterator<Item = Run>) -> Vec<Run> {
    let mut sorted: Vec<_> = runs.collect();
    sorted.sort_by_cached_key(|run| run.0);
    sorted.dedup_by(|later, kept| {
        let touches = later.0 <= kept.1;
        if touches {
            kept.1 = kept.1.max(later.1);
        }
        touches
    });
    sorted
}

pub(super) fn size(runs: &[Run]) -> u64 {
    runs.iter().map(|(first, end)| end - first).sum()
}

pub(super) fn address(bits: u64) -> Ipv4Addr {
    Ipv4Addr::from_bits(bits as u32)
}

/// An address, a CIDR block where it is a large one, or else `A – B`.
pub(super) fn spelled((first, end): Run) -> String {
    match end - first {
        1 => address(first).to_string(),
        size if size >= 64 && size.is_power_of_two() && first % size == 0 => {
            format!("{}/{}", address(first), 32 - size.ilog2())
        }
        _ => format!("{} – {}", address(first), address(end - 1)),
    }
}

pub(super) fn in_words(runs: &[Run]) -> String {
    let named: Vec<_> = runs.iter().take(MAX_NAMED).map(|run| spelled(*run)).collect();
    match runs.get(MAX_NAMED..).map(size) {
        Some(rest @ 1..) => format!("{} and {rest} more", named.join(", ")),
        _ => named.join(", "),
    }
}
