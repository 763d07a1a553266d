//! The code pane: the design's YAML, editable, and each export target, read-only.

mod offsets;
mod preview;
mod source;
mod splitter;
mod yaml;

use leptos::prelude::*;
use stackform_core::export::Target;

pub use self::{preview::FailureNotice, source::YamlSource};
use self::{preview::Preview, splitter::Splitter, yaml::YamlPanel};
use crate::{shell::Shell, ui::tab_keys};

#[component]
pub fn CodePane() -> impl IntoView {
    let chosen = expect_context::<Shell>().code_tab;
    let percent = RwSignal::new(35.0);
    let on_yaml = Memo::new(move |_| chosen.get() == Target::Yaml);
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
                {target.label()}
                {target.is_legacy().then(|| view! { <span class="badge">"legacy"</span> })}
            </button>
        }
    };
    view! {
        <Splitter percent />
        <div class="code-pane" id="code-pane" style=("--code-width", move || format!("{}%", percent.get()))>
            <div class="tabs" role="tablist" aria-label="Code" on:keydown=tab_keys>
                {Target::ALL.into_iter().map(tab).collect_view()}
            </div>
            <div
                class="code-panel"
                id="code-panel"
                role="tabpanel"
                aria-labelledby=move || format!("code-tab-{}", chosen.get().id())
            >
                <YamlPanel shown=on_yaml />
                <Show when=move || !on_yaml.get()>
                    <Preview />
                </Show>
            </div>
        </div>
    }
}
