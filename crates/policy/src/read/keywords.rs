//! What an entry of `fields` asks of a place of some shape.

use std::sync::Arc;

use stackform_model::catalog::{Class, Pattern, Shape};

use super::{Part, Read};
use crate::{Clause, Demand, FieldRule, PathPattern, equivalents::Meaning};

/// What is the same for each type that an entry binds.
#[derive(Clone)]
pub(super) struct Common {
    pub clause: Arc<Clause>,
    /// Compiled once.
    pub pattern: Option<Arc<Pattern>>,
    pub is_option: bool,
    pub is_broad: bool,
}

pub(super) fn pattern(field: &Part) -> Read<Option<Arc<Pattern>>> {
    let Some(part) = field.key("pattern") else { return Ok(None) };
    let pattern = Pattern::from(part.text()?.to_owned());
    if let Err(cause) = pattern.compiled() {
        return part.refuse(format!("The pattern cannot be used: {cause}."));
    }
    Ok(Some(pattern.into()))
}

/// One, or two where some keywords are meant for the items of a collection.
pub(super) fn rules(
    field: &Part,
    common: &Common,
    (place, shape): (PathPattern, Shape),
    meaning: &dyn Fn(&PathPattern) -> Meaning,
) -> Read<Vec<FieldRule>> {
    let flag = |key| field.key(key).map(|part| part.flag()).transpose();
    let fitting = |key| field.key(key).map(|part| part.fitting(shape)).transpose();
    let mut whole = FieldRule {
        demand: Demand {
            equals: fitting("equals")?,
            meaning: meaning(&place),
            ..Demand::default()
        },
        required: flag("required")?,
        forbidden: flag("forbidden")? == Some(true),
        default: fitting("default")?,
        hidden: flag("hidden")? == Some(true),
        clause: common.clause.clone(),
        is_option: common.is_option,
        is_broad: common.is_broad,
        is_inherited: false,
        is_equivalent: false,
        guard: None,
        place,
    };
    let choices = ["oneOf", "noneOf"].into_iter().filter_map(|key| field.value.get(key)?.as_list());
    let is_for_items = matches!(shape, Shape::List(..) | Shape::Map(..))
        && choices.flatten().all(|one| Class::of(one) != shape.class());
    let mut items = FieldRule {
        place: whole.place.items(),
        demand: Demand { meaning: meaning(&whole.place.items()), ..Demand::default() },
        required: None,
        forbidden: false,
        default: None,
        hidden: false,
        ..whole.clone()
    };
    match is_for_items {
        true => narrow(&mut items.demand, field, common, shape.element())?,
        false => narrow(&mut whole.demand, field, common, shape)?,
    }
    let is_wanted = whole.required == Some(true) || whole.default.is_some();
    if whole.forbidden && (is_wanted || whole.demand.equals.is_some()) {
        return field.refuse("A forbidden field cannot be required, or be given a value.");
    }
    for part in ["equals", "default"].into_iter().filter_map(|key| field.key(key)) {
        let of_item = |item| items.demand.shortfall(item);
        let inside = part.value.as_list().unwrap_or_default().iter().find_map(of_item);
        if let Some(shortfall) = whole.demand.shortfall(part.value).or(inside) {
            return part.refuse(format!("By its own entry, this value {}.", shortfall.wanted));
        }
    }
    Ok([whole].into_iter().chain(Some(items).filter(FieldRule::binds)).collect())
}

fn narrow(demand: &mut Demand, field: &Part, common: &Common, shape: Shape) -> Read<()> {
    for (key, values) in [("oneOf", &mut demand.one_of), ("noneOf", &mut demand.none_of)] {
        let Some(list) = field.key(key) else { continue };
        *values = list.items()?.iter().map(|one| one.fitting(shape)).collect::<Read<_>>()?;
        if values.is_empty() {
            return list.refuse(format!("\"{key}\" needs at least one value."));
        }
    }
    let is_measurable = shape.accepts(Class::Number);
    if let Some(part) = ["pattern", "min", "max"].into_iter().find_map(|key| field.key(key))
        && !is_measurable
    {
        let noun = shape.class().map_or("something else", Class::noun);
        return part
            .refuse_key(format!("This keyword is for text or a number, and the field is {noun}."));
    }
    demand.pattern.clone_from(&common.pattern);
    let bound = |key| match field.key(key) {
        Some(part) if demand.amount(part.value).is_none() => part.refuse(format!(
            "\"{key}\" must be {}.",
            if matches!(demand.meaning, Meaning::Amount(_)) {
                "an amount, written as in the field"
            } else {
                "a number"
            }
        )),
        part => Ok(part.map(|part| part.value.clone())),
    };
    (demand.min, demand.max) = (bound("min")?, bound("max")?);
    match (&demand.min, &demand.max) {
        (Some(min), Some(max)) if demand.amount(min) > demand.amount(max) => {
            field.refuse("\"min\" is above \"max\", so no value could pass.")
        }
        _ => Ok(()),
    }
}
