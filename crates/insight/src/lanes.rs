//! A picture of rows of bars along one axis, which runs from 0 to 1.

use stackform_yaml::Path;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lanes {
    pub lanes: Vec<Lane>,
    /// Where on the axis, and its label.
    pub ticks: Vec<(f64, String)>,
    /// Stretches that are marked as faulty across every lane.
    pub faults: Vec<(f64, f64)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Lane {
    pub title: String,
    pub detail: String,
    pub path: Option<Path>,
    pub bars: Vec<Bar>,
    /// Single events, and whether each went well.
    pub marks: Vec<(f64, bool)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bar {
    pub from: f64,
    pub to: f64,
    pub paint: Paint,
    pub text: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Paint {
    Idle,
    Busy,
    Good,
    /// Between the earliest and the latest.
    Maybe,
    Bad,
}

impl Lane {
    pub fn new(title: &str, path: Option<&Path>) -> Self {
        let (detail, bars, marks) = Default::default();
        Self { title: title.into(), detail, path: path.cloned(), bars, marks }
    }
}
