//! Conditions and keyed lists.

use std::{
    any::Any,
    hash::{Hash, Hasher},
    sync::Arc,
};

use leptos::prelude::{AnyView, IntoAny as Erase, component};

use super::IntoAny;
use crate::reactive::{Memo, Readable};

type Draw = Box<dyn Fn() -> AnyView + Send + Sync>;

pub struct Fallback(Draw);

impl Default for Fallback {
    fn default() -> Self {
        Self::from(|| ())
    }
}

impl<F: Fn() -> T + Send + Sync + 'static, T: IntoAny> From<F> for Fallback {
    fn from(draw: F) -> Self {
        Self(Box::new(move || IntoAny::into_any(draw())))
    }
}

#[component]
pub fn Show(
    when: impl Fn() -> bool + Send + Sync + 'static,
    #[prop(optional, into)] fallback: Fallback,
    children: Draw,
) -> AnyView {
    either(Memo::new(move |_| when()), children, fallback.0)
}

#[inline(never)]
fn either(is_first: Memo<bool>, first: Draw, second: Draw) -> AnyView {
    // In places of their own, so that neither is made of the other's elements.
    let draw = move || {
        let is_first = is_first.get();
        (is_first.then(&first), (!is_first).then(&second))
    };
    IntoAny::into_any(draw)
}

/// Draws each item once, and keeps it for as long as its key is in the list.
#[component]
pub fn For<T, Items, K, View>(
    each: impl Fn() -> Items + Send + 'static,
    key: impl Fn(&T) -> K + Send + 'static,
    children: impl Fn(T) -> View + Send + Sync + 'static,
) -> AnyView
where
    T: Send + 'static,
    Items: IntoIterator<Item = T>,
    K: Hash + Eq + Send + Sync + 'static,
    View: IntoAny,
{
    let children = Arc::new(children);
    keyed(Box::new(move || {
        let mut items = Vec::new();
        for item in each() {
            let (key, children) = (Key(Arc::new(key(&item))), children.clone());
            items.push(Item { key, draw: Box::new(move || IntoAny::into_any(children(item))) });
        }
        items
    }))
}

struct Item {
    key: Key,
    draw: Box<dyn FnOnce() -> AnyView + Send>,
}

#[inline(never)]
fn keyed(each: Box<dyn Fn() -> Vec<Item> + Send>) -> AnyView {
    let props = leptos::prelude::ForProps::builder()
        .each(each)
        .key(|item: &Item| item.key.clone())
        .children(|item: Item| (item.draw)());
    Erase::into_any(leptos::prelude::For(props.build()))
}

#[derive(Clone)]
struct Key(Arc<dyn AnyKey>);

trait AnyKey: Any + Send + Sync {
    fn hash_into(&self, hasher: &mut dyn Hasher);
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<K: Hash + Eq + Send + Sync + 'static> AnyKey for K {
    fn hash_into(&self, mut hasher: &mut dyn Hasher) {
        self.hash(&mut hasher);
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

impl Hash for Key {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (*self.0).hash_into(hasher);
    }
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        (*self.0).equals(&*other.0)
    }
}

impl Eq for Key {}
