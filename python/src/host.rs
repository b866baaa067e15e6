//! Python values as the core's input, and the core's results and errors as Python's.

use std::cell::OnceCell;

use fabricalc::{Input, InputError};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyByteArray, PyBytes, PyDict, PyFloat, PyInt, PyIterator, PyMapping, PyString};
use serde::de::value::{Error, MapDeserializer, SeqDeserializer};
use serde::de::{DeserializeOwned, Error as _, IntoDeserializer, Visitor};
use serde::{Deserialize, Deserializer, Serialize, forward_to_deserialize_any};

mod exceptions {
    pyo3::import_exception!(fabricalc._errors, InputError);
}

/// Python's `InputError`, for a fault that the core never sees.
pub(crate) fn input_error(code: fabricalc::ErrorCode, path: &str, message: String) -> PyErr {
    exceptions::InputError::new_err((message, code.to_string(), path.to_owned()))
}

pub(crate) fn raise(error: InputError) -> PyErr {
    let fault = AsResult(fabricalc::to_json(&error.fault_translatable));
    exceptions::InputError::new_err((error.to_string(), error.code.to_string(), error.path.clone(), fault))
}

/// A message's JSON, which becomes a `results.Message` once Python's thread raises the error.
struct AsResult(String);

impl<'py> IntoPyObject<'py> for AsResult {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let data = py.import("json")?.call_method1("loads", (self.0,))?;
        py.import("fabricalc.results")?.call_method1("Message", (data,))
    }
}

/// A result as JSON text: Python parses the very text that JavaScript does.
pub(crate) fn json(result: Result<impl Serialize, InputError>) -> PyResult<String> {
    serde_json::to_string(&result.map_err(raise)?).map_err(internal)
}

pub(crate) fn internal(error: impl ToString) -> PyErr {
    pyo3::exceptions::PyRuntimeError::new_err(error.to_string())
}

/// An argument, copied out of Python.
pub(crate) struct Argument(Input);

impl Argument {
    pub(crate) fn read<T: DeserializeOwned>(&self) -> PyResult<T> {
        self.0.read().map_err(raise)
    }

    pub(crate) fn named<T: DeserializeOwned>(&self, name: &str) -> PyResult<T> {
        self.0.read_named(name).map_err(raise)
    }
}

impl<'py> FromPyObject<'_, 'py> for Argument {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let interruption = OnceCell::new();
        let input = Input::deserialize(Host {
            py: value.py(),
            value: Ok(value.to_owned()),
            interruption: &interruption,
        });
        interruption
            .into_inner()
            .map_or_else(|| input.map(Self).map_err(internal), Err)
    }
}

/// A Python value, or the failure to get one. The core words the error, and limits depth and length.
struct Host<'a, 'py> {
    py: Python<'py>,
    value: PyResult<Bound<'py, PyAny>>,
    /// Ctrl-C or an exit, which is no fault of the value and must be raised as it is.
    interruption: &'a OnceCell<PyErr>,
}

impl<'de> Deserializer<'de> for Host<'_, '_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let Self {
            py,
            value,
            interruption,
        } = self;
        let stop = |error| {
            _ = interruption.set(error);
            Error::custom("interrupted")
        };
        py.check_signals().map_err(stop)?;
        match value
            .and_then(plain)
            .and_then(|value| visit(&value, interruption, visitor))
        {
            Ok(visited) => visited,
            Err(error) if error.is_instance_of::<PyException>(py) => Err(Error::custom(error)),
            Err(error) => Err(stop(error)),
        }
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

impl IntoDeserializer<'_, Error> for Host<'_, '_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// Results become dicts, and NumPy's numbers and arrays become Python's numbers and lists.
fn plain(value: Bound<'_, PyAny>) -> PyResult<Bound<'_, PyAny>> {
    // Looking for a method that is not there costs more than all the rest of reading a value.
    let is_plain = value.is_none()
        || value.is_exact_instance_of::<PyString>()
        || value.is_exact_instance_of::<PyInt>()
        || value.is_exact_instance_of::<PyFloat>()
        || value.is_exact_instance_of::<PyDict>();
    if is_plain {
        return Ok(value);
    }
    let py = value.py();
    if let Some(convert) = value.getattr_opt(pyo3::intern!(py, "tolist"))? {
        return convert.call0();
    }
    value
        .getattr_opt(pyo3::intern!(py, "to_dict"))?
        .map_or(Ok(value), |convert| convert.call0())
}

fn visit<'de, V: Visitor<'de>>(
    value: &Bound<'_, PyAny>,
    interruption: &OnceCell<PyErr>,
    visitor: V,
) -> PyResult<Result<V::Value, Error>> {
    let py = value.py();
    let host = |value| Host {
        py,
        value,
        interruption,
    };
    Ok(if value.is_none() {
        visitor.visit_unit()
    } else if let Ok(flag) = value.cast::<PyBool>() {
        visitor.visit_bool(flag.is_true())
    } else if value.is_instance_of::<PyInt>() || value.is_instance_of::<PyFloat>() {
        // An integer too large for a float is infinite, as it is in JavaScript.
        visitor.visit_f64(value.extract().unwrap_or(f64::INFINITY))
    } else if let Ok(text) = value.cast::<PyString>() {
        visitor.visit_str(&text.to_string_lossy())
    } else if value.is_instance_of::<PyBytes>() || value.is_instance_of::<PyByteArray>() {
        Err(Error::custom("bytes"))
    } else if let Ok(mapping) = value.cast::<PyMapping>() {
        let entries = PyIterator::from_object(mapping)?.map(|key| match key {
            Ok(key) => (host(Ok(key.clone())), host(mapping.get_item(key))),
            Err(error) => (host(Err(error.clone_ref(py))), host(Err(error))),
        });
        visitor.visit_map(MapDeserializer::new(entries))
    } else if let Ok(items) = value.try_iter() {
        visitor.visit_seq(SeqDeserializer::new(items.map(host)))
    } else {
        // Decimal and Fraction; anything else fails here.
        visitor.visit_f64(value.extract()?)
    })
}
