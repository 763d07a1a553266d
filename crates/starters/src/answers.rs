//! Reads the present answers from a project.

use stackform_form::{Node, View};
use stackform_model::{File, Project, words};
use stackform_yaml::{Path, Value};

use crate::{
    Choice, Condition, Question, QuestionKind, Starter, literal, place::Place, question::overlap,
    removing::resource,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// As [`Starter::answer`] takes it: a field's text, a choice's value, `true` or `false`.
    Given(String),
    /// Its field has no value.
    Unset,
    /// No answer would write this. It has the field's text, where the question has a `path`.
    Custom(Option<String>),
    /// Its paths disagree, or only some of a switch's resources are there.
    Mixed,
    /// The design has none of the resources or named items that its paths are in.
    Missing,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Reading<'a> {
    pub question: &'a Question,
    pub answer: Answer,
    /// The first of its conditions that does not hold.
    pub unmet: Option<&'a Condition>,
    /// All of its fields come from config, so each stack can have its own answer.
    pub can_vary: bool,
    /// The stacks whose files give an answer of their own.
    pub own_in: Vec<String>,
}

impl Reading<'_> {
    pub fn is_asked(&self) -> bool {
        self.unmet.is_none() && self.answer != Answer::Missing
    }
}

impl Starter {
    /// One for each question, in the file's order. With no stack, config is read by its defaults.
    pub fn answers(&self, project: &Project, stack: Option<&str>) -> Vec<Reading<'_>> {
        let mut readings: Vec<Reading> = Vec::new();
        for question in self.in_order() {
            let holds = |condition: &Condition| {
                let other = readings.iter().find(|one| one.question.id == condition.id);
                other.filter(|other| other.is_asked()).is_some_and(|other| {
                    matches!(&other.answer, Answer::Given(answer) if condition.answers.contains(answer))
                })
            };
            let unmet = question.when.iter().find(|condition| !holds(condition));
            let places = self.places(project, stack, question);
            let can_vary = !places.is_empty() && places.iter().all(|place| place.key.is_some());
            let has_own = |name: &&str| {
                let places = self.places(project, Some(name), question);
                places.iter().any(|place| place.source.file == File::Stack)
            };
            let own_in =
                project.stacks().map(|one| one.name()).filter(has_own).map(str::to_owned).collect();
            let answer = self.answer_to(project, stack, question);
            readings.push(Reading { question, answer, unmet, can_vary, own_in });
        }
        readings.sort_by(|one, other| one.question.at.cmp(&other.question.at));
        readings
    }

    /// The form's own node for a question's field, with its limits, suggestions and locks. `baseline`
    /// is the project as it was opened. `None` for a switch, for choices and for a missing resource.
    pub fn control(
        &self,
        project: &Project,
        baseline: &Project,
        question: &Question,
        view: &View,
    ) -> Option<Node> {
        if question.kind() != QuestionKind::Field {
            return None;
        }
        let Place { path, .. } = self.places(project, None, question).into_iter().next()?;
        let mut node = stackform_form::field_node(project.design(), baseline.design(), &path, view);
        node.label = question.label.as_str().into();
        node.help = question.help.as_deref().map(Into::into).or(node.help);
        Some(node)
    }

    pub(crate) fn answer_to(
        &self,
        project: &Project,
        stack: Option<&str>,
        question: &Question,
    ) -> Answer {
        if question.kind() == QuestionKind::Switch {
            let program = project.design().program();
            return match question.includes.iter().filter_map(|name| resource(program, name)).count()
            {
                0 => Answer::Given("false".to_owned()),
                count if count == question.includes.len() => Answer::Given("true".to_owned()),
                _ => Answer::Mixed,
            };
        }
        if self.places(project, stack, question).is_empty() {
            return Answer::Missing;
        }
        let is_chosen = |choice: &&Choice| self.is_chosen(project, stack, question, choice);
        if let Some(choice) = question.choices.iter().find(is_chosen) {
            return Answer::Given(choice.value.clone());
        }
        let own: Vec<_> =
            question.paths.iter().filter_map(|path| self.place(project, stack, path)).collect();
        let Some(first) = own.first() else { return Answer::Custom(None) };
        if !own.iter().all(|other| literal::is_same(&first.value, &other.value)) {
            return Answer::Mixed;
        }
        match literal::data(&first.value) {
            _ if first.is_secret_config => Answer::Custom(None),
            Some(Value::Null) => Answer::Unset,
            Some(data) if question.choices.is_empty() => Answer::Given(words::plain(&data)),
            data => Answer::Custom(Some(words::plain(data.as_ref().unwrap_or(&first.value)))),
        }
    }

    fn is_chosen(
        &self,
        project: &Project,
        stack: Option<&str>,
        question: &Question,
        choice: &Choice,
    ) -> bool {
        let place = |path| self.place(project, stack, path);
        let has_value = |place: Place| {
            self.typed(project, &place, &choice.value, false).is_ok_and(|value| place.holds(&value))
        };
        choice.set.iter().all(|(path, value)| place(path).is_none_or(|place| place.holds(value)))
            && question.paths.iter().filter_map(place).all(has_value)
            && self.leftovers(project, stack, question, choice).is_empty()
    }

    /// What other choices have written where this one says nothing, each with the starter's own value.
    pub(crate) fn leftovers<'a>(
        &self,
        project: &Project,
        stack: Option<&str>,
        question: &'a Question,
        choice: &Choice,
    ) -> Vec<(&'a Path, Value)> {
        let mut leftovers = Vec::new();
        for (path, value) in question.choices.iter().flat_map(|other| &other.set) {
            if choice.set.iter().any(|(own, _)| overlap(own, path)) {
                continue;
            }
            let is_there = self.place(project, stack, path).is_some_and(|place| place.holds(value));
            let original = self.place(&self.project, None, path);
            if let Some(original) = original.filter(|original| is_there && !original.holds(value)) {
                leftovers.push((path, original.value));
            }
        }
        leftovers
    }
}
