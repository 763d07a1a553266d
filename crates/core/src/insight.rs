//! What a design will do once it is deployed. Each view is given [`VIEWS`].

pub use stackform_insight::*;

pub use crate::platforms::VIEWS;
