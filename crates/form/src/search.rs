//! Finding a field by its label, its key or its value, and naming the way to it.

use stackform_model::{
    Design,
    catalog::Shape,
    program::{Field, Role, Scope},
    words,
};
use stackform_yaml::{Path, Segment};

use super::{
    fields::{is_opaque, is_withheld},
    groups, page,
    picker::has_words,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Hit {
    pub path: Path,
    pub label: String,
    /// The way to it, without its own label.
    pub trail: Vec<String>,
    pub value: Option<String>,
}

const MAX_HITS: usize = 40;

/// Unset fields are many and alike, so only this many are looked at, none deeper than this below
/// a written one.
const MAX_UNSET: usize = 12_000;
const MAX_UNSET_DEPTH: usize = 6;

/// With no resource open.
pub fn search(design: &Design, query: &str) -> Vec<Hit> {
    search_from(design, &Path::root(), query)
}

/// The best matches first. Among names that match, those on the page of `subject` lead.
pub fn search_from(design: &Design, subject: &Path, query: &str) -> Vec<Hit> {
    let query = query.trim().to_lowercase();
    if query.is_empty() {
        return Vec::new();
    }
    let scope = Scope::new(design.program());
    let mut seeker =
        Seeker { query: &query, found: Vec::new(), unset: 0, is_open: false, unused: Vec::new() };
    let is_open = |path: &Path| !subject.is_empty() && path.starts_with(subject);
    // The open page goes first, so that it never misses its share of the unset fields.
    let (open, others): (Vec<_>, Vec<_>) =
        design.program().declarations().iter().partition(|one| is_open(&one.path));
    for declaration in open.into_iter().chain(others) {
        let whole = scope.whole(declaration);
        seeker.is_open = is_open(&declaration.path);
        seeker.unused = unused_paths(&scope.inputs(declaration));
        seeker.consider(&whole, "");
        if matches!(declaration.role, Role::Resource | Role::Lookup) {
            seeker.below(&scope.inputs(declaration), &declaration.name, 0);
        }
        if declaration.role == Role::Resource {
            seeker.below(&whole.key("options"), &declaration.name, 1);
        }
    }
    seeker.found.sort_by_key(|(rank, _)| *rank);
    let hits = seeker.found.into_iter().take(MAX_HITS).map(|(_, path)| {
        let mut trail = trail(design, &path);
        let label = trail.pop().unwrap_or_default();
        let value = design
            .program()
            .root()
            .at(&path)
            .filter(|value| value.as_map().is_none() && value.as_list().is_none());
        Hit { value: value.map(words::plain), path, label, trail }
    });
    hits.collect()
}

/// The fields that the form leaves out as things stand, such as those of a pool that is removed.
fn unused_paths(inputs: &Field) -> Vec<Path> {
    let (mut used, mut unused) = (Vec::new(), Vec::new());
    for section in inputs.kind().into_iter().flat_map(|kind| &kind.overlay.sections) {
        for group in &section.groups {
            let is_off =
                [&section.when, &group.when].iter().any(|when| inputs.meets(when) == Some(false));
            if is_off { &mut unused } else { &mut used }.extend(groups::placed([group]));
        }
    }
    unused.retain(|path| !used.contains(path));
    unused.into_iter().map(|path| groups::join(inputs.path(), path)).collect()
}

/// Where the words of a query were found, the best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Match {
    Name,
    Value,
    Trail,
}

/// Compared field by field. The least is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    is_unused: bool,
    found_in: Match,
    is_elsewhere: bool,
    is_partial: bool,
    is_unset: bool,
    depth: usize,
}

struct Seeker<'q> {
    query: &'q str,
    found: Vec<(Rank, Path)>,
    unset: usize,
    /// These two are of the declaration that is being searched.
    is_open: bool,
    unused: Vec<Path>,
}

impl Seeker<'_> {
    fn below(&mut self, field: &Field, context: &str, unset_depth: usize) {
        if field.is_computed() {
            return;
        }
        let mut children = field.children();
        if let Shape::Object(_, object) = field.shape()
            && !is_opaque(field)
            && unset_depth < MAX_UNSET_DEPTH
            && self.unset < MAX_UNSET
        {
            let absent = object.names().map(|name| field.key(name));
            children.extend(absent.filter(|child| child.expression().is_none()));
            self.unset += object.properties.len();
        }
        for child in children.into_iter().filter(|child| !is_withheld(child)) {
            self.consider(&child, context);
            let depth = if child.is_set() { 0 } else { unset_depth + 1 };
            if child
                .value()
                .is_some_and(|value| value.as_map().is_some() || value.as_list().is_some())
                || child.shape().object().is_some()
            {
                self.below(&child, &format!("{context} {}", child.label()), depth);
            }
        }
    }

    fn consider(&mut self, field: &Field, context: &str) {
        let key = field.path().last().and_then(Segment::as_key).unwrap_or_default().to_lowercase();
        let label = if key.is_empty() { String::new() } else { field.label().to_lowercase() };
        let written =
            field.written().filter(|value| value.as_map().is_none() && value.as_list().is_none());
        let own = format!("{label} {key} {}", written.map(words::plain).unwrap_or_default());
        let found_in = if has_words(&format!("{label} {key}"), self.query) {
            Match::Name
        } else if has_words(&own, self.query) {
            Match::Value
        } else if self.query.split_whitespace().any(|word| has_words(&own, word))
            && has_words(&format!("{context} {own}"), self.query)
        {
            Match::Trail
        } else {
            return;
        };
        let is_exact = label == self.query || key == self.query;
        // A resource's own name leads to it from anywhere.
        let is_named = is_exact && *field.path() == field.owner().path;
        let is_unset = !field.is_set();
        let rank = Rank {
            is_unused: is_unset && self.unused.iter().any(|path| field.path().starts_with(path)),
            found_in,
            is_elsewhere: !self.is_open && !is_named,
            is_partial: !is_exact,
            is_unset,
            depth: field.path().len(),
        };
        self.found.push((rank, field.path().clone()));
    }
}

/// `api > Containers > main > Ports > Port`, as the form names those places.
pub fn trail(design: &Design, path: &Path) -> Vec<String> {
    let scope = Scope::new(design.program());
    let owner = design.program().owner(path);
    let mut trail = match owner.role {
        Role::Project => vec!["Project".to_owned()],
        Role::Config => vec!["Config".to_owned(), owner.name.to_string()],
        Role::Variable => vec!["Variables".to_owned(), owner.name.to_string()],
        Role::Output => vec!["Outputs".to_owned(), owner.name.to_string()],
        Role::Resource | Role::Lookup => vec![owner.name.to_string()],
    };
    let inputs = scope.inputs(owner);
    let mut field = scope.whole(owner);
    // The objects between a tab and its fields are not drawn, so they are not named.
    let mut drawn_from = 0;
    if matches!(owner.role, Role::Resource | Role::Lookup) && path.starts_with(inputs.path()) {
        let plans = page::plans(&inputs);
        if let Some(plan) = plans
            .get(page::tab_of(&plans, path))
            .filter(|_| plans.len() > 2 && path != inputs.path())
        {
            trail.push(plan.title.to_owned());
            drawn_from = plan
                .paths
                .iter()
                .filter(|own| path.starts_with(own))
                .map(Path::len)
                .max()
                .unwrap_or(path.len());
        }
        field = inputs;
    }
    for segment in path.strip_prefix(field.path()).unwrap_or_default() {
        field = field.child(segment);
        let title = field
            .hints()
            .find_map(|hint| hint.summary.first())
            .and_then(|path| field.field(path).coerced_text());
        let name = match segment {
            _ if field.path().len() < drawn_from => continue,
            Segment::Index(_) if title.is_none() && field.path() != path => continue,
            Segment::Index(index) => title.unwrap_or_else(|| format!("Row {}", index + 1)),
            Segment::Key(key) if field.is_item() => key.to_string(),
            Segment::Key(_) => field.label().to_string(),
        };
        if !name.is_empty() && trail.last() != Some(&name) {
            trail.push(name);
        }
    }
    trail
}
