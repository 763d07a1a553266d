//! A plan or a state, as a design for the page to show.

use stackform_core::{
    import::recording::{Purpose, Recording},
    platforms::IMPORT,
};
use stackform_yaml::Encoding;
use wasm_bindgen::prelude::*;

use crate::{Engine, calls::jobs};

jobs! {
    run:
    "readRecording" => read_recording(text, bytes),
    "recordingNeeds" => recording_needs(),
    "transcribe" => transcribe(),
}

fn none_read() -> JsError {
    JsError::new("none was read")
}

impl Engine {
    fn read_recording(&mut self, name: &str, file: &[u8]) -> Result<JsValue, JsError> {
        let refused = |cause: &dyn std::fmt::Display| JsError::new(&cause.to_string());
        let text = Encoding::of(file).decode(file).map_err(|error| refused(&error))?;
        self.recording = Some(Recording::read(name, &text).map_err(|cause| refused(&cause))?);
        Ok(JsValue::UNDEFINED)
    }

    /// The providers whose catalogs `transcribe` still needs.
    fn recording_needs(&self) -> Result<Vec<String>, JsError> {
        Ok(self.catalog.lacking(self.recording.as_ref().ok_or_else(none_read)?.tokens()))
    }

    /// The JSON of a pair: the design's text, and its `Provenance`.
    fn transcribe(&mut self) -> Result<String, JsError> {
        let recording = self.recording.take().ok_or_else(none_read)?;
        let transcript = (recording.transcript(Purpose::Showing, &self.catalog, IMPORT))
            .map_err(|cause| JsError::new(&cause.to_string()))?;
        Ok(serde_json::to_string(&(transcript.text, transcript.provenance))?)
    }
}
