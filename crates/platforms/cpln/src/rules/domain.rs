//! Domains (libs-go, pkg/schema/domain/validate.go). Their routes have a topic of their own.

use stackform_check::rules::{
    Report, Rule, declared,
    fixes::{put, remove, use_text},
};
use stackform_model::{Severity, program::Field};

use crate::{
    link::{self, DOMAIN},
    re2,
};

pub(super) const RULES: &[Rule] = &[
    Rule {
        code: "cpln/domain-name",
        severity: Severity::Error,
        applies_to: &[DOMAIN],
        explanation: "A domain's name is its hostname, so it cannot be left for Pulumi to make up. \
            The API takes no scheme, path or wildcard.",
        failing: "name: https://shop.example.com",
        passing: "name: shop.example.com",
        check: declared,
    },
    Rule {
        code: "cpln/domain-ports",
        severity: Severity::Error,
        applies_to: &[DOMAIN],
        explanation: "The provider asks a domain for its spec, with at least one port.",
        failing: "spec: {dnsMode: cname}",
        passing: "spec: {dnsMode: cname, ports: [{number: 443}]}",
        check: declared,
    },
    Rule {
        code: "cpln/domain-value",
        severity: Severity::Error,
        applies_to: &[DOMAIN],
        explanation: "The API holds the DNS mode, protocols, TLS versions and cipher suites to fixed \
            choices. An allowed origin is exact or an RE2 pattern, not both.",
        failing: "spec.ports[0].protocol: https",
        passing: "spec.ports[0].protocol: http2",
        check: |domain, report| {
            for pattern in domain.each("spec.ports[].cors.allowOrigins[].regex") {
                re2::check(&pattern, report);
            }
        },
    },
    Rule {
        code: "cpln/domain-link",
        severity: Severity::Error,
        applies_to: &[DOMAIN],
        explanation: "The API takes a domain's GVC, workload and certificates as links. A domain \
            belongs to no GVC, so the link to a workload must name one.",
        failing: "spec.gvcLink: shop",
        passing: "spec.gvcLink: //gvc/shop",
        check: links,
    },
    Rule {
        code: "cpln/domain-routing",
        severity: Severity::Error,
        applies_to: &[DOMAIN],
        explanation: "A domain is routed in one way. With a subdomain for each workload of a GVC \
            it has no routes. With one for each replica of a workload, every port has exactly one \
            route, to that workload.",
        failing: "{spec.gvcLink: //gvc/shop, 'spec.ports[0].routes': [{prefix: /, workloadLink: //gvc/shop/workload/web}]}",
        passing: "spec.ports[0].routes: [{prefix: /, workloadLink: //gvc/shop/workload/web}]",
        check: routing,
    },
    Rule {
        code: "cpln/domain-certificate",
        severity: Severity::Error,
        applies_to: &[DOMAIN],
        explanation: "The API refuses the HTTP-01 challenge where Control Plane runs the DNS or \
            makes subdomains, which need a wildcard certificate.",
        failing: "{spec.dnsMode: ns, spec.certChallengeType: http01}",
        passing: "{spec.dnsMode: ns, spec.certChallengeType: dns01}",
        check: certificate,
    },
    Rule {
        code: "cpln/domain-apex",
        severity: Severity::Error,
        applies_to: &[DOMAIN],
        explanation: "Only a subdomain can be delegated to Control Plane. The API asks for the DNS \
            mode cname on a registered domain itself.",
        failing: "{name: example.com, spec.dnsMode: ns}",
        passing: "{name: example.com, spec.dnsMode: cname}",
        check: apex,
    },
    Rule {
        code: "cpln/domain-internal",
        severity: Severity::Error,
        applies_to: &[DOMAIN],
        explanation: "A name under .internal is not in public DNS, so the API takes no delegation, \
            GVC or challenge for it, and asks for your own certificate on each routed TLS port.",
        failing: "{name: shop.internal, spec.certChallengeType: dns01}",
        passing: "{name: shop.internal, 'spec.ports[0].tls.serverCertificate.secretLink': //secret/shop-tls}",
        check: internal,
    },
    Rule {
        code: "cpln/domain-hosts",
        severity: Severity::Error,
        applies_to: &[DOMAIN],
        explanation: "The API lets a domain accept every host or every subdomain, not both.",
        failing: "{spec.acceptAllHosts: true, spec.acceptAllSubdomains: true}",
        passing: "spec.acceptAllSubdomains: true",
        check: |domain, report| {
            let subdomains = domain.field("spec.acceptAllSubdomains");
            if subdomains.bool() == Some(true)
                && domain.field("spec.acceptAllHosts").bool() == Some(true)
            {
                report
                    .at(
                        &subdomains,
                        "Every host already includes every subdomain. Turn one of the two off.",
                    )
                    .fixes(remove(&subdomains));
            }
        },
    },
];

fn links(domain: &Field, report: &mut Report) {
    link::expect_link(&domain.field("spec.gvcLink"), &["gvc"], "//gvc/NAME", report);
    super::routes::expect_workload(&domain.field("spec.workloadLink"), report);
    for secret in domain.each("spec.ports[].tls.{serverCertificate,clientCertificate}.secretLink") {
        link::expect_link(&secret, &["secret"], "//secret/NAME", report);
    }
}

fn routing(domain: &Field, report: &mut Report) {
    let (gvc, workload) = (domain.field("spec.gvcLink"), domain.field("spec.workloadLink"));
    for routes in domain.each("spec.ports[]").iter().map(|port| port.key("routes")) {
        if gvc.is_set() && routes.count() > Some(0) {
            report
                .at(&routes, "A domain with a subdomain for each workload takes no routes. Keep one or the other.")
                .fixes(remove(&routes));
        } else if gvc.is_absent() && workload.is_set() {
            let target = routes.field("[0].workloadLink");
            let (its, own) =
                (super::routes::workload_of(&target), super::routes::workload_of(&workload));
            if routes.count().is_some_and(|count| count != 1)
                || its.zip(own).is_some_and(|(its, own)| its != own)
            {
                report.at(&routes, "With a subdomain for each replica, every port needs exactly one route, to that workload.");
            }
        }
    }
}

/// The ports that serve TLS, as 443 does by default, with no certificate of the user's.
fn uncertified<'a>(domain: &Field<'a>) -> impl Iterator<Item = Field<'a>> {
    domain.each("spec.ports[]").into_iter().filter(|port| {
        let is_default = port.key("number").effective_int() == Some(443)
            && port.key("protocol").effective_text().is_some_and(|protocol| protocol != "tcp");
        (port.key("tls").is_set() || is_default)
            && port.field("tls.serverCertificate.secretLink").is_absent()
    })
}

fn is_internal(domain: &Field) -> bool {
    domain.key("name").text().is_some_and(|name| name.ends_with(".internal"))
}

fn certificate(domain: &Field, report: &mut Report) {
    let (spec, challenge) = (domain.key("spec"), domain.field("spec.certChallengeType"));
    if challenge.text() != Some("http01") || is_internal(domain) {
        return;
    }
    let cause = if spec.key("dnsMode").text() == Some("ns") {
        "while Control Plane runs the DNS"
    } else if spec.key("workloadLink").is_set()
        || spec.key("gvcLink").is_set() && uncertified(domain).next().is_some()
    {
        "for a domain with subdomains"
    } else {
        return;
    };
    report.at(&challenge, format!("HTTP-01 cannot be used {cause}. Use DNS-01.")).fixes(put(
        "Use DNS-01",
        &challenge,
        "dns01",
    ));
}

/// Under a suffix such as co.uk an apex has more labels, but telling needs the public suffix list.
fn apex(domain: &Field, report: &mut Report) {
    let mode = domain.field("spec.dnsMode");
    let has_two_labels = domain.key("name").text().is_some_and(|name| name.split('.').count() == 2);
    if has_two_labels && mode.text() == Some("ns") && !is_internal(domain) {
        report.at(&mode, "Only a subdomain can be delegated to Control Plane. Keep the DNS yourself, with cname.").fixes(use_text(&mode, "cname"));
    }
}

fn internal(domain: &Field, report: &mut Report) {
    if !is_internal(domain) {
        return;
    }
    let mode = Some(domain.field("spec.dnsMode")).filter(|mode| mode.text() == Some("ns"));
    for field in domain
        .each("spec.{gvcLink,certChallengeType}")
        .iter()
        .chain(&mode)
        .filter(|field| field.is_set())
    {
        report
            .at(field, "A name under .internal cannot have this setting. Remove it.")
            .fixes(remove(field));
    }
    for port in uncertified(domain).filter(|port| port.key("routes").count() > Some(0)) {
        report.at(
            &port.field("tls.serverCertificate.secretLink"),
            "A name under .internal needs your own certificate. Choose a TLS secret.",
        );
    }
}
