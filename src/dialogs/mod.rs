//! The dialogs. One is open at a time.

mod add;
mod delete;
mod export;
mod import;
mod open;
mod rename;
mod save;
mod schemas;

use leptos::prelude::*;
use stackform_core::Refusal;
use stackform_yaml::Path;

use crate::{
    shell::{Files, Opening, Shell},
    ui::{Glyph, Icon},
};

#[derive(Clone)]
pub enum Modal {
    New,
    Paste,
    Replace(Opening),
    /// `line` is the text of the line at fault.
    Refused {
        what: String,
        refusal: Refusal,
        line: String,
    },
    Import(ArcRwSignal<Files>),
    ImportReport,
    Schemas {
        load: Files,
        then: Files,
    },
    Save,
    Export,
    Add,
    Rename(Path),
    Delete(Path),
}

#[component]
pub fn Modals() -> impl IntoView {
    let shell = expect_context::<Shell>();
    move || {
        Some(match shell.modal.get()? {
            Modal::New => open::starters(shell).into_any(),
            Modal::Paste => open::paste(shell).into_any(),
            Modal::Replace(opening) => open::replace(shell, opening).into_any(),
            Modal::Refused { what, refusal, line } => {
                open::refused(shell, what, refusal, line).into_any()
            }
            Modal::Import(files) => import::dialog(shell, files),
            Modal::ImportReport => import::past_report(shell),
            Modal::Schemas { load, then } => schemas::dialog(shell, load, then),
            Modal::Save => view! { <save::SaveDialog /> }.into_any(),
            Modal::Export => view! { <export::ExportDialog /> }.into_any(),
            Modal::Add => view! { <add::AddDialog /> }.into_any(),
            Modal::Rename(path) => view! { <rename::RenameDialog path /> }.into_any(),
            Modal::Delete(path) => view! { <delete::DeleteDialog path /> }.into_any(),
        })
    }
}

fn cancel_button(shell: Shell, takes_focus: bool) -> impl IntoView {
    view! {
        <button type="button" class="button" data-autofocus=takes_focus on:click=move |_| shell.close_modal()>
            "Cancel"
        </button>
    }
}

/// With no share yet, the bar only shows that something is going on.
fn progress_bar(label: String, share: RwSignal<Option<f64>>) -> AnyView {
    view! {
        <label class="dialog-field">
            <span role="status">{label}"…"</span>
            <progress value=move || share.get().map(|share| share.to_string())></progress>
        </label>
    }
    .into_any()
}

fn unfinished_notice(shell: Shell) -> impl IntoView {
    shell.unfinished_warning().map(|message| {
        view! {
            <div class="notice" data-tone="warning">
                <Icon glyph=Glyph::Warning />
                <p>{message}</p>
                <button type="button" class="button small" on:click=move |_| shell.show_problems()>"Show problems"</button>
            </div>
        }
    })
}

/// Why the dialog's action could not be done.
fn problem_notice(message: impl Into<Signal<Option<String>>>) -> impl IntoView {
    let message = message.into();
    move || {
        message.get().map(|message| {
            view! {
                <div class="notice" id="dialog-problem" data-tone="error" role="alert">
                    <Icon glyph=Glyph::Error />
                    <p>{message}</p>
                </div>
            }
        })
    }
}
