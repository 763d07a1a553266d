//! A node pool, alone and among the pools of its cluster.

use std::sync::Arc;

use stackform_check::rules::{Report, Rule, declared, fixes};
use stackform_model::{
    Severity,
    program::{Field, Reference, Summary},
};
use stackform_yaml::Edit;

use crate::{VMWARE_CLUSTER, VMWARE_POOL, gke::pool_size, membership};

pub(crate) const RULES: &[Rule] = &[
    Rule {
        code: "vmware/image-type",
        severity: Severity::Error,
        applies_to: &[VMWARE_POOL],
        explanation: "The API knows six node images. Unlike GKE's, their names are in lower case.",
        failing: "config.imageType: UBUNTU_CONTAINERD",
        passing: "config.imageType: ubuntu_containerd",
        check: declared,
    },
    Rule {
        code: "vmware/taint-effect",
        severity: Severity::Error,
        applies_to: &[VMWARE_POOL],
        explanation: "The provider spells taint effects in upper case with underscores, unlike \
            Kubernetes.",
        failing: "config.taints: [{key: team, value: ml, effect: NoExecute}]",
        passing: "config.taints: [{key: team, value: ml, effect: NO_EXECUTE}]",
        check: declared,
    },
    Rule {
        code: "vmware/autoscaling-order",
        severity: Severity::Error,
        applies_to: &[VMWARE_POOL],
        explanation: "A pool on VMware cannot scale to zero, and its minimum cannot be above its \
            maximum.",
        failing: "nodePoolAutoscaling: {minReplicas: 5, maxReplicas: 3}",
        passing: "nodePoolAutoscaling: {minReplicas: 3, maxReplicas: 3}",
        check: |pool, report| {
            let limits = pool.key("nodePoolAutoscaling");
            pool_size::check_order(&limits.key("minReplicas"), &limits.key("maxReplicas"), report);
        },
    },
    Rule {
        code: "vmware/autoscaling-range",
        severity: Severity::Warning,
        applies_to: &[VMWARE_POOL],
        explanation: "The pool starts with a number of nodes that its autoscaler does not allow.",
        failing: "nodePoolAutoscaling: {minReplicas: 4, maxReplicas: 8}",
        passing: "nodePoolAutoscaling: {minReplicas: 3, maxReplicas: 8}",
        check: starting_size,
    },
    Rule {
        code: "vmware/boot-disk",
        severity: Severity::Warning,
        applies_to: &[VMWARE_POOL],
        explanation: "Google's manual asks for a boot disk of 40 GB or more, though the provider's \
            own example has less.",
        failing: "config.bootDiskSizeGb: 39",
        passing: "config.bootDiskSizeGb: 40",
        check: declared,
    },
    Rule {
        code: "vmware/lb-nodes",
        severity: Severity::Warning,
        applies_to: &[VMWARE_POOL],
        explanation: "MetalLB runs on the pools that are marked for it. With none marked, no \
            Service gets traffic; without MetalLB, the mark does nothing.",
        failing: WITH_METALLB_CLUSTER,
        passing: "config.enableLoadBalancer: true",
        check: load_balancer_nodes,
    },
    Rule {
        code: "vmware/few-nodes",
        severity: Severity::Warning,
        applies_to: &[VMWARE_POOL],
        explanation: "The cluster's own system pods need three nodes without taints, over all of \
            its pools.",
        failing: WITH_METALLB_CLUSTER,
        passing: "config.replicas: 3",
        check: few_nodes,
    },
    Rule {
        code: "vmware/cluster-path",
        severity: Severity::Warning,
        applies_to: &[VMWARE_POOL],
        explanation: "The provider puts this value into the pool's URL as it stands, so it must be \
            the cluster's short name. A cluster's id and a lookup's name are whole paths.",
        failing: "vmwareCluster: projects/acme/locations/us-west1/vmwareClusters/factory",
        passing: "vmwareCluster: factory",
        check: cluster_path,
    },
    Rule {
        code: "vmware/pool-region",
        severity: Severity::Warning,
        applies_to: &[VMWARE_POOL],
        explanation: "A pool's cluster is looked for in the pool's own region.",
        failing: "{location: us-west1, vmwareCluster: '${found.localName}', variables: {found: \
            {'fn::google-native:gkeonprem/v1:getVmwareCluster': {location: europe-west4, vmwareClusterId: factory}}}}",
        passing: "{location: us-west1, vmwareCluster: '${found.localName}', variables: {found: \
            {'fn::google-native:gkeonprem/v1:getVmwareCluster': {location: us-west1, vmwareClusterId: factory}}}}",
        check: pool_region,
    },
];

const WITH_METALLB_CLUSTER: &str = "config.replicas: 2
resources:
  factory:
    type: gcp:gkeonprem:VMwareCluster
    properties:
      name: factory
      location: us-west1
      adminClusterMembership: projects/acme/locations/global/memberships/admin
      onPremVersion: 1.33.0-gke.799
      controlPlaneNode: {}
      loadBalancer:
        vipConfig: {controlPlaneVip: 10.0.0.5}
        metalLbConfig: {addressPools: [{pool: services, addresses: [10.0.0.192/27]}]}";

const LOOKUP: &str = "google-native:gkeonprem/v1:getVmwareCluster";
const RUNS_METALLB: &str = "config.enableLoadBalancer";
const FEWEST_NODES: i64 = 3;

fn starting_size(pool: &Field, report: &mut Report) {
    let (nodes, limits) = (pool.field("config.replicas"), pool.key("nodePoolAutoscaling"));
    if let (Some(min), Some(max)) =
        (limits.key("minReplicas").int(), limits.key("maxReplicas").int())
        && let Some(count) = nodes.effective_int()
        && min <= max
        && !(min..=max).contains(&count)
    {
        report
            .at(&nodes, format!("Start with {min} to {max} nodes, as the autoscaler allows."))
            .fixes(fixes::set(&nodes, count.clamp(min, max).into()));
    }
}

/// A cluster's pools. A fault of all of them together is reported once, on the first.
#[derive(PartialEq)]
struct Pools {
    first: Option<Arc<str>>,
    first_untainted: Option<Arc<str>>,
    untainted_nodes: Option<i64>,
    none_runs_metallb: bool,
}

static POOLS: Summary<Pools> = Summary {
    read: |cluster| {
        let pools = membership::pools_of(cluster);
        let is_tainted = |pool: &Field| pool.field("config.taints").count().is_some_and(|n| n > 0);
        let open = || pools.iter().filter(|pool| !is_tainted(pool));
        Pools {
            first: pools.first().map(|pool| pool.owner().name.clone()),
            first_untainted: open().next().map(|pool| pool.owner().name.clone()),
            untainted_nodes: open().try_fold(0, |sum: i64, pool| sum.checked_add(size(pool)?)),
            none_runs_metallb: pools.iter().all(is_metallb_off),
        }
    },
};

fn pools_of(cluster: &Field) -> Option<Arc<Pools>> {
    cluster.scope().summary(&POOLS, &cluster.owner().name)
}

fn size(pool: &Field) -> Option<i64> {
    pool.field("config.replicas").effective_int().filter(|n| *n >= 0)
}

fn is_metallb_off(pool: &Field) -> bool {
    let switch = pool.field(RUNS_METALLB);
    switch.is_absent() || switch.bool() == Some(false)
}

fn load_balancer_nodes(pool: &Field, report: &mut Report) {
    let Some(cluster) = membership::cluster_of(pool) else { return };
    let (switch, metallb) = (pool.field(RUNS_METALLB), cluster.field("loadBalancer.metalLbConfig"));
    if metallb.is_absent() && switch.bool() == Some(true) {
        report
            .at(&switch, "The cluster does not use MetalLB, so this has no effect.")
            .choice("Remove it", [switch.unset()]);
    }
    let is_told_here = |pools: Arc<Pools>| {
        pools.none_runs_metallb && pools.first.as_ref() == Some(&pool.owner().name)
    };
    if metallb.is_set() && is_metallb_off(pool) && pools_of(&cluster).is_some_and(is_told_here) {
        report
            .at(&switch, "The cluster uses MetalLB, but none of its pools runs it.")
            .choice("Run MetalLB on this pool", [switch.set(true)]);
    }
}

fn few_nodes(pool: &Field, report: &mut Report) {
    let Some(pools) = membership::cluster_of(pool).as_ref().and_then(pools_of) else { return };
    if pools.first_untainted.as_ref().or(pools.first.as_ref()) != Some(&pool.owner().name) {
        return;
    }
    let Some(total @ ..FEWEST_NODES) = pools.untainted_nodes else { return };
    let nodes = pool.field("config.replicas");
    let enough = size(pool)
        .filter(|_| pools.first_untainted.is_some())
        .map(|own| own + FEWEST_NODES - total);
    let message =
        format!("The cluster needs {FEWEST_NODES} nodes without taints. Its pools have {total}.");
    report.at(&nodes, message).fixes(enough.and_then(|count| fixes::set(&nodes, count.into())));
}

fn pool_region(pool: &Field, report: &mut Report) {
    let own = pool.key("location");
    for (cluster, _) in pool.key("vmwareCluster").targets() {
        if (cluster.owner().is(LOOKUP) || cluster.owner().is(VMWARE_CLUSTER))
            && let (Some(here), Some(there)) = (own.text(), cluster.key("location").text())
            && here != there
        {
            let message = format!("The cluster is in {there}, and its pools must be too.");
            report.at(&own, message).fixes(fixes::use_text(&own, there));
        }
    }
}

fn cluster_path(pool: &Field, report: &mut Report) {
    let link = pool.key("vmwareCluster");
    let message = "This is the cluster's whole path, and a pool needs its short name.";
    if let Some((_, name)) = link.text().and_then(|path| path.rsplit_once('/')) {
        report.at(&link, message).fixes(fixes::use_text(&link, name));
    }
    for (target, reference) in link.targets() {
        let (whole, short) = match target.owner() {
            owner if owner.is(LOOKUP) => ("name", "localName"),
            owner if owner.is(VMWARE_CLUSTER) => ("id", "name"),
            _ => continue,
        };
        let output = |name| Reference::to(&reference.root).then(name).to_string();
        // Anything more than the bare reference may already cut the name out of the path.
        if link.written().and_then(|written| written.as_str()) == Some(&output(whole)) {
            report
                .at(&link, format!("{message} Refer to {} instead.", output(short)))
                .repoint(&link, &Reference::to(&reference.root).then(short));
        }
    }
}

pub(crate) fn follow_up(before: &Field, after: &Field) -> Vec<Edit> {
    let mut edits = room_for_present_size(before, after);
    edits.extend(cluster_region(before, after));
    edits
}

/// The limits that choosing to autoscale writes start from the nodes that the pool has.
fn room_for_present_size(before: &Field, after: &Field) -> Vec<Edit> {
    let [least, most] =
        ["minReplicas", "maxReplicas"].map(|key| after.key("nodePoolAutoscaling").key(key));
    match (after.field("config.replicas").int(), least.int(), most.int()) {
        (Some(nodes @ 2..), Some(1), Some(seed @ 5))
            if before.key("nodePoolAutoscaling").is_absent() =>
        {
            vec![least.set(nodes), most.set(nodes.max(seed))]
        }
        _ => Vec::new(),
    }
}

/// A pool that joins a cluster is given that cluster's region, if it has none yet.
fn cluster_region(before: &Field, after: &Field) -> Vec<Edit> {
    let (link, location) = (after.key("vmwareCluster"), after.key("location"));
    if !location.is_absent() || link.written() == before.key("vmwareCluster").written() {
        return Vec::new();
    }
    let region = link.targets().first().and_then(|(target, reference)| match target.owner() {
        owner if owner.is(LOOKUP) => target.key("location").written().cloned(),
        owner if owner.is(VMWARE_CLUSTER) => {
            Some(Reference::to(&reference.root).then("location").to_string().into())
        }
        _ => None,
    });
    region.map(|region| location.set(region)).into_iter().collect()
}
