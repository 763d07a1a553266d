//! The container that runs a service.

use stackform_import::{
    Traced,
    compose::{
        amounts::Amount,
        leftovers,
        phrase::Phrase,
        ports::Port,
        service::Service,
        storage::Content,
        text::{Piece, Text},
    },
};

use super::{Needs, Translation};
use crate::import::pieces::{Contents, mount_fault, port_fault, secret_link, size, variable_fault};

// These limits are terraform-provider-cpln's.
const LONGEST_VALUE: usize = 4096;
const PROBE_LIMITS: [i64; 2] = [600, 20];

impl Translation<'_, '_> {
    pub(super) fn container(
        &mut self,
        service: &Service,
        owner: &Service,
        needs: &mut Needs,
    ) -> Traced {
        let mut container = Traced::default();
        let name = needs.container_names.claim(service.key);
        container.set("name", name.as_str());
        container.set("image", self.writer.value(&service.image));
        self.size(service, needs, &mut container);
        if let Some(entrypoint) = &service.entrypoint {
            // The command is one word, so the entry point's other words lead the arguments.
            let (words, reasons) = self.writer.words(&entrypoint.words);
            let mut words = words.into_iter();
            container
                .set("command", entrypoint.account(words.next().unwrap_or_default(), &reasons));
            words.for_each(|word| container.push("args", word));
        }
        if let Some(command) = &service.command {
            let (words, reasons) = self.writer.words(&command.words);
            let mut words = words.into_iter();
            container.push("args", command.account(words.next().unwrap_or_default(), &reasons));
            words.for_each(|word| container.push("args", word));
        }
        let folder = service.field.get("working_dir").and_then(|field| Phrase::value(field, ""));
        container.set("workingDirectory", folder.map(|folder| self.writer.value(&folder)));
        container.set("ports", self.ports(service, needs));
        container.set("env", self.environment(service, &name, needs));
        match &service.health {
            Some(health) if owner.is_job => {
                health.test.at.parent().leave_out("A cron workload has no probes.")
            }
            Some(health) => {
                container.set(
                    "readinessProbe",
                    self.writer.probe(health, &health.test, "commands", PROBE_LIMITS),
                );
            }
            None => {}
        }
        container.set("volumes", self.volumes(service, owner, needs));
        leftovers::report(service, "");
        container
    }

    fn size(&mut self, service: &Service, needs: &mut Needs, container: &mut Traced) {
        let [cpu, memory] = [service.cpu(), service.memory()].map(|[limit, reservation]| {
            if limit.amount.is_none() && reservation.amount.is_some() {
                return reservation;
            }
            if reservation.amount.is_some() {
                reservation.at.leave_out("The container is given its whole limit.");
            }
            limit
        });
        let (mut millicores, mut mebibytes) = (cpu.value(), memory.value());
        match service.gpus() {
            Some((field, _)) if needs.has_gpu => {
                field.drop_with_warning("Only one container of a workload can have GPUs.")
            }
            Some((field, count)) => {
                // libs-go, pkg/schema/workload: what a container needs for each T4.
                let count = count.unwrap_or(1).min(4);
                let memory = mebibytes.unwrap_or(0).clamp(7168 * count, 31_744 * count);
                let least = if count > 1 || memory > 14_000 { 4000 * count } else { 2000 };
                (millicores, mebibytes) =
                    (Some(millicores.unwrap_or(0).clamp(least, 8000 * count)), Some(memory));
                let gpu = Traced::map([("model", "t4".into()), ("quantity", count.into())]);
                let reason = format!(
                    "It gets {count} of NVIDIA's T4, and the CPU and memory that those need."
                );
                container.set("gpuNvidia", field.at.changed(gpu, reason).important());
                needs.has_gpu = true;
            }
            None => {}
        }
        let asked = |amount: Option<i64>| amount.map(|amount| amount as f64);
        let (cpu_given, memory_given) =
            size((&cpu.at, asked(millicores)), (&memory.at, asked(mebibytes)));
        let sizes = [
            ("cpu", cpu, millicores, cpu_given, "m"),
            ("memory", memory, mebibytes, memory_given, "Mi"),
        ];
        for (key, setting, amount, given, unit) in sizes {
            let written = given.written().and_then(|value| value.as_str()).unwrap_or_default();
            let traced = match &setting.amount {
                _ if amount != setting.value() => {
                    setting.at.mark_used("It is moved into the range that the GPUs need.");
                    written.into()
                }
                Some(own @ Amount { variable: Some(_), value, .. }) => {
                    let digits = written.trim_end_matches(char::is_alphabetic).parse::<i64>().ok();
                    let value = value
                        .and(digits)
                        .map(|value| if written.ends_with("Gi") { value * 1024 } else { value });
                    self.writer.quantity(&setting.at, &Amount { value, ..own.clone() }, unit)
                }
                _ => given,
            };
            container.set(key, traced);
        }
    }

    /// The public endpoint serves HTTP on the first port, so the firewall opens only if that port
    /// was published.
    fn ports(&mut self, service: &Service, needs: &mut Needs) -> Traced {
        let catalog = self.writer.builder.catalog;
        let mut usable: Vec<&Port> = Vec::new();
        for port in &service.ports {
            let fault = match port.protocol {
                "TCP" => port.number.value.and_then(|number| port_fault(catalog, number)),
                other => Some(format!("Containers on Control Plane take no {other} ports.")),
            };
            match fault {
                Some(fault) => port.drop_with_warning(&fault),
                None if needs.ports.insert(port.key()) => usable.push(port),
                None => port
                    .at
                    .leave_out_unless_used("Another container of the workload lists the port."),
            }
        }
        let is_first_container = needs.ports.len() == usable.len();
        let served = usable.iter().position(|port| port.is_public() && port.may_be_http());
        if let Some(served) = served.filter(|_| is_first_container && !service.is_job) {
            usable.get_mut(..=served).into_iter().for_each(|ports| ports.rotate_right(1));
            needs.is_public = true;
        }
        let traced = |(position, port): (usize, &&Port)| {
            let is_served = position == 0 && is_first_container && needs.is_public;
            let protocol = match port.application.as_deref() {
                Some(own @ ("http" | "http2" | "grpc")) => own,
                _ if is_served => "http",
                _ => "tcp",
            };
            let traced = Traced::map([
                ("number", self.writer.number(&port.number)),
                ("protocol", protocol.into()),
            ]);
            let reason = match is_served {
                true => {
                    "It is open to the internet, over HTTPS at the workload's own address and not on the host's port."
                }
                false if port.is_public() => {
                    "Only other services can reach it: a workload's public address serves \
                    HTTP on one port. To open this one, add a direct load balancer."
                }
                false => return port.account(traced),
            };
            port.at.changed(traced, reason).important()
        };
        Traced::list(usable.iter().enumerate().map(traced))
    }

    fn environment(&mut self, service: &Service, name: &str, needs: &mut Needs) -> Traced {
        let (mut usable, mut hidden, mut has_settings) = (Vec::new(), Vec::new(), false);
        for variable in &service.environment {
            if let Some(fault) = variable_fault(&variable.name) {
                variable.at.drop_with_warning(fault);
                continue;
            }
            // With room for the host names and config that will be filled in.
            let is_long =
                variable.words.iter().any(|word| word.sketch().len() > LONGEST_VALUE - 256);
            let value = self.writer.value(variable);
            has_settings |= is_long && !variable.is_secret();
            if variable.is_secret() || is_long {
                hidden.push((variable.name.as_str(), value));
                usable.push((variable.name.as_str(), None));
            } else {
                usable.push((variable.name.as_str(), Some(value)));
            }
        }
        let secret = (!hidden.is_empty()).then(|| {
            self.companions.secret(
                self.writer.builder,
                &format!("{name}-env"),
                ("dictionary", Traced::map(hidden)),
                Contents::settings_if(has_settings),
            )
        });
        let link = |name| secret_link(secret.as_deref().unwrap_or_default(), Some(name));
        let environment = Traced::map(
            usable.into_iter().map(|(name, value)| (name, value.unwrap_or_else(|| link(name)))),
        );
        needs.secrets.extend(secret);
        environment
    }

    fn volumes(&mut self, service: &Service, owner: &Service, needs: &mut Needs) -> Traced {
        let (mut volumes, mut paths) = (Vec::new(), Vec::new());
        // Where two cannot both be mounted, data goes before files, and files before scratch space.
        let mut mounts: Vec<_> = service.mounts.iter().collect();
        mounts.sort_by_cached_key(|mount| {
            (!matches!(mount.content, Content::Disk(_)), mount.content == Content::Memory)
        });
        for mount in mounts {
            if let Some(fault) = mount_fault(&mount.target, &paths) {
                match mount.content {
                    Content::Memory => mount
                        .source
                        .at
                        .leave_out(format!("{fault} The container's own folder serves.")),
                    _ => mount.source.at.drop_with_warning(fault),
                }
                continue;
            }
            let mut reasons = Vec::new();
            let uri = match mount.content {
                Content::Memory => {
                    reasons.push("It is scratch space, which need not be in memory.".to_owned());
                    format!("scratch://{}", needs.container_names.claim("scratch")).into()
                }
                Content::Disk(disk) => {
                    let Some((key, is_shared)) = self.volume_set(disk, owner) else { continue };
                    needs.is_stateful |= !is_shared;
                    reasons.extend(
                        mount.is_read_only.then(|| "Control Plane mounts it writable.".to_owned()),
                    );
                    Traced::reference(&key, "volumesetLink")
                }
                Content::File(file) => {
                    let Some(key) = self.file(file) else { continue };
                    needs.secrets.push(key.clone());
                    secret_link(&key, None)
                }
            };
            paths.push(mount.target.clone());
            let volume = Traced::map([("uri", uri), ("path", mount.target.as_str().into())]);
            volumes.push(mount.source.account(volume, &reasons));
        }
        Traced::list(volumes)
    }

    fn volume_set(&mut self, position: usize, owner: &Service) -> Option<(String, bool)> {
        let disk = self.project.storage.disks.get(position)?;
        let is_shared = owner.is_job || self.project.is_shared(disk);
        let key = self.stores.entry(Content::Disk(position)).or_insert_with(|| {
            let kind = if is_shared { "a shared volume set" } else { "a volume set" };
            disk.at.warn(format!("It becomes {kind}, which starts empty: Docker's data is not moved, nor are the image's files copied in."));
            self.companions.volume_set(self.writer.builder, &disk.name, (&disk.at, None), is_shared)
        });
        Some((key.clone(), is_shared))
    }

    fn file(&mut self, position: usize) -> Option<String> {
        let file = self.project.storage.files.get(position)?;
        let key = self.stores.entry(Content::File(position)).or_insert_with(|| {
            let is_empty = file.content.words.iter().all(|word| word.is_empty());
            let payload = match is_empty {
                true => file
                    .content
                    .at
                    .changed("\n", "A secret cannot be empty, so it holds a line break."),
                false => self.writer.value(&file.content),
            };
            let data = Traced::map([("payload", payload), ("encoding", "plain".into())]);
            let pieces = file.content.words.first().map(Text::pieces);
            let contents = Contents::settings_if(!matches!(pieces, Some([Piece::Secret(_)])));
            self.companions.secret(self.writer.builder, &file.name, ("opaque", data), contents)
        });
        Some(key.clone())
    }
}
