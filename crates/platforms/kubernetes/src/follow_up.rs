//! What a form edit brings with it.

use stackform_model::program::Field;
use stackform_yaml::Edit;

use super::{
    REPLICATED, SERVICE,
    places::{containers, defaulted, is_blank, pod_labels},
};

pub(super) fn edits(before: &Field, after: &Field) -> Vec<Edit> {
    let mut edits = mirror_selector(before, after);
    edits.extend(target_kind(before, after));
    edits.extend(Field::clear_all(left_behind(before, after), 0));
    let (old, new) = (containers(before), containers(after));
    // With a row more or less, the same position is another container.
    for (old, new) in old.iter().zip(&new).filter(|_| old.len() == new.len()) {
        if old.key("name").expression() == new.key("name").expression() {
            edits.extend(own_ports(old, new));
            edits.extend(replaced_values(old, new));
        }
    }
    edits
}

/// An autoscaler that was just given a reference to a workload's name gets its kind too.
fn target_kind(before: &Field, after: &Field) -> Vec<Edit> {
    let [old, name] = [before, after].map(|inputs| inputs.field("spec.scaleTargetRef.name"));
    let workload = REPLICATED.iter().find_map(|token| name.target(token));
    let Some(kind) = workload.and_then(|workload| workload.kind()) else { return Vec::new() };
    if old.written() == name.written() {
        return Vec::new();
    }
    let target = name.parent();
    vec![target.key("kind").set(kind.name()), target.key("apiVersion").set("apps/v1")]
}

/// The settings of the type or the strategy that was just left, which the server would refuse.
fn left_behind<'a>(before: &Field, after: &Field<'a>) -> Vec<Field<'a>> {
    const OF_BALANCER: &str = "loadBalancerSourceRanges,loadBalancerClass,allocateLoadBalancerNodePorts,healthCheckNodePort";
    let chosen = |path| {
        defaulted(&after.field(path))
            .filter(|new| Some(new) != defaulted(&before.field(path)).as_ref())
    };
    if !after.owner().is(SERVICE) {
        let choices = ["spec.strategy.type", "spec.updateStrategy.type"].into_iter();
        let ended =
            choices.filter(|path| matches!(chosen(path).as_deref(), Some("Recreate" | "OnDelete")));
        return ended.map(|path| after.field(path).parent().key("rollingUpdate")).collect();
    }
    let is_inside = is_blank(&after.field("spec.externalIPs"));
    let further = match chosen("spec.type").as_deref() {
        Some("NodePort") => "",
        Some("ClusterIP") if is_inside => ",ports[].nodePort,externalTrafficPolicy",
        Some("ClusterIP") => ",ports[].nodePort",
        Some("ExternalName") => {
            ",externalTrafficPolicy,clusterIP,clusterIPs,ipFamilies,ipFamilyPolicy"
        }
        _ => return Vec::new(),
    };
    after.each(&format!("spec.{{{OF_BALANCER}{further}}}"))
}

/// A health check whose kind was just chosen starts on the container's first port.
fn own_ports(old: &Field, new: &Field) -> Vec<Edit> {
    let mut edits = Vec::new();
    for probe in ["readinessProbe", "livenessProbe", "startupProbe"] {
        for kind in ["httpGet", "tcpSocket", "grpc"] {
            let port = new.key(probe).key(kind).key("port");
            let is_fresh = old.key(probe).key(kind).is_absent() && port.int() == Some(8080);
            let first = new.field("ports[0].containerPort");
            if let Some(first) = first.expression().filter(|_| is_fresh && port.written().is_some())
            {
                edits.push(port.set(first.clone()));
            }
        }
    }
    edits
}

/// A source that was just chosen for a variable takes the place of its value.
fn replaced_values(old: &Field, new: &Field) -> Vec<Edit> {
    let (old, new) = (old.key("env").children(), new.key("env").children());
    let is_replaced = |(was, is): &(&Field, &Field)| {
        was.key("name").expression() == is.key("name").expression()
            && was.key("valueFrom").is_absent()
            && is.key("valueFrom").is_set()
            && is.key("value").written().is_some()
    };
    old.iter().zip(&new).filter(is_replaced).map(|(_, is)| is.key("value").unset()).collect()
}

/// A workload's selector must match its pods, so a change to one is made to the other wherever
/// the two agreed. A label that is only added to the pods leaves the selector alone.
fn mirror_selector(before: &Field, after: &Field) -> Vec<Edit> {
    if !REPLICATED.iter().any(|token| after.owner().is(token)) {
        return Vec::new();
    }
    let [old, new] = [before, after].map(|inputs| inputs.field("spec.selector.matchLabels"));
    let (old_pods, pods) = (pod_labels(before), pod_labels(after));
    if !new.is_editable() || !pods.is_editable() {
        return Vec::new();
    }
    let mut edits = Vec::new();
    for entry in new.children() {
        let Some(key) = entry.key_text() else { continue };
        let (was, label) = (old.key(&key), pods.key(&key));
        if was.written() != old_pods.key(&key).written() || entry.written() == label.written() {
            continue;
        }
        let (changed, other) =
            if entry.written() == was.written() { (&label, &entry) } else { (&entry, &label) };
        edits.extend(changed.written().map(|value| other.set(value.clone())));
    }
    edits
}
