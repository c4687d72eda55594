//! What NPCs live in: a [`Level`] with sight geometry and a [`NavMesh`], and a [`World`] of
//! bodies, facts and factions, which readers see as an immutable [`Snapshot`].
//!
//! Everything here is plain synchronous code with no clock and no global state. Units are metres,
//! seconds and degrees, with Y up.

mod body;
#[doc(hidden)]
pub mod cloning;
#[doc(hidden)]
pub mod envelope;
mod factions;
pub mod facts;
mod grid;
mod id;
mod level;
mod name;
mod navmesh;
mod rng;
mod snapshot;
pub mod steering;
mod terrain;
pub mod text;
mod world;

pub use body::{Body, BodyKind, Size};
pub use factions::{Attitude, FactionId, Factions};
pub use facts::{FactKey, Facts, Subject, Value};
pub use glam;
pub use id::EntityId;
pub use level::{Geometry, Level, LevelError, LoadOptions, MAX_COORDINATE, Ray};
pub use name::{Name, UnknownName};
pub use navmesh::{
    Area, AreaVolume, BakeProgress, BakeSettings, Crossing, Crowd, Link, MemberId, Mover, NavMesh, NavPoint,
    NavPolygon, Neighbour, Path, PathFinder, PathOptions, PathStatus, Progress, ScenRow, Unreachable, Walker, WallHit,
};
pub use rng::Rng;
pub use snapshot::Snapshot;
#[doc(hidden)]
pub use terrain::{Footing, Spacing};
pub use terrain::{Layout, Obstacle, Shape, Terrain};
pub use world::World;
