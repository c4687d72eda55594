//! The noises that an NPC has yet to look into, and the time that it takes to react to one.

use super::memory::Memory;
use super::settings::PerceptionSettings;
use super::state::Perception;
use crate::protocol::{MemoryKind, ThreatEvent, ThreatSource, Turn};
use crate::records::{StartleRecord, StartleThreatRecord};
use greenroom_world::glam::Vec3;
use greenroom_world::{Attitude, EntityId};

/// A fright is quicker than a thought, and takes this share of the NPC's reaction time.
const FRIGHT: f32 = 0.3;
/// A noise from within this distance of whoever made it tells the NPC nothing new of them. Metres.
const BESIDE: f32 = 3.0;
/// A noise that comes less than this long before an enemy is first seen still has to be looked into. Seconds.
const JUST_BEFORE: f64 = 1.0;

impl Perception {
    /// The latest sound, other stimulus or warning that hasn't been looked into.
    pub fn noise(&self) -> Option<&Memory> {
        self.noises().max_by(|a, b| a.time.total_cmp(&b.time))
    }

    /// Like [`noise`](Self::noise), for one kind of stimulus.
    pub fn noise_of_kind(&self, kind: &str) -> Option<&Memory> {
        let is_of_kind = |memory: &&Memory| matches!(&memory.kind, MemoryKind::Sensed(own) if *own == kind);
        self.noises().filter(is_of_kind).max_by(|a, b| a.time.total_cmp(&b.time))
    }

    fn noises(&self) -> impl Iterator<Item = &Memory> {
        let hidden_from = self.startle.as_ref().map_or(f64::INFINITY, |startle| startle.hides_from);
        self.memories.iter().filter(move |memory| {
            matches!(memory.kind, MemoryKind::Sensed(_) | MemoryKind::Told)
                && !memory.is_settled
                && memory.time > self.noises_settled_at
                && memory.time < hidden_from
        })
    }

    /// Marks all noises so far as needing no more looking into.
    pub fn settle_noises(&mut self, now: f64) {
        self.noises_settled_at = now;
    }

    /// Settles the noises that the enemy in sight accounts for: its own, its blows, warnings of it and friends' fire.
    /// When it `is_new`, it accounts for all earlier noises too. A grenade that it has thrown is still a noise.
    pub(super) fn settle_noises_of(&mut self, turn: &Turn, enemy: EntityId, is_new: bool) {
        if is_new {
            self.noises_settled_at = self.noises_settled_at.max(turn.now() - JUST_BEFORE);
        }
        for memory in self.memories.all.iter_mut().filter(|memory| !memory.is_settled) {
            let Some(maker) = memory.subject.and_then(|id| turn.world.body(id)) else { continue };
            let is_known = || {
                maker.id == enemy
                    || turn.world.factions().attitude(turn.body.faction, maker.faction) == Attitude::Friendly
            };
            memory.is_settled = match memory.kind {
                MemoryKind::Told => maker.id == enemy,
                MemoryKind::Sensed(_) => memory.position.distance(maker.position) <= BESIDE && is_known(),
                _ => false,
            };
        }
    }

    pub fn is_startled(&self) -> bool {
        self.startle.is_some()
    }

    /// How long the NPC takes to react this time. Seconds.
    pub fn draw_reaction_time(&mut self, settings: &PerceptionSettings) -> f32 {
        let [least, most] = settings.reaction_time;
        self.rng.between(least, most)
    }

    /// Has the NPC turn to a noise, and take in any threat that it poses, after its reaction time. Call it before the
    /// noise is remembered. Returns when the NPC will react.
    pub fn startle(
        &mut self,
        turn: &Turn,
        settings: &PerceptionSettings,
        position: Vec3,
        threat: Option<(ThreatEvent, bool)>,
    ) -> f64 {
        let threat = threat.map(|(ThreatEvent { by, position, cause, .. }, is_first_hand)| StartleThreatRecord {
            by,
            position,
            cause,
            is_first_hand,
        });
        let share = if threat.is_some_and(|threat| threat.is_first_hand) { FRIGHT } else { 1.0 };
        let at = turn.now() + f64::from(share * self.draw_reaction_time(settings));
        // An NPC that is already listening doesn't lose the noise that it has.
        let hides_from = if self.noise().is_some() { f64::INFINITY } else { turn.now() };
        let startle =
            self.startle.get_or_insert_with(|| Box::new(StartleRecord { at, hides_from, position, threat: None }));
        startle.position = position;
        if let Some(new) = threat.filter(|new| new.is_first_hand || startle.threat.is_none()) {
            if new.is_first_hand && startle.threat.is_none_or(|old| !old.is_first_hand) {
                startle.at = startle.at.min(at);
            }
            startle.threat = Some(new);
        }
        startle.at
    }

    /// Reacts to a noise if the time has come. Returns its threat, and whether the NPC perceived that itself.
    #[inline]
    pub fn take_startle(&mut self, turn: &Turn) -> Option<(ThreatEvent, bool)> {
        let startle = self.startle.take_if(|startle| turn.is_past(startle.at))?;
        if startle.threat.is_none_or(|threat| threat.is_first_hand) {
            self.curiosity = Some(startle.position);
        }
        let StartleThreatRecord { by, position, cause, is_first_hand } = startle.threat?;
        Some((ThreatEvent { by, position, source: ThreatSource::Stimulus, cause }, is_first_hand))
    }
}
