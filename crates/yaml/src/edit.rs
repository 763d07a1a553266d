//! Changes by path.

use std::{fmt, sync::Arc};

use crate::{Path, Value};

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Writes a value, making missing or null parents. The index after a list's last appends.
    Set { path: Path, value: Value },
    /// Removes an entry or item, if it is there. An emptied parent stays, as `{}` or `[]`.
    Unset { path: Path },
    /// Adds an item, or with `key` an entry, at `position` of the collection at `path`.
    Insert { path: Path, position: usize, key: Option<Arc<str>>, value: Value },
    /// Takes an entry or item, with its comments, to another position among its siblings.
    Move { path: Path, position: usize },
    /// Gives an entry another key. Refused when a sibling has that key.
    Rename { path: Path, key: Arc<str> },
    /// Repeats an item, or under `key` an entry, right after itself, with the comments inside it.
    Duplicate { path: Path, key: Option<Arc<str>> },
}

impl Edit {
    pub fn set(path: &Path, value: impl Into<Value>) -> Self {
        Self::Set { path: path.clone(), value: value.into() }
    }

    pub fn unset(path: &Path) -> Self {
        Self::Unset { path: path.clone() }
    }

    pub fn rename(path: &Path, key: impl Into<Arc<str>>) -> Self {
        Self::Rename { path: path.clone(), key: key.into() }
    }

    pub fn path(&self) -> &Path {
        let (Self::Set { path, .. }
        | Self::Unset { path }
        | Self::Insert { path, .. }
        | Self::Move { path, .. }
        | Self::Rename { path, .. }
        | Self::Duplicate { path, .. }) = self;
        path
    }
}

/// Why an edit was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EditError {
    pub path: Path,
    pub cause: String,
}

impl fmt::Display for EditError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Cannot change {}. {}", self.path.in_words(), self.cause)
    }
}

impl std::error::Error for EditError {}
