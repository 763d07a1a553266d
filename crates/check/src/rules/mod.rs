//! Rules, and the verdict that they give on a program.

mod coverage;
mod example;
pub mod fixes;
mod in_stack;
mod limits;
mod other_stacks;
mod pulumi;
mod ranges;
mod report;
mod steps;
pub mod tables;
mod unread;
mod verdict;

pub use limits::breach;
pub use ranges::report_covered;
pub use report::{Finding, Report};
pub use verdict::check;

use std::any::Any;

use stackform_model::{Catalog, Severity, program::Field};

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
pub fn declared(_: &Field, _: &mut Report) {}

/// A platform's part in judging a design.
pub struct Rules {
    /// By topic.
    pub rules: &'static [&'static [Rule]],
    /// Types that Pulumi YAML cannot use, each with the one to use in its place.
    pub not_for_yaml: &'static [(&'static str, &'static str)],
    /// Tables of a higher layer, which the rules of other platforms find in the catalog.
    pub shared: &'static [&'static (dyn Any + Send + Sync)],
}

impl Rules {
    pub const NONE: Self = Self { rules: &[], not_for_yaml: &[], shared: &[] };
}

/// Pulumi's own.
pub const OWN: &[&[Rule]] = &[pulumi::RULES];

/// The rules that judge a design with this catalog. They have no explanations or examples.
pub fn linked(catalog: &Catalog) -> impl Iterator<Item = &'static Rule> + use<'_> {
    let of_policies = catalog.policy_reader().and_then(|reader| reader.rules.downcast_ref());
    let others = of_policies.into_iter().chain(catalog.tables::<Rules>());
    let own: &[Rule] = crate::judging!(OWN);
    own.iter().chain(others.flat_map(|table| table.rules).copied().flatten())
}

pub fn find(catalog: &Catalog, code: &str) -> Option<&'static Rule> {
    linked(catalog).find(|rule| rule.has_code(code))
}

impl Rule {
    /// Also takes `code#tag`, which is how an overlay gives one field several limits under one code.
    pub fn has_code(&self, code: &str) -> bool {
        code.strip_prefix(self.code).is_some_and(|tag| tag.is_empty() || tag.starts_with('#'))
    }
}
