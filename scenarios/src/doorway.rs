//! The `doorway` scenario: two groups swap rooms through one door.

use greenroom_agents::{Event, Frame, Npc, Result, Stage};
use greenroom_mind::actions::{MoveTo, Wait};
use greenroom_mind::{Control, Outcome};
use greenroom_world::{BakeSettings, Geometry, Level, glam::vec3};

/// The distance between neighbours as they stand at first. Metres.
const SPACING: f32 = 1.6;
/// The distance from the dividing wall to the first row of NPCs. Metres.
const WALL_CLEARANCE: f32 = 6.0;
const DOOR_WIDTH: f32 = 1.8;

/// Each group stands in a square, and this returns how many rows that has.
fn rows(npcs: usize) -> usize {
    (npcs.div_ceil(2) as f32).sqrt().ceil().max(1.0) as usize
}

/// Builds two rooms either side of x = 0, with a double door 1.8 m wide at the origin, and space for half of `npcs` in
/// each.
pub fn rooms(npcs: usize) -> Geometry {
    let extent = rows(npcs) as f32 * SPACING;
    let depth = WALL_CLEARANCE + extent + 3.0;
    let half = extent / 2.0 + 7.0;
    Geometry::new("rooms")
        .floor([-depth, 0.0, -half], 2.0 * depth, 2.0 * half)
        .block([-0.25, 0.0, -half], [0.25, 3.0, -DOOR_WIDTH / 2.0])
        .block([-0.25, 0.0, DOOR_WIDTH / 2.0], [0.25, 3.0, half])
}

pub(crate) fn level(npcs: usize) -> Result<Level> {
    Ok(Level::bake(rooms(npcs), &BakeSettings::default())?)
}

/// Orders each NPC whose move has ended to wait where it is, because it would otherwise wander home again.
pub(crate) fn after_frame(stage: &Stage, frame: &Frame) -> Result<()> {
    for event in frame.events() {
        if let Event::ActionEnded { npc, control: Control::Order, outcome, .. } = *event
            && outcome != Outcome::Despawned
        {
            stage.order(npc, Wait::new(f32::MAX))?;
        }
    }
    Ok(())
}

/// Spawns both groups, and sends each NPC to the mirror image of its own place in the other room.
pub(crate) fn cast(stage: &Stage, npcs: usize) -> Result<()> {
    let rows = rows(npcs);
    for index in 0..npcs {
        let side = [-1.0, 1.0][index % 2];
        let row = (index / 2 / rows) as f32;
        let column = (index / 2 % rows) as f32;
        let place = vec3(side * (WALL_CLEARANCE + SPACING * row), 0.0, SPACING * (column - (rows - 1) as f32 / 2.0));
        let npc = stage.spawn(Npc::new("civilian").at(place))?;
        stage.order(npc, MoveTo::new(place.with_x(-place.x)))?;
    }
    Ok(())
}
