//! Where everything is, now or at any time that is kept.

use super::session::Session;
use crate::archive::{Stamp, TimedSample};
use greenroom_agents::internal::{BodySample, WorldSample};
use greenroom_world::{Layout, Terrain};
use std::{collections::HashMap, sync::Arc};

/// A body that is this far from where it was in the last moment has been put there, and isn't shown walking there.
/// Metres.
const TELEPORT_DISTANCE: f32 = 12.0;

/// The state of the world at the time that a request asks about.
pub(super) struct WorldView {
    pub frame: u64,
    pub time: f64,
    pub sample: Arc<WorldSample>,
    /// The live stage's terrain. For the past it is `None`, and has to be carved from the sample's obstacles.
    terrain: Option<Terrain>,
}

impl WorldView {
    /// The terrain, if this is the live stage's present.
    pub fn live_terrain(&self) -> Option<&Terrain> {
        self.terrain.as_ref()
    }
}

impl Session {
    /// Returns the live stage's present, or else the past, interpolated between the two nearest samples.
    pub(super) fn world_view(&self, at: Option<f64>) -> WorldView {
        if let Some(remote) = self.remote().filter(|_| at.is_none()) {
            let stats = remote.stats();
            let world = remote.stage.snapshot();
            let sample = WorldSample::of(&world, remote.stage.content().behaviour(), stats).into();
            let terrain = Some(world.terrain().clone());
            return WorldView { frame: world.frame(), time: world.time(), sample, terrain };
        }
        let time = self.time(at);
        let samples = self.archive.world_samples(time);
        let frame = self.frame_between(&samples, time);
        let sample = match samples {
            [Some(before), Some(after)] => {
                let share = (time - before.time) / (after.time - before.time);
                interpolate(&before.sample, &after.sample, share as f32).into()
            }
            [Some(only), None] | [None, Some(only)] => only.sample,
            [None, None] => Arc::default(),
        };
        WorldView { frame, time, sample, terrain: None }
    }

    /// Returns the last frame that has ended by the time that a request means.
    pub(super) fn frame(&self, at: Option<f64>) -> u64 {
        match self.remote().filter(|_| at.is_none()) {
            Some(remote) => remote.stage.snapshot().frame(),
            None => self.frame_between(&self.archive.world_samples(self.time(at)), self.time(at)),
        }
    }

    /// Works out the frame at `time` from the samples on each side of it, as if the frames between them were equally long.
    fn frame_between(&self, samples: &[Option<TimedSample>; 2], time: f64) -> u64 {
        let stamp = |sample: &TimedSample| Stamp { frame: sample.frame, time: sample.time };
        let live = self.remote().map(|remote| remote.stage.snapshot());
        let end = live.map_or(self.archive.end, |world| Stamp { frame: world.frame(), time: world.time() });
        match samples {
            [Some(before), after] => {
                let after = after.as_ref().map_or(end, stamp);
                let share = if time < after.time { (time - before.time) / (after.time - before.time) } else { 1.0 };
                before.frame + (after.frame.saturating_sub(before.frame) as f64 * share) as u64
            }
            [None, Some(after)] => after.frame,
            [None, None] => {
                let mut frame = 0;
                self.archive.search(time, |record| {
                    frame = record.frame;
                    false
                });
                frame
            }
        }
    }

    /// Returns the level with a view's obstacles carved out.
    pub(super) fn terrain(&mut self, world_view: &WorldView) -> Option<Terrain> {
        if world_view.terrain.is_some() {
            return world_view.terrain.clone();
        }
        let mut layout = Layout::default();
        layout.obstacles.clone_from(&world_view.sample.obstacles);
        let last = self.terrain.take().or_else(|| self.archive.level.clone().map(Terrain::from))?;
        let terrain = if *last.layout() == layout { last } else { last.with_layout(layout) };
        self.terrain = Some(terrain.clone());
        Some(terrain)
    }
}

fn interpolate(before: &WorldSample, after: &WorldSample, share: f32) -> WorldSample {
    let ahead: HashMap<&str, &BodySample> = after.bodies.iter().map(|body| (&*body.0, body)).collect();
    let mut sample = before.clone();
    for BodySample(name, _, position, heading, _) in &mut sample.bodies {
        if let Some(next) = ahead.get(&**name).filter(|next| next.2.distance(*position) < TELEPORT_DISTANCE) {
            let turn = (f32::from(next.3) - f32::from(*heading) + 180.0).rem_euclid(360.0) - 180.0;
            *position = position.lerp(next.2, share);
            *heading = (f32::from(*heading) + turn * share) as i16;
        }
    }
    sample
}
