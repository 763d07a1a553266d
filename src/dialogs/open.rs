//! The dialogs on the way to opening a design.

use stackform_core::Refusal;
use stackform_ui::{Dialog, html, prelude::*};

use super::{cancel_button, problem_notice};
use crate::{
    state::use_document,
    widgets::Starters,
    workspace::{Replacement, use_layout, use_modals, use_opening, use_receiving, use_saving},
};

pub fn starters() -> AnyView {
    let modals = use_modals();
    view! {
        <Dialog title="New design" wide=true on_close=move || modals.close()>
            <div class="dialog-body">
                <Starters />
            </div>
        </Dialog>
    }
}

pub fn paste() -> AnyView {
    let modals = use_modals();
    let receiving = use_receiving();
    let text = NodeRef::<html::Textarea>::new();
    let problem = RwSignal::new(None);
    let open = move |_| {
        let pasted = text.get_untracked().map(|text| text.value()).unwrap_or_default();
        if let Err(refusal) = receiving.receive_text(&pasted) {
            problem.set(Some(refusal.to_string()));
        }
    };
    view! {
        <Dialog title="Paste YAML" wide=true on_close=move || modals.close()>
            <div class="dialog-body">
                <label class="dialog-field">
                    <span>"Pulumi YAML, or manifests or a Compose file to import"</span>
                    <textarea
                        class="input mono"
                        rows="16"
                        wrap="off"
                        spellcheck="false"
                        data-autofocus
                        aria-invalid=move || problem.read().is_some().then_some("true")
                        aria-describedby=move || problem.read().is_some().then_some("dialog-problem")
                        node_ref=text
                    ></textarea>
                </label>
                {problem_notice(problem)}
            </div>
            <div class="dialog-actions">
                {cancel_button(false)}
                <button type="button" class="button primary" on:click=open>"Open"</button>
            </div>
        </Dialog>
    }
}

pub fn replace(replacement: Replacement) -> AnyView {
    let document = use_document();
    let modals = use_modals();
    let saving = use_saving();
    let opening = use_opening();
    let title = format!("Replace {}?", untrack(|| document.project_name()));
    let after_download = replacement.clone();
    view! {
        <Dialog title on_close=move || modals.close()>
            <div class="dialog-body">
                <p>"It has changes that are not in any file. Undo brings it back, until you leave this page."</p>
            </div>
            <div class="dialog-actions">
                {cancel_button(true)}
                <button type="button" class="button danger" on:click=move |_| opening.finish(replacement.clone())>
                    "Replace"
                </button>
                <button
                    type="button"
                    class="button primary"
                    on:click=move |_| {
                        _ = saving.download();
                        opening.finish(after_download.clone());
                    }
                >
                    "Download it first"
                </button>
            </div>
        </Dialog>
    }
}

pub fn refused(what: String, refusal: Refusal, line: String) -> AnyView {
    let layout = use_layout();
    let modals = use_modals();
    let excerpt = (!line.trim().is_empty()).then(|| format!("{} │ {line}", refusal.line));
    view! {
        <Dialog title=format!("{what} was not opened") on_close=move || modals.close()>
            <div class="dialog-body">
                {problem_notice(Signal::stored(Some(refusal.to_string())))}
                {excerpt.map(|excerpt| view! { <pre class="boxed">{excerpt}</pre> })}
                <p class="muted" hidden=!layout.started.get_untracked()>"The open design is as it was."</p>
            </div>
            <div class="dialog-actions">
                <button type="button" class="button primary" data-autofocus on:click=move |_| modals.close()>
                    "OK"
                </button>
            </div>
        </Dialog>
    }
}
