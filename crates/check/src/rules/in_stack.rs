//! The verdict on a program in one stack, where config is settled. What does not rest on config is
//! taken from the verdict on the same text in no stack.

use std::sync::Arc;

use stackform_model::{
    Design, Diagnostic, File, Source,
    design::Judgement,
    program::{Declaration, Program, Role, Scope},
    ranking::sort_by_rank,
};
use stackform_yaml::{Document, IndexMap, IndexSet};

use super::{
    Report, other_stacks, pulumi,
    steps::Steady,
    unread::read_all,
    verdict::{self, Verdict, Verdicts},
};
use crate::secrets::{self, Findings};

/// Each is tried by running the rules again.
const MOST_SUSPECTS: usize = 16;

pub(super) fn check(
    document: &Document,
    program: &Program,
    base: &Design,
    earlier: Option<&Design>,
) -> Judgement {
    let earlier = earlier.filter(|earlier| is_alike(earlier.program(), program));
    let is_same_stack = earlier.is_some_and(|one| name(one.program()) == name(program));
    let kept = Verdicts::by_declaration(earlier);
    let of_base = Verdicts::of(base).iter().filter(|one| one.declaration.role != Role::Config);
    let follows_alike = program.follows_as(base.program());
    let verdicts = of_base.map(|general| {
        let holds = |verdict: &&Arc<Verdict>| verdict.holds_in(program);
        let own = || kept.get(&Arc::as_ptr(&general.declaration)).copied();
        let own = || own().filter(|own| own.varies && (is_same_stack || !own.is_for_some_stacks));
        let found = Some(general).filter(|one| !one.varies && follows_alike).filter(holds);
        found.or_else(|| own().filter(holds)).cloned().unwrap_or_else(|| {
            let steady = general.steady_in(program).filter(|_| follows_alike);
            Arc::new(judge(program, general, steady))
        })
    });
    let verdicts = Verdicts(verdicts.collect());
    let diagnostics = diagnostics(document, program, base, &verdicts);
    Judgement { diagnostics, coverage: verdicts.coverage(), cache: Box::new(verdicts) }
}

fn name(program: &Program) -> Option<&str> {
    Some(program.stack()?.name())
}

fn is_alike(earlier: &Program, program: &Program) -> bool {
    let is_open = |program: &Program| program.stack().map(|stack| stack.is_open());
    verdict::has_same_frame(earlier, program) && is_open(earlier) == is_open(program)
}

/// Those in the program's text, and then those in the stack's.
fn diagnostics(
    document: &Document,
    program: &Program,
    base: &Design,
    verdicts: &Verdicts,
) -> Vec<Diagnostic> {
    let mut report = Report::new(&pulumi::STRUCTURE);
    let refused_uses = || verdicts.0.iter().flat_map(|verdict| &verdict.refused_uses);
    let findings = Findings::secrets(program);
    pulumi::check_retyping(program, refused_uses(), &mut report);
    pulumi::check_stack(program, &findings, &mut report);
    let mut own = report.diagnostics;
    if let Some(policy) = program.restrictions() {
        policy.regrade(program, &mut own);
        own.extend(policy.judge_document(program));
    }
    // One message for a value that is refused only because Pulumi retypes it.
    let explained: IndexSet<_> = refused_uses().map(|one| (&one.place, one.code)).collect();
    let found = verdicts.0.iter().flat_map(|verdict| &verdict.diagnostics);
    own.extend(found.filter(|one| !explained.contains(&(&one.path, one.code))).cloned());
    secrets::mask_known(&findings, &mut own);
    pulumi::drop_consequences_of_merges(document, &mut own);

    // What one stack alone calls for is no fix to make unasked in the program of all.
    let general: IndexSet<_> = base.diagnostics().iter().map(|one| (one.code, &one.path)).collect();
    for found in own.iter_mut().filter(|one| !general.contains(&(one.code, &one.path))) {
        found.fixes.iter_mut().for_each(|fix| fix.safe = false);
    }

    let of_base = Verdicts::of(base).iter().filter(|one| one.declaration.role != Role::Config);
    let superseded = of_base.flat_map(|verdict| &verdict.diagnostics).chain(&own);
    let superseded: IndexSet<_> = superseded.map(|one| (one.code, &one.path)).collect();
    let stands = |one: &&Diagnostic| {
        one.code != pulumi::RETYPED.code && !superseded.contains(&(one.code, &one.path))
    };
    let mut all: Vec<_> = base.diagnostics().iter().filter(stands).cloned().collect();
    all.extend(own);
    let settings = program.stack().and_then(|stack| stack.document().ok());
    sort_by_rank(&mut all, |one| match settings.filter(|_| one.file == File::Stack) {
        Some(settings) => document.text().len() + settings.locate(&one.path).start,
        None => document.locate(&one.path).start,
    });
    all
}

/// `general` is the verdict on the same declaration in no stack.
fn judge(program: &Program, general: &Verdict, steady: Option<&Arc<Steady>>) -> Verdict {
    let declaration = &general.declaration;
    let (settled, strict) = (Scope::new(program), Scope::trusting(program, false));
    let mut diagnostics = find(&settled, declaration, steady);
    let coverage = super::coverage::of(declaration, &diagnostics);
    strict.absorb_reads_of(&settled);
    let refused_uses = verdict::refused_uses(&strict, declaration, &general.certain(), steady);
    let mut blame = Blame::new(program, declaration, steady, settled.config_read());
    secrets::mask_near(&settled, declaration, &mut diagnostics);
    let known: IndexMap<_, _> = (general.diagnostics.iter())
        .filter(|one| one.source.is_none())
        .map(|one| ((one.code, &one.path, &one.message), one))
        .collect();
    for found in &mut diagnostics {
        if let Some(known) = known.get(&(found.code, &found.path, &found.message)) {
            found.fixes.clone_from(&known.fixes);
            continue;
        }
        found.source = blame.source_of(found);
        // Another stack may not have the fault, and would still get the fix.
        if found.source.is_some() || !found.code.starts_with("pulumi/") {
            found.fixes.clear();
        }
    }
    other_stacks::drop_overwriting_fixes(&strict, &mut diagnostics);
    let mut reads = strict.take_reads();
    reads.extend(settled.take_reads());
    if steady.is_some() {
        reads.extend(general.steady_reads().cloned());
    }
    Verdict {
        declaration: declaration.clone(),
        reads,
        diagnostics,
        refused_uses,
        coverage,
        varies: true,
        is_for_some_stacks: general.is_for_some_stacks,
        steady: None,
    }
}

fn find<'a>(
    scope: &'a Scope<'a>,
    declaration: &'a Declaration,
    steady: Option<&Arc<Steady>>,
) -> Vec<Diagnostic> {
    let mut found = verdict::run_rules(scope, declaration, steady);
    if let Some(policy) = scope.program().restrictions() {
        policy.regrade(scope.program(), &mut found);
        found.extend(policy.judge(scope, declaration));
    }
    found
}

/// Finds the config value that a diagnostic rests on: one without which it is not found.
struct Blame<'a> {
    program: &'a Program,
    declaration: &'a Declaration,
    steady: Option<&'a Arc<Steady>>,
    /// The values that the stack sets and the rules read.
    suspects: Vec<&'a Declaration>,
    /// What is found without each entry that has been tried, by the entry's address.
    without: IndexMap<usize, IndexSet<(&'static str, stackform_yaml::Path)>>,
}

impl<'a> Blame<'a> {
    fn new(
        program: &'a Program,
        declaration: &'a Declaration,
        steady: Option<&'a Arc<Steady>>,
        mut read: Vec<&'a Declaration>,
    ) -> Self {
        read.retain(|entry| is_set_by_stack(entry));
        Self { program, declaration, steady, suspects: read, without: IndexMap::default() }
    }

    /// What the stack sets comes before a default, as other stacks are sound with that. Then the
    /// field's own value comes before its neighbours'.
    fn source_of(&mut self, found: &Diagnostic) -> Option<Source> {
        let reader = Scope::new(self.program);
        let field = reader.field(&found.path);
        read_all(&field);
        let (set, defaults): (Vec<_>, Vec<_>) =
            reader.config_read().into_iter().partition(|entry| is_set_by_stack(entry));
        let own = || set.iter().chain(&defaults).copied();
        let suspects: Vec<_> = set.iter().chain(&self.suspects).chain(&defaults).copied().collect();
        let decisive = suspects.into_iter().find(|entry| self.is_decisive(entry, found));
        // A secret, and a value that an index has filed, are the same to the rules when hidden.
        let entry = decisive.or_else(|| own().next().filter(|_| field.count().is_none()))?;
        let mut source = self.program.source_of(entry)?;
        source.path = source.path.join(&field.place_in(entry).unwrap_or_default());
        Some(source)
    }

    fn is_decisive(&mut self, entry: &Declaration, found: &Diagnostic) -> bool {
        let address = std::ptr::from_ref(entry).addr();
        if self.without.len() < MOST_SUSPECTS && !self.without.contains_key(&address) {
            let scope = Scope::hiding(self.program, entry);
            let rest = find(&scope, self.declaration, self.steady).into_iter();
            self.without.insert(address, rest.map(|one| (one.code, one.path)).collect());
        }
        let rest = self.without.get(&address);
        rest.is_some_and(|rest| !rest.contains(&(found.code, found.path.clone())))
    }
}

fn is_set_by_stack(entry: &Declaration) -> bool {
    entry.source.as_ref().is_some_and(|source| source.file == File::Stack)
}
