//! The design at a glance: its resources by where they live, what ties them together, and which of
//! them the internet can reach.

mod drawing;
mod grid;

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use stackform_model::{
    Design,
    names::unqualified,
    program::{Declaration, Field, Program, Role, Scope},
};
use stackform_yaml::Path;

use super::reach::{self, Answer, Exposure};
use crate::{Platforms, Views};

pub use drawing::{Drawing, Line, Rectangle};

/// Everything refers to nodes by their position in `nodes`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overview {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// The node that stands for the internet, if that may reach anything.
    pub internet: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub name: String,
    pub caption: String,
    /// `None` for the internet, and for a parent that the design only names.
    pub path: Option<Path>,
    /// What it lives in, such as a cluster. One that holds anything is its own parent.
    pub parent: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub kind: EdgeKind,
    /// The field that makes it.
    pub path: Path,
}

#[derive(Clone, Debug, PartialEq)]
pub enum EdgeKind {
    /// `${...}`, which Pulumi also deploys in order.
    Reference,
    /// A name or a label selector, which the platform resolves.
    Name,
    /// From the internet, with the ports and sources in words.
    Open(String),
    /// The same, from only some public addresses.
    Listed(String),
    /// The same, where the design does not settle it.
    MaybeOpen(String),
}

/// Where a platform says that a resource lives.
pub enum Parent {
    /// A resource of the design, by its key.
    InDesign(Arc<str>),
    /// A noun and a name.
    Elsewhere(String, String),
}

impl Parent {
    pub fn of(inputs: &Field) -> Self {
        Self::InDesign(inputs.owner().name.clone())
    }

    /// A name known only at deploy time is shown as its expression.
    pub fn named_by(noun: &str, name: &Field) -> Option<Self> {
        let name =
            name.coerced_text().or_else(|| name.expression().map(stackform_model::words::plain))?;
        (!name.is_empty()).then(|| Self::Elsewhere(noun.to_owned(), name))
    }
}

/// A field, and the resource of the design that it names or selects.
pub type Named<'a> = (Field<'a>, Field<'a>);

impl Overview {
    pub fn of(design: &Design, platforms: Platforms) -> Self {
        let program = design.program();
        let is_shown = |one: &&Arc<Declaration>| matches!(one.role, Role::Resource | Role::Lookup);
        let shown: Vec<&Declaration> =
            program.declarations().iter().filter(is_shown).map(|one| &**one).collect();
        let positions: HashMap<&str, usize> =
            shown.iter().enumerate().map(|(position, one)| (&*one.name, position)).collect();
        let mut overview =
            Self { nodes: shown.iter().map(|one| Node::of(one)).collect(), ..Self::default() };
        let mut elsewhere = HashMap::new();
        for (from, declaration) in shown.iter().enumerate() {
            let scope = Scope::new(program);
            let inputs = scope.inputs(declaration);
            let (parent, named) = (parent_of(&inputs, platforms), named_by(&inputs, platforms));
            let parent = parent.and_then(|parent| match parent {
                Parent::InDesign(key) => positions.get(&*key).copied(),
                Parent::Elsewhere(noun, name) => Some(
                    *elsewhere
                        .entry((noun.clone(), name.clone()))
                        .or_insert_with(|| overview.add(name, noun)),
                ),
            });
            for member in parent.into_iter().flat_map(|parent| [from, parent]) {
                if let Some(node) = overview.nodes.get_mut(member) {
                    node.parent = parent;
                }
            }
            let by_name =
                named.iter().map(|(field, to)| (field.written_path(), to.owner(), EdgeKind::Name));
            // The frame round a resource already says where it lives.
            let mut seen: HashSet<usize> = parent.into_iter().chain([from]).collect();
            for (path, to, kind) in references(program, declaration).into_iter().chain(by_name) {
                if let Some(&to) = positions.get(&*to.name).filter(|to| seen.insert(**to)) {
                    overview.edges.push(Edge { from, to, kind, path });
                }
            }
        }
        overview.open_to_internet(design, platforms, &positions);
        overview
    }

    /// Laid out for a pane this many pixels wide.
    pub fn drawn(&self, width: u32) -> Drawing {
        Drawing::of(self, width)
    }

    fn add(&mut self, name: String, caption: String) -> usize {
        self.nodes.push(Node { name, caption, path: None, parent: None });
        self.nodes.len() - 1
    }

    fn open_to_internet(
        &mut self,
        design: &Design,
        platforms: Platforms,
        positions: &HashMap<&str, usize>,
    ) {
        let mut exposures = reach::exposures(design, platforms);
        // Where there are several ways in, the widest certain one is the one to show.
        exposures.sort_by_cached_key(|exposure| {
            (exposure.open.answer() != Answer::Allowed, !exposure.is_to_everyone)
        });
        let mut seen = HashSet::new();
        for Exposure { resource, via, open, sources, path, is_to_everyone, .. } in exposures {
            let via = via.as_deref().filter(|via| positions.contains_key(via));
            let entry = via.unwrap_or(&design.program().owner(&resource).name);
            let Some(&to) = positions.get(entry).filter(|to| seen.insert(**to)) else { continue };
            let words = format!("{} from {sources}", open.ports(open.answer()));
            let kind = match open.answer() {
                Answer::Allowed if is_to_everyone => EdgeKind::Open(words),
                Answer::Allowed => EdgeKind::Listed(words),
                _ => EdgeKind::MaybeOpen(words),
            };
            let from = self
                .internet
                .unwrap_or_else(|| self.add("Internet".into(), "Public addresses".into()));
            self.internet = Some(from);
            self.edges.push(Edge { from, to, kind, path });
        }
    }
}

impl Node {
    fn of(declaration: &Declaration) -> Self {
        let title = declaration.kind.as_deref().map(|kind| kind.title());
        let last_part = declaration.token.as_deref().map(unqualified);
        Self {
            name: declaration.name.to_string(),
            caption: title.or(last_part).unwrap_or("No type").to_owned(),
            path: Some(declaration.path.clone()),
            parent: None,
        }
    }
}

/// The table of the platform that a resource belongs to.
fn views_for(inputs: &Field, platforms: Platforms) -> Option<&'static Views> {
    let owner = inputs.owner();
    let token = owner.token.as_deref().filter(|_| owner.role == Role::Resource)?;
    let (package, _) = token.split_once(':')?;
    platforms.iter().copied().find(|views| views.platform.packages.contains(&package))
}

pub(crate) fn parent_of(inputs: &Field, platforms: Platforms) -> Option<Parent> {
    (views_for(inputs, platforms)?.parent)(inputs)
}

fn named_by<'a>(inputs: &Field<'a>, platforms: Platforms) -> Vec<Named<'a>> {
    views_for(inputs, platforms).map_or_else(Vec::new, |views| (views.named)(inputs))
}

/// What a declaration refers to, directly or through variables, with the field that does.
fn references<'a>(
    program: &'a Program,
    declaration: &'a Declaration,
) -> Vec<(Path, &'a Declaration, EdgeKind)> {
    let (mut found, mut visited) = (Vec::new(), HashSet::new());
    for start in &declaration.mentions {
        let mut pending = vec![start];
        while let Some(mention) = pending.pop() {
            let target = program.named(&mention.reference.root);
            match target.filter(|target| visited.insert(&target.name)) {
                Some(target) if target.role == Role::Variable => pending.extend(&target.mentions),
                Some(target) => found.push((start.path.clone(), &**target, EdgeKind::Reference)),
                None => {}
            }
        }
    }
    found
}
