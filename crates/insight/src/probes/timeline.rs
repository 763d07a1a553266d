//! Draws seconds onto lanes.

use stackform_yaml::Path;

use super::seconds;
use crate::{
    figure::{round_step, round_up},
    lanes::{Bar, Lane, Lanes, Paint},
};

/// More checks than this in one lane would run together.
const MAX_MARKS: f64 = 90.0;

pub(super) struct Timeline {
    end: f64,
    lanes: Vec<Lane>,
    /// Where the last bar of the last lane ends.
    reached: f64,
}

/// A round length of axis that holds so many seconds.
pub(super) fn axis_for(seconds: f64) -> f64 {
    let step = round_step(seconds / 6.0);
    round_up(seconds / step) * step
}

impl Timeline {
    pub(super) fn new(end: f64) -> Self {
        Self { end, lanes: Vec::new(), reached: 0.0 }
    }

    pub(super) fn lane(&mut self, title: &str, path: Option<&Path>) -> &mut Self {
        self.lanes.push(Lane::new(title, path));
        self.reached = 0.0;
        self
    }

    /// Continues the lane up to a moment, unless it is already there.
    pub(super) fn until(&mut self, moment: f64, paint: Paint, text: &'static str) -> &mut Self {
        let (from, to) = (self.reached, moment.min(self.end));
        if let Some(lane) = self.lanes.last_mut().filter(|_| to > from) {
            lane.bars.push(Bar { from: from / self.end, to: to / self.end, paint, text });
            self.reached = to;
        }
        self
    }

    pub(super) fn then(&mut self, paint: Paint, text: &'static str) {
        self.until(self.end, paint, text);
    }

    /// Marks a check at each interval from `first` to `last`. Those from `passing` on pass.
    pub(super) fn checks(&mut self, first: f64, period: f64, last: f64, passing: f64) {
        let count = (last.min(self.end) - first) / period + 1e-9;
        if let Some(lane) = self.lanes.last_mut().filter(|_| self.end / period <= MAX_MARKS) {
            let steps = (0..).map(f64::from).take_while(|step| *step <= count);
            let moments = steps.map(|step| first + step * period);
            lane.marks.extend(moments.map(|moment| (moment / self.end, moment + 1e-9 >= passing)));
        }
    }

    pub(super) fn finish(self) -> Lanes {
        let step = round_step(self.end / 6.0);
        let moments = (0..=6).map(|at| f64::from(at) * step).filter(|moment| *moment < self.end);
        let ticks = moments.map(|moment| (moment / self.end, seconds(moment))).collect();
        Lanes { lanes: self.lanes, ticks, faults: Vec::new() }
    }
}
