//! Holds a starter's paths to its design, and to the schema of each field.

use stackform_model::{
    catalog::Shape,
    program::{Field, Program, Role, SECTIONS, Scope},
    spelling::{closest, suggestion},
    words::{self, quoted},
};
use stackform_yaml::{Path, Segment};

use crate::{Fault, StarterFile};

pub(crate) fn faults(file: &StarterFile, program: &Program) -> Vec<Fault> {
    let mut causes = Vec::new();
    for question in &file.questions {
        for (position, path) in question.paths.iter().enumerate() {
            causes.push((file.item(&question.at.key("path"), position), cause(program, path)));
        }
        for choice in &question.choices {
            for (position, (path, _)) in choice.set.iter().enumerate() {
                causes.push((file.entry(&choice.at.key("set"), position), cause(program, path)));
            }
        }
        for (position, name) in question.includes.iter().enumerate() {
            let is_there = program.with_role(Role::Resource).any(|one| *one.name == **name);
            let cause =
                (!is_there).then(|| absent(program, &program.section_path("resources"), name));
            causes.push((question.at.key("includes").index(position), cause));
        }
    }
    let fault = |(at, cause): (Path, Option<String>)| Some(file.fault(Fault::PATH, &at, cause?));
    causes.into_iter().filter_map(fault).collect()
}

fn absent(program: &Program, section: &Path, name: &str) -> String {
    let entries = program.root().at(section).and_then(|section| section.as_map());
    let similar = suggestion(closest(name, entries.into_iter().flat_map(|map| map.keys())));
    format!("The design has no {} under {section}.{similar}", quoted(name))
}

/// Why a path leads to no field.
fn cause(program: &Program, path: &Path) -> Option<String> {
    const NEEDS_FIELD: &str = "A path must lead to a field, such as resources.web.properties.name. \
        To add or remove a whole resource, use \"includes\".";
    let start = |length: usize| path.segments().iter().take(length).cloned().collect::<Path>();
    let key = |position: usize| path.segments().get(position).and_then(Segment::as_key);
    let owner = program.owner(path);
    let sections = || SECTIONS.iter().map(|(name, _)| *name);
    let is_in_section =
        sections().any(|name| key(0).is_some_and(|key| key.eq_ignore_ascii_case(name)));
    match (owner.role, key(1)) {
        (Role::Project, Some(name)) if is_in_section => {
            return Some(absent(program, &start(1), name));
        }
        (Role::Project, None) if is_in_section => return Some(NEEDS_FIELD.to_owned()),
        (Role::Resource, _) if *path == owner.path => return Some(NEEDS_FIELD.to_owned()),
        (Role::Config, _) if *path == owner.path || *path == owner.value_path() => return None,
        _ => {}
    }
    let scope = Scope::new(program);
    let is_declared = |path: &Path| scope.field(path).property().is_some();
    if owner.role == Role::Project
        && program.root().at(&start(1)).is_none()
        && !is_declared(&start(1))
    {
        let similar = suggestion(closest(key(0).unwrap_or_default(), sections()));
        return Some(format!(
            "A path starts at the top of the design, which has no {}.{similar}",
            start(1)
        ));
    }
    let mut steps = path.segments().iter().enumerate().skip(owner.path.len().max(1));
    steps.find_map(|(length, step)| {
        let is_inputs = owner.role == Role::Resource && start(length + 1) == owner.inputs_path();
        if is_inputs { None } else { step_cause(&scope.field(&start(length)), step) }
    })
}

fn step_cause(parent: &Field, step: &Segment) -> Option<String> {
    let holder = parent.path();
    if parent.is_computed() && parent.owner().role != Role::Lookup {
        return Some(format!("{holder} is a reference or a function, so no path leads into it."));
    }
    let members = parent.shape().members();
    let takes = |shape: &Shape| match (shape, step) {
        (Shape::Any, _)
        | (Shape::List(..), Segment::Index(_))
        | (Shape::Map(..), Segment::Key(_)) => true,
        (_, Segment::Key(key)) => shape.property(key).is_some(),
        _ => false,
    };
    let is_list = members.iter().any(|shape| matches!(shape, Shape::List(..)));
    let count = parent.count().unwrap_or(0);
    match step {
        Segment::Index(_) if !members.iter().any(takes) => Some(format!("{holder} is not a list.")),
        Segment::Index(index) if *index >= count.max(1) => {
            Some(format!("{holder} has {}, counted from 0.", words::count(count, "item")))
        }
        _ if members.iter().any(takes) => None,
        Segment::Key(_) if is_list => {
            Some(format!("{holder} is a list. Name an item, such as {holder}[0]."))
        }
        Segment::Key(key) => {
            let objects = members.iter().filter_map(|shape| shape.object());
            let similar = suggestion(closest(key, objects.flat_map(|object| object.names())));
            Some(format!("{holder} has no field {}.{similar}", quoted(key)))
        }
        Segment::Index(_) => None,
    }
}
