//! Narrows the story of a crowd to what goes on round the players.

use greenroom_agents::trace::{Detail, Record};
use greenroom_mind::Control;
use greenroom_world::{BodyKind, EntityId, Name, Snapshot, glam::Vec3};
use std::collections::HashMap;

/// Up to this many NPCs can be followed one by one.
const MAX_FOLLOWED: usize = 12;
/// In a crowd, only what happens within this distance of a player is told. Metres.
const NEAR_DISTANCE: f32 = 45.0;
/// After one NPC's line, the same kind of line from any NPC is left out for this long. Seconds.
const MUTE_TIME: f64 = 10.0;

#[derive(Default)]
pub struct CrowdFilter {
    /// Where the players are. It is empty when there is no crowd, and then everything is told.
    players: Vec<Vec3>,
    next_update: f64,
    /// Until when each kind of record is left out, for each action, tag or the like.
    muted_until: HashMap<(&'static str, Name), f64>,
}

impl CrowdFilter {
    pub fn update(&mut self, world: &Snapshot) {
        if world.time() >= self.next_update {
            let is_crowded = world.bodies().filter(|body| body.kind == BodyKind::Npc).nth(MAX_FOLLOWED).is_some();
            self.players = world.players().filter(|_| is_crowded).map(|body| body.position).collect();
            self.next_update = world.time() + 1.0;
        }
    }

    /// Returns whether anything is being left out.
    pub fn is_narrow(&self) -> bool {
        !self.players.is_empty()
    }

    /// Returns whether an entity is near enough to tell of. What is about nobody, or about an entity that is gone,
    /// counts as near.
    pub fn covers(&self, entity: Option<EntityId>, world: &Snapshot) -> bool {
        let body = entity.and_then(|id| world.body(id)).filter(|body| body.kind != BodyKind::Controller);
        !self.is_narrow()
            || body.is_none_or(|body| self.players.iter().any(|it| it.distance(body.position) <= NEAR_DISTANCE))
    }

    /// Returns whether to tell of a record, and if so mutes others like it for a while.
    pub fn admits(&mut self, record: &Record, world: &Snapshot) -> bool {
        let (subject, seconds) = match &record.detail {
            _ if !self.is_narrow() => return true,
            Detail::Fault { .. } => return true,
            _ if !self.covers(record.about[0], world) => return false,
            Detail::ActionStarted { control: Control::Brain, .. } | Detail::Reflex { .. } => return false,
            Detail::Choice { action, .. } => (action.clone(), f64::INFINITY),
            Detail::ThreatEvent { by, .. } => (by.clone(), MUTE_TIME),
            Detail::Bark { tag: kind, .. } | Detail::Percept { kind, .. } => (Some(kind.clone()), MUTE_TIME),
            _ => return true,
        };
        let until = self.muted_until.entry((record.detail.kind(), subject.unwrap_or_default())).or_default();
        let is_due = *until <= record.time;
        if is_due {
            *until = record.time + seconds;
        }
        is_due
    }
}
