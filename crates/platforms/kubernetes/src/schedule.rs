//! A CronJob's schedule, as the server's parser (robfig/cron 3) reads it.

use stackform_model::{
    cron::{Dialect, Error, Field, SHORTHANDS},
    duration, words,
};

const DIALECT: Dialect = Dialect { slips: true, ..Dialect::COMMON };

/// What is wrong with a schedule, if anything.
pub(super) fn fault(schedule: &str) -> Option<String> {
    if schedule.contains("TZ") {
        return Some("The schedule cannot name a time zone. Use the Time zone field.".into());
    }
    if let Some(interval) = schedule.strip_prefix("@every ")
        && duration::Dialect::GO.seconds(interval).is_some()
    {
        return None;
    }
    DIALECT.parse(schedule).err().map(message)
}

fn message(error: Error) -> String {
    match error {
        Error::UnknownShorthand => {
            let known = SHORTHANDS.iter().map(|(shorthand, _)| *shorthand);
            format!("A shorthand must be {}.", words::join_or(known.chain(["@every 1h30m"])))
        }
        Error::FieldCount => {
            "The schedule must have five parts: minute, hour, day, month and weekday.".into()
        }
        Error::Term { field, term, .. } => {
            let name = match field {
                Field::Minute => "minute",
                Field::Hour => "hour",
                Field::Day => "day of the month",
                Field::Month => "month",
                Field::Weekday => "day of the week",
            };
            let (low, high) = field.bounds();
            format!(
                "The {name} cannot be {}. Use *, a number from {low} to {high}, a range or a step.",
                words::quoted(term)
            )
        }
    }
}

#[cfg(test)]
mod tests {
    use super::fault;

    #[test]
    fn names_steps_and_shorthands_pass() {
        for schedule in ["*/5 9-17 ? JAN,jul mon-fri", "0  3 * * 0", "@daily", "@every 1h30m"] {
            assert_eq!(fault(schedule), None, "{schedule}");
        }
    }

    #[test]
    fn sunday_is_never_seven_and_there_are_no_seconds() {
        for schedule in
            ["0 3 * * 7", "0 0 3 * * *", "5-1 * * * *", "*/0 * * * *", "@reboot", "@every 1d", ""]
        {
            assert!(fault(schedule).is_some(), "{schedule}");
        }
    }
}
