//! Waiting for one's turn at a link or a door, and what the queues mean for a path.

use crate::protocol::Turn;
use crate::protocol::trace::Detail;
use greenroom_world::internal::{LinkPhase, LinkUse, QueuePlace, WorldInternals};
use greenroom_world::{Crossing, LinkCosts, Name};
use serde::{Deserialize, Serialize};

/// Within this distance of its link, an NPC counts in others' plans. Metres.
const APPROACH: f32 = 15.0;
/// The room that the first in a queue leaves for whoever comes off the link, in its own radii.
const EXIT_ROOM: f32 = 4.0;
/// The spacing of a queue, in an NPC's own radii.
const SPACING: f32 = 2.3;
/// How long a crossing is taken to last if it has no duration, and what getting on adds to each. Seconds.
const USUAL_DURATION: f32 = 2.0;
const CHANGEOVER: f32 = 1.0;
/// An NPC takes its own queue for this much of what it is, so that it doesn't change queues for nothing.
const LOYALTY: f32 = 0.8;
/// How often one who has long to wait looks for a quicker way. Seconds.
const RECONSIDER_EVERY: f32 = 1.5;
/// In a long queue it looks less often, by this for each who is ahead, so that the planner isn't swamped. Seconds.
const RECONSIDER_PER_NPC: f32 = 0.05;

/// A move's part in the queue for the link at the end of its path.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Queueing {
    /// What the NPC says of itself.
    pub usage: Option<LinkUse>,
    /// When it next looks for a quicker way.
    reconsider_at: Option<f64>,
    /// Whether the trace has been told that it waits.
    is_traced: bool,
}

impl Queueing {
    /// The stage's record of the NPC, if that is of the link which it queues for now.
    pub fn place<'a>(&self, turn: &Turn<'a>) -> Option<&'a QueuePlace> {
        let usage = self.usage.as_ref()?;
        let place = turn.world.traffic().place_of(turn.me.id)?;
        (place.usage.is_same_way(usage) && place.usage.phase <= usage.phase).then_some(place)
    }

    pub fn is_admitted(&self, turn: &Turn) -> bool {
        self.place(turn).is_some_and(|place| place.admitted_at.is_some())
    }

    pub fn is_aboard(&self) -> bool {
        self.usage.as_ref().is_some_and(|usage| usage.phase == LinkPhase::Aboard)
    }

    /// Whether anyone comes before the NPC, so that getting nowhere is no fault.
    pub fn has_to_wait(&self, turn: &Turn) -> bool {
        self.place(turn).is_some_and(|place| place.admitted_at.is_none() && place.ahead > 0)
    }

    /// Says that the NPC has come at least as far as `phase`.
    pub fn reach(&mut self, crossing: &Crossing, phase: LinkPhase) {
        let usage = LinkUse { link: crossing.link.clone(), start: crossing.from, phase };
        match &mut self.usage {
            Some(old) if old.is_same_way(&usage) => old.phase = old.phase.max(phase),
            _ => *self = Self { usage: Some(usage), ..Self::default() },
        }
    }

    /// Joins the queue once it is near, and returns how much of the `remaining` way the NPC may go. It asks for its turn
    /// `warning` metres before it would have to stand.
    pub fn room_ahead(&mut self, turn: &mut Turn, crossing: &Crossing, remaining: f32, warning: f32) -> f32 {
        // One who has left a queue for another counts there at once, or all the rest would follow.
        if remaining <= APPROACH || self.usage.is_some() {
            self.reach(crossing, LinkPhase::Approaching);
        }
        if self.is_admitted(turn) {
            return f32::INFINITY;
        }
        let rank = self.place(turn).map_or(0, |place| place.ahead_here) as f32;
        // A short queue is a line, and a long one a crowd.
        let room = remaining - turn.body.size.radius * (EXIT_ROOM + SPACING * rank.min((3.0 * rank).sqrt()));
        if room <= warning {
            self.reach(crossing, LinkPhase::Waiting);
        }
        if let Some(place) = self.place(turn).filter(|place| place.usage.phase == LinkPhase::Waiting && !self.is_traced)
        {
            self.is_traced = true;
            turn.trace_move(None, |names| Detail::Queue {
                npc: names.me(),
                link: crossing.link.clone(),
                ahead: place.ahead,
            });
        }
        room
    }

    /// Whether it is time to look for a quicker way.
    pub fn should_reconsider(&mut self, turn: &Turn) -> bool {
        let Some(place) = self.place(turn).filter(|place| place.admitted_at.is_none() && place.ahead > 1) else {
            return false;
        };
        let is_due = self.reconsider_at.is_some_and(|time| turn.is_past(time));
        if is_due || self.reconsider_at.is_none() {
            self.reconsider_at =
                Some(turn.next_period_start(RECONSIDER_EVERY.max(RECONSIDER_PER_NPC * place.ahead as f32)));
        }
        is_due
    }

    /// Adds the waits at links to a search, as the distance that an NPC at this `speed` would walk meanwhile.
    pub fn add_waits(&self, turn: &Turn, speed: f32, costs: &mut LinkCosts) {
        let own = self.place(turn);
        for (link, length, start) in turn.world.traffic().queues() {
            let wait = match own.filter(|place| place.usage.link == *link) {
                Some(place) if place.admitted_at.is_some() => 0.0,
                Some(place) => LOYALTY * wait_behind(turn, link, place.ahead),
                None => wait_behind(turn, link, length),
            };
            // The queue goes down while the NPC walks there.
            let cost = wait * speed
                - turn
                    .body
                    .position
                    .distance(own.filter(|it| it.usage.link == *link).map_or(start, |it| it.usage.start));
            if cost > 0.0 {
                costs.add(link, cost);
            }
        }
    }
}

/// How long it takes so many to cross a link or to pass a door. Seconds.
fn wait_behind(turn: &Turn, name: &Name, count: u32) -> f32 {
    match turn.world.terrain().link(name) {
        Some(link) => (count / link.capacity.max(1)) as f32 * (link.duration.unwrap_or(USUAL_DURATION) + CHANGEOVER),
        None => count as f32 * USUAL_DURATION,
    }
}
