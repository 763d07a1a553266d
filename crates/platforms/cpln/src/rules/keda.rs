//! Scaling on events, with KEDA.

use stackform_check::rules::{
    Report, Rule, declared,
    fixes::{put, remove_only},
};
use stackform_model::{Fix, Severity, program::Field};

use super::scaling::each;
use crate::{
    link::{self, GVC, SECRET, WORKLOAD},
    workload::{Metric, Options, Type},
};

pub(super) const RULES: &[Rule] = &[
    Rule {
        code: "cpln/keda-type",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The provider takes KEDA only on standard and stateful workloads.",
        failing: "{type: serverless, options.autoscaling: {metric: keda}}",
        passing: "{type: standard, options.autoscaling: {metric: keda, keda: {triggers: [{type: redis}]}}}",
        check: |workload, report| each(workload, report, wrong_type),
    },
    Rule {
        code: "cpln/keda-target",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "Each KEDA trigger has its own threshold, and the API refuses a target beside them.",
        failing: "options.autoscaling: {metric: keda, target: 50, keda: {triggers: [{type: redis}]}}",
        passing: "options.autoscaling: {metric: keda, keda: {triggers: [{type: redis}]}}",
        check: |workload, report| each(workload, report, target),
    },
    Rule {
        code: "cpln/keda-range",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The provider takes KEDA's intervals from 1 second up.",
        failing: "options.autoscaling: {metric: keda, keda: {pollingInterval: 0, triggers: [{type: redis}]}}",
        passing: "options.autoscaling: {metric: keda, keda: {pollingInterval: 15, triggers: [{type: redis}]}}",
        check: declared,
    },
    Rule {
        code: "cpln/keda-metric-type",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The provider takes the metric types AverageValue, Value and Utilization.",
        failing: "options.autoscaling: {metric: keda, keda: {triggers: [{type: redis, metricType: value}]}}",
        passing: "options.autoscaling: {metric: keda, keda: {triggers: [{type: redis, metricType: Value}]}}",
        check: declared,
    },
    Rule {
        code: "cpln/keda-fallback",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The provider takes a fallback only beside a trigger whose metric type is \
            AverageValue, the default, and whose type is neither cpu nor memory. It knows four \
            behaviours.",
        failing: "options.autoscaling: {metric: keda, keda: {triggers: [{type: cpu}], fallback: {failureThreshold: 3, replicas: 2}}}",
        passing: "options.autoscaling: {metric: keda, keda: {triggers: [{type: redis}], fallback: {failureThreshold: 3, replicas: 2}}}",
        check: |workload, report| each(workload, report, fallback),
    },
    Rule {
        code: "cpln/keda-behavior",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "KEDA hands the pace of scaling to a Kubernetes autoscaler, and the API holds \
            it to the same limits: a window of up to an hour, and periods of up to half of one.",
        failing: "options.autoscaling: {metric: keda, keda: {triggers: [{type: redis}]}}\n\
            options.autoscaling.keda.advanced.horizontalPodAutoscalerConfig.behavior.scaleDown.stabilizationWindowSeconds: 7200",
        passing: "options.autoscaling: {metric: keda, keda: {triggers: [{type: redis}]}}\n\
            options.autoscaling.keda.advanced.horizontalPodAutoscalerConfig.behavior.scaleDown.stabilizationWindowSeconds: 600",
        check: declared,
    },
    Rule {
        code: "cpln/keda-idle",
        severity: Severity::Warning,
        applies_to: &[WORKLOAD],
        explanation: "KEDA scales a workload only while the metric is keda and there is a trigger.",
        failing: "options.autoscaling: {metric: rps, keda: {triggers: [{type: redis}]}}",
        passing: "options.autoscaling: {metric: keda, keda: {triggers: [{type: redis}]}}",
        check: |workload, report| each(workload, report, idle),
    },
    Rule {
        code: "cpln/keda-gvc",
        severity: Severity::Warning,
        applies_to: &[WORKLOAD],
        explanation: "KEDA runs only in a GVC that turns it on, and can use only the secrets that \
            the GVC lists for it.",
        failing: "resources: {shop: {type: 'cpln:Gvc', properties: {name: shop, locations: [aws-us-west-2]}}}\n\
            options.autoscaling: {metric: keda, keda: {triggers: [{type: redis}]}}",
        passing: "resources: {shop: {type: 'cpln:Gvc', properties: {name: shop, locations: [aws-us-west-2], keda: {enabled: true}}}}\n\
            options.autoscaling: {metric: keda, keda: {triggers: [{type: redis}]}}",
        check: |workload, report| each(workload, report, gvc),
    },
];

fn wrong_type(options: &Options, kind: Option<Type>, report: &mut Report) {
    let keda = options.scaling.key("keda");
    if let Some(kind @ (Type::Serverless | Type::Vm)) = kind
        && (keda.is_set() || options.metric() == Some(Metric::Keda))
    {
        let message = format!(
            "A {} cannot scale with KEDA. Make it standard or stateful, or remove KEDA.",
            kind.noun()
        );
        report.at(&keda, message).fixes(Type::Standard.offer(&keda).filter(|_| kind != Type::Vm));
    }
}

fn target(options: &Options, _: Option<Type>, report: &mut Report) {
    let target = options.scaling.key("target");
    if options.metric() == Some(Metric::Keda) && target.is_set() {
        report
            .at(&target, "KEDA takes its targets from its triggers. Remove this one.")
            .fixes(remove_only(&target));
    }
}

fn fallback(options: &Options, _: Option<Type>, report: &mut Report) {
    let (fallback, triggers) =
        (options.scaling.field("keda.fallback"), options.scaling.field("keda.triggers"));
    let may_serve = |trigger: &Field| {
        trigger.key("metricType").text().is_none_or(|kind| kind == "AverageValue")
            && !matches!(trigger.key("type").text(), Some("cpu" | "memory"))
    };
    if fallback.is_set() && triggers.count().is_some() && !triggers.children().iter().any(may_serve)
    {
        let message = "A fallback needs a trigger with the metric type AverageValue, other than cpu \
            or memory. Add one, or remove the fallback.";
        report.at(&fallback, message).fixes(remove_only(&fallback));
    }
}

fn idle(options: &Options, kind: Option<Type>, report: &mut Report) {
    let (keda, metric) = (options.scaling.key("keda"), options.scaling.key("metric"));
    if !kind.is_some_and(Type::is_always_on) || metric.is_unknown() {
        return;
    }
    if options.metric() != Some(Metric::Keda) && keda.is_set() {
        report
            .at(&keda, "These KEDA settings do nothing until the metric is keda.")
            .fixes(options.offer(Metric::Keda).filter(|_| !options.has_multis()))
            .fixes(remove_only(&keda));
    } else if options.metric() == Some(Metric::Keda)
        && keda.key("triggers").count() == Some(0)
        && keda.key("fallback").is_absent()
    {
        report.at(&keda, "KEDA has no trigger, so the workload will not scale. Add one.");
    }
}

fn gvc(options: &Options, kind: Option<Type>, report: &mut Report) {
    if options.metric() != Some(Metric::Keda) || !kind.is_some_and(Type::is_always_on) {
        return;
    }
    let Some(gvc) = link::linked(&options.block.field("/gvc"), GVC) else { return };
    let (name, enabled, secrets) =
        (&gvc.owner().name, gvc.field("keda.enabled"), gvc.field("keda.secrets"));
    if enabled.is_absent() || enabled.bool() == Some(false) {
        report
            .at(
                &options.scaling.key("metric"),
                format!("KEDA is off in the GVC {name}. Turn it on there."),
            )
            .fixes(put(format!("Turn KEDA on in {name}"), &enabled, true));
    }
    let listed = secrets.children();
    for field in options.scaling.each("keda.triggers[].authenticationRef.name") {
        let Some(wanted) = field.text().filter(|_| !secrets.is_unknown()) else { continue };
        let may_be_it = |entry: &Field| match entry.text() {
            Some(text) => link::name_in(text, SECRET) == Some(wanted),
            None => entry
                .target(SECRET)
                .is_none_or(|secret| secret.key("name").text().is_none_or(|own| own == wanted)),
        };
        if !listed.iter().any(may_be_it) {
            let secret =
                link::linked(&field, SECRET).map(|secret| link::output(&secret, "selfLink"));
            let entry =
                secret.or_else(|| link::is_name(wanted).then(|| format!("//secret/{wanted}")));
            let fix = entry
                .filter(|_| secrets.is_editable())
                .map(|entry| Fix::choice(format!("List it in {name}"), [secrets.append(entry)]));
            report
                .at(
                    &field,
                    format!("The GVC {name} does not list this secret for KEDA. Add it there."),
                )
                .fixes(fix);
        }
    }
}
