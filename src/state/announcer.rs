//! The toast, which screen readers also read out.

use stackform_ui::prelude::*;

#[derive(Clone, Copy, Default)]
pub struct Announcer {
    /// Set again for every announcement, even one that repeats the last.
    pub message: RwSignal<String>,
}

impl Announcer {
    /// Does nothing once the element has been removed.
    pub fn announce(self, message: String) {
        self.message.set(message);
    }
}
