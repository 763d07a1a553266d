//! Which of a dropped folder's files are imported. The report says why each of the others is not.

use stackform_core::{
    import::{self, Detected, Entry, Fate, Selection, Source},
    names::last_step,
};
use stackform_messages::FileChoices;
use stackform_yaml::{Document, IndexMap, IndexSet};

const NOT_SEARCHED: &str =
    "Hidden folders and node_modules are not searched. To import from one, drop it by itself.";
const NOT_NAMED: &str = "It is not YAML or JSON, and no Compose file names it.";
const VARIANT: &str = "Compose merges this file only when it is named, so it is not merged here.";
const OTHER_PROJECT: &str =
    "It is a file of another Compose project. Import one project at a time.";
const FOREIGN: &str = "It is in the folder of another Compose project.";
/// The files of a mounted folder that are read. The rest of one is likely to be code or data.
const SETTINGS: [&str; 12] = [
    ".cfg",
    ".cnf",
    ".conf",
    ".ini",
    ".properties",
    ".sh",
    ".sql",
    ".template",
    ".toml",
    ".xml",
    ".yaml",
    ".yml",
];
const RECORDING: &str = "It is a plan or a state of Pulumi's. Import it by itself.";
const DISMISSED: &str = "You took it out of the import.";

#[derive(Default)]
pub(crate) struct Folder {
    /// The files that were kept and are no manifests.
    undecided: IndexSet<String>,
    /// Why each of those that is no Compose file either cannot be imported by itself.
    strangers: IndexMap<String, String>,
    /// The file and folder names that the Compose files hold, if there is such a file.
    named: Option<IndexSet<String>>,
    /// The folders that the Compose files mount, as `/conf/`.
    mounted: IndexSet<String>,
    pub left_out: Vec<Entry>,
}

impl Folder {
    pub(crate) fn note_compose(&mut self, text: &str) {
        let words = text.split(|c: char| !c.is_alphanumeric() && !"._-".contains(c));
        self.named.get_or_insert_default().extend(words.map(str::to_owned));
        self.mounted.extend(mounted_folders(text));
    }

    /// Whether a Compose file that has been noted may read this one.
    pub(crate) fn is_named(&self, path: &str) -> bool {
        let name = last_step(path);
        let is_settings = SETTINGS.iter().any(|end| has_end(name, end));
        self.named.as_ref().is_some_and(|named| name.ends_with(".env") || named.contains(name))
            || is_settings && self.mounted.iter().any(|folder| path.contains(folder))
    }

    /// Whether to read a file. A path that ends in a slash is a folder that was not searched.
    pub(crate) fn reads(&mut self, path: &str) -> bool {
        if path.ends_with('/') {
            self.leave_out(path, NOT_SEARCHED, false);
            return false;
        }
        let is_read =
            [".yaml", ".yml", ".json"].iter().any(|end| has_end(path, end)) || self.is_named(path);
        if !is_read {
            self.leave_out(path, NOT_NAMED, false);
        }
        is_read
    }

    /// Whether to import a file that was read. Other tools keep their settings in JSON and in hidden
    /// YAML, and those must not stop the import as a broken manifest does.
    pub(crate) fn keeps(&mut self, path: &str, text: &str, detected: &Detected) -> bool {
        self.note_kind(path, text, detected);
        let may_be_settings = has_end(path, ".json") || last_step(path).starts_with('.');
        let reason = match detected {
            _ if !may_be_settings || self.is_named(path) => return true,
            // A CI file has services too.
            _ if detected.is_compose() && last_step(path).starts_with('.') => {
                "It is a hidden file. To import it, add it by itself."
            }
            Detected::Importable(_) => return true,
            Detected::Recording => RECORDING,
            Detected::Program => "It holds no manifest.",
            Detected::Unusable(cause) => &cause.message,
        };
        self.leave_out(path, reason, text.contains("\"kind\""));
        false
    }

    fn note_kind(&mut self, path: &str, text: &str, detected: &Detected) {
        let cause = match detected {
            _ if detected.is_compose() => None,
            Detected::Importable(_) => return,
            Detected::Recording => Some(RECORDING),
            Detected::Program => Some("It is a Pulumi YAML program. Open it by itself."),
            // YAML that does not parse may be a manifest with a slip, and stops the import.
            Detected::Unusable(cause) => {
                Document::parse_all(text).is_ok().then_some(&*cause.message)
            }
        };
        self.undecided.insert(path.to_owned());
        self.strangers.extend(cause.map(|cause| (path.to_owned(), cause.to_owned())));
    }

    /// Narrows all the sources to one Compose project, and takes out what nothing would read.
    pub(crate) fn narrow(&mut self, sources: &mut Vec<Source>, choices: &FileChoices) -> Selection {
        let present: IndexSet<_> = sources.iter().map(|source| &source.name).collect();
        for name in choices.dismissed.iter().filter(|name| !present.contains(name)) {
            self.leave_out(name, DISMISSED, false);
        }
        let own: Vec<_> = sources.iter().filter(|one| self.undecided.contains(&one.name)).collect();
        let selection = import::select(&own, choices.base.as_deref(), &choices.merged);
        let mut reasons = IndexMap::default();
        reasons.extend(selection.variants.iter().map(|name| (name, (VARIANT, false))));
        reasons.extend(selection.other_projects.iter().map(|name| (name, (OTHER_PROJECT, true))));
        reasons.extend(selection.foreign.iter().map(|name| (name, (FOREIGN, false))));
        let strangers = std::mem::take(&mut self.strangers);
        sources.retain(|Source { name, text }| {
            let is_overlay = name.contains(".override.") || choices.merged.contains(name);
            let cause = strangers.get(name).filter(|_| !is_overlay && !self.is_named(name));
            // A kustomization, or a manifest that lacks a line, changes what is deployed.
            let matters = || text.contains("kind:") || last_step(name).starts_with("kustomization");
            let stranger = cause.map(|cause| (cause.as_str(), matters()));
            let verdict = reasons.get(name).copied().or(stranger);
            verdict
                .inspect(|(reason, important)| self.leave_out(name, reason, *important))
                .is_none()
        });
        // Variants are merged last, in the order in which they were added.
        sources.sort_by_cached_key(|one| choices.merged.iter().position(|name| *name == one.name));
        selection
    }

    pub(crate) fn leave_out(&mut self, path: &str, reason: &str, important: bool) {
        self.left_out.push(Entry {
            fate: Fate::LeftOut,
            important,
            file: path.to_owned(),
            line: 0,
            subject: last_step(path.trim_end_matches('/')).to_owned(),
            path: String::new(),
            reason: reason.to_owned(),
            to: None,
        });
    }
}

/// Of `./conf:/etc/app`, and of `source: ./conf`.
fn mounted_folders(compose: &str) -> Vec<String> {
    let words = compose.split(|c: char| c.is_whitespace() || "\"',[]{}".contains(c));
    let mut folders = Vec::new();
    let mut previous = "";
    for word in words.filter(|word| !word.is_empty()) {
        let source = word.split_once(":/").map(|(source, _)| source);
        let source = source.or((previous == "source:").then_some(word));
        if let Some(folder) =
            source.and_then(|source| source.strip_prefix("./")).filter(|own| !own.is_empty())
        {
            folders.push(format!("/{}/", folder.trim_end_matches('/')));
        }
        previous = word;
    }
    folders
}

fn has_end(path: &str, end: &str) -> bool {
    path.to_lowercase().ends_with(end)
}

#[cfg(test)]
mod tests {
    use super::Folder;

    #[test]
    fn only_the_settings_of_a_mounted_folder_are_read() {
        let mut folder = Folder::default();
        folder.note_compose(
            "services: {a: {build: ./web, volumes: ['./etc/:/etc/a:ro', {source: ./db, target: /b}]}}",
        );
        for path in ["shop/etc/sites/main.conf", "shop/db/tables.sql"] {
            assert!(folder.reads(path), "{path}");
        }
        for path in ["shop/etc/index.php", "shop/web/start.sh", "shop/etcetera/main.conf"] {
            assert!(!folder.reads(path), "{path}");
        }
    }
}
