//! The merged Compose files, read into what the two platforms' writers need.

use std::collections::{BTreeSet, HashMap};

use super::{
    amounts::{Amount, Unit},
    field::Field,
    load::Loader,
    networks::Networks,
    phrase::Phrase,
    ports::{self, Port},
    secrets::Secrets,
    service::{self, Service, Setting},
    storage::{Disk, Mounting, Storage},
};
use crate::{Node, Refusal};

pub struct Project<'a> {
    pub services: Vec<Service<'a>>,
    pub networks: Networks,
    pub storage: Storage,
    pub secrets: Secrets,
    /// Of the services, by their keys.
    pub positions: HashMap<&'a str, usize>,
    pub workloads: Vec<Workload>,
}

/// The services that share one set of network interfaces. Nearly always that is one.
pub struct Workload {
    pub owner: usize,
    /// The owner first.
    pub members: Vec<usize>,
    /// The owners of those that must be deployed first, each with the field that says so.
    pub after: Vec<(usize, Node)>,
}

impl<'a> Project<'a> {
    pub fn read(tree: &'a Field, loader: &Loader) -> Result<Self, Refusal> {
        let profiles = loader.lookup("COMPOSE_PROFILES").map(|text| text.blanked());
        let profiles: Vec<&str> =
            profiles.iter().flat_map(|all| all.split(',')).map(str::trim).collect();
        let (mut networks, mut storage, mut secrets) = <(Networks, Storage, Secrets)>::default();
        let mut services = Vec::new();
        for (key, field) in tree.entries_of("services") {
            if !field.is_map() || field.get("provider").is_some() {
                field.drop_with_warning(
                    "This is no container: a service needs fields such as image.",
                );
                continue;
            }
            let (position, project, service) = (services.len(), tree, field);
            let (storage, secrets) = (&mut storage, &mut secrets);
            let mounts =
                Mounting { storage, secrets, loader, project, service, position, key }.read();
            let (entrypoint, command) = service::commands(field);
            services.push(Service {
                key,
                field,
                image: service::image(key, field),
                entrypoint,
                command,
                environment: service::environment(field),
                labels: service::labels(field),
                health: service::health(field),
                replicas: Setting::read(field, &["deploy.replicas", "scale"], Unit::Count),
                ports: ports::read(field),
                mounts,
                attachment: networks.attach(tree, field, position),
                owner: position,
                is_active: is_active(field, &profiles),
                is_job: false,
            });
        }
        let positions = services.iter().enumerate().map(|(at, one)| (one.key, at)).collect();
        let mut project =
            Self { services, networks, storage, secrets, positions, workloads: Vec::new() };
        project.group();
        project.order();
        project.services.iter_mut().for_each(complete);
        Ok(project)
    }

    pub fn members<'p>(&'p self, workload: &'p Workload) -> impl Iterator<Item = &'p Service<'a>> {
        workload.members.iter().filter_map(|&member| self.services.get(member))
    }

    /// Each workload with the service that owns it.
    pub fn owners(&self) -> impl Iterator<Item = (&Workload, &Service<'a>)> {
        self.workloads.iter().filter_map(|one| Some((one, self.services.get(one.owner)?)))
    }

    pub fn owner_of(&self, position: usize) -> usize {
        self.services.get(position).map_or(position, |service| service.owner)
    }

    /// Whether more than one replica, of one workload or of several, may use the disk at once.
    pub fn is_shared(&self, disk: &Disk) -> bool {
        let owners: BTreeSet<usize> = disk.users.iter().map(|&user| self.owner_of(user)).collect();
        let has_replicas = |owner: &usize| {
            let replicas = self.services.get(*owner).and_then(|one| one.replicas.amount.as_ref());
            replicas.is_some_and(|amount| amount.value.is_none_or(|count| count > 1))
        };
        owners.len() > 1 || owners.iter().any(has_replicas)
    }

    /// Each text that containers are given, with the service that is given it.
    pub fn phrases_mut(&mut self) -> impl Iterator<Item = (usize, &mut Phrase)> {
        let services = self.services.iter_mut().enumerate();
        let own = services
            .flat_map(|(position, one)| one.phrases_mut().map(move |phrase| (position, phrase)));
        own.chain(self.storage.files.iter_mut().map(|file| (file.first_user, &mut file.content)))
    }

    fn group(&mut self) {
        let shared = |position: usize| {
            let name = self.services.get(position)?.attachment.shares_with.as_deref()?;
            self.positions.get(name).copied()
        };
        // In a circle, each stays on its own.
        let owner = |position: usize| {
            let chain = std::iter::successors(Some(position), |&one| shared(one));
            chain.take(8).find(|&one| shared(one).is_none()).unwrap_or(position)
        };
        let owners: Vec<usize> = (0..self.services.len()).map(owner).collect();
        let mut guests = HashMap::<usize, Vec<usize>>::new();
        for (position, (service, &owner)) in self.services.iter_mut().zip(&owners).enumerate() {
            service.owner = owner;
            guests.entry(owner).or_default().extend((owner != position).then_some(position));
        }
        let workload = |owner: usize| {
            let members = [vec![owner], guests.remove(&owner)?].concat();
            Some(Workload { owner, members, after: Vec::new() })
        };
        self.workloads = (0..owners.len()).filter_map(workload).collect();
    }

    /// Reads `depends_on` and `links`. What would close a circle is left out.
    fn order(&mut self) {
        let mut edges = Vec::new();
        for position in 0..self.services.len() {
            for (other, field) in self.dependencies(position) {
                match (self.owner_of(position), self.owner_of(other)) {
                    (from, to) if from == to => field.mark_used("The two start together."),
                    (from, to) => edges.push((from, to, field)),
                }
            }
        }
        let mut after = vec![Vec::<(usize, Node)>::new(); self.services.len()];
        let rank = ranks(self.services.len(), edges.iter().map(|(from, to, _)| (*from, *to)));
        for (from, to, field) in edges {
            let Some(list) = after.get_mut(from).filter(|_| rank.get(to) < rank.get(from)) else {
                field.drop_with_warning(
                    "The services wait for one another in a circle, so this one does not wait.",
                );
                continue;
            };
            let is_new = list.iter().all(|(other, _)| *other != to);
            for at in field.also.iter().chain((!is_new).then_some(&field.at)) {
                at.mark_used("The order is set already.");
            }
            list.extend(is_new.then(|| (to, field.at.clone())));
        }
        for workload in &mut self.workloads {
            workload.after = after.get_mut(workload.owner).map(std::mem::take).unwrap_or_default();
        }
    }

    fn dependencies(&mut self, position: usize) -> Vec<(usize, &'a Field)> {
        let Some(service) = self.services.get(position).map(|one| one.field) else {
            return Vec::new();
        };
        let waits =
            service.entries_of("depends_on").iter().map(|(name, one)| (name.to_string(), one));
        let links =
            service.items_of("links").iter().map(|one| (one.fixed().unwrap_or_default(), one));
        let mut found = Vec::new();
        for (written, field) in waits.chain(links) {
            let (name, alias) = written.split_once(':').unwrap_or((&written, ""));
            let other = self.positions.get(name).copied();
            let Some((other, target)) = other.and_then(|at| Some((at, self.services.get_mut(at)?)))
            else {
                field.drop_with_warning(format!("No service that was imported is named {name}."));
                continue;
            };
            field.leave_out_all_but(&["condition"]);
            let condition = field.fixed_at("condition");
            target.is_job |= condition.as_deref() == Some("service_completed_successfully");
            target.attachment.aliases.extend((!alias.is_empty()).then(|| alias.to_owned()));
            found.push((other, field));
        }
        found
    }
}

/// A rank for each of `count` nodes, such that an edge leads to a lower one unless it closes a circle.
fn ranks(count: usize, edges: impl Iterator<Item = (usize, usize)>) -> Vec<usize> {
    let mut pending = HashMap::<usize, Vec<usize>>::new();
    edges.for_each(|(from, to)| pending.entry(from).or_default().push(to));
    let (mut ranks, mut seen) = (vec![0; count], BTreeSet::new());
    let mut next_rank = 0..;
    for start in 0..count {
        let mut path = Vec::from_iter(seen.insert(start).then_some(start));
        while let Some(&node) = path.last() {
            match pending.get_mut(&node).and_then(Vec::pop) {
                Some(next) => path.extend(seen.insert(next).then_some(next)),
                None => {
                    path.pop();
                    ranks
                        .get_mut(node)
                        .into_iter()
                        .zip(&mut next_rank)
                        .for_each(|(own, rank)| *own = rank);
                }
            }
        }
    }
    ranks
}

fn is_active(service: &Field, active: &[&str]) -> bool {
    let own: Vec<String> = service.items_of("profiles").iter().filter_map(Field::fixed).collect();
    let Some(field) = service.get("profiles").filter(|_| !own.is_empty()) else { return true };
    let is_active = active.iter().any(|name| *name == "*" || own.iter().any(|own| own == name));
    field.mark_used("Its profile decides whether it runs.");
    if !is_active {
        field.at.warn(
            "Compose starts it only on request, so it is imported switched off. To have it run, \
             import with a .env file that lists its profile in COMPOSE_PROFILES.",
        );
    }
    is_active
}

/// What Compose leaves to Docker and to the image, and the platforms need to be told.
fn complete(service: &mut Service) {
    for port in &mut service.ports {
        if !service.attachment.has_gateway {
            port.close(
                "The service is on no network with a way out, so Docker does not publish it.",
            );
        } else if !service.is_active {
            port.close("The service is switched off, so its port is not opened.");
        }
    }
    if let Some(number) =
        ports::usual_port(&service.image_text()).filter(|_| service.ports.is_empty())
    {
        let why = format!(
            "The file lists no port, and this image listens on {number} unless told otherwise."
        );
        service.ports.push(Port::inferred(&service.image.at, Amount::fixed(number), why));
    }
    service.keep_postgres_below_its_mount();
}
