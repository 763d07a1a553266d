//! Whether two values that are known only at deploy time will come to the same.

use std::cell::Cell;

use stackform_check::secrets::Exposure;
use stackform_model::{
    File,
    known::{Truth, unsettled},
    program::{
        Accessor, Declaration, Expr, Field, Part, Program, Provider, Reference, Role, Scope,
    },
    words,
};
use stackform_yaml::{IndexMap, Path, Segment, Value};

use super::{
    Action, Change, Effect,
    pairs::{Pair, Pairing},
};

/// One of the two designs.
pub(super) struct Side<'a> {
    pub program: &'a Program,
    pub secrets: Exposure<'a>,
    /// What the old design calls each declaration.
    old_names: IndexMap<&'a str, &'a str>,
    /// The references followed for the declaration in hand.
    pub steps: Cell<usize>,
}

/// An expression with its variables written out, its keys sorted and its resources under their
/// old names.
#[derive(Default)]
pub(super) struct Meaning {
    pub text: String,
    /// The parts of the text that the design does not settle.
    pub unknowns: Vec<String>,
    pub outputs: Vec<Reference>,
    pub is_cut_short: bool,
}

/// Variables that each repeat the next can stand for billions of values.
const MAX_STEPS: usize = 10_000;
const MAX_BYTES: usize = 1 << 20;
const MAX_DEPTH: usize = 160;

impl<'a> Side<'a> {
    pub fn new(program: &'a Program, old_names: IndexMap<&'a str, &'a str>) -> Self {
        Self { program, secrets: Exposure::of(program), old_names, steps: Cell::new(0) }
    }

    /// What the old design calls one of this design's declarations.
    pub(super) fn old_name(&self, declaration: &Declaration) -> Option<&'a str> {
        self.old_names.get(&*declaration.name).copied()
    }

    /// Whether a resource gets a declared provider that its own options may not mention.
    pub(super) fn has_indirect_provider(&self, resource: &Declaration) -> bool {
        let scope = Scope::new(self.program);
        !matches!(scope.inputs(resource).provider(), Provider::Own(_) | Provider::Implicit)
    }

    pub(super) fn meaning(&self, field: &Field) -> Meaning {
        let mut meaning = Meaning::default();
        if field.owner().is_verbatim() {
            meaning.text = field.expression().map(Value::to_flow).unwrap_or_default();
        } else if let Some(written) = field.expression() {
            self.write(written, &mut meaning, 0);
        }
        meaning
    }

    fn write(&self, value: &Value, out: &mut Meaning, depth: usize) {
        if depth > MAX_DEPTH || out.text.len() > MAX_BYTES {
            out.is_cut_short = true;
            return;
        }
        match (value, Expr::of(value)) {
            (_, Expr::Text(text)) => out.text += &text,
            (_, Expr::Number(number)) => out.text += &number.value().to_string(),
            (_, Expr::Reference(reference)) => self.refer(&reference, out, depth),
            (_, Expr::Interpolation(parts)) => {
                for part in parts {
                    match part {
                        Part::Text(text) => out.text += &text,
                        Part::Reference(reference) => self.refer(&reference, out, depth),
                    }
                }
            }
            (Value::List(items), _) => {
                for item in items.iter() {
                    out.text.push('\u{1}');
                    self.write(item, out, depth + 1);
                }
                out.text.push('\u{2}');
            }
            (Value::Map(map), expr) => {
                let mut entries: Vec<_> = map.entries().iter().collect();
                entries.sort_by_cached_key(|(key, _)| key);
                for (key, value) in entries {
                    let key = if expr.is_computed() { key.to_lowercase() } else { key.to_string() };
                    out.text += &format!("\u{3}{key}\u{4}");
                    self.write(value, out, depth + 1);
                }
                out.text.push('\u{5}');
            }
            _ => out.text += &words::plain(value),
        }
    }

    fn refer(&self, reference: &Reference, out: &mut Meaning, depth: usize) {
        out.is_cut_short |= self.steps.replace(self.steps.get() + 1) >= MAX_STEPS;
        let target = self.program.named(&reference.root).filter(|_| !out.is_cut_short);
        let followed = target.filter(|target| self.program.is_followed(target));
        let start = followed.and_then(|target| match target.role {
            Role::Variable | Role::Lookup => Some(&target.value),
            _ => self.program.config_value(target, &reference.root),
        });
        let from = out.text.len();
        let mut rest = reference.accessors.as_slice();
        if let Some(mut value) = start {
            while let Some((child, tail)) = rest
                .split_first()
                .and_then(|(next, tail)| Some((value.child(&next.segment())?, tail)))
            {
                (value, rest) = (child, tail);
            }
            self.write(value, out, depth + 1);
            if rest.is_empty() && !matches!(Expr::of(value), Expr::Invoke(_)) {
                return;
            }
        } else {
            let name = target.map_or(reference.root.as_str(), |target| &target.name);
            out.text += &format!("\u{6}{}", self.old_names.get(name).unwrap_or(&name));
            if target.is_none_or(|target| target.role == Role::Config) && name != "pulumi" {
                let stand_ins =
                    stand_ins(self.program, target.map(|it| &**it)).into_iter().flatten();
                out.text.extend(stand_ins.map(Value::to_flow));
            }
            out.outputs
                .extend(target.map(|_| Reference { root: name.into(), ..reference.clone() }));
        }
        out.text += &format!("\u{7}{:?}", rest.iter().map(Accessor::segment).collect::<Vec<_>>());
        out.unknowns.extend(out.text.get(from..).map(|text| text.chars().take(4096).collect()));
    }
}

/// See `Stack::stand_ins`. With no entry, those of a key that the stack's file lacks.
pub(crate) fn stand_ins<'a>(
    program: &'a Program,
    entry: Option<&Declaration>,
) -> [Option<&'a Value>; 2] {
    let source = entry.and_then(|entry| entry.source.as_ref()).filter(|it| it.file == File::Stack);
    program.stack().map(|stack| stack.stand_ins(source.map(|it| &it.path))).unwrap_or_default()
}

/// What becomes of a resource, as far as that matters to those that refer to it.
pub(super) struct Consequence {
    pub action: Action,
    /// The inputs that change, from the resource's properties down.
    changed: Vec<Vec<Segment>>,
}

impl Consequence {
    pub fn of(pair: &Pair, changes: &[Change]) -> Option<Self> {
        let change = changes.last().filter(|change| change.role == Role::Resource)?;
        let is_anew = pair.old.is_some() && pair.pairing == Pairing::Renamed;
        let inputs = pair.new.inputs_path();
        let fields = change.fields.iter().filter(|field| field.effect != Effect::None);
        let changed = fields.filter_map(|field| Some(field.path.strip_prefix(&inputs)?.to_vec()));
        Some(Self {
            action: if is_anew { Action::Replace } else { change.action },
            changed: changed.collect(),
        })
    }

    /// Whether an output changes.
    pub(super) fn moves(&self, program: &Program, resource: &Declaration, to: &Reference) -> Truth {
        let output: Vec<Segment> = to.accessors.iter().map(Accessor::segment).collect();
        let is_changed = |path: &[Segment]| {
            self.changed.iter().any(|one| one.starts_with(path) || path.starts_with(one))
        };
        let scope = Scope::new(program);
        let inputs = scope.inputs(resource);
        let input = output.iter().fold(inputs.clone(), |field, segment| field.child(segment));
        let naming = resource.kind.as_ref().and_then(|kind| kind.overlay.auto_name.as_ref());
        let name = inputs.field(naming.map_or("name", |naming| &naming.path));
        let name_path = name.path().strip_prefix(inputs.path()).unwrap_or_default();
        let is_replaced = self.action == Action::Replace;
        let (may_move, is_certain) = if output.is_empty() {
            // The resource itself, which as an input stands for its ID.
            (self.action.is_destructive(), false)
        } else if input.is_set() {
            (is_changed(&output), self.action <= Action::Update && input.value().is_some())
        } else if self.action.is_destructive() {
            let has_new_name = is_changed(name_path) || naming.is_some() && name.is_absent();
            // An ID is made of what an import ID is.
            let forms = resource.kind.iter().flat_map(|kind| &kind.overlay.import_ids);
            let mut parts = forms.flat_map(|form| form.split(['{', '}']).skip(1).step_by(2));
            let has_new_id = has_new_name
                || parts
                    .any(|part| part.parse().is_ok_and(|part: Path| is_changed(part.segments())));
            let is_id = output == [Segment::Key("id".into())];
            (true, is_replaced && (has_new_name && output == name_path || has_new_id && is_id))
        } else {
            (is_changed(&output), false)
        };
        if may_move && !is_certain { Truth::Unknown(unsettled(&input)) } else { may_move.into() }
    }
}
