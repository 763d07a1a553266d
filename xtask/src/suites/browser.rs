use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::Result;

use super::{Depth, Suite};
use crate::process::Run;
use crate::site::{self, Profile};
use crate::tools::Tools;

pub(super) const JOURNEYS: Suite = Suite {
    name: "browser",
    summary: "The release site in Chromium",
    depth: Depth::Quick,
    run: |tools, depth| {
        let site = site(tools)?;
        tools.chromium()?;
        let tests = tools.npm("tests")?;
        let mut npm = tools.command("npm");
        if depth == Depth::Full {
            npm.env("STACKFORM_FULL", "1");
        }
        npm.current_dir(tests).args(["run", "browser"]).env("STACKFORM_DIST", site).run()
    },
};

pub(super) const FIREFOX: Suite = Suite {
    name: "firefox",
    summary: "One journey through the built site in Firefox, by WebDriver",
    depth: Depth::Full,
    run: |tools, _| {
        tools.firefox()?;
        let site = site(tools)?;
        let tests = tools.npm("tests")?;
        let mut npm = tools.command("npm");
        npm.current_dir(tests).args(["run", "firefox"]).env("STACKFORM_DIST", site).run()
    },
};

/// The site under test, built once for all the suites of a run.
pub(super) fn site(tools: &mut Tools) -> Result<PathBuf> {
    static BUILT: OnceLock<PathBuf> = OnceLock::new();
    if let Some(site) = BUILT.get() {
        return Ok(site.clone());
    }
    // Only a release is split into parts, which then arrive one by one.
    let site = site::build(tools, Profile::Release, "build/site")?;
    Ok(BUILT.get_or_init(|| site).clone())
}
