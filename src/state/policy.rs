//! The host's policy. It lives in the design, and passes from each design to the next.

use stackform_core::{Design, Policy};

use super::catalogs::Catalogs;

#[derive(Clone, Debug, PartialEq)]
pub enum PolicyState {
    None,
    /// For the code that reads it, or a provider or a schema that it names.
    Waiting,
    InForce,
    Broken(String),
}

impl PolicyState {
    pub(super) fn of(design: &Design, catalogs: Catalogs) -> Self {
        let Some(policy) = design.policy() else { return Self::None };
        let awaits_schema =
            || catalogs.schemas.awaited(&policy.tokens().collect::<Vec<_>>()).is_some();
        match policy.fault() {
            None => Self::InForce,
            Some(_) if catalogs.judges.awaited_by(design).is_some() => Self::Waiting,
            Some(_) if policy.awaits_provider(design.catalog()) || awaits_schema() => Self::Waiting,
            Some(fault) => Self::Broken(format!("The policy cannot be used. {fault}")),
        }
    }
}

/// A design that was opened elsewhere, under the policy of the present one.
pub(super) fn under_policy_of(present: &Design, design: Design) -> Design {
    let address = |design: &Design| design.policy().map(std::ptr::from_ref);
    if address(&design) == address(present) {
        return design;
    }
    design.with_policy(present.policy().map(Policy::text))
}
