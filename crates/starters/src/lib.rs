//! Starters with questions. A question is a view of paths in a design: its answer is read from
//! there, and answering it is a few splices. Nothing else holds an answer.
//!
//! [`StarterFile::read`] reads the file, the caller fetches the design that it names, and
//! [`Starter::open`] joins the two. Every other call takes the project to ask about, which is
//! [`Starter::project`] on the first day and the user's own after that.

mod answering;
mod answers;
mod blame;
mod checking;
mod fault;
mod file;
mod literal;
mod order;
mod paths;
mod place;
mod question;
mod removing;
mod restoring;
mod typing;

use std::sync::Arc;

use stackform_model::{Design, Project, Stack};
use stackform_yaml::Path;

pub use self::{
    answering::{Rejection, RejectionKind},
    answers::{Answer, Reading},
    blame::Finding,
    fault::Fault,
    file::{DesignSource, MAX_BYTES, MAX_ITEMS, StarterFile, VERSION, is_starter},
    question::{Choice, Condition, Question, QuestionKind},
};

/// A starter's file with its design.
#[derive(Clone, Debug)]
pub struct Starter {
    file: StarterFile,
    project: Project,
}

impl Starter {
    /// `design` is the text of the file's `file` or `value`. `blank` carries the catalog and the
    /// policy. Paths are held to the schemas that the catalog has now.
    pub fn open(file: StarterFile, design: &str, blank: &Design) -> Result<Self, Vec<Fault>> {
        let design = blank.with_text(design).map_err(|refusal| {
            let message = format!("The design cannot be opened. {refusal}");
            vec![file.fault(Fault::UNREADABLE, &file.design_key(), message)]
        })?;
        let mut faults = paths::faults(&file, design.program());
        let mut stacks = Vec::new();
        for (name, text) in &file.stacks {
            let stack = Stack::read(name, text, design.catalog());
            if let Err(refusal) = stack.document() {
                let at = Path::root().key("stacks").key(name.as_str());
                let message = format!("The stack's file cannot be read. {refusal}");
                faults.push(file.fault(Fault::UNREADABLE, &at, message));
            }
            stacks.push(Arc::new(stack));
        }
        if !faults.is_empty() {
            return Err(faults);
        }
        let project = Project::new(&design, stacks);
        let project = project.with_design(&project.design().with_presets());
        Ok(Self { file, project })
    }

    pub fn file(&self) -> &StarterFile {
        &self.file
    }

    /// In the order in which they are shown.
    pub fn questions(&self) -> &[Question] {
        &self.file.questions
    }

    pub fn question(&self, id: &str) -> Option<&Question> {
        self.questions().iter().find(|question| question.id == id)
    }

    /// The design and its stacks before any answer, with the policy's values.
    pub fn project(&self) -> &Project {
        &self.project
    }

    /// Each after those that it depends on.
    fn in_order(&self) -> impl Iterator<Item = &Question> {
        self.file.order.iter().filter_map(|position| self.questions().get(*position))
    }
}
