//! Text for people, as an id and typed arguments, so that the host chooses the language and the number format.

mod argument;
mod english;
mod render;

#[cfg(test)]
mod tests;

pub(crate) use argument::{Amount, Given, Worded, kinds};
pub use argument::{Argument, ArgumentKind};
pub(crate) use english::say;
pub use render::{Language, english_messages, render_messages};

use core::fmt;
use std::borrow::Cow;

use serde::{Deserialize, Serialize};

/// A sentence or a phrase in no language yet. `render_messages` writes it in the host's.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Message {
    /// Its key in `english_messages`. Ids may change between releases, unlike the codes of findings and errors.
    pub id: Cow<'static, str>,
    /// What fills its template's places.
    pub arguments: Vec<Argument>,
    /// Saves a search of the table. A message that a host passes back has none.
    #[serde(skip)]
    english: Option<&'static str>,
}

/// One row of the English table.
pub(crate) struct Entry {
    pub(crate) id: &'static str,
    pub(crate) argument_names: &'static [&'static str],
    pub(crate) english: &'static str,
}

impl Message {
    #[inline(never)]
    pub(crate) fn new(entry: &'static Entry) -> Self {
        Self {
            id: Cow::Borrowed(entry.id),
            arguments: Vec::with_capacity(entry.argument_names.len()),
            english: Some(entry.english),
        }
    }

    /// Adds the next argument. Inlined, this would copy a large value in each of the table's rows, and swell the WebAssembly.
    #[inline(never)]
    pub(crate) fn give<Kind>(&mut self, entry: &'static Entry, value: impl Given<Kind>) {
        let mut argument = value.argument();
        argument.name = Cow::Borrowed(entry.argument_names[self.arguments.len()]);
        self.arguments.push(argument);
    }
}

/// In English.
impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&render::in_english(self))
    }
}

impl PartialEq for Message {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && self.arguments == other.arguments
    }
}

// Arguments compare their numbers bit by bit.
impl Eq for Message {}
