//! Amounts such as `250m` and `1.5Gi` (k8s.io/apimachinery, pkg/api/resource).

use stackform_model::{
    program::Field,
    units::{self, Bytes, Cpu},
};

/// An amount of anything: the field that holds it says of what.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Quantity {
    /// The server's own precision for requests and limits, so these add up exactly.
    thousandths: f64,
}

impl Quantity {
    pub const ZERO: Self = Self { thousandths: 0.0 };
    pub const ONE: Self = Self { thousandths: 1000.0 };

    pub fn cpu(self) -> Cpu {
        Cpu::from_millicores(self.thousandths)
    }

    pub fn bytes(self) -> Bytes {
        Bytes::new(self.number())
    }

    /// As a plain number, such as a count of GPUs.
    pub fn number(self) -> f64 {
        self.thousandths / 1000.0
    }

    pub(crate) fn is_multiple_of(self, unit: Self) -> bool {
        self.thousandths % unit.thousandths == 0.0
    }

    pub(crate) fn plus(self, other: Self) -> Self {
        Self { thousandths: self.thousandths + other.thousandths }
    }

    pub(crate) fn max(self, other: Self) -> Self {
        Self { thousandths: self.thousandths.max(other.thousandths) }
    }
}

/// Like the server, it reads a missing number as zero.
pub fn parse(text: &str) -> Option<Quantity> {
    let text = text.trim_matches(' ');
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (digits, suffix) = units::split_number(unsigned);
    let among =
        |suffixes: &[&str]| (0..).zip(suffixes).find(|(_, one)| **one == suffix).map(|p| p.0);
    let decimal = among(&["n", "u", "m", "", "k", "M", "G", "T", "P", "E"]);
    let (exponent, factor) = match (decimal, among(&["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"])) {
        (Some(step), _) => (3 * (step - 3), 1.0),
        (_, Some(step)) => (0, 1024_f64.powi(step + 1)),
        _ => (suffix.strip_prefix(['e', 'E'])?.parse::<i32>().ok()?, 1.0),
    };
    // Scaling in the text keeps 0.1 and 100m exactly equal.
    let size: f64 = format!("0{digits}e{}", exponent.saturating_add(3)).parse().ok()?;
    let thousandths = size * if text.starts_with('-') { -factor } else { factor };
    (!text.is_empty()).then_some(Quantity { thousandths })
}

/// For comparing two spellings.
pub(super) fn number(text: &str) -> Option<f64> {
    parse(text).map(Quantity::number)
}

pub(super) fn of(field: &Field) -> Option<Quantity> {
    parse(&field.coerced_text()?)
}

/// As a request or limit, which the server rounds away from zero to a thousandth.
pub(super) fn of_resource(field: &Field) -> Option<Quantity> {
    let exact = of(field)?.thousandths;
    Some(Quantity { thousandths: exact.abs().ceil().copysign(exact) })
}

/// What a mistyped amount most likely meant: `512MB` gives `512M`, and `1 gib` gives `1Gi`.
pub(super) fn respelled(text: &str) -> Option<String> {
    let (digits, unit) = Some(units::split_number(text.trim())).filter(|it| !it.1.is_empty())?;
    let unit = unit.trim().to_uppercase();
    let unit = unit.trim_end_matches('B').replace('I', "i");
    let meant = format!("{digits}{}", if unit == "K" { "k" } else { &unit });
    (!digits.is_empty() && parse(&meant).is_some()).then_some(meant)
}

/// The same for CPU, where `500 m` must not become 500 million cores.
pub(super) fn respelled_cpu(text: &str) -> Option<String> {
    let (digits, unit) = units::split_number(text.trim());
    let meant = match unit.trim().to_lowercase().trim_end_matches('s') {
        "m" | "mi" | "mb" | "mcpu" | "millicore" | "millicpu" => format!("{digits}m"),
        "core" | "cpu" | "vcpu" => digits.to_owned(),
        _ => return None,
    };
    (!digits.is_empty() && parse(&meant).is_some()).then_some(meant)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_amount_are_equal() {
        assert_eq!(parse("0.1"), parse("100m"));
        assert_eq!(parse("1.5Gi"), parse("1536Mi"));
        assert_eq!(parse("1e3"), parse("1k"));
        assert_eq!(parse("-2").map(Quantity::cpu), Some(Cpu::from_cores(-2.0)));
        assert_eq!(parse("512Mi").map(Quantity::bytes), Some(Bytes::from_gibibytes(0.5)));
    }

    #[test]
    fn case_counts_and_bytes_take_no_b() {
        for text in ["", "1K", "1gi", "512MB", "1.2.3", "1 Gi", "1e", "lots"] {
            assert_eq!(parse(text), None, "{text}");
        }
        assert_eq!(respelled("512MB").as_deref(), Some("512M"));
        assert_eq!(respelled("1 gib").as_deref(), Some("1Gi"));
        assert_eq!(respelled("2 cores"), None);
    }
}
