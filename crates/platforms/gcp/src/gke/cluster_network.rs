//! A cluster's address ranges and network tags.

use std::ops::RangeInclusive;

use stackform_check::rules::{Report, Rule, fixes};
use stackform_model::{Fix, Severity, network::Cidr, program::Field};

use super::is_off;
use crate::CLUSTER;

pub(crate) const RULES: &[Rule] = &[
    Rule {
        code: "gke/ip-conflict",
        severity: Severity::Error,
        applies_to: &[CLUSTER],
        explanation: "Pods and services get their addresses in one way: from new ranges, from the \
            subnet's named ranges, or by routes. The provider refuses a mix.",
        failing: "ipAllocationPolicy: {clusterIpv4CidrBlock: /14, servicesSecondaryRangeName: web}",
        passing: "ipAllocationPolicy: {clusterIpv4CidrBlock: /14, servicesIpv4CidrBlock: /20}",
        check: ip_conflict,
    },
    Rule {
        code: "gke/cidr",
        severity: Severity::Error,
        applies_to: &[CLUSTER],
        explanation: "The provider takes a range only by its first address. The control plane's \
            is a /28, and a routes-based pod range is private.",
        failing: "privateClusterConfig.masterIpv4CidrBlock: 172.16.0.0/24",
        passing: "privateClusterConfig.masterIpv4CidrBlock: 172.16.0.0/28",
        check: cidr,
    },
    Rule {
        code: "gke/auto-config-tags",
        severity: Severity::Error,
        applies_to: &[CLUSTER],
        explanation: "These tags are for pools that GKE creates. The provider refuses them where \
            it creates none.",
        failing: "nodePoolAutoConfig.networkTags.tags: [web]",
        passing: "{enableAutopilot: true, nodePoolAutoConfig.networkTags.tags: [web]}",
        check: |cluster, report| {
            let tags = cluster.field("nodePoolAutoConfig.networkTags");
            if tags.key("tags").count().is_some_and(|count| count > 0)
                && is_off(&cluster.key("enableAutopilot"))
                && is_off(&cluster.field("clusterAutoscaling.enabled"))
            {
                let message = "These tags need Autopilot or node auto-provisioning. To tag your \
                    own pools, set network tags on their nodes.";
                report.at(&tags, message).fixes(fixes::remove_named(&tags));
            }
        },
    },
];

fn ip_conflict(cluster: &Field, report: &mut Report) {
    let (policy, routed) = (cluster.key("ipAllocationPolicy"), cluster.key("clusterIpv4Cidr"));
    if policy.is_set() && routed.is_set() {
        let message = "An IP allocation policy cannot be used with a routes-based pod range. Keep \
            one.";
        report
            .at(&policy, message)
            .fixes(fixes::remove_named(&routed))
            .fixes(fixes::remove_named(&policy));
    }
    let set = |path| policy.each(path).into_iter().filter(Field::is_set).collect::<Vec<_>>();
    let blocks = set("{clusterIpv4CidrBlock,servicesIpv4CidrBlock}");
    let names = set("{clusterSecondaryRangeName,servicesSecondaryRangeName}");
    if !blocks.is_empty() && !names.is_empty() {
        let keep = |title, others: &[Field]| Fix::choice(title, others.iter().map(Field::unset));
        report
            .at(&policy, "Give pods and services either new ranges or existing ones, not both.")
            .fix(keep("Keep the new ranges", &names))
            .fix(keep("Keep the existing ranges", &blocks));
    }
}

fn cidr(cluster: &Field, report: &mut Report) {
    let is_written = |field: &Field| field.text() != Some("");
    for pods in cluster.each("clusterIpv4Cidr").into_iter().filter(is_written) {
        let block = network(&pods, 8..=32, "a block from /8 to /32, such as 10.8.0.0/14", report);
        if block.is_some_and(|block| block.range().is_ipv6() || !block.range().is_private()) {
            report
                .at(&pods, "The pod range must be in 10.0.0.0/8, 172.16.0.0/12 or 192.168.0.0/16.");
        }
    }
    let control_plane = cluster.field("privateClusterConfig.masterIpv4CidrBlock");
    if is_written(&control_plane) {
        network(&control_plane, 28..=28, "a /28 block, such as 172.16.0.0/28", report);
    }
    for admitted in cluster.each("masterAuthorizedNetworksConfig.cidrBlocks[].cidrBlock") {
        network(&admitted, 0..=32, "a block such as 203.0.113.0/24", report);
    }
}

/// The block, if it is written by its first address and has one of the prefix lengths.
fn network(
    field: &Field,
    prefixes: RangeInclusive<u8>,
    wanted: &str,
    report: &mut Report,
) -> Option<Cidr> {
    let text = field.coerced_text()?;
    let block = Cidr::parse(&text).filter(|block| prefixes.contains(&block.prefix()));
    if block.is_none() {
        let nearest = Cidr::lenient(&text).and_then(|near| {
            Cidr::new(near.address(), near.prefix().clamp(*prefixes.start(), *prefixes.end()))
        });
        let fix = nearest
            .map(Cidr::network)
            .and_then(|nearest| fixes::use_value(field, nearest.to_string()));
        let message = format!("{} must be {wanted}, written by its first address.", field.label());
        report.at(field, message).fixes(fix);
    }
    block
}
