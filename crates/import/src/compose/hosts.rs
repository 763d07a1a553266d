//! Finds where services name one another, and the ports that they call.

use stackform_check::secrets::scanner::{is_name_character, runs};
use stackform_yaml::{IndexMap, IndexSet};

use super::{ports::Port, project::Project};
use crate::model::{
    Amount, Phrase,
    hosts::{self, Finder, Resolved},
};

/// The names that Docker's DNS answers to, in lower case.
pub(crate) struct Directory {
    services: IndexMap<String, Vec<usize>>,
    owners: Vec<usize>,
    networks: Vec<Vec<usize>>,
}

/// One service's call to another.
struct Call {
    caller: usize,
    callee: usize,
    port: Option<i64>,
}

pub fn find(project: &mut Project) {
    let directory = Directory::of(project);
    let workloads: Vec<_> =
        (0..project.services.len()).map(|own| project.workload_of(own)).collect();
    let listed_ports = listed_ports(project);
    let no_upstreams = IndexSet::default();
    let mut calls = Vec::new();
    let mut search = |caller: usize, phrase: &mut Phrase, upstreams: &IndexSet<String>| {
        let resolve = |name: &str| {
            Some(Resolved { target: directory.find(caller, name)?, is_certain: false })
        };
        Finder { resolve: &resolve, upstreams }.find(phrase, "");
        warn_of_docker_addresses(phrase);
        phrase.hosts.retain(|found| !found.is_doubtful || found.target != caller);
        let beside =
            hosts::host_stem(&phrase.name).and_then(|stem| listed_ports.get(&(caller, stem)));
        for found in &mut phrase.hosts {
            let callee = found.target;
            if !found.is_doubtful {
                calls.push(Call { caller, callee, port: found.port.or(beside.copied()) });
            }
            found.target = workloads.get(callee).copied().unwrap_or(callee);
        }
    };
    for (caller, service) in project.services.iter_mut().enumerate() {
        service.phrases_mut().for_each(|phrase| search(caller, phrase, &no_upstreams));
    }
    let mut upstreams = IndexMap::<usize, IndexSet<String>>::default();
    for (file, user) in &project.storage.files {
        let names = file.content.words.iter().flat_map(|text| hosts::upstreams(&text.sketch()));
        upstreams.entry(*user).or_default().extend(names);
    }
    for (file, user) in &mut project.storage.files {
        search(*user, &mut file.content, upstreams.get(user).unwrap_or(&no_upstreams));
    }
    calls.into_iter().for_each(|call| note(call, project));
}

fn warn_of_docker_addresses(phrase: &mut Phrase) {
    for text in phrase.words.iter().map(|word| word.sketch()) {
        for (_, name) in runs(&text, is_name_character) {
            let what = match name {
                "127.0.0.11" => "Docker's DNS server",
                "host.docker.internal" | "gateway.docker.internal" => "Docker's name for its host",
                _ => continue,
            };
            phrase.origin.remark_important(format!(
                "{name} is {what}, which the platform does not have. Put another address there."
            ));
        }
    }
}

/// Each service's `DB_PORT` and the like, by the stem that it shares with a `DB_HOST`.
fn listed_ports(project: &Project) -> IndexMap<(usize, String), i64> {
    let mut ports = IndexMap::default();
    for (position, service) in project.services.iter().enumerate() {
        for variable in service.container.env.iter().map(|own| &own.value) {
            let port = variable.words.first().and_then(|word| hosts::port_number(&word.known()?));
            if let Some((stem, port)) = hosts::port_stem(&variable.name).zip(port) {
                ports.insert((position, stem), port);
            }
        }
    }
    ports
}

fn note(Call { caller, callee, port }: Call, project: &mut Project) {
    let is_own = project.owner_of(caller) == callee;
    let Some(caller) = project.services.get(caller).map(|service| service.key) else { return };
    let Some(service) = project.services.get_mut(callee) else { return };
    service.calls_itself |= is_own;
    let Some(number) = port else { return };
    let why = format!("The file does not list this port, and {caller} calls the service on it.");
    let port = Port::inferred(&service.field.at.key("expose"), Amount::fixed(number), why);
    if service.ports.iter().all(|listed| listed.key() != port.key()) {
        service.ports.push(port);
    }
}

impl Directory {
    pub fn of(project: &Project) -> Self {
        let mut services = IndexMap::<String, Vec<usize>>::default();
        for service in &project.services {
            // One with dots is more often the site's public name.
            let own =
                ["container_name", "hostname"].map(|key| service.field.get(key)?.text()?.known());
            let own =
                own.into_iter().flatten().filter(|name| !name.contains('.') && name != "localhost");
            let aliases = service.attachment.aliases.iter().cloned();
            for name in own.chain(aliases).chain([service.key.to_owned()]) {
                services.entry(name.to_lowercase()).or_default().push(service.owner);
            }
        }
        let owners: Vec<usize> = project.services.iter().map(|service| service.owner).collect();
        let networks = project.services.iter().map(|one| one.attachment.networks.clone()).collect();
        Self { services, owners, networks }
    }

    /// A name means a service only to those that share a network with it.
    pub fn find(&self, caller: usize, name: &str) -> Option<usize> {
        let own = self.networks.get(*self.owners.get(caller)?)?;
        let is_near = |callee: &usize| {
            self.networks
                .get(*callee)
                .is_some_and(|theirs| theirs.iter().any(|one| own.contains(one)))
        };
        self.services.get(&name.to_lowercase())?.iter().copied().find(is_near)
    }
}
