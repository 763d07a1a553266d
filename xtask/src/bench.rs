//! Measures the release site beside its peer. See docs/performance.md.

use anyhow::Result;

use crate::process::Run;
use crate::site::{self, Profile};
use crate::tools::Tools;

pub(crate) fn run(tools: &mut Tools) -> Result<()> {
    let site = site::build(tools, Profile::Release, site::DIST)?;
    tools.chromium()?;
    tools.npm("tests")?;
    let bench = tools.npm("tests/bench")?;
    tools.command("node").arg(bench.join("run.js")).env("STACKFORM_DIST", site).run()
}
