//! Containers that run together, and how many replicas of them run, and when.

use super::{Container, Entrance, Inbound, Number, Origin, Outbound, Phrase, Port, Sourced};
use crate::Node;

pub struct Workload {
    /// Where the report says what concerns it as a whole.
    pub at: Node,
    pub name: Sourced<String>,
    pub labels: Vec<Phrase>,
    /// They share their network interfaces. The first is the main one.
    pub containers: Vec<Container>,
    /// Each runs to its end, in order, before the containers start.
    pub init_containers: Vec<Container>,
    /// Set if it runs to its end, and is not kept running.
    pub job: Option<Job>,
    /// Set if it is to be deployed and not to run.
    pub switched_off: Option<Origin>,
    /// 1 if unset. For a job, how many run at once.
    pub replicas: Number,
    /// It overrules `replicas`.
    pub autoscaling: Option<Autoscaling>,
    /// Each replica has a lasting name of its own.
    pub is_stateful: bool,
    pub rollout: Rollout,
    /// The seconds that a container has to stop in.
    pub grace_period: Number,
    /// The group that may write to its volumes, which every container is a member of.
    pub volume_group: Option<Sourced<i64>>,
    /// The workloads that are deployed before it.
    pub after: Vec<Sourced<usize>>,
    /// What other workloads call it by. They use its containers' own ports.
    pub host_names: Vec<Sourced<String>>,
    /// What a replica takes its own machine to be called.
    pub machine_name: Option<Sourced<String>>,
    /// Lines for `/etc/hosts`: a name, and its address.
    pub fixed_hosts: Vec<Sourced<(String, String)>>,
    pub networks: Vec<usize>,
    pub inbound: Inbound,
    pub outbound: Outbound,
    pub entrances: Vec<Entrance>,
}

impl Workload {
    /// One replica with no containers yet, which no traffic enters or leaves.
    pub fn new(at: &Node, name: Sourced<String>) -> Self {
        Self {
            at: at.clone(),
            name,
            labels: Vec::new(),
            containers: Vec::new(),
            init_containers: Vec::new(),
            job: None,
            switched_off: None,
            replicas: Number::unset(at),
            autoscaling: None,
            is_stateful: false,
            rollout: Rollout::default(),
            grace_period: Number::unset(at),
            volume_group: None,
            after: Vec::new(),
            host_names: Vec::new(),
            machine_name: None,
            fixed_hosts: Vec::new(),
            networks: Vec::new(),
            inbound: Inbound::closed(Origin::implied(at)),
            outbound: Outbound { origin: Origin::implied(at), rules: Vec::new() },
            entrances: Vec::new(),
        }
    }

    pub fn ports(&self) -> impl Iterator<Item = &Port> {
        self.containers.iter().flat_map(|container| &container.ports)
    }
}

pub struct Job {
    /// What makes it a job.
    pub origin: Origin,
    /// In cron's five fields, or a word such as `@daily`. With none, it runs once.
    pub schedule: Option<Sourced<String>>,
    /// UTC if unset.
    pub time_zone: Option<Sourced<String>>,
    pub overlap: Option<Sourced<Overlap>>,
    /// Whether a container that fails is restarted within its replica.
    pub restarts_in_place: Option<Sourced<bool>>,
    /// The seconds after which a run is stopped.
    pub deadline: Number,
    /// How many past runs are kept.
    pub history: Number,
}

impl Job {
    pub fn once(origin: Origin) -> Self {
        Self {
            schedule: None,
            time_zone: None,
            overlap: None,
            restarts_in_place: None,
            deadline: Number::unset(&origin.at),
            history: Number::unset(&origin.at),
            origin,
        }
    }
}

/// What happens when a run is due and the last has not ended.
#[derive(Clone, Copy)]
pub enum Overlap {
    Allow,
    Skip,
    Replace,
}

pub struct Autoscaling {
    pub least: Number,
    /// The autoscaling is taken with this, and is lost with it.
    pub most: Number,
    /// At least one.
    pub targets: Vec<Target>,
}

pub struct Target {
    pub metric: Sourced<Metric>,
    /// Of the containers' requests.
    pub percent: Number,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Metric {
    Cpu,
    Memory,
}

/// How replicas are replaced by those of a new version.
#[derive(Default)]
pub struct Rollout {
    /// Set if old and new never run together.
    pub stops_first: Option<Origin>,
    /// Each a count, or a share such as `25%`.
    pub most_extra: Option<Sourced<String>>,
    pub most_unavailable: Option<Sourced<String>>,
    /// The seconds for which a new replica must stay ready.
    pub settling_time: Option<Number>,
    pub is_one_by_one: Option<Sourced<bool>>,
}
