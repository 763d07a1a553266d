//! Gives the host a copy of a text that is safe to store or to share.

use serde::Deserialize;
use stackform_core::{
    Design, Project, Refusal, Value,
    json::Json,
    secrets::{self, Item, Level, Purpose, Screened},
};
use stackform_messages::CompanionTexts;
use stackform_ui::prelude::*;

use wasm_bindgen_futures::JsFuture;

use super::{REMOVED, waits::Waits};
use crate::{
    host::Task,
    state::{Catalogs, Load, State},
};

/// A `Screening` of embed/types.ts.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Screening {
    text: String,
    last_good: Option<String>,
    #[serde(default)]
    companions: CompanionTexts,
    purpose: String,
    kept: Vec<String>,
}

pub(super) type Screen = fn(State, Waits, String) -> Task;

/// Takes the JSON of a screening. Gives that of a pair: a `SecretReport` in embed/types.ts, and its
/// `companions`.
pub(super) fn screen(
    State { catalogs, document, .. }: State,
    waits: Waits,
    screening: String,
) -> Task {
    let prepare = || {
        let screening: Screening =
            serde_json::from_str(&screening).map_err(|why| why.to_string())?;
        let companions = screening.companions.read(&catalogs.loaded.read_untracked())?;
        let project = document.project.with_untracked(|own| own.with(own.design(), &companions));
        Ok::<_, String>((screening, project))
    };
    let (screening, project) = match prepare() {
        Ok(prepared) => prepared,
        Err(why) => return Box::pin(async { Err(why) }),
    };
    let open = project.design().clone();
    let read =
        |text: &str| if open.text() == text { Ok(open.clone()) } else { open.with_text(text) };
    let earlier = screening.last_good.as_deref().and_then(|text| read(text).ok());
    let read = read(&screening.text);
    // The text may use providers that the open design does not.
    let loaded = read.clone().ok().or(earlier.clone()).and_then(|design| {
        catalogs.fetch_for(&design);
        let is_ready = move || catalogs.shapes_awaited_by(&design) != Some(Load::Pending);
        (!untrack(&is_ready)).then(|| waits.until(Box::new(is_ready)))
    });
    Box::pin(async move {
        if let Some(loaded) = loaded {
            _ = JsFuture::from(loaded).await;
        }
        if catalogs.loaded.is_disposed() {
            return Err(REMOVED.to_owned());
        }
        Ok(report(catalogs, &screening, &project, read, earlier))
    })
}

/// `project` has the screening's companions, `read` is its text as a design, and `earlier` the
/// design as it last parsed.
fn report(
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
        (Ok(design), true) => match untrack(|| catalogs.shapes_awaited_by(&design)) {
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
