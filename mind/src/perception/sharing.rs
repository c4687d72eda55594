//! Allies tell each other where they see an enemy, by voice or by radio.

use super::enemy::Enemy;
use super::memory::Memory;
use super::settings::PerceptionSettings;
use super::state::Perception;
use super::stimulus::hear;
use crate::base::TraceId;
use crate::protocol::{Address, Letter, MemoryKind, NpcMessage, Sighting, Turn};
use greenroom_world::{Attitude, Wakefulness};

impl Perception {
    /// Calls out where the enemy is, if that is due. Returns the call's cause if it is the first for some time, and so is
    /// worth a bark.
    #[inline]
    pub fn share_sighting(&mut self, turn: &mut Turn, settings: &PerceptionSettings) -> Option<Option<TraceId>> {
        let sharing = &settings.sharing;
        let Some(enemy) = self.enemy.filter(|_| sharing.range > 0.0) else {
            self.call_at = None;
            return None;
        };
        if enemy.visible && self.call_at.is_none() {
            let delay = sharing.delay + self.draw_reaction_time(settings);
            self.call_at = Some((turn.now() + f64::from(delay)).max(self.called_at + f64::from(sharing.every)));
        }
        self.call_at.take_if(|at| turn.is_past(*at))?;
        let is_news = turn.has_been(2.0 * (sharing.every + sharing.delay + settings.reaction_time[1]), self.called_at);
        self.called_at = turn.now();
        let sighting = Sighting {
            subject: enemy.id,
            position: enemy.position,
            time: enemy.seen_at,
            facts: self.memories.belief(enemy.id).and_then(|belief| belief.facts.clone()).unwrap_or_default(),
            by_radio: sharing.radio,
        };
        let everyone_near = Address::within(turn.body.eye(), sharing.range);
        turn.send(everyone_near, NpcMessage::Sighting(Box::new(sighting)), enemy.cause);
        is_news.then_some(enemy.cause)
    }

    /// Believes an ally's sighting, unless the NPC can't hear it or knows better.
    pub fn hear_sighting(
        &mut self,
        turn: &mut Turn,
        settings: &PerceptionSettings,
        sighting: &Sighting,
        letter: &Letter,
        cause: TraceId,
    ) {
        let world = turn.world;
        let &Sighting { subject, position, time, by_radio, .. } = sighting;
        let Some((teller, seen)) = letter.from.and_then(|id| world.body(id)).zip(world.body(subject)) else { return };
        let Address::Within { centre, radius } = letter.to else { return };
        let own_faction = turn.body.faction;
        let is_friend = |faction| world.factions().attitude(own_faction, faction) == Attitude::Friendly;
        if turn.wakefulness() != Wakefulness::Awake || !is_friend(teller.faction) || is_friend(seen.faction) {
            return;
        }
        if self.enemy.is_some_and(|enemy| enemy.id == subject && enemy.visible) {
            // An ally close by has just said what the NPC was going to, and nearly the same people have heard it.
            if centre.distance(turn.body.position) < radius / 2.0 && radius >= settings.sharing.range {
                self.called_at = turn.now();
                self.call_at = None;
            }
            return;
        }
        let is_news = self.memories.belief(subject).is_none_or(|belief| belief.time < time);
        if subject == turn.me.id || !is_news || (!by_radio && hear(turn, settings, centre, radius).is_none()) {
            return;
        }
        let mut memory = Memory {
            told_by: Some(teller.id),
            facts: Some(sighting.facts.clone()),
            faction: Some(seen.faction),
            ..Memory::new(MemoryKind::Seen, Some(subject), position, time, Some(cause))
        };
        memory.confidence = memory.confidence_at(turn.now(), &settings.retention);
        self.memories.add(settings, memory);
        if self.enemy.is_none_or(|enemy| !enemy.visible && enemy.seen_at < time) {
            let was_seen = self.enemy.is_some_and(|enemy| enemy.id == subject && enemy.was_seen);
            self.enemy =
                Some(Enemy { id: subject, position, seen_at: time, visible: false, was_seen, cause: Some(cause) });
            self.memories.keep(subject);
            self.curiosity = Some(position);
        }
    }
}
