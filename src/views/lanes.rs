//! Rows of bars along one axis. The findings beside a picture say the same in words.

use std::fmt::Write as _;

use stackform_core::insight::lanes::{Lane, Lanes, Paint};
use stackform_ui::{html, prelude::*};

use super::parts;

/// In the order in which they are painted.
const PAINTS: [(Paint, &str); 5] = [
    (Paint::Idle, "idle"),
    (Paint::Busy, "busy"),
    (Paint::Good, "good"),
    (Paint::Maybe, "maybe"),
    (Paint::Bad, "bad"),
];

/// The width of a letter of a label, roughly.
const LETTER: f64 = 6.2;

/// `cursor` is a place on the axis to mark through every lane.
pub fn draw(picture: Signal<Lanes>, cursor: Signal<Option<f64>>) -> AnyView {
    let axis = NodeRef::<html::Div>::new();
    let width = parts::width_of(axis);
    let lanes = move || {
        let (picture, width) = (picture.read(), f64::from(width.get()));
        picture.lanes.iter().map(|own| lane(own, &picture, width, cursor.get())).collect_view()
    };
    view! {
        <div class="lanes">
            {lanes}
            <div class="lane">
                <div class="lane-axis" node_ref=axis>{move || ticks(&picture.read().ticks, width.get().into())}</div>
            </div>
        </div>
    }
}

/// Labels that start at their place on an axis, less those that would run into another.
pub fn ticks(all: &[(f64, String)], width: f64) -> AnyView {
    let mut free = 0.0;
    let tick = |(along, text): &(f64, String)| {
        let length = text.len() as f64 * LETTER;
        let x = (along * width).min(width - length);
        let fits = x >= free;
        free = if fits { x + length + 6.0 } else { free };
        fits.then(|| view! { <text x=x y="13">{text.clone()}</text> })
    };
    view! { <svg aria-hidden="true">{all.iter().map(tick).collect_view()}</svg> }
}

fn lane(lane: &Lane, picture: &Lanes, width: f64, cursor: Option<f64>) -> AnyView {
    let mut shapes = Vec::new();
    let mut shape = |class: &'static str,
                     places: &mut dyn Iterator<Item = (f64, f64)>,
                     outline: fn(&mut String, f64, f64)| {
        let mut path = String::new();
        places.for_each(|(from, to)| {
            outline(&mut path, from * width, ((to - from) * width - 2.0).max(1.0))
        });
        shapes.extend((!path.is_empty()).then(|| view! { <path class=class d=path /> }));
    };
    let upright = |path: &mut String, x, _| _ = write!(path, "M{x:.1} 0V99");
    shape("rule", &mut picture.ticks.iter().map(|(along, _)| (*along, 0.0)), upright);
    shape("fault", &mut picture.faults.iter().copied(), |path, x, length| {
        _ = write!(path, "M{x:.1} 0h{:.1}V99H{x:.1}z", length + 2.0);
    });
    for (paint, class) in PAINTS {
        let bars = lane.bars.iter().filter(|bar| bar.paint == paint);
        shape(class, &mut bars.map(|bar| (bar.from, bar.to)), |path, x, length| {
            _ = write!(path, "M{:.1} 5.5h{length:.1}v19h-{length:.1}z", x + 1.0);
        });
    }
    let marks = |wanted: bool| {
        lane.marks.iter().filter(move |(_, is)| *is == wanted).map(|(along, _)| (*along, 0.0))
    };
    shape("failed", &mut marks(false), |path, x, _| {
        _ = write!(path, "M{:.1} 12l6 6m0-6-6 6", x - 3.0)
    });
    shape("passed", &mut marks(true), |path, x, _| _ = write!(path, "M{x:.1} 15h.01"));
    shape("cursor", &mut cursor.into_iter().map(|along| (along, 0.0)), upright);

    let fitting = lane.bars.iter().filter(|bar| {
        !bar.text.is_empty() && (bar.to - bar.from) * width > bar.text.len() as f64 * LETTER + 10.0
    });
    let labels =
        fitting.map(|bar| view! { <text x={bar.from * width + 7.0} y="19">{bar.text}</text> });
    let title = match lane.path.clone() {
        Some(path) => parts::field_link(lane.title.clone(), path),
        None => lane.title.clone().into_any(),
    };
    view! {
        <div class="lane">
            <div class="lane-title">{title}<span class="truncate">{lane.detail.clone()}</span></div>
            <svg aria-hidden="true">{shapes}{labels.collect_view()}</svg>
        </div>
    }
}
