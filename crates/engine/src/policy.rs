//! Follows a policy's `extends`. embed/policy-files.ts does the fetching.

use stackform_core::policy::Resolver;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
#[derive(Default)]
pub struct PolicyResolver(Resolver);

#[wasm_bindgen]
impl PolicyResolver {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the first file, or the one that is wanted.
    pub fn give(&mut self, location: &str, name: &str, text: &str) -> Result<(), JsError> {
        Ok(self.0.give(location, name, text)?)
    }

    /// The next file as it is written, and the location that it is relative to. Empty once done.
    pub fn wanted(&self) -> Vec<String> {
        let parent = self.0.wanted().into_iter();
        parent.flat_map(|it| [it.reference, it.child_location]).map(str::to_owned).collect()
    }

    /// The message for a wanted file that could not be read.
    pub fn unreadable(&self, cause: &str) -> String {
        self.0.unreadable(cause).to_string()
    }

    pub fn finish(&mut self) -> String {
        std::mem::take(&mut self.0).finish()
    }
}
