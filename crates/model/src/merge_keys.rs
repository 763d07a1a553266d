//! YAML's `<<: *anchor`, which other tools read and Pulumi does not.

use std::sync::Arc;

use stackform_yaml::{IndexSet, Value};

/// An entry of the map itself wins over a merged one, and an earlier merge over a later.
pub fn merged(value: &Value) -> Value {
    match value {
        Value::List(items) => Value::list(items.iter().map(merged)),
        Value::Map(map) => {
            let mut entries = Vec::new();
            let mut taken = IndexSet::<Arc<str>>::default();
            for (key, value) in map.entries() {
                let value = merged(value);
                let parents = value.as_list().unwrap_or(std::slice::from_ref(&value));
                if &**key != "<<" || parents.iter().any(|parent| parent.as_map().is_none()) {
                    entries.push((key.clone(), value));
                    continue;
                }
                let inherited =
                    parents.iter().filter_map(Value::as_map).flat_map(|one| one.entries());
                let mut is_new =
                    |key: &Arc<str>| map.get(key).is_none() && taken.insert(key.clone());
                entries.extend(inherited.filter(|(key, _)| is_new(key)).cloned());
            }
            Value::map(entries)
        }
        scalar => scalar.clone(),
    }
}
