use std::marker::PhantomData;

use leptos::{
    html::{Custom, ElementType},
    prelude::{Get, GetUntracked, Track},
};
use wasm_bindgen::JsCast;

pub(super) type Untyped = leptos::prelude::NodeRef<Custom<&'static str>>;

/// The element that has this as its `node_ref`, once it is drawn.
pub struct NodeRef<E> {
    pub(super) untyped: Untyped,
    element: PhantomData<fn() -> E>,
}
crate::reactive::copy!(NodeRef);

impl<E: ElementType<Output: JsCast>> NodeRef<E> {
    pub fn new() -> Self {
        Self { untyped: Untyped::new(), element: PhantomData }
    }

    pub fn track(self) {
        self.untyped.track();
    }

    pub fn get(self) -> Option<E::Output> {
        self.untyped.get().map(JsCast::unchecked_into)
    }

    /// Also `None` once the owner has gone.
    pub fn get_untracked(self) -> Option<E::Output> {
        self.untyped.try_get_untracked().flatten().map(JsCast::unchecked_into)
    }
}

impl<E: ElementType<Output: JsCast>> Default for NodeRef<E> {
    fn default() -> Self {
        Self::new()
    }
}
