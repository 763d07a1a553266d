//! ConfigMaps and Secrets, and the variables that read them.

use std::collections::{BTreeMap, HashMap, HashSet};

use stackform_import::{Node, Traced, is_credential, is_whole_credential};
use stackform_kubernetes::import::Object;
use stackform_model::casing::camel;

use super::{
    super::pieces::{Contents, secret_link, variable_fault},
    Translation, absorb_head,
    workload::Workload,
};
use crate::rules::env::REPLICA_FACTS;

/// Ours. A short manifest can name one large ConfigMap very many times.
const MOST_VARIABLES: usize = 10_000;

/// A kind, a namespace and a name.
pub(super) type Address<'o> = (&'o str, &'o str, String);

pub(super) struct Data<'o> {
    pub objects: HashMap<Address<'o>, &'o Object>,
    /// The keys that variables read of each Secret.
    wanted: HashMap<Address<'o>, BTreeMap<String, Node>>,
    /// How many workloads mount each claim.
    pub claim_users: HashMap<Address<'o>, usize>,
    /// The keys of what has been added for an object, or for one entry of it.
    pub added: HashMap<(Address<'o>, Option<String>), String>,
    /// Config that stands for an entry.
    config: HashMap<(Address<'o>, String), Traced>,
}

impl<'o> Data<'o> {
    pub(super) fn among(objects: &'o [Object], workloads: &[Workload<'o>]) -> Self {
        let own = objects.iter().filter(|one| one.group().is_empty());
        let objects =
            own.map(|one| ((&*one.kind, &*one.namespace, one.name.clone()), one)).collect();
        let mut data = Self {
            objects,
            wanted: HashMap::new(),
            claim_users: HashMap::new(),
            added: HashMap::new(),
            config: HashMap::new(),
        };
        for workload in workloads {
            for variable in
                workload.containers.iter().flat_map(|container| container.key("env").items())
            {
                let reference = variable.get("valueFrom.secretKeyRef");
                if let Some(key) = reference
                    .key("key")
                    .text()
                    .filter(|_| reference.key("optional").flag() != Some(true))
                {
                    data.wanted
                        .entry(address("Secret", workload, &reference.key("name")))
                        .or_default()
                        .entry(key)
                        .or_insert(reference);
                }
            }
            for claim in super::mounts::claims(workload) {
                *data.claim_users.entry(claim).or_default() += 1;
            }
        }
        data
    }
}

pub(super) fn address<'o>(kind: &'o str, workload: &Workload<'o>, name: &Node) -> Address<'o> {
    (kind, &workload.object.namespace, name.text().unwrap_or_default())
}

/// A ConfigMap's or a Secret's entries. `stringData` wins over `data`.
pub(super) fn entries(object: &Object) -> Vec<(String, Node)> {
    let (data, plain) = (object.node.key("data"), object.node.key("stringData"));
    let all = data
        .entries()
        .into_iter()
        .filter(|(key, _)| plain.key(key).is_absent())
        .chain(plain.entries());
    all.map(|(key, value)| (key.to_string(), value)).collect()
}

pub(super) fn entry(object: &Object, key: &str) -> Option<Node> {
    ["stringData", "data"]
        .into_iter()
        .map(|part| object.node.key(part).key(key))
        .find(|value| value.value().is_some())
}

impl<'a> Translation<'a, '_> {
    /// One entry's value as part of a secret: config for a Secret's, and a ConfigMap's as it is.
    pub(super) fn stored(&mut self, owner: &Address<'a>, key: &str, value: &Node) -> Traced {
        let text = value.text().unwrap_or_default();
        if owner.0 == "ConfigMap" && !is_whole_credential(key, &text) || value.is("") {
            return value.kept_as(text);
        }
        let is_encoded = owner.0 == "Secret"
            && value.parent().path().last().and_then(|part| part.as_key()) == Some("data");
        let advice = if is_encoded { "Give it decoded: the source has it in base64." } else { "" };
        let config = self.data.config.entry((owner.clone(), key.to_owned()));
        config
            .or_insert_with(|| self.builder.secret(&format!("{} {key}", owner.2), value, advice))
            .clone()
    }

    /// The key of the dictionary that holds all of a Secret or a ConfigMap. A Secret that is in no
    /// file gets the entries that variables read of it.
    pub(super) fn dictionary(&mut self, owner: &Address<'a>) -> String {
        if let Some(key) = self.data.added.get(&(owner.clone(), None)) {
            return key.clone();
        }
        let object = self.data.objects.get(owner).copied();
        let mut values = Vec::new();
        for (key, value) in object.map(entries).unwrap_or_default() {
            values.push((key.clone(), self.stored(owner, &key, &value)));
        }
        for (key, reference) in self.data.wanted.remove(owner).unwrap_or_default() {
            if object.and_then(|object| entry(object, &key)).is_none() {
                values.push((
                    key.clone(),
                    self.stored(owner, &key, &reference.key("value")).important(),
                ));
            }
        }
        if let Some(object) = object {
            absorb_head(object, "It becomes a Control Plane secret.");
            object.node.key("type").mark_used("The secret is a dictionary of the same entries.");
        }
        let key = self.companions.secret(
            self.builder,
            &owner.2,
            ("dictionary", Traced::map(values).or(Traced::empty_map)),
            Contents::settings_if(owner.0 == "ConfigMap"),
        );
        self.data.added.insert((owner.clone(), None), key.clone());
        key
    }

    pub(super) fn add_unused_secrets(&mut self, objects: &'a [Object]) {
        for object in objects
            .iter()
            .filter(|one| one.kind == "Secret" && !one.node.key("kind").is_accounted_for())
        {
            let owner = ("Secret", &*object.namespace, object.name.clone());
            match entry(object, ".dockerconfigjson") {
                Some(value) => {
                    absorb_head(object, "It becomes a Control Plane secret.");
                    let reason = "It is a Docker secret now. To pull with it, add it to the GVC's pullSecrets.";
                    let login = object
                        .node
                        .key("type")
                        .changed(self.stored(&owner, "", &value), reason)
                        .important();
                    self.companions.secret(
                        self.builder,
                        &object.name,
                        ("docker", login),
                        Contents::Secrets,
                    );
                }
                None if entries(object).is_empty() => {
                    object.node.leave_out("It holds nothing, and no imported workload uses it.")
                }
                None => drop(self.dictionary(&owner)),
            }
        }
    }

    /// A container's variables. Adds the secrets that they read to `secrets`.
    pub(super) fn environment(
        &mut self,
        workload: &Workload<'a>,
        container: &Node,
        secrets: &mut Vec<String>,
    ) -> Traced {
        // Each with its name's place and where its value is. A later one wins.
        let mut variables: Vec<(String, Node, Source)> = Vec::new();
        for source in container.key("envFrom").items() {
            let (kind, reference) = if source.key("secretRef").is_absent() {
                ("ConfigMap", source.key("configMapRef"))
            } else {
                ("Secret", source.key("secretRef"))
            };
            let owner = address(kind, workload, &reference.key("name"));
            let Some(object) = self.data.objects.get(&owner) else {
                source.drop_with_warning(format!("This {kind} is in none of the files, so its variables are missing. Import the two together."));
                continue;
            };
            if variables.len() > MOST_VARIABLES {
                source.drop_with_warning("The container has too many variables already.");
                continue;
            }
            source.mark_used(format!("Each entry of the {kind} is a variable of its own."));
            let prefix = source.key("prefix").text().unwrap_or_default();
            variables.extend(entries(object).into_iter().map(|(key, value)| {
                (format!("{prefix}{key}"), value, Source::Entry(owner.clone(), key))
            }));
        }
        for item in container.key("env").items() {
            variables
                .extend(item.key("name").text().map(|name| (name, item.clone(), Source::Listed)));
        }
        let mut seen = HashSet::new();
        let is_last: Vec<_> =
            variables.iter().rev().map(|(name, ..)| seen.insert(name.clone())).collect();
        let written = |(_, node, source): &(String, Node, Source)| match source {
            Source::Listed => Some(node.key("value")),
            Source::Entry(owner, _) => (owner.0 == "ConfigMap").then(|| node.clone()),
        };
        let values: HashMap<_, _> = variables
            .iter()
            .filter_map(|one| Some((one.0.to_uppercase(), written(one)?)))
            .collect();
        let mut traced_values = Vec::new();
        for ((name, node, source), is_last) in variables.into_iter().zip(is_last.into_iter().rev())
        {
            if !is_last {
                node.leave_out_unless_used("A later variable has the same name.");
            } else if let Some(fault) = variable_fault(&name) {
                node.drop_with_warning(fault);
            } else {
                let traced = match &source {
                    Source::Entry(owner, key) => self.read(workload, &name, owner, key, secrets),
                    Source::Listed => self.listed(workload, &name, &node, secrets),
                };
                let traced = self.moved_port(workload, &name, &values).unwrap_or(traced);
                let is_listed = matches!(source, Source::Listed);
                traced_values.push((
                    name,
                    if is_listed { node.key("name").kept_as(traced) } else { traced },
                ));
            }
        }
        Traced::map(traced_values)
    }

    /// For `DB_PORT` beside `DB_HOST`. `values` are by their names in upper case.
    fn moved_port(
        &self,
        workload: &Workload,
        name: &str,
        values: &HashMap<String, Node>,
    ) -> Option<Traced> {
        let name = name.to_uppercase();
        let stem = name.strip_suffix("PORT").filter(|stem| !stem.is_empty())?;
        let host = ["HOST", "HOSTNAME", "SERVER"]
            .iter()
            .find_map(|end| values.get(&format!("{stem}{end}")))?;
        self.hosts.moved_port(host, values.get(&name)?, &workload.object.namespace)
    }

    fn listed(
        &mut self,
        workload: &Workload<'a>,
        name: &str,
        item: &Node,
        secrets: &mut Vec<String>,
    ) -> Traced {
        let from = item.key("valueFrom");
        if from.is_blank() {
            return self.literal(workload, name, &item.key("value"), secrets);
        }
        if let Some(fact) = from
            .get("fieldRef.fieldPath")
            .text()
            .filter(|fact| REPLICA_FACTS.contains(&fact.as_str()))
        {
            return from.changed(
                format!("cpln://reference/{fact}"),
                "Control Plane tells it by a reference, and of its own replica.",
            );
        }
        let references =
            [("Secret", from.key("secretKeyRef")), ("ConfigMap", from.key("configMapKeyRef"))];
        let Some((kind, reference, key)) = references
            .into_iter()
            .find_map(|(kind, one)| Some((kind, one.clone(), one.key("key").text()?)))
        else {
            item.drop_with_warning(
                "Control Plane does not tell a container this, so the variable is missing.",
            );
            return Traced::default();
        };
        let owner = address(kind, workload, &reference.key("name"));
        let is_there =
            self.data.objects.get(&owner).and_then(|object| entry(object, &key)).is_some();
        if !is_there && reference.key("optional").flag() == Some(true) {
            item.drop_with_warning(format!(
                "It is optional, and its {kind} is in none of the files."
            ));
            return Traced::default();
        }
        if is_there || kind == "Secret" {
            return reference.changed(
                self.read(workload, name, &owner, &key, secrets),
                format!("The variable has that entry of the {kind}."),
            );
        }
        let wanted = format!("{} {key}", owner.2);
        let config = self.data.config.entry((owner, key)).or_insert_with(|| {
            Traced::reference(
                &self.builder.config(&camel(&format!("config {wanted}")), Traced::default()),
                "",
            )
        });
        reference
            .changed(
                config.clone(),
                "This ConfigMap entry is in none of the files, so config stands for it.",
            )
            .important()
    }

    fn read(
        &mut self,
        workload: &Workload<'a>,
        name: &str,
        owner: &Address<'a>,
        key: &str,
        secrets: &mut Vec<String>,
    ) -> Traced {
        if let Some(object) = self.data.objects.get(owner).filter(|one| one.kind == "ConfigMap") {
            absorb_head(object, "Its entries go to the workloads that read them.");
            let value = entry(object, key);
            return value
                .map(|value| self.literal(workload, name, &value, secrets))
                .unwrap_or_default();
        }
        let secret = self.dictionary(owner);
        secrets.push(secret.clone());
        secret_link(&secret, Some(key))
    }

    /// A password that is written out goes into a secret of its own.
    fn literal(
        &mut self,
        workload: &Workload,
        name: &str,
        value: &Node,
        secrets: &mut Vec<String>,
    ) -> Traced {
        if !value.text().is_some_and(|text| is_credential(name, &text)) {
            return self
                .hosts
                .rewritten(name, value, &workload.object.namespace)
                .or(|| value.kept_as(""));
        }
        let wanted = format!("{} {name}", workload.name);
        let advice = if value.text().is_some_and(|text| text.contains("://")) {
            "If it names a Service, give the workload's address."
        } else {
            ""
        };
        let payload = Traced::map([("payload", self.builder.secret(&wanted, value, advice))]);
        let secret =
            self.companions.secret(self.builder, &wanted, ("opaque", payload), Contents::Secrets);
        secrets.push(secret.clone());
        secret_link(&secret, Some("payload"))
    }
}

enum Source<'o> {
    /// An item of `env`.
    Listed,
    Entry(Address<'o>, String),
}
