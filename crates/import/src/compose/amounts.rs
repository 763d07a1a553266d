//! Counts, durations and sizes, each of which may come from a variable.

use stackform_model::{
    duration,
    units::{self, Bytes, Cpu},
};

use super::{field::Field, text::Text};

/// A number, the variable that sets it, or both.
#[derive(Clone, Debug, PartialEq)]
pub struct Amount {
    pub value: Option<i64>,
    pub variable: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Count,
    Seconds,
    Millicores,
    Mebibytes,
}

impl Amount {
    pub fn fixed(value: i64) -> Self {
        Self { value: Some(value), variable: None }
    }

    /// Reports a value that cannot be read; the caller reports one that can.
    pub fn read(field: &Field, unit: Unit) -> Option<Self> {
        let amount = field.text().and_then(|text| Self::of(field, text, unit));
        if amount.is_none() {
            field.drop_with_warning(format!("Compose needs {} here.", unit.form()));
        }
        amount
    }

    /// From a part of the field's text.
    pub fn of(field: &Field, text: &Text, unit: Unit) -> Option<Self> {
        let variable = text.as_variable().map(|variable| variable.name.clone());
        let value = match (&variable, text.known()) {
            (Some(_), None) => None,
            (Some(_), Some(known)) => Some(unit.parse(&known)?),
            (None, _) => Some(unit.parse(&field.settle(text))?),
        };
        Some(Self { value, variable })
    }

    pub fn with(&self, value: i64) -> Self {
        Self { value: Some(value), variable: self.variable.clone() }
    }
}

impl Unit {
    /// Rounds up to a whole unit.
    pub fn parse(self, text: &str) -> Option<i64> {
        let text = text.trim();
        let amount = match self {
            Self::Count => f64::from(text.parse::<u32>().ok()?),
            Self::Seconds => DURATIONS.seconds(text)?,
            Self::Millicores => cpu(text)?.millicores(),
            Self::Mebibytes => bytes(text)?.mebibytes(),
        };
        (0.0..=f64::from(i32::MAX)).contains(&amount).then(|| amount.ceil() as i64)
    }

    fn form(self) -> &'static str {
        match self {
            Self::Count => "a whole number",
            Self::Seconds => "a duration such as 30s or 1m30s",
            Self::Millicores => "a number of cores such as 0.5",
            Self::Mebibytes => "a size such as 512m or 1.5g",
        }
    }
}

/// Go's durations, with the days and weeks that Compose adds.
pub const DURATIONS: duration::Dialect =
    duration::Dialect { extra_units: &[duration::DAY, duration::WEEK], takes_sign: false };

pub fn cpu(text: &str) -> Option<Cpu> {
    text.parse().ok().map(Cpu::from_cores)
}

/// Docker counts in powers of 1024, however the unit is spelled.
pub fn bytes(text: &str) -> Option<Bytes> {
    let (number, unit) = units::split_number(text);
    let number: f64 = number.parse().ok()?;
    let unit = unit.trim_start().to_lowercase();
    let prefix = unit.strip_suffix("ib").or(unit.strip_suffix('b')).unwrap_or(&unit);
    let power = ["", "k", "m", "g", "t", "p"].iter().position(|known| *known == prefix)?;
    Some(Bytes::new(number * 1024_f64.powi(power as i32)))
}
