//! The standard kinds of [`Brain`](crate::brain::Brain).

pub(crate) mod tree;
pub(crate) mod utility;
