//! From the fields that differ to what Pulumi does about them.

use std::sync::Arc;

use stackform_model::{
    File, Fix,
    catalog::{Kind, Refused, package_of},
    identity,
    nesting::{Parent, parent_of},
    program::{Declaration, Field, Program, Role, SECTIONS, Scope},
    replacement::property_paths,
    words,
};
use stackform_yaml::{IndexMap, IndexSet, Path, Value};

use super::{
    Action, Change, Effect, FieldChange, Sides, Transition,
    fields::Walk,
    order,
    pairs::{Pair, Pairing},
    providers,
};

const MAX_NAMED: usize = 8;
const NAME_MAY_BE_TAKEN: &str = "Pulumi creates before it deletes, so its name may still be taken.";

pub(super) fn of_project(sides: &Sides) -> Option<Change> {
    let (old, new) = (Scope::new(sides.old.program), Scope::new(sides.new.program));
    let (old, new) = (old.field(&Path::root()), new.field(&Path::root()));
    let mut keys = Vec::new();
    for child in new.children().iter().chain(&old.children()) {
        let key = child.key_text().unwrap_or_default();
        let is_section = SECTIONS.iter().any(|(name, _)| name.eq_ignore_ascii_case(&key));
        if !is_section && !keys.contains(&key) {
            keys.push(key);
        }
    }
    let mut walk = Walk::new(sides, Effect::None);
    keys.iter().for_each(|key| walk.compare_named(&old.key(key), &new.key(key)));
    let mut change = Change { fields: walk.found, ..Change::new(new.owner(), Action::Edit) };
    change.name = sides.new.program.name().unwrap_or("project").to_owned();
    if sides.old.program.name().is_some_and(|name| name != change.name) {
        let note = "Under another name it is another project, with none of these resources yet. \
            Move each stack with pulumi stack rename.";
        change.notes.push(note.to_owned());
    }
    Some(change).filter(|change| !change.fields.is_empty())
}

/// The last is about the new declaration.
pub(super) fn of_pair(sides: &Sides, pair: &Pair) -> Vec<Change> {
    let new = pair.new;
    match pair.old {
        None if new.role != Role::Resource || new.is_read() => vec![Change::new(new, Action::Add)],
        None => vec![Change::new(new, arrival(new))],
        Some(old) if new.role == Role::Resource => of_resource(sides, old, new, pair.pairing),
        Some(old) => Vec::from_iter(of_value(sides, old, new)),
    }
}

fn arrival(resource: &Declaration) -> Action {
    let options = resource.part("options");
    let is_adopted =
        options.and_then(|options| stackform_model::program::part(options, "import")).is_some();
    if is_adopted { Action::Import } else { Action::Create }
}

/// Config, a variable or an output. What it does to resources is told at their fields.
fn of_value(sides: &Sides, old: &Declaration, new: &Declaration) -> Option<Change> {
    if old.value == new.value {
        return None;
    }
    let (before, after) = (Scope::new(sides.old.program), Scope::new(sides.new.program));
    let mut walk = Walk::new(sides, Effect::None);
    if new.role == Role::Lookup && old.role == new.role {
        walk.compare(&before.inputs(old), &after.inputs(new));
    }
    let is_of_stack =
        |one: &Declaration| one.source.as_ref().is_some_and(|it| it.file == File::Stack);
    if new.role == Role::Config && (is_of_stack(old) || is_of_stack(new)) {
        // A stack sets the value alone, and the rest of its entry is made up.
        walk.compare(&before.field(&old.value_path()), &after.field(&new.value_path()));
    } else if walk.found.is_empty() {
        walk.compare(&before.whole(old), &after.whole(new));
    }
    let mut change = Change { fields: walk.found, ..Change::new(new, Action::Edit) };
    // A platform that knows its provider's settings tells at each resource what they do.
    let is_told = |package: &&str| {
        sides.views_for(package).is_some_and(|views| views.provider_change.is_some())
    };
    let package = super::configured(new).filter(|package| !is_told(package));
    let resources = sides.new.program.with_role(Role::Resource);
    if let Some(package) = package
        && resources.filter_map(|one| one.token.as_deref()).any(|it| package_of(it) == package)
    {
        change.action = Action::MayReplace;
        change.notes.push(format!(
            "This sets up the {package} provider, which decides whether its resources are replaced."
        ));
    }
    Some(change).filter(|change| !change.fields.is_empty())
}

fn of_resource(
    sides: &Sides,
    old: &Declaration,
    new: &Declaration,
    pairing: Pairing,
) -> Vec<Change> {
    let (before, after) = (Scope::new(sides.old.program), Scope::new(sides.new.program));
    let (was, is) = (before.whole(old), after.whole(new));
    let mut change = Change::new(new, Action::Edit);
    let is_retyped = identity::type_of(sides.old.program.catalog(), old)
        != identity::type_of(sides.new.program.catalog(), new);
    let is_managed = !old.is_read() && !new.is_read();
    let usual = match &new.kind {
        _ if !is_managed || matches!(pairing, Pairing::Renamed | Pairing::Reidentified) => {
            Effect::None
        }
        Some(kind) if knows_replacements(kind) => Effect::Updates,
        _ => Effect::MayReplace,
    };
    let mut walk = Walk::new(sides, usual);
    let views = sides.views_of(new).filter(|_| !is_retyped);
    if let Some(views) = views {
        walk.ruling = views.ruling;
    }
    walk.ignored = property_paths(&is, "ignoreChanges");
    walk.replacing = property_paths(&is, "replaceOnChanges");
    if !is_retyped || pairing == Pairing::Aliased {
        walk.compare(&before.inputs(old), &after.inputs(new));
    }
    change.fields = walk.found;
    let input_count = change.fields.len();
    if usual == Effect::MayReplace && change.fields.iter().any(|field| field.effect == usual) {
        change.notes.push(match new.kind {
            _ if new.is_provider() => "A provider decides which of its settings replace it.".into(),
            Some(_) => "Its schema does not list every change that replaces it.".into(),
            None => "No loaded schema covers its type, to say which changes replace it.".to_owned(),
        });
    }
    change.fields.extend(settings(sides, &was, &is, pairing));
    let effect = change.fields.iter().map(|field| field.effect).min().unwrap_or(Effect::None);
    change.action = match effect {
        Effect::Replaces => Action::Replace,
        Effect::MayReplace => Action::MayReplace,
        Effect::Updates => Action::Update,
        Effect::MayUpdate => Action::MayUpdate,
        Effect::None => Action::Edit,
    };
    if is_managed {
        let mut settings = change.fields.iter().skip(input_count);
        let is_by_option = settings.any(|field| field.effect == Effect::Replaces);
        let is_inherited = inherit(sides, &was, &is, &mut change);
        let is_by_input = walk.provider_replaces && !is_by_option && !is_inherited;
        settle_order(sides, &was, &is, pairing, is_by_input, &mut change);
    } else if !old.is_read() {
        change.action = Action::MayReplace;
        change.notes.push("It is now only read. Unless the ID is its own, it is deleted.".into());
    } else if !new.is_read() {
        change.action = arrival(new);
    }
    let keep = || {
        let edit = is.field("options.aliases").append(Value::map([("name", old.logical_name())]));
        Some(Fix::choice("Keep it, by adding an alias", [edit]))
    };
    match pairing {
        Pairing::Renamed => {
            let mut deletion = of_removal(sides, old);
            let note = format!("It seems to be renamed to {}, with no alias.", new.name);
            deletion.notes.insert(0, note);
            deletion.alias = keep();
            change.action = arrival(new);
            change.notes = vec![format!("It seems to be {} under a new name.", old.name)];
            change.warnings.clear();
            if change.action == Action::Create && may_keep_name_taken(sides, &was, &is) {
                change.notes.push(NAME_MAY_BE_TAKEN.to_owned());
            }
            return vec![deletion, change];
        }
        Pairing::Reidentified if is_managed && !is_retyped => change.alias = keep(),
        Pairing::Aliased if change.action.is_destructive() => {
            change.notes.push(format!("It was named {}.", old.logical_name()));
        }
        Pairing::Aliased => change.notes.push(format!("An alias keeps {}.", old.logical_name())),
        _ if old.name != new.name => {
            change.notes.push(format!("Its key was {}. Its name in Pulumi stays.", old.name));
        }
        _ => {}
    }
    if change.action == Action::Replace {
        if change.is_anew && may_keep_name_taken(sides, &was, &is) {
            change.notes.push(NAME_MAY_BE_TAKEN.to_owned());
        }
        describe_replacement(&was, &is, &mut change);
    } else if change.action == Action::Update {
        let fixed = new.kind.iter().flat_map(|kind| &kind.overlay.removal.fixed);
        let mut updates = change.fields.iter().filter(|field| field.effect == Effect::Updates);
        let fixed: Vec<_> = fixed.map(|path| is.inputs().field(path)).collect();
        let breach = updates.find(|it| fixed.iter().any(|one| it.path.starts_with(one.path())));
        change.refusal = breach.map(|field| {
            format!("{} cannot change once it exists. That takes a new one.", field.label)
        });
    }
    if let Some(views) = views.filter(|_| is_managed && change.action <= Action::MayUpdate) {
        let transition = Transition::new(was.inputs(), is.inputs(), change.action, &change.fields);
        for caveat in (views.caveats)(&transition) {
            change.add_caveat(caveat);
        }
    }
    let is_silent =
        change.fields.is_empty() && change.notes.is_empty() && change.warnings.is_empty();
    if is_silent { Vec::new() } else { vec![change] }
}

/// Whether it is a new resource to Pulumi, and otherwise whether the old one is deleted first.
fn settle_order(
    sides: &Sides,
    was: &Field,
    is: &Field,
    pairing: Pairing,
    is_by_input: bool,
    change: &mut Change,
) {
    let is_moved = changes_parent(was, is);
    change.is_anew = is_moved || matches!(pairing, Pairing::Renamed | Pairing::Reidentified);
    if is_moved && change.action != Action::Replace {
        let why = "One of its ancestors moves. To Pulumi, that makes it another resource.";
        change.raise(Action::Replace, why.to_owned());
    }
    if change.is_anew {
        return;
    }
    if let Some(first) = order::deleted_with(sides, was) {
        let why = format!("It depends on {first}, which is deleted before it is created again.");
        change.raise(Action::Replace, why);
        change.deletes_first = true;
    } else if change.action == Action::Replace {
        change.deletes_first = order::deletes_first(sides, was, is, is_by_input);
    }
}

/// A loaded schema marks only some of what replaces: a provider decides the rest in its code.
fn knows_replacements(kind: &Kind) -> bool {
    !kind.is_provider() && kind.is_bundled()
}

/// What differs beside the properties.
fn settings(sides: &Sides, was: &Field, is: &Field, pairing: Pairing) -> Vec<FieldChange> {
    let (old, new) = (was.owner(), is.owner());
    let is_managed = !old.is_read() && !new.is_read();
    let mut found = Vec::new();
    let mut compare = |path: &str, effect: Effect, note: Option<&str>| {
        let mut walk = Walk::new(sides, Effect::None);
        walk.compare_named(&was.field(path), &is.field(path));
        let effect = if is_managed && pairing != Pairing::Renamed { effect } else { Effect::None };
        let note = note.filter(|_| effect != Effect::None).map(str::to_owned);
        found.extend(walk.found.into_iter().map(|one| FieldChange {
            effect,
            note: note.clone().or(one.note),
            ..one
        }));
    };
    let identity = if pairing == Pairing::Reidentified { Effect::Replaces } else { Effect::None };
    let by_identity = Some("To Pulumi, that makes it another resource.");
    let token = |one: &Declaration| one.kind.as_ref().map(|kind| kind.token.clone());
    if identity::type_of(sides.old.program.catalog(), old)
        != identity::type_of(sides.new.program.catalog(), new)
    {
        compare("type", identity, by_identity);
    } else if token(old) != token(new) {
        compare("type", Effect::Updates, None);
    }
    if old.logical_name() != new.logical_name() {
        compare("name", identity, by_identity);
    }
    compare("get", Effect::None, None);
    compare("defaultProvider", Effect::None, None);
    let options = [is, was].map(|resource| resource.key("options").children());
    let mut keys: Vec<_> = options.iter().flatten().filter_map(Field::key_text).collect();
    keys.sort_by_cached_key(|key| key.to_lowercase());
    keys.dedup_by_key(|key| key.to_lowercase());
    for key in keys {
        let path = format!("options.{key}");
        let is_in_both = was.field(&path).is_set() && is.field(&path).is_set();
        let (effect, note) = match key.to_lowercase().as_str() {
            "parent" if changes_parent(was, is) => (Effect::Replaces, by_identity),
            "provider"
                if !providers::is_settled(sides, was, is)
                    && !providers::is_same_declared(sides, &was.provider(), &is.provider()) =>
            {
                (Effect::MayReplace, Some("That depends on how the providers differ."))
            }
            "replacementtrigger" if is_in_both => (Effect::Replaces, None),
            "import" if is.field(&path).is_set() => {
                (Effect::MayReplace, Some("Another ID than its own replaces it."))
            }
            _ => (Effect::None, None),
        };
        compare(&path, effect, note);
    }
    found
}

/// A URN holds the types of a resource's ancestors, though not their names. An alias of the resource,
/// or of an ancestor, can give the parent that it had.
fn changes_parent(was: &Field, is: &Field) -> bool {
    let type_of = |resource: &Field| identity::type_of(resource.catalog(), resource.owner());
    let mut old_parents = was.ancestry().skip(1).map(|parent| type_of(&parent));
    let mut new_parents = is.ancestry().skip(1).map(|parent| type_of(&parent));
    for resource in is.ancestry() {
        let (old_parent, new_parent) = (old_parents.next(), new_parents.next());
        let gives_old_parent = |alias: &Field| {
            let parent = alias.key("parent");
            match parent.targets().first() {
                Some((named, _)) => Some(type_of(named)) == old_parent,
                None if alias.key("noParent").bool() == Some(true) => old_parent.is_none(),
                None => {
                    let is_urn = alias.value().and_then(Value::as_map).is_none();
                    is_urn || alias.key("urn").is_set() || parent.is_set()
                }
            }
        };
        if resource.field("options.aliases").children().iter().any(gives_old_parent) {
            return false;
        }
        if old_parent != new_parent {
            return true;
        }
    }
    false
}

/// An option that a resource takes from its parent unless it sets its own.
pub(super) fn is_on(resource: &Field, option: &str) -> bool {
    resource.ancestry().find_map(|one| one.key("options").key(option).bool()) == Some(true)
}

/// Replacements that Pulumi makes for another resource's sake. True if there certainly is one.
fn inherit(sides: &Sides, was: &Field, is: &Field, change: &mut Change) -> bool {
    let mut is_replaced = providers::apply(sides, was, is, change);
    let mut deleted_with = is.ancestry().map(|one| one.field("options.deletedWith"));
    let mut ties = is.each("options.replaceWith[]");
    ties.extend(deleted_with.find(Field::is_set));
    for tie in ties {
        let option = if tie.is_item() { "replaceWith" } else { "deletedWith" };
        for (_, leader) in tie.targets() {
            if let Some(action) = sides.destruction_of(&leader.root) {
                change.raise(action, format!("{option} ties it to {}.", leader.root));
                is_replaced |= action == Action::Replace;
            }
        }
    }
    is_replaced
}

fn describe_replacement(was: &Field, is: &Field, change: &mut Change) {
    let (old, new) = (was.inputs(), is.inputs());
    let name = |inputs: &Field| identity::own_name(inputs.scope().program(), inputs.owner());
    if is_on(was, "retainOnDelete") {
        change.notes.push("retainOnDelete leaves the old one running.".to_owned());
    } else {
        if change.deletes_first {
            change.notes.push("The old one is deleted first.".to_owned());
        }
        change.notes.extend(old.kind().and_then(|kind| kind.overlay.removal.loses.clone()));
    }
    let removal = old.kind().map(|kind| &kind.overlay.removal);
    // Turning protect off lets Pulumi replace a resource, but not delete it for another's sake.
    let is_protected = is_on(was, "protect") && (is_on(is, "protect") || change.is_anew);
    change.refusal = is_protected
        .then(|| "Pulumi refuses to replace it while protect is on.".to_owned())
        .or_else(|| refusal(&removal?.refused, &old).filter(|_| !is_on(was, "retainOnDelete")))
        .or_else(|| {
            refusal(&removal?.replacement_refused, &new).filter(|_| name(&old) != name(&new))
        });
}

/// Where the platform does not say what a name is unique in.
fn may_keep_name_taken(sides: &Sides, was: &Field, is: &Field) -> bool {
    let name = |resource: &Field| identity::own_name(resource.scope().program(), resource.owner());
    let address = sides.views_of(is.owner()).and_then(|views| (views.address)(&is.inputs()));
    address.is_none() && name(is).is_some() && name(is) == name(was)
}

fn refusal(cases: &[Refused], inputs: &Field) -> Option<String> {
    let case = cases.iter().find(|case| inputs.meets(&case.when) == Some(true));
    case.map(|case| case.message.clone())
}

pub(super) fn of_removal(sides: &Sides, old: &Declaration) -> Change {
    if old.role != Role::Resource || old.is_read() {
        return Change::new(old, Action::Remove);
    }
    let scope = Scope::new(sides.old.program);
    let (was, inputs) = (scope.whole(old), scope.inputs(old));
    let removal = old.kind.as_ref().map(|kind| &kind.overlay.removal);
    let kept_when = removal.map(|removal| &removal.kept_when[..]).unwrap_or_default();
    let mut change = Change::new(old, Action::Release);
    if is_on(&was, "retainOnDelete") {
        change.notes.push("retainOnDelete leaves it running, outside the stack.".to_owned());
    } else if !kept_when.is_empty() && inputs.meets(kept_when) == Some(true) {
        let fields = words::join_and(kept_when.iter().map(|condition| condition.path.as_str()));
        change.notes.push(format!("Its {fields} leaves it running, outside the stack."));
    } else {
        change.action = Action::Delete;
        change.notes.extend(removal.and_then(|removal| removal.loses.clone()));
        change.refusal = removal.and_then(|removal| refusal(&removal.refused, &inputs));
    }
    if is_on(&was, "protect") {
        change.refusal =
            Some("Pulumi refuses while protect is on. Deploy it with protect off first.".into());
    }
    change
}

/// A parent, such as a cluster, takes with it what it holds, even where Pulumi sees no change.
pub(super) fn name_contained(old: &Program, pairs: &[Pair], changes: &mut [Change]) {
    let lost = changes.iter().filter(|change| change.action <= Action::Replace);
    let lost: IndexSet<String> = lost.map(|change| change.name.clone()).collect();
    if lost.is_empty() {
        return;
    }
    let mut lodgers: IndexMap<Arc<str>, Vec<&str>> = IndexMap::default();
    let scope = Scope::new(old);
    for Pair { old: before, new, .. } in pairs {
        let Some(before) = before.filter(|_| !lost.contains(&*new.name)) else { continue };
        let Some(Parent::InDesign(parent)) = parent_of(&Scope::new(old).inputs(before)) else {
            continue;
        };
        let is_retained = |parent| is_on(&scope.whole(parent), "retainOnDelete");
        if lost.contains(&*parent) && !old.named(&parent).is_some_and(|parent| is_retained(parent))
        {
            lodgers.entry(parent).or_default().push(&new.name);
        }
    }
    for change in changes.iter_mut().filter(|change| change.action <= Action::Replace) {
        if let Some(names) = lodgers.get(change.name.as_str()) {
            let more = names.len().saturating_sub(MAX_NAMED);
            let named = names.iter().take(MAX_NAMED).map(|name| (*name).to_owned());
            let names = words::join_and(named.chain((more > 0).then(|| format!("{more} more"))));
            change.notes.push(format!(
                "Still in the design, but lost with it: {names}. Pulumi may not notice."
            ));
        }
    }
}
