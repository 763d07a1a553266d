//! The supplied files, found by the paths that Compose files give. Nothing else can be read.

use std::cell::{Cell, RefCell};

use stackform_yaml::{IndexMap, Path};

use super::{
    dotenv,
    field::{Field, Shape},
    interpolation::Lookup,
    text::Text,
};
use crate::{Node, Reader, Refusal, Source};

/// Variables, `extends` and `env_file` all repeat what was written once.
const MAX_REPEATED_BYTES: usize = 4 * stackform_yaml::MAX_BYTES;

#[derive(Default)]
pub struct Budget(Cell<usize>);

impl Budget {
    /// Whether that much may still be copied.
    pub fn spend(&self, bytes: usize) -> bool {
        self.0.set(self.0.get().saturating_add(bytes));
        self.0.get() <= MAX_REPEATED_BYTES
    }

    pub fn copy(&self, text: &Text) -> Option<Text> {
        (self.spend(0) && self.spend(text.weight())).then(|| text.clone())
    }

    pub fn check(&self) -> Result<(), Refusal> {
        let message = "With their variables, extends and env_file written out, the Compose files \
            are over the size limit of 32 MiB.";
        if self.spend(0) { Ok(()) } else { Err(Refusal::general(message)) }
    }
}

pub struct Files<'a> {
    pub sources: &'a [&'a Source],
    pub budget: Budget,
    pub reader: RefCell<&'a mut Reader>,
    /// The folder of the project's first file.
    pub(super) project_folder: String,
    paths: Vec<String>,
    /// For each source, whether anything has read it.
    used: Vec<Cell<bool>>,
    /// The lines of environment files, by source and line, so that each is reported as one place.
    lines: RefCell<IndexMap<(usize, usize), Node>>,
}

impl<'a> Files<'a> {
    pub fn new(sources: &'a [&'a Source], reader: &'a mut Reader) -> Self {
        Self {
            sources,
            budget: Budget::default(),
            reader: RefCell::new(reader),
            project_folder: String::new(),
            paths: sources.iter().map(|source| join("", &source.name)).collect(),
            used: vec![Cell::new(false); sources.len()],
            lines: RefCell::default(),
        }
    }

    pub fn name(&self, file: usize) -> &'a str {
        self.sources.get(file).map_or("", |source| &source.name)
    }

    pub fn folder(&self, file: usize) -> &str {
        self.paths.get(file).map_or("", |path| split(path).0)
    }

    /// The source with exactly this path.
    pub(super) fn at(&self, path: &str) -> Option<usize> {
        self.paths.iter().position(|own| own == path)
    }

    /// The source at `path` from `folder`, or else the only one with that file's name: a browser
    /// tells no folders.
    pub fn find(&self, folder: &str, path: &str) -> Option<usize> {
        let wanted = join(folder, path);
        let exact = self.at(&wanted);
        let (wanted_folder, name) = split(&wanted);
        // Every folder may have a file of these names, and the project's own is another.
        let is_ambiguous = (name == ".env" || is_default_name(name)) && wanted_folder != folder;
        let mut same_name = self.paths.iter().enumerate().filter(|(_, own)| split(own).1 == name);
        let only = same_name.next().filter(|_| !is_ambiguous && same_name.next().is_none());
        exact.or(only.map(|(file, _)| file))
    }

    /// The same, for a path in the loaded project.
    pub fn find_in_project(&self, path: &str) -> Option<usize> {
        self.find(&self.project_folder, path)
    }

    /// The sources below a folder of the loaded project, each with its path from there.
    pub fn in_project_folder(&self, folder: &str) -> Vec<(usize, &str)> {
        let start = join(&self.project_folder, folder) + "/";
        let paths = self.paths.iter().enumerate();
        paths.filter_map(|(file, path)| Some((file, path.strip_prefix(&start)?))).collect()
    }

    pub fn read(&self, file: usize) -> &'a str {
        if let Some(used) = self.used.get(file) {
            used.set(true);
        }
        self.sources.get(file).map_or("", |source| &source.text)
    }

    /// The place in the report for the file as a whole.
    pub fn whole(&self, file: usize) -> Node {
        self.place(file, 0, &Path::root())
    }

    fn place(&self, file: usize, line: usize, path: &Path) -> Node {
        let open = || self.reader.borrow_mut().place(self.name(file), &Path::root(), line.max(1));
        self.lines.borrow_mut().entry((file, line)).or_insert_with(open).at(path)
    }

    /// The variables of an environment file. `remember` is as for [`dotenv::read`].
    pub fn environment(
        &self,
        file: usize,
        lookup: Lookup,
        remember: fn(&str, &Text) -> Text,
    ) -> Result<Vec<(String, Field)>, Refusal> {
        let text = self.read(file);
        self.budget.spend(text.len());
        self.budget.check()?;
        let assignments =
            dotenv::read(text, lookup, &self.budget, remember).map_err(|(line, message)| {
                Refusal { file: self.name(file).to_owned(), line, column: 1, message }
            })?;
        self.fields(file, assignments)
    }

    /// The same with `format: raw`, in which all that follows the `=` is the value.
    pub fn raw_environment(&self, file: usize) -> Result<Vec<(String, Field)>, Refusal> {
        self.budget.spend(self.read(file).len());
        self.fields(file, dotenv::read_raw(self.read(file)))
    }

    fn fields(
        &self,
        file: usize,
        assignments: Vec<dotenv::Assignment>,
    ) -> Result<Vec<(String, Field)>, Refusal> {
        self.budget.spend(64 * assignments.len());
        self.budget.check()?;
        let field = |one: dotenv::Assignment| {
            let at = self.place(file, one.line, &Path::root().key(one.name.as_str()));
            (one.name, Field::new(at, one.value.map_or(Shape::Null, Shape::Scalar)))
        };
        Ok(assignments.into_iter().map(field).collect())
    }

    pub fn unread(&self) -> impl Iterator<Item = usize> {
        self.used.iter().enumerate().filter(|(_, used)| !used.get()).map(|(file, _)| file)
    }
}

/// The names under which Compose finds a project's first file by itself.
pub(crate) fn is_default_name(path: &str) -> bool {
    let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
    matches!(name.trim_start_matches("docker-"), "compose.yaml" | "compose.yml")
}

pub(crate) fn is_override_name(path: &str) -> bool {
    split(path).1.contains(".override.")
}

/// A path's folder and last name.
pub fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

/// Without `.` and `..`, with forward slashes, and with none at either end.
pub fn join(folder: &str, path: &str) -> String {
    let folder = if path.starts_with('/') { "" } else { folder };
    let mut names = Vec::new();
    for name in folder.split('/').chain(path.split(['/', '\\'])) {
        match name {
            "" | "." => {}
            ".." if names.last().is_some_and(|last| *last != "..") => drop(names.pop()),
            _ => names.push(name),
        }
    }
    names.join("/")
}
