use crate::{html, prelude::*};

use super::{Glyph, Icon, focus_first};

/// A modal dialog, open for as long as it is drawn. The focus starts on `[data-autofocus]`, and
/// returns to where it was. Children are usually a `.dialog-body` and a `.dialog-actions`.
#[component]
pub fn Dialog(
    #[prop(into)] title: String,
    #[prop(into)] on_close: Callback<()>,
    #[prop(optional)] wide: bool,
    children: Children,
) -> AnyView {
    let dialog = NodeRef::<html::Dialog>::new();
    let opened = LocalValue::new_local(None::<web_sys::HtmlDialogElement>);
    Effect::new(move || {
        let Some(dialog) = dialog.get() else { return };
        _ = dialog.show_modal();
        focus_first(&dialog, "[data-autofocus]");
        opened.set_value(Some(dialog));
    });
    // The browser gives the focus back on closing, but not on removal.
    on_cleanup(move || {
        if let Some(Some(dialog)) = opened.try_get_value() {
            dialog.close();
        }
    });
    let label = title.clone();
    view! {
        <dialog
            class="dialog"
            class:wide=wide
            aria-label=label
            node_ref=dialog
            on:close=move |event| {
                // The element may have been reused, and opened again, for the next dialog.
                if !event_target::<web_sys::HtmlDialogElement>(&event).open() {
                    on_close.run(());
                }
            }
        >
            <div class="dialog-title">
                <h2 class="truncate">{title}</h2>
                <button
                    type="button"
                    class="button ghost icon-only"
                    aria-label="Close"
                    on:click=move |_| on_close.run(())
                >
                    <Icon glyph=Glyph::Close />
                </button>
            </div>
            {children()}
        </dialog>
    }
}
