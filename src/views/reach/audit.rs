//! Every rule of every workload in one table, and what has changed, to copy into a ticket.

use stackform_core::insight::{
    VIEWS,
    reach::{Change, Picture, Zone, audit_table, changes, changes_table},
};
use stackform_ui::prelude::*;

use super::{Reach, is_sought, small_print, text_box, verdict_badge};
use crate::{
    state::{use_baseline, use_document},
    views::parts::{field_link, section, table},
    widgets::CopyButton,
};

/// The most workloads, and changes, that are drawn. A copy has them all.
const MOST: usize = 80;

pub(super) fn view(reach: Reach) -> AnyView {
    let document = use_document();
    let baseline = use_baseline();
    let filter = RwSignal::new(String::new());
    let pictures = Memo::new(move |_| {
        let (network, filter) = (reach.network.read(), filter.read());
        let nodes = network.nodes().iter();
        let sought =
            nodes.filter(|node| node.is_subject && is_sought(&filter, &node.title, &node.group));
        sought.map(|node| network.picture(node)).collect::<Vec<_>>()
    });
    // A design that began here has no earlier state to compare with.
    let changed_since = Memo::new(move |_| {
        let opened = baseline.design.read();
        let was_opened = !opened.program().declarations().is_empty();
        if was_opened { changes(&opened, &document.design.read(), VIEWS) } else { Vec::new() }
    });
    let copy = |label: &'static str, text| {
        view! { <CopyButton label text class="button small" /> }
    };
    let before_and_after = move || {
        let all = changed_since.read();
        let shown = all.chunks(MOST).next()?;
        let text = Signal::derive(move || Some(changes_table(&changed_since.read())));
        let content =
            vec![changed("Before and after", shown), cut(all.len(), "changes")].into_any();
        Some(section(
            "Changed since the file was opened".into(),
            copy("Copy before and after", text),
            content,
        ))
    };
    let all = move || {
        let pictures = pictures.read();
        vec![
            entries(reach, pictures.chunks(MOST).next().unwrap_or_default()),
            cut(pictures.len(), "workloads"),
        ]
    };
    view! {
        {before_and_after}
        <div class="reach-tools">
            {text_box("Filter workloads", "Filter workloads", None, filter)}
            {copy("Copy the audit", Signal::derive(move || Some(audit_table(&pictures.read()))))}
        </div>
        {all}
    }
}

fn cut(count: usize, noun: &str) -> AnyView {
    let text = format!("The first {MOST} of {count} {noun} are shown. A copy has them all.");
    (count > MOST).then(|| small_print(text)).into_any()
}

pub(super) fn entries(reach: Reach, pictures: &[Picture]) -> AnyView {
    let mut rows = Vec::new();
    for picture in pictures {
        for (position, (way, entry)) in picture.entries().enumerate() {
            let (key, title) = (picture.key.clone(), picture.title.clone());
            let name = match position {
                0 => view! {
                    <button type="button" class="link" on:click=move |_| { reach.choose(key.clone()); reach.focus.soon(".reach-tools select") }>{title}</button>
                },
                _ => view! { <span class="visually-hidden">{title}</span> },
            };
            let peers =
                vec![entry.peers().into_any(), entry.remark.clone().map(small_print).into_any()];
            let cause = if entry.zone == Zone::Default { "default" } else { "rule" };
            rows.push(vec![
                name,
                way.into_any(),
                peers.into_any(),
                entry.ports.clone().into_any(),
                verdict_badge(entry.answer),
                field_link(cause.into(), entry.path.clone()),
            ]);
        }
    }
    let table =
        table("Audit".into(), &["Workload", "Traffic", "Peer", "Ports", "Verdict", "By"], rows);
    view! { <div class="reach-audit">{table}</div> }
}

pub(super) fn changed(label: &str, changes: &[Change]) -> AnyView {
    let row = |change: &Change| {
        let words = [change.from.to_string(), change.to.to_string(), change.ports.to_string()];
        let answers = [change.before, change.after].map(verdict_badge);
        words.map(IntoAny::into_any).into_iter().chain(answers).collect()
    };
    table(
        label.into(),
        &["From", "To", "Ports", "Before", "After"],
        changes.iter().map(row).collect(),
    )
}
