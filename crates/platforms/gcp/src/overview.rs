//! Which cluster a pool is drawn in.

use stackform_insight::overview::Parent;
use stackform_model::program::Field;

use super::{NODE_POOL, VMWARE_POOL, membership};

pub(crate) fn parent(inputs: &Field) -> Option<Parent> {
    if !inputs.owner().is(NODE_POOL) && !inputs.owner().is(VMWARE_POOL) {
        return None;
    }
    let in_design = membership::cluster_of(inputs).as_ref().map(Parent::of);
    in_design.or_else(|| Parent::named_by("Cluster", &membership::link(inputs).0))
}
