//! What the host has set on the element, apart from the text and the policy.

use stackform_ui::prelude::*;

#[derive(Clone, Copy, Default)]
pub struct Settings {
    /// The host's starters as JSON, if it has any.
    pub starters: RwSignal<Option<String>>,
    /// Whether the host has suggestions for any field.
    pub suggests: RwSignal<bool>,
    /// Whether the host has set `stacks`, and so keeps those that the user adds.
    pub takes_stacks: RwSignal<bool>,
    /// What the host got wrong, where that leaves the design judged by other rules than it meant.
    pub fault: RwSignal<Option<String>>,
}
