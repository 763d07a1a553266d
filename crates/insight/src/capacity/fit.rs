//! A workload at its largest, against the pools that it can land on.

use stackform_model::words;

use super::{MEASURES, Row, Size};
use crate::{
    clusters::{Cluster, Limit, Pool},
    figure::{Figure, Unit, counted, number, round_down, round_up},
    finding::{Finding, Reason, Reasons, Status},
};

/// A workload that runs on a cluster, with where its pods may go.
pub struct Placed {
    pub row: Row,
    /// The position of its cluster.
    pub cluster: Option<usize>,
    /// One for each pool of that cluster.
    pub scheduling: Vec<Scheduling>,
    pub is_on_every_node: bool,
    /// It selects a pool of the design by name, so no other node can take it.
    pub is_pinned: bool,
    /// Why no two of its pods share a node.
    pub apart: Option<Reason>,
    /// What was assumed, or not counted, in placing it.
    pub because: Reasons,
}

/// Whether pods may land on a pool. Unlike a `Truth`, a no has a reason too.
#[derive(Clone, PartialEq)]
pub enum Scheduling {
    Yes,
    No(Reason),
    Unknown(Reason),
}

/// What one node of a pool has left beside the pods that run on every node.
struct Free {
    size: Size,
    pods: Figure,
}

pub(super) fn findings(cluster: &Cluster, placed: &[&Placed]) -> Vec<Finding> {
    if cluster.pools.is_empty() {
        return Vec::new();
    }
    let (daemons, workloads): (Vec<&Placed>, Vec<&Placed>) =
        placed.iter().partition(|one| one.is_on_every_node);
    let pools = cluster.pools.iter().enumerate();
    let free: Vec<_> = pools.map(|(position, pool)| free_on(pool, position, &daemons)).collect();
    let mut found: Vec<_> = workloads.iter().map(|one| alone(cluster, &free, one)).collect();
    let mut reaches: Vec<Vec<bool>> = Vec::new();
    for reach in workloads.iter().map(|one| one.reach()) {
        if reach.contains(&true) && !reaches.contains(&reach) {
            reaches.push(reach);
        }
    }
    found.extend(reaches.iter().filter_map(|reach| together(cluster, &free, &workloads, reach)));
    found
}

impl Placed {
    /// For each pool, whether the pods may land there.
    fn reach(&self) -> Vec<bool> {
        self.scheduling.iter().map(|scheduling| !matches!(scheduling, Scheduling::No(_))).collect()
    }
}

pub(super) fn less(whole: Figure, part: Figure) -> Figure {
    whole.exact().zip(part.exact()).map(|(whole, part)| (whole - part).max(0.0)).into()
}

fn free_on(pool: &Pool, position: usize, daemons: &[&Placed]) -> Free {
    let mut free = Free { size: pool.allocatable, pods: pool.max_pods };
    for daemon in daemons {
        // One that may land here is counted, which errs on the safe side.
        if daemon.reach().get(position) == Some(&true) {
            free.size
                .iter_mut()
                .zip(daemon.row.each)
                .for_each(|(left, own)| *left = less(*left, own));
            free.pods = less(free.pods, Figure::exactly(1.0));
        }
    }
    free
}

/// How many whole pods go on one node, and what runs out first.
fn pods_per_node(free: &Free, workload: &Placed) -> (Figure, String) {
    let mut bounds = vec![(free.pods, "the node's limit on pods".to_owned())];
    bounds.extend(
        workload.apart.as_ref().map(|_| (Figure::exactly(1.0), "its pods keep apart".into())),
    );
    for (((name, unit), left), each) in MEASURES.into_iter().zip(free.size).zip(workload.row.each) {
        if each != Figure::ZERO {
            let count = left.exact().zip(each.exact()).map(|(left, each)| round_down(left / each));
            let cause =
                format!("{name}: {} free, {} for each pod", left.text(unit), each.text(unit));
            bounds.push((count.into(), cause));
        }
    }
    // None at all is an answer, whatever else is unknown.
    let rank = |count: &Figure| if count.is_exact { count.value } else { 0.5 };
    let tightest = bounds.into_iter().min_by(|a, b| rank(&a.0).total_cmp(&rank(&b.0)));
    tightest.unwrap_or((Figure::UNKNOWN, String::new()))
}

/// The nodes of each pool when the wanted ones grow, in order, as far as the cluster's limits let
/// them, and the others stay at their least.
fn grown(cluster: &Cluster, wanted: &[bool]) -> Vec<Figure> {
    let spare_of = |limit: &Limit| {
        let taken =
            cluster.pools.iter().map(|pool| pool.row.count.least * limit.taken_by_node(pool));
        less(limit.maximum, taken.sum())
    };
    let mut spares: Vec<_> = cluster.limits.iter().map(spare_of).collect();
    let grow = |(pool, is_wanted): (&Pool, &bool)| {
        let (least, mut most) = (pool.row.count.least, pool.row.count.most);
        if !is_wanted || least == most {
            return least;
        }
        for (limit, spare) in cluster.limits.iter().zip(&spares) {
            match (limit.taken_by_node(pool).exact(), spare.exact()) {
                (Some(0.0), _) => {}
                (Some(each), Some(spare)) => {
                    most.value = most.value.min(least.value + round_down(spare / each));
                }
                _ => most = Figure::at_least(least.value),
            }
        }
        for (limit, spare) in cluster.limits.iter().zip(&mut spares) {
            *spare = less(*spare, less(most, least) * limit.taken_by_node(pool));
        }
        most
    };
    cluster.pools.iter().zip(wanted).map(grow).collect()
}

fn alone(cluster: &Cluster, free: &[Free], workload: &Placed) -> Finding {
    let need = workload.row.count.most;
    let each: Vec<_> = free.iter().map(|free| pods_per_node(free, workload)).collect();
    let holds =
        |(may_land, (count, _)): (bool, &(Figure, String))| may_land && *count != Figure::ZERO;
    let wanted: Vec<_> = workload.reach().into_iter().zip(&each).map(holds).collect();
    let mut because = workload.row.because.clone().and(&workload.because);
    workload.apart.iter().for_each(|reason| because.add(reason.clone()));
    let (mut room, mut workings, mut hosts) = (Figure::ZERO, Vec::new(), Vec::new());
    let pools = cluster.pools.iter().zip(grown(cluster, &wanted));
    for (((pool, nodes), (count, cause)), scheduling) in pools.zip(each).zip(&workload.scheduling) {
        let name = &pool.row.name;
        if let Scheduling::No(reason) | Scheduling::Unknown(reason) = scheduling {
            because.add(reason.of(name));
        }
        let own = nodes * count;
        let step = match scheduling {
            Scheduling::No(_) => "ruled out".to_owned(),
            _ if count == Figure::ZERO => format!("no pod fits on a node ({cause})"),
            Scheduling::Unknown(_) => {
                room = room + Figure::UNKNOWN;
                "unknown whether the pods may land here".to_owned()
            }
            Scheduling::Yes => {
                room = room + own;
                hosts.push((name, count));
                let is_capped = nodes.value < pool.row.count.most.value;
                let cap = if is_capped { ", as the cluster's limits allow," } else { "" };
                let noun = if nodes == Figure::exactly(1.0) { "node" } else { "nodes" };
                let [nodes, count, own] = [nodes, count, own].map(|one| one.text(Unit::Count));
                format!("{nodes} {noun}{cap} × {count} on each = {own} ({cause})")
            }
        };
        if !matches!(scheduling, Scheduling::No(_)) {
            because = because.and(&pool.row.because.of(name));
        }
        workings.push(format!("{name}: {step}"));
    }
    workings.push(cluster.caveat.to_owned());

    let pods = need
        .exact()
        .map_or_else(|| format!("{} pods", need.text(Unit::Count)), |most| counted(most, "pod"));
    let places = room.text(Unit::Count);
    let mut status = Status::of(need, room);
    let mut text = match (status, hosts.as_slice()) {
        (Status::Good, [(pool, each)]) if each.value > 0.0 => {
            let nodes = counted(round_up(need.value / each.value), "node");
            format!(
                "Fits. At full scale it has {pods}, on {nodes} of {pool}. There is room for {places}."
            )
        }
        (Status::Good, _) => {
            format!("Fits. At full scale it has {pods}, and there is room for {places}.")
        }
        (Status::Bad, _) if room.value == 0.0 => "No pool can take a single pod.".to_owned(),
        (Status::Bad, _) => {
            let pending = number(need.value - room.value);
            format!(
                "At full scale it has {pods}, but there is room for {places}: {pending} would stay pending."
            )
        }
        _ => format!("Unknown. At full scale: {pods}. Room: {places}."),
    };
    if status == Status::Bad && !workload.is_pinned {
        soften(cluster, &mut status, &mut text, &mut because);
    }
    let title = format!("{} on {}", workload.row.name, cluster.name);
    Finding { workings, ..Finding::new(status, &title, text, because) }.comparing(need, room)
}

/// A shortage is not certain where there may be other nodes.
fn soften(cluster: &Cluster, status: &mut Status, text: &mut String, because: &mut Reasons) {
    if !cluster.other_nodes.0.is_empty() {
        *status = Status::Risky;
        text.push_str(" Whether other nodes make up for it is unknown.");
        because.0.extend(cluster.other_nodes.as_unknown().0);
    }
}

/// All the workloads that have only these pools, by the measure that is scarcest. Enough in
/// total does not mean that they fit, because each pod must fit on one node.
fn together(cluster: &Cluster, free: &[Free], all: &[&Placed], reach: &[bool]) -> Option<Finding> {
    let is_within = |one: &&&Placed| one.reach().iter().zip(reach).all(|(own, ours)| *ours || !own);
    let sharing: Vec<_> =
        all.iter().filter(is_within).filter(|one| one.reach().contains(&true)).collect();
    if sharing.len() < 2 {
        return None;
    }
    let nodes = grown(cluster, reach);
    let hosts =
        || cluster.pools.iter().zip(free.iter().zip(&nodes)).zip(reach).filter(|(_, is)| **is);
    let mut sums = Vec::new();
    for (position, (name, unit)) in MEASURES.into_iter().chain([("pods", Unit::Count)]).enumerate()
    {
        let each =
            |one: &Placed| one.row.each.get(position).copied().unwrap_or(Figure::exactly(1.0));
        let left = |free: &Free| free.size.get(position).copied().unwrap_or(free.pods);
        let need: Figure = sharing.iter().map(|one| one.row.count.most * each(one)).sum();
        let have: Figure = hosts().map(|((_, (free, nodes)), _)| *nodes * left(free)).sum();
        if need != Figure::ZERO {
            let sum = format!("{name}: {} asked of {}", need.text(unit), have.text(unit));
            sums.push((Status::of(need, have), need, have, sum));
        }
    }
    let share = |need: &Figure, have: &Figure| need.value / have.value.max(1e-9);
    let (mut status, need, have, sum) = (sums.iter().cloned())
        .min_by(|a, b| a.0.cmp(&b.0).then(share(&b.1, &b.2).total_cmp(&share(&a.1, &a.2))))?;
    let mut text = match status {
        Status::Bad => format!("They cannot all be at their largest at once ({sum})."),
        Status::Good => {
            format!("At their largest they ask for no more than there is. Tightest is {sum}.")
        }
        _ => format!("Unknown ({sum})."),
    };
    let mut because = Reasons::default();
    for row in sharing.iter().map(|one| &one.row).chain(hosts().map(|((pool, _), _)| &pool.row)) {
        let text = format!("{}: {}", row.name, row.count.text(Unit::Count));
        because.0.push(Reason::new(row.path.clone(), text));
        let unknown = row.because.of(&row.name).0.into_iter().filter(|reason| reason.is_unknown);
        because.0.extend(unknown.take(1));
    }
    if status == Status::Bad && sharing.iter().any(|one| !one.is_pinned) {
        soften(cluster, &mut status, &mut text, &mut because);
    }
    let pools = words::join_and(hosts().map(|((pool, _), _)| pool.row.name.as_str()));
    let title = format!("{} workloads together on {pools}", sharing.len());
    let workings = sums.into_iter().map(|(.., sum)| words::capitalised(&sum)).collect();
    Some(Finding { workings, ..Finding::new(status, &title, text, because) }.comparing(need, have))
}
