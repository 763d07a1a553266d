//! Walks a declaration, and judges each value in its place.

use std::ops::Range;

use stackform_model::{
    catalog::{Catalog, Condition, Shape, language_part},
    names::unqualified,
    program::{Builtin, Call, Declaration, Expr, Reference, Role, SECTIONS},
    splice::spliced,
};
use stackform_yaml::{IndexSet, Map, Path, Segment, Value};

use super::{
    place::{ARGUMENTS_READ, Identity, Place, Zone, meaning_of_declared},
    scanner::{self, Meaning, Slot, UNKNOWN},
    sketch::Sketch,
};

/// How likely a value is to be a secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// It stands where a secret could, and is plainly none.
    Harmless,
    /// It stands where a secret could, and nothing tells whether it is one.
    Doubtful,
    Secret,
}

/// A scalar, or an entry's key.
#[derive(Clone, Debug)]
pub struct Literal {
    pub path: Path,
    pub in_key: bool,
    pub value: Value,
    pub level: Level,
    /// The secrets in its sketch. All of it, below that level.
    pub parts: Vec<Secret>,
}

#[derive(Clone, Debug)]
pub struct Secret {
    pub range: Range<usize>,
    /// What the text around it calls it, if it is not the whole value.
    pub label: String,
}

/// A reference, and the place that it brings a value to.
pub(super) struct Feed<'a> {
    pub path: Path,
    pub reference: Reference,
    pub place: Place<'a>,
}

pub(super) struct Walk<'a> {
    /// What is less likely to be a secret is passed over, which spares judging it.
    least: Level,
    /// Only what lies below this is visited, with every reference in it as a feed.
    pub only: Option<Path>,
    /// How many more values may be visited.
    pub steps: usize,
    path: Vec<Segment>,
    pub literals: Vec<Literal>,
    pub feeds: Vec<Feed<'a>>,
    /// What an earlier walk has cleared, and this one need not visit.
    pub cleared_before: Option<&'a Cleared>,
    pub cleared: Cleared,
}

/// The big maps that hold neither a secret nor a reference, each by its address and its place's
/// identity. The declaration that was walked keeps them alive.
pub(super) type Cleared = IndexSet<(usize, Identity)>;

/// A map with fewer values in it is quicker to visit than to keep.
const LEAST_CLEARED: usize = 16;

impl Literal {
    pub fn sketch(&self) -> Sketch<'_> {
        Sketch::of(&self.value)
    }

    pub fn width(&self) -> usize {
        self.parts.iter().map(|part| part.range.len()).sum()
    }

    pub fn is_whole(&self) -> bool {
        self.width() >= self.sketch().text.trim().len()
    }

    pub fn texts(&self) -> Vec<String> {
        let sketch = self.sketch();
        self.parts
            .iter()
            .filter_map(|one| sketch.text.get(one.range.clone()))
            .map(Into::into)
            .collect()
    }
}

impl<'a> Walk<'a> {
    pub fn new(least: Level) -> Self {
        let (path, literals, feeds, cleared_before, cleared) = Default::default();
        Self {
            least,
            only: None,
            steps: usize::MAX,
            path,
            literals,
            feeds,
            cleared_before,
            cleared,
        }
    }

    pub fn declaration(&mut self, catalog: &Catalog, one: &'a Declaration) {
        self.path = one.path.segments().to_vec();
        let named = Place::untyped(meaning_of_declared(&one.name), Zone::Named);
        match one.role {
            Role::Project => self.project(&one.value),
            Role::Config => self.config(catalog, one, named),
            Role::Resource => self.resource(one),
            Role::Lookup => self.lookup(one),
            Role::Variable | Role::Output => self.visit(&one.value, named),
        }
    }

    /// Visits a value as if it stood in a place.
    pub fn value_at(&mut self, path: &Path, value: &Value, place: Place<'a>) {
        self.path = path.segments().to_vec();
        self.visit(value, place);
    }

    fn project(&mut self, root: &Value) {
        let Some(map) = root.as_map() else { return };
        let place = Place::typed(language_part("Project"));
        for (key, value) in self.entries_to_visit(map) {
            let is_section = SECTIONS.iter().any(|(name, _)| name.eq_ignore_ascii_case(key));
            if !is_section || value.as_map().is_none() {
                let own = match key.eq_ignore_ascii_case("runtime") {
                    true => Place::typed(Shape::Any),
                    false => place.entry(root, map, key),
                };
                self.entry(key, value, own);
            }
        }
    }

    fn config(&mut self, catalog: &Catalog, one: &Declaration, mut default: Place<'a>) {
        if one.config().is_some_and(|config| config.secret) {
            default.meaning = Meaning::Declared;
        } else if is_provider_secret(catalog, &one.name) {
            default.meaning = Meaning::Secret;
        }
        let Some(map) = one.value.as_map() else { return self.visit(&one.value, default) };
        let place = Place::typed(language_part("Config"));
        let is_known = |key: &str| place.shape.property(&key.to_ascii_lowercase()).is_some();
        // The key that is mistyped may be `secret`.
        if !map.keys().all(is_known) {
            default.zone = Zone::Open;
        }
        for (key, value) in self.entries_to_visit(map) {
            let is_value = scanner::is_among("default value", key);
            let own = match place.entry(&one.value, map, key) {
                _ if is_value => default,
                own if is_known(key) => Place { zone: Zone::Typed, ..own },
                own if value.as_bool().is_some() => own,
                own => Place { meaning: own.meaning.max(default.meaning), ..own },
            };
            self.entry(key, value, own);
        }
    }

    fn resource(&mut self, one: &'a Declaration) {
        let place = Place::typed(language_part("Resource"));
        let Some(map) = one.value.as_map() else { return self.visit(&one.value, place) };
        for (key, value) in self.entries_to_visit(map) {
            // `properties` mistyped, or what belongs in it indented too little.
            let own = match place.entry(&one.value, map, key) {
                own if own.hint.label.is_some() || !matches!(own.shape, Shape::Any) => own,
                _ if stackform_model::spelling::closest(key, ["properties"]).is_some() => {
                    inputs(one)
                }
                _ => Place { zone: Zone::Open, ..inputs(one).entry(&one.value, map, key) },
            };
            self.entry(key, value, own);
        }
    }

    fn lookup(&mut self, one: &'a Declaration) {
        let Some(invoke) = one.invoke() else { return };
        let Some(map) = invoke.body.as_map().filter(|_| !invoke.is_short) else {
            return self.step(Segment::Key(invoke.key.clone()), invoke.body, inputs(one));
        };
        self.path.push(Segment::Key(invoke.key.clone()));
        let place = Place::typed(language_part("Invoke"));
        for (key, value) in self.entries_to_visit(map) {
            let own = match key.eq_ignore_ascii_case("arguments") {
                true => inputs(one),
                false => place.entry(invoke.body, map, key),
            };
            self.entry(key, value, own);
        }
    }

    /// The one step that leads on towards `only`, until that is reached.
    fn way(&self) -> Option<&Segment> {
        self.only.as_ref()?.segments().get(self.path.len())
    }

    fn entries_to_visit<'m>(&self, map: &'m Map) -> &'m [(std::sync::Arc<str>, Value)] {
        let all = match self.way() {
            Some(next) => next.as_key().and_then(|key| map.entry(key)).map(std::slice::from_ref),
            None => Some(map.entries()),
        };
        let all = all.unwrap_or_default();
        all.get(..self.steps).unwrap_or(all)
    }

    fn entry(&mut self, key: &std::sync::Arc<str>, value: &Value, place: Place<'a>) {
        self.path.push(Segment::Key(key.clone()));
        if let Some((level, ranges)) = in_key(key).filter(|(level, _)| *level >= self.least) {
            let parts = ranges.into_iter().map(|range| Secret { range, label: String::new() });
            self.record(&Value::String(key.clone()), true, level, parts.collect());
        }
        self.visit(value, place);
        self.path.pop();
    }

    fn step(&mut self, segment: Segment, value: &Value, place: Place<'a>) {
        self.path.push(segment);
        self.visit(value, place);
        self.path.pop();
    }

    fn visit(&mut self, value: &Value, place: Place<'a>) {
        let Some(steps) = self.steps.checked_sub(1) else { return };
        self.steps = steps;
        match Expr::of(value) {
            Expr::Null | Expr::Bool(_) => {}
            Expr::Reference(reference) if !reference.root.contains(":-") => {
                self.feed(reference, place)
            }
            Expr::List(items) => self.items(items, place.holding(value)),
            // A password that begins with a brace is a map to YAML.
            Expr::Map(map) if place.meaning >= Meaning::Likely && is_password_in_braces(map) => {
                self.scalar(&value.to_flow().into(), Place { meaning: Meaning::Declared, ..place });
            }
            Expr::Map(map) => self.entries(value, map, place.holding(value)),
            Expr::Call(call) => self.call(call, place),
            Expr::Invoke(call) => {
                let place = Place::untyped(Meaning::Neutral, Zone::Open);
                self.step(Segment::Key(call.key.clone()), call.body, place);
            }
            _ => self.scalar(value, place.holding(value)),
        }
    }

    fn entries(&mut self, whole: &Value, map: &Map, place: Place<'a>) {
        let id = || (map.entries().as_ptr().addr(), place.identity());
        let (found, steps) = (self.literals.len() + self.feeds.len(), self.steps);
        let was_cleared = self.cleared_before.is_some_and(|cleared| cleared.contains(&id()));
        if !was_cleared {
            for (key, inner) in self.entries_to_visit(map) {
                self.entry(key, inner, place.entry(whole, map, key));
            }
        }
        let is_clear = self.literals.len() + self.feeds.len() == found;
        if was_cleared || is_clear && steps - self.steps >= LEAST_CLEARED {
            self.cleared.insert(id());
        }
    }

    fn items(&mut self, items: &[Value], mut place: Place<'a>) {
        let wanted = self.way().map(|next| next.as_index().unwrap_or(usize::MAX));
        let first = wanted.map_or(0, |wanted| wanted.saturating_sub(ARGUMENTS_READ));
        for (index, item) in items.iter().enumerate().skip(first) {
            if wanted.is_some_and(|wanted| index > wanted) || self.steps == 0 {
                break;
            }
            let argument = item.as_str().unwrap_or_default();
            if wanted.is_none_or(|wanted| index == wanted) {
                self.step(Segment::Index(index), item, place.item(argument));
            }
            if place.zone != Zone::Typed {
                place.arguments.pass(argument);
            }
        }
    }

    fn call(&mut self, call: Call, place: Place<'a>) {
        let own = Segment::Key(call.key.clone());
        let inner = match (call.builtin, call.argument.as_list()) {
            (Builtin::Secret, _) => Place { meaning: Meaning::Declared, ..place },
            (Builtin::Unsecret, _) => place,
            (Builtin::ToBase64 | Builtin::FromBase64, _) => place.loosened(),
            (Builtin::ToJson | Builtin::StringAsset, _) => {
                Place { zone: place.zone.max(Zone::Open), ..place.loosened() }
            }
            (Builtin::Join | Builtin::Select | Builtin::Split, Some([first, source])) => {
                self.path.push(own);
                if self.way().is_none() {
                    self.step(
                        Segment::Index(0),
                        first,
                        Place::untyped(Meaning::Neutral, place.zone),
                    );
                }
                self.path.push(Segment::Index(1));
                match source.as_list().filter(|_| call.builtin == Builtin::Join) {
                    Some(parts) => self.joined(first, parts, place.loosened()),
                    None => self.visit(source, place.loosened()),
                }
                return self.path.truncate(self.path.len().saturating_sub(2));
            }
            (Builtin::Join | Builtin::Select | Builtin::Split, _) => place.loosened(),
            _ => Place::typed(Shape::Any),
        };
        self.step(own, call.argument, inner);
    }

    /// The parts of `fn::join` are judged by the text that they make together.
    fn joined(&mut self, separator: &Value, parts: &[Value], place: Place<'a>) {
        let (mut text, mut starts) = (String::new(), Vec::new());
        for part in parts {
            starts.push(text.len());
            match part {
                Value::List(_) | Value::Map(_) => text.push(UNKNOWN),
                scalar => text += &Sketch::of(scalar).text,
            }
            text += separator.as_str().unwrap_or_default();
        }
        let slots = scanner::slots(place.meaning, &text, place.arguments);
        let is_mixed = text.contains(UNKNOWN);
        for (index, (part, start)) in parts.iter().zip(starts).enumerate() {
            let meaning = match scanner::slot_around(&slots, &(start..start + 1)) {
                Some(slot)
                    if is_mixed && slot.label.is_empty() && !Expr::of(part).is_computed() =>
                {
                    Meaning::Maybe
                }
                Some(slot) => slot.meaning,
                None => place.meaning.min(Meaning::Neutral),
            };
            self.step(Segment::Index(index), part, Place { meaning, ..place });
        }
    }

    fn scalar(&mut self, value: &Value, mut place: Place<'a>) {
        let sketch = Sketch::of(value);
        // Typed text that is a file or JSON has entries which no schema describes.
        if place.zone == Zone::Typed && (sketch.text.contains('\n') || sketch.text.starts_with('{'))
        {
            place.zone = Zone::Open;
            place.meaning = place.meaning.max(Meaning::Neutral);
        }
        let slots = scanner::slots(place.meaning, &sketch.text, place.arguments);
        if !sketch.references.is_empty() {
            self.feeds_in(&sketch, &slots, place);
        }
        let parts = secrets_in(&slots, &sketch);
        if !parts.is_empty() {
            self.record(value, false, Level::Secret, parts.clone());
        }
        let is_open = place.zone == Zone::Open || place.meaning == Meaning::Declared;
        if self.least == Level::Secret || !is_open || sketch.text.is_empty() {
            return;
        }
        // What is left once the secrets are out may be doubtful too.
        let ranges: Vec<_> = parts.iter().map(|part| part.range.clone()).collect();
        let rest = spliced(&sketch.text, &ranges, UNKNOWN.encode_utf8(&mut [0; 4]));
        let is_harmless = scanner::is_harmless(place.meaning, &rest);
        let level = if is_harmless { Level::Harmless } else { Level::Doubtful };
        if level >= self.least {
            let whole = Secret { range: 0..sketch.text.len(), label: String::new() };
            self.record(value, false, level, vec![whole]);
        }
    }

    /// A reference brings a secret where one stands in the text.
    fn feeds_in(&mut self, sketch: &Sketch, slots: &[Slot], place: Place<'a>) {
        for (offset, reference) in &sketch.references {
            let slot = scanner::slot_around(slots, &(*offset..offset + 1));
            let meaning = match slot {
                Some(slot)
                    if slot.is_filled_by(
                        meaning_of_declared(&reference.root),
                        sketch.references.len(),
                    ) =>
                {
                    slot.meaning.min(Meaning::Secret)
                }
                _ => place.meaning.min(Meaning::Neutral),
            };
            self.feed(reference.clone(), Place::untyped(meaning, place.zone));
        }
    }

    fn feed(&mut self, reference: Reference, place: Place<'a>) {
        let is_open = self.least < Level::Secret && place.zone == Zone::Open;
        let is_password = scanner::slots(Meaning::Public, "\u{1}", place.arguments).len() == 1;
        let meaning = if is_password { place.meaning.max(Meaning::Secret) } else { place.meaning };
        if meaning >= Meaning::Maybe || place.has_parts() || is_open || self.only.is_some() {
            let path = self.path.iter().cloned().collect();
            self.feeds.push(Feed { path, reference, place: Place { meaning, ..place } });
        }
    }

    fn record(&mut self, value: &Value, in_key: bool, level: Level, parts: Vec<Secret>) {
        let path = self.path.iter().cloned().collect();
        self.literals.push(Literal { path, in_key, value: value.clone(), level, parts });
    }
}

/// What a key holds that is not plainly harmless, in its sketch. `PASSWORD=x`, written as in an
/// env file, is a key to YAML.
pub(super) fn in_key(key: &str) -> Option<(Level, Vec<Range<usize>>)> {
    if key.len() < 18 && !key.contains(['=', ':', ' ']) {
        return None;
    }
    let text = Sketch::of_string(key).text;
    let secrets = scanner::spans(Meaning::Public, &text);
    if !secrets.is_empty() {
        return Some((Level::Secret, secrets));
    }
    let (name, value) = text.split_once('=')?;
    let range = scanner::span_of(value, &text);
    (!scanner::is_harmless(scanner::meaning(name), value)).then(|| (Level::Doubtful, vec![range]))
}

fn is_password_in_braces(map: &Map) -> bool {
    matches!(map.entries(), [(key, Value::Null)] if scanner::is_passwordlike(key))
}

fn secrets_in(slots: &[Slot], sketch: &Sketch) -> Vec<Secret> {
    let literals = scanner::literals(slots, &sketch.text).into_iter();
    literals.map(|slot| Secret { range: slot.range, label: slot.label.to_owned() }).collect()
}

/// The place of a resource's properties or a lookup's arguments.
fn inputs(one: &Declaration) -> Place<'_> {
    let Some(kind) = &one.kind else {
        let name = one.token.as_deref().map(unqualified);
        let in_secret = name.is_some_and(|name| name.to_ascii_lowercase().contains("secret"));
        return Place { in_secret, ..Place::untyped(Meaning::Neutral, Zone::Open) };
    };
    // As written, since a scan is kept for as long as its declaration is unchanged.
    let holds = |condition: &Condition| {
        let written =
            one.inputs().and_then(|inputs| condition.path.split('.').try_fold(inputs, Value::get));
        condition.is.iter().any(|wanted| Some(&wanted.0) == written)
    };
    let ceiling = match () {
        () if kind.overlay.not_secret_when.iter().any(holds) => Meaning::Neutral,
        // A provider's credentials may be the path of a file.
        () if one.is_provider() => Meaning::Secret,
        () => Meaning::Declared,
    };
    Place { ceiling, ..Place::typed(kind.input_shape()) }
}

/// A provider's setting, such as `gcp:credentials`.
fn is_provider_secret(catalog: &Catalog, name: &str) -> bool {
    let Some((package, key)) = name.split_once(':') else { return false };
    let provider = catalog.resource(&format!("pulumi:providers:{package}"));
    provider.is_some_and(|kind| kind.inputs.property(key).is_some_and(|one| one.secret))
}
