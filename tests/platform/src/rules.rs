//! What the schema cannot say.

use stackform_check::rules::{Report, Rule, fixes};
use stackform_model::{Severity, program::Field};

use crate::SERVICE;

pub(crate) const RULES: &[Rule] = &[Rule {
    code: "example/scale-order",
    severity: Severity::Error,
    applies_to: &[SERVICE],
    explanation: "Example Cloud refuses a minimum above the maximum, even a default maximum.",
    failing: "minReplicas: 8",
    passing: "{minReplicas: 8, maxReplicas: 8}",
    check: scale_order,
}];

fn scale_order(service: &Field, report: &mut Report) {
    let min = service.key("minReplicas");
    let max = service.key("maxReplicas");
    // A value known only at deploy time may be fine, so it earns no error.
    let (Some(low), Some(high)) = (min.effective_int(), max.effective_int()) else { return };
    if low > high {
        report
            .at(&min, format!("Minimum replicas must be {high} or fewer, the current maximum."))
            .fixes(fixes::put(format!("Raise the maximum to {low}"), &max, low));
    }
}
