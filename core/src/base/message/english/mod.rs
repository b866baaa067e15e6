//! The English table: every message's id, arguments and template, and every finding's code. `render` has the syntax.

/// Declares a section of the table. Each row becomes a function of `say` that takes the arguments in order.
macro_rules! messages {
    ($($id:ident($($name:ident: $kind:ty),* $(,)?) = $english:literal;)*) => {
        #[allow(unused_imports, reason = "a section may need none of them")]
        use $crate::base::message::{Entry, Given, Message, kinds::*};

        #[allow(non_upper_case_globals, reason = "each is named by its id")]
        mod rows {
            $(pub(super) static $id: super::Entry =
                super::Entry(concat!(stringify!($id), " ", $(stringify!($name), " ",)* "\n", $english));)*
        }

        pub(super) static SECTION: &[&Entry] = &[$(&rows::$id),*];

        $(
            #[allow(clippy::too_many_arguments, reason = "one for each place in the template")]
            pub(crate) fn $id($($name: impl Given<$kind>),*) -> Message {
                #[allow(unused_mut, reason = "a row may have no arguments")]
                let mut message = Message::new(&rows::$id, <[&str]>::len(&[$(stringify!($name)),*]));
                $(message.give::<$kind>($name);)*
                message
            }
        )*
    };
}

/// Declares a section's finding codes, as constants of `FindingCode`.
macro_rules! finding_codes {
    ($($name:ident = $code:literal,)*) => {
        impl $crate::base::finding::FindingCode {
            $(pub(crate) const $name: Self = Self($code);)*
        }
    };
}

mod advice;
mod cabling;
mod check;
mod collective;
mod common;
mod design;
mod export;
mod models;
mod parts;
mod prices;
mod quote;
mod reading;
mod scenario;
mod serving;
mod sharing;
mod size;
mod training;

/// A function for each message.
pub(crate) mod say {
    pub(crate) use super::advice::*;
    pub(crate) use super::cabling::*;
    pub(crate) use super::check::*;
    pub(crate) use super::collective::*;
    pub(crate) use super::common::*;
    pub(crate) use super::design::*;
    pub(crate) use super::export::*;
    pub(crate) use super::models::*;
    pub(crate) use super::parts::*;
    pub(crate) use super::prices::*;
    pub(crate) use super::quote::*;
    pub(crate) use super::reading::*;
    pub(crate) use super::scenario::*;
    pub(crate) use super::serving::*;
    pub(crate) use super::sharing::*;
    pub(crate) use super::size::*;
    pub(crate) use super::training::*;
}

/// Ids are searched for in this order, and most searches are for the lines of a bill.
pub(super) fn entries() -> impl Iterator<Item = &'static super::Entry> {
    let sections = [
        common::SECTION,
        design::SECTION,
        parts::SECTION,
        advice::SECTION,
        cabling::SECTION,
        check::SECTION,
        export::SECTION,
        models::SECTION,
        prices::SECTION,
        quote::SECTION,
        reading::SECTION,
        scenario::SECTION,
        collective::SECTION,
        serving::SECTION,
        sharing::SECTION,
        size::SECTION,
        training::SECTION,
    ];
    sections.into_iter().flatten().copied()
}
