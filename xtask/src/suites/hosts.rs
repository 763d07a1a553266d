//! The npm package in the hosts that it is for. See docs/embedding.md.

use std::process::Command;

use anyhow::Result;

use super::{Depth, Suite, browser};
use crate::places;
use crate::process::Run;
use crate::tools::Tools;

pub(super) const PACKAGE: Suite = Suite {
    name: "package",
    summary: "The package in Node.js and in Vite and React, and its verdicts against the CLI's",
    depth: Depth::Quick,
    run: |tools, _| {
        let site = browser::site(tools)?;
        tools.npm("tests/hosts/react")?;
        tools.command("cargo").args(["build", "-p", "stackform-cli"]).run()?;
        let target = places::setting("CARGO_TARGET_DIR").unwrap_or("target".into());
        playwright(tools, &["guide.spec", "node.spec", "react.spec"])?
            .env("STACKFORM_DIST", site)
            .env("STACKFORM_CLI", places::checkout().join(target).join("debug/stackform"))
            .run()
    },
};

pub(super) const BACKSTAGE: Suite = Suite {
    name: "backstage",
    summary: "The scaffolder field and action in Backstage's own packages",
    depth: Depth::Full,
    run: |tools, _| {
        let site = browser::site(tools)?;
        tools.npm("tests/hosts/backstage")?;
        playwright(tools, &["backstage.spec"])?.env("STACKFORM_DIST", site).run()
    },
};

pub(super) const INSTALLS: Suite = Suite {
    name: "installs",
    summary: "npm pack, a git URL and cargo install --git; an optimised tarball under --full",
    depth: Depth::Full,
    run: |tools, depth| {
        tools.npm(".")?;
        playwright(tools, &["installs.spec"])?
            .env("STACKFORM_PROFILE", if depth == Depth::Full { "release" } else { "dev" })
            .run()
    },
};

fn playwright(tools: &mut Tools, specs: &[&str]) -> Result<Command> {
    tools.chromium()?;
    let tests = tools.npm("tests")?;
    let mut npm = tools.command("npm");
    npm.current_dir(tests).args(["run", "hosts", "--"]).args(specs);
    Ok(npm)
}
