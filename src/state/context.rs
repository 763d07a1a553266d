//! Makes the handles, and hands each out by context.

use stackform_core::{Catalog, Design, Refusal};
use stackform_ui::prelude::*;

use super::{
    additions::Additions, announcer::Announcer, baseline::Baseline, catalogs::Catalogs,
    checks::Checks, document::OpenDocument, editing::Editing, loading::Loading,
    selection::Selection, settings::Settings,
};
use crate::host::HostHandle;

/// Every handle, for the code that puts the app together. A component takes those that it needs
/// from the `use_` functions. They share one context, since each type of context adds code.
#[derive(Clone, Copy)]
pub struct State {
    pub host: HostHandle,
    pub settings: Settings,
    pub announcer: Announcer,
    pub document: OpenDocument,
    pub catalogs: Catalogs,
    pub checks: Checks,
    pub baseline: Baseline,
    pub selection: Selection,
    pub additions: Additions,
    pub editing: Editing,
    pub loading: Loading,
}

impl State {
    /// Starts with no text.
    pub fn provide(host: HostHandle) -> Result<Self, Refusal> {
        let blank = Design::open(Design::BLANK, &Catalog::without_code())?;
        let document = OpenDocument::new(&blank);
        let catalogs = Catalogs::new(host, document);
        let baseline = Baseline::new(catalogs.loaded, document.stack, blank);
        let selection = Selection::default();
        let additions = Additions::new(document.design);
        let editing = Editing::new(document, selection.subject, baseline.origin, catalogs, host);
        let state = Self {
            host,
            settings: Settings::default(),
            announcer: Announcer::default(),
            document,
            catalogs,
            checks: Checks::new(document, catalogs),
            baseline,
            selection,
            additions,
            editing,
            loading: Loading { editing, baseline, selection, additions },
        };
        editing.show_text("");
        provide_context(state);
        Ok(state)
    }
}

#[inline(never)]
fn state() -> State {
    expect_context()
}

pub fn use_host() -> HostHandle {
    state().host
}

pub fn use_settings() -> Settings {
    state().settings
}

pub fn use_announcer() -> Announcer {
    state().announcer
}

pub fn use_document() -> OpenDocument {
    state().document
}

pub fn use_catalogs() -> Catalogs {
    state().catalogs
}

pub fn use_checks() -> Checks {
    state().checks
}

pub fn use_baseline() -> Baseline {
    state().baseline
}

pub fn use_selection() -> Selection {
    state().selection
}

pub fn use_additions() -> Additions {
    state().additions
}

pub fn use_editing() -> Editing {
    state().editing
}
