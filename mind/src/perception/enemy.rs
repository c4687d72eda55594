//! What perception comes down to for a brain: one enemy, one suspect, and where it believes others to be.

use super::settings::PerceptionSettings;
use super::state::Perception;
use super::suspicion::Suspicion;
use crate::base::TraceId;
use crate::protocol::{Awareness, MemoryKind, ThreatEvent, ThreatSource, Turn};
use greenroom_world::glam::Vec3;
use greenroom_world::{Attitude, Body, BodyKind, EntityId, Wakefulness};

/// Another enemy in sight takes the place of the current one when it is under this share as far away.
const MUCH_NEARER: f32 = 0.6;
/// Between two looks, the NPC follows a target that it saw at the last one for up to this far. Metres.
const FOLLOWED_FOR: f32 = 2.0;

/// The one entity that an NPC treats as its enemy.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Enemy {
    pub id: EntityId,
    /// Where the enemy's feet were last known to be.
    pub position: Vec3,
    pub seen_at: f64,
    pub visible: bool,
    /// Whether the NPC has seen this enemy itself, and not only heard it or heard of it.
    pub was_seen: bool,
    pub cause: Option<TraceId>,
}

impl Perception {
    /// The threatening target that the NPC is most suspicious of.
    pub fn suspect(&self) -> Option<&Suspicion> {
        self.suspicions
            .iter()
            .filter(|suspicion| suspicion.is_threat() && suspicion.level > 0.0)
            .max_by(|a, b| a.level.total_cmp(&b.level))
    }

    /// Whether the NPC has someone in sight, and so believes of them what is true.
    pub fn has_in_sight(&self, body: &Body) -> bool {
        self.memories.belief(body.id).is_some_and(|belief| {
            belief.time == self.looked_at
                && belief.told_by.is_none()
                && belief.position.distance_squared(body.position) <= FOLLOWED_FOR * FOLLOWED_FOR
        })
    }

    /// Where the NPC believes someone's feet to be.
    pub fn believed_position(&self, body: &Body) -> Option<Vec3> {
        if self.has_in_sight(body) {
            return Some(body.position);
        }
        let of_enemy = self.enemy.filter(|enemy| enemy.id == body.id).map(|enemy| enemy.position);
        of_enemy.or_else(|| Some(self.memories.belief(body.id)?.position))
    }

    /// Makes whoever is behind a threat the enemy, unless the present enemy is in sight.
    pub(super) fn meet_enemy(&mut self, turn: &Turn, threat: &ThreatEvent, has_harmed: bool) {
        let Some(body) = threat.by.and_then(|by| turn.world.body(by)) else { return };
        // A friend's gunshot is frightening, but makes no enemy. A friend's aim does, and so does its blow out of a fight.
        let is_friend = turn.world.factions().attitude(turn.body.faction, body.faction) == Attitude::Friendly;
        let has_turned = threat.source != ThreatSource::Stimulus || (has_harmed && self.enemy.is_none());
        let can_be_enemy = matches!(body.kind, BodyKind::Npc | BodyKind::Player) && (!is_friend || has_turned);
        if !can_be_enemy || body.id == turn.me.id || self.enemy.is_some_and(|enemy| enemy.visible) {
            return;
        }
        let visible = self.suspicions.iter().any(|suspicion| suspicion.target == body.id && suspicion.visible);
        let is_heard_only = threat.source == ThreatSource::Stimulus && !visible;
        self.enemy = Some(Enemy {
            id: body.id,
            position: if is_heard_only { threat.position - Vec3::Y * body.size.eye_height } else { body.position },
            seen_at: turn.now(),
            visible,
            was_seen: visible || self.enemy.is_some_and(|enemy| enemy.id == body.id && enemy.was_seen),
            cause: threat.cause,
        });
        if visible {
            self.settle_noises_of(turn, body.id, true);
        }
    }

    /// Brings the enemy up to date after a look. It is the nearest threat in sight, or else the previous enemy for as
    /// long as that is remembered and not known to be dead.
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
            Some((distance, Enemy { id, position, seen_at: turn.now(), visible: true, was_seen: true, cause }))
        });
        let nearest = sightings.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, enemy)| enemy);
        let is_remembered = |enemy: &Enemy| {
            1.0 - retention.decay_rate * (turn.now() - enemy.seen_at) as f32 >= retention.min_confidence
                && !self.knows_to_be_down(turn, enemy)
        };
        self.enemy = nearest.or(current.filter(is_remembered).map(|enemy| Enemy { visible: false, ..enemy }));
        if let Some(enemy) = nearest {
            self.memories.keep(enemy.id);
            self.settle_noises_of(turn, enemy.id, current.is_none_or(|old| !old.visible));
        }
    }

    /// Whether an enemy is gone, or the NPC has seen it fall or lie dead or unconscious.
    fn knows_to_be_down(&self, turn: &Turn, enemy: &Enemy) -> bool {
        let Some(body) = turn.world.body(enemy.id) else { return true };
        let is_down = body.kind == BodyKind::Corpse || body.wakefulness == Wakefulness::Unconscious;
        let was_seen_dead = || self.memories.belief(enemy.id).is_some_and(|belief| belief.kind == MemoryKind::SeenDead);
        is_down && (enemy.visible || self.has_in_sight(body) || was_seen_dead())
    }
}
