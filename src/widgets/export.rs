//! What the code pane and the export dialog both say about a target.

use stackform_core::export::Target;
use stackform_messages::ExportFailure;
use stackform_ui::{Glyph, Icon, prelude::*};
use stackform_yaml::Path;

use crate::workspace::use_navigation;

pub fn legacy_mark(target: Target) -> AnyView {
    let title = "Its SDKs are no longer released";
    target.is_legacy().then(|| view! { <span class="badge" title=title>"legacy"</span> }).into_any()
}

/// Why there is no code: each refusal with a link to its field, or the engine's own failure.
#[component]
pub fn FailureNotice(failure: ExportFailure, retry: Trigger) -> AnyView {
    let navigation = use_navigation();
    let ExportFailure::Refused(refusals) = failure else {
        return view! {
            <div class="notice" data-tone="error" role="alert">
                <Icon glyph=Glyph::Error />
                <p>{failure.to_string()}</p>
                <button type="button" class="button small" on:click=move |_| retry.notify()>
                    "Try again"
                </button>
            </div>
        };
    };
    let rows = refusals.into_iter().map(|(path, reason)| {
        let link = path.parse::<Path>().ok().filter(|path| !path.is_empty()).map(|place| {
            view! {
                <button type="button" class="link mono" on:click=move |_| navigation.go_to(&place)>
                    {path}
                </button>
            }
        });
        view! {
            <li class="notice" data-tone="warning">
                <Icon glyph=Glyph::Warning />
                <p>{link} {reason}</p>
            </li>
        }
    });
    view! { <ul class="refusals" aria-label="Why there is no code">{rows.collect_view()}</ul> }
}
