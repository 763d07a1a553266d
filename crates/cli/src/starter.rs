//! Finds a starter, and reads the design that it names.

use std::path::Path;

use stackform_core::{
    Design, Refusal,
    report::Entry,
    secrets, spelling,
    starters::{self, BUNDLED, DesignSource, Fault, Starter, StarterFile},
    words,
};
use stackform_yaml::Position;

use crate::{
    console::Stream,
    excerpt,
    files::{Input, is_stdin},
    outcome::{Failure, Outcome},
};

pub fn is_starter(input: &Input) -> bool {
    input.text().is_ok_and(|text| starters::is_starter(&text, input.document().as_ref()))
}

/// A file of that name, and otherwise a bundled starter. A folder is neither, so a project that is
/// named after its starter does not hide it.
pub fn find(name: &Path, blank: &Design) -> Outcome<Starter> {
    let shown = name.display().to_string();
    let is_file = is_stdin(name) || name.exists() && !name.is_dir();
    if !is_file && let Some(bundled) = BUNDLED.iter().find(|one| one.name == shown) {
        let opened = StarterFile::read(bundled.file)
            .and_then(|file| Starter::open(file, bundled.design, blank));
        return opened.map_err(|faults| {
            let causes = Vec::from_iter(faults.into_iter().map(|fault| fault.message)).join(" ");
            Failure::usage(format!("The starter {shown} does not fit these schemas. {causes}"))
        });
    }
    if !is_file {
        let similar =
            spelling::suggestion(spelling::closest(&shown, BUNDLED.iter().map(|one| one.name)));
        return Err(Failure::usage(format!(
            "No file or bundled starter is named {}.{similar} To list the bundled ones, run: stackform new --list",
            words::quoted(&shown)
        )));
    }
    let input = Input::read(name)?;
    open(&input, blank).or_else(|faults| {
        Stream::Err.write(&excerpt::entries(&entries(&input, faults), Stream::Err))?;
        Err(Failure::usage(format!("The starter {shown} cannot be used.")))
    })
}

pub fn open(input: &Input, blank: &Design) -> Result<Starter, Vec<Fault>> {
    let text = input.text().map_err(|Refusal { line, column, message }| {
        vec![Fault::unreadable(Position { line, column }, &message)]
    })?;
    let file = StarterFile::read(&text)?;
    let design = match &file.design {
        DesignSource::Text(text) => text.clone(),
        DesignSource::File(name) => {
            read_design(input, name).map_err(|cause| vec![file.unreadable_design(&cause)])?
        }
    };
    Starter::open(file, &design, blank)
}

fn read_design(starter: &Input, name: &str) -> Result<String, String> {
    if name.contains("://") {
        return Err(
            "The command line fetches nothing. Download the design, and give its path.".into()
        );
    }
    let path = starter.folder().join(name);
    if is_stdin(&path) || !path.is_file() {
        return Err(format!(
            "There is no file {}. A design's path starts at the starter's folder.",
            path.display()
        ));
    }
    let input = Input::read(&path).map_err(|failure| failure.message)?;
    input.text().map_err(|refusal| format!("The design cannot be opened. {refusal}"))
}

pub fn entries(input: &Input, faults: Vec<Fault>) -> Vec<Entry> {
    let entry = |Fault { code, severity, position, path, message, stack }| Entry {
        file: Some(input.name.clone()),
        line: position.line,
        column: position.column,
        path: secrets::shown_path(&path),
        code,
        severity,
        message,
        stack,
    };
    faults.into_iter().map(entry).collect()
}
