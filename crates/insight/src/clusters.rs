//! A cluster's node pools, as the scheduler sees them, and which cluster an object is deployed to.

use stackform_model::program::{Declaration, Program};
use stackform_yaml::Path;

use super::{
    capacity::{Row, Size},
    figure::Figure,
    finding::{Reason, Reasons},
};
use crate::Platforms;

/// The node label whose value is the name of its pool.
pub const POOL_LABEL: &str = "cloud.google.com/gke-nodepool";
/// The resource that a pod asks for, and the key of the taint on the nodes that have it.
pub const GPU: &str = "nvidia.com/gpu";
/// The key of the label and the taint on GKE Sandbox's nodes. Its runtime class selects the one and
/// tolerates the other.
pub const SANDBOX: &str = "sandbox.gke.io/runtime";
pub const GVISOR: &str = "gvisor";

pub struct Cluster {
    pub name: String,
    pub kind: &'static str,
    /// Of its declaration, or of the field that names a cluster outside the design.
    pub path: Path,
    pub pools: Vec<Pool>,
    /// Machines that belong to it and take no workloads.
    pub control_plane: Option<Row>,
    pub limits: Vec<Limit>,
    /// Why it may have other nodes than those of `pools`.
    pub other_nodes: Reasons,
    /// Why it gives a request to a container that has none, as Autopilot does.
    pub default_requests: Option<Reason>,
    /// How `Pool::allocatable` falls short of the truth.
    pub caveat: &'static str,
}

pub struct Pool {
    pub row: Row,
    /// What one node has for pods.
    pub allocatable: Size,
    pub max_pods: Figure,
    pub gpu_model: Option<String>,
    /// `None` for a value that is known only at deploy time. One of the platform's own that is
    /// empty is certainly not there.
    pub labels: Vec<(String, Option<String>)>,
    /// Only those that keep pods away.
    pub taints: Vec<Taint>,
    /// Whether a label or a taint could not be read.
    pub has_unknown_labels: bool,
}

pub struct Taint {
    pub key: String,
    pub value: String,
    /// As Kubernetes spells it.
    pub effect: &'static str,
}

/// A ceiling on all pools together, in the units of `Size`.
pub struct Limit {
    pub title: String,
    pub measure: usize,
    /// Counts only this model's GPUs.
    pub gpu_model: Option<String>,
    pub maximum: Figure,
    pub because: Reasons,
}

impl Limit {
    pub(crate) fn taken_by_node(&self, pool: &Pool) -> Figure {
        let each = pool.row.each.get(self.measure).copied().unwrap_or(Figure::ZERO);
        match (&self.gpu_model, &pool.gpu_model) {
            (Some(counted), Some(own)) if counted != own => Figure::ZERO,
            (Some(_), None) => each * Figure::UNKNOWN,
            _ => each,
        }
    }
}

/// The declarations followed from one object, which bounds the work on a design of thousands.
const MAX_FOLLOWED: usize = 64;

/// The position of the cluster that an object's references lead to, as its provider's do. Failing
/// that, the design's only cluster is assumed, and the flag is false.
pub fn cluster_of(
    object: &Declaration,
    program: &Program,
    clusters: &[Cluster],
) -> Option<(usize, bool)> {
    let (mut reached, mut homes) = (vec![object], Vec::new());
    for position in 0..MAX_FOLLOWED {
        let Some(one) = reached.get(position).copied() else { break };
        let holds = |cluster: &Cluster| {
            cluster.path == one.path || cluster.pools.iter().any(|pool| pool.row.path == one.path)
        };
        if let Some(home) = clusters.iter().position(holds) {
            homes.extend((!homes.contains(&home)).then_some(home));
            continue;
        }
        for next in one.mentions.iter().filter_map(|mention| program.named(&mention.reference.root))
        {
            if reached.len() < MAX_FOLLOWED && reached.iter().all(|known| known.path != next.path) {
                reached.push(next);
            }
        }
    }
    match homes.as_slice() {
        [home] => Some((*home, true)),
        _ => (clusters.len() == 1).then_some((0, false)),
    }
}

pub fn all(program: &Program, platforms: Platforms) -> Vec<Cluster> {
    platforms.iter().flat_map(|views| (views.clusters)(program)).collect()
}
