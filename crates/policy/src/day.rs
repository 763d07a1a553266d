//! A day of the calendar. Nothing here reads a clock: a host says what day it is.

use std::{fmt, str::FromStr};

/// As `2027-03-31`, which sorts as days do.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Day(String);

impl FromStr for Day {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_day =
            text.len() == 10 && humantime::parse_rfc3339(&format!("{text}T00:00:00Z")).is_ok();
        if is_day {
            Ok(Self(text.to_owned()))
        } else {
            Err("Write a day as year-month-day, such as 2027-03-31.")
        }
    }
}

impl fmt::Display for Day {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}
