//! Reads a schema one entry at a time, so that it is never in memory as a tree.

use std::{borrow::Cow, fmt};

use serde::{
    Deserialize, Deserializer,
    de::{DeserializeSeed, Error, IgnoredAny, MapAccess, Visitor},
};
use stackform_yaml::Value;

use super::{Digest, FUNCTIONS, HINTS, PROVIDER, Part, RESOURCES, TYPES};
use crate::{catalog::summary::summary, json::Json};

/// The top-level keys that forms, checks or exports use; and `runtime`, which gives a program away.
const HEADER: [&str; 7] =
    ["name", "displayName", "version", "pluginDownloadURL", "meta", "language", "runtime"];

/// Loaded, an object takes most of a kilobyte, however short its text; any other value, a fifth.
const OBJECT: usize = 5;
const MAX_WEIGHT: usize = 750_000 * OBJECT;

/// Only a bundle's hints are kept: their patterns run with no bound on the total time.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    Bundle,
    Brought,
}

pub(super) fn digest(
    json: &str,
    source: Origin,
    progress: &mut dyn FnMut(f64),
) -> serde_json::Result<Digest> {
    let mut digest = Digest::default();
    let mut input = serde_json::Deserializer::from_str(json);
    Reader { json, source, section: None, digest: &mut digest, progress }
        .deserialize(&mut input)?;
    input.end().map(|()| digest)
}

/// Reads the top level, or one section of it.
struct Reader<'a> {
    json: &'a str,
    source: Origin,
    section: Option<&'static str>,
    digest: &'a mut Digest,
    progress: &'a mut dyn FnMut(f64),
}

/// A key with no escape in it is a slice of the text, and so tells how far the reading has come.
#[derive(Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'de> DeserializeSeed<'de> for Reader<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        input.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Reader<'_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "an object for {}", self.section.unwrap_or("the package"))
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut input: A) -> Result<(), A::Error> {
        let Self { json, source, section, digest, progress } = self;
        while let Some(Key(key)) = input.next_key()? {
            if let Cow::Borrowed(key) = key {
                progress((key.as_ptr().addr() - json.as_ptr().addr()) as f64 / json.len() as f64);
            }
            let inner = [RESOURCES, FUNCTIONS, TYPES].into_iter().find(|name| *name == key);
            let place = match section {
                Some(section) => (section, key.into_owned()),
                None if key == PROVIDER => (PROVIDER, String::new()),
                None if inner.is_some() => {
                    input.next_value_seed(Reader {
                        json,
                        source,
                        section: inner,
                        digest,
                        progress,
                    })?;
                    continue;
                }
                None if HEADER.contains(&&*key) => {
                    let value = lean(&input.next_value::<Json>()?.0, source, false);
                    weigh(&value, digest)?;
                    digest.header.extend((!value.is_null()).then(|| (key.into(), value)));
                    continue;
                }
                None => {
                    input.next_value::<IgnoredAny>()?;
                    continue;
                }
            };
            let Json(spec) = input.next_value()?;
            if !spec.is_null() && !is_method(&spec) {
                let spec = lean(&spec, source, false);
                weigh(&spec, digest)?;
                digest.parts.insert(place, Part::new(spec));
            }
        }
        Ok(())
    }
}

fn weigh<E: Error>(kept: &Value, digest: &mut Digest) -> Result<(), E> {
    fn weight(value: &Value) -> usize {
        match value {
            Value::Map(map) => map.entries().iter().fold(OBJECT, |sum, (_, one)| sum + weight(one)),
            Value::List(items) => items.iter().fold(1, |sum, one| sum + weight(one)),
            _ => 1,
        }
    }
    digest.weight += weight(kept) + OBJECT;
    if digest.weight > MAX_WEIGHT {
        return Err(E::custom(
            "it is over the limit of 750,000 types, properties and other objects",
        ));
    }
    Ok(())
}

/// A method is listed among the functions, but cannot be invoked as one.
fn is_method(spec: &Value) -> bool {
    spec.get("inputs").and_then(|inputs| inputs.get("properties")?.get("__self__")).is_some()
}

/// `spec` with short descriptions, and without what nothing reads. The JSON reader bounds its
/// depth. With `are_names`, the keys are the author's own, such as a property called `aliases`.
fn lean(spec: &Value, source: Origin, are_names: bool) -> Value {
    let entry = |(key, value): &(std::sync::Arc<str>, Value)| {
        let value = match &**key {
            _ if value.is_null() => return None,
            _ if are_names => lean(value, source, false),
            "stateInputs" | "aliases" | "readme" | "discriminator" => return None,
            "description" | "deprecationMessage" => summary(value.as_str()?)?.into(),
            HINTS if source == Origin::Brought => return None,
            HINTS | "default" | "const" => value.clone(),
            key => lean(value, source, matches!(key, "properties" | "inputProperties")),
        };
        Some((key.clone(), value))
    };
    match spec {
        Value::Map(map) => Value::map(map.entries().iter().filter_map(entry)),
        Value::List(items) => Value::list(items.iter().map(|item| lean(item, source, false))),
        scalar => scalar.clone(),
    }
}
