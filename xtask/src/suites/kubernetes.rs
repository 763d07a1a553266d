use anyhow::bail;

use super::{Depth, Skipped, Suite};
use crate::places;
use crate::process::Run;

pub(super) const DIFFERENTIAL: Suite = Suite {
    name: "kubernetes",
    summary: "Kubernetes errors and manifests against a real API server",
    depth: Depth::Full,
    run: |tools, _| {
        let corpus = places::checkout().join("../shared/corpus/kubernetes");
        if !corpus.is_dir() {
            bail!(Skipped("../shared/corpus/kubernetes is not there".to_owned()));
        }
        tools.conda(&["kubernetes-server=1.34", "etcd"])?;
        let tests = tools.npm("tests")?;
        tools.command("cargo").args(["build", "--locked", "-p", "stackform-cli"]).run()?;
        let target = places::setting("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into());
        let stackform = places::checkout().join(target).join("debug/stackform");
        let script = tests.join("kubernetes/differential.js");
        tools.command("node").args([script, stackform, corpus]).run()
    },
};
