//! Hands out the design's comments, so that each reaches the code.

use stackform_model::program::Declaration;
use stackform_yaml::{Document, IndexMap, IndexSet, Path, Segment, Value};

use crate::literals::is_unseen;

pub(super) struct Comments<'a> {
    /// None if it has no comments.
    document: Option<&'a Document>,
    placed: IndexSet<Path>,
    /// By declaration. Finding a path takes a search, which most declarations are spared this way.
    has_any: IndexMap<Path, bool>,
}

impl<'a> Comments<'a> {
    pub fn new(document: &'a Document) -> Self {
        Self {
            document: Some(document).filter(|document| document.text().contains('#')),
            placed: IndexSet::default(),
            has_any: IndexMap::default(),
        }
    }

    /// Those of the file, and of its top-level keys that hold no declarations.
    pub fn heading(&mut self) -> Vec<String> {
        let keys = self
            .document
            .and_then(|document| document.root().as_map())
            .into_iter()
            .flat_map(|root| root.keys());
        let paths = [Path::root()].into_iter().chain(keys.map(|key| Path::root().key(key)));
        let comments = paths.flat_map(|path| self.unplaced(&path));
        comments.filter(|line| !line.starts_with("yaml-language-server:")).collect()
    }

    pub fn at(&mut self, path: &Path) -> Vec<String> {
        let Some(document) = self.document else { return Vec::new() };
        let declaration: Path = path.segments().iter().take(2).cloned().collect();
        if !*self
            .has_any
            .entry(declaration)
            .or_insert_with_key(|declaration| may_have_comments(document, declaration))
        {
            return Vec::new();
        }
        self.placed.insert(path.clone());
        let own = document.comments(path);
        let detached = detached(document, path)
            .unwrap_or_default()
            .into_iter()
            .filter(|line| !own.contains(line));
        detached.chain(own.iter().copied()).flat_map(lines).collect()
    }

    /// Makes those under a path available again, when the code that they were given to is dropped.
    pub fn release(&mut self, path: &Path) {
        self.placed.retain(|placed| !placed.starts_with(path) || placed == path);
    }

    /// Whatever in a declaration has found no place in its code, and its section's own.
    pub fn remaining(&mut self, declaration: &Declaration) -> Vec<String> {
        self.remaining_on_the_way(declaration, &declaration.path)
    }

    /// As `remaining`, for one part of a declaration and the keys that lead to it.
    pub fn remaining_on_the_way(&mut self, owner: &Declaration, path: &Path) -> Vec<String> {
        let Some(document) = self.document else { return Vec::new() };
        let mut found = Vec::new();
        for length in owner.path.len() - 1..path.len() {
            found.extend(self.unplaced(&path.segments().iter().take(length).cloned().collect()));
        }
        if let Some(value) = document.root().at(path) {
            self.collect(value, path, &mut found);
        }
        found
    }

    fn collect(&mut self, value: &Value, path: &Path, found: &mut Vec<String>) {
        found.extend(self.unplaced(path));
        for (index, item) in value.as_list().unwrap_or_default().iter().enumerate() {
            self.collect(item, &path.index(index), found);
        }
        for (key, item) in value.as_map().map(|map| map.entries()).unwrap_or_default() {
            self.collect(item, &path.key(key.clone()), found);
        }
    }

    fn unplaced(&mut self, path: &Path) -> Vec<String> {
        if self.placed.contains(path) { Vec::new() } else { self.at(path) }
    }
}

fn may_have_comments(document: &Document, path: &Path) -> bool {
    let text = || {
        let end = document.entry_span(path)?.end;
        let rest_of_line = document.text().get(end..)?.lines().next().unwrap_or_default();
        document.text().get(end_of_previous(document, path)?..end + rest_of_line.len())
    };
    text().is_none_or(|text| text.contains('#'))
}

/// Where the entry before this one ends; for a first entry, where its parent's key does.
fn end_of_previous(document: &Document, path: &Path) -> Option<usize> {
    let parent = path.parent()?;
    let previous = match path.last()? {
        Segment::Index(index) => index.checked_sub(1).map(|index| parent.index(index)),
        Segment::Key(key) => {
            let siblings = document.root().at(&parent)?.as_map()?;
            let before = siblings
                .position(key)?
                .checked_sub(1)
                .and_then(|position| siblings.entries().get(position));
            before.map(|(key, _)| parent.key(key.clone()))
        }
    };
    let span = previous
        .map_or_else(|| document.key_span(&parent), |previous| document.entry_span(&previous));
    Some(span?.end)
}

/// The comment lines between an entry and what is before it, even across an empty line.
fn detached<'a>(document: &'a Document, path: &Path) -> Option<Vec<&'a str>> {
    let start = end_of_previous(document, path)?;
    let gap = document.text().get(start..document.entry_span(path)?.start)?;
    let is_at_line_start = document.text().get(..start)?.ends_with('\n');
    let comments = gap
        .lines()
        .skip(usize::from(!is_at_line_start))
        .filter_map(|line| line.trim().strip_prefix('#'));
    Some(comments.map(|comment| comment.strip_prefix(' ').unwrap_or(comment)).collect())
}

/// A text as lines that no language takes for anything but a comment.
pub(super) fn lines(text: &str) -> Vec<String> {
    let lines = text.trim_end().split(['\n', '\u{85}', '\u{2028}', '\u{2029}']);
    // Go's tools read `// +build` as an instruction.
    lines
        .map(|line| line.replace(is_unseen, " ").replace("+build", "+ build").trim_end().to_owned())
        .collect()
}
