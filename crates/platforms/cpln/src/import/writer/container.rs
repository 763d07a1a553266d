//! One container. The limits are those of terraform-provider-cpln, resource_workload.go.

use stackform_import::{
    Traced,
    model::{Check, Container, EnvVar, Lookup, Number, Probe, ReplicaFact, Resources, Workload},
};

use super::{
    Needs, Writer,
    companions::{Contents, secret_link},
    limits::{port_fault, variable_fault},
    ports::Listeners,
};

const LONGEST_COMMAND: usize = 256;
/// Of a variable's 4,096 bytes, this leaves room for the host names and config to be filled in.
const LONGEST_VALUE: usize = 3840;
const LONGEST_DELAY: i64 = 600;
/// libs-go, pkg/schema/workload: MiB for each millicore.
const MEMORY_PER_CPU: i64 = 8;
const LEAST_CPU: i64 = 25;
const LEAST_MEMORY: i64 = 32;
const MOST_GPUS: i64 = 4;
/// Ours, for a source that sets no limit. The provider's 50m and 128Mi would starve most programs.
const USUAL_CPU: i64 = 250;
const USUAL_MEMORY: i64 = 512;

impl Writer<'_, '_> {
    pub(super) fn container(
        &mut self,
        container: &Container,
        workload: &Workload,
        listeners: &Listeners,
        needs: &mut Needs,
    ) -> Traced {
        let name = needs.container_names.claim(&container.name.value);
        let mut traced = Traced::default();
        if name == container.name.value {
            traced.set("name", container.name.kept());
        } else {
            let reason =
                format!("Control Plane does not take its name, so the container is {name}.");
            traced.set("name", container.name.origin.changed(name.as_str(), reason));
        }
        traced.set("image", self.values.text(&container.image));
        self.size(container, needs, &mut traced);
        self.command(container, &mut traced);
        traced.set("ports", listeners.write(container, &mut self.values));
        traced.set("env", self.environment(container, &name, needs));
        if workload.job.is_some() {
            for probe in container.probes() {
                probe.drop_with_warning("A cron workload has no probes.");
            }
        } else {
            self.probes(container, &mut traced);
        }
        traced.set("lifecycle.postStart.exec.commands", self.values.list(&container.after_start));
        traced.set("lifecycle.preStop.exec.commands", self.values.list(&container.before_stop));
        traced.set("volumes", self.volumes(container, workload, needs));
        traced
    }

    /// Control Plane's command is the program alone, so the rest of it leads the arguments.
    fn command(&mut self, container: &Container, traced: &mut Traced) {
        if let Some(first) = container.command.first()
            && first.words.first().is_some_and(|program| program.sketch().len() > LONGEST_COMMAND)
        {
            first.origin.at.warn(
                "Control Plane takes a command of 256 characters at most. Move the rest to its arguments.",
            );
        }
        let mut words = self.values.arguments(&container.command).into_iter();
        traced.set("command", words.next());
        traced.set("args", Traced::list(words.chain(self.values.arguments(&container.arguments))));
        if let Some(folder) = &container.working_directory {
            traced.set("workingDirectory", self.values.text(folder));
        }
    }

    fn size(&mut self, container: &Container, needs: &mut Needs, traced: &mut Traced) {
        let (cpu, memory) = (one_size(&container.cpu), one_size(&container.memory));
        let mut mebibytes = memory.value().unwrap_or(USUAL_MEMORY).max(LEAST_MEMORY);
        let mut millicores = cpu.value().unwrap_or(USUAL_CPU).max(LEAST_CPU);
        let mut why_memory = "Control Plane gives no less";
        let mut why_cpu = why_memory;
        let mut gpu = Traced::default();
        match &container.gpus {
            Some(gpus) if needs.has_gpu => {
                gpus.origin.drop_with_warning("Only one container of a workload can have GPUs.");
            }
            Some(gpus) => {
                // libs-go, pkg/schema/workload: what a container needs for each T4.
                let count = gpus.value.clamp(1, MOST_GPUS);
                mebibytes = mebibytes.clamp(7168 * count, 31_744 * count);
                let least = if count > 1 || mebibytes > 14_000 { 4000 * count } else { 2000 };
                millicores = millicores.clamp(least, 8000 * count);
                why_memory = "the GPUs need that";
                why_cpu = why_memory;
                let t4 = Traced::map([("model", "t4".into()), ("quantity", count.into())]);
                let reason = format!(
                    "It gets {count} of NVIDIA's T4, and the CPU and memory that those need."
                );
                gpu = gpus.origin.changed(t4, reason).important();
                needs.has_gpu = true;
            }
            None => {}
        }
        let for_memory = (mebibytes + MEMORY_PER_CPU - 1) / MEMORY_PER_CPU;
        if millicores < for_memory {
            millicores = for_memory;
            why_cpu = "Control Plane gives at most 8 MiB of memory for each millicore";
        }
        let is_fixed = gpu.is_set();
        traced.set("gpuNvidia", gpu);
        traced.set("cpu", self.values.cpu(&resized(cpu, millicores, "m", why_cpu, is_fixed)));
        let memory = resized(memory, mebibytes, "Mi", why_memory, is_fixed);
        traced.set("memory", self.values.memory(&memory));
    }

    fn environment(&mut self, container: &Container, name: &str, needs: &mut Needs) -> Traced {
        let mut usable = Vec::new();
        for variable in &container.env {
            match variable_fault(&variable.value.name) {
                Some(fault) => variable.value.origin.drop_with_warning(fault),
                None => usable.push(variable),
            }
        }
        let hidden: Vec<_> = usable.iter().filter(|variable| needs_secret(variable)).collect();
        let has_settings = hidden.iter().any(|variable| !variable.value.is_secret());
        let entries =
            hidden.iter().map(|own| (own.value.name.as_str(), self.values.text(&own.value)));
        let entries = Traced::map(entries);
        let secret = entries.is_set().then(|| {
            let (wanted, contents) = (format!("{name}-env"), Contents::settings_if(has_settings));
            self.companions.secret(self.values.builder, &wanted, ("dictionary", entries), contents)
        });
        needs.secrets.extend(secret.clone());
        let mut environment = Vec::new();
        for variable in usable {
            let EnvVar { value, lookup } = variable;
            let traced = match (lookup, &secret) {
                (Some(lookup), _) => value.origin.kept(self.look_up(lookup, needs)),
                (None, Some(secret)) if needs_secret(variable) => {
                    secret_link(secret, Some(&value.name))
                }
                (None, _) => self.values.text(value),
            };
            environment.push((value.name.as_str(), traced));
        }
        Traced::map(environment)
    }

    fn look_up(&mut self, lookup: &Lookup, needs: &mut Needs) -> Option<Traced> {
        let (secret, entry) = match lookup {
            Lookup::Entry { store, key } => (self.dictionary(*store)?, key.as_str()),
            Lookup::File(file) => (self.opaque(*file)?, "payload"),
            Lookup::Fact(fact) => {
                return Some(format!("cpln://reference/{}", path_of(*fact)).into());
            }
        };
        let link = secret_link(&secret, Some(entry));
        needs.secrets.push(secret);
        Some(link)
    }

    fn probes(&mut self, container: &Container, traced: &mut Traced) {
        let readiness = container.readiness.as_ref().and_then(|probe| self.probe(probe));
        traced.set("readinessProbe", readiness);
        let mut liveness = container.liveness.as_ref().and_then(|probe| self.probe(probe));
        if let Some(startup) = &container.startup
            && let Some(origin) = startup.origin()
        {
            match liveness.as_mut().zip(container.liveness.as_ref()) {
                Some((written, own)) => {
                    let wait = longest_start(startup).max(own.initial_delay.value().unwrap_or(0));
                    let wait = wait.clamp(0, LONGEST_DELAY);
                    let delay = own.initial_delay.origin.changed(wait, "It also covers the startup probe.");
                    let reason = format!(
                        "Control Plane has no startup probe, so the liveness probe waits {wait} \
                         seconds, as long as starting could take."
                    );
                    written.set("initialDelaySeconds", origin.whole().changed(delay, reason).important());
                }
                None => origin.leave_out(
                    "Control Plane has no startup probe, and there is no liveness probe for it to hold back.",
                ),
            }
        }
        traced.set("livenessProbe", liveness);
    }

    fn probe(&mut self, probe: &Probe) -> Option<Traced> {
        let mut traced = Traced::default();
        let port = match &probe.check {
            Check::Command(command) => {
                traced.set("exec.commands", self.values.list(command));
                None
            }
            Check::Http(http) => Some(("httpGet.port", &http.port)),
            Check::Tcp(port) => Some(("tcpSocket.port", port)),
            Check::Grpc(port) => Some(("grpc.port", port)),
        };
        if let Some(fault) =
            port.and_then(|(_, port)| port_fault(self.values.builder.catalog, port.value))
        {
            probe.drop_with_warning(format!("{fault} So the container has no such probe."));
            return None;
        }
        if let Check::Http(http) = &probe.check {
            traced.set("httpGet.path", http.path.as_ref().map(|path| self.values.text(path)));
            if let Some(tls) = &http.uses_tls {
                traced.set(
                    "httpGet.scheme",
                    tls.origin.kept(if tls.value { "HTTPS" } else { "HTTP" }),
                );
            }
            let headers = http.headers.iter().map(|own| (own.name.as_str(), self.values.text(own)));
            traced.set("httpGet.httpHeaders", Traced::map(headers));
        }
        if let Some((path, port)) = port {
            traced.set(path, port.kept());
        }
        for (key, number, range) in [
            ("initialDelaySeconds", &probe.initial_delay, 0..=LONGEST_DELAY),
            ("periodSeconds", &probe.period, 1..=600),
            ("timeoutSeconds", &probe.timeout, 1..=600),
            ("successThreshold", &probe.successes, 1..=20),
            ("failureThreshold", &probe.failures, 1..=20),
        ] {
            traced.set(key, self.values.number(number, range));
        }
        Some(traced)
    }
}

/// With Capacity AI off a container has one fixed size, which is its limit, or else its request.
fn one_size(Resources { limit, request }: &Resources) -> &Number {
    if limit.amount.is_none() && request.amount.is_some() {
        return request;
    }
    if request.amount == limit.amount {
        request.origin.mark_used("It is the same as the limit.");
    } else {
        request.origin.leave_out("A container has one size, which is its limit.");
    }
    limit
}

/// `is_fixed` says that no config may set it, since few values would do.
fn resized(asked: &Number, given: i64, unit: &str, why: &str, is_fixed: bool) -> Number {
    let mut number = asked.with(given);
    match (&asked.amount, asked.value()) {
        (None, _) => number.origin.remark(format!(
            "The source sets no amount, and Control Plane needs one: {given}{unit}."
        )),
        (Some(_), None) if !is_fixed => return asked.clone(),
        (Some(_), value) if value == Some(given) => {}
        (Some(_), _) => number.origin.remark(format!("It is {given}{unit}: {why}.")),
    }
    if let Some(amount) = number.amount.as_mut().filter(|_| is_fixed) {
        amount.variable = None;
    }
    number
}

fn needs_secret(variable: &EnvVar) -> bool {
    let is_long = variable.value.words.iter().any(|word| word.sketch().len() > LONGEST_VALUE);
    variable.value.is_secret() || is_long
}

fn path_of(fact: ReplicaFact) -> &'static str {
    match fact {
        ReplicaFact::Name => "metadata.name",
        ReplicaFact::Scope => "metadata.namespace",
        ReplicaFact::Address => "status.podIP",
        ReplicaFact::Addresses => "status.podIPs",
        ReplicaFact::MachineName => "spec.nodeName",
        ReplicaFact::MachineAddress => "status.hostIP",
    }
}

/// The seconds after which a startup probe gives up.
fn longest_start(probe: &Probe) -> i64 {
    let period = probe.period.value().unwrap_or(Probe::USUAL_PERIOD);
    let tries = probe.failures.value().unwrap_or(Probe::USUAL_FAILURES);
    probe.initial_delay.value().unwrap_or(0).saturating_add(period.saturating_mul(tries))
}
