//! The static addresses of nodes. Each fault is marked on its own row.

use stackform_check::rules::{Report, Rule, fixes};
use stackform_model::{
    Severity, casing,
    network::{self, Cidr},
    program::Field,
    words,
};
use stackform_yaml::{IndexSet, Segment};

use super::{
    addresses::{self, Held, POOL_ADDRESSES, VIPS, first_meeting, held},
    capacity::Demand,
};
use crate::VMWARE_CLUSTER;

pub(crate) const RULES: &[Rule] = &[
    Rule {
        code: "vmware/host-ip",
        severity: Severity::Error,
        applies_to: &[VMWARE_CLUSTER],
        explanation: "The API takes one address or one CIDR block in each row of an IP block.",
        failing: "networkConfig.controlPlaneV2Config.controlPlaneIpBlock.ips: [{ip: 10.0.0.256}]",
        passing: "networkConfig.controlPlaneV2Config.controlPlaneIpBlock.ips: [{ip: 10.0.0.25}]",
        check: host_addresses,
    },
    Rule {
        code: "vmware/ip-block",
        severity: Severity::Warning,
        applies_to: &[VMWARE_CLUSTER],
        explanation: "A node needs an address in its gateway's subnet that nothing else has, and \
            a host name of its own. Otherwise it fails to join, long after the deployment began.",
        failing: "networkConfig.controlPlaneV2Config.controlPlaneIpBlock:\n  {gateway: 10.0.0.1, netmask: 255.255.255.0, ips: [{ip: 10.0.1.6}]}",
        passing: "networkConfig.controlPlaneV2Config.controlPlaneIpBlock:\n  {gateway: 10.0.0.1, netmask: 255.255.254.0, ips: [{ip: 10.0.1.6}]}",
        check: |cluster, report| {
            let infrastructure = addresses::infrastructure(cluster);
            for block in addresses::blocks(cluster) {
                check_block(&block, &infrastructure, report);
            }
            check_repeats(cluster, report);
        },
    },
    Rule {
        code: "vmware/host-name",
        severity: Severity::Warning,
        applies_to: &[VMWARE_CLUSTER],
        explanation: "A row's host name becomes the name of its machine, so it must be one by RFC \
            1123: letters, digits and dashes, with dots between its parts.",
        failing: "networkConfig.controlPlaneV2Config.controlPlaneIpBlock.ips: [{ip: 10.0.0.6, hostname: Node 1 (spare)}]",
        passing: "networkConfig.controlPlaneV2Config.controlPlaneIpBlock.ips: [{ip: 10.0.0.6, hostname: node-1-spare}]",
        check: host_names,
    },
    Rule {
        code: "vmware/ip-shortage",
        severity: Severity::Warning,
        applies_to: &[VMWARE_CLUSTER],
        explanation: "With static addresses, a pool stops growing when they run out, and an \
            upgrade needs one more for the node that it builds first.",
        failing: "networkConfig.dhcpIpConfig: null\nnetworkConfig.staticIpConfig.ipBlocks:\n  - {gateway: 10.0.0.1, netmask: 255.255.255.0, ips: [{ip: 10.0.0.8/30}]}\nresources:\n  workers:\n    type: gcp:gkeonprem:VMwareNodePool\n    properties: {vmwareCluster: factory, location: us-west1, config: {imageType: cos, replicas: 4}}",
        passing: "networkConfig.dhcpIpConfig: null\nnetworkConfig.staticIpConfig.ipBlocks:\n  - {gateway: 10.0.0.1, netmask: 255.255.255.0, ips: [{ip: 10.0.0.8/30}]}\nresources:\n  workers:\n    type: gcp:gkeonprem:VMwareNodePool\n    properties: {vmwareCluster: factory, location: us-west1, config: {imageType: cos, replicas: 3}}",
        check: |cluster, report| {
            if let Some(demand) = Demand::of(cluster).filter(|demand| demand.shortage() > 0) {
                let message = format!(
                    "Add {} more. At full scale, and with a spare for upgrades, the pools need {} \
                     addresses.",
                    demand.shortage(),
                    demand.needed()
                );
                report.at(&cluster.field("networkConfig.staticIpConfig"), message);
            }
        },
    },
];

fn host_addresses(cluster: &Field, report: &mut Report) {
    for list in cluster.each("networkConfig.staticIpConfig.ipBlocks[].ips") {
        if list.count() == Some(0) {
            report.at(&list, "Add an address, or remove this block.");
        }
    }
    for address in addresses::blocks(cluster).iter().flat_map(|block| block.each("ips[].ip")) {
        let Some(text) = address.coerced_text() else { continue };
        if addresses::host_range(&text).is_none() {
            let tidy = network::lenient_address(&text).map(|meant| meant.to_string());
            let tidy = tidy.or_else(|| Cidr::lenient(&text).map(|meant| meant.to_string()));
            report
                .at(&address, "This must be one address such as 10.0.0.21, or one CIDR block.")
                .fixes(tidy.and_then(|tidy| fixes::set(&address, tidy.into())));
        }
    }
}

fn is_host_name(name: &str) -> bool {
    let is_part = |part: &str| {
        (1..=63).contains(&part.len())
            && part.chars().all(|one| one.is_ascii_alphanumeric() || one == '-')
            && part.trim_matches('-') == part
    };
    name.len() <= 253 && name.split('.').all(is_part)
}

fn host_names(cluster: &Field, report: &mut Report) {
    for host in addresses::blocks(cluster).iter().flat_map(|block| block.each("ips[].hostname")) {
        let Some(name) = host.text().filter(|name| !name.is_empty() && !is_host_name(name)) else {
            continue;
        };
        let tidy = name.split('.').map(casing::slug).collect::<Vec<_>>().join(".");
        let message = "A host name is letters, digits and dashes, with a letter or digit at each \
            end and at most 63 between dots.";
        report
            .at(&host, message)
            .fixes(fixes::use_text(&host, &tidy).filter(|_| is_host_name(&tidy)));
    }
}

fn subnet(block: &Field, report: &mut Report) -> Option<Cidr> {
    let (gateway, netmask) = (block.key("gateway"), block.key("netmask"));
    let address = gateway.coerced_text().map(|text| network::address(&text));
    if address == Some(None) {
        report.at(&gateway, "Gateway must be one address, such as 10.0.0.1.");
    }
    let mask = netmask.coerced_text()?;
    let prefix = network::netmask_prefix(&mask);
    if prefix.is_none() {
        let length = mask.trim_start_matches('/').parse::<u32>().ok();
        let meant = length
            .filter(|length| (1..=32).contains(length))
            .map(|length| std::net::Ipv4Addr::from_bits(u32::MAX << (32 - length)).to_string());
        report
            .at(&netmask, "Netmask must be written in full, such as 255.255.255.0.")
            .fixes(meant.and_then(|meant| fixes::set(&netmask, meant.into())));
    }
    Cidr::new(address??, prefix?).map(Cidr::network)
}

fn check_block(block: &Field, infrastructure: &[(&str, Held)], report: &mut Report) {
    let subnet = subnet(block, report);
    let cluster = block.inputs();
    let vips = held(&cluster, VIPS);
    let pools = held(&cluster, POOL_ADDRESSES);
    for node in held(block, "ips[].ip") {
        let is_end = |subnet: &Cidr| {
            let ends = [subnet.range().first(), subnet.range().last()];
            subnet.prefix() < 31 && node.range.size() == 1 && ends.contains(&node.range.first())
        };
        let verb = if node.range.size() == 1 { "is also" } else { "holds" };
        let fault = if let Some(subnet) = subnet.filter(|net| !net.range().contains(node.range)) {
            format!("is outside the gateway's subnet, {subnet}")
        } else if let Some(subnet) = subnet.filter(is_end) {
            format!("is the network or broadcast address of {subnet}")
        } else if let Some((name, _)) =
            infrastructure.iter().find(|(_, one)| one.range.overlaps(node.range))
        {
            format!("{verb} {name}")
        } else if let Some(taken) = first_meeting(&vips, node.range) {
            format!("{verb} the {}", words::lowered(&taken.field.label()))
        } else if let Some(pool) = first_meeting(&pools, node.range) {
            format!("is in the load balancer's range {}", pool.field.text().unwrap_or_default())
        } else {
            continue;
        };
        let address = node.field.text().unwrap_or_default();
        report
            .at(&node.field, format!("{address} {fault}. Use another address."))
            .choice("Remove this row", [node.field.parent().unset()]);
    }
}

fn check_repeats(cluster: &Field, report: &mut Report) {
    let nodes = addresses::node_addresses(cluster);
    for (later, earlier) in addresses::repeats(&nodes) {
        let (row, earlier_row) = (later.field.parent(), earlier.field.parent());
        let number = earlier_row.path().last().and_then(Segment::as_index).unwrap_or(0) + 1;
        let is_same_block = row.path().parent() == earlier_row.path().parent();
        let place = if is_same_block { "" } else { " of another block" };
        let address = later.field.text().unwrap_or_default();
        report
            .at(&later.field, format!("{address} repeats an address of row {number}{place}."))
            .choice("Remove this row", [row.unset()]);
    }
    let mut names = IndexSet::default();
    for host in addresses::blocks(cluster).iter().flat_map(|block| block.each("ips[].hostname")) {
        if host.text().is_some_and(|name| !name.is_empty() && !names.insert(name.to_lowercase())) {
            report.at(&host, "An earlier row has this host name. Give each node its own.");
        }
    }
}
