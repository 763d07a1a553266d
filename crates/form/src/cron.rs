//! A five-field schedule read back in words.

use stackform_model::words;

/// Schedules to start from, with their names.
pub const PRESETS: [(&str, &str); 6] = [
    ("*/5 * * * *", "Every 5 minutes"),
    ("0 * * * *", "Hourly"),
    ("0 3 * * *", "Daily"),
    ("0 9 * * 1-5", "Weekdays"),
    ("0 3 * * 0", "Weekly"),
    ("0 3 1 * *", "Monthly"),
];

const DAYS: [&str; 7] =
    ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];
const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

/// The values that one field matches, in order.
struct Matches {
    values: Vec<usize>,
    is_all: bool,
    is_star: bool,
}

/// `None` for what cannot be read; the provider's rule says why.
pub(super) fn describe(schedule: &str) -> Option<String> {
    let schedule = match schedule.trim() {
        "@hourly" => "0 * * * *",
        "@daily" | "@midnight" => "0 0 * * *",
        "@weekly" => "0 0 * * 0",
        "@monthly" => "0 0 1 * *",
        "@yearly" | "@annually" => "0 0 1 1 *",
        fields => fields,
    };
    let [minute, hour, day, month, weekday] = schedule.split_whitespace().collect::<Vec<_>>()[..]
    else {
        return None;
    };
    let (minutes, hours) = (read(minute, 0, 59, &[])?, read(hour, 0, 23, &[])?);
    let (days, months, weekdays) =
        (read(day, 1, 31, &[])?, read(month, 1, 12, &MONTHS)?, read(weekday, 0, 6, &DAYS)?);

    let name =
        |names: &[&str], index: usize| names.get(index).copied().unwrap_or_default().to_owned();
    let on_days = format!("on day {} of the month", series(&days.values, &|day| day.to_string()));
    let on_weekdays = format!("on {}", series(&weekdays.values, &|day| name(&DAYS, day)));
    let (time, is_time_of_day) = time(&minutes, &hours);
    // With both day fields restricted, cron runs when either matches.
    let when = match (days.is_all, weekdays.is_all) {
        _ if !days.is_star && !weekdays.is_star && (days.is_all || weekdays.is_all) => None,
        (true, true) => None,
        (false, true) => Some(on_days),
        (true, false) => Some(on_weekdays),
        (false, false) => Some(format!("{on_days}, and also {on_weekdays}")),
    };
    let when = when.or(is_time_of_day.then(|| "every day".to_owned()));
    let during = (!months.is_all)
        .then(|| format!("in {}", series(&months.values, &|month| name(&MONTHS, month - 1))));
    Some([Some(time), when, during].into_iter().flatten().collect::<Vec<_>>().join(", ") + ".")
}

/// The words, and whether they name times of the day.
fn time(minutes: &Matches, hours: &Matches) -> (String, bool) {
    let clock = |hour: usize, minute: usize| format!("{hour:02}:{minute:02}");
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
        None => format!("At minute {}", series(&minutes.values, &|minute| minute.to_string())),
    };
    let is_interval = each_hour.starts_with("Every");
    let words = match (even_step(&hours.values, 24), &hours.values[..]) {
        (Some(1), _) if is_interval => each_hour,
        (Some(1), _) => format!("{each_hour} of every hour"),
        (Some(step), _) if !is_interval => format!("{each_hour}, every {step} hours"),
        (_, [first, .., last] | [first @ last]) if last - first + 1 == hours.values.len() => {
            format!("{each_hour}, from {} to {}", clock(*first, 0), clock(*last, 59))
        }
        _ => format!("{each_hour}, in hours {}", series(&hours.values, &|hour| hour.to_string())),
    };
    (words, false)
}

/// The step, if the values go round from zero at an even pace.
fn even_step(values: &[usize], period: usize) -> Option<usize> {
    let step = *values.get(1)?;
    (period.is_multiple_of(step) && values.iter().copied().eq((0..period).step_by(step)))
        .then_some(step)
}

/// `1, 3 and 5 to 9`.
fn series(values: &[usize], name: &dyn Fn(usize) -> String) -> String {
    words::join_and(values.chunk_by(|a, b| a + 1 == *b).flat_map(|run| match run {
        [first, _, .., last] => vec![format!("{} to {}", name(*first), name(*last))],
        short => short.iter().map(|value| name(*value)).collect(),
    }))
}

fn read(field: &str, low: usize, high: usize, names: &[&str]) -> Option<Matches> {
    let number = |text: &str| {
        let named = names
            .iter()
            .position(|name| name.get(..3).is_some_and(|short| short.eq_ignore_ascii_case(text)));
        named
            .map(|index| index + low)
            .or(text.parse().ok())
            .filter(|value| (low..=high).contains(value))
    };
    let mut values = Vec::new();
    for piece in field.split(',') {
        let (range, step) =
            piece.split_once('/').map_or((piece, None), |(range, step)| (range, Some(step)));
        let (from, to) = match range.split_once('-') {
            _ if range == "*" || range == "?" => (low, high),
            Some((from, to)) => (number(from)?, number(to)?),
            None => (number(range)?, if step.is_some() { high } else { number(range)? }),
        };
        let step = step
            .map_or(Some(1), |step| step.parse().ok())
            .filter(|step| *step > 0 && from <= to)?;
        values.extend((from..=to).step_by(step));
    }
    values.sort_unstable();
    values.dedup();
    Some(Matches {
        is_all: values.len() == high - low + 1,
        is_star: matches!(field, "*" | "?" | "*/1"),
        values,
    })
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
