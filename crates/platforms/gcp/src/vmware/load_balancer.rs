//! The load balancer: its kind, its virtual IPs and MetalLB's address pools.

use stackform_check::rules::{Report, Rule, declared, fixes};
use stackform_model::{
    Fix, Severity,
    network::{self, Cidr, Range},
    program::Field,
    words,
};
use stackform_yaml::Value;

use super::addresses::{self, POOL_ADDRESSES, VIPS, first_meeting, held};
use crate::VMWARE_CLUSTER;

pub(crate) const RULES: &[Rule] = &[
    Rule {
        code: "vmware/lb-kind",
        severity: Severity::Error,
        applies_to: &[VMWARE_CLUSTER],
        explanation: "The provider takes exactly one kind of load balancer: MetalLB, F5 or manual.",
        failing: "loadBalancer.f5Config: {address: 10.0.0.4}",
        passing: "{loadBalancer.f5Config: {address: 10.0.0.4}, loadBalancer.metalLbConfig: null}",
        check: declared,
    },
    Rule {
        code: "vmware/pool-address",
        severity: Severity::Error,
        applies_to: &[VMWARE_CLUSTER],
        explanation: "The API takes a CIDR block, or two whole addresses with the lower one first, \
            in each entry of an address pool.",
        failing: "loadBalancer.metalLbConfig.addressPools[0].addresses: [10.0.0.200-219]",
        passing: "loadBalancer.metalLbConfig.addressPools[0].addresses: [10.0.0.200-10.0.0.219]",
        check: pool_addresses,
    },
    Rule {
        code: "vmware/pool-bare-address",
        severity: Severity::Warning,
        applies_to: &[VMWARE_CLUSTER],
        explanation: "The API asks for blocks or ranges in an address pool, though the provider's \
            own example has a lone address. A /32 says the same in the documented form.",
        failing: "loadBalancer.metalLbConfig.addressPools[0].addresses: [10.0.0.200]",
        passing: "loadBalancer.metalLbConfig.addressPools[0].addresses: [10.0.0.200/32]",
        check: |cluster, report| {
            for entry in cluster.each(POOL_ADDRESSES) {
                if let Some(block) = entry.text().and_then(network::address).map(Cidr::from) {
                    report
                        .at(&entry, format!("Write a lone address as the block {block}."))
                        .safe(format!("Use {block}"), [entry.set(block.to_string())]);
                }
            }
        },
    },
    Rule {
        code: "vmware/pool-overlap",
        severity: Severity::Warning,
        applies_to: &[VMWARE_CLUSTER],
        explanation: "MetalLB keeps pools apart by name and by address, and the API asks that they \
            do not overlap.",
        failing: "loadBalancer.metalLbConfig.addressPools[1]: {pool: more, addresses: [10.0.0.216/29]}",
        passing: "loadBalancer.metalLbConfig.addressPools[1]: {pool: more, addresses: [10.0.0.224/29]}",
        check: pool_overlap,
    },
    Rule {
        code: "vmware/ingress-vip",
        severity: Severity::Error,
        applies_to: &[VMWARE_CLUSTER],
        explanation: "MetalLB announces the ingress VIP like any Service's address, so the API \
            asks that a pool holds it.",
        failing: "loadBalancer.vipConfig.ingressVip: 10.0.0.220",
        passing: "loadBalancer.vipConfig.ingressVip: 10.0.0.219",
        check: ingress_vip,
    },
    Rule {
        code: "vmware/vip",
        severity: Severity::Warning,
        applies_to: &[VMWARE_CLUSTER],
        explanation: "The Kubernetes API needs a virtual IP of its own, which neither the ingress \
            nor a Service can be given. No virtual IP or address pool may take the address of a \
            gateway or a server.",
        failing: "loadBalancer.vipConfig.controlPlaneVip: 10.0.0.210",
        passing: "loadBalancer.vipConfig.controlPlaneVip: 10.0.0.199",
        check: vips,
    },
    Rule {
        code: "vmware/manual-lb",
        severity: Severity::Warning,
        applies_to: &[VMWARE_CLUSTER],
        explanation: "A load balancer that you set up sends traffic to fixed node addresses, on a \
            separate node port from 30000 to 32767 for each purpose.",
        failing: "{loadBalancer.metalLbConfig: null, loadBalancer.manualLbConfig: {ingressHttpNodePort: 80}}",
        passing: "loadBalancer.metalLbConfig: null\nloadBalancer.manualLbConfig: {ingressHttpNodePort: 30080}\nnetworkConfig.dhcpIpConfig: null\nnetworkConfig.staticIpConfig.ipBlocks:\n  - {gateway: 10.0.0.1, netmask: 255.255.255.0, ips: [{ip: 10.0.0.8/30}]}",
        check: manual,
    },
];

const POOLS: &str = "loadBalancer.metalLbConfig.addressPools";

fn pool_addresses(cluster: &Field, report: &mut Report) {
    for entry in cluster.each(POOL_ADDRESSES) {
        let Some(text) = entry.coerced_text() else { continue };
        if addresses::any_range(&text).is_none() {
            let backwards = text.split_once('-').map(|(first, last)| format!("{last}-{first}"));
            let meant = Range::abbreviated(&text).or_else(|| Range::lenient(&backwards?));
            let meant = meant.map(|range| format!("{}-{}", range.first(), range.last()));
            let message = "This must be a block such as 10.0.0.192/27, or a rising range such as \
                10.0.0.200-10.0.0.219.";
            let fix = |meant: String| Fix::choice(format!("Use {meant}"), [entry.set(meant)]);
            report.at(&entry, message).fixes(meant.map(fix));
        }
    }
}

fn pool_overlap(cluster: &Field, report: &mut Report) {
    for (later, earlier) in addresses::repeats(&held(cluster, POOL_ADDRESSES)) {
        let pool = earlier.field.parent_object().key("pool");
        let name = pool.text().map(|name| format!(" of the pool {}", words::quoted(name)));
        let message = format!(
            "This overlaps {}{}. List each address once.",
            earlier.field.text().unwrap_or_default(),
            name.unwrap_or_default()
        );
        report.at(&later.field, message);
    }
    let mut names = stackform_yaml::IndexSet::default();
    for name in cluster.field(POOLS).each("[].pool") {
        if name.coerced_text().is_some_and(|text| !names.insert(text)) {
            report.at(&name, "An earlier address pool has this name. Give each its own.");
        }
    }
}

fn ingress_vip(cluster: &Field, report: &mut Report) {
    let (vip, pools) = (cluster.field("loadBalancer.vipConfig.ingressVip"), cluster.field(POOLS));
    let Some(address) = vip.text().and_then(network::address) else { return };
    let left_out = cluster.key("disableBundledIngress");
    if left_out.is_unknown() || left_out.bool() == Some(true) || pools.value().is_none() {
        return;
    }
    // An entry that cannot be read, yet or at all, may be the one that holds it.
    let misses = |entry: &Field| {
        entry.text().and_then(addresses::any_range).is_some_and(|range| !range.contains(address))
    };
    let lists = pools.each("[].addresses");
    if lists.iter().all(|list| list.count().is_some() && list.children().iter().all(misses)) {
        let (first, block) = (pools.item(0).key("addresses"), Cidr::from(address));
        let add = first.written().and_then(Value::as_list).map(|_| first.append(block.to_string()));
        report
            .at(&vip, "With MetalLB, the ingress VIP must be in one of the address pools.")
            .fixes(add.map(|edit| Fix::choice(format!("Add {block} to the first pool"), [edit])));
    }
}

fn vips(cluster: &Field, report: &mut Report) {
    let infrastructure = addresses::infrastructure(cluster);
    for own in held(cluster, VIPS).into_iter().chain(held(cluster, POOL_ADDRESSES)) {
        if let Some((name, other)) = infrastructure.iter().find(|it| it.1.range.overlaps(own.range))
        {
            let address = other.range.first();
            report.at(
                &own.field,
                format!("{address} belongs to {name}. Use addresses that are free."),
            );
        }
    }
    for vip in cluster.each(VIPS) {
        let Some(text) = vip.coerced_text() else { continue };
        if network::address(&text).is_none() {
            let meant = Cidr::lenient(&text).map(|block| block.address().to_string());
            report
                .at(&vip, format!("{} must be one address, such as 10.0.0.5.", vip.label()))
                .fixes(meant.and_then(|meant| fixes::set(&vip, meant.into())));
        }
    }
    let control_plane = cluster.field("loadBalancer.vipConfig.controlPlaneVip");
    let address = control_plane.text().and_then(network::address);
    let is_in =
        |path| address.is_some_and(|own| first_meeting(&held(cluster, path), own.into()).is_some());
    let message = if control_plane.is_absent() {
        "Set aside an address for the Kubernetes API, and enter it as the control plane VIP."
    } else if is_in("loadBalancer.vipConfig.ingressVip") {
        "The control plane and the ingress have the same VIP. Give each its own."
    } else if is_in(POOL_ADDRESSES) {
        "A Service could be given this address. Use one outside the address pools."
    } else {
        return;
    };
    report.at(&control_plane, message);
}

fn manual(cluster: &Field, report: &mut Report) {
    let manual = cluster.field("loadBalancer.manualLbConfig");
    if manual.is_set() && cluster.field("networkConfig.dhcpIpConfig.enabled").bool() == Some(true) {
        let message = "A manual load balancer must know each node's address. Use static IPs in \
            place of DHCP.";
        report.at(&manual, message);
    }
    let ports = manual.each(
        "{ingressHttpNodePort,ingressHttpsNodePort,controlPlaneNodePort,konnectivityServerNodePort}",
    );
    for (position, port) in ports.iter().enumerate() {
        let Some(number @ 1..) = port.int() else { continue };
        if let Some(other) = ports.iter().take(position).find(|one| one.int() == Some(number)) {
            let other = words::lowered(&other.label());
            report.at(port, format!("{number} is also the {other}. Use another port."));
        }
    }
}
