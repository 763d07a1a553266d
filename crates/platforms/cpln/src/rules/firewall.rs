//! A workload's firewall.

use stackform_check::rules::{
    Report, Rule, declared,
    fixes::{put, remove, safely, use_text},
    report_covered,
};
use stackform_model::{
    Fix, Severity,
    network::{Addresses, Cidr, Range},
    program::Field,
    words,
};
use stackform_yaml::{IndexMap, Value};

use crate::{
    link::{self, Link, WORKLOAD},
    re2,
};

pub(super) const RULES: &[Rule] = &[
    Rule {
        code: "cpln/cidr",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The API takes an IPv4 or IPv6 address, with or without a prefix length.",
        failing: "firewallSpec.external.inboundAllowCidrs: [203.0.113.0/33]",
        passing: "firewallSpec.external.inboundAllowCidrs: [203.0.113.0/24, '2001:db8::1']",
        check: cidr,
    },
    Rule {
        code: "cpln/cidr-count",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The provider takes up to 250 allowed sources.",
        failing: "variables:\n  \
              four: 192.0.2.1,192.0.2.2,192.0.2.3,192.0.2.4\n  \
              more: ${four},${four},${four},${four},${four},${four},${four},${four}\n\
            firewallSpec.external.inboundAllowCidrs:\n  \
              fn::split: [',', '${more},${more},${more},${more},${more},${more},${more},${more}']",
        passing: "firewallSpec.external.inboundAllowCidrs: [192.0.2.0/24]",
        check: declared,
    },
    Rule {
        code: "cpln/cidr-redundant",
        severity: Severity::Warning,
        applies_to: &[WORKLOAD],
        explanation: "An entry that another in the same list repeats or covers changes nothing, \
            and can make a list look narrower than it is.",
        failing: "firewallSpec.external.inboundAllowCidrs: [0.0.0.0/0, 203.0.113.0/24]",
        passing: "firewallSpec.external.inboundAllowCidrs: [198.51.100.0/24, 203.0.113.0/24]",
        check: redundant,
    },
    Rule {
        code: "cpln/hostname",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The API takes a bare hostname in lower case, of up to 128 characters, with a \
            star only at its start.",
        failing: "firewallSpec.external.outboundAllowHostnames: ['https://api.example.com/v1']",
        passing: "firewallSpec.external.outboundAllowHostnames: [api.example.com, '*.example.org']",
        check: hostname,
    },
    Rule {
        code: "cpln/outbound-port",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "An outbound port is from 80 to 65000 and none of Control Plane's own, with \
            the protocol http, https or tcp.",
        failing: "firewallSpec.external.outboundAllowPorts: [{number: 25, protocol: tcp}]",
        passing: "firewallSpec.external.outboundAllowPorts: [{number: 587, protocol: tcp}]",
        check: declared,
    },
    Rule {
        code: "cpln/header-filter",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The provider lets a filter admit values or refuse them, not both, on a \
            header whose name has up to 128 characters.",
        failing: "firewallSpec.external.http.inboundHeaderFilters: [{key: x-env, allowedValues: [prod], blockedValues: [test]}]",
        passing: "firewallSpec.external.http.inboundHeaderFilters: [{key: x-env, allowedValues: [prod]}]",
        check: declared,
    },
    Rule {
        code: "cpln/header-filter-twice",
        severity: Severity::Warning,
        applies_to: &[WORKLOAD],
        explanation: "The API keeps only the first filter on a header, and drops the others with \
            no error. Source: HeaderFilterList in controlplane-com/libs-go.",
        failing: "firewallSpec.external.http.inboundHeaderFilters: [{key: user-agent, blockedValues: ['^BadBot']}, {key: user-agent, blockedValues: ['^Scraper']}]",
        passing: "firewallSpec.external.http.inboundHeaderFilters: [{key: user-agent, blockedValues: ['^BadBot', '^Scraper']}]",
        check: repeated_headers,
    },
    Rule {
        code: "cpln/header-regex",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The API compiles a filter's patterns with RE2, which has no look-around, no \
            back-references and no count above 1000.",
        failing: "firewallSpec.external.http.inboundHeaderFilters: [{key: x-env, allowedValues: ['^(?!test)']}]",
        passing: "firewallSpec.external.http.inboundHeaderFilters: [{key: x-env, blockedValues: ['^test']}]",
        check: |workload, report| {
            let patterns =
                "firewallSpec.external.http.inboundHeaderFilters[].{allowedValues,blockedValues}[]";
            workload.each(patterns).iter().for_each(|pattern| re2::check(pattern, report));
        },
    },
    Rule {
        code: "cpln/internal-type",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The provider takes none, workload-list, same-gvc and same-org.",
        failing: "firewallSpec.internal.inboundAllowType: same_gvc",
        passing: "firewallSpec.internal.inboundAllowType: same-gvc",
        check: declared,
    },
    Rule {
        code: "cpln/internal-link",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The API takes a caller as a link to a workload or an agent, or as \
            cpln://internal/keda. A bare name is refused.",
        failing: "firewallSpec.internal: {inboundAllowType: workload-list, inboundAllowWorkloads: [web]}",
        passing: "firewallSpec.internal: {inboundAllowType: workload-list, inboundAllowWorkloads: [//gvc/shop/workload/web]}",
        check: |workload, report| {
            for caller in workload
                .each(CALLERS)
                .iter()
                .filter(|one| one.text() != Some("cpln://internal/keda"))
            {
                link::expect_link(
                    caller,
                    &["workload", "agent"],
                    "//gvc/GVC/workload/NAME",
                    report,
                );
            }
        },
    },
    Rule {
        code: "cpln/internal-link-short",
        severity: Severity::Warning,
        applies_to: &[WORKLOAD],
        explanation: "The API's schema completes //workload/NAME with the workload's own GVC, but \
            Control Plane's guides say that it is refused. The long form is certain.",
        failing: "firewallSpec.internal: {inboundAllowType: workload-list, inboundAllowWorkloads: [//workload/web]}",
        passing: "firewallSpec.internal: {inboundAllowType: workload-list, inboundAllowWorkloads: [//gvc/shop/workload/web]}",
        check: short_link,
    },
    Rule {
        code: "cpln/internal-list",
        severity: Severity::Warning,
        applies_to: &[WORKLOAD],
        explanation: "An empty list admits nobody, and a list is ignored while the type is none.",
        failing: "firewallSpec.internal: {inboundAllowWorkloads: [//gvc/shop/workload/web]}",
        passing: "firewallSpec.internal: {inboundAllowType: workload-list, inboundAllowWorkloads: [//gvc/shop/workload/web]}",
        check: internal_list,
    },
    Rule {
        code: "cpln/outbound-private",
        severity: Severity::Warning,
        applies_to: &[WORKLOAD],
        explanation: "Control Plane's managed locations drop traffic to private, loopback and \
            link-local addresses, allowed or not. An identity's network resources reach them.",
        failing: "firewallSpec.external.outboundAllowCidrs: [10.0.0.0/16]",
        passing: "firewallSpec.external.outboundAllowCidrs: [203.0.113.0/24]",
        check: outbound_private,
    },
    Rule {
        code: "cpln/outbound-ports-replace",
        severity: Severity::Warning,
        applies_to: &[WORKLOAD],
        explanation: "Allowed hostnames are open on ports 80, 443 and 445 only until a port is \
            listed. The list then takes their place.",
        failing: "firewallSpec.external: {outboundAllowHostnames: [db.example.com], outboundAllowPorts: [{number: 5432, protocol: tcp}]}",
        passing: "firewallSpec.external: {outboundAllowHostnames: [db.example.com], outboundAllowPorts: [{number: 5432, protocol: tcp}, {number: 443, protocol: https}]}",
        check: ports_replace,
    },
];

const LISTS: &str = "firewallSpec.external.{inboundAllowCidrs,inboundBlockedCidrs,outboundAllowCidrs,outboundBlockedCidrs}";
pub(super) const CALLERS: &str = "firewallSpec.internal.inboundAllowWorkloads[]";

/// Host bits and leading zeros pass, but no space does.
pub(crate) fn block(text: &str) -> Option<Range> {
    Cidr::lenient(text).filter(|_| !text.contains(char::is_whitespace)).map(Cidr::range)
}

fn cidr(workload: &Field, report: &mut Report) {
    for entry in workload.each(LISTS).iter().flat_map(Field::children) {
        let Some(text) = entry.coerced_text().filter(|text| block(text).is_none()) else {
            continue;
        };
        let tidy: String = text.split_whitespace().collect();
        let advice = match text.split_once('/').and_then(|(address, _)| block(address)) {
            Some(address) if block(&tidy).is_none() => {
                format!(
                    "The prefix must be from 0 to {}.",
                    if address.is_ipv6() { 128 } else { 32 }
                )
            }
            _ if text.contains(',') => "Give each on a row of its own.".to_owned(),
            _ => "Write it like 203.0.113.7 or 203.0.113.0/24.".to_owned(),
        };
        report
            .at(
                &entry,
                format!("{} is not an address or a CIDR block. {advice}", words::quoted(&text)),
            )
            .fixes(block(&tidy).and_then(|_| use_text(&entry, &tidy)));
    }
}

fn redundant(workload: &Field, report: &mut Report) {
    workload.each(LISTS).iter().for_each(|list| report_covered(list, block, report));
}

/// libs-go, pkg/schema/workload/validate.go.
fn is_hostname(text: &str) -> bool {
    let body = text.strip_prefix('*').unwrap_or(text);
    text.len() <= 128
        && !text.bytes().all(|c| c.is_ascii_digit())
        && !(body.is_empty() || body.starts_with('-') || body.ends_with('-'))
        && body
            .bytes()
            .all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || matches!(c, b'.' | b'-'))
}

fn hostname(workload: &Field, report: &mut Report) {
    for entry in workload.each("firewallSpec.external.outboundAllowHostnames[]") {
        let Some(text) = entry.coerced_text().filter(|text| !is_hostname(text)) else { continue };
        let lower = text.trim().to_ascii_lowercase();
        let after_scheme = lower.split_once("://").map_or(&*lower, |(_, rest)| rest);
        let host = after_scheme.split(['/', ':']).next().filter(|host| is_hostname(host));
        let message = match text.as_str() {
            "*" => {
                "A star alone is not a hostname. To allow every host, allow the address 0.0.0.0/0."
            }
            long if long.len() > 128 => "Hostname must be 128 characters or fewer.",
            _ => {
                "Hostname must be like api.example.com or *.example.com: in lower case, with no scheme, port or path."
            }
        };
        let fix = host.filter(|_| block(&text).is_none()).and_then(|host| use_text(&entry, host));
        report.at(&entry, message).fixes(if host == Some(&lower) { safely(fix) } else { fix });
    }
}

fn short_link(workload: &Field, report: &mut Report) {
    for caller in workload.each(CALLERS) {
        if let Some(Link { gvc: None, kind: "workload", name }) =
            caller.text().and_then(Link::parse)
        {
            let gvc = workload.key("gvc");
            let long = gvc
                .written()
                .and_then(Value::as_str)
                .map(|gvc| format!("//gvc/{gvc}/workload/{name}"));
            report
                .at(&caller, format!("This link names no GVC, and may be refused. Write //gvc/GVC/workload/{name}."))
                .fixes(safely(long.filter(|_| link::is_name(name)).and_then(|long| put("Add the workload's GVC", &caller, long))));
        }
    }
}

fn internal_list(workload: &Field, report: &mut Report) {
    let internal = workload.field("firewallSpec.internal");
    let (kind, list) = (internal.key("inboundAllowType"), internal.key("inboundAllowWorkloads"));
    match (kind.effective_text().as_deref(), list.count()) {
        (Some("workload-list"), Some(0)) => {
            report.at(&list, "No workload is listed, so none can call this one. Add the callers.");
        }
        (Some("none"), Some(1..)) => {
            report
                .at(
                    &list,
                    "The listed workloads cannot call this one while Allowed callers is None.",
                )
                .fixes(put("Admit those listed", &kind, "workload-list"))
                .fixes(remove(&list));
        }
        _ => {}
    }
}

fn outbound_private(workload: &Field, report: &mut Report) {
    let entries = workload.each("firewallSpec.external.outboundAllowCidrs[]");
    // controlplane-com/ai-plugin, skills/firewall-networking.
    for entry in &entries {
        if entry.text().and_then(block).is_some_and(|range| Addresses::unrouted().contains(range)) {
            let message = "Managed locations drop traffic to private addresses, even allowed ones. \
                Reach them through an identity's network resources.";
            report.at(entry, message).fixes(remove(entry));
        }
    }
}

fn ports_replace(workload: &Field, report: &mut Report) {
    let external = workload.field("firewallSpec.external");
    let list = external.key("outboundAllowPorts");
    let is_other = |port: &Field| port.key("number").int().is_some_and(|number| number != 443);
    if external.key("outboundAllowHostnames").count() > Some(0)
        && list.count() > Some(0)
        && list.children().iter().all(is_other)
    {
        let https = Value::map([("number", Value::from(443)), ("protocol", "https".into())]);
        report
            .at(&list, "These ports replace the usual ones, so the allowed hostnames are closed on 443. Add it if they serve HTTPS.")
            .fixes(list.is_editable().then(|| Fix::choice("Add port 443", [list.append(https)])));
    }
}

fn repeated_headers(workload: &Field, report: &mut Report) {
    let filters = workload.each("firewallSpec.external.http.inboundHeaderFilters[]");
    let mut firsts = IndexMap::default();
    for filter in &filters {
        let key = filter.key("key");
        let Some(header) = key.coerced_text() else { continue };
        let first = *firsts.entry(header.clone()).or_insert(filter);
        // The provider sends a set, in which equal filters are one.
        let is_same = first.settled().is_some_and(|own| Some(own) == filter.settled());
        if first.path() == filter.path() || is_same {
            continue;
        }
        let message = format!(
            "Control Plane keeps only one filter on {}, and drops the other. Give one filter all \
            the patterns.",
            words::quoted(&header)
        );
        report.at(&key, message).fixes(joined_filters(first, filter));
    }
}

/// A filter either admits or refuses, so only two of a kind can be joined.
fn joined_filters(first: &Field, second: &Field) -> Option<Fix> {
    let shared = ["allowedValues", "blockedValues"].map(|key| (first.key(key), second.key(key)));
    let (kept, moved) = shared.into_iter().find(|(kept, moved)| kept.is_set() && moved.is_set())?;
    let patterns = kept.written()?.as_list()?.iter().chain(moved.written()?.as_list()?);
    let edits = [kept.set(Value::list(patterns.cloned())), second.unset()];
    Some(Fix::choice("Join the two filters", edits))
}
