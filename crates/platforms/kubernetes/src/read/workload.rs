//! An object that runs pods.

use stackform_model::program::Field;

use super::{Controller, Cursor, Pod, Selector, WorkloadKind, kinds::REPLICATION_CONTROLLER};
use crate::{STATEFUL_SET, places::texts};

#[derive(Clone)]
pub struct Workload<C> {
    pub kind: &'static WorkloadKind,
    object: C,
}

derefs_to!(Workload.object);

impl<'a> Workload<Field<'a>> {
    /// Given a resource's inputs. `None` for a kind that runs no pods.
    pub fn of(inputs: &Field<'a>) -> Option<Self> {
        Some(Self::new(WorkloadKind::of(inputs)?, inputs.clone()))
    }

    pub(crate) fn owning(inputs: Field<'a>) -> Option<Self> {
        Some(Self::new(WorkloadKind::of(&inputs)?, inputs))
    }

    /// The names of its `claim_templates`. `None` unless all of them are known.
    pub(crate) fn claim_names(&self) -> Option<Vec<String>> {
        match self.claim_templates() {
            Some(templates) => texts(&templates, "metadata.name"),
            None => Some(Vec::new()),
        }
    }
}

impl<C: Cursor> Workload<C> {
    pub fn new(kind: &'static WorkloadKind, object: C) -> Self {
        Self { kind, object }
    }

    pub fn into_cursor(self) -> C {
        self.object
    }

    pub fn controller(&self) -> Controller {
        self.kind.controller
    }

    pub fn pod(&self) -> Pod<C> {
        Pod::in_object(self.kind, &self.object)
    }

    /// The spec of the Job that it is or starts.
    pub fn job(&self) -> Option<C> {
        let path = self.kind.template_holder.filter(|_| self.controller().is_job())?;
        Some(self.object.get(path))
    }

    pub fn replicas(&self) -> Option<C> {
        let has_replicas = self.controller() == Controller::Replicas;
        has_replicas.then(|| self.object.get("spec.replicas"))
    }

    /// What it finds its own pods by. A CronJob leaves that to its Jobs, and a Pod needs none.
    pub fn selector(&self) -> Option<Selector<C>> {
        if matches!(self.controller(), Controller::Schedule | Controller::None) {
            return None;
        }
        let selector = self.object.get("spec.selector");
        Some(match self.kind.token {
            REPLICATION_CONTROLLER => Selector::plain(selector),
            _ => Selector::new(selector),
        })
    }

    /// The labels for others to find its pods by: its own selector's, which outlast a new version,
    /// or else the pods'. `None` if it has neither.
    pub fn identifying_labels(&self) -> Option<C> {
        let selected = self.selector().map(|selector| selector.match_labels());
        let selected = selected.filter(|labels| !labels.is_unset());
        selected.or_else(|| Some(self.pod().labels()).filter(|labels| !labels.is_unset()))
    }

    /// A StatefulSet's list of disks, of which each pod gets its own.
    pub fn claim_templates(&self) -> Option<C> {
        (self.kind.token == STATEFUL_SET).then(|| self.object.get("spec.volumeClaimTemplates"))
    }
}
