//! NPCs cross the level between random places.

use crate::scatter;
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
        let mut placing = Rng::new(seed, "crowd", "places");
        let (anchor, places) = scatter(stage.level().navmesh(), &mut placing)?;
        let mut crowd = Self { anchor, rng: Rng::new(seed, "crowd", "goals") };
        for place in places.take(npcs) {
            crowd.send(stage, stage.spawn(Npc::new("civilian").at(place.position()))?)?;
        }
        Ok(crowd)
    }

    /// Sends on those whose move ended in `frame`.
    ///
    /// # Errors
    /// When the stage refuses a command.
    pub fn follow_up(&mut self, stage: &Stage, frame: &Frame) -> Result<()> {
        frame.events().iter().try_for_each(|event| match *event {
            Event::ActionEnded { npc, control: Control::Order, outcome, .. } if outcome != Outcome::Despawned => {
                self.send(stage, npc)
            }
            _ => Ok(()),
        })
    }

    pub(crate) fn refit(&mut self, stage: &Stage) -> Result<()> {
        crate::refit::place_near(stage, self.anchor).map(|anchor| self.anchor = anchor)
    }

    fn send(&mut self, stage: &Stage, npc: EntityId) -> Result<()> {
        let goal = crate::scatter::joined_to(stage.level().navmesh(), self.anchor, &mut self.rng).next();
        stage.order(npc, MoveTo::new(goal.unwrap_or(self.anchor).position()))
    }
}
