//! The open document: its text, the design that it reads as, and what was typed but is not in it.

use std::sync::Arc;

use leptos::prelude::*;
use stackform_core::{
    Design, Refusal,
    form::{BoxId, Unfinished},
};

/// Text that does not parse, kept while the user mends it.
#[derive(Clone)]
pub(super) struct Broken {
    pub text: Arc<str>,
    pub refusal: Refusal,
}

/// For reading. Changes go through `Editing`.
#[derive(Clone, Copy)]
pub struct OpenDocument {
    /// The last text that parsed.
    pub design: Signal<Design>,
    /// The boxes whose text is no value, and so is not in the design.
    pub unfinished: RwSignal<Vec<Unfinished>>,
    pub readonly: RwSignal<bool>,
    /// The element is read-only, or the text does not parse.
    pub locked: Signal<bool>,
    pub(super) parsed: RwSignal<Design>,
    pub(super) broken: RwSignal<Option<Broken>>,
}

impl OpenDocument {
    pub(super) fn new(design: Design) -> Self {
        let parsed = RwSignal::new(design);
        let broken = RwSignal::new(None::<Broken>);
        let readonly = RwSignal::new(false);
        let locked = Memo::new(move |_| readonly.get() || broken.read().is_some());
        Self {
            design: parsed.into(),
            unfinished: RwSignal::new(Vec::new()),
            readonly,
            locked: locked.into(),
            parsed,
            broken,
        }
    }

    /// Reads the text, which may not parse.
    pub fn with_text<T>(self, read: impl FnOnce(&str) -> T) -> T {
        match &*self.broken.read() {
            Some(broken) => read(&broken.text),
            None => read(self.parsed.read().text()),
        }
    }

    pub fn project_name(self) -> String {
        let design = self.design.read();
        design.program().name().filter(|name| !name.is_empty()).unwrap_or("untitled").to_owned()
    }

    pub fn unfinished_text(self, id: &BoxId) -> Option<String> {
        self.unfinished.read().iter().find(|one| one.id == *id).map(|one| one.text.clone())
    }

    /// Leaves out those whose places have gone, or have been given another value.
    pub(super) fn set_unfinished(self, mut unfinished: Vec<Unfinished>) {
        unfinished.retain(|one| one.holds_in(&self.parsed.read_untracked()));
        if *self.unfinished.read_untracked() != unfinished {
            self.unfinished.set(unfinished);
        }
    }
}
