//! How many replicas run, when, and as whom. The limits are those of terraform-provider-cpln,
//! resource_workload.go.

use std::ops::RangeInclusive;

use stackform_import::{
    Traced,
    model::{Autoscaling, Container, Job, Metric, Overlap, Rollout, Sourced, Workload},
};

use super::Writer;
use crate::schedule;

const MOST: i64 = i32::MAX as i64;
const REQUEST_SECONDS: i64 = 600;
const IDS: RangeInclusive<i64> = 1..=65534;
/// The proxy's own user, whose traffic escapes the firewall.
const PROXY_USER: i64 = 1337;

impl Writer<'_, '_> {
    pub(super) fn running(
        &mut self,
        workload: &Workload,
        is_stateful: bool,
        properties: &mut Traced,
    ) {
        let at = &workload.at;
        let mut suspend = Traced::from(workload.switched_off.as_ref().map(|off| off.kept(true)));
        let mut rollout = Traced::default();
        let mut options = Traced::default();
        if let Some(job) = &workload.job {
            properties.push("jobs", self.job(job));
            if job.schedule.is_none() {
                suspend = suspend.or(|| true.into());
            }
            if suspend.is_set() {
                options.set("capacityAi", false);
                options.set("suspend", suspend);
                options.set("autoscaling.metric", "disabled");
            }
            if workload.replicas.amount.is_some() && workload.replicas.value() != Some(1) {
                workload.replicas.origin.drop_with_warning("Each run is one replica.");
            }
        } else {
            let reason = "The source does not resize containers, so Capacity AI is off.";
            options.set("capacityAi", at.assumed(false, reason));
            let reason = format!(
                "The source lets a request take any time, and Control Plane would end it after 5 \
                 seconds. It has {REQUEST_SECONDS}."
            );
            options.set("timeoutSeconds", at.assumed(REQUEST_SECONDS, reason));
            options.set("suspend", suspend);
            options.set("autoscaling", self.scaling(workload));
            rollout = self.rollout(&workload.rollout, is_stateful);
        }
        properties.set("options", options);
        let grace_period = self.values.number(&workload.grace_period, 0..=900);
        rollout.set("terminationGracePeriodSeconds", grace_period);
        properties.push("rolloutOptions", rollout);
    }

    fn scaling(&mut self, workload: &Workload) -> Traced {
        if let Some(autoscaling) = &workload.autoscaling {
            return self.autoscaling(autoscaling);
        }
        let mut scaling = Traced::map([("metric", "disabled".into())]);
        for bound in ["minScale", "maxScale"] {
            scaling.set(bound, self.values.number(&workload.replicas, 0..=MOST).or(|| 1.into()));
        }
        scaling
    }

    fn autoscaling(&mut self, autoscaling: &Autoscaling) -> Traced {
        let mut targets = Vec::new();
        for target in &autoscaling.targets {
            let mut percent = target.percent.clone();
            percent.origin.remark_important(
                "The source measures this against the containers' requests. Control Plane has only \
                 their size, which is their limit where they have one.",
            );
            let metric = if target.metric.value == Metric::Cpu { "cpu" } else { "memory" };
            targets.push(Traced::map([
                ("metric", target.metric.origin.kept(metric)),
                ("target", self.values.number(&percent, 1..=100)),
            ]));
        }
        let mut scaling = match targets.len() {
            1 => targets.remove(0),
            _ => Traced::map([("multis", Traced::list(targets))]),
        };
        scaling.set("minScale", self.values.number(&autoscaling.least, 1..=MOST));
        scaling.set("maxScale", self.values.number(&autoscaling.most, 1..=MOST));
        scaling
    }

    fn rollout(&mut self, rollout: &Rollout, is_stateful: bool) -> Traced {
        let mut traced = Traced::default();
        traced.set("maxSurgeReplicas", rollout.most_extra.as_ref().map(Sourced::kept));
        match &rollout.most_unavailable {
            Some(amount) if is_stateful => {
                amount.origin.leave_out("A stateful workload has no such setting.");
            }
            amount => traced.set("maxUnavailableReplicas", amount.as_ref().map(Sourced::kept)),
        }
        if let Some(seconds) = &rollout.settling_time {
            traced.set("minReadySeconds", self.values.number(seconds, 0..=MOST));
        }
        if let Some(order) = &rollout.is_one_by_one {
            let policy = if order.value { "OrderedReady" } else { "Parallel" };
            traced.set("scalingPolicy", order.origin.kept(policy));
        }
        traced
    }

    fn job(&mut self, job: &Job) -> Traced {
        let mut traced = Traced::map([("schedule", when(job))]);
        if let Some(overlap) = &job.overlap {
            let policy = match overlap.value {
                Overlap::Allow => "Allow",
                Overlap::Skip => "Forbid",
                Overlap::Replace => "Replace",
            };
            traced.set("concurrencyPolicy", overlap.origin.kept(policy));
        }
        traced.set("historyLimit", self.values.number(&job.history, 1..=10));
        if let Some(restarts) = &job.restarts_in_place {
            let policy = if restarts.value { "OnFailure" } else { "Never" };
            traced.set("restartPolicy", restarts.origin.kept(policy));
        }
        traced.set("activeDeadlineSeconds", self.values.number(&job.deadline, 1..=86400));
        traced
    }
}

fn when(job: &Job) -> Traced {
    let Some(schedule) = &job.schedule else {
        let reason = "Control Plane has no job that runs once, so it is a suspended cron workload. \
            Start it by hand.";
        return job.origin.changed("0 0 1 1 *", reason).important();
    };
    let traced = match schedule::respelled(&schedule.value) {
        Some(plain) if plain != schedule.value => {
            let reason = "It is the same schedule in plain numbers, which Control Plane needs.";
            schedule.origin.changed(plain, reason)
        }
        _ => schedule.kept(),
    };
    job.origin.kept(traced)
}

/// A workload has one user and one group for all its containers.
pub(super) fn security(workload: &Workload, containers: &[&Container], properties: &mut Traced) {
    let users: Vec<_> = containers.iter().map(|own| own.security.user.as_ref()).collect();
    match shared_id(&users).filter(|user| *user != PROXY_USER) {
        Some(user) => {
            let origins = users.iter().flatten().map(|own| &own.origin);
            let user = origins.fold(Traced::from(user), |traced, origin| origin.kept(traced));
            properties.set("securityOptions.runAsUser", user);
        }
        None => users.iter().flatten().for_each(|user| {
            user.origin.drop_with_warning(
                "A workload has one user for all its containers, from 1 to 65534, and 1337 would \
                 escape the firewall. Each runs as its image says.",
            );
        }),
    }
    let groups: Vec<_> = containers.iter().map(|own| own.security.group.as_ref()).collect();
    let of_volumes = workload.volume_group.as_ref().filter(|group| IDS.contains(&group.value));
    let mut traced = Traced::from(of_volumes.map(Sourced::kept));
    let group = shared_id(&groups).filter(|own| of_volumes.is_none_or(|other| other.value == *own));
    if let Some(group) = group {
        traced = traced.or(|| group.into());
        for own in groups.iter().flatten() {
            traced = own.origin.changed(traced, "The group becomes the one that owns the volumes.");
        }
    }
    properties.set("securityOptions.fileSystemGroupId", traced);
}

/// The number that all have, if Control Plane takes it.
fn shared_id(ids: &[Option<&Sourced<i64>>]) -> Option<i64> {
    let first = ids.first().copied().flatten()?.value;
    let is_shared = ids.iter().all(|id| id.is_some_and(|id| id.value == first));
    (is_shared && IDS.contains(&first)).then_some(first)
}
