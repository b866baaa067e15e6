//! Copies a host's value or JSON text into a [`Value`], within the limits.

use core::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::Value;
use crate::base::error::{ErrorCode, InputError};
use crate::base::message::{Message, say};
use crate::base::{order, text};

const DEEPEST: usize = 64;
const FEW_KEYS: usize = 8;
/// Hosts can hand over endless iterators and objects that share their children.
const MOST_VALUES: u32 = 8_000_000;

pub(super) fn from_host<'de>(host: impl Deserializer<'de>) -> Result<Value, InputError> {
    let mut trail = Trail::default();
    // The host's own wording is dropped, so that every surface gives the same error.
    trail
        .capture(host)
        .map_err(|_| trail.into_error(ErrorCode::WrongType, say::data_not_plain()))
}

pub(super) fn from_json(json: &str) -> Result<Value, InputError> {
    let mut trail = Trail::default();
    let mut parser = serde_json::Deserializer::from_str(json);
    trail
        .capture(&mut parser)
        .and_then(|value| parser.end().map(|()| value))
        .map_err(|error| {
            trail.steps.clear();
            trail.into_error(ErrorCode::Unreadable, say::json_invalid(error))
        })
}

/// Where the copy has got to. A fault leaves it pointing at the place.
#[derive(Default)]
pub(super) struct Trail {
    steps: Vec<Step>,
    values: u32,
    fault: Option<InputError>,
}

enum Step {
    Key(String),
    Index(usize),
}

impl Trail {
    pub(super) fn capture<'de, D: Deserializer<'de>>(&mut self, source: D) -> Result<Value, D::Error> {
        self.values += 1;
        if self.steps.len() > DEEPEST {
            self.steps.truncate(1);
            return Err(self.refuse(ErrorCode::LimitExceeded, say::data_too_deep(DEEPEST)));
        }
        if self.values > MOST_VALUES {
            return Err(self.refuse(ErrorCode::LimitExceeded, say::data_too_large(MOST_VALUES)));
        }
        source.deserialize_any(self)
    }

    fn refuse<E: de::Error>(&mut self, code: ErrorCode, fault: Message) -> E {
        let refusal = E::custom(&fault);
        self.fault = Some(self.error_here(code, fault));
        refusal
    }

    fn into_error(mut self, code: ErrorCode, fault: Message) -> InputError {
        self.fault.take().unwrap_or_else(|| self.error_here(code, fault))
    }

    fn error_here(&self, code: ErrorCode, fault: Message) -> InputError {
        self.steps
            .iter()
            .rev()
            .fold(InputError::new(code, "", fault), |error, step| match step {
                Step::Key(key) => error.under(&text::excerpt(key)),
                Step::Index(index) => error.under(&format!("[{index}]")),
            })
    }
}

impl<'de> DeserializeSeed<'de> for &mut Trail {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<Value, D::Error> {
        self.capture(source)
    }
}

impl<'de> Visitor<'de> for &mut Trail {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("plain data")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_none<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Value, E> {
        Ok(Value::Bool(flag))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(Value::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(Value::Number(number as f64))
    }

    fn visit_i128<E>(self, number: i128) -> Result<Value, E> {
        Ok(Value::Number(number as f64))
    }

    fn visit_u128<E>(self, number: u128) -> Result<Value, E> {
        Ok(Value::Number(number as f64))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Value, E> {
        if !number.is_finite() {
            return Err(self.refuse(ErrorCode::OutOfRange, say::number_not_finite()));
        }
        // Adding zero turns -0 into 0, which the hosts would otherwise pass on differently.
        Ok(Value::Number(number + 0.0))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(Value::Text(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut source: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        loop {
            self.steps.push(Step::Index(items.len()));
            let item = source.next_element_seed(&mut *self)?;
            self.steps.pop();
            match item {
                Some(item) => items.push(item),
                None => return Ok(Value::List(items)),
            }
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, mut source: A) -> Result<Value, A::Error> {
        let mut entries = Vec::new();
        while let Some(key) = source.next_key::<String>()? {
            self.steps.push(Step::Key(key));
            let value = source.next_value_seed(&mut *self)?;
            if let Some(Step::Key(key)) = self.steps.pop() {
                entries.push((key, value));
            }
        }
        if let Some(key) = repeated_key(&entries) {
            self.steps.push(Step::Key(key.into()));
            return Err(self.refuse(ErrorCode::Conflict, say::key_repeated()));
        }
        Ok(Value::Object(entries))
    }
}

fn repeated_key(entries: &[(String, Value)]) -> Option<&str> {
    if entries.len() <= FEW_KEYS {
        let is_repeated = |index: &usize| entries[..*index].iter().any(|(key, _)| *key == entries[*index].0);
        return (1..entries.len())
            .find(is_repeated)
            .map(|index| entries[index].0.as_str());
    }
    // Sorting by a hash brings equal keys together without comparing every pair.
    let mut keys: Vec<(f64, &str)> = entries
        .iter()
        .map(|(key, _)| (text::hash(key).into(), key.as_str()))
        .collect();
    order::sort_by_key(&mut keys, |(hash, _)| *hash);
    keys.chunk_by(|a, b| a.0 == b.0).find_map(|alike| {
        (1..alike.len())
            .find(|&i| alike[..i].contains(&alike[i]))
            .map(|i| alike[i].1)
    })
}
