//! Takes out of an import the resources that the open design has already. Deployed, each pair would
//! fight over one object.

use stackform_model::{
    Design, actions,
    names::unqualified,
    program::{Declaration, Field, Program, Role, Scope},
};
use stackform_yaml::{IndexMap, IndexSet, Path, Value};

use super::{Entry, Fate, Importer, Outcome, Refusal, Report, merge};

/// By the key of an imported declaration, the one of the open design that takes its place.
type Originals<'a> = IndexMap<&'a str, &'a Declaration>;

/// `imported` holds the open design with everything added.
pub(super) fn leave_out(
    imported: Outcome,
    open: &Design,
    importers: &[&Importer],
) -> Result<Outcome, Refusal> {
    let merged = open.with_text(&imported.text).map_err(|cause| Refusal::general(cause.message))?;
    let program = merged.program();
    let declarations = program.declarations().iter().map(|one| &**one);
    let (old, new): (Vec<_>, Vec<_>) = declarations
        .filter(|one| one.role != Role::Output)
        .partition(|one| open.program().named(&one.name).is_some());
    let originals = originals(program, &old, &new, importers);
    if originals.is_empty() {
        return Ok(imported);
    }
    let repointed = |one: &Declaration| {
        let new_root = |root: &str| originals.get(root).map(|original| original.name.to_string());
        match one.is_verbatim() {
            true => one.value.clone(),
            false => with_texts(&one.value, &|written| actions::with_roots(written, &new_root)),
        }
    };
    let is_added = |one: &&Declaration| !originals.contains_key(&*one.name);
    let mentions = new.iter().copied().filter(is_added).flat_map(|one| &one.mentions);
    let used: IndexSet<&str> = mentions.map(|mention| mention.reference.root.as_str()).collect();
    let is_needed = |one: &&Declaration| one.role == Role::Resource || used.contains(&*one.name);
    let (added, dropped): (Vec<_>, Vec<_>) =
        new.iter().copied().partition(|one| is_added(one) && is_needed(one));

    let mut reasons = IndexMap::default();
    for one in dropped {
        let reason = match originals.get(&*one.name) {
            None => (false, "Only a resource that the open design has already uses it.".to_owned()),
            Some(original) if repointed(one) == original.value => {
                (false, format!("The open design has this already, as {}.", original.name))
            }
            Some(Declaration { name, .. }) => (
                true,
                format!(
                    "The open design has this already, as {name}, with other settings, and keeps those. \
                 To take these, delete {name} and import again."
                ),
            ),
        };
        reasons.insert(&*one.name, reason);
    }
    let section = |role: Role| {
        let own = added.iter().filter(|one| one.role == role);
        own.map(|one| (one.name.clone(), repointed(one))).collect()
    };
    let sections = [("config", section(Role::Config)), ("resources", section(Role::Resource))];
    let text = merge::added_to(open, sections).map_err(|error| Refusal::general(error.cause))?;
    let Outcome { mut resources, mut report, .. } = imported;
    let repeated = resources.iter().filter_map(|key| originals.get(key.as_str()));
    let repeats = repeated.map(|original| original.name.to_string()).collect();
    resources.retain(|key| !reasons.contains_key(key.as_str()));
    correct(&mut report, &reasons, resources.is_empty());
    Ok(Outcome { text, report, resources, repeats, ..imported })
}

fn originals<'a>(
    program: &'a Program,
    old: &[&'a Declaration],
    new: &[&'a Declaration],
    importers: &[&Importer],
) -> Originals<'a> {
    let identity = |one: &Declaration| identity(&Scope::new(program).inputs(one), importers);
    let known: IndexMap<_, _> = old.iter().filter_map(|one| Some((identity(one)?, *one))).collect();
    let mut originals = Originals::default();
    for repeat in new {
        let Some(original) = identity(repeat).and_then(|own| known.get(&own)) else { continue };
        originals.insert(&repeat.name, original);
        // The config that the two use under one name, but for its number, is the same too.
        let theirs: IndexMap<_, _> =
            config_of(program, original).map(|one| (unnumbered(&one.name), one)).collect();
        for config in config_of(program, repeat) {
            if let Some(same) = theirs.get(&unnumbered(&config.name)) {
                originals.insert(&config.name, same);
            }
        }
    }
    originals
}

fn config_of<'a>(
    program: &'a Program,
    user: &'a Declaration,
) -> impl Iterator<Item = &'a Declaration> {
    let named = user.mentions.iter().filter_map(|mention| program.named(&mention.reference.root));
    named.map(|one| &**one).filter(|one| one.role == Role::Config)
}

/// A key that is taken gets a number after it.
fn unnumbered(key: &str) -> &str {
    key.trim_end_matches(char::is_numeric).trim_end_matches('-')
}

/// Equal for resources that are one object in the cloud.
fn identity(inputs: &Field, importers: &[&Importer]) -> Option<Vec<String>> {
    let owner = inputs.owner();
    let token = inputs.kind().map(|kind| kind.short.as_str()).or(owner.token.as_deref())?;
    let platform = inputs.catalog().platform_of(token)?;
    let importer = importers.iter().find(|own| own.support.platform.name == platform.name)?;
    let fields = (importer.identity)(inputs);
    if owner.role != Role::Resource || !fields.first()?.is_set() {
        return None;
    }
    let text = |field: &Field| {
        let written = field.expression().map(Value::to_flow).unwrap_or_default();
        field.coerced_text().unwrap_or_else(|| written.split(['.', '}']).map(unnumbered).collect())
    };
    let mut parts = vec![token.to_owned(), inputs.provider_name()];
    for part in fields.iter().map(text) {
        parts.push(if part.is_empty() { "default".to_owned() } else { part });
    }
    Some(parts)
}

fn with_texts(value: &Value, change: &dyn Fn(&str) -> String) -> Value {
    match value {
        Value::String(text) => change(text).into(),
        Value::List(items) => Value::list(items.iter().map(|item| with_texts(item, change))),
        Value::Map(map) => Value::map(
            map.entries().iter().map(|(key, entry)| (key.clone(), with_texts(entry, change))),
        ),
        other => other.clone(),
    }
}

/// `reasons` holds, by the key of each declaration that was not added, whether that changes the
/// meaning, and why it was not.
fn correct(report: &mut Report, reasons: &IndexMap<&str, (bool, String)>, adds_nothing: bool) {
    let (mut flagged, mut repeated, mut added) =
        (IndexSet::default(), IndexSet::default(), IndexSet::default());
    let field_of = |entry: &Entry| (entry.place(), entry.path.clone());
    for entry in &mut report.entries {
        let place = entry.to.as_deref().and_then(|to| to.parse::<Path>().ok()).unwrap_or_default();
        let key = place.segments().get(1).and_then(|key| key.as_key()).unwrap_or_default();
        if let Some((key, (differs, reason))) = reasons.get_key_value(key) {
            // Once for a resource is enough to read first.
            entry.important = *differs && flagged.insert(*key);
            (entry.fate, entry.to) = (Fate::LeftOut, None);
            entry.reason.clone_from(reason);
            repeated.insert(field_of(entry));
        } else if entry.to.is_some() {
            added.insert(field_of(entry));
        }
    }
    // A warning about how a field was translated is void once the translation is not added.
    let verdicts: IndexSet<_> = reasons.values().map(|(_, reason)| reason).collect();
    for entry in report.entries.iter_mut().filter(|entry| !verdicts.contains(&entry.reason)) {
        let field = field_of(entry);
        entry.important &= !adds_nothing && (!repeated.contains(&field) || added.contains(&field));
    }
    let entries = std::mem::take(&mut report.entries);
    report.extend(entries);
    // The key is the last word, and lacks the project's name.
    let keys: IndexSet<_> = reasons.keys().map(|key| unqualified(key)).collect();
    let is_spent = |command: &str| command.rsplit(' ').next().is_some_and(|key| keys.contains(key));
    report.commands.retain(|command| !adds_nothing && !is_spent(command));
}
