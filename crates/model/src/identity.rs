//! How Pulumi knows a resource from one deployment to the next: by its type and its name.

use stackform_yaml::Value;

use crate::{
    Catalog,
    catalog::token_key,
    links,
    program::{Declaration, Program, Role, Scope},
};

/// The earlier resource with the same key, or that Pulumi takes for this one.
pub fn former_self<'a>(
    program: &Program,
    resource: &Declaration,
    earlier: &'a Program,
) -> Option<&'a Declaration> {
    if earlier.root().at(&resource.path).is_some() {
        return Some(earlier.owner(&resource.path));
    }
    let known_as = [identity(program, resource), aliases(program, resource)].concat();
    let is_it = |one: &&Declaration| identity(earlier, one).iter().any(|it| known_as.contains(it));
    earlier.declarations().iter().map(|one| &**one).find(is_it)
}

/// What the spellings of a type share.
fn type_key(catalog: &Catalog, token: &str) -> String {
    let unversioned =
        catalog.platform_of(token).and_then(|platform| (platform.unversioned_type)(token));
    unversioned.unwrap_or_else(|| token_key(token))
}

/// Equal for the types that Pulumi takes for one.
pub fn type_of(catalog: &Catalog, resource: &Declaration) -> String {
    let token = resource.kind.as_ref().map(|kind| kind.token.as_str());
    type_key(catalog, token.or(resource.token.as_deref()).unwrap_or_default())
}

pub fn identity(program: &Program, one: &Declaration) -> Vec<String> {
    vec![match one.role {
        Role::Resource => format!("{}\n{}", type_of(program.catalog(), one), one.logical_name()),
        Role::Config => format!("config {}", one.name),
        Role::Output => format!("output {}", one.name),
        _ => format!("variable {}", one.name),
    }]
}

/// An alias is a URN, or an object that gives the parts of one that differed.
pub fn aliases(program: &Program, one: &Declaration) -> Vec<String> {
    let scope = Scope::new(program);
    let aliases = scope.whole(one).field("options.aliases").children();
    let identities = aliases.iter().filter(|_| one.role == Role::Resource).filter_map(|alias| {
        let (urn, name, token) = (alias.key("urn"), alias.key("name"), alias.key("type"));
        // The stack and the project come first, and may be references.
        let written = |field: &crate::program::Field| {
            field.text().or(field.expression()?.as_str()).map(str::to_owned)
        };
        let Some(urn) = written(alias).or_else(|| written(&urn)) else {
            let token = token.text().map_or_else(
                || type_of(program.catalog(), one),
                |token| type_key(program.catalog(), token),
            );
            return Some(format!("{token}\n{}", name.text().unwrap_or(one.logical_name())));
        };
        let (types, name) = urn.splitn(3, "::").nth(2)?.split_once("::")?;
        Some(format!("{}\n{name}", type_key(program.catalog(), types.rsplit('$').next()?)))
    });
    identities.collect()
}

/// The name that the design gives it in the cloud.
pub fn own_name(program: &Program, one: &Declaration) -> Option<String> {
    let scope = Scope::new(program);
    let inputs = scope.inputs(one);
    let name = [inputs.key("name"), links::name_of(&inputs)];
    let name = name.iter().find(|name| name.is_set())?;
    name.coerced_text().or_else(|| name.expression().map(Value::to_flow))
}
