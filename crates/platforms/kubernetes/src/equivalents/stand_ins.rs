//! What takes effect in a field's place, and so what a policy judges.

use stackform_model::{known::Known, program::Field};
use stackform_policy::equivalents::{StandIn, around, at_path, keys_of, path_of};

use super::{
    EVERY_PORT, limit_beside,
    paths::{INHERITED, first_key},
};
use crate::{
    NAMESPACE, NETWORK_POLICY, REPLICATED, SERVICE, quantity,
    read::{
        Cursor, Direction, NetworkPolicy, Pod, PolicyPort, PortSpan, ProbeKind, Selector, Service,
    },
    settings, workloads,
};

pub(super) fn stand_ins<'a>(field: &Field<'a>) -> Option<Vec<StandIn<'a>>> {
    let keys = keys_of(field);
    let is_zero = quantity::of(field) == Some(quantity::Quantity::ZERO);
    let unlimited = || field.value().cloned().map(StandIn::Unlimited);
    let copy = |source: Field<'a>| (!source.is_absent()).then(|| StandIn::copy(&source, field));
    let only = match keys[..] {
        ["metadata", "namespace"] => return namespace(field),
        ["spec", "replicas"] => return replicas(field),
        ["spec", "ingress" | "egress", "ports", "port"] => policy_port(field),
        ["spec", "ports", "targetPort"] if field.is_unset() => copy(field.field("../port")),
        ["spec", "ports", "targetPort"] => {
            let is_service = field.owner().is(SERVICE);
            is_service.then(|| named_port(field, &Service::new(&field.inputs()).selector()))?
        }
        [.., "ports", "hostPort"] if field.is_unset() => {
            let is_off = Pod::of(&field.inputs())?.uses_host_network().is_false();
            copy(field.field("../containerPort")).filter(|_| !is_off)
        }
        [.., "limits", "cpu" | "memory" | "ephemeral-storage"] | [.., "emptyDir", "sizeLimit"]
            if is_zero =>
        {
            unlimited()
        }
        [.., "resources", "limits", name] if field.is_absent() => {
            copy(Pod::of(&field.inputs())?.field("resources.limits").key(name))
        }
        [.., "resources", "requests", name] if field.is_absent() => {
            copy(limit_beside(field, name)).filter(|limit| matches!(limit, StandIn::Unknown(_)))
        }
        // The server cannot tell zero from a number that is left out.
        [.., probe, _] if ProbeKind::of_key(probe).is_some() && is_zero => {
            field.default().map(|default| StandIn::Value(field.clone(), default.clone()))
        }
        _ if field.is_absent() => copy(inherited(field)?),
        _ => None,
    };
    only.map(|only| vec![only])
}

/// The pod's setting, for a container that has none of its own.
fn inherited<'a>(field: &Field<'a>) -> Option<Field<'a>> {
    let path = path_of(field);
    let (container, rest) = around(&path, "securityContext")?;
    let key = Some(first_key(rest)).filter(|key| INHERITED.contains(key))?;
    let (pod, _) = around(container, "containers").or(around(container, "initContainers"))?;
    let own = at_path(field, &format!("{container}securityContext.{key}"))?;
    at_path(field, &format!("{pod}securityContext{rest}")).filter(|_| own.is_absent())
}

/// A kubeconfig may name yet another, so one that is left out is still judged as left out.
fn namespace<'a>(field: &Field<'a>) -> Option<Vec<StandIn<'a>>> {
    if !field.is_unset() || field.owner().is(NAMESPACE) {
        return None;
    }
    let given = settings::namespace(&field.inputs());
    let name = if given.is_unset() { Some("default".into()) } else { given.value().cloned() };
    let likely = match name {
        Some(name) => StandIn::Value(field.clone(), name),
        None => StandIn::Unknown(given),
    };
    Some(vec![likely, StandIn::Itself])
}

/// An autoscaler sets the number in the workload's place.
fn replicas<'a>(field: &Field<'a>) -> Option<Vec<StandIn<'a>>> {
    REPLICATED.iter().find(|token| field.owner().is(token))?;
    let autoscaler = workloads::autoscaler(&field.inputs())?;
    let mut counts =
        vec![autoscaler.field("spec.minReplicas"), autoscaler.field("spec.maxReplicas")];
    counts.extend(field.is_set().then(|| field.clone()));
    Some(counts.iter().map(|count| StandIn::copy(count, field)).collect())
}

fn policy_port<'a>(port: &Field<'a>) -> Option<StandIn<'a>> {
    let entry = PolicyPort::new(port.parent());
    let end = entry.end_port();
    match entry.span() {
        PortSpan::Every => Some(StandIn::Value(port.clone(), EVERY_PORT.into())),
        _ if end.is_unknown() => Some(StandIn::Unknown(end)),
        PortSpan::Numbers { first, last: Known::Is(last) } if end.is_set() => {
            Some(StandIn::Value(end, format!("{first}-{last}").into()))
        }
        PortSpan::Named(_) if !keys_of(port).contains(&Direction::Ingress.key()) => {
            Some(StandIn::NamedPort(Vec::new()))
        }
        PortSpan::Named(_) if port.owner().is(NETWORK_POLICY) => {
            named_port(port, &NetworkPolicy::new(&port.inputs()).pod_selector())
        }
        _ => None,
    }
}

/// The numbers that the selected pods give to a port's name.
fn named_port<'a>(port: &Field<'a>, selector: &Selector<Field<'a>>) -> Option<StandIn<'a>> {
    let name = port.text()?;
    let ports = workloads::selected(selector).flat_map(|workload| workload.pod().ports());
    let named = ports.filter(|one| one.name().is_unknown() || one.name().text() == Some(name));
    let numbers: Option<Vec<_>> = named.map(|one| one.number().value().cloned()).collect();
    Some(StandIn::NamedPort(numbers.unwrap_or_default()))
}
