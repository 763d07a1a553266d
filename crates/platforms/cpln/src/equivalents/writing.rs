//! What else happens when a policy's value is written into an absent field.

use stackform_model::program::Field;
use stackform_policy::equivalents::keys_of;
use stackform_yaml::{Edit, Value};

use crate::workload::{Metric, Type};

pub(super) fn has_side_effect(field: &Field) -> bool {
    match keys_of(field)[..] {
        ["options", "autoscaling", ..] => false,
        // Beside any option, a metric has to be chosen.
        ["options", _, ..] => has_no_metric(field),
        [.., "cors", key] if key != "allowOrigins" => field.parent().is_absent(),
        _ => false,
    }
}

/// Limits on scaling do nothing beside the metric `disabled`, which the form would write.
pub(super) fn companion(field: &Field) -> Option<Edit> {
    let ["options", "autoscaling", key, ..] = keys_of(field)[..] else { return None };
    if matches!(key, "metric" | "multis" | "keda") || !has_no_metric(field) {
        return None;
    }
    let metric = field.field("/options.autoscaling.metric");
    let terms = metric.policy();
    let names = [Metric::Rps, Metric::Cpu, Metric::Memory].map(|one| Value::from(one.name()));
    let name = names.into_iter().find(|name| terms.lets_write(name))?;
    (!terms.has_preset()).then(|| metric.set(name))
}

/// Whether the workload is of a type that could scale, and says nothing of scaling yet.
fn has_no_metric(field: &Field) -> bool {
    Type::of(field).is_some_and(Type::is_always_on)
        && field.field("/options.autoscaling").is_absent()
}
