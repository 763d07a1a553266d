//! Exports.

use stackform_core::export::{self, Target};
use stackform_messages::{ExportFailure, Generated};
use wasm_bindgen::prelude::*;

use crate::Engine;

#[wasm_bindgen]
impl Engine {
    /// The project, or one resource's snippet, as the JSON of an `ExportResult`.
    pub fn generate(&self, target: &str, resource: Option<String>) -> Result<String, JsError> {
        let design = self.design.as_ref().ok_or_else(|| JsError::new("no design is open"))?;
        let target: Target = target.parse()?;
        let generated = match resource {
            None => export::project(design, target).map(Generated::from),
            Some(key) => export::snippet(design, target, &key).map(|text| Generated {
                files: vec![(target.main_file().to_owned(), text)],
                commands: Vec::new(),
                warnings: Vec::new(),
            }),
        };
        Ok(serde_json::to_string(&generated.map_err(ExportFailure::from))?)
    }
}
