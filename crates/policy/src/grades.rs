//! The severities that a policy gives to other rules.

use std::sync::Arc;

use stackform_model::{Diagnostic, Severity, program::Program};

use crate::Waiver;

#[derive(Default)]
pub(crate) struct Grades {
    pub all: Vec<Grade>,
    /// The positions of the files that extend none. Only they can lower a rule, and only together.
    pub roots: Vec<usize>,
}

pub(crate) struct Grade {
    pub code: &'static str,
    /// `None` is `off`.
    pub severity: Option<Severity>,
    pub file: usize,
    /// Says which file it is from, or is empty.
    pub ending: String,
    pub waivers: Vec<Arc<Waiver>>,
}

/// The lower, the graver.
pub(crate) fn rank(severity: Option<Severity>) -> (bool, Option<Severity>) {
    (severity.is_none(), severity)
}

impl Grades {
    pub fn makes_error(&self, code: &str) -> bool {
        self.of(code).any(|grade| grade.severity == Some(Severity::Error))
    }

    pub fn of<'g>(&'g self, code: &'g str) -> impl Iterator<Item = &'g Grade> {
        self.all.iter().filter(move |grade| grade.code == code)
    }

    /// Gives a diagnostic the gravest severity that any file asks for. False if the rule is off.
    pub fn regrade(&self, program: &Program, diagnostic: &mut Diagnostic) -> bool {
        let code = diagnostic.code;
        if diagnostic.severity == Severity::Error || self.of(code).next().is_none() {
            return true;
        }
        let owner = program.owner(&diagnostic.path);
        let waiver = |grade: &'_ Grade| {
            Waiver::best(&grade.waivers, program, owner).map(|it| (it.holds(), it.in_words()))
        };
        let (waived, standing): (Vec<_>, Vec<_>) =
            self.of(code).partition(|grade| waiver(grade).is_some_and(|(holds, _)| holds));
        let gravest = standing.iter().copied().min_by_key(|grade| rank(grade.severity));
        let is_left_alone = |root: &usize| standing.iter().all(|grade| grade.file != *root);
        let own = self.roots.iter().any(is_left_alone).then_some(Some(diagnostic.severity));
        let wanted = gravest.map(|grade| grade.severity).into_iter().chain(own);
        let Some(severity) = wanted.min_by_key(|severity| rank(*severity)).flatten() else {
            return false;
        };
        diagnostic.severity = severity;
        let told = match gravest.filter(|_| severity == Severity::Error) {
            Some(grade) => {
                diagnostic.message += " The policy makes this an error.";
                diagnostic.message += &grade.ending;
                Some(grade)
            }
            None => waived.first().copied().or(gravest),
        };
        diagnostic.message.extend(told.and_then(waiver).map(|(_, words)| words));
        true
    }
}
