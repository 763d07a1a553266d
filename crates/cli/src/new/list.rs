//! `stackform new --list`

use stackform_core::{
    Project, secrets,
    starters::{Answer, BUNDLED, QuestionKind, Reading, Starter, StarterFile},
    words,
};

use crate::{
    excerpt::printable,
    outcome::{Failure, Outcome},
};

pub fn bundled() -> Outcome<String> {
    let width = BUNDLED.iter().map(|one| one.name.len()).max().unwrap_or(0);
    let mut text = String::new();
    for one in BUNDLED {
        let file = StarterFile::read(one.file)
            .map_err(|_| Failure::usage(format!("The starter {} cannot be read.", one.name)))?;
        text += &format!("{:width$}  {}\n", one.name, file.description.unwrap_or(file.title));
    }
    Ok(text)
}

pub fn questions(starter: &Starter, project: &Project, stack: Option<&str>) -> String {
    let mut lines = vec![starter.file().title.clone()];
    lines.extend(starter.file().description.clone());
    for reading in starter.answers(project, stack) {
        let question = reading.question;
        let is_hidden = starter.may_be_secret(project, stack, question);
        lines.extend([String::new(), format!("{} = {}", question.id, answer(&reading, is_hidden))]);
        lines.push(format!("  {}", titled(&question.label, question.help.as_deref())));
        for choice in &question.choices {
            let words = titled(&choice.label, choice.help.as_deref());
            let words = if words == choice.value { String::new() } else { format!(": {words}") };
            lines.push(format!("  - {}{words}", secrets::masked(&choice.value)));
        }
        if question.kind() == QuestionKind::Switch {
            lines.push(format!(
                "  true adds {}, and false removes.",
                words::join_and(&question.includes)
            ));
        }
        for condition in &question.when {
            lines.push(format!(
                "  Asked when {} is {}.",
                condition.id,
                words::join_or(&condition.answers)
            ));
        }
        if stack.is_none() && !reading.own_in.is_empty() {
            lines.push(format!("  Has another answer in {}.", words::join_and(&reading.own_in)));
        }
    }
    lines.iter().map(|line| printable(&line.trim_end().replace('\n', " ")) + "\n").collect()
}

fn titled(label: &str, help: Option<&str>) -> String {
    let stop = if label.ends_with(['.', '?', ':']) { "" } else { "." };
    help.map_or_else(|| label.to_owned(), |help| format!("{label}{stop} {help}"))
}

fn answer(reading: &Reading, is_hidden: bool) -> String {
    let is_choice = reading.question.kind() == QuestionKind::Choice;
    match &reading.answer {
        _ if reading.unmet.is_some() => "(not asked)".to_owned(),
        Answer::Given(value) if is_choice => secrets::masked(value),
        Answer::Given(_) | Answer::Custom(Some(_)) if is_hidden => {
            "(hidden, as it may be a secret)".to_owned()
        }
        Answer::Given(text) => text.clone(),
        Answer::Custom(Some(text)) => format!("(custom: {text})"),
        Answer::Custom(None) => "(custom)".to_owned(),
        Answer::Unset => "(not set)".to_owned(),
        Answer::Mixed => "(custom: its places in the design disagree)".to_owned(),
        Answer::Missing => "(not in the design)".to_owned(),
    }
}
