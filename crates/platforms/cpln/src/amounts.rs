//! CPU and memory, counted as the API counts them (libs-go, pkg/schema/base/resources.go).

use stackform_model::{
    program::Field,
    units::{self, Bytes, Cpu},
};

const MAX_LENGTH: usize = 20;

pub(crate) fn cpu(text: &str) -> Option<Cpu> {
    match split(text)? {
        (cores, "") => Some(Cpu::from_cores(cores)),
        (millicores, "m") if !text.contains('.') => Some(Cpu::from_millicores(millicores)),
        _ => None,
    }
}

/// The API converts to MiB, and rounds each unit in its own way.
pub(crate) fn memory(text: &str) -> Option<Bytes> {
    let (amount, unit) = split(text)?;
    let mebibytes = match unit {
        "Gi" => amount * 1024.0,
        "G" => (amount * 1000.0 / 1.048_576).floor(),
        "Mi" | "mi" => amount.trunc(),
        "M" | "m" => (amount.trunc() / 1.048_576).floor(),
        "Ki" | "ki" => (amount.trunc() / 1024.0).round(),
        "K" | "k" => (amount.trunc() / 1048.576).floor(),
        "" => Bytes::new(amount.trunc()).mebibytes().round(),
        _ => return None,
    };
    Some(Bytes::from_mebibytes(mebibytes))
}

/// A number with up to three decimals, and its unit.
fn split(text: &str) -> Option<(f64, &str)> {
    let (number, unit) = units::split_number(text);
    let decimals = number.split_once('.').map(|(_, decimals)| decimals.len());
    let has_bad_decimals = decimals.is_some_and(|count| !(1..=3).contains(&count));
    if text.len() > MAX_LENGTH || number.starts_with('.') || has_bad_decimals {
        return None;
    }
    Some((number.parse().ok()?, unit))
}

/// For the rules that treat CPU and memory alike.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Measure {
    /// In millicores.
    Cpu,
    /// In MiB.
    Memory,
}

impl Measure {
    /// A field's amount, or its default's.
    pub(super) fn of(self, field: &Field) -> Option<f64> {
        self.parse(&field.effective_text()?)
    }

    pub(crate) fn parse(self, text: &str) -> Option<f64> {
        match self {
            Self::Cpu => cpu(text).map(Cpu::millicores),
            Self::Memory => memory(text).map(Bytes::mebibytes),
        }
    }

    /// What a text with a near miss of a unit, such as `512MB` or `2 cores`, probably meant.
    pub(super) fn guess(self, text: &str) -> Option<String> {
        let (number, unit) = units::split_number(text.trim());
        let scale = match (self, unit.trim().to_ascii_lowercase().as_str()) {
            (Self::Cpu, "m" | "mi" | "millicores") => 1.0,
            (Self::Cpu, "" | "core" | "cores" | "cpu" | "vcpu") => 1000.0,
            (Self::Memory, "m" | "mb" | "mi" | "mib") => 1.0,
            (Self::Memory, "g" | "gb" | "gi" | "gib") => 1024.0,
            (Self::Memory, "t" | "tb" | "ti" | "tib") => 1024.0 * 1024.0,
            _ => return None,
        };
        let number: f64 = number.parse().ok()?;
        // Half a millicore is no amount, so 0.5m is half a core.
        let is_too_small = scale == 1.0 && number.fract() != 0.0 && number < self.smallest();
        let scale = if is_too_small { self.large_unit() } else { scale };
        let guess = self.write((number * scale).round());
        self.parse(&guess).map(|_| guess)
    }

    /// The least that the API gives a container.
    pub(super) fn smallest(self) -> f64 {
        if self == Self::Cpu { 25.0 } else { 32.0 }
    }

    /// A core, or a GiB.
    pub(super) fn large_unit(self) -> f64 {
        if self == Self::Cpu { 1000.0 } else { 1024.0 }
    }

    pub(super) fn write(self, amount: f64) -> String {
        match self {
            Self::Cpu => format!("{}m", amount.ceil()),
            Self::Memory if amount >= 1024.0 && amount % 1024.0 == 0.0 => {
                format!("{}Gi", amount / 1024.0)
            }
            Self::Memory => format!("{}Mi", amount.ceil()),
        }
    }

    /// The least that a minimum may be where it must stay close to its maximum: a quarter of it,
    /// and within 4 cores or 4 GiB.
    pub(super) fn floor_under(self, most: f64) -> f64 {
        let gap = if self == Self::Cpu { 4000.0 } else { 4096.0 };
        (most / 4.0).max(most - gap)
    }

    /// How to write one, to follow "must be".
    pub(super) fn form(self) -> &'static str {
        match self {
            Self::Cpu => {
                "whole millicores such as 250m, or cores with up to 3 decimals such as 0.5"
            }
            Self::Memory => "a number with the unit Mi, Gi, Ki, M, G or k, such as 512Mi or 1.5Gi",
        }
    }
}
