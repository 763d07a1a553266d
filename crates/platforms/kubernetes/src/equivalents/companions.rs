//! The objects that serve a workload without referring to it.

use stackform_model::program::Field;
use stackform_policy::equivalents::Tie;

use crate::{
    BUDGET, HPA_V1, HPA_V2, NETWORK_POLICY, REPLICATED, SERVICE,
    read::{self, Workload, kinds},
    selecting, workloads,
};

const SELECT: &str = "Add one in the same namespace whose selector is known to match its pods.";
const SCALE: &str = "Add one in the same namespace with this workload as its target.";

pub(super) fn types(token: &str) -> Vec<(&'static str, &'static str)> {
    let mut types = Vec::new();
    if kinds::ALL.contains(&token) {
        types.extend([BUDGET, NETWORK_POLICY, SERVICE].map(|token| (token, SELECT)));
    }
    if REPLICATED.contains(&token) {
        types.extend([HPA_V2, HPA_V1].map(|token| (token, SCALE)));
    }
    types
}

pub(super) fn of<'a>(inputs: &Field<'a>) -> Vec<Tie<'a>> {
    let Some(workload) = Workload::of(inputs) else { return Vec::new() };
    let tie = |companion: Field<'a>, mut by: Vec<Field<'a>>| {
        by.extend([inputs, &companion].map(|object| object.field("metadata.namespace")));
        Tie { companion, by }
    };
    let (labels, mut ties) = (workload.pod().labels(), Vec::new());
    for object in selecting::candidates(inputs, usize::MAX) {
        let Some(selector) = selecting::selector(&object) else { continue };
        if selector.matches(&read::labels(&labels)).is_true() {
            ties.push(tie(object, vec![Field::clone(&selector), labels.clone()]));
        }
    }
    for autoscaler in workloads::autoscalers(inputs, usize::MAX) {
        let target = autoscaler.field("spec.scaleTargetRef");
        // Another group may have a kind of the same name.
        if target.key("apiVersion").text() == Some("apps/v1") {
            ties.push(tie(autoscaler, vec![target, inputs.field("metadata.name")]));
        }
    }
    ties
}
