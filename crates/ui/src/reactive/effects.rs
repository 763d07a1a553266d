use std::sync::Arc;

use leptos::reactive::effect::EffectFunction;

use super::{erased::copy, stored::StoredValue};

/// Leptos misses a memo's change if an effect first reads another memo that is made from it, and
/// that one stays the same. Join such reads in one memo.
pub struct Effect;

impl Effect {
    /// `run` takes nothing, or what it gave the last time.
    #[expect(clippy::new_ret_no_self, reason = "it belongs to the present owner")]
    pub fn new<T: 'static, Kind>(mut run: impl EffectFunction<T, Kind> + 'static) {
        let mut last = None;
        start(Box::new(move || last = Some(run.run(last.take()))));
    }
}

#[inline(never)]
fn start(run: Box<dyn FnMut()>) {
    leptos::prelude::Effect::new(run);
}

pub struct Callback<T>(StoredValue<Arc<dyn Fn(T) + Send + Sync>>);
copy!(Callback);

impl<T: 'static> Callback<T> {
    pub fn new(run: impl Fn(T) + Send + Sync + 'static) -> Self {
        Self(StoredValue::new(Arc::new(run)))
    }

    /// Does nothing once the owner has gone.
    pub fn run(self, input: T) {
        if let Some(run) = self.0.try_get_value() {
            run(input);
        }
    }
}

impl<F: Fn() + Send + Sync + 'static> From<F> for Callback<()> {
    fn from(run: F) -> Self {
        Self::new(move |()| run())
    }
}
