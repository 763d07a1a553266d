//! What the designer asks of the browser. embed/bridge.ts is the other side.

use stackform_ui::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{DataTransfer, File, HtmlElement, HtmlInputElement};

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type Host;
    #[wasm_bindgen(method)]
    pub fn changed(host: &Host);
    #[wasm_bindgen(method)]
    pub fn opened(host: &Host);
    #[wasm_bindgen(method, js_name = keepsDrafts)]
    pub fn keeps_drafts(host: &Host) -> bool;
    #[wasm_bindgen(method, js_name = statusChanged)]
    pub fn status_changed(host: &Host);
    #[wasm_bindgen(method, catch)]
    pub async fn suggest(
        host: &Host,
        path: &str,
        token: &str,
        property: &str,
        query: &str,
    ) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method)]
    pub fn exported(host: &Host, language: &str, files: &str);
    #[wasm_bindgen(method)]
    pub fn failed(host: &Host, message: &str);
    #[wasm_bindgen(method, catch, js_name = fetchAsset)]
    pub async fn fetch_asset(host: &Host, path: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch)]
    pub async fn generate(host: &Host, text: &str, job: &str) -> Result<JsValue, JsValue>;
    /// `source` is a `YamlSource` of the code pane.
    #[wasm_bindgen(method, catch, js_name = editYaml)]
    pub async fn edit_yaml(
        host: &Host,
        parent: &HtmlElement,
        source: JsValue,
    ) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch, js_name = viewCode)]
    pub async fn view_code(host: &Host, parent: &HtmlElement) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch)]
    pub async fn diff(host: &Host, before: &str, after: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch)]
    pub async fn copy(host: &Host, text: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method)]
    pub fn download(host: &Host, name: &str, text: &str);
    #[wasm_bindgen(method, catch, js_name = downloadPicture)]
    pub async fn download_picture(
        host: &Host,
        name: &str,
        holder: &HtmlElement,
    ) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, js_name = download)]
    pub fn download_bytes(host: &Host, name: &str, bytes: Vec<u8>);
    #[wasm_bindgen(method, js_name = pickFiles)]
    pub fn pick_files(host: &Host, fallback: &HtmlInputElement) -> js_sys::Promise;
    #[wasm_bindgen(method, js_name = pickFolder)]
    pub fn pick_folder(host: &Host) -> js_sys::Promise;
    #[wasm_bindgen(method, js_name = fileBeside)]
    pub fn file_beside(host: &Host, file: &File, path: &str) -> Option<File>;
    #[wasm_bindgen(method, js_name = droppedFiles)]
    pub fn dropped_files(host: &Host, transfer: &DataTransfer) -> js_sys::Promise;
    #[wasm_bindgen(method, js_name = mergeFiles)]
    pub fn merge_files(host: &Host, listed: Vec<File>, added: Vec<File>) -> js_sys::Promise;
    #[wasm_bindgen(method, catch, js_name = readBack)]
    pub async fn read_back(host: &Host, file: &File) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, js_name = canWriteBack)]
    pub fn can_write_back(host: &Host, file: &File) -> bool;
    #[wasm_bindgen(method, catch, js_name = writeBack)]
    pub async fn write_back(
        host: &Host,
        file: &File,
        bytes: Vec<u8>,
        expected: Vec<u8>,
    ) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, js_name = schemaChanged)]
    pub fn schema_changed(host: &Host, name: &str, is_loaded: bool);
    #[wasm_bindgen(method, catch, js_name = downloadZip)]
    pub async fn download_zip(host: &Host, folder: &str, files: &str) -> Result<JsValue, JsValue>;

    #[derive(Clone)]
    pub type YamlEditor;
    #[wasm_bindgen(method)]
    pub fn replace(editor: &YamlEditor, from: usize, to: usize, insert: &str);
    #[wasm_bindgen(method, js_name = setReadonly)]
    pub fn set_readonly(editor: &YamlEditor, readonly: bool);
    #[wasm_bindgen(method)]
    pub fn highlight(editor: &YamlEditor, from: usize, to: usize);
    #[wasm_bindgen(method, js_name = scrollTo)]
    pub fn scroll_to(editor: &YamlEditor, offset: usize, to_top: bool);
    #[wasm_bindgen(method, js_name = focusLine)]
    pub fn focus_line(editor: &YamlEditor, line: usize);
    #[wasm_bindgen(method, js_name = refreshMarks)]
    pub fn refresh_marks(editor: &YamlEditor);
    #[wasm_bindgen(method)]
    pub fn destroy(editor: &YamlEditor);

    #[derive(Clone)]
    pub type CodeViewer;
    #[wasm_bindgen(method)]
    pub fn show(viewer: &CodeViewer, text: &str, file: &str);
    #[wasm_bindgen(method)]
    pub fn destroy(viewer: &CodeViewer);
}

/// The host, in a form that views can capture.
pub type HostHandle = LocalValue<Host>;

/// A promise's text, or the message of its rejection.
pub fn text(settled: Result<JsValue, JsValue>) -> Result<String, String> {
    settled.map(|value| value.as_string().unwrap_or_default()).map_err(|error| reason(&error))
}

/// A promise's text, read as JSON.
pub fn json<T: serde::de::DeserializeOwned>(
    settled: Result<JsValue, JsValue>,
) -> Result<T, String> {
    serde_json::from_str(&text(settled)?).map_err(|error| error.to_string())
}

pub fn reason(error: &JsValue) -> String {
    let error = error.dyn_ref::<js_sys::Error>();
    error.map_or_else(|| "the browser gave no reason".to_owned(), |error| error.message().into())
}

pub async fn pause(milliseconds: i32) {
    let timer = js_sys::Promise::new(&mut |resolve, _| {
        _ = window().set_timeout_with_callback_and_timeout_and_arguments_0(&resolve, milliseconds);
    });
    _ = wasm_bindgen_futures::JsFuture::from(timer).await;
}

/// Work that the host awaits. It is boxed, so that `promise` is compiled once.
pub type Task = std::pin::Pin<Box<dyn Future<Output = Result<String, String>>>>;

pub fn promise(task: Task) -> js_sys::Promise {
    let settled = async move { Ok(task.await.map_err(|why| JsError::new(&why))?.into()) };
    wasm_bindgen_futures::future_to_promise(settled)
}
