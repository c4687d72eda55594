//! The pieces that the console's answers are made of.

use crate::api::Error;
use greenroom_world::glam::Vec3;
use greenroom_world::internal::text::printable;
use std::fmt;

/// An indented line with a label and a value.
pub(super) fn row(label: &str, value: impl fmt::Display) -> String {
    format!("  {label:14}{value}")
}

/// A point to the centimetre, and with no `-0.00`.
pub(super) fn point(at: Vec3) -> String {
    format!("{:.2}", (at * 100.0).round() / 100.0 + 0.0)
}

/// The lines, or a word that says that there are none.
pub(super) fn or_else(lines: Vec<String>, nothing: &str) -> Vec<String> {
    if lines.is_empty() { vec![nothing.to_owned()] } else { lines }
}

/// The error for an argument that is not of the kind that was wanted.
pub(super) fn not_a(what: &str, text: &str) -> Error {
    Error::Invalid(format!("`{}` is not {what}", printable(text)))
}
