//! The cron schedules that the API takes (libs-go, pkg/schema/workload/validate.go).

use stackform_check::rules::{
    Report,
    fixes::{safely, use_text},
};
use stackform_model::{
    cron::{self, Dialect, Error, Fault, Steps},
    program::Field,
    words,
};

const DIALECT: Dialect = Dialect {
    shorthands: false,
    names: false,
    question_mark: false,
    sunday_as_seven: false,
    free_spacing: false,
    ranges_of_one: false,
    slips: false,
    steps: Steps::WithinField,
};

/// What a schedule that was written for another cron program may hold.
const ELSEWHERE: Dialect = Dialect { sunday_as_seven: true, ..Dialect::COMMON };

/// Reports a schedule that would be refused. Returns the text of one that would not.
pub(super) fn check<'f>(field: &'f Field, report: &mut Report) -> Option<&'f str> {
    let text = field.text()?;
    let Err(error) = DIALECT.parse(text) else { return Some(text) };
    let fix = respelled(text).and_then(|same| use_text(field, &same));
    report.at(field, message(error)).fixes(safely(fix));
    None
}

/// The same schedule as the API takes it, without the shorthands, names and spacing that other cron
/// programs take. `None` if the API has no way to say it.
pub(super) fn respelled(text: &str) -> Option<String> {
    if DIALECT.parse(text).is_ok() {
        return Some(text.to_owned());
    }
    let plain = ELSEWHERE.parse(&text.trim().to_ascii_lowercase()).ok()?.to_string();
    DIALECT.parse(&plain).is_ok().then_some(plain)
}

fn message(error: Error) -> String {
    let Error::Term { field, term, fault } = error else {
        return "Schedule must have five parts with one space between them: minute, hour, day, \
            month and weekday."
            .to_owned();
    };
    let name = match field {
        cron::Field::Minute => "minute",
        cron::Field::Hour => "hour",
        cron::Field::Day => "day",
        cron::Field::Month => "month",
        cron::Field::Weekday => "weekday",
    };
    let (least, most) = field.bounds();
    match fault {
        Fault::Unreadable => format!(
            "The {name} must be written with numbers, as *, 5, 1-5, 1,5 or */5, not {}.",
            words::quoted(term)
        ),
        Fault::OutOfRange(value) => {
            let is_sunday = field == cron::Field::Weekday && value == 7;
            let hint = if is_sunday { " Sunday is 0." } else { "" };
            format!("The {name} must be from {least} to {most}, not {value}.{hint}")
        }
        Fault::StepOutOfRange(step) => {
            format!("The step of the {name} must be from {least} to {most}, not {step}.")
        }
        Fault::RangeNotRising => {
            let range = term.split_once('/').map_or(term, |(range, _)| range);
            format!("The {name} range {range} must end above where it starts.")
        }
    }
}
