//! The shapes of a Pulumi package, with their hints.

use std::sync::Arc;

use stackform_yaml::Value;

use super::{
    Hint, Overlay,
    load::{NamedObject, Names},
};
use crate::names::unqualified;

/// What a package's resource types share.
#[derive(Debug, Default)]
pub struct Package {
    pub name: String,
    pub version: Option<String>,
    pub title: String,
    /// A user loaded its schema, in place of any bundle.
    pub is_brought: bool,
    /// Pulumi's `meta.moduleFormat`, `pluginDownloadURL` and `language`, for exports.
    pub module_format: Option<String>,
    pub plugin_download_url: Option<String>,
    pub language: Value,
    /// The other packages whose types its own use.
    pub uses: Vec<String>,
    pub(super) objects: Vec<NamedObject>,
    pub enums: Vec<Enum>,
    pub(super) names: Names,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Type {
    #[default]
    Any,
    Bool,
    Integer,
    Number,
    String,
    Asset,
    Archive,
    /// A resource itself, not one of its outputs. A piece says which object has those.
    Resource(Option<usize>),
    List(Box<Type>),
    Map(Box<Type>),
    /// Positions in the package's `objects` and `enums`.
    Object(usize),
    Enum(usize),
    Union(Vec<Type>),
}

#[derive(Debug, Default)]
pub struct Object {
    pub token: String,
    /// In the overlay's order, then by name.
    pub properties: Vec<Property>,
    pub hint: Hint,
    pub language: Value,
}

#[derive(Debug)]
pub struct Property {
    pub name: Arc<str>,
    pub ty: Type,
    pub required: bool,
    pub secret: bool,
    /// By the schema itself, and not only by an overlay.
    pub secret_in_schema: bool,
    /// Takes no output.
    pub plain: bool,
    /// Untyped, but some SDKs take it only as their own JSON class.
    pub json: bool,
    pub deprecated: bool,
    pub constant: Option<Value>,
    /// A default that the SDK itself fills in.
    pub default: Option<Value>,
    pub language: Value,
    pub hint: Hint,
}

#[derive(Debug)]
pub struct Enum {
    pub token: String,
    pub base: Type,
    pub values: Vec<Value>,
    /// Each value, with the text that SDKs name it after.
    pub names: Vec<(Value, String)>,
}

/// A resource type, a provider or a function.
#[derive(Debug)]
pub struct Kind {
    /// `cpln:index/workload:Workload`
    pub token: String,
    /// `cpln:Workload`
    pub short: String,
    pub is_function: bool,
    pub is_component: bool,
    pub package: Arc<Package>,
    pub inputs: Object,
    pub outputs: Object,
    /// A function's result, where that is not the object `outputs`.
    pub result: Option<Type>,
    pub overlay: Overlay,
    /// The hint of the inputs as a whole.
    pub hint: Hint,
    pub language: Value,
}

impl Kind {
    pub fn is(&self, token: &str) -> bool {
        self.short == token || self.token == token
    }

    /// A loaded schema brings no overlay, so only a bundled type has a title of its own.
    pub fn is_bundled(&self) -> bool {
        self.overlay.title.is_some()
    }

    pub fn is_provider(&self) -> bool {
        self.token.starts_with("pulumi:providers:")
    }

    /// Pulumi YAML adds a type's constants to its properties, and for `get` asserts that it has none.
    pub fn can_be_read(&self) -> bool {
        self.outputs.properties.iter().all(|property| property.constant.is_none())
    }

    /// The last part of the token.
    pub fn name(&self) -> &str {
        unqualified(&self.token)
    }

    pub fn title(&self) -> &str {
        let derived = if self.is_provider() { "Provider" } else { self.name() };
        self.overlay.title.as_deref().unwrap_or(derived)
    }

    pub fn input_shape(&self) -> Shape<'_> {
        Shape::Object(&self.package, &self.inputs)
    }

    pub fn output_shape(&self) -> Shape<'_> {
        match &self.result {
            Some(result) => self.package.shape(result),
            None => Shape::Object(&self.package, &self.outputs),
        }
    }
}

impl Object {
    pub fn property(&self, name: &str) -> Option<&Property> {
        self.properties.iter().find(|property| *property.name == *name)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.properties.iter().map(|property| &*property.name)
    }
}

/// A type together with the package that its parts are looked up in.
#[derive(Clone, Copy, Debug, Default)]
pub enum Shape<'a> {
    #[default]
    Any,
    Bool,
    Integer,
    Number,
    String,
    Asset,
    Archive,
    Resource,
    List(&'a Package, &'a Type),
    Map(&'a Package, &'a Type),
    Object(&'a Package, &'a Object),
    Enum(&'a Enum),
    Union(&'a Package, &'a [Type]),
}

/// The distinctions that Pulumi's type check draws without looking inside a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Text,
    Number,
    Bool,
    List,
    Map,
    Asset,
    Resource,
}

impl Package {
    pub fn shape<'a>(&'a self, ty: &'a Type) -> Shape<'a> {
        match ty {
            Type::Any => Shape::Any,
            Type::Bool => Shape::Bool,
            Type::Integer => Shape::Integer,
            Type::Number => Shape::Number,
            Type::String => Shape::String,
            Type::Asset => Shape::Asset,
            Type::Archive => Shape::Archive,
            Type::Resource(_) => Shape::Resource,
            Type::List(item) => Shape::List(self, item),
            Type::Map(value) => Shape::Map(self, value),
            Type::Object(id) => {
                self.object(*id).map_or(Shape::Any, |object| Shape::Object(self, object))
            }
            Type::Enum(id) => self.enums.get(*id).map_or(Shape::Any, Shape::Enum),
            Type::Union(members) => Shape::Union(self, members),
        }
    }
}

impl<'a> Shape<'a> {
    /// The same for two shapes only if they are one part of a catalog, or scalars of one class.
    pub fn address(self) -> [usize; 2] {
        use std::ptr::from_ref;
        match self {
            Self::List(_, item) => [0, from_ref(item).addr()],
            Self::Map(_, value) => [1, from_ref(value).addr()],
            Self::Object(_, object) => [2, from_ref(object).addr()],
            Self::Enum(choices) => [3, from_ref(choices).addr()],
            Self::Union(_, members) => [4, members.as_ptr().addr()],
            scalar => [5, scalar.class().map_or(0, |class| class as usize + 1)],
        }
    }

    pub fn object(self) -> Option<&'a Object> {
        if let Self::Object(_, object) = self { Some(object) } else { None }
    }

    pub fn property(self, name: &str) -> Option<(&'a Property, Shape<'a>)> {
        let Self::Object(package, object) = self else { return None };
        object.property(name).map(|property| (property, package.shape(&property.ty)))
    }

    /// The shape of a list's items or a map's values.
    pub fn element(self) -> Shape<'a> {
        match self {
            Self::List(package, ty) | Self::Map(package, ty) => package.shape(ty),
            _ => Self::Any,
        }
    }

    /// A union's members; any other shape by itself.
    pub fn members(self) -> Vec<Shape<'a>> {
        match self {
            Self::Union(package, members) => {
                members.iter().flat_map(|ty| package.shape(ty).members()).collect()
            }
            other => vec![other],
        }
    }

    /// `None` where it may be of several.
    pub fn class(self) -> Option<Class> {
        match self {
            Self::Any | Self::Union(..) => None,
            Self::Bool => Some(Class::Bool),
            Self::Integer | Self::Number => Some(Class::Number),
            Self::String => Some(Class::Text),
            Self::Asset | Self::Archive => Some(Class::Asset),
            Self::Resource => Some(Class::Resource),
            Self::List(..) => Some(Class::List),
            Self::Map(..) | Self::Object(..) => Some(Class::Map),
            Self::Enum(choices) => choices.values.first().and_then(Class::of),
        }
    }

    /// Whether Pulumi's type check lets a value of that class stand here.
    pub fn accepts(self, class: Class) -> bool {
        match (self, self.class()) {
            (Self::Union(..), _) => self.members().iter().any(|member| member.accepts(class)),
            (_, None) => true,
            (_, Some(Class::Text)) => !matches!(class, Class::List | Class::Map | Class::Asset),
            (_, Some(own)) => own == class,
        }
    }

    pub fn is_scalar(self) -> bool {
        match self {
            Self::Union(..) => self.members().iter().all(|member| member.is_scalar()),
            _ => matches!(self.class(), Some(Class::Text | Class::Number | Class::Bool)),
        }
    }

    /// The one member of a union that a collection can be meant for.
    pub fn narrowed(self, value: &Value) -> Shape<'a> {
        if !matches!((self, value), (Self::Union(..), Value::List(_) | Value::Map(_))) {
            return self;
        }
        let mut members = self.members();
        members.retain(|member| member.class().is_none_or(|own| Some(own) == Class::of(value)));
        if let [only] = members[..] {
            return only;
        }
        // Among objects, a constant tells which is meant, or else the keys do.
        let Some(map) = value.as_map().filter(|_| members.iter().all(|one| one.object().is_some()))
        else {
            return self;
        };
        let constants = |object: &'a Object| {
            let compared = |one: &Property| Some(map.get(&one.name)? == one.constant.as_ref()?);
            object.properties.iter().filter_map(compared)
        };
        let is_named = |object| constants(object).min() == Some(true);
        let has_keys = |object: &'a Object| {
            constants(object).all(|same| same)
                && map.keys().all(|key| object.property(key).is_some())
        };
        let the_one = |fits: &dyn Fn(&'a Object) -> bool| {
            let mut fitting = members.iter().filter(|one| one.object().is_some_and(fits));
            fitting.next().filter(|_| fitting.next().is_none()).copied()
        };
        the_one(&is_named).or_else(|| the_one(&has_keys)).unwrap_or(self)
    }
}

impl Class {
    /// The class of a literal. Null has none: it passes for anything.
    pub fn of(value: &Value) -> Option<Self> {
        match value {
            Value::Null => None,
            Value::Bool(_) => Some(Self::Bool),
            Value::Number(_) => Some(Self::Number),
            Value::String(_) => Some(Self::Text),
            Value::List(_) => Some(Self::List),
            Value::Map(_) => Some(Self::Map),
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Number => "a number",
            Self::Bool => "true or false",
            Self::List => "a list",
            Self::Map => "a set of keys and values",
            Self::Asset => "an asset or archive",
            Self::Resource => "a resource",
        }
    }
}
