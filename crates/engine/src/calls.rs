//! Jobs by name. An export of the module would put a job's code in the first load.

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use crate::Engine;

/// Runs one of a group's jobs.
pub type Jobs = fn(&mut Engine, &str, &mut Arguments) -> Result<JsValue, JsError>;

/// `jobs!(run: "name" => method(text, flag))` defines `run`, one of `Jobs`. Each argument is named
/// for the method of `Arguments` that reads it.
macro_rules! jobs {
    (@take $arguments:ident text) => { &$arguments.text()? };
    (@take $arguments:ident bytes) => { &$arguments.bytes()? };
    (@take $arguments:ident progress) => { &$arguments.progress()? };
    (@take $arguments:ident $owned:ident) => { $arguments.$owned()? };
    ($run:ident: $($name:literal => $method:ident($($argument:ident),*),)*) => {
        pub fn $run(
            engine: &mut $crate::Engine,
            job: &str,
            arguments: &mut $crate::calls::Arguments,
        ) -> Result<wasm_bindgen::JsValue, wasm_bindgen::JsError> {
            match job {
                $($name => {
                    let result = engine.$method($($crate::calls::jobs!(@take arguments $argument)),*);
                    $crate::calls::Reply::reply(result)
                })*
                _ => Err(wasm_bindgen::JsError::new("there is no such job")),
            }
        }
    };
}
pub(crate) use jobs;

pub struct Arguments(std::vec::IntoIter<JsValue>);

impl From<Vec<JsValue>> for Arguments {
    fn from(values: Vec<JsValue>) -> Self {
        Self(values.into_iter())
    }
}

impl Arguments {
    fn next<T>(&mut self, read: fn(JsValue) -> Option<T>) -> Result<T, JsError> {
        let value = read(self.0.next().unwrap_or_default());
        value.ok_or_else(|| JsError::new("an argument has the wrong type"))
    }

    pub(crate) fn text(&mut self) -> Result<String, JsError> {
        self.next(|value| value.as_string())
    }

    pub(crate) fn optional(&mut self) -> Result<Option<String>, JsError> {
        self.next(|value| match value.is_null_or_undefined() {
            true => Some(None),
            false => value.as_string().map(Some),
        })
    }

    pub(crate) fn texts(&mut self) -> Result<Vec<String>, JsError> {
        self.next(|value| js_sys::Array::from(&value).iter().map(|one| one.as_string()).collect())
    }

    pub(crate) fn bytes(&mut self) -> Result<Vec<u8>, JsError> {
        self.next(|value| Some(value.dyn_into::<Uint8Array>().ok()?.to_vec()))
    }

    pub(crate) fn flag(&mut self) -> Result<bool, JsError> {
        self.next(|value| value.as_bool())
    }

    pub(crate) fn count(&mut self) -> Result<usize, JsError> {
        self.next(|value| Some(value.as_f64()? as usize))
    }

    pub(crate) fn progress(&mut self) -> Result<Progress, JsError> {
        self.next(|value| value.is_function().then(|| value.unchecked_into()))
    }
}

pub(crate) trait Reply {
    fn reply(self) -> Result<JsValue, JsError>;
}

impl<T: Into<JsValue>> Reply for Result<T, JsError> {
    fn reply(self) -> Result<JsValue, JsError> {
        self.map(Into::into)
    }
}

impl Reply for bool {
    fn reply(self) -> Result<JsValue, JsError> {
        Ok(self.into())
    }
}

impl Reply for () {
    fn reply(self) -> Result<JsValue, JsError> {
        Ok(JsValue::UNDEFINED)
    }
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
    pub(crate) fn by_percent(&self) -> impl FnMut(f64) {
        let mut told = -1.0;
        move |share| {
            if share >= told + 0.01 {
                told = share;
                self.call(JsValue::NULL, share);
            }
        }
    }
}
