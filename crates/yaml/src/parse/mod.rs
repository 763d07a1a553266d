//! Builds values and their layout from the parser's events.
//!
//! The parser gives the extent of scalars. Dashes, colons, anchors and brackets are found by a
//! cursor that follows it through the text.

pub(crate) mod error;
mod scalars;

use std::sync::Arc;

use granit_parser::{Event, Marker, Options, Parser, ScalarStyle, StrInput, StructureStyle};

pub use error::ParseError;

use crate::{
    IndexMap, MAX_BYTES, MAX_DEPTH, MAX_NODES, Map, Oddity, OddityKind, Position, Segment, Span,
    Value,
    layout::{Place, Slot, Style},
    limits::{Limit, MAX_ODDITY_SEGMENTS},
    text::{BOM, Text, is_odd_space},
};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Tree {
    pub value: Value,
    pub slot: Slot,
    pub oddities: Arc<[Oddity]>,
    pub nodes: usize,
    /// Where the next document starts, counted back from the end of the text, which no edit of
    /// this one changes. Only `first` sets it.
    pub next_from_end: Option<usize>,
    /// Parts of the text could not be read, and are not in it.
    pub has_gaps: bool,
}

impl Tree {
    pub(crate) fn root(&self) -> Place<'_> {
        Place::root(&self.slot, &self.value)
    }
}

pub(crate) fn one(text: &str) -> Result<Tree, ParseError> {
    let tree = first(text)?;
    match tree.next_from_end {
        Some(from_end) => Err(error::second_document(text, text.len() - from_end)),
        None => Ok(tree),
    }
}

pub(crate) fn first(text: &str) -> Result<Tree, ParseError> {
    let mut reader = Reader::new(text)?;
    let Some(mut tree) = reader.document()? else {
        let slot = Slot { start: text.len(), ..Slot::default() };
        return Ok(Tree { slot, nodes: 1, ..Tree::default() });
    };
    // A stray `---` before or after the content opens a document, but nobody means one by it.
    let is_blank = |tree: &Tree| tree.root().entry().is_empty();
    while let Some(next) = reader.document()? {
        if is_blank(&next) {
            continue;
        }
        if !is_blank(&tree) {
            return Ok(Tree { next_from_end: Some(text.len() - next.slot.start), ..tree });
        }
        tree = next;
    }
    Ok(tree)
}

/// Reads a part of a file, whose lines are `line_shift` further down in that file.
pub(crate) fn part(text: &str, line_shift: isize) -> Result<Value, ParseError> {
    let mut reader = Reader { line_shift, ..Reader::new(text)? };
    let tree = reader.document()?;
    while reader.document()?.is_some() {}
    Ok(tree.map_or(Value::Null, |tree| tree.value))
}

pub(crate) fn all(text: &str) -> Result<Vec<Tree>, ParseError> {
    let mut reader = Reader::new(text)?;
    std::iter::from_fn(|| reader.document().transpose()).collect()
}

type Spanned<'a> = (Event<'a>, granit_parser::Span);

/// What a node adds to a document each time an alias repeats it.
#[derive(Clone)]
struct Anchored {
    value: Value,
    nodes: usize,
    bytes: usize,
    height: usize,
}

/// A value as read, with offsets into the whole text.
struct Node {
    value: Value,
    properties: Option<Span>,
    span: Span,
    style: Style,
    children: Vec<Slot>,
    height: usize,
}

impl Node {
    fn new(value: Value, span: Span, style: Style) -> Self {
        Self { value, properties: None, span, style, children: Vec::new(), height: 0 }
    }

    fn start(&self) -> usize {
        self.properties.unwrap_or(self.span).start
    }

    fn into_row(self, start: usize, key: Option<Span>, indicator: Option<usize>) -> (Value, Slot) {
        let offset = |absolute: usize| absolute.saturating_sub(start);
        let relative = |span: Span| Span::new(offset(span.start), offset(span.end));
        let slot = Slot {
            start,
            key: key.map(relative),
            indicator: indicator.map(offset),
            properties: self.properties.map(relative),
            value: relative(self.span),
            style: self.style,
            children: (!self.children.is_empty()).then(|| self.children.into()),
        };
        (self.value, slot)
    }
}

struct Reader<'a> {
    text: &'a str,
    /// The length of a byte order mark, which the parser is not shown.
    skipped: usize,
    /// Added to a line's number where a message names one.
    line_shift: isize,
    parser: Parser<'a, StrInput<'a>>,
    cursor: usize,
    path: Vec<Segment>,
    anchors: IndexMap<usize, Anchored>,
    oddities: Vec<Oddity>,
    oddity_segments: usize,
    nodes: usize,
    bytes: usize,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str) -> Result<Self, ParseError> {
        if text.len() > MAX_BYTES {
            return Err(ParseError::past_limit(text, 0, Limit::Bytes));
        }
        // The parser would take this for the end of the text.
        if let Some(offset) = text.find('\0') {
            return Err(ParseError::at(text, offset, error::stray_character('\0')));
        }
        let content = text.strip_prefix(BOM).unwrap_or(text);
        let mut options = Options::default();
        options.emit_comments = false;
        options.block_scalar_eof_without_line_feed = true;
        Ok(Self {
            text,
            skipped: text.len() - content.len(),
            parser: Parser::new_from_str_with_options(content, options),
            line_shift: 0,
            cursor: 0,
            path: Vec::new(),
            anchors: IndexMap::default(),
            oddities: Vec::new(),
            oddity_segments: 0,
            nodes: 0,
            bytes: 0,
        })
    }

    fn offset(&self, marker: &Marker) -> usize {
        marker.byte_offset().map_or(self.cursor, |offset| offset + self.skipped)
    }

    fn next(&mut self) -> Result<Option<Spanned<'a>>, ParseError> {
        let next = self.parser.next().transpose();
        next.map_err(|found| error::explain(self.text, self.offset(found.marker()), found.kind()))
    }

    /// The next event of a node, or `None` where a collection ends.
    fn next_node(&mut self) -> Result<Option<Spanned<'a>>, ParseError> {
        Ok(self.next()?.filter(|(event, _)| event.is_node()))
    }

    fn refuse(&self, offset: usize, message: impl Into<String>) -> ParseError {
        ParseError::at(self.text, offset, message)
    }

    fn document(&mut self) -> Result<Option<Tree>, ParseError> {
        while let Some((event, span)) = self.next()? {
            if let Event::DocumentStart { explicit, .. } = event {
                if explicit {
                    self.cursor = self.offset(&span.end);
                } else {
                    self.skip_document_ends(self.offset(&span.start));
                }
            } else if event.is_node() {
                let before = self.nodes;
                let node = self.node((event, span), false)?;
                let start = node.start();
                let (value, slot) = node.into_row(start, None, None);
                let oddities = std::mem::take(&mut self.oddities).into();
                return Ok(Some(Tree {
                    value,
                    slot,
                    oddities,
                    nodes: self.nodes - before,
                    next_from_end: None,
                    has_gaps: false,
                }));
            }
        }
        Ok(None)
    }

    /// Moves to a document that has no `---`. The parser's `start` omits a block scalar's header.
    fn skip_document_ends(&mut self, start: usize) {
        loop {
            self.cursor = self.text.next_token(self.cursor);
            let before = self.text.between(self.cursor, start);
            let Some(rest) = before.strip_prefix("...").or(before.strip_prefix(BOM)) else {
                return;
            };
            self.cursor = start - rest.len();
        }
    }

    /// Moves past `indicator` if it is the next token, and gives its offset.
    fn take(&mut self, indicator: u8) -> Option<usize> {
        let offset = self.text.next_token(self.cursor);
        (self.text.byte(offset) == Some(indicator)).then(|| {
            self.cursor = offset + 1;
            offset
        })
    }

    /// After `? key`, a colon further left starts a row of an outer map, one with an empty key.
    fn has_left_explicit_row(&self, row_start: usize) -> bool {
        self.text.byte(row_start) == Some(b'?')
            && self.text.column(self.text.next_token(self.cursor)) < self.text.column(row_start)
    }

    fn take_properties(&mut self, count: usize) -> Option<Span> {
        let start = self.text.next_token(self.cursor);
        for _ in 0..count {
            let offset = self.text.next_token(self.cursor);
            let rest = self.text.onward(offset);
            let length = if rest.starts_with("!<") {
                rest.find('>').map(|close| close + 1)
            } else {
                rest.find([' ', '\t', '\n', '\r', ',', '[', ']', '{', '}'])
            };
            self.cursor = offset + length.unwrap_or(rest.len());
        }
        (count > 0).then_some(Span::new(start, self.cursor))
    }

    fn count(&mut self, nodes: usize, bytes: usize, height: usize) -> Result<(), ParseError> {
        self.nodes += nodes;
        self.bytes += bytes;
        let limit = match () {
            _ if self.path.len() + height > MAX_DEPTH => Limit::Depth,
            _ if self.nodes > MAX_NODES => Limit::Nodes,
            _ if self.bytes > MAX_BYTES => Limit::ExpandedBytes,
            _ if self.oddity_segments > MAX_ODDITY_SEGMENTS => Limit::Oddities,
            _ => return Ok(()),
        };
        Err(ParseError::past_limit(self.text, self.text.next_token(self.cursor), limit))
    }

    fn note(&mut self, kind: OddityKind) {
        self.oddity_segments += self.path.len();
        self.oddities.push(Oddity { path: self.path.iter().cloned().collect(), kind });
    }

    fn node(&mut self, (event, span): Spanned<'a>, is_key: bool) -> Result<Node, ParseError> {
        let extent = Span::new(self.offset(&span.start), self.offset(&span.end));
        if let Some(anchor) = event.alias_id() {
            return self.alias(anchor, extent, is_key);
        }
        let anchor = event.anchor_id().filter(|&id| id != 0);
        let properties = self
            .take_properties(usize::from(anchor.is_some()) + usize::from(event.tag().is_some()));
        let (nodes, bytes) = (self.nodes, self.bytes);
        let node = match &event {
            Event::Scalar { value, style, tag, .. } => {
                self.count(1, value.len(), 0)?;
                self.scalar(value, *style, tag.as_deref(), extent)?
            }
            _ if is_key => return Err(error::collection_key(self.text, extent.start)),
            Event::MappingStart { style, .. } => self.collection(true, *style)?,
            Event::SequenceStart { style, .. } => self.collection(false, *style)?,
            _ => Node::new(Value::Null, extent, Style::Plain),
        };
        if let Some(anchor) = anchor {
            let (nodes, bytes) = (self.nodes - nodes, self.bytes - bytes);
            let value = node.value.clone();
            self.anchors.insert(anchor, Anchored { value, nodes, bytes, height: node.height });
        }
        Ok(Node { properties, ..node })
    }

    fn alias(&mut self, anchor: usize, span: Span, is_key: bool) -> Result<Node, ParseError> {
        let Some(Anchored { value, nodes, bytes, height }) = self.anchors.get(&anchor).cloned()
        else {
            return Err(self.refuse(span.start, error::ALIAS_INSIDE_ITSELF));
        };
        if is_key && value.is_collection() {
            return Err(error::collection_key(self.text, span.start));
        }
        self.count(nodes, bytes, height)?;
        self.cursor = span.end;
        Ok(Node { height, ..Node::new(value, span, Style::Alias) })
    }

    fn collection(&mut self, is_map: bool, style: StructureStyle) -> Result<Node, ParseError> {
        self.count(1, 0, 1)?;
        let start = self.text.next_token(self.cursor);
        let (open, close) = if is_map { (b'{', b'}') } else { (b'[', b']') };
        let style = match style {
            StructureStyle::Block => Style::Block,
            _ if self.take(open).is_some() => Style::Flow,
            _ => Style::Pair,
        };
        let (mut keys, mut values, mut slots, mut height) = (Vec::new(), Vec::new(), Vec::new(), 0);
        while let Some(first) = self.next_node()? {
            if style == Style::Flow {
                self.take(b',');
            }
            let row_start = self.text.next_token(self.cursor);
            let (node, key, indicator) = if is_map {
                let (key, key_span) = self.key(first)?;
                keys.push(key);
                let is_bare = style == Style::Block && self.has_left_explicit_row(row_start);
                let colon = if is_bare { None } else { self.take(b':') };
                let Some(event) = self.next_node()? else { break };
                (self.node(event, false)?, Some(key_span), colon)
            } else {
                self.path.push(Segment::Index(values.len()));
                let dash = if style == Style::Block { self.take(b'-') } else { None };
                (self.node(first, false)?, None, dash)
            };
            if node.style == Style::Alias {
                self.note(OddityKind::Alias);
            }
            self.path.pop();
            height = height.max(node.height);
            let (value, slot) = node.into_row(row_start, key, indicator.map(|offset| offset + 1));
            values.push(value);
            slots.push(Slot { start: row_start.saturating_sub(start), ..slot });
        }
        if style == Style::Flow {
            self.take(b',');
            self.take(close);
        }
        let value = if is_map {
            let map = keys.into_iter().zip(values).collect();
            self.refuse_repeated_key(&map, &slots, start)?;
            Value::Map(map)
        } else {
            Value::List(values.into())
        };
        let node = Node::new(value, Span::new(start, self.cursor), style);
        Ok(Node { children: slots, height: height + 1, ..node })
    }

    /// Reads a key and steps into its path.
    fn key(&mut self, event: Spanned<'a>) -> Result<(Arc<str>, Span), ParseError> {
        let next = self.text.next_token(self.cursor);
        let is_plain_text = matches!(event.0.scalar(), Some((text, ScalarStyle::Plain { .. })) if text.starts_with('?'))
            && self.offset(&event.1.start) == next;
        if !is_plain_text {
            self.take(b'?');
        }
        if self.text.byte(next) == Some(b':') && self.cursor < next {
            self.cursor = next;
        }
        // Legal, but never meant: the line would become a key at some outer level.
        if self.text.onward(next).starts_with(is_odd_space) && self.text.begins_line(next) {
            return Err(self.refuse(next, error::ODD_SPACE));
        }
        let node = self.node(event, true)?;
        let key: Arc<str> = match &node.value {
            Value::String(text) => text.clone(),
            _ if node.style == Style::Plain => self.text.at(node.span).into(),
            other => other.to_flow().into(),
        };
        self.path.push(Segment::Key(key.clone()));
        if node.style == Style::Alias {
            self.note(OddityKind::Alias);
        } else if node.value.as_str().is_none() {
            self.note(OddityKind::NonStringKey);
        }
        Ok((key, node.span))
    }

    fn refuse_repeated_key(
        &self,
        map: &Map,
        slots: &[Slot],
        start: usize,
    ) -> Result<(), ParseError> {
        let offset = |position: usize| start + slots.get(position).map_or(0, |slot| slot.start);
        for (position, key) in map.keys().enumerate() {
            if let Some(first) = map.position(key).filter(|&first| first != position) {
                let line = Position::of(self.text, offset(first)).line;
                let message = error::repeated_key(key, line.saturating_add_signed(self.line_shift));
                return Err(self.refuse(offset(position), message));
            }
        }
        Ok(())
    }
}
