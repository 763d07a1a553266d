//! What lets a workload read a secret: an identity, and a policy that lets it reveal that secret.

use stackform_model::{
    Fix, actions, casing,
    names::first_free,
    program::{Field, Index, Reference, text},
};
use stackform_yaml::{Edit, IndexSet, Value};

use super::{
    link::{self, IDENTITY, Link, POLICY, SECRET},
    workload::{containers, env_references},
};

/// The key of a policy whose principals are not all known.
const ANYONE: &str = "?";
/// The key of a policy that names an identity, for one whose own name is not known.
const SOME_NAME: &str = "name";

static BY_PRINCIPAL: Index = Index {
    types: &[POLICY],
    keys: |policy| {
        let key = |principal: &Field| match (principal.text(), principal.target(IDENTITY)) {
            (Some(text), _) => link::name_in(text, IDENTITY).map(|name| format!("name {name}")),
            (None, Some(identity)) => Some(format!("key {}", identity.owner().name)),
            (None, None) => Some(ANYONE.to_owned()),
        };
        let bindings = policy.key("bindings");
        let lists = items(&bindings).into_iter().map(|binding| binding.key("principalLinks"));
        let keys: Vec<_> =
            lists.flat_map(|list| items(&list)).filter_map(|principal| key(&principal)).collect();
        let has_name = keys.iter().any(|key| key.starts_with(SOME_NAME));
        keys.into_iter().chain(has_name.then(|| SOME_NAME.to_owned())).collect()
    },
};

/// A list's items. A list that is known only at deploy time stands for one such item.
fn items<'a>(list: &Field<'a>) -> Vec<Field<'a>> {
    if list.is_unknown() { vec![list.item(0)] } else { list.children() }
}

/// A secret that a workload reads.
#[derive(Clone)]
pub(super) enum Secret<'a> {
    InDesign(Field<'a>),
    /// One that exists already, by its name.
    Elsewhere(String),
    /// One that the same edits declare, by its key.
    New(String),
}

impl Secret<'_> {
    pub(super) fn name(&self) -> &str {
        match self {
            Self::InDesign(secret) => &secret.owner().name,
            Self::Elsewhere(name) | Self::New(name) => name,
        }
    }

    fn target_link(&self) -> String {
        match self {
            Self::Elsewhere(name) => name.clone(),
            _ => Reference::to(self.name()).then("selfLink").to_string(),
        }
    }
}

/// Each secret that a workload reads, once, with the first place where it does.
pub(super) fn secrets_read<'a>(workload: &Field<'a>) -> Vec<(Field<'a>, Secret<'a>)> {
    let mut seen = IndexSet::default();
    let places = containers(workload).into_iter().flat_map(|container| {
        let env = container.key("env");
        let variables = if env.is_unknown() { vec![env] } else { env_references(&env) };
        variables.into_iter().chain(container.each("volumes[].uri"))
    });
    // Many variables often read the keys of one secret, which need be looked up only once.
    let mut uris = IndexSet::default();
    let places = places.filter(|place| {
        let uri = place.text().and_then(|text| text.split('.').next());
        uri.is_none_or(|uri| uris.insert(uri.to_owned()))
    });
    let reads = places.filter_map(|place| Some((secret_at(&place)?, place)));
    reads
        .filter(|(secret, _)| seen.insert(secret.target_link()))
        .map(|(secret, place)| (place, secret))
        .collect()
}

pub(super) fn secret_at<'a>(place: &Field<'a>) -> Option<Secret<'a>> {
    if let Some(text) = place.text() {
        let name = link::name_in(text, SECRET).filter(|_| text.starts_with("cpln://"))?;
        let found = link::named(place, SECRET, name).pop().map(Secret::InDesign);
        return found.or_else(|| link::is_name(name).then(|| Secret::Elsewhere(name.to_owned())));
    }
    // Any other output of a secret is its value or its name, which takes no right to read.
    let is_uri =
        place.expression()?.as_str().is_some_and(|text| text.starts_with("cpln://secret/"));
    let (secret, _) = place.targets().into_iter().find(|(target, reference)| {
        let output = reference.accessors.first().and_then(|accessor| accessor.as_key());
        let is_link = is_uri || matches!(output, Some("secretLink" | "dictionaryAsEnvs"));
        is_link && target.owner().is(SECRET)
    })?;
    Some(Secret::InDesign(secret))
}

/// The policies that may let an identity reveal secrets.
fn revealing<'a>(identity: &Field<'a>) -> Vec<Field<'a>> {
    let name = identity.key("name");
    let name = match name.text() {
        Some(name) => Some(format!("name {name}")),
        None => name.is_unknown().then(|| SOME_NAME.to_owned()),
    };
    let keys =
        [format!("key {}", identity.owner().name), ANYONE.to_owned()].into_iter().chain(name);
    let may_bind = |binding: &Field| {
        let mut permissions = items(&binding.key("permissions")).into_iter();
        let mut principals = items(&binding.key("principalLinks")).into_iter();
        permissions.any(|one| one.is_unknown() || matches!(one.text(), Some("reveal" | "manage")))
            && principals.any(|principal| may_be(&principal, identity))
    };
    keys.flat_map(|key| identity.scope().lookup(&BY_PRINCIPAL, &key))
        .filter(|policy| policy.key("targetKind").text().is_none_or(|kind| kind == "secret"))
        .filter(|policy| items(&policy.key("bindings")).iter().any(may_bind))
        .collect()
}

fn may_be(principal: &Field, identity: &Field) -> bool {
    match link::linked(principal, IDENTITY) {
        Some(found) => link::is_same(&found, identity),
        None => principal.is_unknown() || identity.key("name").is_unknown(),
    }
}

/// The secrets that an identity may be able to reveal.
#[derive(Default)]
pub(super) struct Revealed<'a> {
    policies: Vec<Field<'a>>,
    /// A policy is for every secret, or for those that match a query.
    has_all: bool,
    has_unknown: bool,
    names: IndexSet<String>,
    keys: IndexSet<String>,
}

impl<'a> Revealed<'a> {
    pub(super) fn to(identity: &Field<'a>) -> Self {
        let mut revealed = Self { policies: revealing(identity), ..Self::default() };
        for policy in &revealed.policies {
            revealed.has_all |= !policy.each("{target,targetQuery}").is_empty();
            for target in items(&policy.key("targetLinks")) {
                if let Some(text) = target.text() {
                    revealed.names.extend(link::name_in(text, SECRET).map(str::to_owned));
                } else if let Some(secret) = target.target(SECRET) {
                    revealed.keys.insert(secret.owner().name.to_string());
                } else {
                    revealed.has_unknown |= target.is_unknown();
                }
            }
        }
        revealed
    }

    pub(super) fn has(&self, secret: &Secret) -> bool {
        let Secret::InDesign(inputs) = secret else {
            return self.has_all || self.names.contains(secret.name());
        };
        let name = inputs.key("name");
        self.has_all
            || self.has_unknown
            || self.keys.contains(secret.name())
            || name.text().is_some_and(|name| self.names.contains(name))
            || name.is_unknown() && !self.names.is_empty()
    }
}

/// The edits that let a workload read secrets: whatever is missing of identity, link and policy.
/// `None` if the workload's inputs come from a reference.
pub(super) fn grant(workload: &Field, secrets: &[Secret]) -> Option<Vec<Edit>> {
    let link = Some(workload.key("identityLink")).filter(|link| !link.is_below_reference())?;
    let identity = link::linked(&link, IDENTITY);
    let revealed = identity.as_ref().map(Revealed::to).unwrap_or_default();
    let missing = secrets.iter().filter(|secret| !revealed.has(secret));
    let targets: Vec<_> = missing.map(Secret::target_link).collect();
    if targets.is_empty() {
        return Some(Vec::new());
    }
    if let Some(list) = revealed.policies.iter().find_map(own_targets) {
        let places = (list.count()?..).map(|index| list.item(index));
        return Some(places.zip(targets).map(|(place, target)| place.set(target)).collect());
    }
    let mut edits = Vec::new();
    let principal = match &identity {
        Some(identity) => link::output(identity, "selfLink").into(),
        None if link.is_absent() => {
            let gvc = workload.key("gvc").written().cloned().map(|gvc| ("gvc", gvc));
            let (key, declaration) = declare(workload, IDENTITY, "identity", gvc);
            let reference = Value::from(Reference::to(&key).then("selfLink").to_string());
            edits.extend([declaration, insert_after(workload, "type", "identityLink", &reference)]);
            reference
        }
        None => with_gvc(&link)?,
    };
    let binding = Value::map([
        ("permissions", Value::list(["reveal"])),
        ("principalLinks", Value::list([principal])),
    ]);
    let policy = [
        ("targetKind", "secret".into()),
        ("targetLinks", Value::list(targets)),
        ("bindings", Value::list([binding])),
    ];
    edits.push(declare(workload, POLICY, "secrets", policy).1);
    Some(edits)
}

/// The targets of a policy that does nothing but let one principal reveal them. Adding to any
/// other policy would give more than was asked for.
fn own_targets<'a>(policy: &Field<'a>) -> Option<Field<'a>> {
    let (binding, targets) = (policy.field("bindings[0]"), policy.key("targetLinks"));
    let has_one = |list: Field| list.count() == Some(1);
    let is_narrow = has_one(policy.key("bindings"))
        && has_one(binding.key("principalLinks"))
        && has_one(binding.key("permissions"))
        && binding.field("permissions[0]").text() == Some("reveal")
        && link::linked(&binding.field("principalLinks[0]"), IDENTITY).is_some();
    (is_narrow && policy.key("targetKind").text().is_some() && targets.is_editable())
        .then_some(targets)
}

/// A policy belongs to no GVC, so its link to an identity must name one.
fn with_gvc(link: &Field) -> Option<Value> {
    let gvc = link.field("/gvc");
    match link.text().and_then(Link::parse) {
        Some(Link { gvc: None, name, .. }) => {
            let gvc = gvc.written()?.as_str()?;
            Some(format!("//gvc/{gvc}/identity/{}", text::escape(name)).into())
        }
        _ => link.written().cloned(),
    }
}

fn insert_after(inputs: &Field, after: &str, key: &str, value: &Value) -> Edit {
    let entries = inputs.written().and_then(Value::as_map).filter(|map| map.get(key).is_none());
    match entries.and_then(|map| map.position(after)) {
        Some(position) => {
            let (path, key) = (inputs.path().clone(), Some(key.into()));
            Edit::Insert { path, position: position + 1, key, value: value.clone() }
        }
        None => inputs.key(key).set(value.clone()),
    }
}

/// Declares a resource that is named after the workload, and is deployed by the same provider.
/// Returns its key.
fn declare(
    workload: &Field,
    token: &str,
    ending: &str,
    inputs: impl IntoIterator<Item = (&'static str, Value)>,
) -> (String, Edit) {
    let program = workload.scope().names();
    let own = workload.key("name");
    let stem = casing::slug(&format!("{}-{ending}", own.text().unwrap_or(&workload.owner().name)));
    let stem = if stem.starts_with(char::is_alphabetic) { stem } else { format!("app-{stem}") };
    let stem = stem.get(..56).unwrap_or(&stem).trim_end_matches('-');
    let name = first_free(stem, "-", &|name| {
        program.named(name).is_none() && link::named(workload, token, name).is_empty()
    });
    let inputs = Value::map([("name", Value::from(name.as_str()))].into_iter().chain(inputs));
    let provider = workload.same_provider();
    let parts = [("type", Value::from(token)), ("properties", inputs)];
    let body = Value::map(parts.into_iter().chain(provider.map(|options| ("options", options))));
    let edit = actions::declare(program, "resources", &name, body);
    (name, edit)
}

/// Fills a variable from a new secret, whose value is secret config.
pub(super) fn use_new_secret(title: &str, variable: &Field) -> Option<Fix> {
    let workload = variable.inputs();
    let name = casing::slug(&variable.key_text()?);
    let name = if name.is_empty() { "secret".to_owned() } else { name };
    let wanted = format!("{}-{name}", casing::slug(&workload.owner().name));
    let (config, config_edit) = actions::declare_secret(variable, &wanted);
    let opaque = Value::map([("payload", Reference::to(&config).to_string())]);
    // The identity and the policy that come with it end in these two words.
    let is_taken = matches!(name.as_str(), "identity" | "secrets");
    let ending = if is_taken { format!("{name}-value") } else { name };
    let (key, secret_edit) = declare(&workload, SECRET, &ending, [("opaque", opaque)]);
    let uri = format!("{}.payload", Reference::to(&key).then("secretLink"));
    let edits = [variable.set(uri), secret_edit].into_iter();
    let edits = edits.chain(grant(&workload, &[Secret::New(key)])?).chain([config_edit]);
    Some(Fix::choice(title, edits))
}
