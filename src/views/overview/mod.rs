//! The design as a diagram, and the same as a table.

mod diagram;

use leptos::{html, prelude::*, task::spawn_local};
use stackform_core::insight::{
    VIEWS,
    overview::{Bond, Node, Overview, Tie},
};

use super::{View, parts};
use crate::{
    shell::Shell,
    ui::{Glyph, Icon, counted},
};

pub fn view() -> AnyView {
    let shell = expect_context::<Shell>();
    let overview = parts::answer(|design| Overview::of(design, VIEWS));
    let as_table = RwSignal::new(0);
    let holder = NodeRef::<html::Div>::new();
    let width = parts::width_of(holder);
    let is_empty = Memo::new(move |_| overview.read().nodes.is_empty());
    let download = move |_| {
        let (host, name) = (shell.designer.host.get_value(), untrack(|| shell.project_name()));
        let Some(holder) = holder.get_untracked() else { return };
        spawn_local(async move {
            if host.download_picture(&format!("{name}.svg"), &holder).await.is_err() {
                shell.designer.announce("The picture could not be saved. Try again.".to_owned());
            }
        });
    };
    view! {
        <p class="empty" hidden=move || !is_empty.get()>"There is nothing to draw yet. Add a resource."</p>
        <div class="view-section" hidden=is_empty>
            <header>
                <p class="overview-summary">{move || summary(shell, &overview.read())}</p>
                <button type="button" class="button small" hidden=move || as_table.get() == 1 on:click=download>
                    <Icon glyph=Glyph::Download />
                    "Download SVG"
                </button>
                {parts::segments("Show as", &["Diagram", "Table"], as_table)}
            </header>
            <div class="overview" node_ref=holder>
                {move || match (as_table.get(), width.get()) {
                    (1, _) => table(shell, &overview.read()),
                    (_, 0) => ().into_any(),
                    (_, width) => diagram::draw(shell, &overview.read(), width),
                }}
            </div>
        </div>
    }
    .into_any()
}

fn summary(shell: Shell, overview: &Overview) -> AnyView {
    let resources = overview.nodes.iter().filter(|node| node.path.is_some()).count();
    let count = |is: fn(&Bond) -> bool| overview.ties.iter().filter(|tie| is(&tie.bond)).count();
    let open = [
        (count(|bond| matches!(bond, Bond::Open(_))), "open to the internet"),
        (count(|bond| matches!(bond, Bond::Listed(_))), "open to listed addresses"),
        (count(|bond| matches!(bond, Bond::MaybeOpen(_))), "that may be open"),
    ];
    let link = |(count, words): (usize, &str)| {
        let show = move |_| {
            shell.show(View::Reach);
            shell.focus_heading();
        };
        view! { ", " <button type="button" class="link" on:click=show>{format!("{count} {words}")}</button> }
    };
    let links = open.into_iter().filter(|(count, _)| *count > 0).map(link).collect_view();
    (counted(resources, "resource"), links).into_any()
}

fn table(shell: Shell, overview: &Overview) -> AnyView {
    let named = |node: &Node| {
        match node.path.clone() {
        Some(path) => view! {
            <button type="button" class="link" on:click=move |_| shell.edit_subject(path.clone())>{node.name.clone()}</button>
        }
        .into_any(),
        None => node.name.clone().into_any(),
    }
    };
    let row = |(position, node): (usize, &Node)| {
        let home =
            node.home.filter(|home| *home != position).and_then(|home| overview.nodes.get(home));
        let used = |tie: &Tie| {
            let name = overview.nodes.get(tie.to).map(|to| to.name.clone()).unwrap_or_default();
            view! { <li>{parts::field_link(name, tie.path.clone())}</li> }
        };
        let uses = overview.ties.iter().filter(|tie| tie.from == position).map(used).collect_view();
        let exposure = exposure(overview, position)
            .map(|(tie, words)| parts::field_link(words, tie.path.clone()));
        vec![
            named(node),
            node.caption.clone().into_any(),
            home.map(named).into_any(),
            view! { <ul class="uses">{uses}</ul> }.into_any(),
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
fn exposure(overview: &Overview, node: usize) -> Option<(&Tie, String)> {
    overview.ties.iter().filter(|tie| tie.to == node).find_map(|tie| match &tie.bond {
        Bond::Open(ports) | Bond::Listed(ports) => Some((tie, format!("Open: {ports}"))),
        Bond::MaybeOpen(ports) => Some((tie, format!("May be open: {ports}"))),
        Bond::Reference | Bond::Name => None,
    })
}
