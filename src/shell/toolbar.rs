use leptos::prelude::*;

use super::{Shell, search::Search};
use crate::{
    dialogs::Modal,
    ui::{Glyph, Icon, Tool},
};

#[component]
pub fn Toolbar() -> impl IntoView {
    let shell = expect_context::<Shell>();
    view! {
        <div class="toolbar">
            <div class="brand">
                <Icon glyph=Glyph::Stack />
                <span>"Stackform"</span>
            </div>
            <Show when=move || shell.started.get() fallback=|| view! { <span class="spacer"></span><slot name="tools"></slot> }>
                <Commands />
            </Show>
        </div>
    }
}

#[component]
fn Commands() -> impl IntoView {
    let shell = expect_context::<Shell>();
    let designer = shell.designer;
    let name = Memo::new(move |_| shell.project_name());
    view! {
        <div class="identity">
            <strong class="truncate">{name}</strong>
            <span class="badge" hidden=move || !designer.readonly.get()>"Read-only"</span>
            {super::policy::badge(designer)}
            <slot name="status"></slot>
        </div>
        <Tool glyph=Glyph::File label="New" disabled=designer.readonly on_press=move || shell.open_modal(Modal::New) />
        <Tool glyph=Glyph::Folder label="Open" hint="Open a file (Ctrl+O)" disabled=designer.readonly on_press=move || shell.pick_file() />
        <Tool glyph=Glyph::Download label="Save" hint="Review and save (Ctrl+S)" on_press=move || shell.open_modal(Modal::Save) />
        <slot name="tools"></slot>
        <span class="divider"></span>
        <Tool
            glyph=Glyph::Undo
            label="Undo"
            hint="Undo (Ctrl+Z)"
            icon_only=true
            repeats=true
            disabled=Memo::new(move |_| !designer.can_undo())
            on_press=move || shell.undo()
        />
        <Tool
            glyph=Glyph::Redo
            label="Redo"
            hint="Redo (Ctrl+Shift+Z)"
            icon_only=true
            repeats=true
            disabled=Memo::new(move |_| !designer.can_redo())
            on_press=move || shell.redo()
        />
        <Search />
        <button
            type="button"
            class="button ghost icon-only code-toggle"
            aria-label="Code pane"
            title="Show or hide the code"
            aria-pressed=move || shell.code_open.get().to_string()
            on:click=move |_| shell.code_open.update(|open| *open = !*open)
        >
            <Icon glyph=Glyph::Panel />
        </button>
        <button type="button" class="button primary" on:click=move |_| shell.open_modal(Modal::Export)>
            "Export"
        </button>
    }
}
