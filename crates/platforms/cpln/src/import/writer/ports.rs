//! The ports that a workload can have, and which of them its public endpoint serves.

use stackform_import::{
    Traced,
    model::{Container, Entrance, Port, Transport, Values, Way, Workload},
};
use stackform_model::Catalog;
use stackform_yaml::IndexSet;

use super::limits::port_fault;

pub(super) struct Listeners<'a> {
    /// Each with its container, and the served one first.
    ports: Vec<(&'a Container, &'a Port)>,
    /// The entrances that the workload's one list of addresses can stand for.
    pub open: Vec<&'a Entrance>,
    /// The one of them whose port comes first. If it is a web port, the endpoint serves it.
    pub first: Option<&'a Entrance>,
}

impl<'a> Listeners<'a> {
    pub(super) fn of(
        workload: &'a Workload,
        containers: &[&'a Container],
        catalog: &Catalog,
    ) -> Self {
        let mut ports = Vec::new();
        let mut numbers = IndexSet::default();
        for &container in containers {
            for port in &container.ports {
                if let Some(fault) = fault(port.number.value, port.transport, catalog) {
                    port.origin.drop_with_warning(fault);
                } else if numbers.insert(port.number.key()) {
                    ports.push((container, port));
                } else {
                    port.origin.leave_out("The workload has this port already.");
                }
            }
        }
        let mut open: Vec<&Entrance> = Vec::new();
        let mut closed = Vec::new();
        for entrance in &workload.entrances {
            if let Some(fault) = fault(entrance.port.value, entrance.transport, catalog) {
                entrance.origin.drop_with_warning(fault);
            } else if let Some(reason) = why_closed(entrance, open.first().copied()) {
                closed.push((entrance, reason));
            } else if workload.job.is_none() && numbers.contains(&entrance.port.key()) {
                open.push(entrance);
            }
        }
        for (entrance, reason) in closed {
            let is_opened = open.first().is_some_and(|other| other.from == entrance.from);
            let is_route = matches!(entrance.way, Way::Routed(_));
            entrance.origin.warn(if is_route && is_opened { OPENED_BY_ANOTHER } else { reason });
        }
        let first = open.iter().find(|entrance| entrance.is_web).or(open.first()).copied();
        let is_first = |port: &Port| first.is_some_and(|own| port.is(&own.port, own.transport));
        ports.sort_by_key(|(_, port)| !is_first(port));
        Self { ports, open, first }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.ports.is_empty()
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Port> {
        self.ports.iter().map(|(_, port)| *port)
    }

    /// Whether the container has the port that must come first.
    pub(super) fn serves_from(&self, container: &Container) -> bool {
        let first = self.ports.first().filter(|_| self.first.is_some());
        first.is_some_and(|(own, _)| std::ptr::eq(*own, container))
    }

    /// Whether the public endpoint leads to an entrance's port.
    pub(super) fn is_served(&self, entrance: &Entrance) -> bool {
        entrance.is_web && self.first.is_some_and(|first| first.port.key() == entrance.port.key())
    }

    /// A container's `ports`.
    pub(super) fn write(&self, container: &Container, values: &mut Values) -> Traced {
        let mut written = Vec::new();
        for (_, port) in self.ports.iter().filter(|(own, _)| std::ptr::eq(*own, container)) {
            let served =
                self.first.filter(|first| first.is_web && port.is(&first.port, first.transport));
            let protocol = match port.application.as_deref() {
                Some(own @ ("http" | "http2" | "grpc" | "tcp")) => own,
                _ if served.is_some() => "http",
                _ => "tcp",
            };
            let number = port.origin.kept(values.amount(&port.number));
            written.push(Traced::map([("number", number), ("protocol", protocol.into())]));
        }
        Traced::list(written)
    }
}

pub(super) const NOT_SERVED: &str = "Only other services can reach it: a workload's public address \
    serves HTTP on one port. To open this one, add a direct load balancer.";

const OPENED_BY_ANOTHER: &str = "A route here is for only some paths, or for one router. Another route \
    or port opens the workload's firewall, which holds for every path.";

fn fault(number: Option<i64>, transport: Transport, catalog: &Catalog) -> Option<String> {
    if transport != Transport::Tcp {
        return Some(format!("Containers on Control Plane take no {} ports.", transport.name()));
    }
    let fault = port_fault(catalog, number?)?;
    Some(format!("{fault} Have the program listen on another, and add that."))
}

/// `other` is an entrance that is open already.
fn why_closed(entrance: &Entrance, other: Option<&Entrance>) -> Option<&'static str> {
    match &entrance.way {
        // A port on some machine does not ask for a load balancer of its own.
        Way::Machine(_) if !entrance.is_web => Some(NOT_SERVED),
        Way::Routed(route) if route.router.is_some() => Some(
            "The router that it names may be a private one, so the workload is closed to the \
             internet. To open it, add to its inboundAllowCidrs.",
        ),
        Way::Routed(route) if route.prefix != "/" => Some(
            "A workload's endpoint serves every path, and this published only some, so it does not \
             open the firewall. To open it, add to the workload's inboundAllowCidrs.",
        ),
        _ if other.is_some_and(|other| other.from != entrance.from) => Some(
            "A workload has one list of addresses for all its ports, and another port's is not \
             this one's, so this opens nothing.",
        ),
        _ => None,
    }
}
