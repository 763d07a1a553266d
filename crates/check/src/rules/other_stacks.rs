//! A fix is worked out from one view of the design, and must not change what another stack gets.

use std::collections::BTreeSet;

use stackform_model::{
    Diagnostic, Fix, Severity,
    program::{Expr, Role, Scope},
    ranking::ordered_set,
};
use stackform_yaml::{Edit, Value};

/// Takes away the fixes that would lose an input which varies by stack. One may still remove what
/// the provider refuses in every stack. Pulumi's own rules are left alone: they mend references.
pub(super) fn drop_overwriting_fixes<'a>(scope: &'a Scope<'a>, diagnostics: &mut [Diagnostic]) {
    for diagnostic in diagnostics.iter_mut().filter(|one| !one.code.starts_with("pulumi/")) {
        let is_refused =
            diagnostic.severity == Severity::Error && !diagnostic.code.starts_with("policy/");
        diagnostic.fixes.retain(|fix| {
            fix.edits.iter().all(|edit| match edit {
                Edit::Unset { .. } if is_refused => true,
                Edit::Set { .. } | Edit::Unset { .. } => keeps_references(scope, edit, fix),
                _ => true,
            })
        });
    }
}

/// Whether what an edit overwrites is the same in every stack, or is still used after the fix.
fn keeps_references<'a>(scope: &'a Scope<'a>, edit: &Edit, fix: &Fix) -> bool {
    let field = scope.field(edit.path());
    if field.is_below_reference() {
        return false;
    }
    let mut lost = field.written().map(referred_names).unwrap_or_default();
    if let Edit::Unset { .. } = edit {
        // A link to another resource means the same in every stack, whatever its text.
        lost.retain(|name| scope.named(name).is_none_or(|named| named.role != Role::Resource));
    }
    if lost.is_empty() || !field.is_input() || !field.varies_by_stack() {
        return true;
    }
    for edit in &fix.edits {
        if let Edit::Set { value, .. } | Edit::Insert { value, .. } = edit {
            let kept = referred_names(value);
            lost.retain(|name| !kept.contains(name));
        }
    }
    lost.is_empty()
}

fn referred_names(value: &Value) -> BTreeSet<String> {
    match value {
        Value::List(items) => ordered_set(items.iter().flat_map(referred_names)),
        Value::Map(map) => {
            ordered_set(map.entries().iter().flat_map(|(_, part)| referred_names(part)))
        }
        scalar => ordered_set(Expr::of(scalar).references().iter().map(|one| one.root.to_string())),
    }
}
