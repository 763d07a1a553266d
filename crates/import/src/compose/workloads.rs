//! A project's services as the model's workloads.

use stackform_model::network;

use super::{
    amounts::{Unit, number},
    field::Field,
    kompose, leftovers,
    ports::{self, image_name},
    project::{Group, Project},
    service::Service,
};
use crate::model::{App, Container, Content, Job, Origin, Outbound, Sourced, Workload};

/// Docker's official images of these start as root and hand their data folder to their own user
/// (`docker-entrypoint.sh` of each, in github.com/docker-library).
const SELF_OWNING: [&str; 7] =
    ["cassandra", "mariadb", "mongo", "mysql", "postgres", "rabbitmq", "redis"];
/// Ours. Any would do, since the containers are made members of it.
const VOLUME_GROUP: i64 = 1000;

impl Project<'_> {
    /// `tools` are the names and labels of the platforms, whose own tools may read `x-NAME`.
    pub(super) fn into_app(mut self, tools: &[(&str, &str)]) -> App {
        let disks = std::mem::take(&mut self.storage.disks);
        let disks = disks.into_iter().map(|(mut disk, users)| {
            disk.is_shared = self.is_shared_by(&users);
            disk
        });
        let mut app = App { disks: disks.collect(), ..App::default() };
        for mut network in std::mem::take(&mut self.networks.all) {
            network.members = network.members.iter().map(|&own| self.workload_of(own)).collect();
            app.networks.push(network);
        }
        let mut services: Vec<_> = self.services.into_iter().map(Some).collect();
        for Group { members, after } in self.groups {
            let mut members = members.iter().filter_map(|&own| services.get_mut(own)?.take());
            let Some(owner) = members.next() else { continue };
            let mut workload = workload(owner, tools);
            members.for_each(|sidecar| add_sidecar(sidecar, &mut workload, tools));
            workload.volume_group = volume_group(&workload);
            workload.after = after;
            app.workloads.push(workload);
        }
        app.files = self.storage.files.into_iter().map(|(file, _)| file).collect();
        for container in app.workloads.iter_mut().flat_map(|workload| &mut workload.containers) {
            super::modes::let_scripts_run(container, &app.files);
        }
        app.secrets = self.secrets.all;
        app
    }
}

fn workload(mut service: Service, tools: &[(&str, &str)]) -> Workload {
    let (field, at) = (service.field, &service.field.at);
    let mut workload = Workload::new(at, Sourced::implied(service.key.to_owned(), at));
    leftovers::report(field, service.job.is_some(), "hostname extra_hosts", tools);
    let exposure = kompose::Exposure::take(&mut service.labels, &mut service.ports);
    let why_closed = why_closed(&service);
    for port in &mut service.ports {
        if let Some(why) = why_closed {
            port.close(why);
        }
        workload.entrances.extend(port.entrance());
    }
    workload.entrances.extend(exposure.entrances(&mut service.ports, why_closed));

    let attachment = service.attachment;
    if service.job.is_none() && !attachment.networks.is_empty() {
        let names = [service.key.to_owned()].into_iter().chain(attachment.aliases);
        workload.host_names = names.map(|name| Sourced::implied(name, at)).collect();
    }
    if attachment.has_gateway {
        let reason = "As with Compose, it can call any address outside.";
        workload.outbound = Outbound::open(Origin::assumed(at, reason));
    }
    let reason = "As with Compose, just the services that share a network with it can call it.";
    workload.inbound.origin.remark(reason);
    workload.inbound.calls_itself = service.calls_itself;
    workload.networks = attachment.networks;
    workload.machine_name =
        field.get("hostname").and_then(|name| Some(Sourced::new(name.fixed()?, &name.at)));
    workload.fixed_hosts = fixed_hosts(field);

    workload.labels = service.labels;
    workload.job = service.job.map(Job::once);
    workload.switched_off = service.switched_off;
    workload.replicas = service.replicas;
    workload.grace_period = number(field, &["stop_grace_period"], Unit::Seconds);
    workload.containers.push(with_ports(service.container, service.ports));
    workload
}

/// Why none of a service's published ports is opened, if none is.
fn why_closed(service: &Service) -> Option<&'static str> {
    if !service.attachment.has_gateway {
        Some("The service is on no network with a way out, so Docker does not publish it.")
    } else if service.switched_off.is_some() {
        Some("The service is switched off, so its port is not opened.")
    } else {
        service.job.is_some().then_some("The service runs to its end, so its port is not opened.")
    }
}

fn with_ports(container: Container, ports: Vec<ports::Port>) -> Container {
    Container { ports: ports.into_iter().map(ports::Port::into_model).collect(), ..container }
}

/// A service on another's network runs whenever that one does, and as many times.
fn add_sidecar(mut service: Service, workload: &mut Workload, tools: &[(&str, &str)]) {
    let (at, owner) = (&service.field.at, &workload.name.value);
    match (&service.switched_off, &workload.switched_off) {
        (Some(_), None) => {
            return service.container.drop_with_warning(format!(
                "It is switched off, and a container cannot be while {owner} runs, so it is left out."
            ));
        }
        (Some(own), Some(_)) => own.mark_used(format!("It is switched off with {owner}.")),
        (None, Some(_)) => {
            at.warn(format!("It runs beside {owner}, so it is switched off with that."))
        }
        (None, None) => {}
    }
    match (&service.job, &workload.job) {
        (Some(own), Some(_)) => own.mark_used(format!("It runs to its end with {owner}.")),
        (Some(own), None) => own.drop_with_warning(format!(
            "But it runs beside {owner}, so it is restarted whenever it ends."
        )),
        (None, Some(_)) => {
            at.warn(format!("It runs beside the job {owner}, which ends only when this does too."))
        }
        (None, None) => {}
    }
    if service.replicas.amount.is_some() {
        service.replicas.origin.drop_with_warning(format!("It has as many replicas as {owner}."));
    }
    leftovers::report(service.field, workload.job.is_some(), "", tools);
    for port in &mut service.ports {
        port.close("Docker publishes no port of a service that is on another's network.");
    }
    workload.containers.push(with_ports(service.container, service.ports));
}

/// Docker gives a new volume the owner of the image's folder, and a platform's new disk is root's.
fn volume_group(workload: &Workload) -> Option<Sourced<i64>> {
    let has_files =
        |container: &&Container| container.mounts.iter().any(|own| own.content != Content::Memory);
    for container in workload.containers.iter().filter(has_files) {
        let Some(user) = container.security.user.as_ref().filter(|user| user.value > 0) else {
            continue;
        };
        let group = container.security.group.as_ref().filter(|group| group.value > 0);
        let reason =
            "The volumes are given to its group, so that a user other than root can write to them.";
        return Some(Sourced {
            value: group.unwrap_or(user).value,
            origin: Origin::assumed(&workload.at, reason),
        });
    }
    let may_lack_access = |container: &Container| {
        let mut mounts = container.mounts.iter();
        let writes = mounts.any(|own| matches!(own.content, Content::Disk(_)) && !own.is_read_only);
        writes && container.security.user.is_none() && !owns_its_data(container)
    };
    let reason = format!(
        "Docker gives a new volume to the image's user, and a new disk belongs to root. So the disk \
         is given to the group {VOLUME_GROUP}, which the containers join. A program that must own \
         its folder needs one below the mount."
    );
    let origin = Origin::assumed(&workload.at, reason).important();
    workload
        .containers
        .iter()
        .any(may_lack_access)
        .then_some(Sourced { value: VOLUME_GROUP, origin })
}

fn owns_its_data(container: &Container) -> bool {
    let Some(image) = container.image.words.first().map(|word| word.sketch()) else { return false };
    let short = image.trim_start_matches("docker.io/").trim_start_matches("library/");
    let is_official = !short.contains('/') && SELF_OWNING.contains(&image_name(short));
    is_official && container.command.is_empty()
}

fn fixed_hosts(service: &Field) -> Vec<Sourced<(String, String)>> {
    let Some(hosts) = service.get("extra_hosts") else { return Vec::new() };
    let mut lines = Vec::new();
    for (name, addresses) in hosts.entries() {
        lines.extend(
            addresses
                .items()
                .iter()
                .filter_map(|own| Some((own, format!("{name}={}", own.fixed()?)))),
        );
    }
    lines.extend(hosts.items().iter().filter_map(|item| Some((item, item.fixed()?))));
    let mut fixed = Vec::new();
    for (field, line) in lines {
        let (name, address) = line.split_once('=').or(line.split_once(':')).unwrap_or((&line, ""));
        let address = address.trim_matches(['[', ']']);
        if network::address(address).is_some() {
            fixed.push(Sourced::new((name.to_owned(), address.to_owned()), &field.at));
        } else {
            field
                .drop_with_warning("It names no fixed address, and the design has no Docker host.");
        }
    }
    fixed
}
