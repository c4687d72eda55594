//! Where each NPC and player went in a run, for the picture that `--svg` draws.

use greenroom_agents::Frame;
use greenroom_world::{BodyKind, EntityId, Snapshot, glam::Vec3};
use std::collections::BTreeMap;

/// A track gets a new point once its owner is this far from the last. Metres.
const POINT_SPACING: f32 = 0.3;

#[derive(Default)]
pub struct Lines(BTreeMap<EntityId, Vec<Vec3>>);

impl Lines {
    pub fn add(&mut self, frame: &Frame, world: &Snapshot) {
        let players = world.bodies().filter(|body| body.kind == BodyKind::Player).map(|body| (body.id, body.position));
        for (id, position) in frame.motions().iter().map(|motion| (motion.npc, motion.position)).chain(players) {
            let track = self.0.entry(id).or_default();
            if track.last().is_none_or(|last| last.distance(position) > POINT_SPACING) {
                track.push(position);
            }
        }
    }

    pub fn lines(&self) -> impl Iterator<Item = &[Vec3]> {
        self.0.values().map(Vec::as_slice)
    }
}
