//! Follows a policy's `extends`. embed/policy-files.ts does the fetching.

use wasm_bindgen::prelude::*;

use crate::{Engine, calls::jobs};

jobs! {
    run:
    "give" => give_policy(text, text, text),
    "wanted" => wanted_policy(),
    "unreadable" => unreadable_policy(text),
    "finish" => finish_policy(),
}

impl Engine {
    /// Takes the first file, or the one that is wanted.
    fn give_policy(&mut self, location: &str, name: &str, text: &str) -> Result<JsValue, JsError> {
        self.resolver.give(location, name, text)?;
        Ok(JsValue::UNDEFINED)
    }

    /// The next file as it is written, and the location that it is relative to. Empty once done.
    fn wanted_policy(&self) -> Result<Vec<String>, JsError> {
        let parent = self.resolver.wanted().into_iter();
        Ok(parent.flat_map(|it| [it.reference, it.child_location]).map(str::to_owned).collect())
    }

    /// The message for a wanted file that could not be read.
    fn unreadable_policy(&self, cause: &str) -> Result<String, JsError> {
        Ok(self.resolver.unreadable(cause).to_string())
    }

    fn finish_policy(&mut self) -> Result<String, JsError> {
        Ok(std::mem::take(&mut self.resolver).finish())
    }
}
