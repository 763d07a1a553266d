//! The JSON Schema and the reader take the same files.

use stackform_core::{Edit, Path, Value};
use stackform_yaml::Document;

use super::*;
use crate::harness::{assert_none, path, paths};

const SCHEMA: &str = include_str!("../../../../../public/starter.schema.json");

/// Faults that a schema cannot see: a path's syntax, and what one question says of another.
const BEYOND_A_SCHEMA: [&str; 4] =
    ["path cannot be read", "No question has", "and never", "Another "];

/// Of draft 7, only the keywords that the schema has. Any other panics.
fn is_valid(root: &Value, schema: &Value, value: &Value) -> bool {
    let items = value.as_list().unwrap_or_default();
    let entries = value.as_map().map(|map| map.entries()).unwrap_or_default();
    let own_type = match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::List(_) => "array",
        Value::Map(_) => "object",
    };
    schema.as_map().unwrap().entries().iter().all(|(keyword, rule)| {
        let (text, limit) = (|| rule.as_str().unwrap(), || rule.as_f64().unwrap() as usize);
        let passing =
            || rule.as_list().unwrap().iter().filter(|one| is_valid(root, one, value)).count();
        match &**keyword {
            "$schema" | "title" | "description" | "definitions" => true,
            "$ref" => {
                is_valid(root, root.at(&path(&text()[2..].replace('/', "."))).unwrap(), value)
            }
            "type" => rule.to_flow().contains(own_type),
            "const" => rule == value,
            "anyOf" => passing() > 0,
            "oneOf" => passing() == 1,
            "pattern" => {
                value.as_str().is_none_or(|it| regex_lite::Regex::new(text()).unwrap().is_match(it))
            }
            "minLength" => value.as_str().is_none_or(|it| it.len() >= limit()),
            "minItems" => value.as_list().is_none_or(|it| it.len() >= limit()),
            "maxItems" => items.len() <= limit(),
            "maxProperties" => entries.len() <= limit(),
            "items" => items.iter().all(|item| is_valid(root, rule, item)),
            "required" => value.as_map().is_none_or(|map| {
                rule.as_list().unwrap().iter().all(|key| map.get(key.as_str().unwrap()).is_some())
            }),
            "properties" => entries
                .iter()
                .all(|(key, one)| rule.get(key).is_none_or(|own| is_valid(root, own, one))),
            "additionalProperties" => entries.iter().all(|(key, one)| {
                schema.get("properties").and_then(|known| known.get(key)).is_some()
                    || rule.as_map().is_some() && is_valid(root, rule, one)
            }),
            other => panic!("{other}"),
        }
    })
}

#[test]
fn both_judge_each_small_change_to_a_starter_alike() {
    let schema: Value = SCHEMA.parse().unwrap();
    let original = Document::parse(SHOP).unwrap().apply(&[Edit::set(&path("value"), "x")]).unwrap();
    let long = Value::list((0..51).map(|number| format!("a{number}")));
    let samples: Value = "[null, true, 1.5, '', a, a b, [], [a], {}, {a: b}]".parse().unwrap();
    let (mut faults, mut refused) = (Vec::new(), 0);
    for own in [Path::root()].into_iter().chain(paths(original.root(), &Path::root())) {
        let mut edits = vec![Edit::unset(&own)];
        edits.extend(
            samples
                .as_list()
                .unwrap()
                .iter()
                .chain([&long])
                .map(|one| Edit::set(&own, one.clone())),
        );
        if original.root().at(&own).unwrap().as_map().is_some() {
            edits.extend(["other", "file", "path"].map(|key| Edit::set(&own.key(key), "name")));
            edits.push(Edit::set(&own.key("includes"), Value::list(["web"])));
        }
        for edit in edits {
            let Ok(changed) = original.apply(std::slice::from_ref(&edit)) else { continue };
            let mut causes = StarterFile::read(changed.text()).err().unwrap_or_default();
            let is_valid = is_valid(&schema, &schema, changed.root());
            if is_valid {
                causes
                    .retain(|one| !BEYOND_A_SCHEMA.iter().any(|words| one.message.contains(words)));
            }
            refused += usize::from(!is_valid);
            if is_valid != causes.is_empty() {
                faults.push(format!("{edit:?}: {causes:?}"));
            }
        }
    }
    assert_none(&faults);
    assert!(refused > 300, "{refused}");
}

#[test]
fn both_have_the_same_keys() {
    let schema: Value = SCHEMA.parse().unwrap();
    for (old, new, place) in [
        ("group:", "zzzzzz:", "properties"),
        ("help: From", "zzzzzz: From", "definitions.question.properties"),
        ("help: For", "zzzzzz: For", "definitions.choice.properties"),
    ] {
        let faults = StarterFile::read(&replaced(SHOP, old, new)).unwrap_err();
        let keys = schema.at(&path(place)).unwrap().as_map().unwrap().keys();
        assert!(
            faults[0]
                .message
                .ends_with(&format!("It takes {}.", stackform_core::words::join_and(keys))),
            "{faults:?}"
        );
    }
}
