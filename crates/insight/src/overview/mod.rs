//! The design at a glance: its resources by where they live, what ties them together, and which of
//! them the internet can reach.

mod drawing;
mod grid;

use std::sync::Arc;

use stackform_model::{
    Design,
    names::unqualified,
    nesting::Nesting,
    program::{Declaration, Field, Mention, Program, Role, Scope},
};
use stackform_yaml::{IndexMap, IndexSet, Path};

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
    /// What it lives in, such as a cluster.
    pub parent: Option<usize>,
    /// It is the parent of others, and so has a frame.
    pub is_parent: bool,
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
    /// A reference to the provider that deploys it, or in a large design, one that only orders the
    /// deployment. These would hide the rest, so they have no say in the layout.
    Deployment,
    /// A name or a label selector, which the platform resolves.
    Name,
    /// From the internet, with the ports and sources in words.
    Open(String),
    /// The same, from only some public addresses.
    Listed(String),
    /// The same, where the design does not settle it.
    MaybeOpen(String),
}

/// A field, and the resource of the design that it names or selects.
pub type Named<'a> = (Field<'a>, Field<'a>);

/// Up to this many resources, the lines of `dependsOn` are drawn like any other.
const SMALL: usize = 12;

impl Overview {
    pub fn of(design: &Design, platforms: Platforms) -> Self {
        let program = design.program();
        let is_shown = |one: &&Arc<Declaration>| matches!(one.role, Role::Resource | Role::Lookup);
        let shown: Vec<&Declaration> =
            program.declarations().iter().filter(is_shown).map(|one| &**one).collect();
        let positions: IndexMap<&str, usize> =
            shown.iter().enumerate().map(|(position, one)| (&*one.name, position)).collect();
        let mut overview =
            Self { nodes: shown.iter().map(|one| Node::of(one)).collect(), ..Self::default() };
        overview.nest(Nesting::of(program, &shown));
        for (from, declaration) in shown.iter().enumerate() {
            let scope = Scope::new(program);
            let named = named_by(&scope.inputs(declaration), platforms);
            let by_name =
                named.iter().map(|(field, to)| (field.written_path(), to.owner(), EdgeKind::Name));
            // The frames round a resource already say where it lives.
            let mut seen: IndexSet<usize> = overview.ancestry(from).collect();
            for (path, to, kind) in
                references(program, declaration, shown.len() > SMALL).into_iter().chain(by_name)
            {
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

    /// A node, its parent and so on.
    pub fn ancestry(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |node| self.nodes.get(*node)?.parent)
    }

    fn nest(&mut self, nesting: Nesting) {
        for (noun, name) in nesting.named {
            self.add(name, noun);
        }
        let parents: IndexSet<_> = nesting.parents.iter().flatten().collect();
        for (position, (node, parent)) in self.nodes.iter_mut().zip(&nesting.parents).enumerate() {
            (node.parent, node.is_parent) = (*parent, parents.contains(&position));
        }
    }

    fn add(&mut self, name: String, caption: String) -> usize {
        self.nodes.push(Node { name, caption, path: None, parent: None, is_parent: false });
        self.nodes.len() - 1
    }

    fn open_to_internet(
        &mut self,
        design: &Design,
        platforms: Platforms,
        positions: &IndexMap<&str, usize>,
    ) {
        let mut exposures = reach::exposures(design, platforms);
        // Where there are several ways in, the widest certain one is the one to show.
        exposures.sort_by_cached_key(Exposure::rank);
        let mut seen = IndexSet::default();
        for Exposure { resource, via, open, sources, path, is_to_most, .. } in exposures {
            // An entry point may be one of several in a resource, as `KEY/…`.
            let mut keys =
                via.iter().flat_map(|via| [Some(&**via), via.split('/').next()]).flatten();
            let via = keys.find(|via| positions.contains_key(via));
            let entry = via.unwrap_or(&design.program().owner(&resource).name);
            let Some(&to) = positions.get(entry).filter(|to| seen.insert(**to)) else { continue };
            let words = format!("{} from {sources}", open.ports(open.answer()));
            let kind = match open.answer() {
                Answer::Allowed if is_to_most => EdgeKind::Open(words),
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
            is_parent: false,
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

fn named_by<'a>(inputs: &Field<'a>, platforms: Platforms) -> Vec<Named<'a>> {
    views_for(inputs, platforms).map_or_else(Vec::new, |views| (views.named)(inputs))
}

/// What a declaration refers to, directly or through variables, with the field that does.
fn references<'a>(
    program: &'a Program,
    declaration: &'a Declaration,
    is_large: bool,
) -> Vec<(Path, &'a Declaration, EdgeKind)> {
    let (mut found, mut visited) = (Vec::new(), IndexSet::default());
    let depends_on = declaration.part_path("options").key("dependsOn");
    let orders = |mention: &Mention| mention.path.starts_with(&depends_on);
    let (ordering, others): (Vec<_>, Vec<_>) =
        declaration.mentions.iter().partition(|it| orders(it));
    for start in others.into_iter().chain(ordering) {
        let mut pending = vec![start];
        while let Some(mention) = pending.pop() {
            let target = program.named(&mention.reference.root);
            match target.filter(|target| visited.insert(&target.name)) {
                Some(target) if target.role == Role::Variable => pending.extend(&target.mentions),
                Some(target) if target.is_provider() || is_large && orders(start) => {
                    found.push((start.path.clone(), &**target, EdgeKind::Deployment));
                }
                Some(target) => found.push((start.path.clone(), &**target, EdgeKind::Reference)),
                None => {}
            }
        }
    }
    found
}
