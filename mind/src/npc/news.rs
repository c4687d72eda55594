//! How an NPC comes to know of a deed or a threat that it wasn't the target of: as a witness, or by word of mouth.

use super::mind::ActiveMind;
use super::tick::with_sight_scale;
use crate::base::TraceId;
use crate::deeds::learn;
use crate::perception::{Memory, Observer, hear};
use crate::protocol::{Address, Letter, MemoryKind, ThreatEvent, ThreatSource, Turn};
use greenroom_world::glam::Vec3;
use greenroom_world::{Attitude, Deed, EntityId, KnownDeed, Wakefulness};

/// A deed is done in person when its doer is within this of its place, and is then seen only by seeing them. Metres.
const IN_PERSON: f32 = 3.0;
/// A place is looked at this far above the ground. Metres.
const LOOKED_AT: f32 = 0.5;

impl ActiveMind<'_> {
    /// Learns of a deed if the NPC did it, suffered it, sees it or hears it. It knows the doer only if it makes them out.
    pub(super) fn witness(&mut self, deed: &Deed, cause: TraceId) {
        let Self { turn, archetype, state, .. } = self;
        let me = turn.me.id;
        let Some(def) = turn.content.deed(&deed.kind) else { return };
        if turn.wakefulness() != Wakefulness::Awake {
            return;
        }
        let settings = &state.settings.perception;
        let doer = deed.doer.and_then(|id| turn.world.body(id));
        let is_in_person = doer.is_some_and(|doer| doer.position.distance(deed.place) <= IN_PERSON);
        let is_in_range = turn.body.position.distance(deed.place) <= def.seen_within;
        let perception = &mut state.perception;
        let threat_inputs = state.threat_response.threat_inputs(turn, &state.settings.response);
        let (sees_deed, knows_doer) = with_sight_scale(archetype, &|_| threat_inputs, |scale| {
            let observer = &Observer { turn, settings, scale, enemy: perception.enemy.map(|enemy| enemy.id) };
            let seen_doer = doer.filter(|doer| perception.makes_out(observer, doer));
            let sees_place = || observer.sees_point(deed.place + Vec3::Y * LOOKED_AT);
            let sees_deed = is_in_range && if is_in_person { seen_doer.is_some() } else { sees_place() };
            (sees_deed, seen_doer.is_some_and(|doer| observer.disguise_of(doer).is_none()))
        });
        let is_own = deed.doer == Some(me);
        let is_involved = is_own || (deed.victim == Some(me) && def.victim_knows);
        // An unloaded chunk has no walls, so nothing there would keep a deed hidden.
        let mut is_perceived = || {
            (sees_deed || hear(turn, settings, deed.place, def.heard_within).is_some())
                && !turn.world.terrain().is_unloaded(turn.body.position)
        };
        if is_involved || is_perceived() {
            let mut deed = deed.clone();
            deed.doer = deed.doer.filter(|_| knows_doer || is_own);
            learn(turn, settings.retention.deeds, KnownDeed::witnessed(deed), Some(cause));
        }
    }

    /// Believes what it is told of a deed, unless the teller is hostile or the NPC is the one who is blamed.
    pub(super) fn hear_gossip(&mut self, told: &KnownDeed, letter: &Letter, cause: TraceId) {
        let Self { turn, state, .. } = self;
        let settings = &state.settings.perception;
        let is_believed = !is_from_hostile(turn, letter) && told.deed.doer != Some(turn.me.id);
        let strength = match letter.to {
            Address::Within { centre, radius } => hear(turn, settings, centre, radius).map_or(0.0, |heard| heard.share),
            Address::Npc(_) => 1.0,
        };
        if strength > settings.hearing.wakes_above {
            turn.wake(Some(cause));
        }
        if is_believed && strength > 0.0 && turn.wakefulness() == Wakefulness::Awake {
            learn(turn, settings.retention.deeds, told.clone(), Some(cause));
        }
    }

    /// An NPC believes any warning that it can hear, unless it comes from an enemy or is about the NPC itself.
    pub(super) fn hear_warning(&mut self, letter: &Letter, threat: Option<EntityId>, position: Vec3, cause: TraceId) {
        let Self { turn, state, .. } = self;
        let settings = &state.settings.perception;
        if is_from_hostile(turn, letter) || threat == Some(turn.me.id) {
            return;
        }
        let mut strength = 1.0;
        if let Address::Within { centre, radius } = letter.to {
            let Some(heard) = hear(turn, settings, centre, radius) else { return };
            strength = heard.share;
            if strength > 0.5 && state.threat_response.alarm.is_none_or(|alarm| alarm.of == threat) {
                state.threat_response.leave_warning_to_neighbour(turn);
            }
        }
        if strength > settings.hearing.wakes_above {
            turn.wake(Some(cause));
        }
        if turn.wakefulness() != Wakefulness::Awake {
            return;
        }
        let threat_event = ThreatEvent { by: threat, position, source: ThreatSource::Stimulus, cause: Some(cause) };
        if state.threat_response.alarm.is_some() {
            state.threat_response.raise(turn, &threat_event, false);
        } else {
            state.perception.startle(turn, settings, position, Some((threat_event, false)));
        }
        state
            .perception
            .memories
            .add(settings, Memory::new(MemoryKind::Told, threat, position, turn.now(), Some(cause)));
    }
}

fn is_from_hostile(turn: &Turn, letter: &Letter) -> bool {
    let sender = letter.from.and_then(|sender| turn.world.body(sender));
    sender.is_some_and(|sender| turn.world.factions().attitude(turn.body.faction, sender.faction) == Attitude::Hostile)
}
