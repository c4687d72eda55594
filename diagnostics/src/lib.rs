//! Reports of mistakes in the files that a game's designers and writers make.
//!
//! Every Greenroom crate reports such a mistake as a [`Problem`], which shows the line that it is about:
//!
//! ```text
//! unknown condition `enemy_visable`
//!   --> content/guard.toml:14:13
//!    |
//! 14 |     while = "enemy_visable"
//!    |             ^^^^^^^^^^^^^^^ did you mean `enemy_visible`?
//! ```
//!
//! [`suggest`] words the help for a mistyped name. [`printable`] and [`excerpt`] make a user's text safe to quote.

mod problem;
mod quote;
mod source_line;
mod suggest;

pub use problem::Problem;
pub use quote::{excerpt, printable};
pub use suggest::{nearest, suggest};
