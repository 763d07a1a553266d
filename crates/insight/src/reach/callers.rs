//! Which nodes may call which, as far as the receivers' own lists of callers tell. Trying each node
//! on each would take the square of their number.

use stackform_model::{
    known::Truth, label_index::LabelIndex, ranking::sort_by_rank, selector::Labels,
};

use super::{
    Node,
    chain::{PeerMatcher, Rule},
};

/// A receiver with more is taken to be open to all, so that the lists stay small.
const MOST_LISTED: usize = 256;

/// Nodes are known by their positions. A call that is not here is refused in both designs.
pub(super) struct Callers {
    /// `None` where any node may call it.
    by_receiver: Vec<Option<Vec<usize>>>,
    by_sender: Vec<Vec<usize>>,
    open_to_all: Vec<usize>,
}

impl Callers {
    /// Takes each node as it is in the old design and in the new.
    pub fn among(nodes: &[[Option<&Node>; 2]]) -> Self {
        let none = Labels::default();
        let index = |side: usize| -> LabelIndex {
            nodes
                .iter()
                .map(|pair| pair.get(side).copied().flatten().map_or(&none, |node| &node.labels))
                .collect()
        };
        let indexes = [0, 1].map(index);
        let in_either = |pair: &[Option<&Node>; 2]| {
            let mut senders = Vec::new();
            for (node, index) in pair.iter().zip(&indexes) {
                if let Some(node) = node {
                    senders.extend(listed_by(node, index)?);
                }
            }
            Some(in_order(senders))
        };
        let by_receiver: Vec<_> = nodes.iter().map(in_either).collect();
        let (mut by_sender, mut open_to_all) = (vec![Vec::new(); nodes.len()], Vec::new());
        for (receiver, senders) in by_receiver.iter().enumerate() {
            open_to_all.extend(senders.is_none().then_some(receiver));
            for sender in senders.iter().flatten() {
                by_sender.get_mut(*sender).into_iter().for_each(|own| own.push(receiver));
            }
        }
        Self { by_receiver, by_sender, open_to_all }
    }

    pub fn senders_to(&self, receiver: usize) -> Vec<usize> {
        let listed = self.by_receiver.get(receiver).cloned().flatten();
        listed.unwrap_or_else(|| (0..self.by_receiver.len()).collect())
    }

    pub fn receivers_of(&self, sender: usize) -> Vec<usize> {
        let listed = self.by_sender.get(sender).map(Vec::as_slice).unwrap_or_default();
        match listed {
            [] => self.open_to_all.clone(),
            _ => in_order([listed, &self.open_to_all].concat()),
        }
    }
}

fn in_order(mut positions: Vec<usize>) -> Vec<usize> {
    sort_by_rank(&mut positions, |position| *position);
    positions.dedup();
    positions
}

/// `None` unless it refuses every node but a few that it names by their labels.
fn listed_by(receiver: &Node, index: &LabelIndex) -> Option<Vec<usize>> {
    let rules = &receiver.inbound.rules;
    rules.last().filter(|last| refuses_everyone(last))?;
    let mut senders = Vec::new();
    for (matcher, matches) in rules.iter().filter(|rule| rule.allows).flat_map(|rule| &rule.matcher)
    {
        match matcher {
            _ if matches.is_false() => {}
            PeerMatcher::Nodes(tests) => senders.extend(index.at_most(MOST_LISTED, tests)?),
            PeerMatcher::Everyone | PeerMatcher::Within(..) => return None,
            PeerMatcher::Addresses(_) | PeerMatcher::Names(_) | PeerMatcher::NamesExcept(_) => {}
        }
    }
    Some(senders)
}

fn refuses_everyone(rule: &Rule) -> bool {
    let everyone = (PeerMatcher::Everyone, Truth::Is(true));
    rule.is_default && !rule.allows && rule.applies.is_true() && rule.matcher.contains(&everyone)
}
