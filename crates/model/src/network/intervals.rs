//! Sets of whole numbers, kept as intervals. Sets of addresses and of ports are both made of this.
//!
//! It is for `u128` alone, which holds an IPv6 address, so that the wasm has one copy of it.

/// The rising numbers at which the set starts and stops: `[3, 6, 9]` holds 3 to 5, and 9 and all
/// above. So equal sets have equal lists, and `u128::MAX` needs no number after it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct IntervalSet(Vec<u128>);

/// The first and the last number.
pub(super) type Interval = (u128, u128);

impl IntervalSet {
    /// Empty if `last` comes before `first`.
    pub fn between(first: u128, last: u128) -> Self {
        match last.checked_add(1) {
            _ if last < first => Self::default(),
            Some(end) => Self(vec![first, end]),
            None => Self(vec![first]),
        }
    }

    /// The intervals may come in any order, and may overlap. None may run backwards.
    pub fn of(mut intervals: Vec<Interval>) -> Self {
        crate::ranking::sort_by(&mut intervals, Ord::cmp);
        let mut edges: Vec<u128> = Vec::new();
        for (first, last) in intervals {
            let mut end = last.checked_add(1);
            match edges.last() {
                Some(&previous_end) if first <= previous_end => {
                    edges.pop();
                    end = end.map(|end| end.max(previous_end));
                }
                _ => edges.push(first),
            }
            let Some(end) = end else { break };
            edges.push(end);
        }
        Self(edges)
    }

    /// In order. None touches another.
    pub fn intervals(&self) -> impl Iterator<Item = Interval> {
        self.0.chunks(2).filter_map(|edges| match *edges {
            [first, end] => Some((first, end - 1)),
            [first] => Some((first, u128::MAX)),
            _ => None,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether it holds all of an interval.
    pub fn contains(&self, (first, last): Interval) -> bool {
        let (has_first, next_edge) = self.look_up(first);
        has_first && next_edge.is_none_or(|edge| last < edge)
    }

    /// Whether it holds any of an interval.
    pub fn meets(&self, (first, last): Interval) -> bool {
        let (has_first, next_edge) = self.look_up(first);
        has_first || next_edge.is_some_and(|edge| edge <= last)
    }

    /// Whether it holds a number, and the next number at which that changes.
    fn look_up(&self, number: u128) -> (bool, Option<u128>) {
        let passed = self.0.partition_point(|edge| *edge <= number);
        (passed % 2 == 1, self.0.get(passed).copied())
    }

    pub fn covers(&self, other: &Self) -> bool {
        other.intervals().all(|interval| self.contains(interval))
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        other.intervals().any(|interval| self.meets(interval))
    }

    /// The union.
    pub fn with(&self, other: &Self) -> Self {
        self.combine(other, |own, other| own || other)
    }

    /// The intersection.
    pub fn within(&self, other: &Self) -> Self {
        self.combine(other, |own, other| own && other)
    }

    /// The difference.
    pub fn without(&self, other: &Self) -> Self {
        self.combine(other, |own, other| own && !other)
    }

    /// One pass over the edges of both. `keeps` is told whether each of the two holds a number.
    fn combine(&self, other: &Self, keeps: fn(bool, bool) -> bool) -> Self {
        let mut edges = Vec::new();
        let mut own_passed = 0;
        let mut other_passed = 0;
        loop {
            let own_next = self.0.get(own_passed);
            let other_next = other.0.get(other_passed);
            let Some(edge) = own_next.into_iter().chain(other_next).min() else { break };
            own_passed += usize::from(own_next == Some(edge));
            other_passed += usize::from(other_next == Some(edge));
            let was_inside = edges.len() % 2 == 1;
            if keeps(own_passed % 2 == 1, other_passed % 2 == 1) != was_inside {
                edges.push(*edge);
            }
        }
        Self(edges)
    }

    /// The set in pieces, in order, each of which lies wholly inside or outside each of `cuts`.
    pub fn cells(&self, cuts: &[Interval]) -> Vec<Interval> {
        let mut starts = Vec::new();
        for &(first, last) in cuts {
            starts.push(first);
            starts.extend(last.checked_add(1));
        }
        crate::ranking::sort_by(&mut starts, Ord::cmp);
        let mut starts = starts.into_iter().peekable();
        let mut cells = Vec::new();
        for (mut first, last) in self.intervals() {
            while let Some(start) = starts.next_if(|start| *start <= last) {
                if start > first {
                    cells.push((first, start - 1));
                    first = start;
                }
            }
            cells.push((first, last));
        }
        cells
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use fastrand::Rng;

    use super::*;

    const WIDTH: u128 = 24;

    /// Runs a test on a few numbers at the bottom of `u128`, in its middle and at its top.
    fn for_each_seed(test: fn(&mut Rng, u128)) {
        for seed in 0..2000 {
            println!("seed {seed}");
            for base in [0, 1 << 64, u128::MAX - (WIDTH - 1)] {
                test(&mut Rng::with_seed(seed), base);
            }
        }
    }

    fn interval(rng: &mut Rng, base: u128) -> Interval {
        let first = rng.u128(0..WIDTH);
        let last = (first + rng.u128(0..8)).min(WIDTH - 1);
        (base + first, base + last)
    }

    fn some_intervals(rng: &mut Rng, base: u128) -> Vec<Interval> {
        (0..rng.usize(0..6)).map(|_| interval(rng, base)).collect()
    }

    fn naive(intervals: &[Interval]) -> BTreeSet<u128> {
        intervals.iter().flat_map(|&(first, last)| first..=last).collect()
    }

    /// It must also be in its one form, or `==` would tell equal sets apart.
    #[track_caller]
    fn assert_holds(set: &IntervalSet, expected: &BTreeSet<u128>) {
        assert!(set.0.is_sorted_by(|a, b| a < b), "{set:?}");
        assert_eq!(naive(&set.intervals().collect::<Vec<_>>()), *expected);
        assert_eq!(set.is_empty(), expected.is_empty());
    }

    #[test]
    fn every_operation_agrees_with_a_set_of_single_numbers() {
        for_each_seed(|rng, base| {
            let lists = [some_intervals(rng, base), some_intervals(rng, base)];
            let [naive_a, naive_b] = lists.each_ref().map(|list| naive(list));
            let [a, b] = lists.map(IntervalSet::of);
            assert_holds(&a, &naive_a);
            assert_holds(&a.with(&b), &(&naive_a | &naive_b));
            assert_holds(&a.within(&b), &(&naive_a & &naive_b));
            assert_holds(&a.without(&b), &(&naive_a - &naive_b));
            assert_eq!(a.covers(&b), naive_a.is_superset(&naive_b));
            assert_eq!(a.overlaps(&b), !naive_a.is_disjoint(&naive_b));

            let (first, last) = interval(rng, base);
            let numbers = naive(&[(first, last)]);
            assert_holds(&IntervalSet::between(first, last), &numbers);
            assert_eq!(IntervalSet::between(last, first).is_empty(), first != last);
            assert_eq!(a.contains((first, last)), naive_a.is_superset(&numbers));
            assert_eq!(a.meets((first, last)), !naive_a.is_disjoint(&numbers));
        });
    }

    #[test]
    fn cells_are_the_fewest_pieces_that_no_cut_divides() {
        for_each_seed(|rng, base| {
            let whole = some_intervals(rng, base);
            let cuts = some_intervals(rng, base);
            let sides = |number: u128| -> Vec<bool> {
                cuts.iter().map(|&(first, last)| (first..=last).contains(&number)).collect()
            };
            let mut expected: Vec<Interval> = Vec::new();
            for number in naive(&whole) {
                match expected.last_mut() {
                    Some((_, last)) if *last + 1 == number && sides(*last) == sides(number) => {
                        *last = number;
                    }
                    _ => expected.push((number, number)),
                }
            }
            assert_eq!(IntervalSet::of(whole).cells(&cuts), expected);
        });
    }
}
