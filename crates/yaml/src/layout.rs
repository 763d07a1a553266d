//! Where each value stands in the text. Offsets are relative to the parent, so a splice moves only
//! the later siblings of its ancestors, and nothing inside them.

use std::sync::Arc;

use crate::{Segment, Span, Value, text::Text};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Style {
    #[default]
    Plain,
    SingleQuoted,
    DoubleQuoted,
    Literal,
    Folded,
    Alias,
    Block,
    Flow,
    /// The map without braces in `[key: value]`.
    Pair,
}

impl Style {
    pub(crate) fn is_block_scalar(self) -> bool {
        matches!(self, Self::Literal | Self::Folded)
    }
}

/// An entry, an item or the root.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Slot {
    /// The key or dash, counted from the parent's value. The other offsets count from here.
    pub start: usize,
    pub key: Option<Span>,
    /// Just past the colon or dash; `{a, b}`, `[a, b]` and the root have none.
    pub indicator: Option<usize>,
    /// The anchor and the tag.
    pub properties: Option<Span>,
    pub value: Span,
    pub style: Style,
    pub children: Option<Arc<[Slot]>>,
}

impl Slot {
    pub(crate) fn children(&self) -> &[Slot] {
        self.children.as_deref().unwrap_or_default()
    }

    /// Replaces a descendant after a splice inside it changed the text's length by `growth`.
    pub(crate) fn graft(&mut self, positions: &[usize], slot: Slot, growth: isize) {
        let Some((&position, deeper)) = positions.split_first() else {
            *self = Slot { start: self.start, ..slot };
            return;
        };
        let children = self.children.as_mut().map(Arc::make_mut).unwrap_or_default();
        if let Some([child, later @ ..]) = children.get_mut(position..) {
            child.graft(deeper, slot, growth);
            for sibling in later {
                sibling.start = sibling.start.saturating_add_signed(growth);
            }
        }
        self.value.end = match children.last() {
            Some(last) if self.style != Style::Flow => {
                self.value.start + last.start + last.value.end
            }
            _ => self.value.end.saturating_add_signed(growth),
        };
    }
}

/// A slot with its value, at its offset in the whole text.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    pub slot: &'a Slot,
    pub value: &'a Value,
    pub start: usize,
    pub depth: usize,
    /// The style of the collection that holds it.
    pub within: Option<Style>,
}

impl<'a> Place<'a> {
    pub(crate) fn root(slot: &'a Slot, value: &'a Value) -> Self {
        Self { slot, value, start: slot.start, depth: 0, within: None }
    }

    pub(crate) fn row(self, position: usize) -> Option<Self> {
        let slot = self.slot.children().get(position)?;
        let (_, value) = self.value.row(position)?;
        let start = self.span().start + slot.start;
        Some(Self { slot, value, start, depth: self.depth + 1, within: Some(self.slot.style) })
    }

    pub(crate) fn rows(self) -> impl DoubleEndedIterator<Item = Self> {
        (0..self.slot.children().len()).filter_map(move |position| self.row(position))
    }

    pub(crate) fn child(self, segment: &Segment) -> Option<Self> {
        self.row(self.value.position_of(segment)?)
    }

    /// The value that this one ends with: itself, unless it is a block collection.
    pub(crate) fn last_leaf(mut self) -> Self {
        while let (Style::Block, Some(last)) = (self.slot.style, self.rows().next_back()) {
            self = last;
        }
        self
    }

    fn absolute(self, span: Span) -> Span {
        Span::new(self.start + span.start, self.start + span.end)
    }

    pub(crate) fn span(self) -> Span {
        self.absolute(self.slot.value)
    }

    pub(crate) fn key(self) -> Option<Span> {
        self.slot.key.map(|key| self.absolute(key))
    }

    pub(crate) fn properties(self) -> Option<Span> {
        self.slot.properties.map(|properties| self.absolute(properties))
    }

    pub(crate) fn indicator(self) -> Option<usize> {
        self.slot.indicator.map(|indicator| self.start + indicator)
    }

    pub(crate) fn entry(self) -> Span {
        Span::new(self.start, self.span().end)
    }

    pub(crate) fn in_flow(self) -> bool {
        matches!(self.within, Some(Style::Flow | Style::Pair))
    }

    pub(crate) fn has_anchor(self, text: &str) -> bool {
        self.properties().is_some_and(|properties| text.at(properties).contains('&'))
    }
}
