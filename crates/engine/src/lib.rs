//! The core as a second wasm module, with no DOM. The page runs it in a worker, fetched on first
//! use, so the printers cost neither the first load nor a keystroke anything.

use serde::Serialize;
use stackform_core::{
    Catalog, Design,
    export::{self, Project, Refusal, Target},
};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
#[derive(Default)]
pub struct Engine {
    catalog: Catalog,
    design: Option<Design>,
}

/// This and `Failure` are read by the app's src/generated.rs.
#[derive(Serialize)]
struct Generated {
    /// Path and text, the main file first.
    files: Vec<(String, String)>,
    commands: Vec<String>,
    warnings: Vec<String>,
}

#[derive(Serialize)]
enum Failure {
    Refused(Vec<(String, String)>),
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
        Ok(self.design.insert(design).missing_providers().into_iter().map(Into::into).collect())
    }

    #[wasm_bindgen(js_name = addSchema)]
    pub fn add_schema(&mut self, json: &str) -> Result<(), JsError> {
        self.catalog.add_schema(json)?;
        self.design = self.design.as_ref().map(|design| design.with_catalog(&self.catalog));
        Ok(())
    }

    /// The project, or one resource's snippet, as the JSON of a `Result<Generated, Failure>`.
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
        Ok(serde_json::to_string(&generated.map_err(Failure::from))?)
    }
}

impl From<Project> for Generated {
    fn from(Project { mut files, main_file, commands, warnings, .. }: Project) -> Self {
        let main = files.remove_entry(&main_file);
        Self { files: main.into_iter().chain(files).collect(), commands, warnings }
    }
}

impl From<Vec<Refusal>> for Failure {
    fn from(refusals: Vec<Refusal>) -> Self {
        Self::Refused(refusals.into_iter().map(|one| (one.path.to_string(), one.reason)).collect())
    }
}
