//! Where bundles and schemas go when they arrive.

use leptos::prelude::*;
use stackform_core::{Catalog, Design};

/// A catalog that is not there.
#[derive(Clone, Debug, PartialEq)]
pub enum Load {
    Pending,
    Failed(String),
}

#[derive(Clone, Copy)]
pub(super) struct Store {
    pub catalog: RwSignal<Catalog>,
    pub design: RwSignal<Design>,
}

impl Store {
    pub fn install(self, catalog: Catalog) {
        self.design.update(|design| *design = design.with_catalog(&catalog));
        self.catalog.set(catalog);
    }
}
