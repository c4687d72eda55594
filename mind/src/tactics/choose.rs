//! Weighs the tactics, and chooses among them.

use super::set::{MAX_OWN, TacticSet};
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
    let mut own_weights = [0.0; MAX_OWN];
    for (weight, (_, plan)) in own_weights.iter_mut().zip(&set.own) {
        *weight = plan.weight * score(&plan.considerations, &facing_threat(turn, state, &alarm));
    }
    state.threat_response.choose(turn, set, &own_weights[..set.own.len()], &alarm, &mut state.speech);
}

/// The situation in which the threat is the target.
pub(crate) fn facing_threat<'a>(turn: &'a Turn, state: &'a NpcState, alarm: &Alarm) -> Situation<'a> {
    let situation = Situation::new(turn, state, None);
    Situation { target: alarm.of.map(Into::into), spot: situation.threat(), ..situation }
}

/// Scores the four tactics on what is already known. The standard ones cast no ray, so a reflex can afford it.
pub(crate) fn weigh_tactics(turn: &Turn, state: &mut NpcState, set: &TacticSet) -> Weights {
    if let Some(alarm) = state.threat_response.alarm {
        let situation = facing_threat(turn, state, &alarm);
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
    /// Whether a tactic may be chosen, which it may not just after it has failed.
    pub fn is_available(&self, tactic: Tactic, turn: &Turn) -> bool {
        turn.has_been(RETRY_AFTER, self.left_out_at(tactic))
    }

    /// Switches to the available tactic with the highest weight, and announces the change.
    fn choose(&mut self, turn: &mut Turn, set: &TacticSet, own_weights: &[f32], alarm: &Alarm, speech: &mut Speech) {
        let weights = self.weights;
        let current = self.choice.map(|(tactic, _)| tactic);
        let is_available = |tactic| self.is_available(tactic, turn);
        let appeal = |(tactic, weight): (Tactic, f32)| weight * if Some(tactic) == current { COMMITMENT } else { 1.0 };
        let standard = Tactic::ALL.into_iter().map(|tactic| (tactic, weights.get(tactic)));
        let best = standard
            .chain((0..).map(Tactic::Own).zip(own_weights.iter().copied()))
            .filter(|&(tactic, weight)| weight > 0.0 && is_available(tactic))
            .reduce(|best, rival| if appeal(rival) > appeal(best) { rival } else { best })
            .map(|(tactic, _)| tactic);
        let is_available = Tactic::ALL.map(is_available);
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
            left_out: Tactic::ALL
                .into_iter()
                .zip(is_available)
                .filter(|(_, is)| !is)
                .map(|(tactic, _)| tactic)
                .collect(),
            own: match tactic {
                Tactic::Own(number) => Some((set.own[usize::from(number)].0.clone(), own_weights[usize::from(number)])),
                _ => None,
            },
        });
        turn.emit(Event::Tactic { npc: turn.me.id, tactic });
        if let Some(tag) = set.plan(tactic).and_then(|plan| plan.bark.as_ref()) {
            speech.say(turn, tag, Some(id));
        }
        self.choice = Some((tactic, id));
    }
}
