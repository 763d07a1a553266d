//! A NetworkPolicy (kubernetes.io, "Network Policies"). A pod is open in a direction until a policy
//! that selects it restricts that direction. It then has the union of those policies' rules.

use stackform_model::{
    known::{Known, Truth},
    network::{Protocol, Range},
};

use super::{Cursor, Selector, cursor};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    Ingress,
    Egress,
}

impl Direction {
    pub const BOTH: [Self; 2] = [Self::Ingress, Self::Egress];

    /// As `policyTypes` spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ingress => "Ingress",
            Self::Egress => "Egress",
        }
    }

    /// The key of its list of rules.
    pub fn key(self) -> &'static str {
        match self {
            Self::Ingress => "ingress",
            Self::Egress => "egress",
        }
    }

    /// The key of a rule's list of peers.
    pub fn peers_key(self) -> &'static str {
        match self {
            Self::Ingress => "from",
            Self::Egress => "to",
        }
    }

    pub fn of_key(key: &str) -> Option<Self> {
        Self::BOTH.into_iter().find(|direction| direction.key() == key)
    }
}

/// It derefs to the policy's `spec`.
#[derive(Clone)]
pub struct NetworkPolicy<C> {
    spec: C,
}

derefs_to!(NetworkPolicy.spec);

impl<C: Cursor> NetworkPolicy<C> {
    pub fn new(object: &C) -> Self {
        Self { spec: object.key("spec") }
    }

    /// Among the pods of its own namespace.
    pub fn pod_selector(&self) -> Selector<C> {
        Selector::new(self.spec.key("podSelector"))
    }

    pub fn policy_types(&self) -> C {
        self.spec.key("policyTypes")
    }

    /// With no `policyTypes`, it restricts ingress, and egress if it has a rule for that
    /// (kubernetes/kubernetes, pkg/apis/networking/v1/defaults.go).
    pub fn restricts(&self, direction: Direction) -> Truth {
        let types = self.policy_types();
        if types.count() != Some(0) {
            let is_named = |item: &C| match item.as_str() {
                Some(name) if types.count().is_some() => Truth::Is(name == direction.name()),
                _ => Truth::Unknown(item.why_unknown()),
            };
            return types.items_or_self().iter().map(is_named).fold(Truth::Is(false), Truth::or);
        }
        if direction == Direction::Ingress {
            return Truth::Is(true);
        }
        let rules = self.rule_list(direction);
        match rules.count() {
            Some(count) => Truth::Is(count > 0),
            None => Truth::Unknown(rules.why_unknown()),
        }
    }

    pub fn rule_list(&self, direction: Direction) -> C {
        self.spec.key(direction.key())
    }

    /// They count only if it `restricts` the direction. A list that is unknown gives one rule that
    /// is, and so it is with a rule's peers and ports.
    pub fn rules(&self, direction: Direction) -> Vec<PolicyRule<C>> {
        let items = self.rule_list(direction).items_or_self().into_iter();
        items.map(|field| PolicyRule::new(direction, field)).collect()
    }

    /// Of both directions.
    pub fn all_rules(&self) -> Vec<PolicyRule<C>> {
        Direction::BOTH.into_iter().flat_map(|direction| self.rules(direction)).collect()
    }

    pub fn all_peers(&self) -> Vec<Peer<C>> {
        let rules = self.all_rules();
        rules.iter().flat_map(PolicyRule::peers).filter(|peer| !peer.is_absent()).collect()
    }
}

#[derive(Clone)]
pub struct PolicyRule<C> {
    pub direction: Direction,
    field: C,
}

derefs_to!(PolicyRule.field);

impl<C: Cursor> PolicyRule<C> {
    pub fn new(direction: Direction, field: C) -> Self {
        Self { direction, field }
    }

    pub fn peer_list(&self) -> C {
        self.field.key(self.direction.peers_key())
    }

    /// With none, the rule is for everyone.
    pub fn peers(&self) -> Vec<Peer<C>> {
        self.peer_list().items_or_self().into_iter().map(Peer).collect()
    }

    pub fn port_list(&self) -> C {
        self.field.key("ports")
    }

    /// With none, the rule is for every port of every protocol.
    pub fn ports(&self) -> Vec<PolicyPort<C>> {
        self.port_list().items_or_self().into_iter().map(PolicyPort).collect()
    }
}

/// A source or a destination.
#[derive(Clone)]
pub struct Peer<C>(C);

derefs_to!(Peer.0);

pub enum PeerKind<C> {
    Block(IpBlock<C>),
    /// Both selectors must match. With none for namespaces, it is the policy's own.
    Pods {
        pods: Selector<C>,
        namespaces: Option<Selector<C>>,
    },
    Unknown,
}

impl<C: Cursor> Peer<C> {
    pub fn new(field: C) -> Self {
        Self(field)
    }

    pub fn kind(&self) -> PeerKind<C> {
        if self.0.value().is_none() || self.0.is_absent() {
            return PeerKind::Unknown;
        }
        let block = self.block();
        if !block.is_absent() {
            return PeerKind::Block(block);
        }
        let namespaces = Some(self.namespace_selector()).filter(|selector| !selector.is_absent());
        PeerKind::Pods { pods: self.pod_selector(), namespaces }
    }

    pub fn block(&self) -> IpBlock<C> {
        IpBlock(self.0.key("ipBlock"))
    }

    pub fn pod_selector(&self) -> Selector<C> {
        Selector::new(self.0.key("podSelector"))
    }

    pub fn namespace_selector(&self) -> Selector<C> {
        Selector::new(self.0.key("namespaceSelector"))
    }
}

#[derive(Clone)]
pub struct IpBlock<C>(C);

derefs_to!(IpBlock.0);

impl<C: Cursor> IpBlock<C> {
    pub fn cidr(&self) -> C {
        self.0.key("cidr")
    }

    pub fn exception_list(&self) -> C {
        self.0.key("except")
    }

    /// With its exceptions still in it.
    pub fn range(&self) -> Known<Range> {
        range(&self.cidr())
    }

    pub fn exceptions(&self) -> Vec<Known<Range>> {
        self.exception_list().items_or_self().iter().map(range).collect()
    }
}

fn range(field: &impl Cursor) -> Known<Range> {
    match field.as_str().and_then(Range::lenient) {
        Some(range) => Known::Is(range),
        None => Known::Unknown(field.why_unknown()),
    }
}

#[derive(Clone)]
pub struct PolicyPort<C>(C);

derefs_to!(PolicyPort.0);

/// Which ports of its protocol an entry is about.
#[derive(Clone, Debug, PartialEq)]
pub enum PortSpan {
    Every,
    /// By the name that the pod that is called has for it.
    Named(String),
    Numbers {
        first: i64,
        last: Known<i64>,
    },
    Unknown,
}

impl<C: Cursor> PolicyPort<C> {
    pub fn new(field: C) -> Self {
        Self(field)
    }

    pub fn port(&self) -> C {
        self.0.key("port")
    }

    pub fn end_port(&self) -> C {
        self.0.key("endPort")
    }

    pub fn protocol(&self) -> Known<Protocol> {
        cursor::protocol(&self.0)
    }

    pub fn span(&self) -> PortSpan {
        let port = self.port();
        if port.is_absent() {
            return PortSpan::Every;
        }
        let Some(first) = port.integer() else {
            return port.as_str().map_or(PortSpan::Unknown, |name| PortSpan::Named(name.into()));
        };
        let end = self.end_port();
        let last = match end.integer() {
            Some(last) => Known::Is(last),
            None if end.is_absent() => Known::Is(first),
            None => Known::Unknown(end.why_unknown()),
        };
        PortSpan::Numbers { first, last }
    }
}
