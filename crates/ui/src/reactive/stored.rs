use std::marker::PhantomData;

use leptos::prelude::{self as leptos_own, ReadValue, WriteValue};

use super::erased::{Erased, Guard, Holds, Ref, RefMut, WriteGuard, alive, copy};

/// A value behind a `Copy` handle. Nothing follows it.
pub struct StoredValue<T>(leptos_own::StoredValue<Erased>, Holds<T>);
copy!(StoredValue);

/// The same, for one of JavaScript's values, which cannot leave its thread.
pub type LocalValue<T> = leptos_own::StoredValue<T, leptos_own::LocalStorage>;

#[inline(never)]
fn store(value: Erased) -> leptos_own::StoredValue<Erased> {
    leptos_own::StoredValue::new(value)
}

#[inline(never)]
fn read(stored: leptos_own::StoredValue<Erased>) -> Option<Guard> {
    stored.try_read_value().map(Guard::Read)
}

#[inline(never)]
fn written(stored: leptos_own::StoredValue<Erased>) -> Option<WriteGuard<'static>> {
    Some(Box::new(stored.try_write_value()?))
}

#[inline(never)]
fn replace(stored: leptos_own::StoredValue<Erased>, value: Erased) {
    if let Some(mut guard) = written(stored) {
        **guard = value;
    }
}

/// A value whose owner has gone ignores `set_value` and `update_value`.
impl<T: Send + Sync + 'static> StoredValue<T> {
    pub fn new(value: T) -> Self {
        Self(store(Box::new(value)), PhantomData)
    }

    pub fn read_value(self) -> Ref<T> {
        Ref(alive(read(self.0)), PhantomData)
    }

    pub fn try_read_value(self) -> Option<Ref<T>> {
        Some(Ref(read(self.0)?, PhantomData))
    }

    pub fn get_value(self) -> T
    where
        T: Clone,
    {
        self.read_value().clone()
    }

    pub fn try_get_value(self) -> Option<T>
    where
        T: Clone,
    {
        self.try_read_value().as_deref().cloned()
    }

    pub fn write_value(self) -> RefMut<'static, T> {
        RefMut(alive(written(self.0)), PhantomData)
    }

    pub fn set_value(self, value: T) {
        replace(self.0, Box::new(value));
    }

    pub fn update_value(self, change: impl FnOnce(&mut T)) {
        if let Some(guard) = written(self.0) {
            change(&mut RefMut(guard, PhantomData));
        }
    }
}

impl<T: Default + Send + Sync + 'static> Default for StoredValue<T> {
    fn default() -> Self {
        Self::new(T::default())
    }
}
