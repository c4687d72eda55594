//! The way from a threat to a reflex.
//!
//! An aim can come between two turns, from any thread. So the code here changes only the NPC's own state, and puts only a
//! reaction and trace records in the outbox. Whatever other NPCs could see waits for the next tick.

use super::mind::{ActiveMind, Mind};
use crate::base::TraceId;
use crate::protocol::trace::Detail;
use crate::protocol::{Letter, Outbox, Threat, ThreatEvent, ThreatSource};
use crate::tactics::weigh_tactics;
use greenroom_world::{Name, Snapshot, Wakefulness};
use serde_json::json;

impl Mind {
    /// Feels an aim, and reacts at once if it is new. Call this in each frame that the aim is held.
    pub fn threaten(&mut self, threat: Threat, world: &Snapshot, out: &mut Outbox) {
        if let Some(mut mind) = self.activate(world, out) {
            mind.feel_aim(threat);
        }
    }
}

impl ActiveMind<'_> {
    fn feel_aim(&mut self, threat: Threat) {
        let Self { turn, state, .. } = self;
        let from = Letter::GAME;
        let kind = Name::literal("aim");
        if state.faults.parked {
            turn.out.dead_letters += 1;
            let reason = Name::literal("the NPC is parked");
            turn.trace(None, Some(threat.by), |names| Detail::DeadLetter { from, to: names.me(), kind, reason });
            return;
        }
        if turn.body.wakefulness != Wakefulness::Awake {
            return;
        }
        turn.out.messages += 1;
        let cause = turn.trace(None, Some(threat.by), |names| Detail::Message {
            from,
            to: names.me(),
            kind,
            data: json!({ "by": names.of(threat.by) }),
        });
        self.take_in_aim(threat, cause);
    }

    /// `cause` is the trace's record of the aim's arrival.
    pub(super) fn take_in_aim(&mut self, threat: Threat, cause: TraceId) {
        let Self { turn, state, .. } = self;
        if turn.body.wakefulness != Wakefulness::Awake {
            return;
        }
        if !state.threat_response.aim.is_held(turn) {
            state.threat_response.expect_mercy();
        }
        let settings = &state.settings.reflexes;
        let is_ready = state.reflexes.is_ready(turn, settings);
        if let Some(is_new) = state.threat_response.aim.feel(turn, settings, is_ready) {
            let threat_event = ThreatEvent {
                by: Some(threat.by),
                position: threat.position,
                source: ThreatSource::Raycast,
                cause: Some(cause),
            };
            self.take_in_threat(threat_event, is_new && self.arbiter.is_interruptible());
        }
    }

    /// Takes in a threat, whether it was felt, seen or heard. The NPC remembers it and is alarmed, and with `may_react` it
    /// also starts a reflex.
    pub(super) fn take_in_threat(&mut self, threat_event: ThreatEvent, may_react: bool) {
        let Self { turn, archetype, state, .. } = self;
        let distance_m = turn.body.eye().distance(threat_event.position);
        let cause = turn.trace(threat_event.cause, threat_event.by, |names| Detail::ThreatEvent {
            npc: names.me(),
            source: threat_event.source,
            by: threat_event.by.map(|by| names.of(by)),
            distance_m,
        });
        let threat_event = ThreatEvent { cause: Some(cause), ..threat_event };
        if let Some(talk) = &mut state.task_state.talk {
            talk.threat = Some(cause);
        }
        let has_harmed = state.threat_response.is_just_hurt(turn);
        state.perception.register(turn, &state.settings.perception, &threat_event, has_harmed);
        let delay = state.perception.draw_reaction_time(&state.settings.perception);
        state.threat_response.delay_warning(turn, &state.settings.response, delay);
        state.threat_response.raise(turn, &threat_event, true);
        if may_react && state.reflexes.is_ready(turn, &state.settings.reflexes) {
            let weights = weigh_tactics(turn, state, &archetype.tactics);
            state.reflexes.react(turn, &state.settings.reflexes, &threat_event, weights);
        }
    }
}
