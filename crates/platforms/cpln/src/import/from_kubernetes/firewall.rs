//! A workload's firewall. Where Control Plane cannot draw the source's line, it draws a narrower one.

use crate::import::support::GVC_SETTING;
use stackform_import::{Builder, Node, Traced};
use stackform_model::network::Cidr;

use super::{
    super::pieces::port_fault,
    policies::{Direction, Peer, Policies, Rule, is_tcp},
    services::EVERYONE,
    workload::{Entrance, Port, Workload},
};

/// Of a direct load balancer (terraform-provider-cpln, resource_workload.go).
const OUTER_PORTS: std::ops::RangeInclusive<i64> = 22..=32768;
const HIGHEST_OUTBOUND_PORT: i64 = 65000;

/// Addresses, less some.
#[derive(Clone, Default, PartialEq)]
struct Ranges {
    allowed: Vec<Cidr>,
    blocked: Vec<Cidr>,
}

pub(super) fn describe(
    workload: &Workload,
    all: &[Workload],
    policies: &Policies,
    builder: &mut Builder,
    properties: &mut Traced,
) {
    properties.set("firewallSpec.internal", internal(workload, all, policies, builder));
    inbound(workload, policies, properties);
    outbound(workload, policies, builder, properties);
}

fn internal(
    callee: &Workload,
    all: &[Workload],
    policies: &Policies,
    builder: &mut Builder,
) -> Traced {
    let place = callee.object.node.get("metadata.name");
    let rules = policies.rules(callee, Direction::In);
    if callee.ports.is_empty() || !callee.has_service && rules.is_none() {
        let reason = "No Service leads to it, so no other workload may call it. If one must, import its Service too.";
        return Traced::map([(
            "inboundAllowType",
            place.assumed((!callee.ports.is_empty()).then_some("none"), reason),
        )]);
    }
    let mut callers = Vec::new();
    for caller in all.iter().filter(|_| !policies.is_empty()) {
        let open =
            callee.ports.iter().filter(|port| policies.allow(caller, callee, port.number)).count();
        if open == callee.ports.len() {
            callers.push(caller);
        } else if open > 0 && caller.key != callee.key {
            place.warn(format!(
                "Policies let {} use only some of its ports, and Control Plane admits a workload to all or none, so it is not admitted. Remove the other ports, or admit it.",
                caller.name
            ));
        }
    }
    let is_for_anyone = |port: &Port| {
        rules.as_ref().is_none_or(|rules| {
            rules.iter().any(|rule| rule.admits_namespace() && rule.covers(port.number, callee))
        })
    };
    if policies.is_empty() || callers.len() == all.len() && callee.ports.iter().all(is_for_anyone) {
        return Traced::map([("inboundAllowType", "same-gvc".into())]);
    }
    // Plain links, since two workloads that call each other cannot both refer to the other.
    let gvc = builder.setting_expression(&GVC_SETTING);
    let links = callers
        .iter()
        .map(|caller| Traced::expression(format!("//gvc/{gvc}/workload/{}", caller.name)));
    let kind = if callers.is_empty() { "none" } else { "workload-list" };
    Traced::map([("inboundAllowType", kind.into()), ("inboundAllowWorkloads", Traced::list(links))])
}

impl Ranges {
    fn of_rules<'r>(rules: impl Iterator<Item = &'r &'r Rule>) -> Self {
        let mut ranges = Self::default();
        let cidr = |node: &Node| Cidr::lenient(&node.text()?);
        for rule in rules {
            if rule.peers.is_empty() {
                return Self {
                    allowed: Cidr::parse(EVERYONE).into_iter().collect(),
                    blocked: Vec::new(),
                };
            }
            for peer in &rule.peers {
                let Peer::Block(block) = peer else { continue };
                let holes: Option<Vec<_>> = block.key("except").items().iter().map(cidr).collect();
                match cidr(&block.key("cidr")).zip(holes) {
                    Some((allowed, holes)) => {
                        ranges
                            .allowed
                            .extend(Some(allowed).filter(|new| !ranges.allowed.contains(new)));
                        ranges.blocked.extend(holes);
                    }
                    None => block.drop_with_warning(
                        "These are not address ranges, so the firewall allows nothing for them.",
                    ),
                }
            }
        }
        ranges
    }

    /// Of two blocks that overlap, one holds the other.
    fn within(mut self, others: &[Cidr]) -> Self {
        let common = |own: Cidr| {
            let overlapping =
                others.iter().filter(move |other| other.range().overlaps(own.range()));
            overlapping.map(move |other| if other.prefix() > own.prefix() { *other } else { own })
        };
        self.allowed = self.allowed.into_iter().flat_map(common).collect();
        self
    }

    fn write(&self, side: &str, properties: &mut Traced) {
        for (word, ranges) in [("Allow", &self.allowed), ("Blocked", &self.blocked)] {
            properties.set(
                &format!("firewallSpec.external.{side}{word}Cidrs"),
                Traced::list(ranges.iter().map(Cidr::to_string)),
            );
        }
    }
}

fn admitted(entrance: &Entrance, workload: &Workload, policies: &Policies) -> Ranges {
    let asked: Vec<_> = entrance.ranges.iter().filter_map(|range| Cidr::lenient(range)).collect();
    let Some(mut rules) = policies.rules(workload, Direction::In) else {
        return Ranges { allowed: asked, blocked: Vec::new() };
    };
    rules.retain(|rule| rule.covers(entrance.port, workload));
    // A pod sees a load balancer's clients, but of an Ingress only its controller.
    match entrance.outer_port {
        Some(_) => Ranges::of_rules(rules.iter()).within(&asked),
        None if rules.iter().any(|rule| rule.admits_cluster()) => {
            Ranges { allowed: asked, blocked: Vec::new() }
        }
        None => Ranges::default(),
    }
}

/// The entrances that the one list of ranges can stand for, with that list.
fn open_entrances<'w>(workload: &'w Workload, policies: &Policies) -> (Vec<&'w Entrance>, Ranges) {
    let (mut open, mut shared) = (Vec::new(), None);
    for entrance in &workload.entrances {
        let ranges = admitted(entrance, workload, policies);
        if ranges.allowed.is_empty() {
            entrance.source.warn("No policy is known to let this traffic reach the pods, so it opens nothing. To open the workload, add to its inboundAllowCidrs.");
        } else if *shared.get_or_insert_with(|| ranges.clone()) != ranges {
            entrance.source.warn("A workload has one list of addresses for all its ports, and another port's is not this one's, so this opens nothing.");
        } else {
            open.push(entrance);
        }
    }
    (open, shared.unwrap_or_default())
}

fn is_web(entrance: &Entrance, workload: &Workload) -> bool {
    entrance.outer_port.is_none()
        || workload.port(entrance.port).is_some_and(|port| port.protocol_or_guess() != "tcp")
}

/// The port that must come first, because the public endpoint serves that one.
pub(super) fn public_port(workload: &Workload, policies: &Policies) -> Option<i64> {
    let (open, _) = open_entrances(workload, policies);
    open.iter()
        .find(|entrance| is_web(entrance, workload))
        .or(open.first())
        .map(|entrance| entrance.port)
}

fn inbound(workload: &Workload, policies: &Policies, properties: &mut Traced) {
    let (open, ranges) = open_entrances(workload, policies);
    let first = public_port(workload, policies);
    ranges.write("inbound", properties);
    let mut outer_ports = Vec::new();
    for entrance in open {
        let Entrance { source, port, outer_port, .. } = entrance;
        match outer_port {
            _ if Some(*port) == first && is_web(entrance, workload) => {
                source.warn(format!("Port {port} is public at a new address, which Control Plane gives it, and over HTTPS."));
            }
            Some(outer) if outer_ports.contains(outer) => {}
            Some(outer) if OUTER_PORTS.contains(outer) => {
                outer_ports.push(*outer);
                let entry = Traced::map([("externalPort", (*outer).into()), ("protocol", "TCP".into()), ("containerPort", (*port).into())]);
                properties.set("loadBalancer.direct.enabled", true);
                properties.push("loadBalancer.direct.ports", entry);
                source.warn(format!("The public endpoint serves one web port, so port {outer} is on a direct load balancer, at a new address."));
            }
            _ => source.warn(format!("Port {port} is not public: the endpoint serves one web port, and no direct load balancer can stand in.")),
        }
    }
}

fn outbound(workload: &Workload, policies: &Policies, builder: &Builder, properties: &mut Traced) {
    let Some(rules) = policies.rules(workload, Direction::Out) else {
        let reason = "No imported policy limits where its pods may connect, so it may reach the whole internet, as they could.";
        let everyone =
            workload.object.node.get("metadata.name").assumed(Traced::list([EVERYONE]), reason);
        return properties.set("firewallSpec.external.outboundAllowCidrs", everyone);
    };
    let usable = |entry: &Node| {
        let is_single = is_tcp(entry)
            && entry
                .key("endPort")
                .integer()
                .is_none_or(|last| Some(last) == entry.key("port").integer());
        entry.key("port").integer().filter(|port| {
            is_single
                && *port <= HIGHEST_OUTBOUND_PORT
                && port_fault(builder.catalog, *port).is_none()
        })
    };
    let ports_of = |rule: &Rule| {
        let mut ports: Vec<_> = rule.ports.iter().filter_map(usable).collect();
        ports.sort_unstable();
        ports.dedup();
        ports
    };
    let mut outward: Vec<_> = rules
        .into_iter()
        .filter(|rule| {
            rule.peers.is_empty() || rule.peers.iter().any(|peer| matches!(peer, Peer::Block(_)))
        })
        .collect();
    for entry in outward.iter().flat_map(|rule| &rule.ports).filter(|entry| usable(entry).is_none())
    {
        match entry.key("port").integer() {
            Some(53) => entry.leave_out("Control Plane resolves names whatever the firewall says."),
            _ => entry.drop_with_warning("Control Plane lists only single TCP ports from 80 that it does not keep for itself, so this is not allowed."),
        }
    }
    outward.retain(|rule| rule.ports.is_empty() || !ports_of(rule).is_empty());
    // One list of ports holds for every address: take all that go to the same places, or all for the same ports.
    let Some(first) =
        outward.iter().find(|rule| rule.ports.is_empty()).or(outward.first()).copied()
    else {
        return;
    };
    let places = Ranges::of_rules([first].iter());
    let is_one_place = !first.ports.is_empty()
        && outward.iter().all(|rule| Ranges::of_rules([*rule].iter()) == places);
    let (carried, others): (Vec<&Rule>, Vec<&Rule>) =
        outward.iter().partition(|rule| is_one_place || ports_of(rule) == ports_of(first));
    for rule in others {
        rule.source.warn("A workload has one list of outbound ports for all addresses, and another rule's is not this one's, so this allows nothing more.");
    }
    Ranges::of_rules(carried.iter()).write("outbound", properties);
    let ports: std::collections::BTreeSet<_> =
        carried.iter().flat_map(|rule| ports_of(rule)).collect();
    let entries = ports
        .into_iter()
        .map(|port| Traced::map([("protocol", "tcp".into()), ("number", port.into())]));
    properties.set("firewallSpec.external.outboundAllowPorts", Traced::list(entries));
}
