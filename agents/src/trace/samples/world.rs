//! A sample of where everything is, from which the inspector draws its map.

use crate::api::FrameStats;
use greenroom_world::{Body, BodyKind, Layout, Link, Name, Obstacle, SharedMap, Snapshot, glam::Vec3};
use serde::{Deserialize, Serialize};

/// The bodies, obstacles and links at one moment.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct WorldSample {
    /// The game clock. Hours.
    pub hours: f64,
    /// The bodies, in order of id.
    #[serde(rename = "figures")]
    pub bodies: Vec<BodySample>,
    /// The obstacles that the game has set, and the leaves of the doors that are shut.
    pub obstacles: SharedMap<Name, Obstacle>,
    /// The links that the game has set.
    pub links: SharedMap<Name, Link>,
    /// The figures of the step before this moment.
    pub stats: FrameStats,
}

/// A body: its name, its kind, where its feet are, its heading in degrees from +Z towards +X, and its radius.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BodySample(pub Name, pub BodyKind, pub Vec3, pub i16, pub f32);

impl WorldSample {
    /// Samples a snapshot. `stats` are the figures of the step before it.
    pub fn of(world: &Snapshot, stats: FrameStats) -> Self {
        let Layout { obstacles, links, doors, .. } = world.terrain().layout();
        let mut obstacles = obstacles.clone();
        for (name, door) in doors.iter().filter(|(name, _)| !world.terrain().is_door_open(name)) {
            obstacles.insert(format!("the door {name}").into(), door.leaf());
        }
        let bodies = world.bodies().map(|body| BodySample::of(body, world)).collect();
        Self { hours: world.hours(), bodies, obstacles, links: links.clone(), stats }
    }
}

impl BodySample {
    /// Rounds the position to the centimetre, which halves the sample's length in a file.
    fn of(body: &Body, world: &Snapshot) -> Self {
        let position = (body.position * 100.0).round() / 100.0;
        let heading = body.facing.x.atan2(body.facing.z);
        Self(world.name_or_id(body.id), body.kind, position, heading.to_degrees().round() as i16, body.size.radius)
    }
}
