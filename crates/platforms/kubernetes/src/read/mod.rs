//! Typed readers of Kubernetes objects, shared by rules, views and imports so that they agree.
//!
//! A reader is a cursor with a type. It copies nothing out of the document, and what it hands back
//! still has its path. It derefs to that cursor, for the fields that have no method here.

/// Lets a reader be used as the cursor that it holds.
macro_rules! derefs_to {
    ($reader:ident.$cursor:tt) => {
        impl<C> std::ops::Deref for $reader<C> {
            type Target = C;

            fn deref(&self) -> &C {
                &self.$cursor
            }
        }
    };
}

mod cursor;
pub mod kinds;
mod network_policy;
mod pod;
mod probe;
mod selector;
mod service;
mod workload;

pub use self::{
    cursor::Cursor,
    kinds::{Controller, WorkloadKind},
    network_policy::{
        Direction, IpBlock, NetworkPolicy, Peer, PeerKind, PolicyPort, PolicyRule, PortSpan,
    },
    pod::{Container, Pod, Port},
    probe::{Handler, Probe, ProbeKind, Timing},
    selector::{Clause, NAMESPACE_NAME, Selector, add_labels, labels},
    service::{Service, ServicePort},
    workload::Workload,
};
