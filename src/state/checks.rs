//! What the core has found in the open document.

use std::collections::BTreeSet;

use stackform_core::{
    Coverage, Refusal,
    form::stacks::{Listed, listed},
};
use stackform_ui::prelude::*;

use super::{
    catalogs::{Catalogs, Load},
    document::OpenDocument,
    partial::PartialCheck,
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
    /// The errors of unfinished boxes, then the diagnostics of every stack, gravest first. Empty
    /// unless the state is `Checked`.
    pub problems: Memo<Vec<Listed>>,
    /// The names of the config whose values are never shown. `None` until the checker is there.
    pub secret_config: Memo<Option<BTreeSet<String>>>,
    /// Under a policy, the form also waits to know which fields are locked.
    pub is_form_pending: Memo<bool>,
    /// The rules are on their way, and the form's files are not.
    pub awaits_only_rules: Memo<bool>,
    /// How much of the design `problems` speaks for. `None` unless the state is `Checked`.
    pub coverage: Memo<Option<Coverage>>,
    /// In place of `problems`, while the state is `Refused`.
    pub partial: PartialCheck,
    pub policy: Memo<PolicyState>,
}

impl Checks {
    pub(super) fn new(document: OpenDocument, catalogs: Catalogs) -> Self {
        let OpenDocument { design, project, unfinished, .. } = document;
        let partial = PartialCheck::new(document, catalogs);
        let shapes = Memo::new(move |_| catalogs.shapes_awaited_by(&design.read()));
        let judges = Memo::new(move |_| catalogs.judges.awaited_by(&design.read()));
        let state = Memo::new(move |_| match &*partial.result.read() {
            Some(partial) => CheckState::Refused(partial.refusal().clone()),
            None => shapes.get().or(judges.get()).map_or(CheckState::Checked, CheckState::Catalog),
        });
        let problems = Memo::new(move |_| {
            if *state.read() != CheckState::Checked {
                return Vec::new();
            }
            let mut problems: Vec<_> =
                unfinished.read().iter().map(|one| one.diagnostic().into()).collect();
            problems.extend(listed(&project.read()));
            problems
        });
        let coverage = Memo::new(move |_| {
            (*state.read() == CheckState::Checked).then(|| design.read().coverage())
        });
        let policy = Memo::new(move |_| PolicyState::of(&design.read(), catalogs));
        let awaits_only_rules = Memo::new(move |_| {
            *shapes.read() != Some(Load::Pending) && *judges.read() == Some(Load::Pending)
        });
        let is_form_pending = Memo::new(move |_| {
            *state.read() == CheckState::Catalog(Load::Pending)
                && (!awaits_only_rules.get() || *policy.read() != PolicyState::None)
        });
        let secret_config = Memo::new(move |_| project.read().design().secret_config());
        Self {
            state,
            problems,
            secret_config,
            is_form_pending,
            awaits_only_rules,
            coverage,
            partial,
            policy,
        }
    }

    /// What to say beside a verdict that does not cover everything.
    pub fn caveat(self) -> Option<String> {
        self.coverage.get()?.caveat()
    }

    /// Whether more diagnostics may come, though the text stays as it is.
    pub fn is_pending(self) -> bool {
        *self.state.read() == CheckState::Catalog(Load::Pending) || self.partial.is_pending.get()
    }
}
