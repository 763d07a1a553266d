//! A cluster's addresses: where they lie, which of them meet, and whether there are enough.

mod layout;
mod overlaps;
pub mod runs;
mod supply;

use stackform_model::{Design, known::Truth, program::Scope};
use stackform_yaml::Path;

use self::runs::Run;
use super::{
    clusters,
    figure::Figure,
    finding::{Finding, Reasons, Status},
    lanes::Lanes,
};
use crate::Platforms;

#[derive(Clone, Debug, PartialEq)]
pub struct AddressPlan {
    pub name: String,
    pub path: Path,
    pub picture: Lanes,
    /// The picture's lanes, in words.
    pub entries: Vec<LaneSummary>,
    /// Addresses that meet or stray. If none does, one finding says so.
    pub overlaps: Vec<Finding>,
    pub supply: Vec<Finding>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LaneSummary {
    pub title: String,
    pub path: Path,
    pub addresses: String,
    pub count: u64,
}

/// What a provider reads from a cluster.
pub struct Inventory {
    pub holders: Vec<Holder>,
    /// The fields that hold no IPv4 address that can be read.
    pub unread: Reasons,
    /// Set where nodes get their addresses by DHCP.
    pub dhcp: Option<Reasons>,
    /// Whether the control plane's nodes are this cluster's own, and why.
    pub own_control_plane: (Option<bool>, Reasons),
    /// The nodes that an upgrade builds before it takes old ones away.
    pub upgrade_spare: i64,
}

/// Addresses that serve one purpose.
pub struct Holder {
    pub title: String,
    pub purpose: Purpose,
    pub path: Path,
    /// Each with the field that holds it.
    pub pieces: Vec<(Run, Path)>,
    /// False if some of its addresses could not be read.
    pub is_whole: bool,
    /// The subnet that they must lie in.
    pub subnet: Option<Run>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Pods,
    Services,
    Subnet,
    Gateway,
    ControlPlane,
    Nodes,
    ControlPlaneVip,
    IngressVip,
    Pool { is_automatic: bool, avoids_ends: bool },
    Server,
}

/// A Kubernetes Service, as far as it takes addresses.
pub struct Service {
    pub name: String,
    pub path: Path,
    pub has_cluster_address: bool,
    /// It takes an address of a load balancer.
    pub is_balanced: Truth,
    /// It names its address or its pool.
    pub is_particular: bool,
}

/// One for each cluster of the design that lists its addresses.
pub fn plans(design: &Design, platforms: Platforms) -> Vec<AddressPlan> {
    let program = design.program();
    let clusters = clusters::all(program, platforms);
    let mut services = Vec::new();
    for object in program.declarations().iter().filter(|one| !one.is_read()) {
        let scope = Scope::new(program);
        let service = platforms.iter().find_map(|views| (views.service)(&scope.inputs(object)));
        services.extend(service.map(|one| (clusters::cluster_of(object, program, &clusters), one)));
    }
    let plan = |(position, cluster): (usize, &clusters::Cluster)| {
        let (scope, owner) = (Scope::new(program), program.owner(&cluster.path));
        let inventory =
            platforms.iter().find_map(|views| (views.addresses)(&scope.inputs(owner)))?;
        let is_here = |home: &Option<(usize, bool)>| home.is_some_and(|(home, _)| home == position);
        let own: Vec<_> =
            services.iter().filter(|(home, _)| is_here(home)).map(|(_, one)| one).collect();
        let clashes = overlaps::find(&inventory.holders);
        let mut found = overlaps::in_words(&inventory.holders, &clashes);
        found.extend(all_clear(&inventory, found.is_empty()));
        Some(AddressPlan {
            name: cluster.name.clone(),
            path: cluster.path.clone(),
            picture: layout::picture(&inventory.holders, &clashes),
            entries: inventory.holders.iter().map(Holder::entry).collect(),
            overlaps: found,
            supply: supply::findings(&inventory, &clashes, cluster, &own),
        })
    };
    clusters.iter().enumerate().filter_map(plan).collect()
}

fn all_clear(inventory: &Inventory, is_clear: bool) -> Option<Finding> {
    let (status, title, text) = match (inventory.unread.0.is_empty(), is_clear) {
        (true, false) => return None,
        (true, true) => (Status::Good, "No overlaps", "No address has two uses that conflict."),
        (false, _) => {
            (Status::Unknown, "Not drawn", "Unknown whether these meet any other address.")
        }
    };
    Some(Finding::new(status, title, text.into(), inventory.unread.clone()))
}

impl Holder {
    fn runs(&self) -> Vec<Run> {
        runs::merged(self.pieces.iter().map(|(run, _)| *run))
    }

    fn figure(&self, count: u64) -> Figure {
        Figure { value: count as f64, is_exact: self.is_whole }
    }

    fn entry(&self) -> LaneSummary {
        let own = self.runs();
        let addresses = match (own.is_empty(), self.is_whole) {
            (true, true) => "none".to_owned(),
            (true, false) => "unknown".to_owned(),
            (false, true) => runs::in_words(&own),
            (false, false) => format!("{}, and some unknown", runs::in_words(&own)),
        };
        LaneSummary {
            title: self.title.clone(),
            path: self.path.clone(),
            addresses,
            count: runs::size(&own),
        }
    }
}
