//! What a walker is told of its own agent, and of the others.

use super::agility::Agility;
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

/// The priority that an agent shows while it makes room or goes back to its place, which is below any other.
pub const MAKING_ROOM: i8 = i8::MIN;

/// The agent that a [`Walker`](super::Walker) moves. Any of it may change between steps.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mover {
    /// The id that others know it by as a [`Neighbour`]. The lower id wins a deadlock.
    pub id: u64,
    /// Its radius. Metres, 0 or more.
    pub radius: f32,
    /// Its full speed. Metres a second, 0 or more.
    pub max_speed: f32,
    /// The [`Area::flag`](crate::Area::flag)s of the ground that it may enter.
    pub areas: u16,
    /// How quickly it starts, stops and turns.
    #[serde(default)]
    pub agility: Agility,
    /// Those with a lower priority keep out of its way. From -100 to 100, and 0 by default.
    #[serde(default)]
    pub priority: i8,
    /// How far past the end of its path it may come to rest. With more than 0 it arrives without stopping, as at a
    /// point on a route. Metres.
    #[serde(default)]
    pub overrun: f32,
    /// What is known of the end of its path, beyond what its neighbours show.
    #[serde(default)]
    pub goal: GoalState,
}

/// Who is at a walker's goal. It decides whether a walker that is held up near there settles for where it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum GoalState {
    /// The walker judges by its neighbours.
    #[default]
    Unknown,
    /// Nobody stands there, or it is the walker's own place.
    Free,
    /// Someone stands there.
    Taken,
    /// So many stand round it that the walker is at the edge of their crowd.
    Crowded,
}

impl Mover {
    /// A mover that may enter every area, and is as agile as [a person](Agility::for_speed).
    pub const fn new(id: u64, radius: f32, max_speed: f32) -> Self {
        let agility = Agility::for_speed(max_speed);
        Self { id, radius, max_speed, areas: u16::MAX, agility, priority: 0, overrun: 0.0, goal: GoalState::Unknown }
    }

    /// Keeps the mover to a set of [`Area::flag`](crate::Area::flag)s.
    #[must_use]
    pub const fn within(self, areas: u16) -> Self {
        Self { areas, ..self }
    }

    /// How far to search for neighbours, from centre to centre. Add the difference if some are wider. Metres.
    pub const fn search_radius(&self) -> f32 {
        2.0 * self.radius + self.lookahead()
    }

    /// How much free ground it wants ahead, which is more if it brakes slowly. Metres.
    pub(super) const fn lookahead(&self) -> f32 {
        (1.0 + 0.4 * self.max_speed).max(self.max_speed * self.max_speed / self.agility.braking)
    }
}

/// Another agent, as it was when the frame began. [`Walker::as_neighbour`](super::Walker::as_neighbour) makes one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Neighbour {
    /// An id that is unique among agents. A neighbour with the mover's own id is skipped.
    pub id: u64,
    /// Where its feet are.
    pub position: Vec3,
    /// Its velocity. Metres a second.
    pub velocity: Vec3,
    /// Its radius. Metres.
    pub radius: f32,
    /// The velocity that it would have with nobody in its way, as x and z. If both velocities are exactly zero, it stands
    /// and has to be gone round.
    pub desired_velocity: Vec2,
    /// Its [priority](Mover::priority).
    pub priority: i8,
}

impl Neighbour {
    /// A neighbour that is going where it wants to, and has the default priority.
    pub const fn new(id: u64, position: Vec3, velocity: Vec3, radius: f32) -> Self {
        Self { id, position, velocity, radius, desired_velocity: Vec2::new(velocity.x, velocity.z), priority: 0 }
    }

    /// Whether it wants to go somewhere, and makes less than half of its speed that way.
    pub fn is_held_up(&self) -> bool {
        let desired = self.desired_velocity;
        self.priority != MAKING_ROOM
            && Vec2::new(self.velocity.x, self.velocity.z).dot(desired) < 0.5 * desired.length_squared()
    }
}
