//! The rules of every platform.

pub use stackform_check::rules::{Rule, find};
pub use stackform_policy::example as example_policy;

use crate::platforms;

/// Every rule: Pulumi's, a policy's, then each platform's.
pub fn all() -> impl Iterator<Item = &'static Rule> {
    let of_platforms = platforms::RULES.iter().copied();
    stackform_check::rules::with([&stackform_policy::RULES].into_iter().chain(of_platforms))
}

pub fn by_code(code: &str) -> Option<&'static Rule> {
    all().find(|rule| rule.has_code(code))
}
