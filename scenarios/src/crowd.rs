//! The `crowd` scenario: NPCs cross the level between random places.

use crate::placement::{points_connected_to, relocate, scatter};
use greenroom_agents::{Event, Frame, Npc, Result, Stage};
use greenroom_mind::{Control, Outcome, actions::MoveTo};
use greenroom_world::{EntityId, NavPoint, Rng};
use serde::{Deserialize, Serialize};

/// Gives each NPC a new goal whenever its last move ends.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Crowd {
    /// A place on the part of the mesh that the crowd keeps to.
    anchor: NavPoint,
    rng: Rng,
}

impl Crowd {
    /// Puts `npcs` civilians on the stage's level and sends each on its way.
    ///
    /// # Errors
    /// When the stage refuses a command.
    pub fn cast(stage: &Stage, npcs: usize, seed: u64) -> Result<Self> {
        let mut place_rng = Rng::new(seed, "crowd", "places");
        let (anchor, places) = scatter(stage.level().navmesh(), &mut place_rng)?;
        let mut crowd = Self { anchor, rng: Rng::new(seed, "crowd", "goals") };
        for place in places.take(npcs) {
            let npc = stage.spawn(Npc::new("civilian").at(place.position()))?;
            crowd.send_to_random_goal(stage, npc)?;
        }
        Ok(crowd)
    }

    /// Gives a new goal to each NPC whose move ended in `frame`.
    ///
    /// # Errors
    /// When the stage refuses a command.
    pub fn after_frame(&mut self, stage: &Stage, frame: &Frame) -> Result<()> {
        for event in frame.events() {
            if let Event::ActionEnded { npc, control: Control::Order, outcome, .. } = *event
                && outcome != Outcome::Despawned
            {
                self.send_to_random_goal(stage, npc)?;
            }
        }
        Ok(())
    }

    pub(crate) fn refit(&mut self, stage: &Stage) -> Result<()> {
        self.anchor = relocate(stage, self.anchor)?;
        Ok(())
    }

    fn send_to_random_goal(&mut self, stage: &Stage, npc: EntityId) -> Result<()> {
        let goal = points_connected_to(stage.level().navmesh(), self.anchor, &mut self.rng).next();
        stage.order(npc, MoveTo::new(goal.unwrap_or(self.anchor).position()))
    }
}
