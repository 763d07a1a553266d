//! The other places where one setting can be written.

use stackform_policy::equivalents::{EquivalentPath, around, replaced};

use super::CHOSEN;
use crate::{CLUSTER, NODE_POOL, gke};

/// A pool's setting, and its name among the defaults of node auto-provisioning.
const PROVISIONED: [(&str, &str); 12] = [
    ("nodeConfig.serviceAccount", "serviceAccount"),
    ("nodeConfig.oauthScopes", "oauthScopes"),
    ("nodeConfig.diskSizeGb", "diskSize"),
    ("nodeConfig.bootDisk.sizeGb", "diskSize"),
    ("nodeConfig.diskType", "diskType"),
    ("nodeConfig.bootDisk.diskType", "diskType"),
    ("nodeConfig.imageType", "imageType"),
    ("nodeConfig.bootDiskKmsKey", "bootDiskKmsKey"),
    ("nodeConfig.minCpuPlatform", "minCpuPlatform"),
    ("nodeConfig.shieldedInstanceConfig", "shieldedInstanceConfig"),
    ("management", "management"),
    ("upgradeSettings", "upgradeSettings"),
];

const PRIVATE_NODES: &str = "privateClusterConfig.enablePrivateNodes";

const PRIVATE_POOL: &str = "networkConfig.enablePrivateNodes";

pub(super) fn aliases() -> &'static [(&'static str, &'static str)] {
    &[
        ("nodeConfig.diskSizeGb", "nodeConfig.bootDisk.sizeGb"),
        ("nodeConfig.diskType", "nodeConfig.bootDisk.diskType"),
        ("nodeConfig.localSsdCount", "nodeConfig.ephemeralStorageConfig.localSsdCount"),
        ("nodeConfig.localSsdCount", "nodeConfig.ephemeralStorageLocalSsdConfig.localSsdCount"),
        ("nodeConfig.localSsdCount", "nodeConfig.localNvmeSsdBlockConfig.localSsdCount"),
        ("clusterIpv4Cidr", "ipAllocationPolicy.clusterIpv4CidrBlock"),
        ("enableTpu", "tpuConfig.enabled"),
    ]
}

pub(super) fn paths_in_other_types(token: &str, path: &str) -> Vec<(&'static str, EquivalentPath)> {
    match (token, path.strip_prefix("nodePools[*].")) {
        (NODE_POOL, _) => pools_of_cluster(path).map(|equivalent| (CLUSTER, equivalent)).collect(),
        (CLUSTER, Some(rest)) => {
            let chosen = chosen_by_gke(rest).map(|equivalent| (CLUSTER, equivalent));
            [(NODE_POOL, EquivalentPath::at(rest).separate())].into_iter().chain(chosen).collect()
        }
        (CLUSTER, None) if path == PRIVATE_NODES => {
            let own = EquivalentPath::at(PRIVATE_POOL).optional().separate();
            vec![(NODE_POOL, own), (CLUSTER, inline(PRIVATE_POOL).optional())]
        }
        (CLUSTER, None) if path.starts_with("nodeConfig") => {
            let equivalent_paths = [inline(path)].into_iter().chain(chosen_by_gke(path));
            equivalent_paths.map(|equivalent| (CLUSTER, equivalent)).collect()
        }
        _ => Vec::new(),
    }
}

pub(super) fn deciders() -> &'static [(&'static str, &'static str)] {
    &[
        ("ports", "protocol"),
        ("maxNodeCount", "totalMaxNodeCount"),
        ("totalMaxNodeCount", "maxNodeCount"),
        ("minNodeCount", "totalMinNodeCount"),
        ("totalMinNodeCount", "minNodeCount"),
        ("nodeCount", "autoscaling"),
        ("spot", "preemptible"),
        ("preemptible", "spot"),
        ("config.replicas", "nodePoolAutoscaling"),
    ]
}

fn inline(path: &str) -> EquivalentPath {
    let equivalent = EquivalentPath::at(format!("nodePools[*].{path}")).separate();
    equivalent.only_if(1, |pools| pools.count() != Some(0))
}

/// Where a cluster has a pool's setting: inline, in its default pool, and for those that GKE adds.
fn pools_of_cluster(path: &str) -> impl Iterator<Item = EquivalentPath> {
    let default_pool =
        || EquivalentPath::at(path).separate().only_if(0, gke::may_keep_default_pool);
    let mut equivalent_paths = vec![inline(path)];
    if around(path, "nodeConfig").is_some() {
        equivalent_paths.push(default_pool());
    } else if path.ends_with("odeCount") {
        equivalent_paths.push(EquivalentPath { is_virtual: true, ..default_pool().optional() });
    }
    for (own, name) in PROVISIONED {
        let provisioned = format!("clusterAutoscaling.autoProvisioningDefaults.{name}");
        let equivalent =
            replaced(path, own, &provisioned).map(|path| EquivalentPath::at(path).separate());
        equivalent_paths.extend(
            equivalent.map(|equivalent| {
                equivalent.only_if(1, |block| !gke::is_off(&block.key("enabled")))
            }),
        );
    }
    equivalent_paths.into_iter().chain(chosen_by_gke(path))
}

fn chosen_by_gke(path: &str) -> Option<EquivalentPath> {
    let key = path.strip_prefix("nodeConfig.").filter(|key| CHOSEN.contains(key))?;
    let equivalent = EquivalentPath::at(format!("clusterAutoscaling.{key}")).optional();
    let equivalent = equivalent.only_if(1, |block| !gke::is_off(&block.key("enabled")));
    Some(EquivalentPath { is_virtual: true, ..equivalent })
}
