use super::{Depth, Suite};
use crate::places;
use crate::process::Run;

pub(super) const DIFFERENTIAL: Suite = Suite {
    name: "compose",
    summary: "The Compose import against docker-compose config",
    depth: Depth::Full,
    run: |tools, _| {
        let conda = tools.conda(&["docker-compose=5.5.1"])?;
        let tests = tools.npm("tests")?;
        tools.command("cargo").args(["build", "--locked", "-p", "stackform-cli"]).run()?;
        let target = places::setting("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into());
        let stackform = places::checkout().join(target).join("debug/stackform");
        let script = tests.join("compose/differential.js");
        let compose = conda.join("bin/docker-compose");
        let shared = places::checkout().join("../shared");
        tools.command("node").args([script, stackform, compose, shared]).run()
    },
};
