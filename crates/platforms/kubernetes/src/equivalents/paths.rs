//! The other paths at which a setting can be written.

use stackform_policy::equivalents::{EquivalentPath, Member, around};

use crate::{
    CLAIM, JOB, STATEFUL_SET,
    read::{Controller, WorkloadKind, kinds::KINDS},
};

/// What a container takes from its pod's security context, unless it has its own.
pub(super) const INHERITED: [&str; 7] = [
    "runAsUser",
    "runAsGroup",
    "runAsNonRoot",
    "seccompProfile",
    "seLinuxOptions",
    "appArmorProfile",
    "windowsOptions",
];

pub(super) const ALIASES: &[(&str, &str)] = &[
    ("spec.serviceAccountName", "spec.serviceAccount"),
    ("spec.clusterIP", "spec.clusterIPs[0]"),
    ("spec.ingressClassName", r#"metadata.annotations["kubernetes.io/ingress.class"]"#),
    ("spec.storageClassName", r#"metadata.annotations["volume.beta.kubernetes.io/storage-class"]"#),
];

/// Where each kind keeps its pod's `metadata` and `spec`.
pub(super) fn pods() -> Vec<Member> {
    let member = |kind: &WorkloadKind| {
        let prefix = kind.template_holder.map(|holder| format!("{holder}.template"));
        Member { token: kind.token, prefix: prefix.unwrap_or_default() }
    };
    KINDS.iter().map(member).collect()
}

pub(super) fn paths_in_other_types(token: &str, path: &str) -> Vec<(&'static str, EquivalentPath)> {
    if !path.starts_with("spec") {
        return Vec::new();
    }
    let below = |holder: &str| {
        let depth = holder.split(['.', '[']).count();
        let equivalent = EquivalentPath::at(format!("{holder}.{path}")).separate();
        equivalent.only_if(depth, |holder| !holder.is_absent())
    };
    let mut paths = Vec::new();
    if token == CLAIM {
        paths.push((STATEFUL_SET, below("spec.volumeClaimTemplates[*]")));
    }
    for kind in WorkloadKind::with_schema() {
        let Some(holder) = kind.template_holder else { continue };
        if token == CLAIM {
            let volumes = format!("{holder}.template.spec.volumes[*]");
            paths.push((kind.token, below(&format!("{volumes}.ephemeral.volumeClaimTemplate"))));
        } else if token == JOB && kind.controller == Controller::Schedule {
            paths.push((kind.token, below(holder.trim_end_matches(".spec"))));
        }
    }
    paths
}

pub(super) fn equivalent_paths(path: &str) -> Vec<EquivalentPath> {
    if let Some((pod, rest)) = around(path, "containers[*]") {
        let equivalent = |list| EquivalentPath::at(format!("{pod}{list}[*]{rest}"));
        return match first_key(rest) {
            "image" | "securityContext" => {
                vec![equivalent("initContainers"), equivalent("ephemeralContainers")]
            }
            "resources" | "imagePullPolicy" => vec![equivalent("initContainers").separate()],
            // An init container has another job, so these would not fit it.
            "" | "name" | "command" | "args" | "lifecycle" | "restartPolicy" => Vec::new(),
            key if key.ends_with("Probe") => Vec::new(),
            _ => vec![equivalent("initContainers").separate().optional()],
        };
    }
    match around(path, "spec.securityContext") {
        Some((template, rest)) if INHERITED.contains(&first_key(rest)) => {
            let own = |list| format!("{template}spec.{list}[*].securityContext{rest}");
            let paths = ["containers", "initContainers"].map(own);
            paths.map(|path| EquivalentPath::at(path).separate().optional()).into()
        }
        _ => Vec::new(),
    }
}

/// Of `.resources.limits`, `resources`.
pub(super) fn first_key(rest: &str) -> &str {
    rest.split(['.', '[']).nth(1).unwrap_or_default()
}
