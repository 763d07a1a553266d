//! Imports, judged by the design and the report that they give.

mod corpus;
mod cpln;
mod kubernetes;
mod passwords;
mod repeats;
mod sources;
mod to_cpln;
mod vmware;
mod writers;

use stackform_core::{
    Catalog, Design, Path, Segment, Severity, Value,
    import::{self, Entry, Fate, Imported, Options, Platform, Refusal, Source},
};
use stackform_yaml::Document;

use crate::harness::{self, assert_none, open};

pub(crate) fn attempt(files: &[(&str, &str)], options: &Options) -> Result<Imported, Refusal> {
    let source =
        |(name, text): &(&str, &str)| Source { name: name.to_string(), text: text.to_string() };
    import::import(
        &files.iter().map(source).collect::<Vec<_>>(),
        options,
        &Catalog::bundled(),
        &mut |_| {},
    )
}

pub(crate) fn in_gvc(to: Option<Platform>) -> Options {
    Options { to, gvc: Some("shop".to_owned()), into: None }
}

pub(crate) struct Outcome {
    pub imported: Imported,
    pub design: Design,
}

/// Imports one text, and holds the result to account for all of it and to have no error.
pub(crate) fn imported(text: &str, options: &Options) -> Outcome {
    let imported =
        attempt(&[("in.yaml", text)], options).unwrap_or_else(|refusal| panic!("{refusal}"));
    let design = open(&imported.text);
    assert_none(&unaccounted(text, &imported));
    let errors = design.diagnostics().iter().filter(|one| one.severity == Severity::Error);
    assert_none(
        &errors
            .map(|one| format!("{} {}: {}", one.code, one.path, one.message))
            .collect::<Vec<_>>(),
    );
    Outcome { imported, design }
}

impl Outcome {
    /// Compares what stands at a path below `resources` with YAML, in which `null` means absent.
    #[track_caller]
    pub(crate) fn has(&self, path: &str, expected: &str) {
        let found = self.design.document().root().at(&harness::path(&format!("resources.{path}")));
        let expected: Value = expected.parse().unwrap();
        assert_eq!(
            found.cloned().unwrap_or_default().to_flow(),
            expected.to_flow(),
            "{path} in\n{}",
            self.imported.text
        );
    }

    /// The first entry of this fate for a source path.
    #[track_caller]
    pub(crate) fn entry(&self, fate: Fate, path: &str) -> &Entry {
        let report = &self.imported.report;
        let found = report.entries.iter().find(|entry| entry.fate == fate && entry.path == path);
        found.unwrap_or_else(|| {
            panic!("nothing is {} at {path}:\n{}", fate.label(), report.to_text(false))
        })
    }

    #[track_caller]
    pub(crate) fn hides(&self, secret: &str) {
        assert!(!self.imported.text.contains(secret), "{}", self.imported.text);
        assert!(!self.imported.report.to_text(true).contains(secret));
    }
}

/// Each scalar and each empty collection, with its path.
fn leaves(value: &Value) -> Vec<(Path, &Value)> {
    let all = harness::paths(value, &Path::root())
        .into_iter()
        .map(|path| (value.at(&path).unwrap(), path));
    let is_leaf = |value: &Value| {
        value.as_list().is_none_or(<[_]>::is_empty)
            && value.as_map().is_none_or(|map| map.is_empty())
    };
    all.filter(|(value, _)| is_leaf(value)).map(|(value, path)| (path, value)).collect()
}

/// A stream's documents, each with the entries whose lines fall in it.
fn documents<'r>(text: &str, imported: &'r Imported) -> Vec<(Value, Vec<(Path, &'r Entry)>)> {
    let mut documents = Document::parse_all(text).unwrap();
    documents.retain(|document| !document.root().is_null());
    let start =
        |document: &Document| document.position(document.span(&Path::root()).unwrap().start).line;
    let ends = documents.iter().skip(1).map(start).chain([usize::MAX]);
    let with_entries = |(document, end): (&Document, usize)| {
        let own = imported
            .report
            .entries
            .iter()
            .filter(|entry| (start(document)..end).contains(&entry.line));
        (document.root().clone(), own.map(|entry| (harness::path(&entry.path), entry)).collect())
    };
    documents.iter().zip(ends).map(with_entries).collect()
}

fn spelled(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_flow(), str::to_owned)
}

/// The source values that are neither where the report says that they were kept, nor covered by a
/// reason. It walks the source itself, and shares nothing with the importer's own accounting.
pub(crate) fn unaccounted(text: &str, imported: &Imported) -> Vec<String> {
    let design: Value = imported.text.parse().unwrap();
    let mut faults = Vec::new();
    for (root, entries) in documents(text, imported) {
        for (path, value) in leaves(&root) {
            let accounts = |(place, entry): &(Path, &Entry)| match entry.fate {
                Fate::Kept => {
                    let to = harness::path(entry.to.as_deref().unwrap());
                    *place == path && is_carried(&path, value, &to, design.at(&to).unwrap())
                }
                Fate::Changed | Fate::LeftOut => {
                    path.starts_with(place) && !entry.reason.is_empty()
                }
                Fate::Assumed => false,
            };
            if !path.segments().contains(&Segment::Key("<<".into()))
                && !entries.iter().any(accounts)
            {
                faults.push(format!("{path} = {:.60} is not accounted for", value.to_flow()));
            }
        }
    }
    faults
}

fn is_carried(from: &Path, value: &Value, to: &Path, found: &Value) -> bool {
    let last = |path: &Path| path.last().and_then(Segment::as_key).unwrap_or_default().to_owned();
    let (source, written) = (spelled(value), spelled(found).replace("$$", "$"));
    let plain = |text: &str| text.to_lowercase().replace('-', "");
    source == written
        || value.as_f64().is_some() && value.as_f64() == found.as_f64()
        // A variable's name is its key, and a secret's type is its property.
        || matches!(last(from).as_str(), "name" | "type") && plain(&last(to)) == plain(&source)
        || last(to) == "type" && plain(&written).contains(&plain(&source))
        || matches!(last(to).as_str(), "cpu" | "memory" | "initialCapacity") && is_same_amount(&source, &written)
        || value.is_null() && written.is_empty()
// What was assumed may have gone into it.
|| source == "{}" && found.as_map().is_some()
}

/// In the design, a bare capacity is in GiB and an amount may be rounded up to a whole MiB.
fn is_same_amount(source: &str, written: &str) -> bool {
    let amount = |text: &str| {
        let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
        let units = [
            ("", 1.0),
            ("m", 1e-3),
            ("M", 1e6),
            ("G", 1e9),
            ("Mi", 1048576.0),
            ("Gi", 1073741824.0),
        ];
        number.parse::<f64>().unwrap() * units.iter().find(|(name, _)| *name == unit).unwrap().1
    };
    [amount(written), amount(written) * 1073741824.0]
        .iter()
        .any(|written| (0.999..1.04).contains(&(written / amount(source))))
}

#[test]
fn the_check_notices_a_value_that_went_missing() {
    let text = "kind: gvc\nname: shop\ndescription: The shop\n";
    let whole = imported(text, &Options::default()).imported;
    let mut silent = whole.clone();
    silent.report.entries.retain(|entry| entry.path != "description");
    let altered = Imported { text: whole.text.replace("The shop", "A shop"), ..whole };
    for faulty in [silent, altered] {
        assert_eq!(unaccounted(text, &faulty), ["description = The shop is not accounted for"]);
    }
}
