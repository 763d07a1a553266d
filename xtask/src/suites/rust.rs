use anyhow::bail;

use super::{Depth, Skipped, Suite};
use crate::places;
use crate::process::Run;
use crate::tools::WASM;

const APP: &str = "stackform-app";
const FUZZ: [&str; 2] = ["--manifest-path", "fuzz/Cargo.toml"];
const DENY_WARNINGS: [&str; 3] = ["--", "--deny", "warnings"];

pub(super) const FORMAT: Suite = Suite {
    name: "rustfmt",
    summary: "Rust formatting",
    depth: Depth::Quick,
    run: |tools, _| {
        tools.rust_component("rustfmt", "fmt")?;
        tools.command("cargo").args(["fmt", "--all", "--check"]).run()?;
        tools.command("cargo").args(["fmt", "--check"]).args(FUZZ).run()
    },
};

pub(super) const CLIPPY: Suite = Suite {
    name: "clippy",
    summary: "Lints on the native build of everything but the app",
    depth: Depth::Quick,
    run: |tools, _| {
        tools.rust_component("clippy", "clippy")?;
        let clippy = ["clippy", "--locked", "--keep-going", "--all-targets"];
        let packages = ["--workspace", "--exclude", APP];
        tools.command("cargo").args(clippy).args(packages).args(DENY_WARNINGS).run()
    },
};

pub(super) const CLIPPY_WASM: Suite = Suite {
    name: "clippy-wasm",
    summary: "Lints on what runs in the browser",
    depth: Depth::Quick,
    run: |tools, _| {
        tools.wasm_target()?;
        tools.rust_component("clippy", "clippy")?;
        let clippy = ["clippy", "--locked", "--keep-going", "--target", WASM];
        let packages =
            ["--package", APP, "--package", "stackform-engine", "--package", "stackform-ui"];
        tools.command("cargo").args(clippy).args(packages).args(DENY_WARNINGS).run()
    },
};

pub(super) const CLIPPY_FUZZ: Suite = Suite {
    name: "clippy-fuzz",
    summary: "Lints on the fuzz targets, which keeps them compiling",
    depth: Depth::Full,
    run: |tools, _| {
        tools.rust_component("clippy", "clippy")?;
        tools.command("cargo").arg("clippy").args(FUZZ).args(DENY_WARNINGS).run()
    },
};

pub(super) const LICENCES: Suite = Suite {
    name: "licences",
    summary: "The crates' licences and sources, by cargo-deny",
    depth: Depth::Quick,
    run: |tools, _| {
        tools.cargo_deny()?;
        let deny = ["deny", "--locked", "--workspace", "check", "licenses", "sources"];
        tools.command("cargo").args(deny).run()
    },
};

pub(super) const TESTS: Suite = Suite {
    name: "cargo",
    summary: "Rust tests, among them that no bundle is stale",
    depth: Depth::Quick,
    run: |tools, _| {
        tools.command("cargo").args(["test", "--locked", "--workspace", "--no-fail-fast"]).run()
    },
};

/// Every ignored test is one of these, marked `#[ignore = "needs the corpus"]`.
pub(super) const CORPUS: Suite = Suite {
    name: "corpus",
    summary: "The Rust tests that read real files from ../shared",
    depth: Depth::Quick,
    run: |tools, _| {
        if !places::checkout().join("../shared/corpus").is_dir() {
            bail!(Skipped("../shared/corpus is not there".to_owned()));
        }
        let test = ["test", "--locked", "--workspace", "--tests", "--no-fail-fast"];
        tools.command("cargo").args(test).args(["--", "--ignored"]).run()
    },
};

/// Apart from the other tests, which would otherwise get the made-up platform too.
pub(super) const PLATFORM: Suite = Suite {
    name: "platform",
    summary: "A made-up platform, registered and used through the core",
    depth: Depth::Quick,
    run: |tools, _| {
        tools.rust_component("clippy", "clippy")?;
        let target = [
            "--locked",
            "-p",
            "stackform-core",
            "--features",
            "example",
            "--test",
            "example_platform",
        ];
        tools.command("cargo").arg("clippy").args(target).args(DENY_WARNINGS).run()?;
        tools.command("cargo").arg("test").args(target).run()
    },
};
