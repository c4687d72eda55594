//! The standard kinds of [`Brain`](crate::brain::Brain).

pub(crate) mod nesting;
pub(crate) mod planner;
pub(crate) mod states;
pub(crate) mod tree;
pub(crate) mod utility;
