//! Finds the objects of a design that another one names or selects.

use stackform_model::{
    program::{Field, Index},
    selector::Term,
};

use crate::{
    HPA_V1, HPA_V2, REPLICATED, SERVICE, WORKLOADS,
    places::identity,
    read::{self, Controller, Cursor, Selector, Workload, kinds},
    settings,
};

/// Equal for objects that are known to share a cluster and a namespace.
pub(super) fn namespace_key(inputs: &Field) -> String {
    let namespace = identity(&settings::namespace(inputs));
    let provider = inputs.provider_name();
    format!("{provider} {}", if namespace.is_empty() { "default" } else { &namespace })
}

/// The term of `BY_LABEL` that every workload is filed under.
const ANY: &str = "";
/// The term for pods with a label that is known only at deploy time.
const UNKNOWN_LABEL: &str = "?";

/// By namespace, with each label of its pods and with its own selector as a whole.
static BY_LABEL: Index = Index { types: WORKLOADS, keys: label_keys };

fn label_keys(inputs: &Field) -> Vec<String> {
    let Some(workload) = Workload::of(inputs) else { return Vec::new() };
    let labels = workload.pod().labels();
    let mut terms = pairs(&labels);
    if labels.count() != Some(terms.len()) {
        terms.push(UNKNOWN_LABEL.into());
    }
    terms.push(ANY.into());
    if let Some(selector) = workload.selector() {
        terms.push(selector_term(&pairs(&selector.match_labels())));
    }
    let namespace = namespace_key(inputs);
    terms.iter().map(|term| format!("{namespace} {term}")).collect()
}

/// `app=web` for each entry whose key and value are known, sorted.
pub(super) fn pairs(labels: &Field) -> Vec<String> {
    let pair = |entry: &Field| Some(format!("{}={}", entry.key_text()?, entry.coerced_text()?));
    let mut pairs: Vec<_> = labels.children().iter().filter_map(pair).collect();
    pairs.sort();
    pairs
}

fn selector_term(pairs: &[String]) -> String {
    format!("{},", pairs.join(","))
}

fn filed_under<'a>(inputs: &Field<'a>, term: &str) -> Vec<Workload<Field<'a>>> {
    let found = inputs.scope().lookup(&BY_LABEL, &format!("{} {term}", namespace_key(inputs)));
    found.into_iter().filter_map(Workload::owning).collect()
}

/// The workloads in the same namespace.
pub(super) fn beside<'a>(inputs: &Field<'a>) -> Vec<Workload<Field<'a>>> {
    filed_under(inputs, ANY)
}

/// The workloads whose pods a selector may match; one may come twice. Those with the very same
/// selector come first, so that a caller who wants just one never reads a label that all share.
pub(super) fn selected<'a>(
    selector: &Selector<Field<'a>>,
) -> impl Iterator<Item = Workload<Field<'a>>> + use<'a> {
    let inputs = selector.inputs();
    let requirements = selector.requirements("");
    let pairs = pairs(&selector.match_labels());
    let first = pairs.first().map_or(ANY, String::as_str);
    [selector_term(&pairs), first.into(), UNKNOWN_LABEL.into()]
        .into_iter()
        .flat_map(move |term| filed_under(&inputs, &term))
        .filter(move |workload| {
            !read::labels(&workload.pod().labels()).meet(&requirements).is_false()
        })
}

/// The first workload of the design that has the very same selector, unless that is this one.
pub(super) fn with_same_selector<'a>(
    workload: &Workload<Field<'a>>,
) -> Option<Workload<Field<'a>>> {
    let same = filed_under(workload, &selector_term(&selected_pairs(workload)?));
    let first = same.into_iter().find(|other| selected_pairs(other).is_some())?;
    (first.path() != workload.path()).then_some(first)
}

/// The most workloads to read of a label that very many share.
const MAX_CANDIDATES: usize = 32;

/// Those filed under the rarest of some labels, or under the first that at most one has.
fn candidates<'a>(
    inputs: &Field<'a>,
    index: &'static Index,
    prefix: &str,
    mut pairs: Vec<String>,
) -> Vec<Workload<Field<'a>>> {
    // A label that holds the object's name is likely its own, and then no shared one is read.
    let name = inputs.field("metadata.name");
    let own = format!("={}", name.text().unwrap_or(&inputs.owner().name));
    pairs.sort_by_key(|pair| !pair.ends_with(&own));
    let mut rarest: Option<Vec<Field>> = None;
    for pair in pairs {
        let found = inputs.scope().lookup_first(index, &format!("{prefix} {pair}"), MAX_CANDIDATES);
        if rarest.as_ref().is_none_or(|rarest| found.len() < rarest.len()) {
            rarest = Some(found);
        }
        if rarest.as_ref().is_some_and(|rarest| rarest.len() <= 1) {
            break;
        }
    }
    rarest.into_iter().flatten().filter_map(Workload::owning).collect()
}

fn selects(selector: &Selector<Field>, workload: &Workload<Field>) -> bool {
    selector.matches(&read::labels(&workload.pod().labels())).is_true()
}

/// A workload with another selector, whose pods this one's selector matches too.
pub(super) fn also_selected<'a>(workload: &Workload<Field<'a>>) -> Option<Workload<Field<'a>>> {
    let selector = workload.selector()?;
    let (own, wanted) = (selected_pairs(workload), pairs(&selector.match_labels()));
    let found = candidates(workload, &BY_LABEL, &namespace_key(workload), wanted);
    found.into_iter().find(|other| {
        let is_same =
            other.path() == workload.path() || own.is_some() && own == selected_pairs(other);
        !is_same && selects(&selector, other)
    })
}

/// By provider, with each label of its pods.
static BY_LABEL_ANYWHERE: Index = Index {
    types: WORKLOADS,
    keys: |inputs| {
        let labels = Workload::of(inputs).map(|workload| pairs(&workload.pod().labels()));
        let provider = inputs.provider_name();
        labels.into_iter().flatten().map(|pair| format!("{provider} {pair}")).collect()
    },
};

/// A workload whose pods a selector would match, if they were in its namespace.
pub(super) fn selected_elsewhere<'a>(
    selector: &Selector<Field<'a>>,
) -> Option<Workload<Field<'a>>> {
    let inputs = selector.inputs();
    let wanted = pairs(&selector.match_labels());
    let mut found = candidates(&inputs, &BY_LABEL_ANYWHERE, &inputs.provider_name(), wanted);
    found.retain(|workload| selects(selector, workload));
    if_all_apart(&inputs, found.into_iter().map(Workload::into_cursor)).and_then(Workload::owning)
}

/// With each label of its pods, in whatever cluster.
static BY_LABEL_ALONE: Index = Index {
    types: WORKLOADS,
    keys: |inputs| {
        let labels = Workload::of(inputs).map(|workload| pairs(&workload.pod().labels()));
        labels.into_iter().flatten().map(|pair| format!(" {pair}")).collect()
    },
};

/// A workload whose pods a selector would match, if they were in its cluster.
pub(super) fn selected_in_other_cluster<'a>(
    selector: &Selector<Field<'a>>,
) -> Option<Workload<Field<'a>>> {
    let inputs = selector.inputs();
    inputs.provider().declaration()?;
    let found = candidates(&inputs, &BY_LABEL_ALONE, "", pairs(&selector.match_labels()));
    found.into_iter().find(|it| selects(selector, it) && crate::cluster::are_apart(&inputs, it))
}

/// The first of some objects, unless any may be in this one's namespace.
fn if_all_apart<'a>(inputs: &Field, others: impl Iterator<Item = Field<'a>>) -> Option<Field<'a>> {
    let others: Vec<_> = others.collect();
    let are_apart = others.iter().all(|other| settings::are_apart(inputs, other));
    others.into_iter().next().filter(|_| are_apart)
}

/// The labels that a workload's selector asks for, if they are known and it asks for nothing else.
fn selected_pairs(workload: &Workload<Field>) -> Option<Vec<String>> {
    let selector = workload.selector()?;
    let pairs = pairs(&selector.match_labels());
    (!pairs.is_empty() && pairs.len() == selector.clauses().len()).then_some(pairs)
}

/// Every kind that makes an object. A patch only changes one.
pub(super) const NAMED: &[&str] = kinds::with_workloads(&[
    super::CONFIG_MAP,
    super::DEPLOYMENT,
    super::STATEFUL_SET,
    SERVICE,
    super::SECRET,
    super::SERVICE_ACCOUNT,
    super::CRON_JOB,
    super::JOB,
    super::CLAIM,
    super::INGRESS,
    super::NETWORK_POLICY,
    super::BUDGET,
    HPA_V2,
    HPA_V1,
    super::NAMESPACE,
    super::DAEMON_SET,
    super::QUOTA,
    super::LIMIT_RANGE,
    super::STORAGE_CLASS,
    super::ROLE,
    super::CLUSTER_ROLE,
    super::BINDING,
    super::CLUSTER_BINDING,
]);

static BY_NAME: Index = Index { types: NAMED, keys: |inputs| vec![own_address(inputs)] };

fn own_address(inputs: &Field) -> String {
    let kind = inputs.kind().map(|kind| kind.name()).unwrap_or_default();
    let name = inputs.field("metadata.name");
    let generated = || format!("${{{}.metadata.name}}", inputs.owner().name);
    let name = if name.is_absent() || name.is_unknown() { generated() } else { identity(&name) };
    address(inputs, kind, &name)
}

fn address(inputs: &Field, kind: &str, name: &str) -> String {
    format!("{} {kind} {name}", namespace_key(inputs))
}

/// The object of that kind, in the same namespace, that a field names.
pub(super) fn named<'a>(name: &Field<'a>, kind: &str) -> Option<Field<'a>> {
    let address = address(&name.inputs(), kind, &identity(name));
    name.scope().lookup_first(&BY_NAME, &address, 1).into_iter().next()
}

/// Starts the term for an object that Pulumi names. No name has it.
const AUTO_NAMED: &str = "?";

/// By provider, kind and name, in whatever namespace.
static BY_NAME_ANYWHERE: Index = Index { types: NAMED, keys: names_anywhere };

fn names_anywhere(inputs: &Field) -> Vec<String> {
    let (owner, name) = (inputs.owner(), inputs.field("metadata.name"));
    let mut terms = vec![format!("${{{}.metadata.name}}", owner.name)];
    if name.is_absent() {
        terms.extend(["", owner.logical_name()].map(|name| format!("{AUTO_NAMED}{name}")));
    } else {
        terms.push(identity(&name));
    }
    let kind = inputs.kind().map(|kind| kind.name()).unwrap_or_default();
    let provider = inputs.provider_name();
    terms.iter().map(|term| format!("{provider} {kind} {term}")).collect()
}

fn anywhere<'a>(inputs: &Field<'a>, kind: &str, term: &str, most: usize) -> Vec<Field<'a>> {
    let key = format!("{} {kind} {term}", inputs.provider_name());
    inputs.scope().lookup_first(&BY_NAME_ANYWHERE, &key, most)
}

/// The objects of a kind that have a name, in whatever namespace.
pub(super) fn namesakes<'a>(name: &Field<'a>, kind: &str) -> Vec<Field<'a>> {
    anywhere(&name.inputs(), kind, &identity(name), MAX_CANDIDATES)
}

/// The object that a field would name, if it were in the same namespace.
pub(super) fn named_elsewhere<'a>(name: &Field<'a>, kind: &str) -> Option<Field<'a>> {
    if named(name, kind).is_some() {
        return None;
    }
    let inputs = name.inputs();
    if_all_apart(&inputs, namesakes(name, kind).into_iter())
}

/// The resource of this name whose object gets a random suffix, unless an object has the name.
pub(super) fn auto_named<'a>(inputs: &Field<'a>, kind: &str, name: &str) -> Option<Field<'a>> {
    let found = anywhere(inputs, kind, &format!("{AUTO_NAMED}{name}"), 1).pop()?;
    let has_own_scheme = inputs.scope().named("pulumi:autonaming").is_some();
    (!has_own_scheme && anywhere(inputs, kind, name, 1).is_empty()).then_some(found)
}

pub(super) fn has_auto_named(inputs: &Field, kind: &str) -> bool {
    !anywhere(inputs, kind, AUTO_NAMED, 1).is_empty()
}

/// The Namespace of the design, in the same cluster, that has a name.
pub(super) fn namespace_named<'a>(inputs: &Field<'a>, name: &str) -> Option<Field<'a>> {
    anywhere(inputs, "Namespace", name, 1).pop()
}

/// The Namespace of the design that an object is in. By a reference, it may have another provider.
pub(super) fn namespace_of<'a>(inputs: &Field<'a>) -> Option<Field<'a>> {
    let field = settings::namespace(inputs);
    if field.is_unset() {
        return None;
    }
    let is_it = |one: &Field| Term::name(&one.field("metadata.name")).same(&field.term()).is_true();
    let referred = field.target(super::NAMESPACE).filter(is_it);
    referred.or_else(|| namespace_named(inputs, &identity(&field)))
}

/// Another resource that is the same object as this one.
pub(super) fn with_same_name<'a>(inputs: &Field<'a>) -> Option<Field<'a>> {
    let address = address(inputs, inputs.kind()?.name(), inputs.field("metadata.name").text()?);
    inputs.scope().lookup_other(&BY_NAME, &address, inputs)
}

/// The Deployment or StatefulSet that an autoscaler scales.
pub(super) fn scaled<'a>(autoscaler: &Field<'a>) -> Option<Workload<Field<'a>>> {
    let target = autoscaler.field("spec.scaleTargetRef");
    let kind = target.key("kind");
    let inputs = match kind.text() {
        Some(kind) => named(&target.key("name"), kind)?,
        None => REPLICATED.iter().find_map(|token| kind.target(token))?,
    };
    Workload::owning(inputs).filter(|workload| workload.controller() == Controller::Replicas)
}

static BY_SCALE_TARGET: Index =
    Index { types: &[HPA_V1, HPA_V2], keys: |autoscaler| Vec::from_iter(scale_target(autoscaler)) };

fn scale_target(autoscaler: &Field) -> Option<String> {
    let part = |key| identity(&autoscaler.field("spec.scaleTargetRef").key(key));
    let name = part("name");
    (!name.is_empty()).then(|| address(autoscaler, &part("kind"), &name))
}

/// The first autoscaler of the design that scales a workload.
pub(super) fn autoscaler<'a>(workload: &Field<'a>) -> Option<Field<'a>> {
    autoscalers(workload, 1).pop()
}

pub(super) fn autoscalers<'a>(workload: &Field<'a>, most: usize) -> Vec<Field<'a>> {
    workload.scope().lookup_first(&BY_SCALE_TARGET, &own_address(workload), most)
}

/// The first autoscaler of the design that has the same target, unless that is this one.
pub(super) fn with_same_target<'a>(autoscaler: &Field<'a>) -> Option<Field<'a>> {
    let all = autoscaler.scope().lookup_first(&BY_SCALE_TARGET, &scale_target(autoscaler)?, 1);
    all.into_iter().next().filter(|first| first.path() != autoscaler.path())
}
