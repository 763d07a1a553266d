//! Compose files, translated to Control Plane or to Kubernetes.
//!
//! The files are read into one tree of fields (`load`), and that into a `project`. Passwords and
//! host names are then found in its texts (`secrets`, `hosts`), and a platform's writer does the rest.

pub mod amounts;
mod dotenv;
mod env_files;
pub mod field;
mod files;
pub mod hosts;
mod implied;
mod interpolation;
pub mod leftovers;
mod load;
mod merge;
pub mod networks;
mod paths;
pub mod phrase;
pub mod ports;
pub mod project;
mod secrets;
pub(crate) mod selection;
pub mod service;
mod shell;
pub mod storage;
mod tags;
pub mod text;
mod ties;
mod variables;
mod verbatim;
pub mod writer;

use self::{field::Field, files::Files, load::Loader, project::Project};
use super::{Builder, Reader, Refusal, Source, tables::Write};

/// `sources` are the Compose files, and whatever was supplied beside them.
pub fn import(
    sources: &[&Source],
    write: Write,
    reader: &mut Reader,
    builder: &mut Builder,
) -> Result<(), Refusal> {
    let loader = Loader::new(Files::new(sources, reader))?;
    let Some(tree) = loader.load()? else { return loader.finish() };
    let name = project_name(&tree, &loader);
    let mut project = Project::read(&tree, &loader)?;
    secrets::conceal(&mut project);
    builder.project = Some(name.clone());
    builder.expect_steps(project.workloads.len());
    write(project, &name, builder)?;
    if let Some(version) = tree.get("version") {
        version.leave_out("Compose no longer reads it.");
    }
    for section in ["networks", "volumes", "secrets", "configs"] {
        for (_, declared) in tree.entries_of(section) {
            declared.at.leave_out_unless_used("No service uses it.");
        }
    }
    loader.finish()
}

/// As Compose names a project: by `.env`, by the file, or by its folder.
fn project_name(tree: &Field, loader: &Loader) -> String {
    let written = tree.get("name").inspect(|name| name.mark_used("It names the project."));
    let set = loader.lookup("COMPOSE_PROJECT_NAME").map(|name| name.blanked());
    let folder = files::split(loader.folder()).1.trim_matches('.').to_owned();
    let mut names = set.into_iter().chain(written.and_then(Field::fixed)).chain([folder]);
    names.find(|name| !name.is_empty()).unwrap_or_else(|| "compose".to_owned())
}

/// A name for each service. Those whose own is valid go first, so that they keep it.
pub fn names(
    project: &Project,
    is_valid: impl Fn(&str) -> bool,
    mut claim: impl FnMut(&str) -> String,
) -> Vec<String> {
    let keys = || project.services.iter().map(|service| service.key);
    let kept: Vec<Option<String>> = keys().map(|key| is_valid(key).then(|| claim(key))).collect();
    kept.into_iter().zip(keys()).map(|(name, key)| name.unwrap_or_else(|| claim(key))).collect()
}
