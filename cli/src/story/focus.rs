//! In a crowd, the story keeps to what goes on round the players.

use greenroom_agents::trace::{Detail, Record};
use greenroom_mind::Control;
use greenroom_world::{BodyKind, EntityId, Name, Snapshot, glam::Vec3};
use std::collections::HashMap;

/// Up to this many NPCs can be followed one by one.
const FEW: usize = 12;
/// Metres.
const NEAR: f32 = 45.0;
/// One NPC's line speaks for all of its kind for this long. Seconds.
const SPEAKS_FOR_ALL: f64 = 10.0;

#[derive(Default)]
pub struct Focus {
    /// Empty when everything is told.
    players: Vec<Vec3>,
    next_look: f64,
    /// Until when each kind of record is left out, for each action, tag or the like.
    hushed: HashMap<(&'static str, Name), f64>,
}

impl Focus {
    pub fn update(&mut self, world: &Snapshot) {
        if world.time() >= self.next_look {
            let all = |kind| world.bodies().filter(move |body| body.kind == kind);
            let is_crowded = all(BodyKind::Npc).count() > FEW;
            self.players = all(BodyKind::Player).filter(|_| is_crowded).map(|body| body.position).collect();
            self.next_look = world.time() + 1.0;
        }
    }

    pub fn is_narrow(&self) -> bool {
        !self.players.is_empty()
    }

    /// What is about nobody, or about one who is gone, counts as near.
    pub fn covers(&self, entity: Option<EntityId>, world: &Snapshot) -> bool {
        let body = entity.and_then(|id| world.body(id)).filter(|body| body.kind != BodyKind::Controller);
        !self.is_narrow() || body.is_none_or(|body| self.players.iter().any(|it| it.distance(body.position) <= NEAR))
    }

    pub fn admits(&mut self, record: &Record, world: &Snapshot) -> bool {
        let (subject, seconds) = match &record.detail {
            _ if !self.is_narrow() => return true,
            Detail::Fault { .. } => return true,
            _ if !self.covers(record.about[0], world) => return false,
            Detail::ActionStarted { control: Control::Brain, .. } | Detail::Reflex { .. } => return false,
            Detail::Choice { action, .. } => (action.clone(), f64::INFINITY),
            Detail::ThreatEvent { by, .. } => (by.clone(), SPEAKS_FOR_ALL),
            Detail::Bark { tag: kind, .. } | Detail::Percept { kind, .. } => (Some(kind.clone()), SPEAKS_FOR_ALL),
            _ => return true,
        };
        let until = self.hushed.entry((record.detail.kind(), subject.unwrap_or_default())).or_default();
        let is_due = *until <= record.time;
        if is_due {
            *until = record.time + seconds;
        }
        is_due
    }
}
