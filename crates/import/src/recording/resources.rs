//! Recorded resources as the declarations of a design.

use std::collections::BTreeSet;

use stackform_model::program::{Program, Scope, text};
use stackform_yaml::{IndexMap, Path, Value};

use super::{Origin, Purpose, Recording, inputs::Inputs, read::Resource, references::Outputs};
use crate::{Builder, Node, Platforms, Reader, Refusal, Traced};

/// A resource that the design has.
pub(super) struct Declared<'a> {
    pub resource: &'a Resource,
    pub key: String,
    pub outputs: Outputs,
}

/// By URN.
pub(super) type Known<'a> = IndexMap<&'a str, Declared<'a>>;

pub(super) fn write<'a>(
    recording: &'a Recording,
    purpose: Purpose,
    platforms: Platforms,
    reader: &mut Reader,
    builder: &mut Builder,
) -> Result<Vec<(String, &'a str, Origin)>, Refusal> {
    builder.project = recording.resources.first().map(|one| one.urn_part(1).to_owned());
    builder.is_project_exact = true;
    let custom = || recording.resources.iter().filter(|one| one.is_custom);
    builder.expect_steps(custom().count());
    let mut known = Known::default();
    for resource in custom() {
        let kind = resource.token.rsplit(':').next().unwrap_or_default();
        let key = builder.exact_key(resource.name(), kind);
        known.insert(&resource.urn, Declared { resource, key, outputs: Outputs::of(resource) });
    }
    for (key, value) in &recording.settings {
        if builder.open.as_ref().is_none_or(|open| open.program().named(key).is_none()) {
            builder.config.push((key.as_str().into(), Value::map([("value", value.clone())])));
        }
    }
    // With no inputs, which is enough to know the shape of each place.
    let types = known.values().map(|one| (&*one.key, Value::map([("type", &*one.resource.token)])));
    let outline = Value::map([("resources", Value::map(types))]);
    let outline = Program::read(&outline, builder.catalog, None);
    let mut namesakes = IndexMap::<_, usize>::default();
    for resource in custom() {
        *namesakes.entry((&resource.token, resource.name())).or_default() += 1;
    }
    let mut origins = Vec::new();
    for resource in in_order(recording) {
        let node = reader.place(&recording.file, &Path::root(), resource.line);
        node.set_label(format!("{} {}", resource.token, resource.name()));
        let Some(Declared { key, .. }) = known.get(resource.urn.as_str()) else {
            report_component(resource, &node);
            continue;
        };
        let Some(declaration) = outline.named(key) else { continue };
        let scope = Scope::new(&outline);
        let support =
            platforms.0.iter().find(|one| resource.token.starts_with(&format!("{}:", one.package)));
        let made_up = support.map(|one| (one.made_up_inputs)(&resource.inputs)).unwrap_or_default();
        let mut inputs = Inputs::new(resource, key, &known, purpose, made_up, builder);
        let properties = inputs.properties(&scope.inputs(declaration), &node.key("inputs"));
        let options = options(resource, &known, &inputs.referred, purpose, &node);
        let is_only = namesakes.get(&(&resource.token, resource.name())) == Some(&1);
        let name = (key != resource.name() && is_only).then(|| resource.name());
        let id = resource.id.as_deref().filter(|_| resource.is_external);
        let parts = [
            ("type", node.key("type").kept_as(&*resource.token)),
            ("name", name.into()),
            ("get", Traced::map([("id", id.into())])),
            ("properties", if id.is_some() { Traced::default() } else { properties }),
            ("options", options),
        ];
        builder.whole_resource(key, Traced::map(parts));
        let listed = || Origin { file: recording.file.clone(), line: resource.line, column: 1 };
        origins.push((
            key.clone(),
            resource.urn.as_str(),
            resource.origin.clone().unwrap_or_else(listed),
        ));
        builder.step();
        if builder.is_full() {
            return Err(Refusal::over_size_limit());
        }
    }
    Ok(origins)
}

/// As the program has them, where that is known.
fn in_order(recording: &Recording) -> Vec<&Resource> {
    let mut all: Vec<_> = recording.resources.iter().collect();
    all.sort_by_cached_key(|one| one.origin.as_ref().map(|it| (it.file.clone(), it.line)));
    all
}

fn report_component(resource: &Resource, node: &Node) {
    if !resource.is_root() {
        node.leave_out("A component is code. The resources that it makes are in the design.");
    } else if resource.outputs.as_map().is_some_and(|outputs| !outputs.is_empty()) {
        let reason = "Pulumi does not record how the stack's outputs are made. Add those you need.";
        node.key("outputs").drop_with_warning(reason);
    }
}

/// `referred` are the keys that its inputs refer to.
fn options(
    resource: &Resource,
    known: &Known,
    referred: &BTreeSet<String>,
    purpose: Purpose,
    node: &Node,
) -> Traced {
    let key_of = |urn: &String| known.get(urn.as_str()).map(|one| &one.key);
    let link = |urn: &Option<String>| {
        urn.as_ref().and_then(key_of).map(|key| Traced::reference(key, "")).unwrap_or_default()
    };
    let others = resource.dependencies.iter().filter_map(key_of);
    let others: BTreeSet<_> = others.filter(|key| !referred.contains(*key)).collect();
    let mut options = Traced::map([
        ("provider", link(&resource.provider)),
        ("parent", link(&resource.parent)),
        ("dependsOn", Traced::list(others.into_iter().map(|key| Traced::reference(key, "")))),
        ("deletedWith", link(&resource.deleted_with)),
    ]);
    for (name, value) in &resource.options {
        options.set(name, node.key(name).kept_as(value.clone()));
    }
    let types = resource.urn_part(2);
    let has_lost_parent = types.contains('$') && !link(&resource.parent).is_set();
    if has_lost_parent && purpose == Purpose::Writing {
        let [types, name] = [types, resource.name()].map(text::escape);
        let urn = format!("urn:pulumi:${{pulumi.stack}}::${{pulumi.project}}::{types}::{name}");
        let reason = "It leaves its component. An alias keeps the resource that is deployed.";
        options.push("aliases", node.key("parent").changed(Traced::expression(urn), reason));
    }
    options
}
