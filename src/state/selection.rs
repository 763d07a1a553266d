//! Where in the design the user is.

use stackform_ui::prelude::*;
use stackform_yaml::Path;

/// A request that the form show a field. The form sets it back to `None` when it has.
#[derive(Clone, Debug, PartialEq)]
pub struct Reveal {
    pub path: Path,
    pub take_focus: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Selection {
    /// The page shown: the root, `config`, `variables`, `outputs`, a resource or a lookup.
    pub subject: RwSignal<Path>,
    /// The field that has the focus in the form.
    pub focused: RwSignal<Option<Path>>,
    pub reveal: RwSignal<Option<Reveal>>,
}

impl Selection {
    pub(super) fn reset(self) {
        self.focused.set(None);
        self.reveal.set(None);
        self.subject.set(Path::root());
    }
}
