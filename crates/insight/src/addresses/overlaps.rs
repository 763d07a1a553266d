//! Addresses that have two uses, or that lie outside their subnet.

use std::collections::BTreeMap;

use stackform_model::words;
use stackform_yaml::Path;

use super::{
    Holder, Purpose,
    runs::{self, Run},
};
use crate::finding::{Finding, Reason, Reasons, Status};

#[derive(Default)]
pub(super) struct Clash {
    /// Positions among the holders, the lower first. There is no second for a stray address.
    pub holders: (usize, Option<usize>),
    pub runs: Vec<Run>,
    fields: Reasons,
}

/// A finding links to this many fields. The form marks every one.
const MAX_FIELDS: usize = 8;

impl Purpose {
    fn may_share(self, other: Self) -> bool {
        let one_way = |a, b| match (a, b) {
            (Self::Subnet, Self::Pods | Self::Services) => false,
            (Self::Subnet, _) | (Self::IngressVip, Self::Pool { .. }) => true,
            _ => matches!((a, b), (Self::Gateway | Self::Server, Self::Gateway | Self::Server)),
        };
        one_way(self, other) || one_way(other, self)
    }
}

/// It sweeps once, keeping of each holder only the piece that reaches furthest, because a pasted
/// sheet can have thousands of rows.
pub(super) fn find(holders: &[Holder]) -> Vec<Clash> {
    let mut pieces = Vec::new();
    for (position, holder) in holders.iter().enumerate() {
        pieces.extend(holder.pieces.iter().map(|(run, path)| (*run, position, path, holder)));
    }
    pieces.sort_by_cached_key(|(run, ..)| run.0);
    let mut clashes = BTreeMap::<_, Clash>::new();
    let mut open = Vec::<(Run, usize, &Path, &Holder)>::new();
    for (run, position, path, holder) in pieces {
        open.retain(|(earlier, ..)| earlier.1 > run.0);
        for (earlier, other, other_path, rival) in &open {
            if !holder.purpose.may_share(rival.purpose) {
                let clash =
                    clashes.entry((position.min(*other), Some(position.max(*other)))).or_default();
                clash.runs.push((run.0, run.1.min(earlier.1)));
                clash.name(rival, *earlier, other_path);
                clash.name(holder, run, path);
            }
        }
        // A node cannot have the network or the broadcast address.
        let for_hosts = |(first, end): Run| match run.1 - run.0 == 1 && end - first > 2 {
            true => (first + 1, end - 1),
            false => (first, end),
        };
        if let Some((first, end)) =
            holder.subnet.map(for_hosts).filter(|subnet| run.0 < subnet.0 || run.1 > subnet.1)
        {
            let clash = clashes.entry((position, None)).or_default();
            let outside = [(run.0, run.1.min(first)), (run.0.max(end), run.1)];
            clash.runs.extend(outside.into_iter().filter(|(from, to)| from < to));
            clash.name(holder, run, path);
        }
        if open.iter().all(|(earlier, other, ..)| *other != position || earlier.1 < run.1) {
            open.retain(|(_, other, ..)| *other != position);
            open.push((run, position, path, holder));
        }
    }
    let tidy = |(holders, clash): (_, Clash)| Clash {
        holders,
        runs: runs::merged(clash.runs.into_iter()),
        ..clash
    };
    clashes.into_iter().map(tidy).collect()
}

impl Clash {
    fn name(&mut self, holder: &Holder, run: Run, path: &Path) {
        if self.fields.0.len() < MAX_FIELDS {
            let text = format!("{}: {}", holder.title, runs::spelled(run));
            self.fields.add(Reason::new(path.clone(), text));
        }
    }
}

pub(super) fn in_words(holders: &[Holder], clashes: &[Clash]) -> Vec<Finding> {
    let word = |clash: &Clash| {
        let (one, shared) = (holders.get(clash.holders.0)?, runs::in_words(&clash.runs));
        let (title, text) = match clash.holders.1 {
            Some(same) if same == clash.holders.0 => {
                (one.title.clone(), format!("Listed twice: {shared}."))
            }
            Some(other) => {
                let other = words::lowered(&holders.get(other)?.title);
                (format!("{} and {other}", one.title), format!("Both hold {shared}."))
            }
            None => {
                let subnet = one.subnet?;
                let is_inside = |run: &Run| run.0 < subnet.1 && subnet.0 < run.1;
                let lead =
                    if clash.runs.iter().any(is_inside) { "Not for hosts of" } else { "Outside" };
                (
                    one.title.clone(),
                    format!("{lead} the subnet {}: {shared}.", runs::spelled(subnet)),
                )
            }
        };
        Some(Finding::new(Status::Bad, &title, text, clash.fields.clone()))
    };
    clashes.iter().filter_map(word).collect()
}
