//! Finds mistyped paths. A key that no schema has reads as absent, so a rule that asks for one is
//! silent for ever. Tests switch this on around the code that they check. Only a debug build has it.

use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
    panic::Location,
};

use super::Field;
use crate::catalog::Shape;

thread_local! {
    /// `None` while nothing records.
    static RECORD: RefCell<Option<Record>> = const { RefCell::new(None) };
}

#[derive(Default)]
struct Record {
    /// Set during a read that is meant for several types.
    is_lenient: bool,
    faults: BTreeSet<String>,
    /// For each key of such a read, by where it is asked for: whether any type had it.
    lenient: BTreeMap<(&'static Location<'static>, String), bool>,
}

/// Runs some code, and describes each key that it asked for and that the schema lacks. A key that
/// is read only if declared must be declared by at least one of the types that it was read from.
pub fn undeclared_keys(run: impl FnOnce()) -> Vec<String> {
    let outer = RECORD.replace(Some(Record::default()));
    run();
    let Some(record) = RECORD.replace(outer) else { return Vec::new() };
    let never_had = record.lenient.into_iter().filter(|(_, was_declared)| !was_declared);
    let never_had = never_had.map(|((caller, key), _)| format!("{caller}: no type has `{key}`"));
    record.faults.into_iter().chain(never_had).collect()
}

pub(super) fn is_recording() -> bool {
    RECORD.with_borrow(Option::is_some)
}

/// Holds until it is dropped.
pub(super) struct Lenient;

impl Lenient {
    pub(super) fn start() -> Self {
        set_lenient(true);
        Self
    }
}

impl Drop for Lenient {
    fn drop(&mut self) {
        set_lenient(false);
    }
}

fn set_lenient(is_lenient: bool) {
    RECORD.with_borrow_mut(|record| {
        if let Some(record) = record {
            record.is_lenient = is_lenient;
        }
    });
}

#[track_caller]
pub(super) fn check(parent: &Field, key: &str, is_written: bool) {
    // A list that cannot be read stands for its own items, so it is asked for their keys.
    if !is_recording() || parent.is_unknown() || parent.has_wrong_shape() {
        return;
    }
    let caller = Location::caller();
    let is_declared = parent.property_named(key).is_some() || may_hold(parent.shape, key);
    RECORD.with_borrow_mut(|record| match record {
        // Where there is no schema, any key would pass for declared.
        Some(record) if record.is_lenient && !matches!(parent.shape, Shape::Any) => {
            *record.lenient.entry((caller, key.to_owned())).or_default() |= is_declared;
        }
        Some(record) if !is_declared && !is_written => {
            let holder = parent.shape.object().map_or("a list or a scalar", |object| &object.token);
            record.faults.insert(format!("{caller}: {holder} has no `{key}`"));
        }
        _ => {}
    });
}

fn may_hold(shape: Shape, key: &str) -> bool {
    match shape {
        Shape::Object(..) => shape.property(key).is_some(),
        Shape::Union(..) => shape.members().into_iter().any(|member| may_hold(member, key)),
        Shape::Any | Shape::Map(..) | Shape::Asset | Shape::Archive | Shape::Resource => true,
        _ => false,
    }
}
