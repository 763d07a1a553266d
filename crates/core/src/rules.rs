//! The rules of every platform.

pub use stackform_check::rules::{Rule, find};
use stackform_check::{explained, rules::OWN};
pub use stackform_policy::example as example_policy;

use crate::platforms;

/// Every rule: Pulumi's, a policy's, then each platform's.
pub fn all() -> impl Iterator<Item = &'static Rule> {
    let tables = [&stackform_policy::RULES].into_iter().chain(platforms::RULES.iter().copied());
    OWN.iter().chain(tables.flat_map(|table| table.rules)).copied().flatten()
}

/// A rule's explanation. Unlike `by_code`, this links no rule's check.
pub fn explanation(code: &str) -> Option<&'static str> {
    let neutral: [&[Rule]; 2] = [explained!(OWN), explained!(stackform_policy::RULES.rules)];
    let mut all = neutral.iter().chain(platforms::EXPLAINED).copied().flatten();
    Some(all.find(|rule| rule.has_code(code))?.explanation)
}

pub fn by_code(code: &str) -> Option<&'static Rule> {
    all().find(|rule| rule.has_code(code))
}
