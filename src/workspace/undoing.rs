//! Undo and Redo, and showing what they changed.

use stackform_core::form::{self, Unfinished};
use stackform_ui::prelude::*;
use stackform_yaml::Path;

use super::{commands::Commands, subjects::breadcrumb};
use crate::state::Editing;

impl Commands {
    pub fn undo(self) {
        self.travel(Editing::undo, "Undid");
    }

    pub fn redo(self) {
        self.travel(Editing::redo, "Redid");
    }

    fn travel(self, step: fn(Editing) -> bool, verb: &str) {
        let (old, old_boxes) =
            (self.document.design.get_untracked(), self.document.unfinished.get_untracked());
        let origin = self.origin.get_untracked();
        let companions = self.document.project.read_untracked().companions();
        // The editor moves its own caret to the change, and another design is plain to see.
        if !step(self.editing)
            || self.navigation.focus.is_within(".cm-editor")
            || *self.origin.read_untracked() != origin
        {
            return;
        }
        let (new, subject) = (
            self.document.design.get_untracked(),
            self.navigation.selection.subject.get_untracked(),
        );
        let changed = form::changed_place(&old, &new, &subject)
            .or_else(|| changed_box(&old_boxes, &self.document.unfinished.read_untracked()));
        let Some(path) = changed else {
            let is_same = self.document.project.read_untracked().companions() == companions;
            let what = if is_same { "the comments or the layout" } else { "the stacks' config" };
            return self.announcer.announce(format!("{verb} a change to {what}."));
        };
        let is_gone = new.program().owner(&path).path != old.program().owner(&path).path
            && new.program().root().at(&path).is_none();
        let place = breadcrumb(if is_gone { &old } else { &new }, &path);
        self.announcer.announce(format!("{verb} the change to {place}."));
        let is_inside = self
            .navigation
            .selection
            .focused
            .read_untracked()
            .as_ref()
            .is_some_and(|own| own.starts_with(&path));
        let is_shown = is_inside && self.navigation.focus.is_within(".form");
        if path.len() == 2 && !is_gone {
            self.navigation.turn_to(form::subject_of(&new, &path));
        } else if !is_gone && !is_shown && self.navigation.layout.view.read_untracked().is_none() {
            self.navigation.reveal(&path, self.navigation.focus.is_within(".form"));
        }
    }
}

fn changed_box(old: &[Unfinished], new: &[Unfinished]) -> Option<Path> {
    let changed = old.iter().chain(new).find(|one| old.contains(one) != new.contains(one))?;
    Some(changed.id.path.clone())
}
