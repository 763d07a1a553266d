//! Which of a dropped folder's files are imported. The report says why each of the others is not.

use std::collections::HashSet;

use stackform_core::import::{Detected, Entry, Fate, Format};

const NOT_SEARCHED: &str =
    "Hidden folders and node_modules are not searched. To import from one, drop it by itself.";
const NOT_NAMED: &str = "It is not YAML or JSON, and no Compose file names it.";

#[derive(Default)]
pub(crate) struct Folder {
    /// The file and folder names that the Compose files hold, if there is such a file.
    named: Option<HashSet<String>>,
    pub left_out: Vec<Entry>,
}

impl Folder {
    pub(crate) fn note_compose(&mut self, text: &str) {
        let words = text.split(|c: char| !c.is_alphanumeric() && !"._-".contains(c));
        self.named.get_or_insert_default().extend(words.map(str::to_owned));
    }

    /// Whether a Compose file that has been noted may read this one.
    pub(crate) fn is_named(&self, path: &str) -> bool {
        let name = base_name(path);
        self.named.as_ref().is_some_and(|named| name.ends_with(".env") || named.contains(name))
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
        let may_be_settings = has_end(path, ".json") || base_name(path).starts_with('.');
        let reason = match detected {
            _ if !may_be_settings || self.is_named(path) => return true,
            // A CI file has services too.
            Detected::Importable(Format::Compose) if base_name(path).starts_with('.') => {
                "It is a hidden file. To import it, add it by itself."
            }
            Detected::Importable(_) => return true,
            Detected::Program => "It holds no manifest.",
            Detected::Unusable(cause) => &cause.message,
        };
        self.leave_out(path, reason, text.contains("\"kind\""));
        false
    }

    pub(crate) fn leave_out(&mut self, path: &str, reason: &str, important: bool) {
        self.left_out.push(Entry {
            fate: Fate::LeftOut,
            important,
            file: path.to_owned(),
            line: 1,
            subject: base_name(path.trim_end_matches('/')).to_owned(),
            path: String::new(),
            reason: reason.to_owned(),
            to: None,
        });
    }
}

fn base_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn has_end(path: &str, end: &str) -> bool {
    path.to_lowercase().ends_with(end)
}
