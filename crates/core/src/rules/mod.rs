//! Rules, and the verdict that they give on a program.

mod example;
mod limits;
mod other_stacks;
mod pulumi;
mod ranges;
mod report;
mod verdict;

pub(crate) use limits::breach;
pub(crate) use ranges::report_covered;
pub use report::{Diagnostic, Finding, Fix, Report, Severity};
pub(crate) use verdict::Verdicts;

use crate::{
    Catalog,
    program::Field,
    providers::{self, Provider},
};

/// One check. Its text and examples are data: they are its documentation and its tests.
#[derive(Debug)]
pub struct Rule {
    /// Stable: `area/what-is-wrong`.
    pub code: &'static str,
    pub severity: Severity,
    /// Short type tokens. The examples are of the first.
    pub applies_to: &'static [&'static str],
    /// What is wrong, why, and who refuses it.
    pub explanation: &'static str,
    /// Values by path, laid over the type's example (`containers[0].cpu: 10m`; null removes).
    /// The keys `config`, `variables`, `resources` and `outputs` add to the program around it,
    /// where the example is named `example`.
    pub failing: &'static str,
    pub passing: &'static str,
    /// Is given the resource's inputs.
    pub check: fn(&Field, &mut Report),
}

impl Rule {
    /// The first sentence of the explanation.
    pub fn summary(&self) -> &'static str {
        self.explanation.split_inclusive(". ").next().unwrap_or_default().trim_end()
    }
}

/// The `check` of a rule whose findings all come from overlay limits, or from the walk of the
/// program that every declaration gets.
pub(crate) fn declared(_: &Field, _: &mut Report) {}

/// Every rule: Pulumi's, a policy's, then each provider's.
pub fn all() -> impl Iterator<Item = &'static Rule> {
    with(providers::ALL.into_iter())
}

/// Also takes `code#tag`, which is how an overlay gives one field several limits under one code.
pub fn by_code(code: &str) -> Option<&'static Rule> {
    all().find(|rule| rule.has_code(code))
}

fn with(providers: impl Iterator<Item = &'static Provider>) -> impl Iterator<Item = &'static Rule> {
    let of_providers = providers.flat_map(|provider| provider.rules);
    [pulumi::RULES, crate::policy::RULES].into_iter().chain(of_providers.copied()).flatten()
}

impl Rule {
    fn has_code(&self, code: &str) -> bool {
        code.strip_prefix(self.code).is_some_and(|tag| tag.is_empty() || tag.starts_with('#'))
    }
}

/// Like `all` and `by_code`, but only among the providers that are linked.
impl Catalog {
    pub(crate) fn rules(&self) -> impl Iterator<Item = &'static Rule> + use<'_> {
        with(self.providers())
    }

    pub fn rule(&self, code: &str) -> Option<&'static Rule> {
        self.rules().find(|rule| rule.has_code(code))
    }
}
