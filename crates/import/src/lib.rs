//! Other tools' files as a design, with a report that accounts for every field of theirs.
//!
//! An importer reads [`Node`]s and makes [`Traced`]s of them, which remember where they came from.
//! A field counts as carried only once its draft is in the design. Whatever is left when all
//! importers have run is reported as left out, so a field that nobody thought of is reported too.

mod builder;
pub mod compose;
mod credentials;
mod detect;
mod fitting;
mod merge;
mod node;
mod reader;
mod repeats;
mod report;
pub mod tools;
mod traced;

use std::fmt;

use serde::{Deserialize, Serialize};
use stackform_model::{Catalog, command_line};

pub use builder::Builder;
pub use compose::selection::{Selection, select};
pub use credentials::{is_credential, is_whole_credential};
pub use detect::{Detected, Format, detect, env_file_name, is_env_file};
pub use fitting::Dialect;
pub use node::Node;
pub(crate) use reader::Reader;
pub use report::{Entry, Fate, Report, is_report};
pub use traced::Traced;

/// Each file has the limits of a document; this one is for all of them together.
const MAX_TOTAL_BYTES: usize = 2 * stackform_yaml::MAX_BYTES;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    /// What the report calls it.
    pub name: String,
    pub text: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    /// Where Kubernetes manifests and Compose files are to run, if not on their usual platform.
    pub to: Option<Platform>,
    /// The GVC of Control Plane resources that name none.
    pub gvc: Option<String>,
    /// The text of a design to add to. It keeps its keys, and every byte that it has, and
    /// gets no second copy of a resource.
    pub into: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Platform {
    Cpln,
    Kubernetes,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Imported {
    /// The whole design, with [`Options::into`] if there was one.
    pub text: String,
    pub report: Report,
    /// The keys of the resources that were added. With none, the report says why.
    pub resources: Vec<String>,
    /// The keys of the open design's resources that the sources hold too, and were not added again.
    pub repeats: Vec<String>,
    /// What the sources turned out to be.
    pub formats: Vec<Format>,
    /// Some resource needed a GVC and [`Options::gvc`] gave none, so config stands in for it.
    pub needs_gvc: bool,
}

/// Why nothing was imported.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Refusal {
    /// Empty when no one file is the cause.
    pub file: String,
    pub line: usize,
    pub column: usize,
    pub message: String,
}

/// Steps are files read, then documents converted, so `total` grows once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    pub done: usize,
    pub total: usize,
}

pub struct Translators {
    pub control_plane: fn(&[Node], &mut Builder),
    pub kubernetes: fn(&[Node], &mut Builder),
    pub vmware: fn(&[Node], &mut Builder),
    pub kubernetes_to_control_plane: fn(&[Node], &mut Builder),
    pub compose_to_control_plane:
        fn(compose::project::Project, &mut Builder) -> Result<(), Refusal>,
    pub compose_to_kubernetes: fn(compose::project::Project, &str, &mut Builder),
    pub is_gvc_name: fn(&str) -> bool,
}

/// Makes one design of the sources. `catalog` must have each [`Format::providers`].
pub fn import(
    sources: &[Source],
    options: &Options,
    catalog: &Catalog,
    translators: &Translators,
    progress: &mut dyn FnMut(Progress),
) -> Result<Imported, Refusal> {
    if sources.iter().map(|source| source.text.len()).sum::<usize>() > MAX_TOTAL_BYTES {
        return Err(Refusal::general(format!(
            "Together the files are over the size limit of {} MiB. Import fewer at a time.",
            MAX_TOTAL_BYTES >> 20
        )));
    }
    let mut reader = Reader::default();
    let first_file = sources.first().map(|source| source.name.as_str()).unwrap_or_default();
    let mut builder = Builder::new(options, catalog, translators, first_file, progress)?;
    let sorted = reader.sort(sources, &mut builder)?;
    let formats = sorted.formats();
    for &format in &formats {
        let to = format.platform(options.to)?;
        if let Some(missing) = format.providers(to).iter().find(|name| !catalog.has(name)) {
            return Err(Refusal::general(format!("The {missing} provider is not loaded.")));
        }
        let documents = sorted.documents(format);
        match format {
            Format::ControlPlane => (translators.control_plane)(&documents, &mut builder),
            Format::Kubernetes if to == Some(Platform::Cpln) => {
                (translators.kubernetes_to_control_plane)(&documents, &mut builder)
            }
            Format::Kubernetes => (translators.kubernetes)(&documents, &mut builder),
            Format::Vmware => (translators.vmware)(&documents, &mut builder),
            Format::Compose => compose::import(&sorted.compose, to, &mut reader, &mut builder)?,
        }
    }
    let open = builder.open.clone();
    let imported = builder.finish(reader, formats)?;
    match open {
        Some(open) => repeats::leave_out(imported, &open),
        None => Ok(imported),
    }
}

impl Platform {
    /// The type that an ordinary service becomes.
    pub fn workload_type(self) -> &'static str {
        match self {
            Self::Cpln => "cpln:Workload",
            Self::Kubernetes => "kubernetes:apps/v1:Deployment",
        }
    }
}

impl Format {
    /// Where its resources will run, given what was asked for.
    fn platform(self, asked: Option<Platform>) -> Result<Option<Platform>, Refusal> {
        match (self, asked) {
            (Self::ControlPlane, Some(Platform::Kubernetes)) => Err(Refusal::general(
                "Control Plane manifests cannot be translated to Kubernetes. Import them as they are.",
            )),
            (Self::Vmware, _) => Ok(None),
            (Self::Kubernetes, None) => Ok(Some(Platform::Kubernetes)),
            (_, asked) => Ok(asked.or(Some(Platform::Cpln))),
        }
    }
}

impl Refusal {
    pub fn general(message: impl Into<String>) -> Self {
        Self { file: String::new(), line: 0, column: 0, message: message.into() }
    }

    pub(crate) fn in_file(file: &str, cause: stackform_model::Refusal) -> Self {
        let stackform_model::Refusal { line, column, message } = cause;
        Self { file: file.to_owned(), line, column, message }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.file.as_str() {
            "" => out.write_str(&self.message),
            file => write!(out, "{file}, line {}: {}", self.line, self.message),
        }
    }
}

impl std::error::Error for Refusal {}

/// The step that gives a secret its value.
fn secret_command(key: &str) -> String {
    command_line::config_command(key.rsplit(':').next().unwrap_or(key), true)
}
