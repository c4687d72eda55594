//! The `sneak_to` action.

use super::pursuit::move_blocker;
use super::waiting::{sleep_for, until_arrival};
use crate::base::Reference;
use crate::definitions::Behaviour;
use crate::eval::Situation;
use crate::locomotion::hidden_route;
use crate::protocol::trace::Blocker;
use crate::protocol::{Gait, Status, Travel};
use crate::task::{Action, Context};
use greenroom_world::glam::Vec3;
use serde::{Deserialize, Serialize};

/// The NPC heads for the next corner of its route once it is this near the last. Metres.
const CORNER_REACH: f32 = 0.7;
/// How often it looks whether it is. Seconds.
const CHECK_EVERY: f32 = 0.05;

/// `sneak_to`: goes to a place by the way that is least in someone's sight.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(super) struct SneakTo {
    /// Where to go.
    to: Reference,
    /// Whose sight to keep out of.
    from: Reference,
    /// How fast the NPC goes.
    gait: Gait,
    /// The places that are still to be passed, with the next last.
    #[cfg_attr(feature = "schema", schemars(skip))]
    route: Vec<Vec3>,
}

impl Default for SneakTo {
    fn default() -> Self {
        Self { to: Reference::default(), from: Reference::named("enemy"), gait: Gait::Walk, route: Vec::new() }
    }
}

impl Action for SneakTo {
    const NAME: &str = "sneak_to";
    const STATE: &[&str] = &["route"];

    fn check(&self, content: &Behaviour) -> Result<(), String> {
        content.check_reference(&self.to).and(content.check_reference(&self.from))
    }

    fn can_start(&self, situation: &Situation) -> bool {
        situation.locate(&self.to).is_some()
    }

    fn why_not(&self, situation: &Situation) -> Option<Blocker> {
        move_blocker(situation, &self.to, 0.0)
    }

    fn start(&mut self, npc: &mut Context) {
        let situation = npc.situation();
        let Some(goal) = situation.locate(&self.to) else { return };
        let corners = situation.spot_named(&self.from).and_then(|watcher| hidden_route(&npc.turn, goal, watcher.eye));
        self.route = [goal].into_iter().chain(corners.unwrap_or_default()).collect();
        npc.move_to(self.route[self.route.len() - 1], self.gait);
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        let [.., next, corner] = self.route[..] else { return until_arrival(npc) };
        // A corner that can't be reached, as when someone stands on it, is left out.
        if npc.travel() != Travel::Moving || npc.body().position.distance(corner) < CORNER_REACH {
            self.route.pop();
            npc.move_to(next, self.gait);
        }
        sleep_for(npc, CHECK_EVERY)
    }
}
