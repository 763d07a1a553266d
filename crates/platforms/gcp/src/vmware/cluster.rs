//! A user cluster's name, control plane and host settings.

use stackform_check::rules::{Report, Rule, declared, fixes};
use stackform_model::{Severity, program::Field};

use super::{addresses::CONTROL_PLANE_BLOCK, capacity};
use crate::{VMWARE_CLUSTER, VMWARE_POOL};

pub(crate) const RULES: &[Rule] = &[
    Rule {
        code: "vmware/name",
        severity: Severity::Error,
        applies_to: &[VMWARE_CLUSTER, VMWARE_POOL],
        explanation: "The API takes a host name of at most 40 characters as the name of a cluster \
            or a pool. A pool's may not look like a UUID.",
        failing: "name: factory_1",
        passing: "name: factory-1",
        check: declared,
    },
    Rule {
        code: "vmware/control-plane-replicas",
        severity: Severity::Error,
        applies_to: &[VMWARE_CLUSTER],
        explanation: "The API takes a control plane of one node, or of three.",
        failing: "controlPlaneNode.replicas: 2",
        passing: "controlPlaneNode.replicas: 3",
        check: declared,
    },
    Rule {
        code: "vmware/ip-mode",
        severity: Severity::Error,
        applies_to: &[VMWARE_CLUSTER],
        explanation: "Nodes get their addresses from DHCP or from a static list. The provider \
            refuses both, and neither.",
        failing: "networkConfig.dhcpIpConfig: null",
        passing: "networkConfig.dhcpIpConfig: {enabled: true}",
        check: declared,
    },
    Rule {
        code: "vmware/host-config",
        severity: Severity::Warning,
        applies_to: &[VMWARE_CLUSTER],
        explanation: "A node with a static address learns nothing from DHCP, so it must be given \
            one to three DNS servers and a time server.",
        failing: "enableControlPlaneV2: true",
        passing: "enableControlPlaneV2: true\nnetworkConfig.hostConfig: {dnsServers: [10.0.0.2], ntpServers: [10.0.0.3]}",
        check: host_config,
    },
    Rule {
        code: "vmware/control-plane-ips",
        severity: Severity::Warning,
        applies_to: &[VMWARE_CLUSTER],
        explanation: "With Controlplane V2, each control plane node has a static address of its \
            own, even where the other nodes use DHCP.",
        failing: "enableControlPlaneV2: true",
        passing: "enableControlPlaneV2: true\nnetworkConfig.controlPlaneV2Config.controlPlaneIpBlock:\n  {gateway: 10.0.0.1, netmask: 255.255.255.0, ips: [{ip: 10.0.0.6}]}",
        check: control_plane_addresses,
    },
    Rule {
        code: "vmware/advanced-networking",
        severity: Severity::Error,
        applies_to: &[VMWARE_CLUSTER],
        explanation: "Advanced networking is a part of Dataplane V2, and the API asks for both.",
        failing: "dataplaneV2: {advancedNetworking: true}",
        passing: "dataplaneV2: {advancedNetworking: true, dataplaneV2Enabled: true}",
        check: |cluster, report| {
            let advanced = cluster.field("dataplaneV2.advancedNetworking");
            let dataplane = cluster.field("dataplaneV2.dataplaneV2Enabled");
            if advanced.bool() == Some(true)
                && (dataplane.is_absent() || dataplane.bool() == Some(false))
            {
                report
                    .at(&advanced, "Advanced networking needs Dataplane V2, which is off.")
                    .fixes(fixes::put("Turn Dataplane V2 on", &dataplane, true))
                    .fixes(fixes::remove_named(&advanced));
            }
        },
    },
    Rule {
        code: "vmware/skip-validations",
        severity: Severity::Error,
        applies_to: &[VMWARE_CLUSTER],
        explanation: "The provider takes only the names of preflight checks that it knows.",
        failing: "skipValidations: [VIP]",
        passing: "skipValidations: [VIPS]",
        check: declared,
    },
];

fn has_control_plane_v2(cluster: &Field) -> bool {
    cluster.key("enableControlPlaneV2").bool() == Some(true)
}

fn host_config(cluster: &Field, report: &mut Report) {
    if !cluster.field("networkConfig.staticIpConfig").is_set() && !has_control_plane_v2(cluster) {
        return;
    }
    let hosts = cluster.field("networkConfig.hostConfig");
    let (dns, time) = (hosts.key("dnsServers"), hosts.key("ntpServers"));
    if dns.count().is_some_and(|count| !(1..=3).contains(&count)) {
        report.at(&dns, "Nodes with static addresses need from 1 to 3 DNS servers.");
    }
    if time.count() == Some(0) {
        report.at(&time, "Nodes with static addresses need an NTP server.");
    }
}

fn control_plane_addresses(cluster: &Field, report: &mut Report) {
    let block = cluster.field(CONTROL_PLANE_BLOCK);
    if has_control_plane_v2(cluster)
        && let Some(replicas @ (1 | 3)) = cluster.field("controlPlaneNode.replicas").effective_int()
        && let Some(given) = capacity::address_count(std::slice::from_ref(&block))
        && given != replicas
    {
        let message = format!(
            "Give the control plane one address for each replica. It needs {replicas} and has \
             {given}."
        );
        report.at(&block.key("ips"), message);
    }
}
