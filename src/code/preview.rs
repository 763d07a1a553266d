//! The design in another language.

use send_wrapper::SendWrapper;
use stackform_ui::{html, prelude::*, task::spawn_local};
use stackform_yaml::Segment;
use wasm_bindgen::JsCast;

use crate::{
    host::CodeViewer,
    state::{CheckState, use_checks, use_host, use_selection},
    widgets::{CopyButton, FailureNotice},
    workspace::{
        generating::{self, ExportRequest},
        use_layout,
    },
};

#[component]
pub fn Preview() -> AnyView {
    let checks = use_checks();
    let selection = use_selection();
    let layout = use_layout();
    let resource = Memo::new(move |_| match selection.subject.read().segments() {
        [Segment::Key(section), Segment::Key(key)] if **section == *"resources" => {
            Some(key.to_string())
        }
        _ => None,
    });
    let (only_resource, retry) = (RwSignal::new(false), Trigger::new());
    let result = generating::follow(move || {
        retry.track();
        let resource = if only_resource.get() { resource.get() } else { None };
        ExportRequest { target: layout.language.get(), resource, is_whole: false }
    });
    let main = Memo::new(move |_| result.get()?.ok()?.files.into_iter().next());
    let state = move || match (result.get(), *checks.state.read() == CheckState::Checked) {
        (Some(Err(failure)), _) => view! { <FailureNotice failure retry /> },
        (None, true) => view! { <p class="empty">"Generating…"</p> },
        (None, false) => {
            view! { <p class="empty">"The code appears once the design can be checked."</p> }
        }
        (Some(Ok(_)), _) => ().into_any(),
    };
    view! {
        <div class="code-bar">
            <code class="muted truncate">
                {move || main.read().as_ref().map(|(path, _)| path.clone())}
            </code>
            <label hidden=move || resource.read().is_none()>
                <input
                    type="checkbox"
                    prop:checked=only_resource
                    on:change=move |event| only_resource.set(event_target_checked(&event))
                />
                <span class="truncate">"Only " {resource}</span>
            </label>
            <CopyButton class="button ghost small" label="Copy" text=Signal::derive(move || main.get().map(|(_, text)| text)) />
        </div>
        {state}
        <Viewer file=main />
    }
}

#[component]
fn Viewer(file: Memo<Option<(String, String)>>) -> AnyView {
    let host = use_host();
    let parent = NodeRef::<html::Div>::new();
    let viewer = RwSignal::new(None::<SendWrapper<CodeViewer>>);
    let unavailable = RwSignal::new(false);
    Effect::new(move || {
        let (Some(parent), host) = (parent.get(), host.get_value()) else { return };
        spawn_local(async move {
            match host.view_code(&parent).await.map(JsCast::unchecked_into::<CodeViewer>) {
                Ok(created) if viewer.is_disposed() => created.destroy(),
                Ok(created) => viewer.set(Some(SendWrapper::new(created))),
                Err(_) => unavailable.set(true),
            }
        });
    });
    on_cleanup(move || {
        if let Some(Some(viewer)) = viewer.try_read_untracked().as_deref() {
            viewer.destroy();
        }
    });
    Effect::new(move || {
        if let (Some(viewer), Some((path, text))) = (&*viewer.read(), &*file.read()) {
            viewer.show(text, path);
        }
    });
    view! {
        <div class="editor" hidden=move || file.read().is_none() node_ref=parent></div>
        <p class="empty" hidden=move || !unavailable.get()>
            "The viewer could not be loaded. Copy and Export still work."
        </p>
    }
}
