//! A place in a declaration, whether or not anything is written there: its value, type and hints.
//! Rules, guides and the form all read the design through this.

mod description;
pub(super) mod provider;
pub(super) mod resolved;
mod trail;
#[cfg(debug_assertions)]
mod undeclared;
mod value;
mod writing;

use stackform_yaml::{Path, Segment, Value};

use self::trail::Trail;
use super::{Declaration, Role, Scope, resolve::Resolved};
use crate::{
    Guides,
    catalog::{Hint, Kind, Property, Shape, language_part},
};

#[cfg(debug_assertions)]
pub use self::undeclared::undeclared_keys;
pub use self::value::coerced;

#[derive(Clone)]
pub struct Field<'a> {
    scope: &'a Scope<'a>,
    owner: &'a Declaration,
    trail: Trail,
    /// The expression for this place. Below a reference it is written somewhere else.
    expression: Option<Value>,
    value: Resolved,
    /// The length of the path of the reference that this lies below, if it does.
    reached_at: Option<usize>,
    /// Whether the parent is written, which is when a default applies.
    has_parent: bool,
    shape: Shape<'a>,
    property: Option<&'a Property>,
    hint: &'a Hint,
    /// The hint of the nearest property, for the label of an item that has none.
    holder: Option<&'a Property>,
    /// Whether its shape comes from a value, its own or one above, and is unknown to Pulumi.
    is_typed_by_value: bool,
}

/// How far below a reference values are followed. A variable may hold itself.
const MAX_DEPTH_BELOW_REFERENCE: usize = 24;

impl<'a> Scope<'a> {
    /// A declaration as a whole, shaped as the language defines it.
    pub fn whole(&'a self, owner: &'a Declaration) -> Field<'a> {
        let shape = match owner.role {
            Role::Resource => language_part("Resource"),
            Role::Project => language_part("Project"),
            Role::Config if owner.value.as_map().is_some() => language_part("Config"),
            _ => Shape::Any,
        };
        self.start(owner, owner.path.clone(), Some(&owner.value), shape, Hint::none())
    }

    /// A resource's properties or a lookup's arguments.
    pub fn inputs(&'a self, owner: &'a Declaration) -> Field<'a> {
        let kind = owner.kind.as_deref();
        let shape = kind.map(Kind::input_shape).unwrap_or_default();
        let hint = kind.map_or(Hint::none(), |kind| &kind.hint);
        let mut inputs = self.start(owner, owner.inputs_path(), owner.inputs(), shape, hint);
        // The provider is given an empty set of inputs, and fills its defaults in.
        if inputs.is_absent() {
            inputs.value = Resolved::Known(Value::empty_map());
        }
        inputs
    }

    /// The body of a lookup's `fn::invoke`, unless it is in the short form.
    pub fn invocation(&'a self, owner: &'a Declaration) -> Option<Field<'a>> {
        let invoke = owner.invoke().filter(|invoke| !invoke.is_short)?;
        let (path, shape) = (owner.path.key(invoke.key.clone()), language_part("Invoke"));
        Some(self.start(owner, path, Some(invoke.body), shape, Hint::none()))
    }

    /// The field at a path from the document's root.
    pub fn field(&'a self, path: &Path) -> Field<'a> {
        self.field_in(self.program.owner(path), path)
    }

    fn field_in(&'a self, owner: &'a Declaration, path: &Path) -> Field<'a> {
        let has_inputs = matches!(owner.role, Role::Resource | Role::Lookup);
        let start = if has_inputs && path.starts_with(&owner.inputs_path()) {
            self.inputs(owner)
        } else {
            let invocation = self.invocation(owner).filter(|body| path.starts_with(body.path()));
            invocation.unwrap_or_else(|| self.whole(owner))
        };
        let rest = path.strip_prefix(start.path()).unwrap_or_default();
        rest.iter().fold(start, |field, segment| field.child(segment))
    }

    fn start(
        &'a self,
        owner: &'a Declaration,
        path: Path,
        expression: Option<&Value>,
        shape: Shape<'a>,
        hint: &'a Hint,
    ) -> Field<'a> {
        Field {
            scope: self,
            owner,
            trail: Trail::at(path),
            expression: expression.cloned(),
            value: expression.map(|written| self.resolve_in(owner, written)).unwrap_or_default(),
            reached_at: None,
            has_parent: true,
            shape,
            property: None,
            hint,
            holder: None,
            is_typed_by_value: false,
        }
    }
}

impl<'a> Field<'a> {
    /// The field at a path such as `options.autoscaling`, `jobs[0].schedule`, `../name` or
    /// `/type`. A leading `/` starts at the inputs.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn field(&self, path: &str) -> Field<'a> {
        match path.as_bytes() {
            [b'/', ..] => return self.inputs().field(after(path, 1)),
            [b'.', b'.', b'/', ..] => return self.parent_object().field(after(path, 3)),
            _ => {}
        }
        let mut found: Option<Field<'a>> = None;
        let mut rest = path;
        while !rest.is_empty() {
            let step;
            (step, rest) = first_step(rest);
            if !step.is_empty() {
                found = Some(found.as_ref().unwrap_or(self).step(step));
            }
        }
        found.unwrap_or_else(|| self.clone())
    }

    /// A key, or a position with its closing bracket.
    #[cfg_attr(debug_assertions, track_caller)]
    fn step(&self, step: &str) -> Field<'a> {
        match position_in(step) {
            Some(index) => self.item(index),
            None => self.key(step),
        }
    }

    /// Every field that a path reaches, where `[]` is each item or map value and `{a,b}` is both:
    /// `containers[].{readinessProbe,livenessProbe}`. Absent ones are left out.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn each(&self, path: &str) -> Vec<Field<'a>> {
        let mut found = Vec::new();
        self.collect(path, "", &mut found);
        found
    }

    /// Follows `path`, and then `end`, which is what comes after the braces that `path` is in.
    #[cfg_attr(debug_assertions, track_caller)]
    fn collect(&self, path: &str, end: &str, found: &mut Vec<Field<'a>>) {
        match path.as_bytes() {
            [] if end.is_empty() => found.extend((!self.is_absent()).then(|| self.clone())),
            [] => self.collect(end, "", found),
            [b'/', ..] => self.inputs().collect(after(path, 1), end, found),
            [b'.', b'.', b'/', ..] => self.parent_object().collect(after(path, 3), end, found),
            [b'[', b']', ..] => {
                for child in self.children() {
                    child.collect(after(path, 2), end, found);
                }
                // With no item, nothing would ask for the rest of the path.
                if is_every_key_checked() && self.count() == Some(0) {
                    self.item(0).collect(after(path, 2), end, &mut Vec::new());
                }
            }
            [b'.' | b'[', ..] => self.collect(after(path, 1), end, found),
            [b'{', ..] => {
                let (names, end) = after(path, 1).split_once('}').unwrap_or_default();
                for name in names.split(',') {
                    self.collect(name, end, found);
                }
            }
            _ => {
                let length = path.bytes().position(|byte| matches!(byte, b'.' | b'[' | b'{'));
                let (step, rest) = path.split_at(length.unwrap_or(path.len()));
                if is_every_key_checked() || !self.plainly_lacks(step) {
                    self.step(step).collect(rest, end, found);
                }
            }
        }
    }

    /// Whether a key is absent, where that can be told without making its field.
    fn plainly_lacks(&self, key: &str) -> bool {
        let is_written_out = self.reached_at.is_none() && !self.is_computed();
        self.value().and_then(Value::as_map).is_some_and(|map| map.get(key).is_none())
            && is_written_out
            && !self.has_wrong_shape()
            && !self.ignores_case()
            && !self.has_computed_keys()
    }

    /// Like `field`, for code that is given several types, of which only some have this path.
    /// A test reports any other read of a key that the schema lacks.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn field_if_declared(&self, path: &str) -> Field<'a> {
        #[cfg(debug_assertions)]
        let _lenient = undeclared::Lenient::start();
        self.field(path)
    }

    /// The same for `each`.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn each_declared(&self, path: &str) -> Vec<Field<'a>> {
        #[cfg(debug_assertions)]
        let _lenient = undeclared::Lenient::start();
        self.each(path)
    }

    /// A property, or the entry of a map. The key is taken whole, dots and all.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn key(&self, key: &str) -> Field<'a> {
        let field = self.entry(key);
        #[cfg(debug_assertions)]
        undeclared::check(self, key, field.expression.is_some());
        field
    }

    fn entry(&self, key: &str) -> Field<'a> {
        let entry = self.value().and_then(|parent| match self.ignores_case() {
            true => super::expr::part_entry(parent, key),
            false => parent.as_map()?.entry(key),
        });
        match entry {
            Some((name, value)) => self.descend(Segment::Key(name.clone()), Some(value)),
            None => {
                let property = self.property_named(key);
                let name = property.map(|property| &property.name).filter(|name| ***name == *key);
                self.below(
                    Segment::Key(name.cloned().unwrap_or_else(|| key.into())),
                    property,
                    None,
                )
            }
        }
    }

    pub fn item(&self, index: usize) -> Field<'a> {
        let written = self.value().and_then(Value::as_list).and_then(|items| items.get(index));
        self.descend(Segment::Index(index), written)
    }

    /// For a step that comes from a document or a policy, which may name anything.
    pub fn child(&self, segment: &Segment) -> Field<'a> {
        match segment {
            Segment::Key(key) => self.entry(key),
            Segment::Index(index) => self.item(*index),
        }
    }

    /// The place that a child of another version of this would have here, with nothing in it.
    pub fn vacancy(&self, like: &Field) -> Field<'a> {
        let last = like.trail.last().cloned().unwrap_or(Segment::Index(0));
        Field { value: Resolved::Absent, ..self.descend(last, None) }
    }

    /// The items of a list or the entries of a map, as written. None if it is absent or unknown.
    pub fn children(&self) -> Vec<Field<'a>> {
        self.children_where(&|_, _| true)
    }

    /// Those that may hold, at any depth, an entry or an item that passes the test.
    pub fn children_holding(&self, test: &dyn Fn(&str, &Value) -> bool) -> Vec<Field<'a>> {
        self.children_where(&|key, value| may_hold(key, value, test))
    }

    /// One of `children`.
    pub fn child_at(&self, position: usize) -> Option<Field<'a>> {
        match self.value()? {
            Value::List(items) => {
                Some(self.descend(Segment::Index(position), Some(items.get(position)?)))
            }
            Value::Map(map) => {
                let (key, value) = map.entries().get(position)?;
                Some(self.descend(Segment::Key(key.clone()), Some(value)))
            }
            _ => None,
        }
    }

    /// A list's items. A list that is known only at deploy time stands for its own.
    pub fn items_or_self(&self) -> Vec<Field<'a>> {
        if self.is_unknown() { vec![self.clone()] } else { self.children() }
    }

    /// Those whose expression passes a test, which spares making a field of each of the others.
    /// The test is given an entry's key too, and for an item an empty one.
    pub fn children_where(&self, test: &dyn Fn(&str, &Value) -> bool) -> Vec<Field<'a>> {
        match self.value() {
            Some(Value::List(items)) => (0..)
                .zip(items.iter())
                .filter(|(_, item)| test("", item))
                .map(|(index, _)| self.item(index))
                .collect(),
            Some(Value::Map(map)) => (map.entries().iter())
                .filter(|(key, value)| test(key, value))
                .map(|(key, value)| self.descend(Segment::Key(key.clone()), Some(value)))
                .collect(),
            _ => Vec::new(),
        }
    }

    /// The object or collection that holds this.
    pub fn parent(&self) -> Field<'a> {
        self.scope.field_in(self.owner, &self.path().parent().unwrap_or_default())
    }

    /// The nearest object above, past any list or map.
    pub fn parent_object(&self) -> Field<'a> {
        let mut parent = self.parent();
        while matches!(parent.shape, Shape::List(..) | Shape::Map(..)) {
            parent = parent.parent();
        }
        parent
    }

    /// The inputs of the resource that this belongs to.
    pub fn inputs(&self) -> Field<'a> {
        self.scope.inputs(self.owner)
    }

    fn descend(&self, segment: Segment, expression: Option<&Value>) -> Field<'a> {
        let property = segment.as_key().and_then(|key| self.property_named(key));
        self.below(segment, property, expression)
    }

    fn below(
        &self,
        segment: Segment,
        property: Option<&'a Property>,
        expression: Option<&Value>,
    ) -> Field<'a> {
        let (shape, hint) = match (self.shape, property) {
            (Shape::Object(package, _), Some(property)) => {
                (package.shape(&property.ty), &property.hint)
            }
            _ => {
                let own = segment.as_key().and_then(|key| self.hint.entries.get(key));
                (self.shape.element(), own.unwrap_or(self.hint.item()))
            }
        };
        let reached_at = self.reached_at.or(self.is_computed().then_some(self.trail.len()));
        let is_too_far = reached_at.is_some_and(|start| {
            self.trail.len() - start > MAX_DEPTH_BELOW_REFERENCE || !self.scope.spend()
        });
        let value = match expression {
            _ if self.is_unknown() || is_too_far => Resolved::Unknown,
            Some(written) => self.scope.resolve_in(self.owner, written),
            // A key that is a reference may turn out to be this one.
            None if self.has_computed_keys() => Resolved::Unknown,
            // That fault is reported once, and nothing can be written below it.
            None if self.has_wrong_shape() => Resolved::Unknown,
            None => Resolved::Absent,
        };
        let mut field = Field {
            scope: self.scope,
            owner: self.owner,
            trail: self.trail.child(segment),
            expression: expression.filter(|_| !is_too_far).cloned(),
            shape: if let Resolved::Known(known) = &value { shape.narrowed(known) } else { shape },
            value,
            reached_at,
            has_parent: self.value().is_some(),
            property,
            hint,
            holder: property.or(self.holder),
            is_typed_by_value: self.is_typed_by_value,
        };
        let is_open = hint.typed_by_value || self.is_typed_by_value && matches!(shape, Shape::Any);
        if is_open && let Some(shape) = Guides::of(&field).and_then(|it| (it.shape_of)(&field)) {
            (field.shape, field.is_typed_by_value) = (shape, true);
        }
        field
    }

    pub fn is_typed_by_value(&self) -> bool {
        self.is_typed_by_value
    }

    fn has_wrong_shape(&self) -> bool {
        self.value().is_some_and(|value| match self.shape {
            Shape::Object(..) | Shape::Map(..) => value.as_map().is_none(),
            Shape::List(..) => value.as_list().is_none(),
            _ => false,
        })
    }

    fn property_named(&self, key: &str) -> Option<&'a Property> {
        let object = self.shape.object()?;
        object.property(key).or_else(|| {
            let is_same = |property: &&Property| property.name.eq_ignore_ascii_case(key);
            self.ignores_case().then(|| object.properties.iter().find(is_same))?
        })
    }

    fn ignores_case(&self) -> bool {
        let part = self.shape.object().and_then(|object| object.token.strip_prefix("pulumi:yaml:"));
        part.is_some_and(|part| part != "Alias")
    }

    pub fn has_computed_keys(&self) -> bool {
        let map = self.value().and_then(Value::as_map).filter(|_| !self.owner.is_verbatim());
        map.is_some_and(|map| self.scope.program.has_computed_keys(map))
    }
}

/// What is computed may come to anything.
fn may_hold(key: &str, value: &Value, test: &dyn Fn(&str, &Value) -> bool) -> bool {
    test(key, value)
        || match value {
            _ if !super::Expr::is_literal(value) => true,
            Value::List(items) => items.iter().any(|item| may_hold("", item, test)),
            Value::Map(map) => map.entries().iter().any(|(key, inner)| may_hold(key, inner, test)),
            _ => false,
        }
}

/// A path's first step, and what follows the dot or bracket after it.
fn first_step(path: &str) -> (&str, &str) {
    let length = path.bytes().position(|byte| matches!(byte, b'.' | b'[')).unwrap_or(path.len());
    (path.get(..length).unwrap_or_default(), after(path, length + 1))
}

fn after(text: &str, bytes: usize) -> &str {
    text.get(bytes..).unwrap_or_default()
}

fn position_in(step: &str) -> Option<usize> {
    let (b']', digits) = step.as_bytes().split_last()? else { return None };
    step.get(..digits.len())?.parse().ok()
}

/// Whether a test is looking for reads of keys that the schema lacks.
fn is_every_key_checked() -> bool {
    #[cfg(debug_assertions)]
    return undeclared::is_recording();
    #[cfg(not(debug_assertions))]
    false
}
