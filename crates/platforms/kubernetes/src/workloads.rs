//! Finds the objects of a design that another one names or selects.

use stackform_model::program::{Field, Index};

use super::{
    HPA_V1, HPA_V2, REPLICATED, SERVICE, WORKLOADS, labels,
    places::{identity, pod_labels},
    settings,
};

/// Equal for objects that are known to share a cluster and a namespace.
pub(super) fn home(inputs: &Field) -> String {
    let namespace = identity(&settings::namespace(inputs));
    let provider = inputs.provider_name();
    format!("{provider} {}", if namespace.is_empty() { "default" } else { &namespace })
}

static BY_LABEL: Index = Index {
    types: WORKLOADS,
    keys: |workload| {
        let (home, own) = (home(workload), pod_labels(workload));
        let mut terms = labels::pairs(&own);
        if own.count() != Some(terms.len()) {
            terms.push("?".into());
        }
        let selector = labels::pairs(&workload.field("spec.selector.matchLabels"));
        terms.extend([String::new(), format!("{},", selector.join(","))]);
        terms.iter().map(|term| format!("{home} {term}")).collect()
    },
};

fn filed_under<'a>(inputs: &Field<'a>, term: &str) -> Vec<Field<'a>> {
    inputs.scope().lookup(&BY_LABEL, &format!("{} {term}", home(inputs)))
}

/// The workloads in the same namespace.
pub(super) fn beside<'a>(inputs: &Field<'a>) -> Vec<Field<'a>> {
    filed_under(inputs, "")
}

/// The workloads whose pods a selector may match; one may come twice. Those with the very same
/// selector come first, so that a caller who wants just one never reads a label that all share.
pub(super) fn selected<'a>(selector: &Field<'a>) -> impl Iterator<Item = Field<'a>> + use<'a> {
    let (selector, inputs) = (selector.clone(), selector.inputs());
    let pairs = labels::pairs(&labels::wanted(&selector));
    let first = pairs.first().cloned().unwrap_or_default();
    [format!("{},", pairs.join(",")), first, "?".into()]
        .into_iter()
        .flat_map(move |term| filed_under(&inputs, &term))
        .filter(move |workload| !labels::misses(&selector, &pod_labels(workload)))
}

/// The first workload of the design that has the very same selector, unless that is this one.
pub(super) fn twin<'a>(workload: &Field<'a>) -> Option<Field<'a>> {
    let plain_pairs = |one: &Field| {
        let selector = one.field("spec.selector");
        let pairs = labels::pairs(&labels::wanted(&selector));
        let is_plain = labels::wanted(&selector).count() == Some(pairs.len())
            && selector.key("matchExpressions").count() == Some(0);
        (is_plain && !pairs.is_empty()).then_some(pairs)
    };
    let same = filed_under(workload, &format!("{},", plain_pairs(workload)?.join(",")));
    let first = same.into_iter().find(|one| plain_pairs(one).is_some());
    first.filter(|first| first.path() != workload.path())
}

/// Every kind that makes an object. A patch only changes one.
pub(super) const NAMED: &[&str] = &[
    super::CONFIG_MAP,
    super::DEPLOYMENT,
    super::STATEFUL_SET,
    SERVICE,
    super::SECRET,
    super::SERVICE_ACCOUNT,
    super::CRON_JOB,
    super::JOB,
    super::CLAIM,
    super::INGRESS,
    super::NETWORK_POLICY,
    super::BUDGET,
    HPA_V2,
    HPA_V1,
    super::NAMESPACE,
];

static BY_NAME: Index = Index { types: NAMED, keys: |inputs| vec![own_address(inputs)] };

fn own_address(inputs: &Field) -> String {
    let kind = inputs.kind().map(|kind| kind.name()).unwrap_or_default();
    let name = inputs.field("metadata.name");
    let generated = || format!("${{{}.metadata.name}}", inputs.owner().name);
    let name = if name.is_absent() || name.is_unknown() { generated() } else { identity(&name) };
    address(inputs, kind, &name)
}

fn address(inputs: &Field, kind: &str, name: &str) -> String {
    format!("{} {kind} {name}", home(inputs))
}

/// The object of that kind, in the same namespace, that a field names.
pub(super) fn named<'a>(name: &Field<'a>, kind: &str) -> Option<Field<'a>> {
    let address = address(&name.inputs(), kind, &identity(name));
    name.scope().lookup_first(&BY_NAME, &address, 1).into_iter().next()
}

/// Another resource that is the same object as this one.
pub(super) fn namesake<'a>(inputs: &Field<'a>) -> Option<Field<'a>> {
    let address = address(inputs, inputs.kind()?.name(), inputs.field("metadata.name").text()?);
    inputs.scope().lookup_other(&BY_NAME, &address, inputs)
}

/// The Deployment or StatefulSet that an autoscaler scales.
pub(super) fn scaled<'a>(autoscaler: &Field<'a>) -> Option<Field<'a>> {
    let target = autoscaler.field("spec.scaleTargetRef");
    let (kind, name) = (target.key("kind"), target.key("name"));
    match kind.text() {
        Some(kind) => named(&name, kind).filter(|_| matches!(kind, "Deployment" | "StatefulSet")),
        None => REPLICATED.iter().find_map(|token| kind.target(token)),
    }
}

static BY_SCALE_TARGET: Index =
    Index { types: &[HPA_V1, HPA_V2], keys: |autoscaler| Vec::from_iter(scale_target(autoscaler)) };

fn scale_target(autoscaler: &Field) -> Option<String> {
    let part = |key| identity(&autoscaler.field("spec.scaleTargetRef").key(key));
    let name = part("name");
    (!name.is_empty()).then(|| address(autoscaler, &part("kind"), &name))
}

/// The first autoscaler of the design that scales a workload.
pub(super) fn autoscaler<'a>(workload: &Field<'a>) -> Option<Field<'a>> {
    workload.scope().lookup_first(&BY_SCALE_TARGET, &own_address(workload), 1).pop()
}

/// The first autoscaler of the design that has the same target, unless that is this one.
pub(super) fn rival<'a>(autoscaler: &Field<'a>) -> Option<Field<'a>> {
    let all = autoscaler.scope().lookup_first(&BY_SCALE_TARGET, &scale_target(autoscaler)?, 1);
    all.into_iter().next().filter(|first| first.path() != autoscaler.path())
}
