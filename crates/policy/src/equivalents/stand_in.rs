//! What a policy judges where a field does not simply have its own value.

use stackform_model::program::Field;
use stackform_yaml::Value;

use super::{aliases, at_path, of, path_of};

/// Something that is judged in the place of a field.
pub enum StandIn<'a> {
    /// The field as it is written, or left out.
    Itself,
    /// What the field comes to, and the field that makes it so.
    Value(Field<'a>, Value),
    /// The same for a size to start with, which counts only against a maximum.
    Start(Field<'a>, Value),
    /// The field has this value, which means that there is no limit.
    Unlimited(Value),
    /// The field names a port. These are its numbers, or none if the design does not give them.
    NamedPort(Vec<Value>),
    /// The switch that lets the platform choose the value.
    Chosen(Field<'a>),
    /// The field that decides, which the document does not settle.
    Unknown(Field<'a>),
}

impl<'a> StandIn<'a> {
    /// The value of `source`, or its default, in the place of `field`.
    pub fn copy(source: &Field<'a>, field: &Field) -> Self {
        match source.value().or(source.default().filter(|_| source.is_absent())) {
            _ if source.path() == field.path() => Self::Itself,
            Some(value) => Self::Value(source.clone(), value.clone()),
            None if source.is_absent() => Self::Itself,
            None => Self::Unknown(source.clone()),
        }
    }

    pub fn at_start(self) -> Self {
        match self {
            Self::Value(source, value) => Self::Start(source, value),
            other => other,
        }
    }
}

/// None are left where the setting is written under its other name, which is judged as an equivalent path.
pub fn stand_ins<'a>(field: &Field<'a>) -> Option<Vec<StandIn<'a>>> {
    let equivalents = of(field);
    if field.is_absent() {
        let others = aliases(equivalents, &path_of(field));
        if others
            .iter()
            .filter_map(|equivalent| at_path(field, &equivalent.path))
            .any(|one| !one.is_absent())
        {
            return Some(Vec::new());
        }
    }
    equivalents.stand_ins(field)
}
