//! A design as plain manifests, for `kubectl apply`.

use stackform_export::{Project, Refusal, manifest};
use stackform_model::{
    Design,
    program::{Declaration, Field, Role, Scope},
    words,
};
use stackform_yaml::{IndexSet, Value};

use super::{
    CONFIG_GROUP, NAMESPACE,
    settings::{self, PROVIDER},
};
use crate::MANIFEST_FORMAT;

pub(crate) fn project(design: &Design) -> Result<Project, Vec<Refusal>> {
    let (program, scope) = (design.program(), Scope::new(design.program()));
    let mut resources = program.in_dependency_order();
    resources.retain(|one| one.role == Role::Resource && token(one) != PROVIDER);
    // A namespace may be named in plain text, which Pulumi's order knows nothing of.
    resources.sort_by_key(|one| !one.is(NAMESPACE));

    let (mut documents, mut refusals, mut warnings) = (Vec::new(), Vec::new(), Vec::new());
    let (mut addresses, mut first_provider, mut has_patch) = (IndexSet::default(), None, false);
    for resource in resources {
        let name = &resource.name;
        if resource.is_read() {
            warnings.push(format!("{name} is only read, so it has no manifest."));
            continue;
        }
        if let Some(objects) = grouped(&scope.inputs(resource)) {
            match manifest::plain(&objects) {
                Ok(objects) => documents.extend(objects.as_list().unwrap_or_default().to_vec()),
                Err(reasons) => refusals.extend(reasons),
            }
            continue;
        }
        let document = match object(&scope.inputs(resource)) {
            Ok(document) => document,
            Err(reasons) => {
                refusals.extend(reasons);
                continue;
            }
        };
        let provider = scope.inputs(resource).provider_name();
        if *first_provider.get_or_insert_with(|| provider.clone()) != provider {
            let reason = "This goes through another provider than the objects before it, and one \
                file of manifests is for one cluster.";
            refusals.push(Refusal::new(&resource.path, reason));
        }
        if !addresses.insert(address(&document)) {
            let reason = "An earlier resource is the same object, and kubectl would let this one \
                undo it. Merge the two.";
            refusals.push(Refusal::new(&resource.path, reason));
        }
        let options = resource.part("options").and_then(Value::as_map);
        let mut lost: Vec<_> = options.into_iter().flat_map(|options| options.keys()).collect();
        lost.retain(|key| !["dependsOn", "parent", "provider"].contains(key));
        if !lost.is_empty() {
            warnings
                .push(format!("{name}: a manifest has no place for {}.", words::join_and(lost)));
        }
        if document.get("kind").and_then(Value::as_str) == Some("Secret") {
            warnings
                .push(format!("{name} is a Secret: whoever reads the file can read its values."));
        }
        has_patch |= token(resource).ends_with("Patch");
        documents.push(document);
    }

    if documents.is_empty() && refusals.is_empty() {
        let reason = "The design has no Kubernetes object to write.";
        refusals.push(Refusal::new(&program.section_path("resources"), reason));
    }
    if !refusals.is_empty() {
        return Err(refusals);
    }
    if first_provider.is_some_and(|name| !name.is_empty()) {
        warnings.push(
            "The provider's cluster is not in the file: kubectl uses its own context.".into(),
        );
    }
    if scope.met_default() && program.stack().is_none() {
        warnings.push("Config is written with its defaults, whatever a stack sets.".into());
    }
    let how = if has_patch { " --server-side" } else { "" };
    let command = format!("kubectl apply{how} -f {}", MANIFEST_FORMAT.file);
    Ok(manifest::project(&MANIFEST_FORMAT, &documents, command, warnings))
}

fn token(resource: &Declaration) -> &str {
    resource.token.as_deref().unwrap_or_default()
}

/// The objects of a group that has them written out, and reads no others from files or text.
fn grouped<'a>(inputs: &Field<'a>) -> Option<Field<'a>> {
    let has_others = ["files", "yaml"].iter().any(|key| !inputs.key(key).is_absent());
    (token(inputs.owner()) == CONFIG_GROUP && !has_others).then(|| inputs.key("objs"))
}

/// Every kind of the provider has them in its token, so a kind needs no schema to be written.
fn version_and_kind(token: &str) -> Option<(&str, &str)> {
    let (module, kind) = token.strip_prefix("kubernetes:")?.split_once(':')?;
    let is_component = ["helm.sh", "yaml", "kustomize"].contains(&module.split_once('/')?.0);
    let version = module.strip_prefix("core/").unwrap_or(module);
    (!is_component).then(|| (version, kind.strip_suffix("Patch").unwrap_or(kind)))
}

fn object(inputs: &Field) -> Result<Value, Vec<Refusal>> {
    let resource = inputs.owner();
    let Some((version, kind)) = version_and_kind(token(resource)) else {
        let reason = format!(
            "{} is no Kubernetes object, so it has no manifest. Export a Pulumi program, or move it to another design.",
            words::quoted(token(resource))
        );
        return Err(vec![Refusal::new(&resource.path, reason)]);
    };
    let name = inputs.field("metadata.name");
    let unnamed = (name.is_absent() && !kind.ends_with("List")).then(|| {
        let reason = "With no name, Pulumi makes one at deploy time, and a manifest needs it now. Give it a name.";
        Refusal::new(&name.written_path(), reason)
    });
    let written = match (manifest::plain(inputs), unnamed) {
        (Ok(written), None) => written,
        (result, unnamed) => {
            return Err(unnamed.into_iter().chain(result.err().into_iter().flatten()).collect());
        }
    };

    let mut metadata = entries(written.get("metadata"));
    let namespace = settings::namespace(inputs);
    if inputs.field("metadata.namespace").is_absent()
        && !resource.is(NAMESPACE)
        && !namespace.is_absent()
    {
        metadata.insert(metadata.len().min(1), ("namespace", manifest::plain(&namespace)?));
    }
    let mut rest = entries(Some(&written));
    rest.retain(|(key, _)| !["apiVersion", "kind", "metadata"].contains(key));
    let head =
        [("apiVersion", version.into()), ("kind", kind.into()), ("metadata", Value::map(metadata))];
    Ok(Value::map(head.into_iter().chain(rest)))
}

fn entries(map: Option<&Value>) -> Vec<(&str, Value)> {
    let entries = map.and_then(Value::as_map).map(|map| map.entries()).unwrap_or_default();
    entries.iter().map(|(key, value)| (&**key, value.clone())).collect()
}

fn address(document: &Value) -> [Option<String>; 3] {
    let of_metadata = |key| document.get("metadata")?.get(key);
    [document.get("kind"), of_metadata("namespace"), of_metadata("name")]
        .map(|part| part.map(words::plain))
}
