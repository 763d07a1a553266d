//! Labels as facts, and selectors as tests of them.

use crate as kubernetes;
use stackform_insight::reach::{
    facts::{Facts, Match, Term, Test, doubt, items, unsettled},
    model::{Resources, provider_of},
};
use stackform_model::program::Field;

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

pub(super) fn add_labels(labels: &Field, prefix: &'static str, facts: &mut Facts) {
    for label in items(labels) {
        match label.key_text().filter(|_| labels.count().is_some()) {
            Some(_) if label.is_absent() => {}
            Some(key) => facts.add(format!("{prefix}{key}"), term(&label)),
            None => facts.open.push((prefix, unsettled(labels))),
        }
    }
}

pub(super) fn tests(selector: &Field, prefix: &str) -> Vec<Test> {
    let wanted = labels::wanted(selector);
    let equal = |label: &Field| match label.key_text().filter(|_| wanted.count().is_some()) {
        Some(key) => Test::is(format!("{prefix}{key}"), term(label)),
        None => Test::Unreadable(unsettled(&wanted)),
    };
    let expression = |test: &Field| {
        let (key, operator) = (test.key("key"), test.key("operator"));
        let values = || Some(items(&test.key("values")).iter().map(term).collect());
        let (among, is_negated) = match operator.text() {
            Some("In") => (values(), false),
            Some("NotIn") => (values(), true),
            Some("Exists") => (None, false),
            Some("DoesNotExist") => (None, true),
            _ => return Test::Unreadable(unsettled(&operator)),
        };
        match key.text() {
            Some(key) => Test::Has { key: format!("{prefix}{key}"), among, is_negated },
            None => Test::Unreadable(unsettled(&key)),
        }
    };
    let is_plain = wanted.path() == selector.path();
    let expressions = if is_plain { Vec::new() } else { items(&selector.key("matchExpressions")) };
    let present = items(&wanted).into_iter().filter(|label| !label.is_absent());
    present.map(|label| equal(&label)).chain(expressions.iter().map(expression)).collect()
}

/// The fewest labels that pass the tests.
pub(super) fn example(tests: &[Test]) -> Facts {
    let mut facts = Facts::default();
    for test in tests {
        if let Test::Has { key, among, is_negated: false } = test {
            let first = among.iter().flatten().next().cloned();
            facts.add(key, first.unwrap_or(Term::Made(String::new())));
        }
    }
    facts
}

/// Each namespace of the design: its cluster, its name and its labels.
pub(super) struct Namespaces(Vec<(Term, Term, Facts)>);

impl Namespaces {
    pub(super) fn of<'a>(own: &'a Resources<'a>) -> Self {
        let read = |namespace: &Field| {
            let mut facts = Facts::default();
            add_labels(&namespace.field("metadata.labels"), NAMESPACE, &mut facts);
            facts.known.retain(|(key, _)| key != NAME);
            (provider_of(namespace), Term::name(&namespace.field("metadata.name")), facts)
        };
        Self(own.every(&[kubernetes::NAMESPACE]).iter().map(read).collect())
    }

    /// What a pod has from its namespace. One that comes with the cluster has only its name.
    pub(super) fn facts(&self, inputs: &Field, name: Term) -> Facts {
        let cluster = provider_of(inputs);
        let own =
            self.0.iter().find(|(at, own, _)| *at == cluster && own.same(&name) == Match::Yes);
        let mut facts = own.map(|(.., facts)| facts.clone()).unwrap_or_default();
        if own.is_none() && !matches!(name.text(), "" | "default" | "kube-system") {
            let text = format!(
                "The namespace {} is not in this design, so its labels are unknown.",
                name.text()
            );
            facts.open.push((NAMESPACE, doubt(&settings::namespace(inputs), text)));
        }
        facts.add(NAME, name);
        facts
    }
}
