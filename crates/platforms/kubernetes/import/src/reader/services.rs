//! Services: which ports a workload has, what it is called, and who can come in by a load balancer.

use stackform_import::{
    Node,
    model::{Addresses, Amount, Entrance, Origin, Port, Sourced, Transport, Way, Workload},
};
use stackform_model::network::Cidr;
use stackform_yaml::IndexMap;

use super::{
    Object, Runner,
    container::{named_protocol, transport},
    mark_read,
    policies::Policies,
};
use stackform_kubernetes::{
    controllers::{self, Mark},
    read::{self, ServicePort},
};

pub(super) const CLOSED: &str = "So it does not open the workload to the internet.";

pub(super) struct Services<'o> {
    pub all: Vec<Service<'o>>,
    /// By namespace and name.
    positions: IndexMap<(String, String), usize>,
}

pub(super) struct Service<'o> {
    pub object: &'o Object,
    /// Those that it selects. Its name goes to the first.
    pub workloads: Vec<usize>,
    pub mappings: Vec<Mapping>,
}

/// One port of a Service, as it reaches one workload.
pub(super) struct Mapping {
    pub entry: ServicePort<Node>,
    pub workload: usize,
    pub port: i64,
    pub transport: Transport,
}

impl<'o> Services<'o> {
    pub(super) fn among(objects: &'o [Object], runners: &[Runner<'o>]) -> Self {
        // Each Service is tested only against the workloads that have its rarest label.
        let mut labelled = IndexMap::<_, Vec<usize>>::default();
        for (position, runner) in runners.iter().enumerate() {
            for (key, value) in &runner.labels.known {
                let label =
                    (runner.object.namespace.as_str(), key.clone(), value.text().to_owned());
                labelled.entry(label).or_default().push(position);
            }
        }
        let mut services = Self { all: Vec::new(), positions: IndexMap::default() };
        for object in objects.iter().filter(|own| own.kind == "Service" && own.group().is_empty()) {
            let selector = read::Service::new(&object.node).selector();
            let having =
                read::labels(&selector.match_labels()).known.into_iter().map(|(key, value)| {
                    labelled.get(&(object.namespace.as_str(), key, value.text().to_owned()))
                });
            let rarest = having.min_by_key(|found| found.map(Vec::len)).flatten();
            let requirements = selector.requirements("");
            let mut service = Service { object, workloads: Vec::new(), mappings: Vec::new() };
            for &position in rarest.into_iter().flatten() {
                if let Some(runner) =
                    runners.get(position).filter(|own| own.labels.meet(&requirements).is_true())
                {
                    service.add(position, runner);
                }
            }
            if service.workloads.is_empty() {
                object.node.drop_with_warning(
                    "It selects no imported workload. Import it with its workload.",
                );
                continue;
            }
            mark_read(object);
            selector.mark_used("It tells which workload the Service is for.");
            services
                .positions
                .insert((object.namespace.clone(), object.name.clone()), services.all.len());
            services.all.push(service);
        }
        services
    }

    pub(super) fn named(&self, namespace: &str, name: &str) -> Option<&Service<'o>> {
        self.all.get(*self.positions.get(&(namespace.to_owned(), name.to_owned()))?)
    }

    /// Gives the workloads their Services' names, ports and load balancers.
    pub(super) fn connect(&self, policies: &Policies, workloads: &mut [Workload]) {
        for service in &self.all {
            let name = service.object.node.get("metadata.name");
            for (order, position) in service.workloads.iter().enumerate() {
                let Some(workload) = workloads.get_mut(*position) else { continue };
                workload.host_names.push(Sourced::implied(service.object.name.clone(), &name));
                if order == 1 {
                    name.warn("It selects several workloads, which now have a name each. What called it calls the first.");
                }
            }
            let clients = public_ranges(service.object);
            for mapping in &service.mappings {
                let Some(workload) = workloads.get_mut(mapping.workload) else { continue };
                mapping.add_port(workload);
                if let Some(clients) = &clients {
                    workload.entrances.extend(mapping.entrance(service.object, clients, policies));
                }
            }
        }
    }
}

impl Service<'_> {
    fn add(&mut self, workload: usize, runner: &Runner) {
        self.workloads.push(workload);
        for entry in read::Service::new(&self.object.node).ports() {
            match runner.pod.port_number(&entry.target()).zip(transport(&entry)) {
                Some((port, transport)) => {
                    self.mappings.push(Mapping { entry, workload, port, transport })
                }
                None => entry.drop_with_warning("No container of the workload has such a port."),
            }
        }
    }
}

impl Mapping {
    pub(super) fn port_of<'w>(&self, workload: &'w mut Workload) -> Option<&'w mut Port> {
        let mut ports = workload.containers.iter_mut().flat_map(|container| &mut container.ports);
        ports.find(|port| port.is(&Amount::fixed(self.port), self.transport))
    }

    fn add_port(&self, workload: &mut Workload) {
        let Self { entry, port: number, transport, .. } = self;
        if self.port_of(workload).is_none()
            && let Some(main) = workload.containers.first_mut()
        {
            let origin = Origin::implied(entry).within(entry);
            main.ports.push(Port {
                origin,
                number: Amount::fixed(*number),
                transport: *transport,
                application: None,
            });
        }
        let Some(port) = self.port_of(workload) else { return };
        let outer = entry.number().integer();
        if port.application.is_none() {
            let usual = (outer == Some(80)).then_some("http");
            port.application = named_protocol(entry).or(usual).map(str::to_owned);
        }
        for key in ["name", "protocol", "appProtocol", "port", "targetPort"] {
            port.origin.add_field(&entry.key(key), format!("It is the workload's port {number}."));
        }
        entry.key("nodePort").leave_out("The platform has no nodes to call.");
        if let Some(outer) = outer.filter(|outer| outer != number) {
            entry.number().warn(format!(
                "No ports are mapped between workloads, so callers must use {number}, not {outer}."
            ));
        }
    }

    fn entrance(
        &self,
        service: &Object,
        clients: &Clients,
        policies: &Policies,
    ) -> Option<Entrance> {
        let kind = service.node.get("spec.type");
        let from = policies.admitted_clients(self, &clients.ranges);
        if from.allowed.is_empty() {
            kind.drop_with_warning(format!(
                "No policy is known to let this traffic reach the pods. {CLOSED}"
            ));
            return None;
        }
        let mut origin =
            Origin::new(&kind).with_remark(format!("This concerns port {}.", self.port));
        clients.add_to(&mut origin);
        let outer = self.entry.number().integer().unwrap_or(self.port);
        Some(Entrance {
            origin,
            port: Amount::fixed(self.port),
            transport: self.transport,
            is_web: false,
            way: Way::LoadBalancer(Amount::fixed(outer)),
            from,
        })
    }
}

/// Who on the internet may use a load balancer or an Ingress.
pub(super) struct Clients {
    pub ranges: Vec<Cidr>,
    /// What lists them, unless they are everyone.
    list: Option<Node>,
}

impl Clients {
    /// Those that a controller's annotation admits, or else everyone.
    pub(super) fn annotated(object: &Object) -> Self {
        let Some((_, list)) = marks(object).find(|(mark, _)| *mark == Mark::Admits) else {
            return Self { ranges: Addresses::everyone().allowed, list: None };
        };
        let text = list.text().unwrap_or_default();
        Self {
            ranges: controllers::listed(&text).filter_map(Cidr::lenient).collect(),
            list: Some(list),
        }
    }

    pub(super) fn add_to(&self, origin: &mut Origin) {
        if let Some(list) = &self.list {
            origin.add_field(
                list,
                "They are the addresses that may come in, as far as policies allow.",
            );
        }
    }
}

/// Who on the internet may use a Service, if anyone may.
fn public_ranges(object: &Object) -> Option<Clients> {
    let service = read::Service::new(&object.node);
    let kind = service.key("type");
    if service.is_headless() {
        service
            .key("clusterIP")
            .drop_with_warning("The workload's name gives one address, not one for each replica.");
    }
    for key in ["clusterIP", "clusterIPs"] {
        service.key(key).leave_out_unless_used("The platform chooses addresses itself.");
    }
    if service.has_type("NodePort") {
        kind.drop_with_warning(format!(
            "Who could reach the nodes is not in the manifests. {CLOSED}"
        ));
        return None;
    }
    let restriction = restriction(object).filter(|_| service.has_type("LoadBalancer"));
    if let Some(mark) = &restriction {
        mark.drop_with_warning(format!("It makes the load balancer private. {CLOSED}"));
    }
    if restriction.is_some() || !service.has_type("LoadBalancer") {
        kind.mark_used("Only other workloads can call it.");
        return None;
    }
    let list = service.key("loadBalancerSourceRanges");
    if list.is_blank() {
        return Some(Clients::annotated(object));
    }
    let ranges = list.items().iter().filter_map(|range| Cidr::lenient(&range.text()?)).collect();
    Some(Clients { ranges, list: Some(list) })
}

fn marks(object: &Object) -> impl Iterator<Item = (Mark, Node)> {
    let annotations = object.node.get("metadata.annotations").entries().into_iter();
    annotations.filter_map(|(key, value)| {
        Some((controllers::annotation(&key, value.text().as_deref())?, value))
    })
}

/// What makes a load balancer or an Ingress private, or puts a check before it.
pub(super) fn restriction(object: &Object) -> Option<Node> {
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
