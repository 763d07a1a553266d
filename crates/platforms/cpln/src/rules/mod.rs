//! Control Plane's rules, by topic. Those that only name a limit have it in catalog/cpln/overlays.

mod basics;
mod containers;
mod domain;
pub(super) mod env;
pub(super) mod firewall;
mod gpus;
mod gvc;
mod identity;
mod jobs;
mod keda;
mod policy;
mod ports;
mod probes;
mod rollout;
mod routes;
mod scaling;
mod secret;
mod shadows;
mod sizes;
mod traffic;
mod vm;
mod volume_set;
pub(super) mod volumes;

pub(super) use scaling::never_reaches_zero;

use stackform_check::rules::{Rule, breach};
use stackform_model::program::Field;

pub(super) const BY_TOPIC: &[&[Rule]] = &[
    basics::RULES,
    containers::RULES,
    ports::RULES,
    env::RULES,
    sizes::RULES,
    gpus::RULES,
    probes::RULES,
    volumes::RULES,
    firewall::RULES,
    shadows::RULES,
    scaling::RULES,
    keda::RULES,
    jobs::RULES,
    rollout::RULES,
    traffic::RULES,
    vm::RULES,
    gvc::RULES,
    identity::RULES,
    policy::RULES,
    secret::RULES,
    volume_set::RULES,
    domain::RULES,
    routes::RULES,
];

/// Whether a value keeps its overlay's limits. One that does not already has its message.
fn keeps_limits(field: &Field) -> bool {
    let hint = field.hint();
    let is_kept = |value| {
        hint.limits.values().all(|limit| breach(value, &String::new, hint, limit).is_none())
    };
    field.value().is_none_or(is_kept)
}
