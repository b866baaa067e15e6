//! Untyped data, as JSON has it. `input::read` reads and writes it.

/// Any JSON value. An object keeps its keys in the order given.
#[derive(Debug, Clone, Default, PartialEq)]
pub enum Value {
    /// Nothing; the same as leaving a key out.
    #[default]
    Null,
    /// True or false.
    Bool(bool),
    /// A finite number.
    Number(f64),
    /// Text.
    Text(String),
    /// A list.
    List(Vec<Value>),
    /// Keys and their values.
    Object(Vec<(String, Value)>),
}
