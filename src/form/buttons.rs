//! The small buttons beside fields.

use stackform_ui::{Glyph, Icon, prelude::*};

use super::Form;

/// A small button with an icon and no text, which a locked design disables.
pub fn icon_button(
    form: Form,
    glyph: Glyph,
    label: impl Fn() -> String + Send + Sync + 'static,
    press: impl Fn() + 'static,
) -> AnyView {
    fn button(form: Form, glyph: Glyph, label: Signal<String>, press: Box<dyn Fn()>) -> AnyView {
        view! {
            <button
                type="button"
                class="button ghost small icon-only"
                aria-label=label
                title=label
                disabled=form.document.locked
                on:click=move |_| press()
            >
                <Icon glyph />
            </button>
        }
    }
    button(form, glyph, Signal::derive(label), Box::new(press))
}

/// A small button with text, which a locked design disables.
pub fn text_button(
    form: Form,
    class: &'static str,
    glyph: Option<Glyph>,
    label: String,
    press: Box<dyn Fn()>,
) -> AnyView {
    view! {
        <button type="button" class=class disabled=form.document.locked on:click=move |_| press()>
            {glyph.map(|glyph| view! { <Icon glyph /> })}
            <span class="truncate">{label}</span>
        </button>
    }
}
