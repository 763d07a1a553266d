//! The replicas that an autoscaler asks for under a load (the Kubernetes manual, "Horizontal Pod
//! Autoscaling", algorithm details).

use stackform_yaml::Path;

use crate::{
    figure::{Extent, Unit, counted, number, round_step, round_up},
    finding::{Finding, Reasons, Status},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Autoscaler {
    pub name: String,
    pub path: Path,
    pub replicas: Extent,
    pub metrics: Vec<Metric>,
    /// The declaration that it scales, if that is another one of the design.
    pub target: Option<Path>,
    pub up: Tolerance,
    pub down: Tolerance,
    /// The fields behind `replicas`.
    pub bounds: Reasons,
    pub because: Reasons,
}

/// How far from its target a metric may be, as a share, before anything is done. It is infinite
/// where scaling that way is turned off.
pub type Tolerance = f64;

#[derive(Clone, Debug, PartialEq)]
pub struct Metric {
    pub name: String,
    /// Of the load: `cores in all`.
    pub unit: String,
    pub gauge: Gauge,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gauge {
    /// The replicas share the load, and each should carry this much.
    Shared(f64),
    /// One reading, which should be this.
    Whole(f64),
    /// The controller cannot compute it, and so never scales down.
    Broken,
    Unknown,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    pub replicas: Option<f64>,
    pub finding: Finding,
}

/// Replicas against one metric's load, with the other loads as they are.
#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    /// The end of the axis of load.
    pub end: f64,
    /// Each load from which the count is another, and that count.
    pub steps: Vec<(f64, f64)>,
}

/// A curve with more steps than this is drawn from samples.
const SAMPLES: u32 = 480;

impl Metric {
    pub fn new(name: &str, unit: &str, gauge: Gauge) -> Self {
        let is_usable = |target: f64| target > 0.0 && target.is_finite();
        let gauge = match gauge {
            Gauge::Shared(target) | Gauge::Whole(target) if !is_usable(target) => Gauge::Unknown,
            _ => gauge,
        };
        Self { name: name.into(), unit: unit.into(), gauge }
    }

    /// The load that is just on target for so many replicas. `None` if no load can be set.
    pub fn on_target(&self, running: f64) -> Option<f64> {
        match self.gauge {
            Gauge::Shared(each) => Some(each * running),
            Gauge::Whole(target) => Some(target),
            Gauge::Broken | Gauge::Unknown => None,
        }
    }
}

impl Autoscaler {
    /// Whether the replicas that run now bear on the answer.
    pub fn has_memory(&self) -> bool {
        self.up > 0.0 || self.down > 0.0
    }

    /// The end of a metric's axis: a little past the load that reaches the maximum.
    pub fn axis(&self, metric: &Metric) -> f64 {
        let (least, most) = (self.replicas.least.value.max(1.0), self.replicas.most.value.max(1.0));
        let full = match metric.gauge {
            Gauge::Shared(each) => each * most,
            Gauge::Whole(target) => target * (most / least).max(2.0),
            Gauge::Broken | Gauge::Unknown => 1.0,
        };
        let step = round_step(full / 5.0);
        round_up(full * 1.2 / step) * step
    }

    fn asked_by(&self, metric: &Metric, load: f64, running: f64) -> Option<f64> {
        let (ratio, wanted) = match metric.gauge {
            Gauge::Shared(each) => (load / (each * running), load / each),
            Gauge::Whole(target) => (load / target, running.max(1.0) * load / target),
            Gauge::Broken => return Some(running),
            Gauge::Unknown => return None,
        };
        let is_tolerated =
            running > 0.0 && (1.0 - self.down - 1e-9..=1.0 + self.up + 1e-9).contains(&ratio);
        Some(if is_tolerated { running } else { round_up(wanted) })
    }

    /// What the metrics ask for, and what the limits leave of it.
    fn decide(&self, loads: &[f64], running: f64) -> Option<(f64, f64)> {
        let mut asks =
            self.metrics.iter().zip(loads).map(|(one, load)| self.asked_by(one, *load, running));
        let first = asks.next()??;
        let asked = asks.try_fold(first, |most, ask| Some(most.max(ask?)))?;
        Some((asked, asked.max(self.replicas.least.exact()?).min(self.replicas.most.exact()?)))
    }

    /// `loads` has one for each metric.
    pub fn under(&self, loads: &[f64], running: f64) -> Outcome {
        let because = self.bounds.clone().and(&self.because);
        let Some((asked, replicas)) = self.decide(loads, running) else {
            let text = format!("Unknown. Its range is {}.", self.replicas.text(Unit::Count));
            return Outcome {
                replicas: None,
                finding: Finding::new(Status::Unknown, "Replicas", text, because),
            };
        };
        let is_broken = self.metrics.iter().any(|metric| metric.gauge == Gauge::Broken);
        let (status, text) = if asked > replicas {
            (
                Status::Risky,
                format!("The load asks for {}, and the maximum holds it back.", number(asked)),
            )
        } else if is_broken {
            (
                Status::Risky,
                "A metric cannot be computed, so it never scales down, nor up on that metric."
                    .into(),
            )
        } else if asked < replicas {
            (
                Status::Plain,
                format!("The load asks for {}, and the minimum holds it up.", number(asked)),
            )
        } else {
            (Status::Plain, "That is what the load asks for, and within its range.".into())
        };
        let steps = self.metrics.iter().zip(loads);
        let workings = steps.map(|(metric, load)| self.working(metric, *load, running)).collect();
        let finding = Finding::new(status, &counted(replicas, "replica"), text, because);
        Outcome { replicas: Some(replicas), finding: Finding { workings, ..finding } }
    }

    fn working(&self, metric: &Metric, load: f64, running: f64) -> String {
        let (sum, exact) = match metric.gauge {
            Gauge::Shared(each) => {
                (format!("{} ÷ {} for each", number(load), number(each)), load / each)
            }
            Gauge::Whole(target) => {
                let running = running.max(1.0);
                let sum =
                    format!("{} running × {} ÷ {}", number(running), number(load), number(target));
                (sum, running * load / target)
            }
            Gauge::Broken | Gauge::Unknown => {
                return format!("{}: cannot be computed", metric.name);
            }
        };
        let asked = self.asked_by(metric, load, running).unwrap_or(running);
        let end = match if exact > running { self.up } else { self.down } {
            _ if asked == round_up(exact) => "so".to_owned(),
            f64::INFINITY => "but scaling that way is off, so it stays at".to_owned(),
            share => format!("within {}% of those running, so it stays at", number(share * 100.0)),
        };
        format!("{}: {sum} = {}, {end} {}", metric.name, number(exact), number(asked))
    }

    pub fn curve(&self, position: usize, loads: &[f64], running: f64) -> Option<Curve> {
        let end = self.axis(self.metrics.get(position)?);
        let mut loads = loads.to_vec();
        let mut at = |load: f64| {
            *loads.get_mut(position)? = load;
            Some(self.decide(&loads, running)?.1)
        };
        let (mut steps, mut last) = (vec![(0.0, at(0.0)?)], at(0.0)?);
        let stride = end / f64::from(SAMPLES);
        for load in (1..=SAMPLES).map(|sample| f64::from(sample) * stride) {
            let replicas = at(load)?;
            if replicas != last {
                // More load never means fewer replicas, so halving finds where the count changes.
                let (mut below, mut above) = (load - stride, load);
                for _ in 0..24 {
                    let middle = (below + above) / 2.0;
                    *(if at(middle)? == last { &mut below } else { &mut above }) = middle;
                }
                steps.push((below, replicas));
                last = replicas;
            }
        }
        Some(Curve { end, steps })
    }
}
