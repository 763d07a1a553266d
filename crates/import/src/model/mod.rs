//! An app, apart from the format that described it and from the platform that will run it.
//!
//! A reader makes an [`App`] of a source, and a writer makes resources of that. Each leaf has an
//! [`Origin`]. A writer takes what its platform has a place for, and the rest is then reported.

mod container;
pub mod hosts;
mod leftovers;
mod network;
mod origin;
mod storage;
pub mod text;
mod tools;
mod value;
mod values;
mod verbatim;
mod workload;

pub use self::{
    container::{
        Check, Container, EnvVar, HttpCheck, Lookup, Probe, ReplicaFact, Resources, Security,
    },
    hosts::Address,
    network::{
        Addresses, Caller, Entrance, Inbound, Network, Outbound, OutboundRule, Port, PortRange,
        Route, Transport, Way,
    },
    origin::{Origin, Sourced},
    storage::{Content, Disk, File, Mount, Secret, Store},
    value::{Amount, Number, Phrase, config_name},
    values::Values,
    workload::{Autoscaling, Job, Metric, Overlap, Rollout, Target, Workload},
};

/// Its parts refer to one another by their positions in these lists.
#[derive(Default)]
pub struct App {
    /// What the source calls it, if it does.
    pub name: Option<String>,
    pub workloads: Vec<Workload>,
    pub networks: Vec<Network>,
    pub disks: Vec<Disk>,
    pub files: Vec<File>,
    pub stores: Vec<Store>,
    /// Docker's `config.json` files, for pulling images.
    pub registry_logins: Vec<File>,
    pub secrets: Vec<Secret>,
}

impl App {
    /// A name for each workload. Those whose own is valid go first, so that they keep it.
    pub fn names(
        &self,
        is_valid: &dyn Fn(&str) -> bool,
        claim: &mut dyn FnMut(&str) -> String,
    ) -> Vec<String> {
        let wanted = || self.workloads.iter().map(|workload| workload.name.value.as_str());
        let kept: Vec<_> = wanted().map(|name| is_valid(name).then(|| claim(name))).collect();
        let pairs = kept.into_iter().zip(wanted());
        pairs.map(|(kept, name)| kept.unwrap_or_else(|| claim(name))).collect()
    }

    fn containers(&self) -> impl Iterator<Item = &Container> {
        self.workloads.iter().flat_map(|own| own.containers.iter().chain(&own.init_containers))
    }

    /// Each text that may name a host.
    fn phrases_mut(&mut self) -> impl Iterator<Item = &mut Phrase> {
        let of_workloads = self.workloads.iter_mut().flat_map(|workload| {
            let containers = workload.containers.iter_mut().chain(&mut workload.init_containers);
            containers.flat_map(Container::phrases_mut).chain(&mut workload.labels)
        });
        let files = self.files.iter_mut().map(|file| &mut file.content);
        let entries = self.stores.iter_mut().flat_map(|store| &mut store.entries);
        of_workloads.chain(files).chain(entries)
    }
}
