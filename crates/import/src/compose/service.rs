//! One service, as far as it reads the same for every platform.

use super::{
    amounts::{Amount, Unit},
    field::Field,
    networks::Attachment,
    phrase::Phrase,
    ports::Port,
    storage::{Content, Mount, config_name},
    text::Text,
};
use crate::Node;

/// Docker's interval and timeout, in seconds, and its count of failures, from
/// `daemon/health.go` in moby/moby.
const HEALTH_DEFAULTS: [(&str, &str, Unit, i64); 4] = [
    ("start_period", "initialDelaySeconds", Unit::Seconds, 0),
    ("interval", "periodSeconds", Unit::Seconds, 30),
    ("timeout", "timeoutSeconds", Unit::Seconds, 30),
    ("retries", "failureThreshold", Unit::Count, 3),
];
const POSTGRES_FOLDER: &str = "/var/lib/postgresql/data";

pub struct Service<'a> {
    pub key: &'a str,
    pub field: &'a Field,
    pub image: Phrase,
    /// What replaces the image's entry point, and what replaces its arguments.
    pub entrypoint: Option<Phrase>,
    pub command: Option<Phrase>,
    pub environment: Vec<Phrase>,
    pub labels: Vec<Phrase>,
    pub health: Option<Health>,
    pub replicas: Setting,
    pub ports: Vec<Port>,
    pub mounts: Vec<Mount>,
    pub attachment: Attachment,
    /// The service in whose workload it runs: itself, unless it shares another's network.
    pub owner: usize,
    /// It has no profile, or one that is switched on.
    pub is_active: bool,
    /// Another service waits for it to finish.
    pub is_job: bool,
}

/// A number and the field that gives it, or the place where that would stand.
pub struct Setting {
    pub at: Node,
    pub amount: Option<Amount>,
}

pub struct Health {
    pub test: Phrase,
    /// Under the names that both platforms have for them, each with Docker's default.
    pub timings: Vec<(&'static str, Setting, i64)>,
}

impl Setting {
    /// From the first of the paths that is set, which overrules the others.
    pub fn read(parent: &Field, paths: &[&str], unit: Unit) -> Self {
        let mut fields = paths.iter().filter_map(|path| parent.get(path));
        let first = fields.next();
        fields.for_each(|other| other.leave_out("Another field of the service sets the same."));
        let absent = || parent.at.get(paths.first().unwrap_or(&""));
        let amount = first.and_then(|field| Amount::read(field, unit));
        Self { at: first.map_or_else(absent, |field| field.at.clone()), amount }
    }

    /// The same, where 0 stands for none.
    pub fn limit(parent: &Field, paths: &[&str], unit: Unit) -> Self {
        let mut setting = Self::read(parent, paths, unit);
        if setting.amount.take_if(|amount| amount.value == Some(0)).is_some() {
            setting.at.leave_out("To Compose, 0 means that it is not set.");
        }
        setting
    }

    pub fn value(&self) -> Option<i64> {
        self.amount.as_ref()?.value
    }
}

impl Service<'_> {
    pub fn phrases_mut(&mut self) -> impl Iterator<Item = &mut Phrase> {
        let test = self.health.as_mut().map(|health| &mut health.test);
        let commands = self.entrypoint.iter_mut().chain(&mut self.command).chain(test);
        self.environment.iter_mut().chain(commands).chain(&mut self.labels)
    }

    pub fn image_text(&self) -> String {
        self.image.words.first().map(Text::sketch).unwrap_or_default()
    }

    pub fn cpu(&self) -> [Setting; 2] {
        let read = |paths| Setting::limit(self.field, paths, Unit::Millicores);
        [
            read(&["deploy.resources.limits.cpus", "cpus"]),
            read(&["deploy.resources.reservations.cpus"]),
        ]
    }

    /// The limit, and the reservation.
    pub fn memory(&self) -> [Setting; 2] {
        let read = |paths| Setting::limit(self.field, paths, Unit::Mebibytes);
        [
            read(&["deploy.resources.limits.memory", "mem_limit"]),
            read(&["deploy.resources.reservations.memory", "mem_reservation"]),
        ]
    }

    /// The field that asks for GPUs, and how many if it says.
    pub fn gpus(&self) -> Option<(&Field, Option<i64>)> {
        let is_gpu = |device: &&Field| {
            let mut words = device.items_of("capabilities").iter().chain(device.get("driver"));
            words.any(|word| matches!(word.fixed().as_deref(), Some("gpu" | "nvidia")))
        };
        let devices = self.field.items_of("deploy.resources.reservations.devices").iter();
        let runtime =
            self.field.get("runtime").filter(|one| one.fixed().as_deref() == Some("nvidia"));
        let request =
            devices.filter(is_gpu).chain(self.field.items_of("gpus")).chain(runtime).next()?;
        let count = request.fixed_at("count").and_then(|count| count.parse::<u16>().ok());
        let listed = u16::try_from(request.items_of("device_ids").len()).ok();
        Some((request, count.or(listed).filter(|count| *count > 0).map(i64::from)))
    }

    /// The numbers of `user`. Only the image knows what number a name has.
    pub fn user(&self) -> Option<(&Field, i64, Option<i64>)> {
        let field = self.field.get("user")?;
        let written = field.fixed().unwrap_or_default();
        let number = |name: &str| {
            if name == "root" {
                Some(0)
            } else {
                name.parse::<i32>().ok().filter(|id| *id >= 0).map(i64::from)
            }
        };
        let (user, group) = written.split_once(':').unwrap_or((&written, ""));
        let Some(user) = number(user) else {
            field.drop_with_warning(
                "The platform takes a user only by number, so the image's own user runs it.",
            );
            return None;
        };
        if !group.is_empty() && number(group).is_none() {
            field.at.warn("The platform takes a group only by number, so the group is left out.");
        }
        Some((field, user, number(group)))
    }

    /// A new disk holds `lost+found`, and PostgreSQL starts only in an empty folder.
    pub fn keep_postgres_below_its_mount(&mut self) {
        let is_on_disk = self.mounts.iter().any(|mount| {
            matches!(mount.content, Content::Disk(_))
                && mount.target.trim_end_matches('/') == POSTGRES_FOLDER
        });
        if is_on_disk && !self.environment.iter().any(|variable| variable.name == "PGDATA") {
            let folder = format!("{POSTGRES_FOLDER}/pgdata");
            let at = self.field.at.get("environment.PGDATA");
            let mut variable = Phrase::new(&at, "PGDATA", vec![folder.as_str().into()]);
            variable.assume(
                "A new disk is not empty enough for PostgreSQL, so it gets a folder of its own.",
            );
            self.environment.push(variable);
        }
    }
}

pub fn image(key: &str, service: &Field) -> Phrase {
    let build = service.get("build");
    if let Some(image) = service.get("image").and_then(|image| Phrase::value(image, "")) {
        if let Some(build) = build {
            build.drop_with_warning("Nothing is built. Push the image to a registry, and see that image names it there.");
        }
        return image;
    }
    let config = vec![Text::variable(&config_name(&format!("{key} image")), None)];
    let Some(build) = build else {
        service.at.warn("It has neither image nor build. If another file has them, import both.");
        let mut image = Phrase::new(&service.at.key("image"), "", config);
        image.assume("The service names no image.");
        return image;
    };
    let mut image = Phrase::new(&build.at, "", config);
    build.also.iter().for_each(|at| at.leave_out("Nothing is built."));
    image.warn("Nothing is built. Build the image, and push it to a registry.");
    image
}

/// With an empty entry point, the command's first word is the program.
pub(crate) fn commands(service: &Field) -> (Option<Phrase>, Option<Phrase>) {
    let read = |key| service.get(key).and_then(Phrase::command);
    let (mut entrypoint, mut command) = (read("entrypoint"), read("command"));
    if let Some(empty) = command.take_if(|command| command.words.is_empty()) {
        match entrypoint.as_ref().filter(|entrypoint| !entrypoint.words.is_empty()) {
            Some(_) => empty.at.mark_used("The entry point gets no arguments."),
            None => empty.at.drop_with_warning(
                "The image's own arguments cannot be cleared without an entry point.",
            ),
        }
    }
    let is_empty = |entrypoint: &mut Phrase| entrypoint.words.iter().all(Text::is_empty);
    let Some(empty) = entrypoint.take_if(is_empty) else { return (entrypoint, command) };
    match command {
        Some(_) => empty.at.mark_used("The command runs in the place of the image's entry point."),
        None => empty
            .at
            .drop_with_warning("The image's entry point cannot be cleared without a command."),
    }
    (command, None)
}

pub fn environment(service: &Field) -> Vec<Phrase> {
    let variable = |(name, field): &(std::sync::Arc<str>, Field)| match field.is_null() {
        // A bare name hands on the value that it has where Compose runs.
        true => Some(Phrase::new(&field.at, name, vec![Text::variable(name, None)])),
        false => Phrase::value(field, name),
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
        true => Some(Phrase::new(&field.at, name, vec![Text::default()])),
        false => Phrase::value(field, name),
    };
    all.into_iter().filter_map(label).collect()
}

pub fn health(service: &Field) -> Option<Health> {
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
    let mut test = Phrase::new(&test.at, "", words);
    test.remark(
        "It is a readiness probe: as with Compose, a container that fails it is not restarted.",
    );
    let timings = HEALTH_DEFAULTS
        .map(|(key, name, unit, default)| (name, Setting::limit(check, &[key], unit), default));
    Some(Health { test, timings: timings.into() })
}
