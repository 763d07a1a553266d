//! Whatever can be a child becomes one of five types: text, an option, a list, a fragment or a function.

use std::sync::Arc;

use leptos::{
    prelude::{AnyView, IntoAny as Erase},
    tachys::view::iterators::StaticVec,
};

use crate::reactive::{Memo, Readable, RwSignal, Signal};

pub trait IntoAny {
    fn into_any(self) -> AnyView;
}

impl IntoAny for AnyView {
    fn into_any(self) -> AnyView {
        self
    }
}

impl IntoAny for String {
    #[inline(never)]
    fn into_any(self) -> AnyView {
        Erase::into_any(self)
    }
}

macro_rules! as_text {
    ($($type:ty),*) => {$(
        impl IntoAny for $type {
            #[inline(never)]
            fn into_any(self) -> AnyView {
                IntoAny::into_any(self.to_string())
            }
        }
    )*};
}
as_text!(&str, Arc<str>, usize, u32);

#[inline(never)]
fn optional(view: Option<AnyView>) -> AnyView {
    Erase::into_any(view)
}

impl IntoAny for () {
    fn into_any(self) -> AnyView {
        optional(None)
    }
}

impl<T: IntoAny> IntoAny for Option<T> {
    fn into_any(self) -> AnyView {
        optional(self.map(IntoAny::into_any))
    }
}

#[inline(never)]
fn list(views: &mut dyn Iterator<Item = AnyView>) -> AnyView {
    Erase::into_any(views.collect::<Vec<_>>())
}

pub trait CollectView {
    fn collect_view(self) -> AnyView;
}

impl<I: IntoIterator<Item: IntoAny>> CollectView for I {
    fn collect_view(self) -> AnyView {
        list(&mut self.into_iter().map(IntoAny::into_any))
    }
}

impl<T: IntoAny> IntoAny for Vec<T> {
    fn into_any(self) -> AnyView {
        self.collect_view()
    }
}

/// Takes each of the views. An array by value would be compiled again for each length.
#[inline(never)]
pub fn fragment(views: &mut [Option<AnyView>]) -> AnyView {
    let views: Vec<_> = views.iter_mut().filter_map(Option::take).collect();
    Erase::into_any(StaticVec::from(views))
}

macro_rules! tuples {
    ($(($($part:ident $index:tt),*))*) => {$(
        impl<$($part: IntoAny),*> IntoAny for ($($part,)*) {
            fn into_any(self) -> AnyView {
                fragment(&mut [$(Some(self.$index.into_any())),*])
            }
        }
    )*};
}
tuples!((A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3));

#[inline(never)]
fn dynamic(draw: Box<dyn FnMut() -> AnyView + Send>) -> AnyView {
    Erase::into_any(draw)
}

impl<F: FnMut() -> T + Send + 'static, T: IntoAny> IntoAny for F {
    fn into_any(mut self) -> AnyView {
        dynamic(Box::new(move || self().into_any()))
    }
}

macro_rules! followed {
    ($($handle:ident),*) => {$(
        impl<T: IntoAny + Clone + 'static> IntoAny for $handle<T> {
            fn into_any(self) -> AnyView {
                IntoAny::into_any(move || self.get())
            }
        }
    )*};
}
followed!(Memo, RwSignal, Signal);
