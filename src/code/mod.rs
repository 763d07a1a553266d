//! The code pane: the design's YAML, editable, and each export target, read-only.

mod offsets;
mod preview;
mod source;
mod splitter;
mod yaml;

use leptos::{html, prelude::*};
use stackform_core::export::Target;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use self::{preview::Preview, splitter::Splitter, yaml::YamlPanel};
use crate::{
    lazy::{Draw, drawn, part},
    ui::tab_keys,
    widgets::legacy_mark,
    workspace::use_layout,
};

/// The editor is fetched once the form has been painted.
const AFTER_FIRST_PAINT_MS: i32 = 30;

#[component]
pub fn CodePane() -> impl IntoView {
    let chosen = use_layout().code_tab;
    let percent = RwSignal::new(35.0);
    let on_yaml = Memo::new(move |_| chosen.get() == Target::Yaml);
    let tabs = NodeRef::<html::Div>::new();
    // The tabs rarely all fit, so the list beside them has every one, and they scroll to follow.
    Effect::new(move |_| {
        let tab = format!("#code-tab-{}", chosen.get().id());
        let tabs = tabs.get()?;
        let tab = tabs.query_selector(&tab).ok()??.unchecked_into::<HtmlElement>();
        tabs.set_scroll_left(tab.offset_left() + tab.offset_width() + 48 - tabs.client_width());
        Some(())
    });
    let option = move |target: Target| {
        view! {
            <option value=target.id() prop:selected=move || chosen.get() == target>
                {format!("{}{}", target.label(), if target.is_legacy() { " (legacy)" } else { "" })}
            </option>
        }
    };
    let tab = move |target: Target| {
        view! {
            <button
                type="button"
                class="tab"
                role="tab"
                id=format!("code-tab-{}", target.id())
                aria-controls="code-panel"
                aria-selected=move || (chosen.get() == target).to_string()
                tabindex=move || if chosen.get() == target { "0" } else { "-1" }
                on:click=move |_| chosen.set(target)
            >
                {short_label(target)}
                {legacy_mark(target)}
            </button>
        }
    };
    view! {
        <Splitter percent />
        <div class="code-pane" id="code-pane" style=("--code-width", move || format!("{}%", percent.get()))>
            <div class="code-formats">
                <div class="tabs" role="tablist" aria-label="Code" node_ref=tabs on:keydown=tab_keys>
                    {Target::ALL.into_iter().map(tab).collect_view()}
                </div>
                <select
                    class="input"
                    aria-label="All formats"
                    title="All formats"
                    on:change=move |event| _ = event_target_value(&event).parse().map(|target| chosen.set(target))
                >
                    {Target::ALL.into_iter().map(option).collect_view()}
                </select>
            </div>
            <div
                class="code-panel"
                id="code-panel"
                role="tabpanel"
                aria-labelledby=move || format!("code-tab-{}", chosen.get().id())
            >
                <YamlPanel shown=on_yaml />
                <Show when=move || !on_yaml.get()>
                    {drawn(|| part!(preview, Draw, || Preview().into_any()))}
                </Show>
            </div>
        </div>
    }
}

/// On a tab, "Pulumi" goes without saying.
fn short_label(target: Target) -> &'static str {
    target.label().trim_start_matches("Pulumi ")
}
