//! What the open design is compared with.

use std::sync::Arc;

use stackform_core::{Catalog, Design, Project};
use stackform_ui::prelude::*;

use super::origin::Origin;

/// What the user has chosen to review the changes against.
pub enum Compared {
    Earlier {
        name: String,
        project: Project,
    },
    /// Another stack of the open project.
    Stack(Arc<str>),
}

#[derive(Clone, Copy)]
pub struct Baseline {
    pub origin: RwSignal<Origin>,
    /// As opened. It has no resources when the design began here, from a starter.
    pub project: Signal<Project>,
    /// That in the chosen stack.
    pub design: Signal<Design>,
    /// Takes the place of `design` in the review of changes.
    pub compared: RwSignal<Option<Compared>>,
}

impl Baseline {
    /// `blank` stands in for an opened text that does not parse.
    pub(super) fn new(
        catalog: RwSignal<Catalog>,
        stack: Memo<Option<Arc<str>>>,
        blank: Design,
    ) -> Self {
        let origin = RwSignal::new(Origin::default());
        let read = move |_: Option<&Project>| {
            let opened = &origin.read().opened;
            let design = Design::open(&opened.text, &catalog.read()).unwrap_or(blank.clone());
            Project::new(&design, []).with(&design, &opened.companions)
        };
        let project = Memo::new_with_compare(read, |_, _| true);
        let design = Memo::new(move |_| project.read().design_in(stack.get().as_deref()).clone());
        let compared = RwSignal::new(None);
        Self { origin, project: project.into(), design: design.into(), compared }
    }
}
