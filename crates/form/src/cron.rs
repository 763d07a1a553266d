//! A five-field schedule read back in words.

use stackform_model::{
    cron::{Dialect, Field, Schedule},
    words,
};

/// Schedules to start from, with their names.
pub const PRESETS: [(&str, &str); 6] = [
    ("*/5 * * * *", "Every 5 minutes"),
    ("0 * * * *", "Hourly"),
    ("0 3 * * *", "Daily"),
    ("0 9 * * 1-5", "Weekdays"),
    ("0 3 * * 0", "Weekly"),
    ("0 3 1 * *", "Monthly"),
];

/// The values that one field matches, in order.
struct Matches {
    field: Field,
    values: Vec<u64>,
    is_all: bool,
}

impl Matches {
    fn of(schedule: &Schedule, field: Field) -> Self {
        let (lowest, highest) = field.bounds();
        let values = schedule.values(field);
        Self { field, is_all: values.len() as u64 == highest - lowest + 1, values }
    }

    /// `1, 3 and 5 to 9`, or `Monday to Friday`.
    fn series(&self) -> String {
        let name = |value: u64| match self.field.named_values().find(|(named, _)| *named == value) {
            Some((_, name)) => name.to_owned(),
            None => value.to_string(),
        };
        words::join_and(self.values.chunk_by(|a, b| a + 1 == *b).flat_map(|run| match run {
            [first, _, .., last] => vec![format!("{} to {}", name(*first), name(*last))],
            short => short.iter().map(|value| name(*value)).collect(),
        }))
    }
}

/// `None` for what cannot be read; the provider's rule says why.
pub(super) fn describe(text: &str) -> Option<String> {
    let schedule = Dialect::COMMON.parse(text.trim()).ok()?;
    let minutes = Matches::of(&schedule, Field::Minute);
    let hours = Matches::of(&schedule, Field::Hour);
    let months = Matches::of(&schedule, Field::Month);

    let (time, is_time_of_day) = time(&minutes, &hours);
    let mut phrases = vec![time];
    match days(&schedule) {
        Some(days) => phrases.push(days),
        None if is_time_of_day => phrases.push("every day".to_owned()),
        None => {}
    }
    if !months.is_all {
        phrases.push(format!("in {}", months.series()));
    }
    Some(phrases.join(", ") + ".")
}

/// `None` for every day.
fn days(schedule: &Schedule) -> Option<String> {
    let days = Matches::of(schedule, Field::Day);
    let weekdays = Matches::of(schedule, Field::Weekday);
    let on_days = format!("on day {} of the month", days.series());
    let on_weekdays = format!("on {}", weekdays.series());
    let either_matches = !schedule.is_star(Field::Day) && !schedule.is_star(Field::Weekday);
    match (days.is_all, weekdays.is_all) {
        (false, false) => Some(format!("{on_days}, and also {on_weekdays}")),
        (false, true) if !either_matches => Some(on_days),
        (true, false) if !either_matches => Some(on_weekdays),
        _ => None,
    }
}

/// The words, and whether they name times of the day.
fn time(minutes: &Matches, hours: &Matches) -> (String, bool) {
    let clock = |hour: u64, minute: u64| format!("{hour:02}:{minute:02}");
    if !hours.is_all && minutes.values.len() * hours.values.len() <= 4 {
        let times = hours
            .values
            .iter()
            .flat_map(|hour| minutes.values.iter().map(|minute| clock(*hour, *minute)));
        return (format!("At {}", words::join_and(times)), true);
    }
    let each_hour = match even_step(&minutes.values, 60) {
        Some(1) => "Every minute".to_owned(),
        Some(step) => format!("Every {step} minutes"),
        None => format!("At minute {}", minutes.series()),
    };
    let is_interval = each_hour.starts_with("Every");
    let words = match (even_step(&hours.values, 24), &hours.values[..]) {
        (Some(1), _) if is_interval => each_hour,
        (Some(1), _) => format!("{each_hour} of every hour"),
        (Some(step), _) if !is_interval => format!("{each_hour}, every {step} hours"),
        (_, [first, .., last] | [first @ last])
            if last - first + 1 == hours.values.len() as u64 =>
        {
            format!("{each_hour}, from {} to {}", clock(*first, 0), clock(*last, 59))
        }
        _ => format!("{each_hour}, in hours {}", hours.series()),
    };
    (words, false)
}

/// The step, if the values go round from zero at an even pace.
fn even_step(values: &[u64], period: u64) -> Option<u64> {
    let step = *values.get(1)?;
    (period.is_multiple_of(step) && values.iter().copied().eq((0..period).step_by(step as usize)))
        .then_some(step)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn schedules_read_as_a_person_would_say_them() {
        for (schedule, words) in [
            ("* * * * *", "Every minute."),
            ("*/15 * * * *", "Every 15 minutes."),
            ("*/45 * * * *", "At minute 0 and 45 of every hour."),
            ("30 2 * * *", "At 02:30, every day."),
            ("0 */4 * * *", "At minute 0, every 4 hours."),
            ("*/10 9-17 * * 1-5", "Every 10 minutes, from 09:00 to 17:59, on Monday to Friday."),
            ("0 6,18 1 jan,7 *", "At 06:00 and 18:00, on day 1 of the month, in January and July."),
            ("0 0 13 * 5", "At 00:00, on day 13 of the month, and also on Friday."),
        ] {
            assert_eq!(describe(schedule).as_deref(), Some(words));
        }
    }

    #[test]
    fn what_is_no_schedule_gets_no_words() {
        for schedule in
            ["", "* * * *", "60 * * * *", "*/0 * * * *", "5-1 * * * *", "* * 0 * *", "é * * * *"]
        {
            assert_eq!(describe(schedule), None, "{schedule}");
        }
    }
}
