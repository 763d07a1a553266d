//! Says that a secret has taken a value's place, and how to give the secret its value.

use stackform_ui::{Glyph, Icon, prelude::*};

use crate::{
    state::use_document,
    widgets::CopyButton,
    workspace::{SecretNotice, use_focus, use_secret_notices},
};

/// It stays until it is closed, since the command is to be copied.
pub fn notice() -> AnyView {
    let document = use_document();
    let focus = use_focus();
    let secret_notices = use_secret_notices();
    let shown = Memo::new(move |_| {
        let notice = secret_notices.current.get()?;
        let design = document.design.read();
        notice.moved.keys.iter().all(|key| design.program().named(key).is_some()).then_some(notice)
    });
    let close = move |_| {
        secret_notices.current.set(None);
        focus.on_heading();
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
