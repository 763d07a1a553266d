//! The secrets of a whole program: each declaration's own, and those that references bring to a
//! secret's place.

use std::collections::{BTreeMap, BTreeSet};

use stackform_model::{
    catalog::Class,
    program::{Accessor, Declaration, Expr, Program, Reference, Role, Scope},
    stack::config_key,
};
use stackform_yaml::{IndexSet, Path, Value};

use super::{
    place::{Place, Zone, meaning_of_declared},
    scanner::{self, Meaning},
    sketch::Sketch,
    walk::{Cleared, Feed, Level, Literal, Secret, Walk},
};

/// Each text is searched for each of these, so their number is bounded.
const MOST_DISTINCTIVE: usize = 100;

/// The secrets that a declaration holds by itself. It keeps this, so a key scans only what it changed.
#[derive(Debug, Default)]
pub struct Scan {
    pub literals: Vec<Literal>,
    /// Each with whether its place is an object or a collection of a known type.
    feeds: Vec<(Path, Reference, Meaning, bool)>,
    cleared: Option<Cleared>,
}

impl Scan {
    pub fn of<'a>(program: &Program, declaration: &'a Declaration) -> &'a Self {
        Self::after(program, declaration, None)
    }

    /// `earlier` is another version of the declaration. What the two share is not scanned again.
    pub(crate) fn after<'a>(
        program: &Program,
        declaration: &'a Declaration,
        earlier: Option<&Declaration>,
    ) -> &'a Self {
        static EMPTY: Scan = Scan { literals: Vec::new(), feeds: Vec::new(), cleared: None };
        let memo = declaration.memo.get_or_init(|| {
            let mut walk = Walk::new(Level::Secret);
            let earlier = earlier.and_then(|earlier| earlier.memo.get()?.downcast_ref::<Self>());
            walk.cleared_before = earlier.and_then(|scan| scan.cleared.as_ref());
            walk.declaration(program.catalog(), declaration);
            let kept = |Feed { path, reference, place }| {
                (path, reference, place.meaning, place.has_parts())
            };
            let feeds = walk.feeds.into_iter().map(kept).collect();
            let cleared = Some(walk.cleared).filter(|cleared| !cleared.is_empty());
            Box::new(Self { literals: walk.literals, feeds, cleared })
        });
        debug_assert!(memo.is::<Self>(), "only this fills the memo");
        memo.downcast_ref().unwrap_or(&EMPTY)
    }
}

#[derive(Default)]
pub struct Findings {
    /// By path, and whether it is the key. A value may be here as a secret and, for the rest of its
    /// text, as doubtful.
    literals: BTreeMap<(Path, bool, Level), Literal>,
    /// The config that feeds a secret's place.
    fed_config: BTreeSet<String>,
    /// The config that reaches a place which may hold one, whatever its default is.
    pub(crate) reached_config: BTreeSet<String>,
}

impl Findings {
    /// The secrets alone, from what each declaration has kept.
    pub fn secrets(program: &Program) -> Self {
        let (scope, mut walk) = (Scope::new(program), Walk::new(Level::Secret));
        for declaration in all_declarations(program) {
            let scan = Scan::of(program, declaration);
            walk.literals.extend(scan.literals.iter().cloned());
            for (path, reference, meaning, has_type) in &scan.feeds {
                if program.named(&reference.root).is_some_and(|one| !holds_value(one)) {
                    continue;
                }
                let mut place = Place::untyped(*meaning, Zone::Open);
                if *has_type {
                    let field = scope.field(path);
                    (place.shape, place.hint) = (field.shape(), field.hint());
                }
                walk.feeds.push(Feed { path: path.clone(), reference: reference.clone(), place });
            }
        }
        Self::following(&scope, walk)
    }

    /// Every value from a level up, with the repeats of a secret in other places.
    pub fn all(program: &Program, least: Level) -> Self {
        let mut findings = match least {
            Level::Secret => Self::secrets(program),
            _ => {
                let (scope, mut walk) = (Scope::new(program), Walk::new(least));
                all_declarations(program).for_each(|one| walk.declaration(program.catalog(), one));
                Self::following(&scope, walk)
            }
        };
        let known = Known { distinctive: findings.distinctive(), aliased: findings.addresses() };
        if !known.aliased.is_empty() {
            findings.add_repeats(program.root(), &Path::root, &known);
        }
        findings
    }

    /// Follows the walk's references to the variables and config that they name.
    pub(super) fn following<'a>(scope: &'a Scope<'a>, mut walk: Walk<'a>) -> Self {
        let mut findings = Self::default();
        let mut seen = IndexSet::default();
        while let Some(Feed { reference, mut place, .. }) = walk.feeds.pop() {
            let source = scope.named(&reference.root);
            if source.is_none() && is_secret_without_default(place.meaning) {
                findings.fed_config.insert(reference.root.clone());
            }
            let Some(source) = source.filter(|one| holds_value(one)) else {
                continue;
            };
            if place.meaning == Meaning::Neutral {
                let last = reference.accessors.iter().rev().find_map(Accessor::as_key);
                place.meaning =
                    last.map_or_else(|| meaning_of_declared(&source.name), scanner::meaning);
            }
            let (path, value) = target(source, &reference);
            let hint = std::ptr::from_ref(place.hint).addr();
            if !seen.insert((path.clone(), place.meaning, place.zone, hint)) {
                continue;
            }
            if source.role == Role::Config && place.meaning > Meaning::Neutral {
                findings.reached_config.insert(source.name.to_string());
            }
            if source.role == Role::Config && is_secret_config(source, place.meaning) {
                findings.fed_config.insert(source.name.to_string());
            }
            if let Some(value) = value {
                walk.value_at(&path, value, place);
            }
        }
        walk.literals.into_iter().for_each(|literal| findings.add(literal));
        findings
    }

    /// Of two findings on one value, the graver and then the wider stands.
    fn add(&mut self, literal: Literal) {
        let key = |level| (literal.path.clone(), literal.in_key, level);
        let secret = self.literals.get(&key(Level::Secret));
        let is_outdone = match literal.level {
            Level::Secret => secret.is_some_and(|other| other.width() >= literal.width()),
            Level::Doubtful => secret.is_some_and(Literal::is_whole),
            Level::Harmless => {
                secret.is_some_and(Literal::is_whole)
                    || self.literals.contains_key(&key(Level::Doubtful))
            }
        };
        if is_outdone {
            return;
        }
        if literal.is_whole() {
            self.literals.remove(&key(Level::Harmless));
            self.literals.remove(&key(Level::Doubtful));
        }
        self.literals.insert(key(literal.level), literal);
    }

    /// In the order of their paths.
    pub fn iter(&self) -> impl Iterator<Item = &Literal> {
        self.literals.values()
    }

    pub fn at(&self, path: &Path) -> impl Iterator<Item = &Literal> {
        let from = self.literals.range((path.clone(), false, Level::Harmless)..);
        from.map(|(_, literal)| literal).take_while(move |literal| literal.path == *path)
    }

    fn each_secret(&self) -> impl Iterator<Item = &Literal> {
        self.iter().filter(|literal| literal.level == Level::Secret)
    }

    /// The secrets that no other value would hold by chance, the longest first.
    pub fn distinctive(&self) -> Vec<String> {
        let texts = self.each_secret().flat_map(Literal::texts);
        let mut seen = IndexSet::default();
        let texts = texts.filter(|text| seen.insert(text.clone()) && scanner::is_distinctive(text));
        let mut texts: Vec<_> = texts.take(MOST_DISTINCTIVE).collect();
        stackform_model::ranking::sort_by_rank(&mut texts, |text| usize::MAX - text.len());
        texts
    }

    /// An alias shares its text with its anchor.
    fn addresses(&self) -> IndexSet<usize> {
        self.each_secret().filter_map(|one| Some(one.value.as_str()?.as_ptr().addr())).collect()
    }

    fn add_repeats(&mut self, value: &Value, path: &dyn Fn() -> Path, known: &Known) {
        match value {
            Value::List(items) => {
                for (index, item) in items.iter().enumerate() {
                    self.add_repeats(item, &|| path().index(index), known);
                }
            }
            Value::Map(map) => {
                for (key, inner) in map.entries() {
                    self.add_repeats(inner, &|| path().key(key.clone()), known);
                }
            }
            Value::String(written) => {
                let sketch = Sketch::of_string(written);
                let mut ranges = scanner::repeats(&sketch.text, &known.distinctive);
                let is_aliased = known.aliased.contains(&written.as_ptr().addr());
                if ranges.is_empty() && !is_aliased {
                    return;
                }
                let path = path();
                let own = self.literals.get(&(path.clone(), false, Level::Secret));
                match own {
                    Some(own) => ranges.extend(own.parts.iter().map(|part| part.range.clone())),
                    None if is_aliased => ranges.push(0..sketch.text.len()),
                    None => {}
                }
                let part = |range| Secret { range, label: String::new() };
                let parts = scanner::merged(ranges).into_iter().map(part).collect();
                let (value, level) = (value.clone(), Level::Secret);
                self.add(Literal { path, in_key: false, value, level, parts });
            }
            _ => {}
        }
    }
}

struct Known {
    distinctive: Vec<String>,
    aliased: IndexSet<usize>,
}

/// The config keys to set with `--secret`: those that are declared secret, are named as one, or
/// feed a secret's place. A key that the design only refers to counts too.
pub fn secret_config(program: &Program) -> BTreeSet<String> {
    let mut names = Findings::secrets(program).fed_config;
    for entry in program.with_role(Role::Config) {
        let is_declared = entry.config().is_some_and(|config| config.secret);
        if is_declared || is_secret_config(entry, meaning_by_name(&entry.name)) {
            names.insert(entry.name.to_string());
        }
    }
    // Pulumi YAML keeps secret whatever a stack has encrypted, and code must ask for that.
    let secure = program.stacks.secure_keys.iter().map(|key| config_key(key, program.name()));
    let secure: IndexSet<_> = secure.collect();
    let entries = program.with_role(Role::Config);
    let encrypted = entries.filter(|entry| secure.contains(&program.stack_key(entry)));
    names.extend(encrypted.map(|entry| entry.name.to_string()));
    let is_encrypted = |root: &&str| secure.contains(&config_key(root, program.name()));
    let is_secret =
        |key: &&str| is_encrypted(key) || is_secret_without_default(meaning_by_name(key));
    names.extend(program.undeclared_config().into_iter().filter(is_secret).map(Into::into));
    names
}

fn is_secret_without_default(meaning: Meaning) -> bool {
    meaning >= Meaning::Maybe
}

/// A weak word, such as `code`, is not enough where no use and no value says more.
fn meaning_by_name(name: &str) -> Meaning {
    match meaning_of_declared(name) {
        own if own >= Meaning::Likely => own,
        _ if scanner::is_for_a_login(name) => Meaning::Maybe,
        own => own.min(Meaning::Neutral),
    }
}

/// In a place with that meaning. Its type or its default may show that it is a setting.
fn is_secret_config(entry: &Declaration, meaning: Meaning) -> bool {
    let Some(config) = entry.config() else { return false };
    let default = config.default.map(stackform_model::words::plain).filter(|text| !text.is_empty());
    match (meaning, config.class()) {
        (Meaning::Declared, _) => true,
        (_, Some(Class::Bool)) => false,
        (Meaning::Likely | Meaning::Maybe, Some(Class::Number)) => false,
        // A default of `none` is there to be overridden.
        (Meaning::Secret, _) => default.is_none_or(|default| !scanner::is_location(&default)),
        _ => default.map_or(is_secret_without_default(meaning), |default| {
            scanner::is_secret(meaning, &default)
        }),
    }
}

fn all_declarations(program: &Program) -> impl Iterator<Item = &Declaration> {
    let project = program.owner(&Path::root());
    program.declarations().iter().chain([project]).map(|one| &**one)
}

fn holds_value(declaration: &Declaration) -> bool {
    matches!(declaration.role, Role::Variable | Role::Config)
}

/// Where the value of a reference is written, or the nearest thing above it that is.
pub(super) fn target<'a>(source: &'a Declaration, to: &Reference) -> (Path, Option<&'a Value>) {
    let (mut path, mut value) = match source.role {
        Role::Resource | Role::Lookup => (source.inputs_path(), source.inputs()),
        Role::Config => (source.value_path(), source.config().and_then(|config| config.default)),
        _ => (source.value_path(), Some(&source.value)),
    };
    for accessor in &to.accessors {
        if value.is_some_and(|value| Expr::of(value).is_computed()) {
            break;
        }
        path = match accessor {
            Accessor::Name(key) | Accessor::Key(key) => path.key(key.as_str()),
            Accessor::Index(index) => path.index(*index),
        };
        value = value.zip(path.last()).and_then(|(value, step)| value.child(step));
    }
    (path, value)
}
