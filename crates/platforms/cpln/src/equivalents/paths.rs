//! The other places where one setting can be written.

use stackform_policy::equivalents::{EquivalentPath, replaced};

use crate::link::{DOMAIN, DOMAIN_ROUTE};

const INLINE_ROUTE: &str = "spec.ports[*].routes[*]";

/// A part of a path, and a field that can do its job but is seldom written.
const RARER: [(&str, &str); 6] = [
    ("containers[*].ports[*].number", "containers[*].port"),
    ("containers[*].image", "vm.bootDisk.source.oci.image"),
    ("autoscaling.metric", "autoscaling.multis[*].metric"),
    ("autoscaling.target", "autoscaling.multis[*].target"),
    ("workloadLink", "canaries[*].workloadLink"),
    ("workloadLink", "mirrors[*].workloadLink"),
];

pub(super) fn aliases() -> &'static [(&'static str, &'static str)] {
    &[("gpuNvidia.quantity", "gpuCustom.quantity")]
}

pub(super) fn paths_in_other_types(token: &str, path: &str) -> Vec<(&'static str, EquivalentPath)> {
    let inline = path.strip_prefix(INLINE_ROUTE).and_then(|rest| rest.strip_prefix('.'));
    match (token, inline) {
        (DOMAIN_ROUTE, _) => {
            vec![(DOMAIN, EquivalentPath::at(format!("{INLINE_ROUTE}.{path}")).separate())]
        }
        (DOMAIN, Some(rest)) => vec![(DOMAIN_ROUTE, EquivalentPath::at(rest).separate())],
        _ => Vec::new(),
    }
}

pub(super) fn equivalent_paths(path: &str) -> Vec<EquivalentPath> {
    let local = replaced(path, "options", "localOptions[*]");
    let mut equivalent_paths = Vec::from_iter(local.clone().map(EquivalentPath::at));
    for path in local.as_deref().into_iter().chain([path]) {
        let rarer = RARER.iter().filter_map(|(usual, rare)| replaced(path, usual, rare));
        equivalent_paths.extend(rarer.map(|path| EquivalentPath::at(path).optional()));
    }
    if path == "containers[*].port" {
        equivalent_paths
            .push(EquivalentPath::at("containers[*].ports[*].number").optional().usual());
    }
    equivalent_paths
}

pub(super) fn deciders() -> &'static [(&'static str, &'static str)] {
    &[
        ("inboundAllowCidrs", "inboundBlockedCidrs"),
        ("outboundAllowCidrs", "outboundBlockedCidrs"),
        ("locations", "locationQuery"),
        ("targetLinks", "target"),
        ("targetLinks", "targetQuery"),
    ]
}
