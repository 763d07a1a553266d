//! The C#, Java and Kotlin exports, compiled and run. See docs/export.md.

use anyhow::Result;

use super::conformance::node;
use super::{Depth, Suite};
use crate::process::Run;
use crate::tools::Tools;

pub(super) const CSHARP: Suite = Suite {
    name: "export-csharp",
    summary: "C# exports, through the compiler and on stand-ins of the SDKs",
    depth: Depth::Full,
    run: |tools, _| {
        let dotnet = match tools.find("dotnet") {
            Some(installed) => installed,
            None => tools.conda(&["dotnet-sdk=10"])?.join("lib/dotnet/dotnet"),
        };
        node(tools)?.args(["run.js", "csharp"]).env("STACKFORM_DOTNET", dotnet).run()
    },
};

pub(super) const JAVA: Suite = Suite {
    name: "export-java",
    summary: "Java exports, through javac and on the core SDK",
    depth: Depth::Full,
    run: |tools, _| on_jvm(tools, "java"),
};

pub(super) const KOTLIN: Suite = Suite {
    name: "export-kotlin",
    summary: "Kotlin exports, through the compiler and on the core Java SDK",
    depth: Depth::Full,
    run: |tools, _| on_jvm(tools, "kotlin"),
};

pub(super) const KOTLIN_DSL: Suite = Suite {
    name: "export-kotlin-dsl",
    summary: "Kotlin DSL exports, through the compiler and on a stand-in of the DSL",
    depth: Depth::Full,
    run: |tools, _| on_jvm(tools, "kotlin-dsl"),
};

/// Maven fetches the rest, Kotlin's compiler too.
fn on_jvm(tools: &mut Tools, target: &str) -> Result<()> {
    if tools.find("javac").is_none() || tools.find("mvn").is_none() {
        tools.conda(&["openjdk=17", "maven"])?;
    }
    node(tools)?.args(["run.js", target]).run()
}
