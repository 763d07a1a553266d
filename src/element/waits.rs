//! Promises that wait for the state to reach a condition.

use js_sys::{Function, Promise};
use send_wrapper::SendWrapper;
use stackform_ui::prelude::*;
use wasm_bindgen::JsValue;

struct Wait {
    holds: Box<dyn Fn() -> bool>,
    resolve: Function,
}

/// One effect serves them all, since an effect lasts as long as the element.
#[derive(Clone, Copy)]
pub struct Waits(RwSignal<SendWrapper<Vec<Wait>>>);

impl Waits {
    pub fn new() -> Self {
        let waits = RwSignal::new(SendWrapper::new(Vec::<Wait>::new()));
        Effect::new(move || {
            waits.track();
            if let Some(mut all) = waits.try_write_untracked() {
                all.retain(|wait| !(wait.holds)() || wait.resolve.call0(&JsValue::NULL).is_err());
            }
        });
        Self(waits)
    }

    /// Resolves when the condition first holds.
    pub fn until(self, holds: Box<dyn Fn() -> bool>) -> Promise {
        let mut holds = Some(holds);
        Promise::new(&mut |resolve, _| {
            self.0.update(|all| all.extend(holds.take().map(|holds| Wait { holds, resolve })));
        })
    }
}
