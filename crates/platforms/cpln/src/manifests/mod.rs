//! A design as manifests for `cpln apply`.

mod links;
mod native;

use stackform_export::{Project, Refusal, manifest};
use stackform_model::{
    Design,
    program::{Declaration, Field, Role, Scope},
};
use stackform_yaml::{Path, Value};

use super::link::{self, DOMAIN, DOMAIN_ROUTE};
use crate::MANIFEST_FORMAT;

pub(super) use native::RENAMED;

const PROVIDER: &str = "pulumi:providers:cpln";

pub(crate) fn manifests(design: &Design) -> Result<Project, Vec<Refusal>> {
    let linked = links::written_out(design)?;
    let program = linked.program();
    // The order is in the references, which the links have just replaced.
    let order =
        design.program().in_dependency_order().into_iter().map(|one| program.owner(&one.path));
    let (mut refusals, mut warnings) = (Vec::new(), Vec::new());
    let (mut objects, mut routes) = (Vec::new(), Vec::new());
    for resource in order.filter(|one| one.role == Role::Resource) {
        let name = &resource.name;
        if resource.is_read() || resource.token.as_deref() == Some(PROVIDER) {
            warnings
                .push(format!("{name} creates nothing in Control Plane, so it has no manifest."));
            continue;
        }
        if resource.part("options").is_some() {
            warnings.push(format!(
                "The options of {name} are Pulumi's own, and a manifest has no place for them."
            ));
        }
        let scope = Scope::new(program);
        match object(&scope.inputs(resource)) {
            Ok(route) if resource.is(DOMAIN_ROUTE) => routes.push((resource, route)),
            Ok(object) => objects.push((resource, object)),
            Err(more) => refusals.extend(more),
        }
    }
    if !refusals.is_empty() {
        return Err(refusals);
    }
    for (resource, route) in routes {
        let mut domains = objects.iter_mut().filter(|(one, _)| one.is(DOMAIN));
        if !domains.any(|(_, domain)| native::add_route(domain, &route)) {
            refusals.push(Refusal::new(
                &resource.path,
                "In a manifest a route is part of its domain, and this design has no domain with that name and port. Add it.",
            ));
        }
    }
    if objects.is_empty() && refusals.is_empty() {
        refusals.push(Refusal::new(
            &Path::root(),
            "The design has no Control Plane resource to write.",
        ));
    }
    if !refusals.is_empty() {
        return Err(refusals);
    }
    let documents: Vec<_> = objects.into_iter().map(|(_, object)| object).collect();
    let command = format!("cpln apply --file {}", MANIFEST_FORMAT.file);
    Ok(manifest::project(&MANIFEST_FORMAT, &documents, command, warnings))
}

fn object(inputs: &Field) -> Result<Value, Vec<Refusal>> {
    let resource = inputs.owner();
    let Some(token) = token(resource) else {
        let token = resource.token.as_deref().unwrap_or("A resource with no type");
        let reason = format!(
            "{token} cannot be written as a Control Plane manifest. Remove it, or export a Pulumi program."
        );
        return Err(vec![Refusal::new(&resource.path, reason)]);
    };
    let name = inputs.key("name");
    if token != DOMAIN_ROUTE && name.is_absent() {
        let reason = "With no name, Pulumi makes one up at deploy time, and a manifest needs it now. Give it a name.";
        return Err(vec![Refusal::new(&name.written_path(), reason)]);
    }
    let plain = manifest::plain(inputs)?;
    native::manifest(token, inputs.shape(), &plain)
        .map_err(|reason| vec![Refusal::new(inputs.path(), reason)])
}

fn token(resource: &Declaration) -> Option<&'static str> {
    link::LINKED.into_iter().chain([DOMAIN_ROUTE]).find(|token| resource.is(token))
}
