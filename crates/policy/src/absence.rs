//! What it means that a field is left out.

use stackform_model::{
    catalog::{Condition, Group},
    program::Field,
};
use stackform_yaml::Value;

use crate::equivalents;

/// What the provider or the API puts in the place of an absent field, as far as that is known.
pub(super) fn implied(field: &Field) -> Option<Value> {
    // Such as a metric, for which the provider makes no default up beside a list of several.
    let is_displaced = field.hint().when.iter().any(|condition| {
        condition.set == Some(false)
            && fails(&field.parent_object(), std::slice::from_ref(condition))
    });
    equivalents::of(field)
        .implied(field)
        .or_else(|| field.default().filter(|_| !is_displaced).cloned())
}

/// Whether the resource is of a sort that has no use for this field, as a cron job has none for a
/// probe. With `or_unchosen`, also whether it belongs to an alternative that was not taken.
pub(super) fn is_idle(field: &Field, or_unchosen: bool) -> bool {
    if !field.is_input() {
        return false;
    }
    let inputs = field.inputs();
    let steps = field.path().strip_prefix(inputs.path()).unwrap_or_default();
    let sections = field.kind().map(|kind| &kind.overlay.sections[..]).unwrap_or_default();
    let leaves_idle = |object: &Field, group: &Group, when: &[Condition]| {
        let places = |paths: &[String]| {
            paths.iter().any(|path| field.path().starts_with(object.field(path).path()))
        };
        let is_taken = |paths: &[String]| paths.iter().any(|path| !object.field(path).is_absent());
        let mut owners = group.one_of.iter().filter(|one| places(&one.fields)).peekable();
        let is_alternative = owners.peek().is_some();
        let has_choice = group.one_of.iter().any(|one| is_taken(&one.fields));
        let is_unchosen = match is_alternative {
            true => {
                !owners.any(|one| is_taken(&one.fields)) && (has_choice || group.none.is_some())
            }
            false => group.none.is_some() && !has_choice,
        };
        (is_alternative || places(&group.fields))
            && (fails(object, when) || fails(object, &group.when) || or_unchosen && is_unchosen)
    };
    let in_section = sections.iter().any(|section| {
        section.groups.iter().any(|group| leaves_idle(&inputs, group, &section.when))
    });
    let mut object = inputs;
    in_section
        || steps.iter().any(|step| {
            let mut groups = object.hints().flat_map(|hint| &hint.layout);
            let in_group = groups.any(|group| leaves_idle(&object, group, &[]));
            object = object.child(step);
            let when = &object.hint().when;
            in_group || !when.is_empty() && fails(&object.parent_object(), when)
        })
}

/// "Shown once it is set" says nothing of whether a field applies.
fn fails(object: &Field, conditions: &[Condition]) -> bool {
    let mut telling = conditions.iter().filter(|condition| condition.set != Some(true));
    telling.any(|condition| object.meets(std::slice::from_ref(condition)) == Some(false))
}
