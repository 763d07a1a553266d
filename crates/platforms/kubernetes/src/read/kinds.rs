//! The one table of the kinds that run pods, and of where each keeps its pod.

use stackform_model::{names::unqualified, program::Field};

use crate::{CRON_JOB, DAEMON_SET, DEPLOYMENT, JOB, STATEFUL_SET};

/// What decides how many pods there are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Controller {
    Replicas,
    EveryNode,
    Job,
    Schedule,
    /// It is a pod itself.
    None,
}

impl Controller {
    /// Whether its pods are meant to end.
    pub fn is_job(self) -> bool {
        matches!(self, Self::Job | Self::Schedule)
    }
}

#[derive(Debug, PartialEq)]
pub struct WorkloadKind {
    pub token: &'static str,
    pub controller: Controller,
    /// The path of the spec that holds the pod's `template`. A Pod has no template.
    pub template_holder: Option<&'static str>,
    /// Whether the catalog has its schema. The others are known by their token alone.
    has_schema: bool,
}

const fn kind(token: &'static str, controller: Controller) -> WorkloadKind {
    WorkloadKind { token, controller, template_holder: Some("spec"), has_schema: true }
}

const fn without_schema(token: &'static str, controller: Controller) -> WorkloadKind {
    WorkloadKind { has_schema: false, ..kind(token, controller) }
}

pub(crate) const KINDS: &[WorkloadKind] = &[
    kind(DEPLOYMENT, Controller::Replicas),
    kind(STATEFUL_SET, Controller::Replicas),
    WorkloadKind {
        template_holder: Some("spec.jobTemplate.spec"),
        ..kind(CRON_JOB, Controller::Schedule)
    },
    kind(JOB, Controller::Job),
    kind(DAEMON_SET, Controller::EveryNode),
    without_schema("kubernetes:apps/v1:ReplicaSet", Controller::Replicas),
    without_schema(REPLICATION_CONTROLLER, Controller::Replicas),
    WorkloadKind {
        template_holder: None,
        ..without_schema("kubernetes:core/v1:Pod", Controller::None)
    },
];

pub(super) const REPLICATION_CONTROLLER: &str = "kubernetes:core/v1:ReplicationController";

/// Every kind that runs pods.
pub(crate) const ALL: &[&str] = &tokens::<8>(Group::All);
/// Those that have a schema, and so have rules.
pub(crate) const WORKLOADS: &[&str] = &tokens::<5>(Group::WithSchema);
/// Those of them that keep a number of replicas.
pub(crate) const REPLICATED: &[&str] = &tokens::<2>(Group::Replicated);

enum Group {
    All,
    WithSchema,
    Replicated,
}

/// It does not compile unless the group has `N` kinds.
#[expect(clippy::indexing_slicing, reason = "it runs only at compile time")]
const fn tokens<const N: usize>(group: Group) -> [&'static str; N] {
    let mut tokens = [""; N];
    let mut count = 0;
    let mut rest = KINDS;
    while let [kind, others @ ..] = rest {
        let belongs = match group {
            Group::All => true,
            Group::WithSchema => kind.has_schema,
            Group::Replicated => kind.has_schema && matches!(kind.controller, Controller::Replicas),
        };
        if belongs {
            tokens[count] = kind.token;
            count += 1;
        }
        rest = others;
    }
    assert!(count == N);
    tokens
}

/// For a wider list that is written by hand. It does not compile if that leaves out a workload.
pub(crate) const fn with_workloads(list: &'static [&'static str]) -> &'static [&'static str] {
    let mut count = 0;
    let mut rest = list;
    while let [token, others @ ..] = rest {
        count += is_workload(token) as usize;
        rest = others;
    }
    assert!(count == WORKLOADS.len());
    list
}

const fn is_workload(token: &str) -> bool {
    let mut rest = WORKLOADS;
    while let [workload, others @ ..] = rest {
        if is_same(workload.as_bytes(), token.as_bytes()) {
            return true;
        }
        rest = others;
    }
    false
}

/// `==` on text cannot be used in a constant.
const fn is_same(one: &[u8], other: &[u8]) -> bool {
    match (one, other) {
        ([a, one @ ..], [b, other @ ..]) => *a == *b && is_same(one, other),
        _ => one.is_empty() && other.is_empty(),
    }
}

impl WorkloadKind {
    /// How to read another project's kind that has a `spec.template`, such as Argo's Rollout.
    pub const CUSTOM: &'static Self = &without_schema("", Controller::Replicas);

    /// By a manifest's `kind`, such as `CronJob`.
    pub fn named(name: &str) -> Option<&'static Self> {
        KINDS.iter().find(|kind| kind.name() == name)
    }

    /// Of the resource that a field belongs to.
    pub fn of(field: &Field) -> Option<&'static Self> {
        KINDS.iter().find(|kind| field.owner().has_type(kind.token))
    }

    pub(crate) fn with_schema() -> impl Iterator<Item = &'static Self> {
        KINDS.iter().filter(|kind| kind.has_schema)
    }

    pub fn name(&self) -> &'static str {
        unqualified(self.token)
    }
}
