//! Reports what a writer did not take, and whether that changes the meaning. The ledger would list
//! those fields anyway, but it cannot tell a lost disk from a lost label.

use super::{App, Container, Number, Origin, Phrase, Route, Sourced, Way, Workload};

impl App {
    pub(crate) fn report_leftovers(&self) {
        for login in &self.registry_logins {
            warn(&login.content.origin, "The platform gets no login for pulling images.");
        }
        for workload in &self.workloads {
            for container in &workload.init_containers {
                let reason = "The platform runs no container before the others, so what this one \
                    sets up is missing. Do its work in the entry point, or in a job.";
                of_container(container, reason);
            }
            for container in &workload.containers {
                of_container(container, "The platform does not run this container.");
            }
            if workload.containers.iter().any(|container| container.image.origin.is_carried()) {
                of_running(workload);
                self.of_network(workload);
            }
        }
    }

    fn of_network(&self, workload: &Workload) {
        for name in workload.host_names.iter().filter(|_| self.can_be_called(workload)) {
            let reason = format!("The host name {} no longer leads to it.", name.value);
            warn(&name.origin, &reason);
        }
        if let Some(name) = &workload.machine_name {
            note(&name.origin, "The platform names its containers.");
        }
        warn_each(&workload.fixed_hosts, "The platform's own DNS and addresses are used.");
        warn(&workload.inbound.origin, "The design does not say who may call it.");
        if !workload.outbound.is_open() {
            warn(&workload.outbound.origin, "The design does not limit what it may call.");
        }
        for entrance in &workload.entrances {
            warn(&entrance.origin, "It is not opened to the internet.");
            if let Way::Routed(route) = &entrance.way {
                let Route { host, router, certificate, .. } = &**route;
                warn_each(host, "The workload does not answer at this name.");
                warn_each(router, "The platform's own router is used.");
                warn_each(certificate, "The platform does not use this certificate.");
            }
        }
    }
}

fn of_running(workload: &Workload) {
    note_each_phrase(&workload.labels, "The platform has no place for this label.");
    if let Some(job) = &workload.job {
        warn(
            &job.origin,
            "The platform restarts it whenever it stops, though it is meant to finish.",
        );
        warn_each(&job.schedule, "It does not run on a schedule.");
        warn_each(&job.time_zone, "The schedule has no time zone. Shift its hours to UTC.");
        warn_number(&job.deadline, "A run is not stopped after this time.");
    }
    if let Some(off) = &workload.switched_off {
        warn(off, "The platform runs it, though the source has it switched off.");
    }
    if workload.replicas.value() != Some(1) {
        warn_number(&workload.replicas, "The platform's own number of replicas holds.");
    }
    if let Some(autoscaling) = &workload.autoscaling {
        warn(&autoscaling.most.origin, "The workload does not scale by this.");
    }
    if let Some(origin) = &workload.rollout.stops_first {
        warn(
            origin,
            "The platform replaces replicas a few at a time, so old and new run together.",
        );
    }
    warn_number(&workload.grace_period, "The platform's own time to stop in holds.");
    let mut mounts = workload.containers.iter().flat_map(|container| &container.mounts);
    if mounts.any(|mount| mount.origin.is_carried()) {
        warn_each(
            &workload.volume_group,
            "A user other than root may not be able to write to its volumes.",
        );
    }
    for earlier in &workload.after {
        note(&earlier.origin, "The two are deployed in any order.");
    }
}

fn of_container(container: &Container, if_missing: &str) {
    if container.image.origin.is_open() {
        container.drop_with_warning(if_missing);
    }
    if !container.image.origin.is_carried() {
        return;
    }
    for phrase in container.command.iter().chain(&container.arguments) {
        warn(&phrase.origin, "The image's own command runs.");
    }
    if let Some(folder) = &container.working_directory {
        warn(&folder.origin, "It starts in the image's own folder.");
    }
    for variable in &container.env {
        warn(&variable.value.origin, "The container does not get this variable.");
    }
    for port in &container.ports {
        warn(&port.origin, "Nothing can call it on this port.");
    }
    for mount in &container.mounts {
        warn(&mount.origin, "Nothing is mounted here.");
        if mount.origin.is_carried() {
            let reason = "The platform sets a file's mode itself, so it may not run as a program. \
                Start a script through its interpreter, as in sh FILE, or build it into the image.";
            warn_each(&mount.mode, reason);
        }
    }
    for resources in [&container.cpu, &container.memory] {
        warn_number(&resources.limit, "The platform's own limit holds.");
        note(&resources.request.origin, "The platform reserves by its own rules.");
    }
    warn_number(&container.shared_memory, "The platform's own limits and kernel settings hold.");
    warn_each(&container.gpus, "The container gets no GPU.");
    for probe in container.probes() {
        let Some(origin) = probe.origin() else { continue };
        warn(origin, "The container has no such probe.");
        if origin.is_carried() {
            let reason = "A replica is ready at its first passing check, and is not restarted \
                for failing before that.";
            note(&probe.start_period.origin, reason);
        }
    }
    for hook in [&container.after_start, &container.before_stop] {
        if let Some(first) = hook.first() {
            warn(&first.origin, "The hook is not run.");
        }
    }
    for switch in container.has_terminal.iter().chain(&container.keeps_input_open) {
        note(&switch.origin, "It serves work at a developer's terminal.");
    }
    of_security(container);
}

fn of_security(container: &Container) {
    const NO_ACCESS: &str = "Containers get no such access to their machine here.";
    const NO_RESTRICTION: &str = "This restriction has no counterpart, so the platform's own hold.";
    let security = &container.security;
    warn_each(&security.user, "The image's own user runs it.");
    warn_each(&security.group, "It runs with the image's own group.");
    warn_each(&security.added_capabilities, NO_ACCESS);
    warn_each(&security.dropped_capabilities, NO_RESTRICTION);
    for (switch, usual, reason) in [
        (&security.is_privileged, false, NO_ACCESS),
        (&security.may_gain_privileges, true, NO_RESTRICTION),
        (&security.has_read_only_root, false, NO_RESTRICTION),
    ] {
        match switch {
            Some(own) if own.value == usual => note(&own.origin, "It is so by default."),
            Some(own) => warn(&own.origin, reason),
            None => {}
        }
    }
}

fn warn(origin: &Origin, reason: &str) {
    if origin.is_open() {
        origin.drop_with_warning(reason);
    }
}

fn warn_each<'a, T: 'a>(leaves: impl IntoIterator<Item = &'a Sourced<T>>, reason: &str) {
    for leaf in leaves {
        warn(&leaf.origin, reason);
    }
}

fn warn_number(number: &Number, reason: &str) {
    if number.amount.is_some() {
        warn(&number.origin, reason);
    }
}

fn note(origin: &Origin, reason: &str) {
    if origin.is_open() {
        origin.leave_out(reason);
    }
}

fn note_each_phrase(phrases: &[Phrase], reason: &str) {
    for phrase in phrases {
        note(&phrase.origin, reason);
    }
}
