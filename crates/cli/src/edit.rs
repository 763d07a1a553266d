//! `stackform set` and `stackform unset`

use std::path::PathBuf;

use clap::Args;
use stackform_core::{
    Catalog, Design, Diagnostic, Refusal, Severity,
    catalog::{Class, Shape},
    program::{Expr, Scope},
    spelling::closest,
};
use stackform_yaml::{Document, Edit, IndexMap, Path, Value};

use crate::{
    console::{Stream, note},
    excerpt,
    files::{Input, is_stdin},
    outcome::{Failure, Outcome, Status},
    project::{Project, is_in_program, is_named},
    value::Argument,
};

#[derive(Args)]
struct FieldArguments {
    /// A Pulumi YAML program or its project's folder; - is standard input
    file: PathBuf,
    /// From the document's root, such as resources.api.properties.containers[0].env["log.level"]
    #[arg(value_parser = path)]
    path: Path,
    /// Replace the file instead of printing it
    #[arg(long)]
    write: bool,
}

#[derive(Args)]
pub struct Set {
    #[command(flatten)]
    place: FieldArguments,
    /// YAML: 3 is a number, '"3"' a string, '[a, b]' a list
    #[arg(allow_hyphen_values = true)]
    value: Argument,
}

#[derive(Args)]
pub struct Unset {
    #[command(flatten)]
    place: FieldArguments,
}

/// The file to edit.
struct Target {
    file: PathBuf,
    /// Its project's Pulumi.yaml, if it is a program apart from that.
    project_file: Option<Document>,
    /// The text of its project's program, if it is a Pulumi.yaml apart from that.
    main_text: Option<String>,
}

/// An empty argument is more often an unset shell variable than a wish to replace everything.
fn path(text: &str) -> Result<Path, String> {
    if text.is_empty() {
        return Err("name a place in the document, such as resources.api.type".to_owned());
    }
    text.parse().map_err(|error: stackform_yaml::PathError| error.to_string())
}

impl Set {
    pub fn run(self) -> Outcome {
        self.place.change(Some(&self.value))
    }
}

impl Unset {
    pub fn run(self) -> Outcome {
        self.place.change(None)
    }
}

impl FieldArguments {
    /// Sets the value, or without one removes what is there.
    fn change(&self, value: Option<&Argument>) -> Outcome {
        if self.write && is_stdin(&self.file) {
            return Err(Failure::usage("Standard input cannot be written to. Leave out --write."));
        }
        let Target { file, project_file, main_text } = self.target(value.is_some())?;
        let input = if self.write { Input::read_to_edit(&file)? } else { Input::read(&file)? };
        let before = match input.text().and_then(|text| editable(&text)) {
            Ok(document) => document,
            Err(refusal) => {
                Stream::Err.write(&excerpt::refusal(&input, &refusal, Stream::Err))?;
                return Ok(Status::Refused);
            }
        };
        let blank = Design::open(Design::BLANK, &Catalog::bundled()).map_err(Failure::usage)?;
        let design = blank.with_document(before.clone()).ok();
        let design = match (&project_file, &main_text) {
            (Some(project_file), _) => design.map(|design| design.in_project(project_file)),
            (None, Some(main_text)) => design.map(|design| design.as_project_file_of(main_text)),
            (None, None) => design,
        };
        if let (Some(design), Some(value)) = (&design, value) {
            self.refuse_other_type_for_text(design, value)?;
        }
        let edit = match value {
            Some(argument) => Edit::set(&self.path, argument.value.clone()),
            None => Edit::unset(&self.path),
        };
        let after = before.apply(&[edit]);
        let after = after.map_err(|error| Failure::refused(format!("{}: {error}", input.name)))?;
        if self.write {
            input.save(after.text())?;
        } else {
            Stream::Out.write(after.text())?;
        }
        if value.is_none() && before.root().at(&self.path).is_none() {
            note(nothing_there(before.root(), &self.path));
        } else if let Some(design) = design {
            report_new_problems(&input.name, &design, &after)?;
        }
        Ok(Status::Done)
    }

    /// The file that was named, or of a folder's project, the one where Pulumi reads the path.
    fn target(&self, is_set: bool) -> Outcome<Target> {
        let is_folder = self.file.is_dir() && !is_stdin(&self.file);
        let as_named = Target { file: self.file.clone(), project_file: None, main_text: None };
        let project = match is_folder || self.file.is_file() && !is_stdin(&self.file) {
            true => Project::open(&self.file)?,
            false => return Ok(as_named),
        };
        let source = project.input(project.file_of(&self.path));
        let project_file = project.project_file.as_ref();
        let is_program = |file: &std::path::Path| project.program.is_at(file);
        let target = |file: &std::path::Path| Target {
            file: file.to_owned(),
            project_file: project_file.filter(|_| is_program(file)).map(|one| one.document.clone()),
            main_text: project_file
                .filter(|one| one.input.is_at(file))
                .map(|_| project.program.lossy_text()),
        };
        if is_folder && is_named(source, std::slice::from_ref(&self.file)) {
            return Ok(target(source.path()));
        }
        let is_ignored = project_file.is_some_and(|named| {
            let can_be_removed = !is_set && named.document.root().at(&self.path).is_some();
            named.input.is_at(&self.file) && is_in_program(&self.path) && !can_be_removed
        });
        if is_folder || is_ignored {
            let (path, source) = (&self.path, &source.name);
            return Err(Failure::refused(format!(
                "Nothing was changed, as Pulumi reads {path} from {source}. Name that file."
            )));
        }
        Ok(target(&self.file))
    }

    /// `Note: read this` and `[staged]` are a map and a list to YAML, and `1.10` is 1.1.
    fn refuse_other_type_for_text(&self, design: &Design, argument: &Argument) -> Outcome<()> {
        let scope = Scope::new(design.program());
        let (field, owner) = (scope.field(&self.path), design.program().owner(&self.path));
        let is_text_config = owner.value_path() == self.path
            && owner.config().is_some_and(|config| config.class() == Some(Class::Text));
        let takes_text = matches!(field.shape(), Shape::String);
        let holds_text = matches!(field.shape(), Shape::Any) && field.text().is_some();
        let loses_text = (takes_text || holds_text) && argument.loses_spelling();
        let noun = match (Expr::of(&argument.value), &argument.value) {
            (Expr::List(_), _) if takes_text => "a list",
            (Expr::Map(_), _) if takes_text => "a map",
            (_, Value::Number(_)) if is_text_config || loses_text => "a number",
            (_, Value::Bool(_)) if is_text_config => "a boolean",
            _ => return Ok(()),
        };
        let (path, advice) = (&self.path, argument.how_to_quote());
        Err(Failure::usage(format!("{path} takes text, and YAML reads this as {noun}. {advice}")))
    }
}

/// Of several documents, a path could mean any, unless they are programs: Pulumi reads the first.
fn editable(text: &str) -> Result<Document, Refusal> {
    Document::parse(text).or_else(|error| {
        if let Ok(design) = Design::open(text, &Catalog::default()) {
            return Ok(design.document().clone());
        }
        let blank = Design::open(Design::BLANK, &Catalog::bundled())?;
        let partial = blank.partial(text, stackform_core::secrets::syntax_refusal(&error));
        Err(partial.refusal().clone())
    })
}

fn nothing_there(root: &Value, path: &Path) -> String {
    let missing = path
        .segments()
        .iter()
        .try_fold(root, |parent, segment| parent.child(segment).ok_or((parent, segment)));
    let similar = missing.err().and_then(|(parent, segment)| {
        let typed = segment.as_key()?;
        Some(format!(" Did you mean {:?} for {typed:?}?", closest(typed, parent.as_map()?.keys())?))
    });
    format!("There is nothing at {path}, so nothing changed.{}", similar.unwrap_or_default())
}

/// A mistyped path or a removed resource shows at once, but does not stop the edit: a script may
/// need several to get from one sound program to the next.
fn report_new_problems(file: &str, before: &Design, after: &Document) -> Outcome<()> {
    let Ok(after) = before.with_document(after.clone()) else { return Ok(()) };
    // Not by path: removing an item shifts the paths of the old problems after it.
    let mut known: IndexMap<_, usize> = IndexMap::default();
    for old in before.diagnostics() {
        *known.entry((old.code, &old.message)).or_default() += 1;
    }
    let mut new: Vec<&Diagnostic> = Vec::new();
    for diagnostic in after.diagnostics().iter().filter(|one| one.severity != Severity::Info) {
        match known.get_mut(&(diagnostic.code, &diagnostic.message)) {
            Some(count @ 1..) => *count -= 1,
            _ => new.push(diagnostic),
        }
    }
    if !new.is_empty() {
        note("The edit was made, and brings these problems:\n");
    }
    Stream::Err.write(&excerpt::diagnostics(file, &after, new, Stream::Err))
}
