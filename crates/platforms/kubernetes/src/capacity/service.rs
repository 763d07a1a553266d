//! The addresses that a Service takes.

use stackform_insight::addresses::Service;
use stackform_model::{known::Truth, program::Field};

use crate::SERVICE;

pub fn service(inputs: &Field) -> Option<Service> {
    if !inputs.owner().is(SERVICE) {
        return None;
    }
    let (spec, annotations) = (inputs.key("spec"), inputs.field("metadata.annotations"));
    let kind = spec.key("type");
    // Under `metallb.io` or the older `metallb.universe.tf` (metallb/metallb, controller/service.go).
    let asks_metallb = annotations.children().iter().filter_map(Field::key_text).any(|key| {
        key.starts_with("metallb.")
            && (key.ends_with("/address-pool") || key.ends_with("/loadBalancerIPs"))
    });
    let is_balanced = (!kind.is_unknown()).then(|| kind.text() == Some("LoadBalancer"));
    Some(Service {
        name: inputs.owner().name.to_string(),
        path: kind.written_path(),
        has_cluster_address: kind.text() != Some("ExternalName")
            && spec.key("clusterIP").text() != Some("None"),
        is_balanced: Truth::read(&kind, is_balanced),
        is_particular: asks_metallb || spec.key("loadBalancerIP").is_set(),
    })
}
