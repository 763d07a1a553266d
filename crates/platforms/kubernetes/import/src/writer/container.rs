//! One container of a pod.

use stackform_check::secrets::scanner::is_name_character;
use stackform_import::{
    Traced,
    model::{
        Check, Container, Phrase, Probe, Resources, Security, Sourced, Transport, text::Piece,
    },
};
use stackform_yaml::IndexSet;

use super::{MOST, Writer, name_of, pod::Pod};
use stackform_kubernetes::{SECRET, read::Timing};

/// The names of a container's variables, unless its texts refer to them as Kubernetes does.
type Unexpanded<'a> = Option<IndexSet<&'a str>>;

impl Writer<'_, '_> {
    pub(super) fn container(&mut self, container: &Container, pod: &mut Pod) -> Traced {
        let name = pod.container_names.claim(&container.name.value);
        let names = container.env.iter().map(|variable| variable.value.name.as_str());
        let variables: Unexpanded = (!container.expands_variables).then(|| names.collect());
        let mut traced = Traced::default();
        traced.set("name", container.name.origin.kept(name.as_str()));
        traced.set("image", self.values.text(&container.image));
        traced.set("command", self.command(&container.command, &variables));
        traced.set("args", self.command(&container.arguments, &variables));
        if let Some(folder) = &container.working_directory {
            traced.set("workingDir", self.values.text(folder));
        }
        for port in &container.ports {
            let entry = Traced::map([
                ("containerPort", self.values.amount(&port.number)),
                ("protocol", protocol(port.transport)),
            ]);
            traced.push("ports", port.origin.kept(entry));
        }
        traced.set("env", self.environment(container, &name, &variables));
        traced.set("resources", self.resources(container));
        if let Some(probe) = &container.readiness {
            traced.set("readinessProbe", self.probe(probe, &variables));
        }
        traced.set("securityContext", security(&container.security));
        traced.set("stdin", container.keeps_input_open.as_ref().map(Sourced::kept));
        traced.set("tty", container.has_terminal.as_ref().map(Sourced::kept));
        traced.set("volumeMounts", self.mounts(container, pod));
        traced
    }

    fn command(&mut self, command: &[Phrase], variables: &Unexpanded) -> Traced {
        let escaped: Vec<_> = command.iter().map(|phrase| escaped(phrase, variables)).collect();
        self.values.list(&escaped)
    }

    fn probe(&mut self, probe: &Probe, variables: &Unexpanded) -> Option<Traced> {
        let Check::Command(command) = &probe.check else { return None };
        let mut traced = Traced::default();
        traced.set("exec.command", self.command(command, variables));
        for (timing, number, least) in [
            (Timing::InitialDelay, &probe.initial_delay, 0),
            (Timing::Period, &probe.period, 1),
            (Timing::Timeout, &probe.timeout, 1),
            (Timing::FailureThreshold, &probe.failures, 1),
            (Timing::SuccessThreshold, &probe.successes, 1),
        ] {
            traced.set(timing.key(), self.values.number(number, least..=MOST));
        }
        Some(traced)
    }

    fn environment(&mut self, container: &Container, name: &str, variables: &Unexpanded) -> Traced {
        // Each variable's entry, with its key in the Secret if its value is there.
        let mut entries = Vec::new();
        let mut hidden = Vec::new();
        let mut keys = IndexSet::default();
        for variable in container.env.iter().filter(|variable| variable.lookup.is_none()) {
            let value = &variable.value;
            let mut entry = Traced::map([("name", value.name.as_str().into())]);
            if value.name.is_empty()
                || !value.name.chars().all(|c| c != '=' && (' '..='~').contains(&c))
            {
                value
                    .origin
                    .drop_with_warning("A variable's name must be printable ASCII with no =.");
            } else if value.is_secret() {
                let mut key = value.name.replace(|c| !is_name_character(c), "_");
                while !keys.insert(key.clone()) {
                    key.push('_');
                }
                hidden.push((key.clone(), self.values.text(value)));
                entries.push((entry, Some(key)));
            } else {
                entry.set("value", self.values.text(&escaped(value, variables)));
                entries.push((entry, None));
            }
        }
        if !hidden.is_empty() {
            let secret =
                self.add(SECRET, &format!("{name}-env"), "stringData", Traced::map(hidden));
            for (entry, key) in entries.iter_mut().filter(|(_, key)| key.is_some()) {
                entry.set("valueFrom.secretKeyRef.name", name_of(&secret));
                entry.set("valueFrom.secretKeyRef.key", key.clone());
            }
        }
        Traced::list(entries.into_iter().map(|(entry, _)| entry))
    }

    fn resources(&mut self, container: &Container) -> Traced {
        let mut resources = Traced::default();
        if is_within_limit(&container.cpu) {
            resources.set("requests.cpu", self.values.cpu(&container.cpu.request));
        }
        resources.set("limits.cpu", self.values.cpu(&container.cpu.limit));
        if is_within_limit(&container.memory) {
            resources.set("requests.memory", self.values.memory(&container.memory.request));
        }
        resources.set("limits.memory", self.values.memory(&container.memory.limit));
        if let Some(Sourced { value: count, origin }) = &container.gpus {
            let reason =
                format!("It asks for {count} of a node's NVIDIA GPUs, whichever those are.");
            *resources.entry("limits").entry("nvidia.com/gpu") =
                origin.changed(count.to_string(), reason).important();
        }
        resources
    }
}

/// Absent for TCP, which is the default.
pub(super) fn protocol(transport: Transport) -> Traced {
    (transport != Transport::Tcp).then_some(transport.name()).into()
}

/// Reports a request that is not.
fn is_within_limit(Resources { limit, request }: &Resources) -> bool {
    let is_over = limit.value().is_some() && request.value() > limit.value();
    if is_over {
        request.origin.drop_with_warning("It is more than the limit, so the limit is reserved.");
    }
    !is_over
}

/// Kubernetes reads `$(NAME)` as the container's variable and `$$` as `$`.
fn escaped(phrase: &Phrase, variables: &Unexpanded) -> Phrase {
    let mut phrase = phrase.clone();
    let Some(variables) = variables else { return phrase };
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
        phrase.origin.remark("A $ is doubled where Kubernetes would read it as its own.");
    }
    phrase
}

fn security(security: &Security) -> Traced {
    let mut traced = Traced::default();
    traced.set("runAsUser", security.user.as_ref().map(Sourced::kept));
    traced.set("runAsGroup", security.group.as_ref().map(Sourced::kept));
    let mut has_full_access =
        security.added_capabilities.iter().any(|own| own.value == "SYS_ADMIN");
    match &security.is_privileged {
        Some(own) if own.value => {
            let reason = "The container has full access to its node, which other workloads share.";
            traced.set("privileged", own.origin.changed(true, reason).important());
            has_full_access = true;
        }
        own => traced.set("privileged", own.as_ref().map(Sourced::kept)),
    }
    traced.set("readOnlyRootFilesystem", security.has_read_only_root.as_ref().map(Sourced::kept));
    traced.set(
        "capabilities.add",
        Traced::list(security.added_capabilities.iter().map(Sourced::kept)),
    );
    traced.set(
        "capabilities.drop",
        Traced::list(security.dropped_capabilities.iter().map(Sourced::kept)),
    );
    // The server refuses the two together.
    let may_gain = security.may_gain_privileges.as_ref().filter(|_| !has_full_access);
    traced.set("allowPrivilegeEscalation", may_gain.map(Sourced::kept));
    traced
}
