//! Where an update disrupts a resource, does nothing, or stops.
//!
//! What makes GKE recreate nodes is from its manual, "Manage cluster lifecycle changes to minimize
//! disruption". The rest is from the provider's update functions.

use stackform_insight::changes::{Action, Caveat, Transition};
use stackform_model::{program::Field, words};
use stackform_yaml::IndexSet;

use crate::{CLUSTER, NODE_POOL, VMWARE_POOL, gke};

/// `nodePoolNodeConfigUpdate` looks for these only at the top of a resource.
const MACHINE: &str = "nodeConfig.{machineType,diskSizeGb,diskType,bootDisk,storagePools}";
const OF_POOL: [&str; 3] = ["version", "nodeVersion", "networkConfig.networkPerformanceConfig"];
const OF_NODES: &str = "nodeConfig.{imageType,resourceLabels,gcfsConfig,gvnic,kubeletConfig,\
    linuxNodeConfig,confidentialNodes}";
const OF_EVERY_POOL: [&str; 6] = [
    "enableShieldedNodes",
    "enableIntranodeVisibility",
    "networkPolicy.enabled",
    "addonsConfig.dnsCacheConfig",
    "nodePoolDefaults.nodeConfigDefaults.gcfsConfig",
    "nodePoolAutoConfig.nodeKubeletConfig",
];

pub(crate) fn caveats(change: &Transition) -> Vec<Caveat> {
    let found = match change.new.owner() {
        _ if change.action == Action::Replace => vec![],
        owner if owner.is(CLUSTER) => of_cluster(change),
        owner if owner.is(NODE_POOL) => vec![own_nodes(change), left_zones(change)],
        owner if owner.is(VMWARE_POOL) => vec![another_cluster(change)],
        _ => vec![],
    };
    found.into_iter().flatten().collect()
}

fn of_cluster(change: &Transition) -> Vec<Option<Caveat>> {
    let shared = OF_EVERY_POOL.map(|path| change.new.field(path));
    let mut found = vec![
        control_plane_version(change),
        new_nodes(change, "the cluster's", &shared),
        left_zones(change),
    ];
    if gke::may_keep_default_pool(&change.old) {
        found.push(own_nodes(change));
    } else {
        found.push(absent_default_pool(change));
    }
    for pool in change.new.each("nodePools[]").iter().filter(|pool| change.changes(pool)) {
        found.push(new_nodes(change, "the pool's", &recreating(pool)));
        found.push(changed_labels(change, &pool.each(MACHINE)).map(|labels| {
            Caveat::Warning(format!(
                "The provider does not send {labels} for an inline pool, so its nodes stay as they \
                are. A pool that is a resource of its own can change."
            ))
        }));
    }
    found
}

fn recreating<'a>(pool: &Field<'a>) -> Vec<Field<'a>> {
    let mut settings = OF_POOL.map(|path| pool.field_if_declared(path)).to_vec();
    settings.extend(pool.each(OF_NODES));
    settings
}

fn own_nodes(change: &Transition) -> Option<Caveat> {
    new_nodes(change, "the pool's", &[change.new.each(MACHINE), recreating(&change.new)].concat())
}

fn changed_labels(change: &Transition, settings: &[Field]) -> Option<String> {
    let changed = settings.iter().filter(|setting| change.changes(setting));
    let labels: Vec<_> = changed.map(|setting| words::quoted(&setting.label())).collect();
    (!labels.is_empty()).then(|| words::join_and(labels))
}

fn new_nodes(change: &Transition, whose: &str, settings: &[Field]) -> Option<Caveat> {
    let labels = changed_labels(change, settings)?;
    Some(Caveat::Warning(format!(
        "GKE recreates {whose} nodes to change {labels}. Their pods are evicted, and what is on \
        their disks is lost."
    )))
}

/// The provider reads the version as a number, and only ever raises it.
fn control_plane_version(change: &Transition) -> Option<Caveat> {
    let field = change.new.key("minMasterVersion");
    let version = field.coerced_text().filter(|text| !text.is_empty() && change.changes(&field))?;
    let Some(after) = numbers(&version) else {
        let text = "Once a cluster exists, the provider takes only a number as its new version. \
            Give one, such as 1.34.";
        return Some(Caveat::Stops(text.to_owned(), None));
    };
    let before = numbers(&change.old.key("minMasterVersion").coerced_text()?)?;
    let text = "The control plane keeps its version. The provider never lowers it.";
    (after < before).then(|| Caveat::Note(text.to_owned()))
}

/// Those of `1.33.2-gke.100`, up to the dash.
fn numbers(version: &str) -> Option<Vec<u64>> {
    let release = version.trim_start_matches('v').split(['-', '+']).next()?;
    release.split('.').map(|part| part.parse().ok()).collect()
}

/// The provider sends a cluster's own node settings to the pool named `default-pool`.
fn absent_default_pool(change: &Transition) -> Option<Caveat> {
    let mut settings = change.new.each("{nodeVersion,nodeConfig}");
    settings.retain(Field::is_set);
    let labels = changed_labels(change, &settings)?;
    Some(Caveat::Warning(format!(
        "The provider applies {labels} to a pool named default-pool, and fails if there is none. \
        Change your own pools instead."
    )))
}

/// The discovery document, `UpdateNodePoolRequest.locations` and `ClusterUpdate.desiredLocations`.
fn left_zones(change: &Transition) -> Option<Caveat> {
    let zones = change.new.key("nodeLocations");
    if !change.changes(&zones) || zones.count()? == 0 {
        return None;
    }
    let kept: IndexSet<_> =
        zones.children().iter().map(Field::coerced_text).collect::<Option<_>>()?;
    let before = change.old.each("nodeLocations[]");
    let left: Vec<_> =
        before.iter().filter_map(Field::coerced_text).filter(|zone| !kept.contains(zone)).collect();
    let text = format!(
        "GKE removes the nodes in {}. A pod whose disk is there cannot start elsewhere.",
        words::join_and(left.iter().map(|zone| words::quoted(zone)))
    );
    (!left.is_empty()).then_some(Caveat::Warning(text))
}

/// The cluster is a part of the pool's URL, and yet does not replace the pool.
fn another_cluster(change: &Transition) -> Option<Caveat> {
    let text = "The provider does not move a pool. It looks for this one in the new cluster, and \
        fails if it is not there. Add a new pool instead.";
    change.changes(&change.new.key("vmwareCluster")).then(|| Caveat::Warning(text.to_owned()))
}
