//! Everything around the form, and the state of the screen as opposed to that of the design.

mod commands;
mod copy_button;
mod frame;
mod heading;
mod opening;
mod outline;
mod policy;
mod problems;
mod receiving;
mod saving;
mod search;
mod secret_notice;
mod shortcuts;
mod starters;
mod subjects;
mod tone;
mod toolbar;
mod uncovered;
mod undoing;

use std::sync::Arc;

use leptos::{html, prelude::*, task::spawn_local};
use stackform_core::{export::Target, form};
use stackform_yaml::Path;

pub use self::{
    copy_button::CopyButton,
    frame::Frame,
    opening::Opening,
    problems::DISCARD,
    receiving::{Files, is_of_folder, read as read_file},
    starters::Starters,
    subjects::{breadcrumb, glyph_of},
    tone::Tone,
};
use crate::{
    dialogs::Modal,
    host,
    state::{Designer, Load, Reveal, Status},
    ui::focus_first,
    views::View,
};

/// The pane in front, where the element is too narrow to show them all.
#[derive(Clone, Copy, PartialEq)]
pub enum Pane {
    Outline,
    Form,
    Code,
}

#[derive(Clone, Copy)]
pub struct Shell {
    pub designer: Designer,
    /// False while the starters fill the screen.
    pub started: RwSignal<bool>,
    pub modal: RwSignal<Option<Modal>>,
    pub pane: RwSignal<Pane>,
    /// Shown in place of the form.
    pub view: RwSignal<Option<View>>,
    /// Whether the code pane is beside the form, where there is room for both.
    pub code_open: RwSignal<bool>,
    pub code_tab: RwSignal<Target>,
    /// A line for the editor to put its caret on. The editor sets it back to `None`.
    pub wanted_line: RwSignal<Option<usize>>,
    pub problems_open: RwSignal<bool>,
    last_problem: StoredValue<Option<Path>>,
    secret_notice: RwSignal<Option<secret_notice::SecretNotice>>,
    /// What the host got wrong, where that leaves the design judged by other rules than it meant.
    pub host_fault: RwSignal<Option<String>>,
    /// Text that the user can get again: as opened, or as last downloaded.
    kept: StoredValue<Arc<str>>,
    /// Counts the designs opened, so that nothing drawn for one is reused for the next.
    openings: RwSignal<usize>,
    awaits_subject: RwSignal<bool>,
    root: NodeRef<html::Div>,
    picker: NodeRef<html::Input>,
}

impl Shell {
    pub fn new(designer: Designer) -> Self {
        Self {
            designer,
            openings: RwSignal::new(0),
            awaits_subject: RwSignal::new(false),
            started: RwSignal::new(false),
            modal: RwSignal::new(None),
            pane: RwSignal::new(Pane::Form),
            view: RwSignal::new(None),
            code_open: RwSignal::new(true),
            code_tab: RwSignal::new(Target::Yaml),
            wanted_line: RwSignal::new(None),
            problems_open: RwSignal::new(false),
            last_problem: StoredValue::new(None),
            secret_notice: RwSignal::new(None),
            host_fault: RwSignal::new(None),
            kept: StoredValue::new("".into()),
            root: NodeRef::new(),
            picker: NodeRef::new(),
        }
    }

    /// Resets the screen for a design that has just been opened.
    pub fn begin(self, text: &str) {
        if self.started.get_untracked() == text.is_empty() {
            self.started.set(!text.is_empty());
        }
        self.kept.set_value("".into());
        self.secret_notice.set(None);
        self.modal.set(None);
        self.pane.set(Pane::Form);
        self.leave_view();
        *self.openings.write() += 1;
        self.awaits_subject.set(true);
    }

    /// For a change in what the form is made of, as opposed to what it holds.
    pub fn redraw_form(self) {
        *self.openings.write() += 1;
        let active =
            self.root.get_untracked().and_then(|root| root.query_selector(".form :focus").ok()?);
        if let Some(path) = active.and(self.designer.focused.get_untracked()) {
            self.reveal(&path, true);
        }
    }

    /// Opens a new design on its main resource, which is only known once the catalog is there.
    fn choose_subject(self) {
        let is_loading = *self.designer.status.read() == Status::Catalog(Load::Pending);
        if self.awaits_subject.get() && !is_loading {
            self.turn_to(subjects::first_subject(self.designer.design.read_untracked().program()));
        }
    }

    pub fn project_name(self) -> String {
        if !self.started.get() {
            return String::new();
        }
        let design = self.designer.design.read();
        design.program().name().filter(|name| !name.is_empty()).unwrap_or("untitled").to_owned()
    }

    pub fn open_modal(self, modal: Modal) {
        self.modal.set(Some(modal));
    }

    pub fn close_modal(self) {
        self.modal.set(None);
    }

    /// Shows a subject's page.
    pub fn select(self, subject: Path) {
        self.turn_to(subject);
        self.leave_view();
        self.leave_outline();
    }

    pub fn show(self, view: View) {
        self.modal.set(None);
        self.designer.focused.set(None);
        if self.view.get_untracked() != Some(view) {
            self.view.set(Some(view));
        }
        self.leave_outline();
    }

    /// The button that was pressed in a view goes with it, so the heading takes the focus.
    pub fn edit_subject(self, subject: Path) {
        self.select(subject);
        self.focus_heading();
    }

    fn leave_view(self) {
        if self.view.get_untracked().is_some() {
            self.view.set(None);
        }
    }

    fn leave_outline(self) {
        self.pane.update(|pane| {
            if *pane == Pane::Outline {
                *pane = Pane::Form;
            }
        });
    }

    /// Shows a field in the form and gives it the focus.
    pub fn go_to(self, path: &Path) {
        self.modal.set(None);
        self.pane.set(Pane::Form);
        self.leave_view();
        self.reveal(path, true);
    }

    pub fn reveal(self, path: &Path, take_focus: bool) {
        self.turn_to(form::subject_of(&self.designer.design.read_untracked(), path));
        // A view stays while the caret moves in the YAML, so that it can be watched.
        if self.view.get_untracked().is_none() {
            self.designer.reveal.set(Some(Reveal { path: path.clone(), take_focus }));
        }
    }

    pub fn go_to_line(self, line: usize) {
        self.modal.set(None);
        self.pane.set(Pane::Code);
        self.code_open.set(true);
        self.code_tab.set(Target::Yaml);
        self.wanted_line.set(Some(line));
    }

    pub fn turn_to(self, subject: Path) {
        self.awaits_subject.set(false);
        if *self.designer.subject.read_untracked() != subject {
            self.designer.focused.set(None);
            self.designer.subject.set(subject);
        }
    }

    /// Moves the focus once the screen has caught up with the change just made.
    pub fn focus_soon(self, selector: &'static str) {
        let Some(root) = self.root.get_untracked() else { return };
        spawn_local(async move {
            host::pause(0).await;
            if !focus_first(&root, selector) {
                _ = root.focus();
            }
        });
    }

    pub fn focus_heading(self) {
        self.focus_soon(".heading h2");
    }
}
