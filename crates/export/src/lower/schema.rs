//! From the catalog's shapes to the SDKs' types.

use std::{collections::BTreeMap, rc::Rc, sync::Arc};

use stackform_model::catalog::{self, Catalog, Found, Kind};
use stackform_yaml::{IndexMap, Path, Value};

use super::Lowered;
use crate::{
    Refusal,
    sdk::{Member, Package, Property, Type},
};

pub(super) struct Schemas<'a> {
    catalog: &'a Catalog,
    packages: BTreeMap<String, Rc<Package>>,
    /// Where the properties of the object types and the function results that were met are.
    objects: IndexMap<Rc<str>, (Arc<catalog::Package>, usize)>,
    functions: IndexMap<Rc<str>, Arc<Kind>>,
    properties: IndexMap<Rc<str>, Rc<[Property]>>,
}

impl<'a> Schemas<'a> {
    pub fn new(catalog: &'a Catalog) -> Self {
        let (packages, objects, functions, properties) = Default::default();
        Self { catalog, packages, objects, functions, properties }
    }

    pub fn packages(&self) -> Vec<Rc<Package>> {
        self.packages.values().cloned().collect()
    }

    pub fn kind(&self, token: &str, is_function: bool, path: &Path) -> Lowered<Arc<Kind>> {
        let reason = match self.catalog.find(token, is_function) {
            Found::Kind(kind) => return Ok(kind),
            Found::Undescribed => format!(
                "No loaded schema describes {token}, and a typed language needs one. Load the provider's schema (on the command line, with --schema), or export Pulumi YAML."
            ),
            Found::Missing { .. } => format!(
                "Its provider has no {token}. If a newer version has, load that version's schema (on the command line, with --schema)."
            ),
        };
        Err(Refusal::new(path, reason))
    }

    pub fn member_of(&mut self, kind: &Kind) -> Member {
        self.member(&kind.package, &kind.token)
    }

    pub fn result_of(&mut self, function: &Arc<Kind>) -> Type {
        if let Some(result) = &function.result {
            return self.ty(&function.package, result);
        }
        let member = self.member_of(function);
        self.functions.insert(member.token.clone(), function.clone());
        Type::Result(member)
    }

    /// None unless the type is an object or a function's result.
    pub fn properties_of(&mut self, ty: &Type) -> Option<Rc<[Property]>> {
        match ty {
            Type::Object(member) => {
                let (package, index) = self.objects.get(&member.token)?.clone();
                Some(self.cached("type", &package, package.object(index)?))
            }
            Type::Result(member) => Some(self.outputs(&self.functions.get(&member.token)?.clone())),
            _ => None,
        }
    }

    pub fn inputs(&mut self, kind: &Kind) -> Rc<[Property]> {
        self.cached("inputs", &kind.package, &kind.inputs)
    }

    pub fn outputs(&mut self, kind: &Kind) -> Rc<[Property]> {
        self.cached("outputs", &kind.package, &kind.outputs)
    }

    fn cached(
        &mut self,
        side: &str,
        package: &Arc<catalog::Package>,
        object: &catalog::Object,
    ) -> Rc<[Property]> {
        let key: Rc<str> = format!("{side} {}", object.token).into();
        if let Some(properties) = self.properties.get(&key) {
            return properties.clone();
        }
        let properties = object.properties.iter().map(|property| {
            let mut lowered = self.property(package, property);
            if lowered.csharp_name.is_none() && is_namesake(&object.token, &property.name) {
                let renamed = ["csharp", "namesakes", &object.token];
                let renamed = renamed.iter().try_fold(&package.language, |all, key| all.get(key));
                lowered.csharp_name = renamed.and_then(Value::as_str).map(str::to_owned);
                lowered.has_unknown_csharp_name =
                    lowered.csharp_name.is_none() && self.catalog.is_in_piece(&object.token, false);
            }
            // A reference may go on into a resource that a component gives out.
            if let ("outputs", catalog::Type::Resource(Some(outputs))) = (side, &property.ty) {
                lowered.ty = self.ty(package, &catalog::Type::Object(*outputs));
            }
            lowered
        });
        let properties: Rc<[Property]> = properties.collect();
        self.properties.insert(key, properties.clone());
        properties
    }

    fn property(
        &mut self,
        package: &Arc<catalog::Package>,
        property: &catalog::Property,
    ) -> Property {
        let name_in = |language| {
            let name = property
                .hint
                .language
                .iter()
                .map(|json| &json.0)
                .chain([&property.language])
                .find_map(|names| names.get(language)?.get("name"));
            name.and_then(Value::as_str).map(str::to_owned)
        };
        Property {
            name: Rc::from(&*property.name),
            ty: self.ty(package, &property.ty),
            is_required: property.required,
            is_plain: property.plain,
            is_constant: property.constant.is_some(),
            is_secret: property.secret_in_schema,
            is_json: property.json
                || property.hint.language.iter().any(|json| json.0.get("json").is_some()),
            python_name: name_in("python"),
            csharp_name: name_in("csharp"),
            has_unknown_csharp_name: false,
        }
    }

    fn ty(&mut self, package: &Arc<catalog::Package>, ty: &catalog::Type) -> Type {
        match ty {
            catalog::Type::Any => Type::Any,
            catalog::Type::Bool => Type::Bool,
            catalog::Type::Integer => Type::Int,
            catalog::Type::Number => Type::Number,
            catalog::Type::String => Type::String,
            catalog::Type::Asset => Type::Asset,
            catalog::Type::Archive => Type::Archive,
            catalog::Type::Resource(_) => Type::Resource,
            catalog::Type::List(item) => Type::list(self.ty(package, item)),
            catalog::Type::Map(value) => Type::map(self.ty(package, value)),
            catalog::Type::Union(members) => {
                Type::Union(members.iter().map(|member| self.ty(package, member)).collect())
            }
            catalog::Type::Object(index) => package.object(*index).map_or(Type::Any, |object| {
                let member = self.member(package, &object.token);
                self.objects.insert(member.token.clone(), (package.clone(), *index));
                Type::Object(member)
            }),
            catalog::Type::Enum(index) => package.enums.get(*index).map_or(Type::Any, |choices| {
                Type::Enum(
                    Member {
                        value_names: choices.names.clone().into(),
                        ..self.member(package, &choices.token)
                    },
                    Rc::new(self.ty(package, &choices.base)),
                )
            }),
        }
    }

    fn member(&mut self, package: &catalog::Package, token: &str) -> Member {
        let owner = catalog::package_of(token);
        let package =
            self.catalog.package(owner).filter(|_| owner != package.name).unwrap_or(package);
        let is_in_piece = [false, true].iter().any(|it| self.catalog.is_in_piece(token, *it));
        let (module, name) = match token.split(':').collect::<Vec<_>>()[..] {
            ["pulumi", "providers", _] => ("", "Provider"),
            [_, module, name] => (module_of(package, module), name),
            _ => ("", token),
        };
        let subject =
            name.strip_prefix("get").filter(|_| self.catalog.lists(token, true)).unwrap_or(name);
        let resource_token = format!(
            "{}:{}:{subject}",
            package.name,
            if module.is_empty() { "index" } else { module }
        );
        let shares_name_with_resource = self.catalog.lists_resource(&resource_token);
        let package = self.packages.entry(package.name.clone()).or_insert_with(|| {
            Rc::new(Package {
                name: package.name.clone(),
                version: package.version.clone(),
                language: package.language.clone(),
            })
        });
        Member {
            package: package.clone(),
            token: token.into(),
            module: module.into(),
            name: name.into(),
            shares_name_with_resource,
            is_in_piece,
            value_names: Rc::default(),
        }
    }
}

/// The module in a token's middle part. In bridged packages that part ends with a file's name.
fn module_of<'a>(package: &catalog::Package, middle: &'a str) -> &'a str {
    let ends_with_file =
        package.module_format.as_deref().is_some_and(|format| format.contains('/'));
    let module =
        middle.rsplit_once('/').filter(|_| ends_with_file).map_or(middle, |(module, _)| module);
    if module == "index" { "" } else { module }
}

/// C# lets no member have its class's name, so such a property has another there.
fn is_namesake(token: &str, property: &str) -> bool {
    token.rsplit(':').next() == Some(&crate::names::upper_first(property))
}
