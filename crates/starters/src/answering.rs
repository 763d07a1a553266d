//! Writes answers into a project.

use std::fmt;

use stackform_check::secrets;
use stackform_form::stacks::{self, Reach};
use stackform_model::{
    File, Project, config_keys,
    program::Scope,
    spelling::{closest, suggestion},
    words::{self, quoted},
};
use stackform_yaml::{EditError, Value};

use crate::{Answer, Question, QuestionKind, Reading, Starter, literal, place::Place, typing};

/// A longer list of what would do is cut short.
const MAX_LISTED: usize = 12;

/// Why answers were not written. The message never repeats an answer, which may be a secret.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rejection {
    pub kind: RejectionKind,
    /// The question's id, unless no question has the one that was given.
    pub id: Option<String>,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RejectionKind {
    UnknownQuestion,
    UnknownStack,
    UnknownChoice,
    /// Its control cannot read it, as with a word where a number belongs.
    Unreadable,
    /// The other answers leave the question out.
    NotAsked,
    /// The design has no place for it.
    Unwritable,
}

/// A rejection, before it names its question.
pub(crate) struct Cause(RejectionKind, String);

impl Cause {
    pub fn unknown_choice(text: &str, options: &[&str]) -> Self {
        let similar = suggestion(closest(text, options.iter().copied()));
        let message =
            format!("That is not one of its choices.{similar} It takes {}.", listed(options));
        Self(RejectionKind::UnknownChoice, message)
    }

    pub fn unreadable(message: impl Into<String>) -> Self {
        Self(RejectionKind::Unreadable, message.into())
    }

    pub fn unwritable(message: impl Into<String>) -> Self {
        Self(RejectionKind::Unwritable, message.into())
    }
}

impl From<EditError> for Cause {
    fn from(error: EditError) -> Self {
        Self::unwritable(error.to_string())
    }
}

fn listed(options: &[&str]) -> String {
    let more = options.len().checked_sub(MAX_LISTED).filter(|more| *more > 0);
    let shown = options.iter().take(MAX_LISTED).map(|one| (*one).to_owned());
    words::join_or(shown.chain(more.map(|more| format!("{more} more"))))
}

impl Starter {
    /// The project with these answers, given by id in any order, and nothing else changed. Of two
    /// for one question the last counts, and an empty one removes a field. With a stack, they go
    /// into its file. The result may have errors: see [`Starter::findings`].
    pub fn answer(
        &self,
        project: &Project,
        stack: Option<&str>,
        answers: &[(&str, &str)],
    ) -> Result<Project, Rejection> {
        if let Some(name) = stack.filter(|name| project.stack(name).is_none()) {
            let names: Vec<_> = project.stacks().map(|stack| stack.name()).collect();
            return Err(unknown(RejectionKind::UnknownStack, "stack", name, &names));
        }
        if let Some((id, _)) = answers.iter().find(|(id, _)| self.question(id).is_none()) {
            let ids: Vec<_> = self.questions().iter().map(|one| one.id.as_str()).collect();
            return Err(unknown(RejectionKind::UnknownQuestion, "question", id, &ids));
        }
        let mut project = project.clone();
        for question in self.in_order() {
            let Some((_, text)) = answers.iter().rfind(|(id, _)| *id == question.id) else {
                continue;
            };
            let readings = self.answers(&project, stack);
            let own = readings.iter().find(|one| one.question.id == question.id);
            let written = match own.filter(|own| !own.is_asked()) {
                Some(own) => Err(self.not_asked(own)),
                None => self.write(&project, stack, question, text),
            };
            project = written.map_err(|Cause(kind, cause)| {
                let message = question.says(None, &cause);
                Rejection { kind, id: Some(question.id.clone()), message }
            })?;
        }
        Ok(project)
    }

    fn not_asked(&self, reading: &Reading) -> Cause {
        let asked_when = |id: &str, answers: String| {
            Cause(RejectionKind::NotAsked, format!("It is asked only when {id} is {answers}."))
        };
        if let Some(condition) = reading.unmet {
            return asked_when(&condition.id, words::join_or(&condition.answers));
        }
        let original = self.project.design().program();
        let paths = reading.question.all_paths();
        let includes_one = |switch: &&Question| {
            let mut owners = paths.iter().map(|path| original.owner(path));
            owners.any(|owner| switch.includes.iter().any(|name| **name == *owner.name))
        };
        match self.questions().iter().find(includes_one) {
            Some(switch) => asked_when(&switch.id, true.to_string()),
            None => Cause::unwritable(format!(
                "The design no longer has {}, which holds the answer.",
                words::join_or(paths.iter().map(|path| path.to_string()))
            )),
        }
    }

    pub(crate) fn write(
        &self,
        project: &Project,
        stack: Option<&str>,
        question: &Question,
        text: &str,
    ) -> Result<Project, Cause> {
        if self.answer_to(project, stack, question) == Answer::Given(text.to_owned()) {
            return Ok(project.clone());
        }
        let mut values = Vec::new();
        match question.kind() {
            QuestionKind::Switch => {
                return self.switch(project, stack, question, typing::truth(text)?);
            }
            QuestionKind::Field => {}
            QuestionKind::Choice => {
                let choice = question
                    .choice(text)
                    .ok_or_else(|| Cause::unknown_choice(text, &question.options()))?;
                values = self.leftovers(project, stack, question, choice);
                values.extend(choice.set.iter().map(|(path, value)| (path, value.clone())));
            }
        }
        for path in &question.paths {
            if let Some(place) = self.place(project, stack, path) {
                values
                    .push((path, self.typed(project, &place, text, question.choices.is_empty())?));
            }
        }
        let mut project = project.clone();
        for (path, value) in values {
            if let Some(place) =
                self.place(&project, stack, path).filter(|place| !place.holds(&value))
            {
                project = set(&project, stack, &place, value)?;
            }
        }
        Ok(project)
    }

    fn switch(
        &self,
        project: &Project,
        stack: Option<&str>,
        switch: &Question,
        is_on: bool,
    ) -> Result<Project, Cause> {
        if stack.is_some() {
            return Err(Cause::unwritable(
                "Every stack has the same resources, so one cannot have its own answer.",
            ));
        }
        if !is_on {
            return Ok(project.with_design(&self.without(project, &switch.includes)?));
        }
        let mut restored = project.with_design(&self.with_restored(project, &switch.includes)?);
        // What came back has the starter's values, and the rest of the design may have been answered.
        for other in self.in_order().filter(|other| other.kind() != QuestionKind::Switch) {
            if let Answer::Given(text) = self.answer_to(project, None, other)
                && !matches!(self.answer_to(&restored, None, other), Answer::Given(_))
            {
                restored = self.write(&restored, None, other, &text)?;
            }
        }
        Ok(restored)
    }
}

fn unknown(kind: RejectionKind, noun: &str, given: &str, known: &[&str]) -> Rejection {
    let (shown, similar) =
        (quoted(&secrets::shown_key(given)), suggestion(closest(given, known.iter().copied())));
    let all = if known.is_empty() {
        "There are none.".to_owned()
    } else {
        format!("Use {}.", listed(known))
    };
    Rejection { kind, id: None, message: format!("There is no {noun} {shown}.{similar} {all}") }
}

fn set(
    project: &Project,
    stack: Option<&str>,
    place: &Place,
    value: Value,
) -> Result<Project, Cause> {
    let data = literal::data(&value);
    match (&place.key, data, stack) {
        (Some(key), ..) if place.is_secret_config => Err(Cause::unwritable(format!(
            "It is secret config, which only Pulumi can set: pulumi config set --secret {key}"
        ))),
        (Some(key), Some(Value::Null), Some(stack)) => {
            stacks::unset(project, stack, key).map_err(Cause::unwritable)
        }
        (Some(_), Some(Value::Null), None) if place.written.is_null() => {
            Err(Cause::unreadable("Enter a value."))
        }
        (Some(key), Some(data), _) if !data.is_null() => {
            if stack.is_none() && !config_keys::can_be_default(&words::plain(&data)) {
                return Err(Cause::unreadable(
                    "It is a config default, where Pulumi would misread this \"${\".",
                ));
            }
            let reach = if stack.is_some() { Reach::Stack } else { Reach::All };
            stacks::set(project, stack.unwrap_or_default(), key, &words::plain(&data), reach)
                .map_err(Cause::unreadable)
        }
        (.., Some(_)) => Err(Cause::unwritable(format!(
            "{} does not come from config, so one stack cannot have its own answer.",
            place.path
        ))),
        (.., None) => {
            let scope = Scope::new(project.design().program());
            let field = scope.field(&place.path);
            let is_inside_call = std::iter::successors(place.path.parent(), |path| path.parent())
                .take_while(|above| above.len() > field.owner().path.len() + 1)
                .any(|above| scope.field(&above).is_computed());
            if field.is_below_reference() || is_inside_call {
                let path = &place.path;
                return Err(Cause::unwritable(format!(
                    "{path} is inside a reference or a function. Change it by hand."
                )));
            }
            let edits = match value {
                Value::Null => vec![field.clear()],
                value => stacks::narrowest(&place.path, field.written(), value),
            };
            Ok(project.apply(File::Program, "", &edits)?)
        }
    }
}

impl fmt::Display for Rejection {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for Rejection {}
