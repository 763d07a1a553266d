//! A design as one file of a project.

use std::sync::Arc;

use stackform_yaml::{Document, Value};

use super::Design;
use crate::{
    Catalog, File,
    program::{Program, SECTIONS, Stacks},
};

impl Design {
    /// Which of its project's files this is. Its diagnostics and their fixes name the same.
    pub fn file(&self) -> File {
        self.program().file
    }

    /// As the program of a project whose Pulumi.yaml is another file, as it is for a Main.yaml. The
    /// project's name and config come from there.
    pub fn in_project(&self, project_file: &Document) -> Self {
        let root = self.document().root();
        let mut program = Program::read_in(Some(project_file), root, self.catalog(), None);
        program.policy = self.program().policy.clone();
        program.stacks = self.program().stacks.clone();
        Self::judge(self.document().clone(), program, None)
    }

    /// With its project's stacks, which decide whether some fixes of config are safe.
    pub fn with_stacks(&self, stacks: Stacks) -> Self {
        let mut program = read(self.document(), self.file(), self.catalog(), Some(self.program()));
        program.policy = self.program().policy.clone();
        program.stacks = Arc::new(stacks);
        Self::judge(self.document().clone(), program, Some(self))
    }

    /// As a Pulumi.yaml whose program is another file: Pulumi ignores the resources, variables and
    /// outputs here, and so do the rules. Each design that is made from it is that file too.
    pub fn as_project_file(&self) -> Self {
        let program = read(self.document(), File::Project, self.catalog(), None);
        Self::judge(self.document().clone(), program, None)
    }

    /// Whether Pulumi reads this top-level key only in the file that holds the program.
    pub fn is_program_section(key: &str) -> bool {
        SECTIONS.iter().any(|(name, _)| *name != "config" && name.eq_ignore_ascii_case(key))
    }
}

/// What Pulumi reads of a document, as that file of a project.
pub(super) fn read(
    document: &Document,
    file: File,
    catalog: &Catalog,
    previous: Option<&Program>,
) -> Program {
    let mut program = match file {
        File::Program => Program::read(document.root(), catalog, previous),
        File::Project => {
            let entries = document.root().as_map().map(|map| map.entries()).unwrap_or_default();
            let settings = entries.iter().filter(|(key, _)| !Design::is_program_section(key));
            Program::read(&Value::map(settings.cloned()), catalog, previous)
        }
    };
    program.file = file;
    program
}
