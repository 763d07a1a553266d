//! The code pane: the design's YAML, editable, and each export target, read-only.

mod offsets;
mod preview;
mod source;
mod splitter;
mod yaml;

use stackform_core::export::Target;
use stackform_ui::prelude::*;

use self::{preview::Preview, splitter::Splitter, yaml::YamlPanel};
use crate::{
    lazy::{Draw, drawn, part, waiting},
    state::use_checks,
    workspace::use_layout,
};

#[component]
pub fn CodePane() -> AnyView {
    let chosen = use_layout().language;
    let percent = RwSignal::new(35.0);
    let on_yaml = Memo::new(move |_| chosen.get() == Target::Yaml);
    // The rules come first, and have the connection to themselves.
    let checks = use_checks();
    let has_had_verdict = Memo::new(move |had| had == Some(&true) || !checks.is_pending());
    let option = move |target: Target| {
        view! {
            <option value=target.id() prop:selected=move || chosen.get() == target>
                {format!("{}{}", target.label(), if target.is_legacy() { " (legacy)" } else { "" })}
            </option>
        }
    };
    view! {
        <Splitter percent />
        <div class="code-pane" id="code-pane" style=("--code-width", move || format!("{}%", percent.get()))>
            <div class="code-formats">
                <select
                    class="input"
                    aria-label="Language"
                    on:change=move |event| _ = event_target_value(&event).parse().map(|target| chosen.set(target))
                >
                    {Target::ALL.into_iter().map(option).collect_view()}
                </select>
                <span class="muted" hidden=on_yaml>"Read-only"</span>
            </div>
            <div class="code-panel">
                <Show when=move || has_had_verdict.get() fallback=waiting>
                    {drawn(|| part!(editor, Draw, YamlPanel))}
                </Show>
                <Show when=move || !on_yaml.get()>
                    {drawn(|| part!(preview, Draw, || Preview().into_any()))}
                </Show>
            </div>
        </div>
    }
}
