//! What a workload listens on, who may call it, and what it may call.

use std::collections::BTreeSet;

use stackform_model::network::{Cidr, Ports, Protocol};

use super::{Amount, App, Origin, Sourced, Workload};
use crate::Node;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Transport {
    Tcp,
    Udp,
    Sctp,
}

impl Transport {
    /// In any case.
    pub fn parse(name: &str) -> Option<Self> {
        [Self::Tcp, Self::Udp, Self::Sctp]
            .into_iter()
            .find(|own| own.name().eq_ignore_ascii_case(name))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Tcp => "TCP",
            Self::Udp => "UDP",
            Self::Sctp => "SCTP",
        }
    }

    pub fn protocol(self) -> Protocol {
        match self {
            Self::Tcp => Protocol::TCP,
            Self::Udp => Protocol::UDP,
            Self::Sctp => Protocol::SCTP,
        }
    }
}

pub struct Port {
    pub origin: Origin,
    pub number: Amount,
    pub transport: Transport,
    /// `http`, `http2`, `grpc`, `tcp` or another word, where the source tells.
    pub application: Option<String>,
}

impl Port {
    pub fn is(&self, number: &Amount, transport: Transport) -> bool {
        self.transport == transport && self.number.key() == number.key()
    }
}

/// Workloads that may call one another on every port.
pub struct Network {
    pub name: String,
    pub at: Node,
    pub members: Vec<usize>,
}

/// Who may call a workload, besides the members of its networks and the users of its entrances.
pub struct Inbound {
    /// A writer that takes this has limited the callers, by the workload's networks too.
    pub origin: Origin,
    /// The ports that are open to whatever is deployed beside the app.
    pub anyone: Ports,
    pub callers: Vec<Caller>,
    /// It calls itself by its host name, which is allowed wherever it is on a network.
    pub calls_itself: bool,
}

impl Inbound {
    pub fn closed(origin: Origin) -> Self {
        Self { origin, anyone: Ports::default(), callers: Vec::new(), calls_itself: false }
    }
}

#[derive(Clone)]
pub struct Caller {
    pub workload: usize,
    pub ports: Ports,
}

/// What a workload may call outside the app.
pub struct Outbound {
    pub origin: Origin,
    pub rules: Vec<OutboundRule>,
}

impl Outbound {
    pub fn open(origin: Origin) -> Self {
        let at = origin.at.clone();
        let rule = OutboundRule { at, to: Addresses::everyone(), ports: Vec::new() };
        Self { origin, rules: vec![rule] }
    }

    pub fn is_open(&self) -> bool {
        self.rules.iter().any(|rule| rule.ports.is_empty() && rule.to == Addresses::everyone())
    }
}

pub struct OutboundRule {
    pub at: Node,
    pub to: Addresses,
    /// Empty for every port.
    pub ports: Vec<Sourced<PortRange>>,
}

#[derive(Clone, Copy)]
pub struct PortRange {
    pub protocol: Protocol,
    pub first: i64,
    pub last: i64,
}

/// Addresses, less some.
#[derive(Clone, Default, PartialEq)]
pub struct Addresses {
    pub allowed: Vec<Cidr>,
    pub blocked: Vec<Cidr>,
}

impl Addresses {
    pub fn everyone() -> Self {
        Self { allowed: Cidr::parse("0.0.0.0/0").into_iter().collect(), blocked: Vec::new() }
    }

    /// What either blocks stays blocked, unless one of them is everyone.
    pub fn add(&mut self, other: &Self) {
        if *self == Self::everyone() || *other == Self::everyone() {
            *self = Self::everyone();
            return;
        }
        for block in &other.allowed {
            if !self.allowed.contains(block) {
                self.allowed.push(*block);
            }
        }
        self.blocked.extend(&other.blocked);
    }
}

/// A way in from the internet, to one of the workload's ports.
pub struct Entrance {
    pub origin: Origin,
    pub port: Amount,
    pub transport: Transport,
    /// As far as the source tells, the port speaks HTTP.
    pub is_web: bool,
    pub way: Way,
    pub from: Addresses,
}

pub enum Way {
    /// On this port of the machine that the container runs on.
    Machine(Amount),
    /// On this port of a load balancer.
    LoadBalancer(Amount),
    /// Through a router of HTTP requests.
    Routed(Box<Route>),
}

pub struct Route {
    /// With none, it is for every host.
    pub host: Option<Sourced<String>>,
    /// What a request's path starts with.
    pub prefix: String,
    /// The one router that is to serve it, which may be a private one.
    pub router: Option<Sourced<String>>,
    /// The name of a certificate that is there already.
    pub certificate: Option<Sourced<String>>,
}

impl App {
    /// The other members of a workload's networks, in order, and then its other callers.
    pub fn callers(&self, position: usize) -> Vec<Caller> {
        let Some(workload) = self.workloads.get(position) else { return Vec::new() };
        let members = self.networks_of(workload).flat_map(|network| &network.members);
        let peers: BTreeSet<usize> = members.copied().filter(|peer| *peer != position).collect();
        let own = workload.inbound.calls_itself.then_some(position);
        let peers =
            peers.into_iter().chain(own).map(|workload| Caller { workload, ports: Ports::all() });
        peers.chain(workload.inbound.callers.iter().cloned()).collect()
    }

    /// Whether it has a host name, and some workload may use that.
    pub fn can_be_called(&self, workload: &Workload) -> bool {
        let Inbound { anyone, callers, calls_itself, .. } = &workload.inbound;
        let has_peers = self.networks_of(workload).any(|network| network.members.len() > 1);
        let has_callers = has_peers || *calls_itself || !callers.is_empty() || !anyone.is_empty();
        has_callers && !workload.host_names.is_empty()
    }

    fn networks_of<'a>(&'a self, workload: &'a Workload) -> impl Iterator<Item = &'a Network> {
        workload.networks.iter().filter_map(|&network| self.networks.get(network))
    }
}
