//! Where bundles and schemas go when they arrive.

use stackform_core::{Catalog, Design, Stack};
use stackform_ui::prelude::*;

use crate::state::document::{Broken, OpenDocument};

/// A catalog that is not there.
#[derive(Clone, Debug, PartialEq)]
pub enum Load {
    Pending,
    Failed(String),
}

#[derive(Clone, Copy)]
pub(super) struct Store {
    pub catalog: RwSignal<Catalog>,
    pub document: OpenDocument,
}

impl Store {
    pub fn install(self, catalog: Catalog) {
        self.document
            .parsed
            .update(|own| *own = own.with_design(&own.design().with_catalog(&catalog)));
        self.catalog.set(catalog);
    }

    /// Reads again what did not parse. Without a checker to mask it, a refusal gives no cause.
    pub fn explain_refusals(self) {
        let (project, catalog) =
            (self.document.parsed.get_untracked(), self.catalog.get_untracked());
        for stack in project.stacks().filter(|it| it.document().is_err() && !it.text().is_empty()) {
            let stack = Stack::read(stack.name(), stack.text(), &catalog);
            self.document.parsed.update(|own| *own = own.with_stack(stack));
        }
        if let Some(Broken { text, .. }) = self.document.broken.get_untracked()
            && let Err(refusal) = project.design().with_text(&text)
        {
            self.document.broken.set(Some(Broken { text, refusal }));
        }
    }

    /// `None` once the element has been removed.
    pub fn design(self) -> Option<Design> {
        Some(self.document.parsed.try_read_untracked()?.design().clone())
    }
}
