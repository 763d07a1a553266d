//! The ports of a rule, which may be named or known only at deploy time.

use stackform_model::{
    known::{Truth, UnknownReason, unsettled},
    network::{Ports, Protocol},
    program::Field,
};

use super::Node;

/// The ports that a rule is about.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Traffic {
    pub ports: Ports,
    /// Ports that it may be about too.
    pub uncertain: Option<(Ports, UnknownReason)>,
    /// Looked up on the receiver.
    pub named: Vec<(Protocol, String)>,
}

impl Traffic {
    /// The port that a field holds.
    pub fn read(protocol: Protocol, number: &Field) -> Self {
        match number.int() {
            Some(port) => Ports::one(protocol, port).into(),
            None => Self {
                uncertain: Some((Ports::every(protocol), unsettled(number))),
                ..Self::default()
            },
        }
    }

    /// Any traffic at all, for want of a field's value.
    pub fn unsettled(field: &Field) -> Self {
        Self { uncertain: Some((Ports::all(), unsettled(field))), ..Self::default() }
    }

    pub fn certainty(&self) -> Truth {
        self.uncertain
            .as_ref()
            .map_or(Truth::Is(true), |(_, unknown_reason)| Truth::Unknown(unknown_reason.clone()))
    }

    pub fn add(&mut self, ports: &Ports) {
        self.ports = self.ports.with(ports);
    }

    pub fn add_uncertain(&mut self, ports: &Ports, unknown_reason: UnknownReason) {
        let (own, _) = self.uncertain.get_or_insert((Ports::default(), unknown_reason));
        *own = own.with(ports);
    }

    pub fn merge(&mut self, other: &Self) {
        self.add(&other.ports);
        if let Some((ports, unknown_reason)) = &other.uncertain {
            self.add_uncertain(ports, unknown_reason.clone());
        }
    }

    pub fn possible(&self) -> Ports {
        self.uncertain.iter().fold(self.ports.clone(), |all, (ports, _)| all.with(ports))
    }

    /// With its named ports looked up.
    pub fn at(&self, receiver: Option<&Node>) -> Self {
        let mut traffic = Self { named: Vec::new(), ..self.clone() };
        for (protocol, name) in &self.named {
            receiver.inspect(|node| traffic.merge(&node.port_named(*protocol, name)));
        }
        traffic
    }
}

impl From<Ports> for Traffic {
    fn from(ports: Ports) -> Self {
        Self { ports, ..Self::default() }
    }
}
