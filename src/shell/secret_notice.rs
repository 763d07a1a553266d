//! Says that a secret has taken a value's place, and how to give the secret its value.

use leptos::prelude::*;
use stackform_core::form::{self, SecretMove};
use stackform_yaml::Edit;

use super::{CopyButton, Shell, subjects::TRAIL_SEPARATOR};
use crate::ui::{Glyph, Icon};

#[derive(Clone, PartialEq)]
pub struct SecretNotice {
    moved: SecretMove,
    message: String,
}

impl Shell {
    /// Makes a fix's or a pick's edits. `is_secret` says that they lead to a secret that exists.
    pub fn edit_with_secrets(self, edits: &[Edit], is_secret: bool) -> Result<(), String> {
        let before = self.designer.design.get_untracked();
        self.designer.edit(edits)?;
        let moved = SecretMove::between(&before, &self.designer.design.read_untracked(), edits);
        let gone = moved.emptied.as_ref().map(|path| {
            let trail = form::trail(&before, path);
            let place = trail.rchunks(2).next().unwrap_or_default().join(TRAIL_SEPARATOR);
            format!("The value of {place} is no longer in the design. Undo brings it back.")
        });
        if !moved.keys.is_empty() {
            let start = gone.unwrap_or("The new secret has no value yet.".to_owned());
            let message = format!("{start} Before you deploy, set it in each stack:");
            self.secret_notice.set(Some(SecretNotice { moved, message }));
        } else if let Some(gone) = gone.filter(|_| is_secret) {
            self.designer.announce(gone);
        }
        Ok(())
    }
}

/// It stays until it is closed, since the command is to be copied.
pub fn notice(shell: Shell) -> impl IntoView {
    let shown = Memo::new(move |_| {
        let notice = shell.secret_notice.get()?;
        let design = shell.designer.design.read();
        notice.moved.keys.iter().all(|key| design.program().named(key).is_some()).then_some(notice)
    });
    let close = move |_| {
        shell.secret_notice.set(None);
        shell.focus_heading();
    };
    let draw = move |SecretNotice { moved, message }| {
        let commands = moved.commands.join("\n");
        view! {
            <div class="notice" data-tone="info">
                <Icon glyph=Glyph::Lock />
                <div>
                    <p>{message}</p>
                    <div class="command">
                        <code>{commands.clone()}</code>
                        <CopyButton label="Copy" text=Signal::stored(Some(commands)) class="button ghost small" />
                    </div>
                </div>
                <button type="button" class="button ghost small icon-only" aria-label="Close this notice" on:click=close>
                    <Icon glyph=Glyph::Close />
                </button>
            </div>
        }
    };
    view! { <div class="secret-notice" aria-live="polite">{move || shown.get().map(draw)}</div> }
}
