//! Byte offsets, and the lines and columns that people read.

use crate::text::{BOM, Text};

/// A range of UTF-8 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

/// Both count from 1; the column counts characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl Span {
    pub(crate) fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    pub(crate) fn is_empty(self) -> bool {
        self.start == self.end
    }

    pub(crate) fn covers(self, inner: Span) -> bool {
        self.start <= inner.start && inner.end <= self.end
    }
}

impl Position {
    const START: Self = Self { line: 1, column: 1 };

    pub(crate) fn of(text: &str, offset: usize) -> Self {
        Self::START.advanced(text, Span::new(0, offset))
    }

    fn advanced(mut self, text: &str, over: Span) -> Self {
        let start = if text.starts_with(BOM) { over.start.max(BOM.len_utf8()) } else { over.start };
        let bytes = text.as_bytes().get(start..over.end.min(text.len())).unwrap_or_default();
        for (offset, &byte) in (start..).zip(bytes) {
            match byte {
                b'\r' if text.byte(offset + 1) == Some(b'\n') => {}
                b'\n' | b'\r' => self = Self { line: self.line + 1, column: 1 },
                0x80..0xC0 => {}
                _ => self.column += 1,
            }
        }
        self
    }
}

/// Offsets with their positions, at most `STRIDE` bytes apart. Unlike a table of lines, this is
/// also quick on JSON that is all one line.
#[derive(Clone, Debug, Default)]
pub(crate) struct Milestones(Vec<(usize, Position)>);

const STRIDE: usize = 256;

impl Milestones {
    pub(crate) fn new(text: &str) -> Self {
        let mut milestones = Self::default();
        milestones.extend_to(text, text.len());
        milestones
    }

    /// Adds milestones up to one at `end`, and gives its position.
    fn extend_to(&mut self, text: &str, end: usize) -> Position {
        let (mut offset, mut position) = self.0.last().copied().unwrap_or((0, Position::START));
        while offset < end {
            let next = end.min(offset + STRIDE);
            (offset, position) = (next, position.advanced(text, Span::new(offset, next)));
            self.0.push((offset, position));
        }
        position
    }

    /// For `text`, which differs from the old text only in what was `changed` there.
    pub(crate) fn after_change(&self, text: &str, changed: Span, growth: isize) -> Self {
        let before = self.0.iter().take_while(|(offset, _)| *offset < changed.start);
        let mut moved = Self(before.copied().collect());
        let mut after = self.0.iter().skip_while(|(offset, _)| *offset <= changed.end);
        let Some(&(offset, old)) = after.next() else {
            moved.extend_to(text, text.len());
            return moved;
        };
        let new = moved.extend_to(text, offset.saturating_add_signed(growth));
        moved.0.extend(after.map(|&(offset, Position { line, column })| {
            let column = if line == old.line { column + new.column - old.column } else { column };
            (
                offset.saturating_add_signed(growth),
                Position { line: line + new.line - old.line, column },
            )
        }));
        moved
    }

    pub(crate) fn position(&self, text: &str, offset: usize) -> Position {
        let passed = self.0.partition_point(|(milestone, _)| *milestone <= offset);
        let nearest = passed.checked_sub(1).and_then(|last| self.0.get(last));
        let (start, position) = nearest.copied().unwrap_or((0, Position::START));
        position.advanced(text, Span::new(start, offset))
    }
}
