//! A pod's containers, for the probe timeline.

use stackform_insight::{
    finding::{Finding, Reasons, Status},
    probes::{Container, Hook, Probe, Setting, Stop},
};
use stackform_model::program::Field;

use super::{places, pods::Controller};

/// The API server's, in the order of `probes::NUMBERS`.
const DEFAULTS: [&str; 5] = ["0", "10", "1", "3", "1"];

pub(crate) fn probed_containers(inputs: &Field) -> Vec<Container> {
    let Some(controller) = Controller::of(inputs) else { return Vec::new() };
    let pod = controller.pod(inputs);
    let running = places::running_containers(&pod);
    let has_probe =
        |one: &&Field| !one.each("{startupProbe,readinessProbe,livenessProbe}").is_empty();
    // A job takes no traffic and is meant to end, so without probes there is nothing to tell.
    let is_told = |one: &&Field| !controller.is_job() || has_probe(one);
    running.iter().filter(is_told).map(|one| container(one, &pod, running.len())).collect()
}

fn container(container: &Field, pod: &Field, running: usize) -> Container {
    let probe = |title, key| Probe::read(title, &container.key(key), DEFAULTS);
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
    let restarts =
        places::is_sidecar(container) || pod.key("restartPolicy").text() != Some("Never");
    Container {
        resource: container.owner().name.to_string(),
        name: Container::name_of(container),
        path: container.written_path(),
        startup: Some(probe("Startup", "startupProbe")),
        readiness: probe("Readiness", "readinessProbe"),
        liveness: probe("Liveness", "livenessProbe"),
        stop: stop(container, pod),
        notes,
        why_no_restart: (!restarts).then_some("This pod does not restart its containers."),
    }
}

/// A probe's own grace period comes before the pod's (pkg/kubelet/kuberuntime,
/// `setTerminationGracePeriod`).
fn stop(container: &Field, pod: &Field) -> Stop {
    let own = container.field("livenessProbe.terminationGracePeriodSeconds");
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
