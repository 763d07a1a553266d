//! Pictures of what the design will do. One takes the form's place, and follows every edit.

mod addresses;
mod capacity;
mod changes;
mod config;
mod dials;
mod findings;
mod lanes;
mod overview;
mod parts;
mod probes;
mod reach;

use stackform_ui::prelude::*;

use crate::{
    lazy::{Draw, drawn, part},
    workspace::View,
};

pub fn draw(view: View) -> AnyView {
    match view {
        View::Overview => drawn(|| part!(overview, Draw, overview::view)),
        View::Reach => drawn(|| part!(reach, Draw, reach::view)),
        View::Probes => drawn(|| part!(probes, Draw, probes::view)),
        View::Capacity => drawn(|| part!(capacity, Draw, capacity::view)),
        View::Addresses => drawn(|| part!(addresses, Draw, addresses::view)),
        View::Changes => drawn(|| part!(changes, Draw, changes::view)),
    }
}

/// Config by stack, above the form that declares it.
pub fn config_table() -> AnyView {
    drawn(|| part!(config, Draw, config::view))
}

/// What a deployment would destroy or open up, for the dialog that saves.
pub fn losses() -> AnyView {
    drawn(|| part!(losses, Draw, changes::losses))
}
