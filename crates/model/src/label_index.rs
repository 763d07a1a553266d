//! Narrows down what a selector may match, so that many selectors are not each tried on everything.

use stackform_yaml::{IndexMap, ranking::sort_by_rank};

use crate::selector::{Labels, Requirement, Term};

/// Sets of labels, known by their positions.
#[derive(Debug, Default)]
pub struct LabelIndex {
    count: usize,
    /// By key and value. A value that may be anything is filed under none.
    by_label: IndexMap<(String, Option<String>), Vec<usize>>,
    /// By the prefixes of which they may have more keys.
    by_open_prefix: IndexMap<&'static str, Vec<usize>>,
}

fn settled(term: &Term) -> Option<String> {
    (!matches!(term, Term::Opaque(..))).then(|| term.text().to_owned())
}

impl LabelIndex {
    /// Files the next set.
    pub fn push(&mut self, labels: &Labels) {
        for (key, value) in &labels.known {
            self.by_label.entry((key.clone(), settled(value))).or_default().push(self.count);
        }
        for (prefix, _) in &labels.open {
            self.by_open_prefix.entry(prefix).or_default().push(self.count);
        }
        self.count += 1;
    }

    /// In order, every set that meets the requirements or may, and perhaps others.
    pub fn candidates(&self, requirements: &[Requirement]) -> Vec<usize> {
        self.at_most(usize::MAX, requirements).unwrap_or_else(|| (0..self.count).collect())
    }

    /// The same, unless the requirements do not narrow them down to so few.
    pub fn at_most(&self, most: usize, requirements: &[Requirement]) -> Option<Vec<usize>> {
        let size = |lists: &Vec<&[usize]>| lists.iter().map(|list| list.len()).sum::<usize>();
        let fewest = requirements.iter().filter_map(|one| self.lists_for(one)).min_by_key(size);
        let mut positions = fewest.filter(|lists| size(lists) <= most)?.concat();
        sort_by_rank(&mut positions, |position| *position);
        positions.dedup();
        Some(positions)
    }

    fn lists_for(&self, requirement: &Requirement) -> Option<Vec<&[usize]>> {
        let Requirement::Has { key, among: Some(values), is_negated: false } = requirement else {
            return None;
        };
        let under = |value| self.by_label.get(&(key.clone(), value)).map(Vec::as_slice);
        let mut lists = Vec::from_iter(under(None));
        for value in values {
            lists.extend(under(Some(settled(value)?)));
        }
        let open = self.by_open_prefix.iter().filter(|(prefix, _)| key.starts_with(**prefix));
        lists.extend(open.map(|(_, positions)| positions.as_slice()));
        Some(lists)
    }
}

impl<'l> FromIterator<&'l Labels> for LabelIndex {
    fn from_iter<I: IntoIterator<Item = &'l Labels>>(all: I) -> Self {
        let mut index = Self::default();
        all.into_iter().for_each(|labels| index.push(labels));
        index
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use fastrand::Rng;
    use stackform_yaml::Path;

    use super::*;
    use crate::known::{Reason, UnknownReason};

    fn reason() -> UnknownReason {
        Arc::new(Reason::unknown(Path::root(), "unknown".into()))
    }

    fn key(random: &mut Rng) -> &'static str {
        ["app", "tier", "pod/name"][random.usize(..3)]
    }

    fn term(random: &mut Rng) -> Term {
        let text = random.u8(..6).to_string();
        match random.u8(..10) {
            0 => Term::Opaque(text, reason()),
            1 => Term::Made(text),
            _ => Term::Known(text),
        }
    }

    fn labels(random: &mut Rng) -> Labels {
        let known = (0..random.u8(..4)).map(|_| (key(random).into(), term(random))).collect();
        Labels { known, open: Vec::from_iter((random.u8(..8) == 0).then(|| ("pod/", reason()))) }
    }

    fn requirement(random: &mut Rng) -> Requirement {
        let values = (0..random.u8(..3)).map(|_| term(random)).collect();
        let among = (random.u8(..5) > 0).then_some(values);
        Requirement::Has { key: key(random).into(), among, is_negated: random.u8(..5) == 0 }
    }

    #[test]
    fn only_labels_that_cannot_match_are_passed_over() {
        let mut random = Rng::with_seed(1);
        let all: Vec<_> = (0..100).map(|_| labels(&mut random)).collect();
        let (index, mut passed_over) = (LabelIndex::from_iter(&all), 0);
        for _ in 0..500 {
            let wanted: Vec<_> = (0..random.u8(..3)).map(|_| requirement(&mut random)).collect();
            let candidates = index.candidates(&wanted);
            assert!(candidates.is_sorted_by(|one, next| one < next));
            for position in (0..all.len()).filter(|position| !candidates.contains(position)) {
                assert!(all[position].meet(&wanted).is_false(), "{wanted:?}");
                passed_over += 1;
            }
        }
        assert!(passed_over > 10_000);
    }
}
