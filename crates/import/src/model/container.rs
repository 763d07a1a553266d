//! One container of a workload.

use super::{Content, Mount, Number, Origin, Phrase, Port, Sourced};
use crate::Node;

const POSTGRES_FOLDER: &str = "/var/lib/postgresql/data";

pub struct Container {
    /// What describes it in the source.
    pub at: Node,
    pub name: Sourced<String>,
    pub image: Phrase,
    /// What replaces the image's entry point. A command is the words of all its phrases.
    pub command: Vec<Phrase>,
    /// What replaces the image's arguments.
    pub arguments: Vec<Phrase>,
    pub working_directory: Option<Phrase>,
    /// Each name once.
    pub env: Vec<EnvVar>,
    /// In its texts, `$(NAME)` stands for its variable and `$$` for `$`.
    pub expands_variables: bool,
    pub ports: Vec<Port>,
    pub mounts: Vec<Mount>,
    /// In millicores.
    pub cpu: Resources,
    /// In MiB.
    pub memory: Resources,
    /// The size of `/dev/shm`, in MiB.
    pub shared_memory: Number,
    /// How many of NVIDIA's, of any model.
    pub gpus: Option<Sourced<i64>>,
    /// While it fails, the replica gets no requests.
    pub readiness: Option<Probe>,
    /// When it fails, the container is restarted.
    pub liveness: Option<Probe>,
    /// The others wait until it has passed once.
    pub startup: Option<Probe>,
    pub after_start: Vec<Phrase>,
    pub before_stop: Vec<Phrase>,
    pub security: Security,
    pub has_terminal: Option<Sourced<bool>>,
    pub keeps_input_open: Option<Sourced<bool>>,
}

impl Container {
    pub fn new(at: &Node, name: Sourced<String>, image: Phrase) -> Self {
        let unset = || Resources { limit: Number::unset(at), request: Number::unset(at) };
        Self {
            at: at.clone(),
            name,
            image,
            command: Vec::new(),
            arguments: Vec::new(),
            working_directory: None,
            env: Vec::new(),
            expands_variables: false,
            ports: Vec::new(),
            mounts: Vec::new(),
            cpu: unset(),
            memory: unset(),
            shared_memory: Number::unset(at),
            gpus: None,
            readiness: None,
            liveness: None,
            startup: None,
            after_start: Vec::new(),
            before_stop: Vec::new(),
            security: Security::default(),
            has_terminal: None,
            keeps_input_open: None,
        }
    }

    /// Reports it as left out, with all that is in it.
    pub fn drop_with_warning(&self, reason: impl AsRef<str>) {
        self.image.origin.clone().within(&self.at).drop_with_warning(reason);
    }

    /// A new disk holds `lost+found`, and PostgreSQL starts only in an empty folder. `field` is
    /// where the source would set the variable.
    pub fn keep_postgres_below_its_mount(&mut self, field: &str) {
        let is_on_disk = |mount: &Mount| {
            matches!(mount.content, Content::Disk(_))
                && mount.path.trim_end_matches('/') == POSTGRES_FOLDER
        };
        let is_set = self.env.iter().any(|variable| variable.value.name == "PGDATA");
        if is_set || !self.mounts.iter().any(is_on_disk) {
            return;
        }
        let reason =
            "A new disk is not empty enough for PostgreSQL, so it gets a folder of its own.";
        let origin = Origin::assumed(&self.at.get(field), reason);
        let folder = format!("{POSTGRES_FOLDER}/pgdata");
        self.env.push(Phrase::new(origin, "PGDATA", vec![folder.as_str().into()]).into());
    }

    pub fn probes(&self) -> impl Iterator<Item = &Probe> {
        [&self.readiness, &self.liveness, &self.startup].into_iter().flatten()
    }

    /// Its variables, and then its commands.
    pub(crate) fn phrases(&self) -> impl Iterator<Item = &Phrase> {
        let checks = self.probes().flat_map(|probe| match &probe.check {
            Check::Command(command) => command.as_slice(),
            _ => &[],
        });
        let values = self.env.iter().map(|variable| &variable.value);
        let commands = self.command.iter().chain(&self.arguments).chain(checks);
        values.chain(commands).chain(&self.after_start).chain(&self.before_stop)
    }

    pub(crate) fn phrases_mut(&mut self) -> impl Iterator<Item = &mut Phrase> {
        let probes = [&mut self.readiness, &mut self.liveness, &mut self.startup];
        let checks = probes.into_iter().flatten().flat_map(|probe| match &mut probe.check {
            Check::Command(command) => command.as_mut_slice(),
            _ => &mut [],
        });
        let values = self.env.iter_mut().map(|variable| &mut variable.value);
        let commands = self.command.iter_mut().chain(&mut self.arguments).chain(checks);
        values.chain(commands).chain(&mut self.after_start).chain(&mut self.before_stop)
    }
}

pub struct EnvVar {
    /// It has the variable's name, and no words if the value is looked up.
    pub value: Phrase,
    pub lookup: Option<Lookup>,
}

impl From<Phrase> for EnvVar {
    fn from(value: Phrase) -> Self {
        Self { value, lookup: None }
    }
}

/// Where a replica gets a variable's value when it starts.
pub enum Lookup {
    Entry { store: usize, key: String },
    File(usize),
    Fact(ReplicaFact),
}

#[derive(Clone, Copy)]
pub enum ReplicaFact {
    Name,
    /// The name of what it is deployed in.
    Scope,
    Address,
    Addresses,
    MachineName,
    MachineAddress,
}

pub struct Resources {
    pub limit: Number,
    /// What is reserved for it.
    pub request: Number,
}

#[derive(Default)]
pub struct Security {
    pub user: Option<Sourced<i64>>,
    pub group: Option<Sourced<i64>>,
    pub is_privileged: Option<Sourced<bool>>,
    pub may_gain_privileges: Option<Sourced<bool>>,
    pub has_read_only_root: Option<Sourced<bool>>,
    /// Linux capabilities, without `CAP_`.
    pub added_capabilities: Vec<Sourced<String>>,
    pub dropped_capabilities: Vec<Sourced<String>>,
}

/// Times are in seconds.
pub struct Probe {
    pub check: Check,
    pub initial_delay: Number,
    /// [`Self::USUAL_PERIOD`] if unset.
    pub period: Number,
    /// 1 if unset.
    pub timeout: Number,
    /// How many checks in a row must pass. 1 if unset.
    pub successes: Number,
    /// How many must fail. [`Self::USUAL_FAILURES`] if unset.
    pub failures: Number,
    /// How long the first pass may take to come. It delays no check.
    pub start_period: Number,
}

impl Probe {
    pub const USUAL_PERIOD: i64 = 10;
    pub const USUAL_FAILURES: i64 = 3;

    /// A probe is taken with its command or its port, and is lost with that.
    pub fn origin(&self) -> Option<&Origin> {
        match &self.check {
            Check::Command(command) => command.first().map(|phrase| &phrase.origin),
            Check::Http(http) => Some(&http.port.origin),
            Check::Tcp(port) | Check::Grpc(port) => Some(&port.origin),
        }
    }

    pub fn drop_with_warning(&self, reason: impl AsRef<str>) {
        if let Some(origin) = self.origin() {
            origin.drop_with_warning(reason);
        }
    }
}

pub enum Check {
    Command(Vec<Phrase>),
    Http(Box<HttpCheck>),
    /// Each with its port.
    Tcp(Sourced<i64>),
    Grpc(Sourced<i64>),
}

pub struct HttpCheck {
    pub port: Sourced<i64>,
    pub path: Option<Phrase>,
    pub uses_tls: Option<Sourced<bool>>,
    pub headers: Vec<Phrase>,
}
