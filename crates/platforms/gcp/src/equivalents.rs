//! Google Cloud's other ways to say what a policy limits.

use stackform_check::policy::equivalents::{
    EquivalentPath, Equivalents, Meaning, StandIn, around, keys_of, replaced, seconds,
};
use stackform_model::{catalog::Hint, network::Protocol, program::Field, words};
use stackform_yaml::Value;

use super::{CLUSTER, DEFAULT_MACHINE, FIREWALL, NODE_POOL, VMWARE_POOL, firewall, gke};

pub(super) struct GoogleCloud;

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

/// The settings of a node that auto-provisioning chooses to fit the pods, with no default to hold it.
const CHOSEN: [&str; 3] = ["machineType", "spot", "preemptible"];

const PRIVATE_NODES: &str = "privateClusterConfig.enablePrivateNodes";
const PRIVATE_POOL: &str = "networkConfig.enablePrivateNodes";

impl Equivalents for GoogleCloud {
    fn meaning(&self, names: &str, _: &Hint) -> Meaning {
        let allows = !names.starts_with("denies");
        match names.rsplit('.').next().unwrap_or_default() {
            "ports" => Meaning::Ports { allows },
            "protocol" => Meaning::Protocols { allows },
            "sourceRanges" | "destinationRanges" | "cidrBlock" => Meaning::Addresses { allows },
            "network" | "subnetwork" | "oauthScopes" => Meaning::Name(has_same_last_part),
            "location" | "nodeLocations" | "autoProvisioningLocations" => {
                Meaning::Name(|zone, region| gke::capacity::region_of(zone) == region)
            }
            name if name.ends_with("Duration") || name.ends_with("Interval") => {
                Meaning::Amount(seconds)
            }
            _ => Meaning::Plain,
        }
    }

    fn aliases(&self) -> &'static [(&'static str, &'static str)] {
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

    fn paths_in_other_types(&self, token: &str, path: &str) -> Vec<(&'static str, EquivalentPath)> {
        match (token, path.strip_prefix("nodePools[*].")) {
            (NODE_POOL, _) => {
                pools_of_cluster(path).map(|equivalent| (CLUSTER, equivalent)).collect()
            }
            (CLUSTER, Some(rest)) => {
                let chosen = chosen_by_gke(rest).map(|equivalent| (CLUSTER, equivalent));
                [(NODE_POOL, EquivalentPath::at(rest).separate())]
                    .into_iter()
                    .chain(chosen)
                    .collect()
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

    fn deciders(&self) -> &'static [(&'static str, &'static str)] {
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

    fn stand_ins<'a>(&self, field: &Field<'a>) -> Option<Vec<StandIn<'a>>> {
        match field.kind()?.short.as_str() {
            VMWARE_POOL => vmware_size(field),
            CLUSTER | NODE_POOL => match (provisioning(field), other_spot(field)) {
                (Some(switch), _) => Some(vec![StandIn::Chosen(switch)]),
                (_, Some(other)) => Some(vec![StandIn::copy(&other, field)]),
                _ => gke::sizing::stand_ins(field),
            },
            _ => None,
        }
    }

    fn implied(&self, field: &Field) -> Option<Value> {
        match keys_of(field)[..] {
            [.., key] if field.owner().is(FIREWALL) => implied_in_firewall(field, key),
            [.., "nodeConfig", "machineType"] => Some(DEFAULT_MACHINE.into()),
            [.., "nodeConfig", "serviceAccount"] => Some("default".into()),
            [.., "nodeConfig", "guestAccelerators"] => built_in_gpus(field),
            ["masterAuthorizedNetworksConfig", "cidrBlocks"] if field.parent().is_absent() => {
                Some(Value::list([Value::map([("cidrBlock", "0.0.0.0/0")])]))
            }
            _ => None,
        }
    }

    fn only_denies(&self, inputs: &Field, path: &str) -> bool {
        let has_denies = inputs.key("denies").count().is_some_and(|count| count > 0);
        inputs.owner().is(FIREWALL)
            && path.trim_end_matches("[*]").ends_with("Ranges")
            && has_denies
            && inputs.key("allows").count() == Some(0)
    }

    fn sum_key(&self, rule: &Field) -> Option<String> {
        if !rule.owner().is(FIREWALL) || rule.key("disabled").bool() == Some(true) {
            return None;
        }
        let is_egress = firewall::is_ingress(rule).is_false();
        Some(format!("{} {is_egress}", network_name(&rule.key("network"))))
    }

    fn brought_by<'a>(&self, field: &Field<'a>) -> Option<Field<'a>> {
        match keys_of(field)[..] {
            [.., "nodeConfig", "guestAccelerators"] => {
                built_in_gpus(field).map(|_| field.parent().key("machineType"))
            }
            [.., "nodeConfig", "spot"] => other_spot(field),
            ["clusterAutoscaling", "spot"] => provisioning(field),
            _ => None,
        }
    }

    fn has_side_effect(&self, field: &Field) -> bool {
        let opens_block = field.parent().is_absent();
        match keys_of(field)[..] {
            // Each of these blocks switches something on just by being there.
            [.., "autoscaling", "maxNodeCount" | "totalMaxNodeCount"]
            | ["nodePoolAutoscaling", "maxReplicas"]
            | ["masterAuthorizedNetworksConfig", "cidrBlocks"] => false,
            [.., "autoscaling" | "nodePoolAutoscaling" | "masterAuthorizedNetworksConfig", _] => {
                opens_block
            }
            // The rule has its sources already, and these would add to them.
            ["sourceRanges" | "sourceTags" | "sourceServiceAccounts"] => {
                let rule = field.inputs();
                !firewall::has_no_source(&rule) || firewall::is_ingress(&rule).is_false()
            }
            _ => false,
        }
    }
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

/// The switch of auto-provisioning, for the place of one of its choices.
fn provisioning<'a>(field: &Field<'a>) -> Option<Field<'a>> {
    let ["clusterAutoscaling", key] = keys_of(field)[..] else { return None };
    CHOSEN.contains(&key).then(|| field.parent().key("enabled"))
}

/// Either of `spot` and `preemptible` gives nodes that Google can reclaim. For one that is off,
/// the other, unless that is off too.
fn other_spot<'a>(field: &Field<'a>) -> Option<Field<'a>> {
    let other = match keys_of(field)[..] {
        [.., "nodeConfig", "spot"] => field.parent().key("preemptible"),
        [.., "nodeConfig", "preemptible"] => field.parent().key("spot"),
        _ => return None,
    };
    (gke::is_off(field) && !gke::is_off(&other)).then_some(other)
}

/// The same for a network's name, its link and a reference to it.
fn network_name(network: &Field) -> String {
    let target = network.targets().into_iter().next().map(|(inputs, _)| inputs);
    let name = target.as_ref().map_or_else(|| network.clone(), |target| target.key("name"));
    match (name.text(), target) {
        (Some(text), _) => text.rsplit('/').next().unwrap_or(text).to_owned(),
        (None, Some(target)) => format!("${}", target.owner().name),
        (None, None) => network.expression().map(words::plain).unwrap_or_default(),
    }
}

/// A name, a path and a URL end alike.
fn has_same_last_part(name: &str, refused: &str) -> bool {
    name.rsplit('/').next() == refused.rsplit('/').next()
}

fn vmware_size<'a>(field: &Field<'a>) -> Option<Vec<StandIn<'a>>> {
    let (fixed, scaling) = (field.field("/config.replicas"), field.field("/nodePoolAutoscaling"));
    let copy = |source: &Field<'a>| StandIn::copy(source, field);
    match (&keys_of(field)[..], scaling.is_absent()) {
        (["nodePoolAutoscaling", _], true) => Some(vec![copy(&fixed)]),
        (["nodePoolAutoscaling", "maxReplicas"], false) => {
            Some(vec![copy(&fixed).at_start(), StandIn::Itself])
        }
        (["config", "replicas"], false) => {
            let mut sizes = scaling.each("{minReplicas,maxReplicas}");
            sizes.extend(fixed.is_set().then_some(fixed));
            Some(sizes.iter().map(copy).collect())
        }
        _ => None,
    }
}

fn built_in_gpus(list: &Field) -> Option<Value> {
    let machine = gke::machine_sizes::find(list.parent().key("machineType").text()?)?;
    let (model, count) = machine.built_in_gpus();
    let gpus = [
        ("type", Value::from(model.unwrap_or("unknown"))),
        ("count", count.map_or_else(|| "unknown".into(), Value::from)),
    ];
    (count != Some(0.0)).then(|| Value::list([Value::map(gpus)]))
}

fn implied_in_firewall(field: &Field, key: &str) -> Option<Value> {
    let rule = field.inputs();
    let is_ingress = firewall::is_ingress(&rule);
    let (is_open, everything) = match key {
        "sourceRanges" => {
            let others = ["sourceTags", "sourceServiceAccounts"].map(|key| rule.key(key).count());
            let has_no_other = others.iter().all(|count| count.is_none_or(|count| count == 0));
            (!is_ingress.is_false() && has_no_other, "0.0.0.0/0")
        }
        "destinationRanges" => (!is_ingress.is_true(), "0.0.0.0/0"),
        "ports" => {
            let protocol = field.parent().key("protocol").coerced_text();
            let protocol = protocol.as_deref().and_then(Protocol::parse);
            (protocol.is_none_or(Protocol::has_ports), "0-65535")
        }
        _ => return None,
    };
    is_open.then(|| Value::list([everything]))
}
