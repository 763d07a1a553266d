//! Where bundles and schemas go when they arrive.

use stackform_core::{Catalog, Design, Project};
use stackform_ui::prelude::*;

/// A catalog that is not there.
#[derive(Clone, Debug, PartialEq)]
pub enum Load {
    Pending,
    Failed(String),
}

#[derive(Clone, Copy)]
pub(super) struct Store {
    pub catalog: RwSignal<Catalog>,
    pub project: RwSignal<Project>,
}

impl Store {
    pub fn install(self, catalog: Catalog) {
        self.project.update(|own| *own = own.with_design(&own.design().with_catalog(&catalog)));
        self.catalog.set(catalog);
    }

    /// `None` once the element has been removed.
    pub fn design(self) -> Option<Design> {
        Some(self.project.try_read_untracked()?.design().clone())
    }
}
