//! A CronJob's schedule, as the server's parser (robfig/cron 3) reads it.

use stackform_model::words;

/// Each part's name, range, and the names of its values from the lowest.
const PARTS: [(&str, u32, u32, &str); 5] = [
    ("minute", 0, 59, ""),
    ("hour", 0, 23, ""),
    ("day of the month", 1, 31, ""),
    ("month", 1, 12, "jan feb mar apr may jun jul aug sep oct nov dec"),
    ("day of the week", 0, 6, "sun mon tue wed thu fri sat"),
];

const SHORTHANDS: [&str; 7] =
    ["@yearly", "@annually", "@monthly", "@weekly", "@daily", "@midnight", "@hourly"];

/// What is wrong with a schedule, if anything.
pub(super) fn fault(schedule: &str) -> Option<String> {
    if schedule.contains("TZ") {
        return Some("The schedule cannot name a time zone. Use the Time zone field.".into());
    }
    if schedule.starts_with('@') {
        let is_known = SHORTHANDS.contains(&schedule)
            || schedule.strip_prefix("@every ").is_some_and(is_duration);
        let known = words::join_or(SHORTHANDS.into_iter().chain(["@every 1h30m"]));
        return (!is_known).then(|| format!("A shorthand must be {known}."));
    }
    let parts: Vec<_> = schedule.split_whitespace().collect();
    if parts.len() != PARTS.len() {
        return Some(
            "The schedule must have five parts: minute, hour, day, month and weekday.".into(),
        );
    }
    parts.into_iter().zip(PARTS).find_map(|(part, (name, low, high, names))| {
        let mut ranges = part.split(',').filter(|range| !range.is_empty());
        let wrong = words::quoted(ranges.find(|range| !is_range(range, low, high, names))?);
        Some(format!(
            "The {name} cannot be {wrong}. Use *, a number from {low} to {high}, a range or a step."
        ))
    })
}

fn is_range(text: &str, low: u32, high: u32, names: &str) -> bool {
    let (span, step) = text.split_once('/').unwrap_or((text, "1"));
    let (first, last) = span.split_once('-').unwrap_or((span, span));
    let read = |word: &str| {
        let mut named = (low..).zip(names.split_whitespace());
        named.find(|(_, name)| name.eq_ignore_ascii_case(word)).map(|p| p.0).or(word.parse().ok())
    };
    let is_within = |(first, last)| low <= first && first <= last && last <= high;
    step.parse::<u64>().is_ok_and(|step| step > 0)
        && (matches!(first, "*" | "?") || read(first).zip(read(last)).is_some_and(is_within))
}

/// Go's form, such as `1h30m`.
fn is_duration(text: &str) -> bool {
    let text = text.strip_prefix(['+', '-']).unwrap_or(text);
    let is_numeric = |c: char| c.is_ascii_digit() || c == '.';
    let mut units = text.split(is_numeric).filter(|unit| !unit.is_empty());
    text == "0"
        || text.starts_with(is_numeric)
            && !text.ends_with(is_numeric)
            && units.all(|unit| ["ns", "us", "µs", "μs", "ms", "s", "m", "h"].contains(&unit))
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
