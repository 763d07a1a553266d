use crate::prelude::*;

use super::{Glyph, Icon};

/// A quiet button with an icon. Its label gives way first when room is short. A disabled one can
/// still hold the focus, as Undo does when it has just run out.
#[component]
pub fn Tool(
    glyph: Glyph,
    label: &'static str,
    /// The tooltip, where it says more than the label.
    #[prop(optional)]
    hint: Option<&'static str>,
    #[prop(optional)] icon_only: bool,
    /// Each click of a quick run counts. Otherwise a double click is one press.
    #[prop(optional)]
    repeats: bool,
    #[prop(optional, into)] disabled: Signal<bool>,
    #[prop(into)] on_press: Callback<()>,
) -> AnyView {
    view! {
        <button
            type="button"
            class="button ghost"
            class:icon-only=icon_only
            data-repeats=repeats
            aria-label=label
            title=hint.unwrap_or(label)
            aria-disabled=move || disabled.get().then_some("true")
            on:click=move |_| {
                if !disabled.get_untracked() {
                    on_press.run(());
                }
            }
        >
            <Icon glyph />
            {(!icon_only).then(|| view! { <span class="label">{label}</span> })}
        </button>
    }
}
