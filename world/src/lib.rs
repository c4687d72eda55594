//! What NPCs live in: a [`Level`] with sight geometry and a [`NavMesh`], and a [`World`] of
//! bodies, facts and factions, which readers see as an immutable [`Snapshot`].
//!
//! Everything here is plain synchronous code with no clock and no global state. Units are metres,
//! seconds and degrees, with Y up.

// Each group of modules imports only from itself and from the groups above it.

// Basic types and helpers.
mod buckets;
mod cloning;
mod envelope;
mod error;
mod geometry;
mod grid;
mod growth;
mod id;
mod name;
mod ray;
mod reservations;
mod rng;
mod shared_map;
mod text;

// Entities.
mod body;
mod deed;
mod factions;
pub mod facts;
mod traffic;
mod world;

// The ground, and moving over it.
mod cells;
mod door;
mod level;
mod navmesh;
mod obstacle;
mod solids;
pub mod steering;
mod terrain;

// Entities and the ground together.
mod snapshot;

#[doc(hidden)]
pub mod internal;

pub use body::{Body, BodyKind, Size, Stance, Wakefulness};
pub use cells::{Cell, CellGrid, CellPos};
pub use deed::{Deed, KnownDeed};
pub use door::{Door, DoorState};
pub use error::LevelError;
pub use factions::{Attitude, FactionId, Factions};
pub use facts::{FactKey, Facts, Subject, Value, ValueKind};
pub use geometry::{Geometry, MAX_COORDINATE};
pub use glam;
pub use id::EntityId;
pub use level::{Level, LoadOptions};
pub use name::{Name, UnknownName};
pub use navmesh::{
    Agility, Area, AreaVolume, BakeProgress, BakeSettings, Crossing, Crowd, GoalState, Jam, Link, LinkCosts, MemberId,
    Mover, NavMesh, NavPoint, NavPolygon, Neighbour, Path, PathFinder, PathGoal, PathOptions, PathStatus, Progress,
    ScenRow, Unreachable, Walker, WallHit,
};
pub use obstacle::{Obstacle, Shape};
pub use ray::Ray;
pub use rng::Rng;
pub use shared_map::SharedMap;
pub use snapshot::Snapshot;
pub use terrain::{Approach, Chunk, Destination, HeardSound, Layout, Terrain};
pub use world::World;
