//! Small widgets that know nothing of designs.

mod dialog;
mod events;
mod focus;
mod icon;
mod listbox;
mod radios;
mod tool;

pub use dialog::Dialog;
pub use events::happened_in;
pub use focus::{focus_first, tab_keys};
pub use icon::{Glyph, Icon};
pub use listbox::Listbox;
pub use radios::RadioScope;
pub use tool::Tool;
