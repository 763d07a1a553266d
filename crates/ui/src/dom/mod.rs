//! What `view!` expands to.

mod children;
mod flow;
mod node_ref;
mod tag;
mod values;

pub use self::{
    children::{CollectView, IntoAny, fragment},
    flow::{For, Show},
    node_ref::NodeRef,
    tag::{Tag, WithAttribute},
};
