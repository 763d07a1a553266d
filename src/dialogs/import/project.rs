//! Which of a folder's Compose files are imported: the project, and the variants to merge over it.

use stackform_ui::{Glyph, Icon, prelude::*};

use super::Import;

pub(super) fn view(import: Import) -> AnyView {
    let bases = Memo::new(move |_| import.summary.read().bases.clone());
    let variants = Memo::new(move |_| import.summary.read().variants.clone());
    let base = Memo::new(move |_| import.summary.read().base.clone());
    let option = move |name: String| {
        let own = Some(name.clone());
        view! { <option value=name.clone() prop:selected=move || base.get() == own>{name.clone()}</option> }
    };
    let choose = move |event| {
        let mut choices = import.file_choices.write();
        choices.base = Some(event_target_value(&event));
        choices.merged.clear();
    };
    let merge_button = move |name: String| {
        let label = format!("Merge {}", name.split_once('/').map_or(&*name, |(_, inside)| inside));
        let merge = move |_| import.file_choices.write().merged.push(name.clone());
        view! {
            <button type="button" class="button small" on:click=merge>
                <Icon glyph=Glyph::Plus />
                <span class="truncate">{label}</span>
            </button>
        }
    };
    view! {
        <label class="import-project" hidden=move || { bases.read().len() < 2 }>
            <span>"Compose project"</span>
            <select class="input" on:change=choose>
                <option value="" disabled hidden prop:selected=move || base.read().is_none()>"Choose…"</option>
                {move || bases.get().into_iter().map(option).collect_view()}
            </select>
        </label>
        <div class="import-project" hidden=move || variants.read().is_empty()>
            <span class="muted">"Left out:"</span>
            <For each=move || variants.get() key=Clone::clone children=merge_button />
        </div>
    }
}
