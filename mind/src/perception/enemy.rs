//! What perception comes down to for a brain: one enemy, and one suspect and one noise to look into.

use super::memory::Memory;
use super::settings::PerceptionSettings;
use super::state::Perception;
use super::suspicion::Suspicion;
use crate::base::TraceId;
use crate::protocol::{Awareness, MemoryKind, ThreatEvent, ThreatSource, Turn};
use greenroom_world::glam::Vec3;
use greenroom_world::{Attitude, BodyKind, EntityId};

/// Another enemy in sight takes the place of the current one when it is under this share as far away.
const MUCH_NEARER: f32 = 0.6;

/// The one entity that an NPC treats as its enemy.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Enemy {
    pub id: EntityId,
    /// Where the enemy's feet were last known to be.
    pub position: Vec3,
    pub seen_at: f64,
    pub visible: bool,
    pub cause: Option<TraceId>,
}

impl Perception {
    /// The latest sound, other stimulus or warning that hasn't been looked into.
    pub fn noise(&self) -> Option<&Memory> {
        let is_unsettled = |memory: &&Memory| {
            matches!(memory.kind, MemoryKind::Sensed(_) | MemoryKind::Told) && memory.time > self.noises_settled_at
        };
        self.memories.iter().filter(is_unsettled).max_by(|a, b| a.time.total_cmp(&b.time))
    }

    /// The threatening target that the NPC is most suspicious of.
    pub fn suspect(&self) -> Option<&Suspicion> {
        self.suspicions
            .iter()
            .filter(|suspicion| suspicion.is_threat() && suspicion.level > 0.0)
            .max_by(|a, b| a.level.total_cmp(&b.level))
    }

    /// Marks all noises so far as needing no more looking into.
    pub fn settle_noises(&mut self, now: f64) {
        self.noises_settled_at = now;
    }

    /// Makes whoever is behind a threat the enemy, unless the present enemy is in sight.
    pub(super) fn meet_enemy(&mut self, turn: &Turn, threat: &ThreatEvent) {
        let Some(body) = threat.by.and_then(|by| turn.world.body(by)) else { return };
        // A friend's gunshot is frightening, but makes no enemy. A friend's aim does.
        let is_friend = turn.world.factions().attitude(turn.body.faction, body.faction) == Attitude::Friendly;
        let can_be_enemy = matches!(body.kind, BodyKind::Npc | BodyKind::Player)
            && (!is_friend || threat.source == ThreatSource::Raycast);
        if can_be_enemy && body.id != turn.me.id && self.enemy.is_none_or(|enemy| !enemy.visible) {
            let visible = self.suspicions.iter().any(|suspicion| suspicion.target == body.id && suspicion.visible);
            self.enemy =
                Some(Enemy { id: body.id, position: body.position, seen_at: turn.now(), visible, cause: threat.cause });
        }
    }

    /// Brings the enemy up to date after a look. It is the nearest threat in sight, or else the previous enemy for as
    /// long as that is alive and remembered.
    pub(super) fn track_enemy(&mut self, turn: &Turn, settings: &PerceptionSettings) {
        let current = self.enemy;
        let retention = &settings.retention;
        let in_sight = self.suspicions.iter().filter(|suspicion| {
            suspicion.visible && suspicion.is_threat() && suspicion.awareness == Awareness::Threatened
        });
        let sightings = in_sight.filter_map(|suspicion| {
            let id = suspicion.target;
            let position = turn.world.body(suspicion.target)?.position;
            let same = current.filter(|enemy| enemy.id == id);
            let distance = position.distance(turn.body.position) * if same.is_some() { MUCH_NEARER } else { 1.0 };
            let cause = same.map_or(suspicion.cause, |enemy| enemy.cause);
            Some((distance, Enemy { id, position, seen_at: turn.now(), visible: true, cause }))
        });
        let is_remembered = |enemy: &Enemy| {
            1.0 - retention.decay_rate * (turn.now() - enemy.seen_at) as f32 >= retention.min_confidence
                && turn.world.body(enemy.id).is_some_and(|body| body.kind != BodyKind::Corpse)
        };
        let nearest = sightings.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, enemy)| enemy);
        if nearest.is_some() {
            self.settle_noises(turn.now());
        }
        self.enemy = nearest.or(current.filter(is_remembered).map(|enemy| Enemy { visible: false, ..enemy }));
    }
}
