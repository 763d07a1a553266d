use stackform_ui::{Glyph, Icon, Tool, prelude::*};

use super::search::Search;
use crate::{
    state::{use_document, use_editing},
    workspace::{Modal, use_commands, use_layout, use_modals, use_receiving},
};

#[component]
pub fn Toolbar() -> AnyView {
    let layout = use_layout();
    view! {
        <div class="toolbar">
            <div class="brand">
                <Icon glyph=Glyph::Stack />
                <span>"Stackform"</span>
            </div>
            <Show when=move || layout.started.get() fallback=|| view! { <span class="spacer"></span><slot name="tools"></slot> }>
                <Tools />
            </Show>
        </div>
    }
}

#[component]
fn Tools() -> AnyView {
    let document = use_document();
    let editing = use_editing();
    let layout = use_layout();
    let modals = use_modals();
    let commands = use_commands();
    let receiving = use_receiving();
    let name = Memo::new(move |_| document.project_name());
    view! {
        <div class="identity">
            <strong class="truncate">{name}</strong>
            {super::stacks::switcher()}
            <span class="badge" hidden=move || !document.readonly.get() && !document.is_recording.get()>"Read-only"</span>
            {super::policy::badge()}
            <slot name="status"></slot>
        </div>
        <Tool glyph=Glyph::File label="New" disabled=document.readonly on_press=move || modals.open(Modal::New) />
        <Tool glyph=Glyph::Folder label="Open" hint="Open a file (Ctrl+O)" disabled=document.readonly on_press=move || receiving.pick_file() />
        <Tool glyph=Glyph::Download label="Save" hint="Review and save (Ctrl+S)" disabled=document.is_recording on_press=move || modals.open(Modal::Save) />
        <slot name="tools"></slot>
        <span class="divider"></span>
        <Tool
            glyph=Glyph::Undo
            label="Undo"
            hint="Undo (Ctrl+Z)"
            icon_only=true
            repeats=true
            disabled=Memo::new(move |_| !editing.can_undo())
            on_press=move || commands.undo()
        />
        <Tool
            glyph=Glyph::Redo
            label="Redo"
            hint="Redo (Ctrl+Shift+Z)"
            icon_only=true
            repeats=true
            disabled=Memo::new(move |_| !editing.can_redo())
            on_press=move || commands.redo()
        />
        <Search />
        <button
            type="button"
            class="button ghost icon-only code-toggle"
            aria-label="Code pane"
            title="Show or hide the code"
            aria-pressed=move || layout.code_open().get().to_string()
            on:click=move |_| layout.code_open().update(|open| *open = !*open)
        >
            <Icon glyph=Glyph::Panel />
        </button>
        <button type="button" class="button primary" disabled=document.is_recording on:click=move |_| modals.open(Modal::Export)>
            "Export"
        </button>
    }
}
