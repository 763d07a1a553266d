//! The pod and service ranges.

use stackform_check::rules::{Report, Rule, fixes};
use stackform_model::{Severity, network::Cidr, program::Field, words};

use super::addresses::{self, Held, POOL_ADDRESSES, VIPS, held};
use crate::VMWARE_CLUSTER;

pub(crate) const RULES: &[Rule] = &[
    Rule {
        code: "vmware/cidr",
        severity: Severity::Error,
        applies_to: &[VMWARE_CLUSTER],
        explanation: "The API takes one IPv4 block for pods and one for services, each wholly in \
            the private ranges of RFC 1918.",
        failing: "networkConfig.podAddressCidrBlocks: [192.168.0.0/15]",
        passing: "networkConfig.podAddressCidrBlocks: [192.168.0.0/16]",
        check: private_blocks,
    },
    Rule {
        code: "vmware/cidr-size",
        severity: Severity::Error,
        applies_to: &[VMWARE_CLUSTER],
        explanation: "A cluster needs at least a /18 for its pods and a /24 for its services.",
        failing: "networkConfig.podAddressCidrBlocks: [192.168.0.0/19]",
        passing: "networkConfig.podAddressCidrBlocks: [192.168.0.0/18]",
        check: sizes,
    },
    Rule {
        code: "vmware/cidr-overlap",
        severity: Severity::Error,
        applies_to: &[VMWARE_CLUSTER],
        explanation: "An address is either a pod's or a service's, so the two ranges cannot meet.",
        failing: "networkConfig.podAddressCidrBlocks: [10.96.0.0/16]",
        passing: "networkConfig.podAddressCidrBlocks: [10.97.0.0/16]",
        check: |cluster, report| {
            let services = held(cluster, "networkConfig.serviceAddressCidrBlocks[0]");
            for pods in held(cluster, "networkConfig.podAddressCidrBlocks[]") {
                if let Some(met) = addresses::first_meeting(&services, pods.range) {
                    let message = format!("The pod range overlaps {}. Move one.", named(met));
                    report.at(&pods.field, message);
                }
            }
        },
    },
    Rule {
        code: "vmware/cidr-collision",
        severity: Severity::Warning,
        applies_to: &[VMWARE_CLUSTER],
        explanation: "Traffic to the pod and service ranges never leaves the cluster, so a node, \
            a virtual IP or a server with such an address cannot be reached.",
        failing: "loadBalancer.vipConfig.controlPlaneVip: 192.168.0.5",
        passing: "loadBalancer.vipConfig.controlPlaneVip: 10.0.0.5",
        check: collisions,
    },
];

/// Each list, with the longest prefix that it may have.
const RANGES: [(&str, u8); 2] =
    [("networkConfig.podAddressCidrBlocks", 18), ("networkConfig.serviceAddressCidrBlocks", 24)];

/// `the pod range 192.168.0.0/16`.
fn named(range: &Held) -> String {
    let text = range.field.text().unwrap_or_default();
    format!("the {} {text}", words::lowered(&range.field.label()))
}

fn private_blocks(cluster: &Field, report: &mut Report) {
    for list in RANGES.map(|(path, _)| cluster.field(path)) {
        let label = list.label();
        for entry in list.children() {
            let Some(text) = entry.coerced_text() else { continue };
            match Cidr::parse_with_host_bits(&text).filter(|block| !block.range().is_ipv6()) {
                None => {
                    report
                        .at(&entry, format!("{label} must be an IPv4 block such as 10.96.0.0/16."));
                }
                Some(block) if !block.range().is_private() => {
                    let message = format!(
                        "{label} must lie wholly in 10.0.0.0/8, 172.16.0.0/12 or 192.168.0.0/16."
                    );
                    report.at(&entry, message);
                }
                Some(block) if block.has_host_bits() => {
                    let network = block.network();
                    report
                        .at(&entry, format!("This block starts at {}.", network.address()))
                        .at_most(Severity::Warning)
                        .fixes(fixes::use_value(&entry, network.to_string()));
                }
                Some(_) => {}
            }
        }
    }
}

fn sizes(cluster: &Field, report: &mut Report) {
    for (path, longest) in RANGES {
        for entry in cluster.field(path).children() {
            let Some(block) = entry.text().and_then(Cidr::parse_with_host_bits) else { continue };
            if block.prefix() > longest && !block.range().is_ipv6() {
                let wider = Cidr::new(block.address(), longest).map(Cidr::network);
                report
                    .at(&entry, format!("{} must be a /{longest} or larger.", entry.label()))
                    .fixes(wider.and_then(|wider| fixes::set(&entry, wider.to_string().into())));
            }
        }
    }
}

fn collisions(cluster: &Field, report: &mut Report) {
    let inside = held(cluster, "networkConfig.{podAddressCidrBlocks,serviceAddressCidrBlocks}[0]");
    let servers = "networkConfig.hostConfig.{dnsServers,ntpServers}[]";
    let others = [VIPS, POOL_ADDRESSES, servers, "vcenter.address"].map(|path| held(cluster, path));
    for outside in others.iter().flatten().chain(&addresses::node_addresses(cluster)) {
        if let Some(met) = addresses::first_meeting(&inside, outside.range) {
            let message = format!(
                "This is in {}, where pods cannot reach it. Change the address or that range.",
                named(met)
            );
            report.at(&outside.field, message);
        }
    }
}
