//! The design as a diagram, and the same as a table.

mod diagram;

use stackform_core::insight::{
    VIEWS,
    overview::{Edge, EdgeKind, Node, Overview},
};
use stackform_core::words::count as counted;
use stackform_ui::{Glyph, Icon, html, prelude::*, task::spawn_local};

use super::parts;
use crate::{
    state::{use_announcer, use_document, use_host},
    workspace::{View, use_focus, use_navigation},
};

pub fn view() -> AnyView {
    let host = use_host();
    let announcer = use_announcer();
    let document = use_document();
    let overview = parts::answer(|design| Overview::of(design, VIEWS));
    let as_table = RwSignal::new(0);
    let holder = NodeRef::<html::Div>::new();
    let width = parts::width_of(holder);
    let is_empty = Memo::new(move |_| overview.read().nodes.is_empty());
    let download = move |_| {
        let (host, name) = (host.get_value(), untrack(|| document.project_name()));
        let Some(holder) = holder.get_untracked() else { return };
        spawn_local(async move {
            if host.download_picture(&format!("{name}.svg"), &holder).await.is_err() {
                announcer.announce("The picture could not be saved. Try again.".to_owned());
            }
        });
    };
    view! {
        <p class="empty" hidden=move || !is_empty.get()>"There is nothing to draw yet. Add a resource."</p>
        <div class="view-section" hidden=is_empty>
            <header>
                <p class="overview-summary">{move || summary(&overview.read())}</p>
                <button type="button" class="button small" hidden=move || as_table.get() == 1 on:click=download>
                    <Icon glyph=Glyph::Download />
                    "Download SVG"
                </button>
                {parts::segments("Show as", &["Diagram", "Table"], as_table)}
            </header>
            <div class="overview" node_ref=holder>
                {move || match (as_table.get(), width.get()) {
                    (1, _) => table(&overview.read()),
                    (_, 0) => ().into_any(),
                    (_, width) => diagram::draw(&overview.read(), width),
                }}
            </div>
        </div>
    }
}

fn summary(overview: &Overview) -> AnyView {
    let focus = use_focus();
    let navigation = use_navigation();
    let resources = overview.nodes.iter().filter(|node| node.path.is_some()).count();
    let count =
        |is: fn(&EdgeKind) -> bool| overview.edges.iter().filter(|edge| is(&edge.kind)).count();
    let open = [
        (count(|kind| matches!(kind, EdgeKind::Open(_))), "open to the internet"),
        (count(|kind| matches!(kind, EdgeKind::Listed(_))), "open to listed addresses"),
        (count(|kind| matches!(kind, EdgeKind::MaybeOpen(_))), "that may be open"),
    ];
    let link = |(count, words): (usize, &str)| {
        let show = move |_| {
            navigation.show(View::Reach);
            focus.on_heading();
        };
        view! { ", " <button type="button" class="link" on:click=show>{format!("{count} {words}")}</button> }
    };
    let links = open.into_iter().filter(|(count, _)| *count > 0).map(link).collect_view();
    (counted(resources, "resource"), links).into_any()
}

fn table(overview: &Overview) -> AnyView {
    let navigation = use_navigation();
    let named = |node: &Node| match node.path.clone() {
        Some(path) => view! {
            <button type="button" class="link" on:click=move |_| navigation.edit_subject(path.clone())>{node.name.clone()}</button>
        },
        None => node.name.clone().into_any(),
    };
    let row = |(position, node): (usize, &Node)| {
        let parent = node.parent.and_then(|parent| overview.nodes.get(parent));
        let used = |edge: &Edge| {
            let name = overview.nodes.get(edge.to).map(|to| to.name.clone()).unwrap_or_default();
            view! { <li>{parts::field_link(name, edge.path.clone())}</li> }
        };
        let uses =
            overview.edges.iter().filter(|edge| edge.from == position).map(used).collect_view();
        let exposure = exposure(overview, position)
            .map(|(edge, words)| parts::field_link(words, edge.path.clone()));
        vec![
            named(node),
            node.caption.clone().into_any(),
            parent.map(named).into_any(),
            view! { <ul class="uses">{uses}</ul> },
            exposure.into_any(),
        ]
    };
    let rows = overview.nodes.iter().enumerate().filter(|(_, node)| node.path.is_some()).map(row);
    parts::table(
        "Resources".to_owned(),
        &["Name", "Type", "In", "Uses", "From the internet"],
        rows.collect(),
    )
}

/// How the internet reaches a node, in words.
fn exposure(overview: &Overview, node: usize) -> Option<(&Edge, String)> {
    overview.edges.iter().filter(|edge| edge.to == node).find_map(|edge| match &edge.kind {
        EdgeKind::Open(ports) | EdgeKind::Listed(ports) => Some((edge, format!("Open: {ports}"))),
        EdgeKind::MaybeOpen(ports) => Some((edge, format!("May be open: {ports}"))),
        EdgeKind::Reference | EdgeKind::Deployment | EdgeKind::Name => None,
    })
}
