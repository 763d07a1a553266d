//! Where a starter's path leads in a project, which may have been edited since it was made.

use stackform_check::secrets;
use stackform_model::{
    Design, File, Project, Source,
    catalog::Shape,
    program::{Declaration, Expr, Program, Role},
    stack::holds_secure,
};
use stackform_yaml::{Document, Path, Segment, Value};

use crate::{Question, Starter, literal};

pub(crate) struct Place {
    /// The field.
    pub path: Path,
    /// What the field itself holds. Null if it is not set.
    pub written: Value,
    /// The config key that the field is one reference to.
    pub key: Option<String>,
    /// Where its value is written: in the field, in the key's default or in a stack's file.
    pub source: Source,
    /// That value, as a design would write it.
    pub value: Value,
    /// Its key is one that only Pulumi can set.
    pub is_secret_config: bool,
}

impl Starter {
    /// `None` where the project lacks the resource, or the named item, that the path is in.
    pub(crate) fn place(
        &self,
        project: &Project,
        stack: Option<&str>,
        path: &Path,
    ) -> Option<Place> {
        let (original, program) = (self.project.design().program(), project.design().program());
        let (first_owner, owner) = (original.owner(path), program.owner(path));
        if owner.role == Role::Project && first_owner.role != Role::Project {
            return None;
        }
        let is_key = owner.role == Role::Config
            && (*path == first_owner.path || *path == first_owner.value_path());
        let path = if is_key {
            owner.value_path()
        } else {
            follow(original.root(), program.root(), path)?
        };
        let written = program.root().at(&path).cloned().unwrap_or_default();
        let entry = if is_key { Some(&**owner) } else { config_read_by(program, &written) };
        let source = Source { file: File::Program, path: path.clone() };
        let value = written.clone();
        let place = Place { path, written, key: None, source, value, is_secret_config: false };
        Some(match entry {
            Some(entry) if is_key => {
                Place { written: Value::Null, ..place }.in_config(project, stack, entry)
            }
            Some(entry) => place.in_config(project, stack, entry),
            None => place,
        })
    }

    /// Those of a question's paths that the project has.
    pub(crate) fn places(
        &self,
        project: &Project,
        stack: Option<&str>,
        question: &Question,
    ) -> Vec<Place> {
        question.all_paths().iter().filter_map(|path| self.place(project, stack, path)).collect()
    }

    /// Whether a question's present answer may be a secret, and so belongs in no log.
    pub fn may_be_secret(
        &self,
        project: &Project,
        stack: Option<&str>,
        question: &Question,
    ) -> bool {
        self.places(project, stack, question).iter().any(|place| {
            let Source { file, path } = &place.source;
            let Some(document) = document(project, *file, stack) else { return true };
            let hidden = match file {
                File::Program => secrets::hidden_lines(project.design()),
                File::Stack => secrets::hidden_stack_lines(project.design_in(stack)),
                File::Project => match Design::open(document.text(), project.design().catalog()) {
                    Ok(own) => {
                        secrets::hidden_lines(&own.as_project_file_of(project.design().text()))
                    }
                    Err(_) => return true,
                },
            };
            let span = document.span(path).unwrap_or_else(|| document.locate(path));
            let line = |offset| document.position(offset).line;
            let mut lines = line(span.start)..=line(span.end);
            place.is_secret_config
                || !place.value.is_null() && lines.any(|line| hidden.contains(&line))
        })
    }
}

impl Place {
    fn in_config(self, project: &Project, stack: Option<&str>, entry: &Declaration) -> Self {
        let program = project.design().program();
        let (key, config) = (program.stack_key(entry), entry.config());
        let stack = stack.and_then(|name| project.stack(name));
        let settings = stack.map(|stack| stack.settings(program.name())).unwrap_or_default();
        let default = config.and_then(|config| config.default).unwrap_or(&Value::Null);
        let (source, value, is_data) = match settings.into_iter().rfind(|one| one.key == key) {
            Some(own) => (Source { file: File::Stack, path: own.path }, own.value, true),
            None => {
                let file = if entry.is_inherited { File::Project } else { File::Program };
                let source =
                    program.source_of(entry).unwrap_or(Source { file, path: entry.value_path() });
                (source, default, entry.is_verbatim())
            }
        };
        let is_secret_config = config.is_some_and(|config| config.secret) || holds_secure(value);
        let value = match value {
            _ if is_secret_config => Value::Null,
            value if is_data => literal::written(value, Shape::Any),
            value => value.clone(),
        };
        Self { key: Some(key), source, value, is_secret_config, ..self }
    }

    /// `value` is as a design writes it, and null for none.
    pub fn holds(&self, value: &Value) -> bool {
        let is_own_reference = self.key.is_some() && !value.is_null() && self.written == *value;
        is_own_reference || literal::is_same(&self.value, value)
    }
}

fn config_read_by<'a>(program: &'a Program, written: &Value) -> Option<&'a Declaration> {
    let Expr::Reference(reference) = Expr::of(written) else { return None };
    let entry = program.named(&reference.root)?;
    (entry.role == Role::Config && reference.accessors.is_empty()).then_some(entry)
}

/// A path of `original` in `edited`, where a list's item is known by its `name` if it has moved.
/// `None` if such an item is gone.
pub(crate) fn follow(original: &Value, edited: &Value, path: &Path) -> Option<Path> {
    let (mut original, mut edited) = (Some(original), Some(edited));
    let mut followed = Vec::new();
    for step in path.segments() {
        let lists =
            original.and_then(Value::as_list).map(|old| (old, edited.and_then(Value::as_list)));
        let own = match (step, lists) {
            (Segment::Index(index), Some((old, new))) => {
                Segment::Index(position(old, new.unwrap_or_default(), *index)?)
            }
            _ => step.clone(),
        };
        original = original.and_then(|parent| parent.child(step));
        edited = edited.and_then(|parent| parent.child(&own));
        followed.push(own);
    }
    Some(followed.into_iter().collect())
}

fn position(old: &[Value], new: &[Value], index: usize) -> Option<usize> {
    let Some(name) = old.get(index).and_then(|item| item.get("name")) else { return Some(index) };
    let present = new.get(index).map(|item| item.get("name"));
    if present == Some(Some(name)) {
        return Some(index);
    }
    // With a name that no item had, the one in its place is the same item, renamed.
    let is_renamed = present.is_some_and(|own| old.iter().all(|item| item.get("name") != own));
    new.iter().position(|item| item.get("name") == Some(name)).or(is_renamed.then_some(index))
}

pub(crate) fn document<'a>(
    project: &'a Project,
    file: File,
    stack: Option<&str>,
) -> Option<&'a Document> {
    match file {
        File::Program => Some(project.design().document()),
        File::Project => project.design().program().project_file(),
        File::Stack => project.stack(stack?)?.document().ok(),
    }
}
