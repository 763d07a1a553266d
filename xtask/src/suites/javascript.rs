use super::{Depth, Suite};
use crate::process::Run;

pub(super) const ESLINT: Suite = Suite {
    name: "eslint",
    summary: "Lints on all JavaScript and TypeScript",
    depth: Depth::Quick,
    run: |tools, _| {
        tools.npm(".")?;
        tools.command("eslint").args(["--max-warnings", "0", "."]).run()
    },
};

pub(super) const TYPES: Suite = Suite {
    name: "tsc",
    summary: "Types in embed/",
    depth: Depth::Quick,
    run: |tools, _| {
        tools.npm(".")?;
        tools.command("tsc").args(["--project", "."]).run()
    },
};
