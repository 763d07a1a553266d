//! A cron job's schedule.

use stackform_check::rules::{
    Report, Rule, declared,
    fixes::{put, remove},
};
use stackform_model::{Severity, program::Field};
use stackform_yaml::Value;

use crate::{link::WORKLOAD, schedule, workload::Type};

pub(super) const RULES: &[Rule] = &[
    Rule {
        code: "cpln/job-required",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The provider refuses a cron job that has no schedule.",
        failing: "type: cron",
        passing: "{type: cron, jobs: [{schedule: 0 3 * * *}]}",
        check: required,
    },
    Rule {
        code: "cpln/job-forbidden",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The API refuses a schedule on any type but cron.",
        failing: "jobs: [{schedule: 0 3 * * *}]",
        passing: "{type: cron, jobs: [{schedule: 0 3 * * *}]}",
        check: forbidden,
    },
    Rule {
        code: "cpln/schedule",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The API takes five parts in numbers alone: no @daily, no names of days or \
            months, no question mark. Weekdays go from 0, Sunday, to 6.",
        failing: "{type: cron, jobs: [{schedule: 0 3 * * MON-FRI}]}",
        passing: "{type: cron, jobs: [{schedule: 0 3 * * 1-5}]}",
        check: |workload, report| {
            for field in workload.each("jobs[].schedule") {
                schedule::check(&field, report);
            }
        },
    },
    Rule {
        code: "cpln/job-choice",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The provider takes Forbid, Replace or Allow for overlapping runs, and Never \
            or OnFailure for restarts.",
        failing: "{type: cron, jobs: [{schedule: 0 3 * * *, restartPolicy: Always}]}",
        passing: "{type: cron, jobs: [{schedule: 0 3 * * *, restartPolicy: OnFailure}]}",
        check: declared,
    },
    Rule {
        code: "cpln/job-range",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The provider keeps from 1 to 10 finished runs, and takes a time limit of up to a day.",
        failing: "{type: cron, jobs: [{schedule: 0 3 * * *, historyLimit: 20}]}",
        passing: "{type: cron, jobs: [{schedule: 0 3 * * *, historyLimit: 10}]}",
        check: declared,
    },
];

fn required(workload: &Field, report: &mut Report) {
    let jobs = workload.key("jobs");
    if Type::of(workload) == Some(Type::Cron) && jobs.count() == Some(0) {
        let hourly = Value::list([Value::map([("schedule", "0 * * * *")])]);
        report.at(&jobs, "A cron job needs a schedule. Say when it runs.").fixes(put(
            "Run every hour",
            &jobs,
            hourly,
        ));
    }
}

fn forbidden(workload: &Field, report: &mut Report) {
    let jobs = workload.key("jobs");
    if let Some(kind) =
        Type::of(workload).filter(|kind| *kind != Type::Cron && jobs.count() > Some(0))
    {
        report
            .at(
                &jobs,
                format!(
                    "A {} cannot have a schedule. Remove it, or make this a cron job.",
                    kind.noun()
                ),
            )
            .fixes(remove(&jobs))
            .fixes(Type::Cron.offer(workload));
    }
}
