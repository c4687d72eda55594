//! Scenarios written as content: a `[scenario]` table says who stands where, and what the players do.
//!
//! `format`, `level`, `things` and `expectations` are the table as it is parsed. `load` turns it into a [`Scenario`], using `names` to name each
//! entity and `check` and `changes` to report mistakes at their `location`. `spawn` puts a checked scenario on a stage.

mod changes;
mod check;
mod expectations;
mod format;
mod level;
mod load;
mod location;
mod names;
mod outline;
mod spawn;
mod things;

pub use format::schema;
pub use load::{Loaded, Overrides, Scenario, registry};
pub use outline::Outline;
