//! The form model: which controls to draw, with what in them, and what using one does. The app
//! only draws it.

mod adoption;
pub mod assist;
mod collections;
mod cron;
mod difference;
mod entries;
mod fields;
mod groups;
mod input;
mod linking;
mod model;
mod page;
pub mod paste;
mod picker;
mod reuse;
mod search;
mod secret_move;
pub mod sheet;
mod side_effects;
mod single;
pub mod stacks;
mod unfinished;
mod unions;
mod view;
mod yaml_box;

pub use collections::rekey;
pub use cron::PRESETS as CRON_PRESETS;
pub use difference::changed_place;
pub use entries::add_entry;
pub use input::{Typed, admits, split_quantity, typed, unit_meant};
pub use linking::{Caret, references_at};
pub use model::*;
pub use page::{next_page, page, subject_of};
pub use picker::{Pick, literal, offers, references};
pub use search::{Hit, search, search_from, trail};
pub use secret_move::SecretMove;
pub use side_effects::side_effects;
pub use single::{empty_input, field_node};
pub use unfinished::{BoxId, UNFINISHED, Unfinished, name_row, settle_names};
pub use view::View;
pub use yaml_box::with_yaml;

use stackform_model::{Catalog, Guide, Guides};

/// Whether there is a guide of the name that an overlay gives.
pub fn has_guide(catalog: &Catalog, name: &str) -> bool {
    guide(catalog, name).is_some()
}

fn guide(catalog: &Catalog, name: &str) -> Option<&'static Guide> {
    let guides = catalog.tables::<Guides>().flat_map(|table| table.guides);
    guides.chain([&adoption::GUIDE, &unions::GUIDE]).find(|guide| guide.name == name)
}
