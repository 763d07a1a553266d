//! Finds the question that caused each problem, by taking answers back until the problem goes.

use std::cell::OnceCell;

use stackform_model::{Problem, Project, Severity, Source, program::Scope};
use stackform_yaml::{Edit, IndexSet, Path};

use crate::{Answer, Question, QuestionKind, Starter, place::document};

/// An error or a warning of a project.
#[derive(Clone, Debug)]
pub struct Finding<'a> {
    pub problem: Problem<'a>,
    pub question: Option<&'a Question>,
    /// In that question's words.
    pub message: String,
    /// The baseline does not have it.
    pub is_new: bool,
}

/// A problem's code, its path and whether it is an error. Its message may quote an answer.
type Identity = (&'static str, Path, bool);

fn identity(problem: &Problem) -> Identity {
    let diagnostic = problem.diagnostic;
    (diagnostic.code, diagnostic.path.clone(), diagnostic.severity == Severity::Error)
}

fn identities(project: &Project) -> IndexSet<Identity> {
    project.problems().iter().map(identity).collect()
}

/// A question whose answer is not the baseline's.
struct Suspect<'a> {
    question: &'a Question,
    /// The problems that stay once its answer is taken back.
    without: IndexSet<Identity>,
    /// The problems that stay once every other answer is.
    alone: OnceCell<IndexSet<Identity>>,
}

impl Starter {
    /// The errors and warnings of a project, each with the question that caused it. `baseline` is
    /// the project before the answers: the starter's own, or the user's as it was opened.
    pub fn findings<'a>(&'a self, project: &'a Project, baseline: &Project) -> Vec<Finding<'a>> {
        let mut problems = project.problems();
        problems.retain(|problem| problem.diagnostic.severity != Severity::Info);
        if problems.is_empty() {
            return Vec::new();
        }
        let old = identities(baseline);
        let mut suspects = Vec::new();
        for question in self.in_order() {
            if let Some(earlier) = self.taken_back(project, baseline, question) {
                suspects.push(Suspect {
                    question,
                    without: identities(&earlier),
                    alone: OnceCell::new(),
                });
            }
        }
        let alone = |suspect: &Suspect| {
            let others = suspects.iter().filter(|other| other.question.id != suspect.question.id);
            identities(&others.fold(project.clone(), |project, other| {
                self.taken_back(&project, baseline, other.question).unwrap_or(project)
            }))
        };
        let finding = |problem: Problem<'a>| {
            let own = identity(&problem);
            let is_new = !old.contains(&own);
            let mut causes: Vec<_> =
                suspects.iter().filter(|one| !one.without.contains(&own)).collect();
            if causes.is_empty() && is_new {
                // Each of several answers may be enough to cause it.
                causes.extend(
                    suspects
                        .iter()
                        .filter(|one| one.alone.get_or_init(|| alone(one)).contains(&own)),
                );
            }
            let causes = || causes.iter().map(|one| one.question);
            let is_at = |question: &&Question| self.is_at(project, question, &problem);
            let question = (causes().rfind(is_at))
                .or_else(|| causes().next_back())
                .or_else(|| suspects.iter().map(|one| one.question).rfind(is_at))
                .or_else(|| self.questions().iter().find(is_at));
            let message = match question {
                Some(question) => self.in_words(project, question, &problem),
                None => problem.diagnostic.message.clone(),
            };
            Finding { problem, question, message, is_new }
        };
        problems.into_iter().map(finding).collect()
    }

    /// Whether a problem is reported at one of a question's fields, or at its config.
    fn is_at(&self, project: &Project, question: &Question, problem: &Problem) -> bool {
        let (diagnostic, stack) = (problem.diagnostic, problem.stack.map(|stack| stack.name()));
        self.places(project, stack, question).iter().any(|place| {
            diagnostic.path.starts_with(&place.path)
                || diagnostic.file == place.source.file
                    && diagnostic.path.starts_with(&place.source.path)
        })
    }

    /// With the baseline's answer to one question. `None` if that is the present one.
    fn taken_back(
        &self,
        project: &Project,
        baseline: &Project,
        question: &Question,
    ) -> Option<Project> {
        if question.kind() == QuestionKind::Switch {
            let earlier = self.answer_to(baseline, None, question);
            let present = self.answer_to(project, None, question);
            let was_on = present != Answer::Given(true.to_string());
            return (earlier != present)
                .then(|| self.write(project, None, question, &was_on.to_string()).ok())?;
        }
        let mut edited: Option<Project> = None;
        for stack in [None].into_iter().chain(project.stacks().map(|stack| Some(stack.name()))) {
            for path in question.all_paths() {
                // A resource that has just been added had the starter's values.
                let before = if self.place(baseline, stack, path).is_some() {
                    baseline
                } else {
                    &self.project
                };
                for side in [project, before] {
                    let Some(place) = self.place(side, stack, path) else { continue };
                    let current = edited.as_ref().unwrap_or(project);
                    if self.place(current, stack, path).is_some() {
                        edited = copied(current, before, stack, &place.source).or(edited);
                    }
                }
            }
        }
        edited
    }

    fn in_words(&self, project: &Project, question: &Question, problem: &Problem) -> String {
        let (message, stack) =
            (&problem.diagnostic.message, problem.stack.map(|stack| stack.name()));
        let answer = match self.answer_to(project, stack, question) {
            Answer::Given(answer) => answer,
            _ if question.kind() == QuestionKind::Field => String::new(),
            _ => return question.says(None, message),
        };
        match question.kind() {
            QuestionKind::Switch => {
                question.says(Some(if answer == "true" { "on" } else { "off" }), message)
            }
            QuestionKind::Choice => {
                question.says(question.choice(&answer).map(|one| &*one.label), message)
            }
            QuestionKind::Field => {
                let path = &problem.diagnostic.path;
                let is_own =
                    self.places(project, stack, question).iter().any(|place| place.path == *path);
                let label = Scope::new(project.design().program()).field(path).label();
                let is_about_it =
                    |rest: &&str| rest.starts_with(" must ") || rest.starts_with(" is ");
                match message.strip_prefix(&*label).filter(is_about_it) {
                    Some(rest) if is_own && !question.label.ends_with('?') => {
                        format!("{}{rest}", question.label)
                    }
                    _ => question.says(None, message),
                }
            }
        }
    }
}

/// With what another project has in one place, unless that is the same.
fn copied(
    project: &Project,
    from: &Project,
    stack: Option<&str>,
    source: &Source,
) -> Option<Project> {
    let value = |project| document(project, source.file, stack)?.root().at(&source.path);
    let edit = match value(from) {
        earlier if earlier == value(project) => return None,
        Some(earlier) => Edit::set(&source.path, earlier.clone()),
        None => Edit::unset(&source.path),
    };
    project.apply(source.file, stack.unwrap_or_default(), &[edit]).ok()
}

impl Question {
    /// Such as `Size (Large): CPU must be 1 or less.`
    pub(crate) fn says(&self, answer: Option<&str>, message: &str) -> String {
        let answer = answer.map(|answer| format!(" ({answer})")).unwrap_or_default();
        let colon = if answer.is_empty() && self.label.ends_with(['?', ':']) { "" } else { ":" };
        format!("{}{answer}{colon} {message}", self.label)
    }
}
