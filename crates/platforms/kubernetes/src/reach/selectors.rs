//! A pod's labels and its namespace's as one set, so that a peer is one list of requirements.

use crate as kubernetes;
use stackform_insight::reach::model::{Resources, provider_of};
use stackform_model::{
    known::unknown_reason,
    program::Field,
    selector::{Labels, Requirement, Term},
};

use crate::{
    read::{Cursor, add_labels},
    settings,
};

/// The prefixes of the keys of a pod's labels, and of its namespace's.
pub(super) const POD: &str = "pod ";
pub(super) const NAMESPACE: &str = "namespace ";
/// The label that the control plane gives every namespace.
pub(super) const NAME: &str = "namespace kubernetes.io/metadata.name";

pub(super) fn namespace_of(inputs: &Field) -> Term {
    let namespace = settings::namespace(inputs);
    if namespace.is_unset() { "default".into() } else { namespace.term() }
}

/// The fewest labels that pass the tests.
pub(super) fn example(tests: &[Requirement]) -> Labels {
    let mut labels = Labels::default();
    for test in tests {
        if let Requirement::Has { key, among, is_negated: false } = test {
            let first = among.iter().flatten().next().cloned();
            labels.add(key, first.unwrap_or(Term::Made(String::new())));
        }
    }
    labels
}

/// Each namespace of the design: its cluster, its name and its labels.
pub(super) struct Namespaces(Vec<(Term, Term, Labels)>);

impl Namespaces {
    pub(super) fn of<'a>(own: &'a Resources<'a>) -> Self {
        let read = |namespace: &Field| {
            let mut labels = Labels::default();
            add_labels(&namespace.field("metadata.labels"), NAMESPACE, &mut labels);
            labels.known.retain(|(key, _)| key != NAME);
            (provider_of(namespace), Term::name(&namespace.field("metadata.name")), labels)
        };
        Self(own.every(&[kubernetes::NAMESPACE]).iter().map(read).collect())
    }

    /// What a pod has from its namespace. One that comes with the cluster has only its name.
    pub(super) fn labels(&self, inputs: &Field, name: Term) -> Labels {
        let cluster = provider_of(inputs);
        let own = self.0.iter().find(|(at, own, _)| *at == cluster && own.same(&name).is_true());
        let mut labels = own.map(|(.., labels)| labels.clone()).unwrap_or_default();
        if own.is_none() && !matches!(name.text(), "" | "default" | "kube-system") {
            let text = format!(
                "The namespace {} is not in this design, so its labels are unknown.",
                name.text()
            );
            labels.open.push((NAMESPACE, unknown_reason(&settings::namespace(inputs), text)));
        }
        labels.add(NAME, name);
        labels
    }
}
