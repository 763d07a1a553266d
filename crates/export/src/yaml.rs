//! Pulumi YAML as a target. These functions link no printer.

use stackform_check::secrets;
use stackform_model::{
    Design,
    program::{Declaration, Program, Role, part, part_path},
};
use stackform_yaml::{Document, Edit, IndexSet, Path, Span, Value};

use super::{Language, Project, Refusal, order, project_files};

/// The design as it is written. One that is no project file of its own, as a Main.yaml is not,
/// gets one beside it. The commands are for the stack of `first`.
pub fn project(design: &Design, first: &Design) -> Project {
    let program = design.program();
    let is_project_file = program.project_file().is_none()
        && program.name().is_some()
        && part(program.root(), "runtime").is_some();
    let main_file = if is_project_file { Language::Yaml.main_file() } else { "Main.yaml" };
    let mut project = Project {
        files: [(main_file.to_owned(), design.text().to_owned())].into(),
        main_file: main_file.to_owned(),
        commands: project_files::commands(first.program(), Vec::new()),
        warnings: [project_files::warnings(program), unmarked_secrets(program)].concat(),
    };
    if !is_project_file {
        let own = program.project_file().and_then(beside_its_program);
        let text = own.unwrap_or_else(|| project_files::project_file(program, Value::from("yaml")));
        project.files.insert("Pulumi.yaml".into(), text);
    }
    let Project { commands, warnings, .. } = &project;
    let notes =
        [project_files::text_from_stacks(program, Language::Yaml), warnings.clone()].concat();
    let readme = project_files::readme(program, Language::Yaml, main_file, commands, &notes);
    project.files.insert(project_files::README.into(), readme);
    project
}

/// Pulumi YAML reads a `project:key` entry as it is declared, even if a stack sets it as a secret.
fn unmarked_secrets(program: &Program) -> Vec<String> {
    let is_unmarked = |name: &String| {
        let config = program.named(name).and_then(|entry| entry.config());
        program.own_key(name).is_some() && config.is_some_and(|config| !config.secret)
    };
    let warning = |name: String| {
        format!(
            "Declare {name} with secret: true, or Pulumi keeps its value unencrypted in the state."
        )
    };
    secrets::secret_config(program).into_iter().filter(is_unmarked).map(warning).collect()
}

/// A project file without its `main`, which would lead away from the exported Main.yaml.
fn beside_its_program(project_file: &Document) -> Option<String> {
    let main = part_path(project_file.root(), &Path::root(), "main");
    Some(project_file.apply(&[Edit::unset(&main)]).ok()?.text().to_owned())
}

/// The one resource or variable with this key and what it needs, ready to paste into a design.
pub fn snippet(design: &Design, key: &str) -> Result<String, Vec<Refusal>> {
    Ok(sections(design, &needed(design, key)?))
}

/// The design without whatever the declaration with this key does not need.
pub(super) fn reduced(design: &Design, key: &str) -> Result<Design, Vec<Refusal>> {
    let header = Value::map([("name", project_files::name(design.program())), ("runtime", "yaml")])
        .to_yaml();
    let reduced = design.with_policy(None).with_text(&(header + &snippet(design, key)?));
    reduced.map_err(|refusal| vec![Refusal::new(&Path::root(), refusal.message)])
}

fn needed<'a>(design: &'a Design, key: &str) -> Result<IndexSet<&'a Path>, Vec<Refusal>> {
    let program = design.program();
    let Some(declaration) = program.named(key) else {
        return Err(vec![Refusal::new(
            &Path::root(),
            format!("The design has no resource or variable named \"{key}\"."),
        )]);
    };
    Ok(order::with_needs(program, [&**declaration]).into_iter().map(|one| &one.path).collect())
}

fn sections(design: &Design, kept: &IndexSet<&Path>) -> String {
    let mut text = String::new();
    let mut section = None;
    let declarations =
        design.program().declarations().iter().filter(|one| one.role != Role::Output);
    for declaration in declarations.filter(|one| kept.contains(&one.path)) {
        let own = declaration.path.segments().first().and_then(|segment| segment.as_key());
        if section != own {
            text += &format!("{}:\n", own.unwrap_or_default());
            section = own;
        }
        let entry = as_written(design, declaration).unwrap_or_else(|| {
            Value::map([(declaration.name.clone(), declaration.value.clone())]).to_yaml()
        });
        text.extend(
            entry
                .lines()
                .map(|line| if line.is_empty() { "\n".to_owned() } else { format!("  {line}\n") }),
        );
    }
    text
}

/// An entry's own lines and its comments, moved to the margin, if they read the same there.
fn as_written(design: &Design, declaration: &Declaration) -> Option<String> {
    let Span { start, end } = design.document().entry_span(&declaration.path)?;
    let (before, after) = (design.text().get(..start)?, design.text().get(end..)?);
    let indentation = before.rsplit('\n').next().filter(|margin| margin.trim().is_empty())?;
    let above: Vec<_> = before
        .lines()
        .rev()
        .skip(1)
        .map(str::trim)
        .take_while(|line| line.starts_with('#'))
        .collect();
    let comment =
        after.lines().next().filter(|rest| rest.starts_with(' ') && rest.trim().starts_with('#'));
    let body = format!("{}{}", design.text().get(start..end)?, comment.unwrap_or_default());
    let lines = above
        .into_iter()
        .rev()
        .chain(body.lines().map(|line| line.strip_prefix(indentation).unwrap_or(line)));
    let entry: String = lines.flat_map(|line| [line, "\n"]).collect();
    (entry.parse::<Value>().ok()?.get(&declaration.name) == Some(&declaration.value))
        .then_some(entry)
}
