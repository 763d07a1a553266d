//! The names that pods call Services by. A workload is called on its containers' own ports, so the
//! port that goes with a name changes too.

use std::cell::Cell;

use stackform_import::model::{
    EnvVar, Phrase,
    hosts::{self, Finder, Resolved},
};
use stackform_yaml::{IndexMap, IndexSet};

use super::{Runner, running::Autoscalers, services::Services};

struct Host {
    workload: usize,
    /// By the Service's port, the workload's, where the two differ.
    moved_ports: IndexMap<i64, i64>,
}

pub(super) struct Hosts<'o> {
    all: Vec<Host>,
    /// By namespace, and then by name.
    positions: IndexMap<&'o str, IndexMap<&'o str, usize>>,
    /// By a Service's position and the name of a StatefulSet that it governs, the host of the set's
    /// pod, if it has just one.
    pods: IndexMap<(usize, String), Option<usize>>,
}

impl<'o> Hosts<'o> {
    pub(super) fn of(
        services: &Services<'o>,
        runners: &[Runner<'o>],
        autoscalers: &Autoscalers<'o>,
    ) -> Self {
        let mut hosts =
            Self { all: Vec::new(), positions: IndexMap::default(), pods: IndexMap::default() };
        for service in &services.all {
            let Some(&workload) = service.workloads.first() else { continue };
            let own = service.mappings.iter().filter(|mapping| mapping.workload == workload);
            let pairs = own.filter_map(|own| Some((own.entry.number().integer()?, own.port)));
            let in_namespace = hosts.positions.entry(&service.object.namespace).or_default();
            in_namespace.insert(&service.object.name, hosts.all.len());
            let moved_ports = pairs.filter(|(outer, inner)| outer != inner).collect();
            hosts.all.push(Host { workload, moved_ports });
        }
        for (workload, Runner { object, .. }) in runners.iter().enumerate() {
            let Some(name) = object.node.get("spec.serviceName").text() else { continue };
            let Some(service) = hosts.resolve_service(&name, &object.namespace) else { continue };
            let replicas = object.node.get("spec.replicas").integer().unwrap_or(1);
            let is_single = replicas == 1 && !autoscalers.scales(object);
            hosts.pods.insert(
                (service.target, object.name.clone()),
                is_single.then_some(hosts.all.len()),
            );
            // A pod is called on its own ports already.
            hosts.all.push(Host { workload, moved_ports: IndexMap::default() });
        }
        hosts
    }

    fn resolve(&self, name: &str, namespace: &str) -> Option<Resolved> {
        let only_pod = || Some(Resolved { target: self.pod(name, namespace)??, is_certain: true });
        self.resolve_service(name, namespace).or_else(only_pod)
    }

    /// For a name such as `db-0.db`, the pod's host, if the workload's address can stand for it.
    fn pod(&self, name: &str, namespace: &str) -> Option<Option<usize>> {
        let (pod, service) = name.split_once('.')?;
        let (set, ordinal) = pod.rsplit_once('-')?;
        let ordinal: u32 = ordinal.parse().ok()?;
        let service = self.resolve_service(service, namespace)?.target;
        let only = self.pods.get(&(service, set.to_owned()))?;
        Some(only.filter(|_| ordinal == 0))
    }

    fn resolve_service(&self, name: &str, namespace: &str) -> Option<Resolved> {
        let (service, namespace, is_certain) = match name.splitn(7, '.').collect::<Vec<_>>()[..] {
            [service] => (service, namespace, false),
            [service, namespace] => (service, namespace, false),
            [service, namespace, "svc"]
            | [service, namespace, "svc", "cluster", "local"]
            | [service, namespace, "svc", "cluster", "local", ""] => (service, namespace, true),
            _ => return None,
        };
        Some(Resolved { target: *self.positions.get(namespace)?.get(service)?, is_certain })
    }

    /// `upstreams` and `previous` are as a [`Finder`] takes them.
    pub(super) fn find(
        &self,
        phrase: &mut Phrase,
        namespace: &str,
        upstreams: &IndexSet<String>,
        previous: &str,
    ) {
        let names_other = Cell::new(false);
        let names_replica = Cell::new(false);
        let resolve = |name: &str| {
            let resolved = self.resolve(name, namespace);
            if resolved.is_none() && self.pod(name, namespace).is_some() {
                names_replica.set(true);
                return None;
            }
            let is_of_cluster = name.ends_with(".svc") || name.contains(".svc.cluster.local");
            names_other.set(names_other.get() || resolved.is_none() && is_of_cluster);
            resolved
        };
        Finder { resolve: &resolve, upstreams }.find(phrase, previous);
        for found in &mut phrase.hosts {
            let Some(host) = self.all.get(found.target) else { continue };
            found.target = host.workload;
            if let Some(inner) = found.port.and_then(|outer| host.moved_ports.get(&outer)) {
                found.redirect(*inner);
            }
        }
        if names_replica.get() {
            phrase.origin.remark_important(
                "It names one replica of a StatefulSet, and that name no longer resolves. Give it an \
                 address that the workload can reach.",
            );
        }
        if names_other.get() {
            phrase.origin.remark_important(
                "It names a host of the cluster that is no imported Service. Give it an address that \
                 the workload can reach.",
            );
        }
    }

    pub(super) fn find_in_command<'p>(
        &self,
        words: impl IntoIterator<Item = &'p mut Phrase>,
        namespace: &str,
    ) {
        let mut previous = String::new();
        for word in words {
            self.find(word, namespace, &IndexSet::default(), &previous);
            previous = text_of(word).unwrap_or_default();
        }
    }

    /// Gives `DB_PORT` the workload's own port, beside a `DB_HOST` that names a Service.
    pub(super) fn move_ports(&self, variables: &mut [EnvVar], namespace: &str) {
        let host_of = |EnvVar { value, .. }: &EnvVar| {
            let stem = hosts::host_stem(&value.name).filter(|stem| !stem.is_empty())?;
            Some((stem, self.all.get(self.resolve(&text_of(value)?, namespace)?.target)?))
        };
        let by_stem: IndexMap<_, _> = variables.iter().filter_map(host_of).collect();
        let moved = |value: &Phrase| {
            let host = by_stem.get(&hosts::port_stem(&value.name)?)?;
            host.moved_ports.get(&hosts::port_number(&text_of(value)?)?)
        };
        for EnvVar { value, .. } in variables {
            let Some(inner) = moved(value) else { continue };
            value.words = vec![inner.to_string().as_str().into()];
            let reason =
                "It was the port of the Service named beside it, and now is the workload's.";
            value.origin.remark_important(reason);
        }
    }
}

fn text_of(phrase: &Phrase) -> Option<String> {
    phrase.words.first()?.known()
}
