//! Signals, memos, stored values and effects.

mod counted;
mod effects;
mod erased;
mod signals;
mod stored;

pub(crate) use self::erased::copy;
pub use self::{
    counted::ArcRwSignal,
    effects::{Callback, Effect},
    signals::{Memo, Readable, RwSignal, Signal},
    stored::{LocalValue, StoredValue},
};
