//! The one language of values that conditions, considerations, arguments, effects and dialogue share.
//!
//! `parse` reads an expression and checks its types at load. Evaluating one allocates nothing.

mod operator;
mod parse;
mod tree;

pub use operator::{Function, Operator, is_true};
pub(crate) use tree::Expression;
