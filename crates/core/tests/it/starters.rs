use stackform_core::Severity;

use crate::harness::{findings, open, starters};

#[test]
fn no_starter_has_an_error_or_a_warning() {
    for (name, text) in starters() {
        let design = open(&text);
        let is_clean = design.diagnostics().iter().all(|one| one.severity == Severity::Info);
        assert!(is_clean, "{name}: {:#?}", findings(&design));
    }
}
