//! Gives each node of the model a signal that fires only when that node changes.

use std::{collections::HashMap, mem::Discriminant, sync::Arc};

use stackform_core::form::{Control, Node};
use stackform_ui::prelude::*;

use super::{Form, cards, entries, field, groups, table};

pub type Live = Memo<Arc<Node>>;

pub fn draw(form: Form, node: Live) -> AnyView {
    match node.get_untracked().control {
        Control::Group => groups::group(form, node),
        Control::Fold(_) => groups::fold(form, node),
        Control::Chooser(_) => groups::chooser(form, node),
        Control::Cards(_) => cards::cards(form, node),
        Control::Table(_) => table::table(form, node),
        Control::Entries(role) => entries::entries(form, node, role),
        Control::Input(_) => field::field(form, node),
        // These are drawn by their parents, which know their place.
        Control::Card(_) | Control::Row(_) | Control::Entry => ().into_any(),
    }
}

pub fn children(form: Form, parent: Live) -> AnyView {
    each(parent, move |node, _| draw(form, node))
}

/// Draws each child once, and keeps it for as long as its id and its kind of control last. Rows
/// have their positions for ids, so a row that is renamed keeps its boxes and the caret in them.
pub fn each(
    parent: Live,
    draw: impl Fn(Live, usize) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    each_boxed(parent, Arc::new(draw))
}

fn each_boxed(parent: Live, draw: Arc<dyn Fn(Live, usize) -> AnyView + Send + Sync>) -> AnyView {
    let slots = Memo::new_with_compare(
        move |last: Option<&Slots>| {
            let children = parent.read().children.clone();
            filled(last.cloned().unwrap_or_default(), children)
        },
        |old, new| !old.zip(new).is_some_and(|(old, new)| Arc::ptr_eq(old, new)),
    );
    let children = move || slots.read().iter().cloned().enumerate().collect::<Vec<_>>();
    let child = move |(position, (_, signal)): (usize, FormField)| {
        draw(Memo::new_with_compare(move |_| signal.get(), |_, _| true), position)
    };
    view! { <For each=children key=|(_, (key, _))| key.clone() children=child /> }
}

type FormField = (Key, ArcRwSignal<Arc<Node>>);
type Slots = Arc<[FormField]>;

/// Gives each child to its field, and returns the very same slots if no child came, went or moved.
/// Pushed, not derived: a chain of memos would have every control below checked on each key.
fn filled(mut slots: Slots, children: Vec<Arc<Node>>) -> Slots {
    let is_in_place = slots.len() == children.len()
        && slots.iter().zip(&children).all(|((own, _), child)| *own == key(child));
    if !is_in_place {
        let mut known: HashMap<_, _> = slots.iter().cloned().collect();
        let field = |child: &Arc<Node>| {
            let signal = known.remove(&key(child));
            (key(child), signal.unwrap_or_else(|| ArcRwSignal::new(child.clone())))
        };
        slots = children.iter().map(field).collect();
    }
    for ((_, signal), child) in slots.iter().zip(children) {
        if *signal.read_untracked() != child {
            signal.set(child);
        }
    }
    slots
}

type Key = (Arc<str>, Discriminant<Control>);

fn key(node: &Node) -> Key {
    (node.id.clone(), std::mem::discriminant(&node.control))
}

/// One text of a node.
pub fn text(node: Live, read: fn(&Node) -> String) -> Signal<String> {
    Signal::derive(move || read(&node.read()))
}

pub fn label(node: Live) -> Signal<String> {
    text(node, |node| node.label.to_string())
}

/// The value of `data-path`, by which a field is found and a focused one is known.
pub fn path(node: Live) -> Signal<String> {
    text(node, |node| node.path.to_string())
}
