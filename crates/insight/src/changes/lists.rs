//! Which old item of a list each new one continues.

use std::collections::VecDeque;

use stackform_model::program::Field;
use stackform_yaml::IndexMap;

use super::{Sides, meaning::Side};

/// The properties that tell an item from its siblings, the likeliest first.
const NAMES: [&str; 9] = [
    "name",
    "metadata.name",
    "key",
    "location",
    "pool",
    "hostname",
    "resourceType",
    "mountPath",
    "path",
];

pub(super) fn name_of(item: &Field) -> Option<String> {
    item.value()?.as_map()?;
    NAMES.iter().find_map(|path| item.field(path).coerced_text())
}

/// For each new item, the position of its old self: the one with its contents, else the one with
/// its name, else one that is left over in the same stretch of the list.
pub(super) fn matches(sides: &Sides, old: &[Field], new: &[Field]) -> Vec<Option<usize>> {
    let mut found = vec![None; new.len()];
    let mut free = vec![true; old.len()];
    let rounds: [fn(&Side, &Field) -> Option<String>; 2] =
        [|side, item| Some(side.meaning(item).text), |_, item| name_of(item)];
    for key_of in rounds {
        let mut filed = IndexMap::<String, VecDeque<usize>>::default();
        for (position, (item, _)) in old.iter().zip(&free).enumerate().filter(|(_, it)| *it.1) {
            if let Some(key) = key_of(&sides.old, item) {
                filed.entry(key).or_default().push_back(position);
            }
        }
        for (item, slot) in new.iter().zip(&mut found).filter(|(_, slot)| slot.is_none()) {
            *slot = key_of(&sides.new, item).and_then(|key| filed.get_mut(&key)?.pop_front());
            if let Some(free) = slot.and_then(|position| free.get_mut(position)) {
                *free = false;
            }
        }
    }
    let mut next = 0;
    for slot in &mut found {
        if let (None, Some(free @ true)) = (*slot, free.get_mut(next)) {
            (*slot, *free) = (Some(next), false);
        }
        next = slot.map_or(next, |position| position + 1);
    }
    found
}
