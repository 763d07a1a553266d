//! Durations such as `1h30m`. Programs differ in the units that they take, so each has a dialect.

use crate::units::split_number;

/// A unit's suffix, and its length in nanoseconds.
pub type Unit = (&'static str, f64);

pub const DAY: Unit = ("d", 86_400e9);
pub const WEEK: Unit = ("w", 604_800e9);

const GO_UNITS: [Unit; 8] = [
    ("ns", 1.0),
    ("us", 1e3),
    // The micro sign, and the Greek letter.
    ("\u{b5}s", 1e3),
    ("\u{3bc}s", 1e3),
    ("ms", 1e6),
    ("s", 1e9),
    ("m", 60e9),
    ("h", 3600e9),
];

/// How a program's durations differ from those of Go's `time.ParseDuration`.
pub struct Dialect {
    pub extra_units: &'static [Unit],
    pub takes_sign: bool,
}

impl Dialect {
    /// Go's own, which Pulumi's `customTimeouts` use.
    pub const GO: Self = Self { extra_units: &[], takes_sign: true };

    pub fn seconds(&self, text: &str) -> Option<f64> {
        Some(self.nanoseconds(text)? / 1e9)
    }

    /// A whole number.
    pub fn nanoseconds(&self, text: &str) -> Option<f64> {
        let mut rest = match text.strip_prefix(['+', '-']) {
            Some(unsigned) if self.takes_sign => unsigned,
            _ => text,
        };
        if rest == "0" {
            return Some(0.0);
        }
        let mut total = 0.0;
        loop {
            let (number, after) = split_number(rest);
            let suffix_end = after.find(|c: char| !c.is_alphabetic()).unwrap_or(after.len());
            let (suffix, after) = after.split_at(suffix_end);
            total += number.parse::<f64>().ok()? * self.unit_length(suffix)?;
            rest = after;
            if rest.is_empty() {
                break;
            }
        }
        Some(if text.starts_with('-') { -total.round() } else { total.round() })
    }

    fn unit_length(&self, suffix: &str) -> Option<f64> {
        let mut units = GO_UNITS.iter().chain(self.extra_units);
        units.find(|(known, _)| *known == suffix).map(|(_, length)| *length)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_add_up() {
        for (text, seconds) in
            [("1h30m", 5400.0), ("1.5s", 1.5), (".5m", 30.0), ("250ms", 0.25), ("-2m", -120.0)]
        {
            assert_eq!(Dialect::GO.seconds(text), Some(seconds), "{text}");
        }
    }

    #[test]
    fn only_zero_needs_no_unit() {
        assert_eq!(Dialect::GO.seconds("0"), Some(0.0));
        for text in ["", "-", "5", "1h30", "h", ".s", "1.2.3s", "1 h", "1e3s", "1h-5m", "1d"] {
            assert_eq!(Dialect::GO.seconds(text), None, "{text}");
        }
    }

    #[test]
    fn a_dialect_adds_units_and_may_refuse_a_sign() {
        let dialect = Dialect { extra_units: &[DAY], takes_sign: false };
        assert_eq!(dialect.seconds("1d1s"), Some(86_401.0));
        assert_eq!(dialect.seconds("+1s"), None);
    }
}
