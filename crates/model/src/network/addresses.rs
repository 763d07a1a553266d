//! Sets of IPv4 and IPv6 addresses.

use std::{fmt, sync::LazyLock};

use super::{
    Cidr, Range,
    intervals::{Interval, IntervalSet},
};

/// It is displayed as exactly these addresses, by what it holds or by what it lacks, whichever is
/// shorter.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Addresses {
    v4: IntervalSet,
    v6: IntervalSet,
}

/// RFC 1918, loopback, link-local, RFC 6598 and RFC 4193.
const UNROUTED: [&str; 7] = [
    "10.0.0.0/8",
    "172.16.0.0/12",
    "192.168.0.0/16",
    "127.0.0.0/8",
    "169.254.0.0/16",
    "100.64.0.0/10",
    "fc00::/7",
];

impl Addresses {
    pub fn all() -> Self {
        Self::of(&[Range::ALL_IPV4, Range::ALL_IPV6])
    }

    /// What the internet does not route.
    pub fn unrouted() -> &'static Self {
        static SET: LazyLock<Addresses> =
            LazyLock::new(|| UNROUTED.into_iter().filter_map(Range::lenient).collect());
        &SET
    }

    pub fn public() -> Self {
        Self::all().without(Self::unrouted())
    }

    /// The ranges may come in any order, and may overlap.
    pub fn of(ranges: &[Range]) -> Self {
        let [v4, v6] = by_family(ranges);
        Self { v4: IntervalSet::of(v4), v6: IntervalSet::of(v6) }
    }

    /// In order, IPv4 first. None touches another.
    pub fn ranges(&self) -> impl Iterator<Item = Range> {
        let v4 = self.v4.intervals().map(|(first, last)| Range { v6: false, first, last });
        let v6 = self.v6.intervals().map(|(first, last)| Range { v6: true, first, last });
        v4.chain(v6)
    }

    pub fn is_empty(&self) -> bool {
        self.v4.is_empty() && self.v6.is_empty()
    }

    /// How many addresses it holds, up to `u128::MAX`.
    pub fn size(&self) -> u128 {
        self.ranges().map(Range::size).fold(0, u128::saturating_add)
    }

    /// Whether it holds all of a range.
    pub fn contains(&self, range: Range) -> bool {
        self.family_of(range).contains(range.bits())
    }

    /// Whether it holds any of a range.
    pub fn meets(&self, range: Range) -> bool {
        self.family_of(range).meets(range.bits())
    }

    fn family_of(&self, range: Range) -> &IntervalSet {
        if range.v6 { &self.v6 } else { &self.v4 }
    }

    pub fn covers(&self, other: &Self) -> bool {
        self.v4.covers(&other.v4) && self.v6.covers(&other.v6)
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.v4.overlaps(&other.v4) || self.v6.overlaps(&other.v6)
    }

    pub fn with(&self, other: &Self) -> Self {
        Self { v4: self.v4.with(&other.v4), v6: self.v6.with(&other.v6) }
    }

    pub fn within(&self, other: &Self) -> Self {
        Self { v4: self.v4.within(&other.v4), v6: self.v6.within(&other.v6) }
    }

    pub fn without(&self, other: &Self) -> Self {
        Self { v4: self.v4.without(&other.v4), v6: self.v6.without(&other.v6) }
    }

    /// The set in pieces, each of which lies wholly inside or outside each of `cuts`. Where the
    /// cuts are the ranges of some rules, one answer holds for a whole cell.
    pub fn cells(&self, cuts: &[Range]) -> Vec<Range> {
        let [v4_cuts, v6_cuts] = by_family(cuts);
        let mut cells = Vec::new();
        for (v6, family, cuts) in [(false, &self.v4, v4_cuts), (true, &self.v6, v6_cuts)] {
            for (first, last) in family.cells(&cuts) {
                cells.push(Range { v6, first, last });
            }
        }
        cells
    }

    /// The fewest CIDR blocks that make it up. A block of one address has no prefix.
    pub fn listed(&self) -> Vec<String> {
        let blocks = self.ranges().flat_map(Range::blocks);
        blocks.map(|block: Cidr| block.range().to_string()).collect()
    }

    /// `None` if it has no address of the family.
    fn family_in_words(&self, family: Range, name: &str) -> Option<String> {
        let family = Self::from(family);
        let own = self.within(&family);
        if own.is_empty() {
            return None;
        }
        let held = own.listed();
        let public = family.without(Self::unrouted());
        let public_lacked = public.without(&own).listed();
        if public_lacked.len() < held.len() && public.covers(&own) {
            return Some(format!("any public {name} address{}", except(&public_lacked)));
        }
        let lacked = family.without(&own).listed();
        if lacked.len() < held.len() {
            return Some(format!("any {name} address{}", except(&lacked)));
        }
        Some(held.join(", "))
    }
}

fn by_family(ranges: &[Range]) -> [Vec<Interval>; 2] {
    let [mut v4, mut v6] = [Vec::new(), Vec::new()];
    for range in ranges {
        let family = if range.v6 { &mut v6 } else { &mut v4 };
        family.push(range.bits());
    }
    [v4, v6]
}

fn except(blocks: &[String]) -> String {
    if blocks.is_empty() { String::new() } else { format!(" except {}", blocks.join(", ")) }
}

impl From<Range> for Addresses {
    fn from(range: Range) -> Self {
        let own = IntervalSet::between(range.first, range.last);
        match range.v6 {
            true => Self { v6: own, ..Self::default() },
            false => Self { v4: own, ..Self::default() },
        }
    }
}

impl FromIterator<Range> for Addresses {
    fn from_iter<I: IntoIterator<Item = Range>>(ranges: I) -> Self {
        Self::of(&Vec::from_iter(ranges))
    }
}

impl fmt::Display for Addresses {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if *self == Self::all() {
            return out.write_str("any address");
        }
        if *self == Self::public() {
            return out.write_str("any public address");
        }
        let mut parts = Vec::new();
        parts.extend(self.family_in_words(Range::ALL_IPV4, "IPv4"));
        parts.extend(self.family_in_words(Range::ALL_IPV6, "IPv6"));
        out.write_str(&parts.join("; "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn set(ranges: &[&str]) -> Addresses {
        ranges.iter().map(|text| Range::lenient(text).unwrap()).collect()
    }

    #[test]
    fn the_two_families_never_meet() {
        let low_ipv6 = set(&["::/96"]);
        assert!(!low_ipv6.overlaps(&Range::ALL_IPV4.into()));
        assert_eq!(Addresses::all().without(&low_ipv6).ranges().next(), Some(Range::ALL_IPV4));
        assert_eq!(Addresses::all().cells(&[Range::ALL_IPV4]), [Range::ALL_IPV4, Range::ALL_IPV6]);
    }

    #[test]
    fn a_set_is_told_by_what_it_holds_or_lacks() {
        let hole = set(&["8.8.8.8"]);
        for (addresses, expected) in [
            (set(&["0.0.0.0/1", "128.0.0.0/1", "::/0"]), "any address"),
            (Addresses::public(), "any public address"),
            (set(&["10.0.0.1-10.0.0.4", "::1"]), "10.0.0.1, 10.0.0.2/31, 10.0.0.4; ::1"),
            (set(&["0.0.0.0/0"]).without(&hole), "any IPv4 address except 8.8.8.8"),
            (
                Addresses::public().without(&hole),
                "any public IPv4 address except 8.8.8.8; any public IPv6 address",
            ),
        ] {
            assert_eq!(addresses.to_string(), expected);
        }
    }
}
