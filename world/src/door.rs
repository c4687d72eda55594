//! Doors, which NPCs open and shut as they pass.

use crate::cells::{Cell, CellGrid, CellPos};
use crate::name::Name;
use crate::obstacle::Obstacle;
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

/// The thickness of a door's leaf. Metres.
const THICKNESS: f32 = 0.1;
/// The most names that a door lets through while it is locked.
const MAX_ALLOWED: usize = 256;

/// How the game has left a [`Door`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum DoorState {
    /// It stands open, and is in nobody's way.
    Open,
    /// It stops sight and muffles sound. An NPC opens it, passes and shuts it.
    #[default]
    Shut,
    /// It is shut, and only those whom it [allows](Door::allow) or who have its [key](Door::key) can open it.
    Locked,
}

/// A door in a doorway of the level. The level's own triangles must leave that doorway open.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[must_use]
pub struct Door {
    /// The middle of its threshold.
    pub position: Vec3,
    /// Its turn about Y, counter-clockwise from above. With 0 its leaf runs along X, and one walks through along Z.
    /// Degrees.
    pub yaw: f32,
    /// The width of its doorway. An agent whose mesh is wider doesn't fit through. Metres, 1 by default.
    pub width: f32,
    /// The height of its leaf. Metres, 2 by default.
    pub height: f32,
    /// Whether it is open, shut or locked. Shut by default.
    pub state: DoorState,
    /// The names of the NPCs and of the factions that can open it while it is locked.
    pub allowed: Vec<Name>,
    /// The name of a fact. An NPC for which that is true, or above 0, can open the door while it is locked.
    pub key: Option<Name>,
    /// How long an NPC takes to open it. Seconds, 0.4 by default. With none, the NPC waits for the game's animation.
    pub opening_time: Option<f32>,
    /// The cell that it fills, if it is a grid's.
    pub(crate) cell: Option<CellPos>,
}

impl Door {
    /// A shut door of 1 by 2 m, with the middle of its threshold at `position`.
    pub fn new(position: impl Into<Vec3>) -> Self {
        Self {
            position: position.into(),
            yaw: 0.0,
            width: 1.0,
            height: 2.0,
            state: DoorState::Shut,
            allowed: Vec::new(),
            key: None,
            opening_time: Some(0.4),
            cell: None,
        }
    }

    /// The name of the door in a cell of a grid, such as `door 3,4`, or `door 3,4,1` on floor 1.
    pub fn name_at(cell: impl Into<CellPos>) -> Name {
        match cell.into() {
            CellPos { x, y, floor: 0 } => format!("door {x},{y}").into(),
            CellPos { x, y, floor } => format!("door {x},{y},{floor}").into(),
        }
    }

    /// Sets its turn about Y. Degrees.
    pub fn yaw(self, yaw: f32) -> Self {
        Self { yaw, ..self }
    }

    /// Sets its width and its height. Metres.
    pub fn size(self, width: f32, height: f32) -> Self {
        Self { width, height, ..self }
    }

    /// Sets whether it is open, shut or locked.
    pub fn state(self, state: DoorState) -> Self {
        Self { state, ..self }
    }

    /// Lets the NPC or the faction of this name open it while it is locked.
    pub fn allow(mut self, name: impl Into<Name>) -> Self {
        self.allowed.push(name.into());
        self
    }

    /// Lets any NPC open it while it is locked for which this fact is true, or above 0.
    pub fn key(self, fact: impl Into<Name>) -> Self {
        Self { key: Some(fact.into()), ..self }
    }

    /// Sets how long an NPC takes to open it. Seconds.
    pub fn opening_time(self, seconds: f32) -> Self {
        Self { opening_time: Some(seconds), ..self }
    }

    /// Has an NPC that opens it wait until the game says that its animation is over.
    pub fn animated(self) -> Self {
        Self { opening_time: None, ..self }
    }

    /// The cell that it fills, if it is a grid's.
    pub fn cell(&self) -> Option<CellPos> {
        self.cell
    }

    /// Its leaf when it is shut.
    pub fn leaf(&self) -> Obstacle {
        Obstacle::cuboid(self.position, [self.width, self.height, THICKNESS]).yaw(self.yaw)
    }

    /// Checks the door's numbers.
    ///
    /// # Errors
    /// Names the number that is NaN or out of range.
    pub fn check(&self) -> Result<(), String> {
        for (what, measure) in [("width", self.width), ("height", self.height)] {
            if !(0.05..=100.0).contains(&measure) {
                return Err(format!("the door's {what} {measure} must be from 0.05 to 100 m"));
            }
        }
        if let Some(seconds) = self.opening_time.filter(|seconds| !(0.0..=600.0).contains(seconds)) {
            return Err(format!("the door's opening time {seconds} must be from 0 to 600 s"));
        }
        if self.allowed.len() > MAX_ALLOWED {
            return Err(format!("a door allows up to {MAX_ALLOWED} names. Give it a key instead"));
        }
        self.leaf().check()
    }

    /// The places just clear of the leaf on its two sides, for an agent of this radius.
    pub(crate) fn ends(&self, agent_radius: f32) -> [Vec3; 2] {
        let across = Vec2::from_angle(-self.yaw.to_radians()).perp() * (THICKNESS + agent_radius);
        [-across, across].map(|offset| self.position + Vec3::new(offset.x, 0.0, offset.y))
    }

    /// This door fitted into a cell, so that one walks through it between the walls on either side. `cell_at` gives
    /// the cells as they are now.
    pub(crate) fn in_cell(self, grid: &CellGrid, place: CellPos, cell_at: impl Fn(CellPos) -> Cell) -> Self {
        let openness = |x: i32, y: i32| match cell_at(CellPos { x: place.x + x, y: place.y + y, ..place }) {
            Cell::Wall | Cell::Nothing => 0,
            Cell::Door => 1,
            Cell::Floor | Cell::Water => 2,
        };
        let leads_along_x = openness(-1, 0) + openness(1, 0) > openness(0, -1) + openness(0, 1);
        Self {
            position: grid.centre(place),
            yaw: if leads_along_x { 90.0 } else { 0.0 },
            width: grid.metres_per_cell(),
            height: (0.99 * grid.storey_height()).min(100.0),
            cell: Some(place),
            ..self
        }
    }
}
