//! A Service and its ports.

use stackform_model::{known::Known, network::Protocol};

use super::{Cursor, Selector, cursor};

/// It derefs to the Service's `spec`.
#[derive(Clone)]
pub struct Service<C> {
    spec: C,
}

derefs_to!(Service.spec);

impl<C: Cursor> Service<C> {
    pub fn new(object: &C) -> Self {
        Self { spec: object.key("spec") }
    }

    pub fn selector(&self) -> Selector<C> {
        Selector::plain(self.spec.key("selector"))
    }

    /// Whether it is certainly of a type, such as `LoadBalancer`. With none, it is a `ClusterIP`.
    pub fn has_type(&self, name: &str) -> bool {
        let own = self.spec.key("type");
        if own.is_unset() { name == "ClusterIP" } else { own.as_str() == Some(name) }
    }

    /// Whether its name gives each pod's address, and it has none of its own.
    pub fn is_headless(&self) -> bool {
        self.spec.key("clusterIP").as_str() == Some("None")
    }

    /// A list that is unknown gives one port that is.
    pub fn ports(&self) -> Vec<ServicePort<C>> {
        self.spec.key("ports").items_or_self().into_iter().map(ServicePort).collect()
    }
}

#[derive(Clone)]
pub struct ServicePort<C>(C);

derefs_to!(ServicePort.0);

impl<C: Cursor> ServicePort<C> {
    pub fn number(&self) -> C {
        self.0.key("port")
    }

    /// The number or the name of the pods' port: `targetPort`, or without that the Service's own.
    pub fn target(&self) -> C {
        let target = self.0.key("targetPort");
        if target.is_unset() { self.number() } else { target }
    }

    pub fn protocol(&self) -> Known<Protocol> {
        cursor::protocol(&self.0)
    }
}
