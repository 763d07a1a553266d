//! Jobs, and the CronJobs that start them.

use stackform_check::rules::{Report, Rule};
use stackform_model::{program::Field, selector::Labels, words};

use super::{
    error_on,
    findings::{unknown_name, unwanted},
    metadata,
};
use crate::{
    CRON_JOB, JOB, labels,
    places::{is_given, texts},
    read::{self, Clause, Cursor, Pod, Workload},
    schedule,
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
        check: |inputs, report| {
            let Some(workload) = Workload::of(inputs) else { return };
            let Some(job) = workload.job() else { return };
            for rule in job.each("podFailurePolicy.rules[]") {
                failure_rule(&rule, &workload.pod(), report);
            }
            for rule in job.each("successPolicy.rules[]") {
                success_rule(&rule, &job, report);
            }
            for count in job.each("{maxFailedIndexes,successPolicy.rules[].succeededCount}") {
                if let (Some(own), Some(all)) = (count.int(), completions(&job))
                    && own > all
                {
                    report.at(
                        &count,
                        format!("{} must be {all} or less, as completions is.", count.label()),
                    );
                }
            }
            many_indexes(&job, report);
        },
        ..error_on(&[CRON_JOB, JOB])
    },
    Rule {
        code: "k8s/job-name",
        explanation: "A Job's name becomes a label of its pods, so it has at most 63 characters. \
            In an indexed job, the name and an index make each pod's host name.",
        failing: "{metadata.name: db.migrate, spec.completionMode: Indexed, spec.completions: 3}",
        passing: "{metadata.name: db-migrate, spec.completionMode: Indexed, spec.completions: 3}",
        check: name,
        ..error_on(&[JOB])
    },
    Rule {
        code: "k8s/job-selector",
        explanation: "The server gives a Job its selector and the pod labels that go with it. One \
            that is copied from a live Job, or from a Deployment, is refused.",
        failing: "spec.selector.matchLabels: {app: migrate}",
        passing: "spec.template.metadata.labels: {app: migrate}",
        check: generated_selector,
        ..error_on(&[JOB])
    },
];

/// The server gives a Job, but not a CronJob's template, one completion unless it runs in parallel.
fn completions(job: &Field) -> Option<i64> {
    let is_defaulted = job.owner().is(JOB) && job.each("{completions,parallelism}").is_empty();
    if is_defaulted { Some(1) } else { job.key("completions").int() }
}

fn is_automatic(job: &Field) -> bool {
    let manual = job.field("spec.manualSelector");
    manual.is_absent() || manual.bool() == Some(false)
}

fn name(job: &Field, report: &mut Report) {
    let field = job.field("metadata.name");
    let Some(name) = field.text().filter(|name| labels::is_subdomain(name)) else { return };
    let is_indexed = job.field("spec.completionMode").text() == Some("Indexed");
    let count = completions(&job.key("spec")).filter(|count| is_indexed && *count > 0);
    let last_host = count.map(|count| format!("{name}-{}", count - 1));
    if let Some(host) = last_host.filter(|host| host.len() > 63 || host.contains('.')) {
        let form = "at most 63 characters and no dots";
        report.at(&field, format!("The last pod's host name, {host}, must have {form}."));
    } else if name.len() > 63 && is_automatic(job) {
        report.at(&field, format!("Name must be 63 characters or fewer, not {}.", name.len()));
    }
}

fn generated_selector(inputs: &Field, report: &mut Report) {
    let Some(job) = Workload::of(inputs) else { return };
    if !is_automatic(&job) {
        return;
    }
    let name = job.field("metadata.name");
    // No design can know the UID, nor a name that is made up at deploy time.
    let is_wrong = |label: &Field| {
        let is_name = label.key_text().is_some_and(|key| key.ends_with("job-name"));
        let may_be_the_name = name.is_unknown() || label.text() == name.text();
        label.text().is_some() && !(is_name && may_be_the_name)
    };
    let own = job.pod().labels();
    for label in labels::OF_JOBS.map(|key| own.key(key)).iter().filter(|label| is_wrong(label)) {
        unwanted(label, "The server sets this label of a Job's pods. Remove it.", report);
    }
    let Some(selector) = job.selector() else { return };
    let is_refused = |clause: &Clause<Field>| {
        let Some(key) = clause.key() else { return false };
        let is_generated = labels::OF_JOBS.contains(&key.as_str());
        if let Clause::Label(label) = clause {
            return label.is_set() && (!is_generated || is_wrong(label));
        }
        // It must match both the generated labels alone, and the pods' with them.
        let requirement = clause.requirement("");
        let fails_on = |labels: Labels| labels.meets(&requirement).is_false();
        !is_generated && (fails_on(Labels::default()) || fails_on(read::labels(&own)))
    };
    if selector.clauses().iter().any(is_refused) {
        let message = "The server makes a Job's selector. Remove this one, or make it manual.";
        unwanted(&selector, message, report);
    }
}

fn success_rule(rule: &Field, job: &Field, report: &mut Report) {
    let (count, indexes) = (rule.key("succeededCount"), rule.key("succeededIndexes"));
    if count.is_absent() && indexes.is_absent() {
        report.at(rule, "A rule needs a count or a list of indexes.");
    }
    let Some((text, all)) = indexes.text().zip(completions(job)) else { return };
    match count_indexes(text, all) {
        None => {
            let form = format!("rising numbers or ranges below {all}, such as 0,2-4");
            report.at(&indexes, format!("{} must be {form}.", indexes.label()));
        }
        Some(listed) if count.int().is_some_and(|count| count > listed) => {
            let message =
                format!("{} must be {listed} or less, as many as are listed.", count.label());
            report.at(&count, message);
        }
        Some(_) => {}
    }
}

/// How many indexes a list such as `0,2-4` has, if they rise and stay below `all`.
fn count_indexes(text: &str, all: i64) -> Option<i64> {
    let (mut count, mut previous) = (0, -1);
    for part in text.split(',').filter(|_| !text.is_empty()) {
        let (first, last) = part.split_once('-').unwrap_or((part, part));
        let (first, last): (i64, i64) = (first.parse().ok()?, last.parse().ok()?);
        if first <= previous || last >= all || part.contains('-') && first >= last {
            return None;
        }
        count += last - first + 1;
        previous = last;
    }
    Some(count)
}

/// The list of failed indexes has to fit into the job's status.
fn many_indexes(job: &Field, report: &mut Report) {
    if completions(job) <= Some(100_000) || !job.key("backoffLimitPerIndex").is_set() {
        return;
    }
    let [failed, parallel] = ["maxFailedIndexes", "parallelism"].map(|key| job.key(key));
    for field in [&failed, &parallel] {
        if field.int() > Some(10_000) || field.is_absent() && field.path() == failed.path() {
            let label = words::lowered(&field.label());
            report.at(field, format!("With over 100,000 indexes, set {label} to 10,000 or less."));
        }
    }
}

fn failure_rule(rule: &Field, pod: &Pod<Field>, report: &mut Report) {
    let (codes, conditions) = (rule.key("onExitCodes"), rule.key("onPodConditions"));
    if codes.is_set() && is_given(&conditions) || codes.is_absent() && conditions.is_unset() {
        report.at(rule, "A rule must test either exit codes or pod conditions.");
    }
    conditions.each("[].type").iter().for_each(|kind| metadata::key(kind, report));
    let values = codes.key("values");
    let numbers: Vec<_> = values.children().iter().filter_map(Field::int).collect();
    if !numbers.is_sorted_by(|earlier, later| earlier < later) {
        report.at(&values, "Exit codes must be in rising order, each once.");
    }
    let names =
        texts(&pod.key("containers"), "name").zip(texts(&pod.key("initContainers"), "name"));
    if let Some((main, init)) = names {
        unknown_name(&codes.key("containerName"), &[main, init].concat(), "container", report);
    }
}
