//! What NetworkPolicies let each workload do. What cannot be read allows nothing.

use stackform_import::{
    Node,
    model::{
        Addresses, Caller, Inbound, Origin, Outbound, OutboundRule, PortRange, Sourced, Workload,
    },
};
use stackform_model::{
    known::Known,
    label_index::LabelIndex,
    network::{Cidr, Ports, Protocol},
    ranking::ordered_set,
    selector::{Labels, Requirement},
};
use stackform_yaml::IndexMap;

use super::{Object, Runner, mark_read, services::Mapping};
use stackform_kubernetes::read::{
    self, Direction, IpBlock, NAMESPACE_NAME, NetworkPolicy, PeerKind, PolicyPort, PolicyRule,
    PortSpan,
};

const USED: &str =
    "It tells what may reach the workloads that the policy selects, or what they may reach.";

pub(super) struct Policies<'r, 'o> {
    runners: &'r [Runner<'o>],
    by_label: LabelIndex,
    rules: Vec<Rule>,
    /// The rules of each workload that a policy restricts.
    applied: IndexMap<(Direction, usize), Vec<usize>>,
    namespaces: IndexMap<&'o str, Labels>,
}

struct Rule {
    source: PolicyRule<Node>,
    /// It lists no peers.
    is_for_anyone: bool,
    pods: Vec<Pods>,
    addresses: Addresses,
    ports: Vec<PolicyPort<Node>>,
}

struct Pods {
    labels: Vec<Requirement>,
    namespaces: Namespaces,
}

enum Namespaces {
    Named(String),
    Matching(Vec<Requirement>),
}

impl<'r, 'o> Policies<'r, 'o> {
    pub(super) fn among(objects: &'o [Object], runners: &'r [Runner<'o>]) -> Self {
        let mut namespaces: IndexMap<_, _> = runners
            .iter()
            .map(|runner| (runner.object.namespace.as_str(), Labels::default()))
            .collect();
        for namespace in objects.iter().filter(|object| object.kind == "Namespace") {
            namespaces
                .insert(&namespace.name, read::labels(&namespace.node.get("metadata.labels")));
        }
        for (name, labels) in &mut namespaces {
            labels.known.retain(|(key, _)| key != NAMESPACE_NAME);
            labels.add(NAMESPACE_NAME, (*name).into());
        }
        let by_label = runners.iter().map(|runner| &runner.labels).collect();
        let mut policies =
            Self { runners, by_label, rules: Vec::new(), applied: IndexMap::default(), namespaces };
        for object in objects {
            let is_own = matches!(object.group(), "networking.k8s.io" | "extensions");
            if object.kind == "NetworkPolicy" && is_own {
                policies.add(object);
            } else if object.kind.ends_with("NetworkPolicy") || object.kind == "AuthorizationPolicy"
            {
                policies.add_unreadable(object);
            }
        }
        policies
    }

    /// Of the workloads that a selector may match, those that pass a test.
    fn positions(
        &self,
        selector: &[Requirement],
        is_chosen: impl Fn(&Runner) -> bool,
    ) -> Vec<usize> {
        let mut positions = self.by_label.candidates(selector);
        positions.retain(|position| self.runners.get(*position).is_some_and(&is_chosen));
        positions
    }

    fn add(&mut self, object: &Object) {
        let policy = NetworkPolicy::new(&object.node);
        let selector = policy.pod_selector().requirements("");
        let chosen = self.positions(&selector, |runner| {
            runner.object.namespace == object.namespace && !runner.labels.meet(&selector).is_false()
        });
        if chosen.is_empty() {
            return object
                .node
                .drop_with_warning("It selects no imported workload. Import the two together.");
        }
        mark_read(object);
        policy.pod_selector().mark_used(USED);
        policy.policy_types().mark_used(USED);
        for direction in Direction::BOTH {
            if policy.restricts(direction).is_false() {
                let reason = "policyTypes does not list this direction, so Kubernetes ignores it.";
                policy.rule_list(direction).leave_out(reason);
                continue;
            }
            let first = self.rules.len();
            for source in policy.rules(direction) {
                // Only a map is a rule, though null reads as an empty one.
                if source.is_absent()
                    || source.value().is_some_and(|value| value.as_map().is_some())
                {
                    let rule = self.rule(source, &object.namespace);
                    self.rules.push(rule);
                }
            }
            for position in &chosen {
                self.applied
                    .entry((direction, *position))
                    .or_default()
                    .extend(first..self.rules.len());
            }
        }
    }

    fn rule(&self, source: PolicyRule<Node>, namespace: &str) -> Rule {
        if source.is_blank() {
            source.mark_used(USED);
        }
        source.peer_list().mark_used(USED);
        source.port_list().mark_used(USED);
        let peers = source.peers();
        let is_for_anyone = peers.is_empty();
        let mut addresses =
            if is_for_anyone { Addresses::everyone() } else { Addresses::default() };
        let mut all_pods = Vec::new();
        for peer in peers {
            match peer.kind() {
                PeerKind::Block(block) => match addresses_of(&block) {
                    Some(own) => addresses.add(&own),
                    None => block.drop_with_warning(
                        "These are not address ranges, so nothing is allowed for them.",
                    ),
                },
                PeerKind::Pods { pods, namespaces } => {
                    let namespaces = match namespaces {
                        Some(selector) => Namespaces::Matching(selector.requirements("")),
                        None => Namespaces::Named(namespace.to_owned()),
                    };
                    let pods = Pods { labels: pods.requirements(""), namespaces };
                    if self.members(&pods).is_empty() {
                        peer.drop_with_warning(
                            "It matches no imported workload, so nothing is allowed for it.",
                        );
                    }
                    all_pods.push(pods);
                }
                PeerKind::Unknown => {
                    peer.drop_with_warning("It cannot be read, so nothing is allowed for it.")
                }
            }
        }
        Rule { ports: source.ports(), source, is_for_anyone, pods: all_pods, addresses }
    }

    /// Another project's policy may deny anything, so all that it could be about is closed.
    fn add_unreadable(&mut self, policy: &Object) {
        let keys = policy.node.key("spec").entries();
        let mentions =
            |direction: Direction| keys.iter().any(|(key, _)| key.starts_with(direction.key()));
        let is_unclear = !Direction::BOTH.into_iter().any(mentions);
        let is_for_all = policy.node.get("metadata.namespace").is_absent();
        let chosen =
            self.positions(&[], |runner| is_for_all || runner.object.namespace == policy.namespace);
        for direction in Direction::BOTH {
            let may_be_about =
                direction == Direction::Ingress || policy.kind != "AuthorizationPolicy";
            if mentions(direction) || is_unclear && may_be_about {
                for position in &chosen {
                    self.applied.entry((direction, *position)).or_default();
                }
            }
        }
        policy.node.drop_with_warning(
            "This kind of policy cannot be read, so the workloads that it may be about are allowed \
             nothing on its account. Add what it allowed.",
        );
    }

    /// `None` where the workload is open.
    fn rules(&self, workload: usize, direction: Direction) -> Option<impl Iterator<Item = &Rule>> {
        let positions = self.applied.get(&(direction, workload))?;
        Some(positions.iter().filter_map(|position| self.rules.get(*position)))
    }

    fn members(&self, pods: &Pods) -> Vec<usize> {
        self.positions(&pods.labels, |runner| self.is_among(runner, pods))
    }

    /// In order, the workloads that its ingress rules admit on any port.
    fn admitted(&self, workload: usize) -> Vec<usize> {
        let rules = self.rules(workload, Direction::Ingress).map(Vec::from_iter);
        let Some(rules) = rules.filter(|rules| rules.iter().all(|rule| !rule.is_for_anyone)) else {
            return (0..self.runners.len()).collect();
        };
        let named = rules.iter().flat_map(|rule| &rule.pods).flat_map(|pods| self.members(pods));
        ordered_set(named).into_iter().collect()
    }

    fn is_among(&self, runner: &Runner, pods: &Pods) -> bool {
        let namespace = runner.object.namespace.as_str();
        let is_there = match &pods.namespaces {
            Namespaces::Named(own) => own == namespace,
            Namespaces::Matching(selector) => {
                self.namespaces.get(namespace).is_some_and(|labels| labels.meet(selector).is_true())
            }
        };
        is_there && runner.labels.meet(&pods.labels).is_true()
    }

    /// The ports of `callee` that a workload's rules open, of those rules that pass the test.
    fn ports(
        &self,
        workload: usize,
        direction: Direction,
        callee: &Runner,
        applies: impl Fn(&Rule) -> bool,
    ) -> Ports {
        let Some(rules) = self.rules(workload, direction) else { return Ports::all() };
        rules
            .filter(|rule| applies(rule))
            .fold(Ports::default(), |all, rule| all.with(&rule.ports_of(callee)))
    }

    fn names(&self, rule: &Rule, other: &Runner) -> bool {
        rule.is_for_anyone || rule.pods.iter().any(|pods| self.is_among(other, pods))
    }

    /// Sets who may call the workload, and what it may call.
    pub(super) fn describe(&self, position: usize, workload: &mut Workload) {
        workload.inbound = self.inbound(position, workload);
        let Some(rules) = self.rules(position, Direction::Egress) else {
            let reason = "No imported policy limits where its pods may connect, so it may reach the \
                whole internet, as they could.";
            workload.outbound = Outbound::open(Origin::assumed(&workload.at, reason));
            return;
        };
        workload.outbound.rules = rules.filter_map(Rule::outbound).collect();
    }

    fn inbound(&self, position: usize, workload: &Workload) -> Inbound {
        let mut inbound = Inbound::closed(Origin::implied(&workload.at));
        let Some(callee) = self.runners.get(position) else { return inbound };
        if workload.host_names.is_empty() && self.rules(position, Direction::Ingress).is_none() {
            if workload.ports().next().is_some() {
                inbound.origin.remark(
                    "No Service leads to it, so no other workload may call it. If one must, import its Service too.",
                );
            }
            return inbound;
        }
        inbound.anyone = self.ports(position, Direction::Ingress, callee, Rule::admits_namespace);
        let others = if self.applied.is_empty() { Vec::new() } else { self.admitted(position) };
        if !self.applied.is_empty() && others.len() < self.runners.len() {
            inbound.anyone = Ports::default();
        }
        for (other, caller) in others.into_iter().filter_map(|at| Some((at, self.runners.get(at)?)))
        {
            // A call needs the callee's ingress and the caller's egress.
            let admitted =
                self.ports(position, Direction::Ingress, callee, |rule| self.names(rule, caller));
            let sent =
                self.ports(other, Direction::Egress, callee, |rule| self.names(rule, callee));
            let ports = admitted.within(&sent);
            inbound.anyone = inbound.anyone.within(&ports);
            if !ports.is_empty() {
                inbound.callers.push(Caller { workload: other, ports });
            }
        }
        if inbound.anyone == Ports::all() {
            inbound.callers = Vec::new();
        }
        inbound
    }

    /// The ingress rules that are for a Service's port, or `None` where the workload is open.
    fn rules_for(&self, mapping: &Mapping) -> Option<Vec<&Rule>> {
        let rules = self.rules(mapping.workload, Direction::Ingress)?;
        let port = Ports::one(mapping.transport.protocol(), mapping.port);
        let callee = self.runners.get(mapping.workload);
        Some(
            rules
                .filter(|rule| callee.is_some_and(|own| rule.ports_of(own).covers(&port)))
                .collect(),
        )
    }

    /// A pod sees a load balancer's clients.
    pub(super) fn admitted_clients(&self, mapping: &Mapping, clients: &[Cidr]) -> Addresses {
        let Some(rules) = self.rules_for(mapping) else {
            return Addresses { allowed: clients.to_vec(), blocked: Vec::new() };
        };
        let mut admitted = Addresses::default();
        for rule in rules {
            admitted.add(&rule.addresses);
        }
        // Of two blocks that overlap, one holds the other.
        let mut common = Vec::new();
        for own in &admitted.allowed {
            let overlapping = clients.iter().filter(|other| other.range().overlaps(own.range()));
            common.extend(
                overlapping.map(|other| if other.prefix() > own.prefix() { *other } else { *own }),
            );
        }
        Addresses { allowed: common, blocked: admitted.blocked }
    }

    /// Of an Ingress, a pod sees only its controller, which may be in any namespace.
    pub(super) fn admits_controller(&self, mapping: &Mapping) -> bool {
        self.rules_for(mapping).is_none_or(|rules| rules.into_iter().any(Rule::admits_cluster))
    }
}

impl Rule {
    fn ports_of(&self, callee: &Runner) -> Ports {
        if self.ports.is_empty() {
            return Ports::all();
        }
        let ranges = self.ports.iter().filter_map(|entry| port_range(entry, Some(callee)));
        ranges.fold(Ports::default(), |all, own| {
            all.with(&Ports::span(own.protocol, own.first, own.last))
        })
    }

    fn admits_cluster(&self) -> bool {
        let is_all = |pods: &Pods| {
            pods.labels.is_empty()
                && matches!(&pods.namespaces, Namespaces::Matching(all) if all.is_empty())
        };
        self.is_for_anyone || self.pods.iter().any(is_all)
    }

    /// Whether it admits whichever pod is added to its namespace.
    fn admits_namespace(&self) -> bool {
        let is_all =
            |pods: &Pods| pods.labels.is_empty() && matches!(pods.namespaces, Namespaces::Named(_));
        self.admits_cluster() || self.pods.iter().any(is_all)
    }

    /// What it allows outside the cluster, if anything.
    fn outbound(&self) -> Option<OutboundRule> {
        if self.addresses.allowed.is_empty() {
            return None;
        }
        let mut ports = Vec::new();
        for entry in &self.ports {
            match port_range(entry, None) {
                Some(range) => ports.push(Sourced::new(range, entry)),
                None => entry.drop_with_warning(
                    "Outside the cluster a port needs a number, so this is not allowed there.",
                ),
            }
        }
        let allows_some = self.ports.is_empty() || !ports.is_empty();
        allows_some.then(|| OutboundRule {
            at: (*self.source).clone(),
            to: self.addresses.clone(),
            ports,
        })
    }
}

fn addresses_of(block: &IpBlock<Node>) -> Option<Addresses> {
    let cidr = |node: &Node| Cidr::lenient(&node.text()?);
    let holes = read::Cursor::items_or_self(&block.exception_list());
    Some(Addresses {
        allowed: vec![cidr(&block.cidr())?],
        blocked: holes.iter().map(cidr).collect::<Option<_>>()?,
    })
}

/// `callee` is the pod that is called, which gives a port's name its number.
fn port_range(entry: &PolicyPort<Node>, callee: Option<&Runner>) -> Option<PortRange> {
    let protocol: Protocol = *entry.protocol().value()?;
    let (first, last) = match entry.span() {
        PortSpan::Every if entry.value()?.as_map().is_some() => (0, 65535),
        PortSpan::Numbers { first, last: Known::Is(last) } => (first, last),
        PortSpan::Named(_) => {
            let number = callee?.pod.port_number(&entry.port())?;
            (number, number)
        }
        _ => return None,
    };
    Some(PortRange { protocol, first, last })
}
