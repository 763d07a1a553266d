//! A platform team's restrictions on designs. docs/policy.md describes the format.
//!
//! Other rules stay silent unless they can prove a fault. A policy is the other way round: what it
//! cannot prove to be kept is a breach.

mod absence;
mod coverage;
mod demand;
mod equivalent_paths;
pub mod equivalents;
mod fields;
mod loopholes;
mod path_pattern;
mod presets;
mod read;
mod rules;
mod terms;

use std::{any::Any, sync::Arc};

use stackform_model::{
    Design, Diagnostic, Policy, PolicyReader, Severity, Source, Stack,
    catalog::{Catalog, Kind, token_key},
    policy::{FieldPolicy, Judge, Needs, Restrictions},
    program::{Declaration, Field, Program, Scope},
    words,
};
use stackform_yaml::{Edit, Segment, Value};

use self::{demand::Demand, path_pattern::PathPattern};
use crate::equivalents::Guard;

pub use self::rules::{RULES, example};

/// For a catalog with no platforms. A program that has some gives `platforms` their [`Equivalents`].
///
/// [`Equivalents`]: equivalents::Equivalents
pub const READER: PolicyReader = PolicyReader { read, rules: &RULES, platforms: &[] };

/// What a policy that could be read asks of a design.
#[derive(Debug, Default)]
pub(crate) struct Requirements {
    types: Option<Vec<String>>,
    /// `None` is `off`.
    severities: Vec<(&'static str, Option<Severity>)>,
    entries: Vec<FieldRule>,
}

/// What is asked of one field of one type.
#[derive(Clone, Debug)]
struct FieldRule {
    kind: Arc<Kind>,
    place: PathPattern,
    demand: Demand,
    /// `Some(false)` lets the field be left out where no default is known.
    required: Option<bool>,
    forbidden: bool,
    default: Option<Value>,
    hidden: bool,
    reason: Option<Arc<str>>,
    /// The stacks that it is for. With none, all.
    stacks: Arc<[String]>,
    /// Written for another version of this kind.
    is_inherited: bool,
    /// Written for another place that does the same job.
    is_equivalent: bool,
    guard: Option<Guard>,
}

impl FieldRule {
    fn is_for(&self, kind: &Kind) -> bool {
        self.kind.token == kind.token && !kind.is_function
    }

    /// Whether it is for the stack that a program is in. In none, only an entry for all stacks is.
    fn is_for_stack_of(&self, program: &Program) -> bool {
        let own = program.stack().map(Stack::name).or(program.stacks.recorded.as_deref());
        self.stacks.is_empty() || self.stacks.iter().any(|name| Some(name.as_str()) == own)
    }

    /// A stack that it names and that has no file, for which it judges the defaults.
    fn stack_without_file(&self, program: &Program) -> Option<&str> {
        let mut names = self.stacks.iter().map(String::as_str);
        names
            .find(|name| !program.stacks.names.contains(*name))
            .filter(|_| program.stack().is_none() && program.stacks.recorded.is_none())
    }

    /// Whether a design can breach it.
    fn binds(&self) -> bool {
        self.forbidden || self.required == Some(true) || !self.demand.is_empty()
    }

    fn asking(&self, demand: Demand) -> Self {
        Self { demand, ..self.clone() }
    }

    /// Whether its guard lets it bind a field on its path. Above the guard, it may.
    fn is_in_force(&self, field: &Field) -> bool {
        let Some(guard) = self.guard else { return true };
        let depth = field.input_steps().map_or(0, <[_]>::len);
        let Some(levels) = depth.checked_sub(guard.depth) else { return true };
        (guard.holds)(&(0..levels).fold(field.clone(), |field, _| field.parent()))
    }
}

fn read(text: &str, catalog: &Catalog) -> Policy {
    let (mut requirements, mut needs) = (Requirements::default(), Needs::default());
    let reading = read::fill(&mut requirements, &mut needs, text, catalog);
    Policy::new(text, needs, reading.map(|()| Box::new(requirements) as Box<dyn Restrictions>))
}

impl Restrictions for Requirements {
    fn allows_type(&self, token: &str, is_function: bool, catalog: &Catalog) -> bool {
        loopholes::why_refused(self, token, is_function, catalog).is_none()
    }

    fn makes_error(&self, code: &str) -> bool {
        self.severities.contains(&(code, Some(Severity::Error)))
    }

    fn at<'p>(&'p self, field: &Field) -> Box<dyn FieldPolicy + 'p> {
        Box::new(self.terms(field))
    }

    fn in_template(&self, kind: &Kind, at: &[Segment], template: &Value) -> Value {
        presets::in_template(self, kind, at, template)
    }

    fn complete_additions(&self, before: &Design, after: Design, edits: &[Edit]) -> Design {
        presets::after_edits(before, after, edits)
    }

    fn complete_starter(&self, starter: &Design) -> Design {
        presets::in_starter(starter)
    }
}

impl Judge for Requirements {
    fn judge<'a>(&self, scope: &'a Scope<'a>, declaration: &'a Declaration) -> Vec<Diagnostic> {
        let mut breaches = Vec::new();
        loopholes::in_declaration(self, scope, declaration, &mut breaches);
        for entry in self.entries_on(declaration).filter(|one| one.is_for_stack_of(scope.program()))
        {
            fields::judge(entry, scope, declaration, &mut breaches);
        }
        // Several entries may run into one reference.
        let mut seen = std::collections::HashSet::new();
        breaches.retain(|one| seen.insert((one.path.clone(), one.message.clone())));
        breaches
    }

    fn judge_defaults<'a>(
        &self,
        scope: &'a Scope<'a>,
        declaration: &'a Declaration,
    ) -> Vec<Diagnostic> {
        let mut breaches: Vec<Diagnostic> = Vec::new();
        for entry in self.entries_on(declaration) {
            let Some(stack) = entry.stack_without_file(scope.program()) else { continue };
            let known = breaches.len();
            fields::judge(entry, scope, declaration, &mut breaches);
            for breach in breaches.iter_mut().skip(known) {
                let stack = words::quoted(stack);
                breach.message += &format!(" This is for the stack {stack}, which has no file.");
                breach.source = Some(Source { file: breach.file, path: breach.path.clone() });
            }
        }
        breaches.dedup();
        breaches
    }

    fn is_for_some_stacks(&self, declaration: &Declaration) -> bool {
        self.entries_on(declaration).any(|entry| !entry.stacks.is_empty())
    }

    fn judge_document(&self, program: &Program) -> Vec<Diagnostic> {
        let mut breaches = loopholes::in_document(program);
        fields::judge_sums(self, program, &mut breaches);
        breaches
    }

    fn regrade(&self, diagnostics: &mut Vec<Diagnostic>) {
        diagnostics.retain_mut(|one| {
            let wanted = self.severities.iter().find(|(code, _)| *code == one.code);
            match wanted.filter(|_| one.severity != Severity::Error) {
                Some((_, None)) => return false,
                Some((_, Some(severity))) => one.severity = *severity,
                None => return true,
            }
            if one.severity == Severity::Error {
                one.message += " The policy makes this an error.";
            }
            true
        });
    }

    fn withhold_fixes<'a>(&self, scope: &'a Scope<'a>, diagnostics: &mut [Diagnostic]) {
        let is_allowed = |edit: &Edit| match edit {
            Edit::Set { path, value } => self.terms(&scope.field(path)).lets_write(value),
            Edit::Unset { path } => self.terms(&scope.field(path)).lets_remove(),
            _ => true,
        };
        for diagnostic in diagnostics.iter_mut().filter(|_| !self.entries.is_empty()) {
            diagnostic.fixes.retain(|fix| fix.edits.iter().all(is_allowed));
        }
    }
}

impl Requirements {
    /// Those of a program's policy, if it has one that can be used.
    pub fn of(program: &Program) -> Option<&Self> {
        let restrictions: &dyn Any = program.restrictions()?;
        restrictions.downcast_ref()
    }

    fn entries_on<'p>(&'p self, resource: &'p Declaration) -> impl Iterator<Item = &'p FieldRule> {
        let kind = resource.kind.as_deref().filter(|_| fields::is_managed(resource));
        kind.into_iter().flat_map(|kind| self.entries_for(kind)).filter(|entry| entry.binds())
    }

    fn entries_for<'p>(&'p self, kind: &'p Kind) -> impl Iterator<Item = &'p FieldRule> {
        self.entries.iter().filter(|entry| entry.is_for(kind))
    }

    fn lists(&self, token: &str) -> bool {
        let key = token_key(token);
        self.types.iter().flatten().any(|listed| token_key(listed) == key)
    }
}
