//! Work that the engine does in its worker. embed/engine/jobs.ts lists the jobs.

use send_wrapper::SendWrapper;
use serde::de::DeserializeOwned;
use stackform_ui::prelude::*;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::Blob;

use crate::host::{self, Host};

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type Job;
    #[wasm_bindgen(method)]
    fn start(host: &Host, job: &str, arguments: Vec<JsValue>, progress: JsValue) -> Job;
    #[wasm_bindgen(method, getter)]
    fn result(job: &Job) -> js_sys::Promise;
    /// Does nothing to a job that has ended.
    #[wasm_bindgen(method)]
    fn cancel(job: &Job);

    /// Declared in embed/engine/jobs.ts.
    pub type AddedSchema;
    #[wasm_bindgen(method, getter)]
    pub fn name(added: &AddedSchema) -> String;
}

impl Job {
    /// `progress` is kept at the share that is done, from 0 to 1.
    pub fn start(
        host: &Host,
        name: &str,
        arguments: Vec<JsValue>,
        progress: Option<RwSignal<Option<f64>>>,
    ) -> Self {
        let listener = progress.map_or(JsValue::UNDEFINED, |progress| {
            let report = move |share| progress.set(Some(share));
            Closure::<dyn Fn(f64)>::new(report).into_js_value()
        });
        host.start(name, arguments, listener)
    }

    pub fn add_schema(host: &Host, file: &Blob, progress: Option<RwSignal<Option<f64>>>) -> Self {
        Self::start(host, "addSchema", vec![file.into()], progress)
    }

    /// The result of `add_schema`.
    pub async fn added_schema(&self) -> Result<AddedSchema, String> {
        self.outcome().await.map(JsCast::unchecked_into)
    }

    pub fn remove_schema(host: &Host, package: &str) -> Self {
        Self::start(host, "removeSchema", vec![package.into()], None)
    }

    /// Gives a schema that names all of a package's types, and describes at least these.
    pub fn excerpt(host: &Host, package: &str, tokens: Vec<String>) -> Self {
        Self::start(host, "excerpt", vec![package.into(), tokens.into()], None)
    }

    /// Ends the job when the present view goes, or the present effect runs again.
    pub fn cancel_on_cleanup(&self) {
        let job = SendWrapper::new(self.clone());
        on_cleanup(move || job.cancel());
    }

    /// The result of a job that answers in JSON.
    pub async fn json<T: DeserializeOwned>(&self) -> Result<T, String> {
        host::json(JsFuture::from(self.result()).await)
    }

    pub async fn outcome(&self) -> Result<JsValue, String> {
        JsFuture::from(self.result()).await.map_err(|error| host::reason(&error))
    }
}
