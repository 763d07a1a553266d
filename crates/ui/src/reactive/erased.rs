//! A value without its type, and guards that give the type back.

use std::{
    any::Any,
    fmt::{self, Display, Formatter},
    marker::PhantomData,
    ops::{Deref, DerefMut},
};

use leptos::{prelude::SyncStorage, reactive::wrappers::read::SignalReadGuard};

pub type Erased = Box<dyn Any + Send + Sync>;
pub type Guard = SignalReadGuard<Erased, SyncStorage>;
/// Makes a handle `Copy`, `Send` and `Sync`, whatever it holds.
pub type Holds<T> = PhantomData<fn() -> T>;

/// A handle is made together with its value, so the two have one type.
pub fn typed<T: 'static>(value: &Erased) -> &T {
    value.downcast_ref().unwrap_or_else(|| unreachable!())
}

fn typed_mut<T: 'static>(value: &mut Erased) -> &mut T {
    value.downcast_mut().unwrap_or_else(|| unreachable!())
}

/// As in Leptos, only the `try_` methods may be used once the owner has gone.
#[expect(clippy::expect_used)]
pub fn alive<T>(guard: Option<T>) -> T {
    guard.expect("a signal was used after its owner was dropped")
}

pub struct Ref<T>(pub(super) Guard, pub(super) Holds<T>);

impl<T: 'static> Deref for Ref<T> {
    type Target = T;

    fn deref(&self) -> &T {
        typed(&self.0)
    }
}

impl<T: Display + 'static> Display for Ref<T> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        (**self).fmt(out)
    }
}

pub type WriteGuard<'a> = Box<dyn DerefMut<Target = Erased> + 'a>;

pub struct RefMut<'a, T>(pub(super) WriteGuard<'a>, pub(super) Holds<T>);

impl<T: 'static> Deref for RefMut<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        typed(&self.0)
    }
}

impl<T: 'static> DerefMut for RefMut<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        typed_mut(&mut self.0)
    }
}

/// Deriving these would ask them of the value too.
macro_rules! copy {
    ($($handle:ident),*) => {$(
        impl<T> Clone for $handle<T> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<T> Copy for $handle<T> {}
    )*};
}
pub(crate) use copy;
