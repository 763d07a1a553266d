//! Whether the old resource goes before the new one comes, and what follows from that. After
//! pulumi/pulumi 3.277.0, pkg/resource/deploy/step_generator.go.

use std::sync::Arc;

use stackform_model::{
    Fix,
    program::{Declaration, Field, Role, Scope},
    replacement::is_marked,
};
use stackform_yaml::IndexMap;

use super::{
    Action, Address, Caveat, Change, Effect, Sides, fields, meaning::Side, outcome::is_on,
    pairs::Pair,
};

/// Of the fields that are searched for a mark in one input.
const MAX_SEARCHED: usize = 4000;

/// `is_by_input`: the provider asks for the replacement, and not Pulumi itself.
pub(super) fn deletes_first(sides: &Sides, was: &Field, is: &Field, is_by_input: bool) -> bool {
    let by_provider = || {
        let views = sides.views_of(is.owner()).filter(|views| views.deletes_first)?;
        let new = (views.address)(&is.inputs())?;
        if new.always_deletes_first {
            return Some(true);
        }
        let old = (views.address)(&was.inputs())?;
        Some(old.name.text == new.name.text && are_same(sides, &old.name.late, &new.name.late))
    };
    let option = is.field("options.deleteBeforeReplace").bool();
    option.unwrap_or_else(|| is_by_input && by_provider() == Some(true))
}

/// The resource that takes this one with it by being deleted first. Pulumi asks the provider about
/// each input that depends on that resource, with the whole input unknown.
pub(super) fn deleted_with(sides: &Sides, was: &Field) -> Option<String> {
    if sides.deleted_first.is_empty() {
        return None;
    }
    let first_of = |field: &Field| {
        let mut outputs = sides.old.meaning(field).outputs.into_iter();
        outputs.find(|to| sides.deleted_first.contains(to.root.as_str())).map(|to| to.root)
    };
    let provider = was.provider().declaration().map(|provider| provider.name.to_string());
    let inputs = was.inputs().children();
    let by_input = || inputs.iter().find_map(|input| first_of(input).filter(|_| holds_mark(input)));
    let by_option = || was.each("options.replaceWith[]").iter().find_map(first_of);
    let by_provider = provider.filter(|name| sides.deleted_first.contains(name.as_str()));
    by_provider.or_else(by_option).or_else(by_input)
}

fn holds_mark(input: &Field) -> bool {
    // The name that Pulumi made up is among the deployed inputs.
    let naming = input.kind().and_then(|kind| kind.overlay.auto_name.as_ref());
    if naming
        .is_some_and(|naming| input.inputs().field(&naming.path).path().starts_with(input.path()))
    {
        return true;
    }
    let mut pending = vec![input.clone()];
    for _ in 0..MAX_SEARCHED {
        let Some(field) = pending.pop() else { break };
        if is_marked(&field) {
            return true;
        }
        pending.extend(field.children());
    }
    false
}

/// The old resources, by where they are in the cloud.
pub(super) type Holders = IndexMap<String, Arc<Declaration>>;

fn holders(sides: &Sides) -> Holders {
    let managed = sides.old.program.with_role(Role::Resource).filter(|one| !one.is_read());
    let filed = managed.filter_map(|one| {
        sides.old.steps.set(0);
        let scope = Scope::new(sides.old.program);
        let address = (sides.views_of(one)?.address)(&scope.inputs(one))?;
        Some((key(&sides.old, &address), one.clone()))
    });
    filed.collect()
}

fn key(side: &Side, address: &Address) -> String {
    let late = address.name.late.iter().chain(&address.place.late);
    let late: Vec<_> = late.map(|field| side.meaning(field).text).collect();
    format!("{}\n{}\n{}", address.name.text, address.place.text, late.join("\n"))
}

fn are_same(sides: &Sides, old: &[Field], new: &[Field]) -> bool {
    let is_same = |(old, new)| fields::difference(sides, old, new) == Effect::None;
    old.len() == new.len() && old.iter().zip(new).all(is_same)
}

/// Tells of a resource that is created while an old one still has its name.
pub(super) fn name_conflict(sides: &Sides, pair: &Pair, change: &Change) -> Option<Caveat> {
    if !matches!(change.action, Action::Create | Action::Replace | Action::MayReplace) {
        return None;
    }
    let views = sides.views_of(pair.new)?;
    let (before, after) = (Scope::new(sides.old.program), Scope::new(sides.new.program));
    let new = (views.address)(&after.inputs(pair.new))?;
    let holder = sides.holders.get_or_init(|| holders(sides)).get(&key(&sides.new, &new))?;
    let old = (views.address)(&before.inputs(holder))?;
    let is_certain = are_same(sides, &old.name.late, &new.name.late)
        && are_same(sides, &old.place.late, &new.place.late);
    let is_retained = is_on(&before.whole(holder), "retainOnDelete");
    if !is_certain || sides.deleted_first.contains(&*holder.name) && !is_retained {
        return None;
    }
    let is_own = pair.old.is_some_and(|old| old.name == holder.name) && !change.is_anew;
    let option = after.whole(pair.new).field("options.deleteBeforeReplace");
    if change.action == Action::MayReplace {
        let is_at_risk = is_own && !option.bool().unwrap_or(views.deletes_first);
        let text = "If it is replaced, the old one still has its name. Set deleteBeforeReplace.";
        return is_at_risk.then(|| Caveat::Warning(text.to_owned()));
    }
    let held = match holder.name == pair.new.name || is_own {
        true => "The old one".to_owned(),
        false => format!("The deployed {}", holder.name),
    };
    if new.takes_over {
        let text = format!("{held} has its name, so it is taken over and then deleted.");
        return (!is_retained).then_some(Caveat::Warning(text));
    }
    let advice = match (is_retained, is_own) {
        (true, _) => "retainOnDelete keeps that one, so give this one another name.",
        (false, true) => "Set deleteBeforeReplace, or give it another name.",
        (false, false) => "Keep that one with an alias, or give this one another name.",
    };
    let text = format!(
        "{held} still has its name when it is created, so it fails with \"already exists\". {advice}"
    );
    let remedy = (is_own && !is_retained && option.is_editable())
        .then(|| Fix::choice("Delete the old one first", [option.set(true)]));
    Some(Caveat::Stops(text, remedy))
}
