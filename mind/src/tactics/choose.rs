//! Weighs the four tactics, and chooses among them.

use super::set::TacticSet;
use crate::eval::{Situation, score};
use crate::protocol::trace::Detail;
use crate::protocol::{Event, Tactic, Turn, Weights};
use crate::speech::Speech;
use crate::state::NpcState;
use crate::threat_response::{Alarm, ThreatResponse};

/// A rival must beat the current tactic by this factor, or two near-equals would take turns.
const COMMITMENT: f32 = 1.2;

/// How long a tactic is left out after its action has failed. A peek is left out after a success too. Seconds.
const RETRY_AFTER: f32 = 1.5;

/// Looks for cover, weighs the tactics and chooses one, if the NPC is alarmed and a refresh is due.
#[inline]
pub(crate) fn update_tactics(turn: &mut Turn, state: &mut NpcState, set: &TacticSet) {
    let Some(alarm) =
        state.threat_response.refresh(turn, &state.settings.response, &state.perception, &mut state.speech)
    else {
        return;
    };
    let mut cover = state.threat_response.cover.clone();
    cover.update(&Situation::new(turn, state, None), set);
    state.threat_response.cover = cover;
    weigh_tactics(turn, state, set);
    state.threat_response.choose(turn, set, &alarm, &mut state.speech);
}

/// Scores the four tactics on what is already known. The standard ones cast no ray, so a reflex can afford it.
pub(crate) fn weigh_tactics(turn: &Turn, state: &mut NpcState, set: &TacticSet) -> Weights {
    if let Some(alarm) = state.threat_response.alarm {
        let situation = Situation::new(turn, state, None);
        let situation = Situation { target: alarm.of.map(Into::into), spot: situation.threat(), ..situation };
        state.threat_response.weights = Weights::from_fn(|tactic| {
            let weight = set.plan(tactic).map_or(0.0, |plan| plan.weight * score(&plan.considerations, &situation));
            // A nudge can't make an NPC take cover where there is none.
            match &state.threat_response.nudges {
                Some(nudges) if weight > 0.0 => (weight + nudges.get(tactic, &set.def, turn.now())).min(1.0),
                _ => weight,
            }
        });
    }
    state.threat_response.weights
}

impl ThreatResponse {
    /// Switches to the available tactic with the highest weight, and announces the change.
    fn choose(&mut self, turn: &mut Turn, set: &TacticSet, alarm: &Alarm, speech: &mut Speech) {
        let weights = self.weights;
        let current = self.choice.map(|(tactic, _)| tactic);
        let appeal = |tactic| weights.get(tactic) * if Some(tactic) == current { COMMITMENT } else { 1.0 };
        let is_available = Tactic::ALL.map(|tactic| turn.has_been(RETRY_AFTER, self.left_out_at[tactic as usize]));
        let best = Tactic::ALL
            .into_iter()
            .filter(|&tactic| weights.get(tactic) > 0.0 && is_available[tactic as usize])
            .reduce(|best, rival| if appeal(rival) > appeal(best) { rival } else { best });
        if best == current {
            return;
        }
        let Some(tactic) = best else {
            self.choice = None;
            return;
        };
        let id = turn.trace(alarm.cause, alarm.of, |names| Detail::Tactic {
            npc: names.me(),
            tactic: best,
            weights,
            left_out: Tactic::ALL.into_iter().filter(|&tactic| !is_available[tactic as usize]).collect(),
        });
        turn.emit(Event::Tactic { npc: turn.me.id, tactic });
        if let Some(tag) = set.plan(tactic).and_then(|plan| plan.bark.as_ref()) {
            speech.say(turn, tag, Some(id));
        }
        self.choice = Some((tactic, id));
    }
}
