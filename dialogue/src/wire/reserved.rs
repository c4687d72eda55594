//! The names of the properties that Greenroom keeps for itself.
//!
//! A snapshot has no fields for the names of code or the formats of placeholders, so those are stored as string
//! properties of a node.

/// Names a condition that guards the node.
pub const CONDITION: &str = "condition";
/// Names an action that runs at the node.
pub const ACTION: &str = "action";
/// Declares a placeholder of the node's speech.
pub const VALUE: &str = "value";
/// Declares a placeholder of the node's label.
pub const LABEL_VALUE: &str = "label_value";

pub const ALL: [&str; 4] = [CONDITION, ACTION, VALUE, LABEL_VALUE];
