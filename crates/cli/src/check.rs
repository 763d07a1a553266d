//! `stackform check`

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use stackform_core::{
    Coverage, Design, File, Partial, Severity, import::recording::Purpose, report, words,
};
use stackform_yaml::IndexSet;

use crate::{
    console::{Stream, counted, note},
    excerpt,
    files::{Input, is_stdin},
    outcome::{Failure, Outcome, Status},
    policy::Standard,
    problems::{Detailed, Reporter},
    project::{Project, is_named, program_sections},
    recorded::{self, Recorded},
    sarif,
    stacks::StackFiles,
    starter,
};

#[derive(Args)]
pub struct Check {
    /// Projects, Pulumi YAML programs, starters, or Pulumi's plans or states; - is standard input
    #[arg(value_name = "PATH", required = true)]
    files: Vec<PathBuf>,
    /// How to print the diagnostics
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    standard: Standard,
    /// Judge only this stack, not every one that has a file; may be repeated
    #[arg(long = "stack", value_name = "NAME")]
    stacks: Vec<String>,
    /// First make the fixes that keep the meaning, in place; for -, print the fixed program
    #[arg(long)]
    fix: bool,
    /// Exit with 1 on warnings too
    #[arg(long)]
    deny_warnings: bool,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Sarif,
}

#[derive(Default)]
struct Findings {
    entries: Vec<Detailed>,
    files: usize,
    fixable: usize,
    coverage: Coverage,
    /// Those that may take config from an environment.
    open_stacks: usize,
    /// Why each file that was not checked was not.
    failures: Vec<String>,
}

impl Check {
    pub fn run(self) -> Outcome {
        let blank = self.standard.blank(&self.files)?;
        let mut findings = Findings::default();
        let mut status = Status::Done;
        let mut checked = IndexSet::default();
        for file in &self.files {
            let outcome = Project::open(file).and_then(|project| {
                // A hook may name both Pulumi.yaml and Main.yaml.
                match checked.insert(project.identity()) {
                    true => self.check_project(&project, &blank, &mut findings),
                    false => Ok(()),
                }
            });
            // One file that cannot be read or written does not hide the others.
            if let Err(failure) = outcome {
                findings.failures.push(failure.message.clone());
                status = status.max(failure.report());
            }
        }
        match self.format {
            Format::Text if findings.files == 0 => {}
            Format::Text => note(findings.summary()),
            Format::Json => {
                let json =
                    serde_json::to_string_pretty(&findings.entries).map_err(Failure::usage)?;
                self.stream().write(&(json + "\n"))?;
            }
            Format::Sarif => {
                let entries: Vec<_> = findings.entries.iter().map(|one| &one.entry).collect();
                let log = sarif::log(&entries, &findings.failures);
                self.stream().write(&format!("{log:#}\n"))?;
            }
        }
        let warnings = if self.deny_warnings { findings.count(Severity::Warning) } else { 0 };
        let passes = findings.count(Severity::Error) + warnings == 0;
        Ok(status.max(if passes { Status::Done } else { Status::Refused }))
    }

    /// Where diagnostics go. A fixed standard input takes standard output for itself.
    fn stream(&self) -> Stream {
        if self.fix && self.files.iter().any(|file| is_stdin(file)) {
            Stream::Err
        } else {
            Stream::Out
        }
    }

    fn check_project(
        &self,
        project: &Project,
        blank: &Design,
        findings: &mut Findings,
    ) -> Outcome<()> {
        if let Some(recording) = recorded::read(&project.program)? {
            let name = &project.program.name;
            let is_wanted = |own| self.stacks.iter().any(|it| it.rsplit('/').next() == Some(own));
            if let Some(own) =
                recording.stack().filter(|own| !self.stacks.is_empty() && !is_wanted(own))
            {
                let own = words::quoted(own);
                return Err(Failure::usage(format!("{name} is of the stack {own}, and no other.")));
            }
            let recorded = Recorded::of(&recording, name, Purpose::Judging, blank)?;
            return self.check_recorded(&recorded, findings);
        }
        if project.stands_alone && starter::is_starter(&project.program) {
            return self.check_starter(&project.program, blank, findings);
        }
        let stacks = StackFiles::of(project, blank.catalog())?;
        // Which stacks a project has is not known while its file does not parse.
        let wanted = self
            .stacks
            .iter()
            .filter(|_| project.inputs().next().and_then(Input::document).is_some());
        let wanted = wanted.map(|name| stacks.named(name, project)).collect::<Outcome<Vec<_>>>()?;
        let blank = &stacks.known_to(blank);
        if let Some(file) = &project.project_file {
            let (ignored, program) =
                (program_sections(file.document.root()), &project.program.name);
            if !ignored.is_empty() {
                let (sections, name) = (words::join_and(ignored), &file.input.name);
                note(format!("Pulumi runs {program}, and ignores the {sections} in {name}."));
            }
        }
        let mut project_file = None;
        for reading in project.diagnose(blank) {
            match reading {
                Ok(design) => {
                    let design = if self.fix { self.fix(project, design)? } else { design };
                    let reporter = Reporter::new(project, &stacks, project_file.as_ref());
                    if design.file() == File::Program {
                        self.check(&stacks.project(&design), &wanted, &reporter, findings)?;
                    } else {
                        self.check(
                            &stackform_core::Project::new(&design, []),
                            &[],
                            &reporter,
                            findings,
                        )?;
                        project_file = Some(design);
                    }
                }
                Err(partial) => {
                    self.check_partial(project.input(partial.file()), &partial, findings)?
                }
            }
            findings.files += 1;
        }
        if let Some((main, partial)) = project.beside_broken(blank) {
            self.check_partial(&main, &partial, findings)?;
            findings.files += 1;
        }
        Ok(())
    }

    /// With none `wanted`, every stack is judged.
    fn check(
        &self,
        project: &stackform_core::Project,
        wanted: &[&str],
        reporter: &Reporter,
        findings: &mut Findings,
    ) -> Outcome<()> {
        let problems =
            if wanted.is_empty() { project.problems() } else { project.problems_in(wanted) };
        let stacks =
            || project.stacks().filter(|one| wanted.is_empty() || wanted.contains(&one.name()));
        let judged = stacks().filter_map(|stack| project.in_stack(stack.name())?.ok());
        let least = judged.map(Design::coverage).min_by_key(|coverage| coverage.checked);
        findings.coverage += least.unwrap_or(project.design().coverage());
        findings.files += stacks().count();
        findings.open_stacks +=
            stacks().filter(|one| one.document().is_ok() && one.is_open()).count();
        findings.fixable += if self.fix { 0 } else { fixable(project.design()) };
        findings.entries.extend(problems.iter().map(|problem| match self.format {
            Format::Json => reporter.detailed(problem),
            _ => Detailed::without_details(reporter.entry(problem)),
        }));
        if self.format != Format::Text {
            return Ok(());
        }
        self.stream().write(&reporter.text(&problems, self.stream()))
    }

    fn check_starter(&self, input: &Input, blank: &Design, findings: &mut Findings) -> Outcome<()> {
        // A starter has no fixes, and an editor's buffer must not come back empty.
        if self.fix && input.is_stdin() {
            Stream::Out.write(&input.text().unwrap_or_default())?;
        }
        let mut faults = match starter::open(input, blank) {
            Ok(starter) => {
                if let Some(name) =
                    self.stacks.iter().find(|name| starter.project().stack(name).is_none())
                {
                    return Err(Failure::usage(format!(
                        "{} has no stack {}.",
                        input.name,
                        words::quoted(name)
                    )));
                }
                findings.coverage += starter.project().design().coverage();
                starter.check()
            }
            Err(faults) => faults,
        };
        faults.retain(|fault| {
            self.stacks.is_empty()
                || fault.stack.as_ref().is_none_or(|own| self.stacks.contains(own))
        });
        let entries = starter::entries(input, faults);
        if self.format == Format::Text {
            self.stream().write(&excerpt::entries(&entries, self.stream()))?;
        }
        findings.files += 1;
        findings.entries.extend(entries.into_iter().map(Detailed::without_details));
        Ok(())
    }

    fn check_recorded(&self, recorded: &Recorded, findings: &mut Findings) -> Outcome<()> {
        let entries = recorded.entries();
        if self.format == Format::Text {
            self.stream().write(&excerpt::entries(&entries, self.stream()))?;
        }
        findings.files += 1;
        findings.coverage += recorded.design.coverage();
        findings.entries.extend(entries.into_iter().map(Detailed::without_details));
        Ok(())
    }

    fn check_partial(
        &self,
        input: &Input,
        partial: &Partial,
        findings: &mut Findings,
    ) -> Outcome<()> {
        // An editor puts the output in place of its buffer, which must not come back empty.
        if self.fix && input.is_stdin() {
            Stream::Out.write(&input.text().unwrap_or_default())?;
        }
        let entries = report::partial_entries(partial, Some(&input.name)).into_iter();
        let entries = entries.zip(partial.diagnostics());
        findings
            .entries
            .extend(entries.map(|(entry, located)| Detailed::of_partial(entry, located)));
        if self.format != Format::Text {
            return Ok(());
        }
        let stream = self.stream();
        stream.write(&excerpt::partial(input, partial, stream))
    }

    fn fix(&self, project: &Project, design: Design) -> Outcome<Design> {
        let input = project.input(design.file());
        let fixed = design.fix_all();
        if input.is_stdin() {
            Stream::Out.write(fixed.text())?;
        } else if fixed.text() != design.text() {
            if !is_named(input, &self.files) {
                note(format!("Left {} as it is. To fix it too, name it.", input.name));
                return Ok(design);
            }
            input.save(fixed.text())?;
            let count = fixable(&design).saturating_sub(fixable(&fixed)).max(1);
            note(format!("Fixed {} in {}.", counted(count, "problem"), input.name));
        }
        Ok(fixed)
    }
}

fn fixable(design: &Design) -> usize {
    design
        .diagnostics()
        .iter()
        .filter(|diagnostic| diagnostic.fixes.iter().any(|fix| fix.safe))
        .count()
}

impl Findings {
    fn count(&self, severity: Severity) -> usize {
        self.entries.iter().filter(|one| one.entry.severity == severity).count()
    }

    fn summary(&self) -> String {
        let kinds =
            [(Severity::Error, "error"), (Severity::Warning, "warning"), (Severity::Info, "note")];
        let found = kinds.into_iter().filter(|(severity, _)| self.count(*severity) > 0);
        let found: Vec<_> =
            found.map(|(severity, noun)| counted(self.count(severity), noun)).collect();
        let found = if found.is_empty() { "no problems".to_owned() } else { found.join(", ") };
        let mut summary = format!("Checked {}: {found}.", counted(self.files, "file"));
        if let Some(caveat) = self.coverage.caveat() {
            summary += &format!(" {caveat}");
        }
        if self.open_stacks > 0 {
            let stacks = counted(self.open_stacks, "stack");
            summary += &format!(" What an environment gives {stacks} was not checked.");
        }
        if self.fixable > 0 {
            summary += &format!(" --fix can mend {}.", self.fixable);
        }
        summary
    }
}
