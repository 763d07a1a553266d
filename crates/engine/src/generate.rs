//! Exports.

use stackform_core::{
    Project,
    export::{self, Target},
};
use stackform_messages::{ExportFailure, ExportJob, Generated};
use wasm_bindgen::prelude::*;

use crate::{Engine, calls::jobs};

jobs! {
    run:
    "generate" => generate(text),
}

impl Engine {
    /// Takes the JSON of an `ExportJob`, and gives that of an `ExportResult`.
    fn generate(&self, job: &str) -> Result<String, JsError> {
        let design = self.design.as_ref().ok_or_else(|| JsError::new("no design is open"))?;
        let ExportJob { target, resource, is_whole, stack, companions } =
            serde_json::from_str(job)?;
        let target: Target = target.parse()?;
        let companions = companions.read(&self.catalog).map_err(|cause| JsError::new(&cause))?;
        let project = Project::new(design, []).with(design, &companions);
        let design = project.design_in(stack.as_deref().filter(|_| target.is_manifest()));
        let generated = match resource {
            None if is_whole && !target.is_manifest() => {
                export::whole_project(&project, target).map(Generated::from)
            }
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
