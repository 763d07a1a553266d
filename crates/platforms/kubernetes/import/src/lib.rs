//! Manifests as Kubernetes resources.

mod objects;
mod reader;
mod upgrades;
mod writer;

use stackform_import::{Builder, Dialect, Importer, Native, Node, Traced};
use stackform_model::catalog::Shape;
use stackform_model::program::Field;
use stackform_yaml::{IndexMap, Value};

use objects::{Object, SERVER_METADATA, SERVER_SET, is_bookkeeping, objects};
use stackform_kubernetes::{CONFIG_GROUP, IMPORT, MANIFESTS};
use upgrades::Served;

pub static IMPORTER: Importer = Importer {
    support: &IMPORT,
    formats: &[Native { format: &MANIFESTS, import: manifests, read: Some(reader::read) }],
    write: Some(writer::write),
    identity,
};

const DEFINITION: &str = "CustomResourceDefinition";

fn manifests(documents: &[Node], builder: &mut Builder) {
    let objects = objects(documents);
    let mut keys = vec![String::new(); objects.len()];
    // Where objects share a name, the one that runs pods has it for its key.
    for runs_pods in [true, false] {
        for (object, key) in objects.iter().zip(&mut keys) {
            if ["spec.template", "spec.jobTemplate"]
                .iter()
                .any(|path| !object.node.get(path).is_absent())
                == runs_pods
            {
                *key = builder.key(&object.name, short_kind(&object.kind));
            }
        }
    }
    let of_kind = |kind: &'static str| {
        objects.iter().zip(&keys).filter(move |(object, _)| object.kind == kind)
    };
    let namespaces: IndexMap<_, _> = of_kind("Namespace")
        .filter(|(one, _)| one.version == "v1")
        .map(|(one, key)| (&*one.name, &**key))
        .collect();
    let defined = |one: &Object| {
        ["spec.group", "spec.names.kind"].map(|path| one.node.get(path).text().unwrap_or_default())
    };
    let definitions: IndexMap<_, _> =
        of_kind(DEFINITION).map(|(one, key)| (defined(one), key)).collect();
    for (object, key) in objects.iter().zip(&keys) {
        let definition = definitions.get(&[object.group().to_owned(), object.kind.clone()]);
        let options = Traced::map([(
            "dependsOn",
            Traced::list(definition.map(|key| Traced::reference(key, ""))),
        )]);
        let mut manifest =
            Manifest { object, namespaces: &namespaces, builder, is_upgraded: false };
        let (token, properties) = manifest.resource();
        builder.resource(key, token, properties, options);
        builder.step();
    }
}

fn short_kind(kind: &str) -> &str {
    match kind {
        "HorizontalPodAutoscaler" => "hpa",
        "PersistentVolumeClaim" => "claim",
        "PodDisruptionBudget" => "budget",
        other => other,
    }
}

struct Manifest<'a, 'b> {
    object: &'a Object,
    /// The keys of the imported ones, by name.
    namespaces: &'a IndexMap<&'a str, &'a str>,
    builder: &'a mut Builder<'b>,
    is_upgraded: bool,
}

impl Manifest<'_, '_> {
    /// Its type and its properties.
    fn resource(&mut self) -> (Traced, Traced) {
        let Object { node, version: written, kind, .. } = self.object;
        let place = node.key("apiVersion");
        let version = match upgrades::served(written, kind) {
            Served::As(newer) => newer,
            Served::Still => written.clone(),
            Served::NotSince(release) => {
                place.warn(format!(
                    "Kubernetes has not served this kind in {written} since {release}, and it cannot be upgraded by rule. Rewrite or remove it."
                ));
                written.clone()
            }
        };
        self.is_upgraded = version != *written;
        let token = format!(
            "kubernetes:{}{version}:{kind}",
            if version.contains('/') { "" } else { "core/" }
        );
        let catalog = self.builder.catalog;
        // Pulumi spells a definition's `x-kubernetes-` keys otherwise, except inside a group.
        if kind == DEFINITION || !catalog.lists_resource(&token) {
            // A custom resource's group has a dot in it.
            if !self.object.group().contains('.') {
                place.warn(
                    "Kubernetes has no such kind in this version. Check how both are spelled.",
                );
            }
            let reason = "Pulumi YAML has no type that takes this kind as it is written, so it is the one object of a ConfigGroup.";
            let head = [
                ("apiVersion".into(), place.kept_as(version)),
                ("kind".into(), node.key("kind").kept_as(kind.as_str())),
            ];
            let object =
                Traced::map(head.into_iter().chain(self.fit("", node, Shape::Any).into_entries()));
            return (
                node.key("kind").changed(CONFIG_GROUP, reason),
                Traced::map([("objs", Traced::list([object]))]),
            );
        }
        let described = catalog.resource(&token);
        let mut properties = self.fit(
            "",
            node,
            described.as_ref().map(|kind| kind.input_shape()).unwrap_or_default(),
        );
        let token = node.key("kind").kept_as(token);
        if !self.is_upgraded {
            return (place.kept_as(token), properties);
        }
        upgrades::finish(self.object, &mut properties);
        (
            place.changed(
                token,
                format!("Kubernetes no longer serves {written}, so it is upgraded to {version}."),
            ),
            properties,
        )
    }

    fn secret_values(&mut self, key: &str, values: &Node) -> Traced {
        let advice = if key == "data" { "Give it in base64, as the source does." } else { "" };
        let hidden = |(name, value): (std::sync::Arc<str>, Node)| match value.is_blank() {
            true => (name, value.kept_as("")),
            false => (
                name.clone(),
                self.builder.secret(&format!("{} {name}", self.object.name), &value, advice),
            ),
        };
        Traced::map(values.entries().into_iter().map(hidden))
    }

    /// Whether the object of this name prefix has no name, and is a resource of its own.
    fn is_named_by_pulumi(&self, prefix: &Node) -> bool {
        let is_custom =
            self.object.group().contains('.') && !self.object.group().ends_with(".k8s.io");
        prefix.parent().key("name").is_blank() && !is_custom
    }

    /// What a cluster chose for this one object, and would refuse or misread in a new one.
    fn is_allocated(&self, key: &str, node: &Node) -> bool {
        let spec = || node.parent();
        self.object.is_live()
            && node.path().len() == self.object.node.path().len() + 2
            && match (self.object.kind.as_str(), key) {
                ("Service", "clusterIP" | "clusterIPs") => !spec().key("clusterIP").is("None"),
                ("Service", "healthCheckNodePort") => true,
                ("PersistentVolumeClaim", "volumeName") => {
                    node.text().is_some_and(|name| name.starts_with("pvc-"))
                }
                ("Job", "selector") => spec().key("manualSelector").flag() != Some(true),
                _ => false,
            }
    }
}

impl Dialect for Manifest<'_, '_> {
    fn entry(&mut self, name: &str, key: &str, node: &Node, _: Shape, object: &mut Traced) -> bool {
        let depth = node.path().len() - self.object.node.path().len();
        let is_core = self.object.version == "v1";
        match (name, key) {
            (_, "apiVersion" | "kind" | "status") if depth == 1 => {}
            ("metadata", _) if depth == 2 && SERVER_METADATA.contains(&key) => {}
            ("metadata", "generateName") if depth == 2 && self.is_named_by_pulumi(node) => node
                .leave_out("The provider refuses a prefix. Pulumi adds a random suffix to the resource's key instead."),
            ("spec", "serviceAccount") if is_overridden_account(node) => node.leave_out(
                "The server overwrites it with serviceAccountName, which Pulumi would show as a change at every run.",
            ),
            ("volumeClaimTemplates", "status") => node.leave_out(SERVER_SET),
            ("spec", _) if self.is_allocated(key, node) => {
                node.leave_out("The cluster chose it for this one object.")
            }
            (_, "data" | "stringData") if depth == 1 && is_core && self.object.kind == "Secret" => {
                object.set(key, self.secret_values(key, node));
            }
            ("metadata", "labels" | "annotations") | ("selector", "matchLabels")
                if !node.entries().is_empty() =>
            {
                let entry = |(key, value): (std::sync::Arc<str>, Node)| {
                    if is_bookkeeping(&key) {
                        value.leave_out("A tool or a controller writes it.");
                        return None;
                    }
                    Some((
                        key,
                        self.fit("", &value, Shape::String)
                            .or(|| value.changed("", "Kubernetes reads no value as empty text.")),
                    ))
                };
                object.set(key, Traced::map(node.entries().into_iter().filter_map(entry)));
            }
            ("metadata" | "subjects", "namespace") => {
                let Some(namespace) = node
                    .text()
                    .and_then(|name| self.namespaces.get(&*name))
                    .filter(|_| self.object.kind != "Namespace")
                else {
                    return false;
                };
                let reason = "It is a reference now, so that Pulumi creates the namespace first.";
                object
                    .set(key, node.changed(Traced::reference(namespace, "metadata.name"), reason));
            }
            ("env" | "httpHeaders", "value") => {
                object.set(key, self.fit("", node, Shape::String));
            }
            ("scaleTargetRef", "apiVersion") => {
                let kind = node.parent().key("kind").text().unwrap_or_default();
                let Served::As(newer) = upgrades::served(&node.text().unwrap_or_default(), &kind)
                else {
                    return false;
                };
                object.set(
                    key,
                    node.changed(
                        newer.as_str(),
                        format!("Kubernetes now serves the target as {newer}."),
                    ),
                );
            }
            _ => return self.is_upgraded && upgrades::entry(self.object, name, key, node, object),
        }
        true
    }

    fn value(&mut self, name: &str, node: &Node, shape: Shape) -> Option<Traced> {
        // kubectl reads YAML 1.1, and Pulumi 1.2. Where no schema says which is meant, kubectl is right.
        let is_word = matches!((shape, node.value()?), (Shape::Any, Value::String(_)))
            && !matches!(name, "name" | "args" | "command");
        let flag = node.flag().filter(|_| is_word && node.is_bare())?;
        Some(node.changed(flag, format!("Without quotes, kubectl reads this word as {flag}.")))
    }

    fn finish(&mut self, name: &str, node: &Node, _: Shape, object: &mut Traced) {
        match (self.object.kind.as_str(), name) {
            ("Ingress", "paths") if self.is_upgraded && object.get("pathType").is_none() => {
                object.set("pathType", upgrades::path_type(node));
            }
            ("NetworkPolicy", "spec") if object.get("podSelector").is_none() => {
                let reason =
                    "With no selector a policy is for every pod, and Pulumi needs that written.";
                object.set(
                    "podSelector",
                    node.key("podSelector").assumed(Traced::empty_map(), reason),
                );
            }
            _ => {}
        }
    }
}

fn is_overridden_account(old_spelling: &Node) -> bool {
    let name = old_spelling.parent().key("serviceAccountName");
    !name.is_blank() && name.text() != old_spelling.text()
}

fn identity<'a>(inputs: &Field<'a>) -> Vec<Field<'a>> {
    if !inputs.owner().has_type(CONFIG_GROUP) {
        let metadata = inputs.key("metadata");
        return vec![metadata.key("name"), metadata.key("namespace")];
    }
    // A custom resource is the one object of a group.
    let object = inputs.field("objs[0]");
    vec![object.field("metadata.name"), object.field("metadata.namespace"), object.key("kind")]
}
