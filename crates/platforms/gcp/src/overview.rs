//! Which cluster a pool is drawn in.

use stackform_insight::overview::Home;
use stackform_model::program::Field;

use super::{NODE_POOL, VMWARE_POOL, membership};

pub(crate) fn home(inputs: &Field) -> Option<Home> {
    if !inputs.owner().is(NODE_POOL) && !inputs.owner().is(VMWARE_POOL) {
        return None;
    }
    let in_design = membership::cluster_of(inputs).as_ref().map(Home::of);
    in_design.or_else(|| Home::named_by("Cluster", &membership::link(inputs).0))
}
