//! Services that give each workload its names, its ways in from the internet, and policies that
//! keep its networks apart.

use stackform_import::{
    Traced,
    model::{Addresses, Amount, Entrance, Route, Sourced, Transport, Way, Workload},
};
use stackform_yaml::IndexSet;

use super::{Writer, container::protocol, name_of, patience};
use stackform_kubernetes::{INGRESS, NETWORK_POLICY, SERVICE, read::NAMESPACE_NAME};

impl Writer<'_, '_> {
    /// `host_names` are those that are to lead to it.
    pub(super) fn connect(&mut self, workload: &Workload, name: &str, host_names: &[String]) {
        // With no address of its own, a Service's name leads to the pods on every port, listed or not.
        for host in host_names.iter().filter(|_| !workload.host_names.is_empty()) {
            let mut spec = Traced::map([
                ("clusterIP", "None".into()),
                ("publishNotReadyAddresses", true.into()),
                ("selector", self.labels(name)),
            ]);
            for port in workload.ports() {
                spec.push("ports", self.service_port(workload, &port.number, port.transport, None));
            }
            self.add_named(SERVICE, host, patience(workload), "spec", spec);
        }
        let is_for_everyone = |entrance: &&Entrance| entrance.from == Addresses::everyone();
        let entrances: Vec<_> = workload.entrances.iter().filter(is_for_everyone).collect();
        let mut open = self.load_balancer(workload, name, &entrances);
        open.extend(self.ingress(workload, name, &entrances));
        self.own_policy(workload, name, &open);
    }

    fn add_for(
        &mut self,
        workload: &Workload,
        token: &'static str,
        wanted: &str,
        spec: Traced,
    ) -> String {
        let name = self.free_name(token, wanted);
        self.add_named(token, &name, patience(workload), "spec", spec)
    }

    fn service_port(
        &mut self,
        workload: &Workload,
        number: &Amount,
        transport: Transport,
        outer: Option<&Amount>,
    ) -> Traced {
        let own = workload.ports().enumerate().find(|(_, port)| port.is(number, transport));
        let label = match number.value {
            Some(number) => number.to_string(),
            None => format!("p{}", own.map_or(0, |(position, _)| position + 1)),
        };
        let mut traced = Traced::default();
        traced.set("name", format!("{}-{label}", transport.name().to_lowercase()));
        traced.set("port", self.values.amount(outer.unwrap_or(number)));
        traced.set("targetPort", outer.map(|_| self.values.amount(number)));
        traced.set("protocol", protocol(transport));
        traced.set("appProtocol", own.and_then(|(_, port)| port.application.clone()));
        traced
    }

    /// Returns the entrances that it opens.
    fn load_balancer<'e>(
        &mut self,
        workload: &Workload,
        name: &str,
        entrances: &[&'e Entrance],
    ) -> Vec<&'e Entrance> {
        let mut spec =
            Traced::map([("type", "LoadBalancer".into()), ("selector", self.labels(name))]);
        let mut open = Vec::new();
        let mut taken = IndexSet::default();
        for &entrance in entrances {
            let (Way::Machine(outer) | Way::LoadBalancer(outer)) = &entrance.way else { continue };
            if !taken.insert((outer.key(), entrance.transport)) {
                entrance
                    .origin
                    .warn("Another port is published under the same number, so this one is not.");
                continue;
            }
            let port = self.service_port(workload, &entrance.port, entrance.transport, Some(outer));
            let reason = "A load balancer opens it to the internet. Narrow that with loadBalancerSourceRanges.";
            spec.push("ports", entrance.origin.changed(port, reason).important());
            open.push(entrance);
        }
        if !open.is_empty() {
            self.add_for(workload, SERVICE, &format!("{name}-public"), spec);
        }
        open
    }

    /// Returns the entrances that it opens. They get a Service that leads only to ready pods.
    fn ingress<'e>(
        &mut self,
        workload: &Workload,
        name: &str,
        entrances: &[&'e Entrance],
    ) -> Vec<&'e Entrance> {
        let mut routes: Vec<(&Entrance, &Route)> = Vec::new();
        let mut service = Traced::map([("selector", self.labels(name))]);
        let mut ports = IndexSet::default();
        for &entrance in entrances {
            let Way::Routed(route) = &entrance.way else { continue };
            if ports.insert(entrance.port.key()) {
                service.push(
                    "ports",
                    self.service_port(workload, &entrance.port, entrance.transport, None),
                );
            }
            routes.push((entrance, route));
        }
        let Some((_, first)) = routes.first() else { return Vec::new() };
        let service = self.add_for(workload, SERVICE, &format!("{name}-web"), service);
        let mut spec =
            Traced::map([("ingressClassName", first.router.as_ref().map(Sourced::kept).into())]);
        for (entrance, route) in &routes {
            let mut path = Traced::map([
                ("path", route.prefix.as_str().into()),
                ("pathType", "Prefix".into()),
            ]);
            path.set("backend.service.name", name_of(&service));
            path.set("backend.service.port.number", self.values.amount(&entrance.port));
            let mut rule = Traced::map([("host", route.host.as_ref().map(Sourced::kept).into())]);
            rule.push("http.paths", path);
            let reason =
                "An Ingress opens it to the internet. The cluster needs an ingress controller.";
            spec.push("rules", entrance.origin.changed(rule, reason).important());
            if let Some(certificate) = &route.certificate {
                let hosts = Traced::list(route.host.iter().map(|host| host.value.as_str()));
                spec.push(
                    "tls",
                    Traced::map([("hosts", hosts), ("secretName", certificate.kept())]),
                );
            }
        }
        self.add_for(workload, INGRESS, name, spec);
        routes.into_iter().map(|(entrance, _)| entrance).collect()
    }

    /// The pods of a network.
    fn members(&self, network: usize) -> Traced {
        let label = self.network_labels.get(network).map(|label| (label.as_str(), "true".into()));
        Traced::map([("podSelector", Traced::map([("matchLabels", Traced::map(label))]))])
    }

    /// What the networks' policies do not say: open ports, no network at all, or no way out.
    fn own_policy(&mut self, workload: &Workload, name: &str, open: &[&Entrance]) {
        let Workload { networks, inbound, outbound, .. } = workload;
        // A pod's own networks are all that is written of who may call it.
        let is_by_networks = inbound.anyone.is_empty() && inbound.callers.is_empty();
        if is_by_networks {
            inbound.origin.mark_used("Policies let only its networks' members call it.");
        }
        if open.is_empty() && !networks.is_empty() && outbound.is_open() {
            return;
        }
        let mut spec = Traced::default();
        spec.set("podSelector.matchLabels", self.labels(name));
        spec.push("policyTypes", "Ingress");
        let mut ports = Vec::new();
        let mut listed = IndexSet::default();
        for entrance in open.iter().filter(|own| listed.insert((own.port.key(), own.transport))) {
            let number = self.values.amount(&entrance.port);
            ports.push(Traced::map([
                ("port", number),
                ("protocol", entrance.transport.name().into()),
            ]));
        }
        spec.push("ingress", Traced::map([("ports", Traced::list(ports))]));
        if !outbound.is_open() {
            spec.push("policyTypes", outbound.origin.kept("Egress"));
            spec.set("egress", self.egress(networks));
            for rule in &outbound.rules {
                rule.at.warn("The workload may call only the members of its networks.");
            }
        }
        self.add(NETWORK_POLICY, name, "spec", spec);
    }

    /// To the members of these networks, and to the cluster's DNS for their names.
    fn egress(&self, networks: &[usize]) -> Traced {
        if networks.is_empty() {
            return Traced::default();
        }
        let peers = Traced::list(networks.iter().map(|&network| self.members(network)));
        let mut system = Traced::default();
        system.set(
            "namespaceSelector.matchLabels",
            Traced::map([(NAMESPACE_NAME, "kube-system".into())]),
        );
        let dns =
            ["UDP", "TCP"].map(|own| Traced::map([("port", 53.into()), ("protocol", own.into())]));
        Traced::list([
            Traced::map([("to", peers)]),
            Traced::map([("to", Traced::list([system])), ("ports", Traced::list(dns))]),
        ])
    }

    /// Without these, every pod of the cluster could call every workload.
    pub(super) fn network_policies(&mut self) {
        for (position, network) in self.app.networks.iter().enumerate() {
            let reason = format!(
                "A network policy lets just the members of the network {} call one another. It \
                 needs a cluster that enforces policies.",
                network.name
            );
            let mut spec = self.members(position);
            spec.set("policyTypes", network.at.assumed(Traced::list(["Ingress"]), reason));
            spec.push("ingress", Traced::map([("from", Traced::list([self.members(position)]))]));
            let wanted = format!("{}-{}-network", self.instance, network.name);
            self.add(NETWORK_POLICY, &wanted, "spec", spec);
        }
    }
}
