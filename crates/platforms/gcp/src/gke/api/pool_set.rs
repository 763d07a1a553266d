//! A cluster's pools taken together: their names, the default pool, and a pool for GKE's own pods.

use stackform_check::rules::{Report, Rule, fixes};
use stackform_model::{
    Fix, Severity, casing,
    program::{Field, Index, Reference},
    words,
};
use stackform_yaml::IndexSet;

use super::{
    is_blank, is_on, is_standard, may_be_ignored, node_features::is_windows, nonempty_text,
    starts_with_default_pool,
};
use crate::{
    CLUSTER, NODE_POOL,
    gke::{WITH_POOLS, is_created, is_given, is_off, may_keep_default_pool, pools_in},
    membership,
};

pub(crate) const RULES: &[Rule] = &[
    Rule {
        code: "gke/name-taken",
        severity: Severity::Error,
        applies_to: WITH_POOLS,
        explanation: "A cluster has one pool of each name, and a project has one cluster of each \
            name in a location. GKE refuses the second. Sources: GKE's discovery document, and \
            GoogleCloudPlatform/cluster-toolkit#3127.",
        failing: "resources.other:\n  type: gcp:container:NodePool\n  properties: {name: general, cluster: main, location: us-central1}",
        passing: "resources.other:\n  type: gcp:container:NodePool\n  properties: {name: batch, cluster: main, location: us-central1}",
        check: name_taken,
    },
    Rule {
        code: "gke/name-prefix",
        severity: Severity::Error,
        applies_to: &[NODE_POOL],
        explanation: "Pulumi names a pool that has no name, and the provider then refuses that \
            name beside the prefix. It does so only when it creates the pool, after a preview has \
            passed. Source: expandNodePool in the provider.",
        failing: "{name: null, namePrefix: general-}",
        passing: "name: null",
        check: |pool, report| {
            let (name, prefix) = (pool.key("name"), pool.key("namePrefix"));
            if name.is_absent() && prefix.is_set() && !is_blank(&prefix) && is_created(pool) {
                let message = "Pulumi gives this pool a name of its own, which cannot stand \
                    beside a prefix. Remove the prefix: Pulumi's name has a unique ending too.";
                let key = pool.owner().logical_name();
                // A key that is no valid name would only lead to the next refusal.
                let can_be_named = casing::slug(key) == key;
                let removal = fixes::remove_named(&prefix).filter(|_| can_be_named);
                report.at(&prefix, message).fixes(removal);
            }
        },
    },
    Rule {
        code: "gke/remove-default-inline",
        severity: Severity::Error,
        applies_to: &[CLUSTER],
        explanation: "Inline pools replace the default pool, so removing that fails after the \
            cluster is built. If an inline pool is named default-pool, it is deleted, and each \
            refreshed deployment replaces the cluster: that is a warning. Sources: \
            terraform-provider-google#2184 and #3409.",
        failing: "{initialNodeCount: null, removeDefaultNodePool: true, nodePools: [{name: general}]}",
        passing: "{initialNodeCount: null, nodePools: [{name: general}]}",
        check: remove_default_inline,
    },
    Rule {
        code: "gke/removed-pool-settings",
        severity: Severity::Warning,
        applies_to: &[CLUSTER],
        explanation: "Once the default pool is removed, GKE reports another pool's settings in \
            its place. After a refresh they differ from the design, which can replace the cluster. \
            Sources: GKE's discovery document, and terraform-provider-google#17511.",
        failing: "{removeDefaultNodePool: true, nodeConfig.spot: true}",
        passing: "removeDefaultNodePool: true",
        check: removed_pool_settings,
    },
    Rule {
        code: "gke/system-pool",
        severity: Severity::Warning,
        applies_to: WITH_POOLS,
        explanation: "GKE's own pods need a Linux pool without a sandbox, which must be there \
            before a Windows or sandboxed pool. Sources: the GKE manual, \"GKE Sandbox\", and \
            terraform-google-kubernetes-engine#858.",
        failing: "nodeConfig.imageType: WINDOWS_LTSC_CONTAINERD\nresources.main:\n  type: gcp:container:Cluster\n  properties: {name: main, location: us-central1, initialNodeCount: 1, removeDefaultNodePool: true}",
        passing: "nodeConfig.imageType: WINDOWS_LTSC_CONTAINERD\nresources.main:\n  type: gcp:container:Cluster\n  properties: {name: main, location: us-central1, initialNodeCount: 1}",
        check: system_pool,
    },
];

const DEFAULT_POOL: &str = "default-pool";

/// By where a cluster or a pool is, and its name there.
static NAMED: Index =
    Index { types: WITH_POOLS, keys: |inputs| identity(inputs).into_iter().collect() };

/// The pools that may run GKE's own pods, by their cluster.
static SYSTEM_POOLS: Index = Index {
    types: &[NODE_POOL],
    keys: |pool| {
        let cluster = membership::cluster_of(pool).filter(|_| !is_special(pool));
        cluster.iter().map(reference).collect()
    },
};

fn reference(cluster: &Field) -> String {
    Reference::to(&cluster.owner().name).to_string()
}

/// Equal for two resources that are certainly one thing to GKE.
fn identity(inputs: &Field) -> Option<String> {
    let name = nonempty_text(&inputs.key("name"))?;
    let is_pool = inputs.owner().is(NODE_POOL);
    if is_pool && let Some(cluster) = membership::cluster_of(inputs) {
        return Some(format!("{}/{name}", reference(&cluster)));
    }
    let spelled = |key| {
        let field = inputs.field_if_declared(key);
        let written = || field.expression().map(|value| value.to_flow());
        field.coerced_text().or_else(written).or_else(|| field.is_absent().then(String::new))
    };
    let (project, location) = (spelled("project")?, spelled("location")?);
    let cluster = if is_pool { format!("{}/", spelled("cluster")?) } else { String::new() };
    Some(format!("{} {project}/{location}/{cluster}{name}", inputs.provider_name()))
}

fn name_taken(inputs: &Field, report: &mut Report) {
    let name = inputs.key("name");
    let other = identity(inputs).and_then(|key| inputs.scope().lookup_other(&NAMED, &key, inputs));
    if let Some(other) = other {
        let other = words::quoted(&other.owner().name);
        report.at(&name, format!("{other} has the same name in the same place. Rename one."));
    }
    if inputs.owner().is(CLUSTER) {
        let mut seen = IndexSet::default();
        for name in inputs.each("nodePools[].name") {
            if nonempty_text(&name).is_some_and(|text| !seen.insert(text)) {
                report.at(&name, "An earlier pool has this name. Give each pool its own.");
            }
        }
        return;
    }
    // An import may adopt a pool that the cluster created.
    let cluster = membership::cluster_of(inputs).filter(|_| is_created(inputs));
    let (Some(cluster), Some(own)) = (cluster, nonempty_text(&name)) else { return };
    let keeps_default_pool = starts_with_default_pool(&cluster)
        && is_off(&cluster.key("removeDefaultNodePool"))
        && is_created(&cluster);
    if own == DEFAULT_POOL && keeps_default_pool {
        let message = "The cluster's default pool has this name. Choose another, or remove the \
            default pool.";
        report.at(&name, message);
    } else if cluster.each("nodePools[].name").iter().any(|inline| inline.text() == Some(&own)) {
        report.at(&name, "An inline pool of the cluster has this name. Rename one.");
    }
}

fn remove_default_inline(cluster: &Field, report: &mut Report) {
    let removal = cluster.key("removeDefaultNodePool");
    let pools = cluster.each("nodePools[]");
    if !is_on(&removal) || pools.is_empty() || !is_created(cluster) {
        return;
    }
    let has_other_name = |pool: &Field| {
        let name = pool.key("name");
        is_blank(&name) || name.text().is_some_and(|name| name != DEFAULT_POOL)
    };
    let finding = if pools.iter().all(has_other_name) {
        let message = "With inline pools there is no default pool, so removing it fails. Remove \
            this setting.";
        report.at(&removal, message)
    } else {
        let message = "This deletes the inline pool named default-pool, and a refreshed \
            deployment then replaces the cluster to bring it back. Keep one or the other.";
        report.at(&removal, message).at_most(Severity::Warning)
    };
    finding.fixes(fixes::remove(&removal));
}

fn removed_pool_settings(cluster: &Field, report: &mut Report) {
    let nodes = cluster.key("nodeConfig");
    if !is_on(&cluster.key("removeDefaultNodePool"))
        || !starts_with_default_pool(cluster)
        || !nodes.is_set()
        || may_be_ignored(&nodes)
    {
        return;
    }
    let message = "The default pool is removed, so after a refresh these settings differ from \
        what GKE reports, and can replace the cluster. Ignore changes to them.";
    let ignored = cluster.scope().whole(cluster.owner()).field("options.ignoreChanges");
    let ignore = || Fix::choice("Ignore changes to them", [ignored.append("nodeConfig")]);
    report.at(&nodes, message).fixes(ignored.is_editable().then(ignore));
}

/// GKE's own pods certainly cannot run on it.
fn is_special(pool: &Field) -> bool {
    let nodes = pool.key("nodeConfig");
    is_windows(&nodes) || is_given(&nodes.key("sandboxConfig"))
}

fn system_pool(inputs: &Field, report: &mut Report) {
    let Some(pool) = pools_in(inputs).into_iter().find(is_special) else { return };
    let Some(cluster) = membership::cluster_of(inputs) else { return };
    let inline = cluster.key("nodePools");
    if !is_standard(&cluster)
        || !is_created(&cluster)
        || inline.is_unknown()
        || may_keep_default_pool(&cluster)
        || !inline.children().iter().all(is_special)
    {
        return;
    }
    let nodes = pool.key("nodeConfig");
    let others = inputs.scope().lookup_first(&SYSTEM_POOLS, &reference(&cluster), 1);
    let Some(other) = others.first().filter(|_| inputs.owner().is(NODE_POOL)) else {
        let message = "GKE needs a Linux pool without a sandbox for its own pods, and this \
            cluster has none. Add one.";
        report.at(&nodes, message);
        return;
    };
    let order = inputs.scope().whole(inputs.owner()).field("options.dependsOn");
    if order.is_absent() {
        let name = words::quoted(&other.owner().name);
        let message = format!(
            "GKE can refuse this pool until a Linux pool without a sandbox is ready. Make it \
            depend on {name}."
        );
        report
            .at(&nodes, message)
            .choice(format!("Wait for {name}"), [order.append(reference(other))]);
    }
}
