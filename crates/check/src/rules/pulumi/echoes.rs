//! Findings that only repeat another at the same place.

use stackform_model::{Diagnostic, Severity};
use stackform_yaml::IndexSet;

use super::shapes::{FRACTION, NUMBER_AS_TEXT, REQUIRED, TYPE};

/// One message per cause: where a value is missing or of the wrong type, that is all there is to
/// say about it.
pub(in crate::rules) fn without_echoes(mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let is_root_cause = |one: &Diagnostic| [TYPE.code, REQUIRED.code].contains(&one.code);
    let causes: IndexSet<_> =
        diagnostics.iter().filter(|one| is_root_cause(one)).map(|one| one.path.clone()).collect();
    diagnostics.retain(|one| is_root_cause(one) || one.on_key || !causes.contains(&one.path));
    // A provider's rule may know that what Pulumi lets through is refused.
    let let_through = [FRACTION.code, NUMBER_AS_TEXT.code];
    let errors = diagnostics.iter().filter(|one| one.severity == Severity::Error);
    let refused: IndexSet<_> = errors.map(|one| one.path.clone()).collect();
    diagnostics.retain(|one| !let_through.contains(&one.code) || !refused.contains(&one.path));
    diagnostics.dedup();
    diagnostics
}
