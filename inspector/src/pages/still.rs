//! Where everything is, now or at any time that is kept.

use super::Desk;
use greenroom_agents::film::{Figure, Moment};
use greenroom_world::{Layout, Terrain, glam::Vec3};
use serde::Deserialize;
use std::{collections::HashMap, sync::Arc};

/// One that is this far from where it was in the last moment has been put there, and didn't walk. Metres.
const JUMP: f32 = 12.0;

pub(super) struct Still {
    pub frame: u64,
    pub time: f64,
    pub moment: Arc<Moment>,
    /// Only the present has it at hand.
    terrain: Option<Terrain>,
}

/// The least X and Z, and then the greatest.
#[derive(Clone, Copy, Deserialize)]
pub(super) struct Rect(pub [f32; 4]);

impl Rect {
    pub fn meets(self, points: impl IntoIterator<Item = Vec3>, margin: f32) -> bool {
        let [left, top, right, bottom] = self.0;
        let (min, max) = points.into_iter().fold((Vec3::MAX, Vec3::MIN), |(min, max), it| (min.min(it), max.max(it)));
        max.x + margin >= left && min.x - margin <= right && max.z + margin >= top && min.z - margin <= bottom
    }

    pub fn centre(self) -> Vec3 {
        Vec3::new(self.0[0] + self.0[2], 0.0, self.0[1] + self.0[3]) / 2.0
    }

    pub fn width(self) -> f32 {
        self.0[2] - self.0[0]
    }
}

impl Desk {
    pub(super) fn still(&self, at: Option<f64>) -> Still {
        if let Some(remote) = self.remote().filter(|_| at.is_none()) {
            let (stats, world) = (remote.stats(), remote.stage.snapshot());
            let (moment, terrain) = (Moment::of(&world, stats).into(), Some(world.terrain().clone()));
            return Still { frame: world.frame(), time: world.time(), moment, terrain };
        }
        let time = self.time(at);
        let between =
            |first: u64, last: u64, share: f64| first + (last.saturating_sub(first) as f64 * share).round() as u64;
        let (frame, moment) = match self.archive.moments(time) {
            [Some((first, since, before)), Some((last, until, after))] => {
                let share = (time - since) / (until - since);
                (between(first, last, share), blend(&before, &after, share as f32).into())
            }
            [Some((first, since, moment)), None] => {
                let live = self.remote().map(|remote| remote.stage.snapshot());
                let (last, until) = live.map_or(self.archive.end, |world| (world.frame(), world.time()));
                let share = if time < until { (time - since) / (until - since) } else { 1.0 };
                (between(first, last, share), moment)
            }
            [None, Some((frame, _, moment))] => (frame, moment),
            [None, None] => {
                let mut frame = 0;
                self.archive.search(time, |record| {
                    frame = record.frame;
                    false
                });
                (frame, Arc::default())
            }
        };
        Still { frame, time, moment, terrain: None }
    }

    /// The level with a still's obstacles cut out.
    pub(super) fn terrain(&mut self, still: &Still) -> Option<Terrain> {
        if still.terrain.is_some() {
            return still.terrain.clone();
        }
        let mut layout = Layout::default();
        layout.obstacles.clone_from(&still.moment.obstacles);
        let last = self.terrain.take().or_else(|| self.archive.level.clone().map(Terrain::from))?;
        Some(self.terrain.insert(if *last.layout() == layout { last } else { last.with_layout(layout) }).clone())
    }
}

fn blend(before: &Moment, after: &Moment, share: f32) -> Moment {
    let ahead: HashMap<&str, &Figure> = after.figures.iter().map(|figure| (&*figure.0, figure)).collect();
    let mut moment = before.clone();
    for Figure(name, _, position, heading, _) in &mut moment.figures {
        if let Some(next) = ahead.get(&**name).filter(|next| next.2.distance(*position) < JUMP) {
            let turn = (f32::from(next.3) - f32::from(*heading) + 180.0).rem_euclid(360.0) - 180.0;
            (*position, *heading) = (position.lerp(next.2, share), (f32::from(*heading) + turn * share) as i16);
        }
    }
    moment
}
