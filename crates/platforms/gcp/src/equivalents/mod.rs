//! Google Cloud's other ways to say what a policy limits.

mod comparison;
mod paths;
mod values;
mod writing;

use stackform_model::{catalog::Hint, program::Field};
use stackform_policy::equivalents::{EquivalentPath, Equivalents, Meaning, StandIn};
use stackform_yaml::Value;

pub(super) struct GoogleCloud;

/// The settings of a node that auto-provisioning chooses to fit the pods, with no default to hold it.
const CHOSEN: [&str; 3] = ["machineType", "spot", "preemptible"];

impl Equivalents for GoogleCloud {
    fn meaning(&self, names: &str, _: &Hint) -> Meaning {
        comparison::meaning(names)
    }

    fn aliases(&self) -> &'static [(&'static str, &'static str)] {
        paths::aliases()
    }

    fn paths_in_other_types(&self, token: &str, path: &str) -> Vec<(&'static str, EquivalentPath)> {
        paths::paths_in_other_types(token, path)
    }

    fn deciders(&self) -> &'static [(&'static str, &'static str)] {
        paths::deciders()
    }

    fn stand_ins<'a>(&self, field: &Field<'a>) -> Option<Vec<StandIn<'a>>> {
        values::stand_ins(field)
    }

    fn implied(&self, field: &Field) -> Option<Value> {
        values::implied(field)
    }

    fn only_denies(&self, inputs: &Field, path: &str) -> bool {
        comparison::only_denies(inputs, path)
    }

    fn sum_key(&self, rule: &Field) -> Option<String> {
        comparison::sum_key(rule)
    }

    fn brought_by<'a>(&self, field: &Field<'a>) -> Option<Field<'a>> {
        values::brought_by(field)
    }

    fn has_side_effect(&self, field: &Field) -> bool {
        writing::has_side_effect(field)
    }
}
