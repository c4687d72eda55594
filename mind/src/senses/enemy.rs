//! What perception comes down to for a brain: one enemy, and one suspect and one noise to look into.

use super::{Awareness, Memory, MemoryKind, Senses, Suspicion};
use crate::{ThreatSource, reflex::Fright, trace::TraceId, turn::Turn};
use greenroom_world::{Attitude, BodyKind, EntityId, glam::Vec3};

/// Another enemy in sight takes the place of the current one when it is under this share as far away.
const MUCH_NEARER: f32 = 0.6;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Enemy {
    pub id: EntityId,
    /// Where its feet were last known to be.
    pub position: Vec3,
    pub seen_at: f64,
    pub visible: bool,
    pub cause: Option<TraceId>,
}

impl Senses {
    /// The latest sound, other stimulus or warning that hasn't been looked into.
    pub fn noise(&self) -> Option<&Memory> {
        let is_open = |memory: &&Memory| {
            matches!(memory.kind, MemoryKind::Sensed(_) | MemoryKind::Told) && memory.time > self.noises_settled_at
        };
        self.memories.iter().filter(is_open).max_by(|a, b| a.time.total_cmp(&b.time))
    }

    /// The threat that it is most suspicious of.
    pub fn suspect(&self) -> Option<&Suspicion> {
        self.suspicions.iter().filter(|it| it.is_threat() && it.level > 0.0).max_by(|a, b| a.level.total_cmp(&b.level))
    }

    /// The noises so far need no more looking into.
    pub fn settle_noises(&mut self, now: f64) {
        self.noises_settled_at = now;
    }

    /// Whoever gives a fright becomes the enemy, unless the present one is in sight.
    pub(super) fn meet_enemy(&mut self, turn: &Turn, fright: &Fright) {
        let Some(body) = fright.by.and_then(|by| turn.world.body(by)) else { return };
        // A friend's gunshot is frightening, but makes no enemy. A friend's aim does.
        let is_friend = turn.world.factions().attitude(turn.body.faction, body.faction) == Attitude::Friendly;
        let counts = matches!(body.kind, BodyKind::Npc | BodyKind::Player)
            && (!is_friend || fright.source == ThreatSource::Raycast);
        if counts && body.id != turn.me.id && self.enemy.is_none_or(|enemy| !enemy.visible) {
            let visible = self.suspicions.iter().any(|suspicion| suspicion.target == body.id && suspicion.visible);
            self.enemy =
                Some(Enemy { id: body.id, position: body.position, seen_at: turn.now(), visible, cause: fright.cause });
        }
    }

    /// Brings the enemy up to date after a look.
    pub(super) fn track_enemy(&mut self, turn: &Turn) {
        let (current, retention) = (self.enemy, &turn.kind.retention);
        let in_sight =
            self.suspicions.iter().filter(|it| it.visible && it.is_threat() && it.awareness == Awareness::Threatened);
        let sightings = in_sight.filter_map(|suspicion| {
            let (id, position) = (suspicion.target, turn.world.body(suspicion.target)?.position);
            let known = current.filter(|enemy| enemy.id == id);
            let distance = position.distance(turn.body.position) * if known.is_some() { MUCH_NEARER } else { 1.0 };
            let cause = known.map_or(suspicion.cause, |enemy| enemy.cause);
            Some((distance, Enemy { id, position, seen_at: turn.now(), visible: true, cause }))
        });
        let lingers = |enemy: &Enemy| {
            1.0 - retention.decay_rate * (turn.now() - enemy.seen_at) as f32 >= retention.min_confidence
                && turn.world.body(enemy.id).is_some_and(|body| body.kind != BodyKind::Corpse)
        };
        let nearest = sightings.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, enemy)| enemy);
        if nearest.is_some() {
            self.settle_noises(turn.now());
        }
        self.enemy = nearest.or(current.filter(lingers).map(|enemy| Enemy { visible: false, ..enemy }));
    }
}
