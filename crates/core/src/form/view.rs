//! What the user has opened and chosen in a form. None of it is in the document.

use std::{collections::BTreeMap, sync::Arc};

use stackform_yaml::{Path, Segment};

use super::Node;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct View {
    /// By title. With none, the tab that holds the pinned field, or the first.
    pub(super) tab: Option<String>,
    /// The field that was last sought or focused. It is drawn even where it would not be.
    pub(super) pinned: Option<Path>,
    /// Whatever holds one of these stays open, so that clearing a field does not close its group.
    visited: Vec<Path>,
    folds: BTreeMap<(Path, Arc<str>), bool>,
    choices: BTreeMap<(Path, Arc<str>), Arc<str>>,
    /// By collection, the position of the row that is not in the document yet.
    drafts: BTreeMap<Path, usize>,
}

const MAX_VISITED: usize = 64;

impl View {
    pub fn open_tab(&mut self, title: &str) {
        self.tab = Some(title.to_owned());
        self.pinned = None;
    }

    /// Opens whatever it takes to draw a field.
    pub fn reveal(&mut self, path: &Path) {
        self.tab = None;
        self.folds.retain(|(owner, _), is_open| *is_open || !path.starts_with(owner));
        self.visit(path);
    }

    /// Notes that a field which is already drawn has the focus.
    pub fn visit(&mut self, path: &Path) {
        self.visited.retain(|known| known != path);
        if self.visited.len() == MAX_VISITED {
            self.visited.remove(0);
        }
        self.visited.push(path.clone());
        self.pinned = Some(path.clone());
    }

    /// Stays on the tab that a reveal led to.
    pub fn settle(&mut self, title: &str) {
        self.tab = Some(title.to_owned());
    }

    pub fn fold(&mut self, node: &Node, is_open: bool) {
        self.folds.insert((node.path.clone(), node.id.clone()), is_open);
    }

    /// Remembers an alternative that writes nothing; with `None`, forgets it.
    pub fn choose(&mut self, chooser: &Node, label: Option<Arc<str>>) {
        let key = (chooser.path.clone(), chooser.id.clone());
        self.pinned = None;
        match label {
            Some(label) => self.choices.insert(key, label),
            None => self.choices.remove(&key),
        };
    }

    pub fn draft(&mut self, collection: &Path, position: Option<usize>) {
        match position {
            Some(position) => self.drafts.insert(collection.clone(), position),
            None => self.drafts.remove(collection),
        };
    }

    /// Keeps what is open with the items of a list as they move. `None` is an item that has gone.
    pub fn follow(&mut self, list: &Path, moved: impl Fn(usize) -> Option<usize>) {
        let follow = |path: &Path| match path.strip_prefix(list) {
            Some([Segment::Index(index), rest @ ..]) => Some(list.index(moved(*index)?).join(rest)),
            _ => Some(path.clone()),
        };
        self.pinned = None;
        self.visited = self.visited.iter().filter_map(follow).collect();
        self.drafts.remove(list);
        self.drafts =
            self.drafts.iter().filter_map(|(path, at)| Some((follow(path)?, *at))).collect();
        self.choices.retain(|(path, _), _| !path.starts_with(list));
        // A card's id is its position.
        let follow_fold = |((path, id), is_open): (&(Path, Arc<str>), &bool)| {
            let moved = follow(path)?;
            let id = match (path.parent().as_ref() == Some(list), id.parse::<usize>(), moved.last())
            {
                (true, Ok(_), Some(Segment::Index(index))) => index.to_string().into(),
                _ => id.clone(),
            };
            Some(((moved, id), *is_open))
        };
        self.folds = self.folds.iter().filter_map(follow_fold).collect();
    }

    pub(super) fn folded(&self, node: &Node) -> Option<bool> {
        self.folds.get(&(node.path.clone(), node.id.clone())).copied()
    }

    pub(super) fn chosen(&self, chooser: &Node) -> Option<&str> {
        self.choices.get(&(chooser.path.clone(), chooser.id.clone())).map(|label| &**label)
    }

    pub(super) fn has_draft(&self, collection: &Path, position: usize) -> bool {
        self.drafts.get(collection) == Some(&position)
    }

    pub(super) fn has_visited(&self, inside: &Path) -> bool {
        self.visited.iter().any(|path| path.starts_with(inside))
    }

    pub(super) fn is_pinned(&self, inside: &Path) -> bool {
        self.pinned.as_ref().is_some_and(|path| path.starts_with(inside))
    }
}
