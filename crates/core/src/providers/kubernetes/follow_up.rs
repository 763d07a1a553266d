//! What a form edit brings with it.

use stackform_yaml::Edit;

use super::{REPLICATED, places::pod_labels};
use crate::program::Field;

/// A workload's selector must match its pods, so a change to one is made to the other wherever
/// the two agreed. A label that is only added to the pods leaves the selector alone.
pub(super) fn mirror_selector(before: &Field, after: &Field) -> Vec<Edit> {
    if !REPLICATED.iter().any(|token| after.owner().is(token)) {
        return Vec::new();
    }
    let [old, new] = [before, after].map(|inputs| inputs.field("spec.selector.matchLabels"));
    let (old_pods, pods) = (pod_labels(before), pod_labels(after));
    let is_editable = |labels: &Field| !labels.is_computed() && !labels.is_below_reference();
    if !is_editable(&new) || !is_editable(&pods) {
        return Vec::new();
    }
    let mut edits = Vec::new();
    for entry in new.children() {
        let Some(key) = entry.key_text() else { continue };
        let (was, label) = (old.key(&key), pods.key(&key));
        if was.written() != old_pods.key(&key).written() || entry.written() == label.written() {
            continue;
        }
        let (changed, other) =
            if entry.written() == was.written() { (&label, &entry) } else { (&entry, &label) };
        edits.extend(changed.written().map(|value| other.set(value.clone())));
    }
    edits
}
