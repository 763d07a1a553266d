//! A workload's firewall. Where Control Plane cannot draw the source's line, it draws a narrower one.

use std::{collections::BTreeSet, ops::RangeInclusive};

use stackform_import::{
    Traced,
    model::{Addresses, Outbound, OutboundRule, Port, PortRange, Way, Workload},
};
use stackform_model::{
    Catalog,
    network::{Cidr, Ports, Protocol},
};
use stackform_yaml::IndexSet;

use super::{
    GVC_SETTING, Writer,
    limits::port_fault,
    ports::{Listeners, NOT_SERVED},
};

/// Of a direct load balancer (terraform-provider-cpln, resource_workload.go).
const OUTER_PORTS: RangeInclusive<i64> = 22..=32768;
const HIGHEST_OUTBOUND_PORT: i64 = 65000;

impl Writer<'_, '_> {
    /// Control Plane admits a caller to all of a workload's ports or to none.
    pub(super) fn internal(
        &mut self,
        position: usize,
        workload: &Workload,
        listeners: &Listeners,
    ) -> Traced {
        let origin = &workload.inbound.origin;
        let covers_all = |ports: &Ports| listeners.all().all(|port| covers(ports, port));
        if !listeners.is_empty() && covers_all(&workload.inbound.anyone) {
            return Traced::map([("inboundAllowType", origin.kept("same-gvc"))]);
        }
        let mut links = Vec::new();
        for caller in self.app.callers(position) {
            let Some(name) = self.names.get(caller.workload) else { continue };
            if covers_all(&caller.ports) {
                // By name and not by reference, since two workloads may list each other.
                let gvc = self.values.builder.setting_expression(&GVC_SETTING);
                links.push(Traced::expression(format!("//gvc/{gvc}/workload/{name}")));
            } else if caller.workload != position
                && listeners.all().any(|port| covers(&caller.ports, port))
            {
                workload.at.warn(format!(
                    "The source lets {name} use only some of its ports, and Control Plane admits a \
                     workload to all or none, so it is not admitted. Remove the other ports, or admit it."
                ));
            }
        }
        let kind = if links.is_empty() { "none" } else { "workload-list" };
        Traced::map([
            ("inboundAllowType", origin.kept(kind)),
            ("inboundAllowWorkloads", Traced::list(links)),
        ])
    }

    /// From the internet. `key` is the workload's.
    pub(super) fn inbound(
        &mut self,
        workload: &Workload,
        key: &str,
        listeners: &Listeners,
        properties: &mut Traced,
    ) {
        if let Some(first) = listeners.first {
            write_addresses(&first.from, "inbound", properties);
        }
        let mut outer_ports = IndexSet::default();
        for entrance in &listeners.open {
            let origin = &entrance.origin;
            match &entrance.way {
                _ if listeners.is_served(entrance) => origin.warn(
                    "It is open to the internet, over HTTPS at a new address that Control Plane gives the workload.",
                ),
                Way::LoadBalancer(outer) if !outer_ports.insert(outer.key()) => {
                    origin.drop_with_warning("Another port is public under the same number.");
                }
                Way::LoadBalancer(outer) if outer.value.is_some_and(|own| OUTER_PORTS.contains(&own)) => {
                    let entry = Traced::map([
                        ("externalPort", self.values.amount(outer)),
                        ("protocol", "TCP".into()),
                        ("containerPort", self.values.amount(&entrance.port)),
                    ]);
                    let reason = "The public endpoint serves one web port, so this one is open to the \
                        internet on a direct load balancer, at a new address.";
                    properties.set("loadBalancer.direct.enabled", true);
                    properties.push("loadBalancer.direct.ports", origin.changed(entry, reason).important());
                }
                Way::Routed(route) if route.host.is_some() => origin.warn(
                    "The public endpoint serves another port, so the internet reaches this one only by a domain.",
                ),
                _ => origin.warn(NOT_SERVED),
            }
        }
        for entrance in &workload.entrances {
            // Through a domain, a route would open its port to the addresses of another.
            let is_as_wide = listeners.first.is_none_or(|first| first.from == entrance.from);
            if let Way::Routed(route) = &entrance.way
                && is_as_wide
                && listeners.all().any(|port| port.is(&entrance.port, entrance.transport))
            {
                let port = self.values.amount(&entrance.port);
                self.domains.add(route, key, port);
            }
        }
    }
}

fn covers(ports: &Ports, port: &Port) -> bool {
    match port.number.value {
        Some(number) => ports.covers(&Ports::one(Protocol::TCP, number)),
        None => ports.covers(&Ports::every(Protocol::TCP)),
    }
}

fn write_addresses(addresses: &Addresses, side: &str, properties: &mut Traced) {
    for (word, blocks) in [("Allow", &addresses.allowed), ("Blocked", &addresses.blocked)] {
        let list = Traced::list(blocks.iter().map(Cidr::to_string));
        properties.set(&format!("firewallSpec.external.{side}{word}Cidrs"), list);
    }
}

pub(super) fn outbound(outbound: &Outbound, catalog: &Catalog, properties: &mut Traced) {
    if outbound.is_open() {
        let everyone = Addresses::everyone().allowed;
        let everyone = outbound.origin.kept(Traced::list(everyone.iter().map(Cidr::to_string)));
        return properties.set("firewallSpec.external.outboundAllowCidrs", everyone);
    }
    outbound.origin.mark_used("It limits the workload's outbound firewall.");
    let mut rules = Vec::new();
    for rule in &outbound.rules {
        let ports = usable_ports(rule, catalog);
        if rule.ports.is_empty() || !ports.is_empty() {
            rules.push((rule, ports));
        }
    }
    // One list of ports holds for every address: take all the rules that go to the same places, or
    // all for the same ports.
    let Some((first, first_ports)) =
        rules.iter().find(|(_, ports)| ports.is_empty()).or(rules.first())
    else {
        return;
    };
    let is_one_place = !first_ports.is_empty() && rules.iter().all(|(rule, _)| rule.to == first.to);
    let mut places = Addresses::default();
    let mut numbers = BTreeSet::new();
    for (rule, ports) in &rules {
        if is_one_place || ports == first_ports {
            places.add(&rule.to);
            numbers.extend(ports.iter().copied());
        } else {
            rule.at.warn(
                "A workload has one list of outbound ports for all addresses, and another rule's is \
                 not this one's, so this allows nothing more.",
            );
        }
    }
    write_addresses(&places, "outbound", properties);
    let entry = |port: i64| Traced::map([("protocol", "tcp".into()), ("number", port.into())]);
    let entries = Traced::list(numbers.into_iter().map(entry));
    properties.set("firewallSpec.external.outboundAllowPorts", entries);
}

/// Reports the others.
fn usable_ports(rule: &OutboundRule, catalog: &Catalog) -> BTreeSet<i64> {
    let mut usable = BTreeSet::new();
    for entry in &rule.ports {
        let PortRange { protocol, first, last } = entry.value;
        let is_single = protocol == Protocol::TCP && first == last;
        if is_single && first <= HIGHEST_OUTBOUND_PORT && port_fault(catalog, first).is_none() {
            usable.insert(first);
        } else if first == 53 {
            entry.origin.leave_out("Control Plane resolves names whatever the firewall says.");
        } else {
            entry.origin.drop_with_warning(
                "Control Plane lists only single TCP ports from 80 that it does not keep for itself, \
                 so this is not allowed.",
            );
        }
    }
    usable
}
