//! The splices of several edits, each of another text, as splices of the first text.

use super::Splice;
use crate::{Span, text::Text};

/// The regions that differ between the first text and the latest, in order and apart.
#[derive(Default)]
pub(crate) struct Changes(Vec<Region>);

#[derive(Clone, Copy)]
struct Region {
    old: Span,
    new: Span,
}

impl Changes {
    /// `splices` are in order, and of the latest text.
    pub(crate) fn add(&mut self, splices: &[Splice]) {
        // From the end, so that none moves the span of another.
        for splice in splices.iter().rev() {
            self.add_one(splice);
        }
    }

    fn add_one(&mut self, Splice { span, text }: &Splice) {
        let first = self.0.partition_point(|region| region.new.end < span.start);
        let after = self.0.partition_point(|region| region.new.start <= span.end);
        let mut covered = *span;
        for touched in self.0.iter().take(after).skip(first) {
            covered.start = covered.start.min(touched.new.start);
            covered.end = covered.end.max(touched.new.end);
        }
        let old =
            Span::new(self.old_offset(first, covered.start), self.old_offset(after, covered.end));
        let moved = |offset: usize| offset + text.len() - (span.end - span.start);
        for later in self.0.iter_mut().skip(after) {
            later.new = Span::new(moved(later.new.start), moved(later.new.end));
        }
        let new = Span::new(covered.start, moved(covered.end));
        self.0.splice(first..after, [Region { old, new }]);
    }

    /// Where an offset that lies past so many regions was in the first text.
    fn old_offset(&self, passed: usize, offset: usize) -> usize {
        match passed.checked_sub(1).and_then(|last| self.0.get(last)) {
            Some(region) => region.old.end + (offset - region.new.end),
            None => offset,
        }
    }

    pub(crate) fn splices(&self, old: &str, new: &str) -> Vec<Splice> {
        let mut splices = Vec::new();
        for region in &self.0 {
            let (before, after) = (old.at(region.old), new.at(region.new));
            if before != after {
                let Splice { span, text } = Splice::between(before, after);
                let start = region.old.start;
                splices.push(Splice::new(Span::new(start + span.start, start + span.end), text));
            }
        }
        splices
    }
}

impl Splice {
    /// The shortest single splice that makes `new` of `old`. It splits no character and no `\r\n`.
    pub fn between(old: &str, new: &str) -> Self {
        let splits = |text: &str, offset: usize| match text.split_at_checked(offset) {
            Some((before, after)) => before.ends_with('\r') && after.starts_with('\n'),
            None => true,
        };
        let mut head = old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count();
        while splits(old, head) || splits(new, head) {
            head -= 1;
        }
        let from_the_end = old.bytes().rev().zip(new.bytes().rev());
        let room = old.len().min(new.len()) - head;
        let mut tail = from_the_end.take(room).take_while(|(a, b)| a == b).count();
        while splits(old, old.len() - tail) || splits(new, new.len() - tail) {
            tail -= 1;
        }
        let text = new.between(head, new.len() - tail).to_owned();
        Self::new(Span::new(head, old.len() - tail), text)
    }
}
