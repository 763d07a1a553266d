//! The tree read as a Pulumi program: its declarations, typed against the catalog.

mod config;
mod declaration;
mod expansion;
mod expr;
mod field;
mod in_stack;
mod index;
mod order;
mod project_file;
mod resolve;
mod retyping;
mod scope;
mod summary;
pub mod text;
mod timing;
mod typing;
mod unread;

use std::{
    collections::BTreeSet,
    sync::{
        Arc, Mutex, OnceLock,
        atomic::{AtomicUsize, Ordering},
    },
};

use stackform_yaml::{Document, IndexMap, Map, Path, Value};

use crate::{
    File, Policy, Stacks,
    catalog::{Catalog, Pattern, package_of},
    ranking::ordered_set,
};

pub use config::{Config, is_path};
pub use declaration::{Declaration, Mention, Role};
pub(crate) use expansion::Excess;
pub use expr::builtin_name;
pub use expr::{Builtin, Call, Expr, Invoke, part, part_path};
pub use field::coerced;
#[cfg(debug_assertions)]
pub use field::undeclared_keys;
pub use field::{Field, provider::Provider, resolved::Unresolved};
pub use index::Index;
pub use resolve::{Evaluated, position};
pub use retyping::Retyped;
pub use scope::{Read, Scope};
pub use summary::Summary;
pub use text::{Accessor, Part, Reference};
pub use timing::Timing;
pub use typing::{Mistake, Possible, Typed};
pub use unread::Unread;

/// The top-level keys that hold declarations.
pub const SECTIONS: [(&str, Role); 5] = [
    ("config", Role::Config),
    ("configuration", Role::Config),
    ("variables", Role::Variable),
    ("resources", Role::Resource),
    ("outputs", Role::Output),
];

const MAX_COMPARISONS: usize = 250_000;

#[derive(Debug)]
pub struct Program {
    root: Value,
    /// Which of its project's files this was read from.
    pub(crate) file: File,
    /// Only while the declarations that parse are judged without the others.
    pub(crate) unread: Option<Arc<Unread>>,
    /// Of a project file: the program in its other file, which uses its config.
    pub(crate) main: Option<Arc<Program>>,
    project_file: Option<Document>,
    catalog: Catalog,
    pub policy: Option<Arc<Policy>>,
    pub stacks: Arc<Stacks>,
    pub(crate) in_stack: Option<in_stack::InStack>,
    project: Arc<Declaration>,
    declarations: Vec<Arc<Declaration>>,
    /// Config, variables and resources share one namespace; the first of a name has it.
    positions: IndexMap<Arc<str>, usize>,
    /// The position of each package's provider that is marked `defaultProvider`. The last counts.
    default_providers: IndexMap<Arc<str>, usize>,
    /// For what `positions` lacks: outputs, and the second of a name.
    by_path: OnceLock<IndexMap<Path, usize>>,
    /// Shared with the previous program while nothing is added, removed or renamed.
    outline: Arc<Vec<Path>>,
    indexes: index::Indexes,
    summaries: summary::Summaries,
    order: order::Order,
    /// With one, the program may be incomplete, and no design is made of it.
    pub(crate) excess: Option<Excess>,
    pattern_steps: AtomicUsize,
    /// By the address of a map's entries, which `root`, a declaration or the catalog keeps alive.
    computed_keys: Mutex<IndexMap<usize, bool>>,
    /// Whether each name that leads nowhere can be compared with all that are declared.
    pub has_few_unknowns: bool,
}

impl Program {
    /// Declarations that are unchanged since `previous` are the same `Arc`s, which is what lets
    /// their verdicts be kept.
    pub fn read(root: &Value, catalog: &Catalog, previous: Option<&Program>) -> Self {
        Self::read_in(previous.and_then(Self::project_file), root, catalog, previous)
    }

    /// As the program of a project whose Pulumi.yaml is another file.
    pub(crate) fn read_in(
        project_file: Option<&Document>,
        root: &Value,
        catalog: &Catalog,
        previous: Option<&Program>,
    ) -> Self {
        let previous = previous.filter(|previous| previous.catalog.is_same(catalog));
        let mut declarations: Vec<Arc<Declaration>> = Vec::new();
        let (mut room, mut excess) = (declaration::ROOM, None);
        let has_runtime = part(root, "runtime").is_some();
        for (key, section) in root.as_map().map(|map| map.entries()).unwrap_or_default() {
            let role = SECTIONS.iter().find(|(name, _)| key.eq_ignore_ascii_case(name));
            let (Some((_, role)), Some(entries)) = (role, section.as_map()) else { continue };
            let section = Path::root().key(key.clone());
            for (name, value) in entries.entries() {
                let is_project_config = project_file.is_none()
                    && &**key == "config"
                    && (has_runtime || config::needs_project_file(value));
                let kept = previous
                    .and_then(|previous| previous.counterpart(declarations.len(), name))
                    .filter(|old| old.value == *value && !old.is_inherited)
                    .filter(|old| old.name == *name && old.path.starts_with(&section))
                    .filter(|old| old.is_project_config == is_project_config);
                let declaration = kept.cloned().unwrap_or_else(|| {
                    let path = section.key(name.clone());
                    let new = Declaration::new(name.clone(), *role, path, value.clone(), catalog);
                    Arc::new(if is_project_config { new.into_project_config() } else { new })
                });
                let Some(left) = room.checked_sub(declaration.weight) else {
                    let path = declaration.path.clone();
                    excess = Some(Excess { path, message: declaration::NO_ROOM });
                    break;
                };
                room = left;
                declarations.push(declaration);
            }
        }
        if let Some(project) = project_file {
            project_file::inherit_config(&mut declarations, project.root(), catalog);
        }
        let mut program = Self::of(declarations, project_file, root, catalog, previous);
        program.excess = excess.or(program.excess);
        program
    }

    fn of(
        declarations: Vec<Arc<Declaration>>,
        project_file: Option<&Document>,
        root: &Value,
        catalog: &Catalog,
        previous: Option<&Program>,
    ) -> Self {
        let mut positions =
            IndexMap::with_capacity_and_hasher(declarations.len(), Default::default());
        let mut default_providers = IndexMap::default();
        for (position, declaration) in declarations.iter().enumerate() {
            if declaration.role != Role::Output {
                positions.entry(declaration.name.clone()).or_insert(position);
            }
            if let Some(package) = declaration.provided_package()
                && declaration.is_default_provider()
            {
                default_providers.insert(package.into(), position);
            }
        }
        project_file::give_config_its_names(&mut positions, &declarations, project_file, root);
        let paths = || declarations.iter().map(|declaration| &declaration.path);
        let outline = match previous {
            Some(previous) if paths().eq(previous.outline.iter()) => previous.outline.clone(),
            _ => Arc::new(paths().cloned().collect()),
        };
        let project =
            Declaration::new("".into(), Role::Project, Path::root(), root.clone(), catalog);
        let mut program = Self {
            root: root.clone(),
            file: File::Program,
            unread: None,
            main: None,
            project_file: project_file.cloned(),
            catalog: catalog.clone(),
            policy: None,
            stacks: previous.map(|previous| previous.stacks.clone()).unwrap_or_default(),
            in_stack: None,
            project: Arc::new(project),
            declarations,
            positions,
            default_providers,
            by_path: OnceLock::new(),
            outline,
            indexes: index::Indexes::default(),
            summaries: summary::Summaries::default(),
            order: order::Order::default(),
            excess: None,
            has_few_unknowns: true,
            pattern_steps: AtomicUsize::new(Pattern::MAX_STEPS),
            computed_keys: Mutex::default(),
        };
        program.order = order::of(&program);
        let comparisons = program.order.unknowns.saturating_mul(program.declarations.len());
        program.has_few_unknowns = comparisons <= MAX_COMPARISONS;
        program.excess = expansion::excess(&program);
        // What a reference gives depends on these, and no read records them.
        let is_alike = |old: &&Program| old.follows_as(&program) && old.name() == program.name();
        if let Some(previous) = previous.filter(is_alike) {
            program.summaries = summary::Summaries::after(&previous.summaries);
            program.indexes = index::Indexes::after(&previous.indexes);
        }
        program
    }

    fn counterpart(&self, position: usize, name: &str) -> Option<&Arc<Declaration>> {
        let in_place = self.declarations.get(position).filter(|old| *old.name == *name);
        in_place.or_else(|| self.named(name))
    }

    pub fn root(&self) -> &Value {
        &self.root
    }

    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    pub fn policy(&self) -> Option<&Policy> {
        self.policy.as_deref()
    }

    /// Of a project file: the program in its other file. Its uses make secrets of config defaults.
    pub fn main(&self) -> Option<&Program> {
        self.main.as_deref()
    }

    /// The parts of its text that do not parse. A design's program has none.
    pub fn unread(&self) -> Option<&Unread> {
        self.unread.as_deref()
    }

    /// Whether a reference with this root may mean something that does not parse.
    fn is_unread(&self, root: &str) -> bool {
        self.unread().is_some_and(|unread| unread.may_declare(root, self.named(root).is_some()))
    }

    /// The project's name.
    pub fn name(&self) -> Option<&str> {
        part(self.project_root(), "name")?.as_str()
    }

    /// In the order of the document, outputs included.
    pub fn declarations(&self) -> &[Arc<Declaration>] {
        &self.declarations
    }

    pub fn with_role(&self, role: Role) -> impl Iterator<Item = &Arc<Declaration>> {
        self.declarations.iter().filter(move |declaration| declaration.role == role)
    }

    /// The resources that the program manages, and does not just read.
    pub fn managed(&self) -> impl Iterator<Item = &Arc<Declaration>> {
        self.with_role(Role::Resource).filter(|resource| !resource.is_read())
    }

    /// What a reference with this root means. `${project:key}` is the config entry `key`.
    pub fn named(&self, root: &str) -> Option<&Arc<Declaration>> {
        self.declarations.get(self.position(root)?)
    }

    /// The provider marked `defaultProvider` that a resource or a lookup gets for naming none.
    pub fn default_provider_for(&self, declaration: &Declaration) -> Option<&Declaration> {
        let package = package_of(declaration.token_without_provider()?);
        Some(self.default_provider(package)?)
    }

    fn default_provider(&self, package: &str) -> Option<&Arc<Declaration>> {
        self.declarations.get(*self.default_providers.get(package)?)
    }

    /// The declaration that a path lies in; failing that, the project.
    pub fn owner(&self, path: &Path) -> &Arc<Declaration> {
        if path.len() < 2 {
            return &self.project;
        }
        let holds = |declaration: &&Arc<Declaration>| path.starts_with(&declaration.path);
        let name = path.segments().get(1).and_then(|segment| segment.as_key());
        (name.and_then(|name| self.named(name)).filter(holds))
            .or_else(|| self.declared_at(&path.segments().iter().take(2).cloned().collect()))
            .unwrap_or(&self.project)
    }

    fn declared_at(&self, path: &Path) -> Option<&Arc<Declaration>> {
        let by_path = self.by_path.get_or_init(|| self.outline.iter().cloned().zip(0..).collect());
        self.declarations.get(*by_path.get(path)?)
    }

    /// The path of a top-level key, as it is written or as it would be.
    pub fn section_path(&self, name: &str) -> Path {
        part_path(&self.root, &Path::root(), name)
    }

    /// Every declaration after those that it refers to, and otherwise in the document's order.
    pub fn in_dependency_order(&self) -> Vec<&Arc<Declaration>> {
        self.at_positions(&self.order.sorted)
    }

    pub fn cycles(&self) -> Vec<Vec<&Arc<Declaration>>> {
        self.order.cycles.iter().map(|cycle| self.at_positions(cycle)).collect()
    }

    /// Whether a reference to it may be worked out. Following such references comes to an end.
    pub fn is_followed(&self, target: &Declaration) -> bool {
        !self.order.knots.contains(&target.name)
    }

    pub fn follows_as(&self, other: &Self) -> bool {
        self.order.knots == other.order.knots && self.has_few_unknowns == other.has_few_unknowns
    }

    /// Whether there are steps left for this match, which then takes them.
    pub fn may_match(&self, pattern: &Pattern, text: &str) -> bool {
        let left = self.pattern_steps.load(Ordering::Relaxed).checked_sub(pattern.steps(text));
        left.inspect(|left| self.pattern_steps.store(*left, Ordering::Relaxed)).is_some()
    }

    /// For a map of this program. Each reference into it and each absent key asks, so a long one's
    /// answer is kept.
    fn has_computed_keys(&self, map: &Map) -> bool {
        const SHORT: usize = 16;
        let look = || {
            let is_computed = |key| expr::has_dollar(key) && Expr::of_string(key).is_computed();
            map.keys().any(is_computed)
        };
        if map.len() <= SHORT {
            return look();
        }
        match self.computed_keys.lock() {
            Ok(mut known) => *known.entry(map.entries().as_ptr().addr()).or_insert_with(look),
            Err(_) => look(),
        }
    }

    /// The names that are referred to and not declared, which a stack has to supply.
    pub fn undeclared_config(&self) -> BTreeSet<&str> {
        let declarations = if self.order.unknowns == 0 { &[] } else { self.declarations() };
        let mentions = declarations.iter().flat_map(|declaration| &declaration.mentions);
        let roots = mentions.map(|mention| mention.reference.root.as_str());
        ordered_set(roots.filter(|root| *root != "pulumi" && self.named(root).is_none()))
    }

    /// Every place that refers to a declaration.
    pub fn mentions_of<'a>(&'a self, target: &'a Declaration) -> impl Iterator<Item = &'a Mention> {
        let mentions = self.declarations.iter().flat_map(|declaration| &declaration.mentions);
        mentions.filter(|mention| {
            self.named(&mention.reference.root).is_some_and(|found| found.path == target.path)
        })
    }

    fn at_positions(&self, positions: &[usize]) -> Vec<&Arc<Declaration>> {
        positions.iter().filter_map(|position| self.declarations.get(*position)).collect()
    }

    fn position(&self, root: &str) -> Option<usize> {
        self.positions.get(root).copied().or_else(|| {
            let project = self.name()?;
            let other_spelling = match root.split_once(':') {
                Some((namespace, key)) => (namespace == project).then(|| key.to_owned())?,
                None => format!("{project}:{root}"),
            };
            let position = *self.positions.get(other_spelling.as_str())?;
            (self.declarations.get(position)?.role == Role::Config).then_some(position)
        })
    }
}
