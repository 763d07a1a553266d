//! Undo and Redo, and showing what they changed.

use leptos::prelude::*;
use stackform_core::form::{self, Unfinished};
use stackform_yaml::Path;

use super::{Shell, breadcrumb};
use crate::state::Designer;

impl Shell {
    pub fn undo(self) {
        self.travel(Designer::undo, "Undid");
    }

    pub fn redo(self) {
        self.travel(Designer::redo, "Redid");
    }

    fn travel(self, step: fn(Designer) -> bool, verb: &str) {
        let designer = self.designer;
        let (old, old_boxes) =
            (designer.design.get_untracked(), designer.unfinished.get_untracked());
        let origin = designer.origin.get_untracked();
        // The editor moves its own caret to the change, and another design is plain to see.
        if !step(designer)
            || self.has_focus(".cm-editor")
            || *designer.origin.read_untracked() != origin
        {
            return;
        }
        let (new, subject) = (designer.design.get_untracked(), designer.subject.get_untracked());
        let changed = form::changed_place(&old, &new, &subject)
            .or_else(|| changed_box(&old_boxes, &designer.unfinished.read_untracked()));
        let Some(path) = changed else {
            return designer.announce(format!("{verb} a change to the comments or the layout."));
        };
        let is_gone = new.program().owner(&path).path != old.program().owner(&path).path
            && new.program().root().at(&path).is_none();
        let place = breadcrumb(if is_gone { &old } else { &new }, &path);
        designer.announce(format!("{verb} the change to {place}."));
        let is_inside =
            designer.focused.read_untracked().as_ref().is_some_and(|own| own.starts_with(&path));
        let is_shown = is_inside && self.has_focus(".form");
        if path.len() == 2 && !is_gone {
            self.turn_to(form::subject_of(&new, &path));
        } else if !is_gone && !is_shown && self.view.read_untracked().is_none() {
            self.reveal(&path, self.has_focus(".form"));
        }
    }

    fn has_focus(self, selector: &str) -> bool {
        let focused = format!("{selector}:focus-within");
        let root = self.root.get_untracked();
        root.is_some_and(|root| matches!(root.query_selector(&focused), Ok(Some(_))))
    }
}

fn changed_box(old: &[Unfinished], new: &[Unfinished]) -> Option<Path> {
    let changed = old.iter().chain(new).find(|one| old.contains(one) != new.contains(one))?;
    Some(changed.id.path.clone())
}
