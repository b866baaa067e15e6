//! Remarks on a design, a file or a measurement.

use core::fmt::Display;

use serde::{Deserialize, Serialize};

use crate::base::message::{Message, say};
use crate::base::value::Value;

keywords! {
    /// How much a finding matters.
    pub enum Severity {
        /// It will not work as it stands.
        Error = "error",
        /// It works, but probably not as well or as cheaply as intended.
        Warning = "warning",
        /// Worth knowing.
        Note = "note",
    }
}

/// Something to know or to fix, with this input's own numbers.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Finding {
    /// A stable name for this kind of finding.
    pub code: String,
    /// How much it matters.
    pub severity: Severity,
    /// What was found.
    pub message: String,
    /// What to do about it.
    pub remedy: String,
    /// The pool that it is about, where the scenario has several. Keys in the remedy are then that pool's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pool: Option<String>,
    /// What `with_values` takes to carry out the remedy: paths in the scenario and their values. Only in a plan, and
    /// only where the remedy is one such change.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(
        feature = "schema",
        schemars(with = "Option<std::collections::BTreeMap<String, Value>>")
    )]
    pub changes: Option<Value>,
    /// In a plan, true if only whoever keeps the catalog or the price list can act on it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub for_seller: Option<bool>,
    /// `message`, for `render_messages`. Only a finding that was saved without it lacks it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub message_translatable: Option<Message>,
    /// The same for `remedy`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub remedy_translatable: Option<Message>,
}

// The numbers in `changes` are finite.
impl Eq for Finding {}

/// A kind of finding. The English table declares each beside its messages.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct FindingCode(pub(super) &'static str);

impl Finding {
    pub(crate) fn new(severity: Severity, code: FindingCode, message: Message, remedy: Message) -> Self {
        Self {
            code: code.0.into(),
            severity,
            message: message.to_string(),
            remedy: remedy.to_string(),
            pool: None,
            changes: None,
            for_seller: None,
            message_translatable: Some(message),
            remedy_translatable: Some(remedy),
        }
    }

    pub(crate) fn error(code: FindingCode, message: Message, remedy: Message) -> Self {
        Self::new(Severity::Error, code, message, remedy)
    }

    pub(crate) fn warning(code: FindingCode, message: Message, remedy: Message) -> Self {
        Self::new(Severity::Warning, code, message, remedy)
    }

    pub(crate) fn note(code: FindingCode, message: Message, remedy: Message) -> Self {
        Self::new(Severity::Note, code, message, remedy)
    }

    /// Adds to `changes`. A pool's key is given as if there were one pool.
    #[inline(never)]
    fn set(mut self, path: &str, value: Value) -> Self {
        if let Value::Object(changes) = self.changes.get_or_insert(Value::Object(Vec::new())) {
            changes.push((path.into(), value));
        }
        self
    }

    pub(crate) fn set_number(self, path: &str, number: impl Into<f64>) -> Self {
        self.set(path, Value::Number(number.into()))
    }

    pub(crate) fn set_word(self, path: &str, word: &dyn Display) -> Self {
        self.set(path, Value::Text(word.to_string()))
    }

    pub(crate) fn set_flag(self, path: &str, flag: bool) -> Self {
        self.set(path, Value::Bool(flag))
    }

    pub(crate) fn unset(self, paths: &[&str]) -> Self {
        paths.iter().fold(self, |finding, path| finding.set(path, Value::Null))
    }

    pub(crate) fn about_pool(self, name: &str) -> Self {
        let message = say::in_pool(name, self.message_translatable);
        Self {
            message: message.to_string(),
            message_translatable: Some(message),
            pool: Some(name.into()),
            ..self
        }
    }

    pub(crate) fn is(&self, code: FindingCode) -> bool {
        self.code == code.0
    }
}
