//! What the form needs to know of the policy at one field.

use std::sync::Arc;

use stackform_model::{
    Severity,
    policy::FieldPolicy,
    program::{Expr, Field, Role},
    words,
};
use stackform_yaml::Value;

use super::{
    Demand, FieldRule, Requirements, demand::listed, path_pattern::is_wildcard, pattern_words,
    presets::literal,
};

#[derive(Default)]
pub(crate) struct Terms {
    /// The entries for this very field whose breach would be an error.
    entries: Vec<Arc<FieldRule>>,
    /// Its others, which only advise or are waived.
    lenient: Vec<Arc<FieldRule>>,
    /// Those whose terms are told here. What is asked of every item is told once, at the collection.
    told: Vec<Arc<FieldRule>>,
    /// Also where that is said of something that holds it, or of all its items.
    is_hidden: bool,
    is_forbidden: bool,
    /// It has a fixed value, and holds a reference that may give each stack another.
    is_unsettled: bool,
}

impl Requirements {
    pub(super) fn terms(&self, field: &Field) -> Terms {
        let mut terms = Terms::default();
        let (program, resource) = (field.scope().program(), field.owner());
        let Some(token) = resource.token.as_deref().filter(|_| resource.role == Role::Resource)
        else {
            return terms;
        };
        for entry in &self.of_type(token).entries {
            let Some(steps) = entry.steps_to(field) else { continue };
            let length = entry.place.steps().len();
            let Some(rest) = entry.below(steps.get(..length).unwrap_or(steps)) else { continue };
            if !entry.clause.is_for_stack_of(program) || !entry.is_in_force(field) {
                continue;
            }
            let is_enforced = entry.clause.is_enforced(program, resource);
            let is_waived = !is_enforced && entry.clause.is_waived(program, resource);
            if rest.iter().all(is_wildcard) {
                terms.is_hidden |= entry.hidden && !is_waived;
                terms.is_forbidden |= entry.forbidden && is_enforced;
            }
            if steps.len() == length {
                if is_enforced { &mut terms.entries } else { &mut terms.lenient }
                    .push(entry.clone());
            }
            let is_for_items = entry.place.steps().last().is_some_and(is_wildcard);
            if steps.len() + usize::from(is_for_items) == length && !is_waived {
                terms.told.push(entry.clone());
            }
        }
        terms.is_unsettled =
            terms.fixed().is_some() && field.is_computed() && field.varies_by_stack();
        terms
    }
}

impl Terms {
    pub(super) fn of(field: &Field) -> Self {
        let requirements = Requirements::of(field.scope().program());
        requirements.map_or_else(Self::default, |requirements| requirements.terms(field))
    }

    /// The one value that the field may have.
    fn fixed(&self) -> Option<&Value> {
        self.entries.iter().find_map(|entry| entry.demand.equals.as_ref())
    }

    /// What the field's own entries ask, where they may speak for it in place of `other`.
    pub(super) fn own_demands(&self, other: &FieldRule) -> impl Iterator<Item = &Demand> {
        let own = self.entries.iter().chain(&self.lenient).filter(|entry| !entry.is_equivalent);
        own.filter(|entry| entry.may_replace(other)).map(|entry| &entry.demand)
    }
}

impl FieldPolicy for Terms {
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
            |entry: &Arc<FieldRule>| entry.demand.equals.is_some() && entry.required != Some(false);
        self.entries.iter().any(locks) && !self.is_unsettled
    }

    fn has_preset(&self) -> bool {
        self.entries.iter().chain(&self.lenient).any(|entry| entry.preset().is_some())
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
            let (demand, reason) = (&entry.demand, entry.clause.reason.as_deref());
            let refused =
                (!demand.none_of.is_empty()).then(|| format!("Not {}.", listed(&demand.none_of)));
            let range = demand.range().map(|range| words::capitalised(&range) + ".");
            let unexplained = match &demand.pattern {
                _ if entry.clause.severity != Severity::Error => None,
                _ if demand.equals.is_some() => Some("Set by the policy.".to_owned()),
                Some(pattern) => {
                    Some(words::capitalised(&pattern_words::wanted(pattern.source())) + ".")
                }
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
