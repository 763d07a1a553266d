//! Tries each choice and each switch of a starter, against the rules and the policy.

use stackform_model::{File, Project, Stack};
use stackform_yaml::Path;

use crate::{Answer, DesignSource, Fault, Finding, Question, Starter};

impl Starter {
    /// The problems of the design as it stands, and those that any one answer brings, in the order
    /// of the starter's file.
    pub fn check(&self) -> Vec<Fault> {
        let own = self.findings(&self.project, &self.project);
        let mut faults: Vec<_> = own.iter().map(|finding| self.fault_of_design(finding)).collect();
        for question in self.questions() {
            let before = match self.asking(question) {
                Ok(before) => before,
                Err(cause) => {
                    let message = format!("This question is never asked. {cause}");
                    faults.push(self.file.fault(Fault::ANSWER, &question.at.key("when"), message));
                    continue;
                }
            };
            for answer in question.options() {
                faults.extend(self.try_answer(&before, question, answer));
            }
        }
        faults.sort_by_key(|fault| fault.position);
        faults
    }

    /// The starter's project, with the answers that it takes for a question to be asked.
    fn asking(&self, question: &Question) -> Result<Project, String> {
        let (mut seen, mut pending) = (vec![question], vec![question]);
        while let Some(next) = pending.pop() {
            for other in next.when.iter().filter_map(|condition| self.question(&condition.id)) {
                if seen.iter().all(|known| known.id != other.id) {
                    seen.push(other);
                    pending.push(other);
                }
            }
        }
        let conditions = || seen.iter().flat_map(|one| &one.when);
        let mut answers: Vec<(&str, &str)> = Vec::new();
        for condition in conditions() {
            let suits_all = |answer: &&String| {
                conditions().all(|one| one.id != condition.id || one.answers.contains(answer))
            };
            let answer = condition.answers.iter().find(suits_all);
            let answer = answer
                .ok_or_else(|| format!("No answer to {} meets every condition.", condition.id))?;
            answers.push((&condition.id, answer));
        }
        self.answer(&self.project, None, &answers).map_err(|rejection| rejection.message)
    }

    fn try_answer(&self, before: &Project, question: &Question, answer: &str) -> Vec<Fault> {
        let at = place_of(question, answer);
        let after = match self.answer(before, None, &[(&question.id, answer)]) {
            Ok(after) => after,
            Err(rejection) => return vec![self.file.fault(Fault::ANSWER, &at, rejection.message)],
        };
        let findings = self.findings(&after, before);
        let new = findings.iter().filter(|finding| finding.is_new);
        let mut faults: Vec<_> =
            new.map(|finding| self.fault_at(&at, finding, finding.message.clone())).collect();
        let cause = match self.answer_to(&after, None, question) {
            Answer::Given(read) if read == answer => return faults,
            Answer::Given(read) => format!(
                "This choice gives the same design as \"{read}\", so it would be read back as that."
            ),
            _ => "This choice would not be read back, since one of its values undoes another."
                .to_owned(),
        };
        faults.push(self.file.fault(Fault::ANSWER, &at, cause));
        faults
    }

    /// At the question whose field has the problem, and otherwise where the starter names the file.
    fn fault_of_design(&self, finding: &Finding) -> Fault {
        let (problem, line) = (&finding.problem, finding.problem.range().0.line);
        let (at, file) = match (problem.file(), problem.stack, &self.file.design) {
            (File::Stack, Some(stack), _) => {
                (Path::root().key("stacks").key(stack.name()), Stack::file_name(stack.name()))
            }
            (.., DesignSource::File(name)) => (self.file.design_key(), name.clone()),
            (.., DesignSource::Text(_)) => (self.file.design_key(), "the design".to_owned()),
        };
        let Some(question) = finding.question else {
            // A policy's values may have moved the lines, so the path is what finds the place.
            let place = match problem.diagnostic.path.is_empty() || problem.file() == File::Stack {
                true => format!("line {line}"),
                false => {
                    format!("at {}", stackform_check::secrets::shown_path(&problem.diagnostic.path))
                }
            };
            return self.fault_at(&at, finding, format!("In {file}, {place}: {}", finding.message));
        };
        let at = match self.answer_to(&self.project, None, question) {
            Answer::Given(answer) => place_of(question, &answer),
            _ => question.at.clone(),
        };
        self.fault_at(&at, finding, finding.message.clone())
    }

    fn fault_at(&self, at: &Path, finding: &Finding, message: String) -> Fault {
        let diagnostic = finding.problem.diagnostic;
        let stack = finding.problem.stack.map(|stack| stack.name().to_owned());
        Fault {
            severity: diagnostic.severity,
            stack,
            ..self.file.fault(diagnostic.code, at, message)
        }
    }
}

/// Where an answer is in the starter's file.
fn place_of(question: &Question, answer: &str) -> Path {
    question.choice(answer).map_or(&question.at, |choice| &choice.at).clone()
}
