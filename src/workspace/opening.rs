//! Putting another design in place of the open one.

use std::sync::Arc;

use stackform_core::{Catalog, Companions, Design, Refusal, folder::Layout};
use stackform_ui::prelude::*;

use super::{
    files::base_name,
    modals::{Modal, Replacement},
    navigation::Navigation,
    saving::Saving,
    secret_notices::SecretNotice,
};
use crate::{
    host::HostHandle,
    state::{ImportReport, Loading, OpenedFile, Origin, Version},
};

#[derive(Clone, Copy)]
pub struct Opening {
    pub(super) loading: Loading,
    pub(super) catalog: RwSignal<Catalog>,
    pub(super) host: HostHandle,
    pub(super) navigation: Navigation,
    pub(super) saving: Saving,
    pub(super) secret_notice: RwSignal<Option<SecretNotice>>,
}

impl Opening {
    /// Resets the screen for a design that has just been loaded.
    pub fn begin(self, text: &str) {
        self.saving.kept.set_value(Version::default());
        self.secret_notice.set(None);
        self.navigation.begin(text);
    }

    /// Begins a design that exists nowhere else yet.
    pub fn start(self, text: &str, companions: Companions) {
        if let Err(refusal) = self.try_open(text, companions, Origin::default()) {
            self.refuse("The starter", &refusal, text);
        }
    }

    /// The same for the result of an import.
    pub fn start_imported(self, text: &str, import: Option<Arc<ImportReport>>) {
        let origin = Origin { import, ..Origin::default() };
        if let Err(refusal) = self.try_open(text, Companions::default(), origin) {
            self.refuse("The imported design", &refusal, text);
        }
    }

    /// Opens a program that may be deployed already. A refusal leaves everything as it was.
    pub fn open_text(self, text: &str, file: Option<OpenedFile>) -> Result<(), Refusal> {
        let opened = Version { text: text.into(), companions: Companions::default() };
        self.open_files(opened, Vec::from_iter(file), None)
    }

    /// The same for all of a project. The program's file is the first.
    pub(super) fn open_files(
        self,
        opened: Version,
        files: Vec<OpenedFile>,
        layout: Option<Layout>,
    ) -> Result<(), Refusal> {
        let file_name = files.first().map(|opened| base_name(opened.file()).into());
        let Version { text, companions } = opened.clone();
        self.try_open(
            &text,
            companions,
            Origin { file_name, opened, layout, files, ..Origin::default() },
        )
    }

    fn try_open(self, text: &str, companions: Companions, origin: Origin) -> Result<(), Refusal> {
        let design = Design::open(text, &self.catalog.read_untracked())?;
        let replacement = Replacement { design, companions, origin };
        if !self.host.read_value().keeps_drafts() && untrack(|| self.saving.has_unsaved_work()) {
            self.navigation.modals.open(Modal::Replace(Box::new(replacement)));
        } else {
            self.finish(replacement);
        }
        Ok(())
    }

    pub fn finish(self, Replacement { design, companions, origin }: Replacement) {
        let text = design.text().to_owned();
        let host = self.host.get_value();
        host.opened();
        // Undo must not bring one draft's text into another.
        if self.navigation.layout.started.get_untracked() && !host.keeps_drafts() {
            // A catalog may have arrived while the user was making up their mind.
            let design = design.with_catalog(&self.catalog.read_untracked());
            self.loading.replace(design, &companions, origin);
        } else {
            self.loading.load(&Version { text: text.as_str().into(), companions }, None, origin);
            host.changed();
        }
        self.begin(&text);
        self.saving.note_kept();
        self.navigation.focus.on_heading();
    }

    pub(super) fn refuse(self, what: &str, refusal: &Refusal, text: &str) {
        let line = text.lines().nth(refusal.line.saturating_sub(1)).unwrap_or_default();
        let (what, refusal) = (what.to_owned(), refusal.clone());
        self.navigation.modals.open(Modal::Refused {
            what,
            refusal,
            line: line.chars().take(200).collect(),
        });
    }
}
