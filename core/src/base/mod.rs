//! Units, money, errors and messages: what every other layer is written in.

#[macro_use]
mod macros;

pub(crate) mod error;
pub(crate) mod finding;
pub(crate) mod message;
pub(crate) mod money;
pub(crate) mod order;
pub(crate) mod random;
pub(crate) mod table;
pub(crate) mod text;
pub(crate) mod units;
pub(crate) mod value;
pub(crate) mod working;
