//! A program with its stacks.

use std::sync::{Arc, OnceLock};

use stackform_yaml::{Document, Edit, EditError, IndexMap, Path, Position};

use crate::{
    Design, Diagnostic, File, Refusal, Severity,
    recording::{self, Provenance},
    stack::{Stack, Stacks},
};

/// Immutable, and cheap to clone. A stack is judged when it is first asked for.
#[derive(Clone, Debug)]
pub struct Project {
    design: Design,
    /// By name.
    stacks: Vec<Arc<Slot>>,
    recording: Option<Arc<Provenance>>,
}

/// All that a project has beside its program.
#[derive(Clone, Debug, Default)]
pub struct Companions {
    /// Its Pulumi.yaml, where the program is another file.
    pub project_file: Option<Document>,
    pub stacks: Vec<Arc<Stack>>,
    pub recording: Option<Arc<Provenance>>,
}

#[derive(Debug)]
struct Slot {
    stack: Arc<Stack>,
    /// Its design before the last change, whose verdicts may still hold.
    earlier: Option<Design>,
    judged: OnceLock<Result<Design, Box<Refused>>>,
}

#[derive(Debug)]
struct Refused {
    refusal: Refusal,
    diagnostic: Diagnostic,
}

/// A diagnostic of a project.
#[derive(Clone, Copy, Debug)]
pub struct Problem<'a> {
    pub diagnostic: &'a Diagnostic,
    /// The stack that it holds in. With none, it does not rest on config.
    pub stack: Option<&'a Stack>,
    /// Where it is a stack that cannot be judged at all.
    refusal: Option<&'a Refusal>,
    design: &'a Design,
}

impl Project {
    /// Of two stacks with one name, the last counts.
    pub fn new(design: &Design, stacks: impl IntoIterator<Item = Arc<Stack>>) -> Self {
        let slots = stacks.into_iter().map(|stack| Slot::new(stack, None));
        Self::of(design, slots.collect(), None)
    }

    fn of(design: &Design, mut stacks: Vec<Arc<Slot>>, recording: Option<Arc<Provenance>>) -> Self {
        stacks.reverse();
        sort_by_name(&mut stacks);
        stacks.dedup_by(|one, other| one.stack.name() == other.stack.name());
        let design = design.base();
        let seen = &design.program().stacks;
        let recorded = recording.as_ref().and_then(|recording| recording.stack.clone());
        let known = match stacks.is_empty() {
            true => Stacks { recorded, ..Stacks::default() },
            false => Stacks::of(stacks.iter().map(|slot| &*slot.stack)),
        };
        let has_none = stacks.is_empty() && seen.names.is_empty();
        if **seen == known || has_none && seen.recorded == known.recorded {
            return Self { design: design.clone(), stacks, recording };
        }
        let stacks = stacks.iter().map(|slot| Slot::new(slot.stack.clone(), slot.latest()));
        Self { design: design.with_stacks(known), stacks: stacks.collect(), recording }
    }

    /// With other versions of its files. Verdicts that still hold are kept.
    pub fn with(&self, design: &Design, companions: &Companions) -> Self {
        let design = design.base().beside(companions.project_file.as_ref());
        let slot = |stack: &Arc<Stack>| match self.slot(stack.name()) {
            Some(slot) if design == self.design && Arc::ptr_eq(&slot.stack, stack) => slot.clone(),
            slot => Slot::new(stack.clone(), slot.and_then(|slot| slot.latest())),
        };
        let stacks = companions.stacks.iter().map(slot).collect();
        Self::of(&design, stacks, companions.recording.clone())
    }

    /// With another version of the program.
    pub fn with_design(&self, design: &Design) -> Self {
        self.with(design, &self.companions())
    }

    /// With another stack, or another version of one.
    pub fn with_stack(&self, stack: Stack) -> Self {
        let mut companions = self.companions();
        companions.stacks.push(Arc::new(stack));
        self.with(&self.design, &companions)
    }

    pub fn companions(&self) -> Companions {
        Companions {
            project_file: self.design.program().project_file().cloned(),
            stacks: self.stacks().cloned().collect(),
            recording: self.recording.clone(),
        }
    }

    /// With one of its files changed by splices. `stack` says which stack's, if it is one's.
    pub fn apply(&self, file: File, stack: &str, edits: &[Edit]) -> Result<Self, EditError> {
        let absent = || EditError { path: Path::root(), cause: "The file is not open.".to_owned() };
        match file {
            File::Program => Ok(self.with_design(&self.design.apply(edits)?)),
            File::Stack => Ok(self.with_stack(self.stack(stack).ok_or_else(absent)?.apply(edits)?)),
            File::Project => {
                let edited =
                    self.design.program().project_file().ok_or_else(absent)?.apply(edits)?;
                let companions = Companions { project_file: Some(edited), ..self.companions() };
                Ok(self.with(&self.design, &companions))
            }
        }
    }

    /// Where it stands for a plan or a state, and so is not to be edited.
    pub fn recording(&self) -> Option<&Provenance> {
        self.recording.as_deref()
    }

    /// The program in no stack, where config is known only by its defaults.
    pub fn design(&self) -> &Design {
        &self.design
    }

    /// By name.
    pub fn stacks(&self) -> impl Iterator<Item = &Arc<Stack>> {
        self.stacks.iter().map(|slot| &slot.stack)
    }

    /// The program with a stack's values. The refusal is about the stack's file.
    pub fn in_stack(&self, name: &str) -> Option<Result<&Design, &Refusal>> {
        Some(self.judged(self.slot(name)?).as_ref().map_err(|refused| &refused.refusal))
    }

    /// In that stack if it can be, and otherwise in none.
    pub fn design_in(&self, stack: Option<&str>) -> &Design {
        stack.and_then(|name| self.in_stack(name)?.ok()).unwrap_or(&self.design)
    }

    pub fn stack(&self, name: &str) -> Option<&Stack> {
        Some(&self.slot(name)?.stack)
    }

    /// The one to show or deploy where nobody has chosen.
    pub fn first_stack(&self) -> Option<&Stack> {
        self.stack(Stack::FIRST).or(self.stacks.first().map(|slot| &*slot.stack))
    }

    fn slot(&self, name: &str) -> Option<&Arc<Slot>> {
        let found = self.stacks.binary_search_by(|slot| slot.stack.name().cmp(name)).ok()?;
        self.stacks.get(found)
    }

    fn judged<'a>(&self, slot: &'a Slot) -> &'a Result<Design, Box<Refused>> {
        slot.judged.get_or_init(|| {
            // Stacks share many values, and so many verdicts.
            let other = || self.stacks.iter().rev().find_map(|one| one.judged.get()?.as_ref().ok());
            let judged = self.design.in_stack(&slot.stack, slot.earlier.as_ref().or_else(other));
            judged.map_err(|refusal| {
                let message = refusal.message.clone();
                let found = Diagnostic::new(Refusal::CODE, Severity::Error, Path::root(), message);
                Box::new(Refused { refusal, diagnostic: Diagnostic { file: File::Stack, ..found } })
            })
        })
    }

    /// Those of every stack. With no stack, those of the design.
    pub fn problems(&self) -> Vec<Problem<'_>> {
        self.problems_of(self.stacks.iter().map(|slot| &**slot).collect(), true)
    }

    /// Those of some stacks alone.
    pub fn problems_in(&self, names: &[&str]) -> Vec<Problem<'_>> {
        let slots = self.stacks.iter().filter(|slot| names.contains(&slot.stack.name()));
        self.problems_of(slots.map(|slot| &**slot).collect(), false)
    }

    /// First what holds whatever the config, then each stack's own.
    fn problems_of<'a>(&'a self, slots: Vec<&'a Slot>, is_whole: bool) -> Vec<Problem<'a>> {
        let key = |one: &'a Diagnostic| (one.file, one.code, &one.path, &one.message);
        let judged = || slots.iter().filter_map(|slot| self.judged(slot).as_ref().ok());
        let stack_count = judged().count();
        // In how many stacks each of the design's own has been found.
        let mut counts: IndexMap<_, _> =
            self.design.diagnostics().iter().map(|one| (key(one), 0)).collect();
        for (earlier, design) in judged().enumerate() {
            for found in design.diagnostics() {
                counts
                    .entry(key(found))
                    .and_modify(|count| *count += usize::from(*count == earlier));
            }
        }
        let is_shared = |one: &'a Diagnostic| counts.get(&key(one)) == Some(&stack_count);
        // With a source, it is about the defaults of a stack that has no file.
        let shared = (self.design.diagnostics().iter())
            .filter(|one| is_shared(one) || is_whole && one.source.is_some());
        let problem =
            |diagnostic, stack, design| Problem { diagnostic, stack, refusal: None, design };
        let mut problems: Vec<_> = shared.map(|one| problem(one, None, &self.design)).collect();
        for slot in &slots {
            let stack = Some(&*slot.stack);
            match self.judged(slot) {
                Ok(design) => {
                    let own = design.diagnostics().iter().filter(|one| !is_shared(one));
                    problems.extend(own.map(|one| problem(one, stack, design)));
                }
                Err(refused) => {
                    let (refusal, diagnostic) = (Some(&refused.refusal), &refused.diagnostic);
                    problems.push(Problem { refusal, ..problem(diagnostic, stack, &self.design) });
                }
            }
        }
        if self.recording.is_some() {
            problems.retain(|problem| recording::is_judged_by(problem.diagnostic.code));
        }
        problems
    }
}

impl Slot {
    fn new(stack: Arc<Stack>, earlier: Option<Design>) -> Arc<Self> {
        Arc::new(Self { stack, earlier, judged: OnceLock::new() })
    }

    fn latest(&self) -> Option<Design> {
        self.judged.get().and_then(|judged| judged.as_ref().ok()).or(self.earlier.as_ref()).cloned()
    }
}

fn sort_by_name(slots: &mut [Arc<Slot>]) {
    crate::ranking::sort_by(slots, |one, other| one.stack.name().cmp(other.stack.name()));
}

/// Two are equal when their texts are.
impl PartialEq for Companions {
    fn eq(&self, other: &Self) -> bool {
        fn texts(one: &Companions) -> impl Iterator<Item = (&str, &str)> {
            let stacks = one.stacks.iter().map(|stack| (stack.name(), stack.text()));
            one.project_file.iter().map(|file| ("", file.text())).chain(stacks)
        }
        texts(self).eq(texts(other)) && self.recording == other.recording
    }
}

impl<'a> Problem<'a> {
    /// The design that it was found in, with its stack's values.
    pub fn design(&self) -> &'a Design {
        self.design
    }

    /// Whether it is the policy's error. A stack that cannot be read is not known to keep a policy.
    pub fn is_breach(&self) -> bool {
        self.design
            .policy()
            .is_some_and(|policy| self.refusal.is_some() || policy.is_breach(self.diagnostic))
    }

    /// The file in which the value to change is written.
    pub fn file(&self) -> File {
        self.diagnostic.source.as_ref().map_or(self.diagnostic.file, |source| source.file)
    }

    /// Where that value starts and ends.
    pub fn range(&self) -> (Position, Position) {
        let Some(document) = self.document(self.file()).filter(|_| self.refusal.is_none()) else {
            let (line, column) = self.refusal.map_or((1, 1), |one| (one.line, one.column));
            return (Position { line, column }, Position { line, column });
        };
        let span = match &self.diagnostic.source {
            Some(source) => document.locate(&source.path),
            None => self.diagnostic.span(document),
        };
        (document.position(span.start), document.position(span.end))
    }

    /// One of the files of its project, unless that does not parse.
    pub fn document(&self, file: File) -> Option<&'a Document> {
        match file {
            File::Stack => self.stack?.document().ok(),
            _ if file == self.design.file() => Some(self.design.document()),
            _ => self.design.program().project_file(),
        }
    }
}
