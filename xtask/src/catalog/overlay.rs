//! Reads overlay files.

use std::path::Path;

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use yaml_serde::{Mapping, Value};

/// One YAML document of an overlay file.
pub(super) struct Overlay {
    pub(super) file: String,
    pub(super) types: Vec<String>,
    /// Hints for the types themselves.
    pub(super) hints: Mapping,
    /// Hints by field path, as written.
    pub(super) fields: Vec<(String, Mapping)>,
}

/// Every overlay in a directory, files in name order.
pub(super) fn load(directory: &Path) -> Result<Vec<Overlay>> {
    let mut overlays = Vec::new();
    let files = if directory.exists() { super::entries(directory)? } else { Vec::new() };
    for file in files.iter().filter(|file| file.extension().is_some_and(|end| end == "yaml")) {
        let name = file.strip_prefix(crate::places::checkout()).unwrap_or(file).to_string_lossy();
        overlays.extend(parse(&name, &super::read(file)?).with_context(|| name.to_string())?);
    }
    Ok(overlays)
}

pub(super) fn parse(file: &str, text: &str) -> Result<Vec<Overlay>> {
    let mut overlays = Vec::new();
    for document in yaml_serde::Deserializer::from_str(text) {
        let mut hints = mapping(with_merges(Value::deserialize(document)?)?, "a document")?;
        if hints.is_empty() {
            continue;
        }
        let types = match hints.shift_remove("type") {
            Some(Value::String(token)) => vec![token],
            Some(list) => yaml_serde::from_value(list).context("`type` takes tokens")?,
            None => Vec::new(),
        };
        if types.is_empty() {
            bail!("a document has no `type`");
        }
        let mut fields = Vec::new();
        for (path, hint) in mapping(hints.shift_remove("fields").unwrap_or_default(), "`fields`")? {
            let Value::String(path) = path else {
                bail!("a key of `fields` is not text. Quote a path that starts with a brace.");
            };
            let hint = mapping(hint, &path)?;
            fields.push((path, hint));
        }
        overlays.push(Overlay { file: file.to_owned(), types, hints, fields });
    }
    Ok(overlays)
}

/// A mapping without its `x-` keys, which only hold anchors. Nothing counts as an empty mapping.
fn mapping(value: Value, subject: &str) -> Result<Mapping> {
    match value {
        Value::Null => Ok(Mapping::new()),
        Value::Mapping(mut mapping) => {
            mapping.retain(|key, _| !key.as_str().is_some_and(|key| key.starts_with("x-")));
            Ok(mapping)
        }
        _ => bail!("{subject} must be a mapping"),
    }
}

/// Applies `<<` where it stands. The library's merge moves keys to the end, and order matters here.
fn with_merges(value: Value) -> Result<Value> {
    Ok(match value {
        Value::Sequence(items) => {
            Value::Sequence(items.into_iter().map(with_merges).collect::<Result<_>>()?)
        }
        Value::Mapping(written) => {
            let mut merged = Mapping::new();
            for (key, value) in written {
                let sources = match with_merges(value)? {
                    value if key != "<<" => {
                        merged.insert(key, value);
                        continue;
                    }
                    Value::Sequence(sources) => sources,
                    source => vec![source],
                };
                for source in sources {
                    for (key, value) in mapping(source, "what `<<` merges")? {
                        merged.entry(key).or_insert(value);
                    }
                }
            }
            Value::Mapping(merged)
        }
        other => other,
    })
}
