//! Schemas that users bring. The engine holds each whole, and hands the page excerpts.

use stackform_core::catalog::{bundled_packages, read_schema};
use wasm_bindgen::prelude::*;

use crate::{Engine, Progress, calls::jobs};

jobs! {
    run:
    "readSchema" => read_schema(bytes, progress),
    "useSchema" => use_schema(optional),
    "removeSchema" => remove_schema(text),
    "excerpt" => excerpt(text, texts),
}

impl Engine {
    /// Gives the package's name, whether it has a bundle, and the schema without its prose, which is
    /// far quicker to read again.
    fn read_schema(&mut self, file: &[u8], progress: &Progress) -> Result<Vec<JsValue>, JsError> {
        let digest = self.schema.insert(read_schema(file, &mut progress.by_percent())?);
        let has_bundle = bundled_packages().contains(&digest.name());
        Ok(vec![digest.name().into(), has_bundle.into(), digest.whole().into()])
    }

    /// Puts the schema that was last read to use. `bundle` is that of the same provider.
    fn use_schema(&mut self, bundle: Option<String>) -> Result<JsValue, JsError> {
        let mut digest = self.schema.take().ok_or_else(|| JsError::new("none was read"))?;
        if let Some(bundle) = bundle {
            digest.keep_hints_of(&bundle);
        }
        self.add_bundle(&digest.whole())?;
        self.digests.retain(|other| other.name() != digest.name());
        self.digests.push(digest);
        Ok(JsValue::UNDEFINED)
    }

    fn remove_schema(&mut self, name: &str) {
        self.digests.retain(|digest| digest.name() != name);
        self.catalog.remove(name);
        self.design = None;
    }

    fn excerpt(&self, name: &str, tokens: Vec<String>) -> Result<String, JsError> {
        let digest = self.digests.iter().find(|digest| digest.name() == name);
        Ok(digest.ok_or_else(|| JsError::new("it is not loaded"))?.excerpt(&tokens))
    }
}
