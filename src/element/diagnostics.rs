//! The design's problems, as the host is told of them.

use stackform_core::{Design, Diagnostic, Refusal, form::Unfinished, report::Entry};
use stackform_ui::prelude::*;

use crate::{
    state::{CheckState, Load, State},
    workspace::breadcrumb,
};

/// Text without a verdict is reported with an error, so that it is never taken for valid.
pub fn entries(State { document, checks, catalogs, .. }: State) -> Vec<Entry> {
    let message = match (checks.state.get(), catalogs.judges.reports.get()) {
        (CheckState::Checked, Some(reports)) => {
            let design = document.design.read();
            let mut entries = unfinished_entries(&design, &document.unfinished.read());
            entries.extend((reports.of_project)(&document.project.read()));
            return entries;
        }
        (CheckState::Refused(refusal), reports) => {
            return match checks.partial.result.read().as_ref().zip(reports) {
                Some((partial, reports)) => (reports.of_partial)(partial, None),
                None => vec![Entry::of_refusal(&refusal, None)],
            };
        }
        (CheckState::Catalog(Load::Failed(message)), _) => message,
        _ => "A catalog is still loading.".to_owned(),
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
