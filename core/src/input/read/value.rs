//! Reads and writes untyped data.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{capture, reader::Reader, to_json};
use crate::base::error::Result;
use crate::base::message::{Message, say};
pub use crate::base::value::Value;

/// Whole numbers up to this are exact in a double, and so in JavaScript.
pub(super) const LARGEST_EXACT: f64 = 9_007_199_254_740_992.0;

impl Value {
    pub(crate) fn from_json(json: &str) -> Result<Self> {
        capture::from_json(json.trim_start_matches('\u{feff}'))
    }

    /// Typed data as a value. Going through text reuses the one serializer that the WebAssembly build has.
    pub(crate) fn of(data: &impl Serialize) -> Self {
        Self::from_json(&to_json(data)).unwrap_or_default()
    }

    pub(crate) fn read<T: DeserializeOwned>(&self) -> Result<T> {
        T::deserialize(Reader(self))
    }

    /// The value of an object's key, unless it is absent or null.
    pub(crate) fn get(&self, key: &str) -> Option<&Self> {
        let Self::Object(entries) = self else { return None };
        entries
            .iter()
            .find(|(name, value)| name == key && !matches!(value, Self::Null))
            .map(|(_, value)| value)
    }

    /// How a message names this value.
    pub(crate) fn describe(&self) -> Message {
        match self {
            Self::Text(text) => say::value_in_quotes(text),
            Self::List(_) => say::value_list(),
            Self::Object(_) => say::value_object(),
            _ => say::value_as_written(to_json(self)),
        }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, out: S) -> core::result::Result<S::Ok, S::Error> {
        match self {
            Self::Null => out.serialize_none(),
            Self::Bool(flag) => out.serialize_bool(*flag),
            Self::Number(n) if libm::trunc(*n) == *n && n.abs() <= LARGEST_EXACT => out.serialize_i64(*n as i64),
            Self::Number(n) => out.serialize_f64(*n),
            Self::Text(text) => out.serialize_str(text),
            Self::List(items) => out.collect_seq(items),
            Self::Object(entries) => out.collect_map(entries.iter().map(|(key, value)| (key, value))),
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(source: D) -> core::result::Result<Self, D::Error> {
        capture::Trail::default().capture(source)
    }
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for Value {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Value".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        true.into()
    }
}
