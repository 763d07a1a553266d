//! How the values at a place are compared, and which of them add up.

use stackform_model::{names::last_step, program::Field, words};
use stackform_policy::equivalents::{Meaning, seconds};

use crate::{FIREWALL, firewall, gke};

pub(super) fn meaning(names: &str) -> Meaning {
    let allows = !names.starts_with("denies");
    match names.rsplit('.').next().unwrap_or_default() {
        "ports" => Meaning::Ports { allows },
        "protocol" => Meaning::Protocols { allows },
        "sourceRanges" | "destinationRanges" | "cidrBlock" => Meaning::Addresses { allows },
        "network" | "subnetwork" | "oauthScopes" => Meaning::Name(has_same_last_part),
        "location" | "nodeLocations" | "autoProvisioningLocations" => {
            Meaning::Name(|zone, region| gke::capacity::region_of(zone) == region)
        }
        name if name.ends_with("Duration") || name.ends_with("Interval") => {
            Meaning::Amount(seconds)
        }
        _ => Meaning::Plain,
    }
}

pub(super) fn only_denies(inputs: &Field, path: &str) -> bool {
    let has_denies = inputs.key("denies").count().is_some_and(|count| count > 0);
    inputs.owner().is(FIREWALL)
        && path.trim_end_matches("[*]").ends_with("Ranges")
        && has_denies
        && inputs.key("allows").count() == Some(0)
}

pub(super) fn sum_key(rule: &Field) -> Option<String> {
    if !rule.owner().is(FIREWALL) || rule.key("disabled").bool() == Some(true) {
        return None;
    }
    let is_egress = firewall::is_ingress(rule).is_false();
    Some(format!("{} {is_egress}", network_name(&rule.key("network"))))
}

/// The same for a network's name, its link and a reference to it.
fn network_name(network: &Field) -> String {
    let target = network.targets().into_iter().next().map(|(inputs, _)| inputs);
    let name = target.as_ref().map_or_else(|| network.clone(), |target| target.key("name"));
    match (name.text(), target) {
        (Some(text), _) => last_step(text).to_owned(),
        (None, Some(target)) => format!("${}", target.owner().name),
        (None, None) => network.expression().map(words::plain).unwrap_or_default(),
    }
}

/// A name, a path and a URL end alike.
fn has_same_last_part(name: &str, refused: &str) -> bool {
    last_step(name) == last_step(refused)
}
