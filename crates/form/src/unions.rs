//! A field that may be one of several kinds of thing. Its value tells which, so until there is one
//! the form names the kinds, and offers the start of each.

use stackform_model::{
    Fix, Guide,
    catalog::{Class, Object, Shape},
    names::unqualified,
    program::Field,
    words,
};
use stackform_yaml::Value;

pub(super) static GUIDE: Guide =
    Guide { name: "pulumi/union", note: Some(note), offers: Some(("Choose a kind", offers)) };

/// How many kinds the note names.
const MAX_NAMED: usize = 6;

pub(super) fn applies(field: &Field) -> bool {
    matches!(field.shape(), Shape::Union(..)) && !field.shape().is_scalar() && !field.is_computed()
}

fn note(field: &Field) -> Option<String> {
    let mut names: Vec<_> = field.shape().members().into_iter().filter_map(name).collect();
    names.dedup();
    if names.len() > MAX_NAMED {
        names.truncate(MAX_NAMED - 1);
        names.push("another kind".to_owned());
    }
    (!names.is_empty()).then(|| format!("This may be {}.", words::join_or(names)))
}

fn name(member: Shape) -> Option<String> {
    match member.object() {
        Some(object) => Some(unqualified(&object.token).to_owned()),
        None => member.class().map(|class| class.noun().to_owned()),
    }
}

fn offers(field: &Field) -> Vec<Fix> {
    let union = field.shape();
    let start = |member: Shape| match (member.object(), member.class()?) {
        (Some(object), _) => start_of(object, union),
        (None, Class::List) => Some(Value::empty_list()),
        (None, Class::Map) => Some(Value::empty_map()),
        (None, Class::Text) => Some("".into()),
        _ => None,
    };
    let offer =
        |member| Some(Fix::choice(words::capitalised(&name(member)?), [field.set(start(member)?)]));
    union.members().into_iter().filter_map(offer).collect()
}

/// The least that can only be meant for this member: its constants, and if need be one empty key.
fn start_of(object: &Object, union: Shape) -> Option<Value> {
    let constants = || {
        object.properties.iter().filter_map(|one| Some((one.name.clone(), one.constant.clone()?)))
    };
    let with_key = |required| {
        let others = object.properties.iter().filter(move |one| one.required == required);
        let others = others.filter(|one| one.constant.is_none());
        others.map(move |one| Value::map(constants().chain([(one.name.clone(), Value::Null)])))
    };
    let mut starts =
        [Value::map(constants())].into_iter().chain(with_key(true)).chain(with_key(false));
    starts.find(|start| union.narrowed(start).object().is_some_and(|own| std::ptr::eq(own, object)))
}
