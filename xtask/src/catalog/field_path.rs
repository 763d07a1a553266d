//! An overlay's field paths, such as `containers[].{readinessProbe,livenessProbe}.periodSeconds`.

use anyhow::{Context, Result, bail, ensure};
use yaml_serde::Value;

use super::bundle::{Bundle, Place, closest};

/// Where a path leads.
pub(super) struct Target {
    /// The properties on the way, outermost first.
    pub(super) ancestors: Vec<Place>,
    pub(super) property: Place,
    /// How many `[]` end the path.
    pub(super) item_depth: usize,
}

/// The paths that braces stand for, in a shell's order.
pub(super) fn expand(path: &str) -> Result<Vec<String>> {
    let Some((before, rest)) = path.split_once('{') else {
        ensure!(!path.contains('}'), "a closing brace has no opening one");
        return Ok(vec![path.to_owned()]);
    };
    let mut choices = Vec::new();
    let mut choice = String::new();
    let mut depth = 0;
    let mut characters = rest.chars();
    loop {
        match characters.next().context("a brace is not closed")? {
            '}' if depth == 0 => break,
            ',' if depth == 0 => choices.push(std::mem::take(&mut choice)),
            character => {
                depth += i32::from(character == '{') - i32::from(character == '}');
                choice.push(character);
            }
        }
    }
    choices.push(choice);
    let after = characters.as_str();
    let paths = choices.iter().map(|choice| expand(&format!("{before}{}{after}", choice.trim())));
    Ok(paths.collect::<Result<Vec<_>>>()?.concat())
}

pub(super) fn follow(bundle: &Bundle, entry: &Place, path: &str) -> Result<Target> {
    let mut owner = entry.clone();
    let mut ancestors = Vec::new();
    let mut steps = path.split('.').peekable();
    while let Some(step) = steps.next() {
        let name = step.trim_end_matches("[]");
        let item_depth = step.matches("[]").count();
        let property = property(bundle, &owner, name)?;
        let mut shape = bundle.get(&property).context("the property is missing")?;
        for _ in 0..item_depth {
            shape = items(shape).with_context(|| format!("{name} is not a list or a map."))?;
        }
        if steps.peek().is_none() {
            return Ok(Target { ancestors, property, item_depth });
        }
        ensure!(items(shape).is_none(), "{name} is a list or a map. Write {step}[].");
        let token = alternatives(shape)
            .find_map(|shape| shape.get("$ref")?.as_str()?.strip_prefix("#/types/"))
            .with_context(|| format!("{step} has no fields."))?;
        owner = vec!["types".to_owned(), token.to_owned()];
        ancestors.push(property);
    }
    bail!("the path is empty.")
}

fn property(bundle: &Bundle, owner: &Place, name: &str) -> Result<Place> {
    let properties = bundle.properties(owner);
    let found = properties.iter().find(|place| place.last().is_some_and(|last| last == name));
    found.cloned().with_context(|| {
        let names = properties.iter().filter_map(|place| Some(place.last()?.as_str()));
        let owner = owner.last().map_or("", String::as_str);
        format!("{owner} has no property {name}.{}", closest(name, names))
    })
}

fn items(shape: &Value) -> Option<&Value> {
    alternatives(shape).find_map(|shape| shape.get("items").or(shape.get("additionalProperties")))
}

fn alternatives(shape: &Value) -> impl Iterator<Item = &Value> {
    std::iter::once(shape)
        .chain(shape.get("oneOf").and_then(Value::as_sequence).into_iter().flatten())
}
