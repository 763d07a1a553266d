//! Annotations whose values the server or Pulumi reads. No message here quotes a value.

use serde::de::IgnoredAny;
use stackform_check::rules::{Report, Rule};
use stackform_model::{Fix, Severity, network::Cidr, program::Field, spelling, words};
use stackform_yaml::{Edit, IndexMap};

use super::{EVERY_KIND, error_on, findings::unwanted, warning_on};
use crate::{
    CLAIM, DEPLOYMENT, SERVICE, WORKLOADS,
    places::{defaulted, key_above},
    read::{Container, Cursor, Pod},
    waiting::{self, SKIP_AWAIT, TIMEOUT, WAIT_FOR, annotation},
};

pub(super) const RULES: &[Rule] = &[
    Rule {
        code: "k8s/pod-annotation",
        explanation: "The server reads a pod's annotations for AppArmor, seccomp, tolerations and \
            the cost of deleting it. A profile must agree with the security settings, and \
            AppArmor's must name a container. Source: kubearmor/KubeArmor#1973 and \
            kubernetes/kubernetes#128306.",
        failing: "spec.template.metadata.annotations: \
            {container.apparmor.security.beta.kubernetes.io/proxy: runtime/default}",
        passing: "spec.template.metadata.annotations: \
            {container.apparmor.security.beta.kubernetes.io/main: runtime/default}",
        check: of_pod,
        ..error_on(WORKLOADS)
    },
    Rule {
        code: "k8s/service-annotation",
        explanation: "The server reads a Service's annotations for source ranges, which are CIDR \
            blocks of a load balancer, and for topology, whose two spellings must agree. Source: \
            the answers of kube-apiserver 1.34.",
        failing: "spec.type: LoadBalancer\nmetadata.annotations: \
            {service.beta.kubernetes.io/load-balancer-source-ranges: 203.0.113.7}",
        passing: "spec.type: LoadBalancer\nmetadata.annotations: \
            {service.beta.kubernetes.io/load-balancer-source-ranges: 203.0.113.7/32}",
        check: of_service,
        ..error_on(&[SERVICE])
    },
    Rule {
        code: "k8s/controller-annotation",
        explanation: "A controller writes these annotations, and a copy from a live object does \
            harm. A Deployment's revision is a change and a conflict at every run, and a claim that \
            says it is bound is lost. Source: runs of pulumi up on kube-controller-manager 1.34.",
        failing: "metadata.annotations: {deployment.kubernetes.io/revision: \"7\"}",
        passing: "metadata.annotations: {kubernetes.io/change-cause: New image}",
        check: |inputs, report| {
            let key = match inputs.owner().is(DEPLOYMENT) {
                true => "deployment.kubernetes.io/revision",
                false if inputs.field("spec.volumeName").is_unset() => {
                    "pv.kubernetes.io/bind-completed"
                }
                false => return,
            };
            let copied = annotation(inputs, key);
            if copied.is_set() {
                unwanted(&copied, format!("{key} is its controller's to set. Remove it."), report);
            }
        },
        ..warning_on(&[DEPLOYMENT, CLAIM])
    },
    Rule {
        code: "k8s/wait-for",
        explanation: "The annotation pulumi.com/waitFor is condition=TYPE, jsonpath={PATH} with or \
            without =VALUE, or a JSON list of those. The provider fails on anything else, after it \
            has created the object. Source: ReadyCondition in its metadata/overrides.go.",
        failing: "metadata.annotations: {pulumi.com/waitFor: jsonpath=.metadata.uid}",
        passing: "metadata.annotations: {pulumi.com/waitFor: \"jsonpath={.metadata.uid}\"}",
        check: wait_for,
        ..error_on(EVERY_KIND)
    },
    Rule {
        code: "k8s/pulumi-annotation",
        explanation: "The provider ignores a pulumi.com annotation that is misspelt, is on a pod's \
            template, or has a value that it cannot read. Source: its metadata/annotations.go and \
            metadata/overrides.go.",
        failing: "metadata.annotations: {pulumi.com/timeoutSeconds: 20m}",
        passing: "metadata.annotations: {pulumi.com/timeoutSeconds: \"1200\"}",
        check: for_pulumi,
        ..warning_on(EVERY_KIND)
    },
];

pub(super) const APP_ARMOR: &str = "container.apparmor.security.beta.kubernetes.io/";
const SECCOMP: &str = "container.seccomp.security.alpha.kubernetes.io/";

fn of_pod(inputs: &Field, report: &mut Report) {
    let Some(pod) = Pod::of(inputs) else { return };
    let entries = pod.template.each("metadata.annotations[]");
    if entries.is_empty() {
        return;
    }
    let containers = containers_by_name(&pod);
    let container = |name: &str| containers.as_ref()?.get(name);
    for entry in &entries {
        let Some((key, text)) = entry.key_text().zip(entry.text()) else { continue };
        if let Some(name) = key.strip_prefix(APP_ARMOR) {
            if containers.is_some() && container(name).is_none() {
                let message = format!("The pod has no container named {}.", words::quoted(name));
                unwanted(entry, message, report);
            }
            let own = container(name).map(|one| one.field("securityContext.appArmorProfile"));
            let shared = pod.field("securityContext.appArmorProfile");
            let setting = own.map(|own| if own.is_absent() { shared } else { own });
            profile(entry, app_armor_profile(text), setting, report);
        } else if let Some(name) = key.strip_prefix(SECCOMP) {
            let setting = container(name).map(|one| one.field("securityContext.seccompProfile"));
            profile(entry, seccomp_profile(text), setting, report);
        } else if key == "seccomp.security.alpha.kubernetes.io/pod" {
            let setting = pod.field("securityContext.seccompProfile");
            profile(entry, seccomp_profile(text), Some(setting), report);
        } else if let Some(needed) = unmet_need(&key, text, &pod) {
            unwanted(entry, format!("{key} needs {needed}."), report);
        }
    }
}

/// `None` unless every name is known.
fn containers_by_name<'a>(pod: &Pod<Field<'a>>) -> Option<IndexMap<String, Container<Field<'a>>>> {
    pod.key("containers").count().and(pod.key("initContainers").count())?;
    pod.all_containers().into_iter().map(|one| Some((defaulted(&one.name())?, one))).collect()
}

/// As the security settings have it: a type, and for `Localhost` a name.
type Profile<'t> = (&'static str, &'t str);

fn app_armor_profile(text: &str) -> Option<Profile<'_>> {
    match text {
        "" => Some(("", "")),
        "runtime/default" => Some(("RuntimeDefault", "")),
        "unconfined" => Some(("Unconfined", "")),
        _ => Some(("Localhost", text.strip_prefix("localhost/")?)),
    }
}

fn seccomp_profile(text: &str) -> Option<Profile<'_>> {
    if text == "docker/default" {
        return Some(("RuntimeDefault", ""));
    }
    let (kind, path) = app_armor_profile(text)?;
    let is_inside = !path.starts_with('/') && !path.split('/').any(|step| step == "..");
    (is_inside && !kind.is_empty()).then_some((kind, path))
}

fn profile(entry: &Field, read: Option<Profile>, setting: Option<Field>, report: &mut Report) {
    let Some((kind, name)) = read else {
        let message = "The profile must be runtime/default, unconfined or localhost/NAME.";
        report.at(entry, message).choice("Use runtime/default", [entry.set("runtime/default")]);
        return;
    };
    let Some(setting) = setting else { return };
    let differs = |key, wanted| setting.key(key).text().is_some_and(|own| own != wanted);
    if differs("type", kind) || kind == "Localhost" && differs("localhostProfile", name) {
        unwanted(entry, "The security settings give another profile. Keep one of them.", report);
    }
}

fn unmet_need(key: &str, text: &str, pod: &Pod<Field>) -> Option<&'static str> {
    let (is_met, needed) = match key {
        "controller.kubernetes.io/pod-deletion-cost" => {
            let is_plain = text == "0" || !text.starts_with(['+', '0']);
            (is_plain && text.parse::<i32>().is_ok(), "a whole number of 32 bits")
        }
        "scheduler.alpha.kubernetes.io/tolerations" => {
            let list = serde_json::from_str::<Option<Vec<IgnoredAny>>>(text);
            (text.is_empty() || list.is_ok(), "a JSON list of tolerations")
        }
        "kubernetes.io/config.mirror" => (!pod.key("nodeName").is_unset(), "the pod's nodeName"),
        _ => return None,
    };
    (!is_met).then_some(needed)
}

fn of_service(service: &Field, report: &mut Report) {
    let mode = annotation(service, "service.kubernetes.io/topology-mode");
    let hints = annotation(service, "service.kubernetes.io/topology-aware-hints");
    if mode.text().zip(hints.text()).is_some_and(|(mode, hints)| mode != hints) {
        unwanted(&hints, "This differs from topology-mode, which has taken its place.", report);
    }

    // The server reads the annotation only where the field is empty.
    let ranges = annotation(service, "service.beta.kubernetes.io/load-balancer-source-ranges");
    if !ranges.is_set() || !service.field("spec.loadBalancerSourceRanges").is_unset() {
        return;
    }
    let is_block = |text: &str| text.contains('/') && Cidr::lenient(text).is_some();
    let listed = ranges.text().filter(|text| !text.trim().is_empty());
    if defaulted(&service.field("spec.type")).is_some_and(|kind| kind != "LoadBalancer") {
        unwanted(&ranges, "Only a load balancer takes source ranges.", report);
    } else if listed.is_some_and(|text| !text.split(',').all(is_block)) {
        let message = "Source ranges must be CIDR blocks such as 203.0.113.0/24, between commas.";
        report.at(&ranges, message);
    }
}

fn wait_for(inputs: &Field, report: &mut Report) {
    let field = annotation(inputs, WAIT_FOR);
    let Some(text) = field.text().filter(|text| !text.is_empty()) else { return };
    let conditions: Vec<String> = serde_json::from_str(text).unwrap_or_else(|_| vec![text.into()]);
    if !conditions.is_empty() && conditions.iter().all(|one| is_condition(one)) {
        return;
    }
    let message = "Write condition=TYPE or jsonpath={.path}=VALUE, with braces and no quotes, or \
        a JSON list of those.";
    let severity = if waiting::is_awaited(inputs) { Severity::Error } else { Severity::Warning };
    report.at(&field, message).at_most(severity);
}

/// As the provider's `jsonpath.Parse` reads one, but for the path between the braces.
fn is_condition(text: &str) -> bool {
    let Some(rest) = text.strip_prefix("jsonpath=") else { return text.starts_with("condition=") };
    let rest = rest.replace("==", "~");
    let (path, value) = rest.split_once('=').unwrap_or((&rest, "any"));
    let is_quoted = path.starts_with('\'') && path.ends_with('\'');
    let has_braces = path.split_once('{').is_some_and(|(_, rest)| rest.contains('}'));
    has_braces && !is_quoted && !value.is_empty() && !value.contains('=')
}

const PROPAGATION: &str = "pulumi.com/deletionPropagationPolicy";
const SWITCHES: [&str; 3] = [SKIP_AWAIT, "pulumi.com/replaceUnready", "pulumi.com/patchForce"];
const OTHERS: [&str; 5] =
    [WAIT_FOR, TIMEOUT, PROPAGATION, "pulumi.com/patchFieldManager", "pulumi.com/autonamed"];

fn for_pulumi(inputs: &Field, report: &mut Report) {
    let known = || SWITCHES.into_iter().chain(OTHERS);
    for entry in inputs.each("metadata.annotations[]") {
        let key = key_above(&entry, 0);
        if known().any(|one| one == key) {
            unreadable_value(&entry, report);
        } else if let Some(meant) = misspelt(key, known()) {
            let is_free = annotation(inputs, meant).is_absent();
            let fix = Fix::choice(format!("Use {meant}"), [Edit::rename(entry.path(), meant)]);
            let message = format!("Pulumi has no annotation {key}. The closest is {meant}.");
            report.at(&entry, message).on_key().fixes(is_free.then_some(fix));
        }
    }
    let Some(pod) = Pod::of(inputs) else { return };
    for entry in pod.template.each("metadata.annotations[]") {
        let key = key_above(&entry, 0);
        if known().any(|one| one == key) && annotation(inputs, key).is_absent() {
            let message = format!("Pulumi reads {key} on the workload, not on its pods. Move it.");
            report.at(&entry, message).on_key();
        }
    }
}

fn misspelt(key: &str, known: impl Iterator<Item = &'static str>) -> Option<&'static str> {
    let (_, name) = key.strip_prefix("pulumi.")?.split_once('/')?;
    let known: Vec<_> = known.collect();
    let names = known.iter().filter_map(|one| one.strip_prefix("pulumi.com/"));
    let meant = spelling::closest(name, names)?;
    known.iter().copied().find(|one| one.ends_with(meant))
}

fn unreadable_value(entry: &Field, report: &mut Report) {
    let Some(text) = entry.text().filter(|text| !text.is_empty()) else { return };
    let key = key_above(entry, 0);
    let is_policy = || ["orphan", "background", "foreground"].contains(&&*text.to_lowercase());
    let needed = match key {
        TIMEOUT if text.parse::<i64>().is_err() => "a whole number of seconds",
        PROPAGATION if !is_policy() => "orphan, background or foreground",
        _ if SWITCHES.contains(&key) && !matches!(text, "true" | "false") => "\"true\"",
        _ => return,
    };
    report.at(entry, format!("Pulumi ignores {key} unless it is {needed}."));
}
