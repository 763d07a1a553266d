//! The design's clusters with their pools, on GKE and on VMware.

use stackform_insight::clusters::{Cluster, Conventions, Pool, RuntimeClass, Taint};
use stackform_model::{
    known::unknown_reason,
    program::{Field, Program, Scope},
    words,
};

use super::{CLUSTER, NODE_POOL, VMWARE_CLUSTER, VMWARE_POOL, gke, membership, vmware};

pub(crate) const POOL_LABEL: &str = "cloud.google.com/gke-nodepool";
pub(crate) const GPU_TAINT: &str = "nvidia.com/gpu";
/// The key of a label, and of the taint on Arm nodes.
pub(crate) const ARCHITECTURE: &str = "kubernetes.io/arch";
/// GKE Sandbox.
pub(crate) const SANDBOX: RuntimeClass =
    RuntimeClass { name: "gvisor", key: "sandbox.gke.io/runtime" };

pub(crate) static CONVENTIONS: Conventions = Conventions {
    pool_label: POOL_LABEL,
    is_pool: |inputs| inputs.kind().is_some_and(|kind| kind.name().ends_with("NodePool")),
    label_domains: &["gke.io", "cloud.google.com"],
    gpu_taint: GPU_TAINT,
    selectable_taints: &[ARCHITECTURE],
    runtime_classes: &[SANDBOX],
};

/// Pools that name a cluster outside the design make one of their own.
pub(crate) fn clusters(program: &Program) -> Vec<Cluster> {
    let managed = || program.managed();
    let mut clusters = Vec::new();
    for declaration in managed().filter(|one| one.is(CLUSTER) || one.is(VMWARE_CLUSTER)) {
        let scope = Scope::new(program);
        let inputs = scope.inputs(declaration);
        let mut cluster = bare(declaration.name.to_string(), &inputs, declaration.path.clone());
        match declaration.is(CLUSTER) {
            true => gke::pools::describe(&inputs, &mut cluster),
            false => cluster.control_plane = Some(vmware::pools::control_plane(&inputs)),
        }
        clusters.push(cluster);
    }
    for declaration in managed().filter(|one| one.is(NODE_POOL) || one.is(VMWARE_POOL)) {
        let scope = Scope::new(program);
        let inputs = scope.inputs(declaration);
        let (name, path) = (declaration.name.to_string(), declaration.path.clone());
        let pool = match declaration.is(NODE_POOL) {
            true => gke::pools::pool(&inputs, name, path),
            false => vmware::pools::pool(&inputs),
        };
        let position = position_of(&inputs, &mut clusters);
        if let Some(cluster) = clusters.get_mut(position) {
            cluster.pools.push(pool);
        }
    }
    clusters
        .iter_mut()
        .filter(|one| one.kind == GKE)
        .for_each(|one| gke::pools::taint_gpus(&mut one.pools));
    clusters
}

const GKE: &str = "GKE";

fn bare(name: String, member: &Field, path: stackform_yaml::Path) -> Cluster {
    let is_gke = member.owner().is(CLUSTER) || member.owner().is(NODE_POOL);
    let (pools, limits, other_nodes, default_requests) = Default::default();
    let (kind, caveat) =
        if is_gke { (GKE, gke::pools::CAVEAT) } else { ("VMware", vmware::pools::CAVEAT) };
    Cluster {
        name,
        kind,
        path,
        pools,
        control_plane: None,
        limits,
        other_nodes,
        default_requests,
        why_no_pools: "the design has no node pool of this cluster",
        caveat,
    }
}

fn position_of(pool: &Field, clusters: &mut Vec<Cluster>) -> usize {
    let own = membership::cluster_of(pool);
    if let Some(position) =
        clusters.iter().position(|one| own.as_ref().is_some_and(|own| own.owner().path == one.path))
    {
        return position;
    }
    let (link, _) = membership::link(pool);
    let name = membership::name_in(&link)
        .or_else(|| Some(link.targets().first()?.0.owner().name.to_string()))
        .or_else(|| link.expression().map(words::plain));
    let mut outside =
        bare(name.unwrap_or_else(|| "no cluster".to_owned()), pool, link.written_path());
    let is_same = |one: &Cluster| {
        one.path.len() > 2 && (&one.name, one.kind) == (&outside.name, outside.kind)
    };
    clusters.iter().position(is_same).unwrap_or_else(|| {
        outside
            .other_nodes
            .note(&link, "Cluster: not in this design, so it may have other pools".into());
        clusters.push(outside);
        clusters.len() - 1
    })
}

/// Adds the labels and taints that a pool's nodes are given. Both platforms spell them alike.
pub(super) fn read_scheduling(nodes: &Field, pool: &mut Pool) {
    let (labels, taints) = (nodes.key("labels"), nodes.key("taints"));
    for list in [&labels, &taints] {
        if list.count().is_none() {
            mark_unknown_label(list, pool);
        }
    }
    for label in labels.children() {
        match label.key_text() {
            Some(key) => pool.labels.push((key, label.coerced_text())),
            None => mark_unknown_label(&label, pool),
        }
    }
    for taint in taints.children() {
        let [key, value, effect] = ["key", "value", "effect"].map(|key| taint.key(key));
        if let Some(part) = [&key, &value, &effect].into_iter().find(|part| part.is_unknown()) {
            mark_unknown_label(part, pool);
        }
        let effect = match effect.text() {
            Some("NO_SCHEDULE") => "NoSchedule",
            Some("NO_EXECUTE") => "NoExecute",
            _ => continue,
        };
        if let Some(key) = key.coerced_text().filter(|_| !value.is_unknown()) {
            pool.taints.push(Taint {
                key,
                value: value.coerced_text().unwrap_or_default(),
                effect,
            });
        }
    }
}

/// Records the first field that may hold a label or a taint that cannot be read.
pub(super) fn mark_unknown_label(field: &Field, pool: &mut Pool) {
    let text = "a label or taint is known only at deploy time";
    pool.unknown_labels.get_or_insert_with(|| unknown_reason(field, text));
}

/// The operating system of a node image, as its label has it.
pub(super) fn system(image: &Field) -> String {
    let is_windows = image.text().is_some_and(|image| image.to_lowercase().starts_with("windows"));
    if is_windows { "windows" } else { "linux" }.to_owned()
}
