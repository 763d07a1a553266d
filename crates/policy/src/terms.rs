//! What the form needs to know of the policy at one field.

use stackform_model::{
    policy::FieldPolicy,
    program::{Expr, Field},
    words,
};
use stackform_yaml::Value;

use super::{
    Demand, FieldRule, Requirements, demand::listed, path_pattern::is_wildcard, presets::literal,
};

#[derive(Default)]
pub(crate) struct Terms<'p> {
    /// The entries for this very field.
    entries: Vec<&'p FieldRule>,
    /// Those whose terms are told here. What is asked of every item is told once, at the collection.
    told: Vec<&'p FieldRule>,
    /// Also where that is said of something that holds it, or of all its items.
    is_hidden: bool,
    is_forbidden: bool,
    /// It has a fixed value, and holds a reference that may give each stack another.
    is_unsettled: bool,
}

impl Requirements {
    pub(super) fn terms(&self, field: &Field) -> Terms<'_> {
        let mut terms = Terms::default();
        let (Some(kind), Some(steps)) = (field.kind(), field.input_steps()) else { return terms };
        for entry in self.entries.iter().filter(|entry| entry.is_for(kind)) {
            if !entry.is_for_stack_of(field.scope().program()) {
                continue;
            }
            let shared = steps.get(..entry.place.steps().len()).unwrap_or(steps);
            let Some(rest) = entry.place.below(shared) else { continue };
            if !entry.is_in_force(field) {
                continue;
            }
            if rest.iter().all(is_wildcard) {
                terms.is_hidden |= entry.hidden;
                terms.is_forbidden |= entry.forbidden;
            }
            if steps.len() == entry.place.steps().len() {
                terms.entries.push(entry);
            }
            let is_for_items = entry.place.steps().last().is_some_and(is_wildcard);
            if steps.len() + usize::from(is_for_items) == entry.place.steps().len() {
                terms.told.push(entry);
            }
        }
        terms.is_unsettled =
            terms.fixed().is_some() && field.is_computed() && field.varies_by_stack();
        terms
    }
}

impl<'p> Terms<'p> {
    pub(super) fn of(field: &Field<'p>) -> Self {
        let requirements = Requirements::of(field.scope().program());
        requirements.map_or_else(Self::default, |requirements| requirements.terms(field))
    }

    /// The one value that the field may have.
    fn fixed(&self) -> Option<&Value> {
        self.entries.iter().find_map(|entry| entry.demand.equals.as_ref())
    }

    /// What the policy's own entries for this field ask, leaving out those of its equivalent paths.
    pub(super) fn own_demands(&self) -> impl Iterator<Item = &Demand> {
        self.entries.iter().filter(|entry| !entry.is_equivalent).map(|entry| &entry.demand)
    }
}

impl FieldPolicy for Terms<'_> {
    fn is_hidden(&self) -> bool {
        self.is_hidden
    }

    fn is_forbidden(&self) -> bool {
        self.is_forbidden
    }

    /// A field that may be left out is not locked: the user decides whether to have it. Nor is one
    /// that varies by stack, which no fix may overwrite: only the user can.
    fn is_locked(&self) -> bool {
        let locks =
            |entry: &&FieldRule| entry.demand.equals.is_some() && entry.required != Some(false);
        self.entries.iter().any(locks) && !self.is_unsettled
    }

    fn has_preset(&self) -> bool {
        self.entries.iter().any(|entry| entry.preset().is_some())
    }

    fn is_required(&self) -> bool {
        self.entries.iter().any(|entry| entry.required == Some(true))
    }

    fn admits(&self, value: &Value) -> bool {
        self.entries.iter().all(|entry| entry.demand.shortfall(value).is_none())
    }

    fn lets_write(&self, value: &Value) -> bool {
        !self.is_forbidden
            && match Expr::of(value) {
                Expr::Text(text) => self.admits(&Value::from(&*text)),
                other => other.is_computed() || self.admits(value),
            }
    }

    fn choices(&self, field: &Field) -> Vec<(&Value, Value)> {
        let listed =
            self.entries.iter().map(|entry| &entry.demand.one_of[..]).find(|all| !all.is_empty());
        let listed =
            self.fixed().filter(|_| !self.is_locked()).map(std::slice::from_ref).or(listed);
        let admitted = listed.into_iter().flatten().filter(|value| self.admits(value));
        admitted.map(|value| (value, literal(value, field.shape()))).collect()
    }

    fn in_words(&self) -> Option<String> {
        let mut sentences: Vec<String> = Vec::new();
        for entry in &self.told {
            let (demand, reason) = (&entry.demand, entry.reason.as_deref());
            let refused =
                (!demand.none_of.is_empty()).then(|| format!("Not {}.", listed(&demand.none_of)));
            let range = demand.range().map(|range| words::capitalised(&range) + ".");
            let unexplained = match &demand.pattern {
                _ if demand.equals.is_some() => Some("Set by the policy.".to_owned()),
                Some(pattern) => Some(format!("Must match {}", pattern.source())),
                None if entry.required == Some(true) => {
                    Some("The policy asks for this.".to_owned())
                }
                None => {
                    (!demand.one_of.is_empty()).then(|| "The policy limits the choice.".to_owned())
                }
            };
            for sentence in
                [range, refused, reason.map(str::to_owned).or(unexplained)].into_iter().flatten()
            {
                if !sentences.contains(&sentence) {
                    sentences.push(sentence);
                }
            }
        }
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }
}
