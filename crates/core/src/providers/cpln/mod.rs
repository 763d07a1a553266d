//! Control Plane.

use super::Provider;
use crate::rules::{Rule, Severity, declared};

const NAME: Rule = Rule {
    code: "cpln/name",
    severity: Severity::Error,
    applies_to: &["cpln:Identity"],
    explanation: "The provider takes names of 3 to 63 lower-case letters, digits and dashes.",
    failing: "{name: My App, gvc: shop}",
    passing: "{name: my-app, gvc: shop}",
    check: declared,
};

pub(super) const PROVIDER: Provider =
    Provider { rules: &[&[NAME]], guides: &[], follow_up: |_, _| Vec::new() };
