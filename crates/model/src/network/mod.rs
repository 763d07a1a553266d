//! IPv4 and IPv6 addresses, CIDR blocks and `A-B` ranges.

mod addresses;
mod intervals;
mod ports;

use std::{
    fmt,
    net::{IpAddr, Ipv4Addr, Ipv6Addr},
};

pub use self::{
    addresses::Addresses,
    ports::{Ports, Protocol},
};

/// Consecutive addresses of one family. A single address and a CIDR block are ranges too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Range {
    v6: bool,
    first: u128,
    last: u128,
}

/// An address and a prefix length, as written: the address may have host bits set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cidr {
    address: IpAddr,
    prefix: u8,
}

/// An address in its standard form: no leading zeros, no spaces.
pub fn address(text: &str) -> Option<IpAddr> {
    text.parse().ok()
}

/// Also takes surrounding spaces and IPv4 parts with leading zeros, which are read as decimal.
pub fn lenient_address(text: &str) -> Option<IpAddr> {
    let text = text.trim();
    address(text).or_else(|| {
        let mut parts = text.split('.').map(decimal);
        let octets = [parts.next()??, parts.next()??, parts.next()??, parts.next()??];
        parts.next().is_none().then(|| IpAddr::from(octets))
    })
}

/// The prefix length of an IPv4 netmask such as `255.255.252.0`, if its bits are contiguous.
pub fn netmask_prefix(text: &str) -> Option<u8> {
    let mask = text.parse::<Ipv4Addr>().ok()?.to_bits();
    (mask.leading_ones() == mask.count_ones()).then_some(mask.leading_ones() as u8)
}

/// Makes one word of each block or range that was written as several, such as `A 255.255.255.0`,
/// `A /24` or `A to B`. A mask with gaps stays in its word, which is then no block.
pub fn joined(words: Vec<String>) -> Vec<String> {
    let is_address = |text: &str| lenient_address(text).is_some();
    let mut items: Vec<String> = Vec::new();
    for word in words {
        let Some(last) = items.last_mut() else {
            items.push(word);
            continue;
        };
        let is_unfinished = last.strip_suffix(['-', '/']).is_some_and(is_address);
        match word.to_ascii_lowercase().as_str() {
            _ if is_unfinished => *last += &word,
            _ if !is_address(last) => items.push(word),
            "to" => last.push('-'),
            "mask" | "netmask" => last.push('/'),
            _ if word.starts_with(['-', '/']) => *last += &word,
            _ if is_mask(&word) => *last += &format!("/{word}"),
            _ => items.push(word),
        }
    }
    let with_prefix = |item: &str| {
        let (start, mask) = item.split_once('/').filter(|(start, _)| is_address(start))?;
        // Cisco's access lists invert the mask.
        let wildcard = || netmask_prefix(&(!mask.parse::<Ipv4Addr>().ok()?).to_string());
        Some(format!("{start}/{}", netmask_prefix(mask).or_else(wildcard)?))
    };
    items.into_iter().map(|item| with_prefix(&item).unwrap_or(item)).collect()
}

/// No host has an address in 0.0.0.0/8 or 255.0.0.0/8.
fn is_mask(word: &str) -> bool {
    word.parse::<Ipv4Addr>()
        .is_ok_and(|mask| matches!(mask.octets(), [0 | 255, ..]) && !mask.is_unspecified())
}

fn decimal(text: &str) -> Option<u8> {
    // `parse` alone would take a sign.
    text.bytes().all(|byte| byte.is_ascii_digit()).then(|| text.parse().ok())?
}

fn bits(address: IpAddr) -> u128 {
    match address {
        IpAddr::V4(address) => address.to_bits().into(),
        IpAddr::V6(address) => address.to_bits(),
    }
}

fn width(address: IpAddr) -> u8 {
    if address.is_ipv6() { 128 } else { 32 }
}

impl Cidr {
    /// `None` if the prefix is longer than the address.
    pub fn new(address: IpAddr, prefix: u8) -> Option<Self> {
        (prefix <= width(address)).then_some(Self { address, prefix })
    }

    /// The canonical form only: a prefix, no leading zeros and no host bits.
    pub fn parse(text: &str) -> Option<Self> {
        Self::parse_with_host_bits(text).filter(|cidr| !cidr.has_host_bits())
    }

    /// As `parse`, but also takes `10.0.0.1/8`.
    pub fn parse_with_host_bits(text: &str) -> Option<Self> {
        let (start, prefix) = text.split_once('/')?;
        if prefix.len() > 1 && prefix.starts_with('0') {
            return None;
        }
        Self::new(address(start)?, decimal(prefix)?)
    }

    /// Takes surrounding spaces, leading zeros, host bits and a missing prefix (one address).
    pub fn lenient(text: &str) -> Option<Self> {
        match text.trim().split_once('/') {
            Some((start, prefix)) => Self::new(lenient_address(start)?, decimal(prefix)?),
            None => lenient_address(text).map(Self::from),
        }
    }

    pub fn address(self) -> IpAddr {
        self.address
    }

    pub fn prefix(self) -> u8 {
        self.prefix
    }

    pub fn has_host_bits(self) -> bool {
        self.address != self.range().first()
    }

    /// The same block with its host bits cleared.
    pub fn network(self) -> Self {
        Self { address: self.range().first(), prefix: self.prefix }
    }

    pub fn range(self) -> Range {
        let host_bits = u32::from(width(self.address) - self.prefix);
        let host_mask = u128::MAX.checked_shr(128 - host_bits).unwrap_or(0);
        let start = bits(self.address);
        Range { v6: self.address.is_ipv6(), first: start & !host_mask, last: start | host_mask }
    }
}

impl From<IpAddr> for Cidr {
    fn from(address: IpAddr) -> Self {
        Self { address, prefix: width(address) }
    }
}

impl fmt::Display for Cidr {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}/{}", self.address, self.prefix)
    }
}

/// RFC 1918, then the unique local addresses of RFC 4193.
const PRIVATE: [Range; 4] = [
    Range { v6: false, first: 0x0a00_0000, last: 0x0aff_ffff },
    Range { v6: false, first: 0xac10_0000, last: 0xac1f_ffff },
    Range { v6: false, first: 0xc0a8_0000, last: 0xc0a8_ffff },
    Range { v6: true, first: 0xfc << 120, last: (0xfe << 120) - 1 },
];

impl Range {
    pub const ALL_IPV4: Self = Self { v6: false, first: 0, last: u32::MAX as u128 };
    pub const ALL_IPV6: Self = Self { v6: true, first: 0, last: u128::MAX };

    /// `None` if the families differ or `last` comes before `first`.
    pub fn between(first: IpAddr, last: IpAddr) -> Option<Self> {
        let range = Self { v6: first.is_ipv6(), first: bits(first), last: bits(last) };
        (first.is_ipv6() == last.is_ipv6() && range.first <= range.last).then_some(range)
    }

    /// `A-B`, with both addresses in standard form. Spaces may surround the dash.
    pub fn parse(text: &str) -> Option<Self> {
        let (first, last) = text.split_once('-')?;
        Self::between(address(first.trim_end())?, address(last.trim_start())?)
    }

    /// An address, a CIDR block or `A-B`, each read leniently.
    pub fn lenient(text: &str) -> Option<Self> {
        match text.split_once('-') {
            Some((first, last)) => Self::between(lenient_address(first)?, lenient_address(last)?),
            None => Cidr::lenient(text).map(Cidr::range),
        }
    }

    /// `A-B` as people type it, where `10.0.0.10-49` leaves out the parts that do not change.
    pub fn abbreviated(text: &str) -> Option<Self> {
        let (first, last) = text.split_once(['-', '–'])?;
        let kept = 3_usize.checked_sub(last.matches('.').count())?;
        let parts: Vec<_> = first.trim().split('.').take(kept).chain([last.trim()]).collect();
        Self::between(lenient_address(first)?, lenient_address(&parts.join("."))?)
    }

    pub fn first(self) -> IpAddr {
        self.address_at(self.first)
    }

    pub fn last(self) -> IpAddr {
        self.address_at(self.last)
    }

    /// Its first and its last address, as numbers.
    pub fn bits(self) -> (u128, u128) {
        (self.first, self.last)
    }

    pub fn is_ipv6(self) -> bool {
        self.v6
    }

    /// How many addresses it holds. All of IPv6 is one more than a `u128` can say.
    pub fn size(self) -> u128 {
        (self.last - self.first).saturating_add(1)
    }

    /// Whether it holds all of another range, block or address.
    pub fn contains(self, other: impl Into<Range>) -> bool {
        let other = other.into();
        self.v6 == other.v6 && self.first <= other.first && other.last <= self.last
    }

    pub fn overlaps(self, other: impl Into<Range>) -> bool {
        let other = other.into();
        self.v6 == other.v6 && self.first <= other.last && other.first <= self.last
    }

    /// Whether it is `0.0.0.0/0` or `::/0`.
    pub fn is_everything(self) -> bool {
        self == Self::ALL_IPV4 || self == Self::ALL_IPV6
    }

    /// Whether it lies wholly in one of the ranges set aside for private networks.
    pub fn is_private(self) -> bool {
        PRIVATE.iter().any(|private| private.contains(self))
    }

    pub fn addresses(self) -> impl Iterator<Item = IpAddr> {
        (self.first..=self.last).map(move |bits| self.address_at(bits))
    }

    /// The fewest CIDR blocks that make it up.
    pub fn blocks(self) -> Vec<Cidr> {
        let mut blocks = Vec::new();
        let mut first = self.first;
        loop {
            // A block is no larger than what is left, and starts at a multiple of its size.
            let left = (self.last - first).checked_add(1);
            let host_bits = left.map_or(128, u128::ilog2).min(first.trailing_zeros());
            let address = self.address_at(first);
            let block = Cidr { address, prefix: width(address) - host_bits as u8 };
            blocks.push(block);
            if block.range().last == self.last {
                return blocks;
            }
            first = block.range().last + 1;
        }
    }

    fn address_at(self, bits: u128) -> IpAddr {
        if self.v6 {
            Ipv6Addr::from_bits(bits).into()
        } else {
            Ipv4Addr::from_bits(bits as u32).into()
        }
    }
}

/// An address, a CIDR block, or else `A-B`.
impl fmt::Display for Range {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.blocks().as_slice() {
            _ if self.first == self.last => write!(out, "{}", self.first()),
            [block] => write!(out, "{block}"),
            _ => write!(out, "{}-{}", self.first(), self.last()),
        }
    }
}

impl From<IpAddr> for Range {
    fn from(address: IpAddr) -> Self {
        Cidr::from(address).range()
    }
}

impl From<Cidr> for Range {
    fn from(cidr: Cidr) -> Self {
        cidr.range()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn range(text: &str) -> Range {
        Range::lenient(text).unwrap()
    }

    #[test]
    fn strict_reading_takes_only_the_canonical_form() {
        for text in ["10.0.0.0/8", "0.0.0.0/0", "10.0.0.1/32", "::/0", "2001:db8::/32"] {
            assert_eq!(Cidr::parse(text).unwrap().to_string(), text);
        }
        for text in ["10.0.0.1/8", "10.0.0.0", "010.0.0.0/8", "10.0.0.0/08", " 10.0.0.0/8"] {
            assert_eq!(Cidr::parse(text), None, "{text}");
            assert!(Cidr::lenient(text).is_some(), "{text}");
        }
    }

    #[test]
    fn lenient_reading_still_refuses_what_is_no_block() {
        for text in ["", "/", "10.0.0/8", "1.2.3.4.5", "256.0.0.0", "1.2.3.4/33", "::/129"] {
            assert_eq!(Cidr::lenient(text), None, "{text}");
        }
        for text in ["1.2.3.4/", "1.2.3.4/+8", "+1.2.3.4", "1.2..4", "１.2.3.4"] {
            assert_eq!(Cidr::lenient(text), None, "{text}");
        }
        assert_eq!(Cidr::lenient("010.1.02.3/16").unwrap().network().to_string(), "10.1.0.0/16");
    }

    #[test]
    fn a_range_runs_forwards_within_one_family() {
        assert_eq!(Range::parse("10.0.0.250 - 10.0.1.4").unwrap().size(), 11);
        assert_eq!(Range::parse("10.0.0.2-10.0.0.1"), None);
        assert_eq!(Range::parse("10.0.0.1-ffff::"), None);
    }

    #[test]
    fn the_end_of_a_typed_range_may_be_abbreviated() {
        for text in ["10.0.0.10-49", "10.0.0.10 – 0.49", "10.0.0.10-10.0.0.49"] {
            assert_eq!(Range::abbreviated(text), Range::parse("10.0.0.10-10.0.0.49"), "{text}");
        }
        for text in ["10.0.0.10-9", "10.0.0.10-", "node-1", "10.0.0.10-1.2.3.4.5"] {
            assert_eq!(Range::abbreviated(text), None, "{text}");
        }
    }

    #[test]
    fn neighbours_and_other_families_do_not_overlap() {
        assert!(range("10.0.0.0/24").overlaps(range("10.0.0.255-10.0.1.9")));
        assert!(!range("10.0.0.0/24").contains(range("10.0.0.255-10.0.1.9")));
        assert!(!range("10.0.0.0/24").overlaps(range("10.0.1.0/24")));
        assert!(!range("::/0").overlaps(range("0.0.0.0/0")));
    }

    #[test]
    fn the_widest_and_narrowest_blocks_have_a_size() {
        assert_eq!(range("0.0.0.0/0").size(), 1 << 32);
        assert_eq!(range("::/0").size(), u128::MAX);
        assert_eq!(range("::1").size(), 1);
        assert!(range("::/0").is_everything() && range("0.0.0.0/0").is_everything());
        assert!(!range("::/96").is_everything());
    }

    #[test]
    fn a_range_is_written_as_it_would_be_typed() {
        for text in ["10.0.0.1", "10.0.0.0/8", "10.0.0.1-10.0.0.2", "0.0.0.0/0", "::/0"] {
            assert_eq!(range(text).to_string(), text);
        }
    }

    #[test]
    fn blocks_reach_both_ends_of_a_family() {
        let all_but_zero = range("::1-ffff:ffff:ffff:ffff:ffff:ffff:ffff:ffff").blocks();
        assert!(all_but_zero.iter().map(|block| block.prefix()).eq((1..=128).rev()));
        let all_but_last = range("0.0.0.0-255.255.255.254").blocks();
        assert!(all_but_last.iter().map(|block| block.prefix()).eq(1..=32));
    }

    #[test]
    fn private_means_wholly_private() {
        for text in ["10.0.0.0/8", "172.31.255.255", "192.168.4.0/22", "fd00::/8"] {
            assert!(range(text).is_private(), "{text}");
        }
        for text in ["10.0.0.0/7", "172.32.0.0", "100.64.0.0/10", "fe00::"] {
            assert!(!range(text).is_private(), "{text}");
        }
    }

    #[test]
    fn a_netmask_has_no_gaps() {
        assert_eq!(netmask_prefix("255.255.252.0"), Some(22));
        assert_eq!(netmask_prefix("255.0.255.0"), None);
    }
}
