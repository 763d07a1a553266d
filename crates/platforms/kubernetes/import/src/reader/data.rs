//! ConfigMaps and Secrets, as stores, as files and as secret config.

use stackform_import::{
    Node, is_retyped, is_whole_credential,
    model::{
        File, Origin, Phrase, Secret, Store, config_name, hosts,
        text::{Piece, Text},
    },
};
use stackform_yaml::{IndexMap, IndexSet};

use super::{Object, Reader, Runner, mark_read, volumes};

/// A kind, a namespace and a name.
pub(super) type Address<'o> = (&'o str, &'o str, String);

#[derive(Default)]
pub(super) struct Data<'o> {
    pub objects: IndexMap<Address<'o>, &'o Object>,
    /// How many workloads mount each claim.
    pub claim_users: IndexMap<Address<'o>, usize>,
    /// Positions in the app, of what has been made of an object or of one of its entries.
    pub disks: IndexMap<Address<'o>, usize>,
    stores: IndexMap<Address<'o>, usize>,
    files: IndexMap<(Address<'o>, String), usize>,
    /// By a text's address, which an alias and each reader of one entry share, and a place in it.
    secrets: IndexMap<(usize, usize), usize>,
    /// The entries that variables read of Secrets that lack them.
    missing: IndexSet<(usize, String)>,
    upstreams: IndexMap<Address<'o>, IndexSet<String>>,
    /// Less than the bytes that the variables so far will take. A short manifest can name one
    /// large ConfigMap very many times.
    pub size: usize,
}

impl<'o> Data<'o> {
    pub(super) fn among(objects: &'o [Object], runners: &[Runner<'o>]) -> Self {
        let mut data = Self::default();
        for object in objects.iter().filter(|object| object.group().is_empty()) {
            data.objects.insert(address_of(object), object);
        }
        for claim in runners.iter().flat_map(volumes::claims) {
            *data.claim_users.entry(claim).or_default() += 1;
        }
        data
    }

    pub(super) fn is_over_size_limit(&self) -> bool {
        self.size > stackform_yaml::MAX_BYTES
    }
}

pub(super) fn address<'o>(kind: &'o str, runner: &Runner<'o>, name: &Node) -> Address<'o> {
    (kind, &runner.object.namespace, name.text().unwrap_or_default())
}

fn address_of(object: &Object) -> Address<'_> {
    (&object.kind, &object.namespace, object.name.clone())
}

/// A ConfigMap's or a Secret's entries. `stringData` wins over `data`.
pub(super) fn entries(object: &Object) -> Vec<(String, Node)> {
    let plain = object.node.key("stringData");
    let mut all = object.node.key("data").entries();
    all.retain(|(key, _)| plain.key(key).value().is_none());
    all.extend(plain.entries());
    all.into_iter().map(|(key, value)| (key.to_string(), value)).collect()
}

pub(super) fn entry(object: &Object, key: &str) -> Option<Node> {
    let mut places = ["stringData", "data"].into_iter().map(|part| object.node.key(part).key(key));
    places.find(|value| value.value().is_some())
}

impl<'o> Reader<'o> {
    /// Secret config for the part of a value that starts at `start`. `name` is a few words.
    pub(super) fn secret(
        &mut self,
        name: &str,
        value: &Node,
        start: usize,
        is_retyped: bool,
    ) -> Piece {
        let text = value.value().and_then(|value| value.as_str());
        let place = text.map(|text| (text.as_ptr().addr(), start));
        if let Some(known) = place.and_then(|place| self.data.secrets.get(&place)) {
            return Piece::Secret(*known);
        }
        let position = self.app.secrets.len();
        self.app.secrets.push(Secret { name: config_name(name), is_optional: false, is_retyped });
        self.data.secrets.extend(place.map(|place| (place, position)));
        Piece::Secret(position)
    }

    /// One entry's value: secret config for a Secret's, and a ConfigMap's as it is.
    fn stored(&mut self, object: &'o Object, key: &str, value: &Node) -> Phrase {
        let text = value.text().unwrap_or_default();
        let mut phrase = Phrase::new(Origin::new(value), key, vec![text.as_str().into()]);
        if value.is("") {
            return phrase;
        }
        if object.kind == "ConfigMap" && !is_whole_credential(key, &text) {
            let upstreams = self.data.upstreams.entry(address_of(object)).or_insert_with(|| {
                let texts = entries(object).into_iter().filter_map(|(_, value)| value.text());
                texts.flat_map(|text| hosts::upstreams(&text)).collect()
            });
            self.hosts.find(&mut phrase, &object.namespace, upstreams, "");
            return phrase;
        }
        let secret = self.secret(&format!("{} {key}", object.name), value, 0, is_retyped(value));
        phrase.words = vec![secret.into()];
        let part = value.parent();
        if object.kind == "Secret"
            && part.path().last().and_then(|own| own.as_key()) == Some("data")
        {
            phrase.origin.remark("The source has it in base64, so give it decoded.");
        }
        phrase
    }

    /// All of a Secret or a ConfigMap. One that is in no file has no entries yet.
    pub(super) fn store(&mut self, address: &Address<'o>) -> usize {
        if let Some(known) = self.data.stores.get(address) {
            return *known;
        }
        let (kind, _, name) = address;
        let mut store =
            Store { name: name.clone(), entries: Vec::new(), is_secret: *kind == "Secret" };
        if let Some(object) = self.data.objects.get(address).copied() {
            mark_read(object);
            object
                .node
                .key("type")
                .mark_used("The secret has the same entries, whatever its type.");
            for (key, value) in entries(object) {
                store.entries.push(self.stored(object, &key, &value));
            }
        }
        self.data.stores.insert(address.clone(), self.app.stores.len());
        self.app.stores.push(store);
        self.app.stores.len() - 1
    }

    /// Adds an entry that `reference` reads and that no file holds.
    pub(super) fn add_missing_entry(&mut self, position: usize, key: &str, reference: &Node) {
        if !self.data.missing.insert((position, key.to_owned())) {
            return;
        }
        let Some(name) = self.app.stores.get(position).map(|store| format!("{} {key}", store.name))
        else {
            return;
        };
        let text = Text::from(self.secret(&name, reference, 0, false));
        let origin = Origin::assumed(reference, "None of the files has this entry.").important();
        if let Some(store) = self.app.stores.get_mut(position) {
            store.entries.push(Phrase::new(origin, key, vec![text]));
        }
    }

    /// One entry by itself, if the object has it.
    pub(super) fn file(&mut self, object: &'o Object, key: &str) -> Option<usize> {
        let place = (address_of(object), key.to_owned());
        if let Some(known) = self.data.files.get(&place) {
            return Some(*known);
        }
        let content = self.stored(object, key, &entry(object, key)?);
        mark_read(object);
        self.data.files.insert(place, self.app.files.len());
        self.app.files.push(File { name: format!("{} {key}", object.name), content });
        Some(self.app.files.len() - 1)
    }

    pub(super) fn add_unread_secrets(&mut self, objects: &'o [Object]) {
        for object in objects.iter().filter(|object| object.kind == "Secret") {
            if object.node.key("kind").is_accounted_for() {
                continue;
            }
            if let Some(value) = entry(object, ".dockerconfigjson") {
                mark_read(object);
                let mut content = self.stored(object, "", &value);
                content
                    .origin
                    .add_field(&object.node.key("type"), "It is a login for pulling images.");
                self.app.registry_logins.push(File { name: object.name.clone(), content });
            } else if entries(object).is_empty() {
                object.node.leave_out("It holds nothing, and no imported workload uses it.");
            } else {
                self.store(&address_of(object));
            }
        }
    }
}
