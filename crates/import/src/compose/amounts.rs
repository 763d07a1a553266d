//! Counts, durations and sizes, each of which may come from a variable.

use stackform_model::{
    duration,
    units::{self, Bytes, Cpu},
};

use super::{field::Field, text::Text};
use crate::model::{Amount, Number};

#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Count,
    Seconds,
    Millicores,
    Mebibytes,
}

/// From a part of a field's text.
pub fn amount(field: &Field, text: &Text, unit: Unit) -> Option<Amount> {
    let variable = text.as_variable().map(|variable| variable.name.clone());
    let value = match (&variable, text.known()) {
        (Some(_), None) => None,
        (Some(_), Some(known)) => Some(unit.parse(&known)?),
        (None, _) => Some(unit.parse(&field.settle(text))?),
    };
    Some(Amount { value, variable })
}

/// From the first of the paths that is set, which overrules the others.
pub fn number(parent: &Field, paths: &[&str], unit: Unit) -> Number {
    let mut fields = paths.iter().filter_map(|path| parent.get(path));
    let Some(first) = fields.next() else {
        return Number::unset(&parent.at.get(paths.first().unwrap_or(&"")));
    };
    fields.for_each(|other| other.leave_out("Another field of the service sets the same."));
    let amount = first.text().and_then(|text| amount(first, text, unit));
    if amount.is_none() {
        first.drop_with_warning(format!("Compose needs {} here.", unit.form()));
    }
    Number::new(amount, &first.at)
}

/// The same, where 0 stands for none.
pub fn limit(parent: &Field, paths: &[&str], unit: Unit) -> Number {
    let number = number(parent, paths, unit);
    if number.value() != Some(0) {
        return number;
    }
    number.origin.leave_out("To Compose, 0 means that it is not set.");
    Number::unset(&number.origin.at)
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
