//! Puts a whole text in place of the open one.

use std::sync::Arc;

use stackform_core::{Companions, Design, Stack, actions};
use stackform_ui::{prelude::*, task::spawn_local};

use super::{
    additions::Additions, baseline::Baseline, document::Version, editing::Editing,
    history::History, origin::Origin, selection::Selection,
};
use crate::host;

#[derive(Clone, Copy)]
pub struct Loading {
    pub(super) editing: Editing,
    pub(super) baseline: Baseline,
    pub(super) selection: Selection,
    pub(super) additions: Additions,
}

impl Loading {
    /// Puts another design in place of this one, as an undo step.
    pub fn replace(self, design: Design, companions: &Companions, origin: Origin) {
        self.editing.record(design.text(), &[], None);
        self.editing.set_companions(companions);
        self.editing.show_design(design);
        self.begin(origin);
    }

    /// Takes the host's text. That is not the user's change, so it fires no event.
    /// `last_good` is what the form shows if the text does not parse.
    pub fn load(self, version: &Version, last_good: Option<&str>, origin: Origin) {
        let text = &*version.text;
        self.editing.history.set(History::default());
        // Text that is refused must not appear beside the form of an unrelated design.
        self.editing.show_text(Design::BLANK);
        self.editing.set_companions(&version.companions);
        self.editing.show_text(text);
        let line = self
            .editing
            .document
            .broken
            .read_untracked()
            .as_ref()
            .map(|broken| broken.refusal.line);
        if let Some(line) = line {
            let parsed = self.editing.document.base();
            let mut stand_ins = last_good.into_iter().chain([&*origin.opened.text]);
            let earlier = stand_ins.find_map(|text| parsed.with_text(text).ok());
            if let Some(design) = earlier.or_else(|| above_error(&parsed, text, line)) {
                self.editing.show_design(design);
                self.editing.show_text(text);
            }
        }
        self.begin(origin);
    }

    /// Takes the host's text as a version of this design, if it parses and has the same name.
    pub fn amend(self, text: &str) -> bool {
        let present = self.editing.document.base();
        let is_same = |design: &Design| design.program().name() == present.program().name();
        let Some(design) = present.with_text(text).ok().filter(is_same) else { return false };
        self.editing.history.set(History::default());
        self.editing.show_design(design);
        let opened = untrack(|| self.editing.document.version());
        self.baseline.origin.set(Origin { opened, ..Origin::default() });
        true
    }

    /// Takes the host's stacks in place of the open ones. The screen stays where it is.
    pub fn set_stacks(self, stacks: Vec<Arc<Stack>>) {
        let present = self.editing.document.parsed.read_untracked().companions();
        self.editing.history.set(History::default());
        self.editing.set_companions(&Companions { stacks: stacks.clone(), ..present });
        self.baseline.origin.write().opened.companions.stacks = stacks;
    }

    /// Forgets what belonged to the last design.
    fn begin(self, origin: Origin) {
        let form_is_stale = self.editing.form_is_stale;
        form_is_stale.set_value(true);
        spawn_local(async move {
            host::pause(0).await;
            form_is_stale.set_value(false);
        });
        self.baseline.origin.set(origin);
        self.baseline.compared.set(None);
        self.editing.document.choose_stack(None);
        self.editing.document.unfinished.set(Vec::new());
        self.additions.reset();
        self.selection.reset();
    }
}

/// The design of the lines above a syntax error, without a declaration that the error cuts short.
fn above_error(blank: &Design, text: &str, error_line: usize) -> Option<Design> {
    let mut lines = text.split_inclusive('\n');
    let start: String = lines.by_ref().take(error_line.saturating_sub(1)).collect();
    let design = blank.with_text(&start).ok()?;
    let Some(last) = design.program().declarations().last() else { return Some(design) };
    let key = design.document().key_span(&last.path)?;
    let indentation = lines.next()?.chars().take_while(|c| c.is_whitespace()).count();
    if indentation < design.document().position(key.start).column {
        return Some(design);
    }
    design.apply(&actions::delete(design.program(), last)).ok()
}
