//! From a hang to the restart. Each check of a hung app takes its whole timeout.

use stackform_model::known::Known;

use super::{
    Container, FAILURES, Hook, PERIOD, Probe, TIMEOUT, Timing, When,
    timeline::{Timeline, axis_for},
};
use crate::{
    finding::{Finding, Status},
    lanes::{Lanes, Paint},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Hang {
    pub traffic_stops: When,
    /// When the liveness probe gives up.
    pub noticed: When,
    /// When the container is gone, and the next can start.
    pub restarted: When,
    pub findings: Vec<Finding>,
    pub picture: Lanes,
}

/// What a container gets between the signal and the kill, whatever is left of its grace period
/// (kubernetes/kubernetes, pkg/kubelet/kuberuntime, `minimumGracePeriodInSeconds`).
const LEAST_GRACE: f64 = 2.0;

const DECIDING: [usize; 3] = [PERIOD, TIMEOUT, FAILURES];

impl Timing {
    /// A probe makes one check at a time, so a long timeout stretches its interval.
    fn pace_of_timeouts(self) -> f64 {
        self.period.max(self.timeout)
    }
}

impl Probe {
    fn gives_up(&self) -> When {
        match self.timing {
            Known::Is(Some(timing)) => {
                let earliest = (timing.failures - 1.0) * timing.pace_of_timeouts() + timing.timeout;
                When::Between(earliest, earliest + timing.period)
            }
            Known::Is(None) => When::Never,
            Known::Unknown(_) => When::Unknown,
        }
    }
}

impl Container {
    /// At the earliest it obeys the signal to stop at once, and at the latest it is killed.
    pub fn restart_after_hang(&self) -> When {
        let noticed = self.liveness.gives_up();
        let When::Between(earliest, latest) = noticed else { return noticed };
        let Some(grace) = self.stop.grace.value.exact() else { return When::Unknown };
        let (shortest, longest) = match self.stop.hook {
            Hook::None => (0.0, 0.0),
            Hook::Sleep(length) => (length.min(grace), length.min(grace)),
            Hook::OfUnknownLength => (0.0, grace),
        };
        When::Between(earliest + shortest, latest + grace.max(longest + LEAST_GRACE))
    }

    pub fn hang(&self) -> Hang {
        let (noticed, restarted) = (self.liveness.gives_up(), self.restart_after_hang());
        let traffic_stops = match (self.readiness.gives_up(), restarted) {
            (When::Between(a, b), When::Between(c, d)) => When::Between(a.min(c), b.min(d)),
            (known @ When::Between(..), When::Unknown) => known,
            (When::Never, other) | (other, When::Never) => other,
            _ => When::Unknown,
        };
        Hang {
            traffic_stops,
            noticed,
            restarted,
            findings: vec![
                self.loss_in_words(traffic_stops),
                self.restart_in_words(noticed, restarted),
            ],
            picture: self.hang_picture(traffic_stops, noticed, restarted),
        }
    }

    fn loss_in_words(&self, stops: When) -> Finding {
        let mut because = self.readiness.because(&DECIDING);
        if stops != self.readiness.gives_up() || stops == When::Never {
            because = because.and(&self.liveness.because(&DECIDING)).and(&self.stop.grace.because);
        }
        let (status, text) = match stops {
            When::Unknown => {
                (Status::Unknown, "Unknown: the design does not settle a probe.".into())
            }
            When::Never => (Status::Risky, "Never: no probe notices the hang.".into()),
            _ if self.restart_after_hang() == When::Unknown => (
                Status::Plain,
                format!("{} after the hang, unless it is restarted sooner.", stops.text()),
            ),
            _ if self.readiness.is_absent() => (
                Status::Risky,
                format!("Only when the container is gone, {} after the hang.", stops.text()),
            ),
            _ => (Status::Plain, format!("{} after the hang.", stops.text())),
        };
        Finding::new(status, "Traffic stops", text, because)
    }

    fn restart_in_words(&self, noticed: When, restarted: When) -> Finding {
        let mut because = self.liveness.because(&DECIDING);
        let (status, text) = match (noticed, restarted) {
            (When::Never, _) => {
                (Status::Risky, "Never: only a liveness probe restarts a hung container.".into())
            }
            (When::Unknown, _) => {
                (Status::Unknown, "Unknown: the design does not settle the liveness probe.".into())
            }
            (_, When::Unknown) => (
                Status::Unknown,
                format!(
                    "Unknown: it is told to stop after {}, but its time to stop is not settled.",
                    noticed.text()
                ),
            ),
            _ => (
                Status::Plain,
                format!(
                    "{} after the hang. It is told to stop after {}, and killed if it is still there when its time to stop is over.",
                    restarted.text(),
                    noticed.text()
                ),
            ),
        };
        if let When::Between(..) = noticed {
            because = because.and(&self.stop.grace.because).and(&self.stop.because);
        }
        Finding::new(
            status,
            if self.restarts() { "Restarted" } else { "Stopped for good" },
            text,
            because,
        )
    }

    fn hang_picture(&self, traffic: When, noticed: When, restarted: When) -> Lanes {
        let latest = |when| if let When::Between(_, latest) = when { latest } else { 0.0 };
        let last = latest(self.readiness.gives_up()).max(latest(noticed)).max(latest(restarted));
        let mut line = Timeline::new(axis_for((last * 1.2).max(30.0)));
        line.lane("Container", Some(&self.path));
        match (noticed, restarted) {
            (When::Between(told, _), When::Between(earliest, latest)) => line
                .until(told, Paint::Bad, "hung")
                .until(earliest, Paint::Busy, "stop hook")
                .until(latest, Paint::Maybe, "goes away")
                .then(Paint::Busy, if self.restarts() { "restarts" } else { "gone" }),
            (When::Never, _) => line.then(Paint::Bad, "stays hung"),
            _ => line.then(Paint::Idle, "unknown"),
        }
        for probe in [&self.readiness, &self.liveness] {
            if let (Known::Is(Some(timing)), When::Between(earliest, latest)) =
                (&probe.timing, probe.gives_up())
            {
                line.lane(probe.title, Some(&probe.path)).until(earliest, Paint::Bad, "");
                line.until(latest, Paint::Maybe, "gives up");
                line.checks(timing.timeout, timing.pace_of_timeouts(), earliest, f64::MAX);
            }
        }
        line.lane("Traffic", None);
        match traffic {
            When::Between(earliest, latest) => line
                .until(earliest, Paint::Bad, "requests fail")
                .until(latest, Paint::Maybe, "stops")
                .then(Paint::Idle, "none"),
            When::Never => line.then(Paint::Bad, "requests fail"),
            When::Unknown => line.then(Paint::Idle, "unknown"),
        }
        line.finish()
    }
}
