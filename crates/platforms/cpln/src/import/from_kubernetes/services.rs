//! Services and Ingresses: which ports a workload has, what it was called, and who could come in.

use std::collections::HashMap;

use crate::import::support::GVC_SETTING;
use stackform_import::{Builder, Node};
use stackform_kubernetes::{
    controllers::{self, Mark},
    import::Object,
};

use super::{
    absorb_head,
    hosts::{Host, Hosts},
    workload::{self, Entrance, Port, Workload, labels_of},
};

pub(super) const EVERYONE: &str = "0.0.0.0/0";
const CLOSED: &str =
    "So the workload is closed to the internet. To open it, add to its inboundAllowCidrs.";

/// One port of a Service, as it reaches one workload.
struct Route {
    entry: Node,
    workload: usize,
    port: i64,
}

pub(super) fn connect(
    objects: &[Object],
    workloads: &mut [Workload],
    builder: &mut Builder,
) -> Hosts {
    let mut labelled = HashMap::<_, Vec<usize>>::new();
    for (position, workload) in workloads.iter().enumerate() {
        for label in &workload.labels {
            labelled
                .entry((&workload.object.namespace, label.0.clone(), label.1.clone()))
                .or_default()
                .push(position);
        }
    }
    let mut hosts = Hosts::default();
    let mut routes = HashMap::new();
    for service in objects.iter().filter(|one| one.kind == "Service" && one.group().is_empty()) {
        let selector = labels_of(&service.node.get("spec.selector"));
        let having = selector
            .iter()
            .map(|(key, label)| labelled.get(&(&service.namespace, key.clone(), label.clone())));
        let mut chosen =
            having.min_by_key(|found| found.map(Vec::len)).flatten().cloned().unwrap_or_default();
        chosen.retain(|position| {
            workloads.get(*position).is_some_and(|one| {
                selector.iter().all(|(key, label)| one.labels.get(key) == Some(label))
            })
        });
        let Some(first) =
            chosen.first().and_then(|first| workloads.get(*first)).map(|first| first.name.clone())
        else {
            service.node.drop_with_warning("It selects no imported workload, and Control Plane has no Service by itself. Import it with its workload.");
            continue;
        };
        absorb_head(
            service,
            "A workload has its own address, so its Service becomes its ports and its firewall.",
        );
        let mut own = Vec::new();
        for &position in &chosen {
            own.extend(
                workloads
                    .get_mut(position)
                    .into_iter()
                    .flat_map(|one| serve(service, one, position, builder)),
            );
        }
        let ports = own.iter().filter(|route| Some(&route.workload) == chosen.first());
        let ports = ports
            .filter_map(|route| Some((route.entry.key("port").integer()?, route.port)))
            .collect();
        let address = format!("{first}.{}.cpln.local", builder.setting_expression(&GVC_SETTING));
        let others = if chosen.len() > 1 {
            " It selected other workloads too, and each now has a name of its own."
        } else {
            ""
        };
        service.node.get("metadata.name").warn(format!(
            "The host name {} becomes {address}. Variables and arguments that hold it are rewritten; files and code are not.{others}",
            service.name
        ));
        hosts.add(service, Host { address, ports });
        routes.insert((&*service.namespace, service.name.clone()), own);
    }
    for ingress in objects.iter().filter(|one| one.kind == "Ingress") {
        enter(ingress, &routes, workloads);
    }
    hosts
}

fn serve(
    service: &Object,
    workload: &mut Workload,
    position: usize,
    builder: &Builder,
) -> Vec<Route> {
    let spec = service.node.key("spec");
    spec.key("selector").mark_used("It tells which workload the Service is for.");
    workload.has_service = true;
    let ranges = public_ranges(service);
    let mut routes = Vec::new();
    for entry in spec.key("ports").items() {
        let outer = entry.key("port").integer();
        let target = entry.key("targetPort");
        let Some(number) = (if target.is_absent() { outer } else { workload.number_of(&target) })
        else {
            entry.drop_with_warning("No container of the workload has a port of this name.");
            continue;
        };
        if let Some(fault) = workload::fault(&entry, number, builder) {
            entry.drop_with_warning(fault);
            continue;
        }
        if workload.port(number).is_none() {
            workload.ports.push(Port {
                number,
                container: 0,
                source: entry.clone(),
                is_declared: false,
                protocol: None,
            });
        }
        if let Some(port) = workload.ports.iter_mut().find(|port| port.number == number) {
            port.protocol = port
                .protocol
                .or(workload::named_protocol(&entry))
                .or((outer == Some(80)).then_some("http"));
        }
        for key in ["name", "protocol", "appProtocol", "port", "targetPort"] {
            entry.key(key).mark_used(format!("It is the workload's port {number}."));
        }
        entry.key("nodePort").leave_out("Control Plane has no nodes to call.");
        if let Some(outer) = outer.filter(|outer| *outer != number) {
            entry.key("port").warn(format!("Control Plane maps no ports between workloads, so callers must use {number}, not {outer}."));
        }
        if let Some(ranges) = ranges.clone() {
            workload.entrances.push(Entrance {
                source: spec.key("type"),
                port: number,
                outer_port: outer.or(Some(number)),
                ranges,
            });
        }
        routes.push(Route { entry, workload: position, port: number });
    }
    routes
}

/// Who on the internet may use a Service, if anyone may.
fn public_ranges(service: &Object) -> Option<Vec<String>> {
    let spec = service.node.key("spec");
    let kind = spec.key("type");
    match spec.key("clusterIP").is("None") {
        true => spec
            .key("clusterIP")
            .drop_with_warning("The workload's name gives one address, not one for each replica."),
        false => ["clusterIP", "clusterIPs"]
            .iter()
            .for_each(|key| spec.key(key).leave_out("Control Plane chooses addresses itself.")),
    }
    if kind.is("NodePort") {
        kind.drop_with_warning(format!(
            "Who could reach the nodes is not in the manifests. {CLOSED}"
        ));
    } else if !kind.is("LoadBalancer") {
        kind.mark_used("Only other workloads can call it.");
    } else if let Some(mark) = restriction(service) {
        mark.drop_with_warning(format!("It makes the load balancer private. {CLOSED}"));
        kind.mark_used("Only other workloads can call it.");
    } else {
        kind.mark_used(
            "It opens the workload's firewall to the internet, as far as policies allow.",
        );
        let listed = spec.key("loadBalancerSourceRanges");
        listed.mark_used("They are the workload's inboundAllowCidrs, as far as policies allow.");
        let ranges: Vec<_> = listed.items().iter().filter_map(Node::text).collect();
        return Some(if listed.is_blank() { annotated_ranges(service) } else { ranges });
    }
    None
}

fn marks(object: &Object) -> impl Iterator<Item = (Mark, Node)> {
    let annotations = object.node.get("metadata.annotations").entries().into_iter();
    annotations.filter_map(|(key, value)| {
        Some((controllers::annotation(&key, value.text().as_deref())?, value))
    })
}

/// The ranges that a controller's annotation admits, or else everyone.
fn annotated_ranges(object: &Object) -> Vec<String> {
    let Some((_, list)) = marks(object).find(|(mark, _)| *mark == Mark::Admits) else {
        return vec![EVERYONE.to_owned()];
    };
    list.mark_used("They are the workload's inboundAllowCidrs, as far as policies allow.");
    controllers::listed(&list.text().unwrap_or_default()).map(str::to_owned).collect()
}

/// What makes a load balancer or an Ingress private, or puts a check before it.
fn restriction(object: &Object) -> Option<Node> {
    let (spec, annotations) = (object.node.key("spec"), object.node.get("metadata.annotations"));
    let class =
        spec.key(if object.kind == "Ingress" { "ingressClassName" } else { "loadBalancerClass" });
    let (name, address) = (class.text().unwrap_or_default(), spec.key("loadBalancerIP"));
    if let Some((_, mark)) = marks(object).find(|(mark, _)| *mark != Mark::Admits) {
        Some(mark)
    } else if address.text().is_some_and(|text| controllers::is_private_address(&text)) {
        Some(address)
    } else if controllers::says_private(&name) {
        Some(class)
    } else if controllers::is_internal_by_default(&name, &|key| annotations.key(key).text()) {
        Some(if class.is_absent() { annotations } else { class })
    } else {
        None
    }
}

fn enter(
    ingress: &Object,
    routes: &HashMap<(&str, String), Vec<Route>>,
    workloads: &mut [Workload],
) {
    let spec = ingress.node.key("spec");
    let rules = spec.key("rules").items();
    let paths = rules.iter().flat_map(|rule| rule.get("http.paths").items());
    let mut ways: Vec<_> = paths.map(|path| (path.key("backend"), Some(path))).collect();
    ways.extend(
        ["defaultBackend", "backend"]
            .map(|key| (spec.key(key), None))
            .into_iter()
            .filter(|(backend, _)| !backend.is_absent()),
    );
    let either = |backend: &Node, new: &str, old: &str| {
        Some(backend.get(new)).filter(|node| !node.is_absent()).unwrap_or_else(|| backend.key(old))
    };
    let served = |backend: &Node| -> Vec<&Route> {
        let name = either(backend, "service.name", "serviceName").text().unwrap_or_default();
        let port = backend
            .get("service.port.name")
            .text()
            .or_else(|| either(backend, "service.port.number", "servicePort").text());
        let own = routes.get(&(&*ingress.namespace, name)).into_iter().flatten();
        own.filter(|route| {
            ["port", "name"].iter().any(|key| route.entry.key(key).text() == port && port.is_some())
        })
        .collect()
    };
    if ways.iter().all(|(backend, _)| served(backend).is_empty()) {
        return ingress.node.drop_with_warning(
            "It leads to no imported workload. Import it with its Service and its workload.",
        );
    }
    absorb_head(
        ingress,
        "A workload has its own public endpoint, so its Ingress becomes part of its firewall.",
    );
    for own in rules.iter().map(|rule| rule.key("host")).chain([spec.key("tls")]) {
        own.drop_with_warning("The workload answers at a name and with a certificate that Control Plane gives it. For this one, add a domain.");
    }
    let restriction = restriction(ingress);
    if let Some(mark) = &restriction {
        mark.drop_with_warning(format!("It makes the Ingress private, or guards it in a way that cannot be carried over. {CLOSED}"));
    }
    spec.key("ingressClassName").leave_out_unless_used("Control Plane has its own load balancer.");
    for (backend, path) in ways {
        let source = path.clone().unwrap_or_else(|| backend.clone());
        let is_whole = path.is_none_or(|path| {
            let prefix = path.key("path").text().unwrap_or_default();
            ["", "/", "/*", "/.*", "/(.*)", "/?(.*)"].contains(&prefix.as_str())
                && !path.key("pathType").is("Exact")
        });
        let served = served(&backend);
        if served.is_empty() {
            source.drop_with_warning("It leads to no imported workload.");
        } else if !is_whole {
            source.drop_with_warning("A workload's endpoint serves every path, and this published only some, so it opens nothing. Add a domain with this route, and open the firewall.");
        } else if restriction.is_some() {
            source.leave_out("The Ingress is not open to everyone, so it opens nothing.");
        } else {
            source.mark_used(
                "It opens the workload's firewall to the internet, as far as policies allow.",
            );
        }
        for route in served {
            let Some(workload) = workloads.get_mut(route.workload) else { continue };
            if let Some(port) = workload.ports.iter_mut().find(|port| port.number == route.port) {
                port.protocol.get_or_insert("http");
            }
            if is_whole && restriction.is_none() {
                workload.entrances.push(Entrance {
                    source: source.clone(),
                    port: route.port,
                    outer_port: None,
                    ranges: annotated_ranges(ingress),
                });
            }
        }
    }
}
