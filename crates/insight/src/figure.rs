//! Amounts that the design may settle only in part.

use std::{
    iter::Sum,
    ops::{Add, Mul},
};

/// An amount that is never negative: its exact value, or else a lower bound.
///
/// A lower bound is no `Known::Unknown`, as it still decides answers: 12 pods or more do not fit in
/// 10 places. A sum can also be inexact for many reasons at once, so those are collected beside it,
/// in `Reasons`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figure {
    pub value: f64,
    pub is_exact: bool,
}

/// The least and the most of something.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extent {
    pub least: Figure,
    pub most: Figure,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    Count,
    Millicores,
    Mebibytes,
}

/// Keeps `0.3 / 0.1` from rounding to the wrong whole number.
const SLACK: f64 = 1e-9;

pub(crate) fn round_up(amount: f64) -> f64 {
    (amount - SLACK).ceil().max(0.0)
}

pub(crate) fn round_down(amount: f64) -> f64 {
    (amount + SLACK).floor().max(0.0)
}

/// To two decimals, or three below 1, and no more than it needs.
pub fn number(amount: f64) -> String {
    let scale = if amount < 1.0 { 1000.0 } else { 100.0 };
    ((amount * scale).round() / scale + 0.0).to_string()
}

/// `1 node`, `12 nodes`.
pub fn counted(amount: f64, noun: &str) -> String {
    let plural = if noun.ends_with('s') { "es" } else { "s" };
    format!("{} {noun}{}", number(amount), if amount == 1.0 { "" } else { plural })
}

/// The smallest of 1, 2 and 5 times a power of ten that is no less than an amount.
pub fn round_step(amount: f64) -> f64 {
    let mut power = 0.001;
    while power * 10.0 < amount.min(1e30) {
        power *= 10.0;
    }
    [1.0, 2.0, 5.0].map(|by| by * power).into_iter().find(|s| *s >= amount).unwrap_or(power * 10.0)
}

impl Figure {
    pub const ZERO: Self = Self::exactly(0.0);
    pub const UNKNOWN: Self = Self::at_least(0.0);

    pub const fn exactly(value: f64) -> Self {
        Self { value, is_exact: true }
    }

    pub const fn at_least(value: f64) -> Self {
        Self { value, is_exact: false }
    }

    pub fn exact(self) -> Option<f64> {
        self.is_exact.then_some(self.value)
    }

    pub fn max(self, other: Self) -> Self {
        Self { value: self.value.max(other.value), is_exact: self.is_exact && other.is_exact }
    }

    /// `12`, `1.5 GiB or more` or `unknown`.
    pub fn text(self, unit: Unit) -> String {
        let amount = match unit {
            Unit::Count => number(self.value),
            Unit::Millicores => number(self.value / 1000.0),
            Unit::Mebibytes if self.value == 0.0 => "0".to_owned(),
            Unit::Mebibytes if self.value < 1024.0 => format!("{} MiB", number(self.value)),
            Unit::Mebibytes => format!("{} GiB", number(self.value / 1024.0)),
        };
        match self.is_exact {
            true => amount,
            false if self.value == 0.0 => "unknown".to_owned(),
            false => amount + " or more",
        }
    }
}

impl From<Option<f64>> for Figure {
    fn from(value: Option<f64>) -> Self {
        value.map_or(Self::UNKNOWN, Self::exactly)
    }
}

impl Add for Figure {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { value: self.value + other.value, is_exact: self.is_exact && other.is_exact }
    }
}

impl Mul for Figure {
    type Output = Self;

    /// None of an unknown amount is still none.
    fn mul(self, other: Self) -> Self {
        let is_none = self == Self::ZERO || other == Self::ZERO;
        let is_exact = is_none || self.is_exact && other.is_exact;
        Self { value: self.value * other.value, is_exact }
    }
}

impl Sum for Figure {
    fn sum<I: Iterator<Item = Self>>(figures: I) -> Self {
        figures.fold(Self::ZERO, Add::add)
    }
}

impl Extent {
    pub const ZERO: Self = Self::fixed(Figure::ZERO);

    pub const fn fixed(figure: Figure) -> Self {
        Self { least: figure, most: figure }
    }

    /// `3`, `2 – 10` or `2 – unknown`.
    pub fn text(self, unit: Unit) -> String {
        let (least, most) = (self.least.text(unit), self.most.text(unit));
        if least == most {
            return most;
        }
        let shared = [" GiB or more", " MiB or more", " or more", " GiB", " MiB"]
            .into_iter()
            .find_map(|end| least.strip_suffix(end).filter(|_| most.ends_with(end)));
        format!("{} – {most}", shared.unwrap_or(&least))
    }
}

impl Add for Extent {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { least: self.least + other.least, most: self.most + other.most }
    }
}

impl Mul for Extent {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self { least: self.least * other.least, most: self.most * other.most }
    }
}
