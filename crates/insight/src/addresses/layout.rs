//! Lays addresses out in their order, but not to scale: the line is cut wherever something begins
//! or ends, and each stretch is as wide as the logarithm of its size. So one address shows beside
//! a /16, and two bars share a stretch only if they share addresses.

use super::{
    Holder, Purpose,
    overlaps::Clash,
    runs::{self, Run},
};
use crate::lanes::{Bar, Lane, Lanes, Paint};

/// The width of a stretch that nothing holds. One address is 2 wide.
const GAP: f64 = 2.0;
/// Labels are at least this far apart, as a share of the axis.
const LABEL_ROOM: f64 = 0.24;

struct Scale {
    /// Each cut, and how far along it is.
    cuts: Vec<(u64, f64)>,
    length: f64,
}

impl Scale {
    fn new(all: &[Run], islands: &[Run]) -> Self {
        let mut cuts: Vec<_> = all.iter().flat_map(|(first, end)| [*first, *end]).collect();
        cuts.sort_by_cached_key(|cut| *cut);
        cuts.dedup();
        let (mut length, mut previous) = (0.0, None::<u64>);
        let place = |cut: u64| {
            length += match previous.replace(cut) {
                None => 0.0,
                Some(_) if islands.binary_search_by_key(&cut, |island| island.0).is_ok() => GAP,
                Some(before) => 2.0 + 0.75 * f64::from((cut - before).ilog2()),
            };
            (cut, length)
        };
        Self { cuts: cuts.into_iter().map(place).collect(), length }
    }

    fn at(&self, cut: u64) -> f64 {
        let position = self.cuts.partition_point(|(own, _)| *own < cut);
        self.cuts.get(position).map_or(1.0, |(_, along)| along / self.length)
    }

    fn bar(&self, run: &Run, paint: Paint) -> Bar {
        Bar { from: self.at(run.0), to: self.at(run.1), paint, text: "" }
    }
}

pub(super) fn picture(holders: &[Holder], clashes: &[Clash]) -> Lanes {
    let held: Vec<_> = holders.iter().map(Holder::runs).collect();
    let faulty = || clashes.iter().flat_map(|clash| clash.runs.iter().copied());
    let all: Vec<_> = held.iter().flatten().copied().chain(faulty()).collect();
    let islands = runs::merged(all.iter().copied());
    let scale = Scale::new(&all, &islands);

    let lane = |(position, (holder, own)): (usize, (&Holder, &Vec<Run>))| {
        let paint = if holder.purpose == Purpose::Subnet { Paint::Idle } else { Paint::Busy };
        let is_own =
            |clash: &&Clash| clash.holders.0 == position || clash.holders.1 == Some(position);
        let clashing = clashes.iter().filter(is_own).flat_map(|clash| &clash.runs);
        let bars = own.iter().map(|run| scale.bar(run, paint));
        Lane {
            bars: bars.chain(clashing.map(|run| scale.bar(run, Paint::Bad))).collect(),
            detail: holder.entry().addresses,
            ..Lane::new(&holder.title, Some(&holder.path))
        }
    };
    let mut ticks = Vec::<(f64, String)>::new();
    for (first, _) in &islands {
        let along = scale.at(*first);
        if ticks.last().is_none_or(|(last, _)| along - last >= LABEL_ROOM) {
            ticks.push((along, runs::address(*first).to_string()));
        }
    }
    Lanes {
        lanes: holders.iter().zip(&held).enumerate().map(lane).collect(),
        ticks,
        faults: runs::merged(faulty())
            .iter()
            .map(|run| (scale.at(run.0), scale.at(run.1)))
            .collect(),
    }
}
