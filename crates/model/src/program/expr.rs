//! What a value of the tree means in Pulumi YAML. Nothing is copied: an `Expr` is a view.

use std::{borrow::Cow, sync::Arc};

use stackform_yaml::{Map, Number, Path, Value};

use super::text::{self, Part, Reference};

#[derive(Clone, Debug)]
pub enum Expr<'a> {
    Null,
    Bool(bool),
    Number(&'a Number),
    /// With its escapes read.
    Text(Cow<'a, str>),
    Reference(Reference),
    Interpolation(Vec<Part>),
    /// A string that Pulumi cannot read, and why.
    Malformed(&'static str),
    List(&'a [Value]),
    /// Its keys are still as written, and may hold references too.
    Map(&'a Map),
    Call(Call<'a>),
    Invoke(Invoke<'a>),
}

#[derive(Clone, Copy, Debug)]
pub struct Call<'a> {
    pub builtin: Builtin,
    /// As written, such as `Fn::Join`.
    pub key: &'a Arc<str>,
    pub argument: &'a Value,
}

/// `fn::invoke`, or its short form `fn::pkg:function`.
#[derive(Clone, Copy, Debug)]
pub struct Invoke<'a> {
    pub key: &'a Arc<str>,
    pub body: &'a Value,
    pub is_short: bool,
}

macro_rules! builtins {
    ($($variant:ident $name:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Builtin { $($variant),* }

        impl Builtin {
            pub const ALL: &[Builtin] = &[$(Self::$variant),*];

            /// Without the `fn::`.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }
        }
    };
}

builtins! {
    Join "join" Split "split" Select "select" ToJson "toJSON" Secret "secret" Unsecret "unsecret"
    ToBase64 "toBase64" FromBase64 "fromBase64" Sha1 "sha1" ReadFile "readFile"
    FileBase64 "filebase64" FileBase64Sha256 "filebase64sha256" Length "length"
    SingleOrNone "singleOrNone" ResourceName "pulumiResourceName" ResourceType "pulumiResourceType"
    StringAsset "stringAsset" FileAsset "fileAsset" RemoteAsset "remoteAsset"
    FileArchive "fileArchive" RemoteArchive "remoteArchive" AssetArchive "assetArchive"
    StackReference "stackReference"
}

impl Builtin {
    pub fn is_asset(self) -> bool {
        use Builtin::*;
        matches!(
            self,
            StringAsset | FileAsset | RemoteAsset | FileArchive | RemoteArchive | AssetArchive
        )
    }
}

impl<'a> Expr<'a> {
    pub fn of(value: &'a Value) -> Self {
        match value {
            Value::Null => Self::Null,
            Value::Bool(flag) => Self::Bool(*flag),
            Value::Number(number) => Self::Number(number),
            Value::String(written) => Self::of_string(written),
            Value::List(items) => Self::List(items),
            Value::Map(map) => Self::of_call(map).unwrap_or(Self::Map(map)),
        }
    }

    /// For a string value, or a map's key.
    pub fn of_string(written: &'a str) -> Self {
        if !has_dollar(written) {
            return Self::Text(written.into());
        }
        match text::parts(written).map(<[Part; 1]>::try_from) {
            Err(cause) => Self::Malformed(cause),
            Ok(Ok([Part::Text(text)])) => Self::Text(text.into()),
            Ok(Ok([Part::Reference(reference)])) => Self::Reference(reference),
            Ok(Err(parts)) => Self::Interpolation(parts),
        }
    }

    /// Whether a value stands for itself, which is much quicker to tell than what it means.
    pub(super) fn is_literal(value: &Value) -> bool {
        match value {
            Value::String(written) => !has_dollar(written),
            Value::Map(map) => Expr::of_call(map).is_none(),
            _ => true,
        }
    }

    /// Whether nothing in a value, at any depth, may be a reference, an escape or a call.
    pub fn is_data(value: &Value) -> bool {
        match value {
            Value::String(written) => !has_dollar(written),
            Value::List(items) => items.iter().all(Self::is_data),
            Value::Map(map) => map.entries().iter().all(|(key, inner)| {
                !has_dollar(key) && builtin_name(key).is_none() && Self::is_data(inner)
            }),
            _ => true,
        }
    }

    fn of_call(map: &'a Map) -> Option<Self> {
        let [(key, argument)] = map.entries() else { return None };
        let name = builtin_name(key)?;
        if name.eq_ignore_ascii_case("invoke") || name.contains(':') {
            return Some(Self::Invoke(Invoke {
                key,
                body: argument,
                is_short: name.contains(':'),
            }));
        }
        let builtin = *Builtin::ALL.iter().find(|known| known.name().eq_ignore_ascii_case(name))?;
        Some(Self::Call(Call { builtin, key, argument }))
    }

    /// Whether the value is worked out from something else, not written out.
    pub fn is_computed(&self) -> bool {
        use Expr::*;
        matches!(self, Reference(_) | Interpolation(_) | Malformed(_) | Call(_) | Invoke(_))
    }

    /// The references of a string.
    pub fn references(self) -> Vec<Reference> {
        let reference = |part| if let Part::Reference(found) = part { Some(found) } else { None };
        match self {
            Self::Reference(only) => vec![only],
            Self::Interpolation(parts) => parts.into_iter().filter_map(reference).collect(),
            _ => Vec::new(),
        }
    }
}

/// Eight bytes at a time: every text is asked, and most are too short for `contains` to be quick.
pub(super) fn has_dollar(text: &str) -> bool {
    const ONES: u64 = u64::from_ne_bytes([1; 8]);
    let is_in = |word: &[u8; 8]| {
        let zeroed = u64::from_ne_bytes(*word) ^ (ONES * u64::from(b'$'));
        zeroed.wrapping_sub(ONES) & !zeroed & (ONES << 7) != 0
    };
    let bytes = text.as_bytes();
    match bytes.last_chunk() {
        Some(last) => is_in(last) || bytes.as_chunks().0.iter().any(is_in),
        None => bytes.contains(&b'$'),
    }
}

/// What follows `fn::` in a key.
pub fn builtin_name(key: &str) -> Option<&str> {
    let (prefix, name) = key.split_at_checked(4)?;
    prefix.eq_ignore_ascii_case("fn::").then_some(name)
}

impl<'a> Invoke<'a> {
    pub fn function(self) -> Option<&'a str> {
        if self.is_short { builtin_name(self.key) } else { self.part("function")?.as_str() }
    }

    pub fn arguments(self) -> Option<&'a Value> {
        if self.is_short { Some(self.body) } else { self.part("arguments") }
    }

    pub fn returned(self) -> Option<&'a str> {
        self.part("return")?.as_str()
    }

    pub fn options(self) -> Option<&'a Value> {
        self.part("options")
    }

    /// Given the path of the call itself.
    pub fn arguments_path(self, call: &Path) -> Path {
        let body = call.key(self.key.clone());
        if self.is_short { body } else { part_path(self.body, &body, "arguments") }
    }

    fn part(self, name: &str) -> Option<&'a Value> {
        part(self.body, name).filter(|_| !self.is_short)
    }
}

/// A key that the language defines. Pulumi takes these in any case.
pub fn part<'a>(parent: &'a Value, name: &str) -> Option<&'a Value> {
    part_entry(parent, name).map(|(_, value)| value)
}

/// The path of such a key as it is written, or as it would be.
pub fn part_path(parent: &Value, path: &Path, name: &str) -> Path {
    path.key(part_entry(parent, name).map_or_else(|| name.into(), |(key, _)| key.clone()))
}

pub(super) fn part_entry<'a>(parent: &'a Value, name: &str) -> Option<&'a (Arc<str>, Value)> {
    // The language has far fewer keys than this, and each reference to a declaration looks here.
    const SEARCHED: usize = 64;
    let map = parent.as_map()?;
    let near = map.entries().iter().take(SEARCHED).find(|(key, _)| key.eq_ignore_ascii_case(name));
    match near {
        None if map.len() > SEARCHED => map.entry(name),
        near => near,
    }
}

#[cfg(test)]
mod tests {
    use super::has_dollar;

    #[test]
    fn a_dollar_is_found_at_any_place_in_a_text_of_any_length() {
        for filler in ["a", "%", "#", "¤"] {
            for (before, after) in (0..20).flat_map(|before| (0..20).map(move |it| (before, it))) {
                let (before, after) = (filler.repeat(before), filler.repeat(after));
                assert!(has_dollar(&format!("{before}${after}")));
                assert!(!has_dollar(&format!("{before}{after}")));
            }
        }
    }
}
