use std::marker::PhantomData;

use leptos::{
    prelude::{self as leptos_own, ArcMemo, ReadUntracked, Track, Write, on_cleanup},
    reactive::graph::{Subscriber, ToAnySubscriber},
};

use super::effects::Effect;
use super::erased::{Erased, Guard, Holds, Ref, RefMut, WriteGuard, alive, copy, typed};

pub struct RwSignal<T>(pub(super) leptos_own::RwSignal<Erased>, pub(super) Holds<T>);
pub struct Memo<T>(leptos_own::Memo<Erased>, Holds<T>);
/// Either of the others, a constant, or a function that runs at each read.
pub struct Signal<T>(leptos_own::Signal<Erased>, Holds<T>);
copy!(RwSignal, Memo, Signal);

/// One of Leptos's signals. It is the part of reading that is compiled once.
pub trait Source: Track + Copy {
    fn guard(self) -> Option<Guard>;

    #[inline(never)]
    fn present(self) -> Guard {
        alive(self.guard())
    }

    #[inline(never)]
    fn tracked(self) -> Guard {
        self.track();
        self.present()
    }
}

impl Source for leptos_own::RwSignal<Erased> {
    fn guard(self) -> Option<Guard> {
        self.try_read_untracked().map(Guard::Read)
    }
}

impl Source for leptos_own::Memo<Erased> {
    fn guard(self) -> Option<Guard> {
        self.try_read_untracked().map(Guard::Memo)
    }
}

impl Source for leptos_own::Signal<Erased> {
    fn guard(self) -> Option<Guard> {
        Some(self.try_read_untracked()?.into_inner())
    }

    /// Tracking and then reading would run a derived signal twice.
    fn tracked(self) -> Guard {
        alive(leptos_own::Read::try_read(&self)).into_inner()
    }
}

pub trait Readable<T: 'static>: Copy {
    #[doc(hidden)]
    fn source(self) -> impl Source;

    fn track(self) {
        self.source().track();
    }

    fn is_disposed(self) -> bool {
        self.source().guard().is_none()
    }

    fn read(self) -> Ref<T> {
        Ref(self.source().tracked(), PhantomData)
    }

    fn read_untracked(self) -> Ref<T> {
        Ref(self.source().present(), PhantomData)
    }

    fn try_read_untracked(self) -> Option<Ref<T>> {
        Some(Ref(self.source().guard()?, PhantomData))
    }

    fn with<U>(self, read: impl FnOnce(&T) -> U) -> U {
        read(&self.read())
    }

    fn with_untracked<U>(self, read: impl FnOnce(&T) -> U) -> U {
        read(&self.read_untracked())
    }

    fn get(self) -> T
    where
        T: Clone,
    {
        self.read().clone()
    }

    fn get_untracked(self) -> T
    where
        T: Clone,
    {
        self.read_untracked().clone()
    }

    fn try_get_untracked(self) -> Option<T>
    where
        T: Clone,
    {
        self.try_read_untracked().as_deref().cloned()
    }
}

macro_rules! readable {
    ($($handle:ident),*) => {$(
        impl<T: 'static> Readable<T> for $handle<T> {
            fn source(self) -> impl Source {
                self.0
            }
        }
    )*};
}
readable!(RwSignal, Memo, Signal);

#[inline(never)]
fn signal(value: Erased) -> leptos_own::RwSignal<Erased> {
    leptos_own::RwSignal::new(value)
}

#[inline(never)]
fn written(signal: &leptos_own::RwSignal<Erased>) -> Option<WriteGuard<'_>> {
    Some(Box::new(signal.try_write()?))
}

#[inline(never)]
fn replace(signal: leptos_own::RwSignal<Erased>, value: Erased) {
    if let Some(mut guard) = written(&signal) {
        **guard = value;
    }
}

/// A signal whose owner has gone ignores `set` and `update`.
impl<T: Send + Sync + 'static> RwSignal<T> {
    pub fn new(value: T) -> Self {
        Self(signal(Box::new(value)), PhantomData)
    }

    pub fn set(self, value: T) {
        replace(self.0, Box::new(value));
    }

    pub fn write(&self) -> RefMut<'_, T> {
        RefMut(alive(written(&self.0)), PhantomData)
    }

    pub fn try_write(&self) -> Option<RefMut<'_, T>> {
        Some(RefMut(written(&self.0)?, PhantomData))
    }

    /// Tells no reader.
    pub fn try_write_untracked(&self) -> Option<RefMut<'_, T>> {
        Some(RefMut(Box::new(self.0.try_write_untracked()?), PhantomData))
    }

    pub fn update(self, change: impl FnOnce(&mut T)) {
        if let Some(mut value) = self.try_write() {
            change(&mut value);
        }
    }
}

impl<T: Default + Send + Sync + 'static> Default for RwSignal<T> {
    fn default() -> Self {
        Self::new(T::default())
    }
}

/// Gives the next value, and whether it is a change.
type Compute = Box<dyn Fn(Option<&Erased>) -> (Erased, bool) + Send + Sync>;

#[inline(never)]
fn memo(compute: Compute) -> leptos_own::Memo<Erased> {
    leptos_own::Memo::new_owning(move |last| compute(last.as_ref()))
}

impl<T: Send + Sync + 'static> Memo<T> {
    pub fn new(compute: impl Fn(Option<&T>) -> T + Send + Sync + 'static) -> Self
    where
        T: PartialEq,
    {
        Self::new_with_compare(compute, |last, next| last != next)
    }

    pub fn new_with_compare(
        compute: impl Fn(Option<&T>) -> T + Send + Sync + 'static,
        differs: fn(Option<&T>, Option<&T>) -> bool,
    ) -> Self {
        let erased = move |last: Option<&Erased>| {
            let last = last.map(typed);
            let next = Box::new(compute(last));
            let is_change = differs(last, Some(&next));
            (next as Erased, is_change)
        };
        Self(memo(Box::new(erased)), PhantomData)
    }

    /// The same value for many readers, a moment later. Whatever a memo reads wakes all of the memo's
    /// readers to ask whether it has changed. This wakes them only if it has.
    pub fn for_many(self) -> Signal<T>
    where
        T: Clone + PartialEq,
    {
        let copy = RwSignal::new(self.get_untracked());
        Effect::new(move || {
            let value = self.get();
            if *copy.read_untracked() != value {
                copy.set(value);
            }
        });
        copy.into()
    }

    /// A signal keeps a record of each reader that it ever had, unless the reader takes it back.
    pub fn unsubscribe_on_cleanup(self) {
        unsubscribe_on_cleanup(self.0);
    }
}

fn unsubscribe_on_cleanup(memo: leptos_own::Memo<Erased>) {
    let memo = ArcMemo::from(memo);
    on_cleanup(move || memo.clear_sources(&memo.to_any_subscriber()));
}

#[inline(never)]
fn derived(compute: Box<dyn Fn() -> Erased + Send + Sync>) -> leptos_own::Signal<Erased> {
    leptos_own::Signal::derive(compute)
}

impl<T: Send + Sync + 'static> Signal<T> {
    pub fn derive(compute: impl Fn() -> T + Send + Sync + 'static) -> Self {
        Self(derived(Box::new(move || Box::new(compute()))), PhantomData)
    }

    pub fn stored(value: T) -> Self {
        RwSignal::new(value).into()
    }
}

impl<T: Default + Send + Sync + 'static> Default for Signal<T> {
    fn default() -> Self {
        Self::stored(T::default())
    }
}

impl<T> From<RwSignal<T>> for Signal<T> {
    fn from(signal: RwSignal<T>) -> Self {
        Self(signal.0.into(), PhantomData)
    }
}

impl<T> From<Memo<T>> for Signal<T> {
    fn from(memo: Memo<T>) -> Self {
        Self(memo.0.into(), PhantomData)
    }
}

impl From<&str> for Signal<String> {
    fn from(text: &str) -> Self {
        Self::stored(text.to_owned())
    }
}
