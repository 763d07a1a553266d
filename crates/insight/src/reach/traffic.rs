//! The ports of a rule, which may be named or known only at deploy time.

use stackform_model::{
    network::{Ports, Protocol},
    program::Field,
};

use super::{
    Node,
    facts::{Doubt, Match, unsettled},
};

/// The ports that a rule is about.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Traffic {
    pub ports: Ports,
    /// Ports that it may be about too.
    pub doubtful: Option<(Ports, Doubt)>,
    /// Looked up on the receiver.
    pub named: Vec<(Protocol, String)>,
}

impl Traffic {
    /// The port that a field holds.
    pub fn read(protocol: Protocol, number: &Field) -> Self {
        match number.int() {
            Some(port) => Ports::one(protocol, port).into(),
            None => Self {
                doubtful: Some((Ports::every(protocol), unsettled(number))),
                ..Self::default()
            },
        }
    }

    /// Any traffic at all, for want of a field's value.
    pub fn unsettled(field: &Field) -> Self {
        Self { doubtful: Some((Ports::all(), unsettled(field))), ..Self::default() }
    }

    pub fn certainty(&self) -> Match {
        self.doubtful.as_ref().map_or(Match::Yes, |(_, doubt)| Match::Maybe(doubt.clone()))
    }

    pub fn add(&mut self, ports: &Ports) {
        self.ports = self.ports.with(ports);
    }

    pub fn add_doubtful(&mut self, ports: &Ports, doubt: Doubt) {
        let (own, _) = self.doubtful.get_or_insert((Ports::default(), doubt));
        *own = own.with(ports);
    }

    pub fn merge(&mut self, other: &Self) {
        self.add(&other.ports);
        if let Some((ports, doubt)) = &other.doubtful {
            self.add_doubtful(ports, doubt.clone());
        }
    }

    pub fn possible(&self) -> Ports {
        self.doubtful.iter().fold(self.ports.clone(), |all, (ports, _)| all.with(ports))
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
