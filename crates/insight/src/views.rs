//! What a platform gives the views: its resources, read into each view's own model.

use stackform_model::{
    Platform,
    program::{Field, Program},
};

use crate::{
    addresses::{Inventory, Service},
    capacity::Workloads,
    clusters::Cluster,
    overview::{Named, Parent},
    probes::Container,
    reach::{Network, model::Resources},
};

/// The table of every platform. Each view reads them in this order.
pub type Platforms = &'static [&'static Views];

/// A function that takes a `Field` is given each resource's inputs, and passes over other
/// platforms' resources.
#[derive(Debug)]
pub struct Views {
    pub platform: &'static Platform,
    /// The overview's box that a resource is drawn in.
    pub parent: fn(&Field) -> Option<Parent>,
    /// What a resource uses by a name or a selector.
    pub named: for<'a> fn(&Field<'a>) -> Vec<Named<'a>>,
    /// Adds the nodes of the first design. The list also has a design that it is compared with.
    pub reach: for<'a> fn(&'a Resources<'a>, &[&'a Resources<'a>], &mut Network),
    /// For a cluster: whether network policies certainly have no effect on it.
    pub ignores_network_policies: fn(&Field) -> Option<bool>,
    pub probes: fn(&Field) -> Vec<Container>,
    pub clusters: fn(&Program) -> Vec<Cluster>,
    /// Is given the clusters of all platforms.
    pub workloads: fn(&Program, &[Cluster]) -> Workloads,
    /// For a cluster that lists its addresses.
    pub addresses: fn(&Field) -> Option<Inventory>,
    pub service: fn(&Field) -> Option<Service>,
}

impl Views {
    /// The start of a platform's table.
    pub const fn none(platform: &'static Platform) -> Self {
        Self {
            platform,
            parent: |_| None,
            named: |_| Vec::new(),
            reach: |_, _, _| {},
            ignores_network_policies: |_| None,
            probes: |_| Vec::new(),
            clusters: |_| Vec::new(),
            workloads: |_, _| Workloads::default(),
            addresses: |_| None,
            service: |_| None,
        }
    }
}
