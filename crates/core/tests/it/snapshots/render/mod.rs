//! The core's answers as text, for the snapshot tests and for `examples/record.rs`.
//!
//! The text holds what a user sees: words, figures and paths. It never holds the `Debug` form of
//! a type, so renaming a type or a field changes this module and no snapshot.

/// Appends a formatted line to a `String`.
macro_rules! put {
    ($out:expr, $($format:tt)*) => {{
        $out.push_str(format!($($format)*).trim_end());
        $out.push('\n');
    }};
}

mod findings;
mod overview;
mod reach;
mod sizing;

use stackform_core::{
    Catalog, Design, Edit, Fix,
    export::{self, Target},
    import::{self, Format, Options, Platform, Source},
    insight::{self, VIEWS},
    report,
};

/// Answers that are not empty, each under its title.
pub fn sections<T: AsRef<str>>(answers: impl IntoIterator<Item = (T, String)>) -> String {
    let mut out = String::new();
    for (title, answer) in answers {
        if !answer.is_empty() {
            put!(out, "==== {}\n{answer}", title.as_ref());
            out.push('\n');
        }
    }
    out
}

/// The design, or the diagnostic that says why the text cannot be opened.
pub fn open(text: &str, catalog: &Catalog) -> Result<Design, String> {
    Design::open(text, catalog)
        .map_err(|refusal| entry_text(&report::Entry::of_refusal(&refusal, None)))
}

pub fn diagnostics(design: &Design) -> String {
    let mut out = String::new();
    for (entry, diagnostic) in report::entries(design, None).iter().zip(design.diagnostics()) {
        out += &entry_text(entry);
        for fix in &diagnostic.fixes {
            write_fix(&mut out, fix);
        }
    }
    if out.is_empty() {
        put!(out, "No diagnostics.");
    }
    out
}

fn entry_text(entry: &report::Entry) -> String {
    let report::Entry { line, column, path, code, severity, message, .. } = entry;
    format!("{line}:{column} {} {code} [{path}]\n  {message}\n", severity.name())
}

fn write_fix(out: &mut String, fix: &Fix) {
    put!(out, "  {}: {}", if fix.safe { "safe fix" } else { "choice" }, fix.title);
    write_edits(out, &fix.edits);
}

fn write_edits(out: &mut String, edits: &[Edit]) {
    let as_key = |key: Option<&str>| key.map_or(String::new(), |key| format!(" as {key}"));
    for edit in edits {
        match edit {
            Edit::Set { path, value } => put!(out, "    set {path} to {}", value.to_flow()),
            Edit::Unset { path } => put!(out, "    unset {path}"),
            Edit::Insert { path, position, key, value } => {
                let key = as_key(key.as_deref());
                put!(out, "    insert in {path} at {position}{key}: {}", value.to_flow());
            }
            Edit::Move { path, position } => put!(out, "    move {path} to {position}"),
            Edit::Rename { path, key } => put!(out, "    rename {path} to {key}"),
            Edit::Duplicate { path, key } => {
                put!(out, "    duplicate {path}{}", as_key(key.as_deref()));
            }
        }
    }
}

/// Each view's name and answer. The answer is empty where the view has nothing to show.
pub fn views(design: &Design) -> [(&'static str, String); 6] {
    let network = insight::reach::Network::of(design, VIEWS);
    [
        ("overview", overview::overview(design)),
        ("reach", reach::rules(design, &network)),
        ("questions", reach::questions(&network)),
        ("probes", sizing::probes(design)),
        ("capacity", sizing::capacity(design)),
        ("addresses", sizing::addresses(design)),
    ]
}

/// The review table, then what the table leaves out: each field's path and each alias.
pub fn changes(old: &Design, new: &Design) -> String {
    let changes = insight::changes::between(old, new, VIEWS);
    let traffic = insight::reach::changes(old, new, VIEWS);
    let mut out = insight::changes::markdown(&changes, &traffic);
    out.push('\n');
    for change in &changes {
        put!(out, "{} {} ({}) [{}]", change.action.id(), change.name, change.title, change.path);
        for note in change.notes.iter().chain(&change.refusal) {
            put!(out, "  {note}");
        }
        for field in &change.fields {
            let before = field.before.as_deref().unwrap_or("(unset)");
            let after = field.after.as_deref().unwrap_or("(unset)");
            let note = field.note.as_deref().unwrap_or_default();
            let (label, path, effect) = (&field.label, &field.path, field.effect.id());
            put!(out, "  {label} [{path}]: {before} -> {after} ({effect}) {note}");
        }
        if let Some(alias) = &change.alias {
            write_fix(&mut out, alias);
        }
    }
    reach::write_changes(&mut out, &traffic);
    out
}

/// The project for each target: the main file, and the other files that `shows_file` accepts.
pub fn exports(design: &Design, shows_file: fn(&str) -> bool) -> String {
    sections(Target::ALL.map(|target| (target.id(), exported(design, target, shows_file))))
}

fn exported(design: &Design, target: Target, shows_file: fn(&str) -> bool) -> String {
    let mut out = String::new();
    match export::project(design, target) {
        Ok(project) => {
            for warning in &project.warnings {
                put!(out, "warning: {warning}");
            }
            for command in &project.commands {
                put!(out, "$ {command}");
            }
            for (name, text) in &project.files {
                put!(out, "---- {name}");
                if *name == project.main_file || shows_file(name) {
                    out += text;
                }
            }
        }
        Err(refusals) => {
            for refusal in refusals {
                put!(out, "refused [{}]: {}", refusal.path, refusal.reason);
            }
        }
    }
    out
}

pub struct Import {
    /// `cpln`, `kubernetes`, or `as-is` for a format that has no choice of platform.
    pub target: &'static str,
    /// The design and the report, or the refusal.
    pub text: String,
    pub design: Option<Design>,
}

/// Imports the sources to each platform that takes their format.
pub fn imports(sources: &[Source], format: &Format, catalog: &Catalog) -> Vec<Import> {
    let choices = stackform_core::platforms::IMPORT.choices(format);
    if choices.is_empty() {
        return vec![imported(sources, None, catalog)];
    }
    let targets = choices.iter().map(|target| Platform::named(target.platform.name));
    targets.map(|to| imported(sources, to, catalog)).collect()
}

fn imported(sources: &[Source], to: Option<Platform>, catalog: &Catalog) -> Import {
    let target = to.map_or("as-is", Platform::name);
    let options = Options { to, gvc: Some("shop".into()), ..Options::default() };
    let imported = match import::import(sources, &options, catalog, &mut |_| {}) {
        Ok(imported) => imported,
        Err(refusal) => {
            return Import { target, text: format!("refused: {refusal}\n"), design: None };
        }
    };
    let design = open(&imported.text, catalog);
    let text = sections([
        ("design", imported.text),
        ("resources", imported.resources.join(", ")),
        ("report", imported.report.to_text(true)),
        ("diagnostics", design.as_ref().map_or_else(String::clone, diagnostics)),
    ]);
    Import { target, text, design: design.ok() }
}
