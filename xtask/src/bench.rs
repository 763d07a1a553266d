//! Measures the release site and command line. See docs/performance.md.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;

use crate::places;
use crate::process::Run;
use crate::site::{self, Profile};
use crate::tools::{Tools, install_once};

/// The commit of release 0.1.0, which the command line is timed against.
const BASELINE: &str = "66b263abdf8b8471f1511bb52eb4d4837c1b030c";

/// These need no site.
const COMMAND_LINE_PARTS: [&str; 4] = ["cli", "preview", "scale", "limits"];

/// Runs the named parts, or all.
pub(crate) fn run(tools: &mut Tools, parts: &[&str]) -> Result<()> {
    let is_wanted = |part: &str| parts.is_empty() || parts.contains(&part);
    let mut paths = Vec::new();
    if parts.is_empty() || parts.iter().any(|part| !COMMAND_LINE_PARTS.contains(part)) {
        paths.push(("STACKFORM_DIST", site::build(tools, Profile::Release, site::DIST)?));
        tools.chromium()?;
    }
    let target = places::setting("CARGO_TARGET_DIR").unwrap_or("target".into());
    let release = places::checkout().join(target).join("release");
    if COMMAND_LINE_PARTS.into_iter().any(is_wanted) {
        let mut cargo = tools.command("cargo");
        cargo.args(["build", "--release", "-p", "stackform-cli"]);
        if is_wanted("scale") {
            cargo.args(["--bin", "stackform", "-p", "stackform-core", "--example", "view"]);
            paths.push(("STACKFORM_VIEWER", release.join("examples/view")));
        }
        cargo.run()?;
        paths.push(("STACKFORM_CLI", release.join("stackform")));
    }
    if is_wanted("cli") {
        paths.push(("STACKFORM_BASELINE", baseline(tools)?));
    }
    if is_wanted("preview") {
        tools.pulumi()?;
    }
    tools.npm("tests")?;
    let bench = tools.npm("tests/bench")?;
    tools.command("node").arg(bench.join("run.js")).args(parts).envs(paths).run()
}

/// Builds the command line of `BASELINE` from this repository's history, and returns its path.
fn baseline(tools: &Tools) -> Result<PathBuf> {
    let directory = places::checkout().join("build/baseline");
    let (source, program) = (directory.join("source"), directory.join("stackform"));
    install_once("the first release's command line", &directory, BASELINE, || {
        fs::create_dir_all(&source)?;
        let (archive, target) = (source.join("all.tar"), source.join("target"));
        tools.command("git").args(["archive", BASELINE, "--output"]).arg(&archive).run()?;
        tools.command("tar").arg("-xf").arg(&archive).current_dir(&source).run()?;
        let mut cargo = tools.command("cargo");
        cargo.args(["build", "--release", "--locked", "-p", "stackform-cli"]);
        cargo.current_dir(&source).env("CARGO_TARGET_DIR", &target).run()?;
        fs::copy(target.join("release/stackform"), &program)?;
        Ok(fs::remove_dir_all(&source)?)
    })?;
    Ok(program)
}
