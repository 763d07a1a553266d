//! What depends on the server's version and feature gates.

use stackform_check::rules::{Report, Rule};
use stackform_model::program::Field;

use super::{EVERY_KIND, claims, error_on, findings::unwanted, warning_on};
use crate::{WORKLOADS, read::Workload};

pub(super) const RULES: &[Rule] = &[
    Rule {
        code: "k8s/feature-gate",
        explanation: "Kubernetes 1.34 refuses this unless a feature gate is turned on. A later \
            version may take it.",
        failing: in_pod!("securityContext.seLinuxChangePolicy: MountOption"),
        passing: in_pod!("securityContext.seLinuxChangePolicy: Recursive"),
        ..error_on(WORKLOADS)
    },
    Rule {
        code: "k8s/server-version",
        explanation: "The SDK has the fields of every version of Kubernetes. 1.34 lacks this one, \
            or drops it unless a feature gate is on.",
        failing: in_container!("restartPolicy: Never"),
        passing: in_container!("restartPolicy: null"),
        check: dropped,
        ..warning_on(EVERY_KIND)
    },
];

/// The server decodes everything, even what it then drops.
const OF_DECODING: &[&str] = &["k8s/string-type", "k8s/integer", "k8s/quantity"];

fn dropped(inputs: &Field, report: &mut Report) {
    if let Some(workload) = Workload::of(inputs) {
        restart_policies(&workload, report);
        excuse_dropped_volumes(&workload, report);
    } else if let Some(source) = claims::dropped_source(&inputs.field_if_declared("spec")) {
        let message = "Kubernetes 1.34 drops this source, and the disk starts empty. Use a claim \
            or a snapshot in the same namespace, or dataSourceRef for another kind.";
        report.at(&source, message);
        report.excuse(&source, OF_DECODING);
    }
}

fn restart_policies(workload: &Workload<Field>, report: &mut Report) {
    for container in workload.pod().all_containers() {
        let policy = container.key("restartPolicy");
        if policy.text().is_some() && !container.is_sidecar() {
            let message = "Kubernetes 1.34 drops a container's restart policy, but for Always on \
                an init container, unless the feature gate ContainerRestartRules is on.";
            unwanted(&policy, message, report);
        }
    }
}

fn excuse_dropped_volumes(workload: &Workload<Field>, report: &mut Report) {
    let pod = workload.pod();
    let disks = workload.claim_names().unwrap_or_default();
    for volume in pod.each("volumes[]") {
        let (name, is_image) = (volume.key("name").coerced_text(), volume.key("image").is_set());
        // A StatefulSet's disk takes the place of a volume of its name.
        if is_image || name.as_ref().is_some_and(|name| disks.contains(name)) {
            report.excuse(&volume, OF_DECODING);
        }
        if !is_image {
            continue;
        }
        for mount in pod.in_containers("volumeMounts[]") {
            if mount.key("name").coerced_text() == name {
                report.excuse(&mount, OF_DECODING);
            }
        }
    }
}
