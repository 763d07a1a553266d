//! What a reviewer must know of a change to one stack.

mod knock_on;
mod markdown;

use stackform_check::secrets::shown_path;
use stackform_model::{Design, Diagnostic, Severity, recording::Step};
use stackform_yaml::{IndexMap, IndexSet};

pub use self::markdown::{MAX_COMMENT_CHARS, markdown};
use crate::{
    Platforms, capacity,
    changes::{self, Action, Change, Grant},
    finding::Status,
    reach,
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Review {
    pub changes: Vec<Change>,
    /// For each resource that changes only because another does, that other one.
    pub causes: IndexMap<String, String>,
    pub traffic: Vec<reach::Change>,
    pub grants: Vec<Grant>,
    /// Capacity that falls short, and did not before, or not by as much.
    pub shortfalls: Vec<Remark>,
    /// Of the policy, and new.
    pub breaches: Vec<Remark>,
    /// The other new errors.
    pub errors: Vec<Remark>,
    /// What the comparison rests on, or leaves out.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Remark {
    pub subject: String,
    pub text: String,
}

/// An effect that a pipeline may stop at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Concern {
    Replace,
    Delete,
    Exposure,
    Breach,
}

impl Review {
    /// Both designs are in the same stack, and under the same policy.
    pub fn of(old: &Design, new: &Design, platforms: Platforms) -> Self {
        let changes = changes::between(old, new, platforms);
        let (breaches, errors) = new_errors(Some(old), new);
        let environments = |design| changes::stand_ins(Design::program(design), None);
        let unseen = "Its environments change, and what they set is not seen.";
        Self {
            causes: knock_on::causes(old.program(), new.program(), &changes),
            changes,
            traffic: reach::changes(old, new, platforms),
            grants: changes::new_grants(old, new, platforms),
            shortfalls: new_shortfalls(old, new, platforms),
            breaches,
            errors,
            notes: Vec::from_iter((environments(old) != environments(new)).then(|| unseen.into())),
        }
    }

    /// For a stack that may be new, so that nothing in it was wrong before.
    pub fn count_all_errors(&mut self, new: &Design) {
        (self.breaches, self.errors) = new_errors(None, new);
    }

    /// Pulumi's own plan knows more than a comparison of inputs does. `planned` has each step by
    /// its resource's key. With `is_exact`, the old design is what the plan was made against.
    pub fn heed(&mut self, new: &Design, planned: &[(String, Step)], is_exact: bool) {
        let positions: IndexMap<_, _> =
            self.changes.iter().enumerate().map(|(at, one)| (one.path.clone(), at)).collect();
        for (key, step) in planned {
            let Some(resource) = new.program().named(key) else { continue };
            let action = match step {
                Step::Replace => Action::Replace,
                Step::Update => Action::Update,
            };
            let known = positions.get(&resource.path).and_then(|at| self.changes.get_mut(*at));
            let note = "Pulumi's plan says so.".to_owned();
            match known {
                Some(known) if is_exact && known.action == Action::MayReplace => {
                    (known.action, known.notes) = (action, vec![note]);
                }
                Some(known) if known.action > action && known.action > Action::Import => {
                    known.action = action;
                    known.notes.push(note);
                }
                Some(known) if known.action == Action::MayReplace => {
                    known.action = known.action.min(action);
                }
                Some(_) => {}
                None => {
                    let mut change = Change::new(resource, action);
                    change.notes.push(note);
                    self.changes.push(change);
                }
            }
        }
        self.changes.sort_by_key(|change| change.action);
    }

    /// What may have the effect counts as having it.
    pub fn count(&self, concern: Concern) -> usize {
        let having = |actions: &[Action]| {
            self.changes.iter().filter(|change| actions.contains(&change.action)).count()
        };
        match concern {
            Concern::Replace => having(&[Action::Replace, Action::MayReplace]),
            Concern::Delete => having(&[Action::Delete]),
            Concern::Exposure => self.traffic.iter().filter(|one| one.exposes()).count(),
            Concern::Breach => self.breaches.len(),
        }
    }
}

/// Those of the policy, and the others. A place whose value goes from one breach to another has a
/// new one.
fn new_errors(old: Option<&Design>, new: &Design) -> (Vec<Remark>, Vec<Remark>) {
    let errors =
        |design| Design::diagnostics(design).iter().filter(|it| it.severity == Severity::Error);
    // Not by the whole path: a new item shifts those after it.
    let key = |design: &Design, found: &Diagnostic| {
        let program = design.program();
        let scope = stackform_model::program::Scope::new(program);
        let value =
            scope.field(&found.path).value().filter(|value| value.as_map().is_none()).cloned();
        let value = value.filter(|value| value.as_list().is_none()).map(|value| value.to_flow());
        (program.owner(&found.path).name.clone(), found.code, found.message.clone(), value)
    };
    let mut known = IndexMap::<_, usize>::default();
    for (old, found) in old.into_iter().flat_map(|old| errors(old).map(move |it| (old, it))) {
        *known.entry(key(old, found)).or_default() += 1;
    }
    let (mut breaches, mut others) = (Vec::new(), Vec::new());
    for found in errors(new) {
        if let Some(count @ 1..) = known.get_mut(&key(new, found)) {
            *count -= 1;
            continue;
        }
        let is_breach = new.policy().is_some_and(|policy| policy.is_breach(found));
        let remark = Remark { subject: shown_path(&found.path), text: found.message.clone() };
        if is_breach { &mut breaches } else { &mut others }.push(remark);
    }
    (breaches, others)
}

fn new_shortfalls(old: &Design, new: &Design, platforms: Platforms) -> Vec<Remark> {
    let short = |design| {
        let findings = capacity::of(design, platforms).findings.into_iter();
        let short = findings.filter(|finding| finding.status <= Status::Risky);
        short.map(|finding| Remark { subject: finding.title, text: finding.text })
    };
    let known: IndexSet<_> = short(old).collect();
    short(new).filter(|remark| !known.contains(remark)).collect()
}

/// Stacks whose reviews read the same. There is no stack where only programs are compared.
pub fn grouped_by_stack<'a>(
    reviews: &[(Option<&'a str>, &'a Review)],
) -> Vec<(Vec<&'a str>, &'a Review)> {
    let mut groups: Vec<(Vec<_>, &Review)> = Vec::new();
    for (stack, review) in reviews {
        match groups.iter_mut().find(|(_, known)| known == review) {
            Some((stacks, _)) => stacks.extend(stack),
            None => groups.push((Vec::from_iter(*stack), review)),
        }
    }
    groups
}
