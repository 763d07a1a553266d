//! GVCs.

use stackform_check::rules::{Report, Rule, declared, fixes::remove};
use stackform_model::{Severity, program::Field};

use crate::link::{self, GVC, POLICY, SECRET};

pub(super) const RULES: &[Rule] = &[
    Rule {
        code: "cpln/gvc-value",
        severity: Severity::Error,
        applies_to: &[GVC],
        explanation: "The provider takes the hostname formats org, legacy and default, up to two \
            trusted proxies, and no negative tier or tolerance.",
        failing: "loadBalancer.trustedProxies: 3",
        passing: "loadBalancer.trustedProxies: 2",
        check: declared,
    },
    Rule {
        code: "cpln/gvc-link",
        severity: Severity::Error,
        applies_to: &[GVC],
        explanation: "The API takes the default workload, and KEDA's identity and secrets, as links.",
        failing: "keda: {enabled: true, secrets: [queue-login]}",
        passing: "keda: {enabled: true, secrets: [//secret/queue-login]}",
        check: links,
    },
    Rule {
        code: "cpln/gvc-sampling",
        severity: Severity::Error,
        applies_to: &[GVC],
        explanation: "The share of requests to trace is a percentage, from 0 to 100.",
        failing: "controlplaneTracing.sampling: 1000",
        passing: "controlplaneTracing.sampling: 0.5",
        check: declared,
    },
    Rule {
        code: "cpln/gvc-tracing",
        severity: Severity::Warning,
        applies_to: &[GVC],
        explanation: "A GVC sends its traces to one place.",
        failing: "{controlplaneTracing: {sampling: 10}, otelTracing: {sampling: 10, endpoint: 'otel.example.com:4317'}}",
        passing: "otelTracing: {sampling: 10, endpoint: 'otel.example.com:4317'}",
        check: tracing,
    },
    Rule {
        code: "cpln/gvc-bare-name",
        severity: Severity::Warning,
        applies_to: &[GVC],
        explanation: "The provider puts /org/ORG/location/ or /org/ORG/secret/ before these names. \
            Given a link, it makes one that leads nowhere.",
        failing: "locations: [//location/aws-eu-central-1]",
        passing: "locations: [aws-eu-central-1]",
        check: |gvc, report| {
            for field in gvc.each("{locations[],pullSecrets[],locationOptions[].name}") {
                link::expect_bare_name(&field, report);
            }
        },
    },
    Rule {
        code: "cpln/gvc-no-location",
        severity: Severity::Warning,
        applies_to: &[GVC],
        explanation: "A GVC with no location accepts workloads, and runs them nowhere.",
        failing: "locations: []",
        passing: "locations: [aws-eu-central-1]",
        check: |gvc, report| {
            let locations = gvc.key("locations");
            if locations.count() == Some(0) && gvc.key("locationQuery").is_absent() {
                report.at(
                    &locations,
                    "The GVC has no location, so its workloads run nowhere. Add one.",
                );
            }
        },
    },
    Rule {
        code: "cpln/pull-secret-type",
        severity: Severity::Warning,
        applies_to: &[GVC],
        explanation: "Only a Docker, ECR or Google Cloud secret can sign in to a registry.",
        failing: "config: {login: {type: string, secret: true}}\n\
            resources: {registry: {type: 'cpln:Secret', properties: {name: registry, opaque: {payload: '${login}'}}}}\n\
            pullSecrets: ['${registry.name}']",
        passing: "config: {login: {type: string, secret: true}}\n\
            resources: {registry: {type: 'cpln:Secret', properties: {name: registry, docker: '${login}'}}}\n\
            pullSecrets: ['${registry.name}']",
        check: pull_secrets,
    },
    Rule {
        code: "cpln/query",
        severity: Severity::Error,
        applies_to: &[GVC, POLICY],
        explanation: "The provider holds a query's fetch, match and tests to fixed choices.",
        failing: "locationQuery.spec.terms: [{tag: region, op: '==', value: eu}]",
        passing: "locationQuery.spec.terms: [{tag: region, op: '=', value: eu}]",
        check: declared,
    },
];

fn links(gvc: &Field, report: &mut Report) {
    link::expect_link(&gvc.key("aliasWorkloadLink"), &["workload"], "//workload/NAME", report);
    link::expect_link(&gvc.field("keda.identityLink"), &["identity"], "//identity/NAME", report);
    for secret in gvc.each("keda.secrets[]") {
        link::expect_link(&secret, &["secret"], "//secret/NAME", report);
    }
}

fn tracing(gvc: &Field, report: &mut Report) {
    let blocks = gvc.each("{otelTracing,lightstepTracing,controlplaneTracing}");
    for extra in blocks.iter().filter(|block| block.is_set()).skip(1) {
        report.at(extra, "Only one kind of tracing can apply. Keep one.").fixes(remove(extra));
    }
}

fn pull_secrets(gvc: &Field, report: &mut Report) {
    for field in gvc.each("pullSecrets[]") {
        if let Some(secret) =
            link::linked(&field, SECRET).filter(|secret| secret.each("{docker,ecr,gcp}").is_empty())
        {
            let message = format!(
                "{} cannot sign in to a registry. Use a Docker, ECR or Google Cloud secret.",
                secret.owner().name
            );
            report.at(&field, message).fixes(remove(&field));
        }
    }
}
