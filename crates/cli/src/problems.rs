//! A project's problems as text and as JSON, each at the file where its value is written.

use std::{cell::RefCell, rc::Rc};

use serde::Serialize;
use serde_json::{Value, json};
use stackform_core::{Design, Edit, File, Fix, Located, Problem, report::Entry, secrets};
use stackform_yaml::{IndexMap, IndexSet};

use crate::{console::Stream, excerpt, files::Input, project::Project, stacks::StackFiles};

/// An element of `--format json`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Detailed {
    #[serde(flatten)]
    pub entry: Entry,
    end_line: usize,
    end_column: usize,
    fixes: Vec<Value>,
}

type Lines = Rc<IndexSet<usize>>;

pub struct Reporter<'a> {
    project: &'a Project,
    stacks: &'a StackFiles,
    /// Of a project whose program is another file.
    project_file: Option<&'a Design>,
    /// The lines that may hold a secret, by the file's name.
    hidden: RefCell<IndexMap<&'a str, Lines>>,
}

impl<'a> Reporter<'a> {
    pub fn new(
        project: &'a Project,
        stacks: &'a StackFiles,
        project_file: Option<&'a Design>,
    ) -> Self {
        Self { project, stacks, project_file, hidden: RefCell::default() }
    }

    fn input(&self, problem: &Problem, file: File) -> &'a Input {
        let stack = problem.stack.filter(|_| file == File::Stack);
        stack.and_then(|stack| self.stacks.input(stack.name())).unwrap_or(self.project.input(file))
    }

    /// `None` where nothing tells which lines those are.
    fn hidden(&self, problem: &Problem, file: File) -> Option<Lines> {
        let design = match file {
            File::Stack => problem.design().program().stack().map(|_| problem.design())?,
            _ if file == problem.design().file() => problem.design(),
            _ => self.project_file?,
        };
        let find =
            if file == File::Stack { secrets::hidden_stack_lines } else { secrets::hidden_lines };
        let name = &self.input(problem, file).name;
        Some(self.hidden.borrow_mut().entry(name).or_insert_with(|| Rc::new(find(design))).clone())
    }

    pub fn entry(&self, problem: &Problem) -> Entry {
        Entry::of_problem(problem, Some(&self.input(problem, problem.file()).name))
    }

    pub fn text(&self, problems: &[Problem], stream: Stream) -> String {
        let mut by_file = IndexMap::default();
        let mut text = String::new();
        for problem in problems {
            let file = problem.file();
            let name = &self.input(problem, file).name;
            let excerpts = by_file.entry(name).or_insert_with(|| {
                let source = problem.document(file).map(|document| document.text());
                let source = source.or(problem.stack.map(|stack| stack.text())).unwrap_or_default();
                excerpt::Excerpts::hiding(name, source, self.hidden(problem, file), stream)
            });
            text += &excerpts.problem(problem);
        }
        text
    }

    /// The end of a value that may be a secret would tell its length, so its range is empty.
    pub fn detailed(&self, problem: &Problem) -> Detailed {
        let (start, end) = problem.range();
        let is_shown = problem.diagnostic.on_key
            && problem.diagnostic.source.is_none()
            && self.is_plain_key(problem)
            || self.is_shown(problem, problem.file(), start.line..=end.line);
        let end = if is_shown { end } else { start };
        let fixes = problem.diagnostic.fixes.iter().map(|fix| self.fix(problem, fix)).collect();
        Detailed { entry: self.entry(problem), end_line: end.line, end_column: end.column, fixes }
    }

    fn is_plain_key(&self, problem: &Problem) -> bool {
        problem
            .diagnostic
            .path
            .last()
            .and_then(|last| last.as_key())
            .is_some_and(secrets::is_plain_key)
    }

    fn is_shown(
        &self,
        problem: &Problem,
        file: File,
        mut lines: std::ops::RangeInclusive<usize>,
    ) -> bool {
        self.hidden(problem, file).is_some_and(|hidden| !lines.any(|line| hidden.contains(&line)))
    }

    /// An edit may repeat what it replaces or moves, so a fix near a secret has only its title.
    fn fix(&self, problem: &Problem, fix: &Fix) -> Value {
        let document = problem.document(fix.file);
        let is_shown = |path: &stackform_core::Path| {
            let lines = document.and_then(|document| {
                let span = document.entry_span(path)?;
                Some(
                    document.position(span.start).line
                        ..=document.position(span.end.saturating_sub(1).max(span.start)).line,
                )
            });
            secrets::shown_path(path) == path.to_string()
                && lines.is_none_or(|lines| self.is_shown(problem, fix.file, lines))
        };
        let writes_values =
            fix.edits.iter().any(|edit| matches!(edit, Edit::Set { .. } | Edit::Insert { .. }));
        let places = || {
            fix.edits
                .iter()
                .filter(|edit| !matches!(edit, Edit::Insert { .. }))
                .map(Edit::path)
                .chain([&problem.diagnostic.path])
        };
        let is_safe = match writes_values {
            true => places().all(is_shown),
            false => places().all(|path| secrets::shown_path(path) == path.to_string()),
        };
        json!({
            "title": fix.title,
            "safe": fix.safe,
            "file": self.input(problem, fix.file).name,
            "edits": is_safe.then(|| Vec::from_iter(fix.edits.iter().map(edit))),
        })
    }
}

fn edit(edit: &Edit) -> Value {
    let data = |value: &stackform_core::Value| stackform_core::json::Json(value.clone());
    let path = edit.path().to_string();
    match edit {
        Edit::Set { value, .. } => json!({"op": "set", "path": path, "value": data(value)}),
        Edit::Unset { .. } => json!({"op": "unset", "path": path}),
        Edit::Insert { position, key, value, .. } => {
            json!({"op": "insert", "path": path, "position": position, "key": key.as_deref(), "value": data(value)})
        }
        Edit::Move { position, .. } => json!({"op": "move", "path": path, "position": position}),
        Edit::Rename { key, .. } => json!({"op": "rename", "path": path, "key": &**key}),
        Edit::Duplicate { key, .. } => {
            json!({"op": "duplicate", "path": path, "key": key.as_deref()})
        }
    }
}

impl Detailed {
    /// In a text that does not parse, any value may be a secret.
    pub fn of_partial(entry: Entry, located: &Located) -> Self {
        let key = located.span.filter(|_| located.diagnostic.on_key);
        let end_column = entry.column + key.map_or(0, |key| key.end - key.start);
        Self { end_line: entry.line, end_column, fixes: Vec::new(), entry }
    }

    pub fn without_details(entry: Entry) -> Self {
        Self { end_line: entry.line, end_column: entry.column, fixes: Vec::new(), entry }
    }
}
