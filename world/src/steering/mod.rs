//! Steering behaviours: pure functions that each give a wanted velocity, and [`blend()`] to mix them.
//!
//! They work in three dimensions and know nothing of the navmesh: keep a result on it with
//! [`NavMesh::slide`](crate::NavMesh::slide). Those that take a `max_speed` give metres a second. The others give a
//! share of full speed, no longer than 1. Where there is no direction to give, the result is zero, never NaN.
//!
//! ```
//! use greenroom_world::glam::vec3;
//! use greenroom_world::steering::{blend, seek, separation};
//!
//! let (me, food, friend, speed) = ([0.0, 0.0, 0.0], [9.0, 0.0, 0.0], [0.0, 0.0, 1.0], 2.0);
//! let velocity = blend([(seek(me, food, speed), 0.5), (separation(me, [friend], 2.0) * speed, 1.0)], speed);
//! assert_eq!(velocity, vec3(1.0, 0.0, -1.0));
//! ```

mod blend;
mod flock;
mod obstacles;
mod target;
mod wander;

pub use blend::blend;
pub use flock::{alignment, cohesion, separation};
pub use obstacles::{Sphere, avoid_obstacles};
pub use target::{arrive, evade, flee, pursue, seek};
pub use wander::{Wander, wander};
