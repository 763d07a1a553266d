//! Labels as facts, and selectors as tests of them.

use crate as kubernetes;
use stackform_insight::reach::model::{Resources, provider_of};
use stackform_model::{
    known::{items, unknown_reason, unsettled},
    program::Field,
    selector::{Labels, Requirement, Term},
};

use crate::{labels, places::is_blank, settings};

/// The prefixes of the facts that a pod's labels give, and its namespace's.
pub(super) const POD: &str = "pod ";
pub(super) const NAMESPACE: &str = "namespace ";
/// The label that the control plane gives every namespace.
pub(super) const NAME: &str = "namespace kubernetes.io/metadata.name";

fn term(field: &Field) -> Term {
    Term::naming(field, "Namespace", "metadata.name")
}

pub(super) fn namespace_of(inputs: &Field) -> Term {
    let namespace = settings::namespace(inputs);
    if is_blank(&namespace) { "default".into() } else { term(&namespace) }
}

pub(super) fn add_labels(written: &Field, prefix: &'static str, labels: &mut Labels) {
    for label in items(written) {
        match label.key_text().filter(|_| written.count().is_some()) {
            Some(_) if label.is_absent() => {}
            Some(key) => labels.add(format!("{prefix}{key}"), term(&label)),
            None => labels.open.push((prefix, unsettled(written))),
        }
    }
}

pub(super) fn tests(selector: &Field, prefix: &str) -> Vec<Requirement> {
    let wanted = labels::wanted(selector);
    let equal = |label: &Field| match label.key_text().filter(|_| wanted.count().is_some()) {
        Some(key) => Requirement::is(format!("{prefix}{key}"), term(label)),
        None => Requirement::Unreadable(unsettled(&wanted)),
    };
    let expression = |test: &Field| {
        let (key, operator) = (test.key("key"), test.key("operator"));
        let values = || Some(items(&test.key("values")).iter().map(term).collect());
        let (among, is_negated) = match operator.text() {
            Some("In") => (values(), false),
            Some("NotIn") => (values(), true),
            Some("Exists") => (None, false),
            Some("DoesNotExist") => (None, true),
            _ => return Requirement::Unreadable(unsettled(&operator)),
        };
        match key.text() {
            Some(key) => Requirement::Has { key: format!("{prefix}{key}"), among, is_negated },
            None => Requirement::Unreadable(unsettled(&key)),
        }
    };
    let is_plain = wanted.path() == selector.path();
    let expressions = if is_plain { Vec::new() } else { items(&selector.key("matchExpressions")) };
    let present = items(&wanted).into_iter().filter(|label| !label.is_absent());
    present.map(|label| equal(&label)).chain(expressions.iter().map(expression)).collect()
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
