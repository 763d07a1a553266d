//! How the wasm modules are linked. The release build is split into parts: see src/lazy.rs.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(split)");
    let is = |variable, value| env::var(variable).is_ok_and(|found| found == value);
    if !is("CARGO_CFG_TARGET_FAMILY", "wasm") {
        return;
    }
    // The limits fit in this, so a module that asks for more has gone wrong: it ends, and spares
    // the host's page.
    println!("cargo::rustc-link-arg-bins=--max-memory={}", 1 << 30);
    // Cargo gives this name to any profile that inherits from it.
    if is("PROFILE", "release") {
        println!("cargo::rustc-cfg=split");
        // The splitter follows relocations to learn what each part uses.
        println!("cargo::rustc-link-arg-bin=stackform-app=--emit-relocs");
    }
}
