//! How many pods a workload runs, and what each asks of a node.

mod autoscaler;
mod overrides;
mod scheduling;
mod service;

use stackform_insight::{
    capacity::{Autoscaler, Placed, Row, Scheduling, Size, Workloads},
    clusters::{self, Cluster, Pool},
    figure::{Extent, Figure},
    finding::{Reason, Reasons},
};
use stackform_model::program::{Field, Program, Scope};

use self::overrides::Override;
use crate::{
    quantity,
    read::{Container, Controller, Pod, Workload},
};

pub(crate) use self::overrides::overrides;
pub use self::{autoscaler::autoscaler, service::service};

pub(crate) const GPU: &str = "nvidia.com/gpu";

/// Gives a quantity in the unit that a view counts it in.
type InUnit = fn(quantity::Quantity) -> f64;

/// The resource of each part of a size.
const RESOURCES: [(&str, InUnit); 3] = [
    ("cpu", |amount| amount.cpu().millicores()),
    ("memory", |amount| amount.bytes().mebibytes()),
    (GPU, quantity::Quantity::number),
];

pub fn workloads(program: &Program, clusters: &[Cluster]) -> Workloads {
    let mut workloads = Workloads::default();
    for resource in program.managed() {
        workloads.autoscalers.extend(autoscaler(&Scope::new(program).inputs(resource)));
    }
    let overrides = overrides(program);
    for resource in program.managed() {
        let scope = Scope::new(program);
        let inputs = scope.inputs(resource);
        workloads.placed.extend(placed(&inputs, &workloads.autoscalers, &overrides, clusters));
    }
    workloads
}

fn placed(
    inputs: &Field,
    autoscalers: &[Autoscaler],
    overrides: &[Override],
    clusters: &[Cluster],
) -> Option<Placed> {
    let workload = Workload::of(inputs)?;
    let controller = workload.controller();
    let (owner, pod) = (inputs.owner(), workload.pod());
    let (mut because, mut sizing, mut placing) = Default::default();
    let found = clusters::cluster_of(owner, inputs.scope().program(), clusters);
    let cluster = found.and_then(|(position, _)| clusters.get(position));
    let [counter, defaults] = overrides::on(inputs, overrides);
    let defaults = defaults.or_else(|| cluster?.default_requests.clone());
    let each: Size = RESOURCES.map(|resource| {
        let defaults = defaults.as_ref().filter(|_| resource.0 != GPU);
        pod_request(&pod, resource, defaults, &mut sizing)
    });

    let pools = cluster.map_or(&[][..], |cluster| &cluster.pools);
    let wants_gpus = each.last() != Some(&Figure::ZERO);
    let scheduling: Vec<_> =
        pools.iter().map(|pool| scheduling::on(pool, &pod, wants_gpus)).collect();
    scheduling::note_what_is_left_out(&pod, &mut placing);
    if let Some((_, false)) = found {
        let provider = inputs.scope().whole(owner).field("options.provider");
        Reasons::note(&mut placing, &provider, "Cluster: the design's only one (assumed)".into());
    }

    let scaler = autoscalers.iter().find(|one| one.target.as_ref() == Some(&owner.path));
    let (count, how) = match (controller, scaler) {
        (_, Some(scaler)) => {
            because = scaler.bounds.of(&scaler.name);
            (scaler.replicas, format!("scaled by {}", scaler.name))
        }
        _ if counter.is_some() => {
            because = Reasons(Vec::from_iter(counter));
            (Extent::fixed(Figure::UNKNOWN), "set by another object".into())
        }
        (Controller::EveryNode, _) => (
            nodes(inputs, cluster, &scheduling, &mut because),
            "one on each node that it may land on".into(),
        ),
        _ => own_count(&workload, &mut because),
    };
    let how = match each.map(|part| part == Figure::ZERO) {
        [true, true, _] => how + "; no CPU or memory request",
        [true, ..] => how + "; no CPU request",
        [_, true, _] => how + "; no memory request",
        _ => how,
    };
    let row = Row::new(owner.name.to_string(), owner.path.clone(), count, each);
    let selects_by_name =
        |pool: &Pool| pod.key("nodeSelector").key(pool.conventions.pool_label).is_set();
    Some(Placed {
        row: Row { how, because: because.and(&sizing), ..row },
        cluster: found.map(|(position, _)| position),
        is_on_every_node: controller == Controller::EveryNode,
        is_pinned: pools.iter().any(selects_by_name) && scheduling.contains(&Scheduling::Yes),
        scheduling,
        apart: scheduling::apart(&pod),
        because: placing,
    })
}

fn own_count(workload: &Workload<Field>, because: &mut Reasons) -> (Extent, String) {
    if let Some(replicas) = workload.replicas() {
        let replicas = because.count("Replicas", &replicas, Some("1"));
        return (Extent::fixed(replicas), "a fixed number".into());
    }
    let Some(job) = workload.job() else {
        return (Extent::fixed(Figure::exactly(1.0)), "one pod".into());
    };
    let suspend = workload.field("spec.suspend");
    if suspend.bool() == Some(true) {
        because.note(&suspend, "Suspend: on".into());
        return (Extent::ZERO, "suspended".into());
    }
    let mut most = because.count("Pods at once", &job.key("parallelism"), Some("1"));
    if !job.key("completions").is_absent() {
        let completions = because.count("Completions", &job.key("completions"), None);
        most = most.exact().zip(completions.exact()).map(|(a, b)| a.min(b)).into();
    }
    let is_scheduled = workload.controller() == Controller::Schedule;
    if is_scheduled
        && let policy = workload.field("spec.concurrencyPolicy")
        && !matches!(policy.text(), Some("Forbid" | "Replace"))
    {
        because
            .unknown(&policy, "Runs may overlap, and how many do depends on their length".into());
        most = most * Figure::at_least(1.0);
    }
    (Extent { least: Figure::ZERO, most }, "while a job runs".into())
}

fn nodes(
    inputs: &Field,
    cluster: Option<&Cluster>,
    scheduling: &[Scheduling],
    because: &mut Reasons,
) -> Extent {
    let unknown = Extent::fixed(Figure::UNKNOWN);
    let Some(cluster) = cluster.filter(|cluster| !cluster.pools.is_empty()) else {
        because.unknown(inputs, "Nodes: no pool in this design says how many there are".into());
        return unknown;
    };
    let mut count = Extent::ZERO;
    for (pool, scheduling) in cluster.pools.iter().zip(scheduling) {
        match scheduling {
            Scheduling::Yes => {
                count = count + pool.row.count;
                because.0.extend(pool.row.because.of(&pool.row.name).0);
            }
            Scheduling::No(_) => {}
            Scheduling::Unknown(reason) => {
                count = count + unknown;
                because.add(reason.clone());
            }
        }
    }
    count.most.is_exact &= cluster.other_nodes.0.is_empty();
    because.0.extend(cluster.other_nodes.as_unknown().0);
    count
}

/// What the scheduler reserves (k8s.io/component-helpers, resource/helpers.go): all that keep
/// running, or an init container with the sidecars before it if that is more, plus the overhead.
/// `defaults` says why a container with no request may be given one.
fn pod_request(
    pod: &Pod<Field>,
    resource: (&str, InUnit),
    defaults: Option<&Reason>,
    because: &mut Reasons,
) -> Figure {
    let overhead = pod.key("overhead").key(resource.0);
    let mut total = if overhead.is_set() {
        amount("Overhead", &overhead, resource.1, because)
    } else {
        Figure::ZERO
    };
    let shared = pod.field("resources.requests").key(resource.0);
    if shared.is_set() {
        return total
            + amount(&format!("Pod's {} request", resource.0), &shared, resource.1, because);
    }
    for list in [pod.key("containers"), pod.key("initContainers")] {
        if list.count().is_none() {
            because.unreadable("Containers", &list);
            total = total + Figure::UNKNOWN;
        }
    }
    let (mut running, mut peak) = (Figure::ZERO, Figure::ZERO);
    for init in pod.init_containers() {
        let with_sidecars = running + request(&init, resource, defaults, because);
        peak = peak.max(with_sidecars);
        if init.is_sidecar() {
            running = with_sidecars;
        }
    }
    let main: Figure =
        pod.containers().iter().map(|one| request(one, resource, defaults, because)).sum();
    let needed = peak.max(running + main);
    if needed == Figure::ZERO && resource.0 != GPU {
        let field = pod.field("containers[0].resources.requests").key(resource.0);
        because.note(&field, format!("No {} request, so none is reserved", resource.0));
    }
    total + needed
}

/// A request that is left out takes the limit.
fn request(
    container: &Container<Field>,
    (name, in_unit): (&str, InUnit),
    defaults: Option<&Reason>,
    because: &mut Reasons,
) -> Figure {
    let owner = container.name().coerced_text().unwrap_or_default();
    for (field, noun) in [(container.request(name), "request"), (container.limit(name), "limit")] {
        if !field.is_absent() {
            let mut own = Reasons::default();
            let figure = amount(&format!("{name} {noun}"), &field, in_unit, &mut own);
            own.of(&owner).0.into_iter().for_each(|reason| because.add(reason));
            return figure;
        }
    }
    let Some(reason) = defaults else { return Figure::ZERO };
    because.add(reason.clone());
    Figure::UNKNOWN
}

fn amount(label: &str, field: &Field, in_unit: InUnit, because: &mut Reasons) -> Figure {
    because.amount(label, field, None, &|text| quantity::parse(text).map(in_unit))
}
