//! The pod that runs a service.

use std::collections::{HashMap, HashSet};

use stackform_check::secrets::scanner::is_name_character;
use stackform_import::{
    Traced,
    compose::{
        amounts::Unit,
        field::Field,
        leftovers,
        phrase::Phrase,
        project::Workload,
        service::{Service, Setting},
        storage::Content,
        text::Piece,
    },
};
use stackform_model::network;

use super::{Names, Translation};
use crate::labels;

/// The fields that only this route reads, of any container and of the pod's owner.
const CONTAINER_FIELDS: &str =
    "cap_add cap_drop privileged read_only security_opt tty stdin_open shm_size";
const POD_FIELDS: &str = "hostname extra_hosts";
const SECRET: &str = "kubernetes:core/v1:Secret";
const FILE_KEY: &str = "content";

#[derive(Default)]
struct Pod {
    volumes: Vec<Traced>,
    volume_names: Names,
    mounted: HashMap<Content, String>,
    container_names: Names,
}

impl Translation<'_, '_> {
    pub(super) fn template(&mut self, workload: &Workload, owner: &Service) -> Traced {
        let (mut template, mut pod) = (Traced::default(), Pod::default());
        let mut labels = self.labels(workload.owner);
        for label in
            owner.attachment.networks.iter().filter_map(|&one| self.network_labels.get(one))
        {
            *labels.entry(label) = "true".into();
        }
        template.set("metadata.labels", labels);
        template.set("metadata.annotations", self.annotations(owner));
        let reason = "Compose gives a container no access to a cluster.";
        template.set("spec.automountServiceAccountToken", owner.field.at.assumed(false, reason));
        if let Some(field) = owner.field.get("hostname") {
            match field.fixed().filter(|name| Names::is_valid(name)) {
                Some(name) => template.set("spec.hostname", field.at.kept_as(name)),
                None => field.drop_with_warning(
                    "A pod's host name is one word of lower-case letters, digits and dashes.",
                ),
            }
        }
        template.set("spec.hostAliases", host_aliases(owner.field));
        let grace = Setting::read(owner.field, &["stop_grace_period"], Unit::Seconds);
        template.set(
            "spec.terminationGracePeriodSeconds",
            self.writer.setting(&grace, 0, i32::MAX.into()),
        );
        for member in self.project.members(workload) {
            template.push("spec.containers", self.container(member, &mut pod));
            let pod_fields = if std::ptr::eq(member, owner) { POD_FIELDS } else { "" };
            leftovers::report(member, &format!("{CONTAINER_FIELDS} {pod_fields}"));
        }
        if let Some((_, user, group)) =
            owner.user().filter(|(_, user, _)| *user > 0 && !pod.mounted.is_empty())
        {
            let reason = "The volumes are given to its group, so that a user other than root can write to them.";
            template.set(
                "spec.securityContext.fsGroup",
                owner.field.at.assumed(group.unwrap_or(user), reason),
            );
        }
        template.set("spec.volumes", Traced::list(pod.volumes));
        template
    }

    /// An annotation takes any text, as a Compose label does, and no selector reads it.
    fn annotations(&mut self, service: &Service) -> Traced {
        let annotation = |label: &Phrase| {
            if label.is_secret() {
                label.at.drop_with_warning(
                    "It holds a secret, and whoever sees the pod can read its annotations.",
                );
            } else if !labels::is_key(&label.name.to_lowercase()) {
                label.at.leave_out("An annotation's name is at most 63 letters, digits, dots, dashes and underscores.");
            } else {
                return Some((label.name.clone(), self.writer.value(label)));
            }
            None
        };
        Traced::map(service.labels.iter().filter_map(annotation))
    }

    fn container(&mut self, service: &Service, pod: &mut Pod) -> Traced {
        let (mut container, field) = (Traced::default(), service.field);
        let name = pod.container_names.claim(service.key);
        let variables: HashSet<&str> =
            service.environment.iter().map(|one| one.name.as_str()).collect();
        container.set("name", name.as_str());
        container.set("image", self.writer.value(&service.image));
        for (key, phrase) in [("command", &service.entrypoint), ("args", &service.command)] {
            container.set(
                key,
                phrase.as_ref().map(|one| self.writer.list(&unexpanded(one, &variables))),
            );
        }
        let folder = field.get("working_dir").and_then(|field| Phrase::value(field, ""));
        container.set("workingDir", folder.map(|folder| self.writer.value(&folder)));
        for port in &service.ports {
            let protocol = (port.protocol != "TCP").then_some(port.protocol).into();
            let traced = Traced::map([
                ("containerPort", self.writer.number(&port.number)),
                ("protocol", protocol),
            ]);
            container.push("ports", if port.is_public() { traced } else { port.account(traced) });
        }
        container.set("env", self.environment(service, &name, &variables));
        container.set("resources", self.resources(service));
        if let Some(health) = &service.health {
            let test = unexpanded(&health.test, &variables);
            container.set(
                "readinessProbe",
                self.writer.probe(health, &test, "command", [i32::MAX.into(); 2]),
            );
        }
        container.set("securityContext", security(service));
        container.set("stdin", switch(field, "stdin_open"));
        container.set("tty", switch(field, "tty"));
        container.set("volumeMounts", self.mounts(service, pod));
        container
    }

    fn environment(&mut self, service: &Service, name: &str, variables: &HashSet<&str>) -> Traced {
        let (mut usable, mut hidden, mut keys) = (Vec::new(), Vec::new(), HashSet::new());
        for variable in &service.environment {
            let name = variable.name.as_str();
            if name.is_empty() || !name.chars().all(|c| c != '=' && (' '..='~').contains(&c)) {
                variable
                    .at
                    .drop_with_warning("A variable's name must be printable ASCII with no =.");
            } else if variable.is_secret() {
                let mut key = name.replace(|c| !is_name_character(c), "_");
                while !keys.insert(key.clone()) {
                    key.push('_');
                }
                hidden.push((key.clone(), self.writer.value(variable)));
                usable.push((name, Err(key)));
            } else {
                usable.push((name, Ok(self.writer.value(&unexpanded(variable, variables)))));
            }
        }
        let secret = (!hidden.is_empty())
            .then(|| self.add(SECRET, &format!("{name}-env"), "stringData", Traced::map(hidden)));
        let entry = |(name, value): (&str, Result<Traced, String>)| {
            let mut entry = Traced::map([("name", name.into())]);
            match value {
                Ok(value) => entry.set("value", value),
                Err(key) => {
                    entry.set("valueFrom.secretKeyRef.name", secret.as_deref().map(name_of));
                    entry.set("valueFrom.secretKeyRef.key", key);
                }
            }
            entry
        };
        Traced::list(usable.into_iter().map(entry))
    }

    fn resources(&mut self, service: &Service) -> Traced {
        let mut resources = Traced::default();
        for (name, [limit, request], unit) in
            [("cpu", service.cpu(), "m"), ("memory", service.memory(), "Mi")]
        {
            let is_over = limit.value().is_some() && request.value() > limit.value();
            for (kind, Setting { at, amount }) in [("requests", request), ("limits", limit)] {
                match amount {
                    Some(_) if is_over && kind == "requests" => {
                        at.drop_with_warning("It is more than the limit, so the limit is reserved.")
                    }
                    Some(amount) => resources
                        .set(&format!("{kind}.{name}"), self.writer.quantity(&at, &amount, unit)),
                    None => {}
                }
            }
        }
        if let Some((field, count)) = service.gpus() {
            let count = count.unwrap_or(1);
            let reason =
                format!("It asks for {count} of a node's NVIDIA GPUs, whichever those are.");
            *resources.entry("limits").entry("nvidia.com/gpu") =
                field.at.changed(count.to_string(), reason).important();
        }
        resources
    }

    fn mounts(&mut self, service: &Service, pod: &mut Pod) -> Traced {
        let mut mounts = Vec::new();
        for mount in &service.mounts {
            let known = pod.mounted.get(&mount.content).cloned();
            let Some(name) = known.or_else(|| self.volume(mount.content, pod)) else { continue };
            let is_file = matches!(mount.content, Content::File(_));
            let traced = Traced::map([
                ("name", name.into()),
                ("mountPath", mount.target.as_str().into()),
                ("subPath", is_file.then_some(FILE_KEY).into()),
                ("readOnly", (is_file || mount.is_read_only).then_some(true).into()),
            ]);
            mounts.push(mount.source.account(traced, &[]));
        }
        let shared_memory = Setting::limit(service.field, &["shm_size"], Unit::Mebibytes);
        let is_free = service.mounts.iter().all(|mount| mount.target != "/dev/shm");
        if let Some(amount) = shared_memory.amount.filter(|_| is_free) {
            let name = pod.volume_names.claim("shm");
            let mut volume = Traced::map([("name", name.as_str().into())]);
            volume.set("emptyDir.medium", "Memory");
            volume
                .set("emptyDir.sizeLimit", self.writer.quantity(&shared_memory.at, &amount, "Mi"));
            pod.volumes.push(volume);
            mounts.push(Traced::map([("name", name.into()), ("mountPath", "/dev/shm".into())]));
        }
        Traced::list(mounts)
    }

    /// Adds a volume to the pod, and the object behind it to the design if that is new.
    fn volume(&mut self, content: Content, pod: &mut Pod) -> Option<String> {
        let storage = &self.project.storage;
        let made = self.stores.get(&content).cloned();
        let (wanted, path, key) = match content {
            Content::Memory => ("memory", "emptyDir.medium", None),
            Content::Disk(position) => {
                let disk = storage.disks.get(position)?;
                let key = made.unwrap_or_else(|| {
                    let (mode, need) = match self.project.is_shared(disk) {
                        true => ("ReadWriteMany", " Several pods use it, so it needs a storage class that can be shared."),
                        false => ("ReadWriteOnce", ""),
                    };
                    disk.at.warn(format!("It becomes a volume claim, which starts empty: Docker's data is not moved, nor are the image's files copied in.{need}"));
                    let mut spec = Traced::map([("accessModes", Traced::list([mode]))]);
                    spec.set("resources.requests.storage", disk.at.assumed("10Gi", "The source gives no size."));
                    self.add("kubernetes:core/v1:PersistentVolumeClaim", &disk.name, "spec", spec)
                });
                (disk.name.as_str(), "persistentVolumeClaim.claimName", Some(key))
            }
            Content::File(position) => {
                let file = storage.files.get(position)?;
                let (token, part, path) = match file.content.is_secret() {
                    true => (SECRET, "stringData", "secret.secretName"),
                    false => ("kubernetes:core/v1:ConfigMap", "data", "configMap.name"),
                };
                let key = made.unwrap_or_else(|| {
                    let data = Traced::map([(FILE_KEY, self.writer.value(&file.content))]);
                    self.add(token, &file.name, part, data)
                });
                (file.name.as_str(), path, Some(key))
            }
        };
        let name = pod.volume_names.claim(wanted);
        let mut volume = Traced::map([("name", name.as_str().into())]);
        volume.set(path, key.as_deref().map_or("Memory".into(), name_of));
        pod.volumes.push(volume);
        if let Some(key) = key {
            self.stores.insert(content, key);
            pod.mounted.insert(content, name.clone());
        }
        Some(name)
    }
}

fn name_of(key: &str) -> Traced {
    Traced::reference(key, "metadata.name")
}

/// Kubernetes reads `$(NAME)` as the container's variable and `$$` as `$`. Docker reads neither.
fn unexpanded(phrase: &Phrase, variables: &HashSet<&str>) -> Phrase {
    let mut phrase = phrase.clone();
    let mut is_changed = false;
    for piece in phrase.words.iter_mut().flat_map(|word| word.pieces_mut()) {
        let Piece::Literal(text) = piece else { continue };
        let mut stretches = text.split('$').peekable();
        let mut escaped = stretches.next().unwrap_or_default().to_owned();
        while let Some(stretch) = stretches.next() {
            let name = stretch.strip_prefix('(').and_then(|rest| rest.split_once(')'));
            let is_read = name.is_some_and(|(name, _)| variables.contains(name))
                || stretch.is_empty() && stretches.peek().is_some();
            escaped.extend([if is_read { "$$" } else { "$" }, stretch]);
        }
        is_changed |= escaped != *text;
        *text = escaped;
    }
    if is_changed {
        phrase.remark("A $ is doubled where Kubernetes would read it as its own.");
    }
    phrase
}

fn switch(service: &Field, key: &str) -> Traced {
    service.get(key).map(|field| field.at.kept_as(field.is_true())).into()
}

fn security(service: &Service) -> Traced {
    let (mut security, field) = (Traced::default(), service.field);
    if let Some((field, user, group)) = service.user() {
        security.set("runAsUser", field.at.kept_as(user));
        security.set("runAsGroup", group);
    }
    let mut is_privileged = field.is_on("privileged");
    if let Some(privileged) = field.get("privileged").filter(|_| is_privileged) {
        privileged
            .at
            .warn("The container has full access to its node, which other workloads share.");
    }
    security.set("privileged", switch(field, "privileged"));
    security.set("readOnlyRootFilesystem", switch(field, "read_only"));
    for (key, list) in [("cap_add", "add"), ("cap_drop", "drop")] {
        let mut seen = HashSet::new();
        for item in field.items_of(key) {
            let Some(name) = item.fixed().map(|name| name.to_uppercase()) else { continue };
            let name = name.trim_start_matches("CAP_");
            is_privileged |= list == "add" && name == "SYS_ADMIN";
            match seen.insert(name.to_owned()) {
                true => security.push(&format!("capabilities.{list}"), item.at.kept_as(name)),
                false => item.at.leave_out_unless_used("It is listed already."),
            }
        }
    }
    for option in field.items_of("security_opt") {
        match option.fixed().unwrap_or_default().replace('=', ":").as_str() {
            "no-new-privileges" | "no-new-privileges:true" if !is_privileged => {
                option.mark_used("It is allowPrivilegeEscalation: false.");
                security.set("allowPrivilegeEscalation", false);
            }
            _ => option.drop_with_warning("The cluster's own security profile holds."),
        }
    }
    security
}

fn host_aliases(service: &Field) -> Traced {
    let Some(hosts) = service.get("extra_hosts") else { return Traced::default() };
    let entries = hosts
        .entries()
        .iter()
        .map(|(name, field)| (field, format!("{name}={}", field.fixed().unwrap_or_default())));
    let items = hosts.items().iter().filter_map(|item| Some((item, item.fixed()?)));
    let mut addresses: Vec<(String, Vec<Traced>)> = Vec::new();
    for (field, written) in entries.chain(items) {
        let (name, address) =
            written.split_once('=').or(written.split_once(':')).unwrap_or_default();
        let address = address.trim_matches(['[', ']']);
        if network::address(address).is_none() {
            field
                .drop_with_warning("It names no fixed address, and the design has no Docker host.");
            continue;
        }
        let name = field.at.kept_as(name.to_lowercase());
        match addresses.iter_mut().find(|(own, _)| own == address) {
            Some((_, names)) => names.push(name),
            None => addresses.push((address.to_owned(), vec![name])),
        }
    }
    let alias = |(address, names): (String, Vec<Traced>)| {
        Traced::map([("ip", address.into()), ("hostnames", Traced::list(names))])
    };
    Traced::list(addresses.into_iter().map(alias))
}
