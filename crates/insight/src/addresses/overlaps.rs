//! Addresses that have two uses, or that lie outside their subnet.

use std::collections::BTreeMap;

use stackform_model::{
    network::{Addresses, Range},
    words,
};
use stackform_yaml::Path;

use super::{Holder, Purpose, wording};
use crate::finding::{Finding, Reason, Reasons, Status};

pub(super) struct Clash {
    /// Positions among the holders, the lower first. There is no second for a stray address.
    pub holders: (usize, Option<usize>),
    pub addresses: Addresses,
    fields: Reasons,
}

/// What has been found of a clash so far.
#[derive(Default)]
struct Evidence {
    ranges: Vec<Range>,
    fields: Reasons,
}

#[derive(Clone, Copy)]
struct Piece<'a> {
    range: Range,
    path: &'a Path,
    holder: &'a Holder,
    /// Of its holder.
    position: usize,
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
        for (range, path) in &holder.pieces {
            pieces.push(Piece { range: *range, path, holder, position });
        }
    }
    pieces.sort_by_cached_key(|piece| piece.range.first());
    let mut found = BTreeMap::<_, Evidence>::new();
    let mut open = Vec::<Piece>::new();
    for piece in pieces {
        let Piece { range, holder, position, .. } = piece;
        open.retain(|earlier| earlier.range.overlaps(range));
        for earlier in &open {
            if holder.purpose.may_share(earlier.holder.purpose) {
                continue;
            }
            let holders = (position.min(earlier.position), Some(position.max(earlier.position)));
            let evidence = found.entry(holders).or_default();
            let last_shared = range.last().min(earlier.range.last());
            evidence.ranges.extend(Range::between(range.first(), last_shared));
            evidence.name(earlier);
            evidence.name(&piece);
        }
        if let Some(stray) = holder.subnet.and_then(|subnet| outside(subnet, range)) {
            let evidence = found.entry((position, None)).or_default();
            evidence.ranges.extend(stray.ranges());
            evidence.name(&piece);
        }
        let is_outreached =
            |earlier: &Piece| earlier.position == position && earlier.range.last() >= range.last();
        if !open.iter().any(is_outreached) {
            open.retain(|earlier| earlier.position != position);
            open.push(piece);
        }
    }
    let clash = |(holders, Evidence { ranges, fields })| Clash {
        holders,
        addresses: Addresses::of(&ranges),
        fields,
    };
    found.into_iter().map(clash).collect()
}

/// The part of a range that is not for hosts of a subnet, if there is one.
fn outside(subnet: Range, range: Range) -> Option<Addresses> {
    // A node cannot have the network or the broadcast address.
    let is_reserved =
        subnet.size() > 2 && (range == subnet.first().into() || range == subnet.last().into());
    if is_reserved {
        return Some(range.into());
    }
    (!subnet.contains(range)).then(|| Addresses::from(range).without(&subnet.into()))
}

impl Evidence {
    fn name(&mut self, piece: &Piece) {
        if self.fields.0.len() < MAX_FIELDS {
            let text = format!("{}: {}", piece.holder.title, wording::range(piece.range));
            self.fields.add(Reason::new(piece.path.clone(), text));
        }
    }
}

pub(super) fn in_words(holders: &[Holder], clashes: &[Clash]) -> Vec<Finding> {
    let word = |clash: &Clash| {
        let (one, shared) = (holders.get(clash.holders.0)?, wording::list(&clash.addresses));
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
                let lead =
                    if clash.addresses.meets(subnet) { "Not for hosts of" } else { "Outside" };
                (
                    one.title.clone(),
                    format!("{lead} the subnet {}: {shared}.", wording::range(subnet)),
                )
            }
        };
        Some(Finding::new(Status::Bad, &title, text, clash.fields.clone()))
    };
    clashes.iter().filter_map(word).collect()
}
