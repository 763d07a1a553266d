//! One service, and the container that runs it.

use stackform_yaml::IndexSet;

use super::{
    amounts::{Unit, limit},
    field::Field,
    networks::Attachment,
    phrase,
    ports::Port,
    text::Text,
};
use crate::model::{
    Check, Container, EnvVar, Mount, Number, Origin, Phrase, Probe, Resources, Security, Sourced,
    config_name,
};

pub struct Service<'a> {
    pub key: &'a str,
    pub field: &'a Field,
    /// Its ports are added last, when it is known which of them others call.
    pub container: Container,
    pub ports: Vec<Port>,
    pub labels: Vec<Phrase>,
    pub replicas: Number,
    pub attachment: Attachment,
    /// The service in whose workload it runs: itself, unless it shares another's network.
    pub owner: usize,
    pub calls_itself: bool,
    pub switched_off: Option<Origin>,
    /// What says that it runs to its end.
    pub job: Option<Origin>,
}

impl Service<'_> {
    pub fn phrases_mut(&mut self) -> impl Iterator<Item = &mut Phrase> {
        self.container.phrases_mut().chain(&mut self.labels)
    }

    pub fn image_text(&self) -> String {
        self.container.image.words.first().map(Text::sketch).unwrap_or_default()
    }
}

pub fn container(key: &str, service: &Field, mounts: Vec<Mount>) -> Container {
    let name = Sourced::implied(key.to_owned(), &service.at);
    let mut container = Container::new(&service.at, name, image(key, service));
    let (entrypoint, command) = commands(service);
    container.command.extend(entrypoint);
    container.arguments.extend(command);
    container.working_directory = service.get("working_dir").and_then(|own| phrase::value(own, ""));
    container.env = environment(service).into_iter().map(EnvVar::from).collect();
    container.mounts = mounts;
    container.cpu = Resources {
        limit: limit(service, &["deploy.resources.limits.cpus", "cpus"], Unit::Millicores),
        request: limit(service, &["deploy.resources.reservations.cpus"], Unit::Millicores),
    };
    container.memory = Resources {
        limit: limit(service, &["deploy.resources.limits.memory", "mem_limit"], Unit::Mebibytes),
        request: limit(
            service,
            &["deploy.resources.reservations.memory", "mem_reservation"],
            Unit::Mebibytes,
        ),
    };
    container.shared_memory = limit(service, &["shm_size"], Unit::Mebibytes);
    container.gpus = gpu_request(service).map(gpus);
    container.readiness = health(service);
    container.security = security(service);
    container.has_terminal = switch(service, "tty");
    container.keeps_input_open = switch(service, "stdin_open");
    container.keep_postgres_below_its_mount("environment.PGDATA");
    container
}

/// The field that asks for GPUs.
pub fn gpu_request(service: &Field) -> Option<&Field> {
    let is_gpu = |device: &&Field| {
        let mut words = device.items_of("capabilities").iter().chain(device.get("driver"));
        words.any(|word| matches!(word.fixed().as_deref(), Some("gpu" | "nvidia")))
    };
    let devices = service.items_of("deploy.resources.reservations.devices").iter();
    let runtime = service.get("runtime").filter(|own| own.fixed().as_deref() == Some("nvidia"));
    devices.filter(is_gpu).chain(service.items_of("gpus")).chain(runtime).next()
}

/// One stands for all that the machine has.
fn gpus(request: &Field) -> Sourced<i64> {
    let count = request.fixed_at("count").and_then(|count| count.parse::<u16>().ok());
    let listed = u16::try_from(request.items_of("device_ids").len()).ok();
    Sourced::new(count.or(listed).map_or(1, i64::from).max(1), &request.at)
}

fn switch(service: &Field, key: &str) -> Option<Sourced<bool>> {
    service.get(key).map(|field| Sourced::new(field.is_true(), &field.at))
}

fn security(service: &Field) -> Security {
    let mut security = Security {
        is_privileged: switch(service, "privileged"),
        has_read_only_root: switch(service, "read_only"),
        added_capabilities: capabilities(service, "cap_add"),
        dropped_capabilities: capabilities(service, "cap_drop"),
        ..Security::default()
    };
    if let Some(field) = service.get("user") {
        read_user(field, &mut security);
    }
    for option in service.items_of("security_opt") {
        match option.fixed().unwrap_or_default().replace('=', ":").as_str() {
            "no-new-privileges" | "no-new-privileges:true" => {
                let origin =
                    Origin::new(&option.at).with_remark("The container cannot gain privileges.");
                security.may_gain_privileges = Some(Sourced { value: false, origin });
            }
            _ => option.drop_with_warning("The platform's own security profile holds."),
        }
    }
    security
}

/// Only the image knows what number a name has.
fn read_user(field: &Field, security: &mut Security) {
    let written = field.fixed().unwrap_or_default();
    let (user, group) = written.split_once(':').unwrap_or((&written, ""));
    let id = |name: &str| match name {
        "root" => Some(0),
        _ => name.parse::<i32>().ok().filter(|id| *id >= 0).map(i64::from),
    };
    let Some(number) = id(user) else {
        return field.drop_with_warning(
            "The platform takes a user only by number, so the image's own user runs it.",
        );
    };
    let mut origin = Origin::new(&field.at);
    if number.to_string() != written {
        origin.remark(format!("The user is {number}."));
    }
    security.user = Some(Sourced { value: number, origin });
    security.group = id(group).map(|group| Sourced::implied(group, &field.at));
    if !group.is_empty() && security.group.is_none() {
        field.at.warn("The platform takes a group only by number, so the group is left out.");
    }
}

fn capabilities(service: &Field, key: &str) -> Vec<Sourced<String>> {
    let mut seen = IndexSet::default();
    let mut all = Vec::new();
    for item in service.items_of(key) {
        let Some(written) = item.fixed() else { continue };
        let name = written.to_uppercase().trim_start_matches("CAP_").to_owned();
        if !seen.insert(name.clone()) {
            item.at.leave_out_unless_used("It is listed already.");
            continue;
        }
        let mut origin = Origin::new(&item.at);
        if item.at.path().last().is_some_and(|last| last.as_index().is_some()) {
            origin = origin.within(&item.at.parent());
        }
        if name != written {
            origin.remark(format!("It is spelled {name}."));
        }
        all.push(Sourced { value: name, origin });
    }
    all
}

fn image(key: &str, service: &Field) -> Phrase {
    let build = service.get("build");
    if let Some(image) = service.get("image").and_then(|image| phrase::value(image, "")) {
        if let Some(build) = build {
            build.drop_with_warning("Nothing is built. Push the image to a registry, and see that image names it there.");
        }
        return image;
    }
    let config = vec![Text::variable(&config_name(&format!("{key} image")), None)];
    let Some(build) = build else {
        service.at.warn("It has neither image nor build. If another file has them, import both.");
        let origin = Origin::assumed(&service.at.key("image"), "The service names no image.");
        return Phrase::new(origin, "", config);
    };
    build.also.iter().for_each(|at| at.leave_out("Nothing is built."));
    let reason = "Nothing is built. Build the image, and push it to a registry.";
    Phrase::new(Origin::new(&build.at).with_remark(reason).important(), "", config)
}

/// With an empty entry point, the command's first word is the program.
fn commands(service: &Field) -> (Option<Phrase>, Option<Phrase>) {
    let read = |key| service.get(key).and_then(phrase::command);
    let (mut entrypoint, mut command) = (read("entrypoint"), read("command"));
    if let Some(empty) = command.take_if(|command| command.words.is_empty()) {
        match entrypoint.as_ref().filter(|entrypoint| !entrypoint.words.is_empty()) {
            Some(_) => empty.origin.mark_used("The entry point gets no arguments."),
            None => empty.origin.drop_with_warning(
                "The image's own arguments cannot be cleared without an entry point.",
            ),
        }
    }
    let is_empty = |entrypoint: &mut Phrase| entrypoint.words.iter().all(Text::is_empty);
    let Some(empty) = entrypoint.take_if(is_empty) else { return (entrypoint, command) };
    match command {
        Some(_) => {
            empty.origin.mark_used("The command runs in the place of the image's entry point.")
        }
        None => empty
            .origin
            .drop_with_warning("The image's entry point cannot be cleared without a command."),
    }
    (command, None)
}

fn environment(service: &Field) -> Vec<Phrase> {
    let variable = |(name, field): &(std::sync::Arc<str>, Field)| match field.is_null() {
        // A bare name hands on the value that it has where Compose runs.
        true => Some(Phrase::new(Origin::new(&field.at), name, vec![Text::variable(name, None)])),
        false => phrase::value(field, name),
    };
    service.entries_of("environment").iter().filter_map(variable).collect()
}

pub fn labels(service: &Field) -> Vec<Phrase> {
    let all = ["labels", "annotations", "deploy.labels"].map(|path| service.entries_of(path));
    let all = all.into_iter().flatten().collect();
    let all = super::merge::last_of_each(all, |(name, _)| name.to_string(), |(_, field)| field);
    if let Some((_, field)) = all.iter().find(|(name, _)| name.starts_with("traefik.")) {
        field.at.warn("Traefik reads these labels from Docker, so they route nothing here. Add a domain or an ingress.");
    }
    let label = |(name, field): &(std::sync::Arc<str>, Field)| match field.is_null() {
        true => Some(Phrase::new(Origin::new(&field.at), name, vec![Text::default()])),
        false => phrase::value(field, name),
    };
    all.into_iter().filter_map(label).collect()
}

fn health(service: &Field) -> Option<Probe> {
    let check = service.get("healthcheck")?;
    let kind = check.get("test").filter(|test| test.text().is_none());
    let kind = kind.and_then(|test| test.items().first()?.fixed());
    if check.is_on("disable") || kind.as_deref() == Some("NONE") {
        check.mark_used("The check is switched off, so there is no probe.");
        return None;
    }
    let Some(test) = check.get("test") else {
        check.drop_with_warning("With no test it adjusts the image's own check, which the platform does not run. There is no probe.");
        return None;
    };
    let words: Option<Vec<Text>> = test.items().iter().map(|word| word.text().cloned()).collect();
    let shell = |words: &[Text]| {
        let mut line = Text::default();
        for (position, word) in words.iter().enumerate() {
            line.push_str(if position == 0 { "" } else { " " });
            line.append(word.clone());
        }
        vec!["/bin/sh".into(), "-c".into(), line]
    };
    let words = match (kind.as_deref(), words.as_deref().unwrap_or_default()) {
        (None, line @ [_]) | (Some("CMD-SHELL"), [_, line @ ..]) if !line.is_empty() => shell(line),
        (Some("CMD"), [_, words @ ..]) if !words.is_empty() => words.to_vec(),
        _ => {
            check.drop_with_warning("Compose needs a test that is one text, or a list that starts with CMD or CMD-SHELL.");
            return None;
        }
    };
    let reason =
        "It is a readiness probe: as with Compose, a container that fails it is not restarted.";
    let origin = Origin::new(&test.at).within(&check.at).with_remark(reason);
    // The defaults are from `daemon/health.go` in moby/moby.
    let timing = |key, unit, default| {
        limit(check, &[key], unit).or_assume(default, "It is Docker's default.")
    };
    let reason = "As with Docker, it is ready at the first check that passes.";
    Some(Probe {
        check: Check::Command(vec![Phrase::new(origin, "", words)]),
        initial_delay: Number::unset(&check.at).or_assume(0, reason),
        period: timing("interval", Unit::Seconds, 30),
        timeout: timing("timeout", Unit::Seconds, 30),
        successes: Number::unset(&check.at),
        failures: timing("retries", Unit::Count, 3),
        start_period: limit(check, &["start_period"], Unit::Seconds),
    })
}
