//! The keys that every kind of entry takes.

use std::sync::Arc;

use stackform_model::{Severity, words};

use super::{Part, Read, Reader, waivers::Subject};
use crate::Clause;

/// Ends the message of a breach that has neither a reason nor another file to point to.
const NO_REASON: &str = " This is your platform team's policy.";

impl Reader<'_, '_> {
    pub(super) fn clause(&mut self, entry: &Part) -> Read<Arc<Clause>> {
        let severity = match entry.key("severity") {
            None => Severity::Error,
            Some(part) => severity(&part)
                .ok_or_else(|| part.refusal("An entry's severity is error, warning or info."))?,
        };
        let reason = entry.key("reason").map(|part| part.text()).transpose()?.map(str::trim);
        let reason = reason.filter(|reason| !reason.is_empty());
        let origin = &self.file.clause.ending;
        let ending = match reason {
            Some(reason) if origin.is_empty() => format!(" {reason}"),
            Some(reason) => format!(" {}{origin}", sentence(reason)),
            None if origin.is_empty() => NO_REASON.to_owned(),
            None => origin.clone(),
        };
        let mut waivers = Vec::new();
        if let Some((part, ids)) = entry.key("id").zip(self.ids.last_mut()) {
            let id = part.words()?;
            if ids.iter().any(|known| known == id) {
                return part.refuse(format!("Another entry has the id {}.", words::quoted(id)));
            }
            ids.push(id.to_owned());
            waivers = self.waivers.take(Subject::Entry, id);
        }
        let (file, reason) = (self.file.clause.file, reason.map(str::to_owned));
        Ok(Arc::new(Clause { file, severity, stacks: stacks(entry)?, reason, ending, waivers }))
    }
}

fn sentence(text: &str) -> String {
    if text.ends_with(['.', '!', '?']) { text.to_owned() } else { format!("{text}.") }
}

pub(super) fn severity(part: &Part) -> Option<Severity> {
    match part.value.as_str()? {
        "error" => Some(Severity::Error),
        "warning" => Some(Severity::Warning),
        "info" => Some(Severity::Info),
        _ => None,
    }
}

pub(super) fn stacks(entry: &Part) -> Read<Vec<String>> {
    let Some(list) = entry.key("stacks") else { return Ok(Vec::new()) };
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
    let name = |item: &Part| match item.text()? {
        name if !name.is_empty() && name.chars().all(is_allowed) => Ok(name.to_owned()),
        _ => item.refuse("Give a stack's own name, as in its file's: prod for Pulumi.prod.yaml."),
    };
    match list.items()?.iter().map(name).collect::<Read<Vec<_>>>()? {
        names if names.is_empty() => {
            list.refuse("\"stacks\" needs a name. For every stack, leave it out.")
        }
        names => Ok(names),
    }
}
