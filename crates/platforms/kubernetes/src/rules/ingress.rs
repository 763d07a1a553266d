//! Ingresses.

use stackform_check::rules::{Report, Rule};
use stackform_model::{Fix, program::Field, words};

use super::{
    error_on,
    findings::{unknown_name, unwanted},
    warning_on,
};
use crate::{
    INGRESS, labels,
    places::{defaulted, is_given, texts},
    read::Cursor,
    workloads,
};

const ERROR: Rule = error_on(&[INGRESS]);

pub(super) const RULES: &[Rule] = &[
    Rule {
        code: "k8s/ingress",
        explanation: "An Ingress has a rule or a default backend, and names one class.",
        failing: "spec.rules: []",
        passing: "spec.ingressClassName: nginx",
        check: |ingress, report| {
            let (rules, class) =
                (ingress.field("spec.rules"), ingress.field("spec.ingressClassName"));
            if rules.is_unset() && ingress.field("spec.defaultBackend").is_absent() {
                report.at(&rules, "The Ingress needs a host, or a backend for all requests.");
            }
            let old = ingress.field("metadata.annotations").key("kubernetes.io/ingress.class");
            if old.text().zip(class.text()).is_some_and(|(old, new)| old != new) {
                unwanted(
                    &old,
                    "This annotation names another class than the Ingress class.",
                    report,
                );
            }
        },
        ..ERROR
    },
    Rule {
        code: "k8s/ingress-host",
        explanation: "A host is a lower-case DNS name, whose first label may be a star. It is \
            never an address or a URL.",
        failing: "spec.rules[0].host: https://shop.example.com",
        passing: "spec.rules[0].host: \"*.example.com\"",
        ..ERROR
    },
    Rule {
        code: "k8s/ingress-path",
        explanation: "A path starts with a slash and says how it is matched.",
        failing: "spec.rules[0].http.paths[0].path: api",
        passing: "spec.rules[0].http.paths[0].path: /api",
        ..ERROR
    },
    Rule {
        code: "k8s/ingress-backend",
        explanation: "A backend is a Service with one port, by number or by name, or else another \
            resource.",
        failing: "spec.rules[0].http.paths[0].backend.service.port: {number: 80, name: http}",
        passing: "spec.rules[0].http.paths[0].backend.service.port: {name: http}",
        check: |ingress, report| backends(ingress).iter().for_each(|one| backend(one, report)),
        ..ERROR
    },
    Rule {
        code: "k8s/ingress-no-port",
        explanation: "The backend's Service is in the design and has no such port. An Ingress uses \
            the Service's port, not the pod's.",
        failing: "resources: {web: {type: \"kubernetes:core/v1:Service\", properties: {metadata: {name: web}, spec: {ports: [{port: 8080}]}}}}",
        passing: "resources: {web: {type: \"kubernetes:core/v1:Service\", properties: {metadata: {name: web}, spec: {ports: [{port: 80}]}}}}",
        check: |ingress, report| {
            backends(ingress).iter().for_each(|one| service_port(&one.key("service"), report));
        },
        ..warning_on(&[INGRESS])
    },
];

fn backends<'a>(ingress: &Field<'a>) -> Vec<Field<'a>> {
    ingress.each("spec.{defaultBackend,rules[].http.paths[].backend}")
}

fn backend(backend: &Field, report: &mut Report) {
    let (number, name) = (backend.field("service.port.number"), backend.field("service.port.name"));
    if is_given(&number) && is_given(&name) {
        report
            .at(&name, "Give the port by number or by name, not both.")
            .choice("Keep the number", [name.unset()])
            .choice("Keep the name", [number.unset()]);
    } else if backend.key("service").is_set() && number.is_unset() && name.is_unset() {
        report.at(&number, "The Service's port is needed, by number or by name.");
    }
    for part in backend.each("resource.{kind,name}") {
        if part
            .text()
            .is_some_and(|text| matches!(text, "" | "." | "..") || text.contains(['/', '%']))
        {
            report.at(
                &part,
                format!("{} must be a plain name, with no \"/\" or \"%\".", part.label()),
            );
        }
    }
    let group = backend.field("resource.apiGroup");
    if group.text().is_some_and(|text| !labels::is_subdomain(text)) {
        report.at(&group, "API group must be a lower-case DNS name.");
    }
}

fn service_port(backend: &Field, report: &mut Report) {
    let Some(service) = workloads::named(&backend.key("name"), "Service") else { return };
    let (ports, number, name) =
        (service.field("spec.ports"), backend.field("port.number"), backend.field("port.name"));
    if !is_given(&ports) {
        return;
    }
    if let Some(names) = texts(&ports, "name").filter(|_| is_given(&name)) {
        unknown_name(&name, &names, "port of that Service", report);
    }
    if let Some((known, own)) = texts(&ports, "port").zip(defaulted(&number))
        && !own.is_empty()
        && !known.contains(&own)
    {
        let fix = |port: &Field| {
            Some(Fix::choice(format!("Use {}", port.int()?), [number.set(port.int()?)]))
        };
        let message =
            format!("{} has no port {own}. Use {}.", service.owner().name, words::join_or(known));
        report.at(&number, message).fixes(ports.each("[].port").iter().filter_map(fix).take(3));
    }
}
