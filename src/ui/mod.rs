//! Small widgets that know nothing of designs.

mod icon;

pub use icon::{Glyph, Icon};
