//! Subnets, and the network of this design that a resource is on.

use std::{net::Ipv4Addr, sync::Arc};

use stackform_check::rules::{Report, Rule, fixes};
use stackform_model::{
    Fix, Guide, Severity,
    names::first_free,
    network::Cidr,
    program::{Field, Index, Summary},
    words,
};

use stackform_yaml::{IndexSet, Value};

use crate::{NAT, NETWORK, ROUTER, SUBNET};

pub(crate) const RULES: &[Rule] = &[
    Rule {
        code: "gcp/subnet-range",
        severity: Severity::Error,
        applies_to: &[SUBNET],
        explanation: "Each range of a subnet is an IPv4 block of at least 8 addresses, and no two \
            ranges in one network overlap. A network with a subnet in every region keeps \
            10.128.0.0/9 for those. Source: Compute Engine's discovery document, \
            Subnetwork.ipCidrRange and SubnetworkSecondaryRange.",
        failing: "{network: main, ipCidrRange: 10.0.0.0/20, secondaryIpRanges: [{rangeName: pods, ipCidrRange: 10.0.0.0/14}]}",
        passing: "{network: main, ipCidrRange: 10.0.0.0/20, secondaryIpRanges: [{rangeName: pods, ipCidrRange: 10.4.0.0/14}]}",
        check: |subnet, report| {
            ranges_given(subnet, report);
            ranges_apart(subnet, report);
        },
    },
    Rule {
        code: "gcp/network-value",
        severity: Severity::Error,
        applies_to: &[NETWORK],
        explanation: "Compute Engine's API refuses this value of a network, a subnet, a router, a \
            NAT gateway or an address. Source: its discovery document.",
        failing: "mtu: 9000",
        passing: "mtu: 8896",
        check: |network, report| {
            let both = network.each("{bgpAlwaysCompareMed,deleteBgpAlwaysCompareMed}");
            if let [own, delete] = &both[..]
                && both.iter().all(|field| field.bool() == Some(true))
            {
                let message =
                    format!("This cannot be on along with {}.", words::quoted(&own.label()));
                report.at(delete, message).fixes(fixes::remove(delete));
            }
        },
    },
];

/// Keeps the work for each resource bounded.
pub(crate) const MOST_COMPARED: usize = 400;

static SUBNETS: Index =
    Index { types: &[SUBNET], keys: |subnet| Vec::from_iter(network_key(subnet)) };

/// By the network of its router. One on an unknown network is under the empty key.
pub(crate) static GATEWAYS: Index = Index {
    types: &[NAT],
    keys: |nat| {
        let router = managed(&nat.key("router"), ROUTER);
        vec![router.and_then(|router| network_key(&router)).unwrap_or_default()]
    },
};

/// The resource that a field refers to, unless the design only reads it.
pub(crate) fn managed<'a>(link: &Field<'a>, token: &str) -> Option<Field<'a>> {
    link.target(token).filter(|target| !target.owner().is_read())
}

/// The key of the design's network that a resource is on.
pub(crate) fn network_key(inputs: &Field) -> Option<String> {
    Some(managed(&inputs.key("network"), NETWORK)?.owner().name.to_string())
}

/// The design's subnets of one of its networks.
pub(crate) fn of_network<'a>(inputs: &Field<'a>, network: &str) -> Vec<Field<'a>> {
    inputs.scope().lookup_first(&SUBNETS, network, MOST_COMPARED)
}

/// Its own, or its provider's.
pub(crate) fn region(inputs: &Field) -> Option<String> {
    let own = inputs.key("region");
    let field = if own.is_absent() { inputs.provider_setting("region")? } else { own };
    Some(stackform_model::names::last_step(field.text()?).to_owned())
}

/// The subnets of a network of the design, by its key.
pub(crate) fn on_network<'a>(asker: &Field<'a>, network: &str) -> Vec<Field<'a>> {
    asker.scope().lookup_first(&SUBNETS, network, MOST_COMPARED)
}

/// The primary range, and then each secondary one.
pub(crate) fn ranges<'a>(subnet: &Field<'a>) -> Vec<Field<'a>> {
    [subnet.each("ipCidrRange"), subnet.each("secondaryIpRanges[].ipCidrRange")].concat()
}

fn block(range: &Field) -> Option<Cidr> {
    range.text().and_then(Cidr::parse_with_host_bits)
}

/// A network's first ranges, each with its subnet's key.
static BLOCKS: Summary<Vec<(Cidr, Arc<str>)>> = Summary {
    read: |network| {
        let subnets = on_network(network, &network.owner().name);
        let first = subnets.iter().flat_map(ranges).take(MOST_COMPARED);
        first.filter_map(|range| Some((block(&range)?, range.owner().name.clone()))).collect()
    },
};

fn ranges_apart(subnet: &Field, report: &mut Report) {
    let name = &subnet.owner().name;
    let blocks = network_key(subnet).and_then(|key| subnet.scope().summary(&BLOCKS, &key));
    let blocks = blocks.iter().flat_map(|blocks| blocks.iter());
    // A range may be declared to overlap routes, but never another subnet.
    let before = blocks.take_while(|(_, owner)| owner != name);
    let mut earlier: Vec<_> = before.map(|(block, owner)| (*block, owner)).collect();
    let automatic = managed(&subnet.key("network"), NETWORK)
        .filter(|network| network.key("autoCreateSubnetworks").effective_bool() == Some(true));
    let kept = Cidr::parse(AUTOMATIC);
    for range in ranges(subnet).into_iter().take(MOST_COMPARED) {
        let Some(text) = range.text().filter(|text| !text.is_empty()) else { continue };
        // The provider's own limit reports text that is no block.
        let Some(own) = block(&range) else { continue };
        if own.address().is_ipv4() && own.prefix() > 29 {
            report.at(&range, format!("{} is too small. Use /29 or larger.", words::quoted(text)));
            continue;
        }
        if own.has_host_bits() {
            let meant = own.network().to_string();
            report
                .at(&range, format!("A block is written by its first address, as {meant}."))
                .fixes(fixes::use_text(&range, &meant));
        } else if let Some(network) = automatic
            .as_ref()
            .filter(|_| kept.is_some_and(|kept| kept.range().overlaps(own.range())))
        {
            let name = words::quoted(&network.owner().name);
            report.at(&range, format!("{name} makes its own subnets from {AUTOMATIC}. Choose another block, or turn that off."));
        } else if let Some((theirs, other)) =
            earlier.iter().find(|it| it.0.range().overlaps(own.range()))
        {
            let owner = words::quoted(other);
            report.at(&range, format!("This overlaps {theirs} of {owner}. Choose another block."));
        }
        earlier.push((own, name));
    }
}

/// Where a network in auto mode has its subnets.
const AUTOMATIC: &str = "10.128.0.0/9";

fn ranges_given(subnet: &Field, report: &mut Report) {
    let is_reserved = |holder: &Field| !holder.key("reservedInternalRange").is_absent();
    let stack = subnet.key("stackType");
    let has_ipv4 = stack.is_absent() || stack.text().is_some_and(|stack| stack != "IPV6_ONLY");
    if has_ipv4 && subnet.key("ipCidrRange").is_absent() && !is_reserved(subnet) {
        report.at(&subnet.key("ipCidrRange"), "Primary range is needed.");
    }
    let mut names = IndexSet::default();
    for range in subnet.each("secondaryIpRanges[]") {
        let (name, block) = (range.key("rangeName"), range.key("ipCidrRange"));
        if name.text().is_some_and(|name| !names.insert(name.to_owned())) {
            report.at(&name, "Another range of this subnet has this name.");
        }
        if block.is_absent() && !is_reserved(&range) && range.key("ipVersion").is_absent() {
            report.at(&block, "Range is needed.");
        }
    }
}

pub(crate) const GUIDE: Guide = Guide {
    name: "gcp-subnet",
    note: None,
    offers: Some(("Add ranges for a cluster", cluster_ranges)),
};

/// Free blocks of 10.0.0.0/9 for pods and Services, for clusters of two sizes.
fn cluster_ranges(subnet: &Field) -> Vec<Fix> {
    let subnets = subnet.scope().every(SUBNET);
    let taken = subnets
        .iter()
        .flat_map(ranges)
        .filter_map(|range| Cidr::parse_with_host_bits(range.text()?));
    let taken: Vec<_> = taken.collect();
    let free = |prefix: u8, also: Option<Cidr>| {
        let starts = (0x0a00_0000_u32..0x0a80_0000).step_by(1 << (32 - prefix));
        let mut blocks = starts.filter_map(|start| Cidr::new(Ipv4Addr::from(start).into(), prefix));
        blocks.find(|block| {
            taken.iter().chain(&also).all(|other| !other.range().overlaps(block.range()))
        })
    };
    let list = subnet.key("secondaryIpRanges");
    let offer = |prefix: u8| {
        let (pods, count) = (free(prefix, None)?, list.count().filter(|_| list.is_editable())?);
        let names = list.each("[].rangeName");
        let range = |position: usize, name: &str, block: Cidr| {
            let name =
                first_free(name, "-", &|name| names.iter().all(|own| own.text() != Some(name)));
            list.item(count + position)
                .set(Value::map([("rangeName", name), ("ipCidrRange", block.to_string())]))
        };
        // Each node takes a /24 for its 110 pods.
        let title = format!("For up to {} nodes: pods in {pods}", 1_u32 << (24 - prefix));
        Some(Fix::choice(
            title,
            [range(0, "pods", pods), range(1, "services", free(20, Some(pods))?)],
        ))
    };
    [14, 17].into_iter().filter_map(offer).collect()
}
