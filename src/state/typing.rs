//! What is typed in boxes. A stay in one box is a run, and one undo step. Text that is no value
//! takes its run back, and is kept beside the design as an error.

use stackform_core::form::{self, BoxId, Unfinished};
use stackform_ui::prelude::*;
use stackform_yaml::{Edit, Path, Value};

use super::{editing::Editing, history::Typing};

impl Editing {
    /// Like `edit`, but joins the previous step when that was typing in the same field.
    pub fn type_in(self, field: &Path, edits: &[Edit]) -> Result<(), String> {
        let (present, typing) = (self.document.parsed.get_untracked(), run_in(field));
        let is_rewrite = matches!(edits, [Edit::Set { path, .. }] if path == field)
            && present.design().document().root().at(field).is_some();
        // Quotes that a half-typed value needed would otherwise stay.
        if is_rewrite {
            self.revise(field, edits, typing)
        } else {
            self.apply(&present, edits, typing)
        }
    }

    /// Like `type_in`, for a YAML box whose text reads as `value`.
    pub fn type_yaml(self, field: &Path, text: &str, value: Value) -> Result<(), String> {
        let edits = [Edit::set(field, value.clone())];
        self.revise_with(field, |start| {
            self.change(start, &edits, run_in(field), &|design| {
                form::with_yaml(design, field, text, value.clone())
            })
        })
    }

    pub fn is_typing_in(self, field: &Path) -> bool {
        self.history.read_untracked().start_of(&Typing::Field(field.clone())).is_some()
    }

    /// The user has left a box, so the next key there begins another step.
    pub fn end_typing(self) {
        if let Some(mut history) = self.history.try_write_untracked() {
            history.end_typing();
        }
    }

    /// Puts the design back as it was before this run: the `2` of `2O` was never meant.
    pub fn take_back(self, field: &Path) {
        let typing = Typing::Field(field.clone());
        let Some(start) = self.history.read_untracked().start_of(&typing).cloned() else { return };
        let present = self.document.parsed.get_untracked();
        let base = present.design();
        let is_there = base.text() == &*start.text;
        let design = if is_there { Ok(base.clone()) } else { base.with_text(&start.text) };
        if let Ok(design) = design {
            self.commit(present.with(&design, &start.companions), start.unfinished, Some(typing));
        }
    }

    /// Keeps text that is no value, and why. `field` names the run that led to it.
    pub fn refuse(self, field: &Path, id: BoxId, text: String, cause: String) {
        if self.form_is_stale.get_value() || self.document.locked.get_untracked() {
            return;
        }
        self.take_back(field);
        let project = self.document.parsed.get_untracked();
        let mut unfinished = self.unfinished_but(&id);
        unfinished.push(Unfinished::new(project.design(), id, text, cause));
        self.commit(project, unfinished, run_in(field));
    }

    /// The box no longer holds refused text. `field` names the run that mended it.
    pub fn accept(self, field: &Path, id: &BoxId) {
        self.commit(self.document.parsed.get_untracked(), self.unfinished_but(id), run_in(field));
    }

    /// Gives a box the design's value again, as an undo step.
    pub fn discard(self, id: &BoxId) {
        if !self.document.locked.get_untracked() {
            self.commit(self.document.parsed.get_untracked(), self.unfinished_but(id), None);
        }
    }

    fn unfinished_but(self, id: &BoxId) -> Vec<Unfinished> {
        self.document
            .unfinished
            .read_untracked()
            .iter()
            .filter(|one| one.id != *id)
            .cloned()
            .collect()
    }
}

fn run_in(field: &Path) -> Option<Typing> {
    Some(Typing::Field(field.clone()))
}
