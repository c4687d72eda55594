//! The standard actions. Content names them, and [`Registry::standard`] holds them all.
//!
//! Those that a game is likely to order have a type here. [`Node::action`](crate::Node::action) reaches any by name.

mod combat;
mod command;
mod coping;
mod data;
mod everyday;
mod flocking;
mod moving;
mod raising;
mod routine;
mod talking;
mod using;

pub use everyday::{Face, Wait};
pub use moving::{Follow, MoveTo};
pub use routine::Wander;
pub use talking::Say;
pub(crate) use using::HoldSlot;

use crate::{Context, Registry, Status, Travel};

/// How often an action checks where something that moves has got to. Seconds.
const WATCH_EVERY: f32 = 0.2;

pub(crate) fn register(registry: &mut Registry) {
    registry.action::<MoveTo>().action::<Follow>().action::<Face>().action::<Wait>();
    registry.action::<Wander>().action::<routine::Patrol>().action::<routine::Investigate>();
    registry.action::<coping::Comply>().action::<coping::Flee>().action::<coping::Peek>().action::<coping::TakeCover>();
    registry.action::<combat::Attack>().action::<command::Command>().action::<raising::Raise>();
    registry.action::<flocking::Flock>();
    registry.action::<using::UseObject>().action::<HoldSlot>();
    registry.action::<Say>().action::<talking::Tell>().action::<talking::Emit>();
    registry.action::<data::SetFact>().action::<data::Remember>().action::<data::Forget>().action::<data::Find>();
}

/// The status of an action that is done when its move is.
fn until_arrival(npc: &mut Context) -> Status {
    match npc.travel() {
        Travel::Moving => nap(npc, f32::INFINITY),
        travel => (travel == Travel::Arrived).into(),
    }
}

/// The status of an action that is done `seconds` after its start.
fn until_elapsed(npc: &mut Context, seconds: f32) -> Status {
    let left = seconds - npc.elapsed();
    if f64::from(left) > crate::turn::SLACK { nap(npc, left) } else { Status::Succeeded }
}

fn nap(npc: &mut Context, seconds: f32) -> Status {
    npc.sleep(seconds);
    Status::Running
}

fn not_negative(name: &str, value: f32) -> Result<(), String> {
    if value >= 0.0 && value.is_finite() { Ok(()) } else { Err(format!("`{name}` is {value}, and must be 0 or more")) }
}

fn check_span(name: &str, [least, most]: [f32; 2]) -> Result<(), String> {
    not_negative(name, least).and(not_negative(name, most))?;
    if least <= most { Ok(()) } else { Err(format!("`{name}` is empty: it runs from {least} to {most}")) }
}
