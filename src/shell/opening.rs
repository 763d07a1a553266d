//! Putting another design in place of the open one.

use std::sync::Arc;

use leptos::prelude::*;
use stackform_core::{Design, Refusal};

use super::{Shell, receiving::base_name};
use crate::{
    dialogs::Modal,
    state::{ImportReport, OpenedFile, Origin},
};

/// A design that has been read, and is ready to replace the open one.
#[derive(Clone)]
pub struct Opening {
    design: Design,
    origin: Origin,
}

impl Shell {
    /// Begins a design that exists nowhere else yet.
    pub fn start(self, text: &str) {
        if let Err(refusal) = self.try_open(text, Origin::default()) {
            self.refuse("The starter", &refusal, text);
        }
    }

    /// The same for the result of an import.
    pub fn start_imported(self, text: &str, import: Option<Arc<ImportReport>>) {
        if let Err(refusal) = self.try_open(text, Origin { import, ..Origin::default() }) {
            self.refuse("The imported design", &refusal, text);
        }
    }

    /// Opens a program that may be deployed already. A refusal leaves everything as it was.
    pub fn open_text(self, text: &str, file: Option<OpenedFile>) -> Result<(), Refusal> {
        let file_name = file.as_ref().map(|opened| base_name(opened.file()).into());
        self.try_open(text, Origin { file_name, baseline: text.into(), file, ..Origin::default() })
    }

    fn try_open(self, text: &str, origin: Origin) -> Result<(), Refusal> {
        let design = Design::open(text, &self.designer.catalogs.loaded.read_untracked())?;
        let opening = Opening { design, origin };
        if !self.designer.host.read_value().keeps_drafts() && untrack(|| self.has_unsaved_work()) {
            self.open_modal(Modal::Replace(opening));
        } else {
            self.finish_opening(opening);
        }
        Ok(())
    }

    pub fn finish_opening(self, Opening { design, origin }: Opening) {
        let text = design.text().to_owned();
        let host = self.designer.host.get_value();
        host.opened();
        // Undo must not bring one draft's text into another.
        if self.started.get_untracked() && !host.keeps_drafts() {
            // A catalog may have arrived while the user was making up their mind.
            let design = design.with_catalog(&self.designer.catalogs.loaded.read_untracked());
            self.designer.replace(design, origin);
        } else {
            self.designer.load(&text, None, origin);
            host.changed();
        }
        self.begin(&text);
        self.note_kept();
        self.focus_heading();
    }

    /// Takes the open design with more in it, as one undo step, and shows one of its resources.
    pub fn extend(self, text: &str, resource: Option<&str>) {
        self.designer.write(text, false);
        self.close_modal();
        let design = self.designer.design.get_untracked();
        if let Some(added) = resource.and_then(|name| design.program().named(name)) {
            self.select(added.path.clone());
        }
        self.focus_heading();
    }

    fn has_unsaved_work(self) -> bool {
        let (origin, kept) = (self.designer.origin.read(), self.kept.read_value());
        // Writing back has replaced the text that was opened, and a download has not.
        let on_disk =
            if self.can_write_back() { origin.last_saved() } else { origin.baseline.clone() };
        self.designer.with_text(|text| !["", &on_disk, &kept].contains(&text))
    }

    pub(super) fn refuse(self, what: &str, refusal: &Refusal, text: &str) {
        let line = text.lines().nth(refusal.line.saturating_sub(1)).unwrap_or_default();
        let (what, refusal) = (what.to_owned(), refusal.clone());
        self.open_modal(Modal::Refused { what, refusal, line: line.chars().take(200).collect() });
    }
}
