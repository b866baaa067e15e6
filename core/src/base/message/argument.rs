//! The values in a message, each with the kind that says how to write it.

use core::fmt::Display;
use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{Message, say};
use crate::base::text;
use crate::base::units::{Bytes, Seconds};

keywords! {
    /// How an argument is written.
    pub enum ArgumentKind {
        /// A whole `number`, grouped: 16,384.
        Count = "count",
        /// A `number`, to three significant digits: 1.46.
        Number = "number",
        /// A `number` that is a share, as a percentage: 35%.
        Percent = "percent",
        /// A `number` to one: 3:1.
        Ratio = "ratio",
        /// A `number` of seconds, in the unit that suits it: 6.3 ms.
        Time = "time",
        /// A `number` of bytes, in decimal units: 141 GB.
        Size = "size",
        /// A `number` of bytes, in binary units: 128 MiB.
        BinarySize = "binary_size",
        /// A `number` of kilowatts, in the unit that suits it: 1.2 MW.
        Power = "power",
        /// A `number` in the currency that `text` names.
        Money = "money",
        /// A name, an id or the user's own `text`, which is not translated.
        Text = "text",
        /// The path of a key in `text`, which a host may call by its form's label.
        Key = "key",
        /// Another `message`; without one, nothing is written.
        Phrase = "phrase",
        /// Several `items`, which the template joins.
        List = "list",
    }
}

/// One value in a message.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Argument {
    /// The place that it fills in the template; empty in a list.
    pub name: Cow<'static, str>,
    /// How it is written.
    pub kind: ArgumentKind,
    /// Its value, if that is a number.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub number: Option<f64>,
    /// Its value, if that is text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// Its value, if that is a message.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub message: Option<Message>,
    /// Its value, if that is a list.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub items: Option<Vec<Argument>>,
}

impl Argument {
    fn empty(kind: ArgumentKind) -> Self {
        Self {
            name: Cow::Borrowed(""),
            kind,
            number: None,
            text: None,
            message: None,
            items: None,
        }
    }

    #[inline(never)]
    fn of_number(kind: ArgumentKind, number: f64) -> Self {
        Self {
            number: Some(number),
            ..Self::empty(kind)
        }
    }

    #[inline(never)]
    fn of_text(kind: ArgumentKind, text: &dyn Display) -> Self {
        Self {
            text: Some(text.to_string()),
            ..Self::empty(kind)
        }
    }

    #[inline(never)]
    fn of_phrase(message: Option<Message>) -> Self {
        Self {
            message,
            ..Self::empty(ArgumentKind::Phrase)
        }
    }
}

impl PartialEq for Argument {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, self.kind, &self.text) == (&other.name, other.kind, &other.text)
            && self.number.map(f64::to_bits) == other.number.map(f64::to_bits)
            && (&self.message, &self.items) == (&other.message, &other.items)
    }
}

/// An amount of money, and its currency's code.
#[derive(Clone, Copy)]
pub(crate) struct Amount<'a>(pub(crate) f64, pub(crate) &'a str);

/// The kinds as types, with which the table declares each message's arguments.
pub(crate) mod kinds {
    pub(crate) struct Count;
    pub(crate) struct Number;
    pub(crate) struct Percent;
    pub(crate) struct Ratio;
    pub(crate) struct Time;
    pub(crate) struct Size;
    pub(crate) struct BinarySize;
    pub(crate) struct Power;
    /// The share by which one time exceeds another: "35% longer", "3.77 times as long".
    pub(crate) struct Longer;
    pub(crate) struct Money;
    pub(crate) struct Text;
    /// The user's own text, shortened to fit on a line.
    pub(crate) struct Excerpt;
    pub(crate) struct Key;
    pub(crate) struct Phrase;
    pub(crate) struct List<Item>(Item);
}

/// A value that can be given as an argument of this kind.
pub(crate) trait Given<Kind> {
    fn argument(self) -> Argument;
}

macro_rules! given_as_number {
    ($($kind:ident: $($type:ty),+ => |$value:ident| $number:expr;)*) => {$($(
        impl Given<kinds::$kind> for $type {
            fn argument(self) -> Argument {
                let $value = self;
                Argument::of_number(ArgumentKind::$kind, $number)
            }
        }
    )+)*};
}

given_as_number! {
    Count: u32, u64, usize => |count| count as f64;
    Number: f64 => |number| number;
    Percent: f64 => |share| share;
    Ratio: f64 => |ratio| ratio;
    Power: f64 => |kw| kw;
    Time: Seconds => |time| time.0;
    Size: Bytes => |size| size.0;
    BinarySize: Bytes => |size| size.0;
}

impl Given<kinds::Longer> for f64 {
    fn argument(self) -> Argument {
        Argument::of_phrase(Some(match self {
            1.0.. => say::times_as_long(1.0 + self),
            _ => say::percent_longer(self),
        }))
    }
}

impl Given<kinds::Money> for Amount<'_> {
    fn argument(self) -> Argument {
        Argument {
            number: Some(self.0),
            ..Argument::of_text(ArgumentKind::Money, &self.1)
        }
    }
}

impl<T: Display> Given<kinds::Text> for T {
    fn argument(self) -> Argument {
        Argument::of_text(ArgumentKind::Text, &self)
    }
}

impl<T: AsRef<str>> Given<kinds::Excerpt> for T {
    fn argument(self) -> Argument {
        Argument::of_text(ArgumentKind::Text, &text::excerpt(self.as_ref()))
    }
}

impl<T: Display> Given<kinds::Key> for T {
    fn argument(self) -> Argument {
        Argument::of_text(ArgumentKind::Key, &self)
    }
}

/// A keyword that has words of its own in a sentence.
pub(crate) trait Worded {
    fn phrase(self) -> Message;
}

impl<T: Worded> Given<kinds::Phrase> for T {
    fn argument(self) -> Argument {
        Argument::of_phrase(Some(self.phrase()))
    }
}

impl Given<kinds::Phrase> for Message {
    fn argument(self) -> Argument {
        Argument::of_phrase(Some(self))
    }
}

impl Given<kinds::Phrase> for Option<Message> {
    fn argument(self) -> Argument {
        Argument::of_phrase(self)
    }
}

impl<Kind, Items: IntoIterator<Item: Given<Kind>>> Given<kinds::List<Kind>> for Items {
    fn argument(self) -> Argument {
        let items = self.into_iter().map(Given::argument).collect();
        Argument {
            items: Some(items),
            ..Argument::empty(ArgumentKind::List)
        }
    }
}
