//! How small and how big a design can get, and whether its pods fit on its nodes.

mod autoscaler;
mod fit;

use stackform_model::Design;
use stackform_yaml::Path;

use super::{
    clusters::{self, Cluster, Limit},
    figure::{Extent, Figure, Unit},
    finding::{Finding, Reasons, Status},
};
use crate::Platforms;

pub use self::autoscaler::{Autoscaler, Curve, Metric, Outcome};
pub use self::{
    autoscaler::{Gauge, Tolerance},
    fit::{Placed, Scheduling},
};

/// CPU in millicores, memory in MiB, and GPUs.
pub type Size = [Figure; 3];

/// The name and unit of each part of a size.
pub const MEASURES: [(&str, Unit); 3] =
    [("CPU", Unit::Millicores), ("memory", Unit::Mebibytes), ("GPUs", Unit::Count)];

pub const CPU: usize = 0;
pub const MEMORY: usize = 1;
pub const GPUS: usize = 2;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Capacity {
    pub groups: Vec<Group>,
    /// Pools against limits, and pods against pools. Gravest first.
    pub findings: Vec<Finding>,
    pub autoscalers: Vec<Autoscaler>,
}

/// Workloads that run in one place, or the pools of a cluster.
#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    pub title: String,
    /// What its rows count: `Replicas`, `Pods` or `Nodes`.
    pub counts: &'static str,
    pub rows: Vec<Row>,
}

/// A workload or a pool: how many there are of it, and what they take.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub name: String,
    pub path: Path,
    /// How the count comes about: `0 – 4 in each of 3 zones`.
    pub how: String,
    pub count: Extent,
    /// Of all of them together, in the order of `MEASURES`.
    pub totals: [Extent; 3],
    pub because: Reasons,
    /// The part of `because` that decides `count.most`. Only an address plan reads it.
    pub ceiling: Reasons,
    /// What one of them takes.
    pub each: Size,
}

/// What one platform runs.
#[derive(Default)]
pub struct Workloads {
    /// Those that need no nodes, each with the title of its group.
    pub hosted: Vec<(String, Row)>,
    /// Those that must fit on a cluster's nodes.
    pub placed: Vec<Placed>,
    pub autoscalers: Vec<Autoscaler>,
}

pub fn of(design: &Design, platforms: Platforms) -> Capacity {
    let program = design.program();
    let clusters = clusters::all(program, platforms);
    let mut capacity = Capacity::default();
    let mut placed = Vec::new();
    let mut titles = Vec::new();
    for views in platforms {
        let workloads = (views.workloads)(program, &clusters);
        for (title, row) in workloads.hosted {
            capacity.add(title, "Replicas", row);
        }
        for one in workloads.placed {
            titles.push(match one.cluster.and_then(|position| clusters.get(position)) {
                Some(cluster) => format!("Pods on {}", cluster.name),
                None => format!("{} pods", views.platform.label),
            });
            placed.push(one);
        }
        capacity.autoscalers.extend(workloads.autoscalers);
    }
    for (position, cluster) in clusters.iter().enumerate() {
        let pools = cluster.pools.iter().map(|pool| &pool.row);
        for row in pools.chain(&cluster.control_plane).chain(&provisioned(cluster)) {
            capacity.add(
                format!("Nodes of {} ({})", cluster.name, cluster.kind),
                "Nodes",
                row.clone(),
            );
        }
        capacity.findings.extend(unlisted_nodes(cluster));
        capacity.findings.extend(cluster.limits.iter().map(|limit| against_limit(cluster, limit)));
        let own: Vec<_> = placed.iter().filter(|one| one.cluster == Some(position)).collect();
        capacity.findings.extend(fit::findings(cluster, &own));
    }
    capacity.findings.extend(without_a_cluster(&placed, clusters.len()));
    for (title, one) in titles.into_iter().zip(placed) {
        capacity.add(title, "Pods", one.row);
    }
    capacity.findings.sort_by_cached_key(|finding| finding.status);
    capacity
}

impl Capacity {
    fn add(&mut self, title: String, counts: &'static str, row: Row) {
        match self.groups.iter_mut().rev().find(|group| group.title == title) {
            Some(group) => group.rows.push(row),
            None => self.groups.push(Group { title, counts, rows: vec![row] }),
        }
    }
}

impl Group {
    /// The count, and then each of `MEASURES`.
    pub fn total(&self) -> [Extent; 4] {
        self.rows.iter().fold([Extent::ZERO; 4], |[count, cpu, memory, gpus], row| {
            let [own_cpu, own_memory, own_gpus] = row.totals;
            [count + row.count, cpu + own_cpu, memory + own_memory, gpus + own_gpus]
        })
    }
}

impl Row {
    /// `count` things of the size `each`. The caller fills in `how` and `because`.
    pub fn new(name: String, path: Path, count: Extent, each: Size) -> Self {
        let totals = each.map(|one| count * Extent::fixed(one));
        let (how, because, ceiling) = Default::default();
        Self { name, path, how, count, totals, because, ceiling, each }
    }
}

fn against_limit(cluster: &Cluster, limit: &Limit) -> Finding {
    let unit = MEASURES.get(limit.measure).map_or(Unit::Count, |(_, unit)| *unit);
    let (mut taken, mut because, mut workings) = (Extent::ZERO, limit.because.clone(), Vec::new());
    for pool in &cluster.pools {
        let each = limit.taken_by_node(pool);
        if each != Figure::ZERO {
            let own = pool.row.count * Extent::fixed(each);
            taken = taken + own;
            because = because.and(&pool.row.because.of(&pool.row.name));
            let nodes = pool.row.count.text(Unit::Count);
            let sum = format!("{nodes} nodes × {} = {}", each.text(unit), own.text(unit));
            workings.push(format!("{}: {sum}", pool.row.name));
        }
    }
    let noun = match limit.measure {
        CPU => " cores",
        GPUS => " GPUs",
        _ => "",
    };
    let amount = |figure: Figure| figure.text(unit) + if figure.is_exact { noun } else { "" };
    let (most, maximum) = (amount(taken.most), limit.maximum.text(unit));
    let (status, text) = match Status::of(taken.most, limit.maximum) {
        _ if Status::of(taken.least, limit.maximum) == Status::Bad => (
            Status::Bad,
            format!(
                "At their smallest the pools take {}, over the limit of {maximum}. Nothing can scale up.",
                amount(taken.least)
            ),
        ),
        Status::Bad => (
            Status::Risky,
            format!(
                "At their largest the pools would take {most}, so the limit of {maximum} stops them first."
            ),
        ),
        Status::Good => {
            let left = Figure { value: limit.maximum.value - taken.most.value, ..limit.maximum };
            let left = if left == Figure::ZERO { "nothing".to_owned() } else { left.text(unit) };
            let text = format!(
                "At their largest the pools take {most}. The limit of {maximum} leaves {left} for the pools that {} adds.",
                cluster.kind
            );
            (Status::Good, text)
        }
        _ => (
            Status::Unknown,
            format!("Unknown. The pools at their largest: {most}. The limit: {maximum}."),
        ),
    };
    let title = format!("{} of {}", limit.title, cluster.name);
    Finding { workings, ..Finding::new(status, &title, text, because) }
        .comparing(taken.most, limit.maximum)
}

/// The pools that auto-provisioning may add, in what the listed ones leave of the limits.
fn provisioned(cluster: &Cluster) -> Option<Row> {
    let count = Extent { least: Figure::ZERO, most: Figure::UNKNOWN };
    let path = cluster.limits.first().and(cluster.other_nodes.0.first())?.path.clone();
    let mut row = Row::new(format!("Added by {}", cluster.kind), path, count, [Figure::ZERO; 3]);
    row.how = "what the limits leave beside the pools at their largest".into();
    row.because = cluster.other_nodes.as_unknown();
    for limit in &cluster.limits {
        let taken =
            cluster.pools.iter().map(|pool| pool.row.count.most * limit.taken_by_node(pool));
        if let Some(total) = row.totals.get_mut(limit.measure) {
            total.most = total.most + fit::less(limit.maximum, taken.sum());
        }
        row.because = row.because.and(&limit.because);
    }
    Some(row)
}

/// Says so where a cluster has no pool to list.
fn unlisted_nodes(cluster: &Cluster) -> Option<Finding> {
    let because = cluster.other_nodes.as_unknown();
    let text = format!("Unknown: {}.", cluster.why_no_pools);
    let title = format!("Nodes of {}", cluster.name);
    cluster.pools.is_empty().then(|| Finding::new(Status::Unknown, &title, text, because))
}

fn without_a_cluster(placed: &[Placed], clusters: usize) -> Option<Finding> {
    let names: Vec<_> =
        placed.iter().filter(|one| one.cluster.is_none()).map(|one| &one.row.name).collect();
    let text = match names.as_slice() {
        [] => return None,
        _ if clusters == 0 => {
            "Unknown: the design has no cluster or node pool to compare its pods with.".to_owned()
        }
        [first, rest @ ..] => {
            let others =
                if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
            format!(
                "Unknown for {first}{others}: the design has {clusters} clusters, and no provider or node selector refers to just one."
            )
        }
    };
    Some(Finding::new(Status::Unknown, "Room for the pods", text, Reasons::default()))
}
