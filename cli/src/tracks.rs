//! Where each NPC went in a run, for a picture.

use greenroom_agents::Frame;
use greenroom_world::{EntityId, glam::Vec3};
use std::collections::BTreeMap;

/// A track gets a new point once its NPC is this far from the last. Metres.
const STRIDE: f32 = 0.3;

#[derive(Default)]
pub struct Tracks(BTreeMap<EntityId, Vec<Vec3>>);

impl Tracks {
    pub fn add(&mut self, frame: &Frame) {
        for motion in frame.motions() {
            let track = self.0.entry(motion.npc).or_default();
            if track.last().is_none_or(|last| last.distance(motion.position) > STRIDE) {
                track.push(motion.position);
            }
        }
    }

    pub fn lines(&self) -> impl Iterator<Item = &[Vec3]> {
        self.0.values().map(Vec::as_slice)
    }
}
