//! The rules of every platform.

pub use stackform_check::rules::{Rule, find};

use crate::platforms;

/// Every rule: Pulumi's, a policy's, then each platform's.
pub fn all() -> impl Iterator<Item = &'static Rule> {
    stackform_check::rules::with(platforms::CODE.iter().map(|code| code.rules))
}

pub fn by_code(code: &str) -> Option<&'static Rule> {
    all().find(|rule| rule.has_code(code))
}
