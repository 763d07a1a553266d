//! Where a program can part from Pulumi YAML, for values that the design does not fix. The README
//! names each such place.

use std::{
    collections::{BTreeMap, BTreeSet},
    ptr,
};

use stackform_model::{
    program::{Builtin, Declaration, Expr as Written, Role},
    words,
};
use stackform_yaml::{IndexSet, Path, Value};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Difference {
    NumberInText,
    OtherInText,
    MissingKey,
    EmptyDelimiter,
    BesideSecret,
    UndeclaredSecret,
}

impl Difference {
    fn description(self) -> &'static str {
        match self {
            Self::NumberInText => {
                "In text, Pulumi YAML writes a number from a million up, or below 0.0001, with an exponent, as in `1e+06`. This program may spell it otherwise, as in `1000000`."
            }
            Self::OtherInText => {
                "In text, Pulumi YAML writes an absent value as `<nil>`, a list as `[a b]` and a map as `map[a:b]`. This program may spell them otherwise."
            }
            Self::MissingKey => {
                "If a map lacks the key that a reference names, Pulumi YAML gives null. This program may stop, or give an empty value."
            }
            Self::EmptyDelimiter => {
                "If the delimiter of `fn::split` is empty, Pulumi YAML gives each character. This program may stop, or split otherwise."
            }
            Self::BesideSecret => {
                "If a list or a map holds a secret, Pulumi YAML marks its length and any part that is taken from it as secret too. This program marks only what is made from the secret."
            }
            Self::UndeclaredSecret => {
                "This program reads config as a secret if its name or its use says so, and all that is made from it is secret too. Pulumi YAML does that only if the stack sets it with `--secret`."
            }
        }
    }
}

#[derive(Default)]
pub(super) struct Differences {
    places: BTreeMap<Difference, BTreeSet<String>>,
    /// The written values that are a secret, hold one or are made from one, by address.
    secrets: IndexSet<*const Value>,
}

impl Differences {
    /// Each declaration must come after those that it refers to.
    pub fn new<'a>(
        declarations: impl Iterator<Item = &'a Declaration>,
        secret_config: &BTreeSet<String>,
    ) -> Self {
        let mut differences = Self::default();
        let mut secret_names = secret_config.clone();
        for declaration in declarations {
            let is_undeclared = declaration.config().is_some_and(|config| !config.secret);
            if is_undeclared && secret_config.contains(&*declaration.name) {
                differences.note(Difference::UndeclaredSecret, &declaration.path);
            }
            let is_secret = differences.find_secrets(&declaration.value, &secret_names);
            if is_secret && declaration.role == Role::Variable {
                secret_names.insert(declaration.name.to_string());
            }
        }
        differences
    }

    fn find_secrets(&mut self, value: &Value, names: &BTreeSet<String>) -> bool {
        let names_one = |text: Written| text.references().iter().any(|to| names.contains(&to.root));
        let mut is_secret = false;
        match Written::of(value) {
            Written::Call(call) => {
                is_secret = self.find_secrets(call.argument, names);
                is_secret |= call.builtin == Builtin::Secret && !call.argument.is_null();
                is_secret &= call.builtin != Builtin::Unsecret;
            }
            Written::Invoke(invoke) => is_secret = self.find_secrets(invoke.body, names),
            Written::List(items) => {
                items.iter().for_each(|item| is_secret |= self.find_secrets(item, names));
            }
            Written::Map(map) => {
                for (key, item) in map.entries() {
                    is_secret |= self.find_secrets(item, names);
                    is_secret |= names_one(Written::of_string(key));
                }
            }
            text => is_secret = names_one(text),
        }
        self.secrets.extend(is_secret.then_some(ptr::from_ref(value)));
        is_secret
    }

    pub fn holds_secret(&self, value: &Value) -> bool {
        self.secrets.contains(&ptr::from_ref(value))
    }

    pub fn note(&mut self, difference: Difference, place: &Path) {
        self.places.entry(difference).or_default().insert(format!("`{place}`"));
    }

    /// For a program that takes one part of a list or a map, or its length, without the rest.
    pub fn note_taken(&mut self, whole: &Value, part: Option<&Value>, place: &Path) {
        let is_marked = |part: &&Value| matches!(Written::of(part), Written::Call(call) if call.builtin == Builtin::Secret);
        if self.holds_secret(whole) && part.filter(is_marked).is_none() {
            self.note(Difference::BesideSecret, place);
        }
    }

    /// One paragraph for each kind of difference that the program has a place for.
    pub fn notes(self) -> Vec<String> {
        let paragraph = |(difference, places): (Difference, BTreeSet<String>)| {
            format!("{} That concerns {}.", difference.description(), words::join_and(places))
        };
        self.places.into_iter().map(paragraph).collect()
    }
}
