//! The other places where one setting can be written.

use stackform_model::program::Field;

use super::{Equivalents, replaced};

/// Another place that a policy's entry binds.
pub struct EquivalentPath {
    pub path: String,
    /// It may be left out, and a policy's values are not written into it.
    pub is_optional: bool,
    /// A policy may limit it differently, with an entry of its own.
    pub is_separate: bool,
    /// It is the usual spelling of a rare one, which a policy may hide or forbid in its favour.
    pub is_usual: bool,
    /// The type has no such property, so only stand-ins are found there.
    pub is_virtual: bool,
    pub guard: Option<Guard>,
}

/// Says where an equivalent path is in force.
#[derive(Clone, Copy, Debug)]
pub struct Guard {
    /// How many steps of that path lead to the field that is tested.
    pub depth: usize,
    pub holds: fn(&Field) -> bool,
}

impl EquivalentPath {
    pub fn at(path: impl Into<String>) -> Self {
        let path = path.into();
        Self {
            path,
            is_optional: false,
            is_separate: false,
            is_usual: false,
            is_virtual: false,
            guard: None,
        }
    }

    pub fn optional(self) -> Self {
        Self { is_optional: true, ..self }
    }

    pub fn separate(self) -> Self {
        Self { is_separate: true, ..self }
    }

    pub fn usual(self) -> Self {
        Self { is_usual: true, ..self }
    }

    pub fn only_if(self, depth: usize, holds: fn(&Field) -> bool) -> Self {
        Self { guard: Some(Guard { depth, holds }), ..self }
    }
}

/// The other names of the setting at a path.
pub fn aliases(equivalents: &dyn Equivalents, path: &str) -> Vec<EquivalentPath> {
    let mut equivalent_paths = Vec::new();
    for (usual, rare) in equivalents.aliases() {
        equivalent_paths
            .extend(replaced(path, usual, rare).map(|path| EquivalentPath::at(path).optional()));
        equivalent_paths.extend(
            replaced(path, rare, usual).map(|path| EquivalentPath::at(path).optional().usual()),
        );
    }
    equivalent_paths
}
