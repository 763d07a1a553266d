//! What every kind of entry has: where it is in force, how grave a breach is, and who is excused.

use std::sync::Arc;

use stackform_model::{
    Diagnostic, Severity, Stack,
    program::{Declaration, Program},
};

use crate::Day;

#[derive(Clone)]
pub(crate) struct Clause {
    /// The position of the file that it is written in.
    pub file: usize,
    pub severity: Severity,
    /// The stacks that it is for. With none, all.
    pub stacks: Vec<String>,
    pub reason: Option<String>,
    /// Follows the message of each breach, and starts with a space.
    pub ending: String,
    /// Only ever those of its own file.
    pub waivers: Vec<Arc<Waiver>>,
}

pub(crate) struct Waiver {
    pub project: String,
    /// Keys. With none, all.
    pub resources: Vec<String>,
    /// With none, all.
    pub stacks: Vec<String>,
    pub reason: String,
    pub until: Day,
    pub today: Option<Day>,
}

/// In no stack, only what is for all stacks applies.
fn includes_stack_of(stacks: &[String], program: &Program) -> bool {
    let own = program.stack().map(Stack::name).or(program.stacks.recorded.as_deref());
    stacks.is_empty() || stacks.iter().any(|name| Some(name.as_str()) == own)
}

impl Clause {
    pub fn is_for_stack_of(&self, program: &Program) -> bool {
        includes_stack_of(&self.stacks, program)
    }

    /// A stack that it names and that has no file, for which it judges the defaults.
    pub fn stack_without_file(&self, program: &Program) -> Option<&str> {
        let mut names = self.stacks.iter().map(String::as_str);
        names
            .find(|name| !program.stacks.names.contains(*name))
            .filter(|_| program.stack().is_none() && program.stacks.recorded.is_none())
    }

    pub fn is_waived(&self, program: &Program, resource: &Declaration) -> bool {
        Waiver::best(&self.waivers, program, resource).is_some_and(Waiver::holds)
    }

    /// Whether a breach by this resource would be an error.
    pub fn is_enforced(&self, program: &Program, resource: &Declaration) -> bool {
        self.severity == Severity::Error && !self.is_waived(program, resource)
    }

    /// Whether its entry may take the place of another's. One from another file, or a milder one,
    /// would loosen that.
    pub fn may_replace(&self, other: &Self) -> bool {
        self.file == other.file && self.severity <= other.severity
    }

    /// Gives a breach its reason and its severity. A waived one is still listed, as information.
    pub fn grade(&self, program: &Program, resource: &Declaration, breach: &mut Diagnostic) {
        breach.severity = self.severity;
        breach.message += &self.ending;
        if let Some(waiver) = Waiver::best(&self.waivers, program, resource) {
            breach.message += &waiver.in_words();
            if waiver.holds() {
                breach.severity = Severity::Info;
            }
        }
    }
}

impl Waiver {
    /// Of those that are for a resource, the one that lasts longest.
    pub fn best<'w>(
        waivers: &'w [Arc<Self>],
        program: &Program,
        resource: &Declaration,
    ) -> Option<&'w Self> {
        let own = waivers.iter().filter(|waiver| {
            program.name() == Some(&waiver.project)
                && waiver.names(resource)
                && includes_stack_of(&waiver.stacks, program)
        });
        own.max_by_key(|waiver| &waiver.until).map(Arc::as_ref)
    }

    pub fn names(&self, resource: &Declaration) -> bool {
        self.resources.is_empty() || self.resources.iter().any(|key| **key == *resource.name)
    }

    /// With no date, it may have ended.
    pub fn holds(&self) -> bool {
        self.today.as_ref().is_some_and(|today| *today <= self.until)
    }

    /// Starts with a space.
    pub fn in_words(&self) -> String {
        let until = &self.until;
        match self.today {
            _ if self.holds() => format!(" Waived until {until}: {}", self.reason),
            Some(_) => format!(" Its waiver expired after {until}."),
            None => {
                format!(" Its waiver until {until} is not applied, as today's date was not given.")
            }
        }
    }
}
