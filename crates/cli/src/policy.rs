//! `--policy`

use std::{
    fs,
    path::{Path, PathBuf},
    time::SystemTime,
};

use clap::Args;
use stackform_core::{
    Design, Policy, Refusal,
    policy::{Day, Fault, Parent, Resolver, dated},
};

use crate::{
    files::{Input, Schemas},
    outcome::{Failure, Outcome},
};

/// What designs are judged by.
#[derive(Args)]
pub struct Standard {
    /// A policy that designs must keep to
    #[arg(long, value_name = "FILE")]
    policy: Option<PathBuf>,
    /// The day to judge the policy's waivers on, as 2027-03-31 [default: today, in UTC]
    #[arg(long, value_name = "DAY", requires = "policy")]
    today: Option<Day>,
    #[command(flatten)]
    schemas: Schemas,
}

impl Standard {
    /// An empty design with the catalog and the policy. `inputs` are the command's other files.
    pub fn blank(&self, inputs: &[PathBuf]) -> Outcome<Design> {
        let inputs: Vec<_> = inputs.iter().chain(&self.policy).cloned().collect();
        let catalog = self.schemas.catalog(&inputs)?;
        let blank = Design::open(Design::BLANK, &catalog).map_err(Failure::usage)?;
        let Some(path) = &self.policy else { return Ok(blank) };
        let text = resolved(&Input::read(path)?).map_err(|fault| unusable(path, &fault))?;
        let text = match self.today.clone().or_else(today) {
            Some(today) => dated(&text, &today),
            None => text,
        };
        let blank = blank.with_policy(Some(&text));
        match blank.policy().and_then(Policy::fault) {
            Some(fault) => Err(unusable(path, fault)),
            None => Ok(blank),
        }
    }
}

fn unusable(policy: &Path, Fault { file, refusal }: &Fault) -> Failure {
    let Refusal { line, column, message } = refusal;
    let file = if file.is_empty() { &policy.display().to_string() } else { file };
    Failure::usage(format!("{file}:{line}:{column}: The policy cannot be used. {message}"))
}

fn today() -> Option<Day> {
    let now = SystemTime::now();
    // The formatter panics before 1970.
    now.duration_since(SystemTime::UNIX_EPOCH).ok()?;
    humantime::format_rfc3339(now).to_string().split_once('T')?.0.parse().ok()
}

/// The policy with the files that it extends. Standard input is in no folder, so it can extend none.
fn resolved(first: &Input) -> Result<String, Fault> {
    let text = |input: &Input, name: &str| {
        input.text().map_err(|refusal| Fault { file: name.to_owned(), refusal })
    };
    // A pipe has no real path either.
    let real = fs::canonicalize(first.path()).ok().filter(|it| !first.is_stdin() && it.is_file());
    let Some(location) = real else { return text(first, &first.name) };
    let mut resolver = Resolver::default();
    resolver.give(&location.to_string_lossy(), &first.name, &text(first, &first.name)?)?;
    while let Some(parent) = resolver.wanted() {
        let input = read(&parent).map_err(|cause| resolver.unreadable(&cause))?;
        let name = name_of(input.path());
        resolver.give(&input.path().to_string_lossy(), &name, &text(&input, &name)?)?;
    }
    Ok(resolver.finish())
}

/// By its real path, so that a file is known again through any link.
fn read(parent: &Parent) -> Result<Input, String> {
    if parent.reference.contains("://") {
        return Err("the command line fetches nothing. Download the file, and give its path".into());
    }
    let path = Path::new(parent.child_location).with_file_name(parent.reference);
    let real = fs::canonicalize(&path).map_err(|error| match error.kind() {
        std::io::ErrorKind::NotFound => format!("there is no file {}", path.display()),
        _ => error.kind().to_string(),
    })?;
    if !real.is_file() {
        return Err("it is not a file".into());
    }
    Input::read(&real).map_err(|_| "it could not be opened".into())
}

/// As the user would type it: from the working folder, if it is inside that.
fn name_of(real: &Path) -> String {
    let here = fs::canonicalize(".").unwrap_or_default();
    real.strip_prefix(here).unwrap_or(real).display().to_string()
}
