//! Zones and regions: of a cluster, of its nodes, and where a pool looks for its cluster.

use stackform_check::rules::{Report, Rule, fixes};
use stackform_model::{
    Severity,
    program::{Field, Reference},
    words,
};
use stackform_yaml::IndexSet;

use super::{is_on, nonempty_text};
use crate::{CLUSTER, NODE_POOL};

pub(crate) const RULES: &[Rule] = &[
    Rule {
        code: "gke/autopilot-zonal",
        severity: Severity::Error,
        applies_to: &[CLUSTER],
        explanation: "GKE creates an Autopilot cluster only in a region. Sources: the provider's \
            acceptance tests, and GoogleCloudPlatform/ai-on-gke#628.",
        failing: "{enableAutopilot: true, location: us-central1-a}",
        passing: "{enableAutopilot: true, location: us-central1}",
        check: |cluster, report| {
            let location = cluster.key("location");
            if is_on(&cluster.key("enableAutopilot"))
                && let Some(region) = location.text().and_then(region_of_zone)
            {
                report
                    .at(&location, "An Autopilot cluster needs a region, and this is a zone.")
                    .fixes(fixes::use_text(&location, region));
            }
        },
    },
    Rule {
        code: "gke/zone-name",
        severity: Severity::Error,
        applies_to: &[CLUSTER, NODE_POOL],
        explanation: "Nodes run in zones, and GKE refuses a region in a list of them. Sources: \
            GKE's discovery document, and terraform-google-kubernetes-engine#2552.",
        failing: "nodeLocations: [us-central1]",
        passing: "nodeLocations: [us-central1-a]",
        check: |inputs, report| {
            for zone in zone_lists(inputs).iter().flat_map(Field::children) {
                let Some(name) = zone.text() else { continue };
                if name.ends_with(|last: char| last.is_ascii_digit()) {
                    let message = format!(
                        "{} is not a zone. A zone is a region and a letter, such as us-central1-b.",
                        words::quoted(name)
                    );
                    report.at(&zone, message).fixes(fixes::remove_named(&zone));
                }
            }
        },
    },
    Rule {
        code: "gke/zone-twice",
        severity: Severity::Warning,
        applies_to: &[CLUSTER, NODE_POOL],
        explanation: "The provider keeps node zones as a set, so a zone that is listed twice gets \
            nodes once. Another zone was probably meant. Source: the provider's schema.",
        failing: "nodeLocations: [us-central1-a, us-central1-a]",
        passing: "nodeLocations: [us-central1-a, us-central1-b]",
        check: zone_twice,
    },
    Rule {
        code: "gke/pool-location",
        severity: Severity::Error,
        applies_to: &[NODE_POOL],
        explanation: "A pool that is given only its cluster's name looks for it in the pool's own \
            location, or else in the provider's zone. GKE answers that there is no such cluster. \
            Source: terraform-provider-google#5229.",
        failing: "cluster: ${main.name}\nlocation: us-central1-a\nresources.main:\n  type: gcp:container:Cluster\n  properties: {name: main, location: us-central1, initialNodeCount: 1}",
        passing: "cluster: ${main.id}\nlocation: null\nresources.main:\n  type: gcp:container:Cluster\n  properties: {name: main, location: us-central1, initialNodeCount: 1}",
        check: pool_location,
    },
];

/// `us-central1` for `us-central1-a`, and nothing for a region, whose name ends in a number.
fn region_of_zone(location: &str) -> Option<&str> {
    let (region, zone) = location.rsplit_once('-')?;
    let is_zone = region.ends_with(|last: char| last.is_ascii_digit())
        && zone.ends_with(|last: char| last.is_ascii_lowercase());
    is_zone.then_some(region)
}

pub(crate) fn zone_lists<'a>(inputs: &Field<'a>) -> Vec<Field<'a>> {
    let mut lists = inputs.each("nodeLocations");
    lists.extend(inputs.each_declared("nodePools[].nodeLocations"));
    lists.extend(inputs.each_declared("clusterAutoscaling.autoProvisioningLocations"));
    lists
}

fn zone_twice(inputs: &Field, report: &mut Report) {
    for list in zone_lists(inputs) {
        let mut seen = IndexSet::default();
        for zone in list.children() {
            if zone.text().is_some_and(|name| !seen.insert(name.to_owned())) {
                let message = "This zone is already in the list. Name another, or remove it.";
                report.at(&zone, message).fixes(fixes::remove_named(&zone));
            }
        }
    }
}

fn pool_location(pool: &Field, report: &mut Report) {
    let link = pool.key("cluster");
    let Some(cluster) = link.target(CLUSTER) else { return };
    let output = |name| Reference::to(&cluster.owner().name).then(name).to_string();
    if link.expression().and_then(|written| written.as_str()) != Some(&output("name")) {
        return;
    }
    let Some(theirs) = nonempty_text(&cluster.key("location")) else { return };
    let location = pool.key("location");
    let mut edits = vec![link.set(output("id"))];
    if nonempty_text(&location).is_some_and(|own| own != theirs) {
        let message = format!(
            "The cluster is in {theirs}, and a pool's location must be its cluster's. Choose the \
            nodes' zones under Zones."
        );
        edits.push(location.unset());
        report.at(&location, message).choice("Refer to the cluster by its ID", edits);
    } else if location.is_absent() {
        let message = format!(
            "With only a name, the cluster is looked for in the provider's zone, and this one is \
            in {theirs}. Refer to it by its ID."
        );
        let finding = report.at(&link, message).at_most(Severity::Warning);
        finding.choice("Refer to the cluster by its ID", edits);
    }
}
