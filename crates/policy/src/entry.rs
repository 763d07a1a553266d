//! An entry of `fields`, as it binds one place.

use std::sync::Arc;

use stackform_model::{
    Severity,
    catalog::Kind,
    program::{Declaration, Field, Scope},
};
use stackform_yaml::{Segment, Value};

use crate::{Clause, Demand, PathPattern, equivalents::Guard, options};

/// What is asked of one field or option.
#[derive(Clone)]
pub(crate) struct FieldRule {
    pub clause: Arc<Clause>,
    /// Whether `place` starts at a resource's options, and not at its inputs.
    pub is_option: bool,
    pub place: PathPattern,
    pub demand: Demand,
    /// `Some(false)` lets the field be left out where no default is known.
    pub required: Option<bool>,
    pub forbidden: bool,
    pub default: Option<Value>,
    pub hidden: bool,
    /// Written for many types at once.
    pub is_broad: bool,
    /// Written for another version of this kind.
    pub is_inherited: bool,
    /// Written for another place that does the same job.
    pub is_equivalent: bool,
    pub guard: Option<Guard>,
}

/// An entry for the inputs of one type.
#[derive(Clone)]
pub(crate) struct Bound {
    pub kind: Arc<Kind>,
    pub rule: FieldRule,
}

impl FieldRule {
    /// Whether a design can breach it.
    pub fn binds(&self) -> bool {
        self.forbidden || self.required == Some(true) || !self.demand.is_empty()
    }

    pub fn asking(&self, demand: Demand) -> Self {
        Self { demand, ..self.clone() }
    }

    pub fn preset(&self) -> Option<&Value> {
        self.demand.equals.as_ref().or(self.default.as_ref())
    }

    /// Whether every design has to keep it, but for those with a waiver.
    pub fn is_unconditional(&self) -> bool {
        self.clause.severity == Severity::Error
            && self.clause.stacks.is_empty()
            && self.guard.is_none()
    }

    pub fn has_place_of(&self, other: &Self) -> bool {
        self.is_option == other.is_option && self.place == other.place
    }

    /// Whether a value in its place is an error, whatever the stack.
    pub fn rules_out(&self, value: &Value) -> bool {
        self.is_unconditional() && (self.forbidden || self.demand.shortfall(value).is_some())
    }

    /// Whether it may speak for its own place, where the other entry only reaches that indirectly.
    pub fn may_replace(&self, other: &Self) -> bool {
        self.clause.may_replace(&other.clause) && (other.is_broad || !self.is_broad)
    }

    /// Where its place starts.
    pub fn start<'a>(&self, scope: &'a Scope<'a>, resource: &'a Declaration) -> Field<'a> {
        if self.is_option { options::of(scope, resource) } else { scope.inputs(resource) }
    }

    /// The steps from that start to a field, if it lies there.
    pub fn steps_to<'f>(&self, field: &'f Field) -> Option<&'f [Segment]> {
        if self.is_option { options::steps_to(field) } else { field.input_steps() }
    }

    /// The steps that are left below a path, if that path lies on the way to its place.
    pub fn below(&self, steps: &[Segment]) -> Option<&[Segment]> {
        if self.is_option { self.place.below_in_any_case(steps) } else { self.place.below(steps) }
    }

    /// Whether its guard lets it bind a field on its path. Above the guard, it may.
    pub fn is_in_force(&self, field: &Field) -> bool {
        let Some(guard) = self.guard else { return true };
        let depth = field.input_steps().map_or(0, <[_]>::len);
        let Some(levels) = depth.checked_sub(guard.depth) else { return true };
        (guard.holds)(&(0..levels).fold(field.clone(), |field, _| field.parent()))
    }
}
