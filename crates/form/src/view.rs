//! What the user has opened and chosen in a form. None of it is in the document.

use std::sync::Arc;

use stackform_yaml::{Edit, IndexMap, Path, Segment};

use super::{Alternative, BoxId, Control, Node, Unfinished};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct View {
    /// By title. With none, the tab that holds the pinned field, or the first.
    pub(super) tab: Option<String>,
    /// The field that was last sought or focused. It is drawn even where it would not be.
    pub(super) pinned: Option<Path>,
    /// Whatever holds one of these stays open, so that clearing a field does not close its group.
    visited: Vec<Path>,
    folds: IndexMap<(Path, Arc<str>), bool>,
    choices: IndexMap<(Path, Arc<str>), Arc<str>>,
    /// By object and label, what an alternative held when another was chosen.
    set_aside: IndexMap<(Path, Arc<str>), Vec<Edit>>,
    /// By collection, the position of the row that is not in the document yet.
    drafts: IndexMap<Path, usize>,
    /// The boxes whose text is not in the document. Each is drawn, with its error.
    pub unfinished: Vec<Unfinished>,
    /// The design stands for a plan or a state.
    pub is_recording: bool,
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

    /// Remembers a choice that writes nothing, and what the others held, for when they are chosen
    /// again. `chooser` is as it was before the choice.
    pub fn choose(&mut self, chooser: &Node, chosen: &Alternative) {
        let Control::Chooser(alternatives) = &chooser.control else { return };
        for left in alternatives.iter().filter(|one| !one.held.is_empty()) {
            self.set_aside.insert((chooser.path.clone(), left.label.clone()), left.held.clone());
        }
        let key = (chooser.path.clone(), chooser.id.clone());
        self.pinned = None;
        match chosen.is_silent {
            true => self.choices.insert(key, chosen.label.clone()),
            false => self.choices.swap_remove(&key),
        };
    }

    pub fn draft(&mut self, collection: &Path, position: Option<usize>) {
        match position {
            Some(position) => self.drafts.insert(collection.clone(), position),
            None => self.drafts.swap_remove(collection),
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
        self.drafts.swap_remove(list);
        self.drafts =
            self.drafts.iter().filter_map(|(path, at)| Some((follow(path)?, *at))).collect();
        self.set_aside.retain(|(path, _), _| !path.starts_with(list));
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

    pub(super) fn set_aside(&self, object: &Path, label: &str) -> &[Edit] {
        self.set_aside.get(&(object.clone(), label.into())).map_or(&[], Vec::as_slice)
    }

    /// `row` is the path that the row after a collection's last would have.
    pub(super) fn has_draft(&self, row: &Path, position: usize) -> bool {
        row.parent().is_some_and(|collection| self.drafts.get(&collection) == Some(&position))
            || self.unfinished.iter().any(|one| one.id.path.starts_with(row))
    }

    pub(super) fn unfinished_text(&self, id: &BoxId) -> Option<String> {
        self.unfinished.iter().find(|one| one.id == *id).map(|one| one.text.clone())
    }

    pub(super) fn has_visited(&self, inside: &Path) -> bool {
        self.visited.iter().any(|path| path.starts_with(inside))
    }

    pub(super) fn is_pinned(&self, inside: &Path) -> bool {
        self.pinned.as_ref().is_some_and(|path| path.starts_with(inside))
    }
}
