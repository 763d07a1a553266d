//! How a policy compares a field's values: as amounts, ports, addresses or names.

use std::path::Path;

use stackform_model::{
    catalog::{ControlName, Hint},
    names::last_step,
};
use stackform_policy::equivalents::{Meaning, host_includes};

use crate::quantity;

pub(super) fn meaning(names: &str, hint: &Hint) -> Meaning {
    match names.split('.').collect::<Vec<_>>()[..] {
        _ if hint.control == Some(ControlName::Quantity) => Meaning::Amount(quantity::number),
        [.., "limits" | "requests" | "hard" | "overhead" | "sizeLimit" | "averageValue"]
        | [.., "target", "value"] => Meaning::Amount(quantity::number),
        ["spec", "ingress" | "egress", "ports", "port"] | ["spec", "ports", "targetPort"] => {
            Meaning::Ports { allows: true }
        }
        ["spec", "ingress" | "egress", "ports", "protocol"] => Meaning::Protocols { allows: true },
        [.., "ipBlock", "cidr"] | [.., "loadBalancerSourceRanges"] => {
            Meaning::Addresses { allows: true }
        }
        [.., "ipBlock", "except"] => Meaning::Addresses { allows: false },
        ["spec", "rules", "host"] | ["spec", "tls", "hosts"] => Meaning::Name(host_includes),
        [.., "capabilities", "add" | "drop"] => Meaning::Name(capability_includes),
        [.., "hostPath", "path"] => Meaning::Name(folder_includes),
        [.., "image"] => {
            Meaning::Name(|image, refused| canonical_image(image) == canonical_image(refused))
        }
        _ => Meaning::Plain,
    }
}

fn capability_includes(capability: &str, refused: &str) -> bool {
    let bare = capability.trim_start_matches("cap_");
    bare == "all" || bare == refused.trim_start_matches("cap_")
}

/// Mounting a folder gives all that is in it. On Linux, /var/run is a link to /run.
fn folder_includes(folder: &str, refused: &str) -> bool {
    let (folder, refused) = (Path::new(folder), Path::new(refused));
    let resolved = |path: &Path| match path.strip_prefix("/var/run") {
        Ok(rest) => Path::new("/run").join(rest),
        Err(_) => path.to_owned(),
    };
    refused.starts_with(folder) || resolved(refused).starts_with(resolved(folder))
}

/// One spelling of an image: without Docker Hub's prefixes, and with the tag that is implied.
pub(super) fn canonical_image(image: &str) -> String {
    let name = ["docker.io/", "index.docker.io/"].iter().find_map(|hub| image.strip_prefix(hub));
    let name = name.unwrap_or(image).trim_start_matches("library/");
    let has_version = last_step(name).contains([':', '@']);
    if has_version { name.to_owned() } else { format!("{name}:latest") }
}
