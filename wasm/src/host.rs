//! JavaScript values as the core's input, and the core's results and errors as JavaScript's.

use fabricalc::{Input, InputError};
use js_sys::{Reflect, Uint8Array};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::{JsCast, JsValue};

/// The key under which `js/long-lists.ts` sends a whole value as JSON in UTF-8.
const AS_JSON: &str = "\0json";

/// A value to return, or one to throw.
pub(crate) type Outcome<T = JsValue> = Result<T, JsValue>;

/// The core reads the value, since serde-wasm-bindgen alone would let a misspelt key pass.
pub(crate) fn read<T: DeserializeOwned>(value: JsValue) -> Outcome<T> {
    input(value)?.read().map_err(thrown)
}

pub(crate) fn named<T: DeserializeOwned>(value: JsValue, name: &str) -> Outcome<T> {
    input(value)?.read_named(name).map_err(thrown)
}

fn input(value: JsValue) -> Outcome<Input> {
    let json = value.is_object().then(|| Reflect::get(&value, &AS_JSON.into()).ok());
    if let Some(json) = json.flatten().and_then(|json| json.dyn_into::<Uint8Array>().ok()) {
        return Ok(Input::from_json(&String::from_utf8(json.to_vec()).unwrap_or_default()));
    }
    Ok(serde_wasm_bindgen::from_value(value)?)
}

pub(crate) fn answer(result: Result<impl Serialize, InputError>) -> Outcome {
    plain(&result.map_err(thrown)?)
}

/// `{code, path, message, fault_translatable}`, from which the package makes its `InputError`.
pub(crate) fn thrown(error: InputError) -> JsValue {
    plain(&error).unwrap_or_else(|failure| failure)
}

/// One `JSON.parse` is smaller and faster than building objects across the boundary.
fn plain(data: &impl Serialize) -> Outcome {
    js_sys::JSON::parse(&in_ascii(fabricalc::to_json(data)))
}

/// JavaScript decodes and parses ASCII much faster, and one `×` would cost the whole text that.
fn in_ascii(json: String) -> String {
    if json.is_ascii() {
        return json;
    }
    let (mut escaped, mut rest) = (String::with_capacity(json.len() + 1024), json.as_str());
    while let Some(at) = first_beyond_ascii(rest) {
        let character = rest[at..].chars().next().unwrap_or_default();
        escaped += &rest[..at];
        for unit in character.encode_utf16(&mut [0; 2]) {
            escaped += &format!("\\u{unit:04x}");
        }
        rest = &rest[at + character.len_utf8()..];
    }
    escaped + rest
}

fn first_beyond_ascii(text: &str) -> Option<usize> {
    const CHUNK: usize = 64;
    let start = CHUNK * text.as_bytes().chunks(CHUNK).position(|chunk| !chunk.is_ascii())?;
    Some(start + text.as_bytes()[start..].iter().position(|byte| !byte.is_ascii())?)
}
