//! Numbers with units.

/// The digits and points that a text begins with, and the rest: `1.5Gi` gives `1.5` and `Gi`.
pub fn split_number(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len()))
}

/// An amount of processor time.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Cpu {
    millicores: f64,
}

impl Cpu {
    pub const fn from_millicores(millicores: f64) -> Self {
        Self { millicores }
    }

    /// To the nearest millicore, the finest that any platform counts.
    pub fn from_cores(cores: f64) -> Self {
        Self::from_millicores((cores * 1000.0).round())
    }

    pub const fn millicores(self) -> f64 {
        self.millicores
    }

    pub const fn cores(self) -> f64 {
        self.millicores / 1000.0
    }
}

/// An amount of memory or storage.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Bytes(f64);

const MEBIBYTE: f64 = 1024.0 * 1024.0;
const GIBIBYTE: f64 = 1024.0 * MEBIBYTE;

impl Bytes {
    pub const fn new(count: f64) -> Self {
        Self(count)
    }

    pub const fn from_mebibytes(mebibytes: f64) -> Self {
        Self(mebibytes * MEBIBYTE)
    }

    pub const fn from_gibibytes(gibibytes: f64) -> Self {
        Self(gibibytes * GIBIBYTE)
    }

    pub const fn count(self) -> f64 {
        self.0
    }

    pub const fn mebibytes(self) -> f64 {
        self.0 / MEBIBYTE
    }

    pub const fn gibibytes(self) -> f64 {
        self.0 / GIBIBYTE
    }
}
