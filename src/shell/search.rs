//! Search across every field of the design, set or not.

use stackform_core::{
    Design,
    form::{self, Hit},
    words::count as counted,
};
use stackform_ui::{Glyph, Icon, Listbox, prelude::*, task::spawn_local};
use stackform_yaml::Path;
use web_sys::KeyboardEvent;

use super::shortcuts::is_apple;
use crate::{
    lazy::{UNFETCHED, part},
    state::{use_announcer, use_document, use_selection},
    workspace::{TRAIL_SEPARATOR, use_navigation},
};

type Seek = fn(&Design, &Path, &str) -> Vec<Hit>;

#[component]
pub fn Search() -> AnyView {
    let announcer = use_announcer();
    let document = use_document();
    let selection = use_selection();
    let navigation = use_navigation();
    let (query, has_focus) = (RwSignal::new(String::new()), RwSignal::new(false));
    let seek = RwSignal::new(None::<Seek>);
    let enter = move |_| {
        has_focus.set(true);
        spawn_local(async move {
            match part!(search, Seek, form::search_from).await {
                Ok(fetched) => seek.set(Some(fetched)),
                Err(_) => announcer.message.set(UNFETCHED.to_owned()),
            }
        });
    };
    let asked = Memo::new(move |_| {
        has_focus.get() && seek.read().is_some() && !query.read().trim().is_empty()
    });
    let found = Memo::new(move |_| match seek.get().filter(|_| asked.get()) {
        Some(seek) => seek(&document.design.read(), &selection.subject.read(), &query.read()),
        None => Vec::new(),
    });
    let list = Listbox::new("search-results");
    let choose = move |index: usize| {
        let Some(path) = found.read_untracked().get(index).map(|found| found.path.clone()) else {
            return;
        };
        query.set(String::new());
        navigation.go_to(&path);
    };
    let (choose, count) = (Callback::new(choose), Signal::derive(move || found.read().len()));
    let input = list
        .input("Search fields", "Search fields", query, count, choose)
        .attr("aria-keyshortcuts", "Control+K Meta+K");
    let dismiss = move |event: KeyboardEvent| {
        if event.key() == "Escape" {
            query.set(String::new());
        }
    };
    let option = move |(index, found): (usize, Hit)| {
        let content = view! {
            <span class="two-lines">
                <span class="truncate">{found.label}</span>
                <span class="truncate">{found.trail.join(TRAIL_SEPARATOR)}</span>
            </span>
            <code class="muted truncate">{found.value}</code>
        };
        list.option(index, choose, content.into_any())
    };
    let any = move || !found.read().is_empty();
    view! {
        <div
            class="search"
            on:focusin=enter
            on:focusout=move |_| has_focus.set(false)
            on:keydown=dismiss
        >
            <Icon glyph=Glyph::Search />
            {input}
            <kbd aria-hidden="true">{if is_apple() { "⌘K" } else { "Ctrl K" }}</kbd>
            <div
                class="menu"
                role="listbox"
                id=list.id
                aria-label="Fields"
                tabindex="-1"
                hidden=move || !any()
                node_ref=list.node
                on:mousedown=|event| event.prevent_default()
            >
                {move || found.get().into_iter().enumerate().map(option).collect_view()}
            </div>
            <div class="menu" hidden=move || !asked.get() || any()>
                <p class="empty">"No field has that name or value."</p>
            </div>
            <span class="visually-hidden" role="status">
                {move || asked.get().then(|| counted(found.read().len(), "result"))}
            </span>
        </div>
    }
}
