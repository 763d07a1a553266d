//! The merged Compose files as services, and how those belong together.

use std::collections::BTreeSet;

use stackform_yaml::IndexMap;

use super::{
    amounts::{Unit, number},
    field::Field,
    load::Loader,
    networks::Networks,
    ports::{self, Port},
    secrets::Secrets,
    service::{self, Service},
    storage::{Mounting, Storage},
};
use crate::model::{Amount, Number, Origin, Phrase, Sourced};

pub struct Project<'a> {
    pub services: Vec<Service<'a>>,
    pub networks: Networks,
    pub storage: Storage,
    pub secrets: Secrets,
    /// Of the services, by their keys.
    pub positions: IndexMap<&'a str, usize>,
    /// One for each workload, in the order of their owners.
    pub groups: Vec<Group>,
}

/// The services that share one set of network interfaces. Nearly always that is one.
pub struct Group {
    /// The owner first.
    pub members: Vec<usize>,
    /// The groups that must be deployed first.
    pub after: Vec<Sourced<usize>>,
}

impl<'a> Project<'a> {
    pub fn read(tree: &'a Field, loader: &Loader) -> Self {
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
            let mut replicas = number(field, &["deploy.replicas", "scale"], Unit::Count);
            let switched_off =
                off_by_profile(field, &profiles).or_else(|| off_by_count(&mut replicas));
            services.push(Service {
                key,
                field,
                container: service::container(key, field, mounts),
                ports: ports::read(field),
                labels: service::labels(field),
                replicas,
                attachment: networks.attach(tree, field, position),
                owner: position,
                calls_itself: false,
                switched_off,
                job: job_by_mode(field),
            });
        }
        let positions = services.iter().enumerate().map(|(at, one)| (one.key, at)).collect();
        let mut project =
            Self { services, networks, storage, secrets, positions, groups: Vec::new() };
        project.group();
        project.order();
        project.services.iter_mut().for_each(add_usual_port);
        project
    }

    pub fn owner_of(&self, position: usize) -> usize {
        self.services.get(position).map_or(position, |service| service.owner)
    }

    /// The position of the group that a service is in, which is its workload's.
    pub fn workload_of(&self, position: usize) -> usize {
        let owner = self.owner_of(position);
        self.groups.partition_point(|group| group.members.first().is_some_and(|own| *own < owner))
    }

    /// Whether more than one replica, of one workload or of several, may use their disk at once.
    pub fn is_shared_by(&self, users: &[usize]) -> bool {
        let owners: BTreeSet<usize> = users.iter().map(|&user| self.owner_of(user)).collect();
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
        own.chain(
            self.storage
                .files
                .iter_mut()
                .map(|(file, first_user)| (*first_user, &mut file.content)),
        )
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
        let mut sidecars = IndexMap::<usize, Vec<usize>>::default();
        for (position, (service, &owner)) in self.services.iter_mut().zip(&owners).enumerate() {
            service.owner = owner;
            sidecars.entry(owner).or_default().extend((owner != position).then_some(position));
        }
        let group = |owner: usize| {
            let members = [vec![owner], sidecars.swap_remove(&owner)?].concat();
            Some(Group { members, after: Vec::new() })
        };
        self.groups = (0..owners.len()).filter_map(group).collect();
    }

    /// Reads `depends_on` and `links`. What would close a circle is left out.
    fn order(&mut self) {
        let mut edges = Vec::new();
        for position in 0..self.services.len() {
            for (other, field) in self.dependencies(position) {
                match (self.workload_of(position), self.workload_of(other)) {
                    (from, to) if from == to => field.mark_used("The two start together."),
                    (from, to) => edges.push((from, to, field)),
                }
            }
        }
        let rank = ranks(self.groups.len(), edges.iter().map(|(from, to, _)| (*from, *to)));
        for (from, to, field) in edges {
            let Some(group) = self.groups.get_mut(from).filter(|_| rank.get(to) < rank.get(from))
            else {
                field.drop_with_warning(
                    "The services wait for one another in a circle, so this one does not wait.",
                );
                continue;
            };
            let is_new = group.after.iter().all(|other| other.value != to);
            for at in field.also.iter().chain((!is_new).then_some(&field.at)) {
                at.mark_used("The order is set already.");
            }
            group.after.extend(is_new.then(|| Sourced::new(to, &field.at)));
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
            if condition.as_deref() == Some("service_completed_successfully")
                && target.job.is_none()
            {
                let reason = "Others wait for it to finish, so it must run before they need it.";
                target.job = Some(Origin::assumed(&target.field.at, reason));
            }
            target.attachment.aliases.extend((!alias.is_empty()).then(|| alias.to_owned()));
            found.push((other, field));
        }
        found
    }
}

/// A rank for each of `count` nodes, such that an edge leads to a lower one unless it closes a circle.
fn ranks(count: usize, edges: impl Iterator<Item = (usize, usize)>) -> Vec<usize> {
    let mut pending = IndexMap::<usize, Vec<usize>>::default();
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

fn off_by_profile(service: &Field, active: &[&str]) -> Option<Origin> {
    let own: Vec<String> = service.items_of("profiles").iter().filter_map(Field::fixed).collect();
    let field = service.get("profiles").filter(|_| !own.is_empty())?;
    let reason = "Its profile decides whether it runs.";
    if active.iter().any(|name| *name == "*" || own.iter().any(|own| own == name)) {
        field.mark_used(reason);
        return None;
    }
    let mut origin = Origin::new(&field.at);
    field.also.iter().for_each(|at| origin.add_field(at, reason));
    origin.remark_important(
        "Compose starts it only on request, so it is imported switched off. To have it run, \
         import with a .env file that lists its profile in COMPOSE_PROFILES.",
    );
    Some(origin)
}

/// A count that is config stays a count, since a stack may raise it.
fn off_by_count(replicas: &mut Number) -> Option<Origin> {
    replicas.amount.take_if(|amount| *amount == Amount::fixed(0))?;
    let at = replicas.origin.at.clone();
    *replicas = Number::unset(&at);
    Some(Origin::new(&at).with_remark("With no replicas, it is imported switched off."))
}

fn job_by_mode(service: &Field) -> Option<Origin> {
    let mode = service.get("deploy.mode")?;
    let is_job = matches!(mode.fixed()?.as_str(), "replicated-job" | "global-job");
    is_job.then(|| Origin::new(&mode.at).with_remark("It is meant to run to its end."))
}

/// Compose leaves a port that no file lists to the image, and a platform may need to be told.
fn add_usual_port(service: &mut Service) {
    let Some(number) =
        ports::usual_port(&service.image_text()).filter(|_| service.ports.is_empty())
    else {
        return;
    };
    let why = format!(
        "The file lists no port, and this image listens on {number} unless told otherwise."
    );
    service.ports.push(Port::inferred(
        &service.container.image.origin.at,
        Amount::fixed(number),
        why,
    ));
}
