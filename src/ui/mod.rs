//! Small widgets that know nothing of designs.

mod dialog;
mod focus;
mod icon;
mod listbox;
mod tool;

pub use dialog::Dialog;
pub use focus::{focus_first, tab_keys};
pub use icon::{Glyph, Icon};
pub use listbox::Listbox;
pub use tool::Tool;

/// "1 error", "2 errors".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
