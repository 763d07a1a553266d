//! The cron schedules that the API takes (libs-go, pkg/schema/workload/validate.go).

use stackform_check::rules::{
    Report,
    fixes::{safely, use_text},
};
use stackform_model::{program::Field, words};

const PARTS: [(&str, u64, u64); 5] =
    [("minute", 0, 59), ("hour", 0, 23), ("day", 1, 31), ("month", 1, 12), ("weekday", 0, 6)];
const WEEKDAYS: [&str; 7] = ["sun", "mon", "tue", "wed", "thu", "fri", "sat"];
const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// Reports a schedule that would be refused. Returns the text of one that would not.
pub(super) fn check<'f>(field: &'f Field, report: &mut Report) -> Option<&'f str> {
    let text = field.text()?;
    let Err(fault) = judge(text) else { return Some(text) };
    let same = Some(respelled(text)).filter(|same| judge(same).is_ok());
    report.at(field, fault).fixes(safely(same.and_then(|same| use_text(field, &same))));
    None
}

fn judge(text: &str) -> Result<(), String> {
    let parts: Vec<_> = text.split([' ', '\t']).collect();
    if parts.len() != PARTS.len() || parts.contains(&"") {
        return Err("Schedule must have five parts with one space between them: minute, hour, \
            day, month and weekday."
            .to_owned());
    }
    let mut parts = parts.into_iter().zip(PARTS);
    parts.try_for_each(|(part, limits)| {
        part.split(',').try_for_each(|term| judge_term(term, limits))
    })
}

fn judge_term(term: &str, (name, least, most): (&str, u64, u64)) -> Result<(), String> {
    let number = |digits: &str| match digits.bytes().all(|c| c.is_ascii_digit()) {
        true if !digits.is_empty() => Ok(digits.parse().unwrap_or(u64::MAX)),
        _ => Err(format!(
            "The {name} must be written with numbers, as *, 5, 1-5, 1,5 or */5, not {}.",
            words::quoted(term)
        )),
    };
    let (span, step) = term.split_once('/').map_or((term, None), |(span, step)| (span, Some(step)));
    let step = step.map(number).transpose()?;
    let numbers = match span.split_once('-') {
        // The API holds the step of `*/N` to the range, but no other step.
        _ if span == "*" => step.into_iter().collect(),
        Some((first, last)) => vec![number(first)?, number(last)?],
        None => vec![number(span)?],
    };
    if let Some(outside) = numbers.iter().find(|number| !(least..=most).contains(number)) {
        let what = if span == "*" { format!("step of the {name}") } else { name.to_owned() };
        let hint = if most == 6 && *outside == 7 { " Sunday is 0." } else { "" };
        return Err(format!("The {what} must be from {least} to {most}, not {outside}.{hint}"));
    }
    match numbers[..] {
        [first, last] if last <= first => {
            Err(format!("The {name} range {span} must end above where it starts."))
        }
        _ => Ok(()),
    }
}

/// The same schedule without the shortcuts, names and spacing that other cron programs take.
pub(super) fn respelled(text: &str) -> String {
    let text = text.trim().to_lowercase();
    let text = match text.as_str() {
        "@hourly" => "0 * * * *",
        "@daily" | "@midnight" => "0 0 * * *",
        "@weekly" => "0 0 * * 0",
        "@monthly" => "0 0 1 * *",
        "@yearly" | "@annually" => "0 0 1 1 *",
        other => other,
    };
    let parts = text.split_whitespace().enumerate().map(|(position, part)| {
        let terms = part.split(',').map(|term| match (position, term) {
            (2 | 4, "?") => "*".to_owned(),
            (4, "7") => "0".to_owned(),
            (3, _) => numbered(term, &MONTHS, 1),
            (4, _) => numbered(term, &WEEKDAYS, 0),
            _ => term.to_owned(),
        });
        terms.collect::<Vec<_>>().join(",")
    });
    parts.collect::<Vec<_>>().join(" ")
}

fn numbered(term: &str, names: &[&str], first: usize) -> String {
    let ends = term.split('-').map(|end| match names.iter().position(|name| *name == end) {
        Some(position) => (position + first).to_string(),
        None => end.to_owned(),
    });
    ends.collect::<Vec<_>>().join("-")
}
