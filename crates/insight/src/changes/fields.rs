//! Walks two versions of a value together, by what they come to and not by how they are written.

use std::rc::Rc;

use stackform_check::secrets::{self, Level};
use stackform_model::{
    catalog::{ReplacesOn, Shape},
    program::{Expr, Field, Role},
    replacement::{
        covers, is_compared_as_written, is_marked, is_same_by_default, is_triggered, same,
    },
    words,
};
use stackform_yaml::{IndexMap, Path, Segment, Value};

use super::{Action, Effect, FieldChange, Ruling, Sides, lists, meaning::Side};

const MAX_LISTED: usize = 12;
/// Of the values that references bring into one declaration.
const MAX_BROUGHT: usize = 4000;

pub(super) struct Walk<'a> {
    sides: &'a Sides<'a>,
    /// What a change does where nothing says that it replaces.
    usual: Effect,
    brought: usize,
    pub ruling: fn(&Field, &Field) -> Option<Ruling>,
    pub ignored: Vec<Path>,
    pub replacing: Vec<Path>,
    pub found: Vec<FieldChange>,
    /// The provider asks for a replacement, whatever `replaceOnChanges` says.
    pub provider_replaces: bool,
}

/// What a place has from those above it.
#[derive(Clone, Default)]
struct Trail {
    label: Rc<str>,
    replaces: bool,
    /// The platform's nearest ruling, unless a mark below it overrides that.
    ruling: Option<Ruling>,
    /// The length of the path of the outermost value that is removed whole.
    removed_at: Option<usize>,
    /// The same for one that is added.
    added_at: Option<usize>,
}

impl Trail {
    fn replacing(self, replaces: bool) -> Self {
        if replaces { Self { replaces, ruling: None, ..self } } else { self }
    }
}

impl<'a> Walk<'a> {
    pub fn new(sides: &'a Sides<'a>, usual: Effect) -> Self {
        Self {
            sides,
            usual,
            brought: 0,
            ruling: |_, _| None,
            ignored: Vec::new(),
            replacing: Vec::new(),
            found: Vec::new(),
            provider_replaces: false,
        }
    }

    pub(super) fn compare(&mut self, old: &Field, new: &Field) {
        self.place(old, new, &Trail::default());
    }

    /// Like `compare`, with the field's own label before those of its parts.
    pub(super) fn compare_named(&mut self, old: &Field, new: &Field) {
        self.place(old, new, &Trail { label: (*new.label()).into(), ..Trail::default() });
    }

    fn place(&mut self, old: &Field, new: &Field, trail: &Trail) {
        let count = self.found.len();
        let is = |field: &Field, test: fn(&Value) -> bool| {
            field.is_absent() || field.value().is_some_and(test)
        };
        let both = |test| is(old, test) && is(new, test);
        if old.is_absent() && new.is_absent() {
            return;
        }
        if old.is_below_reference() || new.is_below_reference() {
            self.brought += 1;
            if self.brought == MAX_BROUGHT {
                let note = "Its references bring too many values to compare the rest.".to_owned();
                self.record(new, trail, self.values(old, new), false, Some(note));
            }
            if self.brought >= MAX_BROUGHT {
                return;
            }
        }
        let mut trail = trail.clone().replacing(is_triggered(old, new));
        if new.hint().unbundled && !trail.replaces {
            let why = "A loaded schema does not list every change that replaces.";
            trail.ruling = Some(Ruling::MayReplace(why));
        }
        let depth = Some(new.path().len()).filter(|_| new.path() != new.inputs().path());
        trail.removed_at = trail.removed_at.or(depth.filter(|_| new.is_absent()));
        trail.added_at = trail.added_at.or(depth.filter(|_| old.is_absent()));
        let unasked = Ruling::MayReplace("What the provider does with a change here is not known.");
        match (self.ruling)(old, new).or(new.hint().may_replace.then_some(unasked)) {
            Some(Ruling::Same(why)) => return self.respelled(old, new, &trail, why),
            Some(ruling) => {
                trail.replaces = matches!(ruling, Ruling::Replaces(_));
                trail.ruling = Some(ruling);
            }
            None => {}
        }
        let trail = &trail;
        if both(|value| value.as_map().is_some()) {
            self.entries(old, new, trail);
        } else if both(|value| value.as_list().is_some()) {
            self.items(old, new, trail);
        } else {
            return self.leaf(old, new, trail);
        }
        // An empty collection has no part to tell of it.
        let is_dropped = |part: &FieldChange| part.is_respelled && is_compared_as_written(new);
        let is_untold = self.found.iter().skip(count).all(is_dropped);
        if is_untold && old.is_absent() != new.is_absent() && new.path().len() > 3 {
            self.leaf(old, new, trail);
        }
    }

    /// Tells of two values that mean the same, if they are written differently.
    fn respelled(&mut self, old: &Field, new: &Field, trail: &Trail, why: &str) {
        if old.settled() != new.settled() {
            let values = self.values(old, new);
            self.push(new, trail, values, Effect::None, true, Some(why.to_owned()));
            self.found.iter_mut().rev().take(1).for_each(|field| field.is_respelled = true);
        }
    }

    fn entries(&mut self, old: &Field, new: &Field, trail: &Trail) {
        // A property may be written in another case, and a map's key may not.
        let key = |field: &Field| match field.property() {
            Some(property) => Some(Segment::Key(property.name.clone())),
            None => field.path().last().cloned(),
        };
        let olds = old.children();
        let mut left: IndexMap<_, _> = olds.iter().map(|child| (key(child), child)).collect();
        for child in new.children() {
            match left.swap_remove(&key(&child)) {
                Some(before) => self.child(before, &child, trail),
                None => self.child(&old.vacancy(&child), &child, trail),
            }
        }
        for before in olds.iter().filter(|child| left.contains_key(&key(child))) {
            self.child(before, &new.vacancy(before), trail);
        }
    }

    fn items(&mut self, old: &Field, new: &Field, trail: &Trail) {
        let (olds, news) = (old.children(), new.children());
        let matches = lists::matches(self.sides, &olds, &news);
        let mut gone: Vec<_> = olds.iter().map(Some).collect();
        for (item, position) in news.iter().zip(&matches) {
            match position.and_then(|position| gone.get_mut(position)?.take()) {
                Some(before) => self.child(before, item, trail),
                None => self.child(&old.vacancy(item), item, trail),
            }
        }
        for before in gone.into_iter().flatten() {
            self.child(before, &new.vacancy(before), trail);
        }
        if !matches.iter().flatten().is_sorted() {
            let is_counted = new.hint().replaces_on == Some(ReplacesOn::Count);
            let trail = trail.clone().replacing(is_counted && !trail.replaces);
            let stand_in = self.stand_in(old, new);
            let order = |items| Some(stand_in.map_or_else(|| listed(items), Into::into));
            // A provider may hold the list as a set.
            let is_certain =
                !trail.replaces || trail.ruling.is_some() || is_compared_as_written(new);
            let note = Some("The order differs.".to_owned());
            self.record(new, &trail, (order(&olds), order(&news)), is_certain, note);
        }
    }

    fn child(&mut self, old: &Field, new: &Field, above: &Trail) {
        let present = if new.is_absent() { old } else { new };
        let is_item = present.path().last().is_some_and(|last| last.as_index().is_some());
        let name = match present.value() {
            _ if !is_item => Some(secrets::shown_key(&present.label()).into_owned()),
            Some(Value::Map(_) | Value::List(_)) => {
                let name =
                    lists::name_of(present).filter(|name| !self.is_secret_name(name, old, new));
                let position = present.path().last().and_then(Segment::as_index).unwrap_or(0);
                Some(name.unwrap_or_else(|| format!("Item {}", position + 1)))
            }
            _ => None,
        };
        let label = match name {
            Some(name) if above.label.is_empty() => name.into(),
            Some(name) => format!("{} › {name}", above.label).into(),
            None => above.label.clone(),
        };
        self.place(old, new, &Trail { label, ..above.clone() }.replacing(is_marked(new)));
    }

    fn is_secret_name(&self, name: &str, old: &Field, new: &Field) -> bool {
        [(&self.sides.old, old), (&self.sides.new, new)].iter().any(|(side, item)| {
            let parts = item.children();
            let mut names = parts.iter().filter(|part| part.text() == Some(name));
            names.any(|part| side.secrets.in_value(part.path()) > Level::Harmless)
        })
    }

    fn leaf(&mut self, old: &Field, new: &Field, trail: &Trail) {
        let mut note = None;
        let is_certain = if old.is_unknown() && new.is_unknown() {
            let Some((is_certain, why)) = self.unknowns_differ(old, new) else { return };
            note = why;
            is_certain
        } else if old.is_unknown() || new.is_unknown() {
            let has_default = new.default().is_some() && !is_compared_as_written(new);
            let is_certain = (old.is_absent() || new.is_absent()) && !has_default;
            note = (!is_certain).then(|| "One of the two is known only at deploy time.".into());
            is_certain
        } else if same(old.value(), new.value(), new.shape()) {
            return;
        } else if is_same_by_default(old, new) {
            let note = Some("That is the default.".to_owned());
            let values = self.values(old, new);
            return self.push(new, trail, values, Effect::None, true, note);
        } else {
            true
        };
        // To most providers, a switch that is not set is off.
        let is_off = |field: &Field| field.is_absent() || field.bool() == Some(false);
        let stays_off = is_off(old) && is_off(new) && new.default().is_none();
        let may_be_same = stays_off || [old, new].into_iter().any(is_left_to_provider);
        if trail.replaces && trail.ruling.is_none() && may_be_same && !is_compared_as_written(new) {
            let note = Some("Where it is not set, the provider may come to the same.".to_owned());
            return self.record(new, trail, self.values(old, new), false, note);
        }
        let is_late = old.is_unknown() || new.is_unknown();
        if is_late && new.is_input() && !trail.replaces && self.may_hold_replacing(new) {
            let ruling = Some(Ruling::MayReplace("Some of the settings in it replace."));
            let trail = Trail { ruling, ..trail.clone() };
            return self.record(new, &trail, self.values(old, new), is_certain, note);
        }
        let is_default =
            || !old.is_unknown() && same(old.effective(), new.effective(), new.shape());
        let default =
            || is_default().then(|| "That is the default, but the provider sees a change.".into());
        let note = note.or_else(|| source(new)).or_else(default);
        self.record(new, trail, self.values(old, new), is_certain, note);
    }

    /// Whether a block that cannot be read has room for a field that replaces the resource.
    fn may_hold_replacing(&self, block: &Field) -> bool {
        let is_below = |pattern: &Path| {
            let above: Path = pattern.segments().iter().take(block.path().len()).cloned().collect();
            above.len() < pattern.len() && covers(&above, block.path())
        };
        if self.replacing.iter().any(is_below) {
            return true;
        }
        let mut pending = vec![block.clone()];
        for _ in 0..MAX_BROUGHT {
            let Some(field) = pending.pop() else { return false };
            if is_marked(&field) || field.hint().replaces_on.is_some() {
                return true;
            }
            match field.shape() {
                Shape::List(..) => pending.push(field.item(0)),
                Shape::Object(_, object) => {
                    pending.extend(object.properties.iter().map(|it| field.key(&it.name)));
                }
                _ => {}
            }
        }
        true
    }

    /// `None` if they are the same; else whether they differ for certain, and why.
    fn unknowns_differ(&self, old: &Field, new: &Field) -> Option<(bool, Option<String>)> {
        let (before, after) = (self.sides.old.meaning(old), self.sides.new.meaning(new));
        let late = || Some("The value is known only at deploy time.".to_owned());
        if before.text != after.text {
            let is_certain = before.unknowns == after.unknowns && !after.is_cut_short;
            return Some((is_certain, if is_certain { None } else { late() }));
        }
        let program = self.sides.new.program;
        // An option names a resource, and does not take its value.
        let outputs = after.outputs.iter().filter(|to| new.is_input() || !to.accessors.is_empty());
        let moved = outputs.filter_map(|to| {
            let consequence = self.sides.consequences.get(to.root.as_str())?;
            let how = match consequence.action {
                Action::Replace => "is replaced",
                Action::MayReplace => "may be replaced",
                _ => "changes",
            };
            let why = format!("It comes from {}, which {how}.", to.root);
            let moves = consequence.moves(program, program.named(&to.root)?, to);
            (!moves.is_false()).then_some((moves.is_true(), Some(why)))
        });
        let gravest = moved.max_by_key(|(is_certain, _)| *is_certain);
        let may_hide_a_change =
            || after.is_cut_short && self.sides.old.program.root() != program.root();
        gravest.or_else(|| may_hide_a_change().then(|| (false, late())))
    }

    fn record(
        &mut self,
        field: &Field,
        trail: &Trail,
        values: Values,
        is_certain: bool,
        note: Option<String>,
    ) {
        // A path does not reach into a value that goes as a whole, or for a replacement comes as one.
        let is_under = |patterns: &[Path], whole_at: Option<usize>| {
            let reaches = |one: &&Path| whole_at.is_none_or(|depth| one.len() <= depth);
            patterns.iter().filter(reaches).any(|one| covers(one, field.path()))
        };
        let is_ignored = is_under(&self.ignored, trail.removed_at);
        let whole_at =
            trail.removed_at.or(trail.added_at).filter(|_| is_compared_as_written(field));
        self.provider_replaces |= trail.replaces && is_certain && !is_ignored;
        let (effect, note) = match self.usual {
            Effect::None => (Effect::None, note),
            _ if is_ignored => (Effect::None, Some("ignoreChanges covers it.".into())),
            _ if is_under(&self.replacing, whole_at) => {
                (Effect::Replaces, note.or_else(|| Some("replaceOnChanges covers it.".into())))
            }
            usual => match trail.ruling {
                Some(Ruling::Replaces(why)) => (Effect::Replaces, explained(why, note)),
                Some(Ruling::MayReplace(why)) => (Effect::MayReplace, explained(why, note)),
                Some(_) => (Effect::Updates, note),
                None if trail.replaces => (Effect::Replaces, note),
                None => (usual, note),
            },
        };
        let effect = match effect {
            Effect::Replaces if !is_certain => Effect::MayReplace,
            Effect::Updates if !is_certain => Effect::MayUpdate,
            effect => effect,
        };
        self.push(field, trail, values, effect, is_certain, note);
    }

    fn push(
        &mut self,
        at: &Field,
        trail: &Trail,
        to: Values,
        effect: Effect,
        is_certain: bool,
        note: Option<String>,
    ) {
        let label = if trail.label.is_empty() { "Value" } else { &trail.label }.to_owned();
        let (path, (before, after)) = (at.path().clone(), to);
        self.found.push(FieldChange {
            path,
            label,
            before,
            after,
            effect,
            note,
            is_certain,
            is_respelled: false,
        });
    }

    /// What to show in the place of both values, unless they are plainly harmless.
    fn stand_in(&self, old: &Field, new: &Field) -> Option<&'static str> {
        match level(&self.sides.old, old).max(level(&self.sides.new, new)) {
            Level::Secret => Some("(secret)"),
            Level::Doubtful => Some(secrets::HIDDEN),
            Level::Harmless => None,
        }
    }

    fn values(&self, old: &Field, new: &Field) -> Values {
        let stand_in = self.stand_in(old, new);
        let lines = old.text().zip(new.text()).filter(|_| stand_in.is_none());
        if let Some((old, new)) =
            lines.filter(|(old, new)| old.contains('\n') && new.contains('\n'))
        {
            return differing_lines(old, new);
        }
        // A reference that takes the place of a secret is safe to show.
        let show = |side, field: &Field| match stand_in {
            Some(text) if field.value().is_some() || level(side, field) > Level::Harmless => {
                Some(text.to_owned())
            }
            _ => shown(field),
        };
        (show(&self.sides.old, old), show(&self.sides.new, new))
    }
}

/// The gravest effect of the differences between two values, where none is marked as replacing.
pub(super) fn difference(sides: &Sides, old: &Field, new: &Field) -> Effect {
    let mut walk = Walk::new(sides, Effect::Updates);
    walk.compare(old, new);
    walk.found.iter().map(|field| field.effect).min().unwrap_or(Effect::None)
}

/// Before and after.
type Values = (Option<String>, Option<String>);

fn explained(why: &str, note: Option<String>) -> Option<String> {
    Some(note.map_or_else(|| why.to_owned(), |note| format!("{why} {note}")))
}

/// An empty box shows a placeholder where the provider chooses. The name that it makes up is random.
fn is_left_to_provider(field: &Field) -> bool {
    let naming = field.kind().and_then(|kind| kind.overlay.auto_name.as_ref());
    let (hint, parent) = (field.hint(), field.parent());
    let is_computed = hint.computed && !(parent.is_item() && parent.is_absent());
    let is_chosen = (hint.placeholder.is_some() || is_computed) && field.default().is_none();
    field.is_absent()
        && is_chosen
        && !field.is_item()
        && naming.is_none_or(|naming| field.inputs().field(&naming.path).path() != field.path())
}

pub(super) fn level(side: &Side, field: &Field) -> Level {
    match field.value() {
        Some(_) => side.secrets.in_value(field.path()),
        None if field.is_set() => side.secrets.in_expression(field.path()),
        None => Level::Harmless,
    }
}

/// In quotes only where it would be taken for something else.
pub(super) fn shown(field: &Field) -> Option<String> {
    let value = field.value().or(field.expression()).filter(|_| !field.is_absent());
    let Some(value) = value else { return field.is_unknown().then(|| "(unknown)".to_owned()) };
    Some(match value.as_str() {
        Some(text) if text.trim() != text || text.parse::<f64>().is_ok() => value.to_flow(),
        Some("" | "true" | "false") | None => value.to_flow(),
        Some(text) => text.to_owned(),
    })
}

fn listed(items: &[Field]) -> String {
    let names = items.iter().take(MAX_LISTED).filter_map(|it| lists::name_of(it).or(shown(it)));
    let more = (items.len() > MAX_LISTED).then(|| "…".to_owned());
    names.chain(more).collect::<Vec<_>>().join(", ")
}

/// Two long texts without the lines that they begin and end with alike.
fn differing_lines(old: &str, new: &str) -> Values {
    let [old, new] = [old, new].map(|text| text.split('\n').collect::<Vec<_>>());
    let head = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
    let ends = old.iter().skip(head).rev().zip(new.iter().skip(head).rev());
    let tail = ends.take_while(|(old, new)| old == new).count();
    let cut = |lines: &[&str]| {
        let middle = lines.get(head..lines.len() - tail).unwrap_or_default();
        let gap = |count| (count > 0).then_some("…");
        let all = gap(head).into_iter().chain(middle.iter().copied()).chain(gap(tail));
        Some(all.collect::<Vec<_>>().join("\n"))
    };
    (cut(&old), cut(&new))
}

/// Says where a value comes from, if it is not written in its place.
fn source(field: &Field) -> Option<String> {
    let program = field.scope().program();
    let written = program.root().at(&field.written_path());
    let mut references = written.map(|written| Expr::of(written).references()).unwrap_or_default();
    references.retain(|_| field.value().is_some() || field.is_below_reference());
    references.dedup_by(|one, other| one.root == other.root);
    let sources = references.iter().filter_map(|reference| {
        let target = program.named(&reference.root)?;
        Some(match target.role {
            Role::Config if program.stack().is_some() => format!("the config {}", target.name),
            Role::Config => format!("the default of {}, which a stack can override", target.name),
            Role::Variable => format!("the variable {}", target.name),
            _ => target.name.to_string(),
        })
    });
    let sources: Vec<_> = sources.take(MAX_LISTED).collect();
    (!sources.is_empty()).then(|| format!("It comes from {}.", words::join_and(sources)))
}
