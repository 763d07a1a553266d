//! A workload's containers, for the probe timeline. Replicas are Kubernetes pods. What the platform
//! adds is from controlplane-com/ai-plugin at 5b3309e, skills/workload-security.

use stackform_insight::{
    finding::{Finding, Reasons, Status},
    probes::{Container, Hook, Probe, Setting, Stop},
};
use stackform_model::{known::unknown_reason, program::Field};

use super::{
    link::WORKLOAD,
    workload::{self, Type},
};

pub(crate) fn probed_containers(inputs: &Field) -> Vec<Container> {
    if !inputs.owner().is(WORKLOAD) || Type::of(inputs) == Some(Type::Cron) {
        return Vec::new();
    }
    workload::containers(inputs).iter().map(container).collect()
}

fn container(container: &Field) -> Container {
    let kind = container.field("/type");
    let may_be_serverless = Type::of(container).is_none_or(|kind| kind == Type::Serverless);
    let probe = |title, key, delay| {
        let field = container.key(key);
        if field.is_absent() && may_be_serverless {
            let cause = "a serverless workload gets one whose numbers are not published";
            let text = format!("{title} probe: none is set, and {cause}");
            return Probe::unknown(title, unknown_reason(&field, text));
        }
        Probe::read(title, &field, [delay, "10", "1", "3", "1"])
    };
    let mut notes = Vec::new();
    if may_be_serverless {
        let mut because = Reasons::default();
        because.note(&kind, "Type: serverless".into());
        let text = "Control Plane adds a startup probe of its own to a serverless workload. Its \
            numbers are not published, so it is left out here.";
        notes.push(Finding::new(Status::Unknown, "Startup probe", text.into(), because));
    }
    Container {
        resource: container.owner().name.to_string(),
        name: Container::name_of(container),
        path: container.written_path(),
        startup: None,
        readiness: probe("Readiness", "readinessProbe", "10"),
        liveness: probe("Liveness", "livenessProbe", "60"),
        stop: stop(container),
        notes,
        why_no_restart: None,
    }
}

/// The default hook sleeps for half the grace period, but only in an image that has `sleep`.
fn stop(container: &Field) -> Stop {
    let grace = container.field("/rolloutOptions[0].terminationGracePeriodSeconds");
    let (own_hook, mut because) = (container.field("lifecycle.preStop"), Reasons::default());
    let (hook, text) = match own_hook.is_absent() {
        true => {
            (Hook::None, "Command before stop: sleeps half that time, if the image can (default)")
        }
        false => (Hook::OfUnknownLength, "Command before stop: may use all of that time"),
    };
    because.note(&own_hook, text.into());
    Stop { grace: Setting::read("Time to stop", &grace, "90"), hook, because }
}
