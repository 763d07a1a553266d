//! What the provider and the API make of a change.
//!
//! The provider never deletes first: pulumi-terraform-bridge 3.116.0 does so only for a resource that
//! asks (pkg/pf/tfbridge/provider_diff.go), and none does in pulumiverse/pulumi-cpln
//! (provider/resources.go). Creating what exists fails (terraform-provider-cpln 1.2.31,
//! internal/provider/common.go). What volumes do is from controlplane-com/ai-plugin at 5b3309e
//! (plugins/cpln/skills/stateful-storage).

use stackform_insight::changes::{
    Action, Address, Caveat, ProviderChange, Providers, Ruling, Transition,
};
use stackform_model::{
    program::{Field, Index},
    words,
};
use stackform_yaml::IndexSet;

use super::link::{self, GVC, LINKED, VOLUME_SET, WORKLOAD};

const MAX_NAMED: usize = 8;

static VOLUME_SETS_BY_GVC: Index = Index {
    types: &[VOLUME_SET],
    keys: |inputs| {
        let gvc = inputs.key("gvc");
        let in_design = gvc.target(GVC).or_else(|| link::linked(&gvc, GVC));
        Vec::from_iter(in_design.map(|gvc| gvc.owner().name.to_string()))
    },
};

/// None of the provider's settings replaces it.
pub(super) fn ruling(_: &Field, new: &Field) -> Option<Ruling> {
    new.owner().is_provider().then_some(Ruling::Updates)
}

pub(super) fn provider_change(providers: &Providers) -> Option<ProviderChange> {
    // Where one side names no org, the stack's config may name the same one.
    let is_named = |inputs: &Field| inputs.provider_setting("org").is_some();
    let moves = is_named(&providers.old)
        && is_named(&providers.new)
        && providers.differ_in("org") == Some(true);
    let why = "Its provider's org changes. Pulumi leaves it in the old org, and does not create it \
        in the new one.";
    moves.then(|| ProviderChange::Strands(why.to_owned()))
}

pub(super) fn address<'a>(inputs: &Field<'a>) -> Option<Address<'a>> {
    let token = LINKED.iter().find(|token| inputs.owner().is(token))?;
    let name = Some(inputs.key("name")).filter(Field::is_set)?;
    let mut address = Address::default();
    address.name.push_text(token);
    address.name.push(Some(name), "");
    if link::lives_in_gvc(&link::kind_of(token)) {
        address.name.push(Some(inputs.key("gvc")), "");
    }
    address.place.push(inputs.provider_setting("org"), "");
    Some(address)
}

pub(super) fn caveats(change: &Transition) -> Vec<Caveat> {
    let warnings = match change.new.owner() {
        _ if change.action == Action::Replace => vec![],
        owner if owner.is(GVC) => vec![left_locations(change)],
        owner if owner.is(VOLUME_SET) => vec![smaller_volumes(change), another_key(change)],
        owner if owner.is(WORKLOAD) => vec![unmounted(change)],
        _ => vec![],
    };
    warnings.into_iter().flatten().map(Caveat::Warning).collect()
}

/// The old texts that are not among the new ones. `None` unless all the new ones are known.
fn gone(old: &[Field], new: &[Field]) -> Option<Vec<String>> {
    let kept: IndexSet<_> = new.iter().map(Field::text).collect::<Option<_>>()?;
    let gone = old.iter().filter_map(Field::text).filter(|text| !kept.contains(text));
    Some(gone.take(MAX_NAMED).map(str::to_owned).collect())
}

fn left_locations(change: &Transition) -> Option<String> {
    let (old, new) = (change.old.key("locations"), change.new.key("locations"));
    new.count().filter(|_| change.changes(&new))?;
    let left = gone(&old.children(), &new.children()).filter(|left| !left.is_empty())?;
    let leaves = match change.new.key("locationQuery").is_absent() {
        true => "It leaves",
        false => "Unless its query matches them, it leaves",
    };
    let mut text = format!("{leaves} {}, and its workloads stop there.", words::join_and(left));
    let gvc = &change.old.owner().name;
    let sets = change.old.scope().lookup_first(&VOLUME_SETS_BY_GVC, gvc, MAX_NAMED);
    if !sets.is_empty() {
        let names = words::join_and(sets.iter().map(|set| set.owner().name.to_string()));
        text += &format!(
            " The data of {names} there is not copied to another location. Back it up first."
        );
    }
    Some(text)
}

fn smaller_volumes(change: &Transition) -> Option<String> {
    let (old, new) = (change.old.key("initialCapacity"), change.new.key("initialCapacity"));
    let text = "A smaller initial capacity is for new volumes. Shrinking one that exists takes \
        cpln volumeset shrink.";
    (change.changes(&new) && new.number()? < old.number()?).then(|| text.to_owned())
}

fn another_key(change: &Transition) -> Option<String> {
    let text = "A volume's encryption key cannot change once the volume exists.";
    change.changes(&change.new.key("customEncryption")).then(|| text.to_owned())
}

fn unmounted(change: &Transition) -> Option<String> {
    let mounted = |inputs: &Field| {
        let uris = inputs.each("containers[].volumes[].uri");
        let sets = uris.iter().filter_map(|uri| link::linked(uri, VOLUME_SET));
        sets.map(|set| set.owner().name.to_string()).collect::<Vec<_>>()
    };
    let containers = change.new.key("containers");
    containers.count().filter(|_| change.changes(&containers))?;
    let kept: IndexSet<_> = mounted(&change.new).into_iter().collect();
    // One that is gone from the design has a change of its own.
    let is_left = |set: &String| !kept.contains(set) && change.new.scope().named(set).is_some();
    let set = mounted(&change.old).into_iter().find(is_left)?;
    Some(format!("It no longer mounts {set}, so it starts without the data there."))
}
