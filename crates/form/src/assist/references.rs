//! Completion of `${…}`.

use stackform_model::{
    catalog::{Class, Shape},
    program::{Accessor, Declaration, Field, Part, Program, Reference, Role, Scope, text},
};

use super::{Caret, Completion, describe};

/// What follows a `${` that is still open at the end of `before`.
pub(super) fn open_reference(before: &str) -> Option<&str> {
    let (lead, open) = before.rsplit('\n').next()?.rsplit_once("${")?;
    let is_escaped = (lead.len() - lead.trim_end_matches('$').len()) % 2 == 1;
    (!is_escaped && !open.contains('}')).then_some(open)
}

/// The last name of an open reference, and the names that could stand there.
pub(super) fn continuing<'a>(
    program: &Program,
    open: &'a str,
    after: &str,
) -> Option<(&'a str, Vec<Completion>)> {
    let scope = Scope::new(program);
    let is_closed =
        after.split([' ', '"', '\'', '$']).next().is_some_and(|rest| rest.contains('}'));
    let option = |name: &str, reference: &Reference, detail: Option<String>| {
        let typed = scope.type_of(reference).unwrap_or_default();
        let is_whole = matches!(typed.class, Some(Class::Text | Class::Number | Class::Bool));
        Completion {
            label: name.to_owned(),
            insert: format!("{name}{}", if is_whole && !is_closed { "}" } else { "" }),
            detail: detail.unwrap_or_else(|| describe(typed.shape)),
            ..Completion::default()
        }
    };
    let Some((head, typed)) = open.rsplit_once('.') else {
        let declared = program.declarations().iter().filter(|one| one.role != Role::Output);
        let mut options: Vec<_> = declared
            .map(|one| option(&one.name, &Reference::to(&one.name), Some(origin(one))))
            .collect();
        options.push(option(
            "pulumi",
            &Reference::to("pulumi"),
            Some("project and stack".to_owned()),
        ));
        return Some((open, options));
    };
    let Part::Reference(parent) = text::parts(&format!("${{{head}}}")).ok()?.pop()? else {
        return None;
    };
    // Nothing is named "", so the mistake lists every name that would have been right.
    let mut probe = parent.clone();
    probe.accessors.push(Accessor::Name(String::new()));
    let mistake =
        scope.type_of(&probe).err().filter(|mistake| mistake.position == parent.accessors.len());
    let listed = mistake.map(|mistake| mistake.names).unwrap_or_default();
    let mut names: Vec<&str> = listed.iter().map(|name| &**name).collect();
    let is_resource = program.named(&parent.root).is_some_and(|root| root.role == Role::Resource);
    if is_resource && parent.accessors.is_empty() {
        names.extend(["id", "urn"]);
    }
    stackform_yaml::ranking::sort_by(&mut names, Ord::cmp);
    names.dedup();
    Some((
        typed,
        names.into_iter().map(|name| option(name, &parent.clone().then(name), None)).collect(),
    ))
}

/// Whole references to what the field is meant to hold.
pub(super) fn meant_for(program: &Program, field: &Field, caret: &Caret) -> Vec<Completion> {
    let mut options = Vec::new();
    for target in program.declarations().iter().filter(|one| one.path != field.owner().path) {
        let referents = field.hint().refers.iter().filter(|referent| target.is(&referent.token));
        let itself = matches!(field.shape(), Shape::Resource) && target.role == Role::Resource;
        for output in referents.map(|referent| referent.output.as_str()).chain(itself.then_some(""))
        {
            let label = Reference::to(&target.name).then(output).to_string();
            let insert = caret.spell(&label.as_str().into());
            options.push(Completion {
                label,
                insert,
                detail: origin(target),
                ..Completion::default()
            });
        }
    }
    options
}

fn origin(declaration: &Declaration) -> String {
    let role = if declaration.role == Role::Config { "config" } else { "variable" };
    declaration.token.as_deref().unwrap_or(role).to_owned()
}
