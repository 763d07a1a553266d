//! The reader of Compose files.
//!
//! The files are read into one tree of fields (`load`), and that into a `project` of services.
//! Passwords and host names are then found in its texts (`secrets`, `hosts`), and the services
//! become the model's `workloads`.

mod amounts;
mod dotenv;
mod env_files;
mod field;
mod files;
mod hosts;
mod implied;
mod interpolation;
mod kompose;
mod leftovers;
mod load;
mod merge;
mod modes;
mod networks;
mod paths;
mod phrase;
mod ports;
mod project;
mod secrets;
pub(crate) mod selection;
mod service;
mod shell;
mod storage;
mod tags;
mod ties;
mod variables;
mod workloads;

use self::{field::Field, files::Files, load::Loader, project::Project};
use crate::{
    Builder, Reader, Refusal, Source,
    model::{App, text},
};

/// `sources` are the Compose files, and whatever was supplied beside them.
pub fn read(
    sources: &[&Source],
    reader: &mut Reader,
    builder: &mut Builder,
) -> Result<App, Refusal> {
    let loader = Loader::new(Files::new(sources, reader))?;
    let Some(tree) = loader.load()? else { return loader.finish().map(|()| App::default()) };
    let mut project = Project::read(&tree, &loader);
    secrets::conceal(&mut project);
    hosts::find(&mut project);
    let platforms = builder.catalog.platforms().iter();
    let tools: Vec<_> = platforms.map(|platform| (platform.name, platform.label)).collect();
    let app = App { name: Some(project_name(&tree, &loader)), ..project.into_app(&tools) };
    builder.project.clone_from(&app.name);
    builder.expect_steps(app.workloads.len());
    if let Some(version) = tree.get("version") {
        version.leave_out("Compose no longer reads it.");
    }
    for section in ["networks", "volumes", "secrets", "configs"] {
        for (_, declared) in tree.entries_of(section) {
            declared.at.leave_out_unless_used("No service uses it.");
        }
    }
    loader.finish()?;
    Ok(app)
}

/// As Compose names a project: by `.env`, by the file, or by its folder.
fn project_name(tree: &Field, loader: &Loader) -> String {
    let written = tree.get("name").inspect(|name| name.mark_used("It names the project."));
    let set = loader.lookup("COMPOSE_PROJECT_NAME").map(|name| name.blanked());
    let folder = files::split(loader.folder()).1.trim_matches('.').to_owned();
    let mut names = set.into_iter().chain(written.and_then(Field::fixed)).chain([folder]);
    names.find(|name| !name.is_empty()).unwrap_or_else(|| "compose".to_owned())
}
