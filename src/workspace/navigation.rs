//! Takes the user to a page, a view, a field or a line.

use stackform_core::{
    Design, File,
    export::Target,
    form::{self, stacks::Listed},
};
use stackform_ui::prelude::*;
use stackform_yaml::Path;

use super::{
    focus::Focus,
    layout::{Layout, Pane},
    modals::Modals,
    subjects,
    view::View,
};
use crate::state::{Checks, OpenDocument, Reveal, Selection, State};

/// The selector of the button that opens the list of problems.
pub const PROBLEMS_TOGGLE: &str = ".problems-bar > button";

#[derive(Clone, Copy)]
pub struct Navigation {
    /// A new number draws the form afresh, so that nothing drawn for one design is reused for the next.
    pub form_version: RwSignal<usize>,
    /// False while the subject is the one that the design opened on by itself.
    pub is_subject_chosen: RwSignal<bool>,
    pub(super) layout: Layout,
    pub(super) modals: Modals,
    pub(super) focus: Focus,
    pub(super) selection: Selection,
    design: Signal<Design>,
    document: OpenDocument,
    checks: Checks,
    awaits_subject: RwSignal<bool>,
    last_problem: StoredValue<Option<Path>>,
}

impl Navigation {
    pub(super) fn new(state: &State, layout: Layout, modals: Modals, focus: Focus) -> Self {
        Self {
            form_version: RwSignal::new(0),
            is_subject_chosen: RwSignal::new(false),
            layout,
            modals,
            focus,
            selection: state.selection,
            design: state.document.design,
            document: state.document,
            checks: state.checks,
            awaits_subject: RwSignal::new(false),
            last_problem: StoredValue::new(None),
        }
    }

    /// Resets the screen for a design that has just been opened.
    pub(super) fn begin(self, text: &str) {
        if self.layout.started.get_untracked() == text.is_empty() {
            self.layout.started.set(!text.is_empty());
        }
        self.modals.close();
        self.layout.pane.set(Pane::Form);
        self.layout.leave_view();
        *self.form_version.write() += 1;
        self.awaits_subject.set(true);
    }

    /// For a change in what the form is made of, as opposed to what it holds.
    pub fn redraw_form(self) {
        *self.form_version.write() += 1;
        let active = self
            .focus
            .root
            .get_untracked()
            .and_then(|root| root.query_selector(".form :focus").ok()?);
        if let Some(path) = active.and(self.selection.focused.get_untracked()) {
            self.reveal(&path, true);
        }
    }

    /// Opens a new design on its main resource, which is only known once the catalog is there.
    pub fn choose_subject(self) {
        let is_loading = self.checks.is_form_pending.get();
        if self.awaits_subject.get() && !is_loading {
            self.turn_to(subjects::first_subject(self.design.read_untracked().program()));
            self.is_subject_chosen.set(false);
        }
    }

    /// Shows a subject's page.
    pub fn select(self, subject: Path) {
        self.turn_to(subject);
        self.layout.leave_view();
        self.layout.leave_outline();
    }

    pub fn show(self, view: View) {
        self.modals.close();
        self.selection.focused.set(None);
        if self.layout.view.get_untracked() != Some(view) {
            self.layout.view.set(Some(view));
        }
        self.layout.leave_outline();
    }

    /// The button that was pressed in a view goes with it, so the heading takes the focus.
    pub fn edit_subject(self, subject: Path) {
        self.select(subject);
        self.focus.on_heading();
    }

    /// Shows a field in the form and gives it the focus.
    pub fn go_to(self, path: &Path) {
        self.modals.close();
        self.layout.pane.set(Pane::Form);
        self.layout.leave_view();
        self.reveal(path, true);
    }

    /// Shows it in a stack that has it. What is in a stack's file is in the table of config.
    pub fn go_to_problem(self, problem: &Listed) {
        if !problem.holds_in(self.document.stack.get_untracked().as_deref()) {
            self.document.choose_stack(problem.stacks.first().map(|name| &**name));
        }
        if problem.file == File::Program {
            return self.go_to(&problem.path);
        }
        let config = self.design.read_untracked().program().section_path("config");
        self.layout.pane.set(Pane::Form);
        self.edit_subject(config);
    }

    pub fn reveal(self, path: &Path, take_focus: bool) {
        self.turn_to(form::subject_of(&self.design.read_untracked(), path));
        // A view stays while the caret moves in the YAML, so that it can be watched.
        if self.layout.view.get_untracked().is_none() {
            self.selection.reveal.set(Some(Reveal { path: path.clone(), take_focus }));
        }
    }

    pub fn go_to_line(self, line: usize) {
        self.modals.close();
        self.layout.pane.set(Pane::Code);
        untrack(|| self.layout.code_open()).set(true);
        self.layout.language.set(Target::Yaml);
        self.layout.wanted_line.set(Some(line));
    }

    pub fn turn_to(self, subject: Path) {
        self.awaits_subject.set(false);
        self.is_subject_chosen.set(true);
        if *self.selection.subject.read_untracked() != subject {
            self.selection.focused.set(None);
            self.selection.subject.set(subject);
        }
    }

    pub fn show_problems(self) {
        self.modals.close();
        self.layout.problems_open.set(true);
        let is_empty = self.checks.problems.read_untracked().is_empty();
        self.focus.soon(if is_empty { PROBLEMS_TOGGLE } else { ".problems-list button" });
    }

    /// The first place with a problem after the one that was gone to last.
    pub fn go_to_next_problem(self) {
        let problems = self.checks.problems.get_untracked();
        let last = self.last_problem.get_value();
        let position = problems.iter().rposition(|one| Some(&one.path) == last.as_ref());
        match position.and_then(|position| problems.get(position + 1)).or(problems.first()) {
            Some(next) => {
                self.last_problem.set_value(Some(next.path.clone()));
                self.go_to_problem(next);
            }
            None => self.focus.soon(PROBLEMS_TOGGLE),
        }
    }
}
