//! How replicas are replaced and stopped.

use stackform_check::rules::{
    Report, Rule, declared,
    fixes::{put, remove, safely, use_value},
};
use stackform_model::{Severity, program::Field};

use crate::{
    link::WORKLOAD,
    workload::{Type, offer_switch, switch},
};

pub(super) const RULES: &[Rule] = &[
    Rule {
        code: "cpln/rollout-amount",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The API takes a whole number or a percentage, in five characters or fewer.",
        failing: "rolloutOptions: [{maxSurgeReplicas: '0.25'}]",
        passing: "rolloutOptions: [{maxSurgeReplicas: 25%}]",
        check: declared,
    },
    Rule {
        code: "cpln/rollout-zero",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "With no extra replica and none unavailable, nothing can be replaced. The \
            provider's documentation forbids it, and Kubernetes refuses it.",
        failing: "rolloutOptions: [{maxSurgeReplicas: 0%, maxUnavailableReplicas: '0'}]",
        passing: "rolloutOptions: [{maxSurgeReplicas: '1', maxUnavailableReplicas: '0'}]",
        check: both_zero,
    },
    Rule {
        code: "cpln/rollout-stateful",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The provider refuses a count of unavailable replicas on a stateful workload. \
            The API would only drop it.",
        failing: "{type: stateful, rolloutOptions: [{maxUnavailableReplicas: '1'}]}",
        passing: "{type: stateful, rolloutOptions: [{scalingPolicy: Parallel}]}",
        check: stateful,
    },
    Rule {
        code: "cpln/rollout-value",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The provider takes the scaling policy OrderedReady or Parallel, and a grace \
            period of up to 3600 seconds.",
        failing: "rolloutOptions: [{scalingPolicy: parallel}]",
        passing: "rolloutOptions: [{scalingPolicy: Parallel}]",
        check: declared,
    },
    Rule {
        code: "cpln/grace-period",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The API takes a grace period above 900 seconds only with the tag \
            cpln/relaxGracePeriodMax.",
        failing: "rolloutOptions: [{terminationGracePeriodSeconds: 1800}]",
        passing: "rolloutOptions: [{terminationGracePeriodSeconds: 900}]",
        check: grace_period,
    },
];

const RELAX_GRACE: &str = "cpln/relaxGracePeriodMax";

fn both_zero(workload: &Field, report: &mut Report) {
    let is_zero = |field: &Field| {
        field.coerced_text().is_some_and(|text| text.trim_end_matches('%').parse() == Ok(0.0))
    };
    for rollout in workload.each("rolloutOptions[]") {
        let surge = rollout.key("maxSurgeReplicas");
        if is_zero(&surge)
            && is_zero(&rollout.key("maxUnavailableReplicas"))
            && Type::of(workload) != Some(Type::Stateful)
        {
            report
                .at(
                    &rollout,
                    "Extra replicas and unavailable replicas cannot both be zero. Raise one.",
                )
                .fixes(put("Allow one extra replica", &surge, "1"));
        }
    }
}

fn stateful(workload: &Field, report: &mut Report) {
    let field = workload.field("rolloutOptions[0].maxUnavailableReplicas");
    if Type::of(workload) == Some(Type::Stateful) && field.is_set() {
        report
            .at(&field, "A stateful workload takes no count of unavailable replicas. Remove it.")
            .fixes(safely(remove(&field)));
    }
}

fn grace_period(workload: &Field, report: &mut Report) {
    for field in workload.each("rolloutOptions[].terminationGracePeriodSeconds") {
        if field.int().is_some_and(|seconds| (901..=3600).contains(&seconds))
            && switch(workload, RELAX_GRACE).is_false()
        {
            report
                .at(&field, format!("Grace period must be 900 seconds or less, unless the workload has the tag {RELAX_GRACE}."))
                .fixes(use_value(&field, 900))
                .fixes(offer_switch("Add the tag", workload, RELAX_GRACE));
        }
    }
}
