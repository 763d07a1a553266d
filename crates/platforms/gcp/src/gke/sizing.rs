//! A pool's size, however it is given, in the terms of the one field that a policy limits.

use stackform_model::program::Field;
use stackform_policy::equivalents::{StandIn, keys_of};

use super::{
    capacity::zone_count,
    is_zero,
    pool_size::{IN_TOTAL, PER_ZONE, limits},
};

pub(crate) fn stand_ins<'a>(field: &Field<'a>) -> Option<Vec<StandIn<'a>>> {
    let (pool, key) = match keys_of(field)[..] {
        [.., "autoscaling", key] if key.ends_with("NodeCount") => (field.parent().parent(), key),
        [.., key @ ("nodeCount" | "initialNodeCount")] => (field.parent(), key),
        _ => return None,
    };
    let convert = |source: &Field<'a>| converted(source, field, &pool);
    let fixed = pool.each("{nodeCount,initialNodeCount}");
    if pool.key("autoscaling").is_absent() || key == "initialNodeCount" {
        // The provider refuses two sizes above zero.
        let size = fixed.iter().find(|count| !is_zero(count)).or(fixed.first())?;
        return Some(vec![convert(size)]);
    }
    let in_total = limits(&pool, IN_TOTAL);
    let [least, most] =
        if in_total.iter().all(is_zero) { limits(&pool, PER_ZONE) } else { in_total };
    let mut sizes = Vec::new();
    match key {
        "minNodeCount" | "totalMinNodeCount" => sizes.push(convert(&least)),
        "nodeCount" => sizes.extend([&least, &most].map(convert)),
        _ => sizes.push(convert(&most)),
    }
    if !matches!(key, "minNodeCount" | "totalMinNodeCount") {
        sizes.extend(fixed.iter().map(|count| convert(count).at_start()));
    }
    Some(sizes)
}

/// The count at `source`, for each zone or in total as `field` counts.
fn converted<'a>(source: &Field<'a>, field: &Field, pool: &Field<'a>) -> StandIn<'a> {
    let key = |field: &Field| field.key_text().unwrap_or_default();
    let is_total = |field: &Field| key(field).starts_with("total");
    let copy = StandIn::copy(source, field);
    let StandIn::Value(_, count) = &copy else { return copy };
    let Some(count) = count.as_f64().filter(|_| is_total(source) != is_total(field)) else {
        return copy;
    };
    let (decider, zones) = zone_count(pool);
    let is_least = key(source) == "totalMinNodeCount";
    let count = match (is_total(source), zones.map(|zones| zones as f64)) {
        (false, Some(zones)) => count * zones,
        (true, Some(zones)) if is_least => (count / zones).floor(),
        (true, Some(zones)) => (count / zones).ceil(),
        // At worst, one zone has them all.
        (true, None) if !is_least => count,
        (_, None) => return StandIn::Unknown(decider),
    };
    StandIn::Value(source.clone(), count.into())
}
