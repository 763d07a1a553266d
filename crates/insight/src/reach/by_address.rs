//! Finds the rules that an address may match. A chain has as many cells as it has ranges, so trying
//! each rule on each cell would take the square of its length.

use std::{
    net::IpAddr,
    sync::{Arc, OnceLock},
};

use stackform_model::{network::Range, ranking::sort_by};

use super::chain::{PeerMatcher, Rule};

/// Made on first use, and no part of what a chain is: a clone starts without it.
#[derive(Debug, Default)]
pub struct ByAddress(OnceLock<Filed>);

#[derive(Debug)]
struct Filed {
    /// How many rules the chain had then.
    count: usize,
    for_everyone: Vec<usize>,
    /// By their first addresses. The middle of each slice is the root of a tree over it.
    spans: Vec<Span>,
}

#[derive(Debug)]
struct Span {
    first: IpAddr,
    last: IpAddr,
    /// The highest address of any span in its tree.
    highest: IpAddr,
    rule: usize,
}

impl ByAddress {
    /// In order, the positions of all the rules that may match a cell.
    pub(super) fn candidates(&self, rules: &[Arc<Rule>], cell: Range) -> Vec<usize> {
        let filed = self.0.get_or_init(|| Filed::of(rules));
        if filed.count != rules.len() {
            return (0..rules.len()).collect();
        }
        let mut found = filed.for_everyone.clone();
        holding(&filed.spans, cell.first(), &mut found);
        sort_by(&mut found, Ord::cmp);
        found.dedup();
        found
    }
}

impl Filed {
    fn of(rules: &[Arc<Rule>]) -> Self {
        let (mut for_everyone, mut spans) = (Vec::new(), Vec::new());
        for (position, rule) in rules.iter().enumerate() {
            let span = |range: Range| {
                let (first, last) = (range.first(), range.last());
                Span { first, last, highest: last, rule: position }
            };
            for (matcher, _) in &rule.matcher {
                match matcher {
                    PeerMatcher::Everyone => for_everyone.push(position),
                    PeerMatcher::Addresses(addresses) => spans.extend(addresses.ranges().map(span)),
                    PeerMatcher::Names(_)
                    | PeerMatcher::NamesExcept(_)
                    | PeerMatcher::Nodes(_)
                    | PeerMatcher::Within(..) => {}
                }
            }
        }
        sort_by(&mut spans, |one, other| one.first.cmp(&other.first));
        note_highest(&mut spans);
        Self { count: rules.len(), for_everyone, spans }
    }
}

fn note_highest(spans: &mut [Span]) -> Option<IpAddr> {
    let (before, rest) = spans.split_at_mut(spans.len() / 2);
    let (root, after) = rest.split_first_mut()?;
    root.highest = note_highest(before).max(note_highest(after)).max(Some(root.last))?;
    Some(root.highest)
}

fn holding(spans: &[Span], address: IpAddr, found: &mut Vec<usize>) {
    let (before, rest) = spans.split_at(spans.len() / 2);
    let Some((root, after)) = rest.split_first().filter(|(root, _)| address <= root.highest) else {
        return;
    };
    holding(before, address, found);
    if root.first <= address {
        found.extend((address <= root.last).then_some(root.rule));
        holding(after, address, found);
    }
}

impl Clone for ByAddress {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl PartialEq for ByAddress {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[cfg(test)]
mod tests {
    use stackform_model::{
        known::Reason,
        network::{Addresses, Cidr},
    };
    use stackform_yaml::Path;

    use super::*;
    use crate::reach::chain::{Endpoint, RuleChain};

    #[test]
    fn the_candidates_for_a_cell_are_the_rules_that_match_it() {
        let mut chain = RuleChain::default();
        let rule = || Rule::because(true, Reason::new(Path::root(), String::new()));
        for number in 0..200 {
            let block = match number % 7 {
                0 => format!("fd00:{:x}::/{}", number * 37 % 256, 24 + number % 9),
                _ => format!("10.{}.0.0/{}", number * 37 % 256, 7 + number % 11),
            };
            let block = Cidr::parse_with_host_bits(&block).unwrap();
            chain.push(rule().of_addresses(block.range().into()));
        }
        chain.push(rule().of(PeerMatcher::Everyone));
        for cell in Addresses::all().cells(&chain.cuts()) {
            let peer = Endpoint::Cell(cell);
            let matches = |position: &usize| chain.rules[*position].matches(peer).is_true();
            assert_eq!(chain.candidates(peer), Vec::from_iter((0..=200).filter(matches)));
        }
    }
}
