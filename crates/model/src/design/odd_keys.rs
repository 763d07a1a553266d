//! In a text that does not parse, a line of a value that has lost its indentation passes for a
//! declaration. Its key, such as `user:password`, must not be shown.

use stackform_yaml::{IndexSet, Path, Salvaged, Segment};

use crate::program::Program;

/// The keys of a section and of a declaration.
const DEPTH: usize = 2;
/// Each message is searched for so many keys.
const MOST_MASKED: usize = 200;
/// A message may hold a shorter key by chance.
const SHORTEST_MASKED: usize = 4;

/// The top-level keys and the declarations' keys that are not plain names.
pub(super) struct OddKeys<'a> {
    all: IndexSet<&'a str>,
    masked: Vec<&'a str>,
}

impl<'a> OddKeys<'a> {
    pub fn of(salvaged: &'a Salvaged, program: &'a Program) -> Self {
        let gaps = salvaged.gaps.iter().flat_map(|gap| keys_of(&gap.path));
        let declared = program.declarations().iter().map(|one| &*one.name);
        let top_level = program.root().as_map().into_iter().flat_map(|root| root.keys());
        let mut odd = Self { all: IndexSet::default(), masked: Vec::new() };
        for key in gaps.chain(top_level).chain(declared) {
            let is_new = !is_plain(key, program) && odd.all.insert(key);
            if is_new && key.len() >= SHORTEST_MASKED && odd.masked.len() < MOST_MASKED {
                odd.masked.push(key);
            }
        }
        odd
    }

    pub fn are_in(&self, path: &Path) -> bool {
        keys_of(path).any(|key| self.all.contains(key))
    }

    /// A gap's path, up to its first odd key.
    pub fn cut(&self, path: &Path) -> Path {
        let plain = keys_of(path).take_while(|key| !self.all.contains(key));
        plain.fold(Path::root(), |path, key| path.key(key))
    }

    pub fn mask(&self, message: &mut String) {
        for key in &self.masked {
            if message.contains(key) {
                *message = message.replace(key, "(hidden)");
            }
        }
    }
}

fn keys_of(path: &Path) -> impl Iterator<Item = &str> {
    path.segments().iter().take(DEPTH).filter_map(Segment::as_key)
}

fn is_plain(key: &str, program: &Program) -> bool {
    let catalog = program.catalog();
    let is_namespace = |prefix: &str| {
        program.name() == Some(prefix)
            || prefix == "pulumi"
            || catalog.bundled_packages().any(|package| package == prefix)
    };
    let name = match key.split_once(':') {
        Some((prefix, name)) if is_namespace(prefix) => name,
        _ => key,
    };
    match catalog.checker() {
        Some(checker) => (checker.is_plain_key)(name),
        None => name.chars().all(|one| one.is_ascii_alphanumeric() || "-_.".contains(one)),
    }
}
