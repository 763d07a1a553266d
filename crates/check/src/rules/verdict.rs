//! Runs the rules, and keeps each declaration's verdict while what it read is unchanged.

use std::sync::Arc;

use stackform_model::{
    Coverage, Design, Diagnostic, Policy, Severity,
    design::Judgement,
    program::{Declaration, Program, Read, Role, Scope},
    ranking::sort_by_rank,
};
use stackform_yaml::{Document, IndexMap, IndexSet};

use super::{
    Report, coverage, in_stack, other_stacks,
    pulumi::{self, RefusedUse},
    steps::{Steady, Steps},
    unread::{self, read_all},
};
use crate::secrets::{self, Findings, Level, Scan};

#[derive(Debug, Default)]
pub(super) struct Verdicts(pub Vec<Arc<Verdict>>);

#[derive(Debug)]
pub(super) struct Verdict {
    pub declaration: Arc<Declaration>,
    pub reads: Vec<Read>,
    pub diagnostics: Vec<Diagnostic>,
    pub refused_uses: Vec<RefusedUse>,
    pub coverage: Coverage,
    /// Each stack needs its own, even where all that it read is the same.
    pub varies: bool,
    /// The policy asks more of its type in some stacks than in others.
    pub is_for_some_stacks: bool,
    /// If it read config: what the rest of its work found.
    pub steady: Option<Arc<Steady>>,
}

const ASSUMED: &str = " This rests on a config default, which a stack can override.";

impl Verdict {
    pub fn holds_in(&self, program: &Program) -> bool {
        self.reads.iter().all(|read| read.holds_in(program))
    }

    /// What a stack need not work out again.
    pub fn steady_in(&self, program: &Program) -> Option<&Arc<Steady>> {
        let holds = || self.steady_reads().all(|read| read.holds_in(program));
        self.steady.as_ref().filter(|_| holds())
    }

    pub fn steady_reads(&self) -> impl Iterator<Item = &Read> {
        self.reads.iter().filter(|read| !read.is_of_config())
    }

    /// What it has found with config unknown.
    pub fn certain(&self) -> Vec<Diagnostic> {
        self.diagnostics.iter().filter(|one| !one.message.contains(ASSUMED)).cloned().collect()
    }
}

pub fn check(document: &Document, program: &Program, previous: Option<&Design>) -> Judgement {
    if let Some(base) = program.base() {
        return in_stack::check(document, program, base, previous);
    }
    let verdicts = Verdicts::on(program, previous);
    let diagnostics = verdicts.diagnostics(program, document);
    Judgement { diagnostics, coverage: verdicts.coverage(), cache: Box::new(verdicts) }
}

impl Verdicts {
    pub fn of(design: &Design) -> &[Arc<Verdict>] {
        design.checker_cache().downcast_ref::<Self>().map_or(&[], |verdicts| &verdicts.0)
    }

    pub fn by_declaration(design: Option<&Design>) -> IndexMap<*const Declaration, &Arc<Verdict>> {
        let verdicts = design.into_iter().flat_map(Self::of);
        verdicts.map(|verdict| (Arc::as_ptr(&verdict.declaration), verdict)).collect()
    }

    pub fn coverage(&self) -> Coverage {
        let mut coverage = Coverage::default();
        for verdict in &self.0 {
            coverage += verdict.coverage;
        }
        coverage
    }

    fn on(program: &Program, previous: Option<&Design>) -> Self {
        let kept =
            Self::by_declaration(previous.filter(|old| has_same_frame(old.program(), program)));
        let judge_anew = |declaration: &Arc<Declaration>| {
            let earlier = previous.and_then(|old| old.program().named(&declaration.name));
            Scan::after(program, declaration, earlier.map(Arc::as_ref));
            Arc::new(judge(program, declaration))
        };
        let verdicts =
            program.declarations().iter().filter(|one| !one.is_inherited).map(|declaration| {
                kept.get(&Arc::as_ptr(declaration))
                    .filter(|verdict| verdict.holds_in(program))
                    .map_or_else(|| judge_anew(declaration), |kept| Arc::clone(kept))
            });
        Self(verdicts.collect())
    }

    /// With those on the document as a whole, in the order of the text.
    fn diagnostics(&self, program: &Program, document: &Document) -> Vec<Diagnostic> {
        let mut report = Report::new(&pulumi::STRUCTURE);
        pulumi::check_document(program, document, &mut report);
        let refused_uses = self.0.iter().flat_map(|verdict| &verdict.refused_uses);
        pulumi::check_retyping(program, refused_uses, &mut report);
        let mut diagnostics = report.diagnostics;
        if let Some(policy) = program.restrictions() {
            policy.regrade(program, &mut diagnostics);
            diagnostics.extend(policy.judge_document(program));
        }
        diagnostics.extend(program.policy().and_then(Policy::unusable));
        let scope = Scope::new(program);
        for one in diagnostics.chunks_mut(1) {
            let owner = one.first().map(|first| program.owner(&first.path));
            owner.inspect(|owner| secrets::mask_near(&scope, owner, one));
        }
        diagnostics.extend(self.0.iter().flat_map(|verdict| verdict.diagnostics.iter().cloned()));
        let findings = Findings::secrets(program);
        let mut unreported = pulumi::check_secrets(program, &findings, &diagnostics);
        if let Some(policy) = program.restrictions() {
            policy.regrade(program, &mut unreported);
            policy.withhold_fixes(&Scope::new(program), &mut unreported);
        }
        diagnostics.extend(unreported);
        secrets::mask_known(&findings, &mut diagnostics);
        if let Some(main) = program.main() {
            secrets::mask_known(&secrets::found_by_main(main, Level::Secret), &mut diagnostics);
        }
        if let Some(unread) = program.unread() {
            unread::drop_consequences(program, unread, &mut diagnostics);
            secrets::mask_unread(program, unread, &mut diagnostics);
        }
        pulumi::drop_consequences_of_merges(document, &mut diagnostics);
        sort_by_rank(&mut diagnostics, |diagnostic| document.locate(&diagnostic.path).start);
        diagnostics
    }
}

/// References depend on the project's name and its cycles, and fixes on which sections there are.
pub(super) fn has_same_frame(a: &Program, b: &Program) -> bool {
    fn sections(program: &Program) -> impl Iterator<Item = &str> {
        program.root().as_map().into_iter().flat_map(|map| map.keys())
    }
    let policy = |program: &Program| program.policy().map(std::ptr::from_ref);
    let has_same_stacks =
        a.stacks.names == b.stacks.names && a.stacks.recorded == b.stacks.recorded;
    let is_same_policy = policy(a) == policy(b) && (policy(a).is_none() || has_same_stacks);
    is_same_policy && a.follows_as(b) && a.name() == b.name() && sections(a).eq(sections(b))
}

/// A stack can override a config default, so rules first run with defaults unknown. What a second
/// run finds by trusting them is at most a warning.
fn judge(program: &Program, declaration: &Arc<Declaration>) -> Verdict {
    let certain = Scope::trusting(program, false);
    let (mut diagnostics, steps) = run_steps(&certain, declaration, Steps::recording());
    let steady = (certain.config_reads() > 0).then(|| steps.into_steady()).flatten();
    let refused_uses = refused_uses(&certain, declaration, &diagnostics, steady.as_ref());
    let coverage = coverage::of(declaration, &diagnostics);
    let varies = certain.varies_by_stack();
    let mut reads = certain.take_reads();
    if certain.met_default() {
        let hopeful = Scope::trusting(program, true);
        for mut found in run_rules(&hopeful, declaration, steady.as_ref()) {
            if diagnostics.iter().any(|known| known.code == found.code && known.path == found.path)
            {
                continue;
            }
            found.severity = found.severity.max(Severity::Warning);
            // A stack with its own value may not have the fault, and would still get the fix.
            found.fixes.clear();
            found.message += ASSUMED;
            diagnostics.push(found);
        }
        reads.extend(hopeful.take_reads());
    }
    let strict = Scope::trusting(program, false);
    other_stacks::drop_overwriting_fixes(&strict, &mut diagnostics);
    let policy = program.restrictions();
    let is_for_some_stacks = policy.is_some_and(|policy| policy.is_for_some_stacks(declaration));
    if let Some(policy) = policy {
        policy.regrade(program, &mut diagnostics);
        policy.withhold_fixes(&strict, &mut diagnostics);
        let mut breaches = policy.judge(&strict, declaration);
        if is_for_some_stacks {
            let hopeful = Scope::new(program);
            breaches.extend(policy.judge_defaults(&hopeful, declaration));
            strict.absorb(&hopeful);
        }
        if strict.unread_reads() > 0 {
            unread::drop_unproven_breaches(program, &mut breaches);
        }
        other_stacks::drop_overwriting_fixes(&strict, &mut breaches);
        diagnostics.extend(breaches);
    }
    secrets::mask_near(&certain, declaration, &mut diagnostics);
    let varies = varies || is_for_some_stacks || strict.varies_by_stack();
    reads.extend(certain.take_reads());
    reads.extend(strict.take_reads());
    let declaration = declaration.clone();
    Verdict {
        declaration,
        reads,
        diagnostics,
        refused_uses,
        coverage,
        varies,
        is_for_some_stacks,
        steady,
    }
}

/// Where the rules find a new error once text config has the type that Pulumi YAML gives it.
/// `known` is what they found through `scope`.
pub(super) fn refused_uses(
    scope: &Scope,
    declaration: &Declaration,
    known: &[Diagnostic],
    steady: Option<&Arc<Steady>>,
) -> Vec<RefusedUse> {
    if scope.retyped_config().is_empty() {
        return Vec::new();
    }
    let program = scope.program();
    let known: IndexSet<_> = known.iter().map(|one| (one.code, &one.path)).collect();
    let retyping = Scope::retyping(program);
    let mut refused = Vec::new();
    for found in run_rules(&retyping, declaration, steady) {
        if found.severity != Severity::Error || known.contains(&(found.code, &found.path)) {
            continue;
        }
        let reader = Scope::retyping(program);
        read_all(&reader.field(&found.path));
        let entries = reader.retyped_config().into_iter();
        refused.extend(entries.map(|entry| RefusedUse {
            entry,
            place: found.path.clone(),
            code: found.code,
        }));
    }
    scope.absorb(&retyping);
    refused
}

pub(super) fn run_rules<'a>(
    scope: &'a Scope<'a>,
    declaration: &'a Declaration,
    steady: Option<&Arc<Steady>>,
) -> Vec<Diagnostic> {
    let (found, _) = run_steps(scope, declaration, Steps::replaying(steady));
    debug_assert!(
        steady.is_none() || found == run_rules(&scope.afresh(), declaration, None),
        "a step that was kept does rest on config"
    );
    found
}

fn run_steps<'a>(
    scope: &'a Scope<'a>,
    declaration: &'a Declaration,
    steps: Steps,
) -> (Vec<Diagnostic>, Steps) {
    let mut report = Report { steps, ..Report::new(&pulumi::STRUCTURE) };
    pulumi::check_declaration(scope, declaration, &mut report);
    coverage::check(scope, declaration, &mut report);
    let has_inputs = matches!(declaration.role, Role::Resource | Role::Lookup);
    let is_only_read = declaration.is_read() && declaration.inputs().is_none();
    if let Some(kind) = declaration.kind.as_deref().filter(|_| has_inputs && !is_only_read) {
        let inputs = scope.inputs(declaration);
        if inputs.is_computed() {
            report.steps = Steps::Ignored;
        }
        let mut applying = crate::rules::linked(inputs.catalog())
            .filter(|rule| rule.applies_to.contains(&kind.short.as_str()));
        report.each_rule(scope, &mut applying, &|rule, report| {
            let (reported, unread_reads) = (report.diagnostics.len(), scope.unread_reads());
            (rule.check)(&inputs, report);
            // The rule may have missed something only because that does not parse.
            if scope.unread_reads() > unread_reads {
                report.diagnostics.truncate(reported);
            }
        });
    }
    (pulumi::without_echoes(report.diagnostics), report.steps)
}
