use stackform_ui::{Glyph, Icon, prelude::*, task::spawn_local};

use crate::{host, state::use_host};

/// Says on itself how the copy went, since a toast would be hidden behind a dialog.
#[component]
pub fn CopyButton(
    #[prop(into)] label: Signal<String>,
    /// `None` disables the button.
    #[prop(into)]
    text: Signal<Option<String>>,
    #[prop(default = "button")] class: &'static str,
    #[prop(optional, into)] on_copied: Option<Callback<()>>,
) -> AnyView {
    let host = use_host();
    let copied = RwSignal::new(None::<bool>);
    let copy = move |_| {
        let (Some(text), host) = (text.get_untracked(), host.get_value()) else { return };
        spawn_local(async move {
            let done = host.copy(&text).await.is_ok();
            copied.set(Some(done));
            if let (true, Some(on_copied)) = (done, on_copied) {
                on_copied.run(());
            }
            host::pause(2500).await;
            copied.set(None);
        });
    };
    view! {
        <button type="button" class=class disabled=move || text.read().is_none() on:click=copy>
            {move || {
                let glyph = if copied.get() == Some(true) { Glyph::Check } else { Glyph::Copy };
                view! { <Icon glyph /> }
            }}
            {move || {
                if copied.get() == Some(false) { "The browser refused to copy".to_owned() } else { label.get() }
            }}
        </button>
        <span class="visually-hidden" role="status">
            {move || copied.get().map(|done| if done { "Copied" } else { "Not copied" })}
        </span>
    }
}
