//! Objects that worked together, and that a change parts. A name or a selector reaches only its own
//! namespace, and Pulumi sees no change in the object that is left behind.

use stackform_insight::changes::{Caveat, Transition};
use stackform_model::{
    links::type_name,
    program::{Field, Index, Scope},
    words,
};

use crate::{
    naming,
    places::{identity, walk},
    read::{self, Workload},
    selecting::{self, selector},
    workloads::{self, namespace_key},
};

/// Of the objects that are filed under one label, or that use one name.
const MAX_FOLLOWED: usize = 24;
const MAX_NAMED: usize = 8;

/// By the key of each object that it names.
static USING: Index = Index {
    types: workloads::NAMED,
    keys: |inputs| uses(inputs).iter().map(|(_, used)| key(used)).collect(),
};

pub(super) fn parted(change: &Transition) -> Vec<Caveat> {
    let (old, new) = (&change.old, &change.new);
    let is_moved = namespace_key(old) != namespace_key(new);
    let is_renamed = change.changes(&new.field("metadata.name"));
    let mut texts = Vec::new();
    let mut tell = |start: &str, mut keys: Vec<String>, end: &str| {
        keys.sort();
        keys.dedup();
        let more = keys.len().saturating_sub(MAX_NAMED);
        keys.truncate(MAX_NAMED);
        keys.extend((more > 0).then(|| format!("{more} more")));
        if !keys.is_empty() {
            texts.push(format!("{start} {}{end}", words::join_and(keys)));
        }
    };
    let stay = if is_moved { ". A selector reaches only its own namespace." } else { "." };
    if let Some(workload) = Workload::of(new)
        && (is_moved || change.changes(&workload.pod().labels()))
    {
        let is_lost = |_: &Field, after: &Field| !selects(after, new);
        tell("Its pods are no longer selected by", kept(selecting(old), new, &is_lost), stay);
    }
    if is_moved {
        let pods = selector(old).into_iter().flat_map(|it| workloads::selected(&it));
        let pods = pods.take(MAX_FOLLOWED).map(Workload::into_cursor).collect();
        let is_lost = |_: &Field, after: &Field| !selects(new, after);
        tell("It no longer selects the pods of", kept(pods, new, &is_lost), stay);
        tell("It still names", out_of_reach(old, new), " in the namespace that it leaves.");
    }
    if is_moved || is_renamed {
        let users = old.scope().lookup_first(&USING, &key(old), MAX_FOLLOWED);
        let is_lost =
            |before: &Field, after: &Field| out_of_reach(before, after).contains(&key(old));
        tell("It is no longer where", kept(users, new, &is_lost), " will look for it by name.");
    }
    texts.into_iter().map(Caveat::Warning).collect()
}

fn key(object: &Field) -> String {
    object.owner().name.to_string()
}

/// The keys of those old objects that are in the new design too, and whose two versions pass a test.
fn kept(olds: Vec<Field>, new: &Field, test: &dyn Fn(&Field, &Field) -> bool) -> Vec<String> {
    let passes = |old: &&Field| {
        // Each has its own scope, since a scope follows only so many references.
        let (before, after) =
            (Scope::new(old.scope().program()), Scope::new(new.scope().program()));
        let declaration = after.named(&old.owner().name);
        declaration.is_some_and(|it| test(&before.inputs(old.owner()), &after.inputs(it)))
    };
    olds.iter().filter(passes).map(key).collect()
}

/// True too where that is known only at deploy time.
fn selects(object: &Field, workload: &Field) -> bool {
    let Some((selector, pods)) = selector(object).zip(Workload::of(workload)) else { return false };
    namespace_key(object) == namespace_key(workload)
        && !selector.matches(&read::labels(&pods.pod().labels())).is_false()
}

/// The objects that select a workload's pods.
fn selecting<'a>(inputs: &Field<'a>) -> Vec<Field<'a>> {
    let filed = selecting::candidates(inputs, MAX_FOLLOWED).into_iter();
    filed.filter(|object| selects(object, inputs)).collect()
}

/// Each field that names an object of the design in the same namespace, with that object.
fn uses<'a>(inputs: &Field<'a>) -> Vec<(Field<'a>, Field<'a>)> {
    let mut found = Vec::new();
    walk(inputs, &mut |field| {
        let kind = naming::kind_named_by(field).filter(|kind| kind != "Namespace");
        let used = kind.and_then(|kind| workloads::named(field, &kind));
        found
            .extend(used.filter(|used| used.path() != inputs.path()).map(|it| (field.clone(), it)));
    });
    found
}

/// The keys of the objects that it named, where it gives the same name and nothing answers to that.
fn out_of_reach(old: &Field, new: &Field) -> Vec<String> {
    let is_lost = |(name, used): &(Field, Field)| {
        let steps = name.path().strip_prefix(old.path()).unwrap_or_default();
        let now = steps.iter().fold(new.clone(), |field, step| field.child(step));
        identity(&now) == identity(name) && workloads::named(&now, type_name(used)).is_none()
    };
    uses(old).iter().filter(|one| is_lost(one)).map(|(_, used)| key(used)).collect()
}
