//! What the open design is compared with.

use leptos::prelude::*;
use stackform_core::{Catalog, Design};

use super::origin::Origin;

/// A design that the user has chosen to review the changes against.
pub struct Compared {
    pub name: String,
    pub design: Design,
}

#[derive(Clone, Copy)]
pub struct Baseline {
    pub origin: RwSignal<Origin>,
    /// As opened. It has no resources when the design began here, from a starter.
    pub design: Signal<Design>,
    /// Takes the place of `design` in the review of changes.
    pub compared: RwSignal<Option<Compared>>,
}

impl Baseline {
    /// `blank` stands in for an opened text that does not parse.
    pub(super) fn new(catalog: RwSignal<Catalog>, blank: Design) -> Self {
        let origin = RwSignal::new(Origin::default());
        let design = Memo::new(move |_| {
            let opened = Design::open(&origin.read().baseline, &catalog.read());
            opened.unwrap_or_else(|_| blank.clone())
        });
        Self { origin, design: design.into(), compared: RwSignal::new(None) }
    }
}
