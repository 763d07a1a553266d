//! Options and autoscaling, judged in each block with the provider's defaults.

use stackform_check::rules::{
    Report, Rule, declared,
    fixes::{put, remove, remove_only, use_value},
};
use stackform_model::{Fix, Severity, program::Field, words};
use stackform_yaml::{IndexSet, Value};

use crate::{
    link::{self, GVC, WORKLOAD},
    workload::{Metric, Options, Type, switch},
};

pub(super) const RULES: &[Rule] = &[
    Rule {
        code: "cpln/autoscaling-required",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The provider refuses an options block that has no autoscaling block in it.",
        failing: "options: {timeoutSeconds: 30}",
        passing: "options: {timeoutSeconds: 30, autoscaling: {metric: disabled}}",
        check: |workload, report| each(workload, report, autoscaling_required),
    },
    Rule {
        code: "cpln/options-range",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The provider takes a request timeout from 1 to 3600 seconds, and 2 minutes \
            or more between resizes.",
        failing: "options: {timeoutSeconds: 0, autoscaling: {metric: rps}}",
        passing: "options: {timeoutSeconds: 3600, autoscaling: {metric: rps}}",
        check: declared,
    },
    Rule {
        code: "cpln/serverless-timeout",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The API holds a serverless workload's requests to 600 seconds.",
        failing: "{type: serverless, options: {timeoutSeconds: 900, autoscaling: {}}}",
        passing: "{type: serverless, options: {timeoutSeconds: 600, autoscaling: {}}}",
        check: |workload, report| each(workload, report, serverless_timeout),
    },
    Rule {
        code: "cpln/metric",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The provider knows seven metrics, and the percentiles p50, p75 and p99.",
        failing: "options.autoscaling: {metric: latency, metricPercentile: p95}",
        passing: "options.autoscaling: {metric: latency, metricPercentile: p99}",
        check: declared,
    },
    Rule {
        code: "cpln/metric-for-type",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "Each type of workload scales on only some metrics. Where none is written the \
            provider sends concurrency, which the API refuses on standard workloads and virtual \
            machines.",
        failing: "options.autoscaling: {minScale: 2}",
        passing: "options.autoscaling: {minScale: 2, metric: rps}",
        check: |workload, report| each(workload, report, metric_for_type),
    },
    Rule {
        code: "cpln/capacity-ai-cpu",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "Capacity AI changes the CPU that a percentage of use is measured against, so \
            the API refuses the two together. The provider turns it on by default.",
        failing: "options: {autoscaling: {metric: cpu}}",
        passing: "options: {capacityAi: false, autoscaling: {metric: cpu}}",
        check: |workload, report| each(workload, report, capacity_ai_cpu),
    },
    Rule {
        code: "cpln/scale-range",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The provider takes a target from 1 to 20000, an idle time from 30 to 3600 \
            seconds, a request limit up to 30000, and no negative count of replicas.",
        failing: "options.autoscaling: {metric: rps, scaleToZeroDelay: 10}",
        passing: "options.autoscaling: {metric: rps, scaleToZeroDelay: 30}",
        check: declared,
    },
    Rule {
        code: "cpln/target-percent",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The target for CPU or memory is a percentage, and the API refuses one above 100.",
        failing: "options.autoscaling: {metric: memory, target: 512}",
        passing: "options.autoscaling: {metric: memory, target: 80}",
        check: |workload, report| each(workload, report, target_percent),
    },
    Rule {
        code: "cpln/scale-order",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The API refuses a minimum above the maximum, even above the default maximum of 5.",
        failing: "options.autoscaling: {metric: rps, minScale: 8}",
        passing: "options.autoscaling: {metric: rps, minScale: 8, maxScale: 8}",
        check: |workload, report| each(workload, report, scale_order),
    },
    Rule {
        code: "cpln/scale-to-zero",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "Something must wake a workload that has no replica. The API takes a minimum \
            of 0 on serverless workloads, and on standard and stateful ones that scale on KEDA \
            events or on requests.",
        failing: "options.autoscaling: {metric: memory, minScale: 0}",
        passing: "{type: serverless, options.autoscaling: {minScale: 0}}",
        check: |workload, report| each(workload, report, scale_to_zero),
    },
    Rule {
        code: "cpln/scale-to-zero-inert",
        severity: Severity::Warning,
        applies_to: &[WORKLOAD],
        explanation: "The API accepts this minimum of 0, but the last replica never stops: not on \
            CPU or memory, and on requests only if the workload is serverless or tagged cpln/kata.",
        failing: "options.autoscaling: {metric: rps, minScale: 0}",
        passing: "{type: serverless, options.autoscaling: {metric: rps, minScale: 0}}",
        check: |workload, report| each(workload, report, zero_inert),
    },
    Rule {
        code: "cpln/multi-conflict",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The provider takes one metric with its target, or a list of several, not both.",
        failing: "options.autoscaling: {metric: rps, multis: [{metric: memory, target: 80}]}",
        passing: "options.autoscaling: {multis: [{metric: rps, target: 100}, {metric: memory, target: 80}]}",
        check: |workload, report| each(workload, report, multi_conflict),
    },
    Rule {
        code: "cpln/multi-value",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "In a list of metrics the provider takes cpu, memory and rps, with targets \
            from 1 to 20000.",
        failing: "options.autoscaling.multis: [{metric: latency, target: 100}]",
        passing: "options.autoscaling.multis: [{metric: rps, target: 100}]",
        check: declared,
    },
    Rule {
        code: "cpln/multi-use",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The API takes several metrics only on standard and stateful workloads, each \
            named once, and without rps on a workload that is tagged cpln/kata.",
        failing: "options.autoscaling.multis: [{metric: rps, target: 100}, {metric: rps, target: 50}]",
        passing: "options.autoscaling.multis: [{metric: rps, target: 100}, {metric: cpu, target: 50}]",
        check: |workload, report| each(workload, report, multi_use),
    },
    Rule {
        code: "cpln/stateful-concurrency",
        severity: Severity::Warning,
        applies_to: &[WORKLOAD],
        explanation: "The API's schema accepts concurrency on a stateful workload, but Control \
            Plane's guides say that it is refused. It is also what the provider sends by default.",
        failing: "{type: stateful, options.autoscaling: {maxScale: 3}}",
        passing: "{type: stateful, options.autoscaling: {maxScale: 3, metric: rps}}",
        check: |workload, report| each(workload, report, stateful_concurrency),
    },
    Rule {
        code: "cpln/local-location",
        severity: Severity::Warning,
        applies_to: &[WORKLOAD],
        explanation: "An override applies only if it gives the bare name of one of the GVC's \
            locations, and only one can apply there.",
        failing: "localOptions: [{location: //location/aws-us-west-2, autoscaling: {metric: rps}}]",
        passing: "localOptions: [{location: aws-us-west-2, autoscaling: {metric: rps}}]",
        check: local_location,
    },
];

const KATA: &str = "cpln/kata";

/// Runs a check on each block. It is given the workload's type, if that is known.
pub(super) fn each(
    workload: &Field,
    report: &mut Report,
    check: fn(&Options, Option<Type>, &mut Report),
) {
    Options::all(workload).iter().for_each(|options| check(options, Type::of(workload), report));
}

/// The metrics to offer a type, the likeliest first.
fn offers(options: &Options, kind: Type) -> Vec<Fix> {
    let metrics: &[Metric] = match kind {
        Type::Serverless => &[Metric::Concurrency, Metric::Rps],
        Type::Standard | Type::Stateful => &[Metric::Cpu, Metric::Rps, Metric::Disabled],
        Type::Cron | Type::Vm => &[Metric::Disabled],
    };
    metrics.iter().filter_map(|metric| options.offer(*metric)).collect()
}

fn autoscaling_required(options: &Options, kind: Option<Type>, report: &mut Report) {
    if options.scaling.is_absent() {
        report
            .at(
                &options.scaling,
                "These options need autoscaling settings beside them. Choose a metric.",
            )
            .fixes(kind.map_or_else(
                || options.offer(Metric::Disabled).into_iter().collect(),
                |kind| offers(options, kind),
            ));
    }
}

fn serverless_timeout(options: &Options, kind: Option<Type>, report: &mut Report) {
    let timeout = options.block.key("timeoutSeconds");
    if kind == Some(Type::Serverless)
        && timeout.int().is_some_and(|seconds| (601..=3600).contains(&seconds))
    {
        report
            .at(&timeout, "Request timeout must be 600 seconds or less on a serverless workload.")
            .fixes(use_value(&timeout, 600));
    }
}

fn metric_for_type(options: &Options, kind: Option<Type>, report: &mut Report) {
    // KEDA on the wrong type has a rule of its own.
    let metric = options.metric().filter(|metric| *metric != Metric::Keda);
    let Some((metric, kind)) = metric.zip(kind).filter(|(metric, kind)| !kind.takes(*metric))
    else {
        return;
    };
    let field = options.scaling.key("metric");
    let origin = if field.is_absent() { ", the default metric" } else { "" };
    let advice = if kind == Type::Vm { "Turn autoscaling off" } else { "Choose another" };
    let message = format!("A {} cannot scale on {}{origin}. {advice}.", kind.noun(), metric.noun());
    report.at(&field, message).fixes(offers(options, kind));
}

fn capacity_ai_cpu(options: &Options, _: Option<Type>, report: &mut Report) {
    if options.metric() == Some(Metric::Cpu) && options.capacity_ai().is_true() {
        let field = options.block.key("capacityAi");
        let origin = if field.is_absent() { ", which is on by default," } else { "" };
        report
            .at(&field, format!("Capacity AI{origin} cannot be used while scaling on CPU use. Turn it off, or choose another metric."))
            .fixes(put("Turn Capacity AI off", &field, false));
    }
}

fn target_percent(options: &Options, _: Option<Type>, report: &mut Report) {
    for holder in options.scaling.key("multis").children().iter().chain([&options.scaling]) {
        let target = holder.key("target");
        if let Some(metric) =
            Metric::written(&holder.key("metric")).filter(|metric| metric.is_percentage())
            && target.int().is_some_and(|target| (101..=20_000).contains(&target))
        {
            let message =
                format!("Target is a percentage of {}, so it must be 100 or less.", metric.noun());
            report.at(&target, message).fixes(use_value(&target, 80));
        }
    }
}

fn scale_order(options: &Options, _: Option<Type>, report: &mut Report) {
    let (min, max) = (options.scaling.key("minScale"), options.scaling.key("maxScale"));
    if let (Some(low), Some(high @ 0..)) = (min.effective_int(), max.effective_int())
        && low > high
    {
        let which = if max.is_absent() { "default" } else { "current" };
        report
            .at(&min, format!("Minimum replicas must be {high} or fewer, the {which} maximum."))
            .fixes(put(format!("Raise the maximum to {low}"), &max, low))
            .fixes(use_value(&min, high));
    }
}

/// The minimum, if it is 0 while the workload may run at all.
fn zero_minimum<'a>(options: &Options<'a>) -> Option<Field<'a>> {
    let (min, max) = (options.scaling.key("minScale"), options.scaling.key("maxScale"));
    (min.int() == Some(0) && max.effective_int() > Some(0)).then_some(min)
}

fn scale_to_zero(options: &Options, kind: Option<Type>, report: &mut Report) {
    let Some((min, kind)) = zero_minimum(options).zip(kind) else { return };
    // With no metric sent, the API takes the type's own default.
    let is_unsent = options.metric().is_none() && options.scaling.key("metric").is_absent();
    let has_keda = options.scaling.key("keda").is_set();
    let is_stuck = match options.metric() {
        Some(metric) => !matches!(metric, Metric::Keda | Metric::Rps | Metric::Concurrency),
        None => is_unsent && (options.has_multis() || has_keda && kind == Type::Standard),
    };
    let advice = match kind {
        Type::Cron | Type::Vm => "Use 1 or more",
        Type::Standard | Type::Stateful if is_stuck => "Use 1 or more, or scale on KEDA events",
        _ => return,
    };
    let manner = if kind.is_always_on() { " on this metric" } else { "" };
    report
        .at(&min, format!("A {} cannot scale to zero{manner}. {advice}.", kind.noun()))
        .fixes(use_value(&min, 1));
}

/// Whether the last replica keeps running, though the API takes a minimum of 0.
pub(crate) fn never_reaches_zero(options: &Options) -> bool {
    match (Type::of(&options.block), options.metric()) {
        (Some(Type::Serverless), Some(metric)) => metric.is_percentage(),
        (Some(kind), Some(metric @ (Metric::Rps | Metric::Concurrency))) => {
            kind.is_always_on() && kind.takes(metric) && switch(&options.block, KATA).is_false()
        }
        _ => false,
    }
}

fn zero_inert(options: &Options, kind: Option<Type>, report: &mut Report) {
    let Some(((min, kind), metric)) = zero_minimum(options).zip(kind).zip(options.metric()) else {
        return;
    };
    let advice = match kind {
        _ if !never_reaches_zero(options) => return,
        Type::Serverless => "Scale on requests",
        _ => "Scale on KEDA events or make it serverless",
    };
    let message = format!(
        "A {} that scales on {} never reaches zero. {advice}, or use 1.",
        kind.noun(),
        metric.noun()
    );
    report.at(&min, message).fixes(use_value(&min, 1));
}

fn multi_conflict(options: &Options, _: Option<Type>, report: &mut Report) {
    let single: Vec<_> =
        options.scaling.each("{metric,target}").into_iter().filter(Field::is_set).collect();
    if options.has_multis() && !single.is_empty() {
        let multis = options.scaling.key("multis");
        let is_here = single.iter().all(|field| field.written().is_some());
        report
            .at(&multis, "Several metrics cannot be used beside the single metric or its target. Keep one or the other.")
            .fixes(is_here.then(|| Fix::choice("Keep the several", single.iter().map(Field::unset))))
            .fixes(is_here.then(|| Fix::choice("Keep the single one", [multis.unset()])));
    }
}

fn multi_use(options: &Options, kind: Option<Type>, report: &mut Report) {
    let multis = options.scaling.key("multis");
    if let Some(kind) = kind.filter(|kind| !kind.is_always_on() && options.has_multis()) {
        let message = format!("A {} cannot scale on several metrics. Remove them.", kind.noun());
        report.at(&multis, message).fixes(remove_only(&multis));
        return;
    }
    let is_kata = multis.field("/tags").key(KATA).coerced_text().as_deref() == Some("true");
    let mut seen = IndexSet::default();
    for row in multis.children() {
        let field = row.key("metric");
        let message = match field.text() {
            None if field.is_absent() => "Metric is needed. Choose one.",
            Some(name) if !seen.insert(name.to_owned()) => {
                "This metric is already listed. Choose another."
            }
            Some("rps") if is_kata => {
                "A workload tagged cpln/kata cannot combine requests per second with other metrics."
            }
            _ => continue,
        };
        report.at(&field, message).fixes(remove(&row).filter(|_| multis.count() > Some(1)));
    }
}

fn stateful_concurrency(options: &Options, kind: Option<Type>, report: &mut Report) {
    if kind == Some(Type::Stateful) && options.metric() == Some(Metric::Concurrency) {
        let field = options.scaling.key("metric");
        let origin = if field.is_absent() { ", the default metric" } else { "" };
        report
            .at(&field, format!("A stateful workload may be refused for scaling on requests in progress{origin}. Choose another."))
            .fixes(offers(options, Type::Stateful));
    }
}

fn local_location(workload: &Field, report: &mut Report) {
    let fields = workload.each("localOptions[].location");
    if fields.is_empty() {
        return;
    }
    let gvc =
        link::linked(&workload.key("gvc"), GVC).filter(|gvc| gvc.key("locationQuery").is_absent());
    let list = gvc.map(|gvc| gvc.key("locations")).filter(|list| list.count() > Some(0));
    let known: Option<Vec<_>> =
        list.and_then(|list| list.children().iter().map(Field::coerced_text).collect());
    let mut seen = IndexSet::default();
    for field in &fields {
        link::expect_bare_name(field, report);
        let Some(name) = field.text().filter(|name| !name.contains('/')) else { continue };
        if !seen.insert(name) {
            report.at(field, format!("{name} already has an override. Merge the two."));
        } else if let Some(known) =
            known.as_ref().filter(|known| !known.iter().any(|one| one.ends_with(name)))
        {
            let unused =
                known.iter().filter(|one| !fields.iter().any(|field| field.text() == Some(one)));
            let fixes = unused
                .take(3)
                .filter_map(|one| put(format!("Use {one}"), field, Value::from(one.as_str())));
            let message = format!(
                "The GVC does not run in {}, so this override never applies.",
                words::quoted(name)
            );
            report.at(field, message).fixes(fixes);
        }
    }
}
