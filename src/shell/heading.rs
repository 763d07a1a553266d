use stackform_ui::{Glyph, Tool, prelude::*};

use crate::{
    state::{use_document, use_selection},
    workspace::{Modal, Subject, use_commands, use_layout, use_modals},
};

/// The open subject's name and type, and what can be done to it as a whole.
#[component]
pub fn Heading() -> AnyView {
    let document = use_document();
    let selection = use_selection();
    let layout = use_layout();
    let modals = use_modals();
    let commands = use_commands();
    let subject = Memo::new(move |_| match layout.view.get() {
        Some(view) => Subject::of_view(view),
        None => Subject::at(document.design.read().program(), &selection.subject.read()),
    });
    let path = move || selection.subject.get_untracked();
    let token = move || {
        subject.with(|subject| subject.token.clone().filter(|token| *token != subject.caption))
    };
    view! {
        <div class="heading">
            <div>
                <h2 class="truncate" tabindex="-1">{move || subject.read().name.clone()}</h2>
                <p class="muted truncate">{move || subject.read().caption.clone()} <code>{token}</code></p>
            </div>
            <Show when=move || subject.read().token.is_some() && !document.readonly.get()>
                <Tool glyph=Glyph::Pencil label="Rename" disabled=document.locked on_press=move || modals.open(Modal::Rename(path())) />
                <Tool glyph=Glyph::Copy label="Duplicate" disabled=document.locked on_press=move || commands.duplicate(&path()) />
                <Tool glyph=Glyph::Trash label="Delete" disabled=document.locked on_press=move || commands.ask_to_delete(&path()) />
            </Show>
        </div>
    }
}
