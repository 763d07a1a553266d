//! One sort for the lists in the page's first load. The standard one is compiled again for each
//! type and key, at about 2 KB gzipped apiece.

use std::collections::{BTreeMap, BTreeSet};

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

/// A stable sort, the lowest rank first. `rank` is asked once for each item.
pub fn sort_by_rank<T>(items: &mut [T], rank: impl FnMut(&T) -> usize) {
    for (here, there) in swaps(items.iter().map(rank).zip(0..).collect()) {
        items.swap(here, there);
    }
}

/// Takes each item's rank and position, and gives the swaps that put them in order.
fn swaps(mut ranked: Vec<(usize, usize)>) -> Vec<(usize, usize)> {
    ranked.sort_unstable();
    let mut swaps: Vec<(usize, usize)> = Vec::with_capacity(ranked.len());
    for (here, (_, mut there)) in ranked.into_iter().enumerate() {
        // An earlier swap has moved the item that was there.
        while let Some(&(_, moved_to)) = swaps.get(there) {
            there = moved_to;
        }
        swaps.push((here, there));
    }
    swaps
}

#[cfg(test)]
mod tests {
    use super::sort_by_rank;

    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        let mut random = fastrand::Rng::with_seed(1);
        for length in 0..200 {
            let mut items: Vec<_> = (0..length).map(|at| (random.usize(..8), at)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|(rank, _)| *rank);
            sort_by_rank(&mut items, |(rank, _)| *rank);
            assert_eq!(items, expected);
        }
    }
}
