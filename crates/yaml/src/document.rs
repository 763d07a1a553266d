//! A text together with what it says and where.

use std::{
    fmt,
    str::FromStr,
    sync::{Arc, OnceLock},
};

use crate::{
    Edit, EditError, ParseError, Path, Position, Span, Splice, Value, comments,
    layout::Place,
    parse::{self, Tree},
    position::Milestones,
    splice::{Changes, Draft, Edited},
    text::Text,
};

/// One YAML document. It never changes, and its clones share everything.
#[derive(Clone)]
pub struct Document {
    text: Arc<String>,
    tree: Arc<Tree>,
    milestones: Arc<OnceLock<Milestones>>,
}

/// Something that YAML allows and stricter readers refuse.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Oddity {
    pub path: Path,
    pub kind: OddityKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OddityKind {
    /// `*name`. Setting the path to the value it already has writes that value out.
    Alias,
    /// A key such as `80` or `true`. Renaming the entry to the key it already has quotes it.
    NonStringKey,
}

impl Document {
    /// Reads exactly one document. A text with none holds null.
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        Ok(Self::new(Arc::new(text.to_owned()), parse::one(text)?))
    }

    /// Reads the first document of a text that may have more. Edits leave the others as they are.
    pub fn parse_first(text: &str) -> Result<Self, ParseError> {
        Ok(Self::new(Arc::new(text.to_owned()), parse::first(text)?))
    }

    /// Where the content of a second document starts, if `parse_first` found one.
    pub fn next_document(&self) -> Option<Position> {
        Some(self.position(self.text.len().checked_sub(self.tree.next_from_end?)?))
    }

    /// Reads a stream of documents. Each has the whole stream as its text, so its positions are
    /// the file's; the limits hold for the stream as a whole.
    pub fn parse_all(text: &str) -> Result<Vec<Self>, ParseError> {
        let trees = parse::all(text)?;
        let (text, milestones) = (Arc::new(text.to_owned()), Arc::new(OnceLock::new()));
        let document = |tree| Self {
            text: text.clone(),
            tree: Arc::new(tree),
            milestones: milestones.clone(),
        };
        Ok(trees.into_iter().map(document).collect())
    }

    fn new(text: Arc<String>, tree: Tree) -> Self {
        Self { text, tree: Arc::new(tree), milestones: Arc::default() }
    }

    /// `tree` is what could be read of `text`.
    pub(crate) fn with_gaps(text: &str, tree: Tree) -> Self {
        Self::new(Arc::new(text.to_owned()), Tree { has_gaps: true, ..tree })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn root(&self) -> &Value {
        &self.tree.value
    }

    pub fn oddities(&self) -> &[Oddity] {
        &self.tree.oddities
    }

    pub(crate) fn place(&self, path: &Path) -> Option<Place<'_>> {
        path.segments().iter().try_fold(self.tree.root(), Place::child)
    }

    /// The value, without its anchor or tag. What lies inside an alias has no span.
    pub fn span(&self, path: &Path) -> Option<Span> {
        self.place(path).map(Place::span)
    }

    /// The tag that is written before a value, such as `!reset`.
    pub fn tag(&self, path: &Path) -> Option<&str> {
        let properties = self.text.at(self.place(path)?.properties()?);
        properties.split_whitespace().find(|property| property.starts_with('!'))
    }

    pub fn key_span(&self, path: &Path) -> Option<Span> {
        self.place(path)?.key()
    }

    /// From the key or dash through the end of the value.
    pub fn entry_span(&self, path: &Path) -> Option<Span> {
        self.place(path).map(Place::entry)
    }

    /// Where to point at a path: a scalar's value, a collection's key, and for an absent path the
    /// key of its nearest ancestor. What has no key is pointed at by its first line.
    pub fn locate(&self, path: &Path) -> Span {
        let mut place = self.tree.root();
        for segment in path.segments() {
            let Some(child) = place.child(segment) else { break };
            place = child;
        }
        let is_scalar = place.depth == path.len() && !place.value.is_collection();
        match place.key() {
            _ if is_scalar && !place.span().is_empty() => place.span(),
            Some(key) => key,
            None if place.span().is_empty() => place.entry(),
            None => {
                let span = place.span();
                Span::new(span.start, span.start + self.text.at(span).line_end(0))
            }
        }
    }

    /// The deepest entry under a caret. Indentation counts as the entry that follows it, and the
    /// rest of a line as the entry that ends there.
    pub fn path_at(&self, offset: usize) -> Path {
        let text = self.text();
        let offset = offset.min(text.len());
        let offset = if text.begins_line(offset) { text.skip_blanks(offset) } else { offset };
        let mut place = self.tree.root();
        let mut segments = Vec::new();
        loop {
            let base = place.span().start;
            let begun = place.slot.children().partition_point(|slot| base + slot.start <= offset);
            let Some(position) = begun.checked_sub(1) else { break };
            let Some(row) = place.row(position) else { break };
            let end = row.span().end;
            if offset > if row.in_flow() { end } else { text.line_end(end) } {
                break;
            }
            segments.push(place.value.segment(position));
            place = row;
        }
        segments.into_iter().collect()
    }

    pub fn position(&self, offset: usize) -> Position {
        self.milestones.get_or_init(|| Milestones::new(&self.text)).position(&self.text, offset)
    }

    /// The comment lines directly above an entry, then the one on its first line, without `# `.
    /// The root has the file's heading. No comment belongs to two paths.
    pub fn comments(&self, path: &Path) -> Vec<&str> {
        let text = self.text();
        let (Some(parent), Some(last)) = (path.parent(), path.last()) else {
            return comments::words(text.at(comments::heading(text, self.tree.slot.start)))
                .collect();
        };
        let Some(parent) = self.place(&parent) else { return Vec::new() };
        let Some(position) = parent.value.position_of(last) else { return Vec::new() };
        let Some(entry) = parent.row(position) else { return Vec::new() };
        let mut above = "";
        if text.begins_line(entry.start) {
            let floor = comments::floor(text, parent, position);
            above = text.between(comments::lead_start(text, entry, floor), entry.start);
        }
        let beside = comments::beside(text, entry).unwrap_or_default();
        comments::words(above).chain(comments::words(beside)).collect()
    }

    /// Makes the edits in order, all or none. Whatever they do not touch is shared with `self`.
    pub fn apply(&self, edits: &[Edit]) -> Result<Self, EditError> {
        let mut draft = Draft::new(&self.text, &self.tree);
        for edit in edits {
            draft.apply(edit).map_err(|cause| EditError { path: edit.path().clone(), cause })?;
        }
        let Some(Edited { text, tree, untouched: (head, tail) }) = draft.finish() else {
            return Ok(self.clone());
        };
        let edited = Self::new(Arc::new(text), tree);
        if let Some(milestones) = self.milestones.get() {
            let changed = Span::new(head, self.text.len() - tail);
            let growth = edited.text.len() as isize - self.text.len() as isize;
            edited
                .milestones
                .get_or_init(|| milestones.after_change(&edited.text, changed, growth));
        }
        Ok(edited)
    }

    /// What `apply` would do, as splices of this text: in order, apart from each other, and each
    /// as short as it can be.
    pub fn splices(&self, edits: &[Edit]) -> Result<Vec<Splice>, EditError> {
        let mut draft = Draft::new(&self.text, &self.tree);
        let mut changes = Changes::default();
        for edit in edits {
            let made = draft
                .apply(edit)
                .map_err(|cause| EditError { path: edit.path().clone(), cause })?;
            changes.add(&made);
        }
        Ok(match draft.finish() {
            Some(edited) => changes.splices(&self.text, &edited.text),
            None => Vec::new(),
        })
    }
}

/// The same text, read the same way.
impl PartialEq for Document {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.tree, &other.tree) || (self.text == other.text && self.tree == other.tree)
    }
}

impl fmt::Debug for Document {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_tuple("Document").field(&self.text).finish()
    }
}

impl FromStr for Value {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        parse::one(text).map(|tree| tree.value)
    }
}
