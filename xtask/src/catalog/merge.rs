//! Puts the overlays' hints on a bundle's entries and properties. What they mean is the core's affair.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use yaml_serde::{Mapping, Value};

use super::bundle::{Bundle, HINTS, Place, json};
use super::field_path;
use super::overlay::Overlay;

const ITEM: &str = "item";

pub(super) fn merge(bundle: &mut Bundle, overlays: &[Overlay]) -> Result<()> {
    let mut gathered = Gathered::default();
    for overlay in overlays {
        gathered.add_overlay(bundle, overlay);
    }
    if !gathered.mistakes.is_empty() {
        bail!("the overlays do not fit the schema:\n  {}", gathered.mistakes.join("\n  "));
    }
    for (place, hints) in gathered.hints {
        bundle.mapping_mut(&place)?.insert(HINTS.into(), hints.into_value());
    }
    Ok(())
}

#[derive(Default)]
struct Gathered<'a> {
    hints: BTreeMap<Place, Hints<'a>>,
    /// How many properties of each object have a position. Counting by object keeps diffs local.
    positions: BTreeMap<Place, usize>,
    mistakes: Vec<String>,
}

impl<'a> Gathered<'a> {
    fn add_overlay(&mut self, bundle: &Bundle, overlay: &'a Overlay) {
        let file = overlay.file.as_str();
        let mut entries = Vec::new();
        for token in &overlay.types {
            let added = bundle.find(token).and_then(|entry| {
                entries.push(entry.clone());
                if overlay.hints.is_empty() {
                    return Ok(());
                }
                self.hints.entry(entry).or_default().add(&overlay.hints, file)
            });
            self.note(added, file, token);
        }
        for (written, hints) in &overlay.fields {
            let paths = self.note(field_path::expand(written), file, written);
            for path in paths.unwrap_or_default() {
                let added = self.add_field(bundle, &entries, &path, hints, file);
                self.note(added, file, &path);
            }
        }
    }

    /// Hints at a path in each entry that has it. One must.
    fn add_field(
        &mut self,
        bundle: &Bundle,
        entries: &[Place],
        path: &str,
        hints: &'a Mapping,
        file: &'a str,
    ) -> Result<()> {
        let (found, missing): (Vec<_>, Vec<_>) = entries
            .iter()
            .map(|entry| field_path::follow(bundle, entry, path))
            .partition(Result::is_ok);
        for target in if found.is_empty() { missing } else { found } {
            let target = target?;
            for ancestor in target.ancestors {
                self.positioned(ancestor);
            }
            let mut holder = self.positioned(target.property);
            for _ in 0..target.item_depth {
                holder = holder.item.get_or_insert_default();
            }
            holder.add(hints, file)?;
        }
        Ok(())
    }

    /// A property's hints. Its first mention gives it the next position among its siblings.
    fn positioned(&mut self, property: Place) -> &mut Hints<'a> {
        let siblings = property.split_last().map(|(_, table)| table.to_vec()).unwrap_or_default();
        self.hints.entry(property).or_insert_with(|| {
            let count = self.positions.entry(siblings).or_default();
            *count += 1;
            Hints { order: Some(*count), ..Hints::default() }
        })
    }

    fn note<T>(&mut self, outcome: Result<T>, file: &str, subject: &str) -> Option<T> {
        outcome.map_err(|error| self.mistakes.push(format!("{file}: {subject}: {error:#}"))).ok()
    }
}

#[derive(Default)]
struct Hints<'a> {
    /// Each key and value, with the file that gave it.
    given: Vec<(&'a Value, &'a Value, &'a str)>,
    item: Option<Box<Hints<'a>>>,
    order: Option<usize>,
}

impl<'a> Hints<'a> {
    fn add(&mut self, hints: &'a Mapping, file: &'a str) -> Result<()> {
        for (key, value) in hints {
            if let (Some(ITEM), Value::Mapping(hints)) = (key.as_str(), value) {
                self.item.get_or_insert_default().add(hints, file)?;
                continue;
            }
            match self.given.iter().find(|(given, ..)| *given == key) {
                None => self.given.push((key, value, file)),
                Some((_, earlier, _)) if *earlier == value => {}
                Some((_, earlier, other)) => bail!(
                    "{} is {} here, but {} in {other}.",
                    json(key)?,
                    json(value)?,
                    json(earlier)?
                ),
            }
        }
        Ok(())
    }

    fn into_value(self) -> Value {
        let mut hints: Mapping =
            self.given.into_iter().map(|(key, value, _)| (key.clone(), value.clone())).collect();
        if let Some(item) = self.item {
            hints.insert(ITEM.into(), item.into_value());
        }
        if let Some(order) = self.order {
            hints.entry("order".into()).or_insert(order.into());
        }
        hints.into()
    }
}
