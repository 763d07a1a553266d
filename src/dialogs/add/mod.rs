//! Finds a resource type or a lookup, and adds it.

mod search;

use std::sync::Arc;

use stackform_core::catalog::{Linked, bundled_packages};
use stackform_ui::{Dialog, Glyph, Icon, Listbox, prelude::*, task::spawn_local};

use self::search::{Addable, addables, matching};
use super::problem_notice;
use crate::{
    state::{Catalogs, Load, use_catalogs, use_document},
    workspace::{Commands, Modal, Modals, glyph_of, use_commands, use_modals, use_receiving},
};

#[component]
pub fn AddDialog() -> AnyView {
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
    let used: Vec<_> = kinds.map(|kind| kind.package.name.clone()).chain(brought.clone()).collect();
    let wanted = used.iter().cloned().chain(bundled_packages().into_iter().map(str::to_owned));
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
            let mut addables = addables(&catalog, &providers, &used, &brought);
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
        let help = Some(addable.help.clone()).filter(|help| !help.is_empty());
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
    let state = move || match catalogs.awaited(&bundled_packages()) {
        Some(Load::Failed(message)) => view! {
            <div class="notice" data-tone="error" role="alert">
                <Icon glyph=Glyph::Error />
                <p>{message}</p>
                <button type="button" class="button small" on:click=move |_| catalogs.retry()>"Try again"</button>
            </div>
        },
        Some(Load::Pending) => view! { <p class="muted">"Loading more types…"</p> },
        None if found.read().is_empty() && document.design.read().policy().is_some() => view! {
            <p class="muted" role="status">"No type that the policy allows matches."</p>
        },
        None if found.read().is_empty() => view! {
            <p class="muted" role="status">"No type matches. Load its provider's schema, or write it in the YAML pane."</p>
        },
        None => ().into_any(),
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
        return commands.add(kind, addable.preset.as_ref());
    }
    spawn_local(async move {
        let described = catalogs.describe(&addable.token).await;
        // A second click finds the dialog closed by the first.
        if !matches!(modals.current.try_get_untracked(), Some(Some(Modal::Add))) {
            return;
        }
        let catalog = catalogs.loaded.get_untracked();
        let find = if addable.is_function { Linked::function } else { Linked::resource };
        match find(&catalog, &addable.token) {
            Some(kind) => commands.add(&kind, None),
            None => problem.set(described.err()),
        }
    });
}
