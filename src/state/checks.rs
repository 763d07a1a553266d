//! What the core has found in the open document.

use leptos::prelude::*;
use stackform_core::{Design, Diagnostic, Refusal, Severity, form::Unfinished};

use super::{
    catalogs::{Catalogs, Load},
    document::OpenDocument,
    policy::PolicyState,
};

/// Whether the text has been checked, and if not, why.
#[derive(Clone, Debug, PartialEq)]
pub enum CheckState {
    Checked,
    Refused(Refusal),
    Catalog(Load),
}

#[derive(Clone, Copy)]
pub struct Checks {
    pub state: Memo<CheckState>,
    /// The errors of unfinished boxes, then the diagnostics, gravest first. Empty unless the state
    /// is `Checked`.
    pub problems: Memo<Vec<Diagnostic>>,
    pub policy: Memo<PolicyState>,
}

impl Checks {
    pub(super) fn new(document: OpenDocument, catalogs: Catalogs) -> Self {
        let OpenDocument { parsed, broken, unfinished, .. } = document;
        let state = Memo::new(move |_| match &*broken.read() {
            Some(broken) => CheckState::Refused(broken.refusal.clone()),
            None => {
                catalogs.awaited_by(&parsed.read()).map_or(CheckState::Checked, CheckState::Catalog)
            }
        });
        let problems = Memo::new(move |_| {
            if *state.read() != CheckState::Checked {
                return Vec::new();
            }
            gravest_first(&parsed.read(), &unfinished.read())
        });
        let policy = Memo::new(move |_| PolicyState::of(&parsed.read(), catalogs));
        Self { state, problems, policy }
    }
}

fn gravest_first(design: &Design, unfinished: &[Unfinished]) -> Vec<Diagnostic> {
    let mut problems = Vec::new();
    problems.extend(unfinished.iter().map(Unfinished::diagnostic));
    for severity in [Severity::Error, Severity::Warning, Severity::Info] {
        let as_grave = design.diagnostics().iter().filter(|one| one.severity == severity);
        problems.extend(as_grave.cloned());
    }
    problems
}
