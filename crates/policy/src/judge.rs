//! The policy's part in a verdict.

use std::collections::HashSet;

use stackform_model::{
    Diagnostic, Source,
    policy::{FieldPolicy, Judge},
    program::{Declaration, Program, Scope},
    ranking::sort_by_rank,
    words,
};
use stackform_yaml::Edit;

use crate::{Clause, Requirements, fields, loopholes, of_type::OfType};

impl Judge for Requirements {
    fn judge<'a>(&self, scope: &'a Scope<'a>, declaration: &'a Declaration) -> Vec<Diagnostic> {
        let mut breaches = Vec::new();
        loopholes::in_declaration(self, scope, declaration, &mut breaches);
        let applies = |clause: &Clause| clause.is_for_stack_of(scope.program());
        self.by_each_entry(scope, declaration, &applies, &mut |_, found| breaches.extend(found));
        without_repeats(breaches)
    }

    fn judge_defaults<'a>(
        &self,
        scope: &'a Scope<'a>,
        declaration: &'a Declaration,
    ) -> Vec<Diagnostic> {
        let program = scope.program();
        let mut breaches = Vec::new();
        let applies = |clause: &Clause| clause.stack_without_file(program).is_some();
        self.by_each_entry(scope, declaration, &applies, &mut |clause, found| {
            let stack = words::quoted(clause.stack_without_file(program).unwrap_or_default());
            for mut breach in found {
                breach.message += &format!(" This is for the stack {stack}, which has no file.");
                breach.source = Some(Source { file: breach.file, path: breach.path.clone() });
                breaches.push(breach);
            }
        });
        without_repeats(breaches)
    }

    fn is_for_some_stacks(&self, declaration: &Declaration) -> bool {
        let names_stacks = |own: &OfType| {
            let of_entries = own.binding().map(|entry| &entry.clause);
            let of_companions = own.companions.iter().map(|companion| &companion.clause);
            of_entries.chain(of_companions).any(|clause| !clause.stacks.is_empty())
        };
        self.of_managed(declaration).is_some_and(|own| names_stacks(&own))
            || self.waivers_in_stacks.iter().any(|waiver| waiver.names(declaration))
    }

    fn judge_document(&self, program: &Program) -> Vec<Diagnostic> {
        let mut breaches = loopholes::in_document(program);
        fields::judge_sums(self, program, &mut breaches);
        breaches
    }

    fn regrade(&self, program: &Program, diagnostics: &mut Vec<Diagnostic>) {
        diagnostics.retain_mut(|diagnostic| self.grades.regrade(program, diagnostic));
    }

    fn withhold_fixes<'a>(&self, scope: &'a Scope<'a>, diagnostics: &mut [Diagnostic]) {
        if self.entries.is_empty() && self.options.is_empty() {
            return;
        }
        let is_allowed = |edit: &Edit| match edit {
            Edit::Set { path, value } => self.terms(&scope.field(path)).lets_write(value),
            Edit::Unset { path } => self.terms(&scope.field(path)).lets_remove(),
            _ => true,
        };
        for diagnostic in diagnostics {
            diagnostic.fixes.retain(|fix| fix.edits.iter().all(is_allowed));
        }
    }
}

impl Requirements {
    /// Hands over a resource's breaches of each entry that applies, with that entry's clause.
    fn by_each_entry<'a>(
        &self,
        scope: &'a Scope<'a>,
        resource: &'a Declaration,
        applies: &dyn Fn(&Clause) -> bool,
        take: &mut dyn FnMut(&Clause, Vec<Diagnostic>),
    ) {
        let Some(own) = self.of_managed(resource) else { return };
        let mut by = |clause: &Clause, judge: &dyn Fn() -> Vec<Diagnostic>| {
            if !applies(clause) {
                return;
            }
            let unread_reads = scope.unread_reads();
            let mut found = judge();
            // What does not parse may be what keeps the entry. Its syntax error fails the design anyway.
            if scope.unread_reads() == unread_reads {
                for breach in &mut found {
                    clause.grade(scope.program(), resource, breach);
                }
                take(clause, found);
            }
        };
        for entry in own.binding() {
            by(&entry.clause, &|| fields::judge(entry, scope, resource));
        }
        for companion in &own.companions {
            by(&companion.clause, &|| Vec::from_iter(companion.judge(&scope.inputs(resource))));
        }
    }
}

/// Several entries may run into one reference. The gravest is kept.
fn without_repeats(mut breaches: Vec<Diagnostic>) -> Vec<Diagnostic> {
    sort_by_rank(&mut breaches, |breach| breach.severity as usize);
    let mut seen = HashSet::new();
    breaches.retain(|breach| seen.insert((breach.path.clone(), breach.message.clone())));
    breaches
}
