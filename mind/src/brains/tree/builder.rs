//! Building a tree's nodes in Rust, and the orders that an NPC can be given.

use crate::base::{Payload, PayloadError};
use crate::task::Action;
use serde::ser::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::str::FromStr;
use toml::{Table, Value};

/// A tree's node, built in Rust. Give it to [`Sources::define`](crate::Sources::define), or to an NPC as an order.
///
/// It spells what a content file would, and is checked in the same way. Any [`Action`] converts into one.
///
/// ```
/// use greenroom_mind::{Node, actions::MoveTo};
///
/// let chase = Node::sequence([MoveTo::new("enemy").running().into(), Node::action("attack").with("range", 2)]);
/// let guard = Node::reactive_selector([chase.with("while", "enemy_visible"), Node::action("wander")]);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Node(Result<Table, String>);

/// Defines one constructor for each kind of node that has a list of children. The node's key is the function's name.
macro_rules! composites {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        pub fn $name(children: impl IntoIterator<Item = Self>) -> Self {
            Self::of(stringify!($name), children.into_iter().collect::<Vec<_>>())
        }
    )*};
}

impl Node {
    composites! {
        /// Runs its children in turn until one fails.
        sequence,
        /// Runs its children in turn until one succeeds.
        selector,
        /// A sequence whose earlier conditions must go on holding.
        reactive_sequence,
        /// A selector that goes back to an earlier child as soon as that can run.
        reactive_selector,
        /// Runs its children together.
        parallel,
        /// Runs one child, drawn by their `weight`s.
        random,
    }

    /// The action with this name. Give it arguments with [`with`](Self::with).
    pub fn action(name: &str) -> Self {
        Self::of("action", name)
    }

    /// A condition, such as `health < 0.3`.
    pub fn condition(test: &str) -> Self {
        Self::of("if", test)
    }

    /// Waits for `seconds`.
    pub fn wait(seconds: f32) -> Self {
        Self::of("wait", seconds)
    }

    /// One of the content's trees.
    pub fn tree(name: &str) -> Self {
        Self::of("tree", name)
    }

    /// Chooses by utility from these action sets.
    pub fn utility<'a>(sets: impl IntoIterator<Item = &'a str>) -> Self {
        Self::of("utility", sets.into_iter().collect::<Vec<_>>())
    }

    /// A brain of a [registered](crate::Registry::brain) kind, with the value of the key that is its name. Give it further keys
    /// with [`with`](Self::with).
    pub fn brain(kind: &str, value: impl Serialize) -> Self {
        Self::of(kind, value)
    }

    /// Sets an action's argument, or a key that any node may have, such as `timeout` or `repeat`.
    pub fn with(self, key: &str, value: impl Serialize) -> Self {
        Self(self.0.and_then(|mut table| {
            table.insert(key.to_owned(), Value::try_from(value).map_err(|error| format!("`{key}`: {error}"))?);
            Ok(table)
        }))
    }

    /// A node with one key.
    fn of(key: &str, value: impl Serialize) -> Self {
        Self(Ok(Table::new())).with(key, value)
    }
}

/// Reads a node as content spells one: an action's name, or an inline table such as `{ action = "move_to", to = "home" }`.
impl FromStr for Node {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        if !text.starts_with('{') {
            return Ok(Self::action(text));
        }
        match text.parse::<Value>() {
            Ok(Value::Table(table)) => Ok(Self(Ok(table))),
            Ok(other) => Err(not_a_node(&other)),
            Err(error) => Err(format!("the node is no TOML table: {}", error.message())),
        }
    }
}

impl<A: Action> From<A> for Node {
    fn from(action: A) -> Self {
        let arguments = match Value::try_from(&action) {
            Ok(Value::Table(fields)) => {
                Ok(fields.into_iter().filter(|(key, _)| !A::STATE.contains(&key.as_str())).collect())
            }
            _ if size_of::<A>() == 0 => Ok(Table::new()),
            Ok(_) => Err(format!("`{}` must be a struct with named fields", A::NAME)),
            Err(error) => Err(format!("`{}`: {error}", A::NAME)),
        };
        Self(arguments).with("action", A::NAME)
    }
}

/// Reads a node as content spells one: an action's name, or a table.
impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            Value::String(name) => Ok(Self::action(&name)),
            Value::Table(table) => Ok(Self(Ok(table))),
            other => Err(serde::de::Error::custom(not_a_node(&other))),
        }
    }
}

fn not_a_node(value: &Value) -> String {
    format!("a node is a table or an action's name, not {}", value.type_str())
}

impl Serialize for Node {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.as_ref().map_err(S::Error::custom)?.serialize(serializer)
    }
}

/// What an NPC can be ordered to do: any [`Action`], or a [`Node`].
pub trait Order {
    #[doc(hidden)]
    fn payload(&self) -> Result<Payload, PayloadError>;
}

impl<A: Action> Order for A {
    fn payload(&self) -> Result<Payload, PayloadError> {
        Payload::new(A::NAME, self)
    }
}

impl Order for Node {
    fn payload(&self) -> Result<Payload, PayloadError> {
        Payload::new(Payload::NODE, self)
    }
}
