//! Which dialog is open, without the code that draws it.

use std::sync::Arc;

use stackform_core::{Companions, Design, Refusal};
use stackform_ui::prelude::*;
use stackform_yaml::Path;

use super::files::Files;
use crate::state::Origin;

/// A design that has been read, and is ready to replace the open one.
#[derive(Clone)]
pub struct Replacement {
    pub(super) design: Design,
    pub(super) companions: Companions,
    pub(super) origin: Origin,
}

#[derive(Clone)]
pub enum Modal {
    New,
    Paste,
    Replace(Box<Replacement>),
    /// `line` is the text of the line at fault.
    Refused {
        what: String,
        refusal: Refusal,
        line: String,
    },
    Import(ArcRwSignal<Files>),
    ImportReport,
    Schemas {
        load: Files,
        then: Files,
    },
    Save,
    Export,
    Add,
    Rename(Path),
    Delete(Path),
    /// Gives a config key a value.
    Setting {
        stack: Arc<str>,
        key: String,
    },
    AddStack,
}

impl Modal {
    /// The dialog with nothing to load yet.
    pub fn schemas() -> Self {
        Self::Schemas { load: Files::new(Vec::new()), then: Files::new(Vec::new()) }
    }
}

/// One dialog is open at a time.
#[derive(Clone, Copy, Default)]
pub struct Modals {
    pub current: RwSignal<Option<Modal>>,
}

impl Modals {
    pub fn open(self, modal: Modal) {
        self.current.set(Some(modal));
    }

    pub fn close(self) {
        self.current.set(None);
    }
}
