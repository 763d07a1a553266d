//! Where a cluster's addresses are written, and which of them meet.

use stackform_model::{
    network::{self, Cidr, Range},
    program::Field,
};
use stackform_yaml::IndexSet;

pub(super) const STATIC_BLOCKS: &str = "networkConfig.staticIpConfig.ipBlocks[]";
pub(super) const CONTROL_PLANE_BLOCK: &str =
    "networkConfig.controlPlaneV2Config.controlPlaneIpBlock";
pub(super) const POOL_ADDRESSES: &str = "loadBalancer.metalLbConfig.addressPools[].addresses[]";
pub(super) const VIPS: &str = "loadBalancer.vipConfig.{controlPlaneVip,ingressVip}";

pub(super) const RANGES: &str = "networkConfig.{podAddressCidrBlocks,serviceAddressCidrBlocks}[]";

/// A field, and the addresses that it stands for.
pub(super) struct Held<'a> {
    pub field: Field<'a>,
    pub range: Range,
}

/// An address or a CIDR block.
pub(super) fn host_range(text: &str) -> Option<Range> {
    network::address(text).map(Range::from).or(Cidr::parse_with_host_bits(text).map(Cidr::range))
}

/// An address, a CIDR block or `A-B`.
pub(super) fn any_range(text: &str) -> Option<Range> {
    host_range(text).or_else(|| Range::parse(text))
}

/// Those at a path that can be read.
pub(super) fn held<'a>(start: &Field<'a>, path: &str) -> Vec<Held<'a>> {
    let read = |field: Field<'a>| Some(Held { range: any_range(field.text()?)?, field });
    start.each(path).into_iter().filter_map(read).collect()
}

/// The control plane's block, then the nodes'.
pub(super) fn blocks<'a>(cluster: &Field<'a>) -> Vec<Field<'a>> {
    [cluster.each(CONTROL_PLANE_BLOCK), cluster.each(STATIC_BLOCKS)].concat()
}

pub(super) fn node_addresses<'a>(cluster: &Field<'a>) -> Vec<Held<'a>> {
    blocks(cluster).iter().flat_map(|block| held(block, "ips[].ip")).collect()
}

/// The gateways and servers, each with what a message calls it. A server that is given by name
/// has no address to compare.
pub(super) fn infrastructure<'a>(cluster: &Field<'a>) -> Vec<(&'static str, Held<'a>)> {
    let mut found = Vec::new();
    for block in blocks(cluster) {
        found.extend(held(&block, "gateway").into_iter().map(|one| ("the gateway", one)));
    }
    for (name, path) in [
        ("a DNS server", "networkConfig.hostConfig.dnsServers[]"),
        ("a time server", "networkConfig.hostConfig.ntpServers[]"),
        ("vCenter", "vcenter.address"),
        ("the F5 load balancer", "loadBalancer.f5Config.address"),
    ] {
        found.extend(held(cluster, path).into_iter().map(|one| (name, one)));
    }
    // Many blocks share one gateway, and each row is compared with this list.
    let mut seen = IndexSet::default();
    found.retain(|(_, one)| seen.insert(one.range.bits()));
    found
}

/// The subnet of a block's gateway.
pub(super) fn subnet(block: &Field) -> Option<Range> {
    let gateway = network::address(block.key("gateway").text()?)?;
    let prefix = network::netmask_prefix(block.key("netmask").text()?)?;
    Cidr::new(gateway, prefix).filter(|_| gateway.is_ipv4()).map(Cidr::range)
}

pub(super) fn first_meeting<'h, 'a>(among: &'h [Held<'a>], range: Range) -> Option<&'h Held<'a>> {
    among.iter().find(|one| one.range.overlaps(range))
}

/// Each that shares an address with one written before it, and that one. It sorts, because a
/// pasted sheet can have thousands of rows and is checked on every key.
pub(super) fn repeats<'h, 'a>(all: &'h [Held<'a>]) -> Vec<(&'h Held<'a>, &'h Held<'a>)> {
    let mut sorted: Vec<_> = all.iter().enumerate().collect();
    sorted.sort_unstable_by_key(|(position, one)| (one.range.first(), *position));
    let mut pairs = Vec::new();
    let mut furthest: Option<(usize, &Held)> = None;
    for (position, one) in sorted {
        if let Some((other_position, other)) = furthest {
            if other.range.overlaps(one.range) {
                pairs.push(if position > other_position { (one, other) } else { (other, one) });
            }
            if other.range.last() >= one.range.last() {
                continue;
            }
        }
        furthest = Some((position, one));
    }
    pairs
}
