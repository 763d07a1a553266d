//! Builds and serves the static site, through trunk.

use std::path::PathBuf;

use anyhow::Result;

use crate::places;
use crate::process::Run;
use crate::tools::Tools;

pub(crate) const DIST: &str = "dist";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Profile {
    Dev,
    Release,
}

/// Writes the site to a directory of the checkout, and returns its full path.
pub(crate) fn build(tools: &mut Tools, profile: Profile, directory: &str) -> Result<PathBuf> {
    prepare(tools, profile)?;
    let site = places::checkout().join(directory);
    std::fs::create_dir_all(&site)?;
    let release = (profile == Profile::Release).then_some("--release");
    tools.command("trunk").arg("build").args(release).arg("--dist").arg(&site).run()?;
    Ok(site)
}

pub(crate) fn serve(tools: &mut Tools, options: &[&str]) -> Result<()> {
    prepare(tools, if options.contains(&"--release") { Profile::Release } else { Profile::Dev })?;
    tools.command("trunk").arg("serve").args(options).run()
}

pub(crate) fn print_path(tools: &mut Tools) -> Result<()> {
    prepare(tools, Profile::Release)?;
    println!("{}", tools.path().to_string_lossy());
    Ok(())
}

fn prepare(tools: &mut Tools, profile: Profile) -> Result<()> {
    tools.npm(".")?;
    tools.wasm_target()?;
    tools.trunk()?;
    tools.wasm_bindgen()?;
    if profile == Profile::Release {
        tools.wasm_opt()?;
    }
    Ok(())
}
