//! Notices when an edit puts a secret in a value's place.

use stackform_core::{
    Design,
    form::{self, SecretMove},
};
use stackform_ui::prelude::*;
use stackform_yaml::Edit;

use super::subjects::TRAIL_SEPARATOR;
use crate::state::{Announcer, Editing};

#[derive(Clone, PartialEq)]
pub struct SecretNotice {
    pub moved: SecretMove,
    pub message: String,
}

#[derive(Clone, Copy)]
pub struct SecretNotices {
    pub current: RwSignal<Option<SecretNotice>>,
    pub(super) design: Signal<Design>,
    pub(super) announcer: Announcer,
}

impl SecretNotices {
    /// Makes a fix's or a pick's edits. `is_secret` says that they lead to a secret that exists.
    pub fn edit(self, editing: Editing, edits: &[Edit], is_secret: bool) -> Result<(), String> {
        let before = self.design.get_untracked();
        editing.edit(edits)?;
        let moved = SecretMove::between(&before, &self.design.read_untracked(), edits);
        let gone = moved.emptied.as_ref().map(|path| {
            let trail = form::trail(&before, path);
            let place = trail.rchunks(2).next().unwrap_or_default().join(TRAIL_SEPARATOR);
            format!("The value of {place} is no longer in the design. Undo brings it back.")
        });
        if !moved.keys.is_empty() {
            let start = gone.unwrap_or("The new secret has no value yet.".to_owned());
            let message = format!("{start} Before you deploy, set it in each stack:");
            self.current.set(Some(SecretNotice { moved, message }));
        } else if let Some(gone) = gone.filter(|_| is_secret) {
            self.announcer.announce(gone);
        }
        Ok(())
    }
}
