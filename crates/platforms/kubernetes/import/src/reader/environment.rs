//! A container's variables.

use stackform_check::secrets::scanner;
use stackform_import::{
    Node, is_retyped, is_whole_credential,
    model::{EnvVar, File, Lookup, Origin, Phrase, ReplicaFact, config_name, text::Text},
};
use stackform_model::program::Retyped;
use stackform_yaml::IndexSet;

use super::{
    Reader, Runner,
    data::{Address, address, entries, entry},
    mark_read,
};

/// Ours.
const MOST_VARIABLES: usize = 10_000;

/// A variable before its value is read.
struct Listed<'o> {
    name: String,
    /// Its item of `env` or of `envFrom`.
    item: Node,
    /// The object and the key that an item of `envFrom` gives it.
    entry: Option<(Address<'o>, String)>,
}

impl<'o> Reader<'o> {
    pub(super) fn environment(&mut self, runner: &Runner<'o>, container: &Node) -> Vec<EnvVar> {
        let mut listed = Vec::new();
        for item in container.key("envFrom").items() {
            if listed.len() > MOST_VARIABLES {
                item.drop_with_warning("The container has too many variables already.");
            } else {
                listed.extend(self.whole_object(runner, &item));
            }
        }
        for item in container.key("env").items() {
            let name = item.key("name").text();
            listed.extend(name.map(|name| Listed { name, item, entry: None }));
        }
        // A later one wins.
        let mut names = IndexSet::default();
        let is_last: Vec<_> =
            listed.iter().rev().map(|own| names.insert(own.name.clone())).collect();
        let mut variables = Vec::new();
        for (own, is_last) in listed.iter().zip(is_last.into_iter().rev()) {
            if self.data.is_over_size_limit() {
                break;
            }
            if is_last {
                self.data.size += own.name.len() + 6;
                variables.extend(self.variable(runner, own));
            } else {
                own.item.leave_out_unless_used("A later variable has the same name.");
            }
        }
        self.hosts.move_ports(&mut variables, &runner.object.namespace);
        variables
    }

    fn whole_object(&self, runner: &Runner<'o>, item: &Node) -> Vec<Listed<'o>> {
        let is_secret = !item.key("secretRef").is_absent();
        let (kind, key) =
            if is_secret { ("Secret", "secretRef") } else { ("ConfigMap", "configMapRef") };
        let address = address(kind, runner, &item.key(key).key("name"));
        let Some(object) = self.data.objects.get(&address) else {
            item.drop_with_warning(format!(
                "This {kind} is in none of the files, so its variables are missing. Import the two together."
            ));
            return Vec::new();
        };
        let prefix = item.key("prefix").text().unwrap_or_default();
        let listed = |(key, _): (String, Node)| Listed {
            name: format!("{prefix}{key}"),
            item: item.clone(),
            entry: Some((address.clone(), key)),
        };
        entries(object).into_iter().map(listed).collect()
    }

    fn variable(&mut self, runner: &Runner<'o>, listed: &Listed<'o>) -> Option<EnvVar> {
        let Listed { name, item, .. } = listed;
        if let Some((address, key)) = &listed.entry {
            let reason = format!("Each entry of the {} is a variable of its own.", address.0);
            return self.entry(runner, name, (address, key), item, &reason);
        }
        let from = item.key("valueFrom");
        let variable = if from.is_blank() {
            Some(self.literal(runner, name, &item.key("value")))
        } else {
            self.looked_up(runner, name, item)
        };
        let mut variable = variable?;
        variable.value.origin = variable.value.origin.within(item);
        variable.value.origin.add_field(&item.key("name"), "");
        Some(variable)
    }

    fn looked_up(&mut self, runner: &Runner<'o>, name: &str, item: &Node) -> Option<EnvVar> {
        let from = item.key("valueFrom");
        if let Some(fact) = from.get("fieldRef.fieldPath").text().as_deref().and_then(fact) {
            let origin =
                Origin::new(&from).with_remark("The platform tells it of its own replica.");
            return Some(with_lookup(origin, name, Lookup::Fact(fact)));
        }
        let is_secret = !from.key("secretKeyRef").is_absent();
        let (kind, key) =
            if is_secret { ("Secret", "secretKeyRef") } else { ("ConfigMap", "configMapKeyRef") };
        let reference = from.key(key);
        let Some(key) = reference.key("key").text() else {
            item.drop_with_warning(
                "The platform does not tell a container this, so the variable is missing.",
            );
            return None;
        };
        let address = address(kind, runner, &reference.key("name"));
        let is_there =
            self.data.objects.get(&address).is_some_and(|own| entry(own, &key).is_some());
        if !is_there && reference.key("optional").flag() == Some(true) {
            item.drop_with_warning(format!(
                "It is optional, and its {kind} is in none of the files."
            ));
            return None;
        }
        if !is_there && !is_secret {
            let reason = "This ConfigMap entry is in none of the files, so config stands for it.";
            let origin = Origin::new(&reference).with_remark(reason).important();
            let config = Text::variable(&config_name(&format!("config {} {key}", address.2)), None);
            return Some(Phrase::new(origin, name, vec![config]).into());
        }
        if !is_there {
            let store = self.store(&address);
            self.add_missing_entry(store, &key, &reference);
        }
        let reason = format!("The variable has that entry of the {kind}.");
        self.entry(runner, name, (&address, &key), &reference, &reason)
    }

    /// A variable that `reference` gives the value of an object's entry.
    fn entry(
        &mut self,
        runner: &Runner<'o>,
        name: &str,
        (address, key): (&Address<'o>, &str),
        reference: &Node,
        reason: &str,
    ) -> Option<EnvVar> {
        if address.0 == "Secret" {
            let lookup = Lookup::Entry { store: self.store(address), key: key.to_owned() };
            return Some(with_lookup(Origin::new(reference).with_remark(reason), name, lookup));
        }
        let object = *self.data.objects.get(address)?;
        mark_read(object);
        let mut variable = self.literal(runner, name, &entry(object, key)?);
        variable.value.origin.add_field(reference, reason);
        Some(variable)
    }

    /// Secret config takes the place of a password that is written out.
    fn literal(&mut self, runner: &Runner<'o>, name: &str, value: &Node) -> EnvVar {
        let text = value.text().unwrap_or_default();
        let wanted = format!("{} {name}", runner.object.name);
        if is_whole_credential(name, &text) {
            let secret = self.secret(&wanted, value, 0, is_retyped(value));
            let content = Phrase::new(Origin::new(value), "", vec![secret.into()]);
            self.app.files.push(File { name: wanted, content });
            let lookup = Lookup::File(self.app.files.len() - 1);
            return with_lookup(Origin::implied(value).within(value), name, lookup);
        }
        self.data.size += text.len();
        let mut replacements = Vec::new();
        for span in scanner::spans(scanner::meaning(name), &text) {
            let is_retyped = text.get(span.clone()).and_then(Retyped::of).is_some();
            let secret = self.secret(&format!("{wanted} password"), value, span.start, is_retyped);
            replacements.push((span, secret));
        }
        let mut word = Text::from(text.as_str());
        word.replace(replacements);
        let mut phrase = Phrase::new(Origin::new(value), name, vec![word]);
        self.hosts.find(&mut phrase, &runner.object.namespace, &IndexSet::default(), "");
        phrase.into()
    }
}

fn with_lookup(origin: Origin, name: &str, lookup: Lookup) -> EnvVar {
    EnvVar { value: Phrase::new(origin, name, Vec::new()), lookup: Some(lookup) }
}

fn fact(path: &str) -> Option<ReplicaFact> {
    Some(match path {
        "metadata.name" => ReplicaFact::Name,
        "metadata.namespace" => ReplicaFact::Scope,
        "status.podIP" => ReplicaFact::Address,
        "status.podIPs" => ReplicaFact::Addresses,
        "spec.nodeName" => ReplicaFact::MachineName,
        "status.hostIP" => ReplicaFact::MachineAddress,
        _ => return None,
    })
}
