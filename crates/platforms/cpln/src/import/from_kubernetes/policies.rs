//! What NetworkPolicies allow (kubernetes.io, "Network Policies"). A pod is open in a direction
//! until a policy selects it, and then has the union of those policies' rules.

use std::collections::HashMap;

use stackform_import::Node;
use stackform_kubernetes::import::Object;

use super::{
    absorb_head,
    workload::{Labels, Workload, labels_of},
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Direction {
    In,
    Out,
}

pub(super) struct Rule {
    pub source: Node,
    namespace: String,
    /// Empty for anyone.
    pub peers: Vec<Peer>,
    /// Empty for every port.
    pub ports: Vec<Node>,
}

pub(super) enum Peer {
    Block(Node),
    Pods { pods: Selector, namespaces: Option<Selector> },
}

pub(super) struct Selector {
    labels: Labels,
    /// Each a key, an operator and values.
    tests: Vec<(String, String, Vec<String>)>,
}

pub(super) struct Policies {
    rules: Vec<Rule>,
    /// By workload key, for those that a policy selects.
    applied: HashMap<(Direction, String), Vec<usize>>,
    namespaces: HashMap<String, Labels>,
}

impl Selector {
    fn read(node: &Node) -> Self {
        let text = |node: Node| node.text().unwrap_or_default();
        let test = |test: &Node| {
            (
                text(test.key("key")),
                text(test.key("operator")),
                test.key("values").items().into_iter().map(text).collect(),
            )
        };
        Self {
            labels: labels_of(&node.key("matchLabels")),
            tests: node.key("matchExpressions").items().iter().map(test).collect(),
        }
    }

    fn is_empty(&self) -> bool {
        self.labels.is_empty() && self.tests.is_empty()
    }

    fn matches(&self, labels: &Labels) -> bool {
        self.labels.iter().all(|(key, wanted)| labels.get(key) == Some(wanted))
            && self.tests.iter().all(|(key, operator, values)| {
                match (operator.as_str(), labels.get(key)) {
                    ("In", label) => label.is_some_and(|label| values.contains(label)),
                    ("NotIn", label) => label.is_none_or(|label| !values.contains(label)),
                    ("Exists", label) => label.is_some(),
                    ("DoesNotExist", label) => label.is_none(),
                    _ => false,
                }
            })
    }
}

impl Rule {
    fn read(source: Node, peers: &str, namespace: &str) -> Self {
        let peer = |peer: &Node| match (peer.key("ipBlock"), peer.key("namespaceSelector")) {
            (block, _) if !block.is_absent() => Peer::Block(block),
            (_, namespaces) => Peer::Pods {
                pods: Selector::read(&peer.key("podSelector")),
                namespaces: (!namespaces.is_absent()).then(|| Selector::read(&namespaces)),
            },
        };
        let peers = source.key(peers).items().iter().map(peer).collect();
        Self { peers, ports: source.key("ports").items(), namespace: namespace.to_owned(), source }
    }

    /// Whether it is for a TCP port of the workload that is called.
    pub(super) fn covers(&self, port: i64, callee: &Workload) -> bool {
        let covers = |entry: &Node| {
            let first = callee.number_of(&entry.key("port"));
            let last = entry.key("endPort").integer().or(first);
            is_tcp(entry)
                && (entry.key("port").is_absent()
                    || first.zip(last).is_some_and(|(first, last)| (first..=last).contains(&port)))
        };
        self.ports.is_empty() || self.ports.iter().any(covers)
    }

    /// Whether it admits pods of every namespace, such as an Ingress's controller.
    pub(super) fn admits_cluster(&self) -> bool {
        let is_all = |peer: &Peer| matches!(peer, Peer::Pods { pods, namespaces: Some(all) } if pods.is_empty() && all.is_empty());
        self.peers.is_empty() || self.peers.iter().any(is_all)
    }

    /// Whether it admits whichever pod is added to its namespace.
    pub(super) fn admits_namespace(&self) -> bool {
        self.admits_cluster()
            || self.peers.iter().any(
                |peer| matches!(peer, Peer::Pods { pods, namespaces: None } if pods.is_empty()),
            )
    }
}

pub(super) fn is_tcp(port: &Node) -> bool {
    port.key("protocol").text().is_none_or(|protocol| protocol == "TCP")
}

impl Policies {
    pub(super) fn read(objects: &[Object], workloads: &[Workload]) -> Self {
        let mut namespaces: HashMap<_, _> =
            workloads.iter().map(|one| (one.object.namespace.clone(), Labels::new())).collect();
        for namespace in objects.iter().filter(|one| one.kind == "Namespace") {
            namespaces
                .insert(namespace.name.clone(), labels_of(&namespace.node.get("metadata.labels")));
        }
        for (name, labels) in &mut namespaces {
            labels.insert("kubernetes.io/metadata.name".to_owned(), name.clone());
        }
        let mut policies = Self { rules: Vec::new(), applied: HashMap::new(), namespaces };
        for object in objects {
            if object.kind == "NetworkPolicy"
                && matches!(object.group(), "networking.k8s.io" | "extensions")
            {
                policies.add(object, workloads);
            } else if object.kind.ends_with("NetworkPolicy") || object.kind == "AuthorizationPolicy"
            {
                policies.add_unreadable(object, workloads);
            }
        }
        policies
    }

    fn add(&mut self, policy: &Object, workloads: &[Workload]) {
        let spec = policy.node.key("spec");
        let selector = Selector::read(&spec.key("podSelector"));
        let chosen: Vec<_> = workloads
            .iter()
            .filter(|one| one.object.namespace == policy.namespace && selector.matches(&one.labels))
            .collect();
        if chosen.is_empty() {
            return policy.node.drop_with_warning("It selects no imported workload, and a firewall is part of its workload. Import the two together.");
        }
        let reason = "It is part of the firewall of the workloads that the policy selects.";
        absorb_head(policy, reason);
        ["podSelector", "policyTypes"].iter().for_each(|key| spec.key(key).mark_used(reason));
        let types = spec.key("policyTypes").items();
        for (direction, name, key, peers) in [
            (Direction::In, "Ingress", "ingress", "from"),
            (Direction::Out, "Egress", "egress", "to"),
        ] {
            let is_implied =
                types.is_empty() && (direction == Direction::In || !spec.key(key).is_blank());
            if !is_implied && !types.iter().any(|kind| kind.is(name)) {
                spec.key(key).leave_out(
                    "policyTypes does not list this direction, so Kubernetes ignores it.",
                );
                continue;
            }
            let first = self.rules.len();
            for source in spec.key(key).items() {
                let rule = Rule::read(source, peers, &policy.namespace);
                match rule.source.is_blank() {
                    true => rule.source.mark_used(reason),
                    false => [peers, "ports"]
                        .iter()
                        .for_each(|key| rule.source.key(key).mark_used(reason)),
                }
                for (peer, node) in rule.peers.iter().zip(rule.source.key(peers).items()) {
                    if matches!(peer, Peer::Pods { .. })
                        && !workloads.iter().any(|one| self.is_peer(&rule, peer, one))
                    {
                        node.drop_with_warning("It matches no imported workload, so the firewall allows nothing for it.");
                    }
                }
                self.rules.push(rule);
            }
            for workload in &chosen {
                self.applied
                    .entry((direction, workload.key.clone()))
                    .or_default()
                    .extend(first..self.rules.len());
            }
        }
    }

    /// Another project's policy may deny anything, so all that it could be about is closed.
    fn add_unreadable(&mut self, policy: &Object, workloads: &[Workload]) {
        let spec = policy.node.key("spec");
        let mentions = |word: &str| spec.entries().iter().any(|(key, _)| key.starts_with(word));
        let is_for_all = policy.node.get("metadata.namespace").is_absent();
        let (inward, outward) = (mentions("ingress"), mentions("egress"));
        let is_unclear = !inward && !outward;
        for (direction, closes) in [
            (Direction::In, inward || is_unclear),
            (Direction::Out, outward || is_unclear && policy.kind != "AuthorizationPolicy"),
        ] {
            for workload in workloads
                .iter()
                .filter(|one| closes && (is_for_all || one.object.namespace == policy.namespace))
            {
                self.applied.entry((direction, workload.key.clone())).or_default();
            }
        }
        policy.node.drop_with_warning("This kind of policy cannot be read, so the firewalls that it may be about allow nothing on its account. Add what it allowed.");
    }

    /// The rules for a workload, or `None` where it is open.
    pub(super) fn rules(&self, workload: &Workload, direction: Direction) -> Option<Vec<&Rule>> {
        let positions = self.applied.get(&(direction, workload.key.clone()))?;
        Some(positions.iter().filter_map(|position| self.rules.get(*position)).collect())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.applied.is_empty()
    }

    fn is_peer(&self, rule: &Rule, peer: &Peer, other: &Workload) -> bool {
        let Peer::Pods { pods, namespaces } = peer else { return false };
        let is_there = match namespaces {
            Some(selector) => self
                .namespaces
                .get(&other.object.namespace)
                .is_some_and(|labels| selector.matches(labels)),
            None => other.object.namespace == rule.namespace,
        };
        is_there && pods.matches(&other.labels)
    }

    /// A call needs the caller's egress and the callee's ingress.
    pub(super) fn allow(&self, caller: &Workload, callee: &Workload, port: i64) -> bool {
        [(callee, Direction::In, caller), (caller, Direction::Out, callee)].into_iter().all(
            |(own, direction, other)| {
                let allows = |rule: &&Rule| {
                    (rule.peers.is_empty()
                        || rule.peers.iter().any(|peer| self.is_peer(rule, peer, other)))
                        && rule.covers(port, callee)
                };
                self.rules(own, direction).is_none_or(|rules| rules.iter().any(allows))
            },
        )
    }
}
