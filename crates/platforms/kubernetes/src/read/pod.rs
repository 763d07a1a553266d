//! A pod, its containers and their ports.

use stackform_model::{
    known::{Known, Truth},
    network::Protocol,
    program::Field,
};

use super::{Cursor, Probe, ProbeKind, WorkloadKind, cursor};

/// It derefs to the pod's `spec`.
#[derive(Clone)]
pub struct Pod<C> {
    /// What holds the pod's `metadata` and `spec`.
    pub template: C,
    spec: C,
}

derefs_to!(Pod.spec);

impl<'a> Pod<Field<'a>> {
    /// Given a resource's inputs. `None` for a kind that runs no pods.
    pub fn of(inputs: &Field<'a>) -> Option<Self> {
        Some(Self::in_object(WorkloadKind::of(inputs)?, inputs))
    }

    /// The entries of its `ports` lists that are written out, sidecars' too.
    pub(crate) fn listed_ports(&self) -> Vec<Port<Field<'a>>> {
        let mut ports = self.ports();
        ports.retain(|port| port.is_item());
        ports
    }

    /// What a path reaches in every container, init containers too.
    pub(crate) fn in_containers(&self, path: &str) -> Vec<Field<'a>> {
        self.all_containers().iter().flat_map(|container| container.each(path)).collect()
    }
}

impl<C: Cursor> Pod<C> {
    pub fn new(template: C) -> Self {
        Self { spec: template.key("spec"), template }
    }

    pub(super) fn in_object(kind: &WorkloadKind, object: &C) -> Self {
        Self::new(match kind.template_holder {
            Some(path) => object.get(path).key("template"),
            None => object.clone(),
        })
    }

    pub fn labels(&self) -> C {
        self.template.get("metadata.labels")
    }

    /// Without its init containers.
    pub fn containers(&self) -> Vec<Container<C>> {
        self.listed("containers", false)
    }

    /// Sidecars too.
    pub fn init_containers(&self) -> Vec<Container<C>> {
        self.listed("initContainers", true)
    }

    /// Its containers, then its init containers.
    pub fn all_containers(&self) -> Vec<Container<C>> {
        let mut all = self.containers();
        all.extend(self.init_containers());
        all
    }

    /// Its containers, then its sidecars.
    pub fn running_containers(&self) -> Vec<Container<C>> {
        let mut running = self.containers();
        running.extend(self.init_containers().into_iter().filter(Container::is_sidecar));
        running
    }

    fn listed(&self, key: &str, is_init: bool) -> Vec<Container<C>> {
        let items = self.spec.key(key).items().into_iter().filter(|item| !item.is_absent());
        items.map(|field| Container { field, is_init }).collect()
    }

    /// The ports of its containers and sidecars, which are those that a Service can name
    /// (k8s.io/endpointslice, `FindPort`). A list that is unknown gives one port that is.
    pub fn ports(&self) -> Vec<Port<C>> {
        let mut ports = Vec::new();
        let main = self.spec.key("containers");
        if main.count().is_none() {
            ports.push(Port(main));
        }
        for container in self.running_containers() {
            ports.extend(container.ports());
        }
        ports
    }

    /// The number of a port that is given as a number, or by the name that a container has for it.
    pub fn port_number(&self, port: &C) -> Option<i64> {
        if let Some(number) = port.integer() {
            return Some(number);
        }
        let name = port.as_str()?;
        let named = self.ports().into_iter().find(|own| own.name().as_str() == Some(name))?;
        named.number().integer()
    }

    /// Whether it is on its node's network.
    pub fn uses_host_network(&self) -> Truth {
        let switch = self.spec.key("hostNetwork");
        match switch.flag() {
            Some(is_on) => Truth::Is(is_on),
            None if switch.is_absent() => Truth::Is(false),
            None => Truth::Unknown(switch.why_unknown()),
        }
    }
}

#[derive(Clone)]
pub struct Container<C> {
    field: C,
    pub is_init: bool,
}

derefs_to!(Container.field);

impl<C: Cursor> Container<C> {
    pub fn into_cursor(self) -> C {
        self.field
    }

    pub fn name(&self) -> C {
        self.field.key("name")
    }

    /// An init container that keeps running.
    pub fn is_sidecar(&self) -> bool {
        self.is_init && self.field.key("restartPolicy").as_str() == Some("Always")
    }

    /// A list that is unknown gives one port that is.
    pub fn ports(&self) -> Vec<Port<C>> {
        let items = self.field.key("ports").items_or_self().into_iter();
        items.filter(|item| !item.is_absent()).map(Port).collect()
    }

    /// It may be absent.
    pub fn probe(&self, kind: ProbeKind) -> Probe<C> {
        Probe::new(kind, self.field.key(kind.key()))
    }

    /// Those that it has.
    pub fn probes(&self) -> Vec<Probe<C>> {
        let all = ProbeKind::ALL.into_iter().map(|kind| self.probe(kind));
        all.filter(|probe| !probe.is_absent()).collect()
    }

    pub fn request(&self, resource: &str) -> C {
        self.field.get("resources.requests").key(resource)
    }

    pub fn limit(&self, resource: &str) -> C {
        self.field.get("resources.limits").key(resource)
    }

    /// Whether it neither requests a resource nor has a limit, which a missing request takes.
    pub fn lacks_request(&self, resource: &str) -> bool {
        self.request(resource).is_absent() && self.limit(resource).is_absent()
    }
}

/// An entry of a container's `ports`.
#[derive(Clone)]
pub struct Port<C>(C);

derefs_to!(Port.0);

impl<C: Cursor> Port<C> {
    pub fn name(&self) -> C {
        self.0.key("name")
    }

    pub fn number(&self) -> C {
        self.0.key("containerPort")
    }

    pub fn host_port(&self) -> C {
        self.0.key("hostPort")
    }

    pub fn protocol(&self) -> Known<Protocol> {
        cursor::protocol(&self.0)
    }
}
