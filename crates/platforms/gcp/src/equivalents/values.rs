//! What a field comes to, given the fields around it.

use stackform_model::{network::Protocol, program::Field};
use stackform_policy::equivalents::{StandIn, keys_of};
use stackform_yaml::Value;

use super::CHOSEN;
use crate::{CLUSTER, DEFAULT_MACHINE, FIREWALL, NODE_POOL, VMWARE_POOL, firewall, gke};

pub(super) fn stand_ins<'a>(field: &Field<'a>) -> Option<Vec<StandIn<'a>>> {
    match field.kind()?.short.as_str() {
        VMWARE_POOL => vmware_size(field),
        CLUSTER | NODE_POOL => match (provisioning(field), other_spot(field)) {
            (Some(switch), _) => Some(vec![StandIn::Chosen(switch)]),
            (_, Some(other)) => Some(vec![StandIn::copy(&other, field)]),
            _ => gke::sizing::stand_ins(field),
        },
        _ => None,
    }
}

pub(super) fn implied(field: &Field) -> Option<Value> {
    match keys_of(field)[..] {
        [.., key] if field.owner().is(FIREWALL) => implied_in_firewall(field, key),
        [.., "nodeConfig", "machineType"] => Some(DEFAULT_MACHINE.into()),
        [.., "nodeConfig", "serviceAccount"] => Some("default".into()),
        [.., "nodeConfig", "guestAccelerators"] => built_in_gpus(field),
        ["masterAuthorizedNetworksConfig", "cidrBlocks"] if field.parent().is_absent() => {
            Some(Value::list([Value::map([("cidrBlock", "0.0.0.0/0")])]))
        }
        _ => None,
    }
}

pub(super) fn brought_by<'a>(field: &Field<'a>) -> Option<Field<'a>> {
    match keys_of(field)[..] {
        [.., "nodeConfig", "guestAccelerators"] => {
            built_in_gpus(field).map(|_| field.parent().key("machineType"))
        }
        [.., "nodeConfig", "spot"] => other_spot(field),
        ["clusterAutoscaling", "spot"] => provisioning(field),
        _ => None,
    }
}

/// The switch of auto-provisioning, for the place of one of its choices.
fn provisioning<'a>(field: &Field<'a>) -> Option<Field<'a>> {
    let ["clusterAutoscaling", key] = keys_of(field)[..] else { return None };
    CHOSEN.contains(&key).then(|| field.parent().key("enabled"))
}

/// Either of `spot` and `preemptible` gives nodes that Google can reclaim. For one that is off,
/// the other, unless that is off too.
fn other_spot<'a>(field: &Field<'a>) -> Option<Field<'a>> {
    let other = match keys_of(field)[..] {
        [.., "nodeConfig", "spot"] => field.parent().key("preemptible"),
        [.., "nodeConfig", "preemptible"] => field.parent().key("spot"),
        _ => return None,
    };
    (gke::is_off(field) && !gke::is_off(&other)).then_some(other)
}

fn vmware_size<'a>(field: &Field<'a>) -> Option<Vec<StandIn<'a>>> {
    let (fixed, scaling) = (field.field("/config.replicas"), field.field("/nodePoolAutoscaling"));
    let copy = |source: &Field<'a>| StandIn::copy(source, field);
    match (&keys_of(field)[..], scaling.is_absent()) {
        (["nodePoolAutoscaling", _], true) => Some(vec![copy(&fixed)]),
        (["nodePoolAutoscaling", "maxReplicas"], false) => {
            Some(vec![copy(&fixed).at_start(), StandIn::Itself])
        }
        (["config", "replicas"], false) => {
            let mut sizes = scaling.each("{minReplicas,maxReplicas}");
            sizes.extend(fixed.is_set().then_some(fixed));
            Some(sizes.iter().map(copy).collect())
        }
        _ => None,
    }
}

fn built_in_gpus(list: &Field) -> Option<Value> {
    let machine = gke::machine_sizes::find(list.parent().key("machineType").text()?)?;
    let (model, count) = machine.built_in_gpus();
    let gpus = [
        ("type", Value::from(model.unwrap_or("unknown"))),
        ("count", count.map_or_else(|| "unknown".into(), Value::from)),
    ];
    (count != Some(0.0)).then(|| Value::list([Value::map(gpus)]))
}

fn implied_in_firewall(field: &Field, key: &str) -> Option<Value> {
    let rule = field.inputs();
    let is_ingress = firewall::is_ingress(&rule);
    let (is_open, everything) = match key {
        "sourceRanges" => {
            let others = ["sourceTags", "sourceServiceAccounts"].map(|key| rule.key(key).count());
            let has_no_other = others.iter().all(|count| count.is_none_or(|count| count == 0));
            (!is_ingress.is_false() && has_no_other, "0.0.0.0/0")
        }
        "destinationRanges" => (!is_ingress.is_true(), "0.0.0.0/0"),
        "ports" => {
            let protocol = field.parent().key("protocol").coerced_text();
            let protocol = protocol.as_deref().and_then(Protocol::parse);
            (protocol.is_none_or(Protocol::has_ports), "0-65535")
        }
        _ => return None,
    };
    is_open.then(|| Value::list([everything]))
}
