//! A pod's containers, for the probe timeline.

use stackform_insight::{
    finding::{Finding, Reasons, Status},
    probes::{Container, Hook, Probe, Setting, Stop},
};
use stackform_model::program::Field;

use crate::read::{self, Pod, ProbeKind, Timing, Workload};

pub(crate) fn probed_containers(inputs: &Field) -> Vec<Container> {
    let Some(workload) = Workload::of(inputs) else { return Vec::new() };
    let pod = workload.pod();
    let mut shown = pod.running_containers();
    let running = shown.len();
    // A job takes no traffic and is meant to end, so without probes there is nothing to tell.
    if workload.controller().is_job() {
        shown.retain(|container| !container.probes().is_empty());
    }
    shown.iter().map(|one| container(one, &pod, running)).collect()
}

fn container(container: &read::Container<Field>, pod: &Pod<Field>, running: usize) -> Container {
    // `Timing::ALL` is in the order of `probes::NUMBERS`.
    let defaults = Timing::ALL.map(|timing| timing.default().to_string());
    let defaults = defaults.each_ref().map(String::as_str);
    let probe = |title, kind| Probe::read(title, &container.probe(kind), defaults);
    let mut notes = Vec::new();
    if running > 1 || pod.key("initContainers").count() != Some(0) {
        let text = "Times count from this container's own start, which follows the init \
            containers before it. The pod gets traffic only while all its containers are ready.";
        notes.push(Finding::new(
            Status::Plain,
            "Other containers",
            text.into(),
            Reasons::default(),
        ));
    }
    let after_start = container.field("lifecycle.postStart");
    if after_start.is_set() {
        let mut because = Reasons::default();
        because.unknown(&after_start, "Hook after start: its length is not counted".into());
        let text = "The container is not running until this hook ends, so probes and traffic wait \
            for it too.";
        notes.push(Finding::new(Status::Unknown, "Hook after start", text.into(), because));
    }
    let restarts = container.is_sidecar() || pod.key("restartPolicy").text() != Some("Never");
    Container {
        resource: container.owner().name.to_string(),
        name: Container::name_of(container),
        path: container.written_path(),
        startup: Some(probe("Startup", ProbeKind::Startup)),
        readiness: probe("Readiness", ProbeKind::Readiness),
        liveness: probe("Liveness", ProbeKind::Liveness),
        stop: stop(container, pod),
        notes,
        why_no_restart: (!restarts).then_some("This pod does not restart its containers."),
    }
}

/// A probe's own grace period comes before the pod's (pkg/kubelet/kuberuntime,
/// `setTerminationGracePeriod`).
fn stop(container: &read::Container<Field>, pod: &Pod<Field>) -> Stop {
    let own = container.probe(ProbeKind::Liveness).key("terminationGracePeriodSeconds");
    let grace = if own.is_set() { own } else { pod.key("terminationGracePeriodSeconds") };
    let (before_stop, mut because) = (container.field("lifecycle.preStop"), Reasons::default());
    let sleep = before_stop.field("sleep.seconds");
    let hook = if before_stop.is_absent() {
        Hook::None
    } else if sleep.is_set() {
        let length = because.count("Sleep before stop", &sleep, None);
        length.exact().map_or(Hook::OfUnknownLength, Hook::Sleep)
    } else {
        because.note(&before_stop, "Hook before stop: may use all of that time".into());
        Hook::OfUnknownLength
    };
    Stop { grace: Setting::read("Time to stop", &grace, "30"), hook, because }
}
