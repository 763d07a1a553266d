//! What the server assumes for a field that is left out.

use stackform_model::program::Field;
use stackform_policy::equivalents::keys_of;
use stackform_yaml::Value;

use super::{EVERY_PORT, limit_beside, meanings::canonical_image};
use crate::{controllers, workloads};

const EVERYWHERE: [&str; 2] = ["0.0.0.0/0", "::/0"];

pub(super) fn implied(field: &Field) -> Option<Value> {
    match keys_of(field)[..] {
        [.., "spec", "serviceAccountName"] => Some("default".into()),
        [.., "spec", "automountServiceAccountToken"] => Some(mounts_token(field).into()),
        [.., "securityContext", "allowPrivilegeEscalation"]
        | [.., "spec", "enableServiceLinks" | "hostUsers"] => Some(true.into()),
        [.., "securityContext", "readOnlyRootFilesystem"] => Some(false.into()),
        [.., "requests", name] => limit_beside(field, name).value().cloned(),
        [.., "imagePullPolicy"] => {
            let is_latest = canonical_image(field.field("../image").text()?).ends_with(":latest");
            Some(if is_latest { "Always" } else { "IfNotPresent" }.into())
        }
        ["spec", "rules", "host"] => Some("*".into()),
        ["spec", "loadBalancerSourceRanges"] => source_ranges(&field.inputs()),
        ["spec", "ingress" | "egress", "ports"] => {
            Some(Value::list([Value::map([("port", EVERY_PORT), ("protocol", "all")])]))
        }
        ["spec", "ingress", "from"] | ["spec", "egress", "to"] => {
            let peer = |cidr| Value::map([("ipBlock", Value::map([("cidr", cidr)]))]);
            Some(Value::list(EVERYWHERE.map(peer)))
        }
        _ => None,
    }
}

/// A pod that does not say does as its service account, which mounts one unless it says not to.
fn mounts_token(switch: &Field) -> bool {
    let account = workloads::named(&switch.parent().key("serviceAccountName"), "ServiceAccount");
    account.is_none_or(|account| account.key("automountServiceAccountToken").bool() != Some(false))
}

/// The annotation counts only while the field is empty (k8s.io/cloud-provider, service/helpers).
fn source_ranges(service: &Field) -> Option<Value> {
    let kind = service.field("spec.type");
    if !kind.is_unknown() && kind.text() != Some("LoadBalancer") {
        return None;
    }
    let annotations = service.field("metadata.annotations");
    let annotation = annotations.key("service.beta.kubernetes.io/load-balancer-source-ranges");
    let listed: Vec<_> = controllers::listed(annotation.text().unwrap_or_default()).collect();
    Some(if listed.is_empty() { Value::list(EVERYWHERE) } else { Value::list(listed) })
}
