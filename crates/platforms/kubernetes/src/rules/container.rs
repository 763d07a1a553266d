//! A container's name, image, ports and environment.

use stackform_check::rules::{Report, Rule};
use stackform_model::{program::Field, spelling, words};

use super::{
    error_on,
    findings::{repeats, unwanted},
    warning_on,
};
use crate::{
    WORKLOADS, labels,
    places::is_given,
    quantity,
    read::{Container, Pod},
};

pub(super) const RULES: &[Rule] = &[
    Rule {
        code: "k8s/container-name",
        explanation: "Each container of a pod, init containers too, has a DNS label of its own as \
            its name.",
        failing: in_pod!("initContainers: [{name: main, image: \"busybox:1.37\"}]"),
        passing: in_pod!("initContainers: [{name: setup, image: \"busybox:1.37\"}]"),
        check: |workload, report| {
            let Some(pod) = Pod::of(workload) else { return };
            let containers: Vec<_> =
                pod.all_containers().into_iter().map(Container::into_cursor).collect();
            repeats(&containers, &["name"], report);
        },
        ..error_on(WORKLOADS)
    },
    Rule {
        code: "k8s/image-required",
        explanation: "The schema leaves a container's image optional, and the server does not.",
        failing: in_container!("image: null"),
        passing: in_container!("image: nginx:1.27"),
        ..error_on(WORKLOADS)
    },
    Rule {
        code: "k8s/image-format",
        explanation: "The server takes any text as an image. The pods then fail to start.",
        failing: in_container!("image: https://ghcr.io/acme/api:1.4"),
        passing: in_container!("image: ghcr.io/acme/api:1.4"),
        ..warning_on(WORKLOADS)
    },
    Rule {
        code: "k8s/image-latest",
        explanation: "With the tag latest, or none, pods can run different builds, and a new build \
            starts no rollout.",
        failing: in_container!("image: nginx"),
        passing: in_container!("image: nginx:1.27"),
        ..warning_on(WORKLOADS)
    },
    Rule {
        code: "k8s/pull-policy",
        explanation: "An image is pulled Always, IfNotPresent or Never.",
        failing: in_container!("imagePullPolicy: always"),
        passing: in_container!("imagePullPolicy: Always"),
        ..error_on(WORKLOADS)
    },
    Rule {
        code: "k8s/container-port",
        explanation: "A port is from 1 to 65535. Its name has at most 15 characters, and is the \
            only one so named in its container.",
        failing: in_container!(
            "ports: [{name: http, containerPort: 80}, {name: http, containerPort: 81}]"
        ),
        passing: in_container!("ports: [{name: http, containerPort: 80}]"),
        check: |workload, report| {
            let Some(pod) = Pod::of(workload) else { return };
            for ports in pod.in_containers("ports") {
                repeats(&ports.children(), &["name"], report);
            }
        },
        ..error_on(WORKLOADS)
    },
    Rule {
        code: "k8s/host-port",
        explanation: "A pod can open each port of the node once. On the node's network, a host \
            port is the container's own.",
        failing: in_pod!(
            "hostNetwork: true",
            "containers[0].ports: [{containerPort: 8080, hostPort: 80}]"
        ),
        passing: in_pod!("hostNetwork: true", "containers[0].ports: [{containerPort: 8080}]"),
        check: host_ports,
        ..error_on(WORKLOADS)
    },
    Rule {
        code: "k8s/duplicate-entry",
        explanation: "The server creates an object with a repeated port or variable, but \
            server-side apply refuses to update it.",
        failing: in_container!("env: [{name: MODE, value: a}, {name: MODE, value: b}]"),
        passing: in_container!("env: [{name: MODE, value: b}]"),
        check: |workload, report| {
            let Some(pod) = Pod::of(workload) else { return };
            for container in pod.all_containers() {
                repeats(&container.each("ports[]"), &["containerPort", "protocol"], report);
                repeats(&container.each("env[]"), &["name"], report);
            }
        },
        ..warning_on(WORKLOADS)
    },
    Rule {
        code: "k8s/env-name",
        explanation: "A variable's name is printable ASCII, with no equals sign.",
        failing: in_container!("env: [{name: MODE=fast}]"),
        passing: in_container!("env: [{name: MODE, value: fast}]"),
        ..error_on(WORKLOADS)
    },
    Rule {
        code: "k8s/env-source",
        explanation: "A variable has a value or exactly one source: a key of a Secret or \
            ConfigMap, a field of the pod, or a request or limit.",
        failing: in_container!(
            "env: [{name: POD, value: a, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]"
        ),
        passing: in_container!(
            "env: [{name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]"
        ),
        check: |workload, report| {
            let Some(pod) = Pod::of(workload) else { return };
            for source in pod.in_containers("env[].valueFrom") {
                let value = source.parent().key("value");
                if source.is_set() && is_given(&value) {
                    report
                        .at(&source, "A variable has a value or a source, not both. Keep one.")
                        .choice("Keep the source", [value.unset()])
                        .choice("Keep the value", [source.unset()]);
                }
                field_reference(&source, RUNTIME_FIELDS, report);
            }
        },
        ..error_on(WORKLOADS)
    },
    Rule {
        code: "k8s/env-from",
        explanation: "Each source of variables names one ConfigMap or one Secret.",
        failing: in_container!("envFrom: [{prefix: APP_}]"),
        passing: in_container!("envFrom: [{prefix: APP_, configMapRef: {name: settings}}]"),
        ..error_on(WORKLOADS)
    },
];

fn host_ports(workload: &Field, report: &mut Report) {
    const IDENTITY: &[&str] = &["hostPort", "protocol", "hostIP"];
    let Some(pod) = Pod::of(workload) else { return };
    let ports = pod.each("containers[].ports[]");
    repeats(&ports, IDENTITY, report);
    // Init containers run one at a time.
    for container in pod.init_containers() {
        repeats(&container.each("ports[]"), IDENTITY, report);
    }
    if !pod.uses_host_network().is_true() {
        return;
    }
    for port in &ports {
        let host = port.key("hostPort");
        if let (Some(outer @ 1..), Some(inner)) = (host.int(), port.key("containerPort").int())
            && outer != inner
        {
            unwanted(
                &host,
                format!("On the node's network, the host port must be {inner} too."),
                report,
            );
        }
    }
}

const RUNTIME_FIELDS: &[&str] = &[
    "spec.nodeName",
    "spec.serviceAccountName",
    "status.hostIP",
    "status.hostIPs",
    "status.podIP",
    "status.podIPs",
];

/// Checks what a variable or a file reads from its pod. `further` are the fields that only its
/// kind can read.
pub(super) fn field_reference(source: &Field, further: &[&str], report: &mut Report) {
    let field = source.field("fieldRef.fieldPath");
    if let Some(path) = field.text() {
        let known = [&["metadata.name", "metadata.namespace", "metadata.uid"], further].concat();
        let is_known = match path.strip_suffix("']").and_then(|path| path.split_once("['")) {
            Some(("metadata.labels", key)) => labels::is_key(key),
            Some(("metadata.annotations", key)) => labels::is_key(&key.to_lowercase()),
            // The server still reads the node's name by its first spelling.
            _ => known.contains(&if path == "spec.host" { "spec.nodeName" } else { path }),
        };
        if !is_known {
            let meant = spelling::closest(path, known.iter().copied());
            let choices = words::join_or(
                known.into_iter().chain(["metadata.labels['KEY']", "metadata.annotations['KEY']"]),
            );
            let finding = report.at(&field, format!("The field must be {choices}."));
            if let Some(meant) = meant {
                finding.choice(format!("Use {meant}"), [field.set(meant)]);
            }
        }
    }
    let divisor = source.field("resourceFieldRef.divisor");
    if let Some(amount) =
        quantity::of(&divisor).filter(|amount| *amount != quantity::Quantity::ZERO)
        && let Some(resource) = source.field("resourceFieldRef.resource").text()
    {
        let units = if resource.ends_with(".cpu") {
            "1m 1"
        } else {
            "1 1k 1M 1G 1T 1P 1E 1Ki 1Mi 1Gi 1Ti 1Pi 1Ei"
        };
        if !units.split(' ').any(|unit| quantity::parse(unit) == Some(amount)) {
            report.at(&divisor, format!("Divisor must be {}.", words::join_or(units.split(' '))));
        }
    }
}
