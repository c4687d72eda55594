use crate::FrameStats;
use greenroom_world::{Body, BodyKind, Layout, Link, Name, Obstacle, Snapshot, glam::Vec3};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Where everything is.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Moment {
    pub hours: f64,
    /// In id order.
    pub figures: Vec<Figure>,
    pub obstacles: BTreeMap<Name, Obstacle>,
    pub links: BTreeMap<Name, Link>,
    /// Of the step before.
    pub stats: FrameStats,
}

/// A body: its name, its kind, where its feet are, its heading in degrees from +Z towards +X, and its radius.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Figure(pub Name, pub BodyKind, pub Vec3, pub i16, pub f32);

impl Moment {
    pub fn of(world: &Snapshot, stats: FrameStats) -> Self {
        let Layout { obstacles, links, .. } = world.terrain().layout();
        let figures = world.bodies().map(|body| Figure::of(body, world)).collect();
        Self { hours: world.hours(), figures, obstacles: obstacles.clone(), links: links.clone(), stats }
    }
}

impl Figure {
    /// To the centimetre, which halves its length in a file.
    fn of(body: &Body, world: &Snapshot) -> Self {
        let (position, heading) = ((body.position * 100.0).round() / 100.0, body.facing.x.atan2(body.facing.z));
        Self(world.name_or_id(body.id), body.kind, position, heading.to_degrees().round() as i16, body.size.radius)
    }
}
