//! What an expression comes to when Pulumi YAML runs it, as far as the document settles that
//! (pulumi-yaml 1.36.0, `evaluateExpr` in run.go). [`super::typing`] has the check that runs before.

use stackform_yaml::{Map, Value};

use super::{
    Accessor, Builtin, Call, Declaration, Expr, Mistake, Part, Reference, Role, Scope, Typed,
    typing::{Names, keys_of},
};
use crate::catalog::{Class, Shape, language_part};

#[derive(Clone, Debug, Default)]
pub(super) enum Resolved {
    #[default]
    Absent,
    /// Known only at deploy time.
    Unknown,
    /// A scalar with its escapes read, or a collection whose contents are still as written.
    Known(Value),
}

#[derive(Clone, Debug, Default)]
pub struct Evaluated<'a> {
    pub typed: Typed<'a>,
    /// Null, a scalar with its escapes read, or a collection whose contents are still as written.
    pub value: Option<Value>,
    /// If it is a resource itself, and not a part of one.
    pub resource: Option<&'a Declaration>,
}

#[derive(Clone, Copy)]
struct Walk<'s, 'a> {
    scope: &'s Scope<'a>,
    /// Whether config has its default, and a resource's output the value of its input.
    presumes: bool,
    depth: u8,
}

const MAX_DEPTH: u8 = 24;
const MAX_JOINED_BYTES: usize = 1 << 16;
const MAX_PIECES: usize = 1 << 10;
/// In a longer map, keys that hold references are not worked out.
const MAX_COMPUTED_KEYS: usize = 16;

impl<'a> Scope<'a> {
    /// What an expression comes to in every stack.
    pub fn evaluate(&self, written: &Value) -> Evaluated<'a> {
        Walk { scope: self, presumes: false, depth: 0 }.evaluate(written)
    }

    pub fn class_of(&self, written: &Value) -> Option<Class> {
        match Expr::of(written).is_computed() {
            true => self.evaluate(written).typed.class,
            false => Class::of(written),
        }
    }

    pub fn type_of(&self, reference: &Reference) -> Result<Typed<'a>, Mistake> {
        let walk = Walk { scope: self, presumes: false, depth: 0 };
        walk.follow(reference).map(|found| found.typed)
    }

    /// The value that a field with this expression would have.
    pub fn value_of(&self, written: &Value) -> Option<Value> {
        let walk = Walk { scope: self, presumes: true, depth: 0 };
        walk.evaluate(written).value.filter(|value| !value.is_null())
    }

    /// The text that an expression comes to, if the document settles it.
    pub fn text_of(&self, written: &Value) -> Option<String> {
        super::coerced(&self.value_of(written)?)
    }

    pub(super) fn resolve_in(&self, owner: &Declaration, written: &Value) -> Resolved {
        match written {
            Value::Null => Resolved::Absent,
            _ if Expr::is_literal(written) || owner.is_verbatim() => {
                Resolved::Known(written.clone())
            }
            Value::String(text) => {
                let value = self.once(text, &|| self.value_of(written));
                value.map_or(Resolved::Unknown, Resolved::Known)
            }
            _ => self.value_of(written).map_or(Resolved::Unknown, Resolved::Known),
        }
    }
}

impl<'a> Evaluated<'a> {
    pub fn is_null(&self) -> bool {
        self.value.as_ref().is_some_and(Value::is_null)
    }

    fn known(value: Value) -> Self {
        Self { typed: Typed::of_class(Class::of(&value)), value: Some(value), resource: None }
    }

    fn typed(typed: Typed<'a>) -> Self {
        Self { typed, ..Self::default() }
    }

    fn text(text: Option<String>) -> Self {
        let unknown = || Self::typed(Typed::of_class(Some(Class::Text)));
        text.map_or_else(unknown, |text| Self::known(text.into()))
    }
}

impl<'a> Walk<'_, 'a> {
    fn evaluate(self, written: &Value) -> Evaluated<'a> {
        let expr = Expr::of(written);
        if expr.is_computed() && (self.depth > MAX_DEPTH || !self.scope.spend()) {
            return Evaluated::default();
        }
        let inner = Self { depth: self.depth + 1, ..self };
        match expr {
            Expr::Text(text) if Some(&*text) != written.as_str() => {
                Evaluated::known(Value::from(&*text))
            }
            Expr::Reference(reference) => inner.follow(&reference).unwrap_or_default(),
            Expr::Interpolation(parts) => {
                let texts = parts.into_iter().map(|part| match part {
                    Part::Text(text) => Some(text),
                    Part::Reference(reference) => printed(&inner.follow(&reference).ok()?.value?),
                });
                Evaluated::text(joined(texts, ""))
            }
            Expr::Call(call) => inner.call(call),
            Expr::Invoke(invoke) => Evaluated::typed(self.scope.result_of(invoke)),
            Expr::Malformed(_) => Evaluated::text(None),
            _ => Evaluated::known(written.clone()),
        }
    }

    fn follow(self, reference: &Reference) -> Result<Evaluated<'a>, Mistake> {
        if let Some(name) = self.name_of_run(reference) {
            return Ok(Evaluated::known(name.into()));
        }
        let mut found = self.root(&reference.root);
        for (position, accessor) in reference.accessors.iter().enumerate() {
            if let Some(resource) = found.resource {
                return self.output(resource, reference, position);
            }
            let subject = found.typed.class;
            found = (self.step(found, accessor)).map_err(|names| Mistake {
                position,
                subject,
                names,
            })?;
        }
        Ok(found)
    }

    /// `${pulumi.stack}` and `${pulumi.project}`, which a stack settles as it does config.
    fn name_of_run(self, reference: &Reference) -> Option<&'a str> {
        let ("pulumi", [accessor], true) = (&*reference.root, &*reference.accessors, self.presumes)
        else {
            return None;
        };
        match accessor.as_key()? {
            "stack" => self.scope.stack_name(),
            "project" => self.scope.stack_name().and(self.scope.program.name()),
            _ => None,
        }
    }

    fn root(self, root: &str) -> Evaluated<'a> {
        if root == "pulumi" {
            return Evaluated::typed(Typed::shaped(language_part("Context")));
        }
        let Some(found) = self.scope.named(root) else { return Evaluated::default() };
        let program = self.scope.program;
        match found.role {
            Role::Resource => Evaluated {
                typed: Typed::shaped(Shape::Resource),
                value: None,
                resource: Some(found),
            },
            Role::Lookup => Evaluated::typed(Typed::of_lookup(found)),
            Role::Config => {
                let is_followed = self.presumes && program.is_followed(found);
                let default = program.config_value(found, root);
                match default.filter(|_| is_followed && self.scope.may_use_value_of(found)) {
                    Some(default) => self.evaluate(default),
                    None => Evaluated::typed(Typed::of_class(self.config_class(found, root))),
                }
            }
            _ if program.is_followed(found) => self.evaluate(&found.value),
            _ => Evaluated::default(),
        }
    }

    /// A stack may supply other keys and items, so nothing inside is pinned down.
    fn config_class(self, entry: &Declaration, root: &str) -> Option<Class> {
        match self.scope.program.retyped(entry, root) {
            Some(retyped) => retyped.class.filter(|_| self.scope.retypes),
            None => entry.config()?.class(),
        }
    }

    /// The part of a resource that a reference names from its accessor `start` on.
    fn output(
        self,
        resource: &'a Declaration,
        reference: &Reference,
        start: usize,
    ) -> Result<Evaluated<'a>, Mistake> {
        let accessors = reference.accessors.get(start..).unwrap_or_default();
        // Pulumi stops at these, whatever follows.
        if accessors.first().is_some_and(Accessor::is_identity) {
            return Ok(Evaluated::typed(Typed::shaped(Shape::String)));
        }
        let Some(kind) = resource.kind.as_deref() else { return Ok(Evaluated::default()) };
        let mut typed = Typed::shaped(kind.output_shape());
        for (position, accessor) in (start..).zip(accessors) {
            let subject = if position == start { Some(Class::Resource) } else { typed.class };
            typed = typed.part(accessor).map_err(|names| Mistake { position, subject, names })?;
        }
        let is_followed = self.presumes && self.scope.program.is_followed(resource);
        let value = is_followed.then(|| self.repeated(resource, accessors, typed.shape)).flatten();
        Ok(Evaluated { typed, value, resource: None })
    }

    /// An output repeats the input of its name, unless the provider adds to it, as it does to
    /// objects.
    fn repeated(
        self,
        resource: &Declaration,
        accessors: &[Accessor],
        shape: Shape,
    ) -> Option<Value> {
        let name = accessors.first()?.as_key()?;
        let output = resource.kind.as_ref()?.outputs.property(name)?;
        if output.constant.is_some() {
            return output.constant.clone();
        }
        let repeats = shape.is_scalar() || matches!(shape, Shape::Map(..));
        let inputs = resource.inputs().filter(|_| repeats && !resource.may_ignore(name))?;
        let step = |parent, accessor| self.step(parent, accessor).ok();
        accessors.iter().try_fold(self.evaluate(inputs), step)?.value
    }

    /// Fails with the names that would have been right.
    fn step(self, parent: Evaluated<'a>, accessor: &Accessor) -> Result<Evaluated<'a>, Names> {
        let child = match (&parent.value, accessor) {
            (None, _) => return parent.typed.part(accessor).map(Evaluated::typed),
            (Some(Value::List(items)), Accessor::Index(index)) => items.get(*index),
            (Some(Value::Map(map)), Accessor::Name(key) | Accessor::Key(key)) => {
                let Some(entry) = self.entry(map, key) else { return Ok(Evaluated::default()) };
                Some(entry.ok_or_else(|| keys_of(map))?)
            }
            _ => None,
        };
        child.map(|child| self.evaluate(child)).ok_or_else(Vec::new)
    }

    /// None where a key that is a reference may turn out to be this one.
    fn entry<'m>(self, map: &'m Map, key: &str) -> Option<Option<&'m Value>> {
        if !self.scope.program.has_computed_keys(map) {
            return Some(map.get(&super::text::escape(key)));
        }
        // Of two with one key, the later counts.
        for (written, value) in map.entries().iter().rev().take(MAX_COMPUTED_KEYS) {
            if self.evaluate(&Value::from(&**written)).value?.as_str()? == key {
                return Some(Some(value));
            }
        }
        (map.len() <= MAX_COMPUTED_KEYS).then_some(None)
    }

    fn call(self, call: Call) -> Evaluated<'a> {
        use Builtin::*;
        let argument = || self.evaluate(call.argument);
        let pair = || match call.argument.as_list()? {
            [first, second] => Some((self.evaluate(first).value, self.evaluate(second))),
            _ => None,
        };
        match call.builtin {
            Secret | Unsecret => argument(),
            // This is how a program turns a number into text.
            ToJson => Evaluated::text(
                argument().value.filter(|one| one.as_f64().is_some()).as_ref().and_then(printed),
            ),
            Join => Evaluated::text(pair().and_then(|(delimiter, list)| {
                let text = |item| Some(self.evaluate(item).value?.as_str()?.to_owned());
                joined(list.value?.as_list()?.iter().map(text), delimiter?.as_str()?)
            })),
            Split => {
                let pieces = pair().and_then(|(delimiter, text)| split(&delimiter?, &text.value?));
                pieces.map_or(Evaluated::typed(Typed::texts()), Evaluated::known)
            }
            Select => pair().map_or_else(Evaluated::default, |(index, list)| {
                match index.as_ref().and_then(position) {
                    None if list.value.is_some() => Evaluated::default(),
                    index => self.item(list, index.unwrap_or_default()),
                }
            }),
            SingleOrNone => match argument() {
                Evaluated { value: Some(Value::List(items)), .. } if items.is_empty() => {
                    Evaluated::known(Value::Null)
                }
                list => self.item(list, 0),
            },
            Length => match argument().value.as_ref().and_then(|value| self.length(value)) {
                Some(length) => Evaluated::known(Value::from(f64::from(length))),
                None => Evaluated::typed(Typed::of_class(Some(Class::Number))),
            },
            ResourceName => {
                Evaluated::text(argument().resource.map(|found| found.logical_name().to_owned()))
            }
            // These stay unknown, so that no message can quote a secret in another spelling.
            ToBase64 | FromBase64 | Sha1 => Evaluated::text(None),
            ResourceType | ReadFile | FileBase64 | FileBase64Sha256 => Evaluated::text(None),
            StringAsset | FileAsset | RemoteAsset | FileArchive | RemoteArchive | AssetArchive => {
                Evaluated::typed(Typed::of_class(Some(Class::Asset)))
            }
            StackReference => Evaluated::default(),
        }
    }

    fn item(self, list: Evaluated<'a>, index: usize) -> Evaluated<'a> {
        self.step(list, &Accessor::Index(index)).unwrap_or_default()
    }

    /// Pulumi counts what a reader takes for one character, which here is plain only for ASCII.
    fn length(self, value: &Value) -> Option<u32> {
        let length = match value {
            Value::List(items) => items.len(),
            Value::Map(map) if !self.scope.program.has_computed_keys(map) => map.len(),
            Value::String(text) if text.is_ascii() && !text.contains('\r') => text.len(),
            _ => return None,
        };
        u32::try_from(length).ok()
    }
}

/// A number as a place in a list.
pub fn position(value: &Value) -> Option<usize> {
    usize::try_from(crate::json::whole(value.as_f64()?)?).ok()
}

fn split(delimiter: &Value, text: &Value) -> Option<Value> {
    let delimiter = delimiter.as_str().filter(|delimiter| !delimiter.is_empty())?;
    let pieces = text.as_str()?.split(delimiter);
    let pieces = pieces.clone().nth(MAX_PIECES).is_none().then_some(pieces)?;
    Some(Value::list(pieces.map(|piece| super::text::escape(piece).into_owned())))
}

/// Pulumi prints a number in Go's shortest form, which is ours only within this range.
pub(super) fn printed(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.to_string()),
        Value::Bool(flag) => Some(flag.to_string()),
        Value::Number(number) => {
            let number = number.value();
            (number == 0.0 || (1e-4..1e6).contains(&number.abs())).then(|| number.to_string())
        }
        _ => None,
    }
}

fn joined(texts: impl Iterator<Item = Option<String>>, delimiter: &str) -> Option<String> {
    let mut whole = String::new();
    for (position, text) in texts.enumerate() {
        whole += if position == 0 { "" } else { delimiter };
        whole += &text?;
        if whole.len() > MAX_JOINED_BYTES {
            return None;
        }
    }
    Some(whole)
}
