//! Where a Google Cloud resource is used by its name, or by a path that ends in it.

use stackform_model::{
    links::{Occurrence, type_name},
    program::Field,
};
use stackform_yaml::Segment;

use super::{NODE_POOL, VMWARE_POOL, membership};

/// A type, the key of the fields that name one, and its collection in a path.
const NAMED: [(&str, &str, &str); 5] = [
    ("Cluster", "cluster", "/clusters/"),
    ("VMwareCluster", "vmwareCluster", "/vmwareClusters/"),
    ("Network", "network", "/networks/"),
    ("Subnetwork", "subnetwork", "/subnetworks/"),
    ("Router", "router", "/routers/"),
];

pub(super) fn is_link(found: &Occurrence, target: &Field) -> bool {
    let (field, owner) = (found.field, found.field.owner());
    let Some((_, key, collection)) = NAMED.iter().find(|(own, ..)| *own == type_name(target))
    else {
        return false;
    };
    let is_named = found.after.is_empty()
        && (found.before.is_empty() || found.before.ends_with(collection))
        && field.path().last().and_then(Segment::as_key) == Some(key)
        && owner.token.as_deref().is_some_and(|token| token.starts_with("gcp:"))
        && !field.parent().path().to_string().to_lowercase().ends_with("labels");
    if !is_named {
        return false;
    }
    // A name is unique only within a project, and a cluster's within a location.
    let is_pool = owner.is(NODE_POOL) || owner.is(VMWARE_POOL);
    if is_pool && field.path() == membership::link(field).0.path() && field.text().is_some() {
        let cluster = membership::cluster_of(&field.inputs());
        return cluster.is_some_and(|cluster| cluster.path() == target.path());
    }
    let in_path = found.before.split('/').skip_while(|step| *step != "projects").nth(1);
    let project = in_path.map(str::to_owned).or_else(|| field.field("/project").coerced_text());
    project.is_none_or(|project| found.may_be(&project, &target.key("project")))
}
