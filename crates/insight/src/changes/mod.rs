//! What differs between two designs, and what deploying the second over the first would do.

mod fields;
mod grants;
mod ignored;
mod lists;
mod meaning;
mod order;
mod outcome;
mod pairs;
mod platform;
mod providers;
pub(crate) mod table;

use std::cell::OnceCell;

use stackform_model::{
    Design, Fix, Stack,
    catalog::package_of,
    program::{Declaration, Role},
    words,
};
use stackform_yaml::{IndexMap, IndexSet, Path};

use self::{
    meaning::{Consequence, Side},
    pairs::Pair,
};
use crate::{Platforms, Views};

pub use self::{
    grants::{Grant, Grants, new_grants},
    platform::{Address, AddressParts, Caveat, ProviderChange, Providers, Ruling, Transition},
    table::markdown,
};
pub(crate) use self::{ignored::as_deployed, meaning::stand_ins};

/// What becomes of a declaration, the gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Action {
    Delete,
    Replace,
    /// The design does not settle whether it is replaced.
    MayReplace,
    /// It leaves the stack and goes on running.
    Release,
    Create,
    Import,
    Update,
    /// It refers to a value that may change.
    MayUpdate,
    /// These three change the program alone: config, variables, outputs and a resource's options.
    Add,
    Remove,
    Edit,
}

/// What one field's change does to its resource, the gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    Replaces,
    MayReplace,
    Updates,
    MayUpdate,
    /// `ignoreChanges` covers it, it equals the default, or no provider sees it.
    None,
}

/// One declaration that differs.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub name: String,
    pub role: Role,
    pub token: Option<String>,
    /// What it is, in words.
    pub title: String,
    /// In the new design, unless it is gone.
    pub path: Path,
    pub action: Action,
    /// Why, and what is lost.
    pub notes: Vec<String>,
    /// What it disrupts or loses, and why it may be refused.
    pub warnings: Vec<String>,
    /// Why the deployment would stop at it.
    pub refusal: Option<String>,
    /// Edits to the new design that get past the refusal.
    pub remedy: Option<Fix>,
    /// Edits to the new design that keep a renamed resource.
    pub alias: Option<Fix>,
    pub fields: Vec<FieldChange>,
    /// Pulumi deletes the old one before it creates the new one.
    deletes_first: bool,
    /// To Pulumi the old one and the new one are two resources.
    is_anew: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FieldChange {
    /// In the new design, but for a list's item that is gone.
    pub path: Path,
    /// As the form names it.
    pub label: String,
    /// `None` where it is not set. A secret is never here.
    pub before: Option<String>,
    pub after: Option<String>,
    pub effect: Effect,
    /// How the change arrives, or why its effect is what it is.
    pub note: Option<String>,
    /// False where the two values may come to the same.
    is_certain: bool,
    /// The platform rules that the two values mean the same.
    is_respelled: bool,
}

impl Action {
    /// For programs.
    pub fn id(self) -> &'static str {
        self.words().0
    }

    pub fn label(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Delete => ("delete", "Deleted"),
            Self::Replace => ("replace", "Replaced"),
            Self::MayReplace => ("may-replace", "May be replaced"),
            Self::Release => ("release", "Left running"),
            Self::Create => ("create", "Created"),
            Self::Import => ("import", "Imported"),
            Self::Update => ("update", "Updated"),
            Self::MayUpdate => ("may-update", "May be updated"),
            Self::Add => ("add", "Added"),
            Self::Remove => ("remove", "Removed"),
            Self::Edit => ("edit", "Edited"),
        }
    }

    pub fn is_destructive(self) -> bool {
        self <= Self::MayReplace
    }
}

impl Effect {
    pub fn id(self) -> &'static str {
        match self {
            Self::Replaces => "replace",
            Self::MayReplace => "may-replace",
            Self::Updates => "update",
            Self::MayUpdate => "may-update",
            Self::None => "none",
        }
    }

    /// Only for those that a reviewer must not miss.
    pub fn warning(self) -> Option<&'static str> {
        match self {
            Self::Replaces => Some("Replaces it"),
            Self::MayReplace => Some("May replace it"),
            _ => None,
        }
    }
}

impl Change {
    /// It destroys or disrupts something, or stops the deployment.
    pub fn needs_attention(&self) -> bool {
        self.action.is_destructive() || self.refusal.is_some() || !self.warnings.is_empty()
    }

    pub(crate) fn new(declaration: &Declaration, action: Action) -> Self {
        let kind = declaration.kind.as_deref().map(|kind| kind.title());
        let title = match declaration.role {
            Role::Resource => kind.or(declaration.token.as_deref()).unwrap_or("Resource"),
            Role::Config => "Config",
            Role::Variable => "Variable",
            Role::Lookup => "Lookup",
            Role::Output => "Output",
            Role::Project => "Project",
        };
        Self {
            name: declaration.name.to_string(),
            role: declaration.role,
            token: declaration.token.as_deref().map(str::to_owned),
            title: title.to_owned(),
            path: declaration.path.clone(),
            action,
            notes: Vec::new(),
            warnings: Vec::new(),
            refusal: None,
            remedy: None,
            alias: None,
            fields: Vec::new(),
            deletes_first: false,
            is_anew: false,
        }
    }

    fn raise(&mut self, action: Action, why: String) {
        self.action = self.action.min(action);
        self.notes.push(why);
    }

    /// The first refusal is the one that is met. Later ones wait behind it.
    fn add_caveat(&mut self, caveat: Caveat) {
        match caveat {
            Caveat::Note(text) => self.notes.push(text),
            Caveat::Stops(text, remedy) if self.refusal.is_none() => {
                self.refusal = Some(text);
                self.remedy = remedy;
            }
            Caveat::Warning(text) | Caveat::Stops(text, _) => self.warnings.push(text),
        }
    }
}

/// The gravest first, and otherwise in the order of deployment.
pub fn between(old: &Design, new: &Design, platforms: Platforms) -> Vec<Change> {
    let (old, new) = (old.program(), new.program());
    let (pairs, gone) = pairs::of(old, new);
    let old_names = pairs.iter().filter_map(|pair| Some((&*pair.new.name, &*pair.old?.name)));
    let mut sides = Sides {
        old: Side::new(old, IndexMap::default()),
        new: Side::new(new, old_names.collect()),
        consequences: IndexMap::default(),
        deleted_first: IndexSet::default(),
        holders: OnceCell::new(),
        platforms,
    };
    let mut reconfigured: IndexSet<&str> = gone.iter().filter_map(|one| configured(one)).collect();
    let mut touched: IndexSet<&str> = gone.iter().map(|one| &*one.name).collect();
    if old.stack().map(Stack::name) != new.stack().map(Stack::name) {
        touched.insert("pulumi");
    }
    let mut changes = Vec::from_iter(outcome::of_project(&sides));
    for pair in &pairs {
        let Pair { old: before, new: after, .. } = *pair;
        let is_touched = |root: &str| touched.contains(new.named(root).map_or(root, |it| &it.name));
        let is_same = before.is_some_and(|it| it.name == after.name && it.value == after.value)
            && stand_ins(old, before) == stand_ins(new, Some(after))
            && !after.mentions.iter().any(|mention| is_touched(&mention.reference.root))
            && !before.is_some_and(|before| sides.old.has_indirect_provider(before))
            && !sides.new.has_indirect_provider(after)
            && !after.token.as_deref().is_some_and(|it| reconfigured.contains(package_of(it)));
        if is_same {
            continue;
        }
        sides.old.steps.set(0);
        sides.new.steps.set(0);
        let mut found = outcome::of_pair(&sides, pair);
        reconfigured.extend(configured(after));
        if let Some(change) = found.last_mut().filter(|change| change.role == Role::Resource) {
            sides.deleted_first.extend(before.filter(|_| change.deletes_first).map(|it| &*it.name));
            if let Some(conflict) = order::name_conflict(&sides, pair, change) {
                change.add_caveat(conflict);
            }
        }
        if after.role != Role::Output {
            touched.insert(&after.name);
            sides.consequences.extend(
                Consequence::of(pair, &found).map(|consequence| (&*after.name, consequence)),
            );
        }
        changes.extend(found);
    }
    changes.extend(gone.into_iter().map(|one| outcome::of_removal(&sides, one)));
    outcome::name_contained(old, &pairs, &mut changes);
    changes.sort_by_cached_key(|change| change.action);
    changes
}

/// The package whose implicit provider a config key sets up.
fn configured(declaration: &Declaration) -> Option<&str> {
    let (package, _) = declaration.name.split_once(':')?;
    (declaration.role == Role::Config).then_some(package)
}

/// Such as `1 deleted, 2 updated`.
pub fn summary(changes: &[Change]) -> String {
    let groups = changes.chunk_by(|one, next| one.action == next.action);
    let counts = groups.filter_map(|group| {
        Some(format!("{} {}", group.len(), words::lowered(group.first()?.action.label())))
    });
    let counts: Vec<_> = counts.collect();
    if counts.is_empty() { "No changes".to_owned() } else { counts.join(", ") }
}

/// The two designs, and what is known so far of the new one's resources, by key.
struct Sides<'a> {
    old: Side<'a>,
    new: Side<'a>,
    consequences: IndexMap<&'a str, Consequence>,
    /// The old keys of those that are deleted before their replacements are created.
    deleted_first: IndexSet<&'a str>,
    holders: OnceCell<order::Holders>,
    platforms: Platforms,
}

impl Sides<'_> {
    /// The action of a resource that is replaced, or may be.
    fn destruction_of(&self, key: &str) -> Option<Action> {
        self.consequences.get(key).map(|it| it.action).filter(|action| action.is_destructive())
    }

    /// The table of the platform that a resource belongs to.
    fn views_of(&self, resource: &Declaration) -> Option<&'static Views> {
        self.views_for(resource.token.as_deref()?)
    }

    fn views_for(&self, token: &str) -> Option<&'static Views> {
        let platform = self.new.program.catalog().platform_of(token)?;
        self.platforms.iter().copied().find(|views| std::ptr::eq(views.platform, platform))
    }
}
