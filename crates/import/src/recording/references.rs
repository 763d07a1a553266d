//! Pulumi records which resources an input depends on, but not how. The values tell the rest.

use stackform_model::program::{Field, Reference, text};
use stackform_yaml::{IndexMap, Value};

use super::{inputs::Special, read::Resource, resources::Declared};

/// The outputs that name a resource, the most usual first.
const NAMING: [&str; 3] = ["metadata.name", "name", "id"];
/// A shorter text is too likely to be the same by chance.
const SHORTEST_DISTINCTIVE: usize = 8;
/// Each is sought in each text.
const MAX_SOURCES: usize = 64;

/// The texts that a resource gives out, by the path of each.
pub(super) struct Outputs {
    texts: IndexMap<String, String>,
    /// The paths of those that its own inputs did not give it, the longest text first.
    own: Vec<String>,
}

impl Outputs {
    pub fn of(resource: &Resource) -> Self {
        let [mut texts, inputs] = [&resource.outputs, &resource.inputs].map(texts_in);
        for (path, text) in inputs.iter().filter(|(path, _)| NAMING.contains(&path.as_str())) {
            texts.entry(path.clone()).or_insert_with(|| text.clone());
        }
        let id = resource.id.clone().filter(|id| Special::of(&id.as_str().into()).is_none());
        texts.extend(id.map(|id| ("id".to_owned(), id)));
        let is_own = |(path, text): &(&String, &String)| {
            text.len() >= SHORTEST_DISTINCTIVE
                && (NAMING.contains(&path.as_str()) || !inputs.contains_key(*path))
                && text.contains(|c: char| !c.is_ascii_alphabetic())
                && !["apiVersion", "kind"].contains(&path.as_str())
        };
        let mut own: Vec<_> = texts.iter().filter(is_own).collect();
        let rank = |path: &str| NAMING.iter().position(|it| *it == path).unwrap_or(NAMING.len());
        own.sort_by_cached_key(|(path, text)| (usize::MAX - text.len(), rank(path), *path));
        Self { own: own.into_iter().map(|(path, _)| path.clone()).collect(), texts }
    }
}

/// Those at the top and one step down, which is where names and addresses are.
fn texts_in(root: &Value) -> IndexMap<String, String> {
    fn plain(value: &Value) -> impl Iterator<Item = (&str, &Value)> {
        let map = value.as_map().filter(|_| Special::of(value).is_none());
        let entries = map.map(|map| map.entries()).unwrap_or_default().iter();
        let is_name = |key: &str| key.chars().all(|c| c.is_ascii_alphanumeric());
        entries.map(|(key, inner)| (&**key, inner)).filter(move |(key, _)| is_name(key))
    }
    let mut texts = IndexMap::default();
    for (key, value) in plain(root) {
        let inner = plain(value).map(|(name, inner)| (format!("{key}.{name}"), inner));
        for (path, value) in inner.chain([(key.to_owned(), value)]) {
            let text = value.as_str().filter(|_| Special::of(value).is_none());
            texts.extend(text.map(|text| (path, text.to_owned())));
        }
    }
    texts
}

/// The text with a reference for each output in it, and the keys that it then refers to.
pub(super) fn in_text(
    whole: &str,
    field: &Field,
    sources: &[&Declared],
) -> Option<(String, Vec<String>)> {
    let reference =
        |source: &Declared, path: &str| Reference::to(&source.key).then(path).to_string();
    let sources = sources.get(..MAX_SOURCES).unwrap_or(sources);
    let gives = |source: &Declared, path: &str| {
        source.outputs.texts.get(path).is_some_and(|text| text == whole)
    };
    let usual = usual_outputs(field, sources).find(|(source, path)| gives(source, path));
    // A label or a container may well have the name of something else.
    let key = field.path().last().and_then(|last| last.as_key()).unwrap_or_default();
    let is_named_for = |source: &&&Declared| {
        let kind = source.resource.token.rsplit(':').next().unwrap_or_default().to_lowercase();
        field.hint().refers.is_empty() && !key.is_empty() && key.to_lowercase().contains(&kind)
    };
    let by_key = || {
        let mut named = sources.iter().filter(is_named_for);
        named.find_map(|source| Some((*source, NAMING.into_iter().find(|it| gives(source, it))?)))
    };
    if let Some((source, path)) = usual.or_else(by_key) {
        return Some((reference(source, path), vec![source.key.clone()]));
    }
    let mut found = Vec::new();
    for source in sources {
        for (path, text) in
            source.outputs.own.iter().filter_map(|it| source.outputs.texts.get_key_value(it))
        {
            let starts =
                whole.match_indices(text.as_str()).map(|(start, _)| start..start + text.len());
            found.extend(starts.filter(|at| stands_alone(whole, at)).map(|at| (at, *source, path)));
        }
    }
    found.sort_by_cached_key(|(at, ..)| (at.start, usize::MAX - at.end));
    let (mut written, mut keys, mut done) = (String::new(), Vec::new(), 0);
    for (at, source, path) in found {
        // A dollar before a reference would escape it.
        if let Some(before) = whole.get(done..at.start).filter(|before| !before.ends_with('$')) {
            written += &(text::escape(before) + reference(source, path).as_str());
            keys.push(source.key.clone());
            done = at.end;
        }
    }
    (done > 0).then(|| (written + &text::escape(whole.get(done..).unwrap_or_default()), keys))
}

/// Whether a part of a text is no piece of a longer name.
fn stands_alone(whole: &str, at: &std::ops::Range<usize>) -> bool {
    let before = whole.get(..at.start).and_then(|text| text.chars().next_back());
    let after = whole.get(at.end..).and_then(|text| text.chars().next());
    [before, after].into_iter().flatten().all(|c| !c.is_alphanumeric() && !"-_".contains(c))
}

/// The key and the output that an unknown value comes from, where only one resource fits the field.
pub(super) fn for_unknown<'a>(
    field: &Field<'a>,
    sources: &[&'a Declared],
) -> Option<(&'a str, &'a str)> {
    let mut fitting = usual_outputs(field, sources);
    let (source, output) = fitting.next()?;
    fitting.all(|(other, _)| other.key == source.key).then_some((&source.key, output))
}

/// What the catalog offers for this field, of these resources.
fn usual_outputs<'s, 'a: 's, 'd>(
    field: &'s Field<'a>,
    sources: &'s [&'a Declared<'d>],
) -> impl Iterator<Item = (&'a Declared<'d>, &'a str)> + 's {
    field.hint().refers.iter().flat_map(move |referent| {
        let fits = move |source: &&&Declared| {
            let declared = field.scope().program().named(&source.key);
            let token = stackform_model::catalog::token_key;
            declared.is_some_and(|it| it.has_type(&referent.token))
                || token(&source.resource.token) == token(&referent.token)
        };
        sources.iter().filter(fits).map(|source| (*source, referent.output.as_str()))
    })
}
