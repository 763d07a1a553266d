//! Signs that a folder belongs to another project, or holds another program.

use std::{
    fs,
    path::{Path, PathBuf},
};

use stackform_core::export::{Project, Target};

use crate::{
    files::Input,
    project::{MAIN_FILES, PROJECT_FILE, PROJECT_FILES, first_file, from_here, program_folder},
};

pub const RUNS: &str = "is not part of this export, and would be run or built. Move it away";

/// The first file that stands in an export's way, and why it does.
pub fn find(folder: &Path, project: &Project, target: Target) -> Option<(PathBuf, &'static str)> {
    let mut paths: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().collect();
    paths.sort_by_key(fs::DirEntry::file_name);
    let has_project = folder.join(PROJECT_FILE).exists();
    let inside = paths.iter().map(fs::DirEntry::path).find_map(|path| {
        let name = path.file_name()?.to_str()?;
        let cause = match name {
            "package.json" if target == Target::TypeScript && has_other_main(&path, project) => {
                "has a \"main\" that leads to another program. Remove that"
            }
            _ if project.files.contains_key(name) => return None,
            _ if PROJECT_FILES.contains(&name) => "is another project's file. Move it away",
            _ if MAIN_FILES.contains(&name) && target == Target::Yaml => RUNS,
            _ if MAIN_FILES.contains(&name) && !has_project => {
                "holds a program, which the export would hide. Move it away"
            }
            _ if is_other_program(&path, name, target) => RUNS,
            _ => return None,
        };
        Some((path, cause))
    });
    let cause = "has its program in that folder, which the export would hide. Change its \"main\"";
    inside.or_else(|| Some((project_above(folder).filter(|_| !has_project)?, cause)))
}

fn is_other_program(path: &Path, name: &str, target: Target) -> bool {
    let extension = name.rsplit('.').next().unwrap_or_default();
    match target {
        Target::Go => extension == "go" && !name.ends_with("_test.go") && clashes_in_go(path),
        Target::CSharp => matches!(extension, "csproj" | "fsproj" | "vbproj"),
        Target::Java | Target::Kotlin | Target::KotlinDsl => {
            matches!(name.trim_end_matches(".kts"), "build.gradle" | "settings.gradle")
        }
        _ => false,
    }
}

/// A folder is one package, with one `main`. A script that is kept out of the build does not count.
fn clashes_in_go(path: &Path) -> bool {
    let text = text_of(path).unwrap_or_default();
    let clashes = |line: &str| {
        let package = line.strip_prefix("package ").and_then(|rest| rest.split_whitespace().next());
        line.starts_with("func main(") || package.is_some_and(|name| name != "main")
    };
    !text.lines().any(|line| line == "//go:build ignore") && text.lines().any(clashes)
}

fn has_other_main(path: &Path, project: &Project) -> bool {
    let package = text_of(path).and_then(|text| serde_json::from_str(&text).ok());
    let package: serde_json::Value = package.unwrap_or_default();
    let main = package.get("main").and_then(|main| main.as_str());
    // `bin` is where the project's tsconfig.json compiles to.
    let own = [project.main_file.as_str(), "index", "bin/index.js"];
    main.is_some_and(|main| !own.contains(&main.trim_start_matches("./")))
}

fn text_of(path: &Path) -> Option<String> {
    path.is_file().then(|| fs::read_to_string(path).ok()).flatten()
}

/// The nearest project file above, if its `main` leads to this folder.
fn project_above(folder: &Path) -> Option<PathBuf> {
    let folder = folder.canonicalize().ok()?;
    let path = folder.ancestors().skip(1).find_map(|above| first_file(above, &PROJECT_FILES))?;
    let input = Input::read(&path).ok()?;
    let main = program_folder(input.folder(), input.document()?.root());
    (main.canonicalize().ok()? == folder).then(|| from_here(&path).to_owned())
}
