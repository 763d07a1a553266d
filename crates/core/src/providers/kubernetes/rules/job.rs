//! CronJobs and the jobs that they start.

use super::{error_on, findings::unknown_name, metadata};
use crate::{
    program::Field,
    providers::kubernetes::{
        CRON_JOB,
        places::{is_blank, is_given, pod, texts},
        schedule,
    },
    rules::{Report, Rule},
};

pub(super) const RULES: &[Rule] = &[
    Rule {
        code: "k8s/schedule",
        explanation: "A schedule has five parts or is a shorthand such as @daily. Sunday is 0, \
            never 7, and the time zone has a field of its own.",
        failing: "spec.schedule: 0 3 * * 7",
        passing: "spec.schedule: 0 3 * * SUN",
        check: |job, report| {
            let field = job.field("spec.schedule");
            if let Some(fault) = field.text().and_then(schedule::fault) {
                report.at(&field, fault);
            }
        },
        ..error_on(&[CRON_JOB])
    },
    Rule {
        code: "k8s/job",
        explanation: "A job's pod restarts on failure or never. Limits per index and success \
            policies need an indexed job, and each rule of a failure policy tests one thing.",
        failing: "spec.jobTemplate.spec.template.spec.restartPolicy: Always",
        passing: "spec.jobTemplate.spec.template.spec.restartPolicy: OnFailure",
        check: |cron_job, report| {
            let job = cron_job.field("spec.jobTemplate.spec");
            for rule in job.each("podFailurePolicy.rules[]") {
                failure_rule(&rule, report);
            }
            for rule in job.each("successPolicy.rules[]") {
                if rule.each("{succeededCount,succeededIndexes}").is_empty() {
                    report.at(&rule, "A rule needs a count or a list of indexes.");
                }
            }
            for count in job.each("{maxFailedIndexes,successPolicy.rules[].succeededCount}") {
                if let (Some(own), Some(all)) = (count.int(), job.key("completions").int())
                    && own > all
                {
                    report.at(
                        &count,
                        format!("{} must be {all} or less, as completions is.", count.label()),
                    );
                }
            }
        },
        ..error_on(&[CRON_JOB])
    },
];

fn failure_rule(rule: &Field, report: &mut Report) {
    let (codes, conditions) = (rule.key("onExitCodes"), rule.key("onPodConditions"));
    if codes.is_set() && is_given(&conditions) || codes.is_absent() && is_blank(&conditions) {
        report.at(rule, "A rule must test either exit codes or pod conditions.");
    }
    conditions.each("[].type").iter().for_each(|kind| metadata::key(kind, report));
    let values = codes.key("values");
    let numbers: Vec<_> = values.children().iter().filter_map(Field::int).collect();
    if !numbers.is_sorted_by(|earlier, later| earlier < later) {
        report.at(&values, "Exit codes must be in rising order, each once.");
    }
    let pod = pod(&rule.inputs());
    let names =
        texts(&pod.key("containers"), "name").zip(texts(&pod.key("initContainers"), "name"));
    if let Some((main, init)) = names {
        unknown_name(&codes.key("containerName"), &[main, init].concat(), "container", report);
    }
}
