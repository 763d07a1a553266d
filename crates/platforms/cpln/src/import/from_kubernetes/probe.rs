//! Probes. Control Plane's are Kubernetes's, with narrower ranges and later first checks.

use stackform_import::{Node, Traced};
use stackform_model::Catalog;

use super::{super::pieces::port_fault, workload::Workload};

/// terraform-provider-cpln, resource_workload.go.
const RANGES: [(&str, i64, i64); 5] = [
    ("initialDelaySeconds", 0, LONGEST_DELAY),
    ("periodSeconds", 1, 600),
    ("timeoutSeconds", 1, 600),
    ("successThreshold", 1, 20),
    ("failureThreshold", 1, 20),
];
const LONGEST_DELAY: i64 = 600;

pub(super) fn describe(
    workload: &Workload,
    node: &Node,
    catalog: &Catalog,
    container: &mut Traced,
) {
    let startup = node.key("startupProbe");
    if workload.job.is_some() {
        for key in ["readinessProbe", "livenessProbe", "startupProbe"] {
            node.key(key).drop_with_warning("A cron workload has no probes.");
        }
        return;
    }
    container.set("readinessProbe", probe(workload, &node.key("readinessProbe"), catalog));
    let mut liveness = probe(workload, &node.key("livenessProbe"), catalog);
    if liveness.is_set() && !startup.is_absent() {
        // Kubernetes's defaults (k8s.io/api, core/v1/types.go).
        let [delay, period, tries] =
            [("initialDelaySeconds", 0), ("periodSeconds", 10), ("failureThreshold", 3)]
                .map(|(key, usual)| startup.key(key).integer().unwrap_or(usual));
        let own = node.get("livenessProbe.initialDelaySeconds");
        let wait = delay
            .saturating_add(period.saturating_mul(tries))
            .max(own.integer().unwrap_or(0))
            .clamp(0, LONGEST_DELAY);
        let reason = format!(
            "Control Plane has no startup probe, so the liveness probe waits {wait} seconds, as long as starting could take."
        );
        liveness.set(
            "initialDelaySeconds",
            startup
                .changed(own.changed(wait, "It also covers the startup probe."), reason)
                .important(),
        );
    } else {
        startup.leave_out("Control Plane has no startup probe, and there is no liveness probe for it to hold back.");
    }
    container.set("livenessProbe", liveness);
}

fn probe(workload: &Workload, node: &Node, catalog: &Catalog) -> Traced {
    let Some((kind, handler)) = ["httpGet", "tcpSocket", "grpc", "exec"]
        .into_iter()
        .map(|kind| (kind, node.key(kind)))
        .find(|(_, one)| !one.is_blank())
    else {
        return Traced::default();
    };
    let mut check = Traced::map([
        ("commands", words(&handler.key("command"))),
        ("path", handler.key("path").kept_text()),
    ]);
    if kind != "exec" {
        let port = handler.key("port");
        let number = workload
            .number_of(&port)
            .ok_or_else(|| "No container has a port of this name.".to_owned());
        match number.and_then(|number| port_fault(catalog, number).map_or(Ok(number), Err)) {
            Ok(number) if port.integer().is_some() => check.set("port", port.kept_as(number)),
            Ok(number) => check
                .set("port", port.changed(number, "Ports have no names, so this is its number.")),
            Err(fault) => {
                node.drop_with_warning(format!("{fault} So the container has no such probe."));
                return Traced::default();
            }
        }
    }
    check.set("scheme", handler.key("scheme").kept_text());
    for header in handler.key("httpHeaders").items() {
        if let Some(name) = header.key("name").text().filter(|_| !header.key("value").is_blank()) {
            let mut headers = std::mem::take(check.entry("httpHeaders"));
            let value = header.key("value").kept_text();
            *headers.entry(&name) = header.key("name").kept_as(value);
            check.set("httpHeaders", headers);
        }
    }
    let mut probe = Traced::map([(kind, check)]);
    for (key, least, most) in RANGES {
        probe.set(key, clamped(&node.key(key), least, most));
    }
    let delay = node.key("initialDelaySeconds");
    if delay.is_absent() {
        probe.set(
            "initialDelaySeconds",
            delay.assumed(0, "Kubernetes checks at once, and Control Plane would wait."),
        );
    }
    if probe.get(kind).is_some() { probe } else { Traced::default() }
}

/// A whole number, brought into the range that Control Plane takes.
pub(super) fn clamped(node: &Node, least: i64, most: i64) -> Traced {
    match node.integer().map(|asked| (asked, asked.clamp(least, most))) {
        Some((asked, taken)) if asked == taken => node.kept_as(taken),
        Some((_, taken)) => node
            .changed(taken, format!("Control Plane takes {least} to {most}, so it is {taken}."))
            .important(),
        None => Traced::default(),
    }
}

/// A probe's or a hook's command.
pub(super) fn words(list: &Node) -> Traced {
    Traced::list(list.items().iter().map(Node::kept_text))
}
