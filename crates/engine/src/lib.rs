//! The core as a second wasm module, with no DOM. The page runs it in a worker, fetched on first
//! use, so the printers and importers cost neither the first load nor a keystroke anything.

mod folder;
mod generate;
mod headless;
mod import;
mod policy;
mod recordings;
mod schemas;

use std::collections::BTreeMap;

use stackform_core::{Catalog, Design, catalog::Digest};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
#[derive(Default)]
pub struct Engine {
    catalog: Catalog,
    design: Option<Design>,
    /// The schemas that were brought, by package.
    digests: BTreeMap<String, Digest>,
    import: import::Import,
}

#[wasm_bindgen]
extern "C" {
    /// A function that hears what share of a job is done, from 0 to 1.
    pub type Progress;
    #[wasm_bindgen(method)]
    fn call(progress: &Progress, this: JsValue, share: f64);
}

impl Progress {
    /// Each report is a message to the page, so only a step of a hundredth is passed on.
    fn by_percent(&self) -> impl FnMut(f64) {
        let mut told = -1.0;
        move |share| {
            if share >= told + 0.01 {
                told = share;
                self.call(JsValue::NULL, share);
            }
        }
    }
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the design to work on. Returns the providers whose catalogs it still needs.
    pub fn open(&mut self, text: &str) -> Result<Vec<String>, JsError> {
        let design = match &self.design {
            Some(previous) => previous.with_text(text)?,
            None => Design::open(text, &self.catalog)?,
        };
        Ok(self.design.insert(design).missing_providers())
    }
}
