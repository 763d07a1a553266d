//! Every input of every bundled type has a control, and none that is set is hidden.

use std::collections::BTreeSet;

use stackform_core::{
    Catalog, Design, Edit, Path, Value,
    catalog::{Kind, Shape},
    form::{self, Control, View},
};

use crate::harness::{assert_none, drawn, open, page_showing, paths};

#[test]
fn every_input_that_is_set_is_on_a_tab_without_opening_anything() {
    let mut faults = Vec::new();
    for kind in Catalog::bundled().kinds() {
        let (design, subject, leaves) = design_with(kind, true);
        let mut seen = Vec::new();
        for tab in form::page(&design, &design, &subject, &View::default()).tabs {
            let mut view = View::default();
            view.open_tab(&tab.title);
            let page = form::page(&design, &design, &subject, &view);
            for node in drawn(&page.body) {
                let ids: BTreeSet<_> = node.children.iter().map(|child| &child.id).collect();
                if ids.len() != node.children.len() {
                    faults
                        .push(format!("{}: two controls share an id in {}", kind.short, node.path));
                }
                if matches!(node.control, Control::Input(_)) {
                    seen.push(node.path.clone());
                }
            }
        }
        let hidden = leaves.iter().filter(|leaf| !seen.iter().any(|path| leaf.starts_with(path)));
        faults.extend(hidden.map(|leaf| format!("{}: {leaf}", kind.short)));
    }
    assert_none(&faults);
}

#[test]
fn an_input_of_every_object_can_be_revealed_while_it_is_not_set() {
    let (mut faults, mut tried) = (Vec::new(), BTreeSet::new());
    for kind in Catalog::bundled().kinds() {
        let (_, _, leaves) = design_with(kind, true);
        let (design, ..) = design_with(kind, false);
        for leaf in leaves {
            // Kinds share most of their objects, and the last keys of a path tell them apart.
            let keys = leaf.segments().iter().rev().filter_map(|segment| segment.as_key());
            if !tried.insert(keys.skip(1).take(2).map(str::to_owned).collect::<Vec<_>>()) {
                continue;
            }
            let page = page_showing(&design, &leaf);
            let offers_it = |node: &&form::Node| match &node.control {
                Control::Input(_) => leaf.starts_with(&node.path),
                Control::Table(_) => node.children.is_empty() && leaf.starts_with(&node.path),
                // Another alternative is set, and this one is a click away.
                Control::Chooser(alternatives) => alternatives
                    .iter()
                    .flat_map(|one| &one.edits)
                    .any(|edit| matches!(edit, Edit::Set { path, .. } if leaf.starts_with(path))),
                _ => false,
            };
            if !drawn(&page.body).iter().any(offers_it) {
                faults.push(format!("{}: {leaf}", kind.short));
            }
        }
    }
    assert_none(&faults);
}

/// One of a kind with every input set, or with no more than an empty item in each list of objects.
/// Also its path, and those of its scalars.
fn design_with(kind: &Kind, scalars: bool) -> (Design, Path, Vec<Path>) {
    let inputs =
        sample(kind.input_shape(), scalars, &mut Vec::new()).unwrap_or_else(Value::empty_map);
    let token = Value::from(kind.token.as_str());
    let (section, entry) = match kind.is_function {
        true => (
            "variables",
            Value::map([(
                "fn::invoke",
                Value::map([("function", token), ("arguments", inputs.clone())]),
            )]),
        ),
        false => ("resources", Value::map([("type", token), ("properties", inputs.clone())])),
    };
    let design = open(&Value::map([(section, Value::map([("one", entry)]))]).to_yaml());
    let own = design.program().named("one").unwrap().clone();
    let mut leaves = paths(&inputs, &own.inputs_path());
    leaves.retain(|path| {
        design
            .document()
            .root()
            .at(path)
            .is_some_and(|value| value.as_map().is_none() && value.as_list().is_none())
    });
    (design, own.path.clone(), leaves)
}

fn sample<'a>(shape: Shape<'a>, scalars: bool, inside: &mut Vec<&'a str>) -> Option<Value> {
    match shape {
        Shape::Object(_, object) if inside.contains(&&*object.token) => None,
        Shape::Object(package, object) => {
            inside.push(&object.token);
            let settable = object.properties.iter().filter(|property| property.constant.is_none());
            let entries: Vec<_> = settable
                .filter_map(|property| {
                    Some((
                        property.name.clone(),
                        sample(package.shape(&property.ty), scalars, inside)?,
                    ))
                })
                .collect();
            inside.pop();
            (!entries.is_empty()).then(|| Value::map(entries))
        }
        Shape::List(..) | Shape::Map(..) => {
            let item = sample(shape.element(), scalars, inside)
                .or(shape.element().object().map(|_| Value::empty_map()))?;
            Some(if matches!(shape, Shape::List(..)) {
                Value::list([item])
            } else {
                Value::map([("key", item)])
            })
        }
        Shape::Bool => scalars.then(|| true.into()),
        Shape::Integer | Shape::Number => scalars.then(|| 1.into()),
        _ => scalars.then(|| "text".into()),
    }
}
