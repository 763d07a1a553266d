//! The ports or addresses that one entry's fields have between them.

use std::rc::Rc;

use stackform_model::program::Field;
use stackform_yaml::{Path, Value};

use super::Demand;
use crate::equivalents::{self, Set};

pub(super) struct Coverage<'d, 'a> {
    demand: &'d Demand,
    /// The values of `noneOf` that are sets.
    refused: Vec<(&'d Value, Set)>,
    parts: Vec<Part<'a>>,
    /// The list of exceptions that was read last. All the items of a list may share it.
    exceptions: Option<(Path, Option<Rc<Set>>)>,
}

struct Part<'a> {
    field: Field<'a>,
    set: Set,
    exceptions: Option<Rc<Set>>,
}

impl<'d, 'a> Coverage<'d, 'a> {
    pub(super) fn new(demand: &'d Demand) -> Self {
        let with_set = |value| Some((value, demand.meaning.set(value)?));
        let refused = demand.none_of.iter().filter_map(with_set).collect();
        Self { demand, refused, parts: Vec::new(), exceptions: None }
    }

    /// Counts a field's value in, and returns the addresses that are taken out of it.
    pub(super) fn add(&mut self, field: &Field<'a>, value: &Value) -> Option<Rc<Set>> {
        if self.refused.is_empty() {
            return None;
        }
        let set = self.demand.meaning.set(value)?;
        let exceptions = self.exceptions_of(field);
        self.parts.push(Part { field: field.clone(), set, exceptions: exceptions.clone() });
        exceptions
    }

    /// Counts in what the same entry found in another resource.
    pub(super) fn extend(&mut self, other: Self) {
        self.parts.extend(other.parts);
    }

    /// An exception that the document does not settle may take nothing out.
    fn exceptions_of(&mut self, field: &Field) -> Option<Rc<Set>> {
        let list = equivalents::of(field).exceptions(field)?;
        if self.exceptions.as_ref().is_none_or(|(path, _)| path != list.path()) {
            let read = |item: &Field| self.demand.meaning.set(item.value()?);
            let sets: Vec<_> = list.children().iter().filter_map(read).collect();
            self.exceptions = Some((list.path().clone(), Set::union(&sets).map(Rc::new)));
        }
        self.exceptions.as_ref()?.1.clone()
    }

    /// Each refused value that only several fields cover, after the last of those fields.
    pub(super) fn refused_together(&self) -> Vec<(Field<'a>, Value)> {
        let covered = |(value, refused): &(&Value, Set)| {
            let counts = |part: &&Part| {
                part.set.overlaps(refused)
                    && !self.demand.is_excepted(value, part.exceptions.as_deref())
            };
            let parts: Vec<_> = self.parts.iter().filter(counts).collect();
            let sets: Vec<_> = parts.iter().map(|part| part.set.clone()).collect();
            let is_reported = sets.iter().any(|set| set.includes(refused));
            let is_covered = !is_reported && Set::union(&sets)?.covers(refused);
            let last = parts.last().filter(|_| is_covered)?;
            Some((last.field.clone(), (*value).clone()))
        };
        self.refused.iter().filter_map(covered).collect()
    }
}
