//! The offer to load a schema, on the page of a type that none describes.

use stackform_ui::{Glyph, Icon, prelude::*};

use crate::{
    state::{CheckState, use_checks, use_document, use_selection},
    workspace::{Modal, uncovered_package, use_modals},
};

pub fn notice() -> AnyView {
    let modals = use_modals();
    let document = use_document();
    let checks = use_checks();
    let selection = use_selection();
    let package = Memo::new(move |_| {
        let can_load = *checks.state.read() == CheckState::Checked && !document.readonly.get();
        uncovered_package(&document.design.read(), &selection.subject.read()).filter(|_| can_load)
    });
    let draw = move || {
        package.get().map(|package| {
            view! {
                <div class="notice" data-tone="info">
                    <Icon glyph=Glyph::Info />
                    <p>{format!("Load the {package} provider's schema to give this type a form, checks and exports.")}</p>
                    <button type="button" class="button small" on:click=move |_| modals.open(Modal::schemas())>
                        "Load its schema"
                    </button>
                </div>
            }
        })
    };
    draw.into_any()
}
