//! Which parts of the screen are shown.

use stackform_core::export::Target;
use stackform_ui::prelude::*;

use super::view::View;

/// The pane in front, where the element is too narrow to show them all.
#[derive(Clone, Copy, PartialEq)]
pub enum Pane {
    Outline,
    Form,
    Code,
}

impl Pane {
    pub fn name(self) -> &'static str {
        match self {
            Self::Outline => "outline",
            Self::Form => "form",
            Self::Code => "code",
        }
    }
}

#[derive(Clone, Copy)]
pub struct Layout {
    /// False while the starters fill the screen.
    pub started: RwSignal<bool>,
    pub pane: RwSignal<Pane>,
    /// Shown in place of the form.
    pub view: RwSignal<Option<View>>,
    /// Whether the code pane is beside the form, where there is room for both.
    code_beside_form: RwSignal<bool>,
    /// The same for a view, which has the whole width until the user asks for the code.
    code_beside_view: RwSignal<bool>,
    pub language: RwSignal<Target>,
    /// A line for the editor to put its caret on. The editor sets it back to `None`.
    pub wanted_line: RwSignal<Option<usize>>,
    pub problems_open: RwSignal<bool>,
}

impl Layout {
    pub(super) fn new() -> Self {
        Self {
            started: RwSignal::new(false),
            pane: RwSignal::new(Pane::Form),
            view: RwSignal::new(None),
            code_beside_form: RwSignal::new(true),
            code_beside_view: RwSignal::new(false),
            language: RwSignal::new(Target::Yaml),
            wanted_line: RwSignal::new(None),
            problems_open: RwSignal::new(false),
        }
    }

    /// Whether the code pane is open beside what is shown now.
    pub fn code_open(self) -> RwSignal<bool> {
        if self.view.get().is_some() { self.code_beside_view } else { self.code_beside_form }
    }

    pub(super) fn leave_view(self) {
        if self.view.get_untracked().is_some() {
            self.view.set(None);
        }
    }

    pub(super) fn leave_outline(self) {
        self.pane.update(|pane| {
            if *pane == Pane::Outline {
                *pane = Pane::Form;
            }
        });
    }
}
