//! A place in a declaration, whether or not anything is written there: its value, type and hints.
//! Rules, guides and the form all read the design through this.

use std::sync::Arc;

use stackform_yaml::{Edit, Path, Segment, Value};

use super::{Declaration, Expr, Reference, Role, Scope, part, resolve::Resolved, text};
use crate::{
    catalog::{Condition, Hint, Kind, Property, Shape, language_part},
    json, words,
};

#[derive(Clone)]
pub struct Field<'a> {
    scope: &'a Scope<'a>,
    owner: &'a Declaration,
    path: Path,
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
    pub(crate) fn invocation(&'a self, owner: &'a Declaration) -> Option<Field<'a>> {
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
            let invocation = self.invocation(owner).filter(|body| path.starts_with(&body.path));
            invocation.unwrap_or_else(|| self.whole(owner))
        };
        let rest = path.strip_prefix(&start.path).unwrap_or_default();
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
            path,
            expression: expression.cloned(),
            value: expression.map(|written| self.resolve(written)).unwrap_or_default(),
            reached_at: None,
            has_parent: true,
            shape,
            property: None,
            hint,
            holder: None,
        }
    }
}

/// Getting about.
impl<'a> Field<'a> {
    /// The field at a path such as `options.autoscaling`, `jobs[0].schedule`, `../name` or
    /// `/type`. A leading `/` starts at the inputs.
    pub fn field(&self, path: &str) -> Field<'a> {
        if let Some(rest) = path.strip_prefix('/') {
            return self.inputs().field(rest);
        }
        if let Some(rest) = path.strip_prefix("../") {
            return self.parent_object().field(rest);
        }
        let mut found: Option<Field<'a>> = None;
        for step in path.split(['.', '[']).filter(|step| !step.is_empty()) {
            let from = found.as_ref().unwrap_or(self);
            found = Some(match step.strip_suffix(']').and_then(|index| index.parse().ok()) {
                Some(index) => from.item(index),
                None => from.key(step),
            });
        }
        found.unwrap_or_else(|| self.clone())
    }

    /// Every field that a path reaches, where `[]` is each item or map value and `{a,b}` is both:
    /// `containers[].{readinessProbe,livenessProbe}`. Absent ones are left out.
    pub fn each(&self, path: &str) -> Vec<Field<'a>> {
        let (list, braces) = (path.find("[]"), path.find('{'));
        if braces.is_some_and(|braces| list.is_none_or(|list| braces < list)) {
            let (start, rest) = path.split_once('{').unwrap_or_default();
            let (names, end) = rest.split_once('}').unwrap_or_default();
            let start = self.field(start);
            return names.split(',').flat_map(|name| start.each(&format!("{name}{end}"))).collect();
        }
        match path.split_once("[]") {
            Some((start, rest)) => {
                self.field(start).children().iter().flat_map(|child| child.each(rest)).collect()
            }
            None => Some(self.field(path)).into_iter().filter(|one| !one.is_absent()).collect(),
        }
    }

    /// A property, or the entry of a map. The key is taken whole, dots and all.
    pub fn key(&self, key: &str) -> Field<'a> {
        let entries = self.value().and_then(Value::as_map).map(|map| map.entries());
        let matches =
            |name: &str| name == key || self.ignores_case() && name.eq_ignore_ascii_case(key);
        match entries.unwrap_or_default().iter().find(|(name, _)| matches(name)) {
            Some((name, value)) => self.descend(Segment::Key(name.clone()), Some(value)),
            None => self.descend(Segment::Key(key.into()), None),
        }
    }

    pub fn item(&self, index: usize) -> Field<'a> {
        let written = self.value().and_then(Value::as_list).and_then(|items| items.get(index));
        self.descend(Segment::Index(index), written)
    }

    pub fn child(&self, segment: &Segment) -> Field<'a> {
        match segment {
            Segment::Key(key) => self.key(key),
            Segment::Index(index) => self.item(*index),
        }
    }

    /// The items of a list or the entries of a map, as written. None if it is absent or unknown.
    pub fn children(&self) -> Vec<Field<'a>> {
        match self.value() {
            Some(Value::List(items)) => (0..items.len()).map(|index| self.item(index)).collect(),
            Some(Value::Map(map)) => (map.entries().iter())
                .map(|(key, value)| self.descend(Segment::Key(key.clone()), Some(value)))
                .collect(),
            _ => Vec::new(),
        }
    }

    /// The object or collection that holds this.
    pub fn parent(&self) -> Field<'a> {
        self.scope.field_in(self.owner, &self.path.parent().unwrap_or_default())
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
        let (shape, hint) = match (self.shape, property) {
            (Shape::Object(package, _), Some(property)) => {
                (package.shape(&property.ty), &property.hint)
            }
            _ => {
                let own = segment.as_key().and_then(|key| self.hint.entries.get(key));
                (self.shape.element(), own.unwrap_or(self.hint.item()))
            }
        };
        let reached_at = self.reached_at.or(self.is_computed().then_some(self.path.len()));
        let is_too_far = reached_at.is_some_and(|start| {
            self.path.len() - start > MAX_DEPTH_BELOW_REFERENCE || !self.scope.spend()
        });
        let value = match expression {
            _ if self.is_unknown() || is_too_far => Resolved::Unknown,
            Some(written) => self.scope.resolve(written),
            // A key that is a reference may turn out to be this one.
            None if self.has_computed_keys() => Resolved::Unknown,
            // That fault is reported once, and nothing can be written below it.
            None if self.has_wrong_shape() => Resolved::Unknown,
            None => Resolved::Absent,
        };
        Field {
            scope: self.scope,
            owner: self.owner,
            path: self.path.child(segment),
            expression: expression.filter(|_| !is_too_far).cloned(),
            shape: if let Resolved::Known(known) = &value { shape.narrowed(known) } else { shape },
            value,
            reached_at,
            has_parent: self.value().is_some(),
            property,
            hint,
            holder: property.or(self.holder),
        }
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
            object.properties.iter().find(is_same).filter(|_| self.ignores_case())
        })
    }

    fn ignores_case(&self) -> bool {
        self.shape.object().is_some_and(|object| object.token.starts_with("pulumi:yaml:"))
    }

    pub(crate) fn has_computed_keys(&self) -> bool {
        let is_computed = |key: &str| Expr::of_string(key).is_computed();
        self.value().and_then(Value::as_map).is_some_and(|map| map.keys().any(is_computed))
    }
}

/// The value. Each reader gives `None` for one that is absent, of another type, or known only at
/// deploy time; the `effective_` ones give the provider's default for one that is absent.
impl<'a> Field<'a> {
    /// Certainly not there. Null counts as not there.
    pub fn is_absent(&self) -> bool {
        matches!(self.value, Resolved::Absent)
    }

    /// Certainly there, though its value may be unknown. Below an unknown value a field is neither
    /// set nor absent.
    pub fn is_set(&self) -> bool {
        !self.is_absent() && self.expression.is_some()
    }

    pub fn is_unknown(&self) -> bool {
        matches!(self.value, Resolved::Unknown)
    }

    /// A scalar, or a collection whose contents are still as written.
    pub fn value(&self) -> Option<&Value> {
        if let Resolved::Known(value) = &self.value { Some(value) } else { None }
    }

    pub fn text(&self) -> Option<&str> {
        self.value()?.as_str()
    }

    /// Text, or the number or boolean that a provider would turn into text.
    pub fn coerced_text(&self) -> Option<String> {
        coerced(self.value()?)
    }

    pub fn number(&self) -> Option<f64> {
        self.value()?.as_f64()
    }

    pub fn int(&self) -> Option<i64> {
        json::whole(self.number()?)
    }

    pub fn bool(&self) -> Option<bool> {
        self.value()?.as_bool()
    }

    /// How many items or entries it has: 0 when absent.
    pub fn count(&self) -> Option<usize> {
        match self.value() {
            Some(Value::List(items)) => Some(items.len()),
            Some(Value::Map(map)) => Some(map.len()),
            _ => self.is_absent().then_some(0),
        }
    }

    /// The default from the overlay or the schema, whether or not it applies.
    pub fn default(&self) -> Option<&'a Value> {
        let of_schema = || self.property?.default.as_ref();
        let default = self.hint.default.as_ref().map(|json| &json.0).or_else(of_schema);
        let default = default.filter(|_| !self.kind().is_some_and(|kind| kind.overlay.partial));
        // Even a patch is sent with its constants.
        default.or_else(|| self.property?.constant.as_ref())
    }

    pub fn effective(&self) -> Option<&Value> {
        self.value().or_else(|| self.default().filter(|_| self.is_absent() && self.has_parent))
    }

    pub fn effective_text(&self) -> Option<String> {
        coerced(self.effective()?)
    }

    pub fn effective_int(&self) -> Option<i64> {
        json::whole(self.effective()?.as_f64()?)
    }

    pub fn effective_bool(&self) -> Option<bool> {
        self.effective()?.as_bool()
    }

    /// The key of a map's entry or of a property, unless that is a reference.
    pub fn key_text(&self) -> Option<String> {
        match Expr::of_string(self.path.last()?.as_key()?) {
            Expr::Text(text) => Some(text.into_owned()),
            _ => None,
        }
    }

    /// Whether all the conditions hold, read from this object. `None` if one cannot be told yet.
    pub fn meets(&self, conditions: &[Condition]) -> Option<bool> {
        let mut verdict = Some(true);
        for condition in conditions {
            let subject = self.field(&condition.path);
            let value = subject.value().or_else(|| subject.default());
            let is_among = |values: &[json::Json]| values.iter().any(|one| Some(&one.0) == value);
            let holds = match condition.set {
                Some(_) if !subject.is_set() && !subject.is_absent() => None,
                Some(wanted) => Some(subject.is_set() == wanted),
                None if subject.is_unknown() => None,
                None if condition.is.is_empty() => Some(!is_among(&condition.not)),
                None => Some(is_among(&condition.is)),
            };
            match holds {
                Some(false) => return Some(false),
                Some(true) => {}
                None => verdict = None,
            }
        }
        verdict
    }
}

fn coerced(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.to_string()),
        Value::Number(number) => Some(number.value().to_string()),
        Value::Bool(flag) => Some(flag.to_string()),
        _ => None,
    }
}

/// How it is written.
impl<'a> Field<'a> {
    /// The expression that gives this its value, here or in the variable that it comes from.
    pub fn expression(&self) -> Option<&Value> {
        self.expression.as_ref()
    }

    /// What the document holds at this very path.
    pub fn written(&self) -> Option<&Value> {
        self.expression().filter(|_| self.reached_at.is_none())
    }

    /// A reference, an interpolation or a call.
    pub fn is_computed(&self) -> bool {
        self.expression().is_some_and(|written| Expr::of(written).is_computed())
    }

    /// Whether this lies inside a value that a reference brings, where no edit can reach it.
    pub fn is_below_reference(&self) -> bool {
        self.reached_at.is_some()
    }

    /// The resources and lookups that this refers to, through variables too: each one's inputs,
    /// and the reference to it.
    pub fn targets(&self) -> Vec<(Field<'a>, Reference)> {
        let references = |written: &Value| Expr::of(written).references();
        let mut pending = self.expression().map(references).unwrap_or_default();
        let mut targets = Vec::new();
        for position in 0..64 {
            let Some(reference) = pending.get(position).cloned() else { break };
            let Some(found) = self.scope.named(&reference.root) else { continue };
            match found.role {
                Role::Resource | Role::Lookup => {
                    targets.push((self.scope.inputs(found), reference))
                }
                Role::Variable => pending.extend(references(&found.value)),
                _ => {}
            }
        }
        targets
    }

    /// The inputs of the first managed resource of that type that this refers to.
    pub fn target(&self, token: &str) -> Option<Field<'a>> {
        let mut targets = self.targets().into_iter().map(|(inputs, _)| inputs);
        targets.find(|inputs| inputs.owner.is(token) && !inputs.owner.is_read())
    }

    /// Writes a value as it stands, so `${` in it is a reference.
    pub fn set(&self, value: impl Into<Value>) -> Edit {
        Edit::set(&self.path, value)
    }

    /// Writes literal text.
    pub fn set_text(&self, text: &str) -> Edit {
        self.set(&*text::escape(text))
    }

    /// Adds an item to the end of this list, which may be absent.
    pub fn append(&self, value: impl Into<Value>) -> Edit {
        Edit::set(&self.path.index(self.count().unwrap_or(0)), value)
    }

    pub fn unset(&self) -> Edit {
        Edit::unset(&self.path)
    }

    /// Removes this, and each parent that would be left empty and mean nothing.
    pub fn clear(&self) -> Edit {
        Self::clear_all(vec![self.clone()], 0).pop().unwrap_or_else(|| self.unset())
    }

    /// Like `clear`, for several at once. No parent goes whose path is `floor` long or shorter.
    pub fn clear_all(mut doomed: Vec<Field<'a>>, floor: usize) -> Vec<Edit> {
        doomed.retain(|field| field.written().is_some());
        loop {
            let emptied = doomed.iter().map(Field::parent).find(|parent| {
                let is_child = |field: &&Field| field.path.parent().as_ref() == Some(&parent.path);
                parent.path.len() > floor
                    && parent.goes_when_empty()
                    && parent.count() == Some(doomed.iter().filter(is_child).count())
            });
            let Some(emptied) = emptied else { return doomed.iter().map(Field::unset).collect() };
            doomed.retain(|field| !field.path.starts_with(&emptied.path));
            doomed.push(emptied);
        }
    }

    /// An emptied item stays in a list that the form shows as rows: its own button removes it.
    fn goes_when_empty(&self) -> bool {
        let is_row = self.path.last().is_some_and(|last| last.as_index().is_some())
            && self.parent().hint.limits.values().all(|limit| limit.max_items != Some(1));
        self.path.len() > self.owner.path.len() && !self.keeps_empty() && !is_row
    }

    pub(crate) fn keeps_empty(&self) -> bool {
        let is_call_argument = self.path.len() == 3 && self.owner.role == Role::Lookup;
        is_call_argument || self.hints().any(|hint| hint.keep_empty)
    }
}

/// What it is.
impl<'a> Field<'a> {
    pub fn scope(&self) -> &'a Scope<'a> {
        self.scope
    }

    pub fn owner(&self) -> &'a Declaration {
        self.owner
    }

    pub fn kind(&self) -> Option<&'a Kind> {
        self.owner.kind.as_deref()
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its own path; below a reference, the path of that reference.
    pub fn written_path(&self) -> Path {
        let length = self.reached_at.unwrap_or(self.path.len());
        self.path.segments().iter().take(length).cloned().collect()
    }

    pub fn shape(&self) -> Shape<'a> {
        self.shape
    }

    pub fn property(&self) -> Option<&'a Property> {
        self.property
    }

    pub fn hint(&self) -> &'a Hint {
        self.hint
    }

    /// Its own hint, then that of its object type.
    pub fn hints(&self) -> impl Iterator<Item = &'a Hint> + use<'a> {
        [Some(self.hint), self.shape.object().map(|object| &object.hint)].into_iter().flatten()
    }

    /// Whether the schema marks it, or the map or list that it is directly in, as secret.
    pub fn is_secret(&self) -> bool {
        self.hint.secret || self.holder.is_some_and(|property| property.secret)
    }

    /// An item of a list, an entry of a map or a whole declaration, but for a map's well-known
    /// entries, which are treated as properties.
    pub fn is_item(&self) -> bool {
        let is_well_known = |holder: &Property| {
            holder.hint.entries.values().any(|hint| std::ptr::eq(hint, self.hint))
        };
        self.property.is_none() && !self.holder.is_some_and(is_well_known)
    }

    /// As the form shows it, and so as messages name it.
    pub fn label(&self) -> Arc<str> {
        if let Some(label) = &self.hint.label {
            return label.clone();
        }
        match (self.property, self.path.last(), self.holder) {
            (Some(property), ..) => words::label(&property.name).into(),
            (_, Some(Segment::Index(index)), _) => format!("Item {}", index + 1).into(),
            (_, Some(Segment::Key(key)), Some(_)) => key.clone(),
            _ if self.path == self.owner.inputs_path() => {
                self.kind().map_or("Properties", Kind::title).into()
            }
            (_, Some(Segment::Key(key)), None) => key.clone(),
            (_, None, _) => "Project".into(),
        }
    }

    /// A resource option of the resource that this belongs to.
    pub fn option(&self, name: &str) -> Option<&'a Value> {
        part(self.owner.part("options")?, name)
    }
}
