//! The design to work on, and the bundles that it needs.

use stackform_core::Design;
use wasm_bindgen::prelude::*;

use crate::{Engine, calls::jobs};

jobs! {
    run:
    "open" => open(text),
    "addSchema" => add_bundle(text),
}

impl Engine {
    /// Returns the providers whose catalogs the design still needs.
    fn open(&mut self, text: &str) -> Result<Vec<String>, JsError> {
        let design = match &self.design {
            Some(previous) => previous.with_text(text)?,
            None => Design::open(text, &self.catalog)?,
        };
        Ok(self.design.insert(design).missing_providers())
    }

    /// Takes a bundle, or a schema as it is.
    pub(crate) fn add_bundle(&mut self, json: &str) -> Result<JsValue, JsError> {
        self.catalog.add_shapes(json)?;
        self.design = self.design.as_ref().map(|design| design.with_catalog(&self.catalog));
        Ok(JsValue::UNDEFINED)
    }
}
