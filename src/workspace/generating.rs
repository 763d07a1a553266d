//! Asks the engine for exports. No printer is linked into the page's module.

use leptos::{prelude::*, task::spawn_local_scoped_with_cancellation};
use stackform_core::{
    Design,
    export::{self, Target},
    ranking::ordered_map,
};
use stackform_messages::{ExportFailure, ExportResult, Generated};

use crate::{
    host::{self, Host},
    state::{CheckState, use_checks, use_document, use_host},
};

#[derive(Clone, PartialEq)]
pub struct ExportRequest {
    pub target: Target,
    /// With one, its snippet is wanted in place of the whole project.
    pub resource: Option<String>,
}

pub async fn generate(host: Host, design: Design, request: ExportRequest) -> ExportResult {
    // The engine is not given the policy: what breaches it never gets there.
    export::permit(&design)?;
    let ExportRequest { target, resource } = request;
    let reply = host.generate(design.text(), target.id(), resource.as_deref()).await;
    host::json::<ExportResult>(reply).map_err(ExportFailure::Engine)?
}

/// Follows the design and the request. A change of the design waits for a pause in typing, and
/// leaves the last result in place meanwhile.
pub fn follow(request: impl Fn() -> ExportRequest + 'static) -> ReadSignal<Option<ExportResult>> {
    let host = use_host();
    let design = use_document().design;
    let checks = use_checks();
    let (result, set_result) = signal(None);
    Effect::new(move |previous: Option<ExportRequest>| {
        let request = request();
        let is_repeated = previous.as_ref() == Some(&request);
        if !is_repeated {
            set_result.set(None);
        }
        design.track();
        if *checks.state.read() == CheckState::Checked {
            let request = request.clone();
            spawn_local_scoped_with_cancellation(async move {
                host::pause(if is_repeated { 200 } else { 0 }).await;
                let generated = generate(host.get_value(), design.get_untracked(), request).await;
                set_result.set(Some(generated));
            });
        }
        request
    });
    result
}

/// Each file's text by its path, as the host takes them.
pub fn files_json(generated: &Generated) -> String {
    let by_path = ordered_map(generated.files.iter().map(|(path, text)| (path, text)));
    serde_json::to_string(&by_path).unwrap_or_default()
}
