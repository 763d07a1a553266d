//! What depends on the server's version and feature gates.

use stackform_check::rules::{Report, Rule};
use stackform_model::program::Field;

use super::{EVERY_KIND, claims, error_on, findings::unwanted, warning_on};
use crate::{
    WORKLOADS,
    places::{containers, in_containers, key_above, pod, texts},
};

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
    for container in containers(inputs) {
        let policy = container.key("restartPolicy");
        let is_init = key_above(&container, 1) == "initContainers";
        if policy.text().is_some_and(|policy| !is_init || policy != "Always") {
            let message = "Kubernetes 1.34 drops a container's restart policy, but for Always on \
                an init container, unless the feature gate ContainerRestartRules is on.";
            unwanted(&policy, message, report);
        }
    }
    if let Some(source) = claims::dropped_source(&inputs.key("spec")) {
        let message = "Kubernetes 1.34 drops this source, and the disk starts empty. Use a claim \
            or a snapshot in the same namespace, or dataSourceRef for another kind.";
        report.at(&source, message);
        report.excuse(&source, OF_DECODING);
    }
    let disks =
        texts(&inputs.field("spec.volumeClaimTemplates"), "metadata.name").unwrap_or_default();
    for volume in pod(inputs).each("volumes[]") {
        let (name, is_image) = (volume.key("name").coerced_text(), volume.key("image").is_set());
        // A StatefulSet's disk takes the place of a volume of its name.
        if is_image || name.as_ref().is_some_and(|name| disks.contains(name)) {
            report.excuse(&volume, OF_DECODING);
        }
        for mount in if is_image { in_containers(inputs, "volumeMounts[]") } else { Vec::new() } {
            if mount.key("name").coerced_text() == name {
                report.excuse(&mount, OF_DECODING);
            }
        }
    }
}
