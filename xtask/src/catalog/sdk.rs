//! Fetches a provider's Python SDK and derives its schema.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result};

use super::Provider;
use crate::places;
use crate::process::Run;

pub(super) fn derive_schema(provider: &Provider) -> Result<String> {
    let Provider { sdk, version, include, .. } = provider;
    let directory = places::cache().join("sdk").join(format!("{sdk}-{version}"));
    let finished = directory.join(".installed");
    if !finished.exists() {
        eprintln!("Installing {sdk} {version} into {}", directory.display());
        // The SDK is only read, so its dependencies are not needed.
        Command::new("python3")
            .args(["-m", "pip", "install", "--quiet", "--no-deps", "--no-compile", "--upgrade"])
            .arg("--target")
            .arg(&directory)
            .arg(format!("{sdk}=={version}"))
            .run()
            .context("deriving a schema needs Python 3.10 or later, with pip")?;
        fs::write(finished, "")?;
    }
    Command::new("python3")
        .arg(places::checkout().join("xtask/derive_schema.py"))
        .arg(directory.join(sdk.replace('-', "_")))
        .args(include)
        .read()
}
