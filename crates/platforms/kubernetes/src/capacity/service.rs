//! The addresses that a Service takes.

use stackform_insight::addresses::Service;
use stackform_model::{known::Truth, program::Field};

use crate::{SERVICE, read};

pub fn service(inputs: &Field) -> Option<Service> {
    if !inputs.owner().is(SERVICE) {
        return None;
    }
    let spec = read::Service::new(inputs);
    let annotations = inputs.field("metadata.annotations");
    let kind = spec.key("type");
    // Under `metallb.io` or the older `metallb.universe.tf` (metallb/metallb, controller/service.go).
    let asks_metallb = annotations.children().iter().filter_map(Field::key_text).any(|key| {
        key.starts_with("metallb.")
            && (key.ends_with("/address-pool") || key.ends_with("/loadBalancerIPs"))
    });
    let is_balanced = (!kind.is_unknown()).then(|| spec.has_type("LoadBalancer"));
    Some(Service {
        name: inputs.owner().name.to_string(),
        path: kind.written_path(),
        has_cluster_address: !spec.has_type("ExternalName") && !spec.is_headless(),
        is_balanced: Truth::read(&kind, is_balanced),
        is_particular: asks_metallb || spec.key("loadBalancerIP").is_set(),
    })
}
