//! Makes one tree of the Compose files: each file's `include` and `extends` first, then the files
//! over one another, in the order of compose-go's `loader` package.

use std::{
    cell::RefCell,
    collections::{HashMap, HashSet},
    sync::Arc,
};

use stackform_yaml::{Document, Value};

use super::{
    field::{Field, Shape},
    files::{Files, is_default_name, is_override_name, join},
    interpolation::interpolate,
    merge::{merge, normalise, remove_resets},
    text::{Piece, Text},
};
use crate::{Refusal, detect::is_compose_version_1};

const MAX_CHAIN: usize = 32;
const SECTIONS: [&str; 9] = [
    "version", "name", "include", "services", "networks", "volumes", "secrets", "configs", "models",
];

pub struct Loader<'a> {
    pub files: Files<'a>,
    /// The sources that are Compose files.
    documents: HashMap<usize, Vec<Document>>,
    /// The project's own files, in the order in which they are merged.
    roots: Vec<usize>,
    /// What `.env` sets.
    environment: RefCell<HashMap<String, Variable>>,
    /// Each file as read, before its `include` and `extends`.
    opened: RefCell<HashMap<usize, Field>>,
}

struct Variable {
    text: Text,
    field: Field,
}

impl<'a> Loader<'a> {
    pub fn new(files: Files<'a>) -> Result<Self, Refusal> {
        let mut documents = HashMap::new();
        for (file, source) in files.sources.iter().enumerate() {
            let mut parsed = Document::parse_all(&source.text).unwrap_or_default();
            parsed.retain(|document| !document.root().is_null());
            if parsed.first().is_some_and(|first| is_compose(first.root())) {
                documents.insert(file, parsed);
            }
        }
        let (environment, opened) = (RefCell::default(), RefCell::default());
        let mut loader = Self { files, documents, roots: Vec::new(), environment, opened };
        loader.roots = loader.find_roots();
        if let Some(file) = loader.files.find(loader.folder(), ".env") {
            loader.add_environment(file)?;
        }
        Ok(loader)
    }

    /// The project's folder.
    pub fn folder(&self) -> &str {
        self.roots.first().map_or("", |&file| self.files.folder(file))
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
        let mut referred = HashSet::new();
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

    /// What is set already stays, as the project's `.env` wins over an included one.
    fn add_environment(&self, file: usize) -> Result<(), Refusal> {
        let mut added = HashMap::new();
        for (name, field) in self.files.environment(file, &|name| self.lookup(name), as_variable)? {
            field.at.leave_out_unless_used("No Compose file uses it.");
            if let Some(text) = field.text().map(|text| as_variable(&name, text)) {
                added.insert(name, Variable { text, field });
            }
        }
        let mut environment = self.environment.borrow_mut();
        for (name, variable) in added {
            environment.entry(name).or_insert(variable);
        }
        Ok(())
    }

    pub fn lookup(&self, name: &str) -> Option<Text> {
        let environment = self.environment.borrow();
        let Variable { text, field } = environment.get(name)?;
        let copy = self.files.budget.copy(text)?;
        field.at.mark_used("It gives the variable its value where a Compose file uses it.");
        for inner in copy.variables().filter_map(|inner| environment.get(&inner.name)) {
            inner
                .field
                .at
                .mark_used("It gives the variable its value where a Compose file uses it.");
        }
        Some(copy)
    }

    pub fn load(&self) -> Result<Option<Field>, Refusal> {
        let mut project: Option<Field> = None;
        for &file in &self.roots {
            let Some(tree) = self.resolved(file, &mut Vec::new())? else { continue };
            match &mut project {
                Some(project) => merge(project, tree),
                None => project = Some(tree),
            }
        }
        if let Some(project) = &mut project {
            remove_resets(project);
            share_defaults(project);
        }
        self.files.budget.check()?;
        Ok(project)
    }

    /// Runs `inspect` on a file as it was read.
    fn with_file<T>(&self, file: usize, inspect: impl FnOnce(&Field) -> T) -> Option<T> {
        if !self.opened.borrow().contains_key(&file) {
            let tree = self.open(file)?;
            self.opened.borrow_mut().insert(file, tree);
        }
        self.opened.borrow().get(&file).map(inspect)
    }

    fn open(&self, file: usize) -> Option<Field> {
        let documents = self.documents.get(&file)?;
        self.files.read(file);
        let trees = documents.iter().map(|document| {
            let root = self.files.reader.borrow_mut().open(self.files.name(file), document.clone());
            let mut tree = Field::read(document, root.clone(), &|name| self.lookup(name));
            if is_compose_version_1(document.root()) {
                tree = Field::new(root, Shape::Map(vec![("services".into(), tree)]));
            }
            for (_, service) in services_mut(&mut tree) {
                normalise(service);
            }
            tree
        });
        trees.reduce(|mut tree, later| {
            merge(&mut tree, later);
            tree
        })
    }

    fn copy(&self, field: &Field) -> Option<Field> {
        self.files.budget.spend(field.weight()).then(|| field.clone())
    }

    /// `within` holds the files that include this one.
    fn resolved(&self, file: usize, within: &mut Vec<usize>) -> Result<Option<Field>, Refusal> {
        self.files.budget.check()?;
        let Some(mut tree) = self.with_file(file, |tree| self.copy(tree)).flatten() else {
            return Ok(None);
        };
        for (name, service) in services_mut(&mut tree) {
            self.extend(service, file, &mut vec![(file, name.to_string())]);
        }
        within.push(file);
        for include in tree.take("include").iter().flat_map(Field::items) {
            if let Some(mut included) = self.included(include, within)? {
                if let Some(name) = included.take("name") {
                    name.leave_out("The project is named by the file that includes this one.");
                }
                merge(&mut included, tree);
                tree = included;
            }
        }
        within.pop();
        Ok(Some(tree))
    }

    fn included(&self, include: &Field, within: &mut Vec<usize>) -> Result<Option<Field>, Refusal> {
        for path in include.items_of("env_file") {
            if let Some(file) = self.supplied(path) {
                self.add_environment(file)?;
                path.mark_used(format!("Its variables are read from {}.", self.files.name(file)));
            }
        }
        let mut project: Option<Field> = None;
        for path in include.get("path").unwrap_or(include).items() {
            let Some(file) = self.supplied(path) else { continue };
            if within.contains(&file) || within.len() > MAX_CHAIN {
                path.drop_with_warning(
                    "The files include one another in a circle, or more than 32 deep.",
                );
                continue;
            }
            let own_environment = self.files.find("", &join(self.files.folder(file), ".env"));
            if let Some(file) = own_environment.filter(|_| include.get("env_file").is_none()) {
                self.add_environment(file)?;
            }
            let Some(tree) = self.resolved(file, within)? else {
                path.drop_with_warning(format!("{} is not a Compose file.", self.files.name(file)));
                continue;
            };
            path.mark_used(format!("The services of {} are imported too.", self.files.name(file)));
            match &mut project {
                Some(project) => merge(project, tree),
                None => project = Some(tree),
            }
        }
        Ok(project)
    }

    /// The file that a field names. One that is missing is reported.
    fn supplied(&self, path: &Field) -> Option<usize> {
        let name = path.fixed().unwrap_or_default();
        let file = self.files.find_from(path, &name);
        if file.is_none() {
            path.drop_with_warning(format!(
                "{name} was not supplied, so what it holds is missing. Import again with that file."
            ));
        }
        file
    }

    /// `chain` holds the services that led here, by file and name.
    fn extend(&self, service: &mut Field, file: usize, chain: &mut Vec<(usize, String)>) {
        let Some(extends) = service.take("extends") else { return };
        let parent = extends.get("service").unwrap_or(&extends);
        let name = parent.fixed().unwrap_or_default();
        let Some(file) = extends.get("file").map_or(Some(file), |path| self.supplied(path)) else {
            return parent.leave_out("The file that defines it was not supplied.");
        };
        let link = (file, name.clone());
        if chain.contains(&link) || chain.len() > MAX_CHAIN {
            return extends.drop_with_warning(
                "The services extend one another in a circle, or more than 32 deep.",
            );
        }
        let base = self.with_file(file, |tree| {
            let mut services = tree.get("services")?.entries().iter();
            self.copy(&services.find(|(own, _)| **own == *name)?.1)
        });
        let Some(mut base) = base.flatten() else {
            return extends
                .drop_with_warning(format!("{} has no service {name}.", self.files.name(file)));
        };
        chain.push(link);
        self.extend(&mut base, file, chain);
        extends.mark_used(format!("The fields of {name} are merged into this service."));
        let (at, tag) = (service.at.clone(), service.tag);
        merge(&mut base, std::mem::replace(service, Field::new(at.clone(), Shape::Null)));
        *service = Field { tag, ..Field::new(at, base.shape) };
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

/// A value of `.env` becomes config under its own name, unless it is made of other variables.
fn as_variable(name: &str, value: &Text) -> Text {
    match value.variables().next() {
        None => Text::variable(name, Some(&value.blanked())),
        Some(_) => value.clone(),
    }
}

/// An override need not have services.
pub(crate) fn is_compose(root: &Value) -> bool {
    let keys: Vec<&str> = root.as_map().into_iter().flat_map(|map| map.keys()).collect();
    let is_section = |key: &&str| SECTIONS.contains(key) || key.starts_with("x-");
    root.get("services").is_some_and(|services| services.as_map().is_some())
        || keys.iter().all(is_section) && keys.iter().any(|key| !matches!(*key, "version" | "name"))
        || is_compose_version_1(root)
}

/// The paths in a file's `include` and `extends`, and those that it mounts.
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

fn services_mut(tree: &mut Field) -> &mut [(Arc<str>, Field)] {
    let Shape::Map(sections) = &mut tree.shape else { return &mut [] };
    match sections.iter_mut().find(|(key, _)| &**key == "services") {
        Some((_, Field { shape: Shape::Map(services), .. })) => services,
        _ => &mut [],
    }
}

/// Config has one default, so a use that gives none takes that of the first use that does.
fn share_defaults(project: &mut Field) {
    let mut defaults = HashMap::new();
    project.each_text(&mut |_, text| {
        for variable in text.variables() {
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
