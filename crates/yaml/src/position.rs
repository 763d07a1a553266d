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

/// The position of every `STRIDE`th byte. Unlike a table of lines, it is also quick on JSON that
/// is all one line.
#[derive(Clone, Debug, Default)]
pub(crate) struct Milestones(Vec<Position>);

const STRIDE: usize = 256;

impl Milestones {
    pub(crate) fn new(text: &str) -> Self {
        let mut next = Position::START;
        let milestones = (0..=text.len()).step_by(STRIDE).map(|start| {
            let here = next;
            next = here.advanced(text, Span::new(start, start + STRIDE));
            here
        });
        Self(milestones.collect())
    }

    pub(crate) fn position(&self, text: &str, offset: usize) -> Position {
        let offset = offset.min(text.len());
        let milestone = self.0.get(offset / STRIDE).unwrap_or(&Position::START);
        milestone.advanced(text, Span::new(offset - offset % STRIDE, offset))
    }
}
