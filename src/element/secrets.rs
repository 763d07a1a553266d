//! Gives the host a copy of a text that is safe to store or to share.

use leptos::prelude::*;
use serde::Deserialize;
use stackform_core::{
    Design, Refusal, Value,
    json::Json,
    secrets::{self, Item, Level, Screened},
};

use crate::state::{Catalogs, Load};

/// A `Screening` of embed/types.ts.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Screening {
    pub text: String,
    pub last_good: Option<String>,
    purpose: String,
    kept: Vec<String>,
}

/// The JSON of a `SecretReport` in embed/types.ts. `read` is the text as a design, and `earlier`
/// the design as it last parsed.
pub fn report(
    catalogs: Catalogs,
    screening: &Screening,
    read: Result<Design, Refusal>,
    earlier: Option<Design>,
) -> String {
    let Screening { text, kept, .. } = screening;
    let catalog = catalogs.loaded.get_untracked();
    let current = |design: Design| match design.missing_providers().is_empty() {
        true => design,
        false => design.with_catalog(&catalog),
    };
    let mut report: Vec<(&str, Value)> = Vec::new();
    report.extend(read.as_ref().err().map(|refusal| ("refusal", refusal.to_string().into())));
    let screened = match (read.map(current), screening.purpose == "sharing") {
        (Ok(design), true) => match untrack(|| catalogs.awaited_by(&design)) {
            Some(Load::Failed(message)) => Err(message),
            _ => secrets::for_sharing(&design, kept),
        },
        (Err(refusal), true) => Err(format!("Mend the YAML first. {refusal}")),
        (Ok(design), false) => Ok(secrets::for_storing(&design, kept)),
        (Err(_), false) => {
            Ok(secrets::for_storing_unparsed(text, earlier.map(current).as_ref(), kept))
        }
    };
    let items = match screened {
        Ok(Screened { text, items }) => {
            report.push(("copy", text.into()));
            items
        }
        Err(reason) => {
            report.push(("doubt", reason.into()));
            Vec::new()
        }
    };
    report.push(("items", Value::list(items.into_iter().map(entry))));
    report.push(("missing", Value::list(secrets::left_out(text))));
    Json(Value::map(report)).to_text()
}

fn entry(Item { id, path, place, line, level, text }: Item) -> Value {
    let level = match level {
        Level::Secret => "secret",
        Level::Doubtful => "doubtful",
        Level::Harmless => "harmless",
    };
    Value::map([
        ("id", id.into()),
        ("path", path.map_or(Value::Null, |path| path.to_string().into())),
        ("place", place.into()),
        ("line", (line as i64).into()),
        ("level", level.into()),
        ("text", Value::from(text)),
    ])
}
