//! A workload's load balancer, and the retries of its requests.

use stackform_check::rules::{
    Report, Rule, declared,
    fixes::{put, remove, use_value},
};
use stackform_model::{Severity, program::Field};
use stackform_yaml::IndexSet;

use crate::{
    link::WORKLOAD,
    workload::{Type, containers, port_numbers},
};

pub(super) const RULES: &[Rule] = &[
    Rule {
        code: "cpln/retry",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The API takes Envoy's named causes and single status codes, but not its \
            wildcards such as 5xx. The count of attempts cannot be negative.",
        failing: "requestRetryPolicy.retryOns: [5xx]",
        passing: "requestRetryPolicy.retryOns: ['503', gateway-error]",
        check: declared,
    },
    Rule {
        code: "cpln/replica-direct",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "Only a stateful workload's replicas have lasting names, so the API gives no \
            other type an endpoint for each.",
        failing: "loadBalancer.replicaDirect: true",
        passing: "{type: stateful, loadBalancer.replicaDirect: true}",
        check: replica_direct,
    },
    Rule {
        code: "cpln/direct-port",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The provider takes a public port from 22 to 32768, the protocol TCP or UDP \
            in upper case, and a container port that a container could listen on.",
        failing: "loadBalancer.direct: {enabled: false, ports: [{externalPort: 443, protocol: tcp}]}",
        passing: "loadBalancer.direct: {enabled: false, ports: [{externalPort: 443, protocol: TCP}]}",
        check: declared,
    },
    Rule {
        code: "cpln/direct-unreachable",
        severity: Severity::Warning,
        applies_to: &[WORKLOAD],
        explanation: "A direct load balancer carries traffic only from sources that the firewall \
            allows, on ports that it lists once each, to ports that a container has.",
        failing: "firewallSpec.external.inboundAllowCidrs: [0.0.0.0/0]\n\
            loadBalancer.direct: {enabled: true, ports: [{externalPort: 443, protocol: TCP, containerPort: 8443}]}",
        passing: "firewallSpec.external.inboundAllowCidrs: [0.0.0.0/0]\n\
            loadBalancer.direct: {enabled: true, ports: [{externalPort: 443, protocol: TCP, containerPort: 8080}]}",
        check: unreachable,
    },
    Rule {
        code: "cpln/geo-length",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The provider takes header names of up to 128 characters.",
        failing: "variables: {word: a-header-with-a-name-of-sixty-five-characters-only-to-make-a-point}\n\
            loadBalancer.geoLocation: {enabled: true, headers: {city: '${word}${word}'}}",
        passing: "loadBalancer.geoLocation: {enabled: true, headers: {city: x-city}}",
        check: declared,
    },
    Rule {
        code: "cpln/geo-headers",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "While location headers are on, the API asks for at least one, and for each \
            to have its own name.",
        failing: "loadBalancer.geoLocation: {enabled: true}",
        passing: "loadBalancer.geoLocation: {enabled: true, headers: {country: x-country}}",
        check: geo_headers,
    },
];

fn replica_direct(workload: &Field, report: &mut Report) {
    let field = workload.field("loadBalancer.replicaDirect");
    if field.bool() == Some(true) && Type::of(workload).is_some_and(|kind| kind != Type::Stateful) {
        report
            .at(&field, "Only a stateful workload can have an endpoint for each replica. Turn this off, or change the type.")
            .fixes(remove(&field));
    }
}

fn unreachable(workload: &Field, report: &mut Report) {
    let direct = workload.field("loadBalancer.direct");
    if direct.key("enabled").bool() != Some(true) {
        return;
    }
    let ports = direct.key("ports");
    if ports.count() == Some(0) {
        report.at(&ports, "The direct load balancer has no ports, so it carries nothing. Add one.");
    }
    if workload.field("firewallSpec.external.inboundAllowCidrs").count() == Some(0) {
        report.at(&direct.key("enabled"), "The firewall allows no source, and the direct load balancer obeys it. Add allowed sources under Firewall.");
    }
    let lists: Option<Vec<_>> = containers(workload).iter().map(port_numbers).collect();
    let exposed = lists.filter(|lists| !lists.is_empty()).map(|lists| lists.concat());
    let mut seen = IndexSet::default();
    for row in ports.children() {
        let (public, inner) = (row.key("externalPort"), row.key("containerPort"));
        let Some(protocol) = row.key("protocol").coerced_text() else { continue };
        if let Some(number) =
            public.int().filter(|number| !seen.insert((*number, protocol.clone())))
        {
            report
                .at(&public, format!("{protocol} port {number} is already listed. Choose another."))
                .fixes(remove(&row));
        }
        if let Some((number, exposed)) = inner.int().zip(exposed.as_ref())
            && protocol == "TCP"
            && !exposed.contains(&number)
            && super::keeps_limits(&inner)
        {
            report
                .at(&inner, format!("No container has port {number}. Add it to one, or choose a port that is there."))
                .fixes(exposed.first().and_then(|first| use_value(&inner, *first)));
        }
    }
}

fn geo_headers(workload: &Field, report: &mut Report) {
    let geo = workload.field("loadBalancer.geoLocation");
    if geo.key("enabled").bool() != Some(true) {
        return;
    }
    let headers = geo.key("headers");
    let named: Vec<_> = headers
        .each("{country,region,city,asn}")
        .into_iter()
        .filter(|one| one.text() != Some(""))
        .collect();
    if named.is_empty() {
        report.at(&headers, "Name at least one location header, or turn them off.").fixes(put(
            "Add a country header",
            &headers.key("country"),
            "x-geo-country",
        ));
    }
    let mut seen = IndexSet::default();
    for field in named.iter().filter(|field| field.text().is_some_and(|name| !seen.insert(name))) {
        report.at(field, "Another location header has this name. Give each its own.");
    }
}
