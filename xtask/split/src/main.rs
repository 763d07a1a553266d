//! Splits the app's wasm at each `part!` in its source, so that a part is fetched when first used.
//!
//! Splitting must come between the linker and wasm-bindgen, where trunk has no hook. So this starts
//! again from the linker's output, and replaces what trunk made of it.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::{Command, Output},
};

use eyre::{Result, WrapErr, ensure};
use wasm_split_cli_support::{Options, transform};

fn main() -> Result<()> {
    let site = PathBuf::from(env::var("TRUNK_STAGING_DIR").wrap_err("only trunk runs this")?);
    let target = env::var_os("CARGO_TARGET_DIR").map_or("target".into(), PathBuf::from);
    let linked = target.join("wasm32-unknown-unknown/wasm/stackform-app.wasm");
    let input = fs::read(&linked).wrap_err_with(|| linked.display().to_string())?;
    let unbound = target.join("stackform-app.wasm");

    let mut options = Options::new(&input);
    options.output_dir = &site;
    options.main_out_path = &unbound;
    options.link_name = "./stackform-parts.js";
    options.main_module = "./stackform-app.js";
    let parts = transform(options)?.split_modules;

    let mut bindgen = Command::new("wasm-bindgen");
    // The parts import the main module's table and memory, which wasm-bindgen would drop.
    bindgen.args(["--target=web", "--no-typescript", "--no-demangle", "--keep-lld-exports"]);
    run(bindgen.arg("--out-dir").arg(&site).arg(&unbound))?;
    parts
        .iter()
        .chain([&site.join("stackform-app_bg.wasm")])
        .try_for_each(|module| optimise(module))
}

fn optimise(module: &Path) -> Result<()> {
    let features = ["bulk-memory", "nontrapping-float-to-int", "reference-types", "multivalue"];
    let features = features.map(|feature| format!("--enable-{feature}"));
    // Instances of one generic function compress to little if they stay whole and side by side.
    let passes = ["--one-caller-inline-max-function-size=20", "-Oz", "--reorder-functions-by-name"];
    run(Command::new("wasm-opt").args(passes).args(features).arg(module).arg("-o").arg(module))
}

fn run(command: &mut Command) -> Result<()> {
    let Output { status, stderr, .. } =
        command.output().wrap_err_with(|| format!("cannot start {command:?}"))?;
    // wasm-opt says this of every part. It drops the names anyway.
    let is_news = |line: &&str| !line.contains("unknown name subsection");
    String::from_utf8_lossy(&stderr).lines().filter(is_news).for_each(|line| eprintln!("{line}"));
    ensure!(status.success(), "{command:?} failed ({status})");
    Ok(())
}
