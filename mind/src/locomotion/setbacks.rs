//! What has gone wrong in a move, and when that is enough to give up.

use greenroom_world::{Body, EntityId, Jam};
use serde::{Deserialize, Serialize};

/// A move fails once its setbacks weigh this much.
const MAX_WEIGHT: u8 = 9;
/// Setbacks are forgotten once the NPC has got this much nearer than it was at the first of them. Metres.
const HEADWAY: f32 = 2.0;
/// The most blockers that a move plans round.
const MAX_BLOCKERS: usize = 8;
/// What a metre beside a blocker costs, which is how long a way round is taken. Metres.
const BLOCKER_COST: f32 = 200.0;

#[derive(Clone, Copy)]
pub(super) enum Setback {
    /// The NPC has lost its path, or has been held in a queue.
    Slight = 1,
    /// The NPC gets nowhere, and nobody near is going anywhere either.
    Stuck = 3,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Setbacks {
    weight: u8,
    /// The least distance that was left at any of them. Metres.
    remaining: f32,
    /// Who was last in the way.
    pub blocker: Option<EntityId>,
    /// Since when the NPC has waited for the blocker, who bars a passage and won't make room.
    pub waiting_since: Option<f64>,
    /// Where those stand who haven't made room.
    pub blockers: Vec<Jam>,
}

impl Setbacks {
    /// Counts a setback with this distance to go. Returns whether the move has to fail.
    pub fn add(&mut self, setback: Setback, remaining: f32) -> bool {
        if self.weight == 0 || remaining < self.remaining - HEADWAY {
            self.weight = 0;
            self.remaining = remaining;
        }
        self.weight = self.weight.saturating_add(setback as u8);
        self.weight >= MAX_WEIGHT
    }

    /// Has later paths go round someone who won't make room for an NPC of this radius. Returns whether that is news.
    pub fn avoid(&mut self, blocker: &Body, radius: f32) -> bool {
        let is_known = |jam: &Jam| jam.centre.distance(blocker.position) < jam.radius;
        let is_new = self.blockers.len() < MAX_BLOCKERS && !self.blockers.iter().any(is_known);
        if is_new {
            self.blockers.push(Jam::new(blocker.position, blocker.size.radius + 2.0 * radius, BLOCKER_COST));
        }
        is_new
    }
}
