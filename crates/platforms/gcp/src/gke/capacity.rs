//! A pool's limits, read as totals over its zones.

use stackform_model::{Guide, program::Field};
use stackform_yaml::IndexSet;

use super::pool_size::{IN_TOTAL, PER_ZONE, limits};
use crate::membership;

pub(crate) const GUIDE: Guide =
    Guide { name: "gke-pool-size", note: Some(size_in_words), offers: None };

/// GKE spreads a regional cluster over three zones unless it is given a list.
const ZONES_OF_A_REGION: usize = 3;

fn size_in_words(pool: &Field) -> Option<String> {
    let ([min, max], [total_min, total_max]) = (limits(pool, PER_ZONE), limits(pool, IN_TOTAL));
    let least = |min: &Field| if min.is_absent() { Some(0) } else { min.int() };
    if let Some(most @ 1..) = total_max.int() {
        let gpus = with_gpus(pool, most);
        return Some(format!("{}-{most} over all zones: up to {gpus}.", least(&total_min)?));
    }
    let (per_zone, most, bound) = if pool.key("autoscaling").is_absent() {
        let fixed = pool.key("nodeCount");
        let count = if fixed.is_absent() { pool.key("initialNodeCount") } else { fixed }.int()?;
        (count.to_string(), count, "")
    } else {
        (format!("{}-{}", least(&min)?, max.int()?), max.int()?, "up to ")
    };
    if most < 0 {
        return None;
    }
    Some(match zone_count(pool).1 {
        Some(1) => format!("{per_zone} in 1 zone: {bound}{}.", with_gpus(pool, most)),
        Some(zones) => {
            let total = with_gpus(pool, most.saturating_mul(zones as i64));
            format!("{per_zone} per zone, {zones} zones: {bound}{total}.")
        }
        None => format!("{bound}{} in each of the cluster's zones.", with_gpus(pool, most))
            .replacen("up", "Up", 1),
    })
}

/// `12 nodes`, or `12 nodes and 24 GPUs`.
fn with_gpus(pool: &Field, nodes: i64) -> String {
    let counts = pool.each("nodeConfig.guestAccelerators[].count");
    let each = counts.iter().try_fold(0, |sum: i64, count| sum.checked_add(count.int()?));
    let plural = |count| if count == 1 { "" } else { "s" };
    match each.and_then(|each| each.checked_mul(nodes)) {
        Some(gpus @ 1..) => format!("{nodes} node{} and {gpus} GPU{}", plural(nodes), plural(gpus)),
        _ => format!("{nodes} node{}", plural(nodes)),
    }
}

/// The field that decides how many zones a pool has, and how many if it settles that.
pub(super) fn zone_count<'a>(pool: &Field<'a>) -> (Field<'a>, Option<usize>) {
    let own = pool.key("nodeLocations");
    if own.count() != Some(0) && !super::is_default_pool(pool) {
        return (own.clone(), distinct_zones(&own));
    }
    let cluster = membership::cluster_of(pool).unwrap_or_else(|| pool.clone());
    let (location, listed) = (cluster.key("location"), cluster.key("nodeLocations"));
    let Some(is_zonal) = location.text().map(|place| region_of(place) != place) else {
        return (location, None);
    };
    match distinct_zones(&listed) {
        Some(0) => (location, Some(if is_zonal { 1 } else { ZONES_OF_A_REGION })),
        count => (listed, count.map(|count| count + usize::from(is_zonal))),
    }
}

/// The provider keeps zones as a set, so one that is listed twice counts once.
fn distinct_zones(list: &Field) -> Option<usize> {
    let zones = list.children();
    let names: Vec<_> = zones.iter().filter_map(Field::text).collect();
    let repeats = names.len() - names.iter().collect::<IndexSet<_>>().len();
    list.count()?.checked_sub(repeats)
}

/// A region reads `us-central1`, and a zone `us-central1-a`.
pub(crate) fn region_of(location: &str) -> &str {
    let end = location.match_indices('-').nth(1).map_or(location.len(), |(at, _)| at);
    location.get(..end).unwrap_or(location)
}
