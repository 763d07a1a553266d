//! Splits the app's wasm at each `part!` in its source, so that a part is fetched when first used.
//!
//! Splitting must come between the linker and wasm-bindgen, where trunk has no hook. So this starts
//! again from the linker's output, and replaces what trunk made of it.

mod merging;
mod packing;

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    env,
    fmt::Write,
    fs,
    path::{Path, PathBuf},
    process::{Command, Output},
};

use eyre::{Result, WrapErr, ensure};
use rayon::prelude::*;
use wasm_split_cli_support::{Options, transform};

use self::packing::Chunk;

/// The script that the module imports its parts' loaders from. hook.js joins it to the glue.
const LOADERS: &str = "stackform-parts.js";

fn main() -> Result<()> {
    let site = PathBuf::from(env::var("TRUNK_STAGING_DIR").wrap_err("only trunk runs this")?);
    let target = env::var_os("CARGO_TARGET_DIR").map_or("target".into(), PathBuf::from);
    let linked = target.join("wasm32-unknown-unknown/wasm/stackform-app.wasm");
    let input = fs::read(&linked).wrap_err_with(|| linked.display().to_string())?;
    let scratch = target.join("split");
    let unbound = scratch.join("stackform-app.wasm");

    fs::create_dir_all(&scratch)?;
    let link_name = format!("./{LOADERS}");
    let mut options = Options::new(&input);
    options.output_dir = &scratch;
    options.main_out_path = &unbound;
    options.link_name = &link_name;
    let needs = transform(options)?.prefetch_map;

    let mut bindgen = Command::new("wasm-bindgen");
    // The parts import the main module's table and memory, which wasm-bindgen would drop.
    bindgen.args(["--target=web", "--no-typescript", "--no-demangle", "--keep-lld-exports"]);
    run(bindgen.arg("--out-dir").arg(&site).arg(&unbound))?;

    let chunks = chunks(&needs, &scratch)?;
    let files = packing::pack(&chunks);
    fs::write(site.join(LOADERS), loaders(needs.keys(), &files)?)?;
    fs::create_dir_all(site.join("parts"))?;
    let write = |(name, chunks): (&String, &Vec<&Chunk>)| {
        let file = site.join(format!("parts/{name}.wasm"));
        let modules = chunks.iter().map(|chunk| fs::read(module(&scratch, &chunk.name)));
        fs::write(&file, merging::merge(&modules.collect::<Result<Vec<_>, _>>()?)?)?;
        optimise(&file)
    };
    let main = || optimise(&site.join("stackform-app_bg.wasm"));
    let (main, parts) = rayon::join(main, || files.par_iter().try_for_each(write));
    main.and(parts)
}

fn module(scratch: &Path, chunk: &str) -> PathBuf {
    scratch.join(format!("{chunk}.wasm"))
}

/// `needs` has the chunks of each part.
fn chunks(needs: &HashMap<String, Vec<String>>, scratch: &Path) -> Result<Vec<Chunk>> {
    let mut users: BTreeMap<&str, BTreeSet<String>> = BTreeMap::new();
    for (part, chunks) in needs {
        for chunk in chunks {
            users.entry(chunk).or_default().insert(part.clone());
        }
    }
    let chunk = |(name, users): (&str, _)| {
        Ok(Chunk {
            name: name.to_owned(),
            bytes: merging::size(&fs::read(module(scratch, name))?)?,
            users,
        })
    };
    users.into_iter().map(chunk).collect()
}

fn loaders<'a>(
    parts: impl Iterator<Item = &'a String>,
    files: &BTreeMap<String, Vec<&Chunk>>,
) -> Result<String> {
    let mut script = include_str!("../loader.js").to_owned();
    for part in BTreeSet::from_iter(parts) {
        let needs = |chunks: &[&Chunk]| chunks.iter().any(|chunk| chunk.users.contains(part));
        let own: Vec<_> =
            files.iter().filter(|(_, all)| needs(all)).map(|(name, _)| name).collect();
        writeln!(script, "export const __wasm_split_load_{part} = loader({own:?});")?;
    }
    Ok(script)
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
    // wasm-opt says this of the main module. It drops the names anyway.
    let is_news = |line: &&str| !line.contains("unknown name subsection");
    String::from_utf8_lossy(&stderr).lines().filter(is_news).for_each(|line| eprintln!("{line}"));
    ensure!(status.success(), "{command:?} failed ({status})");
    Ok(())
}
