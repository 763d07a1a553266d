//! What a field comes to, given the fields around it.

use stackform_model::program::Field;
use stackform_policy::equivalents::{StandIn, keys_of};
use stackform_yaml::Value;

use crate::workload::Type;

pub(super) fn stand_ins<'a>(field: &Field<'a>) -> Option<Vec<StandIn<'a>>> {
    let is = |number| field.is_absent() || field.int() == Some(number);
    match keys_of(field)[..] {
        [.., "autoscaling", "maxConcurrency"] if is(0) => {
            let is_serverless = Type::of(field).is_none_or(|kind| kind == Type::Serverless);
            is_serverless.then(|| vec![StandIn::Unlimited(0.into())])
        }
        ["ngsAccessPolicy", "subs" | "data" | "payload"] if is(-1) => {
            field.parent().is_set().then(|| vec![StandIn::Unlimited((-1).into())])
        }
        ["autoscaling", "maxCapacity"] => {
            let initial = StandIn::copy(&field.field("/initialCapacity"), field);
            Some(match field.parent().is_absent() {
                true => vec![initial],
                false => vec![initial.at_start(), StandIn::Itself],
            })
        }
        _ => None,
    }
}

pub(super) fn implied(field: &Field) -> Option<Value> {
    if keys_of(field) != ["firewallSpec", "external", "outboundAllowPorts"] {
        return None;
    }
    let may_have = |key| field.parent().key(key).count() != Some(0);
    let port = |number| Value::map([("number", number), ("protocol", "tcp".into())]);
    if may_have("outboundAllowCidrs") {
        return Some(Value::list([port(Value::from("1-65535"))]));
    }
    let usual = crate::reach::PORTS_OF_HOSTNAMES.map(|number| port(number.into()));
    may_have("outboundAllowHostnames").then(|| Value::list(usual))
}

pub(super) fn exceptions<'a>(field: &Field<'a>) -> Option<Field<'a>> {
    let blocked = match keys_of(field)[..] {
        [.., "inboundAllowCidrs"] => "inboundBlockedCidrs",
        [.., "outboundAllowCidrs"] => "outboundBlockedCidrs",
        _ => return None,
    };
    Some(field.parent_object().key(blocked))
}

pub(super) fn widened_by<'a>(list: &Field<'a>) -> Option<Field<'a>> {
    match keys_of(list)[..] {
        ["locations"] => list.parent().each("locationQuery").pop(),
        ["targetLinks"] => list.parent().each("{target,targetQuery}").pop(),
        // Every address takes in every host.
        [.., "outboundAllowHostnames"] => {
            let mut blocks = list.parent().each("outboundAllowCidrs[]").into_iter();
            let open = blocks.find(|one| one.text().is_some_and(|text| text.ends_with("/0")));
            open.map(|block| block.parent())
        }
        [.., "inboundAllowWorkloads"] => {
            let callers = list.parent().each("inboundAllowType").pop();
            callers.filter(|callers| !matches!(callers.text(), Some("none" | "workload-list")))
        }
        _ => None,
    }
}
