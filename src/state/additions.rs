//! Things that were just added. Their missing values are "to fill in", and become errors only once
//! the user has been in the field and left it.

use stackform_core::{Design, Diagnostic, Severity, form::UNFINISHED};
use stackform_ui::prelude::*;
use stackform_yaml::Path;

#[derive(Clone, Copy)]
pub struct Additions {
    pub added: RwSignal<Vec<Path>>,
    /// The fields under those that the user has been in and left.
    pub visited: RwSignal<Vec<Path>>,
    design: Signal<Design>,
}

impl Additions {
    pub(super) fn new(design: Signal<Design>) -> Self {
        Self { added: RwSignal::default(), visited: RwSignal::default(), design }
    }

    pub fn is_to_fill_in(self, diagnostic: &Diagnostic) -> bool {
        diagnostic.severity == Severity::Error
            && diagnostic.code != UNFINISHED
            && self.added.read().iter().any(|added| diagnostic.path.starts_with(added))
            && !self.visited.read().contains(&diagnostic.path)
            && self.design.read().document().root().at(&diagnostic.path).is_none()
    }

    /// The focus also leaves a field when the element is removed.
    pub fn note_visit(self, field: Path) {
        let Some(all) = self.added.try_read_untracked() else { return };
        let is_new = all.iter().any(|added| field.starts_with(added));
        drop(all);
        if is_new && !self.visited.read_untracked().contains(&field) {
            self.visited.write().push(field);
        }
    }

    pub(super) fn reset(self) {
        self.added.set(Vec::new());
        self.visited.set(Vec::new());
    }
}
