//! How many replicas run, when, and how they are replaced. The limits are those of
//! terraform-provider-cpln, resource_workload.go.

use std::collections::BTreeMap;

use stackform_import::{Node, Traced};
use stackform_kubernetes::import::Object;

use super::{absorb_head, probe::clamped, workload::Workload};
use crate::schedule;

const MOST: i64 = i32::MAX as i64;
/// What an autoscaler with no metric aims for (kubernetes, pkg/apis/autoscaling/annotations.go).
const USUAL_CPU_PERCENT: i64 = 80;
const REQUEST_SECONDS: i64 = 600;

/// By their target's namespace, kind and name.
pub(super) fn autoscalers(objects: &[Object]) -> BTreeMap<(&str, String, String), &Object> {
    let mut by_target = BTreeMap::new();
    for one in objects.iter().filter(|one| one.kind == "HorizontalPodAutoscaler") {
        let [kind, name] = ["kind", "name"]
            .map(|key| one.node.get("spec.scaleTargetRef").key(key).text().unwrap_or_default());
        if let Some(earlier) = by_target.insert((&*one.namespace, kind, name), one) {
            earlier.node.drop_with_warning(
                "A later autoscaler has the same target, and a workload has one way to scale.",
            );
        }
    }
    by_target
}

pub(super) fn describe(workload: &Workload, autoscaler: Option<&Object>, properties: &mut Traced) {
    match &workload.job {
        Some(job) => cron(workload, job, properties),
        None => {
            replicas(workload, autoscaler, properties);
            rollout(workload, properties);
        }
    }
    security(workload, properties);
    let pod = workload.pod();
    pod.key("imagePullSecrets")
        .drop_with_warning("Pull secrets belong to the GVC. Add this one to its pullSecrets.");
    for key in ["serviceAccountName", "serviceAccount", "automountServiceAccountToken"] {
        pod.key(key).leave_out(
            "A workload has no service account. For access to a cloud, give it an identity.",
        );
    }
    for key in [
        "affinity",
        "nodeName",
        "nodeSelector",
        "priorityClassName",
        "schedulerName",
        "tolerations",
        "topologySpreadConstraints",
    ] {
        pod.key(key).leave_out("Control Plane places replicas itself.");
    }
    for key in ["hostNetwork", "hostPID", "hostIPC"]
        .into_iter()
        .filter(|key| pod.key(key).flag() == Some(true))
    {
        pod.key(key).drop_with_warning("A workload has no access to its host.");
    }
}

fn replicas(workload: &Workload, autoscaler: Option<&Object>, properties: &mut Traced) {
    let node = &workload.object.node;
    let replicas = node.get("spec.replicas");
    properties.set(
        "options.capacityAi",
        replicas.assumed(false, "Kubernetes does not resize containers, so Capacity AI is off."),
    );
    if workload.ports.iter().any(|port| port.protocol_or_guess() != "tcp") {
        let reason = format!(
            "Kubernetes lets a request take any time, and Control Plane would end it after 5 seconds. It has {REQUEST_SECONDS}."
        );
        properties.set("options.timeoutSeconds", node.key("spec").assumed(REQUEST_SECONDS, reason));
    }
    if let Some(autoscaler) = autoscaler {
        replicas.leave_out("The autoscaler decides how many run.");
        return properties.set("options.autoscaling", autoscaling(autoscaler));
    }
    let count = replicas.integer().unwrap_or(1).clamp(1, MOST);
    let least = match replicas.integer() {
        Some(0) => {
            properties.set(
                "options.suspend",
                replicas.changed(true, "A workload with no replicas is suspended."),
            );
            count.into()
        }
        Some(_) => replicas.kept_as(count),
        None if workload.object.kind == "DaemonSet" => replicas
            .assumed(count, "Control Plane has no nodes to put one on each, so one replica runs.")
            .important(),
        None => replicas.assumed(count, "Kubernetes runs one when the manifest does not say."),
    };
    properties.set(
        "options.autoscaling",
        Traced::map([
            ("metric", "disabled".into()),
            ("minScale", least),
            ("maxScale", count.into()),
        ]),
    );
}

pub(super) fn autoscaling(autoscaler: &Object) -> Traced {
    let spec = autoscaler.node.key("spec");
    absorb_head(autoscaler, "It becomes the autoscaling of its workload.");
    spec.key("scaleTargetRef").mark_used("It tells which workload scales.");
    spec.key("behavior")
        .drop_with_warning("Control Plane sets the pace of scaling itself, except with KEDA.");
    let mut targets = Vec::new();
    let simple = spec.key("targetCPUUtilizationPercentage");
    if simple.integer().is_some() {
        targets.push(("cpu", Traced::from("cpu"), simple));
    }
    for metric in spec.key("metrics").items() {
        let resource = metric.key("resource");
        let mut percents = ["target.averageUtilization", "targetAverageUtilization"]
            .into_iter()
            .map(|path| resource.get(path));
        let name = ["cpu", "memory"].into_iter().find(|name| {
            resource.key("name").is(name) && targets.iter().all(|(other, ..)| other != name)
        });
        match name.zip(percents.find(|percent| percent.integer().is_some())) {
            Some((name, percent)) => {
                for kind in [metric.key("type"), resource.get("target.type")] {
    kind.mark_used("Control Plane's CPU and memory targets are always shares.");
}
targets.push((name, resource.key("name").kept_text(), percent));
            }
            None => metric.drop_with_warning("Only a share of CPU or memory is carried over. For this metric, scale on requests or with KEDA."),
        }
    }
    let mut targets: Vec<_> = targets.into_iter().map(|(_, name, percent)| {
        percent.warn("Kubernetes measured this against the containers' requests. Control Plane has only their size, which is their limit where they have one.");
        Traced::map([("metric", name), ("target", clamped(&percent, 1, 100))])
    }).collect();
    let mut scaling = match targets.len() {
        0 => {
            let metrics = spec.key("metrics");
            let target = metrics.assumed(USUAL_CPU_PERCENT, "With no metric to carry over, it scales on 80% of CPU, as Kubernetes does with none.");
            Traced::map([
                ("metric", "cpu".into()),
                ("target", if metrics.is_blank() { target } else { target.important() }),
            ])
        }
        1 => targets.pop().unwrap_or_default(),
        _ => Traced::map([("multis", Traced::list(targets))]),
    };
    let (least, most) = (spec.key("minReplicas"), spec.key("maxReplicas"));
    scaling.set(
        "minScale",
        clamped(&least, 1, MOST)
            .or(|| least.assumed(1, "Kubernetes keeps one when the manifest does not say.")),
    );
    scaling.set("maxScale", clamped(&most, 1, MOST));
    scaling
}

fn rollout(workload: &Workload, properties: &mut Traced) {
    let (spec, pod) = (workload.object.node.key("spec"), workload.pod());
    let is_stateful = properties.get("type").and_then(Traced::written) == Some(&"stateful".into());
    let mut rollout = Traced::default();
    for strategy in [spec.key("strategy"), spec.key("updateStrategy")] {
        match strategy.key("type").text().as_deref() {
            None | Some("RollingUpdate") => strategy.key("type").mark_used("Control Plane always replaces replicas a few at a time."),
            Some(_) => strategy.key("type").drop_with_warning("Control Plane always replaces replicas a few at a time, so old and new run together."),
        }
        rollout.set("maxSurgeReplicas", strategy.get("rollingUpdate.maxSurge").kept_text());
        match (strategy.get("rollingUpdate.maxUnavailable"), is_stateful) {
            (amount, true) => amount.leave_out("A stateful workload has no such setting."),
            (amount, false) => rollout.set("maxUnavailableReplicas", amount.kept_text()),
        }
    }
    rollout.set("minReadySeconds", clamped(&spec.key("minReadySeconds"), 0, MOST));
    rollout.set("scalingPolicy", spec.key("podManagementPolicy").kept_text());
    rollout.set(
        "terminationGracePeriodSeconds",
        clamped(&pod.key("terminationGracePeriodSeconds"), 0, 900),
    );
    properties.push("rolloutOptions", rollout);
    spec.key("serviceName").drop_with_warning("Replicas have no host names of their own unless the workload's replicaDirect is on, and then other ones.");
    for key in ["revisionHistoryLimit", "progressDeadlineSeconds"] {
        spec.key(key).leave_out("Control Plane keeps track of deployments itself.");
    }
    match pod.key("restartPolicy") {
        policy if policy.is("Always") => {
            policy.mark_used("Control Plane always restarts a container.")
        }
        policy => policy.drop_with_warning(
            "Control Plane always restarts a container, except in a cron workload.",
        ),
    }
}

fn cron(workload: &Workload, job: &Node, properties: &mut Traced) {
    let spec = workload.object.node.key("spec");
    let (written, suspend) = (spec.key("schedule"), spec.key("suspend"));
    let (when, suspended) = match written.text() {
        Some(text) => {
            let when = match schedule::respelled(&text) {
                Some(plain) if plain != text => written.changed(
                    plain,
                    "It is the same schedule in plain numbers, which Control Plane needs.",
                ),
                _ => written.kept_text(),
            };
            suspend.leave_out_unless_used("It is off, as it is by default.");
            (
                when,
                if suspend.flag() == Some(true) {
                    suspend.kept_as(true)
                } else {
                    Traced::default()
                },
            )
        }
        None => {
            let reason = "Control Plane has no job that runs once, so this is a suspended cron workload. Start it by hand.";
            ("0 0 1 1 *".into(), written.assumed(true, reason).important())
        }
    };
    let overlap = spec.key("concurrencyPolicy");
    let entry = Traced::map([
        ("schedule", when),
        (
            "concurrencyPolicy",
            overlap.kept_text().or(|| {
                overlap.assumed(
                    "Allow",
                    "Kubernetes lets runs overlap when the manifest does not say.",
                )
            }),
        ),
        ("historyLimit", clamped(&spec.key("successfulJobsHistoryLimit"), 1, 10)),
        ("restartPolicy", workload.pod().key("restartPolicy").kept_text()),
        ("activeDeadlineSeconds", clamped(&job.key("activeDeadlineSeconds"), 1, 86400)),
    ]);
    properties.push("jobs", entry);
    if suspended.is_set() {
        let scaling = Traced::map([("metric", "disabled".into())]);
        properties.set(
            "options",
            Traced::map([
                ("suspend", suspended),
                ("capacityAi", false.into()),
                ("autoscaling", scaling),
            ]),
        );
    }
    spec.key("timeZone")
        .drop_with_warning("A Control Plane schedule has no time zone. Shift its hours to UTC.");
    spec.key("failedJobsHistoryLimit").leave_out("Control Plane has one limit for all past runs.");
    job.key("backoffLimit").leave_out("Control Plane has no setting for how often a run is tried.");
    job.key("ttlSecondsAfterFinished").leave_out("Control Plane keeps a number of past runs.");
    for key in
        ["parallelism", "completions"].into_iter().filter(|key| job.key(key).integer() != Some(1))
    {
        job.key(key).drop_with_warning("Each run is one replica.");
    }
}

/// A workload has one user and one group for all its containers.
fn security(workload: &Workload, properties: &mut Traced) {
    let contexts: Vec<_> =
        workload.containers.iter().map(|container| container.key("securityContext")).collect();
    let pod = workload.pod().key("securityContext");
    let in_range = |node: &Node| node.integer().filter(|id| (1..=65534).contains(id));
    let user_of = |context: &Node| {
        Some(context.key("runAsUser"))
            .filter(|user| !user.is_absent())
            .unwrap_or_else(|| pod.key("runAsUser"))
    };
    let users: Vec<_> = contexts.iter().map(user_of).collect();
    if let Some(user) = users
        .first()
        .and_then(in_range)
        .filter(|user| users.iter().all(|other| other.integer() == Some(*user)))
    {
        properties.set(
            "securityOptions.runAsUser",
            users.iter().fold(Traced::from(user), |traced, source| source.kept_as(traced)),
        );
    } else {
        users.iter().for_each(|user| user.drop_with_warning("A workload has one user for all its containers, from 1 to 65534. Each runs as its image says."));
    }
    properties.set(
        "securityOptions.fileSystemGroupId",
        pod.key("fsGroup").kept_as(in_range(&pod.key("fsGroup"))),
    );
    for (key, setting) in contexts.iter().chain([&pod]).flat_map(Node::entries) {
        match &*key {
            "privileged" if setting.flag() == Some(true) => {
                setting.drop_with_warning("No container is privileged in Control Plane.")
            }
            "capabilities" if !setting.key("add").is_blank() => setting
                .drop_with_warning("A container cannot be given capabilities in Control Plane."),
            _ => setting.leave_out_unless_used(
                "Control Plane sets only a container's user and its volumes' group.",
            ),
        }
    }
}
