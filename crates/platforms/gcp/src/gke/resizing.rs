//! A pool that is given another way of sizing keeps the numbers that it had.

use stackform_model::program::Field;
use stackform_yaml::Edit;

use super::{
    capacity::zone_count,
    pool_size::{IN_TOTAL, PER_ZONE, limits},
};

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Fixed,
    PerZone,
    InTotal,
}

impl Way {
    /// The fields of the least and the most nodes.
    fn fields<'a>(self, pool: &Field<'a>) -> [Field<'a>; 2] {
        match self {
            Self::Fixed => [pool.key("nodeCount"), pool.key("nodeCount")],
            Self::PerZone => limits(pool, PER_ZONE),
            Self::InTotal => limits(pool, IN_TOTAL),
        }
    }

    /// What choosing it in the form writes.
    fn seed(self) -> [i64; 2] {
        match self {
            Self::Fixed => [1, 1],
            Self::PerZone => [0, 3],
            Self::InTotal => [0, 6],
        }
    }

    /// The one way in which a pool is sized, with its least and most nodes.
    fn of(pool: &Field) -> Option<(Self, [i64; 2])> {
        let mut ways = vec![Self::Fixed, Self::PerZone, Self::InTotal];
        ways.retain(|way| way.fields(pool).iter().any(Field::is_set));
        let [way] = ways[..] else { return None };
        let [least, most] = way.fields(pool);
        let least = if least.is_absent() { 0 } else { least.int()? };
        Some((way, [least, most.int()?])).filter(|(_, counts)| counts.iter().all(|n| *n >= 0))
    }
}

pub(super) fn carry(before: &Field, after: &Field) -> Option<Vec<Edit>> {
    let ((from, [least, most]), (to, written)) = (Way::of(before)?, Way::of(after)?);
    if from == to || written != to.seed() {
        return None;
    }
    let zones = || i64::try_from(zone_count(after).1?).ok().filter(|zones| *zones > 0);
    let [least, most] = match (from, to) {
        (_, Way::InTotal) => [least.checked_mul(zones()?)?, most.checked_mul(zones()?)?],
        (Way::InTotal, _) => [least / zones()?, most.checked_add(zones()? - 1)? / zones()?],
        _ => [least, most],
    };
    let [low, high] = to.fields(after);
    Some(match (from, to) {
        (_, Way::Fixed) => vec![low.set(least.max(1))],
        // A fixed size becomes the floor, with room to grow if the seed has any.
        (Way::Fixed, _) => vec![low.set(least), high.set(most.max(written[1]))],
        _ => vec![low.set(least), high.set(most)],
    })
}
