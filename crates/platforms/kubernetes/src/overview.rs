//! Which namespace an object is in, and which others it names or selects.

use stackform_insight::overview::{Named, Parent};
use stackform_model::program::{Field, Index};

use super::{
    BUDGET, HPA_V1, HPA_V2, INGRESS, NAMESPACE, NETWORK_POLICY, SERVICE, WORKLOADS, labels,
    places::{self, is_blank},
    settings, workloads,
};

static NAMESPACES: Index = Index {
    types: &[NAMESPACE],
    keys: |inputs| Vec::from_iter(inputs.field("metadata.name").coerced_text()),
};

/// The fields of a pod that name another object, and its kind.
const IN_POD: &[(&str, &str)] = &[
    ("{containers,initContainers}[].env[].valueFrom.configMapKeyRef.name", "ConfigMap"),
    ("{containers,initContainers}[].env[].valueFrom.secretKeyRef.name", "Secret"),
    ("{containers,initContainers}[].envFrom[].configMapRef.name", "ConfigMap"),
    ("{containers,initContainers}[].envFrom[].secretRef.name", "Secret"),
    ("volumes[].configMap.name", "ConfigMap"),
    ("volumes[].secret.secretName", "Secret"),
    ("volumes[].projected.sources[].configMap.name", "ConfigMap"),
    ("volumes[].projected.sources[].secret.name", "Secret"),
    ("volumes[].persistentVolumeClaim.claimName", "PersistentVolumeClaim"),
    ("imagePullSecrets[].name", "Secret"),
    ("serviceAccountName", "ServiceAccount"),
];

const IN_INGRESS: &[(&str, &str)] = &[
    ("spec.rules[].http.paths[].backend.service.name", "Service"),
    ("spec.defaultBackend.service.name", "Service"),
    ("spec.tls[].secretName", "Secret"),
];

pub(crate) fn parent(inputs: &Field) -> Option<Parent> {
    let namespace = settings::namespace(inputs);
    let is_implied = is_blank(&namespace);
    let own = inputs.field("metadata.namespace");
    let names_its_own = own.is_set() && !is_blank(&own);
    // Of a kind that the catalog lacks, it is not known whether it has a namespace.
    if inputs.owner().is(NAMESPACE) || inputs.kind().is_none() && !names_its_own {
        return None;
    }
    let name = if is_implied { Some("default") } else { namespace.text() };
    let by_name = || inputs.scope().lookup(&NAMESPACES, name?).into_iter().next();
    match namespace.target(NAMESPACE).or_else(by_name) {
        Some(declared) => Some(Parent::of(&declared)),
        None => {
            let provider = Some(inputs.provider_name()).filter(|name| !name.is_empty());
            let noun = provider
                .map_or("Namespace".to_owned(), |provider| format!("Namespace of {provider}"));
            match is_implied {
                true => Some(Parent::Elsewhere(noun, "default".to_owned())),
                false => Parent::named_by(&noun, &namespace),
            }
        }
    }
}

pub(crate) fn named<'a>(inputs: &Field<'a>) -> Vec<Named<'a>> {
    let is = |token: &str| inputs.owner().is(token);
    let by_name = |from: Field<'a>, places: &[(&str, &str)]| {
        let mut found = Vec::new();
        for (path, kind) in places {
            let named = |name: Field<'a>| workloads::named(&name, kind).map(|to| (name, to));
            found.extend(from.each(path).into_iter().filter_map(named));
        }
        found
    };
    let selected = |selector: Field<'a>| {
        let all = workloads::selected(&selector);
        all.map(|workload| (selector.clone(), workload)).collect()
    };
    let selector =
        inputs.field(if is(NETWORK_POLICY) { "spec.podSelector" } else { "spec.selector" });
    if WORKLOADS.iter().any(|token| is(token)) {
        by_name(places::pod(inputs), IN_POD)
    } else if is(INGRESS) {
        by_name(inputs.clone(), IN_INGRESS)
    } else if is(HPA_V1) || is(HPA_V2) {
        Vec::from_iter(
            workloads::scaled(inputs).map(|to| (inputs.field("spec.scaleTargetRef"), to)),
        )
    } else if (is(NETWORK_POLICY) || is(BUDGET) || is(SERVICE)) && !labels::is_empty(&selector) {
        // An empty selector is for the whole frame, and a tie to each workload would hide the rest.
        selected(selector)
    } else {
        Vec::new()
    }
}
