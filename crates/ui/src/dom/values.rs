//! Whatever can be an attribute's value becomes optional text, or a function that gives it.

use std::sync::Arc;

use crate::reactive::{Memo, Readable, RwSignal, Signal};

/// `None` leaves the attribute out.
pub type Text = Option<String>;

pub trait Plain {
    fn text(self) -> Text;
}

impl Plain for String {
    fn text(self) -> Text {
        Some(self)
    }
}

impl Plain for bool {
    fn text(self) -> Text {
        self.then(String::new)
    }
}

impl<T: Plain> Plain for Option<T> {
    fn text(self) -> Text {
        self?.text()
    }
}

pub enum Value {
    Fixed(Text),
    Followed(Box<dyn FnMut() -> Text + Send>),
}

impl Value {
    pub(super) fn into_function(self) -> Box<dyn FnMut() -> Text + Send> {
        match self {
            Self::Fixed(text) => Box::new(move || text.clone()),
            Self::Followed(read) => read,
        }
    }
}

pub trait IntoValue {
    fn into_value(self) -> Value;
}

macro_rules! fixed {
    ($($type:ty),*) => {$(
        impl IntoValue for $type {
            fn into_value(self) -> Value {
                Value::Fixed(self.text())
            }
        }
    )*};
}
fixed!(String, bool);

macro_rules! printed {
    ($($type:ty),*) => {$(
        impl Plain for $type {
            #[inline(never)]
            fn text(self) -> Text {
                Some(self.to_string())
            }
        }
        fixed!($type);
    )*};
}
printed!(&str, Arc<str>, usize, u32, i32, i64, f64);

impl<T: Plain> IntoValue for Option<T> {
    fn into_value(self) -> Value {
        Value::Fixed(self.text())
    }
}

impl<F: FnMut() -> T + Send + 'static, T: Plain> IntoValue for F {
    fn into_value(mut self) -> Value {
        Value::Followed(Box::new(move || self().text()))
    }
}

macro_rules! followed {
    ($($handle:ident),*) => {$(
        impl<T: Plain + Clone + 'static> IntoValue for $handle<T> {
            fn into_value(self) -> Value {
                (move || self.get()).into_value()
            }
        }
    )*};
}
followed!(Memo, RwSignal, Signal);
