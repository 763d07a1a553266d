//! What a deployment leaves as it was, because `ignoreChanges` covers it.

use stackform_model::{
    Design, identity,
    program::{Field, Role, Scope},
    replacement::property_paths,
};
use stackform_yaml::{Edit, Segment};

/// The new design with the old one's value in each ignored field.
pub(crate) fn as_deployed(old: &Design, new: &Design) -> Design {
    let mut edits = Vec::new();
    for resource in new.program().with_role(Role::Resource) {
        let (before, after) = (Scope::new(old.program()), Scope::new(new.program()));
        let ignored = property_paths(&after.whole(resource), "ignoreChanges");
        let former = (!ignored.is_empty())
            .then(|| identity::former_self(new.program(), resource, old.program()));
        let Some(former) = former.flatten() else { continue };
        for path in &ignored {
            let steps = path.strip_prefix(&resource.inputs_path()).unwrap_or_default();
            let start = vec![(before.inputs(former), after.inputs(resource))];
            let places = steps.iter().fold(start, |pairs, step| {
                pairs.iter().flat_map(|(was, is)| below(was, is, step)).collect()
            });
            edits.extend(places.iter().filter_map(|(was, is)| restore(was, is)));
        }
    }
    if edits.is_empty() { new.clone() } else { new.apply(&edits).unwrap_or_else(|_| new.clone()) }
}

fn below<'o, 'n>(was: &Field<'o>, is: &Field<'n>, step: &Segment) -> Vec<(Field<'o>, Field<'n>)> {
    let steps = match step.as_key() {
        Some("*") if was.count() > is.count() => last_steps(was),
        Some("*") => last_steps(is),
        _ => vec![step.clone()],
    };
    steps.iter().map(|step| (was.child(step), is.child(step))).collect()
}

fn last_steps(field: &Field) -> Vec<Segment> {
    field.children().iter().filter_map(|child| child.path().last().cloned()).collect()
}

fn restore(was: &Field, is: &Field) -> Option<Edit> {
    let value = |field: &Field| field.resolved().ok().or(field.expression().cloned());
    match value(was) {
        _ if !is.is_editable() => None,
        _ if was.is_absent() => is.is_set().then(|| is.unset()),
        old => old.filter(|old| value(is).as_ref() != Some(old)).map(|old| is.set(old)),
    }
}
