//! Registers the standard actions.

use super::combat::Attack;
use super::command::CommandPawns;
use super::communication::{Emit, Say, Tell};
use super::data::{FindPoints, ForgetEntry, Remember, SetFact};
use super::flock::Flock;
use super::movement::{Follow, MoveTo};
use super::objects::{HoldSlot, UseObject};
use super::raise::RaiseOccurrence;
use super::routine::{Investigate, Patrol, Wander};
use super::standing::{Face, Wait};
use super::tactics::{Comply, Flee, Peek, TakeCover};
use crate::task::ActionRegistry;

/// Adds every standard action to `registry`.
pub(crate) fn register_actions(registry: &mut ActionRegistry) {
    registry.action::<MoveTo>().action::<Follow>().action::<Face>().action::<Wait>();
    registry.action::<Wander>().action::<Patrol>().action::<Investigate>();
    registry.action::<Comply>().action::<Flee>().action::<Peek>().action::<TakeCover>();
    registry.action::<Attack>().action::<CommandPawns>().action::<RaiseOccurrence>();
    registry.action::<Flock>();
    registry.action::<UseObject>().action::<HoldSlot>();
    registry.action::<Say>().action::<Tell>().action::<Emit>();
    registry.action::<SetFact>().action::<Remember>().action::<ForgetEntry>().action::<FindPoints>();
}
