//! A resource's options, as entries with `option` see them.

use stackform_model::{
    catalog::{Shape, language_part},
    program::{Declaration, Field, Provider, Role, Scope},
};
use stackform_yaml::Segment;

use crate::PathPattern;

/// Those that a resource takes from its parent (`inheritFromParent` in pulumi/pulumi).
const INHERITED: [&str; 3] = ["protect", "retainOnDelete", "deletedWith"];

/// Their values are resources, which a policy cannot name.
pub(crate) const OF_RESOURCES: [&str; 6] =
    ["dependsOn", "provider", "providers", "parent", "deletedWith", "replaceWith"];

pub(crate) fn shape() -> Shape<'static> {
    language_part("Options")
}

/// For a path that leads nowhere, and would as an option. Starts with a space, or is empty.
pub(crate) fn advice(path: &PathPattern) -> String {
    let path = path.to_string();
    let option = path.strip_prefix("options.").unwrap_or(&path);
    match PathPattern::parse(option).is_ok_and(|place| place.shape(shape(), "").is_ok()) {
        true => {
            format!(" For the resource option, write \"option: {option}\" in place of the path.")
        }
        false => String::new(),
    }
}

pub(crate) fn of<'a>(scope: &'a Scope<'a>, resource: &'a Declaration) -> Field<'a> {
    scope.whole(resource).key("options")
}

/// From its resource's options to a field, if it is one of them.
pub(crate) fn steps_to<'f>(field: &'f Field) -> Option<&'f [Segment]> {
    let [_, _, part, steps @ ..] = field.path().segments() else { return None };
    let is_option = part.as_key().is_some_and(|key| key.eq_ignore_ascii_case("options"));
    (is_option && field.owner().role == Role::Resource).then_some(steps)
}

/// Where an option that is left out gets a value all the same.
pub(crate) enum Inherited<'a> {
    From(Field<'a>),
    /// The resource has a parent, and the design does not show what that passes down.
    Unknown,
}

pub(crate) fn inherited<'a>(option: &Field<'a>) -> Option<Inherited<'a>> {
    let [Segment::Key(name)] = steps_to(option)? else { return None };
    let scope = option.scope();
    if &**name == "provider" {
        return match option.provider() {
            Provider::Implicit => None,
            Provider::Default(provider) => {
                Some(Inherited::From(scope.whole(provider).key("defaultProvider")))
            }
            other => other.option().cloned().map(Inherited::From),
        };
    }
    if !INHERITED.contains(&&**name) {
        return None;
    }
    let mut has_further_parent = false;
    for resource in option.ancestry() {
        let options = of(scope, resource.owner());
        let (value, parent) = (options.key(name), options.key("parent"));
        if !value.is_absent() {
            return Some(Inherited::From(value));
        }
        // An expression may pick any of the resources that it mentions.
        if parent.targets().len() > 1 {
            return Some(Inherited::Unknown);
        }
        has_further_parent = !parent.is_absent();
    }
    has_further_parent.then_some(Inherited::Unknown)
}
