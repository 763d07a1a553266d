//! Uses of a resource by its name in the cloud, such as `cpln://secret/db` or `secretName: db`.
//! Pulumi does not know of them, so nothing else notices when the name changes or goes.

use std::ops::Range;

use stackform_yaml::{Edit, IndexSet, Path, Value};

use crate::{
    Guides,
    names::unqualified,
    program::{Declaration, Expr, Field, Program, Reference, Role, Scope},
    splice::spliced,
};

/// A text that names a resource.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub path: Path,
    /// Where the name is written: at `path`, or in the variable or config that stands there.
    source: Path,
    /// Of each use of the name, in the text at `source`.
    spans: Vec<Range<usize>>,
}

/// A resource's name in a text, where it may be a link or only the same word.
pub struct Occurrence<'t, 'a> {
    pub field: &'t Field<'a>,
    pub before: &'t str,
    pub after: &'t str,
}

impl Occurrence<'_, '_> {
    pub fn is_whole(&self) -> bool {
        self.before.is_empty() && self.after.is_empty()
    }

    /// Whether a piece of the text, such as a GVC's name, may be what a field holds.
    pub fn may_be(&self, piece: &str, field: &Field) -> bool {
        let own = self.field.scope().text_of(&piece.into());
        own.zip(field.coerced_text()).is_none_or(|(own, other)| own == other)
    }
}

/// The field that holds what the cloud calls a resource.
pub fn name_of<'a>(inputs: &Field<'a>) -> Field<'a> {
    let token = inputs.owner().token.as_deref();
    let platform = token.and_then(|token| inputs.catalog().platform_of(token));
    inputs.field(platform.map_or("name", |platform| platform.name_path))
}

/// The last part of a resource's type, such as `Secret`, whether or not it has a schema.
pub fn type_name<'a>(inputs: &Field<'a>) -> &'a str {
    let token = inputs.owner().token.as_deref();
    token.map(unqualified).unwrap_or_default()
}

/// Every link to a resource from another declaration, in the order of the document.
pub fn to(program: &Program, target: &Declaration) -> Vec<Link> {
    let mut links = find(program, target);
    links.retain(|link| !link.path.starts_with(&target.path));
    links
}

fn find(program: &Program, target: &Declaration) -> Vec<Link> {
    let scope = Scope::new(program);
    let inputs = scope.inputs(target);
    let Some(guides) = Guides::of(&inputs).filter(|_| target.role == Role::Resource) else {
        return Vec::new();
    };
    let name = name_of(&inputs);
    let written = name.expression().and_then(Value::as_str).map(str::to_owned);
    let mut spellings: Vec<String> = written.into_iter().chain(name.coerced_text()).collect();
    spellings.dedup();
    spellings.retain(|spelling| !spelling.is_empty());

    let mut links = Vec::new();
    for declaration in program.declarations() {
        let scope = Scope::new(program);
        let mut visit = |path: &dyn Fn() -> Path, text: &str| {
            let Some(use_of_name) = Use::find(program, text, &spellings) else { return };
            let field = scope.field(&path());
            let Use { text, source, mut spans } = use_of_name;
            spans.retain(|span| {
                let before = text.get(..span.start).unwrap_or_default();
                let after = text.get(span.end..).unwrap_or_default();
                let occurrence = Occurrence { field: &field, before, after };
                (guides.is_link)(&occurrence, &scope.inputs(target))
            });
            if !spans.is_empty() && field.path() != name.path() {
                links.push(Link { path: path(), source: source.unwrap_or_else(path), spans });
            }
        };
        each_text(&declaration.value, &|| declaration.path.clone(), &mut visit);
    }
    links
}

/// A text that has a name in it as a whole word.
struct Use<'t> {
    text: &'t str,
    /// Where the text is, if a variable or config brings it.
    source: Option<Path>,
    spans: Vec<Range<usize>>,
}

impl<'t> Use<'t> {
    fn find(program: &'t Program, text: &'t str, spellings: &[String]) -> Option<Self> {
        let mut found = spellings.iter().map(|name| whole_words(text, name));
        if let Some(spans) = found.find(|spans| !spans.is_empty())
            && !is_reference_to_other(text, &spans)
        {
            return Some(Self { text, source: None, spans });
        }
        let Expr::Reference(reference) = Expr::of_string(text) else { return None };
        let holder = program.named(&reference.root).filter(|_| reference.accessors.is_empty())?;
        let source = holder.value_path();
        let text = program.root().at(&source)?.as_str()?;
        let is_name = spellings.iter().any(|name| name == text);
        is_name.then(|| Self { text, source: Some(source), spans: whole_words(text, text) })
    }
}

/// `${db}` holds the word `db`, and is no use of that name.
fn is_reference_to_other(text: &str, spans: &[Range<usize>]) -> bool {
    let is_whole = spans.first() == Some(&(0..text.len()));
    !is_whole && matches!(Expr::of_string(text), Expr::Reference(_))
}

fn whole_words(text: &str, word: &str) -> Vec<Range<usize>> {
    let is_in_name = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_');
    let is_whole = |span: &Range<usize>| {
        let before = text.get(..span.start).unwrap_or_default();
        let after = text.get(span.end..).unwrap_or_default();
        !before.ends_with(is_in_name) && !after.starts_with(is_in_name) && !after.starts_with("${")
    };
    text.match_indices(word).map(|(start, _)| start..start + word.len()).filter(is_whole).collect()
}

type Visit<'v> = dyn FnMut(&dyn Fn() -> Path, &str) + 'v;

/// The path is made only for the few texts that hold the name.
fn each_text(value: &Value, path: &dyn Fn() -> Path, visit: &mut Visit) {
    match value {
        Value::String(text) => visit(path, text),
        Value::List(items) => {
            for (index, item) in items.iter().enumerate() {
                each_text(item, &|| path().index(index), visit);
            }
        }
        Value::Map(map) => {
            for (key, entry) in map.entries() {
                each_text(entry, &|| path().key(key.clone()), visit);
            }
        }
        _ => {}
    }
}

impl Link {
    /// Its text, with something else in place of the name.
    fn with_name(&self, program: &Program, name: &str) -> Option<String> {
        let text = program.root().at(&self.source)?.as_str()?;
        Some(spliced(text, &self.spans, name))
    }

    /// The edit that names the resource by a reference. Config cannot hold one.
    fn by_reference(&self, program: &Program, target: &Field) -> Option<Edit> {
        let inside = name_of(target).path().strip_prefix(target.path())?.iter().cloned().collect();
        let reference = Reference::to(&target.owner().name).then(&Path::to_string(&inside));
        let owner = program.owner(&self.path);
        let text = self.with_name(program, &reference.to_string())?;
        (owner.role != Role::Config && owner.path != target.owner().path)
            .then(|| Edit::set(&self.path, text))
    }
}

/// Turns the links to a resource into references, which are errors once it is deleted.
pub fn into_references(program: &Program, target: &Declaration) -> Vec<Edit> {
    let scope = Scope::new(program);
    let inputs = scope.inputs(target);
    to(program, target).iter().filter_map(|link| link.by_reference(program, &inputs)).collect()
}

/// Is given a resource's inputs before and after an edit, and makes its links follow a new name.
pub(crate) fn follow_name(before: &Field, after: &Field) -> Vec<Edit> {
    let (old_name, new_name) = (name_of(before), name_of(after));
    if old_name.expression() == new_name.expression() {
        return Vec::new();
    }
    let (old, new) = (before.scope().program(), after.scope().program());
    let written = new_name.written().and_then(crate::program::coerced);
    let links = find(old, before.owner());
    let shared = otherwise_used(old, &links);
    let follow = |link: &Link| match written.as_deref().filter(|name| !name.is_empty()) {
        Some(name) if !name.contains("${") => {
            let is_shared =
                link.source != link.path && shared.contains(&old.owner(&link.source).path);
            Some(Edit::set(
                if is_shared { &link.path } else { &link.source },
                link.with_name(old, name)?,
            ))
        }
        Some(expression) if old.owner(&link.path).role != Role::Config => {
            Some(Edit::set(&link.path, link.with_name(old, expression)?))
        }
        // Pulumi will make a name up, or a call gives it.
        _ => link.by_reference(old, before),
    };
    let is_untouched = |link: &&Link| old.root().at(&link.path) == new.root().at(&link.path);
    links.iter().filter(is_untouched).filter_map(follow).collect()
}

/// The declarations that something other than these links refers to. A new name must not reach that.
fn otherwise_used<'p>(program: &'p Program, links: &[Link]) -> IndexSet<&'p Path> {
    let places: IndexSet<_> = links.iter().map(|link| &link.path).collect();
    let mentions = program.declarations().iter().flat_map(|one| &one.mentions);
    let others = mentions.filter(|mention| !places.contains(&mention.path));
    others.filter_map(|mention| Some(&program.named(&mention.reference.root)?.path)).collect()
}
