//! Which of a folder's files make one Compose project. A folder may hold several projects, and
//! variants of each, which Compose merges only when it is told to.

use stackform_model::merge_keys::merged;
use stackform_yaml::{Document, IndexMap, IndexSet};

use super::{
    files::{is_default_name, is_override_name, join, split},
    interpolation::interpolate,
    load::{is_compose, referred_paths},
};
use crate::{Source, detect};

/// Files are given by their names.
#[derive(Debug, Default, PartialEq)]
pub struct Selection {
    /// The files that a project can start from.
    pub bases: Vec<String>,
    /// `None` if there are no bases, or the user has to choose among them.
    pub base: Option<String>,
    /// Files that are left out, and that can be merged over the base.
    pub variants: Vec<String>,
    /// The Compose files of the other projects.
    pub other_projects: Vec<String>,
    /// The files that lie in the other projects' folders, and that this one does not name.
    pub foreign: Vec<String>,
}

struct ComposeFile<'s> {
    source: &'s Source,
    /// An override may hold no more than volumes or networks.
    has_services: bool,
    /// The paths of the files that it includes or extends.
    referred: Vec<String>,
}

impl<'s> ComposeFile<'s> {
    fn read(source: &'s Source) -> Option<Self> {
        let documents = Document::parse_all(&source.text).ok()?;
        let roots: Vec<_> = documents.iter().map(|document| merged(document.root())).collect();
        let first = roots.iter().find(|root| !root.is_null()).filter(|root| is_compose(root))?;
        let resolve = |path| {
            let path = interpolate(path, &|_| None).ok()?.text.blanked();
            Some(join(split(&source.name).0, &path))
        };
        let referred = roots.iter().flat_map(referred_paths).filter_map(resolve).collect();
        Some(Self { source, has_services: detect::is_compose(first), referred })
    }

    fn name(&self) -> &'s str {
        &self.source.name
    }

    fn folder(&self) -> &'s str {
        split(self.name()).0
    }

    /// Every word of its text, as a path from its folder.
    fn named_paths(&self) -> impl Iterator<Item = String> {
        let words = self.source.text.split(|c: char| !c.is_alphanumeric() && !"._-/".contains(c));
        words.map(|word| join(self.folder(), word))
    }
}

/// `sources` are a folder's files other than its manifests, named by their paths. `chosen` is the
/// base that the user asked for, and `added` are the variants to merge over it.
pub fn select(sources: &[&Source], chosen: Option<&str>, added: &[String]) -> Selection {
    let files: Vec<_> = sources.iter().filter_map(|source| ComposeFile::read(source)).collect();
    let bases = bases(&files);
    let asked = bases.iter().copied().find(|base| Some(base.name()) == chosen);
    let base = asked.or_else(|| outermost(&bases));
    let mut selection = Selection {
        bases: bases.iter().map(|base| base.name().to_owned()).collect(),
        base: base.map(|base| base.name().to_owned()),
        ..Selection::default()
    };
    let Some(base) = base else { return selection };

    let defaults = files.iter().filter(|file| is_default_name(file.name()));
    let project_folders: IndexSet<_> = defaults.chain([base]).map(ComposeFile::folder).collect();
    let is_foreign = |name: &str| {
        let mut folders = name.rmatch_indices('/').filter_map(|(end, _)| name.get(..end));
        let nearest = folders.find(|folder| project_folders.contains(folder));
        nearest.is_some_and(|folder| folder != base.folder())
    };
    let is_added =
        |file: &&ComposeFile| added.contains(&file.source.name) && !is_foreign(file.name());
    let roots = [base].into_iter().chain(override_of(base, &files));
    let taken = with_referred(roots.chain(files.iter().filter(is_added)).collect(), &files);
    let named: IndexSet<_> = taken.values().flat_map(|file| file.named_paths()).collect();
    let taken_folders: IndexSet<_> = taken.values().map(|file| file.folder()).collect();
    let is_read = |name: &str| {
        let (folder, own) = split(name);
        named.contains(name) || own == ".env" && taken_folders.contains(folder)
    };
    let compose_names: IndexSet<_> = files.iter().map(ComposeFile::name).collect();
    for Source { name, .. } in sources.iter().filter(|one| !taken.contains_key(one.name.as_str())) {
        match (compose_names.contains(name.as_str()), is_foreign(name)) {
            (true, false) => selection.variants.push(name.clone()),
            (true, true) => selection.other_projects.push(name.clone()),
            (false, true) if !is_read(name) => selection.foreign.push(name.clone()),
            (false, _) => {}
        }
    }
    selection
}

/// In each folder, the file that Compose finds by itself, or else all that could be named with `-f`.
fn bases<'f, 's>(files: &'f [ComposeFile<'s>]) -> Vec<&'f ComposeFile<'s>> {
    let referred: IndexSet<_> = files.iter().flat_map(|file| &file.referred).collect();
    let mut defaults = IndexMap::default();
    // Compose prefers compose.yaml to the older docker-compose.yml, and the names sort that way.
    for file in files.iter().filter(|file| is_default_name(file.name())) {
        let first = defaults.entry(file.folder()).or_insert(file.name());
        *first = file.name().min(*first);
    }
    // An override may extend a service of its own base.
    let included: IndexSet<_> = files.iter().flat_map(referred_elsewhere).collect();
    let is_base = |file: &&ComposeFile| match defaults.get(file.folder()) {
        Some(name) => *name == file.name() && !included.contains(&file.source.name),
        None => !is_override_name(file.name()) && !referred.contains(&file.source.name),
    };
    let with_services = || files.iter().filter(|file| file.has_services);
    let bases: Vec<_> = with_services().filter(is_base).collect();
    if bases.is_empty() { with_services().collect() } else { bases }
}

/// What a base file takes from other folders, which is then a part of its project.
fn referred_elsewhere<'f>(file: &'f ComposeFile) -> impl Iterator<Item = &'f String> {
    let is_part = |path: &&String| split(path).0.starts_with(&format!("{}/", file.folder()));
    file.referred.iter().filter(is_part)
}

/// The only base, or the default one whose folder holds all the others.
fn outermost<'f, 's>(bases: &[&'f ComposeFile<'s>]) -> Option<&'f ComposeFile<'s>> {
    let first = *bases.iter().min_by_key(|base| base.folder().len())?;
    let inside = format!("{}/", first.folder());
    let holds_all = bases.iter().all(|base| base.name().starts_with(&inside));
    (bases.len() == 1 || holds_all && is_default_name(first.name())).then_some(first)
}

fn override_of<'f, 's>(
    base: &ComposeFile,
    files: &'f [ComposeFile<'s>],
) -> Option<&'f ComposeFile<'s>> {
    let stem = |file: &ComposeFile| {
        let name = split(file.name()).1.replace(".override.", ".");
        name.rsplit_once('.').map(|(stem, _)| stem.trim_start_matches("docker-").to_owned())
    };
    let beside = files.iter().filter(|file| file.folder() == base.folder());
    beside.filter(|file| is_override_name(file.name())).find(|file| stem(file) == stem(base))
}

/// These files and all that they include or extend, by name.
fn with_referred<'f, 's>(
    mut waiting: Vec<&'f ComposeFile<'s>>,
    files: &'f [ComposeFile<'s>],
) -> IndexMap<&'s str, &'f ComposeFile<'s>> {
    let by_name: IndexMap<_, _> = files.iter().map(|file| (file.name(), file)).collect();
    let mut taken = IndexMap::default();
    while let Some(file) = waiting.pop() {
        if taken.insert(file.name(), file).is_none() {
            waiting.extend(file.referred.iter().filter_map(|path| by_name.get(path.as_str())));
        }
    }
    taken
}
