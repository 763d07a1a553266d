//! The design's problems, as the host is told of them.

use stackform_core::{
    Design, Diagnostic, Refusal,
    form::Unfinished,
    report::{self, Entry},
};
use stackform_ui::prelude::*;

use crate::{
    state::{CheckState, Checks, Load, OpenDocument},
    workspace::breadcrumb,
};

/// Text without a verdict is reported with an error, so that it is never taken for valid.
pub fn entries(document: OpenDocument, checks: Checks) -> Vec<Entry> {
    let message = match checks.state.get() {
        CheckState::Checked => {
            let design = document.design.read();
            let mut entries = unfinished_entries(&design, &document.unfinished.read());
            entries.extend(report::project_entries(&document.project.read()));
            return entries;
        }
        CheckState::Refused(refusal) => {
            return match &*checks.partial.result.read() {
                Some(partial) => report::partial_entries(partial, None),
                None => vec![Entry::of_refusal(&refusal, None)],
            };
        }
        CheckState::Catalog(Load::Failed(message)) => message,
        CheckState::Catalog(Load::Pending) => "A catalog is still loading.".to_owned(),
    };
    vec![Entry {
        code: "catalog/not-loaded",
        ..Entry::of_refusal(&Refusal { line: 1, column: 1, message }, None)
    }]
}

fn unfinished_entries(design: &Design, boxes: &[Unfinished]) -> Vec<Entry> {
    let entry = |problem: Diagnostic| {
        let position = design.document().position(problem.span(design.document()).start);
        let place = breadcrumb(design, &problem.path);
        let message = format!("What was typed in {place} is not finished. {}", problem.message);
        let refusal = Refusal { line: position.line, column: position.column, message };
        Entry {
            code: problem.code,
            path: problem.path.to_string(),
            ..Entry::of_refusal(&refusal, None)
        }
    };
    boxes.iter().map(Unfinished::diagnostic).map(entry).collect()
}
