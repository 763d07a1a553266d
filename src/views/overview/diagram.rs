//! Draws the overview. Pointing at a card, or focusing it, picks out its ties.

use stackform_core::insight::overview::{Edge, EdgeKind, Line, Node, Overview, Rectangle};
use stackform_ui::{Glyph, prelude::*};

use super::exposure;
use crate::{
    state::use_document,
    workspace::{glyph_of, use_navigation},
};

/// Where a card's text starts, and the room kept at its other end.
const TEXT_INSETS: (i32, i32) = (33, 6);

pub(super) fn draw(overview: &Overview, width: u32) -> AnyView {
    let drawing = overview.drawn(width);
    let picked = RwSignal::new(None::<usize>);
    let frame = |(parent, Rectangle { x, y, width, height }): (usize, Rectangle)| {
        let is_inner = overview.ancestry(parent).count().is_multiple_of(2);
        view! { <rect class="frame" class:inner=is_inner x=x y=y width=width height=height rx="12" /> }
    };
    let line = |(edge, line): (&Edge, &Line)| {
        let ends = [Some(edge.from), Some(edge.to)];
        let (kind, outline) = (bond_name(&edge.kind), line.outline());
        let is_near = move || ends.contains(&picked.get());
        let is_quiet = edge.kind == EdgeKind::Deployment;
        let drawn = move || (!is_quiet || is_near()).then(|| outline.clone());
        view! { <path class="tie" class:near=is_near data-kind=kind d=drawn /> }
    };
    let cards = overview.nodes.iter().zip(&drawing.cards).enumerate();
    let mut cards: Vec<_> = cards.collect();
    // The Tab key follows the picture, row by row.
    cards.sort_by_cached_key(|(_, (_, place))| (place.y, place.x));
    let cards = cards
        .into_iter()
        .map(|(position, (node, place))| card(overview, position, node, *place, picked));
    let keys = [
        (EdgeKind::Reference, "Reference"),
        (EdgeKind::Name, "By name or label"),
        (EdgeKind::Deployment, "Provider or order, when you point at a card"),
        (EdgeKind::Open(String::new()), "Open to the internet"),
        (EdgeKind::Listed(String::new()), "Open to listed addresses"),
        (EdgeKind::MaybeOpen(String::new()), "May be open"),
    ];
    let key = |(kind, words): (EdgeKind, &'static str)| {
        let name = bond_name(&kind);
        overview.edges.iter().any(|edge| bond_name(&edge.kind) == name).then(|| view! {
            <li>
                <svg width="26" height="10" aria-hidden="true"><path class="tie" data-kind=name d="M0 5H25m-4-4 4 4-4 4" /></svg>
                {words}
            </li>
        })
    };
    view! {
        <svg
            class="diagram"
            class:picking=move || picked.get().is_some()
            role="group"
            aria-label="Diagram of the design"
            width=drawing.width
            height=drawing.height
            viewBox=format!("0 0 {} {}", drawing.width, drawing.height)
        >
            {drawing.frames.iter().copied().map(frame).collect_view()}
            {overview.edges.iter().zip(&drawing.lines).map(line).collect_view()}
            {cards.collect_view()}
        </svg>
        <ul class="diagram-key">{keys.into_iter().map(key).collect_view()}</ul>
    }
}

fn card(
    overview: &Overview,
    position: usize,
    node: &Node,
    Rectangle { x, y, width, height }: Rectangle,
    picked: RwSignal<Option<usize>>,
) -> AnyView {
    let document = use_document();
    let navigation = use_navigation();
    let ends = overview.edges.iter().map(|edge| [edge.from, edge.to]);
    let near: Vec<usize> =
        ends.filter(|ends| ends.contains(&position)).flatten().chain([position]).collect();
    let exposure = exposure(overview, position);
    let role = match &exposure {
        _ if overview.internet == Some(position) => "internet",
        Some((Edge { kind: EdgeKind::Open(_), .. }, _)) => "open",
        _ if node.is_parent => "parent",
        _ => "plain",
    };
    let design = document.design.read_untracked();
    let kind = node.path.as_ref().and_then(|path| design.program().owner(path).kind.as_deref());
    let glyph = kind.map_or(
        if role == "parent" {
            Glyph::Folder
        } else if role == "internet" {
            Glyph::Network
        } else {
            Glyph::Resource
        },
        glyph_of,
    );
    let room = width - TEXT_INSETS.0 - TEXT_INSETS.1;
    // A key such as `web-deployment` ends in what the caption says anyway.
    let kind = format!("-{}", node.caption.replace(' ', "").to_lowercase());
    let name = fitted(&node.name, room, node.name.strip_suffix(&kind).unwrap_or(&node.name), true);
    let way_in = exposure.as_ref().and_then(|(edge, _)| match &edge.kind {
        EdgeKind::Open(words) | EdgeKind::Listed(words) => {
            Some(format!("{} · {}", node.caption, words.split(" from ").next()?))
        }
        _ => None,
    });
    let caption =
        fitted(way_in.as_ref().unwrap_or(&node.caption), room * 8 / 7, &node.caption, false);
    let mut label = format!("{}, {}", node.name, node.caption);
    label.extend(exposure.map(|(_, words)| format!(". From the internet: {words}")));
    let is_button = node.path.is_some();
    let path = StoredValue::new(node.path.clone());
    let open = move || path.get_value().map(|path| navigation.edit_subject(path));
    let pick = move |node: Option<usize>| picked.set(node);
    view! {
        <g
            class="node"
            class:near=move || picked.get().is_some_and(|picked| near.contains(&picked))
            data-role=role
            role=if is_button { "button" } else { "img" }
            tabindex=is_button.then_some("0")
            aria-label=label.clone()
            transform=format!("translate({x} {y})")
            on:click=move |_| _ = open()
            on:keydown=move |event| {
                if matches!(event.key().as_str(), "Enter" | " ") {
                    event.prevent_default();
                    open();
                }
            }
            on:pointerenter=move |_| pick(Some(position))
            on:pointerleave=move |_| pick(None)
            on:focusin=move |_| pick(Some(position))
            on:focusout=move |_| pick(None)
        >
            <title>{label.clone()}</title>
            <rect width=width height=height rx="8" />
            <path class="glyph" transform="translate(10 14)" d=glyph.outline() />
            <text class="name" x=TEXT_INSETS.0 y="19">{name}</text>
            <text class="caption" x=TEXT_INSETS.0 y="34">{caption}</text>
        </g>
    }
}

fn bond_name(kind: &EdgeKind) -> &'static str {
    match kind {
        EdgeKind::Reference => "reference",
        EdgeKind::Deployment => "deployment",
        EdgeKind::Name => "name",
        EdgeKind::Open(_) => "open",
        EdgeKind::Listed(_) => "listed",
        EdgeKind::MaybeOpen(_) => "unknown",
    }
}

/// SVG cannot shorten text. Where `whole` is too long, `text` stands in, cut short if need be. A name
/// `keeps_end` and loses its middle, as generated names differ at their ends.
fn fitted(whole: &str, room: i32, text: &str, keeps_end: bool) -> String {
    // Roughly, in tenths of a pixel at the size of a name.
    let width = |letter: char| match letter {
        'i' | 'j' | 'l' | 'f' | 't' | 'r' | '-' | '.' | ' ' | ':' => 46,
        'm' | 'w' | 'M' | 'W' => 110,
        'A'..='Z' => 87,
        _ if letter.is_ascii() || letter == '·' => 76,
        _ => 125,
    };
    let fits = |text: &&str| text.chars().take(200).map(width).sum::<i32>() <= room * 10;
    if let Some(text) = [whole, text].into_iter().find(fits) {
        return text.to_owned();
    }
    let within = |mut left: i32, letters: &mut dyn Iterator<Item = char>| {
        let fits = |letter: &char| {
            left -= width(*letter);
            left >= 0
        };
        letters.take_while(fits).collect::<Vec<_>>()
    };
    let (all, for_end) = (room * 10 - 90, if keeps_end { room * 5 - 45 } else { 0 });
    let start = within(all - for_end, &mut text.chars());
    let end = within(for_end, &mut text.chars().rev());
    start.into_iter().chain(['…']).chain(end.into_iter().rev()).collect()
}
