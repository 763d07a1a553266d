//! Makes one tree of the Compose files: each file's `include` and `extends` first, then the files
//! over one another, in the order of compose-go's `loader` package.
//!
//! In that tree every path is relative to the project's folder, and `env_file` and `label_file`
//! have been read into `environment` and `labels`.

use std::{cell::RefCell, rc::Rc};

use stackform_yaml::{Document, IndexMap, IndexSet, Value};

use super::{
    env_files::{fill_bare_names, read_env_files, read_label_files},
    field::{Field, Shape},
    files::{Files, is_default_name, is_override_name, join, split},
    implied::add_implied_dependencies,
    interpolation::{Lookup, interpolate},
    merge::{apply_tags, merge, normalise},
    paths::{rebase, way_between},
    tags,
    text::{Piece, Text},
    variables::Variables,
};
use crate::{Node, Refusal, detect::is_compose_version_1};

const MAX_CHAIN: usize = 32;
const PROJECT_NAME: &str = "COMPOSE_PROJECT_NAME";
const SECTIONS: [&str; 9] = [
    "version", "name", "include", "services", "networks", "volumes", "secrets", "configs", "models",
];

pub struct Loader<'a> {
    pub files: Files<'a>,
    /// The sources that are Compose files.
    documents: IndexMap<usize, Vec<Document>>,
    /// The project's own files, in the order in which they are merged.
    roots: Vec<usize>,
    variables: Rc<Variables>,
    /// The root of each document, so that a file that is read twice is reported once.
    opened: RefCell<IndexMap<usize, Vec<Node>>>,
    /// The files that an `include` has named so far.
    included: RefCell<IndexSet<usize>>,
    /// The variables that included projects set, each with the first value that it was given.
    set_by_included: RefCell<IndexMap<String, String>>,
}

/// What the files of one project share. Each `include` has its own.
struct Scope {
    folder: String,
    variables: Rc<Variables>,
    /// The files that lead to this project by `include`.
    within: Vec<usize>,
    /// The files that `extends` has named, as they read with these variables.
    extended: RefCell<IndexMap<usize, Rc<Field>>>,
}

impl Scope {
    fn new(folder: String, variables: Rc<Variables>, within: Vec<usize>) -> Self {
        Self { folder, variables, within, extended: RefCell::default() }
    }
}

impl<'a> Loader<'a> {
    pub fn new(files: Files<'a>) -> Result<Self, Refusal> {
        let mut documents = IndexMap::default();
        for (file, source) in files.sources.iter().enumerate() {
            let mut parsed = Document::parse_all(&source.text).unwrap_or_default();
            parsed.retain(|document| !document.root().is_null());
            if parsed.first().is_some_and(|first| is_compose(first.root())) {
                documents.insert(file, parsed);
            }
        }
        let mut loader = Self {
            files,
            documents,
            roots: Vec::new(),
            variables: Rc::default(),
            opened: RefCell::default(),
            included: RefCell::default(),
            set_by_included: RefCell::default(),
        };
        loader.roots = loader.find_roots();
        if let Some(&first) = loader.roots.first() {
            loader.files.project_folder = loader.files.folder(first).to_owned();
        }
        let mut variables = Variables::default();
        if let Some(file) = loader.files.find_in_project(".env") {
            variables.read(file, &loader.files)?;
        }
        if let Some(name) = loader.implied_name(&variables) {
            variables.set(PROJECT_NAME, &name);
        }
        loader.variables = Rc::new(variables);
        Ok(loader)
    }

    /// The project's folder.
    pub fn folder(&self) -> &str {
        &self.files.project_folder
    }

    /// The files that no other includes or extends. A shell lists `compose.override.yaml` before
    /// `compose.yaml`, so the base goes first. The others keep their order, as with `-f`.
    fn find_roots(&self) -> Vec<usize> {
        let mut files: Vec<usize> = self.documents.keys().copied().collect();
        let name = |file| self.files.name(file);
        let has_default = files.iter().any(|&file| is_default_name(name(file)));
        files.sort_by_cached_key(|&file| {
            (!is_default_name(name(file)), !has_default && is_override_name(name(file)), file)
        });
        let mut referred = IndexSet::default();
        for (&file, documents) in &self.documents {
            let paths = documents.iter().flat_map(|document| referred_paths(document.root()));
            let found = paths.filter_map(|path| {
                let path = interpolate(path, &|_| None).ok()?.text.blanked();
                self.files.find(self.files.folder(file), &path)
            });
            referred.extend(found.filter(|other| *other != file));
        }
        let first = files.first().copied();
        let main_folder = files
            .iter()
            .find(|file| !referred.contains(*file))
            .map(|&file| self.files.folder(file));
        files.retain(|&file| {
            !referred.contains(&file)
                || is_default_name(name(file)) && Some(self.files.folder(file)) == main_folder
        });
        if files.is_empty() { first.into_iter().collect() } else { files }
    }

    /// The project's name where `.env` gives none: the last `name`, or else the folder's.
    fn implied_name(&self, variables: &Variables) -> Option<String> {
        let lookup = |name: &str| variables.lookup(name, &self.files);
        if lookup(PROJECT_NAME).is_some_and(|name| !name.blanked().is_empty()) {
            return None;
        }
        let documents = self.roots.iter().filter_map(|file| self.documents.get(file)).flatten();
        let written = documents.filter_map(|one| one.root().get("name")?.as_str()).next_back();
        let written = written.and_then(|name| interpolate(name, &lookup).ok());
        let written = written.and_then(|name| as_project_name(&name.text.blanked()));
        written.or_else(|| as_project_name(split(self.folder()).1))
    }

    /// A variable of the project itself.
    pub fn lookup(&self, name: &str) -> Option<Text> {
        self.variables.lookup(name, &self.files)
    }

    pub fn load(&self) -> Result<Option<Field>, Refusal> {
        let scope = Scope::new(self.folder().to_owned(), self.variables.clone(), Vec::new());
        let mut project = None;
        for &file in &self.roots {
            // An `include` whose path holds a variable shows only now what it names.
            if !self.included.borrow().contains(&file) {
                self.merge_file(file, &scope, &mut project)?;
            }
        }
        let Some(mut project) = project else { return Ok(None) };
        share_defaults(&mut project, &self.set_by_included.borrow());
        add_implied_dependencies(&mut project);
        let lookup = |name: &str| self.lookup(name);
        for (_, service) in project.section_mut("services") {
            fill_bare_names(service, &lookup);
            read_env_files(service, &self.files, &lookup)?;
            read_label_files(service, &self.files)?;
        }
        self.files.budget.check()?;
        Ok(Some(project))
    }

    /// Each document of a file counts as a file of its own.
    fn merge_file(
        &self,
        file: usize,
        scope: &Scope,
        project: &mut Option<Field>,
    ) -> Result<(), Refusal> {
        for mut tree in self.read(file, scope, &scope.folder) {
            self.files.budget.check()?;
            for include in tree.take("include").iter().flat_map(Field::items) {
                if let Some(mut included) = self.include(include, file, scope)? {
                    merge(&mut included, tree);
                    tree = included;
                }
            }
            self.extend_all(&mut tree, file, scope);
            merge_into(project, tree);
        }
        self.files.budget.check()
    }

    /// A file's documents, whose paths are relative to `folder`.
    fn read(&self, file: usize, scope: &Scope, folder: &str) -> Vec<Field> {
        let Some(documents) = self.documents.get(&file) else { return Vec::new() };
        let lookup = |name: &str| scope.variables.lookup(name, &self.files);
        let mut trees = Vec::new();
        if self.opened.borrow().contains_key(&file) {
            self.files.budget.spend(self.files.read(file).len());
        }
        for (document, root) in documents.iter().zip(self.open(file, documents)) {
            if !self.files.budget.spend(0) {
                break;
            }
            let mut tree = Field::read(root.clone(), &tags::of(document), &lookup);
            if is_compose_version_1(document.root()) {
                tree = Field::new(root, Shape::Map(vec![("services".into(), tree)]));
            }
            for (_, service) in tree.section_mut("services") {
                normalise(service);
            }
            if folder != self.folder() {
                rebase(&mut tree, &way_between(self.folder(), folder));
            }
            self.files.budget.spend(tree.weight());
            trees.push(tree);
        }
        trees
    }

    fn open(&self, file: usize, documents: &[Document]) -> Vec<Node> {
        self.files.read(file);
        let open = |document: &Document| {
            self.files.reader.borrow_mut().open(self.files.name(file), document.clone())
        };
        let mut opened = self.opened.borrow_mut();
        opened.entry(file).or_insert_with(|| documents.iter().map(open).collect()).clone()
    }

    /// The project that an item of `parent`'s `include` names.
    fn include(
        &self,
        include: &Field,
        parent: usize,
        outer: &Scope,
    ) -> Result<Option<Field>, Refusal> {
        let within = [outer.within.as_slice(), &[parent]].concat();
        let files = self.included_files(include, &within);
        let Some(&first) = files.first() else { return Ok(None) };
        let folder = self.included_folder(include, first);
        let variables = self.included_variables(include, &folder, outer)?;
        let scope = Scope::new(folder, Rc::new(variables), within);
        let mut project = None;
        for file in files {
            self.included.borrow_mut().insert(file);
            self.merge_file(file, &scope, &mut project)?;
        }
        let Some(mut project) = project else { return Ok(None) };
        if let Some(name) = project.take("name") {
            name.leave_out("The project is named by the file that includes this one.");
        }
        hand_on_variables(&mut project, &|name| scope.variables.lookup(name, &self.files));
        self.rename_clashes(&mut project, &scope.variables);
        Ok(Some(project))
    }

    /// Config and secrets go by name, so a variable that another included project has with another
    /// value is named after this project's first service: `SEARCH_TAG`.
    fn rename_clashes(&self, project: &mut Field, variables: &Variables) {
        let mut first_values = self.set_by_included.borrow_mut();
        let mut clashes = IndexMap::default();
        for (name, value) in variables.own_values() {
            if *first_values.entry(name.to_owned()).or_insert_with(|| value.clone()) != value {
                clashes.insert(name, value);
            }
        }
        let Some((service, _)) = project.section_mut("services").first() else { return };
        let prefix = service.to_uppercase().replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        project.each_text(&mut |_, text| {
            for piece in text.pieces_mut() {
                if let Piece::Variable(variable) = piece
                    && let Some(value) = clashes.get(variable.name.as_str())
                    && variable.value.as_ref() == Some(value)
                {
                    variable.name = format!("{prefix}_{}", variable.name);
                }
            }
        });
    }

    fn included_files(&self, include: &Field, within: &[usize]) -> Vec<usize> {
        let mut files = Vec::new();
        for path in include.get("path").unwrap_or(include).items() {
            let Some(file) = self.supplied(path) else { continue };
            let name = self.files.name(file);
            if within.contains(&file) || within.len() > MAX_CHAIN {
                path.drop_with_warning(
                    "The files include one another in a circle, or more than 32 deep.",
                );
            } else if self.documents.contains_key(&file) {
                path.mark_used(format!("The services of {name} are imported too."));
                files.push(file);
            } else {
                path.drop_with_warning(format!("{name} is not a Compose file."));
            }
        }
        files
    }

    fn included_folder(&self, include: &Field, first_file: usize) -> String {
        if let Some(field) = include.get("project_directory")
            && let Some(path) = field.fixed()
        {
            field.mark_used("The included files' paths are relative to this folder.");
            return join(self.folder(), &path);
        }
        self.files.folder(first_file).to_owned()
    }

    fn included_variables(
        &self,
        include: &Field,
        folder: &str,
        outer: &Scope,
    ) -> Result<Variables, Refusal> {
        let mut variables = Variables::within(outer.variables.clone());
        let paths = include.items_of("env_file");
        if paths.is_empty()
            && let Some(file) = self.files.at(&join(folder, ".env"))
        {
            variables.read(file, &self.files)?;
        }
        for path in paths {
            if path.fixed().as_deref() == Some("/dev/null") {
                path.mark_used("The included project's .env is not read.");
            } else if let Some(file) = self.supplied(path) {
                variables.read(file, &self.files)?;
                path.mark_used(format!("Its variables are read from {}.", self.files.name(file)));
            }
        }
        Ok(variables)
    }

    /// The file that a field names. One that is missing is reported.
    fn supplied(&self, path: &Field) -> Option<usize> {
        let name = path.fixed().unwrap_or_default();
        let file = self.files.find_in_project(&name);
        if file.is_none() {
            path.drop_with_warning(format!(
                "{name} was not supplied, so what it holds is missing. Import again with that file."
            ));
        }
        file
    }

    fn extend_all(&self, tree: &mut Field, file: usize, scope: &Scope) {
        let services = tree.section_mut("services");
        if services.iter().all(|(_, service)| service.get("extends").is_none()) {
            return;
        }
        let written = tree.clone();
        for (name, service) in tree.section_mut("services") {
            self.extend(service, &written, file, scope, &mut vec![(file, name.to_string())]);
        }
    }

    /// `tree` is what `file` holds. `chain` holds the services that led here, by file and name.
    fn extend(
        &self,
        service: &mut Field,
        tree: &Field,
        mut file: usize,
        scope: &Scope,
        chain: &mut Vec<(usize, String)>,
    ) {
        let Some(extends) = service.take("extends") else { return };
        let parent = extends.get("service").unwrap_or(&extends);
        let name = parent.fixed().unwrap_or_default();
        let mut other_tree = None;
        if let Some(path) = extends.get("file") {
            let Some(other) = self.supplied(path) else {
                return parent.leave_out("The file that defines it was not supplied.");
            };
            file = other;
            other_tree = self.extended(other, scope);
            if other_tree.is_none() {
                let name = self.files.name(other);
                return extends.drop_with_warning(format!("{name} is not a Compose file."));
            }
        }
        let tree = other_tree.as_deref().unwrap_or(tree);
        let link = (file, name.clone());
        if chain.contains(&link) || chain.len() > MAX_CHAIN {
            return extends.drop_with_warning(
                "The services extend one another in a circle, or more than 32 deep.",
            );
        }
        let Some(base) = tree.get("services").and_then(|services| services.entry(&name)) else {
            return extends
                .drop_with_warning(format!("{} has no service {name}.", self.files.name(file)));
        };
        if !self.files.budget.spend(0) || !self.files.budget.spend(base.weight()) {
            return;
        }
        let mut base = base.clone();
        chain.push(link);
        self.extend(&mut base, tree, file, scope, chain);
        apply_tags(&mut base);
        extends.mark_used(format!("The fields of {name} are merged into this service."));
        // A tag on the service as a whole concerns earlier files, and not what it extends.
        let own = std::mem::replace(&mut service.shape, Shape::Null);
        merge(&mut base, Field::new(service.at.clone(), own));
        service.shape = base.shape;
    }

    fn extended(&self, file: usize, scope: &Scope) -> Option<Rc<Field>> {
        if let Some(tree) = scope.extended.borrow().get(&file) {
            return Some(tree.clone());
        }
        let mut documents = self.read(file, scope, self.files.folder(file)).into_iter();
        let mut tree = documents.next()?;
        documents.for_each(|later| merge(&mut tree, later));
        let tree = Rc::new(tree);
        scope.extended.borrow_mut().insert(file, tree.clone());
        Some(tree)
    }

    /// Accounts for the sources that nothing read. A broken Compose file must not pass for one.
    pub fn finish(&self) -> Result<(), Refusal> {
        for file in self.files.unread() {
            let name = self.files.name(file);
            let parsed = Document::parse_all(self.files.read(file));
            match parsed {
                Err(error) if name.ends_with(".yaml") || name.ends_with(".yml") => {
                    return Err(Refusal::in_file(
                        name,
                        stackform_check::secrets::syntax_refusal(&error),
                    ));
                }
                _ => self.files.whole(file).drop_with_warning(
                    "No service reads this file. Variables are taken from a file named .env, and \
                     from those that env_file names.",
                ),
            }
        }
        self.files.budget.check()
    }
}

fn merge_into(project: &mut Option<Field>, tree: Field) {
    match project {
        Some(project) => merge(project, tree),
        None => *project = Some(tree),
    }
    project.iter_mut().for_each(apply_tags);
}

/// Gives an included project's variables to the fields that name one without a `$`.
fn hand_on_variables(project: &mut Field, lookup: Lookup) {
    for (_, service) in project.section_mut("services") {
        fill_bare_names(service, lookup);
    }
    for section in ["configs", "secrets"] {
        for (_, declared) in project.section_mut(section) {
            let value = declared.fixed_at("environment").and_then(|name| lookup(&name));
            if let Some(value) = value
                && let Some(field) = declared.take("environment")
            {
                declared.push("content", Field { shape: Shape::Scalar(value), ..field });
            }
        }
    }
}

/// As compose-go's `NormalizeProjectName`.
fn as_project_name(written: &str) -> Option<String> {
    let mut name = written.to_lowercase();
    name.retain(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-');
    let name = name.trim_start_matches(['_', '-']);
    (!name.is_empty()).then(|| name.to_owned())
}

/// An override need not have services.
pub(crate) fn is_compose(root: &Value) -> bool {
    let keys: Vec<&str> = root.as_map().into_iter().flat_map(|map| map.keys()).collect();
    let is_section = |key: &&str| SECTIONS.contains(key) || key.starts_with("x-");
    root.get("services").is_some_and(|services| services.as_map().is_some())
        || keys.iter().all(is_section) && keys.iter().any(|key| !matches!(*key, "version" | "name"))
        || is_compose_version_1(root)
}

/// The paths in a file's `include` and `extends`.
pub(crate) fn referred_paths(root: &Value) -> Vec<&str> {
    fn items(value: &Value) -> &[Value] {
        value.as_list().unwrap_or(std::slice::from_ref(value))
    }
    let includes = root.get("include").into_iter().flat_map(items);
    let included = includes.flat_map(|include| items(include.get("path").unwrap_or(include)));
    let services = root.get("services").unwrap_or(root).as_map().into_iter();
    let extended = services.flat_map(|services| services.entries()).filter_map(|(_, service)| {
        let own = service.get("extends");
        own.or_else(|| items(service.get("<<")?).iter().find_map(|one| one.get("extends")))?
            .get("file")
    });
    included.chain(extended).filter_map(Value::as_str).collect()
}

/// Config has one default, so a use that gives none takes that of the first use that does.
/// What an included project's `.env` sets is no default, and stays in that project.
fn share_defaults(project: &mut Field, set_by_included: &IndexMap<String, String>) {
    let mut defaults = IndexMap::default();
    project.each_text(&mut |_, text| {
        for variable in text.variables().filter(|one| !set_by_included.contains_key(&one.name)) {
            if let Some(value) = variable.value.as_ref().filter(|value| value.len() < 1024) {
                defaults.entry(variable.name.clone()).or_insert_with(|| value.clone());
            }
        }
    });
    project.each_text(&mut |at, text| {
        for piece in text.pieces_mut() {
            if let Piece::Variable(variable) = piece
                && variable.value.is_none()
                && let Some(value) = defaults.get(&variable.name)
            {
                at.assume(format!("{} takes the default that it has elsewhere.", variable.name));
                variable.value = Some(value.clone());
            }
        }
    });
}
