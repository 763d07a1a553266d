//! What differs from the file as opened, or from another, and what deploying that would do.

mod cards;
mod comparison;

use stackform_core::{
    insight::{
        VIEWS,
        changes::{self, Change},
        reach,
    },
    program::Role,
};
use stackform_ui::prelude::*;

use super::parts::{badge, field_link, notice, section, table};
use crate::{
    state::{Load, use_baseline, use_catalogs, use_document},
    widgets::CopyButton,
};

pub(super) use self::cards::losses;

/// The copied table has them all.
const MAX_SHOWN: usize = 150;

pub fn view() -> AnyView {
    let document = use_document();
    let catalogs = use_catalogs();
    let baseline = use_baseline();
    let old = comparison::old_design();
    let is_new = Memo::new(move |_| {
        baseline.compared.read().is_none() && baseline.origin.read().opened.text.is_empty()
    });
    let review = Memo::new(move |_| {
        let (old, new) = (old.get(), document.design.get());
        match catalogs.awaited_by(&old).or(catalogs.awaited_by(&new)) {
            Some(load) => Err(load),
            None => {
                let mut changes = changes::between(&old, &new, VIEWS);
                changes.retain(|change| change.role != Role::Project || !is_new.get());
                Ok((changes, reach::changes(&old, &new, VIEWS)))
            }
        }
    });
    let copied = Signal::derive(move || {
        let review = review.read();
        let (changes, traffic) = review.as_ref().ok().filter(|(changes, _)| !changes.is_empty())?;
        Some(changes::markdown(changes, traffic))
    });
    let summary = Memo::new(move |_| {
        let review = review.read();
        review.as_ref().map(|(changes, traffic)| headline(changes, traffic)).unwrap_or_default()
    });
    let content = move || match &*review.read() {
        Err(Load::Pending) => vec![notice("pending", "Loading the catalog…".into_any())],
        Err(Load::Failed(message)) => vec![notice("error", message.clone().into_any())],
        Ok((changes, traffic)) => sections(changes, traffic),
    };
    view! {
        <section class="view-section">
            <header>
                <h3 class="changes-summary" tabindex="-1" aria-live="polite">{summary}</h3>
                <CopyButton label="Copy as a table" class="button small" text=copied />
            </header>
            {comparison::chooser(is_new)}
        </section>
        {content}
    }
}

fn headline(changes: &[Change], traffic: &[reach::Change]) -> String {
    let opens = traffic.iter().any(reach::Change::opens);
    changes::summary(changes) + if opens { ", and more traffic allowed" } else { "" }
}

fn sections(changes: &[Change], traffic: &[reach::Change]) -> Vec<AnyView> {
    let group = |title: &str, belongs: fn(&Change) -> bool| {
        let members: Vec<_> = changes.iter().filter(|change| belongs(change)).collect();
        let cards: Vec<_> = members.iter().take(MAX_SHOWN).map(|one| cards::card(one)).collect();
        let content = (cards, more(members.len())).into_any();
        (!members.is_empty()).then(|| section(title.to_owned(), ().into_any(), content))
    };
    let sections = [
        group("Replaced or deleted", |change| change.action.is_destructive()),
        (!traffic.is_empty()).then(|| traffic_section(traffic)),
        group("Resources", |one| one.role == Role::Resource && !one.action.is_destructive()),
        group("The rest of the program", |one| {
            one.role != Role::Resource && !one.action.is_destructive()
        }),
    ];
    sections.into_iter().flatten().collect()
}

fn traffic_section(traffic: &[reach::Change]) -> AnyView {
    let row = |change: &reach::Change| {
        let is_closing = change.after == reach::Answer::Denied;
        let ports = change.ports.to_string();
        vec![
            badge(if is_closing { "info" } else { "warning" }, change.title().to_owned()),
            change.from.to_string().into_any(),
            change.to.to_string().into_any(),
            match change.path.clone() {
                Some(path) => field_link(ports, path),
                None => ports.into_any(),
            },
        ]
    };
    let rows = traffic.iter().take(MAX_SHOWN).map(row).collect();
    let table = table("Changes in traffic".to_owned(), &["Change", "From", "To", "Ports"], rows);
    section("Traffic".to_owned(), ().into_any(), (table, more(traffic.len())).into_any())
}

fn more(count: usize) -> AnyView {
    let text = (count > MAX_SHOWN)
        .then(|| format!("The first {MAX_SHOWN} of {count} are shown. The copied table has all."));
    text.map(|text| view! { <p class="muted">{text}</p> }).into_any()
}
