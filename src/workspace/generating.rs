//! Asks the engine for exports. No printer is linked into the page's module.

use std::sync::Arc;

use stackform_core::{
    Project,
    export::{self, Target},
    ranking::ordered_map,
};
use stackform_messages::{ExportFailure, ExportJob, ExportResult, Generated};
use stackform_ui::{prelude::*, task::spawn_local_scoped_with_cancellation};

use crate::{
    host::{self, Host},
    state::{CheckState, OpenDocument, use_checks, use_document, use_host},
};

#[derive(Clone, PartialEq)]
pub struct ExportRequest {
    pub target: Target,
    /// With one, its snippet is wanted in place of the whole project.
    pub resource: Option<String>,
    /// With the design, its stacks, and a place for the team's own code.
    pub is_whole: bool,
}

/// Plain manifests get the values of `stack`.
pub async fn generate(
    host: Host,
    project: Project,
    stack: Option<Arc<str>>,
    request: ExportRequest,
) -> ExportResult {
    // The engine is not given the policy: what breaches it never gets there.
    export::permit_all(&project)?;
    let ExportRequest { target, resource, is_whole } = request;
    let job = ExportJob {
        target: target.id().to_owned(),
        resource,
        is_whole,
        stack: stack.map(|name| name.to_string()),
        companions: (&project.companions()).into(),
    };
    let job = serde_json::to_string(&job).unwrap_or_default();
    let reply = host.generate(project.design().text(), &job).await;
    host::json::<ExportResult>(reply).map_err(ExportFailure::Engine)?
}

/// Follows the design and the request. A change of the design waits for a pause in typing, and
/// leaves the last result in place meanwhile.
pub fn follow(request: impl Fn() -> ExportRequest + 'static) -> RwSignal<Option<ExportResult>> {
    let host = use_host();
    let OpenDocument { project, stack, .. } = use_document();
    let checks = use_checks();
    let result = RwSignal::new(None);
    Effect::new(move |previous: Option<ExportRequest>| {
        let request = request();
        let is_repeated = previous.as_ref() == Some(&request);
        if !is_repeated {
            result.set(None);
        }
        project.track();
        stack.track();
        if *checks.state.read() == CheckState::Checked {
            let request = request.clone();
            spawn_local_scoped_with_cancellation(async move {
                host::pause(if is_repeated { 200 } else { 0 }).await;
                let (project, stack) = (project.get_untracked(), stack.get_untracked());
                let generated = generate(host.get_value(), project, stack, request).await;
                result.set(Some(generated));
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
