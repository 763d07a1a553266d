use std::marker::PhantomData;

use leptos::prelude::{self as leptos_own, ReadUntracked, Set, Track};

use super::{
    erased::{Erased, Guard, Holds, Ref, alive},
    signals::RwSignal,
};

/// A signal that lives for as long as its clones, and has no owner.
pub struct ArcRwSignal<T>(leptos_own::ArcRwSignal<Erased>, Holds<T>);

impl<T: Send + Sync + 'static> ArcRwSignal<T> {
    pub fn new(value: T) -> Self {
        Self(leptos_own::ArcRwSignal::new(Box::new(value)), PhantomData)
    }

    pub fn read_untracked(&self) -> Ref<T> {
        Ref(Guard::Read(alive(self.0.try_read_untracked())), PhantomData)
    }

    pub fn get_untracked(&self) -> T
    where
        T: Clone,
    {
        self.read_untracked().clone()
    }

    pub fn get(&self) -> T
    where
        T: Clone,
    {
        self.0.track();
        self.get_untracked()
    }

    pub fn set(&self, value: T) {
        self.0.set(Box::new(value));
    }
}

impl<T> Clone for ArcRwSignal<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<T> PartialEq for ArcRwSignal<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T: Default + Send + Sync + 'static> Default for ArcRwSignal<T> {
    fn default() -> Self {
        Self::new(T::default())
    }
}

impl<T> From<ArcRwSignal<T>> for RwSignal<T> {
    fn from(signal: ArcRwSignal<T>) -> Self {
        Self(signal.0.into(), PhantomData)
    }
}
