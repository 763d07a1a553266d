//! Gives the host a copy of a text that is safe to store or to share.

use serde::Deserialize;
use stackform_core::{
    Design, Project, Refusal, Value,
    json::Json,
    secrets::{self, Item, Level, Purpose, Screened},
};
use stackform_messages::CompanionTexts;
use stackform_ui::prelude::*;

use crate::state::{Catalogs, Load};

/// A `Screening` of embed/types.ts.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Screening {
    pub text: String,
    pub last_good: Option<String>,
    #[serde(default)]
    pub companions: CompanionTexts,
    purpose: String,
    kept: Vec<String>,
}

/// The JSON of a pair: a `SecretReport` in embed/types.ts, and its `companions`.
/// `project` has the screening's companions, `read`
/// is its text as a design, and `earlier` the design as it last parsed.
pub fn report(
    catalogs: Catalogs,
    screening: &Screening,
    project: &Project,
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
    let is_sharing = screening.purpose == "sharing";
    let (read, earlier) = (read.map(current), earlier.map(current));
    let program = read.as_ref().ok().or(earlier.as_ref()).unwrap_or(project.design());
    let purpose = if is_sharing { Purpose::Sharing } else { Purpose::Storing };
    let others = secrets::screened_companions(&project.with_design(program), purpose, kept);
    let screened = match (read, is_sharing) {
        (Ok(design), true) => match untrack(|| catalogs.awaited_by(&design)) {
            Some(Load::Failed(message)) => Err(message),
            _ => secrets::for_sharing(&design, kept),
        },
        (Err(refusal), true) => Err(format!("Mend the YAML first. {refusal}")),
        (Ok(design), false) => Ok(secrets::for_storing(&design, kept)),
        (Err(_), false) => Ok(secrets::for_storing_unparsed(text, earlier.as_ref(), kept)),
    };
    let mut copies = CompanionTexts::default();
    let items = match screened.and_then(|screened| Ok((screened, others?))) {
        Ok((Screened { text, items }, (companions, more))) => {
            report.push(("copy", text.into()));
            copies = (&companions).into();
            [items, more].concat()
        }
        Err(reason) => {
            report.push(("doubt", reason.into()));
            Vec::new()
        }
    };
    report.push(("items", Value::list(items.into_iter().map(entry))));
    let CompanionTexts { stacks, project_file, .. } = &screening.companions;
    let texts = [text].into_iter().chain(project_file).chain(stacks.values());
    report.push(("missing", Value::list(texts.flat_map(|text| secrets::left_out(text)))));
    serde_json::to_string(&(Json(Value::map(report)), copies)).unwrap_or_default()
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
