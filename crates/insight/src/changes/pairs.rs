//! Which old declaration each new one continues. Pulumi knows a resource by its type and name.

use std::collections::VecDeque;

use stackform_model::{
    identity::{aliases, identity, own_name, type_of},
    program::{Declaration, Program, Role, part},
};
use stackform_yaml::{IndexMap, Value};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pairing {
    /// Pulumi takes them for one resource.
    Same,
    Aliased,
    /// One key, but another type or `name`: to Pulumi they are two.
    Reidentified,
    /// They look alike under different keys. To Pulumi they are two.
    Renamed,
}

#[derive(Clone, Copy)]
pub(super) struct Pair<'a> {
    pub old: Option<&'a Declaration>,
    pub new: &'a Declaration,
    pub pairing: Pairing,
}

type Keys = fn(&Program, &Declaration) -> Vec<String>;

/// Tried in order: the keys that an old one is filed under, and those that a new one looks up.
const ROUNDS: [(Pairing, Keys, Keys); 6] = [
    (Pairing::Same, identity, identity),
    (Pairing::Aliased, identity, aliases),
    (Pairing::Reidentified, key, key),
    (Pairing::Renamed, cloud_name, cloud_name),
    (Pairing::Renamed, contents, contents),
    (Pairing::Renamed, outline, outline),
];

/// The new declarations in the order of deployment, and the old ones that none continues.
pub(super) fn of<'a>(old: &'a Program, new: &'a Program) -> (Vec<Pair<'a>>, Vec<&'a Declaration>) {
    let unpaired = |new: &'a std::sync::Arc<_>| Pair { old: None, new, pairing: Pairing::Same };
    let mut pairs: Vec<Pair> = new.in_dependency_order().into_iter().map(unpaired).collect();
    // Config and a default provider come before resources that never mention them.
    pairs.sort_by_cached_key(|pair| {
        (pair.new.role != Role::Config, pair.new.part("defaultProvider").is_none())
    });
    let mut left: Vec<_> = old.declarations().iter().map(|one| Some(&**one)).collect();
    for (pairing, old_keys, new_keys) in ROUNDS {
        let mut filed = IndexMap::<String, VecDeque<usize>>::default();
        for (position, one) in left.iter().enumerate() {
            for key in one.map(|one| old_keys(old, one)).unwrap_or_default() {
                filed.entry(key).or_default().push_back(position);
            }
        }
        for pair in pairs.iter_mut().filter(|pair| pair.old.is_none()) {
            pair.pairing = pairing;
            pair.old = new_keys(new, pair.new)
                .iter()
                .find_map(|key| left.get_mut(filed.get_mut(key)?.pop_front()?)?.take());
        }
    }
    (pairs, left.into_iter().flatten().collect())
}

fn key(_: &Program, one: &Declaration) -> Vec<String> {
    Vec::from_iter((one.role == Role::Resource).then(|| one.name.to_string()))
}

fn alike(program: &Program, one: &Declaration, likeness: Option<String>) -> Vec<String> {
    let likeness = likeness.filter(|_| one.role == Role::Resource && !one.is_read());
    Vec::from_iter(
        likeness.map(|likeness| format!("{}\n{likeness}", type_of(program.catalog(), one))),
    )
}

fn cloud_name(program: &Program, one: &Declaration) -> Vec<String> {
    alike(program, one, own_name(program, one))
}

fn contents(program: &Program, one: &Declaration) -> Vec<String> {
    alike(program, one, Some(one.inputs().map(Value::to_flow).unwrap_or_default()))
}

/// With no name to go by, the same set of properties will do.
fn outline(program: &Program, one: &Declaration) -> Vec<String> {
    let inputs = part(&one.value, "properties").and_then(Value::as_map);
    let mut keys: Vec<_> = inputs.iter().flat_map(|inputs| inputs.keys()).collect();
    keys.sort_by_cached_key(|key| key.to_string());
    alike(program, one, own_name(program, one).is_none().then(|| keys.join(" ")))
}
