//! Copies a source's values into the shape that a provider's schema gives them.

use stackform_model::{catalog::Shape, spelling};
use stackform_yaml::Value;

use super::{Node, Traced};

/// How a format differs from the provider's inputs. `name` is always the provider's name for the
/// nearest property, which is empty at the top.
pub trait Dialect: Sized {
    /// What else the provider may call a key.
    fn other_names(&self, _key: &str) -> Vec<String> {
        Vec::new()
    }

    /// Takes over one entry of the object `name`, and says whether it did.
    fn entry(
        &mut self,
        name: &str,
        key: &str,
        node: &Node,
        shape: Shape,
        object: &mut Traced,
    ) -> bool;

    /// Takes over a value.
    fn value(&mut self, _name: &str, _node: &Node, _shape: Shape) -> Option<Traced> {
        None
    }

    /// Completes an object whose entries have been fitted.
    fn finish(&mut self, _name: &str, _node: &Node, _shape: Shape, _object: &mut Traced) {}

    fn fit(&mut self, name: &str, node: &Node, shape: Shape) -> Traced {
        let Some(value) = node.value().filter(|value| !value.is_null()) else {
            return Traced::default();
        };
        if let Some(traced) = self.value(name, node, shape) {
            return traced;
        }
        match (shape.narrowed(value), value) {
            (shape @ Shape::Object(..), Value::Map(map)) => {
                let mut object = if map.is_empty() { node.kept() } else { Traced::empty_map() };
                self.fill(name, node, shape, &mut object);
                self.finish(name, node, shape, &mut object);
                object
            }
            // A provider has lists of one where its API has objects, and the other way round.
            (Shape::Object(..), Value::List(items)) if items.len() <= 1 => {
                node.items().first().map(|only| self.fit(name, only, shape)).unwrap_or_default()
            }
            (Shape::List(..), Value::Map(_)) if shape.element().object().is_some() => {
                Traced::list([self.fit(name, node, shape.element())])
            }
            (shape, Value::List(items)) if !items.is_empty() => {
                let items = node.items();
                Traced::list(items.iter().map(|item| self.fit(name, item, shape.element())))
            }
            (shape @ Shape::Map(..), Value::Map(map)) if !map.is_empty() => {
                let entries = node.entries().into_iter();
                Traced::map(
                    entries.map(|(key, entry)| (key, self.fit(name, &entry, shape.element()))),
                )
            }
            (Shape::Any, Value::Map(map)) if !map.is_empty() => {
                let mut entries = Vec::new();
                let mut taken = Traced::default();
                for (key, entry) in node.entries() {
                    if !self.entry(name, &key, &entry, Shape::Any, &mut taken) {
                        entries.push((key.clone(), self.fit(&key, &entry, Shape::Any)));
                    }
                    entries.extend(std::mem::take(&mut taken).into_entries());
                }
                Traced::map(entries).or(Traced::empty_map)
            }
            (shape, _) => scalar(node, value, shape),
        }
    }

    /// Fits the entries of `node` into `object`.
    fn fill(&mut self, name: &str, node: &Node, shape: Shape, object: &mut Traced) {
        for (key, entry) in node.entries() {
            if self.entry(name, &key, &entry, shape, object) {
                continue;
            }
            let known = shape
                .property(&key)
                .or_else(|| self.other_names(&key).iter().find_map(|other| shape.property(other)));
            match known {
                Some((property, inner)) => {
                    object.set(&property.name, self.fit(&property.name, &entry, inner));
                }
                None if entry.is_blank() || entry.value() == Some(&false.into()) => {
                    entry.leave_out("The provider has no such property, and it is empty or off.");
                }
                None => {
                    let names = shape.object().into_iter().flat_map(|object| object.names());
                    let advice = spelling::suggestion(spelling::closest(&key, names));
                    entry.drop_with_warning(format!(
                        "The provider has no such property here.{advice}"
                    ));
                }
            }
        }
    }
}

/// What fits no shape stays as it is, for the rules to point at.
fn scalar(node: &Node, value: &Value, shape: Shape) -> Traced {
    let changed = match (shape, value) {
        (Shape::String, Value::Number(_) | Value::Bool(_)) => {
            Some(node.changed(node.text(), "Written as text, which the provider takes here."))
        }
        (Shape::Integer | Shape::Number, Value::String(text)) => {
            text.parse::<f64>().ok().filter(|number| number.is_finite()).map(|number| {
                node.changed(number, "Written as a number, which the provider takes here.")
            })
        }
        (Shape::Bool, Value::String(_)) => {
            node.flag().map(|flag| node.changed(flag, format!("Written as {flag}.")))
        }
        _ => None,
    };
    changed.unwrap_or_else(|| node.kept())
}
