//! A platform team's restrictions on designs. docs/policy.md describes the format.
//!
//! Other rules stay silent unless they can prove a fault. A policy is the other way round: what it
//! cannot prove to be kept is a breach.

mod absence;
mod coverage;
mod demand;
mod fields;
mod loopholes;
mod place;
mod presets;
mod read;
mod rules;
mod terms;
mod twins;

use std::sync::Arc;

use stackform_yaml::{Edit, Path, Value};

use self::{demand::Demand, place::Place};
pub(crate) use self::{
    presets::{after_edits, in_starter, in_template, in_template_at},
    rules::{RULES, example},
    terms::terms,
};
use crate::{
    Diagnostic, Refusal, Severity,
    catalog::{BUNDLED, Catalog, Kind, package_of, token_key},
    program::{Declaration, Field, Program, Scope},
    providers::equivalents::Guard,
};

/// A policy, as read against one catalog. One that has a fault lets no design pass.
#[derive(Debug, Default)]
pub struct Policy {
    text: Arc<str>,
    /// Every type that it names, as written.
    tokens: Vec<String>,
    /// The first code under `rules` that the catalog has no rule for.
    unknown_code: Option<String>,
    fault: Option<Refusal>,
    types: Option<Vec<String>>,
    /// `None` is `off`.
    severities: Vec<(&'static str, Option<Severity>)>,
    entries: Vec<Entry>,
}

/// What is asked of one field of one type.
#[derive(Clone, Debug)]
struct Entry {
    kind: Arc<Kind>,
    place: Place,
    demand: Demand,
    /// `Some(false)` lets the field be left out where no default is known.
    required: Option<bool>,
    forbidden: bool,
    default: Option<Value>,
    hidden: bool,
    reason: Option<Arc<str>>,
    /// Written for another version of this kind.
    is_inherited: bool,
    /// Written for another place that does the same job.
    is_twin: bool,
    guard: Option<Guard>,
}

impl Entry {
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
        let depth = place::steps_to(field).map_or(0, <[_]>::len);
        let Some(levels) = depth.checked_sub(guard.depth) else { return true };
        (guard.holds)(&(0..levels).fold(field.clone(), |field, _| field.parent()))
    }
}

impl Policy {
    pub fn read(text: &str, catalog: &Catalog) -> Result<Self, Refusal> {
        let policy = Self::with_any_fault(text, catalog);
        policy.fault.clone().map_or(Ok(policy), Err)
    }

    pub(crate) fn with_any_fault(text: &str, catalog: &Catalog) -> Self {
        let mut policy = Self { text: text.into(), ..Self::default() };
        match read::fill(&mut policy, catalog) {
            Ok(()) => policy,
            Err(fault) => Self {
                text: policy.text,
                tokens: policy.tokens,
                unknown_code: policy.unknown_code,
                fault: Some(fault),
                ..Self::default()
            },
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Why it cannot be used. That may only be because a provider is still missing.
    pub fn fault(&self) -> Option<&Refusal> {
        self.fault.as_ref()
    }

    /// The types that it names, which the catalog must have.
    pub fn tokens(&self) -> impl Iterator<Item = &str> {
        self.tokens.iter().map(String::as_str)
    }

    /// Whether it names a bundled provider that a catalog does not have yet.
    pub fn awaits_provider(&self, catalog: &Catalog) -> bool {
        self.tokens().map(package_of).any(|name| BUNDLED.contains(&name) && !catalog.has(name))
            || BUNDLED.iter().any(|name| self.awaits_rules_of(name, catalog))
    }

    /// An unknown code may be any unlinked provider's, unless it starts with the name of one.
    pub(crate) fn awaits_rules_of(&self, package: &str, catalog: &Catalog) -> bool {
        let Some(code) = &self.unknown_code else { return false };
        let named =
            BUNDLED.into_iter().find(|name| code.starts_with(name) && !catalog.is_linked(name));
        !catalog.is_linked(package) && named.is_none_or(|named| named == package)
    }

    /// Whether a design may have a resource of this type, or call this function.
    pub fn allows(&self, token: &str, is_function: bool, catalog: &Catalog) -> bool {
        self.fault.is_none() && loopholes::why_refused(self, token, is_function, catalog).is_none()
    }

    /// Whether an error is the policy's, so that nothing lifts it.
    pub(crate) fn is_breach(&self, diagnostic: &Diagnostic) -> bool {
        diagnostic.severity == Severity::Error
            && (diagnostic.code.starts_with("policy/")
                || self.severities.contains(&(diagnostic.code, Some(Severity::Error))))
    }

    /// The scope must not trust config defaults.
    pub(crate) fn judge<'a>(
        &self,
        scope: &'a Scope<'a>,
        declaration: &'a Declaration,
    ) -> Vec<Diagnostic> {
        let mut breaches = Vec::new();
        if self.fault.is_none() {
            loopholes::in_declaration(self, scope, declaration, &mut breaches);
            fields::judge(self, scope, declaration, &mut breaches);
        }
        // Several entries may run into one reference.
        let mut seen = std::collections::HashSet::new();
        breaches.retain(|one| seen.insert((one.path.clone(), one.message.clone())));
        breaches
    }

    pub(crate) fn judge_document(&self, program: &Program) -> Vec<Diagnostic> {
        let Some(fault) = &self.fault else {
            let mut breaches = loopholes::in_document(program);
            fields::judge_sums(self, program, &mut breaches);
            return breaches;
        };
        let message = format!("The policy cannot be used. {fault}");
        vec![rules::breach(&rules::UNREADABLE, Path::root(), message)]
    }

    /// Gives diagnostics the severities that the policy asks for. An error stays one.
    pub(crate) fn regrade(&self, diagnostics: &mut Vec<Diagnostic>) {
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

    /// Takes away the fixes that would trade a problem for a breach.
    pub(crate) fn withhold_fixes<'a>(&self, scope: &'a Scope<'a>, diagnostics: &mut [Diagnostic]) {
        let is_allowed = |edit: &Edit| match edit {
            Edit::Set { path, value } => terms(&scope.field(path)).lets_write(value),
            Edit::Unset { path } => terms(&scope.field(path)).lets_remove(),
            _ => true,
        };
        for diagnostic in diagnostics.iter_mut().filter(|_| !self.entries.is_empty()) {
            diagnostic.fixes.retain(|fix| fix.edits.iter().all(is_allowed));
        }
    }

    fn entries_for<'p>(&'p self, kind: &'p Kind) -> impl Iterator<Item = &'p Entry> {
        self.entries.iter().filter(|entry| entry.kind.token == kind.token && !kind.is_function)
    }

    fn lists(&self, token: &str) -> bool {
        let key = token_key(token);
        self.types.iter().flatten().any(|listed| token_key(listed) == key)
    }
}
