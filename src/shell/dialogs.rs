//! The dialogs, whose code is fetched when the first is asked for.

use stackform_ui::{Dialog, prelude::*, task::spawn_local};

use crate::{
    dialogs::OpenDialog,
    lazy::{Draw, UNFETCHED, part},
    state::use_announcer,
    workspace::use_modals,
};

pub fn dialogs() -> AnyView {
    let (modals, announcer) = (use_modals(), use_announcer());
    let fetched = RwSignal::new(None::<Draw>);
    let is_awaited =
        Memo::new(move |_| fetched.read().is_none() && modals.current.read().is_some());
    Effect::new(move || {
        if is_awaited.get() {
            spawn_local(async move {
                match part!(dialogs, Draw, OpenDialog).await {
                    Ok(draw) if fetched.try_get_untracked().is_some_and(|had| had.is_none()) => {
                        fetched.set(Some(draw))
                    }
                    Err(_) if is_awaited.try_get_untracked() == Some(true) => {
                        modals.close();
                        announcer.announce(UNFETCHED.to_owned());
                    }
                    _ => {}
                }
            });
        }
    });
    // Modal at once, so that the real one cannot arrive in the middle of a word and take the keys.
    let stand_in = move || {
        let dialog = view! {
            <Dialog title="Loading…" on_close=move || if is_awaited.get_untracked() { modals.close() }>
                <p class="dialog-body">"This opens as soon as its files have come."</p>
            </Dialog>
        };
        dialog.attr("role", "alertdialog").attr("data-waiting", true)
    };
    (move || is_awaited.get().then(stand_in), move || fetched.get().map(untrack)).into_any()
}
