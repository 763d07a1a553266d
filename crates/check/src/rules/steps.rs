//! A declaration is judged once for each stack, and most of that work reads no config. The first
//! run keeps what such steps found, and the others do only the rest.

use std::sync::Arc;

use stackform_model::{
    Diagnostic,
    program::{Field, Scope},
};
use stackform_yaml::{IndexMap, Path};

use super::{Report, Rule};

/// The address of what does the work, and the place that it works on.
pub(super) type Step = (usize, Path);

#[derive(Debug, Default)]
pub(super) struct Steady {
    /// What was found by the widest steps that read no config.
    found: IndexMap<Step, Vec<Diagnostic>>,
    /// By collection, the positions of the children whose check read config or found something.
    notable: IndexMap<Step, Arc<[usize]>>,
    /// The rules that apply and, for the same reasons, cannot be left out.
    rules: Vec<&'static Rule>,
}

#[derive(Default)]
pub(super) enum Steps {
    #[default]
    Ignored,
    Recorded {
        steady: Vec<(Step, Vec<Diagnostic>)>,
        notable: Vec<(Step, Arc<[usize]>)>,
        rules: Vec<&'static Rule>,
        /// How often a step has changed what others found.
        revisions: usize,
    },
    Replayed(Arc<Steady>),
}

impl Steps {
    pub fn recording() -> Self {
        Self::Recorded { steady: Vec::new(), notable: Vec::new(), rules: Vec::new(), revisions: 0 }
    }

    pub fn replaying(steady: Option<&Arc<Steady>>) -> Self {
        steady.cloned().map_or(Self::Ignored, Self::Replayed)
    }

    pub fn into_steady(self) -> Option<Arc<Steady>> {
        let Self::Recorded { steady, notable, rules, .. } = self else { return None };
        let (found, notable) = (steady.into_iter().collect(), notable.into_iter().collect());
        Some(Arc::new(Steady { found, notable, rules }))
    }

    pub fn note_revision(&mut self) {
        if let Self::Recorded { revisions, .. } = self {
            *revisions += 1;
        }
    }
}

/// The type check of a field, unless its value or its shape may rest on config. The inputs are
/// checked twice: as a part of the resource, and then by their own type.
pub(super) fn step_at(field: &Field) -> Option<impl Fn() -> Step> {
    let is_typed_by_value = field.is_typed_by_value() || field.hint().typed_by_value;
    let is_fixed = field.written().is_some() && !field.is_computed() && !is_typed_by_value;
    is_fixed.then_some(|| (std::ptr::from_ref(field.hint()).addr(), field.path().clone()))
}

impl Report {
    /// Whether the work read config, found something or changed what others found.
    fn is_notable(&mut self, scope: &Scope, work: &mut dyn FnMut(&mut Report)) -> bool {
        let state = |report: &Self| {
            let revisions = match &report.steps {
                Steps::Recorded { revisions, .. } => *revisions,
                _ => 0,
            };
            (report.diagnostics.len(), scope.config_reads(), revisions)
        };
        let before = state(self);
        work(self);
        state(self) != before
    }

    /// Runs `work` on the position of each of a collection's children. There are too many to keep,
    /// so only the exceptions are.
    pub(super) fn each_child(&mut self, of: &Field, work: &mut dyn FnMut(usize, &mut Report)) {
        let step = step_at(of);
        let kept = match (&self.steps, &step) {
            (Steps::Replayed(steady), Some(step)) => steady.notable.get(&step()).cloned(),
            _ => None,
        };
        if let Some(positions) = kept {
            return positions.iter().for_each(|position| work(*position, self));
        }
        let mut positions = Vec::new();
        for position in 0..of.count().unwrap_or(0) {
            if self.is_notable(of.scope(), &mut |report| work(position, report)) {
                positions.push(position);
            }
        }
        if let (Steps::Recorded { notable, .. }, Some(step)) = (&mut self.steps, step)
            && !positions.is_empty()
        {
            notable.push((step(), positions.into()));
        }
    }

    /// Runs `work` under each rule that applies.
    pub(super) fn each_rule(
        &mut self,
        scope: &Scope,
        applying: &mut dyn Iterator<Item = &'static Rule>,
        work: &dyn Fn(&'static Rule, &mut Report),
    ) {
        let rules = match &self.steps {
            Steps::Replayed(steady) => steady.rules.clone(),
            _ => applying.collect(),
        };
        for rule in rules {
            self.rule = rule;
            let step = || (std::ptr::from_ref(rule).addr(), Path::root());
            let mut run =
                |report: &mut Report| report.step(scope, &step, &|report| work(rule, report));
            if self.is_notable(scope, &mut run)
                && let Steps::Recorded { rules, .. } = &mut self.steps
            {
                rules.push(rule);
            }
        }
    }

    /// `work` must read the design through `scope`, and use no reference that was followed before.
    pub(super) fn step(
        &mut self,
        scope: &Scope,
        step: &dyn Fn() -> Step,
        work: &dyn Fn(&mut Report),
    ) {
        let (kept, revised) = match &self.steps {
            Steps::Ignored => return work(self),
            Steps::Replayed(steady) => {
                return match steady.found.get(&step()) {
                    Some(found) => self.diagnostics.extend_from_slice(found),
                    None => work(self),
                };
            }
            Steps::Recorded { steady, revisions, .. } => (steady.len(), *revisions),
        };
        let (reported, config_reads) = (self.diagnostics.len(), scope.config_reads());
        work(self);
        if let Steps::Recorded { steady, revisions, .. } = &mut self.steps
            && (*revisions, scope.config_reads()) == (revised, config_reads)
        {
            steady.truncate(kept);
            steady.push((step(), self.diagnostics.get(reported..).unwrap_or_default().to_vec()));
        }
    }
}
