//! One sort for the lists in the page's first load. The standard one is compiled again for each
//! type and key, at about 2 KB gzipped apiece.

use std::{
    cmp::Ordering,
    collections::{BTreeMap, BTreeSet},
};

/// `collect` would sort the items first, with another copy of the standard sort.
pub fn ordered_set<T: Ord>(items: impl IntoIterator<Item = T>) -> BTreeSet<T> {
    let mut set = BTreeSet::new();
    set.extend(items);
    set
}

/// Like [`ordered_set`].
pub fn ordered_map<K: Ord, V>(entries: impl IntoIterator<Item = (K, V)>) -> BTreeMap<K, V> {
    let mut map = BTreeMap::new();
    map.extend(entries);
    map
}

/// A stable sort, the lowest rank first. `rank` is asked at most once for each item.
pub fn sort_by_rank<T>(items: &mut [T], rank: impl FnMut(&T) -> usize) {
    if items.len() > 1 {
        let ranks: Vec<usize> = items.iter().map(rank).collect();
        rearrange(items, by_rank(&ranks));
    }
}

/// A stable sort.
pub fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let order = sorted_positions(items.len(), &|one, other| {
        let pair = items.get(one).zip(items.get(other));
        pair.map_or(Ordering::Equal, |(one, other)| compare(one, other))
    });
    rearrange(items, order);
}

fn by_rank(ranks: &[usize]) -> Vec<usize> {
    sorted_positions(ranks.len(), &|one, other| ranks.get(one).cmp(&ranks.get(other)))
}

#[inline(never)]
pub(crate) fn sorted_positions(
    count: usize,
    compare: &dyn Fn(usize, usize) -> Ordering,
) -> Vec<usize> {
    let mut positions: Vec<usize> = (0..count).collect();
    positions.sort_unstable_by(|&one, &other| compare(one, other).then(one.cmp(&other)));
    positions
}

fn rearrange<T>(items: &mut [T], order: Vec<usize>) {
    for (here, there) in swaps(order).into_iter().enumerate() {
        items.swap(here, there);
    }
}

/// Takes where each item is to come from, and gives what to swap each position with in turn.
fn swaps(order: Vec<usize>) -> Vec<usize> {
    let mut swaps: Vec<usize> = Vec::with_capacity(order.len());
    for mut there in order {
        // An earlier swap has moved the item that was there.
        while let Some(&moved_to) = swaps.get(there) {
            there = moved_to;
        }
        swaps.push(there);
    }
    swaps
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        let mut random = fastrand::Rng::with_seed(1);
        for length in 0..200 {
            let mut items: Vec<_> = (0..length).map(|at| (random.usize(..8), at)).collect();
            let (mut expected, mut compared) = (items.clone(), items.clone());
            expected.sort_by_key(|(rank, _)| *rank);
            sort_by_rank(&mut items, |(rank, _)| *rank);
            sort_by(&mut compared, |one, other| one.0.cmp(&other.0));
            assert_eq!((items, &compared), (expected.clone(), &expected));
        }
    }
}
