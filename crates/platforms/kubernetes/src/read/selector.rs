//! Labels and selectors, read into the terms of the one evaluator, `model::selector`. The meaning
//! of each operator is from k8s.io/apimachinery, pkg/labels/selector.go.

use std::cmp::Ordering;

use stackform_model::{
    catalog::Shape,
    known::Truth,
    program::Field,
    selector::{Labels, Requirement, Term},
};

use super::Cursor;

/// The label that the control plane gives every namespace.
pub const NAMESPACE_NAME: &str = "kubernetes.io/metadata.name";

/// A map of labels.
pub fn labels(map: &impl Cursor) -> Labels {
    let mut labels = Labels::default();
    add_labels(map, "", &mut labels);
    labels
}

/// The prefix goes before each key, for a set that holds the labels of several objects.
pub fn add_labels(map: &impl Cursor, prefix: &'static str, labels: &mut Labels) {
    if map.count().is_none() {
        labels.open.push((prefix, map.why_unknown()));
    }
    for label in map.map_entries() {
        match label.entry_key() {
            Some(key) => labels.add(prefixed(prefix, key), label.term()),
            None => labels.open.push((prefix, map.why_unknown())),
        }
    }
}

fn prefixed(prefix: &str, mut key: String) -> String {
    key.insert_str(0, prefix);
    key
}

#[derive(Clone)]
pub struct Selector<C> {
    field: C,
    /// It holds the labels directly, with no `matchLabels`.
    is_plain: bool,
}

derefs_to!(Selector.field);

impl<'a> Selector<Field<'a>> {
    /// In whichever form the schema gives it.
    pub(crate) fn of(field: &Field<'a>) -> Self {
        Self { field: field.clone(), is_plain: matches!(field.shape(), Shape::Map(..)) }
    }
}

impl<C: Cursor> Selector<C> {
    /// One with `matchLabels` and `matchExpressions`. When empty, it matches everything.
    pub fn new(field: C) -> Self {
        Self { field, is_plain: false }
    }

    /// A map of labels, as a Service has. When empty, it matches nothing.
    pub fn plain(field: C) -> Self {
        Self { field, is_plain: true }
    }

    /// The map of the labels that it asks for outright.
    pub fn match_labels(&self) -> C {
        if self.is_plain { self.field.clone() } else { self.field.key("matchLabels") }
    }

    fn expression_list(&self) -> Option<C> {
        (!self.is_plain).then(|| self.field.key("matchExpressions"))
    }

    /// Certainly asks for nothing.
    pub fn is_empty(&self) -> bool {
        self.match_labels().count() == Some(0)
            && self.expression_list().is_none_or(|list| list.count() == Some(0))
    }

    pub fn matches_nothing(&self) -> bool {
        self.is_plain && self.is_empty()
    }

    /// Its labels, then its expressions.
    pub fn clauses(&self) -> Vec<Clause<C>> {
        let mut clauses = Clause::of_labels(&self.match_labels());
        match self.expression_list() {
            Some(list) if list.count().is_none() => clauses.push(Clause::Unknown(list)),
            Some(list) => clauses.extend(list.items().into_iter().map(Clause::Expression)),
            None => {}
        }
        clauses
    }

    /// For a caller that tests many sets of labels. The prefix is as for `add_labels`.
    pub fn requirements(&self, prefix: &str) -> Vec<Requirement> {
        if self.matches_nothing() {
            let among = Some(Vec::new());
            return vec![Requirement::Has { key: String::new(), among, is_negated: false }];
        }
        self.clauses().iter().map(|clause| clause.requirement(prefix)).collect()
    }

    pub fn matches(&self, labels: &Labels) -> Truth {
        labels.meet(&self.requirements(""))
    }
}

/// One thing that a selector asks for.
#[derive(Clone)]
pub enum Clause<C> {
    /// An entry of a map of labels.
    Label(C),
    /// An item of `matchExpressions`.
    Expression(C),
    /// The same in a node affinity, which also has `Gt` and `Lt`.
    NodeExpression(C),
    /// A map or a list that cannot be read as a whole.
    Unknown(C),
}

impl<C: Cursor> Clause<C> {
    pub fn of_labels(map: &C) -> Vec<Self> {
        if map.count().is_none() {
            return vec![Self::Unknown(map.clone())];
        }
        let clause = |entry: C| match entry.entry_key() {
            Some(_) => Self::Label(entry),
            None => Self::Unknown(map.clone()),
        };
        map.map_entries().into_iter().map(clause).collect()
    }

    pub fn field(&self) -> &C {
        let (Self::Label(field)
        | Self::Expression(field)
        | Self::NodeExpression(field)
        | Self::Unknown(field)) = self;
        field
    }

    /// The key of the label that it is about.
    pub fn key(&self) -> Option<String> {
        match self {
            Self::Label(entry) => entry.entry_key(),
            Self::Expression(test) | Self::NodeExpression(test) => {
                test.key("key").as_str().map(str::to_owned)
            }
            Self::Unknown(_) => None,
        }
    }

    pub fn values(&self) -> Vec<C> {
        match self {
            Self::Label(entry) => vec![entry.clone()],
            Self::Expression(test) | Self::NodeExpression(test) => {
                test.key("values").items_or_self()
            }
            Self::Unknown(_) => Vec::new(),
        }
    }

    pub fn requirement(&self, prefix: &str) -> Requirement {
        let values = match self {
            Self::Label(entry) => vec![entry.term()],
            _ => self.values().iter().map(C::term).collect(),
        };
        self.requirement_on(prefix, values)
    }

    /// With these values in place of its own, for a caller that knows more about them.
    pub(crate) fn requirement_on(&self, prefix: &str, values: Vec<Term>) -> Requirement {
        let unreadable = |field: &C| Requirement::Unreadable(field.why_unknown());
        let key = self.key().map(|key| prefixed(prefix, key));
        let (test, key) = match (self, key) {
            (Self::Label(_), Some(key)) => {
                return Requirement::Has { key, among: Some(values), is_negated: false };
            }
            (Self::Label(field) | Self::Unknown(field), _) => return unreadable(field),
            (_, None) => return unreadable(&self.field().key("key")),
            (_, Some(key)) => (self.field(), key),
        };
        let operator = test.key("operator");
        let is_of_node = matches!(self, Self::NodeExpression(_));
        let (among, is_negated) = match operator.as_str() {
            Some("In") => (Some(values), false),
            Some("NotIn") => (Some(values), true),
            Some("Exists") => (None, false),
            Some("DoesNotExist") => (None, true),
            Some(name @ ("Gt" | "Lt")) if is_of_node => {
                let Some(bound) = bound(&values) else { return unreadable(&test.key("values")) };
                let ordering = if name == "Gt" { Ordering::Greater } else { Ordering::Less };
                return Requirement::Compares { key, ordering, bound };
            }
            _ => return unreadable(&operator),
        };
        Requirement::Has { key, among, is_negated }
    }
}

fn bound(values: &[Term]) -> Option<i64> {
    let [Term::Known(only)] = values else { return None };
    only.parse().ok()
}
