//! Five-field cron schedules. Servers differ in what they take, so each has a dialect.

use std::fmt;

/// Each shorthand, with the schedule that it stands for.
pub const SHORTHANDS: [(&str, &str); 7] = [
    ("@yearly", "0 0 1 1 *"),
    ("@annually", "0 0 1 1 *"),
    ("@monthly", "0 0 1 * *"),
    ("@weekly", "0 0 * * 0"),
    ("@daily", "0 0 * * *"),
    ("@midnight", "0 0 * * *"),
    ("@hourly", "0 * * * *"),
];

/// What a server takes beyond numbers, `*`, lists, ranges and steps.
pub struct Dialect {
    /// `@daily` and the other [`SHORTHANDS`].
    pub shorthands: bool,
    /// `jan` and `MON`.
    pub names: bool,
    /// `?` for `*`.
    pub question_mark: bool,
    /// `7` alone for Sunday.
    pub sunday_as_seven: bool,
    /// Any white space around the fields, and not only one space or tab between them.
    pub free_spacing: bool,
    /// `5-5`.
    pub ranges_of_one: bool,
    /// `1,,2`, `+5` and `*-5`, which a parser may let through without meaning to.
    pub slips: bool,
    pub steps: Steps,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Steps {
    AboveZero,
    /// The step of `*/N` must be one of the field's values. No other step is checked.
    WithinField,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Field {
    Minute,
    Hour,
    Day,
    Month,
    Weekday,
}

/// Prints in plain numbers, with single spaces.
#[derive(Debug, PartialEq)]
pub struct Schedule([Vec<Term>; 5]);

/// One item of a field's list.
#[derive(Debug, PartialEq)]
struct Term {
    span: Span,
    step: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Span {
    All,
    One(u64),
    Range(u64, u64),
}

#[derive(Debug, PartialEq)]
pub enum Error<'t> {
    FieldCount,
    UnknownShorthand,
    Term { field: Field, term: &'t str, fault: Fault },
}

/// What is wrong with one term.
#[derive(Debug, PartialEq)]
pub enum Fault {
    Unreadable,
    OutOfRange(u64),
    StepOutOfRange(u64),
    RangeNotRising,
}

impl Field {
    const ALL: [Self; 5] = [Self::Minute, Self::Hour, Self::Day, Self::Month, Self::Weekday];

    /// The lowest and the highest value.
    pub fn bounds(self) -> (u64, u64) {
        match self {
            Self::Minute => (0, 59),
            Self::Hour => (0, 23),
            Self::Day => (1, 31),
            Self::Month => (1, 12),
            Self::Weekday => (0, 6),
        }
    }

    /// Each value that has a name, with the name in full.
    pub fn named_values(self) -> impl Iterator<Item = (u64, &'static str)> {
        let names = match self {
            Self::Month => {
                "January February March April May June July August September October November \
                December"
            }
            Self::Weekday => "Sunday Monday Tuesday Wednesday Thursday Friday Saturday",
            _ => "",
        };
        (self.bounds().0..).zip(names.split_whitespace())
    }

    fn contains(self, value: u64) -> bool {
        let (lowest, highest) = self.bounds();
        (lowest..=highest).contains(&value)
    }
}

impl Dialect {
    /// What most cron programs take.
    pub const COMMON: Self = Self {
        shorthands: true,
        names: true,
        question_mark: true,
        sunday_as_seven: false,
        free_spacing: true,
        ranges_of_one: true,
        slips: false,
        steps: Steps::AboveZero,
    };

    pub fn parse<'t>(&self, text: &'t str) -> Result<Schedule, Error<'t>> {
        let text = self.expand_shorthand(text)?;
        let lists: Vec<&str> = if self.free_spacing {
            text.split_whitespace().collect()
        } else {
            text.split([' ', '\t']).collect()
        };
        if lists.len() != Field::ALL.len() || lists.contains(&"") {
            return Err(Error::FieldCount);
        }
        let mut schedule = Schedule(Default::default());
        for ((field, list), terms) in Field::ALL.into_iter().zip(lists).zip(&mut schedule.0) {
            for term in list.split(',') {
                if term.is_empty() && self.slips {
                    continue;
                }
                match self.term(field, term) {
                    Ok(parsed) => terms.push(parsed),
                    Err(fault) => return Err(Error::Term { field, term, fault }),
                }
            }
        }
        Ok(schedule)
    }

    fn expand_shorthand<'t>(&self, text: &'t str) -> Result<&'t str, Error<'t>> {
        if !self.shorthands || !text.starts_with('@') {
            return Ok(text);
        }
        let known = SHORTHANDS.iter().find(|(shorthand, _)| *shorthand == text);
        known.map(|(_, fields)| *fields).ok_or(Error::UnknownShorthand)
    }

    fn term(&self, field: Field, text: &str) -> Result<Term, Fault> {
        if self.sunday_as_seven && field == Field::Weekday && text == "7" {
            return Ok(Term { span: Span::One(0), step: None });
        }
        let (span, step) = match text.split_once('/') {
            Some((span, step)) => (span, Some(self.number(step)?)),
            None => (text, None),
        };
        let span = self.span(field, span)?;
        if let Some(step) = step {
            let is_allowed = match self.steps {
                Steps::AboveZero => step > 0,
                Steps::WithinField => span != Span::All || field.contains(step),
            };
            if !is_allowed {
                return Err(Fault::StepOutOfRange(step));
            }
        }
        Ok(Term { span, step })
    }

    fn span(&self, field: Field, text: &str) -> Result<Span, Fault> {
        let is_star = |text: &str| text == "*" || self.question_mark && text == "?";
        let ends = text.split_once('-');
        let (first, last) = ends.unwrap_or((text, text));
        if is_star(text) || self.slips && is_star(first) {
            return Ok(Span::All);
        }
        let first = self.value(field, first)?;
        let last = self.value(field, last)?;
        if let Some(outside) = [first, last].into_iter().find(|value| !field.contains(*value)) {
            return Err(Fault::OutOfRange(outside));
        }
        if ends.is_none() {
            return Ok(Span::One(first));
        }
        if last < first || last == first && !self.ranges_of_one {
            return Err(Fault::RangeNotRising);
        }
        Ok(Span::Range(first, last))
    }

    fn value(&self, field: Field, text: &str) -> Result<u64, Fault> {
        let is_meant =
            |name: &str| name.get(..3).is_some_and(|short| short.eq_ignore_ascii_case(text));
        match field.named_values().find(|(_, name)| is_meant(name)) {
            Some((value, _)) if self.names => Ok(value),
            _ => self.number(text),
        }
    }

    fn number(&self, text: &str) -> Result<u64, Fault> {
        let digits = text.strip_prefix('+').filter(|_| self.slips).unwrap_or(text);
        if !digits.starts_with(|c: char| c.is_ascii_digit()) {
            return Err(Fault::Unreadable);
        }
        digits.parse().map_err(|_| Fault::Unreadable)
    }
}

impl Schedule {
    /// The values that a field matches, in order.
    pub fn values(&self, field: Field) -> Vec<u64> {
        let (lowest, highest) = field.bounds();
        let terms = self.terms(field);
        let is_matched = |value: &u64| terms.iter().any(|term| term.matches(field, *value));
        (lowest..=highest).filter(is_matched).collect()
    }

    /// Whether a field is written as `*`. Unless one of the two day fields is, either may match.
    pub fn is_star(&self, field: Field) -> bool {
        matches!(self.terms(field), [Term { span: Span::All, step: None | Some(1) }])
    }

    fn terms(&self, field: Field) -> &[Term] {
        let [minutes, hours, days, months, weekdays] = &self.0;
        match field {
            Field::Minute => minutes,
            Field::Hour => hours,
            Field::Day => days,
            Field::Month => months,
            Field::Weekday => weekdays,
        }
    }
}

impl Term {
    fn matches(&self, field: Field, value: u64) -> bool {
        let (first, last) = match self.span {
            Span::All => field.bounds(),
            Span::One(first) if self.step.is_some() => (first, field.bounds().1),
            Span::One(only) => (only, only),
            Span::Range(first, last) => (first, last),
        };
        (first..=last).contains(&value) && (value - first).is_multiple_of(self.step.unwrap_or(1))
    }
}

impl fmt::Display for Schedule {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut separator = "";
        for terms in &self.0 {
            for term in terms {
                write!(out, "{separator}{term}")?;
                separator = ",";
            }
            separator = " ";
        }
        Ok(())
    }
}

impl fmt::Display for Term {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.span {
            Span::All => write!(out, "*")?,
            Span::One(only) => write!(out, "{only}")?,
            Span::Range(first, last) => write!(out, "{first}-{last}")?,
        }
        match self.step {
            Some(step) => write!(out, "/{step}"),
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fault(dialect: &Dialect, text: &str) -> Option<Fault> {
        match dialect.parse(text) {
            Ok(_) => None,
            Err(Error::Term { fault, .. }) => Some(fault),
            Err(other) => panic!("{text}: {other:?}"),
        }
    }

    #[test]
    fn a_schedule_prints_in_plain_numbers() {
        for (text, plain) in
            [("@weekly", "0 0 * * 0"), ("05  3 ? JAN,jul mon-fri/2", "5 3 * 1,7 1-5/2")]
        {
            assert_eq!(Dialect::COMMON.parse(text).unwrap().to_string(), plain);
        }
    }

    #[test]
    fn a_step_after_one_value_runs_to_the_end_of_the_field() {
        let schedule = Dialect::COMMON.parse("40/10,5 1-6/2 */15 * *").unwrap();
        assert_eq!(schedule.values(Field::Minute), [5, 40, 50]);
        assert_eq!(schedule.values(Field::Hour), [1, 3, 5]);
        assert_eq!(schedule.values(Field::Day), [1, 16, 31]);
    }

    #[test]
    fn the_dialect_decides_what_is_a_fault() {
        let common = Dialect::COMMON;
        let other = Dialect {
            names: false,
            sunday_as_seven: true,
            ranges_of_one: false,
            slips: true,
            steps: Steps::WithinField,
            ..common
        };
        for (text, in_common, in_other) in [
            ("* * * * mon", None, Some(Fault::Unreadable)),
            ("* * * * 7", Some(Fault::OutOfRange(7)), None),
            ("5-5 * * * *", None, Some(Fault::RangeNotRising)),
            ("+1,,*-5 * * * *", Some(Fault::Unreadable), None),
            ("*/90 * * * *", None, Some(Fault::StepOutOfRange(90))),
            ("1-5/0 * * * *", Some(Fault::StepOutOfRange(0)), None),
        ] {
            assert_eq!(fault(&common, text), in_common, "{text}");
            assert_eq!(fault(&other, text), in_other, "{text}");
        }
    }
}
