//! Many designs at once: sweeps over any keys, and the search for the best fabric.

mod axes;
mod changes;
mod columns;
mod contender;
mod cursor;
mod general;
mod goal;
mod options;
mod ranking;
mod ration;
mod recommend;
mod supply;
mod sweep;
mod table;

#[cfg(test)]
mod tests;

pub use changes::with_values;
pub use {goal::*, recommend::*, sweep::*, table::*};
