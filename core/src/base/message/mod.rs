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
    entry: Option<&'static Entry>,
}

/// One row of the English table: its id and its arguments' names with a space after each, then a line with the template.
///
/// A pointer to each piece would add a sixth to the table's share of the download.
#[derive(Debug)]
pub(crate) struct Entry(pub(crate) &'static str);

impl Entry {
    /// The id is word 0.
    fn word(&self, index: usize) -> &'static str {
        let bytes = self.0.as_bytes();
        let end_from = |start: usize| (start..).find(|&at| bytes[at] == b' ').unwrap_or(start);
        let start = (0..index).fold(0, |start, _| end_from(start) + 1);
        &self.0[start..end_from(start)]
    }

    fn id(&self) -> &'static str {
        self.word(0)
    }

    /// Quicker than `id`, since few rows have a space just there.
    fn has_id(&self, id: &str) -> bool {
        self.0.as_bytes().get(id.len()) == Some(&b' ') && self.id() == id
    }

    fn english(&self) -> &'static str {
        let heading = self.0.bytes().take_while(|&byte| byte != b'\n').count();
        &self.0[heading + 1..]
    }
}

impl Message {
    #[inline(never)]
    pub(crate) fn new(entry: &'static Entry, arguments: usize) -> Self {
        Self {
            id: Cow::Borrowed(entry.id()),
            arguments: Vec::with_capacity(arguments),
            entry: Some(entry),
        }
    }

    /// Adds the next argument. Inlined, this would copy a large value in each of the table's rows, and swell the WebAssembly.
    #[inline(never)]
    pub(crate) fn give<Kind>(&mut self, value: impl Given<Kind>) {
        self.push_named(value.argument());
    }

    #[inline(never)]
    fn push_named(&mut self, mut argument: Argument) {
        if let Some(entry) = self.entry {
            argument.name = Cow::Borrowed(entry.word(self.arguments.len() + 1));
        }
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
