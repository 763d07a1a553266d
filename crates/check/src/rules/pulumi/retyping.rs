//! Text config that Pulumi YAML reads as something else.

use std::cell::LazyCell;

use stackform_model::{
    File, Fix, Severity,
    catalog::{Class, Shape},
    config_keys,
    program::{Builtin, Declaration, Expr, Mention, Program, Retyped, Role, Scope, builtin_name},
    words,
};
use stackform_yaml::{Edit, IndexMap, Path, Segment};

use super::references::is_whole;
use crate::{
    rules::{Report, Rule, declared},
    secrets::{self, Findings},
};

pub(in crate::rules) const RETYPED: Rule = Rule {
    code: "pulumi/config-retyped",
    severity: Severity::Error,
    applies_to: &[],
    explanation: "Pulumi YAML gives text config a type by its look, so a default of \"16.10\" is \
        deployed as 16.1, and \"4\" is sent as a number. It is an error where that is refused, and \
        otherwise a warning. A key that is declared and referred to with the project's name before \
        it keeps its text, whether that is the default or a stack's value.",
    failing: "name: shop\nruntime: yaml\nconfig:\n  tag: {type: string, default: \"16.10\"}\noutputs:\n  image: {fn::join: [\":\", [postgres, \"${tag}\"]]}",
    passing: "name: shop\nruntime: yaml\nconfig:\n  shop:tag: {type: string, default: \"16.10\"}\noutputs:\n  image: {fn::join: [\":\", [postgres, \"${shop:tag}\"]]}",
    check: declared,
};

/// A fix holds a copy of each string that it rewrites. Past this, entries are reported without one.
const MAX_COPIED_BYTES: usize = 16 << 20;

/// A place where a provider's rule refuses what a config entry is retyped to.
#[derive(Debug)]
pub(in crate::rules) struct RefusedUse {
    pub entry: Path,
    pub place: Path,
    pub code: &'static str,
}

/// How a value stands in the string, key or call that refers to it.
#[derive(Clone, Copy, PartialEq)]
enum Position {
    InsideText,
    /// A whole key, or the argument of a builtin that takes only text.
    TextOnly,
    Whole,
}

struct Use<'a> {
    owner: &'a Declaration,
    mention: &'a Mention,
    position: Position,
}

pub(in crate::rules) fn check<'a>(
    program: &Program,
    refused: impl Iterator<Item = &'a RefusedUse>,
    report: &mut Report,
) {
    if program.with_role(Role::Config).all(|entry| entry.retyped_default.is_none()) {
        return;
    }
    let mut refused_at = IndexMap::default();
    for RefusedUse { entry, place, .. } in refused {
        refused_at.entry(entry).or_insert(place);
    }
    let uses_by_entry = retyped_uses(program);
    let findings = LazyCell::new(|| Findings::secrets(program));
    let mut bytes_left = MAX_COPIED_BYTES;
    for entry in program.with_role(Role::Config) {
        let Some(retyped) = entry.retyped_default else { continue };
        let Some(uses @ [first, ..]) = uses_by_entry.get(&entry.path).map(Vec::as_slice) else {
            continue;
        };
        let is_refused =
            |one: &&Use| one.position == Position::TextOnly && retyped.class != Some(Class::Text);
        let by_engine = uses.iter().find(is_refused).map(|one| &one.mention.path);
        let refusal = by_engine.or(refused_at.get(&entry.path).copied());
        let name = name_that_keeps_text(program, entry);
        if name.is_none() && refusal.is_none() && retyped.keeps_spelling {
            continue;
        }
        // An inherited default is written in another file.
        let path = match entry.is_inherited {
            true => refusal.unwrap_or(&first.mention.path).clone(),
            false => entry.value_path(),
        };
        let message = message(entry, retyped, refusal, name.as_deref());
        let copied = uses.iter().filter_map(|one| one.mention.written(program)).map(str::len).sum();
        let has_room = bytes_left.checked_sub(copied).inspect(|left| bytes_left = *left).is_some();
        let fix = name.filter(|_| has_room).map(|name| keep_text(program, entry, uses, &name));
        // Under its new name, a stack's secret value stays secret only if it is declared so.
        let fix = fix.map(|fix| match may_be_secret(program, entry, uses, &findings) {
            true => Fix::choice(fix.title + ", and never as a secret", fix.edits),
            false => fix,
        });
        let fixes = as_integer(program, entry, uses).into_iter().chain(fix);
        let severity = if refusal.is_some() { Severity::Error } else { Severity::Warning };
        let source = entry.source.clone().filter(|_| program.stack().is_some());
        report.at_path(&RETYPED, path, message).fixes(fixes).at_most(severity).resting_on(source);
    }
}

/// By the path of the config entry.
fn retyped_uses(program: &Program) -> IndexMap<&Path, Vec<Use<'_>>> {
    let mut uses: IndexMap<_, Vec<_>> = IndexMap::default();
    for owner in program.declarations().iter().filter(|one| !one.is_inherited) {
        for mention in &owner.mentions {
            let root = &mention.reference.root;
            if let Some(entry) = program.named(root)
                && program.retyped(entry, root).is_some()
            {
                let position = position(program, owner, mention);
                uses.entry(&entry.path).or_default().push(Use { owner, mention, position });
            }
        }
    }
    uses
}

fn position(program: &Program, owner: &Declaration, mention: &Mention) -> Position {
    use Builtin::*;
    if mention.in_key {
        let key = mention.written(program).map(Expr::of_string);
        let is_whole_key = matches!(key, Some(Expr::Reference(_)));
        return if is_whole_key { Position::TextOnly } else { Position::InsideText };
    }
    if !is_whole(owner, mention) {
        return Position::InsideText;
    }
    let nearest_key = mention.path.segments().iter().rev().find_map(Segment::as_key);
    let called = nearest_key.and_then(builtin_name).unwrap_or_default();
    let takes_only_text = [Join, Split, ToBase64, FromBase64, Sha1, ReadFile, StringAsset];
    match takes_only_text.iter().any(|builtin| builtin.name().eq_ignore_ascii_case(called)) {
        true => Position::TextOnly,
        false => Position::Whole,
    }
}

/// None for another package's key, which cannot be declared so.
fn name_that_keeps_text(program: &Program, entry: &Declaration) -> Option<String> {
    let key = program.own_key(&entry.name).unwrap_or(&entry.name);
    let project = program.name().filter(|_| !key.contains(':'))?;
    Some(format!("{project}:{key}"))
}

/// It quotes no default, since that may be a password.
fn message(
    entry: &Declaration,
    retyped: Retyped,
    refusal: Option<&Path>,
    name: Option<&str>,
) -> String {
    let read_as = match retyped.class {
        Some(Class::Text) => "JSON",
        Some(class) => class.noun(),
        None => "no value",
    };
    let effect = match (refusal, retyped.class) {
        (Some(place), _) => format!(", which {place} does not take"),
        _ if retyped.keeps_spelling => ", not as text".to_owned(),
        (_, Some(Class::Number)) => ", which changes its text, as 1.10 becomes 1.1".to_owned(),
        _ => ", which changes its text".to_owned(),
    };
    let advice = match name {
        Some(name) => format!("To keep the text, declare it and refer to it as {name}."),
        None => "Write the value out where it is used.".to_owned(),
    };
    let key = words::quoted(&entry.name);
    let is_set = entry.source.as_ref().is_some_and(|source| source.file == File::Stack);
    let value = if is_set { "this stack's value" } else { "the default" };
    format!("Pulumi YAML reads {value} of {key} as {read_as}{effect}. {advice}")
}

/// Whether some stack may set it as a secret.
fn may_be_secret(program: &Program, entry: &Declaration, uses: &[Use], found: &Findings) -> bool {
    let key = program.own_key(&entry.name).unwrap_or(&entry.name);
    let places = || uses.iter().map(|one| secrets::name_of(program.root(), &one.mention.path));
    let is_named = places().flatten().chain([key]).any(secrets::may_hold_secret);
    let in_full = format!("{}:{key}", program.name().unwrap_or_default());
    let is_secure = [key, &in_full].iter().any(|key| program.stacks.secure_keys.contains(*key));
    if is_named || is_secure || found.reached_config.contains(&*entry.name) {
        return true;
    }
    let is_switch = entry.retyped_default.is_some_and(|one| one.class == Some(Class::Bool));
    let is_plain =
        is_switch || secrets::names_a_setting(key) || places().all(|place| place == Some("image"));
    !is_plain && !program.stacks.are_all_seen
}

/// For a whole number that some place may want as one, and none needs as text.
fn as_integer(program: &Program, entry: &Declaration, uses: &[Use]) -> Option<Fix> {
    let scope = Scope::new(program);
    let needs_text = |one: &Use| one.position != Position::InsideText && wants_text(&scope, one);
    if uses.iter().any(needs_text) || uses.iter().all(|one| wants_text(&scope, one)) {
        return None;
    }
    entry.retyped_default.filter(|one| one.keeps_spelling && !entry.is_inherited)?;
    let number: i64 = entry.config()?.default?.as_str()?.parse().ok()?;
    let mut edits = vec![Edit::set(&entry.value_path(), number)];
    if entry.value.as_map().is_some() {
        edits.push(Edit::set(&entry.part_path("type"), "integer"));
    }
    Some(Fix::choice("Declare it with type: integer", edits))
}

fn wants_text<'a>(scope: &'a Scope<'a>, one: &Use) -> bool {
    one.position != Position::Whole
        || one.owner.role == Role::Output && one.mention.path == one.owner.path
        || matches!(scope.field(&one.mention.path).shape(), Shape::String)
}

/// Safe unless a place may count on the retyped value, as a port that takes a number or a name does.
fn keep_text(program: &Program, entry: &Declaration, uses: &[Use], name: &str) -> Fix {
    let scope = Scope::new(program);
    let mentions: Vec<_> = uses.iter().map(|one| one.mention).collect();
    let edits = config_keys::rename(program, entry, &mentions, name);
    let safe = uses.iter().all(|one| wants_text(&scope, one));
    Fix { safe, ..Fix::choice(format!("Keep its text, as {name}"), edits) }
}
