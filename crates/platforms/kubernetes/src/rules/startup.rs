//! Workloads that the server takes, and whose pods are then refused or never start. Such a finding
//! is an error only where Pulumi waits for those pods, so that `pulumi up` is certain to fail.

use stackform_check::rules::{Report, Rule};
use stackform_model::{Severity, program::Field};
use stackform_yaml::{IndexSet, Value};

use super::{error_on, warning_on};
use crate::{
    DEPLOYMENT, STATEFUL_SET, WORKLOADS,
    places::{defaulted, is_given, key_above, texts},
    read::{Cursor, Pod, Workload},
    waiting::severity_without_pods,
    workloads,
};

/// An example's lines: a claim `data` for one node, which the pods use.
macro_rules! with_claim {
    () => {
        concat!(
            "resources: {data: {type: \"kubernetes:core/v1:PersistentVolumeClaim\", properties: \
            {metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: \
            {storage: 10Gi}}}}}}\n",
            in_pod!("volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]")
        )
    };
}

pub(super) const RULES: &[Rule] = &[
    Rule {
        code: "k8s/pod-refused",
        explanation: "The server checks some settings only on a pod, so it takes the workload and \
            refuses each of its pods. These are blanks around an image, a port opened twice on the \
            node's network, a node's name beside scheduling gates, and an overhead or a priority \
            that no class gives. Source: ansible/awx-operator#769, and the answers of \
            kube-apiserver 1.34.",
        failing: in_pod!("overhead: {cpu: 250m}"),
        passing: in_pod!("runtimeClassName: gvisor"),
        check: refused_pods,
        ..error_on(WORKLOADS)
    },
    Rule {
        code: "k8s/stateful-set-name",
        explanation: "A StatefulSet's pods are labelled with its name, a dash and a hash of up to \
            10 characters, and a label has at most 63. With a name of more than 52, they are \
            refused unless the hash happens to be short. Source: kubernetes/kubernetes#64023.",
        failing: "metadata.name: orders-database-primary-in-europe-west-for-the-checkout-service",
        passing: "metadata.name: orders-database-primary",
        check: stateful_set_name,
        ..error_on(&[STATEFUL_SET])
    },
    Rule {
        code: "k8s/runs-as-root",
        explanation: "The kubelet does not start a container that must not run as root and has the \
            user ID 0. Each setting comes from the container, or else from the pod. Source: the \
            kubelet's verifyRunAsNonRoot, and rustfs/rustfs#1776.",
        failing: in_pod!(
            "securityContext.runAsNonRoot: true",
            "containers[0].securityContext.runAsUser: 0"
        ),
        passing: in_pod!(
            "securityContext.runAsNonRoot: true",
            "containers[0].securityContext.runAsUser: 1000"
        ),
        check: root,
        ..error_on(WORKLOADS)
    },
    Rule {
        code: "k8s/claim-rollout",
        explanation: "A ReadWriteOnce claim is attached to one node at a time. A second replica on \
            another node never starts, and nor does the new pod of a rolling update, which the old \
            one waits for. Source: GoogleCloudPlatform/kubernetes-engine-samples#90.",
        failing: with_claim!(),
        passing: concat!(with_claim!(), "spec.strategy.type: Recreate"),
        check: claim_rollout,
        ..warning_on(&[DEPLOYMENT])
    },
];

fn refused_pods(inputs: &Field, report: &mut Report) {
    let Some(workload) = Workload::of(inputs) else { return };
    let pod = workload.pod();
    let severity = || severity_without_pods(&workload);
    for image in pod.in_containers("image") {
        let Some(text) = image.text().filter(|text| text.trim() != *text) else { continue };
        let finding = report.at(&image, "The pods are refused for the blanks around this image.");
        let finding = finding.at_most(severity());
        if !text.trim().is_empty() {
            finding.choice("Remove the blanks", [image.set_text(text.trim())]);
        }
    }
    let mut refuse = |field: &Field, reason: &str, severity| {
        let message = format!("The pods are refused: {reason}.");
        report.at(field, message).choice("Remove it", [field.clear()]).at_most(severity);
    };
    let (overhead, node) = (pod.key("overhead"), pod.key("nodeName"));
    if is_given(&overhead) && pod.key("runtimeClassName").is_absent() {
        refuse(&overhead, "only a runtime class can give an overhead", severity());
    }
    if is_given(&node) && is_given(&pod.key("schedulingGates")) {
        refuse(&node, "a pod with scheduling gates cannot name its node", severity());
    }
    for port in repeated_node_ports(&pod) {
        refuse(&port, "on the node's network, two containers cannot have one port", severity());
    }
    // The cluster's default class, which the design does not show, may give just these values.
    if pod.key("priorityClassName").is_unset() {
        let (priority, preemption) = (pod.key("priority"), pod.key("preemptionPolicy"));
        let reason = "this comes from a priority class, so name one in its place";
        if is_given(&priority) {
            refuse(&priority, reason, Severity::Warning);
        }
        if preemption.text() == Some("Never") {
            refuse(&preemption, reason, Severity::Warning);
        }
    }
}

/// On the node's network, each container port becomes a host port when the pod is made.
fn repeated_node_ports<'a>(pod: &Pod<Field<'a>>) -> Vec<Field<'a>> {
    if !pod.uses_host_network().is_true() {
        return Vec::new();
    }
    let mut seen = IndexSet::default();
    let mut ports = pod.each("containers[].ports[]");
    ports.retain(|port| {
        let parts = ["containerPort", "protocol", "hostIP"].map(|key| defaulted(&port.key(key)));
        parts.iter().all(Option::is_some) && !seen.insert(parts)
    });
    ports
}

fn stateful_set_name(inputs: &Field, report: &mut Report) {
    const LONGEST: usize = 52;
    /// Not even a hash of one character fits.
    const HOPELESS: usize = 62;
    /// A dash and eight characters.
    const RANDOM_SUFFIX: usize = 9;
    let Some(workload) = Workload::of(inputs) else { return };
    let name = inputs.field("metadata.name");
    let is_auto_named = name.is_absent() && inputs.field("metadata.generateName").is_absent();
    let (length, suffix) = match name.text() {
        Some(text) => (text.len(), ""),
        None if is_auto_named => {
            (inputs.owner().logical_name().len() + RANDOM_SUFFIX, " with Pulumi's suffix")
        }
        None => return,
    };
    // A name of more than 63 is refused itself.
    if length <= LONGEST || length > 63 {
        return;
    }
    let is_certain = length >= HOPELESS && !is_auto_named;
    let message = format!(
        "The name has {length} characters{suffix}, too many for the labels of its pods. Give it \
        one of {LONGEST} or fewer."
    );
    let severity = if is_certain { severity_without_pods(&workload) } else { Severity::Warning };
    report.at(&name, message).at_most(severity);
}

fn root(inputs: &Field, report: &mut Report) {
    let Some(workload) = Workload::of(inputs) else { return };
    let pod = workload.pod();
    // A Windows node ignores user IDs.
    if pod.key("nodeSelector").key("kubernetes.io/os").text() == Some("windows") {
        return;
    }
    let mut reported = IndexSet::default();
    for container in pod.all_containers() {
        let [user, guard] = ["runAsUser", "runAsNonRoot"].map(|key| {
            let own = container.key("securityContext").key(key);
            if own.is_absent() { pod.key("securityContext").key(key) } else { own }
        });
        if user.int() == Some(0)
            && guard.bool() == Some(true)
            && reported.insert(user.path().to_string())
        {
            let message = "User ID 0 is root, which runAsNonRoot forbids, so the container never \
                starts. Use another ID, or let this container run as root.";
            let own_guard = container.field("securityContext.runAsNonRoot");
            report
                .at(&user, message)
                .choice("Let this container run as root", [own_guard.set(false)])
                .at_most(severity_without_pods(&workload));
        }
    }
}

fn claim_rollout(inputs: &Field, report: &mut Report) {
    let Some(pod) = Pod::of(inputs) else { return };
    // These may keep all of its pods on one node.
    let pins = pod.each("{nodeName,affinity.podAffinity}");
    let node = pod.key("nodeSelector").key("kubernetes.io/hostname");
    if !pins.is_empty() || !node.is_absent() {
        return;
    }
    let claims = pod.each("volumes[].persistentVolumeClaim");
    let Some(claim) = claims.iter().find_map(single_node_claim) else { return };
    let name = &claim.owner().name;
    let (replicas, strategy) = (inputs.field("spec.replicas"), inputs.field("spec.strategy"));
    let limits = strategy.each("rollingUpdate.{maxSurge,maxUnavailable}");
    let is_recreated = defaulted(&strategy.key("type")).is_none_or(|kind| kind == "Recreate");
    if replicas.int() > Some(1) {
        let message = format!(
            "Only one node at a time can attach {name}. Use one replica, or a StatefulSet, whose \
            pods each have a claim."
        );
        report.at(&replicas, message);
    } else if !is_recreated && replicas.int() != Some(0) && !limits.iter().any(frees_the_disk) {
        let message = format!(
            "In a rolling update, a new pod on another node waits for {name}, which the old pod \
            keeps. Use the strategy Recreate."
        );
        let recreate = strategy.set(Value::map([("type", "Recreate")]));
        report.at(&strategy.key("type"), message).choice("Use Recreate", [recreate]);
    }
}

fn single_node_claim<'a>(source: &Field<'a>) -> Option<Field<'a>> {
    let claim = workloads::named(&source.key("claimName"), "PersistentVolumeClaim")?;
    let modes = texts(&claim.field("spec.accessModes"), "")?;
    let is_single = !modes.is_empty() && modes.iter().all(|mode| mode.starts_with("ReadWriteOnce"));
    is_single.then_some(claim)
}

/// Whether a limit of a rolling update may let the only pod stop before the next is ready.
fn frees_the_disk(limit: &Field) -> bool {
    let is_surge = key_above(limit, 0) == "maxSurge";
    match limit.coerced_text().as_deref() {
        Some("0" | "0%") => is_surge,
        Some(text) => !is_surge && (text == "100%" || !text.ends_with('%')),
        None => true,
    }
}
