//! When a probe acts.

use stackform_model::program::Field;

pub(super) fn timing(probe: &Field) -> Option<String> {
    let read = |key| probe.key(key).effective_int().filter(|value| (0..=3600).contains(value));
    let (delay, period) = (read("initialDelaySeconds")?, read("periodSeconds")?);
    let failing = period * read("failureThreshold")?;
    Some(match probe.path().last()?.as_key()? {
        "livenessProbe" => {
            format!("First checked after {delay} s. Restarted after about {failing} s of failures.")
        }
        _ => format!(
            "Ready after {} s at the earliest. Loses its traffic after about {failing} s of failures.",
            delay + period * (read("successThreshold")? - 1).max(0)
        ),
    })
}
