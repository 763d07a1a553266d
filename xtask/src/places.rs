//! Where the checkout and the cache are.

use std::env;
use std::path::{Path, PathBuf};

pub(crate) fn checkout() -> PathBuf {
    // Cargo's value at run time stays right when checkouts share a target directory.
    let xtask = setting("CARGO_MANIFEST_DIR").unwrap_or_else(|| env!("CARGO_MANIFEST_DIR").into());
    xtask.parent().map(Path::to_path_buf).unwrap_or(xtask)
}

/// Holds whatever is installed outside the checkout. Deleting it is always safe.
pub(crate) fn cache() -> PathBuf {
    let directory = setting("STACKFORM_CACHE")
        .or_else(|| Some(setting("XDG_CACHE_HOME")?.join("stackform")))
        .or_else(|| Some(env::home_dir()?.join(".cache/stackform")))
        .unwrap_or_else(|| checkout().join("target/cache"));
    std::path::absolute(&directory).unwrap_or(directory)
}

pub(crate) fn setting(variable: &str) -> Option<PathBuf> {
    env::var_os(variable).filter(|value| !value.is_empty()).map(PathBuf::from)
}
