//! A project's problems as a person reads them: each once, with the stacks that it is in.

use std::{ops::Deref, sync::Arc};

use stackform_model::{Diagnostic, File, Fix, Project, Severity, Stack, program::Program};
use stackform_yaml::IndexMap;

#[derive(Clone, Debug, PartialEq)]
pub struct Listed {
    /// As the first of its stacks has it.
    pub diagnostic: Diagnostic,
    /// With none, it does not rest on config.
    pub stacks: Vec<Arc<str>>,
    /// The file and the line, where that is not in the program's own text.
    pub elsewhere: Option<String>,
}

impl Deref for Listed {
    type Target = Diagnostic;

    fn deref(&self) -> &Diagnostic {
        &self.diagnostic
    }
}

impl From<Diagnostic> for Listed {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostic, stacks: Vec::new(), elsewhere: None }
    }
}

impl Listed {
    pub fn holds_in(&self, stack: Option<&str>) -> bool {
        self.stacks.is_empty() || self.stacks.iter().any(|own| Some(&**own) == stack)
    }

    /// The config key whose value is to be changed.
    pub fn key(&self, program: &Program) -> Option<String> {
        match &self.source {
            Some(source) => super::key_at(program, source.file, &source.path),
            None => super::key_at(program, self.file, &self.path),
        }
    }
}

/// The gravest first.
pub fn listed(project: &Project) -> Vec<Listed> {
    let problems = project.problems();
    let mut all: Vec<Listed> = Vec::with_capacity(problems.len());
    let mut positions = IndexMap::default();
    for severity in [Severity::Error, Severity::Warning, Severity::Info] {
        for problem in problems.iter().filter(|one| one.diagnostic.severity == severity) {
            let found = problem.diagnostic;
            let mut listed = Listed::from(found.clone());
            if let Some(provenance) = project.recording() {
                let origin = provenance.origin(&project.design().program().owner(&found.path).name);
                listed.elsewhere = Some(format!("{}:{}", origin.file, origin.line));
            }
            if let Some(stack) = problem.stack {
                let sources = found.source.as_ref().map(|source| (source.file, &source.path));
                let key = (found.file, found.code, &found.path, &found.message, sources);
                let same = all.get_mut(*positions.entry(key).or_insert(usize::MAX));
                if let Some(same) = same.filter(|same| same.diagnostic == *found) {
                    same.stacks.push(stack.name().into());
                    same.elsewhere = None;
                    continue;
                }
                positions.insert(key, all.len());
                listed.stacks.push(stack.name().into());
                listed.elsewhere = (problem.file() == File::Stack).then(|| {
                    format!("{}:{}", Stack::file_name(stack.name()), problem.range().0.line)
                });
            }
            all.push(listed);
        }
    }
    all
}

/// For a fix of another file than the program's. A stack's is made in each of `stacks`.
pub fn apply_fix(project: &Project, fix: &Fix, stacks: &[Arc<str>]) -> Result<Project, String> {
    let apply = |project: Project, stack: &str| {
        project.apply(fix.file, stack, &fix.edits).map_err(|error| error.to_string())
    };
    match fix.file {
        File::Stack => stacks.iter().map(|name| &**name).try_fold(project.clone(), apply),
        _ => apply(project.clone(), ""),
    }
}
