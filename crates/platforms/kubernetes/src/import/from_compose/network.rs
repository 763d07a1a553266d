//! Services that give each its Compose name, and policies that keep its networks apart.

use stackform_import::{
    Traced,
    compose::{
        ports::{Port, Reach},
        project::Workload,
        service::Service,
        writer::report_move,
    },
};

use super::{Translation, patience};

pub(super) const SERVICE: &str = "kubernetes:core/v1:Service";
const POLICY: &str = "kubernetes:networking.k8s.io/v1:NetworkPolicy";

impl Translation<'_, '_> {
    /// A Service with no address of its own works as Docker's DNS does: the name leads to the
    /// containers, on every port, listed or not.
    pub(super) fn services(&mut self, workload: &Workload, owner: &Service) {
        let name = self.name(workload.owner);
        if !owner.is_job && !owner.attachment.networks.is_empty() {
            let aliases = self.aliases.get(workload.owner).cloned().unwrap_or_default();
            let answers: Vec<String> = std::iter::once(name.clone()).chain(aliases).collect();
            for answer in &answers {
                let ports = owner.ports.iter().enumerate();
                let ports = Traced::list(
                    ports.map(|(position, port)| self.service_port(position, port, false)),
                );
                let spec = Traced::map([
                    ("clusterIP", "None".into()),
                    ("publishNotReadyAddresses", true.into()),
                    ("selector", self.labels(workload.owner)),
                    ("ports", ports),
                ]);
                self.add_named(SERVICE, answer, patience(owner), "spec", spec);
            }
            let called = std::iter::once(owner.key)
                .chain(owner.attachment.aliases.iter().map(String::as_str));
            let lost =
                called.filter(|old| !answers.iter().any(|one| one.eq_ignore_ascii_case(old)));
            report_move(&owner.field.at, lost.collect(), &name);
        }
        let mut seen = Vec::new();
        let mut public = Vec::new();
        for (position, port) in owner.ports.iter().enumerate() {
            let Reach::Public(published) = &port.reach else { continue };
            if seen.contains(&(published, port.protocol)) {
                port.at
                    .warn("Another port is published under the same number, so this one is not.");
                continue;
            }
            seen.push((published, port.protocol));
            let reason = "A load balancer opens it to the internet. Narrow that with loadBalancerSourceRanges.";
            public
                .push(port.at.changed(self.service_port(position, port, true), reason).important());
        }
        if !public.is_empty() {
            let spec = Traced::map([
                ("type", "LoadBalancer".into()),
                ("selector", self.labels(workload.owner)),
                ("ports", Traced::list(public)),
            ]);
            self.add(SERVICE, &format!("{name}-public"), "spec", spec);
        }
        self.own_policy(workload, owner);
    }

    fn service_port(&mut self, position: usize, port: &Port, is_outside: bool) -> Traced {
        let protocol = port.protocol.to_lowercase();
        let label = port.number.value.unwrap_or(-1 - position as i64);
        let mut traced =
            Traced::map([("name", format!("{protocol}-{label}").replace("--", "-p").into())]);
        match &port.reach {
            Reach::Public(published) if is_outside => {
                traced.set("port", self.writer.number(published));
                traced.set("targetPort", self.writer.number(&port.number));
            }
            _ => traced.set("port", self.writer.number(&port.number)),
        }
        traced.set("protocol", (port.protocol != "TCP").then_some(port.protocol));
        traced.set("appProtocol", port.application.clone());
        traced
    }

    /// The pods of a network.
    fn members(&self, network: usize) -> Traced {
        let label = self.network_labels.get(network).map(|label| (label.as_str(), "true".into()));
        Traced::map([("podSelector", Traced::map([("matchLabels", Traced::map(label))]))])
    }

    /// What the networks' policies do not say: published ports, no network at all, or no way out.
    fn own_policy(&mut self, workload: &Workload, owner: &Service) {
        let networks = &owner.attachment.networks;
        let public = owner.ports.iter().filter(|port| port.is_public()).map(|port| {
            Traced::map([
                ("port", self.writer.number(&port.number)),
                ("protocol", port.protocol.into()),
            ])
        });
        let ingress = Traced::list([Traced::map([("ports", Traced::list(public))])]);
        if !ingress.is_set() && !networks.is_empty() && owner.attachment.has_gateway {
            return;
        }
        let mut spec = Traced::default();
        spec.set("podSelector.matchLabels", self.labels(workload.owner));
        spec.push("policyTypes", "Ingress");
        spec.set("ingress", ingress);
        if !owner.attachment.has_gateway {
            spec.push("policyTypes", "Egress");
        }
        if !owner.attachment.has_gateway && !networks.is_empty() {
            let peers = Traced::list(networks.iter().map(|&network| self.members(network)));
            spec.push("egress", Traced::map([("to", peers)]));
            let mut system = Traced::default();
            let labels = Traced::map([("kubernetes.io/metadata.name", "kube-system".into())]);
            system.set("namespaceSelector.matchLabels", labels);
            let dns = ["UDP", "TCP"]
                .map(|one| Traced::map([("port", 53.into()), ("protocol", one.into())]));
            spec.push(
                "egress",
                Traced::map([("to", Traced::list([system])), ("ports", Traced::list(dns))]),
            );
        }
        self.add(POLICY, &self.name(workload.owner), "spec", spec);
    }

    /// Without these, every pod of the cluster could call every service.
    pub(super) fn network_policies(&mut self) {
        for (position, network) in self.project.networks.all.iter().enumerate() {
            let mut spec = self.members(position);
            let types = Traced::list(["Ingress"]);
            let first =
                network.members.first().and_then(|&member| self.project.services.get(member));
            let reason = format!(
                "A network policy lets just the members of the network {} call one another. It \
                 needs a cluster that enforces policies.",
                network.name
            );
            spec.set("policyTypes", first.map(|first| first.field.at.assumed(types, reason)));
            spec.push("ingress", Traced::map([("from", Traced::list([self.members(position)]))]));
            self.add(POLICY, &format!("{}-{}-network", self.instance, network.name), "spec", spec);
        }
    }
}
