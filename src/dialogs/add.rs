//! Finds a resource type or a lookup, and adds it.

use std::sync::Arc;

use leptos::{prelude::*, task::spawn_local};
use stackform_core::catalog::{Catalog, Kind, Linked, bundled_packages};

use super::problem_notice;
use crate::{
    state::{Catalogs, Load, use_catalogs, use_document},
    ui::{Dialog, Glyph, Icon, Listbox},
    workspace::{Commands, Modal, Modals, glyph_of, use_commands, use_modals, use_receiving},
};

/// A provider may have thousands of types. The search reaches the rest.
const MAX_PER_HEADING: usize = 60;

/// A type that can be added. Of a big schema, most are known only by name until one is chosen.
struct Addable {
    token: String,
    title: String,
    heading: String,
    kind: Option<Arc<Kind>>,
    is_function: bool,
    /// Shown before anything is typed.
    is_common: bool,
    /// In lower case: the title, then that with the other names, then those with the help.
    texts: [String; 3],
    /// Breaks ties between matches.
    rank: (usize, bool, bool, u32),
}

/// The first matches under a heading, and how many there are in all.
type Group = (Vec<Arc<Addable>>, usize);

#[component]
pub fn AddDialog() -> impl IntoView {
    let document = use_document();
    let catalogs = use_catalogs();
    let modals = use_modals();
    let receiving = use_receiving();
    let commands = use_commands();
    catalogs.fetch_new(&bundled_packages());
    let design = document.design.get_untracked();
    let kinds = design.program().declarations().iter().filter_map(|one| one.kind.as_ref());
    let brought: Vec<_> =
        catalogs.schemas.brought.get_untracked().into_iter().map(|one| one.name).collect();
    let wanted = (kinds.map(|kind| kind.package.name.clone()))
        .chain(brought.iter().cloned())
        .chain(bundled_packages().into_iter().map(str::to_owned));
    let mut providers = Vec::new();
    for name in wanted {
        if !providers.contains(&name) {
            providers.push(name);
        }
    }
    let (query, problem) = (RwSignal::new(String::new()), RwSignal::new(None));
    let addables = Memo::new_with_compare(
        move |_| {
            let (catalog, design) = (catalogs.loaded.read(), document.design.read());
            let mut addables = addables(&catalog, &providers, &brought);
            if let Some(policy) = design.policy() {
                addables
                    .retain(|addable| policy.allows(&addable.token, addable.is_function, &catalog));
            }
            addables
        },
        |_, _| true,
    );
    let found =
        Memo::new_with_compare(move |_| matching(&addables.read(), &query.read()), |_, _| true);
    let list = Listbox::new("kinds");
    let choose = Callback::new(move |index: usize| {
        let found = found.read_untracked();
        let chosen = found.iter().flat_map(|(shown, _)| shown).nth(index).cloned();
        drop(found);
        if let Some(addable) = chosen {
            add(addable, catalogs, commands, modals, problem);
        }
    });
    let option = move |index: usize, addable: &Addable| {
        let help = addable.kind.as_ref().and_then(|kind| kind.overlay.help.clone());
        let plain = if addable.is_function { Glyph::Search } else { Glyph::Resource };
        let glyph = addable.kind.as_deref().map_or(plain, glyph_of);
        let content = view! {
            <Icon glyph />
            <span class="two-lines">
                <span>{addable.title.clone()}</span>
                {help.map(|help| view! { <span class="truncate">{help}</span> })}
            </span>
            <code class="muted truncate">{addable.token.clone()}</code>
        };
        list.option(index, choose, content.into_any())
    };
    let groups = move || {
        let (found, mut indices) = (found.read(), 0..);
        let groups = found.iter().map(|(shown, all)| {
            let mut title =
                shown.first().map(|addable| addable.heading.clone()).unwrap_or_default();
            if *all > shown.len() {
                title += &format!(" · {} of {all}: type to narrow them down", shown.len());
            }
            let options =
                shown.iter().zip(&mut indices).map(|(addable, index)| option(index, addable));
            view! {
                <div role="group" aria-label=title.clone()>
                    <div class="kinds-heading" aria-hidden="true">{title.clone()}</div>
                    {options.collect_view()}
                </div>
            }
        });
        groups.collect_view()
    };
    let state = move || {
        match catalogs.awaited(&bundled_packages()) {
        Some(Load::Failed(message)) => view! {
            <div class="notice" data-tone="error" role="alert">
                <Icon glyph=Glyph::Error />
                <p>{message}</p>
                <button type="button" class="button small" on:click=move |_| catalogs.retry()>"Try again"</button>
            </div>
        }
        .into_any(),
        Some(Load::Pending) => view! { <p class="muted">"Loading more types…"</p> }.into_any(),
        None if found.read().is_empty() && document.design.read().policy().is_some() => view! {
            <p class="muted" role="status">"No type that the policy allows matches."</p>
        }
        .into_any(),
        None if found.read().is_empty() => view! {
            <p class="muted" role="status">"No type matches. Load its provider's schema, or write it in the YAML pane."</p>
        }
        .into_any(),
        None => ().into_any(),
    }
    };
    let count =
        Signal::derive(move || found.read().iter().map(|(shown, _)| shown.len()).sum::<usize>());
    let any = move || !found.read().is_empty();
    view! {
        <Dialog title="Add a resource" wide=true on_close=move || modals.close()>
            <div class="dialog-body">
                {list.input("Search types", "Workload, node pool, firewall…", query, count, choose)}
                <div class="kinds" role="listbox" id=list.id aria-label="Types" hidden=move || !any() node_ref=list.node>
                    {groups}
                </div>
                {state}
                {problem_notice(problem)}
            </div>
            <div class="dialog-actions">
                <button type="button" class="button" on:click=move |_| receiving.import(Vec::new())>
                    "Import files…"
                </button>
                <button type="button" class="button" on:click=move |_| modals.open(Modal::schemas())>
                    "More providers…"
                </button>
            </div>
        </Dialog>
    }
}

fn add(
    addable: Arc<Addable>,
    catalogs: Catalogs,
    commands: Commands,
    modals: Modals,
    problem: RwSignal<Option<String>>,
) {
    if let Some(kind) = &addable.kind {
        return commands.add(kind);
    }
    spawn_local(async move {
        let described = catalogs.schemas.describe(&addable.token).await;
        // A second click finds the dialog closed by the first.
        if !matches!(modals.current.try_get_untracked(), Some(Some(Modal::Add))) {
            return;
        }
        let catalog = catalogs.loaded.get_untracked();
        let find = if addable.is_function { Linked::function } else { Linked::resource };
        match find(&catalog, &addable.token) {
            Some(kind) => commands.add(&kind),
            None => _ = problem.try_set(described.err()),
        }
    });
}

/// Every type of the providers, whose order breaks ties. A bundle's type that no overlay groups
/// must be asked for, and one that the bundle only names is left out.
fn addables(catalog: &Catalog, providers: &[String], brought: &[String]) -> Vec<Arc<Addable>> {
    let mut addables = Vec::new();
    for (position, name) in providers.iter().enumerate() {
        let Some(package) = catalog.package(name) else { continue };
        let is_brought = brought.contains(name);
        for is_function in [false, true] {
            let tokens = catalog.tokens(name, is_function);
            for (token, kind) in tokens.filter(|(_, kind)| is_brought || kind.is_some()) {
                let overlay = kind.map(|kind| &kind.overlay);
                let group = overlay.and_then(|overlay| overlay.group.as_deref());
                let own_name = token.rsplit(':').next().unwrap_or_default();
                let title = kind.map_or(own_name, |kind| kind.title());
                let heading = heading(&package.title, group, is_function);
                let names = format!("{title} {token} {heading}");
                let help = overlay.and_then(|overlay| overlay.help.as_deref()).unwrap_or_default();
                let rank = overlay.and_then(|overlay| overlay.rank).unwrap_or(u32::MAX);
                let is_provider = kind.is_some_and(|kind| kind.is_provider());
                addables.push(Arc::new(Addable {
                    texts: [title, &names, &format!("{names} {help}")].map(str::to_lowercase),
                    rank: (position, is_function, is_provider, rank),
                    is_common: is_brought || is_function || group.is_some(),
                    token: token.to_owned(),
                    title: title.to_owned(),
                    kind: kind.cloned(),
                    heading,
                    is_function,
                }));
            }
        }
    }
    addables
}

fn heading(provider: &str, group: Option<&str>, is_function: bool) -> String {
    let brand = provider.split(' ').next().unwrap_or_default();
    match group {
        _ if is_function => format!("{provider} · Lookups"),
        Some(group) if group.contains(brand) => group.to_owned(),
        Some(group) => format!("{provider} · {group}"),
        None => provider.to_owned(),
    }
}

/// The types that have every word of the query. A heading stands where its best match would.
fn matching(addables: &[Arc<Addable>], query: &str) -> Vec<Group> {
    let query = query.trim().to_lowercase();
    let closeness = |addable: &Addable| {
        let has_words = |text: &String| query.split_whitespace().all(|word| text.contains(word));
        let is_named =
            [&addable.title, &addable.token].iter().any(|name| name.eq_ignore_ascii_case(&query));
        if is_named { Some(0) } else { Some(1 + addable.texts.iter().position(has_words)?) }
    };
    let mut ranked: Vec<_> =
        (addables.iter().filter(|addable| addable.is_common || !query.is_empty()))
            .filter_map(|addable| Some(((closeness(addable)?, addable.rank), addable)))
            .collect();
    ranked.sort_by_key(|(rank, _)| *rank);
    let mut groups: Vec<Group> = Vec::new();
    for (_, addable) in ranked {
        let is_own = |(shown, _): &&mut Group| {
            shown.first().is_some_and(|first| first.heading == addable.heading)
        };
        match groups.iter_mut().find(is_own) {
            Some((shown, all)) => {
                shown.extend((*all < MAX_PER_HEADING).then(|| addable.clone()));
                *all += 1;
            }
            None => groups.push((vec![addable.clone()], 1)),
        }
    }
    groups
}
