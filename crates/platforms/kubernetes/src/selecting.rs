//! Finds the objects that select a workload's pods.

use stackform_model::program::{Field, Index};

use crate::{
    BUDGET, NETWORK_POLICY, SERVICE,
    read::{NetworkPolicy, Selector, Service, Workload},
    workloads::{self, namespace_key},
};

/// By namespace, with each label that it asks for, or with none.
static SELECTING: Index = Index {
    types: &[SERVICE, NETWORK_POLICY, BUDGET],
    keys: |inputs| {
        let Some(selector) = selector(inputs) else { return Vec::new() };
        let mut terms = workloads::pairs(&selector.match_labels());
        if terms.is_empty() {
            terms.push(String::new());
        }
        terms.iter().map(|term| format!("{} {term}", namespace_key(inputs))).collect()
    },
};

pub(crate) fn selector<'a>(inputs: &Field<'a>) -> Option<Selector<Field<'a>>> {
    match inputs.owner() {
        owner if owner.is(SERVICE) => Some(Service::new(inputs).selector()),
        owner if owner.is(NETWORK_POLICY) => Some(NetworkPolicy::new(inputs).pod_selector()),
        owner if owner.is(BUDGET) => {
            Some(inputs.field("spec.selector")).filter(Field::is_set).map(Selector::new)
        }
        _ => None,
    }
}

/// Those in its namespace that ask for one of its labels, or for none: at most so many for each.
pub(crate) fn candidates<'a>(inputs: &Field<'a>, most: usize) -> Vec<Field<'a>> {
    let Some(workload) = Workload::of(inputs) else { return Vec::new() };
    let mut terms = workloads::pairs(&workload.pod().labels());
    terms.push(String::new());
    let namespace = namespace_key(inputs);
    let filed = terms.iter().flat_map(|term| {
        inputs.scope().lookup_first(&SELECTING, &format!("{namespace} {term}"), most)
    });
    filed.collect()
}
