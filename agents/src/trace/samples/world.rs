//! A sample of where everything is, from which the inspector draws its map.

use crate::api::FrameStats;
use greenroom_mind::Behaviour;
use greenroom_mind::internal::{LightInfo, lights_in};
use greenroom_world::{
    Body, BodyKind, Door, Layout, Link, Name, Obstacle, SharedMap, Snapshot, Subject, facts, glam::Vec3,
};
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
    /// The obstacles that the game has set, and the leaves of the doors that are shut, under names that begin with `the door`.
    pub obstacles: SharedMap<Name, Obstacle>,
    /// The doors, each with whether it stands open now.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub doors: Vec<(Door, bool)>,
    /// The world's light, where 1 is full light. `None` stands for that too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ambient: Option<f32>,
    /// The lamps and the volumes of light.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lights: Vec<LightInfo>,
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
    pub fn of(world: &Snapshot, content: &Behaviour, stats: FrameStats) -> Self {
        let Layout { obstacles, links, doors, .. } = world.terrain().layout();
        let mut obstacles = obstacles.clone();
        for (name, door) in doors.iter().filter(|(name, _)| !world.terrain().is_door_open(name)) {
            obstacles.insert(format!("the door {name}").into(), door.leaf());
        }
        let bodies = world.bodies().map(|body| BodySample::of(body, world)).collect();
        Self {
            hours: world.hours(),
            bodies,
            obstacles,
            doors: doors.iter().map(|(name, door)| (door.clone(), world.terrain().is_door_open(name))).collect(),
            ambient: Some(world.fact(Subject::World, facts::VISIBILITY)).filter(|light| *light != 1.0),
            lights: lights_in(world, content),
            links: links.clone(),
            stats,
        }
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
