//! `stackform new`

mod list;

use std::path::{Path, PathBuf};

use clap::Args;
use stackform_core::{
    Design, Project, Severity,
    stack::holds_secure,
    starters::{Rejection, RejectionKind, Starter},
    words,
};

use crate::{
    console::{Stream, counted, note},
    excerpt,
    files::Input,
    outcome::{Failure, Outcome, Status},
    policy::Standard,
    project,
    stacks::StackFiles,
    starter,
};

#[derive(Args)]
pub struct New {
    /// A starter's file, or the name of a bundled starter; - is standard input
    #[arg(required_unless_present = "list")]
    starter: Option<PathBuf>,
    /// Answer a question; may be repeated
    #[arg(long = "set", value_name = "ID=VALUE", requires = "starter")]
    answers: Vec<String>,
    /// Print this design, which was made from the starter, with only the given answers changed
    #[arg(long, value_name = "FILE", requires = "starter")]
    into: Option<PathBuf>,
    /// Answer for this stack alone, and print its file in place of the design
    #[arg(long, value_name = "NAME", requires = "starter")]
    stack: Option<String>,
    /// List the starter's questions with their answers, or with no starter, the bundled starters
    #[arg(long)]
    list: bool,
    #[command(flatten)]
    standard: Standard,
}

/// The files of `--into`.
struct Existing {
    files: project::Project,
    stacks: StackFiles,
    project: Project,
}

impl New {
    pub fn run(self) -> Outcome {
        let inputs: Vec<_> = self.starter.iter().chain(&self.into).cloned().collect();
        let blank = self.standard.blank(&inputs)?;
        let Some(name) = &self.starter else {
            Stream::Out.write(&list::bundled()?)?;
            return Ok(Status::Done);
        };
        let answers = self.answers()?;
        let starter = starter::find(name, &blank)?;
        let existing = self.into.as_deref().map(|path| self.existing(path, &blank)).transpose()?;
        let before = existing.as_ref().map_or(starter.project(), |existing| &existing.project);
        let stack = self.stack.as_deref().and_then(|name| name.rsplit('/').next());
        let after = starter.answer(before, stack, &answers).map_err(failure)?;
        if self.list {
            Stream::Out.write(&list::questions(&starter, &after, stack))?;
            return Ok(Status::Done);
        }
        if let Some(file) =
            existing.as_ref().and_then(|existing| existing.files.project_file.as_ref())
            && after.design().program().project_file() != Some(&file.document)
        {
            let name = &file.input.name;
            return Err(Failure::refused(format!(
                "An answer is a config default in {name}, which is not the file that is printed. \
                 Change it with stackform set, or answer for one stack with --stack."
            )));
        }
        let settings = stack.and_then(|name| after.stack(name)?.document().ok());
        if settings.is_some_and(|settings| holds_secure(settings.root())) {
            return Err(Failure::refused(
                "The stack's file holds an encrypted value, which is never printed. Use pulumi config set.",
            ));
        }
        report(&starter, &after, before)?;
        let (text, input) = match stack.and_then(|name| after.stack(name)) {
            Some(stack) => {
                (stack.text(), existing.as_ref().and_then(|it| it.stacks.input(stack.name())))
            }
            None => {
                note_stacks(&starter, &after, &answers, existing.is_none());
                (after.design().text(), existing.as_ref().map(|it| &it.files.program))
            }
        };
        Stream::Out
            .write_bytes(&input.map_or_else(|| text.into(), |input: &Input| input.encoded(text)))?;
        Ok(Status::Done)
    }

    /// Not by clap, whose message would repeat what may be a secret.
    fn answers(&self) -> Outcome<Vec<(&str, &str)>> {
        let pairs: Option<_> = self.answers.iter().map(|answer| answer.split_once('=')).collect();
        pairs.ok_or_else(|| Failure::usage("--set takes ID=VALUE, such as --set size=large."))
    }

    fn existing(&self, path: &Path, blank: &Design) -> Outcome<Existing> {
        let files = project::Project::open(path)?;
        let is_another_file =
            path.is_file() && !files.program.is_stdin() && !files.program.is_at(path);
        if is_another_file && self.stack.is_none() && !self.list {
            let (named, program) = (path.display(), &files.program.name);
            return Err(Failure::usage(format!(
                "The design is in {program}, not in {named}. Name that file."
            )));
        }
        let stacks = StackFiles::of(&files, blank.catalog())?;
        let design = match files.design(&stacks.known_to(blank)) {
            Ok(design) => design,
            Err(refusal) => {
                Stream::Err.write(&excerpt::refusal(&files.program, &refusal, Stream::Err))?;
                return Err(Failure::refused(format!("{} cannot be opened.", files.program.name)));
            }
        };
        Ok(Existing { project: stacks.project(&design), files, stacks })
    }
}

fn failure(Rejection { kind, id, message }: Rejection) -> Failure {
    let message = id.map(|id| format!("--set {id}: ")).unwrap_or_default() + &message;
    if kind == RejectionKind::Unwritable {
        Failure::refused(message)
    } else {
        Failure::usage(message)
    }
}

/// Prints each error, and each warning that the answers bring. Fails if there is an error.
fn report(starter: &Starter, after: &Project, before: &Project) -> Outcome<()> {
    let mut errors = 0;
    for finding in starter.findings(after, before) {
        let is_error = finding.problem.diagnostic.severity == Severity::Error;
        errors += usize::from(is_error);
        if is_error || finding.is_new {
            Stream::Err.write(&excerpt::finding(&finding, Stream::Err))?;
        }
    }
    match errors {
        0 => Ok(()),
        _ => Err(Failure::refused(format!(
            "The design has {}, so it was not printed.",
            counted(errors, "error")
        ))),
    }
}

/// Says what the printed design does not show.
fn note_stacks(starter: &Starter, project: &Project, answers: &[(&str, &str)], is_new: bool) {
    for reading in starter.answers(project, None) {
        let id = &reading.question.id;
        if !reading.own_in.is_empty() && answers.iter().any(|(given, _)| given == id) {
            let stacks = words::join_and(reading.own_in);
            note(format!(
                "The answer to {id} is the default, and does not hold in {stacks}. Use --stack for that."
            ));
        }
    }
    if is_new && project.stacks().next().is_some() {
        let names = words::join_and(project.stacks().map(|stack| stack.name()));
        note(format!("The starter also has a file for {names}. To print one, add --stack NAME."));
    }
}
