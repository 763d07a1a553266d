//! Gateways and HTTP routes: the rules in their definitions, and the ties between them. Source:
//! kubernetes-sigs/gateway-api 1.4, apis/v1.

use stackform_check::rules::{Report, Rule, fixes};
use stackform_model::{program::Field, spelling, words};
use stackform_yaml::IndexSet;

use super::{
    error_on,
    findings::{repeats, unknown_name, unwanted},
    warning_on,
};
use crate::{
    CONFIG_GROUP, gateways,
    places::{defaulted, texts},
    read::Cursor,
    routes::hosts_overlap,
    settings, workloads,
};

/// An example's line: a Gateway `edge` with these listeners, and a route with this spec.
macro_rules! objects {
    ($listeners:literal $(, $route:literal)?) => {
        concat!(
            "objs:\n  - {apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, metadata: {name: edge}, \
            spec: {gatewayClassName: istio, listeners: [", $listeners, "]}}\n",
            $("  - {apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {name: shop}, spec: ", $route, "}\n")?
        )
    };
}

pub(super) const RULES: &[Rule] = &[
    Rule {
        code: "k8s/gateway-value",
        explanation: "The Gateway API's definitions limit each field's choices, range, form and \
            number of entries.",
        failing: objects!("{name: http, protocol: HTTP, port: 80800}"),
        passing: objects!("{name: http, protocol: HTTP, port: 8080}"),
        ..error_on(&[CONFIG_GROUP])
    },
    Rule {
        code: "k8s/gateway-listener",
        explanation: "Listeners differ in name, and in port, protocol or host. One that ends TLS \
            needs a certificate, and a plain one takes no TLS settings.",
        failing: objects!(
            "{name: http, protocol: HTTP, port: 80}, {name: web, protocol: HTTP, port: 80}"
        ),
        passing: objects!(
            "{name: http, protocol: HTTP, port: 80}, {name: web, protocol: HTTP, port: 8080}"
        ),
        check: |group, report| {
            gateways::of_kind(group, "Gateway").iter().for_each(|it| listeners(it, report));
        },
        ..error_on(&[CONFIG_GROUP])
    },
    Rule {
        code: "k8s/route-rule",
        explanation: "A route's rule redirects or has backends, and names the port of each Service. \
            A filter has the settings of its type alone, and most come once.",
        failing: objects!(
            "{name: http, protocol: HTTP, port: 80}",
            "{parentRefs: [{name: edge}], rules: [{backendRefs: [{name: web}]}]}"
        ),
        passing: objects!(
            "{name: http, protocol: HTTP, port: 80}",
            "{parentRefs: [{name: edge}], rules: [{backendRefs: [{name: web, port: 80}]}]}"
        ),
        check: |group, report| {
            for route in gateways::of_kind(group, "HTTPRoute") {
                repeats(
                    &route.each("spec.parentRefs[]"),
                    &["name", "namespace", "sectionName", "kind", "group"],
                    report,
                );
                route.each("spec.rules[]").iter().for_each(|rule| route_rule(rule, report));
            }
        },
        ..error_on(&[CONFIG_GROUP])
    },
    Rule {
        code: "k8s/route-unattached",
        explanation: "The server stores a route that no listener takes, or whose Service lacks its \
            port, and requests then fail. A listener takes routes of its own namespace unless it \
            says otherwise, and only for its host.",
        failing: objects!(
            "{name: http, protocol: HTTP, port: 80}",
            "{parentRefs: [{name: edge, sectionName: https}]}"
        ),
        passing: objects!(
            "{name: http, protocol: HTTP, port: 80}",
            "{parentRefs: [{name: edge, sectionName: http}]}"
        ),
        check: |group, report| {
            for route in gateways::of_kind(group, "HTTPRoute") {
                let parents = route.field("spec.parentRefs");
                if parents.is_unset() {
                    report.at(&parents, "This route names no Gateway, so it gets no requests.");
                }
                parents.children().iter().for_each(|parent| attached(&route, parent, report));
                route
                    .each("spec.rules[].backendRefs[]")
                    .iter()
                    .for_each(|it| backend(&route, it, report));
            }
        },
        ..warning_on(&[CONFIG_GROUP])
    },
];

fn listeners(gateway: &Field, report: &mut Report) {
    let listeners = gateway.each("spec.listeners[]");
    repeats(&listeners, &["name"], report);
    repeats(&listeners, &["port", "protocol", "hostname"], report);
    let mut addresses = gateway.each("spec.addresses[]");
    addresses.retain(|it| {
        matches!(defaulted(&it.key("type")).as_deref(), Some("IPAddress" | "Hostname"))
    });
    repeats(&addresses, &["value", "type"], report);
    for tls in gateway.each("spec.listeners[].tls") {
        let ends_tls = defaulted(&tls.key("mode")).is_some_and(|mode| mode == "Terminate");
        if ends_tls && tls.key("certificateRefs").is_unset() && tls.key("options").is_unset() {
            report.at(&tls.key("certificateRefs"), "To end TLS, a listener needs a certificate.");
        }
    }
}

/// Each type of filter, the key of its settings, and whether it may be repeated.
const FILTERS: [(&str, &str, bool); 6] = [
    ("RequestHeaderModifier", "requestHeaderModifier", false),
    ("ResponseHeaderModifier", "responseHeaderModifier", false),
    ("RequestRedirect", "requestRedirect", false),
    ("URLRewrite", "urlRewrite", false),
    ("RequestMirror", "requestMirror", true),
    ("ExtensionRef", "extensionRef", true),
];

fn route_rule(rule: &Field, report: &mut Report) {
    for list in rule.each("{filters,backendRefs[].filters}") {
        filters(&list, report);
    }
    rule.each("matches[].{headers,queryParams}")
        .iter()
        .for_each(|list| repeats(&list.children(), &["name"], report));
    if let Some(redirect) = rule.each("filters[].requestRedirect").first()
        && rule.key("backendRefs").count().is_some_and(|count| count > 0)
    {
        report
            .at(redirect, "A rule that redirects cannot have backends too. Make two rules of it.");
    }
    let prefix = rule.each(
        "{filters[],backendRefs[].filters[]}.{requestRedirect,urlRewrite}.path.replacePrefixMatch",
    );
    let matches = rule.key("matches");
    let is_other = |path: &Field| path.text().is_some_and(|kind| kind != "PathPrefix");
    let is_unfit = matches.is_set() && matches.count().is_some_and(|count| count != 1)
        || matches.each("[].path.type").iter().any(is_other);
    if let ([prefix], true) = (&prefix[..], is_unfit) {
        report.at(prefix, "To replace a prefix, the rule must have exactly one match, by prefix.");
    }
}

fn filters(list: &Field, report: &mut Report) {
    let mut seen = IndexSet::default();
    for filter in list.children() {
        let kind = filter.key("type");
        let Some((name, own, may_repeat)) = FILTERS.iter().find(|it| kind.text() == Some(it.0))
        else {
            continue;
        };
        if !seen.insert(*name) && !may_repeat {
            report.at(&kind, format!("Only one filter can be a {name}."));
        } else if seen.contains("RequestRedirect") && *name == "URLRewrite"
            || seen.contains("URLRewrite") && *name == "RequestRedirect"
        {
            report.at(&kind, "A request is redirected or rewritten, not both. Remove one.");
        }
        settings_of(&filter, own, &FILTERS.map(|it| it.1), report);
    }
    for changes in list.each("[].{requestHeaderModifier,responseHeaderModifier}") {
        changes.each("{set,add}").iter().for_each(|it| repeats(&it.children(), &["name"], report));
        repeats(&changes.each("remove[]"), &[""], report);
    }
    for path in list.each("[].{requestRedirect,urlRewrite}.path") {
        let keys = ["replaceFullPath", "replacePrefixMatch"];
        if let Some(own) = keys
            .iter()
            .find(|key| path.key("type").text().is_some_and(|it| it.eq_ignore_ascii_case(key)))
        {
            settings_of(&path, own, &keys, report);
        }
    }
}

/// Of the keys that belong to a `type`, an object has its own and no other.
fn settings_of(object: &Field, own: &str, keys: &[&str], report: &mut Report) {
    for field in keys.iter().map(|key| (*key == own, object.key(key))) {
        match field {
            (true, field) if field.is_absent() => {
                _ = report.at(&field, format!("This type needs {own}."))
            }
            (false, field) if field.is_set() => {
                unwanted(&field, "These settings are of another type.", report)
            }
            _ => {}
        }
    }
}

/// The namespace in which a link looks.
fn sought<'a>(route: &Field<'a>, link: &Field<'a>) -> Field<'a> {
    Some(link.key("namespace"))
        .filter(|own| !own.is_unset())
        .unwrap_or_else(|| settings::namespace(route))
}

/// Whether all of the objects are in other namespaces than a link looks in. It is then reported.
fn is_elsewhere(route: &Field, link: &Field, found: &[Field], report: &mut Report) -> bool {
    let is_apart =
        |other: &Field| settings::differ(&settings::namespace(other), &sought(route, link));
    let Some(first) = found.first().filter(|_| found.iter().all(is_apart)) else { return false };
    let name = link.key("name");
    let message =
        format!("The one of this name in {} is in another namespace.", first.owner().name);
    let theirs = settings::namespace(first).expression().cloned().unwrap_or("default".into());
    let own = Some(link.key("namespace"))
        .filter(Field::is_set)
        .unwrap_or(route.field("metadata.namespace"));
    report.at(&name, message).fixes(fixes::put("Use its namespace", &own, theirs));
    true
}

fn attached(route: &Field, parent: &Field, report: &mut Report) {
    if defaulted(&parent.key("kind")).is_none_or(|kind| kind != "Gateway") {
        return;
    }
    let found = gateways::named(&parent.key("name"));
    if found.is_empty() {
        // Any other name may be that of a Gateway outside the design.
        let (name, own) = (parent.key("name"), gateways::of_kind(&route.inputs(), "Gateway"));
        let names: Vec<_> = own.iter().map(|gateway| gateway.field("metadata.name")).collect();
        let names = names.iter().filter_map(Field::text);
        if let Some(meant) = name.text().and_then(|typed| spelling::closest(typed, names)) {
            let advice = spelling::suggestion(Some(meant));
            report
                .at(&name, format!("This design has no Gateway of this name.{advice}"))
                .fixes(fixes::use_text(&name, meant));
        }
    }
    let [gateway] = &found[..] else { return };
    if is_elsewhere(route, parent, &found, report) {
        return;
    }
    let (all, section) = (gateway.field("spec.listeners"), parent.key("sectionName"));
    if let Some(names) = texts(&all, "name") {
        unknown_name(&section, &names, "listener", report);
    }
    let mut listeners = all.children();
    listeners
        .retain(|listener| section.is_absent() || listener.key("name").text() == section.text());
    let each = |test: &dyn Fn(&Field) -> bool| !listeners.is_empty() && listeners.iter().all(test);
    let is_closed = |listener: &Field| {
        defaulted(&listener.field("allowedRoutes.namespaces.from")).is_some_and(|it| it == "Same")
    };
    let hosts = texts(&route.field("spec.hostnames"), "").filter(|hosts| !hosts.is_empty());
    let is_for_others = |listener: &Field| {
        let own = listener.key("hostname");
        own.text()
            .zip(hosts.as_ref())
            .is_some_and(|(own, hosts)| !hosts.iter().any(|host| hosts_overlap(own, host)))
    };
    if settings::are_apart(route, gateway) && each(&is_closed) {
        let message = "That Gateway takes routes only from its own namespace. Have its listener allow this one.";
        report.at(&parent.key("name"), message);
    } else if each(&is_for_others) {
        report.at(&route.field("spec.hostnames"), "The Gateway listens for none of these hosts.");
    }
}

fn backend(route: &Field, backend: &Field, report: &mut Report) {
    if defaulted(&backend.key("kind")).is_none_or(|kind| kind != "Service") {
        return;
    }
    let found = workloads::namesakes(&backend.key("name"), "Service");
    let [service] = &found[..] else { return };
    let port = backend.key("port");
    let ports = texts(&service.field("spec.ports"), "port").filter(|ports| !ports.is_empty());
    if !is_elsewhere(route, backend, &found, report)
        && let Some((own, ports)) =
            port.coerced_text().zip(ports).filter(|(own, ports)| !ports.contains(own))
    {
        let fix =
            ports.first().and_then(|first| fixes::use_value(&port, first.parse::<i64>().ok()?));
        let message = format!(
            "{} has no port {own}. It has {}.",
            service.owner().name,
            words::join_and(ports)
        );
        report.at(&port, message).fixes(fix);
    }
}
