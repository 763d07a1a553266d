//! Routes, whether in a domain's own list or as resources that the provider adds to that list
//! (libs-go, pkg/schema/domain/validate.go).

use stackform_check::rules::{
    Report, Rule,
    fixes::{put, remove, use_value},
};
use stackform_model::{
    Severity,
    names::last_step,
    program::{Field, Index},
    words,
};
use stackform_yaml::{IndexMap, Value};

use crate::{
    link::{self, DOMAIN, DOMAIN_ROUTE, Link, WORKLOAD},
    re2,
    workload::{containers, port_numbers},
};

const ROUTED: &[&str] = &[DOMAIN_ROUTE, DOMAIN];

pub(super) const RULES: &[Rule] = &[
    Rule {
        code: "cpln/route-match",
        severity: Severity::Error,
        applies_to: ROUTED,
        explanation: "The provider asks a route for a path prefix or a pattern, not both. The API \
            lets only a prefix ignore case: a pattern does so by starting with (?i).",
        failing: "regex: /api/.*",
        passing: "{regex: /api/.*, prefix: null}",
        check: |inputs, report| {
            for route in routes(inputs)
                .iter()
                .filter(|route| route.key("regex").is_set() && route.key("prefix").is_absent())
            {
                let flag = route.key("caseInsensitive");
                if flag.bool() == Some(true) {
                    report
                        .at(
                            &flag,
                            "Only a prefix can ignore case. Start the pattern with (?i) instead.",
                        )
                        .fixes(remove(&flag));
                }
            }
        },
    },
    Rule {
        code: "cpln/route-host",
        severity: Severity::Error,
        applies_to: ROUTED,
        explanation: "A route matches hosts by a prefix or by a pattern, not both, and the API takes \
            either only on a domain that accepts every subdomain or every host.",
        failing: "{hostPrefix: eu., hostRegex: '^eu'}",
        passing: "hostPrefix: eu.",
        check: hosts,
    },
    Rule {
        code: "cpln/route-value",
        severity: Severity::Error,
        applies_to: ROUTED,
        explanation: "The API takes a plain path as a prefix, RE2 as a pattern, a port that a \
            container could listen on, and three of Envoy's %VARIABLES% in a header.",
        failing: "prefix: /api/*",
        passing: "prefix: /api/",
        check: values,
    },
    Rule {
        code: "cpln/route-link",
        severity: Severity::Error,
        applies_to: ROUTED,
        explanation: "The API takes a route's workload as a link that names its GVC.",
        failing: "workloadLink: //workload/web",
        passing: "workloadLink: //gvc/shop/workload/web",
        check: |inputs, report| {
            for field in routes(inputs).iter().flat_map(|route| {
                route.each("{workloadLink,canaries[].workloadLink,mirrors[].workloadLink}")
            }) {
                expect_workload(&field, report);
            }
        },
    },
    Rule {
        code: "cpln/route-canaries",
        severity: Severity::Error,
        applies_to: ROUTED,
        explanation: "The API refuses canaries whose shares add up to more than 100.",
        failing: "canaries: [{workloadLink: //gvc/shop/workload/blue, weight: 60}, {workloadLink: //gvc/shop/workload/green, weight: 60}]",
        passing: "canaries: [{workloadLink: //gvc/shop/workload/blue, weight: 60}, {workloadLink: //gvc/shop/workload/green, weight: 40}]",
        check: |inputs, report| {
            for canaries in routes(inputs).iter().map(|route| route.key("canaries")) {
                let total: i64 = canaries
                    .each("[].weight")
                    .iter()
                    .filter_map(Field::int)
                    .filter(|share| (0..=100).contains(share))
                    .sum();
                if total > 100 {
                    report.at(
                        &canaries,
                        format!("The canaries' shares must add up to 100 or less, not {total}."),
                    );
                }
            }
        },
    },
    Rule {
        code: "cpln/route-duplicate",
        severity: Severity::Error,
        applies_to: ROUTED,
        explanation: "The API refuses two routes on one port of a domain that match the same path \
            and the same hosts.",
        failing: "resources:\n  other:\n    type: cpln:DomainRoute\n    \
            properties: {domainLink: //domain/shop.example.com, prefix: /, workloadLink: //gvc/shop/workload/api}",
        passing: "resources:\n  other:\n    type: cpln:DomainRoute\n    \
            properties: {domainLink: //domain/shop.example.com, prefix: /api, workloadLink: //gvc/shop/workload/api}",
        check: duplicate,
    },
    Rule {
        code: "cpln/route-gvc",
        severity: Severity::Error,
        applies_to: ROUTED,
        explanation: "The API lets the routes and canaries of one port lead into only one GVC.",
        failing: "canaries: [{workloadLink: //gvc/staging/workload/web, weight: 10}]",
        passing: "canaries: [{workloadLink: //gvc/shop/workload/web-next, weight: 10}]",
        check: one_gvc,
    },
    Rule {
        code: "cpln/route-domain",
        severity: Severity::Error,
        applies_to: &[DOMAIN_ROUTE],
        explanation: "The provider adds a route to a port that the domain already has, and the API \
            takes none on a domain that gives each workload a subdomain.",
        failing: "resources: {shop: {type: 'cpln:Domain', properties: {name: shop.example.com, spec: {ports: [{number: 80, protocol: http}]}}}}",
        passing: "resources: {shop: {type: 'cpln:Domain', properties: {name: shop.example.com, spec: {ports: [{number: 443}]}}}}",
        check: domain_takes_it,
    },
    Rule {
        code: "cpln/route-unreachable",
        severity: Severity::Warning,
        applies_to: ROUTED,
        explanation: "A route is accepted, but its requests fail, if the workload's firewall allows \
            no source or no container has the port.",
        failing: "resources:\n  web:\n    type: cpln:Workload\n    properties:\n      \
            {name: web, gvc: shop, type: standard, containers: [{name: main, image: 'nginx:1.27', ports: [{number: 80}]}]}",
        passing: "resources:\n  web:\n    type: cpln:Workload\n    properties:\n      \
            {name: web, gvc: shop, type: standard, containers: [{name: main, image: 'nginx:1.27', ports: [{number: 80}]}],\n      \
            firewallSpec: {external: {inboundAllowCidrs: [0.0.0.0/0]}}}",
        check: unreachable,
    },
];

const HEADER_VARIABLES: [&str; 3] =
    ["REQUESTED_SERVER_NAME", "DOWNSTREAM_REMOTE_ADDRESS_WITHOUT_PORT", "START_TIME"];

static BY_PLACE: Index = Index {
    types: &[DOMAIN_ROUTE],
    keys: |route| port_key(route).into_iter().chain(path_key(route)).collect(),
};

/// The domain and the port that a route resource is added to.
fn port_key(route: &Field) -> Option<String> {
    let field = route.key("domainLink");
    let domain = match field.text() {
        Some(text) => last_step(text).to_owned(),
        None => {
            let domain = field.target(DOMAIN)?;
            domain.key("name").coerced_text().unwrap_or_else(|| link::output(&domain, "name"))
        }
    };
    Some(format!("{domain} {}", route.key("domainPort").effective_int()?))
}

/// The same, with the path that it matches.
fn path_key(route: &Field) -> Option<String> {
    let path = route.each("{prefix,regex}").first()?.text()?.to_ascii_lowercase();
    Some(format!("{} {path}", port_key(route)?))
}

fn routes<'a>(inputs: &Field<'a>) -> Vec<Field<'a>> {
    if inputs.owner().is(DOMAIN) {
        inputs.each("spec.ports[].routes[]")
    } else {
        vec![inputs.clone()]
    }
}

fn domain_of<'a>(inputs: &Field<'a>) -> Option<Field<'a>> {
    if inputs.owner().is(DOMAIN) {
        Some(inputs.clone())
    } else {
        link::linked(&inputs.key("domainLink"), DOMAIN)
    }
}

/// For each port that a resource puts routes on: the routes that come from elsewhere, and its own.
/// Of the other route resources, only those with the same `key` are given.
fn by_port<'a>(
    inputs: &Field<'a>,
    key: fn(&Field) -> Option<String>,
) -> Vec<(Vec<Field<'a>>, Vec<Field<'a>>)> {
    if inputs.owner().is(DOMAIN) {
        return inputs
            .each("spec.ports[].routes")
            .iter()
            .map(|routes| (Vec::new(), routes.children()))
            .collect();
    }
    let number = inputs.key("domainPort").effective_int();
    let ports = domain_of(inputs).map(|domain| domain.each("spec.ports[]")).unwrap_or_default();
    let ports = ports
        .iter()
        .filter(|port| number.is_some() && port.key("number").effective_int() == number);
    let resources =
        key(inputs).map(|key| inputs.scope().lookup(&BY_PLACE, &key)).unwrap_or_default();
    let others = resources.into_iter().filter(|other| !link::is_same(other, inputs));
    vec![(
        ports.flat_map(|port| port.key("routes").children()).chain(others).collect(),
        vec![inputs.clone()],
    )]
}

/// The GVC and the name of the workload that a link leads to.
pub(super) fn workload_of(field: &Field) -> Option<(String, String)> {
    match field.text() {
        Some(text) => {
            Link::parse(text).and_then(|link| Some((link.gvc?.to_owned(), link.name.to_owned())))
        }
        None => field
            .target(WORKLOAD)
            .and_then(|one| one.key("gvc").coerced_text().zip(one.key("name").coerced_text())),
    }
}

pub(super) fn expect_workload(field: &Field, report: &mut Report) {
    let Some(Link { gvc: None, kind: "workload", name }) = field.text().and_then(Link::parse)
    else {
        return link::expect_link(field, &["workload"], "//gvc/GVC/workload/NAME", report);
    };
    let references =
        link::named(field, WORKLOAD, name).into_iter().map(|one| link::output(&one, "selfLink"));
    report
        .at(
            field,
            format!("A domain's link to a workload must name its GVC: //gvc/GVC/workload/{name}."),
        )
        .fixes(references.filter_map(|reference| use_value(field, reference)));
}

fn hosts(inputs: &Field, report: &mut Report) {
    let Some(spec) = domain_of(inputs).map(|domain| domain.key("spec")) else { return };
    let flags = ["acceptAllSubdomains", "acceptAllHosts"].map(|key| spec.key(key));
    if flags.iter().any(|flag| flag.effective_bool() != Some(false)) {
        return;
    }
    let [subdomains, _] = &flags;
    for field in routes(inputs)
        .iter()
        .flat_map(|route| route.each("{hostPrefix,hostRegex}"))
        .filter(Field::is_set)
    {
        report
            .at(&field, "A route can match on the host only if its domain accepts every subdomain or every host.")
            .fixes(put("Accept every subdomain", subdomains, true))
            .fixes(remove(&field));
    }
}

fn values(inputs: &Field, report: &mut Report) {
    for route in routes(inputs) {
        route.each("{regex,hostRegex}").iter().for_each(|pattern| re2::check(pattern, report));
        for header in route.each("headers.request.set[]") {
            let mut rest = header.text().unwrap_or_default();
            while let Some((name, after)) = rest
                .split_once('%')
                .and_then(|(_, after)| after.trim_start_matches('%').split_once('%'))
            {
                if !HEADER_VARIABLES.contains(&name) {
                    let known = words::join_or(HEADER_VARIABLES.map(|name| format!("%{name}%")));
                    report.at(
                        &header,
                        format!("Between percent signs, a header can hold only {known}."),
                    );
                    break;
                }
                rest = after;
            }
        }
    }
}

fn duplicate(inputs: &Field, report: &mut Report) {
    let either = |route: &Field, keys: &str| match route.each(keys).first() {
        Some(field) => field.coerced_text(),
        None => Some(String::new()),
    };
    for (others, own) in by_port(inputs, path_key) {
        // By the path in lower case: those that differ only in case clash if either ignores it.
        let mut seen: IndexMap<_, Vec<(String, bool, &Field)>> = IndexMap::default();
        for (position, route) in others.iter().chain(&own).enumerate() {
            let path = either(route, "{prefix,regex}").filter(|path| !path.is_empty());
            let Some((path, host)) = path.zip(either(route, "{hostPrefix,hostRegex}")) else {
                continue;
            };
            let folds = route.key("caseInsensitive").bool() == Some(true);
            let alike = seen.entry((path.to_ascii_lowercase(), host)).or_default();
            let earlier = alike
                .iter()
                .find(|(other, other_folds, _)| *other == path || folds || *other_folds);
            if let Some(((.., earlier), field)) = earlier
                .filter(|_| position >= others.len())
                .zip(route.each("{prefix,regex}").first())
            {
                let place = if link::is_same(earlier, route) {
                    "Another route"
                } else {
                    &earlier.owner().name
                };
                report.at(
                    field,
                    format!("{place} already matches this path on the same port. Change one."),
                );
            }
            alike.push((path, folds, route));
        }
    }
}

fn one_gvc(inputs: &Field, report: &mut Report) {
    let targets = |routes: &[Field<'_>]| -> Vec<_> {
        let links =
            routes.iter().flat_map(|route| route.each("{workloadLink,canaries[].workloadLink}"));
        links.filter_map(|field| Some(workload_of(&field)?.0)).collect()
    };
    for (others, own) in by_port(inputs, port_key) {
        let Some(first) = targets(others.get(..1).unwrap_or(&own)).into_iter().next() else {
            continue;
        };
        for field in
            own.iter().flat_map(|route| route.each("{workloadLink,canaries[].workloadLink}"))
        {
            if let Some((gvc, _)) = workload_of(&field).filter(|(gvc, _)| *gvc != first) {
                report.at(&field, format!("This leads into the GVC {gvc}, and the port already leads into {first}. Keep to one."));
            }
        }
    }
}

fn domain_takes_it(route: &Field, report: &mut Report) {
    let Some(domain) = domain_of(route) else { return };
    let (name, field) = (&domain.owner().name, route.key("domainPort"));
    if domain.field("spec.gvcLink").is_set() {
        report.at(
            &route.key("domainLink"),
            format!("{name} gives each workload a subdomain, so it takes no routes."),
        );
    }
    let numbers: Option<Vec<_>> =
        domain.each("spec.ports[]").iter().map(|port| port.key("number").effective_int()).collect();
    if let Some((wanted, numbers)) = field.effective_int().zip(numbers)
        && !numbers.is_empty()
        && !numbers.contains(&wanted)
    {
        report
            .at(
                &field,
                format!("{name} has no port {wanted}. Add it there, or choose one that it has."),
            )
            .fixes(numbers.iter().take(3).filter_map(|number| use_value(&field, *number)));
    }
}

fn unreachable(inputs: &Field, report: &mut Report) {
    let is_internal = domain_of(inputs).is_some_and(|domain| {
        domain.key("name").text().is_some_and(|name| name.ends_with(".internal"))
    });
    for route in routes(inputs) {
        let (field, port) = (route.key("workloadLink"), route.key("port"));
        let Some(workload) = link::linked(&field, WORKLOAD) else { continue };
        let name = &workload.owner().name;
        let sources = workload.field("firewallSpec.external.inboundAllowCidrs");
        if sources.count() == Some(0) && !is_internal {
            report
                .at(&field, format!("The firewall of {name} lets nothing in from the internet. Allow a source there."))
                .fixes(put(format!("Open {name} to the whole internet"), &sources, Value::list(["0.0.0.0/0"])));
        }
        let lists: Option<Vec<_>> = containers(&workload).iter().map(port_numbers).collect();
        if let Some((number, exposed)) =
            port.int().zip(lists.filter(|lists| !lists.is_empty()).map(|lists| lists.concat()))
            && number != 0
            && !exposed.contains(&number)
            && super::keeps_limits(&port)
        {
            report
                .at(
                    &port,
                    format!("No container of {name} has port {number}. Choose one that is there."),
                )
                .fixes(exposed.first().and_then(|first| use_value(&port, *first)));
        }
    }
}
