//! What a workload must say to run on a pool of the design.

use stackform_model::{
    platform::NodePool,
    program::{Field, Reference},
};

use crate::{
    NODE_POOL,
    clusters::{GPU_TAINT, POOL_LABEL},
};

pub(crate) fn node_pools(field: &Field) -> Vec<NodePool> {
    field.scope().every(NODE_POOL).iter().map(node_pool).collect()
}

fn node_pool(pool: &Field) -> NodePool {
    let key = &pool.owner().name;
    let accelerators = pool.field("nodeConfig.guestAccelerators");
    let has_gpus = accelerators.count().is_some_and(|count| count > 0);
    let mut taints: Vec<_> =
        pool.each("nodeConfig.taints[].key").iter().filter_map(Field::coerced_text).collect();
    if has_gpus {
        taints.push(GPU_TAINT.into());
    }
    NodePool {
        key: key.to_string(),
        label: POOL_LABEL,
        value: Reference::to(key).then("name").to_string(),
        taints,
        has_gpus,
    }
}
