//! Works out values that the design fixes, where a language would print them unlike Pulumi YAML.

use std::collections::BTreeMap;

use super::{Lowering, MAX_DEPTH};
use crate::{literals, lowered::*};

/// Past this much text or this many steps, a value is left for the program to work out.
const MAX_WORK: usize = 1 << 20;

struct Folder<'l, 'a> {
    lowering: &'l Lowering<'a>,
    work_left: usize,
    /// Whether the JSON so far has something that JSON libraries write in different ways.
    is_delicate: bool,
}

impl<'a> Lowering<'a> {
    pub(super) fn constant_number(&self, value: &Expr) -> Option<f64> {
        if let Kind::Number(number) = self.behind_variables(value).kind {
            Some(number)
        } else {
            None
        }
    }

    pub(super) fn constant_text(&self, value: &Expr) -> Option<String> {
        self.folder().text(value, 0)
    }

    /// The exact text of `fn::toJSON`, since a provider takes another spelling for a change.
    pub(super) fn json_that_languages_differ_on(&self, value: &Expr) -> Option<String> {
        let mut folder = self.folder();
        folder.json(value, 0).filter(|_| folder.is_delicate)
    }

    fn folder(&self) -> Folder<'_, 'a> {
        Folder { lowering: self, work_left: MAX_WORK, is_delicate: false }
    }

    fn behind_variables<'e>(&'e self, value: &'e Expr) -> &'e Expr {
        let next = |value: &&'e Expr| match value.kind {
            Kind::Local(local) => match self.definition(local)? {
                Definition::Variable(defined) => Some(defined),
                _ => None,
            },
            _ => None,
        };
        std::iter::successors(Some(value), next).take(MAX_DEPTH).last().unwrap_or(value)
    }
}

impl Folder<'_, '_> {
    fn spend(&mut self, amount: usize, depth: usize) -> Option<()> {
        self.work_left = self.work_left.checked_sub(amount).filter(|_| depth < MAX_DEPTH)?;
        Some(())
    }

    fn text(&mut self, value: &Expr, depth: usize) -> Option<String> {
        self.spend(1, depth)?;
        let value = self.lowering.behind_variables(value);
        let text = match &value.kind {
            Kind::Text(parts) => parts.iter().map(|part| self.text(part, depth + 1)).collect(),
            _ => literal_as_text(value),
        }?;
        self.spend(text.len(), depth).map(|()| text)
    }

    /// As Go's `json.Marshal` writes it.
    fn json(&mut self, value: &Expr, depth: usize) -> Option<String> {
        self.spend(1, depth)?;
        let value = self.lowering.behind_variables(value);
        Some(match &value.kind {
            Kind::Null => {
                self.is_delicate = true;
                "null".into()
            }
            Kind::Bool(flag) => flag.to_string(),
            Kind::Number(number) => {
                self.is_delicate |= value.ty != crate::sdk::Type::Int;
                let is_ordinary = *number == 0.0 || (1e-6..1e21).contains(&number.abs());
                if is_ordinary {
                    number.to_string()
                } else {
                    format!("{number:e}").replace('e', "e+").replace("+-", "-")
                }
            }
            Kind::List(items) => {
                let items: Option<Vec<_>> =
                    items.iter().map(|item| self.json(&item.value, depth + 1)).collect();
                format!("[{}]", items?.join(","))
            }
            Kind::Map(entries) => {
                let mut sorted = BTreeMap::new();
                for entry in entries {
                    let key = self.text(&entry.key, depth + 1)?;
                    // JavaScript puts keys that are numbers first.
                    self.is_delicate |= key.starts_with(|c: char| c.is_ascii_digit())
                        || entry.key.as_literal_text().is_none();
                    sorted.insert(key, self.json(&entry.value, depth + 1)?);
                }
                let entries: Vec<_> = sorted
                    .iter()
                    .map(|(key, value)| format!("{}:{value}", self.string(key)))
                    .collect();
                format!("{{{}}}", entries.join(","))
            }
            _ => {
                let text = self.text(value, depth)?;
                self.string(&text)
            }
        })
    }

    fn string(&mut self, text: &str) -> String {
        self.is_delicate |=
            !text.chars().all(|c| c.is_ascii_alphanumeric() || " _-.,:;/*@()[]{}$#%?!".contains(c));
        let quoted = serde_json::Value::from(text).to_string();
        ['<', '>', '&', '\u{2028}', '\u{2029}'].into_iter().fold(quoted, |quoted, character| {
            quoted.replace(character, &format!("\\u{:04x}", u32::from(character)))
        })
    }
}

pub(super) fn literal_as_text(value: &Expr) -> Option<String> {
    match &value.kind {
        Kind::String(text) => Some(text.clone()),
        Kind::Bool(flag) => Some(flag.to_string()),
        Kind::Number(number) => Some(literals::number(*number)),
        _ => None,
    }
}

/// How Pulumi YAML interpolates a number, if that is not how everyone else writes it.
pub(super) fn exponent_form(number: f64) -> Option<String> {
    if number == 0.0 || (1e-4..1e6).contains(&number.abs()) {
        return None;
    }
    let written = format!("{number:e}");
    let (digits, exponent) = written.split_once('e')?;
    Some(format!("{digits}e{:+03}", exponent.parse::<i32>().ok()?))
}
