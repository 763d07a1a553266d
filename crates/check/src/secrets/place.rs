//! What the schema and the names around a value say of it.

use std::ptr::from_ref;

use stackform_model::{
    catalog::{Hint, Object, Property, Shape},
    names::unqualified,
    program::part,
    spelling,
};
use stackform_yaml::{Map, Value};

use super::scanner::{self, Arguments, Meaning, is_among};

/// How much is known of what a place holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Zone {
    /// A schema says what it is for.
    Typed,
    /// A variable, an output or config: it is what its name and its uses make it.
    Named,
    /// Anything may stand here, a secret too: env, arguments, headers, data, an unknown key.
    Open,
}

/// Typed properties whose text is open.
const OPEN_PROPERTIES: &str = "args command commands script userData";
/// Maps that the platforms show to everyone and select by.
const PUBLIC_MAPS: &str = "labels matchLabels selector nodeSelector resourceLabels limits requests \
    envVarMappings";
/// Where a secret with no schema keeps its value.
pub(super) const SECRET_DATA: &str = "data stringData payload dictionary secretString secretData";

/// A mistyped key is compared with each property, so their number is bounded.
const MOST_KEYS_COMPARED: usize = 100;
/// How far back an argument's program is looked for.
pub(super) const ARGUMENTS_READ: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub shape: Shape<'a>,
    pub hint: &'a Hint,
    pub meaning: Meaning,
    pub zone: Zone,
    pub arguments: Arguments,
    /// The strongest meaning that a schema can give anything in here.
    pub ceiling: Meaning,
    /// It lies in a secret that has no schema.
    pub in_secret: bool,
}

/// Equal for two places of one catalog only if every value would be judged alike in both.
pub(super) type Identity = ([usize; 2], usize, [Meaning; 2], Zone, bool, Arguments);

impl<'a> Place<'a> {
    pub fn identity(self) -> Identity {
        let Self { shape, hint, meaning, zone, arguments, ceiling, in_secret } = self;
        (shape.address(), from_ref(hint).addr(), [meaning, ceiling], zone, in_secret, arguments)
    }

    pub fn untyped(meaning: Meaning, zone: Zone) -> Self {
        Self {
            shape: Shape::Any,
            hint: Hint::none(),
            meaning,
            zone,
            arguments: Arguments::default(),
            ceiling: Meaning::Declared,
            in_secret: false,
        }
    }

    pub fn typed(shape: Shape<'a>) -> Self {
        Self { shape, ..Self::untyped(Meaning::Public, Zone::Typed) }
    }

    /// Whether a schema describes the parts of what stands here.
    pub fn has_parts(self) -> bool {
        !self.shape.is_scalar() && !matches!(self.shape, Shape::Any)
    }

    /// The same meaning, for a value of any type.
    pub fn loosened(self) -> Self {
        Self { shape: Shape::Any, hint: Hint::none(), ..self }
    }

    /// With a value in it. Nothing is known of one that its type does not take.
    pub fn holding(self, value: &Value) -> Self {
        let shape = self.shape.narrowed(value);
        let fits = match shape {
            Shape::Object(..) | Shape::Map(..) => value.as_map().is_some(),
            Shape::List(..) => value.as_list().is_some(),
            Shape::Any | Shape::Union(..) => true,
            _ => value.as_map().is_none() && value.as_list().is_none(),
        };
        if fits || matches!(shape, Shape::List(..)) && self.zone == Zone::Typed && is_word(value) {
            return Self { shape, ..self };
        }
        let holds_secrets = self.hint.item().secret || shape.object().is_some_and(has_one_secret);
        let meaning = if holds_secrets { self.ceiling } else { self.meaning.max(Meaning::Neutral) };
        Self { meaning, zone: Zone::Open, ..self.loosened() }
    }

    pub fn item(self, argument: &str) -> Self {
        let hint = self.hint.item();
        let meaning = match self.zone {
            _ if hint.secret => self.ceiling,
            Zone::Typed => self.meaning,
            _ => self.arguments.meaning_of(argument, self.meaning),
        };
        Self { shape: self.shape.element(), hint, meaning, ..self }
    }

    /// `whole` is the map that holds the entry.
    pub fn entry(self, whole: &Value, map: &Map, key: &str) -> Self {
        let mut inner = match self.shape.object() {
            Some(object) => self.property(object, map, key),
            None => self.free_entry(whole, key),
        };
        if self.meaning == Meaning::Declared {
            inner.meaning = Meaning::Declared;
        }
        // `{name: PASSWORD, value: x}` names it from outside.
        let is_unknown = self.shape.object().is_some() && self.shape.property(key).is_none();
        if (key.eq_ignore_ascii_case("value")
            || is_unknown && spelling::closest(key, ["value"]).is_some())
            && let Some(name) = map.get("name").and_then(Value::as_str)
        {
            inner.zone = Zone::Open;
            if inner.meaning != Meaning::Declared {
                inner.meaning = scanner::meaning(name);
            }
        }
        inner.arguments = Arguments::default();
        // A container's arguments go on from its command, which is a text or a list.
        if key == "args"
            && let Some(command) = map.get("command")
        {
            let words = command.as_list().unwrap_or(std::slice::from_ref(command));
            let words = words.iter().take(ARGUMENTS_READ).filter_map(Value::as_str);
            words.for_each(|word| inner.arguments.pass(word));
        }
        inner
    }

    fn property(self, object: &'a Object, map: &Map, key: &str) -> Self {
        let Some((property, shape)) = self.property_named(object, key) else {
            let may_compare = map.len() <= MOST_KEYS_COMPARED;
            let meant = may_compare.then(|| spelling::closest(key, object.names())).flatten();
            let (hint, shape, is_secret) = match meant.and_then(|name| self.shape.property(name)) {
                Some((property, shape)) => (&property.hint, shape, is_marked(property)),
                None => (Hint::none(), Shape::Any, false),
            };
            let meaning =
                if is_secret { self.ceiling } else { scanner::meaning(meant.unwrap_or(key)) };
            return Self { shape, hint, meaning, zone: Zone::Open, ..self };
        };
        let is_open = match shape {
            Shape::Map(..) => !is_among(PUBLIC_MAPS, key),
            Shape::Any => true,
            Shape::String | Shape::List(..) => is_among(OPEN_PROPERTIES, key),
            _ => false,
        };
        let meaning = match () {
            () if is_marked(property) => self.ceiling,
            () if is_open => Meaning::Neutral,
            () if matches!(shape, Shape::String) => of_typed_text(property),
            () => Meaning::Public,
        };
        let zone = if is_open || is_marked(property) { Zone::Open } else { Zone::Typed };
        Self { shape, hint: &property.hint, meaning, zone, ..self }
    }

    /// Pulumi takes its own keys in any case.
    fn property_named(self, object: &'a Object, key: &str) -> Option<(&'a Property, Shape<'a>)> {
        self.shape.property(key).or_else(|| {
            let name = object.names().find(|name| name.eq_ignore_ascii_case(key))?;
            self.shape.property(name).filter(|_| object.token.starts_with("pulumi:yaml:"))
        })
    }

    fn free_entry(self, whole: &Value, key: &str) -> Self {
        let hint = self.hint.entries.get(key).unwrap_or(self.hint.item());
        let is_untyped = matches!(self.shape, Shape::Any);
        let text = |name| part(whole, name).and_then(Value::as_str);
        let in_secret = self.in_secret || is_untyped && text("kind") == Some("Secret");
        let is_content = is_untyped && is_among("value default", key);
        let is_declared =
            is_content && part(whole, "secret").and_then(Value::as_bool) == Some(true);
        let ceiling = if key == "encryptedData" { Meaning::Public } else { self.ceiling };
        let is_marked = hint.secret || self.hint.item().secret;
        let meaning = match meaning_of_key(key) {
            // A SealedSecret's ciphertext is meant to be published.
            _ if self.ceiling == Meaning::Public => Meaning::Public,
            _ if is_marked && self.ceiling > Meaning::Neutral => self.ceiling,
            _ if is_declared || in_secret && is_among(SECRET_DATA, key) => Meaning::Declared,
            _ if is_content => text("key").map_or(self.meaning, scanner::meaning),
            _ if names_a_secret(whole, key) => Meaning::Label,
            _ if key == "secret" && self.meaning == Meaning::Label => Meaning::Label,
            own if self.zone == Zone::Typed && own > Meaning::Maybe => Meaning::Label,
            _ if self.zone == Zone::Typed => Meaning::Public,
            Meaning::Neutral if self.meaning >= Meaning::Likely => Meaning::Maybe,
            own => own,
        };
        Self { shape: self.shape.element(), hint, meaning, ceiling, in_secret, ..self }
    }
}

/// Whether an entry names a Secret, as Traefik's do, or a key in one.
fn names_a_secret(whole: &Value, key: &str) -> bool {
    match key {
        "secretKey" => ["remoteRef", "existingSecret", "secretName"]
            .iter()
            .any(|other| whole.get(other).is_some()),
        "basicAuth" | "digestAuth" => whole.get(key).is_some_and(|own| own.get("secret").is_some()),
        _ => false,
    }
}

/// In an annotation's key, the domain says nothing of the value, and a `secret` is a Secret's name.
fn meaning_of_key(key: &str) -> Meaning {
    match key.split_once('/') {
        Some(("checksum", _)) => Meaning::Public,
        Some((_, name)) if name.contains("secret") && !name.contains("client") => Meaning::Label,
        Some((_, name)) => scanner::meaning(name),
        None => scanner::meaning(key),
    }
}

/// Of a declaration's name. A config key's namespace says nothing of its value.
pub(super) fn meaning_of_declared(name: &str) -> Meaning {
    scanner::meaning(unqualified(name))
}

fn is_marked(property: &Property) -> bool {
    property.secret || property.hint.secret
}

/// Whether text that stands for such an object is sure to be meant for its secret.
fn has_one_secret(object: &Object) -> bool {
    object.properties.iter().any(is_marked) && object.properties.len() <= 5
}

fn is_word(value: &Value) -> bool {
    value.as_map().is_none() && value.as_list().is_none()
}

/// A provider's `secretName` or `kmsKey` names a secret, and does not hold it.
fn of_typed_text(property: &Property) -> Meaning {
    let ends_with = |ending: &str| {
        let start = property.name.len().saturating_sub(ending.len());
        property.name.get(start..).is_some_and(|own| own.eq_ignore_ascii_case(ending))
    };
    let holds =
        ["password", "passphrase", "token", "apiKey", "privateKey", "clientSecret", "kubeconfig"];
    match () {
        () if !property.hint.refers.is_empty() => Meaning::Public,
        () if holds.into_iter().any(ends_with) => scanner::meaning(&property.name),
        () if ends_with("secret") || ends_with("secretKey") => Meaning::Label,
        () => Meaning::Public,
    }
}
