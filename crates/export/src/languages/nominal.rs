//! What C#, Java and Kotlin have in common. Their SDKs have classes where the others have shapes:
//! one class for an object that goes into a resource and another for one that comes out, a class
//! for a duration, a constant for each value of an enum. They wait only for whole outputs.

use stackform_model::duration::Dialect;

use std::collections::BTreeSet;

use crate::{
    Refusal,
    layout::Doc,
    literals::number,
    lowered::*,
    names::{Names, upper_first},
    sdk::{Member, Type},
};

/// The most outputs that an SDK's `tuple` takes.
const TUPLE_SIZE: usize = 8;

/// The variables and parameters that hold objects of an SDK's output classes.
#[derive(Default)]
pub(super) struct OutputObjects(BTreeSet<LocalId>);

impl OutputObjects {
    pub fn assign(&mut self, local: LocalId, value: &Expr) {
        if self.includes(value) {
            self.0.insert(local);
        }
    }

    pub fn includes(&self, expr: &Expr) -> bool {
        holds_objects(&expr.ty)
            && match &expr.kind {
                Kind::Local(local) => self.0.contains(local),
                Kind::Access(..) | Kind::Lookup(_) | Kind::Call(Builtin::Select, _) => true,
                Kind::Call(_, arguments) => arguments.iter().any(|inner| self.includes(inner)),
                Kind::Apply(_, body) => self.includes(body),
                _ => false,
            }
    }
}

fn holds_objects(ty: &Type) -> bool {
    match ty.innermost() {
        Type::Union(members) => members.iter().any(holds_objects),
        inner => inner.holds_objects(),
    }
}

/// The members of a union that the SDKs have a class for. Any other is untyped there.
pub(super) fn pair(ty: &Type) -> Option<[&Type; 2]> {
    match ty {
        Type::Union(members) => match &**members {
            [left, right] => Some([left, right]),
            _ => None,
        },
        _ => None,
    }
}

/// A list or a map with outputs inside as one output, or `function` of it.
pub(super) fn awaited(whole: &Expr, function: Option<Builtin>) -> Result<Expr, Refusal> {
    let mut sources = Vec::new();
    let mut body = whole.clone();
    bind_outputs(&mut body, &mut sources)?;
    if let Some(function) = function {
        let path = body.path.clone();
        let kind = Kind::Call(function, vec![body]);
        body = Expr { kind, ty: Type::String, timing: Timing::Plain, is_optional: false, path };
    }
    if sources.is_empty() {
        return Ok(body);
    }
    let (ty, path) = (body.ty.clone(), body.path.clone());
    let kind = Kind::Apply(sources, body.into());
    Ok(Expr { kind, ty, timing: Timing::Output, is_optional: false, path })
}

fn bind_outputs(part: &mut Expr, sources: &mut Vec<(LocalId, Expr)>) -> Result<(), Refusal> {
    match (part.timing, &mut part.kind) {
        (Timing::Plain, _) => {}
        (Timing::Output, _) => {
            // Beyond the program's own. Functions do not nest, so each may count from the same start.
            let parameter = LocalId(usize::MAX - sources.len());
            sources.push((parameter, part.clone()));
            part.kind = Kind::Local(parameter);
        }
        (_, Kind::List(items)) => {
            items.iter_mut().try_for_each(|item| bind_outputs(&mut item.value, sources))?;
        }
        (_, Kind::Map(entries)) => {
            entries.iter_mut().try_for_each(|entry| bind_outputs(&mut entry.value, sources))?;
        }
        _ => {
            let reason = "This language cannot wait here for the outputs inside this value.";
            return Err(Refusal::new(&part.path, reason));
        }
    }
    part.timing = Timing::Plain;
    Ok(())
}

/// The value's JSON text, as an output if it holds one.
pub(super) fn json_of(value: &Expr) -> Result<Expr, Refusal> {
    let mut has_asset = false;
    value.visit(&mut |part| has_asset |= matches!(part.ty, Type::Asset | Type::Archive));
    if has_asset {
        let reason =
            "This language sends the value as JSON, which cannot hold an asset or an archive.";
        return Err(Refusal::new(&value.path, reason));
    }
    awaited(value, Some(Builtin::ToJson))
}

/// Names the one parameter of a function over `sources`, and has each source written as its part
/// of that. `item` gives the code for a tuple's item at a position, and is told whether that item
/// is a tuple itself.
pub(super) fn parameter_for(
    names: &mut Names,
    sources: &[(LocalId, Expr)],
    item: TupleItem,
) -> String {
    let parameter = names.parameter(match sources {
        [(_, Expr { kind: Kind::Access(_, steps), .. })] => {
            steps.last().map_or("value", Step::hint)
        }
        [_] => "value",
        _ => "values",
    });
    spell(names, sources, &parameter, item);
    parameter
}

type TupleItem<'a> = &'a dyn Fn(usize, bool) -> String;

fn spell(names: &mut Names, sources: &[(LocalId, Expr)], whole: &str, item: TupleItem) {
    if let [(only, _)] = sources {
        return names.spell(*only, whole.to_owned());
    }
    for (group, position) in sources.chunks(group_size(sources.len())).zip(1..) {
        spell(names, group, &format!("{whole}.{}", item(position, group.len() > 1)), item);
    }
}

/// The outputs as one: itself, a tuple, or a tuple of tuples.
pub(super) fn tupled(outputs: &[Doc], tuple: &mut dyn FnMut(Vec<Doc>) -> Doc) -> Doc {
    if let [only] = outputs {
        return only.clone();
    }
    let groups =
        outputs.chunks(group_size(outputs.len())).map(|group| tupled(group, tuple)).collect();
    tuple(groups)
}

fn group_size(count: usize) -> usize {
    count.div_ceil(TUPLE_SIZE).max(1)
}

/// A literal of a 32-bit integer, or of a double if the type is not an integer.
pub(super) fn numeral(value: f64, expr: &Expr) -> Result<String, Refusal> {
    let digits = number(value);
    if expr.ty != Type::Int {
        return Ok(if digits.contains(['.', 'e']) { digits } else { digits + ".0" });
    }
    if value < f64::from(i32::MIN) || value > f64::from(i32::MAX) {
        let reason = "This language's SDKs take whole numbers only up to 2147483647. Choose another language.";
        return Err(Refusal::new(&expr.path, reason));
    }
    Ok(digits)
}

/// A timeout such as `1h30m`, as a count of the largest unit that divides it. The unit is in the
/// plural: `Hours`, `Minutes`, `Seconds` or `Milliseconds`.
pub(super) fn duration(timeout: &Expr) -> Result<(u64, &'static str), Refusal> {
    let units =
        [(3_600_000, "Hours"), (60_000, "Minutes"), (1_000, "Seconds"), (1, "Milliseconds")];
    let milliseconds = timeout.as_literal_text().and_then(milliseconds);
    milliseconds
        .and_then(|total| {
            let (size, unit) = units.into_iter().find(|(size, _)| total % size == 0)?;
            Some((total / size, unit)).filter(|(count, _)| i32::try_from(*count).is_ok())
        })
        .ok_or_else(|| {
            let reason =
                "This language needs the timeout written out in h, m, s or ms, such as 1h30m.";
            Refusal::new(&timeout.path, reason)
        })
}

fn milliseconds(text: &str) -> Option<u64> {
    let total = Dialect::GO.nanoseconds(text)? / 1e6;
    (total >= 0.0 && total.fract() == 0.0).then_some(total as u64)
}

/// The constant for a literal of an enum, as Pulumi's generators name it.
pub(super) fn enum_constant(choices: &Member, literal: &Kind) -> String {
    let written = match literal {
        Kind::String(text) => text.clone(),
        Kind::Number(value) => number(*value),
        _ => String::new(),
    };
    let named = choices.value_names.iter().find(|(value, _)| {
        value.as_str().map_or_else(|| value.to_flow() == written, |text| text == written)
    });
    constant_named(named.map_or(written.as_str(), |(_, name)| name))
}

pub(super) fn constant_named(name: &str) -> String {
    let spelt = ["Zero", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine"];
    let digit = name.parse().ok().filter(|_| name.len() == 1).and_then(|at: usize| spelt.get(at));
    let name = digit.copied().unwrap_or(if name == "*" { "Asterisk" } else { name });
    let mut constant = String::new();
    for character in name.chars() {
        if character.is_alphanumeric() {
            constant.push(character);
        } else if !constant.ends_with('_') {
            constant.push('_');
        }
    }
    if constant.starts_with(|c: char| c.is_ascii_digit()) {
        constant.insert(0, '_');
    }
    upper_first(&constant)
}

/// A text for an XML element or attribute.
pub(super) fn xml(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}

/// A member's module as the parts of a package or a namespace. `renames` is the language's table of
/// modules with another name.
pub(super) fn module_parts(member: &Member, language: &str, renames: &str) -> Vec<String> {
    match member.package.fact(&[language, renames, &member.module]) {
        Some(renamed) if !member.module.is_empty() => {
            renamed.split(['.', '/']).map(str::to_owned).collect()
        }
        _ if member.module.is_empty() => Vec::new(),
        _ => member.module_path(language, renames),
    }
}
