//! What each resource lives in: a pool in its cluster, and that on its network.

use std::sync::Arc;

use stackform_yaml::IndexMap;

use crate::{
    Guides,
    program::{Declaration, Field, Program, Role, Scope, Summary},
    words,
};

/// Where a platform says that a resource lives.
#[derive(Clone, Debug, PartialEq)]
pub enum Parent {
    /// A resource of the design, by its key. What it holds is lost with it.
    InDesign(Arc<str>),
    /// The same, for a resource that does not go when its parent does.
    Attached(Arc<str>),
    /// One that the design only names.
    Elsewhere { noun: String, name: String, within: Option<Box<Parent>> },
}

impl Parent {
    pub fn of(inputs: &Field) -> Self {
        Self::InDesign(inputs.owner().name.clone())
    }

    /// A name known only at deploy time is shown as its expression.
    pub fn named_by(noun: &str, name: &Field, within: Option<Self>) -> Option<Self> {
        let name = name.coerced_text().or_else(|| name.expression().map(words::plain))?;
        let within = within.map(Box::new);
        (!name.is_empty()).then(|| Self::Elsewhere { noun: noun.to_owned(), name, within })
    }
}

pub fn parent_of(inputs: &Field) -> Option<Parent> {
    (Guides::of(inputs).filter(|_| inputs.owner().role == Role::Resource)?.parent)(inputs)
}

/// The outline asks on every key.
static PARENT: Summary<Option<Parent>> = Summary { read: parent_of };

/// How many parents a resource can have above it. More would be a circle.
const MAX_DEPTH: usize = 4;

/// A tree over some declarations, and then over the parents that the design only names.
#[derive(Debug, Default)]
pub struct Nesting {
    /// For each, the position of its parent.
    pub parents: Vec<Option<usize>>,
    /// The noun and the name of those that follow the declarations.
    pub named: Vec<(String, String)>,
}

struct Builder<'a> {
    nesting: Nesting,
    declared: IndexMap<&'a str, usize>,
    named: IndexMap<(String, String, Option<usize>), usize>,
}

impl Nesting {
    pub fn of(program: &Program, members: &[&Declaration]) -> Self {
        let mut builder = Builder {
            nesting: Self { parents: vec![None; members.len()], named: Vec::new() },
            declared: members.iter().map(|one| &*one.name).zip(0..).collect(),
            named: IndexMap::default(),
        };
        for (position, member) in members.iter().enumerate() {
            let parent = Scope::new(program).summary(&PARENT, &member.name);
            let parent = parent.as_deref().and_then(|parent| builder.position(parent.as_ref()?));
            if let Some(own) = builder.nesting.parents.get_mut(position) {
                *own = parent;
            }
        }
        let Self { parents, named } = builder.nesting;
        let ends = |parent: &usize| {
            let mut above = std::iter::successors(Some(*parent), |at| *parents.get(*at)?);
            above.nth(MAX_DEPTH).is_none()
        };
        Self { parents: parents.iter().map(|parent| parent.filter(ends)).collect(), named }
    }

    /// Each position with its depth, a parent before what it holds. Inside a parent, those that
    /// hold nothing come first.
    pub fn in_order(&self) -> Vec<(usize, usize)> {
        let mut children = vec![Vec::new(); self.parents.len()];
        let mut pending = Vec::new();
        for (position, parent) in self.parents.iter().enumerate().rev() {
            match parent.and_then(|parent| children.get_mut(parent)) {
                Some(siblings) => siblings.push(position),
                None => pending.push((position, 0)),
            }
        }
        let of = |position: usize| children.get(position).map(Vec::as_slice).unwrap_or_default();
        let mut listed = Vec::new();
        while let Some((position, depth)) = pending.pop() {
            listed.push((position, depth));
            for holds_any in [true, false] {
                let own = of(position).iter().filter(|child| of(**child).is_empty() != holds_any);
                pending.extend(own.map(|child| (*child, depth + 1)));
            }
        }
        listed
    }
}

impl Builder<'_> {
    fn position(&mut self, parent: &Parent) -> Option<usize> {
        let (noun, name, within) = match parent {
            Parent::InDesign(key) | Parent::Attached(key) => {
                return self.declared.get(&**key).copied();
            }
            Parent::Elsewhere { noun, name, within } => (noun, name, within),
        };
        let within = within.as_ref().and_then(|within| self.position(within));
        Some(*self.named.entry((noun.clone(), name.clone(), within)).or_insert_with(|| {
            self.nesting.named.push((noun.clone(), name.clone()));
            self.nesting.parents.push(within);
            self.nesting.parents.len() - 1
        }))
    }
}
