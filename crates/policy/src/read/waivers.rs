//! `waivers`. Each is handed to what it waives as that is read, so it cannot reach another file.

use std::sync::Arc;

use stackform_model::{spelling, words};

use super::{Part, Read, Reader, clause};
use crate::{Day, Types, Waiver};

const KEYS: [&str; 8] =
    ["entry", "rule", "type", "project", "resources", "stacks", "until", "reason"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Subject {
    Entry,
    Rule,
}

/// Those that nothing has taken yet, each with the place that names what it waives.
#[derive(Default)]
pub(super) struct Waivers<'d>(Vec<(Subject, Part<'d>, Arc<Waiver>)>);

impl Waivers<'_> {
    pub fn take(&mut self, subject: Subject, name: &str) -> Vec<Arc<Waiver>> {
        let own = self
            .0
            .extract_if(.., |(of, part, _)| *of == subject && part.value.as_str() == Some(name));
        own.map(|(.., waiver)| waiver).collect()
    }
}

impl<'d> Reader<'_, 'd> {
    pub(super) fn waiver(&mut self, part: &Part<'d>, today: Option<&Day>) -> Read<()> {
        part.has_only(&KEYS, "A waiver")?;
        let needed = |key, what: &str| {
            part.key(key).ok_or_else(|| part.refusal(format!("A waiver needs \"{key}\": {what}.")))
        };
        let until = needed("until", "its last day")?;
        let day = until.value.as_str().unwrap_or_default().parse();
        let resources = part.items_of("resources")?;
        if let Some(list) = part.key("resources").filter(|_| resources.is_empty()) {
            return list.refuse("\"resources\" needs a key. For the whole project, leave it out.");
        }
        let waiver = Arc::new(Waiver {
            until: day.or_else(|cause| until.refuse(cause))?,
            project: needed("project", "the \"name\" in the project's Pulumi.yaml")?
                .words()?
                .into(),
            reason: needed("reason", "why it was granted")?.words()?.into(),
            resources: resources.iter().map(|key| Ok(key.words()?.into())).collect::<Read<_>>()?,
            stacks: clause::stacks(part)?,
            today: today.cloned(),
        });
        if !waiver.stacks.is_empty() {
            self.policy.waivers_in_stacks.push(waiver.clone());
        }
        let (subject, name) = match ["entry", "rule", "type"].map(|key| part.key(key)) {
            [Some(id), None, None] => (Subject::Entry, id),
            [None, Some(code), None] => (Subject::Rule, code),
            [None, None, Some(token)] => return self.type_waiver(&token, waiver),
            _ => {
                return part.refuse(
                    "A waiver needs one of \"entry\" (an entry's id), \"rule\" (a code) and \"type\".",
                );
            }
        };
        name.words()?;
        self.waivers.0.push((subject, name, waiver));
        Ok(())
    }

    fn type_waiver(&mut self, part: &Part, waiver: Arc<Waiver>) -> Read<()> {
        let Types::One { token, key } = self.types(part, true)? else {
            return part.refuse("A waiver is for one type. Write its whole name.");
        };
        let is_resource = self.catalog.lists(&token, false);
        if let Some(ancestor) = self.ancestors().find(|file| is_resource && !file.allows(&key)) {
            let (token, name) = (words::quoted(&token), &ancestor.name);
            return part.refuse(format!(
                "{name} does not allow {token}, and only that file can waive it."
            ));
        }
        self.file.type_waivers.push((key, waiver));
        Ok(())
    }

    /// A waiver that waives nothing would let its author believe that it does.
    pub(super) fn refuse_idle_waivers(&self) -> Read<()> {
        let Some((subject, part, _)) = self.waivers.0.first() else { return Ok(()) };
        let name = part.text()?;
        let has_it = |file: usize| match subject {
            Subject::Entry => self.ids.get(file).is_some_and(|ids| ids.iter().any(|id| id == name)),
            Subject::Rule => self.policy.grades.of(name).any(|grade| grade.file == file),
        };
        let quoted = words::quoted(name);
        if let Some(ancestor) = self.ancestors().find(|file| has_it(file.clause.file)) {
            let file = &ancestor.name;
            return part
                .refuse(format!("{quoted} comes from {file}, and only that file can waive it."));
        }
        part.refuse(match subject {
            Subject::Rule => format!(
                "This file's \"rules\" do not raise {quoted}, so there is nothing to waive."
            ),
            Subject::Entry => {
                let own = self.ids.last().into_iter().flatten().map(String::as_str);
                let closest = spelling::suggestion(spelling::closest(name, own));
                format!("No entry in this file has \"id: {name}\".{closest}")
            }
        })
    }
}
