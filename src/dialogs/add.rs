//! Finds a resource type or a lookup, and adds it.

use std::sync::Arc;

use leptos::prelude::*;
use stackform_core::catalog::{BUNDLED, Catalog, Kind};

use crate::{
    shell::{Shell, glyph_of},
    state::Load,
    ui::{Dialog, Glyph, Icon, Listbox},
};

#[component]
pub fn AddDialog() -> impl IntoView {
    let shell = expect_context::<Shell>();
    let catalogs = shell.designer.catalogs;
    catalogs.fetch_new(&BUNDLED);
    let design = shell.designer.design.get_untracked();
    let kinds = design.program().declarations().iter().filter_map(|one| one.kind.as_ref());
    let mut providers: Vec<String> = kinds.map(|kind| kind.package.name.clone()).collect();
    providers.dedup();
    providers.extend(BUNDLED.map(str::to_owned));
    let query = RwSignal::new(String::new());
    let found = Memo::new_with_compare(
        move |_| matching(&catalogs.loaded.read(), &query.read(), &providers),
        |_, _| true,
    );
    let list = Listbox::new("kinds");
    let choose = Callback::new(move |index: usize| {
        if let Some(kind) = found.with_untracked(|found| found.get(index).cloned()) {
            shell.add(&kind);
        }
    });
    let option = move |(index, kind): (usize, Arc<Kind>)| {
        let (title, token, help) =
            (kind.title().to_owned(), kind.short.clone(), kind.overlay.help.clone());
        let content = view! {
            <Icon glyph=glyph_of(&kind) />
            <span class="two-lines">
                <span>{title}</span>
                {help.map(|help| view! { <span class="truncate">{help}</span> })}
            </span>
            <code class="muted truncate">{token}</code>
        };
        list.option(index, choose, content.into_any())
    };
    let groups = move || {
        let numbered: Vec<_> = found.get().into_iter().enumerate().collect();
        let groups = numbered.chunk_by(|(_, a), (_, b)| heading(a) == heading(b)).map(|group| {
            let title = group.first().map(|(_, kind)| heading(kind));
            view! {
                <div role="group" aria-label=title.clone()>
                    <div class="kinds-heading" aria-hidden="true">{title.clone()}</div>
                    {group.iter().cloned().map(option).collect_view()}
                </div>
            }
        });
        groups.collect_view()
    };
    let state = move || {
        match catalogs.awaited(&BUNDLED) {
        Some(Load::Failed(message)) => view! {
            <div class="notice" data-tone="error" role="alert">
                <Icon glyph=Glyph::Error />
                <p>{message}</p>
                <button type="button" class="button small" on:click=move |_| catalogs.retry()>"Try again"</button>
            </div>
        }
        .into_any(),
        Some(Load::Pending) => view! { <p class="muted">"Loading more types…"</p> }.into_any(),
        None if found.read().is_empty() => view! {
            <p class="muted" role="status">"No type matches. Any other Pulumi type can be written in the YAML pane."</p>
        }
        .into_any(),
        None => ().into_any(),
    }
    };
    let count = Signal::derive(move || found.read().len());
    let any = move || !found.read().is_empty();
    view! {
        <Dialog title="Add a resource" wide=true on_close=move || shell.close_modal()>
            <div class="dialog-body">
                {list.input("Search types", "Workload, node pool, firewall…", query, count, choose)}
                <div class="kinds" role="listbox" id=list.id aria-label="Types" hidden=move || !any() node_ref=list.node>
                    {groups}
                </div>
                {state}
            </div>
        </Dialog>
    }
}

fn heading(kind: &Kind) -> String {
    let provider = &kind.package.title;
    let brand = provider.split(' ').next().unwrap_or_default();
    match (kind.is_function, &kind.overlay.group) {
        (true, _) => format!("{provider} · Lookups"),
        (false, Some(group)) if group.contains(brand) => group.clone(),
        (false, Some(group)) => format!("{provider} · {group}"),
        (false, None) => provider.clone(),
    }
}

/// The kinds that have every word of the query, under their headings. A heading stands where its
/// best match would, and `providers` breaks ties. A type that no overlay groups must be asked for.
fn matching(catalog: &Catalog, query: &str, providers: &[String]) -> Vec<Arc<Kind>> {
    let query = query.trim().to_lowercase();
    let closeness = |kind: &Kind| {
        let title = kind.title().to_lowercase();
        let names = format!("{title} {} {}", kind.short, heading(kind)).to_lowercase();
        let all =
            format!("{names} {}", kind.overlay.help.as_deref().unwrap_or_default().to_lowercase());
        let has_words = |text: &str| query.split_whitespace().all(|word| text.contains(word));
        let is_named = title == query || kind.short.to_lowercase() == query;
        [is_named, has_words(&title), has_words(&names), has_words(&all)]
            .iter()
            .position(|met| *met)
    };
    let mut ranked: Vec<_> = catalog
        .kinds()
        .filter(|kind| kind.overlay.group.is_some() || kind.is_function || !query.is_empty())
        .filter_map(|kind| {
            let provider = providers.iter().position(|name| *name == kind.package.name);
            let rank = kind.overlay.rank.unwrap_or(u32::MAX);
            Some((
                (
                    closeness(kind)?,
                    provider.unwrap_or(usize::MAX),
                    kind.is_function,
                    kind.is_provider(),
                    rank,
                ),
                kind,
            ))
        })
        .collect();
    ranked.sort_by_key(|(rank, _)| *rank);
    let mut groups: Vec<(String, Vec<Arc<Kind>>)> = Vec::new();
    for (_, kind) in ranked {
        let title = heading(kind);
        match groups.iter_mut().find(|(known, _)| *known == title) {
            Some((_, group)) => group.push(kind.clone()),
            None => groups.push((title, vec![kind.clone()])),
        }
    }
    groups.into_iter().flat_map(|(_, group)| group).collect()
}
