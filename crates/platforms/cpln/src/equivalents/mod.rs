//! Control Plane's other ways to say what a policy limits.

mod comparison;
mod paths;
mod values;
mod writing;

use stackform_model::{catalog::Hint, program::Field};
use stackform_policy::equivalents::{EquivalentPath, Equivalents, Meaning, StandIn};
use stackform_yaml::{Edit, Value};

pub(super) struct ControlPlane;

impl Equivalents for ControlPlane {
    fn applies_manifests(&self, key: &str) -> bool {
        key.starts_with("cpln:helmrelease") || key.starts_with("cpln:catalogtemplate")
    }

    fn meaning(&self, names: &str, hint: &Hint) -> Meaning {
        comparison::meaning(names, hint)
    }

    fn aliases(&self) -> &'static [(&'static str, &'static str)] {
        paths::aliases()
    }

    fn paths_in_other_types(&self, token: &str, path: &str) -> Vec<(&'static str, EquivalentPath)> {
        paths::paths_in_other_types(token, path)
    }

    fn equivalent_paths(&self, path: &str) -> Vec<EquivalentPath> {
        paths::equivalent_paths(path)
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

    fn exceptions<'a>(&self, field: &Field<'a>) -> Option<Field<'a>> {
        values::exceptions(field)
    }

    fn widened_by<'a>(&self, list: &Field<'a>) -> Option<Field<'a>> {
        values::widened_by(list)
    }

    fn has_side_effect(&self, field: &Field) -> bool {
        writing::has_side_effect(field)
    }

    fn companion(&self, field: &Field) -> Option<Edit> {
        writing::companion(field)
    }
}
