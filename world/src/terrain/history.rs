//! The ground that the latest versions of a terrain have taken away, so that a change disturbs only those whom it
//! touches. A far NPC moves only now and then, and may have missed many versions.

use crate::buckets::{Rect, bounds_of, grown, touches};
use crate::obstacle::Obstacle;
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// How many losses are remembered besides those of the latest version.
const MAX_OLDER_LOSSES: usize = 256;
/// Between two of its turns, a path is taken to rise or fall by no more than this beyond them. Metres.
const UNDULATION: f32 = 0.5;

/// The version of a terrain, and what the latest versions have taken away.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TerrainHistory {
    pub(super) version: u64,
    /// The losses of every version after this one are remembered.
    horizon: u64,
    /// They are in order of version.
    losses: Arc<Vec<LostGround>>,
}

/// Ground that has gone, as the obstacle that would cover it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct LostGround {
    version: u64,
    obstacle: Obstacle,
    bounds: Rect,
}

impl TerrainHistory {
    pub(super) fn starting_at(version: u64) -> Self {
        Self { version, horizon: version, losses: Arc::default() }
    }

    /// Whether a history that has been read from a file is safe to use.
    pub fn is_sound(&self) -> bool {
        self.version < u64::MAX / 2 && self.losses.iter().all(|loss| loss.obstacle.check().is_ok())
    }

    /// Begins a version in which the `lost` ground has gone, and that under the `removed` obstacles has come back.
    pub(super) fn advance(&mut self, lost: &[Obstacle], removed: &[Obstacle]) {
        self.version += 1;
        if lost.is_empty() {
            return;
        }
        // An obstacle that keeps moving would otherwise crowd out all else.
        let mut gone: Vec<_> = removed.iter().map(Obstacle::sort_key).collect();
        gone.sort_unstable();
        let stands = |loss: &&LostGround| gone.binary_search(&loss.obstacle.sort_key()).is_err();
        let mut losses: Vec<LostGround> = self.losses.iter().filter(stands).copied().collect();
        if let Some(last) = losses.drain(..losses.len().saturating_sub(MAX_OLDER_LOSSES)).next_back() {
            self.horizon = last.version;
        }
        losses.extend(lost.iter().map(|&obstacle| LostGround {
            version: self.version,
            obstacle,
            bounds: obstacle.bounds(),
        }));
        self.losses = Arc::new(losses);
    }

    /// The losses after a version, or `None` if they aren't all remembered.
    fn since(&self, version: u64) -> Option<&[LostGround]> {
        (version >= self.horizon).then(|| &self.losses[self.losses.partition_point(|loss| loss.version <= version)..])
    }

    /// The boxes round the ground that has gone after a version, or `None` if that may be anywhere.
    pub(super) fn lost_areas(&self, version: u64) -> Option<Vec<[Vec3; 2]>> {
        let area = |LostGround { obstacle, bounds: [min, max], .. }: &LostGround| {
            let bottom = obstacle.position.y;
            [Vec3::new(min.x, bottom, min.y), Vec3::new(max.x, bottom + obstacle.height(), max.y)]
        };
        Some(self.since(version)?.iter().map(area).collect())
    }

    /// Whether a path that was found in an earlier `version`, on a mesh for agents of this size, may be blocked now.
    pub(super) fn may_block(
        &self,
        version: u64,
        points: impl Iterator<Item = Vec3> + Clone,
        radius: f32,
        height: f32,
    ) -> bool {
        let Some(losses) = self.since(version) else { return true };
        let reach = 1.1 * radius;
        let whole = grown(bounds_of(points.clone().map(Vec3::xz)), reach);
        let segments = points.clone().zip(points.skip(1));
        losses.iter().filter(|loss| touches(loss.bounds, whole)).any(|LostGround { obstacle, bounds, .. }| {
            let is_near = |(from, to): &(Vec3, Vec3)| {
                touches(grown(bounds_of([from.xz(), to.xz()]), reach), *bounds)
                    && obstacle.position.y <= from.y.max(to.y) + height + UNDULATION
                    && obstacle.position.y + obstacle.height() >= from.y.min(to.y) - UNDULATION
            };
            segments.clone().filter(is_near).any(|(from, to)| crosses(&obstacle.footprint(radius), from.xz(), to.xz()))
        })
    }
}

/// Whether a segment passes through a convex outline, and doesn't only graze it.
fn crosses(outline: &[Vec2], from: Vec2, to: Vec2) -> bool {
    const GRAZE: f32 = 1e-3;
    // Whether any of the points lies to the left of the line from `a` to `b`.
    let reaches = |a: Vec2, b: Vec2, points: &[Vec2]| {
        let along = (b - a).normalize_or_zero();
        along == Vec2::ZERO || points.iter().any(|&point| along.perp_dot(point - a) > GRAZE)
    };
    outline.iter().zip(outline.iter().cycle().skip(1)).all(|(&a, &b)| reaches(a, b, &[from, to]))
        && reaches(from, to, outline)
        && reaches(to, from, outline)
}
