//! The list of the standard actions.

use super::claims::HoldClaims;
use super::combat::Attack;
use super::command::CommandPawns;
use super::communication::{Emit, Say, Tell};
use super::cover::TakeCover;
use super::data::{FindPoints, ForgetEntry, Remember, SetFact};
use super::escape::LeaveDanger;
use super::flock::Flock;
use super::follow::Follow;
use super::gossip::TellOfDeed;
use super::movement::MoveTo;
use super::objects::{HoldSlot, UseObject};
use super::raise::RaiseOccurrence;
use super::routine::{Investigate, Patrol, Wander};
use super::scene::StartScene;
use super::sleep::Sleep;
use super::sneak::SneakTo;
use super::standing::{Face, Wait};
use super::tactics::{Comply, Flee, Peek};
use crate::task::ActionRegistry;

/// Defines the functions that go through every standard action, so that the actions are listed only once.
macro_rules! standard_actions {
    ($($action:ty),*; $($yielding:ty),*) => {
        /// Adds every standard action to `registry`.
        pub(crate) fn register_actions(registry: &mut ActionRegistry) {
            $(registry.action::<$action>();)*
        }

        /// Adds the standard actions that give way to a game's own of the same name, even to one that is only declared.
        pub(crate) fn register_yielding_actions(registry: &mut ActionRegistry) {
            $(registry.action::<$yielding>();)*
        }

        /// The name of every standard action, with the JSON Schema of all its fields.
        #[cfg(feature = "schema")]
        pub(crate) fn action_schemas(generator: &mut schemars::SchemaGenerator) -> Vec<(&'static str, schemars::Schema)> {
            use {crate::task::Action, schemars::JsonSchema};
            vec![
                $((<$action>::NAME, <$action>::json_schema(generator)),)*
                $((<$yielding>::NAME, <$yielding>::json_schema(generator)),)*
            ]
        }
    };
}

standard_actions![
    MoveTo,
    Follow,
    Face,
    Wait,
    Wander,
    Patrol,
    Investigate,
    Comply,
    Flee,
    Peek,
    TakeCover,
    Attack,
    CommandPawns,
    RaiseOccurrence,
    Flock,
    UseObject,
    HoldSlot,
    Say,
    Tell,
    Emit,
    SetFact,
    Remember,
    ForgetEntry,
    FindPoints;
    TellOfDeed,
    Sleep,
    LeaveDanger,
    HoldClaims,
    SneakTo,
    StartScene
];
