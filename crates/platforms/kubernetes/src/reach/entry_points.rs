//! Services, Ingresses and ports on nodes: what they lead to.

use stackform_insight::reach::{
    Answer, Network, Node, Reason,
    chain::{PeerMatcher, Rule, RuleChain, Traffic},
    model::{EntryPoint, Resources, Route, provider_of, route_outside},
};
use stackform_model::{
    known::{Truth, items, shown, unknown_reason},
    network::{Ports, Protocol},
    program::Field,
    selector::{Requirement, Term},
};

use super::{
    entrance, pod_template, protocol,
    selectors::{self, NAME, namespace_of, tests},
    traffic,
};
use crate::{INGRESS, SERVICE, places::is_blank, schemaless, workloads};

/// The workloads' nodes are those from `start` on.
pub(super) fn read<'a>(
    own: &'a Resources<'a>,
    workloads: &[Field],
    start: usize,
    network: &mut Network,
) {
    let pods: Vec<_> = network.nodes.iter().enumerate().skip(start).collect();
    let declared = own.every(&[SERVICE]);
    let services: Vec<_> = declared.iter().map(|one| service(one, &pods)).collect();
    let ingresses: Vec<_> =
        own.every(&[INGRESS]).iter().map(|one| ingress(one, &services)).collect();
    let hosts = workloads.iter().zip(start..).filter_map(|(workload, at)| host(workload, at));
    let named: Vec<_> = services.iter().zip(declared.iter().map(schemaless::names)).collect();
    let doors: Vec<_> = own.all().filter_map(|inputs| unread_door(&inputs, &named)).collect();
    network.entry_points.extend(services.into_iter().chain(ingresses).chain(hosts).chain(doors));
}

/// The ends of the kinds, of Kubernetes and of common controllers, that can publish a Service.
const DOORS: [&str; 7] =
    ["Route", "Ingress", "IngressPatch", "ServicePatch", "VirtualService", "HTTPProxy", "Mapping"];

/// A resource with no form that names Services, and so may open them to anyone.
fn unread_door(inputs: &Field, services: &[(&EntryPoint, [String; 2])]) -> Option<EntryPoint> {
    let (mut routes, mut first) = (Vec::new(), None);
    let is_door = |kind: &str| DOORS.iter().any(|end| kind.ends_with(end));
    for (kind, object) in schemaless::objects(inputs).iter().filter(|(kind, _)| is_door(kind)) {
        let place = object.field(if kind == "ServicePatch" { "metadata.name" } else { "spec" });
        let named = services.iter().filter(|(_, names)| schemaless::mentions(&place, names));
        for (service, _) in named {
            routes.extend(service.routes.iter().cloned());
            first.get_or_insert_with(|| (place.clone(), &service.key));
        }
    }
    let (place, service) = first?;
    let text = format!("{} is not read, and may open {service} to others.", inputs.owner().name);
    let reason = Reason::at(&place, text);
    let entry_point = EntryPoint::new(inputs, (Answer::Unknown, reason.clone()));
    Some(EntryPoint {
        chain: in_doubt(reason.clone()),
        proxy: Some(reason.into()),
        routes,
        ..entry_point
    })
}

/// Anyone may get in, or no one.
fn in_doubt(reason: Reason) -> RuleChain {
    let mut chain = RuleChain::default();
    let matches = Truth::Unknown(reason.clone().into());
    chain.push(Rule::because(true, reason.clone()).of(PeerMatcher::Everyone).when(matches));
    chain.push(Rule::because(false, reason).of(PeerMatcher::Everyone));
    chain
}

/// The node that a pod runs on, if that passes any port to it.
fn host(workload: &Field, position: usize) -> Option<EntryPoint> {
    let (pod, key) = (pod_template(workload).key("spec"), &workload.owner().name);
    let switch = pod.key("hostNetwork");
    let is_shared = switch.is_set() && switch.bool() != Some(false);
    let route = |field: &Field, outer: Ports, inner| {
        let reason = Reason::at(field, format!("{key} listens on its node's address, on {outer}."));
        Route { outer, node: Some(position), inner, matches: Truth::Is(true), reason }
    };
    let mut routes = Vec::new();
    for port in pod.each("containers[].ports[]") {
        let (own, inner) = (port.key("hostPort"), traffic(&port, &port.key("containerPort")));
        let is_local = matches!(port.key("hostIP").text(), Some("127.0.0.1" | "::1"));
        if is_shared {
            routes.push(route(&switch, inner.possible(), inner.possible()));
        } else if !is_blank(&own) && !is_local {
            routes.push(route(&own, traffic(&port, &own).possible(), inner.possible()));
        }
    }
    if is_shared && routes.is_empty() {
        routes.push(route(&switch, Ports::all(), Ports::all()));
    }
    let path = routes.first()?.reason.path.clone();
    let reason = |text: String| Reason::new(path.clone(), text);
    let closed = reason(format!("{key} lists no such port on its node."));
    let entry_point = EntryPoint::new(workload, (Answer::Denied, closed));
    let open = reason(format!(
        "{key} listens on its node, so it is as open as that node's address and firewall make it."
    ));
    Some(EntryPoint {
        key: format!("the node of {key}"),
        chain: in_doubt(open),
        routes,
        ..entry_point
    })
}

fn service(service: &Field, pods: &[(usize, &Node)]) -> EntryPoint {
    let (spec, key) = (service.key("spec"), &service.owner().name);
    let ports = spec.key("ports");
    let otherwise = Reason::at(&ports, format!("{key} has no such port."));
    let mut entry_point =
        EntryPoint { is_inside: true, ..EntryPoint::new(service, (Answer::Denied, otherwise)) };
    let namespace = namespace_of(service);
    if let (Some(name), Term::Known(namespace)) =
        (service.field("metadata.name").text(), &namespace)
    {
        let ends = ["", ".svc", ".svc.cluster.local"];
        entry_point.hosts.extend(ends.map(|end| format!("{name}.{namespace}{end}")));
    }
    if spec.key("type").text() == Some("ExternalName") {
        let host = spec.key("externalName");
        entry_point.forwards_to = host.text().map(|host| host.trim_end_matches('.').to_lowercase());
    }
    let selector = spec.key("selector");
    let mut wanted = tests(&selector, selectors::POD);
    wanted.push(Requirement::is(NAME, namespace));
    let network_scope = provider_of(service);
    let candidates =
        pods.iter().filter(|(_, pod)| !is_blank(&selector) && pod.network_scope == network_scope);
    let fits = candidates.map(|(at, pod)| (*at, *pod, pod.labels.meet(&wanted)));
    let selected: Vec<_> = fits.filter(|(.., matches)| *matches != Truth::Is(false)).collect();
    for port in items(&ports) {
        let outer = traffic(&port, &port.key("port"));
        if selected.is_empty() {
            let text = format!("{key} selects no pod of this design.");
            entry_point.routes.push(route_outside(outer.possible(), &selector, &text));
        }
        for (at, pod, matches) in &selected {
            let target = port.key("targetPort");
            let inner = match (target.text(), protocol(&port)) {
                _ if is_blank(&target) => outer.clone(),
                (Some(name), Some(protocol)) => pod.port_named(protocol, name),
                _ => traffic(&port, &target),
            };
            let text = match &inner.uncertain {
                Some((_, unknown_reason)) => unknown_reason.text.clone(),
                None if inner.ports.is_empty() => {
                    format!("{} has no port named {}.", pod.key, shown(&target))
                }
                None => format!("{key} passes {} to {} on {}.", outer.ports, pod.key, inner.ports),
            };
            entry_point.routes.push(Route {
                outer: outer.possible(),
                node: Some(*at),
                inner: inner.possible(),
                matches: matches.clone().and(outer.certainty()),
                reason: Reason::at(&port, text),
            });
        }
    }
    entry_point.is_direct = spec.key("clusterIP").text() == Some("None");
    entry_point.chain = entrance::of_service(service);
    entry_point
}

fn ingress(ingress: &Field, services: &[EntryPoint]) -> EntryPoint {
    let (spec, key) = (ingress.key("spec"), &ingress.owner().name);
    let mut outer = Traffic::from(Ports::one(Protocol::TCP, 80));
    let tls = spec.key("tls");
    let https = Ports::one(Protocol::TCP, 443);
    if !is_blank(&tls) {
        outer.add(&https);
    }
    let otherwise =
        Reason::at(&spec, format!("{key} is an Ingress, which serves only HTTP and HTTPS."));
    let mut entry_point = EntryPoint::new(ingress, (Answer::Denied, otherwise));
    let text = format!(
        "It depends on where the controller of {key} runs: the policy admits only some sources."
    );
    entry_point.proxy = Some(unknown_reason(&spec, text));
    entry_point.hosts.extend(
        spec.each("rules[].host").iter().filter_map(|host| Some(host.text()?.to_lowercase())),
    );
    entry_point.chain = entrance::of_ingress(ingress);
    for backend in spec.each("{defaultBackend,rules[].http.paths[].backend}") {
        let (name, port) = (backend.field("service.name"), backend.field("service.port"));
        let found = workloads::named(&name, "Service").and_then(|service| {
            Some((services.iter().find(|one| *one.key == *service.owner().name)?, service))
        });
        let Some((behind, service)) = found else {
            entry_point.routes.push(route_outside(
                outer.possible(),
                &backend,
                "This backend is not a Service of this design.",
            ));
            continue;
        };
        let is_meant = |own: &Field| match port.key("name").text() {
            Some(name) => own.key("name").text().is_none_or(|own| own == name),
            None => own.key("port").int().zip(port.key("number").int()).is_none_or(|(a, b)| a == b),
        };
        let meant = items(&service.field("spec.ports")).into_iter().filter(is_meant);
        let meant: Ports = meant.map(|own| traffic(&own, &own.key("port")).possible()).collect();
        for route in behind.routes.iter().filter(|route| meant.covers(&route.outer)) {
            let text = format!("{key} leads to {}. {}", behind.key, route.reason.text);
            let route = Route {
                outer: outer.possible(),
                reason: Reason::at(&backend, text),
                ..route.clone()
            };
            if is_blank(&tls) {
                let text = format!("{key} lists no certificate, so HTTPS is up to its controller.");
                let matches = Truth::Unknown(unknown_reason(&tls, text));
                entry_point.routes.push(Route { outer: https.clone(), matches, ..route.clone() });
            }
            entry_point.routes.push(route);
        }
    }
    entry_point
}
