//! Control Plane. The provider's limits are from terraform-provider-cpln 1.2.31, and the API's
//! from its own schema in controlplane-com/libs-go at f8f9184.

mod access;
pub(crate) mod amounts;
mod capacity;
mod equivalents;
mod follow_up;
mod guides;
pub(crate) mod import;
pub(crate) mod link;
mod manifests;
mod naming;
pub(crate) mod overview;
mod probe_timing;
mod re2;
pub(crate) mod reach;
mod rules;
mod schedule;
mod workload;

pub(crate) use capacity::capacity;
pub(crate) use manifests::manifests;
pub(crate) use probe_timing::probed_containers;

pub(crate) use self::link::WORKLOAD;
use super::Provider;
use crate::insight::Topic;

pub(super) static PROVIDER: Provider = Provider {
    packages: &["cpln"],
    rules: rules::BY_TOPIC,
    guides: guides::ALL,
    follow_up: follow_up::follow_up,
    is_link: naming::is_link,
    equivalents: &equivalents::ControlPlane,
    topics: &[
        (Topic::Reach, &[WORKLOAD]),
        (Topic::Probes, &[WORKLOAD]),
        (Topic::Capacity, &[WORKLOAD]),
    ],
};
