//! Text that a box holds and the design does not, because it is no value yet.

use std::cmp::Ordering;

use stackform_model::{
    Design, Diagnostic, Severity, actions,
    program::{Scope, text},
};
use stackform_yaml::{Edit, Path, Segment, Value};

use super::{paste, rekey};

/// The code of the error that such a box gives.
pub const UNFINISHED: &str = "form/unfinished";

/// Which box: that of a value, or that of the key before it.
#[derive(Clone, Debug, PartialEq)]
pub struct BoxId {
    pub path: Path,
    pub on_key: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Unfinished {
    pub id: BoxId,
    pub text: String,
    cause: String,
    /// What the design has in its place.
    held: Option<Value>,
    /// How much of the path leads to the declaration or list item that the box belongs to.
    holder_length: usize,
}

impl BoxId {
    pub fn value(path: &Path) -> Self {
        Self { path: path.clone(), on_key: false }
    }

    pub fn key(path: &Path) -> Self {
        Self { path: path.clone(), on_key: true }
    }

    /// The box that a problem is about, if it is about text that is not in the design.
    pub fn of(problem: &Diagnostic) -> Option<Self> {
        let id = Self { path: problem.path.clone(), on_key: problem.on_key };
        (problem.code == UNFINISHED).then_some(id)
    }
}

impl Unfinished {
    pub fn new(design: &Design, id: BoxId, text: String, cause: String) -> Self {
        let root = design.program().root();
        let is_item = |path: &Path| matches!(path.last(), Some(Segment::Index(_)));
        let mut above = std::iter::successors(id.path.parent(), Path::parent);
        let item = above.find(|path| is_item(path) && root.at(path).is_some());
        let holder_length = item.as_ref().unwrap_or(&design.program().owner(&id.path).path).len();
        Self { held: root.at(&id.path).cloned(), holder_length, id, text, cause }
    }

    pub fn diagnostic(&self) -> Diagnostic {
        let (path, message) = (self.id.path.clone(), self.cause.clone());
        let on_value = Diagnostic::new(UNFINISHED, Severity::Error, path, message);
        Diagnostic { on_key: self.id.on_key, ..on_value }
    }

    /// Whether its place is still there, and has been given nothing else.
    pub fn holds_in(&self, design: &Design) -> bool {
        let root = design.program().root();
        let holder: Path =
            self.id.path.segments().iter().take(self.holder_length).cloned().collect();
        let now = root.at(&self.id.path);
        let is_same = match self.id.on_key {
            true => now.is_some() == self.held.is_some(),
            false => now == self.held.as_ref(),
        };
        is_same && root.at(&holder).is_some()
    }

    /// Follows its row as that is moved or renamed. `None` once an edit has replaced or removed it.
    pub fn after(mut self, edit: &Edit) -> Option<Self> {
        let BoxId { path, on_key } = &self.id;
        self.id.path = match edit {
            Edit::Set { path: set, .. } if set == path && !on_key => return None,
            Edit::Rename { path: renamed, .. } if renamed == path && *on_key => return None,
            Edit::Unset { path: removed } if path.starts_with(removed) => return None,
            Edit::Rename { path: renamed, key } => match path.strip_prefix(renamed) {
                Some(rest) => renamed.parent()?.key(key.clone()).join(rest),
                None => return Some(self),
            },
            _ => shifted(path, edit).unwrap_or_else(|| path.clone()),
        };
        Some(self)
    }
}

/// The edits that give the row at `path` its key, and with it the value that was typed before the
/// row had one.
pub fn name_row(
    design: &Design,
    path: &Path,
    key: &str,
    unfinished: &[Unfinished],
) -> Result<Vec<Edit>, String> {
    let scope = Scope::new(design.program());
    let row = scope.field(path);
    let mut edits = vec![rekey(&row, key)?];
    let waiting = unfinished.iter().find(|one| one.id == BoxId::value(path));
    if let Some(Unfinished { text: typed, .. }) = waiting.filter(|_| row.written().is_none()) {
        let named = row.parent().key(&text::escape(key.trim()));
        // Text of the wrong type is kept, for a rule to flag.
        let value = paste::cell(&named, typed).unwrap_or_else(|_| (&*text::escape(typed)).into());
        edits.push(Edit::set(named.path(), value));
    }
    Ok(edits)
}

/// Writes the names that were refused as taken, and that an edit has since set free.
pub fn settle_names(
    mut design: Design,
    mut unfinished: Vec<Unfinished>,
) -> (Design, Vec<Unfinished>) {
    let names: Vec<_> = unfinished.iter().filter(|one| one.id.on_key).cloned().collect();
    for name in names {
        let (program, path) = (design.program(), &name.id.path);
        let owner = program.owner(path);
        let edits = match owner.path == *path {
            _ if !name.holds_in(&design) => continue,
            true => actions::rename(program, owner, name.text.trim(), false),
            false => name_row(&design, path, &name.text, &unfinished),
        };
        let Ok(edits) = edits else { continue };
        let Ok(named) = design.apply_guided(&edits) else { continue };
        let is_spent =
            |one: &Unfinished| one.id.path == *path && (one.id.on_key || name.held.is_none());
        let rest = unfinished.into_iter().filter(|one| !is_spent(one));
        unfinished = rest.filter_map(|one| edits.iter().try_fold(one, Unfinished::after)).collect();
        design = named;
    }
    (design, unfinished)
}

/// Where a path leads once an edit has rearranged a list on its way.
fn shifted(path: &Path, edit: &Edit) -> Option<Path> {
    let (list, edited) = match edit {
        Edit::Insert { path: list, position, .. } => (list.clone(), *position),
        _ => (edit.path().parent()?, edit.path().last()?.as_index()?),
    };
    let [Segment::Index(own), rest @ ..] = path.strip_prefix(&list)? else { return None };
    let index = match (edit, own.cmp(&edited)) {
        (Edit::Unset { .. }, Ordering::Greater) => own - 1,
        (Edit::Duplicate { .. }, Ordering::Greater) => own + 1,
        (Edit::Insert { .. }, Ordering::Greater | Ordering::Equal) => own + 1,
        (Edit::Move { position, .. }, Ordering::Equal) => *position,
        (Edit::Move { position, .. }, Ordering::Greater) if own <= position => own - 1,
        (Edit::Move { position, .. }, Ordering::Less) if own >= position => own + 1,
        _ => return None,
    };
    Some(list.index(index).join(rest))
}
