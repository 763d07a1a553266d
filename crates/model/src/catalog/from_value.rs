//! Reads overlays from a bundle's JSON. Derived deserialisers would each be a large part of the
//! page's first load.

use std::{collections::BTreeMap, sync::Arc};

use stackform_yaml::Value;

use super::{Pattern, overlay::*};
use crate::json::{Json, whole};

pub(super) trait FromValue: Sized {
    /// The error names the keys that lead to the fault.
    fn from_value(value: &Value) -> Result<Self, String>;
}

fn misfit(value: &Value) -> String {
    format!("{} does not fit", value.to_flow())
}

/// Whether a key in camel or kebab case is the spelling of a Rust name.
fn spells(key: &str, name: &str) -> bool {
    let letters = |byte: u8| byte.is_ascii_alphanumeric().then(|| byte.to_ascii_lowercase());
    key.bytes().filter_map(letters).eq(name.bytes().filter_map(letters))
}

/// A record's field, whatever its type.
trait Slot {
    fn fill(&mut self, value: &Value) -> Result<(), String>;
}

impl<T: FromValue> Slot for T {
    fn fill(&mut self, value: &Value) -> Result<(), String> {
        T::from_value(value).map(|read| *self = read)
    }
}

fn fill(value: &Value, names: &[&str], slots: &mut [&mut dyn Slot]) -> Result<(), String> {
    for (key, inner) in value.as_map().ok_or_else(|| misfit(value))?.entries() {
        let is_it =
            |name: &&str| key.as_bytes().first() == name.as_bytes().first() && spells(key, name);
        let position = names.iter().position(is_it);
        let slot =
            position.and_then(|at| slots.get_mut(at)).ok_or_else(|| format!("{key} is no key"))?;
        slot.fill(inner).map_err(|fault| format!("{key}: {fault}"))?;
    }
    Ok(())
}

/// It does not compile unless it names every field.
macro_rules! records {
    ($($name:ident: $($field:ident)*;)*) => {$(
        impl FromValue for $name {
            fn from_value(value: &Value) -> Result<Self, String> {
                let mut record = Self::default();
                let Self { $($field),* } = &mut record;
                fill(value, &[$(stringify!($field)),*], &mut [$($field),*])?;
                Ok(record)
            }
        }
    )*};
}

macro_rules! words {
    ($($name:ident: $($case:ident)*;)*) => {$(
        impl FromValue for $name {
            fn from_value(value: &Value) -> Result<Self, String> {
                let cases = [$((stringify!($case), Self::$case)),*];
                let is_it = |(name, _): &(&str, Self)| value.as_str().is_some_and(|word| spells(word, name));
                cases.into_iter().find(is_it).map(|(_, case)| case).ok_or_else(|| misfit(value))
            }
        }
    )*};
}

macro_rules! scalars {
    ($($name:ty: $read:expr;)*) => {$(
        impl FromValue for $name {
            fn from_value(value: &Value) -> Result<Self, String> {
                let read: fn(&Value) -> Option<Self> = $read;
                read(value).ok_or_else(|| misfit(value))
            }
        }
    )*};
}

records! {
    Overlay: title help group rank icon template presets example sections limits partial auto_name
        import_ids secret_rule not_secret_when removal replaces_known language;
    Preset: title help template;
    Removal: loses replaced_by fixed kept_when refused replacement_refused;
    Refused: when message;
    AutoName: path random;
    Hint: order label help placeholder unit default limits suggest when control width units layout
        summary columns headers looks_like template keep_empty refers guide typed_by_value needed
        unbundled secret replaces replaces_on may_replace diff_suppressed computed language item
        keys entries;
    Limit: when min max choices ignore_case except pattern not_pattern format min_prefix
        max_prefix min_length max_length min_items max_items exactly_one at_most_one at_least_one
        conflicts needs required forbidden allow_empty message instead;
    Condition: path is not set;
    Unit: suffix label;
    Section: title when groups;
    Group: title help when collapsed fields one_of none guide;
    Alternative: label help when fields set;
}

words! {
    ReplacesOn: Removal Addition Presence Count ItemRemoval Decrease Increase;
    Format: Json Ip Cidr Network PrivateNetwork;
    ControlName: Cards Table Sheet List Lines Quantity Cron Tiles Multiline Yaml;
    Width: Third Half Full;
}

scalars! {
    bool: Value::as_bool;
    f64: Value::as_f64;
    u8: |value| whole(value.as_f64()?)?.try_into().ok();
    u32: |value| whole(value.as_f64()?)?.try_into().ok();
    usize: |value| whole(value.as_f64()?)?.try_into().ok();
    String: |value| value.as_str().map(Into::into);
    Arc<str>: |value| if let Value::String(text) = value { Some(text.clone()) } else { None };
    Pattern: |value| Some(value.as_str()?.to_owned().into());
    Value: |value| Some(value.clone());
    Json: |value| Some(Json(value.clone()));
}

impl FromValue for Choice {
    fn from_value(written: &Value) -> Result<Self, String> {
        let mut choice = Self::default();
        let Self { value, label, help, when } = &mut choice;
        match written.as_map() {
            Some(_) => {
                fill(written, &["value", "label", "help", "when"], &mut [value, label, help, when])?
            }
            None => value.clone_from(written),
        }
        Ok(choice)
    }
}

impl FromValue for Referent {
    fn from_value(value: &Value) -> Result<Self, String> {
        let mut referent = Self::default();
        fill(value, &["type", "output"], &mut [&mut referent.token, &mut referent.output])?;
        Ok(referent)
    }
}

impl<T: FromValue> FromValue for Option<T> {
    fn from_value(value: &Value) -> Result<Self, String> {
        if value.is_null() { Ok(None) } else { T::from_value(value).map(Some) }
    }
}

impl<T: FromValue> FromValue for Box<T> {
    fn from_value(value: &Value) -> Result<Self, String> {
        T::from_value(value).map(Self::new)
    }
}

impl<T: FromValue> FromValue for Vec<T> {
    fn from_value(value: &Value) -> Result<Self, String> {
        let mut items = Self::new();
        for item in value.as_list().ok_or_else(|| misfit(value))? {
            items.push(T::from_value(item)?);
        }
        Ok(items)
    }
}

impl<T: FromValue> FromValue for BTreeMap<String, T> {
    fn from_value(value: &Value) -> Result<Self, String> {
        let mut entries = Self::new();
        for (key, inner) in value.as_map().ok_or_else(|| misfit(value))?.entries() {
            let read = T::from_value(inner).map_err(|fault| format!("{key}: {fault}"))?;
            entries.insert(key.to_string(), read);
        }
        Ok(entries)
    }
}
