//! Reads a Pulumi package schema: a bundle of ours, or the digest of one that a user brings. Most
//! designs use few of its types, so each stays text until it is asked for.

use std::{
    borrow::Cow,
    mem::take,
    sync::{Arc, OnceLock},
};

use stackform_yaml::{IndexMap, IndexSet, Value};

use super::{
    Enum, Hint, Kind, Object, Overlay, Package, Property, Shape, Type,
    from_value::FromValue,
    listing::Schema,
    sections::{HINTS, Sections, Table},
    token,
};
use crate::{json::Json, ranking::sort_by_rank};

/// A text that is built in is not copied.
type Text = Cow<'static, str>;

pub(super) struct Spec<'j> {
    /// All but the tables, the provider and the lists of names.
    header: Value,
    sections: Sections<'j>,
    keep: fn(&'j str) -> Text,
}

/// The names of all of a bundle's package.
#[derive(Debug, Default)]
pub(super) struct UnreadNames {
    resources: Text,
    functions: Text,
    modules: Value,
}

impl UnreadNames {
    pub fn read(&self, is_function: bool) -> Value {
        parsed(if is_function { &self.functions } else { &self.resources }).unwrap_or_default()
    }

    /// Those that have pieces.
    pub fn modules(&self) -> impl Iterator<Item = &str> {
        self.modules.as_list().unwrap_or_default().iter().filter_map(Value::as_str)
    }
}

#[derive(Debug)]
pub(super) struct UnreadKind {
    pub token: String,
    pub is_function: bool,
    pub package: Arc<Package>,
    json: Text,
    read: OnceLock<Result<Arc<Kind>, String>>,
}

impl UnreadKind {
    pub fn read(&self) -> Result<&Arc<Kind>, &String> {
        let read = || {
            let spec = parsed(&self.json)?;
            let read = kind(&self.package, self.token.clone(), &spec, self.is_function);
            read.map(Arc::new).map_err(|fault| format!("{}: {fault}", self.token))
        };
        self.read.get_or_init(read).as_ref()
    }
}

#[derive(Debug)]
pub(super) struct NamedObject {
    token: String,
    json: Text,
    read: OnceLock<Object>,
}

/// A package's named types, by token.
#[derive(Debug, Default)]
pub(super) struct Names(IndexMap<String, Type>);

fn parsed(json: &str) -> Result<Value, String> {
    serde_json::from_str(json).map(|Json(value)| value).map_err(|error| error.to_string())
}

fn text<'v>(spec: &'v Value, key: &str) -> Option<&'v str> {
    spec.get(key)?.as_str()
}

fn is_on(spec: &Value, key: &str) -> bool {
    spec.get(key).and_then(Value::as_bool) == Some(true)
}

fn items<'v>(spec: &'v Value, key: &str) -> &'v [Value] {
    spec.get(key).and_then(Value::as_list).unwrap_or_default()
}

fn part(spec: &Value, key: &str) -> Value {
    spec.get(key).cloned().unwrap_or_default()
}

fn hints<T: FromValue + Default>(spec: &Value) -> Result<T, String> {
    spec.get(HINTS).map_or_else(|| Ok(T::default()), T::from_value)
}

fn unread<'j>(table: &Table<'j>, key: &str) -> Option<&'j str> {
    table.iter().find(|(own, _)| own == key).map(|(_, json)| *json)
}

fn read_without(left: [&str; 2], table: &Table) -> Result<Vec<(String, Value)>, String> {
    let mut entries = Vec::new();
    for (key, json) in table.iter().filter(|(key, _)| !left.contains(&key.as_str())) {
        entries.push((key.clone(), parsed(json)?));
    }
    Ok(entries)
}

impl Spec<'static> {
    pub fn built_in(json: &'static str) -> Result<Self, String> {
        let sections = Sections::of_lines(json).map_or_else(|| Sections::parse(json), Ok)?;
        Self::new(sections, Cow::Borrowed)
    }
}

impl<'j> Spec<'j> {
    pub fn parse(json: &'j str) -> Result<Self, String> {
        Self::new(Sections::parse(json)?, |json| json.to_owned().into())
    }

    fn new(sections: Sections<'j>, keep: fn(&'j str) -> Text) -> Result<Self, String> {
        let mut header = read_without(["config", "provider"], &sections.others)?;
        let hints = read_without(["resources", "functions"], &sections.hints)?;
        header.push((HINTS.to_owned(), Value::map(hints)));
        let spec = Self { header: Value::map(header), sections, keep };
        if spec.package_name().is_empty() { Err("it has no package name".into()) } else { Ok(spec) }
    }

    pub fn package_name(&self) -> &str {
        text(&self.header, "name").unwrap_or_default()
    }

    /// Its name, if it is a piece.
    pub fn piece(&self) -> Option<&str> {
        text(self.header.get(HINTS)?, "piece")
    }

    pub fn into_schema(self) -> Result<Schema, String> {
        let (header, listing) = (self.header.clone(), part(&self.header, HINTS));
        let listed = |key| items(&listing, key).iter().filter_map(Value::as_str).map(str::to_owned);
        let (name, title) = (self.package_name().to_owned(), text(&listing, "title"));
        let provider = unread(&self.sections.others, "provider").unwrap_or("{}");
        let provider = (format!("pulumi:providers:{name}"), provider);
        let [resources, functions] = ["resources", "functions"]
            .map(|key| (self.keep)(unread(&self.sections.hints, key).unwrap_or("[]")));
        let names = UnreadNames { resources, functions, modules: part(&listing, "modules") };
        let package = Package {
            is_brought: title.is_none(),
            title: title.or(text(&header, "displayName")).unwrap_or(&name).to_owned(),
            name,
            version: text(&header, "version").map(Into::into),
            module_format: text(&part(&header, "meta"), "moduleFormat").map(Into::into),
            plugin_download_url: text(&header, "pluginDownloadURL").map(Into::into),
            language: part(&header, "language"),
            uses: listed("uses").collect(),
            ..Package::default()
        };
        Ok(Schema::new(self.into_kinds(package, Some(provider))?, names))
    }

    /// A piece has named types of its own, and the rest of its package from its bundle.
    pub fn into_piece(self, of_bundle: &Package) -> Vec<Arc<Kind>> {
        let package = Package {
            name: of_bundle.name.clone(),
            version: of_bundle.version.clone(),
            title: of_bundle.title.clone(),
            module_format: of_bundle.module_format.clone(),
            plugin_download_url: of_bundle.plugin_download_url.clone(),
            language: of_bundle.language.clone(),
            ..Package::default()
        };
        let kinds = self.into_kinds(package, None).unwrap_or_default();
        kinds.iter().filter_map(|kind| kind.read().ok()).cloned().collect()
    }

    fn into_kinds(
        self,
        mut package: Package,
        provider: Option<(String, &'j str)>,
    ) -> Result<Vec<Arc<UnreadKind>>, String> {
        let Self { sections, keep, .. } = self;
        package.objects.reserve(sections.types.len());
        for (token, json) in sections.types {
            let named = json.contains("\"enum\"").then(|| parsed(json)).transpose()?;
            let ty = match named.filter(|named| !items(named, "enum").is_empty()) {
                Some(named) => {
                    package.enums.push(choices(token.clone(), &named));
                    Type::Enum(package.enums.len() - 1)
                }
                None => {
                    let (token, json, read) = (token.clone(), keep(json), OnceLock::new());
                    package.objects.push(NamedObject { token, json, read });
                    Type::Object(package.objects.len() - 1)
                }
            };
            package.names.0.insert(token, ty);
        }
        let (package, mut kinds) = (Arc::new(package), Vec::new());
        let mut add = |token, json: &'j str, is_function| {
            let (package, json, read) = (package.clone(), keep(json), OnceLock::new());
            kinds.push(Arc::new(UnreadKind { token, is_function, package, json, read }));
        };
        sections.resources.into_iter().for_each(|(token, json)| add(token, json, false));
        provider.into_iter().for_each(|(token, json)| add(token, json, false));
        sections.functions.into_iter().for_each(|(token, json)| add(token, json, true));
        Ok(kinds)
    }
}

impl Package {
    /// By its position, as a [`Type`] has it.
    pub fn object(&self, position: usize) -> Option<&Object> {
        let named = self.objects.get(position)?;
        Some(named.read.get_or_init(|| self.read(named).unwrap_or_default()))
    }

    pub fn object_shape(&self, token: &str) -> Option<Shape<'_>> {
        Some(self.shape(self.names.0.get(token)?)).filter(|shape| shape.object().is_some())
    }

    pub fn object_tokens(&self) -> impl Iterator<Item = &str> {
        self.objects.iter().map(|named| named.token.as_str())
    }

    /// Reads every object type, and says what is wrong with the first whose hints cannot be read.
    pub fn fault(&self) -> Option<String> {
        let fault =
            |named: &NamedObject| Some(format!("{}: {}", named.token, self.read(named).err()?));
        self.objects.iter().find_map(fault)
    }

    fn read(&self, named: &NamedObject) -> Result<Object, String> {
        let spec = parsed(&named.json)?;
        let (hint, language) = (hints(&spec)?, part(&spec, "language"));
        Ok(Object { hint, language, ..self.names.object(&named.token, &spec, OWN)? })
    }
}

fn choices(token: String, named: &Value) -> Enum {
    let cases = || items(named, "enum").iter().filter_map(|case| Some((case, case.get("value")?)));
    let names = cases().map(|(case, value)| {
        let name = case.get("name").unwrap_or(value);
        (value.clone(), name.as_str().map_or_else(|| name.to_flow(), str::to_owned))
    });
    let values = cases().map(|(_, value)| value.clone()).collect();
    Enum { token, base: Names::default().ty(named), values, names: names.collect() }
}

/// The keys of an object's properties, and of the names of those that are required.
type Keys = [&'static str; 2];
const OWN: Keys = ["properties", "required"];
const INPUTS: Keys = ["inputProperties", "requiredInputs"];

fn kind(
    package: &Arc<Package>,
    token: String,
    spec: &Value,
    is_function: bool,
) -> Result<Kind, String> {
    let names = &package.names;
    let is_bare = |result: &&Value| {
        result.get("properties").and_then(Value::as_map).is_none_or(|map| map.is_empty())
            && text(result, "type") != Some("object")
    };
    let (inputs, outputs) = match is_function {
        true => (
            names.object(&token, &part(spec, "inputs"), OWN)?,
            names.object(&token, &part(spec, "outputs"), OWN)?,
        ),
        false => (names.object(&token, spec, INPUTS)?, names.object(&token, spec, OWN)?),
    };
    let mut overlay: Overlay = hints(spec)?;
    overlay.help = overlay.help.or(text(spec, "description").map(Into::into));
    Ok(Kind {
        short: token::shortest(&token),
        is_function,
        is_component: is_on(spec, "isComponent"),
        package: package.clone(),
        inputs,
        outputs,
        result: spec.get("outputs").filter(is_bare).map(|result| names.ty(result)),
        hint: Hint { limits: take(&mut overlay.limits), ..Hint::default() },
        overlay,
        language: part(spec, "language"),
        token,
    })
}

impl Names {
    fn ty(&self, spec: &Value) -> Type {
        if let Some(reference) = text(spec, "$ref") {
            return match reference {
                "pulumi.json#/Asset" => Type::Asset,
                "pulumi.json#/Archive" => Type::Archive,
                _ if reference.contains("#/resources/") || reference.ends_with("#/provider") => {
                    let token = reference.strip_prefix("#/resources/");
                    Type::Resource(match token.and_then(|token| self.0.get(token)) {
                        Some(Type::Object(outputs)) => Some(*outputs),
                        _ => None,
                    })
                }
                // Another package's type is not known, so anything passes for it.
                _ => token::of_reference(reference)
                    .and_then(|token| self.0.get(&token).cloned())
                    .unwrap_or_default(),
            };
        }
        if let members @ [_, ..] = items(spec, "oneOf") {
            return Type::Union(members.iter().map(|member| self.ty(member)).collect());
        }
        let inner =
            |key, otherwise| Box::new(spec.get(key).map_or(otherwise, |spec| self.ty(spec)));
        match text(spec, "type") {
            Some("boolean") => Type::Bool,
            Some("integer") => Type::Integer,
            Some("number") => Type::Number,
            Some("string") => Type::String,
            Some("array") => Type::List(inner("items", Type::Any)),
            Some("object") => Type::Map(inner("additionalProperties", Type::String)),
            _ => Type::Any,
        }
    }

    fn object(&self, token: &str, spec: &Value, [all, required]: Keys) -> Result<Object, String> {
        let required: IndexSet<_> =
            items(spec, required).iter().filter_map(Value::as_str).collect();
        let entries = spec.get(all).and_then(Value::as_map).map(|map| map.entries());
        let mut by_name: Vec<_> = entries.unwrap_or_default().iter().rev().collect();
        crate::ranking::sort_by(&mut by_name, |one, other| one.0.cmp(&other.0));
        by_name.dedup_by(|one, other| one.0 == other.0);
        let mut properties = Vec::with_capacity(by_name.len());
        for (name, spec) in by_name {
            let read = self.property(required.contains(&**name), name, spec);
            properties.push(read.map_err(|fault| format!("{name}: {fault}"))?);
        }
        sort_by_rank(&mut properties, |property| property.hint.order.unwrap_or(u32::MAX) as usize);
        Ok(Object { token: token.to_owned(), properties, ..Object::default() })
    }

    fn property(&self, required: bool, name: &Arc<str>, spec: &Value) -> Result<Property, String> {
        let mut hint: Hint = hints(spec)?;
        hint.help = hint.help.or(text(spec, "description").map(Into::into));
        hint.replaces |= is_on(spec, "willReplaceOnChanges") || is_on(spec, "replaceOnChanges");
        let given = |key| spec.get(key).filter(|value| !value.is_null()).cloned();
        Ok(Property {
            name: name.clone(),
            ty: self.ty(spec),
            required,
            secret: is_on(spec, "secret") || hint.secret,
            secret_in_schema: is_on(spec, "secret"),
            plain: is_on(spec, "plain"),
            json: text(spec, "$ref") == Some("pulumi.json#/Json"),
            deprecated: given("deprecationMessage").is_some(),
            constant: given("const"),
            default: given("default"),
            language: part(spec, "language"),
            hint,
        })
    }
}
