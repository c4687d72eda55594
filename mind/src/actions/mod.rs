//! The standard actions. Content names them, and [`Registry::standard`] holds them.

mod coping;
mod everyday;

pub use coping::{Comply, Flee, Peek, TakeCover};
pub use everyday::{MoveTo, Say, Wait, Wander};

use crate::{Context, Registry, Status, Travel};

pub(crate) fn register(registry: &mut Registry) {
    registry.action::<MoveTo>().action::<Say>().action::<Wait>().action::<Wander>();
    registry.action::<Comply>().action::<Flee>().action::<Peek>().action::<TakeCover>();
}

/// The status of an action that is done when its move is.
fn until_arrival(npc: &mut Context) -> Status {
    match npc.travel() {
        Travel::Moving => {
            npc.sleep(f32::INFINITY);
            Status::Running
        }
        Travel::Arrived => Status::Succeeded,
        Travel::Idle | Travel::Blocked => Status::Failed,
    }
}

/// The status of an action that is done `seconds` after its start.
fn until_elapsed(npc: &mut Context, seconds: f32) -> Status {
    let left = seconds - npc.elapsed();
    npc.sleep(left);
    if f64::from(left) > crate::turn::SLACK { Status::Running } else { Status::Succeeded }
}

fn not_negative(name: &str, value: f32) -> Result<(), String> {
    if value >= 0.0 && value.is_finite() { Ok(()) } else { Err(format!("`{name}` is {value}, and must be 0 or more")) }
}
