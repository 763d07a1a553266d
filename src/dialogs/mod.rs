//! The dialogs. One is open at a time.

mod add;
mod delete;
mod export;
mod import;
mod open;
mod rename;
mod save;
mod schemas;
mod stacks;

use stackform_core::words::count as counted;
use stackform_ui::{Glyph, Icon, prelude::*};

use crate::{
    state::{OpenDocument, use_document},
    workspace::{Modal, breadcrumb, use_modals, use_navigation},
};

#[component]
pub fn OpenDialog() -> AnyView {
    let modals = use_modals();
    let draw = move || {
        Some(match modals.current.get()? {
            Modal::New => open::starters().into_any(),
            Modal::Paste => open::paste().into_any(),
            Modal::Replace(replacement) => open::replace(*replacement).into_any(),
            Modal::Refused { what, refusal, line } => open::refused(what, refusal, line).into_any(),
            Modal::Import(files) => import::dialog(files),
            Modal::ImportReport => import::past_report(),
            Modal::Schemas { load, then } => schemas::dialog(load, then),
            Modal::Save => view! { <save::SaveDialog /> },
            Modal::Export => view! { <export::ExportDialog /> },
            Modal::Add => view! { <add::AddDialog /> },
            Modal::Setting { stack, key } => stacks::setting(stack, key),
            Modal::AddStack => stacks::add(),
            Modal::Rename(path) => view! { <rename::RenameDialog path /> },
            Modal::Delete(path) => view! { <delete::DeleteDialog path /> },
        })
    };
    draw.into_any()
}

fn cancel_button(takes_focus: bool) -> AnyView {
    let modals = use_modals();
    view! {
        <button type="button" class="button" data-autofocus=takes_focus on:click=move |_| modals.close()>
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
}

/// Names a box whose text is not in the design, for whatever is about to take the design out.
fn unfinished_warning(document: OpenDocument) -> Option<String> {
    let unfinished = document.unfinished.read();
    let place = breadcrumb(&document.design.read(), &unfinished.first()?.id.path);
    let others = match unfinished.len() - 1 {
        0 => String::new(),
        more => format!(" and {}", counted(more, "other field")),
    };
    Some(format!("What you typed in {place}{others} is not finished, so it is not in the design."))
}

fn unfinished_notice() -> AnyView {
    let navigation = use_navigation();
    unfinished_warning(use_document()).map(|message| {
        view! {
            <div class="notice" data-tone="warning">
                <Icon glyph=Glyph::Warning />
                <p>{message}</p>
                <button type="button" class="button small" on:click=move |_| navigation.show_problems()>"Show problems"</button>
            </div>
        }
    }).into_any()
}

/// Why the dialog's action could not be done.
fn problem_notice(message: impl Into<Signal<Option<String>>>) -> AnyView {
    let message = message.into();
    let draw = move || {
        message.get().map(|message| {
            view! {
                <div class="notice" id="dialog-problem" data-tone="error" role="alert">
                    <Icon glyph=Glyph::Error />
                    <p>{message}</p>
                </div>
            }
        })
    };
    draw.into_any()
}
