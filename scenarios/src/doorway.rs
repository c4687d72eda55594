//! Two groups swap rooms through one door.

use greenroom_agents::{Event, Frame, Npc, Result, Stage};
use greenroom_mind::actions::{MoveTo, Wait};
use greenroom_mind::{Control, Outcome};
use greenroom_world::{BakeSettings, Geometry, Level, glam::vec3};

/// Between neighbours as they stand at first. Metres.
const SPACING: f32 = 1.6;
/// From the wall to the first rank. Metres.
const FORECOURT: f32 = 6.0;
const DOOR_WIDTH: f32 = 1.8;

fn ranks(npcs: usize) -> usize {
    (npcs.div_ceil(2) as f32).sqrt().ceil().max(1.0) as usize
}

/// Two rooms either side of x = 0, with a double door 1.8 m wide at the origin, and room for half of `npcs` in each.
pub fn rooms(npcs: usize) -> Geometry {
    let extent = ranks(npcs) as f32 * SPACING;
    let (depth, half) = (FORECOURT + extent + 3.0, extent / 2.0 + 7.0);
    Geometry::new("rooms")
        .floor([-depth, 0.0, -half], 2.0 * depth, 2.0 * half)
        .block([-0.25, 0.0, -half], [0.25, 3.0, -DOOR_WIDTH / 2.0])
        .block([-0.25, 0.0, DOOR_WIDTH / 2.0], [0.25, 3.0, half])
}

pub(crate) fn level(npcs: usize) -> Result<Level> {
    Ok(Level::bake(rooms(npcs), &BakeSettings::default())?)
}

/// Keeps those whose move has ended where they are, or they would wander home again.
pub(crate) fn follow_up(stage: &Stage, frame: &Frame) -> Result<()> {
    frame.events().iter().try_for_each(|event| match *event {
        Event::ActionEnded { npc, control: Control::Order, outcome, .. } if outcome != Outcome::Despawned => {
            stage.order(npc, Wait::new(f32::MAX))
        }
        _ => Ok(()),
    })
}

/// Sends each NPC to its own place's mirror image in the other room.
pub(crate) fn cast(stage: &Stage, npcs: usize) -> Result<()> {
    let ranks = ranks(npcs);
    (0..npcs).try_for_each(|at| {
        let (side, rank, file) = ([-1.0, 1.0][at % 2], (at / 2 / ranks) as f32, (at / 2 % ranks) as f32);
        let place = vec3(side * (FORECOURT + SPACING * rank), 0.0, SPACING * (file - (ranks - 1) as f32 / 2.0));
        stage.order(stage.spawn(Npc::new("civilian").at(place))?, MoveTo::new(place.with_x(-place.x)))
    })
}
