//! What the parts of a program that do not parse may hold, judged by their words.

use stackform_yaml::{Gap, IndexSet, Path, Salvaged};

use super::{Index, part};
use crate::{Catalog, names::unqualified};

#[derive(Debug, Default)]
pub struct Unread {
    texts: Vec<String>,
    /// The top-level keys that the parts are under.
    sections: IndexSet<String>,
    /// Some part is more than a declaration.
    has_top_level: bool,
    /// The keys of the declarations. One may repeat the key of a declaration that was read.
    keys: IndexSet<String>,
    /// The words outside references. Any may be the key of a declaration that lost its place.
    words: IndexSet<String>,
    /// The roots of references.
    roots: IndexSet<String>,
    /// The resource types that are named, in their short and long forms.
    types: IndexSet<String>,
    /// Some part may be a resource, and names no type.
    has_untyped: bool,
}

impl Unread {
    /// For a text of which nothing is read.
    pub(crate) fn whole(text: &str, catalog: &Catalog) -> Self {
        let mut unread = Self::default();
        unread.add(&Path::root(), text, catalog);
        unread
    }

    pub(crate) fn add_gaps(&mut self, salvaged: &Salvaged, catalog: &Catalog) {
        for Gap { span, path, .. } in &salvaged.gaps {
            let text = salvaged.document.text().get(span.start..span.end).unwrap_or_default();
            self.add(path, text, catalog);
        }
        if self.may_hold_setting("name") {
            // Without the project's name, `${key}` cannot be matched with the entry `project:key`.
            let config = part(salvaged.document.root(), "config").and_then(|one| one.as_map());
            let keys = config.into_iter().flat_map(|config| config.keys());
            let own_keys = keys.filter_map(|key| key.split_once(':'));
            self.words.extend(own_keys.map(|(_, key)| key.to_owned()));
        }
    }

    fn add(&mut self, path: &Path, text: &str, catalog: &Catalog) {
        let mut names_a_type = false;
        for (position, piece) in text.split("${").enumerate() {
            let root_end =
                if position == 0 { 0 } else { piece.find(ends_root).unwrap_or(piece.len()) };
            let Some((root, rest)) = piece.split_at_checked(root_end) else { continue };
            self.roots.insert(root.trim().to_owned());
            for word in words(rest) {
                if let Some(kind) = word.contains(':').then(|| catalog.resource(word)).flatten() {
                    self.types.extend([kind.short.clone(), kind.token.clone()]);
                    names_a_type = true;
                }
                self.words.extend(word.split(':').chain([word]).map(str::to_owned));
            }
        }
        // A key may have spaces in it.
        let keys = text.lines().filter_map(|line| line.split_once(':'));
        self.words.extend(keys.map(|(key, _)| key.trim_matches([' ', '\t', '"', '\'']).to_owned()));

        let key = |depth: usize| path.segments().get(depth).and_then(|segment| segment.as_key());
        let is_in_resources =
            key(0).is_some_and(|section| section.eq_ignore_ascii_case("resources"));
        let is_declaration = key(1).is_some();
        let is_one_line = text.trim().lines().nth(1).is_none();
        let may_be_resources = is_in_resources || !is_declaration && !is_one_line;
        self.has_untyped |= may_be_resources && !names_a_type;
        if key(0).is_some_and(|section| !section.eq_ignore_ascii_case("outputs")) {
            self.keys.extend(key(1).map(str::to_owned));
        }
        self.sections.extend(key(0).map(str::to_owned));
        self.has_top_level |= !is_declaration;
        self.texts.push(text.to_owned());
    }

    /// The text of each part. It may hold secrets.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.texts.iter().map(String::as_str)
    }

    /// Whether a name may stand for something unread. `is_declared` in what was read, it rarely does.
    pub(super) fn may_declare(&self, name: &str, is_declared: bool) -> bool {
        let key = unqualified(name);
        self.keys.contains(name) || !is_declared && self.words.contains(key)
    }

    /// Whether a declaration may be used there, even by a reference that is itself broken.
    pub fn may_use(&self, name: &str) -> bool {
        let key = unqualified(name);
        [name, key].iter().any(|name| self.roots.contains(*name) || self.words.contains(*name))
    }

    /// Whether a top-level key such as `name` may be there.
    pub fn may_hold_setting(&self, key: &str) -> bool {
        self.has_top_level && self.words.contains(key)
    }

    pub(crate) fn sections(&self) -> impl Iterator<Item = &str> {
        self.sections.iter().map(String::as_str)
    }

    /// Whether entries of this top-level key may be there, if only for lack of indentation.
    pub fn may_hold_entries_of(&self, section: &str) -> bool {
        self.has_top_level || self.sections.contains(section)
    }

    pub(super) fn may_hold_default_provider(&self) -> bool {
        self.words.contains("defaultProvider")
    }

    pub(super) fn may_be_in(&self, index: &Index) -> bool {
        let is_of = |package: &str| self.words.iter().any(|own| own.starts_with(package));
        let has =
            |token: &&str| self.types.contains(*token) || token.ends_with(':') && is_of(token);
        self.has_untyped || index.types.is_empty() || index.types.iter().any(has)
    }
}

fn ends_root(character: char) -> bool {
    ".[}\"'\n\r".contains(character)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_delimiter = |one: char| one.is_whitespace() || "\"'{}[],".contains(one);
    let is_sign = |one: char| !one.is_alphanumeric() && one != '_';
    let words = text.split(is_delimiter).map(move |word| word.trim_matches(is_sign));
    words.filter(|word| !word.is_empty())
}
