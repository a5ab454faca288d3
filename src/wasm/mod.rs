//! The WebAssembly binding. Outside it, types only derive their TypeScript.
//!
//! The lead worker holds a [`Session`](session::Session), which runs analyses and answers
//! questions about the last one. The other workers only run blocks of its tasks.

mod downloads;
mod files;
mod pool;
mod queries;
mod session;
mod views;

use crate::{Error, ErrorKind, Result};
use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}

/// Errors cross as plain objects, which workers can post.
impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        to_js(&error)
    }
}

fn to_js(value: &impl Serialize) -> JsValue {
    value
        .serialize(&serde_wasm_bindgen::Serializer::json_compatible())
        .expect("every view is plain data")
}

fn from_js<T: DeserializeOwned>(value: JsValue) -> Result<T> {
    serde_wasm_bindgen::from_value(value)
        .map_err(|error| Error::setting(format!("The request is not valid. {error}")))
}

/// What a JavaScript exception says.
fn thrown(exception: JsValue) -> Error {
    Error::new(
        ErrorKind::Failure,
        String::from(exception.unchecked_into::<js_sys::Error>().message()),
    )
}
