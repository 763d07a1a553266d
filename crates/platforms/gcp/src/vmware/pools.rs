//! The machines of a VMware cluster.

use stackform_insight::{
    capacity::{Row, Size},
    clusters::Pool,
    figure::{Extent, Figure},
    finding::Reasons,
};
use stackform_model::program::Field;

use crate::clusters::{CONVENTIONS, read_scheduling, system};

pub(crate) const CAVEAT: &str = "Free is the whole VM, less the design's \
    DaemonSets. What the system keeps for itself is not counted, so the real room is smaller.";

/// Google Distributed Cloud for VMware manual, "Scalability".
const MAX_PODS: f64 = 110.0;

pub(crate) fn pool(inputs: &Field) -> Pool {
    let (config, autoscaling) = (inputs.key("config"), inputs.key("nodePoolAutoscaling"));
    let (mut because, mut ceiling) = (Reasons::default(), Reasons::default());
    let (count, how) = if autoscaling.is_absent() {
        (Extent::fixed(ceiling.count("Nodes", &config.key("replicas"), None)), "a fixed number")
    } else {
        let least = because.count("Minimum nodes", &autoscaling.key("minReplicas"), None);
        let most = ceiling.count("Maximum nodes", &autoscaling.key("maxReplicas"), None);
        (Extent { least, most }, "autoscaled")
    };
    let mut because = because.and(&ceiling);
    let size = size(&config.key("cpus"), &config.key("memoryMb"), &mut because);
    let row = Row::new(inputs.owner().name.to_string(), inputs.owner().path.clone(), count, size);
    let mut pool = Pool {
        row: Row { how: how.into(), because, ceiling, ..row },
        allocatable: size,
        max_pods: Figure::exactly(MAX_PODS),
        gpu_model: None,
        labels: vec![("kubernetes.io/os".into(), Some(system(&config.key("imageType"))))],
        taints: Vec::new(),
        unknown_labels: None,
        conventions: &CONVENTIONS,
    };
    read_scheduling(&config, &mut pool);
    pool
}

pub(crate) fn control_plane(cluster: &Field) -> Row {
    let (nodes, mut because) = (cluster.key("controlPlaneNode"), Reasons::default());
    let count = because.count("Control plane nodes", &nodes.key("replicas"), None);
    let ceiling = because.clone();
    let size = size(&nodes.key("cpus"), &nodes.key("memory"), &mut because);
    let row = Row::new("Control plane".into(), nodes.written_path(), Extent::fixed(count), size);
    let is_own = cluster.key("enableControlPlaneV2").bool() == Some(true);
    let how = if is_own { "takes no workloads" } else { "runs in the admin cluster" };
    Row { how: how.into(), because, ceiling, ..row }
}

fn size(cpus: &Field, megabytes: &Field, because: &mut Reasons) -> Size {
    let millicores = because.count("vCPUs", cpus, None) * Figure::exactly(1000.0);
    [millicores, because.count("Memory, in MB", megabytes, None), Figure::ZERO]
}
