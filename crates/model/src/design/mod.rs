//! A document together with everything that follows from it.

mod fixing;
mod guided;
mod odd_keys;
mod partial;
mod project;
mod refusal;

use std::{any::Any, collections::BTreeSet, sync::Arc};

use stackform_yaml::{Document, Edit, EditError};

pub use self::{
    partial::{Located, Partial},
    refusal::{Refusal, why_not_a_program},
};
use crate::{
    Catalog, Coverage, Diagnostic, File, Policy, Severity,
    program::{Excess, Program},
};

/// The code that judges a design, which a catalog links.
#[derive(Debug)]
pub struct Checker {
    /// Is also given the design that this one was made from.
    pub check: fn(&Document, &Program, Option<&Design>) -> Judgement,
    /// The config keys whose values are never shown.
    pub secret_config: fn(&Program) -> BTreeSet<String>,
    /// Hides the secrets that show in a message.
    pub mask: fn(&str) -> String,
    /// Whether a key may be shown, though it may be a piece of a value that has lost its place.
    pub is_plain_key: fn(&str) -> bool,
}

#[derive(Debug)]
pub struct Judgement {
    /// In the order of the text.
    pub diagnostics: Vec<Diagnostic>,
    pub coverage: Coverage,
    /// What the checker can use again for the next design.
    pub cache: Box<dyn Any + Send + Sync>,
}

/// Immutable, and cheap to clone. Each change gives a new one, which reuses what it can.
#[derive(Clone, Debug)]
pub struct Design(Arc<Checked>);

#[derive(Debug)]
struct Checked {
    document: Document,
    program: Program,
    judgement: Judgement,
}

impl Design {
    /// A design with nothing in it.
    pub const BLANK: &str = "name: my-project\nruntime: yaml\n";

    pub fn open(text: &str, catalog: &Catalog) -> Result<Self, Refusal> {
        Self::read(refusal::program_document(text, catalog)?, catalog, None)
    }

    pub fn with_text(&self, text: &str) -> Result<Self, Refusal> {
        self.with_program(refusal::program_document(text, self.catalog())?)
    }

    /// Like `with_text`, for a text that has been parsed.
    pub fn with_document(&self, document: Document) -> Result<Self, Refusal> {
        self.with_program(refusal::as_program(document, self.catalog())?)
    }

    fn with_program(&self, document: Document) -> Result<Self, Refusal> {
        self.following(Self::read(document, self.catalog(), Some(self.base()))?)
    }

    fn read(
        document: Document,
        catalog: &Catalog,
        previous: Option<&Design>,
    ) -> Result<Self, Refusal> {
        Self::check(document.clone(), catalog, previous)
            .map_err(|Excess { path, message }| Refusal::at(&document, &path, message.into()))
    }

    pub fn with_catalog(&self, catalog: &Catalog) -> Self {
        self.under(self.policy().map(Policy::text), catalog)
    }

    /// Judged by the policy with this text, or by none. A policy that cannot be used stays in
    /// force, as an error, and is read again with each new catalog.
    pub fn with_policy(&self, text: Option<&str>) -> Self {
        self.under(text, self.catalog())
    }

    fn under(&self, policy: Option<&str>, catalog: &Catalog) -> Self {
        let base = self.base();
        let mut program =
            project::read(base.document(), base.file(), catalog, Some(base.program()));
        program.policy = policy.map(|text| Arc::new(Policy::with_any_fault(text, catalog)));
        program.stacks = base.program().stacks.clone();
        let base = Self::judge(base.0.document.clone(), program, Some(base));
        // No catalog or policy makes a stack's values any bigger.
        self.following(base.clone()).unwrap_or(base)
    }

    pub fn apply(&self, edits: &[Edit]) -> Result<Self, EditError> {
        let base = Self::check(self.0.document.apply(edits)?, self.catalog(), Some(self.base()))
            .map_err(|Excess { path, message }| EditError { path, cause: message.into() })?;
        Ok(self.following(base)?)
    }

    pub fn text(&self) -> &str {
        self.0.document.text()
    }

    pub fn document(&self) -> &Document {
        &self.0.document
    }

    pub fn program(&self) -> &Program {
        &self.0.program
    }

    pub fn catalog(&self) -> &Catalog {
        self.0.program.catalog()
    }

    /// In the order of the text. They are no verdict while the checker or a provider is missing.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0.judgement.diagnostics
    }

    /// How much of the design its diagnostics speak for.
    pub fn coverage(&self) -> Coverage {
        self.0.judgement.coverage
    }

    /// What the checker kept of its work on this design.
    pub fn checker_cache(&self) -> &(dyn Any + Send + Sync) {
        &*self.0.judgement.cache
    }

    /// The config keys whose values are never shown. Only a checker can tell.
    pub fn secret_config(&self) -> Option<BTreeSet<String>> {
        Some((self.catalog().checker()?.secret_config)(self.program()))
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics().iter().any(|diagnostic| diagnostic.severity == Severity::Error)
    }

    pub fn policy(&self) -> Option<&Policy> {
        self.0.program.policy()
    }

    /// The errors that are the policy's. While there is one, nothing is exported.
    pub fn breaches(&self) -> impl Iterator<Item = &Diagnostic> {
        let diagnostics = self.policy().map(|_| self.diagnostics()).unwrap_or_default();
        diagnostics.iter().filter(|one| self.policy().is_some_and(|policy| policy.is_breach(one)))
    }

    /// What this design or its policy uses and its catalog does not have yet: see `Catalog::lacking`.
    pub fn missing_providers(&self) -> Vec<String> {
        let tokens = self.program().declarations().iter().filter_map(|one| one.token.as_deref());
        let (catalog, policy) = (self.catalog(), self.policy());
        let with_rules = (catalog.bundled_packages())
            .filter(|name| policy.is_some_and(|policy| policy.awaits_rules_of(name, catalog)));
        let mut tokens: Vec<_> =
            tokens.chain(policy.into_iter().flat_map(Policy::tokens)).collect();
        tokens.dedup();
        with_rules.for_each(|name| tokens.push(name));
        catalog.lacking(tokens)
    }

    fn check(
        document: Document,
        catalog: &Catalog,
        previous: Option<&Design>,
    ) -> Result<Self, Excess> {
        let program = Self::program_of(&document, catalog, previous)?;
        Ok(Self::judge(document, program, previous))
    }

    /// As the same file of the same project as `previous`, and under its policy.
    fn program_of(
        document: &Document,
        catalog: &Catalog,
        previous: Option<&Design>,
    ) -> Result<Program, Excess> {
        let file = previous.map_or(File::Program, Design::file);
        let mut program = project::read(document, file, catalog, previous.map(Design::program));
        if let Some(excess) = program.excess.take() {
            return Err(excess);
        }
        program.policy = previous.and_then(|previous| previous.0.program.policy.clone());
        Ok(program)
    }

    fn judge(document: Document, program: Program, previous: Option<&Design>) -> Self {
        let mut judgement = match program.catalog().checker() {
            Some(checker) => (checker.check)(&document, &program, previous),
            None => {
                let unusable = program.policy().and_then(Policy::unusable);
                let unchecked =
                    program.declarations().iter().filter(|one| one.token.is_some()).count();
                let coverage = Coverage { unchecked, ..Coverage::default() };
                Judgement { diagnostics: Vec::from_iter(unusable), coverage, cache: Box::new(()) }
            }
        };
        if program.file != File::Program {
            for diagnostic in &mut judgement.diagnostics {
                diagnostic.assign_to(program.file);
            }
        }
        Self(Arc::new(Checked { document, program, judgement }))
    }
}

/// Two designs are equal when one is a clone of the other: comparing texts on every key would
/// cost as much as the document is long.
impl PartialEq for Design {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
