//! The spelling of a value in a content file.

use greenroom_world::glam::Vec3;
use greenroom_world::{Name, Value};
use serde::{Deserialize, Serialize};

/// A [`Value`] as content spells it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(
    untagged,
    expecting = "this needs a number, true or false, a name, [x, y, z], a list of those, or {} for no entity"
)]
#[cfg_attr(
    feature = "schema",
    schemars(description = "A number, true or false, a name, [x, y, z], a list of those, or {} for no entity.")
)]
pub(crate) enum Literal {
    Flag(bool),
    Number(f32),
    Name(Name),
    Position(#[cfg_attr(feature = "schema", schemars(with = "[f32; 3]"))] Vec3),
    List(Vec<Literal>),
    Nobody(Nobody),
}

/// The empty table `{}`, with which content says "no entity".
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Nobody {}

impl Literal {
    pub fn value(&self) -> Value {
        match self {
            Self::Flag(flag) => (*flag).into(),
            Self::Number(number) => (*number).into(),
            Self::Name(name) => name.clone().into(),
            Self::Position(position) => (*position).into(),
            Self::List(items) => Value::List(items.iter().map(Self::value).collect()),
            Self::Nobody(_) => Value::Entity(None),
        }
    }
}
