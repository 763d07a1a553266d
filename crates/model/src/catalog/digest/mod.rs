//! A schema that a user brings, without its prose, and cut into parts that can be handed out alone.
//!
//! What comes out is a Pulumi package schema again, so one loader serves it and the bundles.

mod hints;
mod read;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use stackform_yaml::{Encoding, Value};

use self::read::Origin;
use super::{MAX_SCHEMA_BYTES, SchemaError, token};
use crate::json::Json;

/// Up to this size, that of a bundle or two, an excerpt is the whole schema.
const SMALL_BYTES: usize = 1 << 20;

const PROVIDER: &str = "provider";
const RESOURCES: &str = "resources";
const FUNCTIONS: &str = "functions";
const TYPES: &str = "types";
const HINTS: &str = "stackform";

#[derive(Debug, Default)]
pub struct Digest {
    /// The top-level keys that describe the package itself.
    header: Vec<(Arc<str>, Value)>,
    /// By section and token. The provider has no token.
    parts: BTreeMap<EntryKey, Part>,
    /// A measure of the memory that it takes once loaded.
    weight: usize,
}

type EntryKey = (&'static str, String);

#[derive(Debug)]
struct Part {
    json: Box<str>,
    /// The named types that it refers to.
    uses: Vec<String>,
}

impl Digest {
    /// Reads a schema file, in JSON or YAML. `progress` hears what share of it has been read.
    pub fn read(file: &[u8], progress: &mut dyn FnMut(f64)) -> Result<Self, SchemaError> {
        if file.len() > MAX_SCHEMA_BYTES {
            return Err(SchemaError::too_big());
        }
        let text = Encoding::of(file).decode(file).map_err(|error| {
            SchemaError(format!("from line {} on it is not text", error.position.line))
        })?;
        let text = text.trim_start_matches('\u{feff}');
        let digest = if text.trim_start().starts_with('{') {
            read::digest(text, Origin::Brought, progress)
        } else {
            let yaml = text.parse().map_err(|error: stackform_yaml::ParseError| {
                SchemaError(error.to_string().trim_end_matches('.').to_owned())
            })?;
            read::digest(&Json(yaml).to_text(), Origin::Brought, progress)
        };
        let digest = digest.map_err(|error| SchemaError(error.to_string()))?;
        if digest.name().is_empty() {
            Err(SchemaError("it has no package name".to_owned()))
        } else if digest.about("runtime").is_some() {
            Err(SchemaError("it is a Pulumi program".to_owned()))
        } else if digest.parts.is_empty() {
            Err(SchemaError("it has no resources, functions or types".to_owned()))
        } else {
            Ok(digest)
        }
    }

    /// The name of the package.
    pub fn name(&self) -> &str {
        self.about("name").and_then(Value::as_str).unwrap_or_default()
    }

    pub fn whole(&self) -> String {
        self.write(&|_| true)
    }

    /// A schema that names every resource type and function, and describes at least these.
    pub fn excerpt(&self, tokens: &[String]) -> String {
        if self.parts.values().map(|part| part.json.len()).sum::<usize>() <= SMALL_BYTES {
            return self.whole();
        }
        let keys: BTreeSet<_> = tokens.iter().map(|token| token::key(token)).collect();
        let is_wanted = |(section, token): &EntryKey| {
            *section == PROVIDER || *section != TYPES && keys.contains(&token::key(token))
        };
        let mut waiting: Vec<_> = self.parts.iter().filter(|(place, _)| is_wanted(place)).collect();
        let mut needed = BTreeSet::new();
        while let Some((place, part)) = waiting.pop() {
            if needed.insert(place) {
                let used = |token: &String| self.parts.get_key_value(&(TYPES, token.clone()));
                waiting.extend(part.uses.iter().filter_map(used));
            }
        }
        self.write(&|place| needed.contains(place))
    }

    fn about(&self, key: &str) -> Option<&Value> {
        self.header.iter().find(|(own, _)| **own == *key).map(|(_, value)| value)
    }

    fn write(&self, is_described: &dyn Fn(&EntryKey) -> bool) -> String {
        // Straight into one text: a few copies of the biggest schema would fill the memory.
        let member = |out: &mut String, key: &str, json: &str| {
            let comma = if out.ends_with('{') { "" } else { "," };
            out.extend([comma, &Json(key.into()).to_text(), ":", json]);
        };
        let section = |name| self.parts.iter().filter(move |((own, _), _)| *own == name);
        let named = |name| {
            let left_out = section(name).filter(|(place, _)| !is_described(place));
            (name, Value::list(left_out.map(|((_, token), _)| Value::from(token.as_str()))))
        };
        let listing = (HINTS.into(), Value::map([named(RESOURCES), named(FUNCTIONS)]));
        let header = self.header.iter().cloned().chain([listing]);
        let mut out = "{".to_owned();
        header.for_each(|(key, value)| member(&mut out, &key, &Json(value).to_text()));
        section(PROVIDER).for_each(|(_, part)| member(&mut out, PROVIDER, &part.json));
        for name in [RESOURCES, FUNCTIONS, TYPES] {
            member(&mut out, name, "{");
            let parts = section(name).filter(|(place, _)| is_described(place));
            parts.for_each(|((_, token), part)| member(&mut out, token, &part.json));
            out.push('}');
        }
        out.push('}');
        out.shrink_to_fit();
        out
    }
}

impl Part {
    fn new(spec: Value) -> Self {
        Self { uses: named_types(&spec), json: Json(spec).to_text().into() }
    }

    fn spec(&self) -> Value {
        serde_json::from_str(&self.json).map(|Json(spec)| spec).unwrap_or_default()
    }
}

/// The tokens of the package's own types that are referred to anywhere in `spec`.
fn named_types(spec: &Value) -> Vec<String> {
    let (mut found, mut waiting) = (Vec::new(), vec![spec]);
    while let Some(spec) = waiting.pop() {
        found.extend(spec.get("$ref").and_then(Value::as_str).and_then(token::of_reference));
        waiting.extend(spec.as_list().unwrap_or_default());
        waiting.extend(spec.as_map().iter().flat_map(|map| map.entries()).map(|(_, value)| value));
    }
    found
}
