//! A platform team's restrictions on designs. docs/policy.md describes the format.
//!
//! Other rules stay silent unless they can prove a fault. A policy is the other way round: what it
//! cannot prove to be kept is a breach.
//!
//! A policy may be several files. Each is read by itself and all of them hold, so nothing in one
//! file can loosen another.

mod absence;
mod clause;
mod companions;
mod coverage;
mod day;
mod demand;
mod entry;
mod equivalent_paths;
pub mod equivalents;
mod extends;
mod fields;
mod files;
mod grades;
mod judge;
mod loopholes;
mod of_type;
mod options;
mod path_pattern;
mod pattern_words;
mod presets;
mod read;
mod rules;
mod terms;
mod types;

use std::{any::Any, sync::Arc};

use stackform_model::{
    Design, Policy, PolicyReader, Severity,
    catalog::{Catalog, Kind},
    policy::{FieldPolicy, Needs, Restrictions},
    program::{Field, Program},
};
use stackform_yaml::{Edit, Segment, Value};

use self::{
    clause::{Clause, Waiver},
    companions::Companion,
    demand::Demand,
    entry::{Bound, FieldRule},
    grades::Grades,
    path_pattern::PathPattern,
    read::Wildcard,
    types::Types,
};
pub use self::{
    day::Day,
    extends::{Parent, Resolver},
    files::dated,
    rules::{RULES, example},
};

/// For a catalog with no platforms. A program that has some gives `platforms` their [`Equivalents`].
///
/// [`Equivalents`]: equivalents::Equivalents
pub const READER: PolicyReader = PolicyReader { read, rules: &RULES, platforms: &[] };

/// What a policy that could be read asks of a design.
#[derive(Default)]
pub(crate) struct Requirements {
    catalog: Catalog,
    /// Each after those that it extends.
    files: Vec<PolicyFile>,
    grades: Grades,
    /// The entries with a `path`, once for each type and place that they bind.
    entries: Vec<Bound>,
    /// Those of them with a `*` in their type, for the types that are not among `entries`.
    wildcards: Vec<Wildcard>,
    /// The entries with an `option`.
    options: Vec<(Types, Arc<FieldRule>)>,
    companions: Vec<Arc<Companion>>,
    /// Those that are for some stacks only.
    waivers_in_stacks: Vec<Arc<Waiver>>,
    by_type: of_type::Cache,
}

/// What one file says of types.
struct PolicyFile {
    name: String,
    /// The positions of the files that it extends, however indirectly.
    ancestors: Vec<usize>,
    types: Option<Vec<Types>>,
    /// For a breach of `types`.
    clause: Clause,
    /// Each with the key of the type that it allows.
    type_waivers: Vec<(String, Arc<Waiver>)>,
}

fn read(text: &str, catalog: &Catalog) -> Policy {
    let mut needs = Needs::default();
    let reading = read::requirements(text, catalog, &mut needs);
    Policy::new(text, needs, reading.map(|read| Box::new(read) as Box<dyn Restrictions>))
}

impl Restrictions for Requirements {
    fn allows_type(&self, token: &str, is_function: bool, _: &Catalog) -> bool {
        if is_function {
            return self.refusals_of_function(token).is_empty();
        }
        let refusals = &self.of_type(token).refusals;
        refusals.iter().all(|refusal| refusal.clause.severity != Severity::Error)
    }

    fn makes_error(&self, code: &str) -> bool {
        self.grades.makes_error(code)
    }

    fn at<'p>(&'p self, field: &Field) -> Box<dyn FieldPolicy + 'p> {
        Box::new(self.terms(field))
    }

    fn in_template(&self, kind: &Kind, at: &[Segment], template: &Value) -> Value {
        if kind.is_function {
            return template.clone();
        }
        presets::in_template(&self.of_type(&kind.token), kind, at, template)
    }

    fn complete_additions(&self, before: &Design, after: Design, edits: &[Edit]) -> Design {
        presets::after_edits(before, after, edits)
    }

    fn complete_starter(&self, starter: &Design) -> Design {
        presets::in_starter(starter)
    }
}

impl Requirements {
    /// Those of a program's policy, if it has one that can be used.
    pub fn of(program: &Program) -> Option<&Self> {
        let restrictions: &dyn Any = program.restrictions()?;
        restrictions.downcast_ref()
    }
}
