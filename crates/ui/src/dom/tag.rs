//! An element that is being described.

use std::{borrow::Cow, mem::take};

use leptos::{
    attr::{
        any_attribute::{AnyAttribute, IntoAnyAttribute},
        custom::custom_attribute,
    },
    ev::{self, EventDescriptor},
    html,
    prelude::{AddAnyAttr, AnyView, ElementChild, IntoAny},
    svg,
    tachys::{
        html::{class::class, node_ref::node_ref, property::prop, style::style},
        view::iterators::StaticVec,
    },
};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::Event;

use super::{
    NodeRef,
    node_ref::Untyped,
    values::{IntoValue, Value},
};

/// The properties that are true or false. Any other is text.
const FLAGS: [&str; 2] = ["checked", "selected"];

#[derive(Default)]
pub struct Tag {
    attributes: Vec<AnyAttribute>,
    children: Vec<AnyView>,
}

macro_rules! finishers {
    ($($name:ident),*) => {$(
        #[inline(never)]
        pub fn $name(&mut self) -> AnyView {
            let (attributes, children) = self.parts();
            svg::$name().add_any_attr(attributes).child(children).into_any()
        }
    )*};
}

impl Tag {
    #[inline(never)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn attr(&mut self, name: &'static str, value: impl IntoValue) {
        self.add_attribute(name, value.into_value());
    }

    pub fn class(&mut self, name: &'static str, is_on: impl IntoValue) {
        self.add_class(name, is_on.into_value());
    }

    pub fn prop(&mut self, name: &'static str, value: impl IntoValue) {
        self.add_property(name, value.into_value());
    }

    /// One property. A `style` attribute would break a strict content security policy.
    pub fn style(&mut self, (name, value): (&'static str, impl IntoValue)) {
        self.add_style(name, value.into_value());
    }

    pub fn on<E: EventDescriptor<EventType: JsCast>>(
        &mut self,
        event: E,
        mut handle: impl FnMut(E::EventType) + 'static,
    ) {
        self.add_listener(event.name(), Box::new(move |event| handle(event.unchecked_into())));
    }

    pub fn node_ref<E>(&mut self, reference: NodeRef<E>) {
        self.add_reference(reference.untyped);
    }

    #[inline(never)]
    pub fn child(&mut self, child: AnyView) {
        self.children.push(child);
    }

    #[inline(never)]
    pub fn named(&mut self, name: &'static str) -> AnyView {
        let (attributes, children) = self.parts();
        html::custom(name).add_any_attr(attributes).child(children).into_any()
    }

    #[inline(never)]
    pub fn input(&mut self) -> AnyView {
        html::input().add_any_attr(self.parts().0).into_any()
    }

    finishers!(circle, g, line, path, rect, svg, text, title);

    fn parts(&mut self) -> (Vec<AnyAttribute>, StaticVec<AnyView>) {
        (take(&mut self.attributes), take(&mut self.children).into())
    }

    #[inline(never)]
    fn add_attribute(&mut self, name: &'static str, value: Value) {
        match value {
            Value::Fixed(None) => {}
            Value::Fixed(Some(text)) => self.add(custom_attribute(name, text).into_any_attr()),
            Value::Followed(read) => self.add(custom_attribute(name, read).into_any_attr()),
        }
    }

    #[inline(never)]
    fn add_class(&mut self, name: &'static str, is_on: Value) {
        let mut read = is_on.into_function();
        self.add(class((name, move || read().is_some())).into_any_attr());
    }

    #[inline(never)]
    fn add_property(&mut self, name: &'static str, value: Value) {
        let mut read = value.into_function();
        let value = move || match FLAGS.contains(&name) {
            true => JsValue::from(read().is_some()),
            false => JsValue::from(read().unwrap_or_default()),
        };
        self.add(prop(name, value).into_any_attr());
    }

    #[inline(never)]
    fn add_style(&mut self, name: &'static str, value: Value) {
        let mut read = value.into_function();
        self.add(style((name, move || read().unwrap_or_default())).into_any_attr());
    }

    #[inline(never)]
    fn add_listener(&mut self, name: Cow<'static, str>, handle: Box<dyn FnMut(Event)>) {
        self.add(ev::on(ev::Custom::<Event>::new(name), handle).into_any_attr());
    }

    #[inline(never)]
    fn add_reference(&mut self, reference: Untyped) {
        self.add(node_ref(reference).into_any_attr());
    }

    fn add(&mut self, attribute: AnyAttribute) {
        self.attributes.push(attribute);
    }
}

/// Adds to the elements of a view that is already described.
pub trait WithAttribute: Sized {
    fn with_tag(self, tag: Tag) -> AnyView;

    fn attr(self, name: &'static str, value: impl IntoValue) -> AnyView {
        let mut tag = Tag::new();
        tag.attr(name, value);
        self.with_tag(tag)
    }

    fn on<E: EventDescriptor<EventType: JsCast>>(
        self,
        event: E,
        handle: impl FnMut(E::EventType) + 'static,
    ) -> AnyView {
        let mut tag = Tag::new();
        tag.on(event, handle);
        self.with_tag(tag)
    }
}

impl WithAttribute for AnyView {
    #[inline(never)]
    fn with_tag(self, tag: Tag) -> AnyView {
        self.add_any_attr(tag.attributes).into_any()
    }
}
