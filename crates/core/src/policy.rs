//! Putting a policy together from its files, for whoever can read those and knows the date.

pub use stackform_model::policy::Fault;
pub use stackform_policy::{Day, Parent, Resolver, dated};
