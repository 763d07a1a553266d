//! The kinds that run pods. Some are not in the catalog, so they are known by their token alone.

use stackform_model::program::Field;

use super::{CRON_JOB, DEPLOYMENT, JOB, STATEFUL_SET, places};

const REPLICA_SET: &str = "kubernetes:apps/v1:ReplicaSet";
const DAEMON_SET: &str = "kubernetes:apps/v1:DaemonSet";
const POD: &str = "kubernetes:core/v1:Pod";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Controller {
    Replicas,
    EveryNode,
    Job,
    Schedule,
    None,
}

const KINDS: [(&str, Controller); 7] = [
    (DEPLOYMENT, Controller::Replicas),
    (STATEFUL_SET, Controller::Replicas),
    (REPLICA_SET, Controller::Replicas),
    (DAEMON_SET, Controller::EveryNode),
    (JOB, Controller::Job),
    (CRON_JOB, Controller::Schedule),
    (POD, Controller::None),
];

impl Controller {
    pub(super) fn of(inputs: &Field) -> Option<Self> {
        let is = |token: &str| inputs.owner().has_type(token);
        KINDS.into_iter().find(|(token, _)| is(token)).map(|(_, controller)| controller)
    }

    pub(super) fn is_job(self) -> bool {
        matches!(self, Self::Job | Self::Schedule)
    }

    pub(super) fn pod<'a>(self, inputs: &Field<'a>) -> Field<'a> {
        if self == Self::None { inputs.key("spec") } else { places::pod(inputs) }
    }
}
